"""Fights in numbered chunks, whose dice depend on the seed and the number alone, wherever they are played."""

import random
from typing import NamedTuple

from passado.analysis.collector import no_collections
from passado.analysis.policy.orders import Plan
from passado.analysis.progress import Pulse, no_pulse
from passado.analysis.simulator.fight import Fight
from passado.analysis.simulator.sampler import Uniform
from passado.analysis.simulator.stage import Stage, Stages
from passado.analysis.simulator.tally import Tally


class Chunk(NamedTuple):
    seed: int
    number: int
    fights: int
    plan: int = 0
    """Which of several."""

    def dice(self) -> Uniform:
        return random.Random(self.number << 64 | self.seed).random

    def play(self, stage: Stage, pulse: Pulse = no_pulse) -> Tally:
        """`pulse` is called after each fight."""
        tally, uniform = Tally(), self.dice()
        with no_collections():
            for _ in range(self.fights):
                stage.tidy()
                fight = Fight(stage, uniform)
                tally.record(fight, fight.run())
                pulse()
        return tally


def play_on(stages: Stages, chunk: Chunk, pulse: Pulse) -> Tally:
    return chunk.play(stages[chunk.plan], pulse)


def chunk_size(plan: Plan) -> int:
    """About a twentieth of a second's work."""
    return max(5, min(200, 1000 // len(plan.roles)))
