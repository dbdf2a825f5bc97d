"""The fields of a study file."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from passado.core.input.spec import Name, Spec

MOST_ENTRIES = 200
"""Of options, questions and the like, which are typed one by one."""

Fields = dict[str, Any]
Names = Annotated[tuple[Name, ...], Field(max_length=MOST_ENTRIES)]
Text = Annotated[str, Field(max_length=2000)]
Whole = Annotated[int, Field(ge=-(10**9), le=10**9)]


def _short_for(key: str) -> BeforeValidator:
    """Where a table is wanted, any other value stands for a table with this one key."""
    return BeforeValidator(lambda given: given if isinstance(given, Mapping) else {key: given})


def _as_list(given: object) -> object:
    return [given] if isinstance(given, str) else given


class ValuesFields(Spec):
    values: tuple[Any, ...] = ()
    start: Whole | None = Field(None, alias="from")
    to: Whole | None = None
    step: int = Field(1, ge=1, le=10**9)


class AxisFields(ValuesFields):
    set: Names = ()
    usual: Any = None


class OptionFields(Spec):
    do: Annotated[tuple[Text, ...], BeforeValidator(_as_list), Field(max_length=10)] = ()
    """The first of these that is legal. With none and no `duel`, it is the best on the whole menu."""
    actions: int = Field(1, ge=1, le=100)
    defend: Text | None = None
    score: Literal["damage", "hit", "win", "alive"] | None = None
    duel: Literal["solved", "searched", "simulated"] | None = None
    only: Names | None = None
    also: Names = ()
    tactics: Name | None = None
    foe_tactics: Name | None = None
    distance: int | None = Field(None, ge=0, le=1000)
    fights: int = Field(4000, ge=100, le=1_000_000)
    aside: bool = False

    @property
    def measure(self) -> str:
        return self.score or ("win" if self.duel else "damage")


class TrialFields(Spec):
    name: Name
    rules: Fields


class QuestionFields(Spec):
    ask: Annotated[Name, Field(max_length=200)] | None = None
    note: Text = ""
    problem: bool = True
    """False where an option is not meant to be the best in a fight."""

    find: Literal["unused", "overpriced", "useless"] | None = None
    worth: Name | None = None
    compare: Name | None = None
    tune: dict[Name, Name] | None = None
    readings: Names | None = None

    builds: Names = ()
    having: Names = ()
    opponents: Names = ()
    options: Names = ()
    defences: Names = ()
    at: Fields = Field(default_factory=dict)

    along: Name | None = None
    across: Name | None = None
    quote: tuple[Any, ...] = Field((), max_length=2)
    values: Annotated[ValuesFields, _short_for("values")] | None = None
    trials: tuple[TrialFields, ...] = Field((), max_length=4)


class HuntFields(Spec):
    budget: Text | Whole | None = None
    start: Annotated[Fields, _short_for("from")] | None = None
    field: Annotated[tuple[Name, ...], Field(max_length=8)] | None = None
    only: Names = ()
    without: Names = ()
    groups: dict[Name, Names] = Field(default_factory=dict, max_length=8)
    """Purchases that stand in for one another, and so are judged as one."""
    wares: dict[Name, Fields] = Field(default_factory=dict, max_length=50)
    effort: float = Field(1, ge=0.1, le=100)


Fighters = tuple[Annotated[Fields, _short_for("from")], ...]
Axes = Annotated[dict[Name, Annotated[AxisFields, _short_for("values")]], Field(max_length=20)]


class StudyFields(Spec):
    game: str
    name: Name | None = None
    about: Text = ""
    currency: Name = "credits"
    rules: Fields = Field(default_factory=dict)
    base: Annotated[Fields, _short_for("from")] = Field(default_factory=dict)
    choices: dict[Name, dict[Name, Fields]] = Field(default_factory=dict, max_length=MOST_ENTRIES)
    builds: Fighters = ()
    opponents: Fighters = ()
    options: dict[Name, Annotated[OptionFields, _short_for("do")]] = Field(
        default_factory=dict, max_length=MOST_ENTRIES
    )
    defences: dict[Name, Text] = Field(default_factory=dict, max_length=MOST_ENTRIES)
    grid: Axes = Field(default_factory=dict)
    range: Axes | None = None
    """What characters have, for judging a "never". Left out, it is the game's."""
    questions: tuple[QuestionFields, ...] = Field((), max_length=MOST_ENTRIES)
    hunt: HuntFields | bool = True
