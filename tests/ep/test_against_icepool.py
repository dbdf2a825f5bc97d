"""An independent model of one strike, which shares no code with the game."""

import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import Die, d10

import passado
from support.ep import fighter, weapon

ROWS = {"light": (0, 1, 0, 1), "standard": (2, 2, 2, 1), "heavy": (4, 2, 4, 2)}
"""Penetration, dice, flat damage, and steps of size bonus."""
FEINTS = {"": 0, "bare": -60, "quick": -40, "complex": -20}
MODS = ("non-lethal", "mono-filament", "vibro", "shock", "shredder", "render")


def succeeds(face, number):
    return face == 0 or (face != 99 and face <= number)


def chance(number):
    return Fraction(sum(succeeds(face, number) for face in range(100)), 100)


def clamp(modifiers):
    return max(-60, min(60, modifiers))


def draw(seed):
    pick = random.Random(seed)
    return {
        "size": pick.choice(list(ROWS)), "mods": pick.sample(MODS, pick.randint(0, 4)),
        "count": pick.randint(1, 5),
        "skill": pick.randint(20, 95), "som": pick.randint(5, 40), "bonus": pick.choice(["hit", "damage"]),
        "feint": pick.choice(["", *FEINTS]), "saw": pick.random() < 0.5, "hurt": pick.randint(0, 2),
        "fray": pick.randint(10, 90), "armor": pick.randint(0, 20), "durability": pick.randint(25, 60),
        "taken": pick.randint(0, 15), "wounds": pick.randint(0, 2), "grit": pick.randint(10, 35),
        "mos": pick.choice(["roll", "difference"]),
    }  # fmt: skip


def contests(case):
    """A die of whether the attack won, whether it was critical, and the DV for its margin."""
    steps = ROWS[case["size"]][3]
    bonuses = 10 * (steps * (case["bonus"] == "hit") + min(3, case["count"] - 1) + (case["size"] != "light"))
    attack = case["skill"] + clamp(bonuses + FEINTS[case["feint"]] - 10 * case["hurt"])
    defence = case["fray"] // (2 if case["feint"] else 1) - 10 * case["wounds"]
    results = Counter()
    for mine in range(100):
        for theirs in range(100):
            critical, answered = mine // 10 == mine % 10, theirs // 10 == theirs % 10
            beaten = succeeds(theirs, defence) and (answered, theirs) >= (critical, mine)
            margin = mine if case["mos"] == "roll" else max(0, attack - mine)
            won = succeeds(mine, attack) and not beaten
            results[won, won and critical, 5 * min(2, margin // 30) * won] += 1
    return Die(results)


def damage(case, won, critical, more):
    if not won:
        return 0
    mods = case["mods"]
    penetration, dice, flat, steps = ROWS[case["size"]]
    sawing = "vibro" in mods and case["saw"]
    dice += steps * (case["bonus"] == "damage") + 2 * sawing
    armor = max(0, case["armor"] - penetration - 3 * sawing - 4 * ("non-lethal" in mods))
    if critical or (more and "mono-filament" in mods):
        armor = 0
    through = (dice @ d10 + flat + more + case["som"] // 10 + 4 * ("mono-filament" in mods) - armor).clip(0)
    if "shredder" in mods:
        through = through.map(lambda dealt: dealt + d10 if dealt else 0)
    return (through + 1) // 2 if "non-lethal" in mods else through


def fates(case, dealt):
    """The chances that this much damage puts the target out, and that it incapacitates by Shock."""
    if case["taken"] + dealt >= case["durability"]:
        return 1, 0
    wounds = dealt // ((case["durability"] + 4) // 5)
    awake = chance(3 * case["grit"] + clamp(-10 * (wounds + case["wounds"]))) if wounds >= 2 else 1
    resists = chance(case["durability"] - case["taken"] + case["armor"] - 10 * case["wounds"])
    return 1 - awake, awake * (1 - resists) if dealt and "shock" in case["mods"] else 0


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_agree_to_the_fraction(seed):
    case = draw(seed)
    attacker = fighter(
        weapon(case["size"], *case["mods"], count=case["count"]),
        melee={"bladed": case["skill"]}, som=case["som"], state={"wounds": case["hurt"]},
    )  # fmt: skip
    defender = fighter(
        name="Bo", fray=case["fray"], som=case["grit"], durability=case["durability"],
        armor=dict.fromkeys(("energy", "kinetic"), case["armor"]),
        state={"damage": case["taken"], "wounds": case["wounds"]},
    )  # fmt: skip
    do = f"strike bonus={case['bonus']} saw={case['saw']}" + f" feint={case['feint']}" * bool(case["feint"])
    found = passado.odds(attacker, defender, do, "fray", rules={"mos": case["mos"]})

    contest = contests(case)
    dealt = icepool.map(lambda result: damage(case, *result), contest, star=False)
    expected = {amount: Fraction(weight, dealt.denominator()) for amount, weight in dealt.items()}
    assert found.hit == Fraction(sum(weight for (won, *_), weight in contest.items() if won), 10_000)
    assert found.damage == expected
    assert found.down == sum(share * fates(case, amount)[0] for amount, share in expected.items())
    incapacitated = sum(share * fates(case, amount)[1] for amount, share in expected.items())
    assert found.effects.get("incapacitated", 0) == incapacitated
