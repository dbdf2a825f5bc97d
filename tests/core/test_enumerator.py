from collections import Counter
from fractions import Fraction
from itertools import product

from passado.core import Die, Pool
from passado.core.enumerator import Enumerator


def chances(rule, *args):
    return Enumerator().chances(rule, *args).fractions()


def exploding(dice):
    face = dice.roll(Die(4), "first")
    return face + dice.roll(Die(6), "second") if face == 4 else face


def test_paths_of_different_lengths_are_weighed_alike():
    assert chances(exploding) == {n: Fraction(1, 4) for n in (1, 2, 3)} | {
        n: Fraction(1, 24) for n in range(5, 11)
    }


def test_a_pool_agrees_with_brute_force():
    totals = Counter(sum(faces) + 2 for faces in product(range(1, 13), range(1, 13), range(1, 5)))
    expected = {total: Fraction(count, 576) for total, count in totals.items()}
    assert chances(lambda dice: dice.total(Pool.parse("2d12+d4+2"), "damage")) == expected


def test_a_die_may_start_at_zero():
    assert set(chances(lambda dice: dice.roll(Die(100, 0), "attack"))) == set(range(100))


def test_a_rule_without_dice_is_certain():
    assert chances(lambda dice: "sure") == {"sure": 1}


def test_a_step_is_enumerated_once_for_each_argument_and_its_results_merged():
    runs = Counter()

    def over(dice, target):
        runs[target] += 1
        return dice.roll(Die(6), "check") > target

    def thrice(dice):
        runs["thrice"] += 1
        return dice.step(over, 4) + dice.step(over, 4) + dice.step(over, 3)

    assert chances(thrice)[3] == Fraction(1, 3) * Fraction(1, 3) * Fraction(1, 2)
    assert runs == {4: 6, 3: 6, "thrice": 8}


def test_a_reroll_shares_its_chance_among_the_other_results():
    def not_seven(dice):
        total = dice.total(Pool.of(2, 6), "injury")
        return None if total == 7 else total

    result = chances(lambda dice: dice.reroll(not_seven))
    assert (result[2], result[6], 7 in result) == (Fraction(1, 30), Fraction(5, 30), False)


def test_a_late_choice_takes_its_default():
    assert chances(lambda dice: dice.choose("Ann", "Spend a point?", ["keep", "spend"])) == {"keep": 1}
