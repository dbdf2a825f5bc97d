"""One entry in a fight's log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from passado.core.notes import Event

Kind = Literal["new", "do", "next", "gm", "add", "remove"]


@dataclass(frozen=True)
class Step:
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
    """What the target lost."""
    effects: tuple[str, ...] = ()
    number: int = 0
    """The start of the fight is step 0."""
    round: int = 0
    after: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The `[state]` table of each fighter whom it changed."""
    events: tuple[Event, ...] = ()
    dice: tuple[int, ...] = ()
    answers: tuple[str, ...] = ()
    seed: int = 0

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "effects": list(self.effects),
            "events": [event.to_json() for event in self.events],
            "dice": list(self.dice),
            "answers": list(self.answers),
        }

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Step":
        tuples: dict[str, Any] = {key: tuple(fields[key]) for key in ("effects", "dice", "answers")}
        tuples["events"] = tuple(map(Event.from_json, fields["events"]))
        return cls(**{**fields, **tuples})
