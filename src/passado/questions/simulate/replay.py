"""One sampled fight, blow by blow."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from passado.core.notes import Event


@dataclass(frozen=True)
class Beat:
    """One thing that happened. `do` is None for what time does, and for leaving the fight."""

    round: int
    actor: str
    verdict: str
    events: tuple[Event, ...] = ()
    do: str | None = None
    target: str | None = None
    defend: str | None = None

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"events": [event.to_json() for event in self.events]}


@dataclass(frozen=True)
class Replay:
    number: int
    seed: int
    counted: bool
    """Whether this very fight is in the figures. A long run of duels leaves no record of its later ones."""
    winner: str | None
    winners: tuple[str, ...]
    """Everyone on that side."""
    orders: tuple[tuple[str, ...], ...]
    """Each round's turns."""
    beats: tuple[Beat, ...]
    after: Mapping[str, Mapping[str, Any]]
    """Each fighter's `[state]` table at the end."""

    def to_json(self) -> dict[str, Any]:
        orders, beats = [list(order) for order in self.orders], [beat.to_json() for beat in self.beats]
        return vars(self) | {"winners": list(self.winners), "orders": orders, "beats": beats}
