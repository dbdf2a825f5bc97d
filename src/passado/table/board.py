"""A fight as the GM sees it at a glance."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from passado.core.state import Gauge
from passado.table.effects import Effect
from passado.table.state import FightState
from passado.table.step import Step


@dataclass(frozen=True)
class Seat:
    """One fighter's line. `conditions` are what anyone at the table can see; the rest may hold numbers."""

    name: str
    side: str
    player: bool
    initiative: int | None
    """None if the order was given, not rolled."""
    standing: str
    """One of up, down (no HP left, but able to act), out and dead."""
    gauges: tuple[Gauge, ...]
    conditions: tuple[str, ...]
    effects: tuple[Effect, ...]
    waiting: str | None
    """Their held action, in words."""
    spent: bool
    """Whether nothing much is left of their turn."""

    @classmethod
    def of(cls, position: FightState, name: str, players: Collection[str]) -> "Seat":
        game, side = position.game, position.members[name].side
        view, body = position.combatant(name)
        return cls(
            name=name,
            side=side,
            player=side in players,
            initiative=position.initiative.get(name),
            standing=position.standing(name).name.lower(),
            gauges=tuple(game.gauges(view.sheet, body)),
            conditions=tuple(game.conditions(view, body)),
            effects=tuple(effect for effect in position.effects if effect.on == name),
            waiting=str(position.waiting[name]) if name in position.waiting else None,
            spent=game.spent(view),
        )

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "gauges": [gauge._asdict() for gauge in self.gauges],
            "conditions": list(self.conditions),
            "effects": [effect._asdict() | {"text": str(effect)} for effect in self.effects],
        }


@dataclass(frozen=True)
class Board:
    name: str
    game: str
    revision: int
    """It changes with every step, undo and redo."""
    steps: int
    """How many are logged and not undone."""
    undone: int
    """How many could be redone."""
    round: int
    turn: str | None
    winner: str | None
    """The only side left standing."""
    outcome: str
    """The same in words; empty while the fight is contested."""
    order: tuple[Seat, ...]
    """Highest initiative first."""
    fighters: Mapping[str, Mapping[str, Any]]
    """Each one's `[state]` table."""
    last: Step

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"order": [seat.to_json() for seat in self.order], "last": self.last.to_json()}
