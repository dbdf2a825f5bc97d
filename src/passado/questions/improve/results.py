"""What each purchase would gain."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from passado.core.result import Result

Method = Literal["exact", "search"]


@dataclass(frozen=True)
class Purchase:
    name: str
    cost: int
    currency: str
    changes: Mapping[str, Any]
    """What it changes in the fighter's file, for `Fighter.changed`."""
    win: float
    """The fighter's chance of winning with this purchase."""
    gain: float
    margin: float
    """The 95% margin of the gain, or 0 if that is exact."""
    gain_per_cost: float
    gains: Mapping[str, float]
    """The gain against each opponent."""
    method: Method
    settled: bool
    rank: tuple[int, int] | None = None
    """The best and worst place by gain that the margins allow. None if it brings no clear gain."""
    value_rank: tuple[int, int] | None = None
    """The same by gain per cost, among purchases in its currency."""


@dataclass(frozen=True)
class Basket:
    """Purchases that fit the budget together, with their joint gain worked out like any other."""

    names: tuple[str, ...]
    cost: Mapping[str, int]
    win: float
    gain: float
    margin: float


@dataclass(frozen=True)
class Afar:
    """The same duels, from a distance."""

    gunners: tuple[str, ...]
    distance: int
    win: float
    margin: float
    settled: bool


@dataclass(frozen=True)
class Improvement(Result):
    fighter: str
    win: float
    """As the fighter is now: the mean chance of winning a duel against each opponent."""
    margin: float
    wins: Mapping[str, float]
    """The same by opponent."""
    purchases: tuple[Purchase, ...]
    """The ranked ones first, each by gain."""
    budget: Mapping[str, int] | None
    basket: Basket | None
    """None without a budget, or where one purchase is as good as several."""
    method: Method
    settled: bool
    """Whether the search for `win` had settled. Each purchase says so of its own."""
    tactics: Mapping[str, str]
    """The tactics behind `win` and the ranks: of "a", the fighter, and of "b", each opponent."""
    left_out: tuple[str, ...]
    """What bears on these duels, and is not in the figures."""
    distance: int | None
    """The metres between the two at the start; None if they are simply in reach."""
    afar: Afar | None
    """Given only if the duels start in reach although someone's main weapon is a gun."""
    seconds: float = field(compare=False)
    provisional: bool = False
    """Whether the work had yet to finish."""
    untried: int = 0
    """How many purchases it had yet to come to."""
