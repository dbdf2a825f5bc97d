"""What a step asks of a person when it cannot go on without them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import core_schema
from typing_extensions import TypedDict

from passado.core.errors import PassadoError
from passado.core.notes import Event
from passado.core.pool import Die, Pool
from passado.core.saved import AsObject, Saved

Working = tuple[Annotated[Event, AsObject(sparse=True)], ...]


class Range(TypedDict):
    """A die or a pool, and what it can come to."""

    name: str
    least: int
    most: int


def range_of(dice: Die | Pool) -> Range:
    least, most = (
        (dice.faces[0], dice.faces[-1]) if isinstance(dice, Die) else (len(dice.dice), sum(dice.dice))
    )
    return {"name": str(dice), "least": least, "most": most}


def _as_range(read: Callable[[Range], Die | Pool]) -> GetPydanticSchema:
    def schema(_: object, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        table = handler.generate_schema(Range)
        written = core_schema.plain_serializer_function_ser_schema(range_of, return_schema=table)
        return core_schema.no_info_after_validator_function(read, table, serialization=written)

    return GetPydanticSchema(schema)


_Die = Annotated[Die, _as_range(lambda die: Die(die["most"] - die["least"] + 1, die["least"]))]
_Pool = Annotated[Pool, _as_range(lambda pool: Pool.parse(pool["name"]))]


@dataclass(frozen=True)
class Question(Saved):
    """What a step is waiting for.

    After `pause`, repeat the step with one more of `dice` (None rolls) or `answers`.
    """

    kind: Literal["die", "choice"]
    text: str
    who: str | None
    """Whose die or decision it is. None is the GM's own."""
    die: _Die | None
    options: tuple[str, ...]
    dice: tuple[int | None, ...]
    """Every face so far, and any that were given ahead of their die."""
    answers: tuple[str, ...]
    events: Working
    """The working so far."""
    pool: _Pool | None = None
    """The dice that this one is the first of, if their total will do for them all."""
    chances: tuple[float, ...] = ()
    """For a choice of defences: that the attack lands against each."""
    about: str = ""
    """The action under way, without its numbers."""


class Paused(PassadoError):
    """A step needs a die or a decision. Nothing has been logged."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question

    def __str__(self) -> str:
        return f"waiting for {self.question.die or self.question.who}: {self.question.text}"
