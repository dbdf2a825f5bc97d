"""Questions about settings: the value at which an option starts to pay, and how much each reading matters."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from passado.questions.playtest import words
from passado.questions.playtest.fixes import values_in
from passado.questions.playtest.grid import OPTION, READING, VALUE, Label, label_of
from passado.questions.playtest.questions import MOST_DETAILS, Inquiry, Question
from passado.questions.playtest.results import Answer, Chart, Mark
from passado.questions.playtest.table import CLOSE, Table

AS_IT_STANDS = "as it stands"


@dataclass(frozen=True)
class Tune(Question):
    settings: Mapping[str, str]
    """For each option, the setting that bears on it alone."""
    across: str | None

    names_settings = True

    @property
    def wording(self) -> str:
        return f"What would make {words.listed(self.settings)} pay?"

    def answer(self, inquiry: Inquiry) -> Answer:
        now = {option: values_in(inquiry.game)[setting] for option, setting in self.settings.items()}
        axis, told = self.sweep.axes[self.across or VALUE], {}
        rows = {
            label: self._shares(inquiry.table, label) for label in (axis.steps if self.across else [axis.pin])
        }
        for label, shares in rows.items():
            needs = (f"{option} paid {self._need(shares[option], now[option])}" for option in self.settings)
            where = words.stretch(axis.name, [label], [label]) * bool(self.across)
            told[label] = words.sentence(
                words.terms(self.sweep, self.across, VALUE, OPTION), where, "; ".join(needs)
            )
        marks = (Mark(option, share, x) for option, of in rows[axis.pin].items() for x, share in of.items())
        named = f"The settings are {words.listed(dict.fromkeys(self.settings.values()))}."
        unit = f"{words.UNITS[self.sweep.measure]}, next to the best other"
        return Answer(
            told.pop(axis.pin),
            (*list(told.values())[:MOST_DETAILS], named),
            Chart("curves", tuple(marks), unit, VALUE, shares=True, level=1.0),
        )

    def _shares(self, table: Table, label: Label) -> dict[str, dict[Label, float]]:
        """Each tuned option's score over the best of the others, and of the rest of the menu, by value."""
        figures = table.figures(OPTION, VALUE, *filter(None, [self.across]))
        shares = defaultdict[str, dict[Label, float]](dict)
        for (option, value, *row), (score, _, keys) in figures.items():
            if option in self.settings and row in ([], [label]):
                rest = sum(table.cells[key].rest_of_menu or 0 for key in keys) / len(keys)
                others = (figures[o, value, *row].value for o in self.sweep.options if o not in self.settings)
                shares[str(option)][value] = score / max(rest, *others, CLOSE)
        return shares

    def _need(self, shares: Mapping[Label, float], now: int) -> str:
        """Of the values at which it beats the rest, the nearest to the present one."""
        if not (paying := [int(value) for value, share in shares.items() if share > 1 + CLOSE]):
            return f"at no value from {min(map(int, shares))} to {max(map(int, shares))}"
        value = min(paying, key=lambda value: abs(value - now))
        return f"already at {now}" if value == now else f"at {value} (the rule is {now})"


@dataclass(frozen=True)
class Readings(Question):
    meanings: Mapping[str, str]
    """What each setting decides."""

    names_settings = True

    @property
    def wording(self) -> str:
        return "Which other reading of the rules would matter most?"

    def answer(self, inquiry: Inquiry) -> Answer:
        table, measure = inquiry.table, self.sweep.measure
        scores = defaultdict[str, list[float]](list)
        for key in table.best_keys():
            scores[str(key[list(table.sweep.labels).index(READING)])].append(table.cells[key].score)
        usual = scores.pop(AS_IT_STANDS)
        held = {f"{name}={label_of(value)}" for name, value in values_in(inquiry.game).items()}
        shifts = {
            reading: sum(abs(a - b) for a, b in zip(usual, others, strict=True)) / max(sum(usual), CLOSE)
            for reading, others in scores.items()
            if reading not in held
        }
        felt = sorted((reading for reading in shifts if shifts[reading] > CLOSE), key=lambda r: -shifts[r])
        told = [
            f"If you took {reading}, it would move {words.UNITS[measure]} by "
            f"{words.percent(shifts[reading])} on average. {self.meanings[reading.partition('=')[0]]}".strip()
            for reading in felt[:MOST_DETAILS]
        ]
        if idle := [reading for reading in shifts if reading not in felt]:
            unseen = " They may still matter in whole fights." * (not table.sweep.duels)
            told.append(f"These moved no figure here: {words.listed(idle, 30)}.{unseen}")
        marks = (
            Mark(reading, shifts[reading], note=words.percent(shifts[reading])) for reading in felt or idle
        )
        chart = Chart("bars", tuple(marks), f"mean change in {words.UNITS[measure]}, up or down", shares=True)
        return Answer(told[0], tuple(told[1:]), chart)
