"""How far other rules move the scores: another reading of the text, or the user's house rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from passado.analysis.playtest import words
from passado.analysis.playtest.findings import Answer, Chart, Mark
from passado.analysis.playtest.grid import BUILD, READING, Axis, Changes, Label, Sweep, label_of
from passado.analysis.playtest.questions import Question, values_in
from passado.analysis.playtest.questions.unused import how_often_best
from passado.analysis.playtest.table import CLOSE, Table
from passado.analysis.rulebook import Setting
from passado.core.game import AnyGame

AS_IT_STANDS = "as it stands"
_MOST_BARS, _MOST_TOLD = 12, 4


class _Shift(NamedTuple):
    """The difference between two sets of scores."""

    share: float
    """All the change, up or down, over all the score that there was."""
    by_build: Mapping[Label, tuple[float, float]]
    """The mean before and after, for each build that moved. The furthest comes first."""

    @classmethod
    def between(cls, before: Table, after: Table) -> "_Shift":
        old, new = before.by_situation(), after.by_situation()
        changes = [(key[0], abs(b - a)) for (key, a), b in zip(old.items(), new.values(), strict=True)]
        moved = {build for build, change in changes if change > CLOSE}
        was, now = before.scores(BUILD), after.scores(BUILD)
        order = sorted((key for key in was if key[0] in moved), key=lambda key: -abs(now[key] - was[key]))
        share = sum(change for _, change in changes) / max(sum(old.values()), CLOSE)
        return cls(share, {key[0]: (was[key], now[key]) for key in order})

    def furthest(self, measure: words.Measure) -> str:
        build, (was, now) = next(iter(self.by_build.items()))
        return f"{build}, {measure.move(was, now)}"


def readings_axis(settings: Iterable[Setting]) -> Axis:
    steps: dict[Label, Changes] = {AS_IT_STANDS: Changes({}, {}, {})}
    for name, value, choices, _ in settings:
        steps |= {f"{name}={label_of(c)}": Changes({}, {}, {name: c}) for c in choices if c != value}
    return Axis(READING, steps, AS_IT_STANDS)


@dataclass(frozen=True)
class Readings(Question):
    meanings: Mapping[str, str]
    """What each setting decides."""

    @property
    def wording(self) -> str:
        return "Which reading of the rules matters most?"

    def answer(self, table: Table, game: AnyGame) -> Answer | None:
        axis, measure = table.sweep.axes[READING], words.Measure.of(table.sweep)
        under = {str(label): table.part(table.sweep.along(axis.only([label]))) for label in axis.steps}
        usual = under.pop(AS_IT_STANDS)
        held = {f"{name}={label_of(value)}" for name, value in values_in(game).items()}
        shifts = {
            reading: _Shift.between(usual, other) for reading, other in under.items() if reading not in held
        }
        felt = sorted((r for r in shifts if shifts[r].by_build), key=lambda reading: -shifts[reading].share)
        meanings = {reading: self.meanings[reading.partition("=")[0]] for reading in felt}
        details = [
            f"{reading}: {words.percent(shifts[reading].share)}, and most for "
            f"{shifts[reading].furthest(measure)}. {meanings[reading] * (place > 0)}".rstrip()
            for place, reading in enumerate(felt[:_MOST_TOLD])
        ]
        if idle := [reading for reading in shifts if reading not in felt]:
            details.append(f"No effect on best play here: {words.listed(idle, 20)}.")
        headline = f"No other reading moved {measure.unit}."
        if felt:
            headline = (
                f"{felt[0]} mattered most: it moved {measure.unit} by "
                f"{words.percent(shifts[felt[0]].share)} on average. {meanings[felt[0]]}".rstrip()
            )
        marks = tuple(
            Mark(reading, shifts[reading].share, note=words.percent(shifts[reading].share))
            for reading in (felt or idle)[:_MOST_BARS]
        )
        chart = Chart("bars", marks, f"mean change in {measure.unit}, up or down", shares=True)
        return Answer("", headline, tuple(details), chart)


def what_changed(before: Table, after: Table, answers_changed: int) -> Answer:
    """What house rules did to best play over the whole grid."""
    shift, measure, sweep = _Shift.between(before, after), words.Measure.of(after.sweep), after.sweep
    cells = sum(abs(cell.score - before.cells[key].score) > CLOSE for key, cell in after.cells.items())
    moved = shift.by_build
    if moved:
        raised = [build for build, (was, now) in moved.items() if now >= was]
        lowered = [build for build in moved if build not in raised]
        (verb, some), *other = (way for way in (("raised", raised), ("lowered", lowered)) if way[1])
        whose = [_whose(some, sweep), *(f"{verb} it for {_whose(rest, sweep)}" for verb, rest in other)]
        whom = f"{', and '.join(whose)}. It moved most for " * (len(moved) > 1)
        headline = f"The house rules {verb} {measure.unit} for {whom}{shift.furthest(measure)}."
    elif cells:
        headline = "The house rules changed only options that nobody would choose: best play scored the same."
    else:
        headline = f"The house rules changed no build's {measure.unit} anywhere in the grid."
    details = [
        f"They changed {cells:,} of the grid's {words.counted(len(after.cells), 'cell')}, and "
        f"{words.counted(answers_changed, 'other finding')} of this report.",
        *(f"{build}: {measure.move(was, now)} on average." for build, (was, now) in moved.items()),
    ]
    gained = {build: now - was for build, (was, now) in moved.items()} or dict.fromkeys(sweep.builds, 0.0)
    marks = tuple(
        Mark(str(build), gain, note=measure.gain(gain), stressed=gain < 0) for build, gain in gained.items()
    )
    chart = Chart("bars", marks[:_MOST_BARS], f"change in mean {measure.unit}", shares=measure.shares)
    headline = " ".join((headline, *_new_choices(before, after)))
    return Answer("", headline, tuple(details[: 1 + _MOST_TOLD]), chart)


def _new_choices(before: Table, after: Table) -> Iterator[str]:
    """An option can come into use, or fall out of it, while the scores hardly move."""
    was, now = how_often_best(before), how_often_best(after)
    if gained := [f"{o} ({words.percent(now[o])} of situations)" for o in now if now[o] and not was.get(o)]:
        yield f"Now sometimes the best choice: {words.listed(gained)}."
    if lost := [option for option in was if was[option] and not now.get(option)]:
        yield f"No longer ever the best choice: {words.listed(lost)}."


def _whose(builds: Sequence[Label], sweep: Sweep) -> str:
    named = "every build" if len(builds) == len(sweep.builds) else words.builds(builds, sweep)
    return f"{len(builds)} of {len(sweep.builds)} builds" if named.endswith(" more") else named
