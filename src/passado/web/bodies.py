"""What requests carry. A fighter is a sample, `my:NAME` or its fields, and never a file."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

import passado
from passado import BadInput
from passado.web.house import House

ORDERS = ("tactics", "targets", "morale")
_MOST_FACES = 1000


def _samples(schema: dict[str, Any]) -> None:
    schema["examples"] = passado.samples(next(iter(passado.installed_games())))[:2]


Table = dict[str, JsonValue]
GivenFighter = Annotated[
    str | dict[str, Any],
    Field(
        description="A bundled sample, `my:` and a name in the library, or the fields of a fighter file.",
        json_schema_extra=_samples,
    ),
]
GivenRules = Annotated[
    dict[str, Any] | Annotated[str, Field(pattern="^my:")],
    Field(default_factory=dict, description="Settings by name, or `my:NAME`, over the server's own."),
]
Typed = Annotated[str, Field(max_length=passado.Limits.phrase)]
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
Distance = Annotated[
    int | None, Field(description="The metres between the sides at the start. Left out, all are in reach.")
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


def fighter(given: GivenFighter) -> passado.Fighter:
    if isinstance(given, str) and given.startswith("my:"):
        return passado.Library().fighter(given)
    return passado.load(given, allow_files=False)


class Pair(Body):
    a: GivenFighter
    b: GivenFighter
    changes: Table = Field(default_factory=dict, alias="set")
    """Fields to change first, like `{"b.state.hp": 18}`."""
    hold: Literal["a", "b"] | None = None
    """Start with that fighter holding the other."""
    rules: GivenRules
    until: Until = "down"

    def fighters(self) -> tuple[passado.Fighter, passado.Fighter]:
        """An error's field starts with the fighter's letter."""
        edits: dict[str, dict[str, Any]] = {"a": {}, "b": {}}
        for path, value in self.changes.items():
            letter, _, field = path.partition(".")
            changes = {field: value} if field else value
            if letter not in edits or not isinstance(changes, dict):
                raise BadInput(f'"{path[:60]}" should start with a. or b.', "set")
            edits[letter] |= changes
        return _lettered("a", self.a, edits["a"]), _lettered("b", self.b, edits["b"])


def _lettered(letter: str, given: GivenFighter, changes: dict[str, Any]) -> passado.Fighter:
    try:
        return fighter(given).changed(changes) if changes else fighter(given)
    except BadInput as error:
        raise BadInput(error.problem, f"{letter}.{error.field}".rstrip(".")) from None


class Sides(Body):
    """An encounter file's fields. `a` and `b` are short for two sides of one fighter each."""

    kept: Typed | None = Field(None, alias="encounter")
    """One in the library, in place of all the rest but `rules` and `distance`."""
    sides: dict[str, Any] | None = None
    """Each side's fighters: samples, fields, or `{"fighter": ..., "count": 4}`."""
    a: GivenFighter | None = None
    b: GivenFighter | None = None
    players: list[str] | None = None
    """The sides that players run. Left out, it is the first, but they are not shown its numbers."""
    tactics: Orders
    targets: Orders
    morale: Orders
    distance: Distance = None
    cover: dict[str, int | Typed] = Field(default_factory=dict)
    """The cover that a side or a fighter starts behind, like `{"gang": 20}`."""
    rules: GivenRules

    def rules_of(self, encounter: passado.Encounter, house: House) -> passado.HouseRules:
        """The server's, under a kept encounter's, under the request's: as if its fields had been sent."""
        return house.rules(encounter.game) | encounter.rules | House().rules(encounter.game, self.rules)

    def encounter(self) -> passado.Encounter:
        """Without the request's `rules`, which go over the server's."""
        if self.kept is not None:
            if others := self.model_fields_set & set(Sides.model_fields) - {"kept", "rules", "distance"}:
                raise BadInput(f"a kept encounter has its own; leave out {min(others)}", "encounter")
            return passado.Library().encounter(self.kept).at(self.distance)
        pair = {side: [given] for side, given in (("a", self.a), ("b", self.b)) if given is not None}
        if len(pair) != (0 if self.sides else 2):
            raise BadInput("give either sides, or both a and b", "sides")
        sides = self.sides or pair
        given = self.model_dump(include=set(ORDERS))
        orders = {kind: o if isinstance(o, dict) else dict.fromkeys(sides, o) for kind, o in given.items()}
        return passado.Library().encounter(
            {
                "sides": sides,
                "players": self.players,
                "distance": self.distance,
                "cover": self.cover,
                **orders,
            }
        )
