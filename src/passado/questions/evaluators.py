"""A group's evaluator for any snapshot of a fight."""

from dataclasses import replace

from passado.engine.arena import Arena
from passado.engine.budget import Budget
from passado.engine.evaluator import GroupEvaluator
from passado.engine.progress import Progress
from passado.questions.snapshot import Snapshot

HASTY = replace(Budget.of(0.1), first_fights=30, most_fights=270, rematches=0)
"""For a move that the table is waiting for, and for first figures."""


def group_evaluator(
    snapshot: Snapshot, budget: Budget, progress: Progress, earlier: GroupEvaluator | None = None
) -> GroupEvaluator:
    """An `earlier` one of the same fight lends its model, where that will do. No figure depends on it.

    Habits are chosen once for a fight: with everyone present, and without the GM's modifiers.
    """
    scenario = snapshot.scenario
    usual = replace(scenario.changing(range(len(scenario.roles)), modifiers=()), until="down")
    arena = earlier.arena if earlier and earlier.scenario == scenario else Arena(scenario)
    evaluator = GroupEvaluator(arena, budget, progress, snapshot.absent)
    if earlier and earlier.arena is arena and earlier.budget == budget:
        evaluator.ways = earlier.ways
    else:
        evaluator.ways = GroupEvaluator(arena if usual == scenario else Arena(usual), budget, progress).ways
    return evaluator
