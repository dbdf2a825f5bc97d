"""Figures from a separate calculation: skill 60 against Fray 60, SOM 20, armour 10, no reach."""

from bisect import bisect_left
from functools import cache

import pytest

from passado.games.eclipse_phase.rules.d100 import read
from support.ep import fighter, odds, rifle, target, weapon

CORE_SWORD = {"name": "monofilament sword", "ap": -4, "damage": "2d10+2", "skill": 60}
PLASMA = rifle(ap=-8, damage="3d10+20", energy=True)
KEEN = weapon("heavy", "mono-filament")


@pytest.mark.parametrize(
    ("armed", "do", "hit", "damage"),
    [
        (CORE_SWORD, "strike", 0.4209, 5.442),
        (weapon("light"), "strike bonus=hit", 0.5155, 2.100),
        (weapon("light"), "strike bonus=damage", 0.4209, 3.229),
        (weapon(), "strike bonus=hit", 0.5155, 6.410),
        (weapon(), "strike bonus=damage", 0.4209, 7.031),
        (weapon("heavy"), "strike bonus=hit", 0.6101, 10.377),
        (weapon("heavy"), "strike bonus=damage", 0.4209, 10.914),
        (KEEN, "strike bonus=hit", 0.6101, 15.168),
        (rifle(), "shoot distance=10", 0.5523, 8.973),
        (PLASMA, "shoot distance=10", 0.5523, 20.729),
    ],
)
@pytest.mark.parametrize("durability", [30, 500])
def test_hit_chance_and_mean_damage(armed, do, hit, damage, durability):
    found = odds(fighter(armed), target(armor=10, durability=durability), do)
    assert float(found.hit) == hit
    assert float(found.mean_damage) == pytest.approx(damage, abs=5e-4)


@pytest.mark.parametrize(("feint", "hit"), [("bare", 0.0097), ("quick", 0.1677), ("complex", 0.3577)])
def test_each_feint_hits_less_often_than_a_plain_attack(feint, hit):
    assert float(odds(fighter(weapon()), target(), f"strike bonus=damage feint={feint}").hit) == hit


@pytest.mark.parametrize(("fray", "pays"), [(76, False), (77, True)])
def test_a_complex_feint_at_60_hits_more_often_only_from_fray_77(fray, pays):
    plain, feint = (
        odds(fighter(weapon()), target(fray=fray), f"strike bonus=damage {word}").hit
        for word in ("", "feint=complex")
    )
    assert (feint > plain) is pays


@pytest.mark.parametrize(
    ("armed", "do", "armor", "damage"),
    [
        (weapon("heavy"), "strike bonus=hit", 36, 1.7),
        (KEEN, "strike bonus=hit", 36, 13.1),
        ({"implant": "cyberclaws", "count": 4}, "strike", 10, 13.7),
    ],
)
def test_heavy_armour_and_four_cyberclaws(armed, do, armor, damage):
    assert round(float(odds(fighter(armed), target(armor=armor), do).mean_damage), 1) == damage


@cache
def ranks(number):
    return sorted(read(face, number).rank for face in range(100))


@cache
def hits_in_10000(attack, defence):
    return sum(bisect_left(ranks(defence), rank) for rank in ranks(attack))


def feint_pays(attack, skill, penalty):
    return hits_in_10000(attack - penalty, skill // 2) > hits_in_10000(attack, skill)


def test_no_bare_or_quick_feint_hits_more_often_at_any_target_number_from_3_to_99_and_skill_under_100():
    cases = [(attack, skill, cost) for attack in range(3, 100) for skill in range(100) for cost in (60, 40)]
    assert not [case for case in cases if feint_pays(*case)]
    assert any(feint_pays(2, skill, 40) for skill in range(100))


@pytest.mark.parametrize("attack", [3, 41, 77, 99])
@pytest.mark.parametrize("skill", [0, 55, 99])
def test_those_counts_are_the_odds_of_an_attack(attack, skill):
    a, b = fighter(weapon(), melee={"standard": attack}), target(fray=skill)
    words = ("", "feint=bare", "feint=quick")
    found = [odds(a, b, f"strike bonus=damage {word}", "fray").hit * 10_000 for word in words]
    feints = [hits_in_10000(attack - penalty, skill // 2) for penalty in (60, 40)]
    assert found == [hits_in_10000(attack, skill), *feints]
