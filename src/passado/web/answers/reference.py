"""Games, their rules and forms, and fighters."""

from typing import Any, Literal

from pydantic import ConfigDict, Field

from passado.web.answers import Answer, Fields


class Gauge(Answer):
    label: str
    left: int
    most: int


class Card(Answer):
    """A fighter in a list to pick from."""

    name: str
    game: str
    source: str
    weapons: list[str]
    gauges: list[Gauge]
    conditions: list[str]
    warnings: list[str]
    fields: Fields
    """They can be sent back as a fighter."""


class SideCards(Answer):
    name: str
    players: bool
    fighters: list[Card]


class Profile(Answer):
    """The sheet's own fields, and what follows from them."""

    model_config = ConfigDict(extra="allow")
    weapons: list[Fields]
    state: Fields
    gauges: list[Gauge]
    conditions: list[str]
    warnings: list[str]


class CheckedSheet(Answer):
    show: Profile
    card: Card
    toml: str
    file: str


class FileRead(Answer):
    kind: Literal["fighters", "encounter", "rules", "fight", "library"]
    fighters: list[Card]
    problems: list[str]
    sides: list[SideCards] = Field([])
    rules: Fields = Field({})


class Game(Answer):
    id: str
    title: str
    house_rules: str
    """The name of those that the server was started with."""
    moves: bool
    """Whether its fights can start at a `distance`."""
    samples: list[Card]


class Games(Answer):
    games: list[Game]


class Rule(Answer):
    id: str
    source: str
    text: str


class Setting(Answer):
    name: str
    value: Any
    choices: list[Any]
    text: str


class Word(Answer):
    """A `key=value` word of a phrase. A form also says how to offer it."""

    model_config = ConfigDict(extra="allow")
    name: str
    help: str
    kind: str
    choices: list[str]


class Verb(Answer):
    model_config = ConfigDict(extra="allow")
    name: str
    help: str
    item: bool
    words: list[Word]


class Replaceable(Answer):
    name: str
    arguments: list[str]
    text: str


class Rulebook(Answer):
    game: str
    title: str
    rules: list[Rule]
    settings: list[Setting]
    actions: list[Verb]
    defences: list[Verb]
    steps: list[Replaceable]
    samples: list[str]


class FormField(Answer):
    key: str
    label: str
    help: str
    required: bool
    common: bool
    kind: Literal["number", "dice", "flag", "choice", "choices", "words", "text", "table", "list"]
    choices: list[str] = Field([])
    default: Any = None
    fields: list["FormField"] = Field([])
    blank: Fields = Field({})


class Form(Answer):
    fields: list[FormField]
    blank: Fields
    verbs: list[Verb]
    defences: list[Verb]
    scene: list[Word]
    extras: list[str]
    styles: list[str]
    reserve: str
    """The game's name for the points that `save` keeps unspent, if it has any."""
    moves: bool
    """Whether its fights can start at a `distance`."""
    holds: bool


class BundledStudy(Answer):
    id: str
    game: str
    name: str
    about: str


class Studies(Answer):
    studies: list[BundledStudy]
