"""A plan made ready to fight, with all that its fights have in common."""

from passado.analysis.simulator.cast import enlist
from passado.analysis.simulator.memory import Memory
from passado.analysis.simulator.plan import Plan
from passado.analysis.simulator.solved import Solved
from passado.analysis.simulator.tactics import Tactics

MOST_REMEMBERED = 250_000
"""About 130 MB. Past it a stage starts afresh, which changes no result."""


class Stage:
    def __init__(self, plan: Plan, solved: Solved | None = None) -> None:
        self.plan, self.solved = plan, solved
        self.game = solved.game if solved else plan.game()
        self._start_afresh()

    def tidy(self) -> None:
        if self.memory.size > MOST_REMEMBERED:
            self._start_afresh()

    def _start_afresh(self) -> None:
        plan = self.plan
        stationary = not any(callable(role.tactic) for role in plan.roles)
        self.memory = Memory(self.game, [role.fighter.name for role in plan.roles], plan.until, stationary)
        self.entrances = enlist(self.memory, plan.roles, plan.hold)
        self.tactics = Tactics(self.memory, plan.only, self.solved)
