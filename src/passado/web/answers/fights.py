"""Saved fights, their steps and their menus."""

from typing import Literal

from pydantic import Field

from passado.web.answers import Answer, Fields
from passado.web.answers.questions import Event
from passado.web.answers.reference import Gauge, SideCards

Kind = Literal["new", "do", "next", "gm", "add", "remove"]
Words = dict[str, str | bool | float]


class Step(Answer):
    kind: Kind
    do: str
    verdict: str
    told: str
    actor: str | None
    target: str | None
    defend: str | None
    hit: bool | None
    damage: int
    effects: list[str]
    number: int
    round: int
    after: dict[str, Fields]
    events: list[Event]
    dice: list[int]
    answers: list[str]
    seed: int


class Effect(Answer):
    name: str
    on: str
    attack: int
    defence: int
    ends_in: int | None
    ends_at: str | None
    text: str


class Seat(Answer):
    name: str
    side: str
    player: bool
    initiative: int | None
    standing: Literal["up", "down", "out", "dead"]
    gauges: list[Gauge]
    conditions: list[str]
    effects: list[Effect]
    waiting: str | None
    spent: bool = False


class Known(Answer):
    id: str
    """Its name, fit for a path."""
    uid: str
    """Its lasting id. Routes take either."""
    name: str
    game: str
    steps: int


class SavedFight(Known):
    changed: str
    deleted: str | None


class SavedFights(Answer):
    fights: list[SavedFight]


class Board(Known):
    revision: int
    undone: int
    round: int
    turn: str | None
    winner: str | None
    outcome: str
    order: list[Seat]
    fighters: dict[str, Fields]
    last: Step


class Log(Answer):
    steps: list[Step]


class StepTaken(Step):
    fight: Board


class StepsTaken(Log):
    fight: Board


class Die(Answer):
    name: str
    least: int
    most: int


class Question(Answer):
    kind: Literal["die", "choice"]
    text: str
    who: str | None
    die: Die | None
    options: list[str]
    dice: list[int]
    answers: list[str]
    events: list[Event]


class Paused(Answer):
    """With `pause`: the `question` that the step waits for. Nothing has been logged."""

    question: Question


class LogEntry(Answer):
    step: Step
    position: Fields


class ExportedFight(Answer):
    format: int
    name: str
    game: str
    settings: Fields
    code: list[dict[str, str]]
    players: list[str]
    orders: dict[str, Fields]
    seed: int
    steps: int
    revision: int
    sheets: dict[str, Fields]
    log: list[LogEntry]


class Survivors(Answer):
    game: str
    sides: list[SideCards]
    rules: Fields
    """The fight's settings, where they differ from the server's own."""


class Defence(Answer):
    defend: str
    hit: float
    mean_damage: float
    down: float
    reminders: list[str]
    can_spend: bool


class Target(Answer):
    name: str | None
    foe: bool
    defences: list[Defence] = Field([])
    other_defences: list[str] = Field([])


class MenuLine(Answer):
    do: str
    entry: str
    verb: str
    item: str
    offered: bool
    words: Words
    chosen: Words
    targets: list[Target]
    refusal: str = ""
    rule: str = ""


class Menu(Answer):
    revision: int
    actor: str | None
    target: str | None
    actions: list[MenuLine]
    words: list[str]
    can_wait: bool


class Latest(Answer):
    id: str | None


class Told(Answer):
    number: int
    round: int
    kind: Kind
    actor: str | None
    told: str


class PlayersView(Answer):
    name: str
    game: str
    revision: int
    round: int
    turn: str | None
    outcome: str
    order: list[Seat]
    log: list[Told]
