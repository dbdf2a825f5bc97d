"""Seeded fighters and encounters, built as players and GMs build them.

python benchmarks/characters.py FOLDER [SEED]    writes each of them as a file
"""

import sys
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import tomli_w

Fields = dict[str, Any]

BLADES = {"knife": "light", "machete": "medium", "sword": "heavy", "sledge": "very_heavy"}
GUNS = {"pistol": "heavy_pistol", "revolver": "very_heavy_pistol", "shotgun": "shotgun", "smg": "smg"}
ARTS = ("karate", "judo", "aikido", "taekwondo")


class Pair(NamedTuple):
    kind: str
    a: Fields
    b: Fields
    distance: int | None = None


def red(dice: Random, name: str, weapons: int = 0, shield: bool = False, luck: bool = True) -> Fields:
    """Someone with a blade, a gun and perhaps a sidearm or a martial art."""
    kinds = [dice.choice(list(BLADES)), dice.choice(list(GUNS))]
    spare = [kind for kind in ("knife", "pistol", "machete", "revolver") if kind not in kinds]
    kinds += spare[: (weapons or dice.randint(2, 3)) - 2]
    dice.shuffle(kinds)
    skills = {skill: dice.randint(3, 7) for skill in ("melee_weapon", "evasion", "handgun", "shoulder_arms")}
    skills |= {"brawling": dice.randint(2, 6), "athletics": dice.randint(2, 5)}
    if dice.random() < 0.3:
        skills[dice.choice(ARTS)] = dice.randint(3, 6)
    armour = dice.choice([7, 11, 11])
    return {
        "game": "red",
        "name": name,
        **{stat: dice.randint(5, 8) for stat in ("dex", "ref", "body", "will", "move")},
        "luck": dice.randint(3, 7) * luck,
        "skills": skills,
        "armor": {"body": armour, "head": armour},
        "weapons": [{"name": kind, "class": (BLADES | GUNS)[kind]} for kind in kinds],
        "shields": [10] * shield,
    }


def mook(dice: Random, name: str) -> Fields:
    """A RED foe, with two weapons and no LUCK."""
    fields = red(dice, name, weapons=2, luck=False)
    skills = {skill: max(level - 1, 2) for skill, level in fields["skills"].items() if skill not in ARTS}
    armour = dice.choice([4, 7, 7])
    return fields | {
        "dex": dice.randint(4, 7),
        "will": dice.randint(3, 5),
        "skills": skills,
        "armor": {"body": armour, "head": armour},
    }


def ep(dice: Random, name: str, monster: bool = False) -> Fields:
    """A `monster` has Speed 3, Moxie 6 and four arms."""
    mods = [[], ["mono-filament"], ["vibro"], ["shock"], ["mono-filament", "shredder"]]
    sizes = dice.sample(["light", "standard"] if monster else ["light", "standard", "heavy"], 2)
    blades = [{"name": size, "size": size, "form": "bladed", "mods": dice.choice(mods)} for size in sizes]
    gun = {"name": "pistol", "gun": True, "damage": "2d10+2", "ap": -2, "rof": 2}
    gun["skill"] = dice.randint(40, 60)
    armour = dice.randint(6, 13)
    fields = {
        "game": "ep",
        "name": name,
        **{aptitude: dice.choice([15, 20, 25]) for aptitude in ("som", "ref", "int")},
        "durability": dice.choice([35, 40, 45, 50]),
        "speed": dice.randint(1, 2),
        "moxie": dice.randint(1, 4),
        "fray": dice.randint(45, 70),
        "melee": {"bladed": dice.randint(50, 75)},
        "armor": {"energy": armour, "kinetic": armour},
        "weapons": [*blades, gun],
    }
    if monster:
        fields |= {"speed": 3, "moxie": 6, "arms": 4}
        fields["weapons"] = [weapon | {"held": True} for weapon in fields["weapons"]]
    return fields


def veil(dice: Random, name: str) -> Fields:
    weapons = [
        {"name": "polearm", "damage": 3, "dice": "1d6", "reach": dice.randint(2, 3), "hands": 2},
        {
            "name": "sword",
            "damage": 2,
            "dice": dice.choice(["1d6", "1d8"]),
            "penetration": dice.randint(0, 2),
        },
        {"name": "dagger", "damage": 1, "dice": "1d4", "parry": dice.choice(["1d4", "1d6"])},
    ]
    return {
        "game": "veil",
        "name": name,
        **{skill: dice.randint(40, 70) for skill in ("melee", "dodge")},
        "damage_modifier": dice.randint(0, 2),
        "toughness": dice.choice(["1d4", "1d6"]),
        "armor": dice.randint(1, 3),
        "initiative": dice.randint(3, 7),
        "weapons": dice.sample(weapons, dice.randint(2, 3)),
    }


def pair(seed: int) -> Pair:
    """Any twelve seeds in a row give each kind once. A quarter of them start at a distance."""
    dice = Random(seed)
    kinds = (
        lambda: Pair("red", red(dice, "Ann"), red(dice, "Bo")),
        lambda: Pair("ep", ep(dice, "Ann"), ep(dice, "Bo")),
        lambda: Pair("red, a mook", red(dice, "Ann"), mook(dice, "Bo")),
        lambda: Pair("red, apart", red(dice, "Ann"), red(dice, "Bo"), dice.choice([10, 20, 30])),
        lambda: Pair("veil", veil(dice, "Ann"), veil(dice, "Bo")),
        lambda: Pair("red, a shield", red(dice, "Ann", weapons=4, shield=True), red(dice, "Bo")),
        lambda: Pair("ep", ep(dice, "Ann"), ep(dice, "Bo")),
        lambda: Pair("ep, apart", ep(dice, "Ann"), ep(dice, "Bo"), dice.choice([10, 20, 30])),
        lambda: Pair("red", red(dice, "Ann"), red(dice, "Bo")),
        lambda: Pair("ep, Speed 3", ep(dice, "Ann", monster=True), ep(dice, "Bo")),
        lambda: Pair("red, a mook", red(dice, "Ann"), mook(dice, "Bo")),
        lambda: Pair("veil, apart", veil(dice, "Ann"), veil(dice, "Bo"), dice.choice([6, 10, 15])),
    )
    return kinds[seed % len(kinds)]()


def encounter(seed: int) -> Fields:
    """Three players against four to six foes of two or three kinds. Every third starts at a distance."""
    dice = Random(seed)
    game = ("red", "red", "ep", "red", "veil")[seed % 5]
    player, foe = {"red": (red, mook), "ep": (ep, ep), "veil": (veil, veil)}[game]
    counts = dice.choice([(2, 2), (3, 1), (2, 2, 1), (3, 2, 1)] if game == "red" else [(2, 1), (2, 1, 1)])
    gang = [
        {"fighter": foe(dice, name), "count": count}
        for name, count in zip(("Thug", "Tough", "Boss"), counts, strict=False)
    ]
    crew = [player(dice, name) for name in ("Ann", "Bo", "Cy")]
    return {"players": ["crew"], "sides": {"crew": crew, "gang": gang}} | (
        {} if seed % 3 else {"distance": dice.choice([10, 20])}
    )


def write(fields: Fields, file: Path) -> str:
    file.write_text(tomli_w.dumps(fields), encoding="utf-8")
    return str(file)


if __name__ == "__main__":
    folder, first = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(first, first + 24):
        write(pair(seed).a, folder / f"{seed}a.toml")
        write(pair(seed).b, folder / f"{seed}b.toml")
        write(encounter(seed), folder / f"{seed}.toml")
