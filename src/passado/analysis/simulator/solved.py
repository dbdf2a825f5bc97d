"""The solver's play, carried into the full rules."""

from typing import TYPE_CHECKING

from passado.analysis.matchup import Matchup
from passado.analysis.policy.orders import BEST, GREEDY, Plan
from passado.analysis.policy.styles import styles
from passado.analysis.progress import Progress
from passado.analysis.simulator.cast import Actor
from passado.analysis.solver.scope import SIDES, Scope
from passado.core.clock import Clock
from passado.core.input.phrases import Phrase

if TYPE_CHECKING:
    from passado.analysis.solver.solution import Solution


class Solved:
    """Each answer is None where the full rules have led somewhere that the solved duel never goes."""

    def __init__(self, solution: "Solution") -> None:
        self._solution = solution
        scope = solution.model.explorer.scope
        self._tactics = scope.tactics
        self.game = scope.matchup.game
        """Under the full rules."""

    def action(self, me: Actor, foe: Actor, clock: Clock) -> Phrase | None:
        return self._solution.best_action((me.combatant, foe.combatant), clock)

    def defence(self, me: Actor, foe: Actor, clock: Clock, action: Phrase) -> Phrase | None:
        return self._solution.best_defence((me.combatant, foe.combatant), clock, action)

    def fallback(self, side: int) -> str:
        return GREEDY if self._tactics[side] == BEST else self._tactics[side]


def scope_of(plan: Plan) -> Scope:
    """The solver answers a fixed style as such, and expects the best play of anyone else."""
    game, (a, b) = plan.game(), plan.roles
    matchup = Matchup(game, (a.fighter, b.fighter), None if plan.hold is None else SIDES[plan.hold])
    tactics = dict(zip(SIDES, (str(a.tactic), str(b.tactic)), strict=True))
    fixed: dict[str, str] = {side: tactic for side, tactic in tactics.items() if tactic in styles(game)}
    only = plan.only and [verb.name for verb in game.verbs if verb.name in plan.only and verb.duel != "never"]
    return Scope.of(matchup, only, tactics=fixed, until=plan.until)


def solve_plan(plan: Plan, start: int | Clock | None, progress: Progress) -> Solved | None:
    """None if nobody is to play `best`."""
    if all(role.tactic != BEST for role in plan.roles):
        return None
    from passado.analysis.solver.solution import solve

    return Solved(solve(scope_of(plan), start, progress))
