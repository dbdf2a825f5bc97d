"""One entry in a fight's log."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, NonNegativeInt

from passado.core.saved import AsObject, Saved
from passado.table.dice.question import Working

Kind = Literal["new", "do", "next", "gm", "add", "remove"]


class Aside(NamedTuple):
    """Something that befell one fighter in the course of a step: a Death Save, or their share of a blast."""

    name: str
    verdict: str
    told: str
    damage: int


@dataclass(frozen=True)
class Step(Saved):
    """What was done and what came of it, as it was recorded at the time."""

    kind: Kind
    do: str
    verdict: str
    told: str = ""
    """The verdict without its numbers, for players. Empty if they are told nothing."""
    actor: str | None = None
    target: str | None = None
    defend: str | None = None
    hit: bool | None = None
    """For an action: whether it landed, even for no damage, or its contest was won."""
    damage: int = 0
    """What the target lost, or was dealt when they had nothing left to lose."""
    effects: tuple[str, ...] = ()
    number: NonNegativeInt = 0
    """The start of the fight is step 0."""
    round: NonNegativeInt = 0
    after: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The `[state]` table of each fighter whom it changed."""
    events: Working = ()
    dice: tuple[int, ...] = ()
    answers: tuple[str, ...] = ()
    seed: int = 0
    asides: Annotated[tuple[Annotated[Aside, AsObject()], ...], Field(exclude_if=lambda some: not some)] = ()
    """Each is a sentence of `verdict`, and of `told`, too."""
    unasked: Annotated[bool, Field(exclude_if=lambda unasked: not unasked)] = False
    """Whether the defence was picked for the target, and nobody was asked."""
    automatic: Annotated[bool, Field(exclude_if=lambda automatic: not automatic)] = False
    """Whether a tactic took the step, and no person."""

    def with_asides(self, asides: tuple[Aside, ...]) -> "Step":
        return replace(
            self,
            verdict=" ".join(filter(None, (self.verdict, *(aside.verdict for aside in asides)))),
            told=" ".join(filter(None, (self.told, *(aside.told for aside in asides)))),
            asides=self.asides + asides,
        )
