"""How several versions of one fighter fare against the same opponents, sampled on the same dice."""

import random
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from math import hypot, sqrt
from typing import NamedTuple

from passado.analysis import workers
from passado.analysis.collector import no_collections
from passado.analysis.policy.orders import GREEDY, Plan
from passado.analysis.policy.styles import styles
from passado.analysis.progress import Progress, Pulse, pulsing
from passado.analysis.simulator.cast import Actor
from passado.analysis.simulator.chunks import Chunk
from passado.analysis.simulator.fight import Fight
from passado.analysis.simulator.sampler import Uniform
from passado.analysis.simulator.stage import Stage, Stages
from passado.analysis.simulator.tally import Estimate, Z, share
from passado.core.fighter import Fighter

PILOT_FIGHTS = 400
WITHIN_REACH = 0.2
"""A tactic this far behind the best might overtake it after one purchase."""
DRAWS_IN_A_TURN = 6
"""Enough for most turns. Any more are as fair, but are not matched between versions."""


class Win(NamedTuple):
    """The chance of beating one opponent. It is exact if there were no `fights`."""

    chance: float
    fights: int = 0
    won: int = 0
    """A bit for each fight."""

    @property
    def margin(self) -> float:
        return share(self.won.bit_count(), self.fights).margin if self.fights else 0.0

    def over(self, other: "Win") -> Estimate:
        """Only the fights that ended differently make it uncertain. Z² more allow for any never seen."""
        gain, n = self.chance - other.chance, self.fights
        differing = (self.won ^ other.won).bit_count() + Z * Z
        return Estimate(gain, Z * sqrt(differing - n * gain * gain) / n if n else 0.0)


Wins = Sequence[Win]
"""Against each opponent."""


def overall(wins: Wins) -> Estimate:
    return _mean([Estimate(win.chance, win.margin) for win in wins])


def gained(wins: Wins, before: Wins) -> Estimate:
    return _mean([new.over(old) for new, old in zip(wins, before, strict=True)])


@dataclass
class Sampling:
    duels: list[list[Plan]]
    """For each opponent, the fighter's duel under each tactic worth trying. The best of them counts."""
    seed: int
    workers: int | None
    progress: Progress
    fights: int = PILOT_FIGHTS

    def wins(self, versions: Sequence[Fighter], stage: str) -> list[Wins]:
        plans = [starring(duel, fighter) for fighter in versions for ways in self.duels for duel in ways]
        found = iter(self._played(plans, self.fights, stage))
        return [[max(islice(found, len(ways))) for ways in self.duels] for _ in versions]

    def find_tactics(self) -> None:
        """Give each opponent their tactic that is hardest to beat, and the fighter two answers to it."""
        for place, (duel, *_) in enumerate(self.duels):
            names = [GREEDY, *styles(duel.game())]
            plans = {(a, b): _playing(duel, a, b) for b in names for a in names}
            found = self._played(list(plans.values()), PILOT_FIGHTS, "Trying tactics")
            wins = dict(zip(plans, found, strict=True))
            theirs = min(names, key=lambda b: max(wins[a, b].chance for a in names))
            # Tactics that win the very same fights have been playing alike.
            mine = {wins[a, theirs]: a for a in reversed(names)}
            best = [win for win in sorted(mine)[:-3:-1] if win.chance > max(mine).chance - WITHIN_REACH]
            self.duels[place] = [plans[mine[win], theirs] for win in best]

    def _played(self, plans: list[Plan], fights: int, stage: str) -> list[Win]:
        found: list[Win] = []
        foes = [ways[0].roles[1].fighter for ways in self.duels]
        pulse = pulsing(lambda: self.progress(stage, len(found) / len(plans)))

        def chunk(plan: int) -> Chunk:
            opponent = foes.index(plans[plan].roles[1].fighter)
            return Chunk(self.seed, opponent, fights, plan)

        play, hands = partial(_play, Stages(plans)), self.workers or workers.cores()
        with closing(workers.share(play, chunk, len(plans), hands, pulse, in_hand=1)) as wins:
            found.extend(wins)
        return found


class _Rematch(Fight):
    """Each fighter's dice for a round are set aside first, so versions stay in step after they differ."""

    def __init__(self, stage: Stage, uniform: Uniform, spare: Uniform) -> None:
        super().__init__(stage, spare)
        self._matched, self._spare = iter(uniform, None), iter(spare, None)
        self._dice: dict[Actor, Uniform] = {}

    def start_round(self) -> list[Actor]:
        self._dice = {actor: self._set_aside() for actor in self.actors}
        self.uniform = self._set_aside()
        return super().start_round()

    def take_turn(self, me: Actor) -> None:
        self.uniform = self._dice[me]
        super().take_turn(me)

    def _set_aside(self) -> Uniform:
        return chain(list(islice(self._matched, DRAWS_IN_A_TURN)), self._spare).__next__


def _play(stages: Stages, chunk: Chunk, pulse: Pulse) -> Win:
    stage, spare, dice, ends = stages[chunk.plan], chunk.dice(), random.Random(), []
    with no_collections():
        for fight in range(1, chunk.fights + 1):
            stage.tidy()
            dice.seed(fight << 96 | chunk.number << 64 | chunk.seed)
            ends.append("1" if _Rematch(stage, dice.random, spare).run() == 0 else "0")
            pulse()
    return Win(ends.count("1") / chunk.fights, chunk.fights, int("".join(ends), 2))


def starring(duel: Plan, fighter: Fighter) -> Plan:
    role, other = duel.roles
    return replace(duel, roles=(role._replace(fighter=fighter.changed({"name": role.fighter.name})), other))


def _playing(duel: Plan, *tactics: str) -> Plan:
    roles = (role._replace(tactic=tactic) for role, tactic in zip(duel.roles, tactics, strict=True))
    return replace(duel, roles=tuple(roles))


def _mean(figures: Sequence[Estimate]) -> Estimate:
    values, margins = zip(*figures, strict=True)
    return Estimate(sum(values) / len(figures), hypot(*margins) / len(figures))
