"""The parts that a fight is cut into, so that each rule sees as little as it can.

A game supplies the hashable types: a Sheet never changes, a Body only gets worse, a Form is what a body
means for rolls, and a Stance comes and goes.
"""

from enum import IntEnum, StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from passado.core.notes import Modifier

SheetT = TypeVar("SheetT")
BodyT = TypeVar("BodyT")
FormT = TypeVar("FormT")
StanceT = TypeVar("StanceT")
HarmT = TypeVar("HarmT")
UpshotT = TypeVar("UpshotT")


class View(NamedTuple, Generic[SheetT, FormT, StanceT]):
    """A fighter without a body. Its name is unique in the fight."""

    name: str
    sheet: SheetT
    form: FormT
    stance: StanceT


AnyView = View[Any, Any, Any]


class Combatant(NamedTuple):
    view: AnyView
    body: Any


class Standing(IntEnum):
    UP = 0
    DOWN = 1
    """No HP left, but still able to act."""
    OUT = 2
    DEAD = 3


class Scene(NamedTuple):
    """What the GM says about one exchange."""

    distance: float | None = None
    """In metres. None means that the target is in reach."""
    attack: tuple[Modifier, ...] = ()
    defence: tuple[Modifier, ...] = ()
    in_fight: bool = False
    """False for one Action on its own, where whatever must be prepared counts as prepared."""
    at_table: bool = False
    """A person chooses, so a menu keeps what is plausible although it is never best."""
    engaged: bool = False
    """A foe other than the target stands near enough to hinder the actor."""


class Refusal(NamedTuple):
    reason: str
    rule: str


class Landing(StrEnum):
    MISSED = "miss"
    DEFENDED = "defence"
    HIT = "hit"
    """The blow landed, the contest was won, or there was nothing to roll."""


class Area(NamedTuple):
    """What an attack does to those around its target. The exchange deals with the actor and the target."""

    rule: tuple[Any, ...]
    """A rule and its arguments, such as the attack's total. Given a view as well, it gives a `Caught`."""
    span: tuple[int, int]
    """The first and last metre that it covers, counted from the target's place, away from the actor.

    Of the fighters who have no place, it catches those on the target's side.
    """
    roll: tuple[Any, ...] = ()
    """A step and its arguments, rolled once for all the harms of the exchange. See `Game.with_roll`."""
    from_actor: bool = False
    """Whether the span is counted from the actor's place instead."""
    spares_friends: bool = False
    is_wide: bool = False
    """It has missed, and so catches nobody who has no place."""


class Caught(NamedTuple, Generic[StanceT, HarmT]):
    """What an area does to one fighter. It neither moves them nor spends anything, and it names nobody."""

    stance: StanceT
    harms: tuple[HarmT, ...] = ()
    effects: tuple[str, ...] = ()


class Outcome(NamedTuple, Generic[StanceT, HarmT]):
    """An exchange, before anyone suffers: both new stances, and a harm for anyone by name."""

    landing: Landing
    me: StanceT
    foe: StanceT
    harms: tuple[tuple[str, HarmT], ...] = ()
    effects: tuple[str, ...] = ()
    """What a player would want the chance of, in the table's words: "held", "Complication"."""
    area: Area | None = None


class Suffering(NamedTuple, Generic[BodyT, UpshotT]):
    """A harm's result. The upshot is whatever else the stance must react to: floored, shocked."""

    body: BodyT
    upshot: UpshotT | None = None
    effects: tuple[str, ...] = ()


class Moment(StrEnum):
    NEW_ROUND = "new round"
    TURN_START = "turn start"
    ACT = "act"
    TURN_END = "turn end"
    ROUND_END = "round end"


class Upkeep(NamedTuple, Generic[StanceT, HarmT]):
    stance: StanceT
    harms: tuple[HarmT, ...] = ()


class Gauge(NamedTuple):
    """A bar on the table page: HP, or armour."""

    label: str
    left: int
    most: int
