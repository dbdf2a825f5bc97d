"""A fighter's sheet with what follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, cast

from pydantic import model_serializer, with_config
from typing_extensions import TypedDict

from passado.core.registry import make_game
from passado.core.result import Result
from passado.core.saved import AsObject
from passado.core.state import Gauge
from passado.files.fighters import FighterSource, load
from passado.files.house_rules import RulesSource, as_house_rules

Gauges = tuple[Annotated[Gauge, AsObject()], ...]


@with_config(extra="allow")
class _Sheet(TypedDict):
    """The sheet's own fields, and what follows from them."""

    weapons: list[dict[str, Any]]
    state: Mapping[str, Any]
    gauges: Gauges
    conditions: tuple[str, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Profile(Result):
    name: str
    title: str
    """The game's."""
    fields: Mapping[str, Any]
    """The sheet with defaults filled in, what the game derives from it, and `weapons`."""
    state: Mapping[str, Any]
    gauges: Gauges
    conditions: tuple[str, ...]
    warnings: tuple[str, ...]

    @model_serializer
    def _flat(self) -> _Sheet:
        found = {part: getattr(self, part) for part in ("state", "gauges", "conditions", "warnings")}
        return cast(_Sheet, {"weapons": [], **self.fields, **found})


def show(fighter: FighterSource, *, rules: RulesSource = None) -> Profile:
    """A sheet with its derived values, its state, and anything that looks odd."""
    loaded = load(fighter)
    game = make_game(loaded.game, as_house_rules(rules))
    view, body = loaded.enlist(game)
    fields = game.describe(loaded.spec)
    warnings = (*loaded.warnings, *fields.pop("warnings", ()))
    return Profile(
        name=loaded.name,
        title=game.title,
        fields=fields,
        state=game.state(view, body),
        gauges=tuple(game.gauges(view.sheet, body)),
        conditions=tuple(game.conditions(view, body)),
        warnings=tuple(dict.fromkeys(warnings)),
    )
