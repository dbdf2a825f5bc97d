"""How several versions of one fighter fare against the same opponents: solved, or else sampled."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from passado.analysis import workers
from passado.analysis.simulator.chunks import Chunk, play_on
from passado.analysis.simulator.plan import GREEDY, Plan
from passado.analysis.simulator.runs import pulsing
from passado.analysis.simulator.solved import scope_of
from passado.analysis.simulator.stage import Stages
from passado.analysis.simulator.tally import Estimate, share
from passado.analysis.solver.scope import COMPILING, Progress
from passado.analysis.styles import styles
from passado.core.errors import TooBig
from passado.core.fighter import Fighter

Wins = list[Estimate]
"""Against each opponent."""

SECONDS_TO_EXPLORE = 10
POSITIONS_TO_SWEEP = 60_000_000
"""Between them, about twenty seconds for all versions against one opponent."""
PILOT_FIGHTS = 400
WITHIN_REACH = 0.2
"""A tactic this far behind the best might overtake it after one purchase."""


@dataclass
class Trials:
    """With no `fights`, each duel is solved."""

    duels: list[list[Plan]]
    """For each opponent, the fighter's duel under each tactic worth trying. The best of them counts."""
    fights: int | None
    seed: int
    workers: int | None
    progress: Progress
    left_out: dict[str, None] = field(default_factory=dict)

    def wins(self, versions: Sequence[Fighter], stage: str) -> list[Wins]:
        plans = [_starring(duel, fighter) for fighter in versions for ways in self.duels for duel in ways]
        found = iter(self._sampled(plans, self.fights, stage) if self.fights else self._solved(plans, stage))
        return [[max(islice(found, len(ways))) for ways in self.duels] for _ in versions]

    def find_tactics(self) -> None:
        """Give each opponent their tactic that is hardest to beat, and the fighter two answers to it."""
        for place, (duel, *_) in enumerate(self.duels):
            names = [GREEDY, *styles(duel.game())]
            plans = {(a, b): _playing(duel, a, b) for b in names for a in names}
            found = self._sampled(list(plans.values()), PILOT_FIGHTS, "Trying tactics")
            wins = {pair: win.value for pair, win in zip(plans, found, strict=True)}
            theirs = min(names, key=lambda b: max(wins[a, b] for a in names))
            # Tactics that win exactly as often have been playing alike.
            mine = {wins[a, theirs]: a for a in reversed(names)}
            best = [mine[win] for win in sorted(mine, reverse=True)[:2] if win > max(mine) - WITHIN_REACH]
            self.duels[place] = [plans[a, theirs] for a in best]

    def _sampled(self, plans: list[Plan], fights: int, stage: str) -> list[Estimate]:
        """All versions meet the same dice, so a purchase that changes nothing gains exactly nothing."""
        found: list[Estimate] = []
        foes = [ways[0].roles[1].fighter for ways in self.duels]
        pulse = pulsing(lambda: self.progress(stage, len(found) / len(plans)))

        def chunk(plan: int) -> Chunk:
            opponent = foes.index(plans[plan].roles[1].fighter)
            return Chunk(self.seed, opponent, fights, plan)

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


def _playing(duel: Plan, *tactics: str) -> Plan:
    roles = (role._replace(tactic=tactic) for role, tactic in zip(duel.roles, tactics, strict=True))
    return replace(duel, roles=tuple(roles))


def _starring(duel: Plan, fighter: Fighter) -> Plan:
    role, other = duel.roles
    return replace(duel, roles=(role._replace(fighter=fighter.changed({"name": role.fighter.name})), other))
