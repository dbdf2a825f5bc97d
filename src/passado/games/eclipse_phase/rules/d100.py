"""Percentile tests: target numbers, criticals, margins, and the Moxie that bends a roll."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from passado.core import Dice, Die, Landing, Modifier
from passado.games.eclipse_phase.settings import Rules

D100 = Die(100, lowest=0)
CRITICAL_RANK = 100
FAILED = -1

Terms = tuple[Modifier, ...]


class Roll(NamedTuple):
    face: int
    target: int
    success: bool
    critical: bool

    @property
    def rank(self) -> int:
        """Its place in an opposed test: any critical success is above any other, and a failure is nowhere."""
        return self.face + CRITICAL_RANK * self.critical if self.success else FAILED

    def margin(self, rules: Rules) -> int:
        """Of success or of failure, whichever it is."""
        if not self.success:
            return max(0, self.face - self.target)
        return self.face if rules.mos == "roll" else max(0, self.target - self.face)

    def __str__(self) -> str:
        result = ("critical " if self.critical else "") + ("success" if self.success else "failure")
        return f"{self.face:02} against {self.target} is a {result}"


class Side(NamedTuple):
    """One side of an opposed test."""

    target: int
    spender: str = ""
    """Their name, if they may still spend Moxie on this roll."""


class Contest(NamedTuple):
    landing: Landing
    attack: Roll
    effects: tuple[str, ...]
    moxie: tuple[bool, bool]
    """Whether the attacker spent a point, and whether the defender did."""


@dataclass(frozen=True, slots=True)
class Answer:
    """A roll made against another. All faces that answer alike merge; one is kept for the working."""

    stops: bool
    critical: bool
    face: int = field(compare=False)


def read(face: int, target: int) -> Roll:
    return Roll(face, target, face == 0 or (face <= target and face != 99), face % 11 == 0)


def capped(rules: Rules, modifiers: Sequence[Modifier]) -> Terms:
    """The modifiers, and a last one that brings their total within the cap."""
    total, cap = sum([modifier.value for modifier in modifiers]), rules.modifiers.cap
    if -cap <= total <= cap:
        return tuple(modifiers)
    limit = cap if total > 0 else -cap
    return (*modifiers, Modifier(limit - total, f"cap of {limit:+} on modifiers", "ep.cap"))


def total(terms: Terms) -> int:
    return sum([term.value for term in terms])


def roll_test(dice: Dice, purpose: str, target: int) -> Roll:
    roll = read(dice.roll(D100, purpose), target)
    dice.note("ep.test", "{}.", roll)
    return roll


def passes(dice: Dice, purpose: str, target: int) -> bool:
    return roll_test(dice, purpose, target).success


def opposed(dice: Dice, attacker: Side, defender: Side | None) -> Contest:
    """The attacker must succeed, and outrank any success of the defender's."""
    rolled = attack = roll_test(dice, "attack", attacker.target)
    if not attack.success or defender is None:
        attack = _offer_moxie(dice, attacker, attack)
    if not attack.success:
        return Contest(
            Landing.MISSED, attack, ("critical failure",) * attack.critical, (attack != rolled, False)
        )
    if defender is None:
        return Contest(Landing.HIT, attack, (), (attack != rolled, False))

    # Only a critical stops a roll above the defender's target number, so all such rolls are one case.
    to_match = attack.rank if attack.face <= defender.target else max(attack.rank, CRITICAL_RANK)
    answered = read(dice.step(_defend, defender.target, to_match).face, defender.target)
    dice.note("ep.test", "{}.", answered)
    if rolled.success:
        attack = _offer_moxie(dice, attacker, attack)
    defence = (
        answered if answered.rank >= attack.rank else _offer_moxie(dice, defender, answered, attack.rank)
    )
    landing, effects = _settle(dice, attack, defence)
    return Contest(landing, attack, effects, (attack != rolled, defence != answered))


def _defend(dice: Dice, target: int, to_match: int) -> Answer:
    roll = read(dice.roll(D100, "defence"), target)
    stops = roll.rank >= to_match
    return Answer(stops, stops and roll.critical, roll.face)


def _settle(dice: Dice, attack: Roll, defence: Roll) -> tuple[Landing, tuple[str, ...]]:
    won = attack.rank > defence.rank
    if attack.rank == defence.rank:
        dice.note("ep.opposed", "Equal rolls are a deadlock, and the attack fails.")
    elif defence.success:
        why = "the higher roll" if attack.critical == defence.critical else "a critical"
        dice.note(
            "ep.opposed", "Both succeed, and the {} wins with {}.", "attacker" if won else "defender", why
        )
    if won:
        return Landing.HIT, ()
    return Landing.DEFENDED, ("critical defence",) if defence.critical else ()


def _offer_moxie(dice: Dice, side: Side, roll: Roll, to_match: int = FAILED) -> Roll:
    """The roll as it stands, or as a point of Moxie bends it to at least the rank `to_match`."""
    if not side.spender:
        return roll
    options = {}
    swapped = read(roll.face % 10 * 10 + roll.face // 10, roll.target)
    if swapped.success and swapped != roll:
        options[f"swap to {swapped.face:02}"] = swapped
    if roll.success and not roll.critical:
        options["make it critical"] = roll._replace(critical=True)
    if roll.critical and not roll.success:
        options["make it a plain failure"] = roll._replace(critical=False)
    options = {"keep": roll} | {name: bent for name, bent in options.items() if bent.rank >= to_match}
    bent = options[dice.choose(side.spender, f"{roll}. Spend Moxie?", list(options))]
    if bent != roll:
        dice.note("ep.moxie", "{} spends Moxie: {}.", side.spender, bent)
    return bent
