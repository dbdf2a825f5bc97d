"""Cutting sweeps into batches, and running those on every core or on the caller's executor."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, wait
from contextlib import closing
from itertools import product
from typing import Any, NamedTuple

from passado.analysis.playtest.builds import Build
from passado.analysis.playtest.cells import Batch, Cell, Sketch
from passado.analysis.playtest.grid import Key, Sweep
from passado.analysis.playtest.table import Table
from passado.analysis.progress import Progress, Pulse
from passado.analysis.workers import share
from passado.core.errors import TooBig
from passado.core.settings import HouseRules

MOST_CELLS = 1_000_000
MOST_DUELS = 500
# A batch remembers what its cells share, so larger ones are quicker; smaller ones share out more evenly.
_BATCH_CELLS = range(100, 15_000)
_BATCHES_A_WORKER = 4
_DUEL_EFFORT = 1000
"""Roughly how many single attacks a duel takes as long as, for the progress bar."""


class _Job(NamedTuple):
    sweep: int
    keys: list[Key]
    batch: Batch
    effort: int


def run(
    game: str, wanted: Sequence[Sweep], executor: Executor | None, workers: int, progress: Progress
) -> tuple[list[Table], list[Table]]:
    """The table of each sweep that is wanted, and the tables that were worked out to give them."""
    sweeps = _without_overlap(wanted)
    _check_size(sweeps)
    # Duels are the longest jobs, and would leave cores idle if they came last.
    sweeps.sort(key=lambda sweep: not sweep.duels)
    jobs = [job for place, sweep in enumerate(sweeps) for job in _jobs(game, place, sweep, workers)]
    effort, done = sum(job.effort for job in jobs), 0
    cells: list[dict[Key, Cell]] = [{} for _ in sweeps]
    stage = f"Working out {sum(sweep.size for sweep in sweeps):,} cells"

    def pulse() -> None:
        progress(stage, done / effort)

    batches = [job.batch for job in jobs]
    results = (
        _submitted(executor, batches, pulse)
        if executor
        else share(Batch.cells, batches.__getitem__, len(batches), workers, pulse, in_hand=1)
    )
    with closing(results):
        for job, result in zip(jobs, results, strict=True):
            cells[job.sweep].update(zip(job.keys, result, strict=True))
            done += job.effort
            pulse()
    tables = [Table.of(sweep, found) for sweep, found in zip(sweeps, cells, strict=True)]
    return [next(t for t in tables if t.sweep.covers(sweep)).part(sweep) for sweep in wanted], tables


def _submitted(executor: Executor, batches: list[Batch], pulse: Pulse) -> Generator[list[Cell], None, None]:
    futures = [executor.submit(Batch.cells, batch) for batch in batches]
    try:
        for future in futures:
            while not wait([future], timeout=0.1).done:
                pulse()
            yield future.result()
    finally:
        for future in futures:
            future.cancel()


def _without_overlap(wanted: Sequence[Sweep]) -> list[Sweep]:
    sweeps: list[Sweep] = []
    for sweep in sorted(wanted, key=lambda sweep: -sweep.size):
        if not any(larger.covers(sweep) for larger in sweeps):
            sweeps.append(sweep)
    return sweeps


def _check_size(sweeps: Sequence[Sweep]) -> None:
    for count, most, things in (
        (sum(sweep.size for sweep in sweeps), MOST_CELLS, "cells"),
        (sum(sweep.size for sweep in sweeps if sweep.duels), MOST_DUELS, "duels"),
    ):
        if count > most:
            raise TooBig(
                f"this study has {count:,} {things}, which is past the limit of {most:,}; "
                "use fewer builds, or wider steps in the grid"
            )


def _jobs(game: str, place: int, sweep: Sweep, workers: int) -> Iterator[_Job]:
    """A batch holds one duel, or the attacks on a few opponents: what they suffer is the costly part."""
    choices = list(product(sweep.options, sweep.defences))
    size = min(max(sweep.size // (workers * _BATCHES_A_WORKER), _BATCH_CELLS.start), _BATCH_CELLS.stop)
    pairs_a_batch = 1 if sweep.duels else max(1, size // len(choices))
    for rules, pairs in _pairs_by_rules(sweep):
        situations = list(pairs)
        for start in range(0, len(situations), pairs_a_batch):
            some = situations[start : start + pairs_a_batch]
            keys = [(*situation, *choice) for situation in some for choice in choices]
            options, defences = list(sweep.options.values()), list(sweep.defences.values())
            batch = Batch(game, rules, [pairs[situation] for situation in some], options, defences)
            yield _Job(place, keys, batch, len(keys) * (_DUEL_EFFORT if sweep.duels else 1))


def _pairs_by_rules(sweep: Sweep) -> Iterator[tuple[HouseRules, dict[Key, tuple[Sketch, Sketch]]]]:
    """Each situation's two fighters, with those that face the same opponent together."""
    a, b, rules = _Part(sweep, "a"), _Part(sweep, "b"), _Part(sweep, "rules")
    groups: defaultdict[Key, defaultdict[Sketch, list[Key]]] = defaultdict(lambda: defaultdict(list))
    for situation in sweep.situations():
        foe = b.sketch(sweep.opponents[str(situation[1])], situation)
        groups[rules.labels(situation)][foe].append(situation)
    for labels, by_foe in groups.items():
        pairs = {
            situation: (a.sketch(sweep.builds[str(situation[0])], situation), foe)
            for foe, situations in by_foe.items()
            for situation in situations
        }
        yield sweep.rules | HouseRules(rules.changes(labels)), pairs


class _Part:
    """What the axes do to the build, the opponent or the rules."""

    def __init__(self, sweep: Sweep, part: str) -> None:
        self._part = part
        self._axes = {place: axis for place, axis in enumerate(sweep.axes.values(), 2) if axis.sets(part)}
        self._sketches: dict[tuple[str, Key], Sketch] = {}

    def labels(self, situation: Key) -> Key:
        return tuple([situation[place] for place in self._axes])

    def changes(self, labels: Key) -> dict[str, Any]:
        steps = (axis.steps[label] for axis, label in zip(self._axes.values(), labels, strict=True))
        return {path: value for step in steps for path, value in getattr(step, self._part).items()}

    def sketch(self, build: Build, situation: Key) -> Sketch:
        key = build.name, self.labels(situation)
        if key not in self._sketches:
            self._sketches[key] = Sketch(build.name, build.fields, self.changes(key[1]))
        return self._sketches[key]
