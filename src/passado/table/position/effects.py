"""What the table tracks beside a game's own state: the GM's timed effects, and held actions."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field, NonNegativeInt, computed_field

_Modifier = Annotated[int, Field(ge=-2000, le=2000)]


@dataclass(frozen=True)
class Effect:
    """A named modifier on a fighter's rolls; with no numbers, a condition for the GM to remember."""

    name: str
    on: str
    attack: _Modifier = 0
    defence: _Modifier = 0
    ends_in: NonNegativeInt | None = None
    """A round. None lasts until it is cleared."""
    ends_at: str | None = None
    """At the start of whose turn in that round. None is the round's end."""
    seen: bool | None = None
    """Whether players are shown its name. None shows it only on their own fighters."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return str(self)

    def __str__(self) -> str:
        rolls = {"attack": self.attack, "defence": self.defence}
        details = [f"{value:+} to {roll}" for roll, value in rolls.items() if value]
        if self.ends_in is not None:
            moment = f"{self.ends_at}'s turn in" if self.ends_at else "the end of"
            details.append(f"until {moment} round {self.ends_in}")
        return f"{self.name} ({', '.join(details)})" if details else self.name


class Wait(NamedTuple):
    """A turn that its fighter has left open, to finish out of turn."""

    note: str = ""
    used: bool = False

    def __str__(self) -> str:
        if self.used:
            return "taking a held action"
        return f"holding an action: {self.note}" if self.note else "holding an action"
