"""What a fighter was seen to do, as a player would say it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from passado.analysis.solver.habits import WORTH_SAYING, Decision, Habit, learn, occasion
from passado.core.input.phrases import PASS, Phrase

_WHOLE_STORY = 0.95


@dataclass
class Record:
    openings: Counter[Phrase] = field(default_factory=Counter)
    """First actions with the first turn."""
    replies: Counter[Phrase] = field(default_factory=Counter)
    """First actions after the foe's."""
    winning_lines: Counter[tuple[Phrase, ...]] = field(default_factory=Counter)
    decisions: Counter[Decision] = field(default_factory=Counter)
    defences: Counter[Phrase] = field(default_factory=Counter)


def in_words(record: Record) -> str:
    return " ".join(f"{s[0].upper()}{s[1:]}." for s in _sentences(record)) or "There is nothing to decide."


def _sentences(record: Record) -> Iterator[str]:
    if {decision.chosen for decision in record.decisions} == {PASS}:
        yield "no move gains anything"
    elif record.decisions:
        habits, share = learn(record.decisions)
        yield from _attack(_main_line(record), habits, record.decisions)
        if share < _WHOLE_STORY:
            yield f"that covers about {round(share * 10)} turns in 10"
    if defences := record.defences:
        least = WORTH_SAYING * defences.total()
        usual, *others = (f"`{defence}`" for defence, count in defences.most_common() if count >= least)
        yield f"defend with {usual}" + (f", sometimes {' or '.join(others)}" if others else "")


def _main_line(record: Record) -> list[Phrase]:
    """The usual opening, and each step that follows in most of the wins that get so far."""
    line, wins = [(record.openings or record.replies).most_common(1)[0][0]], record.winning_lines
    while True:
        steps = Counter(win[len(line) :][:1] for win in wins.elements() if list(win[: len(line)]) == line)
        step = next((step for step, count in steps.items() if 2 * count > steps.total()), ())
        if not step:
            return line
        line += step


def _attack(line: list[Phrase], habits: list[Habit], decisions: Counter[Decision]) -> Iterator[str]:
    """The opening, the exceptions, and what to do otherwise. The first that applies is the one to follow."""
    usual = _usual(Habit(line[0]), habits, decisions)
    exceptions, routine = _split(habits, usual, decisions)
    opening = "open with " + ", then ".join(f"`{action}`" for action in line)
    repeats = usual == Habit(line[0])
    if repeats and not exceptions and len(line) == 1:
        yield f"keep to {_in_turn(routine)}"
    elif repeats and len(exceptions) == 1 and exceptions[0].action in line[1:][-1:] and exceptions[0].fact:
        yield f"{opening}; if {_no_longer(exceptions[0].fact)}, {_in_turn(routine, again=True)}"
    else:
        yield opening
        yield from _exceptions(exceptions, usual)
        if routine:
            yield f"{'otherwise' if exceptions else 'after that,'} {_in_turn(routine, again=repeats)}"


def _usual(opening: Habit, habits: list[Habit], decisions: Counter[Decision]) -> Habit | None:
    """The opening, unless it was only for the occasion, like an escape from a starting hold."""
    plain = [habit for habit in habits if not habit.fact]
    if opening not in plain:
        return plain[-1] if plain else None
    fallbacks = plain[plain.index(opening) + 1 :]
    passing = fallbacks and occasion(opening, habits[: habits.index(opening)], [], decisions)
    return fallbacks[0] if passing else opening


def _split(
    habits: list[Habit], usual: Habit | None, decisions: Counter[Decision]
) -> tuple[list[Habit], list[Habit]]:
    """The exceptions, each with its occasion if it has one; and the usual thing, with its fallbacks."""
    exceptions: list[Habit] = []
    routine: list[Habit] = []
    for place, habit in enumerate(habits):
        fact = "" if habit == usual else habit.fact or occasion(habit, habits[:place], exceptions, decisions)
        if habit == usual or (routine and (habit.fact or not fact)):
            routine.append(habit)
        else:
            exceptions.append(Habit(habit.action, fact))
    return exceptions, routine


def _exceptions(habits: list[Habit], usual: Habit | None) -> Iterator[str]:
    unless = ""
    for fact, alike in groupby(habits, key=lambda habit: habit.fact):
        actions = [habit.action for habit in alike]
        listed = ", or else ".join(f"`{action}`" for action in actions)
        if usual and actions == [usual.action]:
            unless += f" or {fact}" if unless else f", unless {fact}"
        else:
            yield (f"when {fact}, {listed}" if fact else f"whenever you can, {listed}") + unless


def _in_turn(habits: Sequence[Habit], again: bool = False) -> str:
    first, *fallbacks = (f"`{action}`" + (f" when {fact}" if fact else "") for action, fact in habits)
    failing = f" (if you can't, {', or else '.join(fallbacks)})" if fallbacks else ""
    return first + " again" * again + failing


def _no_longer(fact: str) -> str:
    who, is_, state = fact.partition(" is ")
    return f"{who} is no longer {state}" if is_ else f"no longer {fact}"
