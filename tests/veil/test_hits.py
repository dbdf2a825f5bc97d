from fractions import Fraction

import pytest

from support.veil import SWORD, ada, bo, odds, remarks, roll, total


def unopposed(melee, *dice, weapon=SWORD, **settings):
    return roll(ada(weapon, melee=melee), bo(), dice, defend="none", **settings)


@pytest.mark.rule("veil.test")
@pytest.mark.parametrize(
    ("melee", "d100", "hit"),
    [(54, 54, True), (54, 55, False), (120, 95, True), (120, 96, False), (-30, 5, True), (-30, 6, False)],
)
def test_a_roll_at_or_under_the_target_succeeds_but_1_to_5_always_do_and_96_up_never(melee, d100, hit):
    assert unopposed(melee, d100).hit is hit


@pytest.mark.rule("veil.test")
def test_the_automatic_ranges_hold_even_without_the_limits():
    assert unopposed(0, 5, lowest_target=0).hit
    assert not unopposed(0, 5, lowest_target=0, always_succeeds=4).hit
    assert unopposed(120, 100, always_fails=101).hit


@pytest.mark.rule("veil.hits")
@pytest.mark.parametrize(
    ("melee", "d100", "hits"),
    [(65, 34, 3), (69, 30, 3), (60, 39, 3), (60, 60, 0), (60, 59, 1), (60, 9, 6), (60, 10, 5), (120, 27, 10)],
)
def test_hits_are_the_difference_in_tens(melee, d100, hits):
    assert total(unopposed(melee, d100), "Attack Hits") == hits


@pytest.mark.rule("veil.test")
def test_a_target_of_170_counts_as_150():
    assert total(unopposed(170, 27), "Attack Hits") == 13


@pytest.mark.rule("veil.test")
def test_modifiers_are_summed_before_the_limit_applies():
    assert total(roll(ada(melee=170), bo(), [27], "strike mod=-30", "none"), "Attack Hits") == 12


@pytest.mark.rule("veil.test", "veil.bonus_dice")
def test_a_target_under_5_succeeds_with_no_hits_and_bonus_dice_then_count():
    assert total(unopposed(-20, 3, 6, weapon=SWORD | {"dice": "1d6"}), "Attack Hits") == 2


@pytest.mark.rule("veil.bonus_dice")
@pytest.mark.parametrize(("face", "hits"), list(enumerate([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5], start=1)))
def test_a_bonus_die_gives_hits_not_its_face(face, hits):
    assert total(unopposed(50, 50, face, weapon=SWORD | {"dice": "d12"}), "Attack Hits") == hits


@pytest.mark.rule("veil.bonus_dice")
def test_each_bonus_die_is_read_on_its_own():
    assert total(unopposed(50, 50, 2, 4, weapon=SWORD | {"dice": "d6+d4"}), "Attack Hits") == 1


@pytest.mark.rule("veil.bonus_dice")
def test_bonus_dice_are_not_rolled_for_a_failed_attack():
    assert not unopposed(50, 51, weapon=SWORD | {"dice": "d12"}).hit


@pytest.mark.rule("veil.complication")
def test_a_complication_is_flagged_and_changes_nothing():
    flagged, plain = roll(ada(), bo(), [33, 80]), roll(ada(), bo(), [34, 80])
    assert (flagged.effects, plain.effects) == (("Complication",), ())
    assert flagged.damage == plain.damage == 4
    assert remarks(flagged, "veil.complication")


@pytest.mark.rule("veil.complication")
@pytest.mark.parametrize(
    ("dice", "flagged"), [([77], True), ([40, 11], True), ([40, 99], True), ([22, 44], False), ([100], False)]
)
def test_an_odd_double_on_either_d100_is_a_complication(dice, flagged):
    assert ("Complication" in roll(ada(), bo(), dice).effects) is flagged


@pytest.mark.rule("veil.complication")
def test_the_chance_of_a_complication():
    # Five attack rolls, or one of the 48 other successes and then five defence rolls.
    assert odds(ada(), bo()).effects["Complication"] == Fraction(5, 100) + Fraction(48 * 5, 100 * 100)
