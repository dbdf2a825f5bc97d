"""What a position is worth, its moves in order, and the policy that plays it. Every question starts here."""

from contextlib import suppress

from passado.core.enumerator import Enumerator
from passado.core.errors import TooBig
from passado.engine.arena import Arena
from passado.engine.budget import Budget
from passado.engine.evaluator.base import Decision, Evaluator, Option
from passado.engine.evaluator.duel import DuelEvaluator
from passado.engine.evaluator.exact import ExactEvaluator
from passado.engine.evaluator.group import GroupEvaluator
from passado.engine.progress import Progress, unwatched
from passado.engine.scenario import Scenario

__all__ = ["Decision", "DuelEvaluator", "Evaluator", "GroupEvaluator", "Option", "evaluator_for"]


def evaluator_for(
    scenario: Scenario,
    method: str | None = None,
    budget: Budget = Budget(),  # noqa: B008
    progress: Progress = unwatched,
    enumerator: Enumerator | None = None,
) -> Evaluator:
    """A duel is solved exactly if that is quick, and is otherwise searched; unless `method` says which."""
    arena = Arena(scenario, enumerator)
    if not scenario.is_duel:
        return GroupEvaluator(arena, budget, progress)
    if method == "exact":
        return ExactEvaluator.as_asked(arena, budget, progress)
    if method is None:
        with suppress(TooBig):
            return ExactEvaluator.if_quick(arena, budget, progress)
    return DuelEvaluator(arena, budget, progress)
