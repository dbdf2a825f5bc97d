"""A finished playtest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from passado.analysis.playtest.findings import Chart, Finding
from passado.analysis.playtest.table import Table

_METHODS = {None: "exact attack", "solved": "solved duel", "simulated": "simulated duel"}


class Worked(NamedTuple):
    """A table that was worked out, with the name of its rules and its builds' prices under them."""

    rules: str
    table: Table
    prices: Mapping[str, int | None]


@dataclass(frozen=True)
class Playtest:
    name: str
    about: str
    game: str
    title: str
    """The game's."""
    settings: str
    """What the study itself changes in the rules."""
    house_rules: str
    """What the user changed. If anything, this is a before-and-after, and each answer is the one after."""
    findings: tuple[Finding, ...]
    """The main ones first."""
    maps: tuple[Chart, ...]
    """Every build's score along each axis of the grid."""
    notes: tuple[str, ...]
    counts: Mapping[str, int]
    """Of cells, by how they were worked out."""
    seconds: float = field(compare=False)
    _worked: tuple[Worked, ...] = field(repr=False, compare=False)

    @property
    def axes(self) -> list[str]:
        """Those of the grid, and any that questions added."""
        return list(dict.fromkeys(axis for worked in self._worked for axis in worked.table.sweep.axes))

    def cells(self) -> Iterator[dict[str, Any]]:
        """Each cell, with where it is and how it was worked out. `at` holds its value on each axis."""
        for rules, table, prices in self._worked:
            sweep = table.sweep
            for (build, opponent, *values, option, defence), cell in table.cells.items():
                yield {
                    "rules": rules,
                    "method": _METHODS[sweep.options[str(option)].duel],
                    "build": build,
                    "price": prices[str(build)],
                    "opponent": opponent,
                    "at": dict(zip(sweep.axes, values, strict=True)),
                    "option": option,
                    "defence": defence,
                    **cell._asdict(),
                }

    def to_json(self, cells: bool = True) -> dict[str, Any]:
        return {
            "name": self.name,
            "about": self.about,
            "game": self.game,
            "settings": self.settings,
            "house_rules": self.house_rules,
            "findings": [finding.to_json() for finding in self.findings],
            "maps": [chart.to_json() for chart in self.maps],
            "notes": list(self.notes),
            "count": sum(self.counts.values()),
            "counts": dict(self.counts),
            "seconds": self.seconds,
            **({"cells": list(self.cells())} if cells else {}),
        }


def count_cells(tables: list[Table]) -> dict[str, int]:
    counts = dict.fromkeys(_METHODS.values(), 0)
    for table in tables:
        for option in table.sweep.options.values():
            counts[_METHODS[option.duel]] += table.sweep.size // len(table.sweep.options)
    return {method: count for method, count in counts.items() if count}
