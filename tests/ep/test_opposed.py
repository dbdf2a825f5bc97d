from fractions import Fraction

import pytest

from support.ep import fighter, odds, purposes, roll, target, targets, weapon

SWORD = fighter(weapon())
PLAIN = "strike bonus=damage"
ONES = [1, 1, 1]
"""With these a plain hit is DV 7: 3 rolled, 2 for the weapon and 2 for SOM."""


@pytest.mark.rule("ep.test", "ep.attack")
@pytest.mark.parametrize(("face", "hit"), [(60, True), (61, False)])
def test_a_roll_succeeds_at_or_under_the_target_number(face, hit):
    assert roll(SWORD, target(), PLAIN, [face, *ONES * hit], "none").hit is hit


@pytest.mark.rule("ep.test")
def test_00_always_succeeds_and_99_always_fails():
    assert odds(
        fighter(weapon(), melee={"standard": 1}), target(), f"{PLAIN} mod=-60", "none"
    ).hit == Fraction(1, 100)
    assert odds(SWORD, target(), f"{PLAIN} mod=60", "none").hit == Fraction(99, 100)


@pytest.mark.rule("ep.test")
def test_a_miss_asks_for_no_defence_and_a_failed_double_is_reported():
    missed = roll(SWORD, target(), PLAIN, [77])
    assert (purposes(missed.events), missed.effects) == (["attack"], ("critical failure",))
    assert roll(SWORD, target(), PLAIN, [78]).effects == ()


@pytest.mark.rule("ep.opposed")
@pytest.mark.parametrize(
    ("attack", "defence", "hit"),
    [(10, 61, True), (21, 20, True), (20, 20, False), (20, 21, False), (11, 59, True), (59, 11, False),
     (22, 11, True), (22, 22, False), (22, 33, False), (0, 59, True), (59, 0, False), (10, 66, True)],
)  # fmt: skip
def test_a_critical_wins_then_the_higher_roll_and_a_tie_fails(attack, defence, hit):
    assert roll(SWORD, target(), PLAIN, [attack, defence, *ONES * hit]).hit is hit


@pytest.mark.rule("ep.opposed")
def test_only_a_critical_defence_stops_a_roll_above_its_target_number():
    slow = target(fray=20)
    assert roll(SWORD, slow, PLAIN, [50, 11]).effects == ("critical defence",)
    assert roll(SWORD, slow, PLAIN, [21, 20, *ONES]).hit
    assert not roll(SWORD, slow, PLAIN, [20, 20]).hit


@pytest.mark.rule("ep.cap", "table.gm")
@pytest.mark.parametrize(("mod", "number"), [(50, 120), (51, 120), (-70, 0), (-71, 0), (-69, 1)])
def test_modifiers_are_added_up_and_then_held_within_60(mod, number):
    assert targets(SWORD, do=f"strike bonus=hit mod={mod}")[0] == number


@pytest.mark.rule("ep.margin", "ep.margin-damage")
@pytest.mark.parametrize(("face", "damage"), [(29, 7), (30, 12), (59, 12), (60, 17)])
def test_a_margin_of_30_adds_5_and_one_of_60_adds_10(face, damage):
    assert roll(SWORD, target(), PLAIN, [face, *ONES], "none").damage == damage


@pytest.mark.rule("ep.margin")
@pytest.mark.parametrize(("face", "damage"), [(31, 7), (30, 12), (1, 12), (0, 17)])
def test_early_printings_take_the_margin_as_a_difference(face, damage):
    assert roll(SWORD, target(), PLAIN, [face, *ONES], "none", {"mos": "difference"}).damage == damage


@pytest.mark.rule("ep.armor")
@pytest.mark.parametrize(("armor", "damage"), [(0, 7), (2, 7), (3, 6), (8, 1), (9, 0), (30, 0)])
def test_armour_less_penetration_comes_off_the_dv(armor, damage):
    result = roll(SWORD, target(armor=armor), PLAIN, [10, 90, *ONES])
    assert (result.hit, result.damage) == (True, damage)


@pytest.mark.rule("ep.critical-hit")
def test_a_critical_hit_ignores_armour_and_multiplies_nothing():
    result = roll(SWORD, target(armor=30), PLAIN, [11, 90, *ONES])
    assert (result.damage, result.effects) == (7, ("critical",))


@pytest.mark.rule("ep.damage-bonus")
@pytest.mark.parametrize(("som", "damage"), [(9, 5), (10, 6), (29, 7), (30, 8)])
def test_the_damage_bonus_is_a_tenth_of_som_rounded_down(som, damage):
    assert roll(fighter(weapon(), som=som), target(), PLAIN, [10, 90, *ONES]).damage == damage
