"""The cells of a sweep, and how they are boiled down to a few scores."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from operator import attrgetter
from statistics import fmean
from typing import Self

from passado.analysis.playtest.cells import Cell
from passado.analysis.playtest.grid import DEFENCE, OPTION, Key, Sweep

CLOSE = 1e-9
"""Scores that differ by no more are equal, but for floating point."""

_score = attrgetter("score")


@dataclass(frozen=True)
class Table:
    sweep: Sweep
    cells: Mapping[Key, Cell]

    @classmethod
    def of(cls, sweep: Sweep, cells: Mapping[Key, Cell]) -> Self:
        """Those of the cells that are in the sweep, in its order."""
        return cls(sweep, {key: cells[key] for key in product(*sweep.labels.values())})

    def part(self, sweep: Sweep) -> Self:
        """The table of a sweep that this one covers."""
        return replace(self, sweep=sweep) if sweep.labels == self.sweep.labels else self.of(sweep, self.cells)

    def scores(self, *by: str, measure: Callable[[Cell], float] = _score) -> dict[Key, float]:
        """A score for each combination of these dimensions.

        Unless they are among them, each side takes its best option or defence. The rest are averaged.
        """
        places = [list(self.sweep.labels).index(name) for name in by]
        groups: defaultdict[Key, list[float]] = defaultdict(list)
        for key, cell in self.chosen(*by):
            groups[tuple([key[place] for place in places])].append(measure(cell))
        return {key: fmean(scores) for key, scores in groups.items()}

    def by_situation(self, *first: str) -> dict[Key, float]:
        """The score of best play in each situation, perhaps for each of its options."""
        return self.scores(*first, *list(self.sweep.labels)[:-2])

    def chosen(self, *free: str) -> Iterable[tuple[Key, Cell]]:
        """The cells that best play comes to, but for a choice that is left free."""
        cells: Iterable[tuple[Key, Cell]] = self.cells.items()
        if DEFENCE not in free and len(self.sweep.defences) > 1:
            cells = _picked(cells, lambda key: key[:-1], min)
        if OPTION not in free and len(self.sweep.options) > 1:
            cells = _picked(cells, lambda key: (*key[:-2], key[-1] if DEFENCE in free else ""), max)
        return cells


def _picked(
    cells: Iterable[tuple[Key, Cell]], group: Callable[[Key], Key], pick: Callable[..., tuple[Key, Cell]]
) -> list[tuple[Key, Cell]]:
    groups: defaultdict[Key, list[tuple[Key, Cell]]] = defaultdict(list)
    for entry in cells:
        groups[group(entry[0])].append(entry)
    return [pick(rivals, key=lambda entry: entry[1].score) for rivals in groups.values()]
