"""How the players fare against each number of a foe."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from passado.core.result import Result


@dataclass(frozen=True)
class Risk:
    """Of one player."""

    down: float
    dead: float | None


@dataclass(frozen=True)
class Row:
    """The players' chances against so many."""

    count: int
    win: float
    any_down: float
    any_dead: float | None
    """Outright, or before help comes, which is once their side has won. None in a game where nobody dies."""
    players: Mapping[str, Risk]
    margin: float
    """The widest of the row: 95%."""
    close: bool
    """Whether `any_down` is too near the risk to say on which side of it."""


@dataclass(frozen=True)
class Balance(Result):
    vary: str
    side: str
    """The players'."""
    risk: float
    rows: tuple[Row, ...]
    """From 1 to the first count past the risk, or else to the most that was asked for."""
    pick: int
    """The largest count within the risk, or 0."""
    tactics: str
    targets: str
    """The orders of the foe who is varied."""
    seed: int
    seconds: float = field(compare=False)
    provisional: bool = False
    """Whether there were counts still to try."""
