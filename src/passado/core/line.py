"""Fighters on a line, in whole metres: the gap between two, closing it, and giving ground.

A game says how far a fighter can go, and what that costs. What a move means is the same in all.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic import Field

from passado.core.input.phrases import Phrase, Verb, Word
from passado.core.input.spec import Spec
from passado.core.state import AnyView, Refusal, Scene

CLOSE, RETREAT = Phrase("close"), Phrase("retreat")
GET_UP = Phrase("get-up")
"""What a fixed tactic does, in a game that has it, when it is out of reach and cannot move."""
MOST_DISTANCE = 200
"""Between two sides as a fight begins."""
FARTHEST = 100_000
"""Metres from the start of the line, either way."""


class Footing(NamedTuple):
    """Where a fighter stands. A game with movement keeps it in its stance, as `footing`."""

    place: int
    given: int = 0
    """The metres of ground given in this fight, counted only as far as the game's `room`."""


class FootingSpec(Spec):
    """What a `[state]` table says of the line."""

    place: int | None = Field(
        None, ge=-FARTHEST, le=FARTHEST, description="Metres along the line. Left out, all are in reach."
    )
    ground_given: int = Field(0, ge=0, le=FARTHEST, description="Metres of retreat so far.")

    @property
    def footing(self) -> Footing | None:
        return None if self.place is None else Footing(self.place, self.ground_given)


def written(footing: Footing | None) -> dict[str, int]:
    """As the keys of a `[state]` table."""
    if footing is None:
        return {}
    return {"place": footing.place} | ({"ground_given": footing.given} if footing.given else {})


def room_setting() -> Any:
    return Field(20, ge=0, le=200, description="The metres of ground that a tactic may give in one fight.")


def verbs(*paces: str) -> tuple[Verb, Verb]:
    """`close` and `retreat`, with a game's ways of going faster."""
    words = (
        Word("pace", "go faster, at a price", choices=paces),
        Word("metres", "how far to go; left out, as far as you can", "whole", least=1),
        Word("to", "stop this many metres from them", "whole", least=0),
    )
    return (
        Verb(CLOSE.verb, "move toward them, until in reach", words, duel="never", told="closes"),
        Verb(RETREAT.verb, "move away from them", words, duel="never", told="gives ground"),
    )


def is_move(action: Phrase) -> bool:
    return action.verb in (CLOSE.verb, RETREAT.verb)


def gap(one: Footing | None, other: Footing | None) -> int | None:
    """Someone who is not on the line is in reach of everyone."""
    return None if one is None or other is None else abs(one.place - other.place)


def drawn_to(mine: Footing | None, theirs: Footing | None, reach: int) -> Footing | None:
    """My footing, brought no further than into reach of theirs."""
    if mine is None or theirs is None:
        return mine
    return mine._replace(place=min(max(mine.place, theirs.place - reach), theirs.place + reach))


def nearer_band(edges: Iterable[int], apart: int, left: int, reach: int) -> list[Phrase]:
    """The move that gains the most range bands and goes no further, if it stops short of a full one."""
    within = [edge for edge in edges if max(reach, apart - left) < edge < apart]
    return [CLOSE.saying(to=min(within))] if within else []


def assumptions(room: int) -> tuple[str, ...]:
    return f"giving more than {room} m of ground", "standing idle out of reach, for the other to come"


class Move(NamedTuple):
    """A `close` or a `retreat`, by someone who has `left` metres to go at its pace."""

    me: AnyView
    foe: AnyView
    action: Phrase
    left: int
    reach: int
    room: int

    @property
    def closing(self) -> bool:
        return self.action.verb == CLOSE.verb

    @property
    def apart(self) -> int:
        return gap(self.me.stance.footing, self.foe.stance.footing) or 0

    @property
    def metres(self) -> int:
        if typed := self.action.number("metres"):
            return typed
        if self.closing:
            return min(self.left, self.apart - self.action.number("to", self.reach))
        return min(self.left, self.action.number("to", FARTHEST) - self.apart)

    @property
    def footing(self) -> Footing:
        """Mine afterwards."""
        (place, given), theirs = self.me.stance.footing, self.foe.stance.footing.place
        toward = 1 if place < theirs or place == theirs <= 0 else -1
        if self.closing:
            return Footing(place + toward * self.metres, given)
        return Footing(place - toward * self.metres, max(given, min(given + self.metres, self.room)))

    @property
    def effects(self) -> tuple[str, ...]:
        return (f"{gap(self.footing, self.foe.stance.footing)} m apart",)

    def refusal(self, scene: Scene, rule: str) -> Refusal | None:
        """Only tactics run out of room: at the table, the GM knows where the walls are."""
        reason = self._misplaced() or self._misspoken() or self._too_far()
        if not (reason or self.closing or scene.at_table) and self.me.stance.footing.given >= self.room:
            reason = f"{self.me.name} has no more ground to give"
        return Refusal(reason, rule) if reason else None

    def _misplaced(self) -> str:
        if self.me.name == self.foe.name:
            return f"{self.action.verb} needs someone else for a target"
        for view in self.me, self.foe:
            if view.stance.footing is None:
                return f"{view.name} has no place, so is in reach; start the fight at a distance"
        return ""

    def _misspoken(self) -> str:
        said = [key for key, _ in self.action.words if key in ("distance", "metres", "to")]
        return "say how far with either metres=N or to=N" if "distance" in said or said[1:] else ""

    def _too_far(self) -> str:
        me, foe, metres = self.me.name, self.foe.name, self.metres
        if not self.left or metres > self.left:
            return f"{me} has {self.left} m of movement left"
        if metres <= 0:
            return f"{me} is already {self.apart} m from {foe}"
        if self.closing and metres > self.apart:
            return f"{foe} is only {self.apart} m away"
        return "the line ends there" if abs(self.footing.place) > FARTHEST else ""
