"""How several versions of one fighter fare against the same opponents: solved, or else sampled."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from passado.analysis import workers
from passado.analysis.simulator.chunks import Chunk, play_on
from passado.analysis.simulator.plan import Plan
from passado.analysis.simulator.runs import pulsing
from passado.analysis.simulator.solved import scope_of
from passado.analysis.simulator.stage import Stages
from passado.analysis.simulator.tally import Estimate, share
from passado.analysis.solver.scope import COMPILING, Progress
from passado.core.errors import TooBig
from passado.core.fighter import Fighter

Wins = list[Estimate]
"""Against each opponent."""

SECONDS_TO_EXPLORE = 10
POSITIONS_TO_SWEEP = 60_000_000
"""Between them, about twenty seconds for all versions against one opponent."""


@dataclass
class Trials:
    """`duels` are the fighter's as they are now. With no `fights`, each is solved."""

    duels: Sequence[Plan]
    fights: int | None
    seed: int
    workers: int | None
    progress: Progress

    def __post_init__(self) -> None:
        self.left_out: dict[str, None] = {}

    def wins(self, versions: Sequence[Fighter], stage: str) -> list[Wins]:
        plans = [_starring(duel, fighter) for fighter in versions for duel in self.duels]
        found = self._sampled(plans, self.fights, stage) if self.fights else self._solved(plans, stage)
        return [found[first : first + len(self.duels)] for first in range(0, len(found), len(self.duels))]

    def _sampled(self, plans: list[Plan], fights: int, stage: str) -> list[Estimate]:
        """All versions meet the same dice, so a purchase that changes nothing gains exactly nothing."""
        found: list[Estimate] = []
        pulse = pulsing(lambda: self.progress(stage, len(found) / len(plans)))

        def chunk(plan: int) -> Chunk:
            return Chunk(self.seed, plan % len(self.duels), fights, plan)

        play, hands = partial(play_on, Stages(plans)), self.workers or workers.cores()
        with closing(workers.share(play, chunk, len(plans), hands, pulse, in_hand=1)) as tallies:
            found.extend(share(tally.wins[0], fights) for tally in tallies)
        return found

    def _solved(self, plans: list[Plan], stage: str) -> list[Estimate]:
        from passado.analysis.solver.solution import solve

        found: list[Estimate] = []

        def progress(step: str, done: float) -> None:
            self.progress(step if step == COMPILING else stage, len(found) / len(plans))

        for plan in plans:
            scope = scope_of(plan)
            solution = solve(scope, plan.first, progress)
            self.left_out |= dict.fromkeys(scope.left_out)
            found.append(Estimate(solution.worth(solution.model.start).a, 0.0))
        return found


def quick_to_solve(duel: Plan, versions: int, progress: Progress) -> bool:
    """Found by exploring the duel as it is now, for no longer than its share of the time."""
    from passado.analysis.solver.model import Model

    deadline = time.thread_time() + SECONDS_TO_EXPLORE / versions

    def watch(stage: str, done: float) -> None:
        progress("Sizing up the duel", done)
        if time.thread_time() > deadline:
            raise TooBig

    try:
        return Model.of(scope_of(duel), duel.first, watch).positions * versions <= POSITIONS_TO_SWEEP
    except TooBig:
        return False


def _starring(duel: Plan, fighter: Fighter) -> Plan:
    role, other = duel.roles
    return replace(duel, roles=(role._replace(fighter=fighter.changed({"name": role.fighter.name})), other))
