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
GET_UP, TAKE_COVER = Phrase("get-up"), Phrase("take-cover")
"""In a game that has them."""
MOST_DISTANCE = 200
"""Between two sides as a fight begins."""
MOST_RETREATS = 20
FARTHEST = 100_000
"""Metres from the start of the line, either way."""


class Footing(NamedTuple):
    """Where a fighter stands. A game with movement keeps it in its stance, as `footing`."""

    place: int
    moved: int = 0
    """The metres used of what the game allows in one turn or round. It clears them."""
    retreats: int = 0
    """In this fight, counted only as far as a tactic may make them."""


class FootingSpec(Spec):
    """What a `[state]` table says of the line."""

    place: int | None = Field(
        None, ge=-FARTHEST, le=FARTHEST, description="Metres along the line. Left out, all are in reach."
    )
    moved: int = Field(0, ge=-FARTHEST, le=FARTHEST, description="Metres of movement used, on a line.")
    retreats: int = Field(0, ge=0, le=MOST_RETREATS, description="How often ground has been given.")

    @property
    def footing(self) -> Footing | None:
        return None if self.place is None else Footing(self.place, self.moved, self.retreats)


def written(footing: Footing | None) -> dict[str, int]:
    """As the keys of a `[state]` table."""
    fields = footing._asdict() if footing else {}
    return {key: value for key, value in fields.items() if value or key == "place"}


def retreats_setting() -> Any:
    return Field(2, ge=0, le=MOST_RETREATS, description="How often a tactic may give ground in one fight.")


def moved(footing: Footing | None) -> int:
    return footing.moved if footing else 0


def rested(footing: Footing | None) -> Footing | None:
    """With all of its movement back."""
    return Footing(footing.place, 0, footing.retreats) if footing and footing.moved else footing


def verbs(*paces: str) -> tuple[Verb, Verb]:
    """`close` and `retreat`, with a game's ways of going faster."""
    words = (
        Word("pace", "go faster, at a price", choices=paces, rare=True, told="at a {value}"),
        Word("metres", "how far to go; left out, as far as you can", "whole", least=1, told="{value} m"),
        Word("to", "stop this many metres from them", "whole", least=0, rare=True, told="to {value} m"),
    )
    return (
        Verb(CLOSE.verb, "move toward them, until in reach", words, duel="never", told="closes on {target}"),
        Verb(RETREAT.verb, "move away from them", words, duel="never", told="backs away from {target}"),
    )


def is_move(action: Phrase) -> bool:
    return action.verb in (CLOSE.verb, RETREAT.verb)


def is_footwork(action: Phrase) -> bool:
    """What fighters on a line may do, whichever verbs a question is narrowed to."""
    return is_move(action) or action.verb == GET_UP.verb


def gap(one: Footing | None, other: Footing | None) -> int | None:
    """Someone who is not on the line is in reach of everyone."""
    return None if one is None or other is None else abs(one.place - other.place)


def toward(place: int, other: int) -> int:
    """Which way the other place lies, as 1 or -1. From the very same place, it is toward the line's start."""
    return 1 if place < other or place == other <= 0 else -1


def drawn_to(mine: Footing | None, theirs: Footing | None, reach: int) -> Footing | None:
    """My footing, brought no further than into reach of theirs."""
    if mine is None or theirs is None:
        return mine
    return mine._replace(place=min(max(mine.place, theirs.place - reach), theirs.place + reach))


def band(edges: Iterable[int], metres: int) -> int:
    """The far end of a range band."""
    return min([edge for edge in edges if edge >= metres], default=metres)


def nearer_band(edges: Iterable[int], apart: int, left: int, reach: int) -> list[Phrase]:
    """The move that gains the most range bands and goes no further, if it stops short of a full one."""
    within = [edge for edge in edges if max(reach, apart - left) < edge < apart]
    return [CLOSE.saying(to=min(within))] if within else []


def stand_off(apart: int, mine: int, theirs: int, reach: int) -> list[Phrase]:
    """With the longer stride, stop where I could strike next turn and they could not strike first."""
    safe = theirs + reach + 1
    lands_short = reach < apart - mine < safe
    return [CLOSE.saying(to=safe)] if mine > theirs and lands_short else []


def assumptions(retreats: int) -> tuple[str, ...]:
    times = {0: "at all", 1: "more than once", 2: "more than twice"}.get(
        retreats, f"more than {retreats} times"
    )
    return (
        f"giving ground {times} (the setting `retreats`)",
        "running away, or waiting idle for the other to come",
    )


class Move(NamedTuple):
    """A `close` or a `retreat`, by someone who has `left` metres to go at its pace."""

    me: AnyView
    foe: AnyView
    action: Phrase
    left: int
    reach: int
    retreats: int
    """The most that a tactic makes."""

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
        place, used, retreats = self.me.stance.footing
        step = toward(place, self.foe.stance.footing.place) * self.metres
        if self.closing:
            return Footing(place + step, used + self.metres, retreats)
        return Footing(place - step, used + self.metres, retreats + (retreats < self.retreats))

    @property
    def effects(self) -> tuple[str, ...]:
        return (f"{gap(self.footing, self.foe.stance.footing)} m apart",)

    def refusal(self, scene: Scene, rule: str) -> Refusal | None:
        """Only tactics run out of ground: at the table, the GM knows where the walls are."""
        reason = self._misplaced() or self._misspoken() or self._too_far()
        if (
            not (reason or self.closing or scene.at_table)
            and self.me.stance.footing.retreats >= self.retreats
        ):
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
