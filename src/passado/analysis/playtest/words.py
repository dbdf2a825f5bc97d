"""The pieces of findings' sentences. Those are in the past tense, where any name fits any verb."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from passado.analysis.playtest.grid import BUILD, DIMENSIONS, OPPONENT, OPTION, Label, Sweep

_MOST_NAMED = 4
_PREPOSITIONS = {BUILD: "for", OPPONENT: "against", OPTION: "with"}


class Measure(NamedTuple):
    """What the scores of a sweep are."""

    unit: str
    shares: bool

    @classmethod
    def of(cls, sweep: Sweep) -> "Measure":
        return cls("chance to win", True) if sweep.duels else cls("damage per action", False)

    def figure(self, score: float) -> str:
        return percent(score) if self.shares else amount(score)

    def said(self, score: float) -> str:
        return f"{self.figure(score)} {self.unit}"

    def gain(self, difference: float) -> str:
        return f"{difference * 100:+.1f} points" if self.shares else f"{difference:+.{_places(difference)}f}"

    def gain_said(self, difference: float) -> str:
        size = self.gain(abs(difference)).lstrip("+")
        return f"{size} of {self.unit}" if self.shares else f"{size} {self.unit}"


def amount(number: float) -> str:
    return f"{number:,.{_places(number)}f}"


def _places(number: float) -> int:
    return 2 if 0 < abs(number) < 0.95 else 1


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    if 1e-9 < share < 0.005 or 0.995 <= share < 1 - 1e-9:
        return "under 1%" if share < 0.5 else "over 99%"
    return f"{share:.0%}"


def listed(names: Iterable[object], most: int = _MOST_NAMED) -> str:
    words = list(map(str, names))
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def place(labels: Mapping[str, Label]) -> str:
    """Where a cell is: "for Heavy at armour 10, Fray 60"."""
    named = [f"{word} {labels[name]}" for name, word in _PREPOSITIONS.items() if name in labels]
    values = [f"{name} {label}" for name, label in labels.items() if name not in DIMENSIONS]
    return " ".join([*named, *([f"at {', '.join(values)}"] if values else [])])


def stretch(dimension: str, some: Collection[Label], of: Sequence[Label]) -> str:
    """Where along a dimension: "at armour 0 to 8 and 30", or "for Light and Heavy"."""
    if dimension in DIMENSIONS:
        every = len(some) == len(of) > 2
        names = f"all {len(of)} {dimension}" if every else listed(label for label in of if label in some)
        return f"{_PREPOSITIONS.get(dimension, 'against')} {names}"
    runs = [list(run) for inside, run in groupby(of, some.__contains__) if inside]
    spans = [
        span
        for run in runs
        for span in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 and isinstance(run[0], int) else run)
    ]
    return f"at {dimension} {listed(spans)}"


def builds(names: Collection[Label], sweep: Sweep) -> str:
    """Some builds by name, or by the picks that set them apart."""
    for choice in next(iter(sweep.builds.values())).picks if len(names) > 2 else ():
        picks = dict.fromkeys(b.picks.get(choice) for b in sweep.builds.values() if b.name in names)
        having = {build.name for build in sweep.builds.values() if build.picks.get(choice) in picks}
        if having == set(names) and None not in picks and len(picks) < len(names) < len(sweep.builds):
            return f"every build with {' or '.join(map(str, picks))}"
    return listed(names, 3)


def method(sweep: Sweep) -> str:
    """How a sweep's cells were worked out, and what they span."""
    kinds = dict.fromkeys(
        f"simulated duels of {option.fights:,} fights each"
        if option.duel == "simulated"
        else "solved duels"
        if option.duel
        else "exact single attacks"
        for option in sweep.options.values()
    )
    spans = [
        stretch(name, labels, labels).partition(" ")[2] if name in sweep.axes else _tally(name, labels)
        for name, labels in sweep.labels.items()
        if name in (BUILD, OPPONENT, *sweep.axes)
    ]
    return sentence(f"{listed(kinds)}: {'; '.join(spans)}")


def _tally(dimension: str, labels: Sequence[Label]) -> str:
    named = str(labels[0]) if len(labels) == 1 else f"{len(labels)} {dimension}"
    return f"against {named}" if dimension == OPPONENT else named
