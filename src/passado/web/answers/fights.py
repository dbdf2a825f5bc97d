"""Saved fights, their steps and their menus."""

from typing import Literal

from pydantic import Field

from passado.web.answers import Answer, Fields
from passado.web.answers.questions import Event
from passado.web.answers.reference import Gauge, SideCards

Kind = Literal["new", "do", "next", "gm", "add", "remove"]
Words = dict[str, str | bool | float]


class Aside(Answer):
    name: str
    verdict: str
    told: str
    damage: int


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
    asides: list[Aside] = Field([])


class Effect(Answer):
    name: str
    on: str
    attack: int
    defence: int
    ends_in: int | None
    ends_at: str | None
    seen: bool | None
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
    counters: list[Gauge]
    place: int | None = None


class Die(Answer):
    name: str
    least: int
    most: int


class Asked(Answer):
    kind: Literal["die", "choice"]
    text: str
    who: str | None
    about: str
    die: Die | None
    pool: Die | None
    options: list[str]
    chances: list[float]


class Question(Asked):
    dice: list[int | None]
    answers: list[str]
    events: list[Event]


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
    phase: str
    question: Question | None


class Log(Answer):
    steps: list[Step]


class StepTaken(Step):
    fight: Board


class StepsTaken(Log):
    fight: Board


class Paused(Answer):
    """With `pause` or `wait`: the `question` that the step has stopped at. Nothing has been logged."""

    question: Question
    fight: Board | None = None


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
    effects: dict[str, float]
    bystanders: dict[str, float]
    reminders: list[str]
    can_spend: bool


class Target(Answer):
    name: str | None
    foe: bool
    do: str = ""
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
