"""A fight as the GM sees it at a glance."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from passado.core.errors import BadInput
from passado.core.result import Result
from passado.core.state import Standing
from passado.questions.profile import Gauges, show
from passado.store.sheets import Sheet
from passado.table.dice.question import Question
from passado.table.play.step import Step
from passado.table.position.effects import Effect
from passado.table.position.state import FightState


@dataclass(frozen=True)
class Seat(Result):
    """One fighter's line. What players are sent of it is for `sight` to say."""

    name: str
    side: str
    player: bool
    initiative: int | None
    """None if the order was given, not rolled."""
    standing: str
    """One of up, down (no HP left, but able to act), out and dead."""
    gauges: Gauges
    conditions: tuple[str, ...]
    effects: tuple[Effect, ...]
    waiting: str | None
    """Their held action, in words."""
    spent: bool
    """Whether nothing much is left of their turn."""
    counters: Gauges = ()
    """Points left to spend, and penalties that mount up. One with no limit has a `most` of 0."""
    place: int | None = None
    """Metres along the line, if they are on one."""
    warnings: tuple[str, ...] = ()
    """What is in doubt about their sheet."""

    @classmethod
    def of(cls, position: FightState, name: str) -> "Seat":
        game, side = position.game, position.members[name].side
        view, body = position.combatant(name)
        place = place_of(position, name)
        return cls(
            name=name,
            side=side,
            player=position.is_player(name),
            initiative=position.initiative.get(name),
            standing=position.standing(name).name.lower(),
            gauges=tuple(game.gauges(view.sheet, body)),
            conditions=(*place_in_words(place), *game.conditions(view, body)),
            effects=tuple(effect for effect in position.effects if effect.on == name),
            waiting=str(position.waiting[name]) if name in position.waiting else None,
            spent=game.spent(view),
            counters=tuple(
                c for c in game.counters(view, body) if c.left or c.most or _dying(position, name)
            ),
            place=place,
            warnings=_warnings(position.members[name].sheet),
        )


def place_of(position: FightState, name: str) -> int | None:
    footing = position.game.footing(position.views[name].stance)
    return footing.place if footing else None


def place_in_words(place: int | None) -> list[str]:
    return [] if place is None else [f"at {place} m"]


@lru_cache(maxsize=1024)
def _warnings(sheet: Sheet) -> tuple[str, ...]:
    with suppress(BadInput):  # Only the fight's house rules allow this sheet.
        return show(sheet.fighter({})).warnings
    return sheet.fighter({}).warnings


def _dying(position: FightState, name: str) -> bool:
    return position.standing(name) is Standing.DOWN


@dataclass(frozen=True)
class Board(Result):
    name: str
    game: str
    revision: int
    """It changes with every step, undo and redo, and with every question that a step waits at."""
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
    phase: str = ""
    """Which part of the round it is, in a game that has them: "Phase 2"."""
    question: Question | None = None
    """What a step that has been begun is waiting for."""
    players_named: bool = False
    """Whether anyone has said which sides the players run. Until then they are shown nobody's numbers."""
    unordered: bool = False
    """Whether anyone may act at any time. `turn` is then whoever acted last."""
