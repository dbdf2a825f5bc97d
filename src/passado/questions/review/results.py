"""What a review finds. Every mapping but `causes` is by side."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from passado.core.result import Result

Stake = Literal["win", "any_down"]


@dataclass(frozen=True)
class Point:
    """The chances after one step."""

    step: int
    round: int
    win: Mapping[str, float]
    any_down: Mapping[str, float]
    """That someone on the side goes down. It is 1 while someone is."""
    verdict: str


@dataclass(frozen=True)
class Move:
    """One choice, judged before its dice were rolled, beside the good play that the chances assume.

    Its figures are its side's, and are 0 unless it was clearly worse than that play, or clearly better.
    """

    step: int
    who: str
    side: str
    do: str
    best: str
    """What good play would have done, if that is clearly better. Otherwise it is the same as `do`."""
    cost: float = 0.0
    """What a mistake took from the chance that is the review's `stake`: of a win, or of nobody going down."""
    win: float = 0.0
    """What it added to the chance of winning."""
    margin: float = 0.0
    """Of `win`: 95%."""
    any_down: float = 0.0
    """What it added to the chance that someone who was still standing goes down."""
    hp_lost: float = 0.0
    """What it added to the mean HP lost."""
    against: str | None = None
    """For a defence, the attacker."""
    routine: bool = False
    """It earns neither blame nor praise: no person chose it, or it merely kept points."""


@dataclass(frozen=True)
class Review(Result):
    """`start`, `luck`, `choices` and `rulings` add up to the chances at the end of the chart."""

    name: str
    side: str
    """The players', or else the first."""
    winner: str | None
    labels: Mapping[str, str]
    """A side of one goes by its fighter's name."""
    stake: Stake
    """What is worth charting: the danger to `side`, if its win was never in doubt."""
    start: Mapping[str, float]
    """Just after initiative."""
    luck: Mapping[str, float]
    """The chance of winning that the dice gave."""
    choices: Mapping[str, float]
    """The sum of what `moves` and `defences` did to the chance of winning, on all sides."""
    rulings: Mapping[str, float]
    """What the GM's last word gave, and fighters who joined or left."""
    causes: Mapping[str, float]
    """Those three for `side` alone, under headings that tell whose choices they were."""
    margin: float
    """Of the split between the causes: 95%."""
    chart: tuple[Point, ...]
    moves: tuple[Move, ...]
    """Every action, and every turn ended with something left of it, in order."""
    defences: tuple[Move, ...]
    """Those that were clearly worse or better than good play."""
    costliest: tuple[Move, ...]
    """The mistakes of either kind that `side` made, the worst first. Nothing routine is among them."""
    finest: tuple[Move, ...]
    """Its choices that beat good play, the best first."""
    gauge: str
    """What the game calls HP."""
    settled: bool
    """False if a search's budget ran out first, so that better play might move the figures."""
    assumed: tuple[str, ...]
    provisional: bool = False
    """Whether there were steps still to review."""
    seconds: float = field(default=0.0, compare=False)
