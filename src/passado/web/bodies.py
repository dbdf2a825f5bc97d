"""What requests carry. A fighter is a sample or its fields, and never a file on the server."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

import passado
from passado.core.errors import BadInput
from passado.core.input.paths import leaves
from passado.core.input.phrases import LONGEST_PHRASE
from passado.core.registry import game_ids
from passado.files.documents import check_nesting
from passado.files.encounters import Encounter, load_encounter

_MOST_FACES = 1000


def _samples(schema: dict[str, Any]) -> None:
    schema["examples"] = passado.samples(game_ids()[0])[:2]


GivenFighter = Annotated[
    str | dict[str, Any],
    Field(description="A bundled sample, or the fields of a fighter file.", json_schema_extra=_samples),
]
GivenRules = Annotated[
    dict[str, Any], Field(default_factory=dict, description="Settings by name, over the server's own.")
]
Typed = Annotated[str, Field(max_length=LONGEST_PHRASE)]
Faces = Annotated[
    Annotated[str, Field(max_length=4 * _MOST_FACES)]
    | Annotated[list[int | None], Field(max_length=_MOST_FACES)],
    Field(description='Faces from real dice, as `"7,4,?,5"` or `[7, 4, null, 5]`. The rest are rolled.'),
]
Orders = Annotated[
    dict[str, Any] | Typed | float,
    Field(default_factory=dict, description="One order for everyone, or one for each side or fighter named."),
]
Seed = Annotated[int | None, Field(ge=0, le=2**63 - 1, description="The same rolls again.")]
Until = Annotated[Literal["down", "dead"], Field(description="When a fighter has lost.")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


def fighter(given: GivenFighter) -> passado.Fighter:
    return passado.load(given, allow_files=False)


class Pair(Body):
    a: GivenFighter
    b: GivenFighter
    changes: dict[str, Any] = Field(default_factory=dict, alias="set")
    """Fields to change first, like `{"b.state.hp": 18}`."""
    hold: Literal["a", "b"] | None = None
    """Start with that fighter holding the other."""
    rules: GivenRules
    until: Until = "down"

    def fighters(self) -> tuple[passado.Fighter, passado.Fighter]:
        """An error's field starts with the fighter's letter."""
        check_nesting("set", self.changes)
        edits: dict[str, dict[str, Any]] = {"a": {}, "b": {}}
        for path, value in leaves(self.changes):
            letter, _, field = path.partition(".")
            if letter not in edits or not field:
                raise BadInput(f'"{path[:60]}" should start with a. or b.', "set")
            edits[letter][field] = value
        return _lettered("a", self.a, edits["a"]), _lettered("b", self.b, edits["b"])


def _lettered(letter: str, given: GivenFighter, changes: dict[str, Any]) -> passado.Fighter:
    try:
        return fighter(given).changed(changes) if changes else fighter(given)
    except BadInput as error:
        raise BadInput(error.problem, f"{letter}.{error.field}".rstrip(".")) from None


class Sides(Body):
    """An encounter file's fields. `a` and `b` are short for two sides of one fighter each."""

    sides: dict[str, Any] | None = None
    """Each side's fighters: samples, fields, or `{"fighter": ..., "count": 4}`."""
    a: GivenFighter | None = None
    b: GivenFighter | None = None
    players: list[str] | None = None
    """The sides that players run. Left out, the first."""
    tactics: Orders
    targets: Orders
    morale: Orders
    rules: GivenRules

    def encounter(self) -> Encounter:
        """Without its `rules`, which go over the server's."""
        pair = {side: [given] for side, given in (("a", self.a), ("b", self.b)) if given is not None}
        if len(pair) != (0 if self.sides else 2):
            raise BadInput("give either sides, or both a and b", "sides")
        sides = self.sides or pair
        given = {"tactics": self.tactics, "targets": self.targets, "morale": self.morale}
        orders = {kind: o if isinstance(o, dict) else dict.fromkeys(sides, o) for kind, o in given.items()}
        return load_encounter({"sides": sides, "players": self.players, **orders}, allow_files=False)
