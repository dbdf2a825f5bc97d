"""Percentile tests: target numbers, criticals, margins, and the Moxie that bends a roll."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from passado.core import Dice, Die, Landing, Modifier
from passado.games.eclipse_phase.settings import Rules

D100 = Die(100, lowest=0)
CRITICAL_RANK = 100
FAILED = -1
TO_HIT, ALWAYS, TO_STOP = "to-hit", "always", "to-stop"
"""Orders to spend Moxie: to save a failing attack; on any attack that it betters; to stop a blow."""
_CRITICAL = "make it critical"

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


@dataclass(unsafe_hash=True, slots=True)
class Side:
    """One side of an opposed test. Its chances are the same whoever makes it."""

    target: int
    spender: str = field(default="", compare=False)
    """Their name, if they may still spend Moxie on this roll."""
    order: str = ""
    """When they have said that they will. It is the default of that choice."""


@dataclass(unsafe_hash=True, slots=True)
class Thrown:
    """An attacker's roll. Those that come to the same merge, whatever their target number."""

    rank: int
    critical: bool
    excellent: bool
    exceptional: bool
    spent: bool
    spender: str = field(compare=False)
    order: str
    roll: Roll = field(compare=False)


class Contest(NamedTuple):
    landing: Landing
    attack: Roll
    effects: tuple[str, ...]
    moxie: tuple[bool, bool]
    """Whether the attacker spent a point, and whether the defender did."""


@dataclass(unsafe_hash=True, slots=True)
class Answer:
    """A roll made against another. All faces that answer alike merge; one is kept for the working."""

    effect: tuple[bool, ...]
    face: int = field(compare=False)


@lru_cache(maxsize=2**14)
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


def throw(dice: Dice, rules: Rules, attacker: Side, unopposed: bool) -> Thrown:
    """The attacker's roll. Moxie for a success waits until the defence has been seen."""
    rolled = roll = roll_test(dice, "attack", attacker.target)
    if not roll.success or unopposed:
        wanted = attacker.order == ALWAYS if roll.success else bool(attacker.order)
        roll = _offer_moxie(dice, attacker, roll, wanted)
    margin = roll.margin(rules) if roll.success else 0
    bands = margin >= rules.margins.excellent, margin >= rules.margins.exceptional
    spender, order = (attacker.spender, attacker.order) if rolled.success and not unopposed else ("", "")
    return Thrown(roll.rank, roll.critical, *bands, roll != rolled, spender, order, roll)


def opposed(dice: Dice, thrown: Thrown, defender: Side | None) -> Contest:
    """The attacker must succeed, and outrank any success of the defender's."""
    attack = thrown.roll
    if not attack.success:
        return Contest(Landing.MISSED, attack, ("critical failure",) * attack.critical, (thrown.spent, False))
    if defender is None:
        return Contest(Landing.HIT, attack, (), (thrown.spent, False))

    if thrown.order or defender.order:
        answer = dice.step(_defend_with_moxie, defender.target, attack.rank)
    else:
        # Only a critical stops a roll above the defender's target number, so all such rolls are one case.
        to_match = attack.rank if attack.face <= defender.target else max(attack.rank, CRITICAL_RANK)
        answer = dice.step(_defend, defender.target, to_match)
    answered = read(answer.face, defender.target)
    dice.note("ep.test", "{}.", answered)
    worth_it = thrown.order == ALWAYS or (thrown.order == TO_HIT and answered.rank >= attack.rank)
    wanted = worth_it and answered.rank < attack.face + CRITICAL_RANK
    attack = _offer_moxie(dice, Side(attack.target, thrown.spender), attack, wanted)
    defence = answered
    if answered.rank < attack.rank:
        defence = _offer_moxie(dice, defender, answered, bool(defender.order), attack.rank)
    landing, effects = _settle(dice, attack, defence)
    return Contest(landing, attack, effects, (thrown.spent or attack != thrown.roll, defence != answered))


def _defend(dice: Dice, target: int, to_match: int) -> Answer:
    roll, rank, _ = _defence_rolls(target)[dice.roll(D100, "defence")]
    return Answer((rank >= to_match, rank >= to_match and roll.critical), roll.face)


def _defend_with_moxie(dice: Dice, target: int, plain: int) -> Answer:
    """Either side may bend their roll, so it matters how each way compares with each."""
    roll, rank, bent = _defence_rolls(target)[dice.roll(D100, "defence")]
    raised = plain % CRITICAL_RANK + CRITICAL_RANK
    stops = rank >= plain, rank >= raised, bent >= plain, bent >= raised
    return Answer((*stops, stops[0] and roll.critical, stops[2] and roll.success), roll.face)


@lru_cache(maxsize=256)
def _defence_rolls(target: int) -> list[tuple[Roll, int, int]]:
    """By face: the roll, its rank, and the best rank that Moxie can give it."""
    rolls = [read(face, target) for face in D100.faces]
    return [(roll, roll.rank, max(way.rank for way in _bends(roll).values())) for roll in rolls]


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


@lru_cache(maxsize=2**14)
def _bends(roll: Roll) -> dict[str, Roll]:
    """The roll as it stands, and each thing that a point of Moxie can make of it."""
    options = {"keep": roll}
    swapped = read(roll.face % 10 * 10 + roll.face // 10, roll.target)
    if swapped.success and swapped != roll:
        options[f"swap to {swapped.face:02}"] = swapped
    if roll.success and not roll.critical:
        options[_CRITICAL] = roll._replace(critical=True)
    if roll.critical and not roll.success:
        options["make it a plain failure"] = roll._replace(critical=False)
    return options


def _offer_moxie(dice: Dice, side: Side, roll: Roll, wanted: bool, to_match: int = FAILED) -> Roll:
    """The roll, or that bent to at least the rank `to_match`. If `wanted`, the best is the default."""
    if not side.spender:
        return roll
    bent = _bends(roll)[dice.choose(side.spender, *_moxie_choice(roll, wanted, to_match))]
    if bent != roll:
        dice.note("ep.moxie", "{} spends Moxie: {}.", side.spender, bent)
    return bent


@lru_cache(maxsize=2**14)
def _moxie_choice(roll: Roll, wanted: bool, to_match: int) -> tuple[str, tuple[str, ...]]:
    options = _bends(roll)
    offered = [name for name, bent in options.items() if bent is options["keep"] or bent.rank >= to_match]
    if wanted:
        best = max(offered, key=lambda name: options[name].rank)
        offered.sort(key=lambda name: name != best)
    return f"{roll}. Spend Moxie?", tuple(offered)
