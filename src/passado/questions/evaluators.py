"""A group's evaluator for any snapshot of a fight.

Nearly all of its time goes on filling a model, so a process keeps its last few for the fight's next question.
No figure depends on what is kept.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Lock
from typing import NamedTuple

from passado.engine.arena import Arena
from passado.engine.budget import Budget
from passado.engine.evaluator.group import GroupEvaluator, Habits
from passado.engine.progress import Progress
from passado.engine.scenario import Scenario
from passado.questions.snapshot import Snapshot

HASTY = replace(Budget.of(0.1), most_fights=270, most_habit_fights=270, rematches=0, last_looks=0)
"""For a move that the table is waiting for, and for first figures."""
MOST_KEPT, MOST_BYTES = 3, 300 * 2**20


class _Kept(NamedTuple):
    arena: Arena
    habits: dict[Budget, Habits]


_kept, _lock = list[_Kept](), Lock()


@contextmanager
def group_evaluator(snapshot: Snapshot, budget: Budget, progress: Progress) -> Iterator[GroupEvaluator]:
    """Habits are chosen once for a fight: with everyone present, and without the GM's modifiers."""
    scenario = snapshot.scenario
    usual = replace(scenario.changing(range(len(scenario.roles)), modifiers=()), until="down")
    with _borrowed(usual) as (arena, chosen):
        if budget not in chosen:
            chosen[budget] = GroupEvaluator(arena, budget, progress).habits
        habits = chosen[budget]
    with _borrowed(scenario) as (arena, _):
        evaluator = GroupEvaluator(arena, budget, progress, snapshot.absent)
        evaluator.habits = habits
        yield evaluator


@contextmanager
def _borrowed(scenario: Scenario) -> Iterator[_Kept]:
    """No other thread has it meanwhile. If the work is cut short, it is not kept."""
    with _lock:
        places = [place for place, kept in enumerate(_kept) if kept.arena.scenario == scenario]
        found = _kept.pop(places[0]) if places else None
    yield (found := found or _Kept(Arena(scenario), {}))
    with _lock:
        _kept.append(found)
        while len(_kept) > MOST_KEPT or sum(kept.arena.rollouts.tables.size for kept in _kept) > MOST_BYTES:
            del _kept[0]
