"""A test: the d100 under a Success Target, and the Hits that it and its Bonus Dice give."""

from typing import NamedTuple

from passado.core import Dice, Die, Modifier, Pool, replaceable
from passado.games.static_veil.rules.verbs import FAIL
from passado.games.static_veil.settings import Rules

D100 = Die(100)


class Result(NamedTuple):
    """A success may have 0 Hits, and a failure always has."""

    success: bool
    hits: int = 0
    complication: bool = False
    location: str = ""


def success_target(dice: Dice, rules: Rules, label: str, terms: tuple[Modifier, ...]) -> int:
    total = dice.add(f"{label} Success Target", *terms)
    target = min(max(total, rules.lowest_target), rules.highest_target)
    if target != total:
        limits = rules.lowest_target, rules.highest_target
        dice.note("veil.test", "A Success Target stays within {} to {}, so it counts as {}.", *limits, target)
    return target


@replaceable
def read_roll(dice: Dice, rules: Rules, target: int, roll: int) -> Result:
    """Read an attack's or a defence's d100 against its Success Target, before any Bonus Dice.

    Gives a `Result(success, hits, complication)`.
    """
    success = roll <= rules.always_succeeds or (roll <= target and roll < rules.always_fails)
    hits = max(0, target // 10 - roll // 10) if success else 0
    if success:
        template = "{} against {} succeeds. Hits are the difference in tens: {} - {} = {}."
        dice.note("veil.hits", template, roll, target, target // 10, roll // 10, hits)
    elif roll <= target:
        dice.note("veil.test", "{} fails, as {} or more always does.", roll, rules.always_fails)
    else:
        dice.note("veil.test", "{} is over {}, and fails.", roll, target)
    complication = roll in rules.complications
    if complication:
        dice.note("veil.complication", "{} flags a Complication for the GM; the result stands.", roll)
    return Result(success, hits, complication)


@replaceable
def bonus_hits(dice: Dice, rules: Rules, pool: Pool, purpose: str) -> int:
    """Roll the Bonus Dice of a weapon, a Parry, a shield or Toughness, and give their Bonus Hits."""
    hits = dice.fold(pool, purpose, rules.add_bonus_hits, 0)
    if pool.dice:
        dice.note("veil.bonus_dice", "That is {}.", count(hits, "Bonus Hit"))
    return hits


def typed_result(dice: Dice, label: str, typed: int | str) -> Result:
    """A test that was rolled and totalled at the table."""
    if typed == FAIL:
        dice.note("veil.totals", "{} failed, as typed.", label)
        return Result(False)
    dice.note(
        "veil.totals", "{} succeeded with {}, as typed; no modifier is added.", label, count(int(typed))
    )
    return Result(True, int(typed))


def count(number: int, noun: str = "Hit") -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
