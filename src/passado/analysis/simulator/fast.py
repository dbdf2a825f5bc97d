"""Packing a duel's chain for the kernel, and reading back its counts."""

from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from passado.analysis.progress import Progress, Pulse
from passado.analysis.simulator import kernel
from passado.analysis.simulator.chunks import Chunk
from passado.analysis.simulator.fight import MOST_ROUNDS
from passado.analysis.simulator.kernel import HIGH_AT, ROUNDS_AT, SIDE_AT, Words
from passado.analysis.simulator.poses import Change, Harm
from passado.analysis.simulator.tables import DuelChain, Spot, TooManyError
from passado.analysis.simulator.tally import Tally
from passado.analysis.solver.compiling import telling

T = TypeVar("T")

MOST_CELLS = 4_000_000

Row = Sequence[tuple[int, float]]
"""Words with their chances."""


class FastDuel:
    def __init__(self, chain: DuelChain, progress: Progress) -> None:
        self._chain, bodies = chain, chain.bodies
        spots = {spot: len(kernel.ENDS) + place for place, spot in enumerate(chain.leaps)}
        stops = _numbered(chain.onward)
        # Number 0 is no harm and no change, for a leap that ends without one.
        harms: dict[Harm | None, int] = _numbered([None, *(harm for _, harm in chain.fates)])
        changes: dict[Change | None, int] = _numbered(
            [None, *(c for ways in chain.onward.values() for c in ways)]
        )
        if max(len(stops) * len(changes), len(bodies) * len(harms)) > MOST_CELLS:
            raise TooManyError

        def leap(stop: Spot, rounds: int) -> int:
            side, harm = stop.harms[0] if stop.harms else (0, None)
            return stops[stop] | side << SIDE_AT | rounds << ROUNDS_AT | harms[harm] << HIGH_AT

        leaps = [[(leap(*to), chance) for to, chance in row.items()] for row in chain.leaps.values()]
        fates = [[(number, 1.0)] for number in bodies.values()]
        rows = np.zeros((len(bodies), len(harms)), np.uint32)
        rows[:, 0] = range(len(bodies))
        for (body, harm), row in chain.fates.items():
            rows[bodies[body], harms[harm]] = len(fates)
            fates.append(
                [(bodies[after] | changes[change] << HIGH_AT, chance) for after, change, chance in row]
            )
        onward = np.zeros((len(stops), len(changes)), np.uint32)
        for stop, ways in chain.onward.items():
            for change, spot in ways.items():
                onward[stops[stop], changes[change]] = spots.get(spot) or _end(spot)
        start = [
            spots[chain.start],
            chain.first_round,
            *(bodies[pose.kind.start] for pose in chain.start.poses),
        ]
        unused = [[(0, 1.0)]] * len(kernel.ENDS)
        with telling(progress):
            self._tables = (
                *_aliased(unused + leaps),
                *_aliased(fates),
                rows,
                onward,
                np.array(start, np.int64),
            )
            self.play(Chunk(0, 0, 0))

    def play(self, chunk: Chunk) -> Tally:
        seed = np.uint64(chunk.dice()() * 2**64)
        ends, bodies = kernel.play(*self._tables, MOST_ROUNDS, seed, chunk.fights)
        tally = Tally(chunk.fights)
        tally.wins[None] = int(ends[kernel.DRAW].sum())
        for side in (0, 1):
            tally.wins[side] = int(ends[side].sum())
            tally.rounds.update({int(n): int(ends[side, n]) for n in np.flatnonzero(ends[side])})
            for body, count in zip(self._chain.bodies, bodies[side].tolist(), strict=True):
                if count:
                    tally.health[side, body.health.left] += count
                    tally.down[side] += count * body.lost
            tally.any_down[side] = tally.down[side]
        return tally

    def play_chunks(
        self, chunks: Iterable[Chunk], workers: int, pulse: Pulse
    ) -> Generator[Tally, None, None]:
        """Each chunk's tally in order. The kernel lets go of the interpreter, so threads are enough."""
        with ThreadPoolExecutor(workers) as pool:
            begun: deque[Future[Tally]] = deque()
            for chunk in chunks:
                pulse()
                begun.append(pool.submit(self.play, chunk))
                if len(begun) > workers:
                    yield begun.popleft().result()
            yield from (future.result() for future in begun)


def _numbered(values: Iterable[T]) -> dict[T, int]:
    return {value: number for number, value in enumerate(dict.fromkeys(values))}


def _end(spot: Spot) -> int:
    a, b = (pose.lost for pose in spot.poses)
    return kernel.DRAW if a and b else kernel.B_WINS if a else kernel.A_WINS


def _aliased(rows: Sequence[Row]) -> tuple[Words, int]:
    """Rows of one width, a power of two, with that power."""
    bits = (max(map(len, rows)) - 1).bit_length()
    if len(rows) << bits > MOST_CELLS:
        raise TooManyError
    words, chances = np.zeros((len(rows), 1 << bits), np.uint32), np.zeros((len(rows), 1 << bits))
    for place, row in enumerate(rows):
        words[place, : len(row)], chances[place, : len(row)] = zip(*row, strict=True)
    return kernel.alias_cells(words, chances), bits
