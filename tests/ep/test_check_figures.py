"""Figures from a separate calculation: skill 60 against Fray 60, SOM 20, armour 10, no reach."""

import pytest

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
        (rifle(), "shoot", 0.5523, 8.973),
        (PLASMA, "shoot", 0.5523, 20.729),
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
