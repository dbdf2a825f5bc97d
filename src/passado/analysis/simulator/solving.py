"""How several versions of one fighter fare with best play: one solved duel for each, on all cores."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from passado.analysis import workers
from passado.analysis.policy.orders import Plan
from passado.analysis.progress import COMPILING, Progress, Pulse, pulsing, unwatched
from passado.analysis.simulator.solved import scope_of
from passado.analysis.simulator.trials import Win, Wins, starring
from passado.core.errors import TooBig
from passado.core.fighter import Fighter

if TYPE_CHECKING:
    from passado.analysis.solver.model import Model

MOST_FOR_ONE = 10.0
"""The effort past which a duel is too slow to solve unasked."""
SECONDS_TO_EXPLORE = 6
WORTH_A_WORKER = 3.0
MOST_SOLVERS = 4
"""Each holds a whole duel in memory."""


class _Answer(NamedTuple):
    win: float | None
    effort: float
    left_out: tuple[str, ...] = ()


@dataclass
class Solving:
    """Effort is about a second of one core. It is counted, not timed, so every machine solves the same."""

    duels: list[Plan]
    """One for each opponent."""
    patient: bool
    """Whether to solve a duel however long it takes."""
    workers: int | None
    progress: Progress
    effort: float = 0.0
    """Of the first version solved, as a mean over the opponents."""
    left_out: dict[str, None] = field(default_factory=dict)

    def wins(self, versions: Sequence[Fighter], stage: str, allowance: float | None = None) -> list[Wins]:
        """Empty for a version that is too slow to solve, and for all after the `allowance` has run out."""
        begun = versions[: int(allowance / self.effort)] if allowance else versions
        plans = [starring(duel, fighter) for fighter in begun for duel in self.duels]
        found: list[Wins] = []
        spent, most = 0.0, allowance or inf

        def report(step: str = stage) -> None:
            self.progress(step, min(1, max(len(found) / len(begun), spent / most)))

        solve, hands = partial(_solve, self.patient), self._hands(len(plans))
        if hands == 1:
            solve = partial(solve, tell=lambda step, done: report(step if step == COMPILING else stage))
        with closing(workers.share(solve, plans.__getitem__, len(plans), hands, pulsing(report), 1)) as done:
            while len(found) < len(begun) and spent < most:
                answers = [next(done) for _ in self.duels]
                wins = [Win(answer.win) for answer in answers if answer.win is not None]
                found.append(wins if len(wins) == len(answers) else [])
                self.left_out |= {thing: None for answer in answers for thing in answer.left_out}
                spent += sum(answer.effort for answer in answers) / len(answers)
                self.effort = self.effort or spent
        return found + [[]] * (len(versions) - len(found))

    def _hands(self, duels: int) -> int:
        """The first duel is solved here alone, as the solver may have to be compiled."""
        if duels * self.effort < WORTH_A_WORKER or self.effort > MOST_FOR_ONE:
            return 1
        return self.workers or min(workers.cores(), MOST_SOLVERS)


def _solve(patient: bool, plan: Plan, pulse: Pulse, tell: Progress = unwatched) -> _Answer:
    # Numba takes a while to import, and sampling need not wait for it.
    from passado.analysis.solver.model import Model
    from passado.analysis.solver.solution import Solution, solve
    from passado.analysis.solver.sweep import Schedule, sweep

    scope, deadline = scope_of(plan), time.thread_time() + SECONDS_TO_EXPLORE

    def watch(stage: str, done: float) -> None:
        tell(stage, done)
        pulse()

    def hurry(stage: str, done: float) -> None:
        watch(stage, done)
        if time.thread_time() > deadline:
            raise TooBig

    if patient:
        solution = solve(scope, plan.first, watch)
    else:
        try:
            model = Model.of(scope, plan.first, hurry)
        except TooBig:
            return _Answer(None, SECONDS_TO_EXPLORE)
        if _effort(model) > MOST_FOR_ONE:
            return _Answer(None, _effort_to_explore(model))
        tables = model.layout.tables
        solution = Solution(model, sweep(tables, Schedule.of(tables), watch, False))
    return _Answer(solution.worth(solution.model.start).a, _effort(solution.model), scope.left_out)


def _effort(model: "Model") -> float:
    return _effort_to_explore(model) + model.positions / 10_000_000


def _effort_to_explore(model: "Model") -> float:
    results = sum(len(spread) for side in model.explorer.bodies for spread in side.spreads.values())
    return len(model.explorer.nodes) / 12_000 + results / 100_000
