"""What each pick of a choice adds, and for what price."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from passado.questions.playtest import words
from passado.questions.playtest.grid import BUILD, Key
from passado.questions.playtest.questions import Inquiry, Question
from passado.questions.playtest.results import Answer, Chart, Mark
from passado.questions.playtest.table import CLOSE, Figure


class _Pick(NamedTuple):
    """Beside the first pick of its choice, with all else equal."""

    name: str
    gain: float
    prices: set[int]
    """What it adds to each build's price; none in a game without prices."""
    pairs: list[tuple[Figure, Figure]]
    """Each build with it, and the same without."""


def _is_felt(pick: _Pick) -> bool:
    return abs(pick.gain) > fmean(one.margin + other.margin for one, other in pick.pairs) + CLOSE


def _effect(measure: str, pick: _Pick, has_one_base: bool) -> str:
    if has_one_base:
        figure = words.figure(measure, pick.pairs[0][0].value)
        return f"{'raised' if pick.gain > 0 else 'lowered'} that to {figure}"
    return f"{'raised' if pick.gain > 0 else 'lowered'} that by {words.gain(measure, abs(pick.gain))}"


@dataclass(frozen=True)
class Worth(Question):
    choice: str
    currency: str

    @property
    def wording(self) -> str:
        return f"What is each {self.choice} worth?"

    def answer(self, inquiry: Inquiry) -> Answer | None:
        table, sweep, measure = inquiry.table, self.sweep, self.sweep.measure
        taken = (build.picks[self.choice] for build in sweep.builds.values() if build.picks)
        names = list(dict.fromkeys(taken))
        picks = list(self._picks(inquiry, names, table.figures(BUILD)))
        if not picks:
            return None
        if any(pick.prices for pick in picks):
            picks.sort(key=lambda pick: -pick.gain)
        bases = {str(base.keys[0][0]): base for pick in picks for _, base in pick.pairs}
        verb, unit = words.DEEDS[measure]
        base = f"{verb} {words.figure(measure, fmean(f.value for f in bases.values()))}{unit}"
        whose = f"the {len(bases)} builds with {names[0]}" if len(bases) > 1 else min(bases)
        felt = [
            f"{p.name} {_effect(measure, p, len(bases) == 1)}{self._price(p)}" for p in picks if _is_felt(p)
        ]
        idle = [pick.name for pick in picks if not _is_felt(pick)]
        told = [words.sentence(words.terms(sweep, BUILD), f"{whose} {base}")]
        told += [words.sentence(words.listed(felt))] * bool(felt)
        told += [words.sentence(f"{words.listed(idle)} made no measurable difference")] * bool(idle)
        notes = {pick.name: words.gain(measure, pick.gain) + self._price(pick) for pick in picks}
        marks = tuple(Mark(pick.name, pick.gain, note=notes[pick.name]) for pick in picks)
        alone = [figure for pick in picks if len(bases) == 1 for figure in pick.pairs[0]]
        unseen = "One attack shows nothing of a stun, of torn armour or of one's own defence."
        return Answer(
            " ".join(told),
            (unseen,) * (not sweep.duels),
            Chart("bars", marks, f"gain in {words.UNITS[measure]}", shares=measure != "damage"),
            tuple(dict.fromkeys(table.checks(*alone))),
            words.terms(sweep, BUILD),
        )

    def _picks(self, inquiry: Inquiry, names: list[str], figures: Mapping[Key, Figure]) -> Iterator[_Pick]:
        builds = {tuple(build.picks.items()): build for build in self.sweep.builds.values() if build.picks}
        for name in names[1:]:
            pairs, prices = [], set()
            for build in builds.values():
                plain = builds.get(tuple({**build.picks, self.choice: names[0]}.items()))
                if plain and build.picks[self.choice] == name:
                    pairs.append((figures[build.name,], figures[plain.name,]))
                    if (cost := build.cost(inquiry.game)) is not None:
                        prices.add(cost - (plain.cost(inquiry.game) or 0))
            if pairs:
                yield _Pick(name, fmean(one.value - other.value for one, other in pairs), prices, pairs)

    def _price(self, pick: _Pick) -> str:
        if not any(pick.prices):
            return " at no extra cost" * bool(pick.prices)
        ends = sorted({min(pick.prices), max(pick.prices)})
        return f" for {' to '.join(f'{price:,}' for price in ends)} {self.currency}"
