"""A second model of one attack, written from the rules in icepool, shares no code with the first."""

import random
from fractions import Fraction

import pytest
from icepool import Die, d

from support.veil import fighter, odds

SPANS = {"head": 10, "torso": 40, "left_arm": 10, "right_arm": 10, "left_leg": 15, "right_leg": 15}
BY_NUMBER = [location for location, span in SPANS.items() for _ in range(span)]
FAILED = -1


def bonus(sides):
    return (d(sides) - 1) // 2 if sides else Die([0])


def hits(target, roll):
    target = sorted([5, target, 150])[1]
    return target // 10 - roll // 10 if roll <= min(target, 95) else FAILED


def wounds(health):
    return 0 if health > 9 else [-20, -10, -5][(health - 1) // 3]


def model(c):
    """Health lost, or FAILED if the attack does not land."""
    attack = c["melee"] + wounds(c["my_health"]) + 5 * max(0, c["reach"] - c["their_reach"])
    attack += 20 * c["defenseless"]
    defence = c["skill"] + wounds(c["health"]) + c["guard"]
    attacked = d(100).map(
        lambda roll: (hits(attack, roll), BY_NUMBER[int(f"{roll % 100:02}"[::-1]) - 1]), star=False
    )
    active = d(100).map(lambda roll: hits(defence, roll))
    if c["defend"] == "none":
        active = Die([FAILED])
    extra = bonus(c["die"] if c["defend"].startswith("melee") else 0)
    active = active.map(lambda scored: scored if scored == FAILED else scored + extra)

    def outcome(attacked, weapon, active, passive):
        scored, location = attacked
        stopping = max(active, 0) + passive
        net = scored + weapon - stopping
        if scored == FAILED or net < 0 or (net == 0 and (stopping or c["zero_hits"] == "stopped")):
            return FAILED
        shield = c["shield"] if c["defend"] == "melee shield" and active != FAILED else 0
        armor = c["armor"][location]
        if c["penetration"] == "armor_only":
            soaked = max(0, armor - c["pierces"]) + shield
        else:
            soaked = max(0, armor + shield - c["pierces"])
        return sorted([0, c["damage"] + net + c["modifier"] - soaked, c["health"]])[1]

    return attacked.map(outcome, bonus(c["weapon"]), active, bonus(c["toughness"]), star=False)


def case(seed):
    pick = random.Random(seed).choice
    options = {
        "melee": range(-5, 175),
        "skill": range(130),
        "my_health": range(1, 13),
        "health": range(1, 13),
        "reach": range(5),
        "their_reach": range(3),
        "guard": [0, 0, -10, -30],
        "defend": ["melee blade", "melee blade", "melee shield", "melee shield", "dodge", "none"],
        "weapon": [0, 4, 6, 12],
        "die": [0, 4, 8],
        "toughness": [0, 4, 10],
        "damage": range(4),
        "modifier": range(-2, 3),
        "pierces": range(5),
        "shield": range(3),
        "zero_hits": ["lands", "stopped"],
        "penetration": ["armor_only", "armor_and_shield"],
    }
    c = {name: pick(values) for name, values in options.items()}
    c["defenseless"] = c["defend"] == "none" and pick([True, False])
    c["armor"] = pick(
        [dict.fromkeys(SPANS, pick(range(5))), {location: pick(range(6)) for location in SPANS}]
    )
    return c


def dice(sides):
    return f"d{sides}" if sides else "0"


@pytest.mark.parametrize("seed", range(40))
def test_odds_agree_to_the_fraction(seed):
    c = case(seed)
    weapon = {
        "damage": c["damage"],
        "dice": dice(c["weapon"]),
        "penetration": c["pierces"],
        "reach": c["reach"],
    }
    a = fighter(
        "Ada", weapon, melee=c["melee"], damage_modifier=c["modifier"], state={"health": c["my_health"]}
    )
    b = fighter(
        "Bo",
        {"name": "blade", "parry": dice(c["die"])},
        **{"dodge" if c["defend"] == "dodge" else "melee": c["skill"]},
        reach=c["their_reach"],
        toughness=dice(c["toughness"]),
        armor=c["armor"],
        shield={"dice": dice(c["die"]), "armor": c["shield"]},
        state={"health": c["health"], "defenseless": c["defenseless"]},
    )
    defend = f"{c['defend']} guard={c['guard']}"
    found = odds(a, b, "strike", defend, zero_hits=c["zero_hits"], penetration=c["penetration"])
    expected = model(c)
    lost = expected.clip(0, None)
    assert found.hit == 1 - expected.probability(FAILED)
    assert found.damage == {0: 0} | {n: Fraction(weight, lost.denominator()) for n, weight in lost.items()}
    assert found.down == expected.probability(c["health"])
