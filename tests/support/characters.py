"""Random fighters like those that people play. A `plain` one has nothing that the exact solver omits."""

GUNS = ("medium_pistol", "heavy_pistol", "very_heavy_pistol")


def character(game, dice, name, plain=False):
    return {"game": game, "name": name} | {"red": _red, "veil": _veil, "ep": _ep}[game](dice, plain)


def _red(dice, plain):
    kinds = [dice.choice(["medium", "heavy"]), dice.choice(GUNS), "light"]
    kinds = kinds[:1] if plain else dice.sample(kinds, 3)
    skills = {skill: dice.randint(3, 7) for skill in ("melee_weapon", "brawling", "evasion", "handgun")}
    sp = dice.choice([4, 7] if plain else [7, 11])
    return {stat: dice.randint(5, 8) for stat in ("dex", "ref", "body", "will")} | {
        "luck": 0 if plain else dice.randint(2, 7),
        "skills": skills | ({} if plain or dice.random() < 0.5 else {"karate": dice.randint(2, 6)}),
        "armor": {"body": sp, "head": sp},
        "weapons": [{"name": kind.replace("_", " "), "class": kind} for kind in kinds],
    }


def _veil(dice, plain):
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
    return {skill: dice.randint(40, 70) for skill in ("melee", "dodge")} | {
        "damage_modifier": dice.randint(0, 2),
        "toughness": dice.choice(["1d4", "1d6"]),
        "armor": dice.randint(1, 3),
        "initiative": dice.randint(3, 7),
        "weapons": dice.sample(weapons, dice.randint(2, 3)),
    }


def _ep(dice, plain):
    mods = [[], ["mono-filament"], ["vibro"]] + [["shock"]] * (not plain)
    weapons = [
        {"name": size, "size": size, "form": "bladed", "mods": dice.choice(mods)}
        for size in dice.sample(["light", "standard", "heavy"], 1 if plain else 2)
    ]
    gun = {"name": "pistol", "gun": True, "damage": "2d10", "ap": -2, "skill": dice.randint(40, 60)}
    armor = dice.randint(4, 10)
    return {aptitude: dice.choice([15, 20, 25]) for aptitude in ("som", "ref", "int")} | {
        "durability": dice.choice([30, 35, 40]),
        "speed": dice.randint(1, 2),
        "moxie": 0 if plain else dice.randint(1, 4),
        "fray": dice.randint(40, 70),
        "melee": {"bladed": dice.randint(45, 70)},
        "armor": {"energy": armor, "kinetic": armor},
        "weapons": weapons if plain else [*weapons, gun],
    }
