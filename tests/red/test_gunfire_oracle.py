"""Independent models of Autofire and of a blast in icepool, which share no code with the game."""

import random
from fractions import Fraction

import pytest
from icepool import Die, d, map

from passado import odds
from support.red import fighter, weapon

CHECK = d(10).map({10: 10 + d(10), 1: 1 - d(10)})
AUTOFIRE = {"smg": (3, (20, 17, 20, 25, 30)), "assault_rifle": (4, (22, 20, 17, 20, 25))}


def rolled(count):
    """The total of so many d6, and how many are sixes."""
    return (count @ d(6).map(lambda face: face + 100 * (face == 6))).map(lambda sum_: divmod(sum_, 100)[::-1])


def chances(die):
    return {amount: Fraction(weight, die.denominator()) for amount, weight in die.items()}


def found(*question):
    return {amount: chance for amount, chance in odds(*question).damage.items() if chance}


@pytest.mark.parametrize("seed", range(12))
def test_autofire(seed):
    rng = random.Random(seed)
    kind, band, dodges = rng.choice(list(AUTOFIRE)), rng.randrange(5), seed % 2
    skill, evasion, sp, hp = rng.randint(2, 10), rng.randint(0, 8), rng.randint(0, 15), rng.randint(20, 60)
    cap, dvs = AUTOFIRE[kind]

    def lost(margin, dice):
        total, sixes = dice
        return min(hp, max(0, total * min(margin, cap) - sp) + 5 * (sixes == 2)) if margin > 0 else 0

    margin = 7 + skill + CHECK - (6 + evasion + CHECK if dodges else dvs[band])
    ann = fighter(ref=7, skills={"autofire": skill}, weapons=[weapon(kind)])
    bob = fighter("Bob", ref=8, hp=hp, skills={"evasion": evasion}, armor={"body": sp})
    do = f"autofire distance={(6, 12, 25, 50, 100)[band]}"
    assert found(ann, bob, do, "evade" if dodges else "none") == chances(
        map(lost, margin, rolled(2), star=False)
    )


@pytest.mark.parametrize(("cover", "past"), [(0, 0), (20, 0), (0, 3)])
def test_a_grenade(cover, past):
    def lost(attack, dodge, drift, dice):
        total, sixes = dice
        off = past + (0 if attack > 15 else drift)
        return 0 if dodge > attack or abs(off) > 5 or total < cover else max(0, total - 11) + 5 * (sixes > 1)

    reaches = map(lambda *dice: lost(*dice, (36, 0)) > 0, 11 + CHECK, 9 + CHECK, Die([-4, -2, 2, 4]))
    model = reaches.if_else(rolled(6).map(lambda dice: lost(16, 0, 0, dice), star=False), 0)
    ann = fighter(skills={"athletics": 5}, weapons=[weapon("grenade")])
    bob = fighter("Bob", ref=8, skills={"evasion": 3}, armor={"body": 11}, state={"cover": cover})
    assert found(ann, bob, f"hurl distance=20 past={past}", "evade") == chances(model)
