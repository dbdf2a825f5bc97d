"""Playing a plan's fights, by whichever means is fastest, until there have been enough."""

from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

from passado.analysis.policy.orders import BEST
from passado.analysis.progress import Progress, pulsing
from passado.analysis.simulator.chunks import Chunk, chunk_size, play_on
from passado.analysis.simulator.stage import Stage, Stages
from passado.analysis.simulator.tables import DuelChain, TooManyError
from passado.analysis.simulator.tally import Tally, most_fights
from passado.analysis.workers import cores, share

WORTH_A_WORKER = 20_000
"""Fights times fighters. Fewer are over before another process would have started."""
WORTH_TABLES = 30_000
"""Fewer duels are over before Numba would have loaded."""
LARGEST_CHUNK = 2**19


class Goal(NamedTuple):
    """So many fights, or else as many as it takes to reach a margin."""

    fights: int | None
    margin: float

    @property
    def most(self) -> int:
        return self.fights or most_fights(self.margin)

    def share_done(self, tally: Tally) -> float:
        return tally.fights / self.fights if self.fights else (self.margin / tally.margin()) ** 2


class Run:
    """Which means is used depends on the plan and the goal alone, so that a seed always holds."""

    def __init__(self, stage: Stage, goal: Goal, seed: int, workers: int | None, progress: Progress) -> None:
        self._stage, self._goal, self._seed, self._progress = stage, goal, seed, progress
        self._workers = workers
        self._done = 0.0
        self._pulse = pulsing(lambda: progress("Fighting", self._done))
        self.replayable = goal.most
        """How many of the first fights are played one by one."""

    def tally(self) -> Tally:
        tally = Tally()
        with closing(self._by_tables() or self._one_by_one()) as tallies:
            for more in tallies:
                tally.add(more)
                self._done = max(self._done, self._goal.share_done(tally))
                if self._done >= 1:
                    break
        return tally

    def _one_by_one(self) -> Generator[Tally, None, None]:
        stage, most, size = self._stage, self._goal.most, chunk_size(self._stage.plan)
        workers = self._workers or min(cores(), 1 + most * len(stage.entrances) // WORTH_A_WORKER)

        def chunk(number: int) -> Chunk:
            return Chunk(self._seed, number, min(size, most - number * size))

        # A solution is too big to send, and too slow to work out again.
        return share(
            partial(play_on, Stages([stage.plan], stage)),
            chunk,
            -(-most // size),
            1 if stage.solved else workers,
            self._pulse,
        )

    def _by_tables(self) -> Generator[Tally, None, None] | None:
        """For a long run of duels in which nobody's choices look at a body."""
        stage = self._stage
        fixed = all(isinstance(r.tactic, str) and r.tactic != BEST and not r.morale for r in stage.plan.roles)
        fought = not any(entrance.pose.lost for entrance in stage.entrances)
        if fixed and fought and len(stage.entrances) == 2 and self._goal.most >= WORTH_TABLES:
            with suppress(TooManyError):
                chain = DuelChain(stage, self._pulse)
                from passado.analysis.simulator.fast import FastDuel

                return self._tabulated(FastDuel(chain, self._progress).play_chunks)
        return None

    def _tabulated(self, play: Callable[..., Generator[Tally, None, None]]) -> Generator[Tally, None, None]:
        """The first chunk is still played one by one, so that it can be replayed."""
        self.replayable = chunk_size(self._stage.plan)
        yield Chunk(self._seed, 0, self.replayable).play(self._stage, self._pulse)
        most = self._goal.most
        size = min(LARGEST_CHUNK, most // 16)
        firsts = enumerate(range(self.replayable, most, size), 1)
        chunks = (Chunk(self._seed, number, min(size, most - first)) for number, first in firsts)
        yield from play(chunks, self._workers or cores(), self._pulse)
