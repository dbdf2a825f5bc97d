"""The cells of some sweeps: working them out, and boiling them down to a few figures."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice, product
from statistics import fmean
from typing import Any, NamedTuple

from passado.core.errors import IllegalAction, TooBig
from passado.core.registry import make_game
from passado.engine.estimate import Estimate
from passado.files.arguments import options
from passado.questions.playtest import words
from passado.questions.playtest.attacks import Attacks, Exchanges
from passado.questions.playtest.duels import Bout, Duels
from passado.questions.playtest.fields import OptionFields
from passado.questions.playtest.grid import OPTION, WHOLE_MENU, Case, Defences, Key, Sweep
from passado.questions.playtest.results import ATTACK, Check
from passado.questions.playtest.work import Task, Work

MOST_CELLS, MOST_DUELS = 1_000_000, 500
CLOSE = 1e-9
"""Scores that differ by no more are equal, but for floating point."""
_ATTACKS_A_TASK, _FEW_DUELS = 2500, 8
"""A task's attacks share what their opponents lose, so a larger one is quicker."""


class _Play(NamedTuple):
    case: Case
    option: OptionFields
    defences: Defences


class Cell(NamedTuple):
    score: float
    """What findings compare: usually mean damage for each action spent, or the chance to win a duel."""
    do: str = ""
    defend: str = ""
    hit: float | None = None
    stopped_by_armor: float | None = None
    """That the first blow lands and does no damage."""
    mean_damage: float | None = None
    rest_of_menu: float | None = None
    """The most damage of any rival action."""
    win: float | None = None
    margin: float = 0.0
    settled: bool = True
    refused: str = ""
    """Why the option is illegal here. It then scores nothing."""


class Figure(NamedTuple):
    """The mean of some cells."""

    value: float
    margin: float
    keys: Sequence[Key]


@dataclass(frozen=True)
class Table:
    sweep: Sweep
    cells: Mapping[Key, Cell]

    def figures(self, *by: str) -> dict[Key, Figure]:
        """One for each combination of these dimensions. Unless options are among them, the best is taken."""
        places = [list(self.sweep.labels).index(name) for name in by]
        groups = defaultdict[Key, list[Key]](list)
        for key in self.cells if OPTION in by else self.best_keys():
            groups[tuple([key[place] for place in places])].append(key)
        return {labels: self._mean(keys) for labels, keys in groups.items()}

    def _mean(self, keys: Sequence[Key]) -> Figure:
        """The cells met the same dice, so their errors need not cancel."""
        cells = [self.cells[key] for key in keys]
        return Figure(fmean(cell.score for cell in cells), fmean(cell.margin for cell in cells), keys)

    def best_keys(self) -> list[Key]:
        """In each situation and against each defence, the first option that scores the most."""
        best: dict[Key, Key] = {}
        for key, cell in self.cells.items():
            if cell.score > self.cells[best.setdefault(place := (*key[:-2], key[-1]), key)].score + CLOSE:
                best[place] = key
        return list(best.values())

    def option(self, key: Key) -> OptionFields:
        """As the cell was worked out. A duel that is too big to solve is searched, and so has a margin."""
        option = self.sweep.options[str(key[-2])]
        was_searched = option.duel == "solved" and self.cells[key].margin
        return option.model_copy(update={"duel": "searched"}) if was_searched else option

    def checks(self, *figures: Figure) -> tuple[Check, ...]:
        """For those that are one cell, and not a mean."""
        return tuple(
            check for figure in figures if len(figure.keys) == 1 for check in self.check(*figure.keys)
        )

    def check(self, key: Key) -> Iterator[Check]:
        sweep, cell = self.sweep, self.cells[key]
        case, option = sweep.case(key), self.option(key)
        if cell.refused or option.measure == "alive":
            return
        pair = case.fighter(0), case.fighter(1)
        said = f"{key[0]} {words.place(sweep, key)}: {words.figure(sweep.measure, cell.score)}"
        if option.duel:
            yield Bout(*pair, case.rules, option).check(said, Estimate(cell.score, cell.margin), cell.settled)
        else:
            path, value = ("hit", cell.hit) if option.measure == "hit" else ("mean_damage", cell.mean_damage)
            given = options(do=cell.do, defend=cell.defend)
            yield Check.of(said, ATTACK, "odds", pair, given, case.rules, path, Estimate(value or 0.0))

    def rows(self, game: str) -> Iterator[dict[str, Any]]:
        sweep, priced = self.sweep, make_game(game, self.sweep.rules)
        prices = {name: build.cost(priced) for name, build in sweep.builds.items()}
        for key, cell in self.cells.items():
            (build, opponent, *values, option, defence), duel = key, self.option(key).duel
            yield {
                "method": f"{duel} duel" if duel else ATTACK,
                "build": build,
                "price": prices[str(build)],
                "opponent": opponent,
                "at": dict(zip(sweep.axes, values, strict=True)),
                "option": option,
                "defence": defence,
                **cell._asdict(),
            }


class Cells:
    """Those of several sweeps, each once."""

    def __init__(self, game: str, sweeps: Sequence[Sweep]) -> None:
        _check_size(sweeps)
        self._wanted = [(sweep, dict(_plays(sweep))) for sweep in sweeps]
        distinct = dict.fromkeys(play for _, plays in self._wanted for play in plays.values())
        self.tasks: list[Task] = [partial(_duel, play) for play in distinct if play.option.duel]
        attacks = sorted((play for play in distinct if not play.option.duel), key=lambda play: play.case)
        self.is_long = len(self.tasks) > _FEW_DUELS or len(attacks) > _ATTACKS_A_TASK
        for _, under_one_rule in groupby(attacks, key=lambda play: play.case.identity[0]):
            while some := list(islice(under_one_rule, _ATTACKS_A_TASK)):
                self.tasks.append(partial(_attacks, game, some))

    def tables(self, results: Sequence[Mapping[_Play, Cell]]) -> list[Table]:
        """From the results of the tasks."""
        known = {play: cell for result in results for play, cell in result.items()}
        return [Table(sweep, {key: known[plays[key]] for key in plays}) for sweep, plays in self._wanted]

    def worked_out(self, work: Work, stage: str) -> list[Table]:
        return self.tables(work.done(stage, self.tasks, self.is_long))


def _plays(sweep: Sweep) -> Iterator[tuple[Key, _Play]]:
    for situation in sweep.situations():
        case = sweep.case(situation)
        for option, defence in product(sweep.options, sweep.defences):
            yield (*situation, option, defence), _Play(case, sweep.options[option], sweep.defences[defence])


def _check_size(sweeps: Sequence[Sweep]) -> None:
    """Under one set of rules, the largest sweep holds most of the others' cells."""
    largest = defaultdict[str, int](int)
    for sweep in sweeps:
        listed = sweep.size // len(sweep.options) * len(sweep.options.keys() - {WHOLE_MENU})
        largest[repr(sweep.rules)] = max(largest[repr(sweep.rules)], listed)
    for count, most, things in (
        (sum(largest.values()), MOST_CELLS, "cells"),
        (sum(sweep.size for sweep in sweeps if sweep.duels), MOST_DUELS, "duels"),
    ):
        if count > most:
            raise TooBig(
                f"this study has {count:,} {things}, which is past the limit of {most:,}; "
                "use fewer builds, or wider steps in the grid"
            )


def _duel(play: _Play, duels: Duels) -> dict[_Play, Cell]:
    bout = Bout(play.case.fighter(0), play.case.fighter(1), play.case.rules, play.option)
    fought = duels.fight(bout)
    score = duels.spared(bout) if play.option.measure == "alive" else fought.win
    return {play: Cell(score.value, win=fought.win.value, margin=score.margin, settled=fought.settled)}


def _attacks(game: str, plays: Sequence[_Play], duels: Duels) -> dict[_Play, Cell]:
    attacks, cells = Attacks(make_game(game, plays[0].case.rules)), dict[_Play, Cell]()
    for case, its in groupby(plays, key=lambda play: play.case):
        duels.pulse()
        exchanges = attacks.between(case)
        cells |= {play: attack_cell(exchanges, play.option, play.defences) for play in its}
    return cells


def attack_cell(exchanges: Exchanges, option: OptionFields, defences: Defences) -> Cell:
    defences = (option.defend,) if option.defend else defences
    try:
        actions = exchanges.meant(option.do) if option.do else exchanges.whole_menu()
    except IllegalAction as refusal:
        return Cell(0.0, refused=str(refusal))
    if (blow := exchanges.best(actions, defences)) is None:
        return Cell(0.0, refused="there is nothing on the menu")
    is_judged = option.do and option.measure == "damage" and not option.defend
    rival = exchanges.best(exchanges.rivals(actions), defences) if is_judged else None
    return Cell(
        blow.hit if option.measure == "hit" else blow.mean_damage / option.actions,
        str(blow.action),
        str(blow.defence),
        blow.hit,
        blow.stopped_by_armor,
        blow.mean_damage,
        rival.mean_damage if rival else None,
    )
