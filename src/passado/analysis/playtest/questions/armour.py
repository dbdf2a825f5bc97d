"""Where armour makes a weapon useless."""

from collections import defaultdict
from dataclasses import dataclass

from passado.analysis.playtest import words
from passado.analysis.playtest.cells import Cell
from passado.analysis.playtest.findings import Answer, Chart, Mark
from passado.analysis.playtest.grid import BUILD, Label
from passado.analysis.playtest.questions import MOST_DETAILS, Question
from passado.analysis.playtest.table import CLOSE, Table
from passado.core.game import AnyGame

USELESS = 0.75
"""The share of its hits that armour must stop outright for a weapon to be called useless."""
_LEAST_RISE = 0.1


@dataclass(frozen=True)
class Useless(Question):
    @property
    def wording(self) -> str:
        return "Where does armour make a weapon useless?"

    def answer(self, table: Table, game: AnyGame) -> Answer | None:
        if table.sweep.duels or (armour := _armour_axis(table)) is None:
            return None
        sweep = table.sweep.pinned(armour)
        stopped = table.part(sweep).scores(BUILD, armour, measure=_share_stopped)
        levels = sorted(sweep.labels[armour], key=lambda level: sum(stopped[b, level] for b in sweep.builds))
        useless_from: defaultdict[Label | None, list[str]] = defaultdict(list)
        for build in sweep.builds:
            useless_from[next((at for at in levels if stopped[build, at] >= USELESS), None)].append(build)
        useful = useless_from.pop(None, [])
        firsts = [level for level in levels if level in useless_from]
        details = [f"Useless means that armour stops {USELESS:.0%} of hits outright."] + [
            f"Useless from {armour} {level}: {words.builds(useless_from[level], sweep)}." for level in firsts
        ]
        headline = f"Armour made no build useless, even at {armour} {levels[-1]}."
        if firsts:
            weakest = words.builds(useless_from[firsts[0]], sweep)
            headline = f"Armour made {weakest} useless from {armour} {firsts[0]}"
            if len(firsts) > 1:
                some = f"{len(sweep.builds) - len(useful)} of {len(sweep.builds)} builds"
                headline += f", and {some if useful else 'every build'} by {firsts[-1]}"
            headline += f". Still useful at {levels[-1]}: {words.builds(useful, sweep)}." if useful else "."
        marks = tuple(
            Mark(str(b), share, at, stressed=share >= USELESS) for (b, at), share in stopped.items()
        )
        return Answer(
            "Useless" if firsts else "Gets through",
            headline,
            tuple(details[:MOST_DETAILS]),
            Chart("heat", marks, "hits that armour stops", armour, shares=True),
            tuple(build for level in firsts for build in useless_from[level]),
        )


def _share_stopped(cell: Cell) -> float:
    return (cell.stopped_by_armor or 0) / cell.hit if cell.hit and cell.hit > CLOSE else 0.0


def _armour_axis(table: Table) -> str | None:
    """The axis on the opponent along which the most hits come to be stopped."""
    rises = {}
    for name, axis in table.sweep.axes.items():
        if axis.sets("b"):
            shares = table.scores(name, measure=_share_stopped).values()
            rises[name] = max(shares) - min(shares)
    return max((name for name in rises if rises[name] > _LEAST_RISE), key=rises.__getitem__, default=None)
