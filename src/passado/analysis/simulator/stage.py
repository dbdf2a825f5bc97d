"""A plan made ready to fight, with all that its fights have in common."""

import gc
from collections.abc import Sequence

from passado.analysis.policy.orders import Plan
from passado.analysis.simulator.cast import enlist
from passado.analysis.simulator.initiative import Initiative
from passado.analysis.simulator.memory import Memory
from passado.analysis.simulator.solved import Solved
from passado.analysis.simulator.tactics import Tactics
from passado.core.game import AnyGame

MOST_REMEMBERED = 440_000
"""About 200 MB. Past it a stage starts afresh, which changes no result."""


class Stage:
    """It may take over the memory of an `earlier` stage, if only the fighters' sheets differ."""

    def __init__(self, plan: Plan, solved: Solved | None = None, earlier: "Stage | None" = None) -> None:
        self.plan, self.solved = plan, solved
        self.game: AnyGame = earlier.game if earlier else solved.game if solved else plan.game()
        self._set_up(earlier.memory if earlier else None)

    def tidy(self) -> None:
        if self.memory.size + self.memory.sampler.size + len(self.memory.names) > MOST_REMEMBERED:
            del self.memory, self.entrances, self.tactics, self.initiative
            # Poses refer to each other, so nothing else would free them in time.
            gc.collect()
            self._set_up(None)

    def _set_up(self, memory: Memory | None) -> None:
        plan = self.plan
        stationary = not any(callable(role.tactic) for role in plan.roles)
        self.memory: Memory = memory or Memory(self.game, plan.until, stationary)
        self.entrances = enlist(self.memory, plan.roles, plan.hold)
        self.initiative = Initiative(self.memory)
        self.tactics = Tactics(self.memory, plan.only, self.solved)


class Stages:
    """Like plans by number, of which one is on stage at a time. A worker is sent the plans alone."""

    def __init__(self, plans: Sequence[Plan], first: Stage | None = None) -> None:
        self._plans = plans
        self._stage = first or Stage(plans[0])

    def __reduce__(self) -> tuple[type["Stages"], tuple[Sequence[Plan]]]:
        return Stages, (self._plans,)

    def __getitem__(self, number: int) -> Stage:
        if self._stage.plan is not self._plans[number]:
            self._stage = Stage(self._plans[number], earlier=self._stage)
        return self._stage
