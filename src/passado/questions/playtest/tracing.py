"""Which settings some piece of work reads. One that it never reads cannot bear on it."""

from functools import cache
from typing import Any

from pydantic import BaseModel

from passado.core.game import AnyGame

_PRIVATE, _TRACE = "__pydantic_private__", "_trace"


def traced(game: AnyGame) -> tuple[AnyGame, set[str]]:
    """A copy of a game, and a set that gains the dotted name of each setting that the copy reads."""
    rules, read = game.rules.changed({}), set[str]()
    _watch(rules, "", read)
    return type(game)(rules), read


def _watch(table: BaseModel, prefix: str, read: set[str]) -> None:
    names = {}
    for name, field in type(table).model_fields.items():
        path = f"{prefix}{field.alias or name}"
        if isinstance(inner := getattr(table, name), BaseModel):
            _watch(inner, f"{path}.", read)
        else:
            names[name] = path
    # Not in the table's own dict, over which a rule may loop.
    object.__setattr__(table, _PRIVATE, {**(getattr(table, _PRIVATE) or {}), _TRACE: (names, read)})
    object.__setattr__(table, "__class__", _watchful(type(table)))


@cache
def _watchful(model: type[BaseModel]) -> type:
    def look_up(self: BaseModel, name: str) -> Any:
        names, read = (object.__getattribute__(self, _PRIVATE) or {}).get(_TRACE, ({}, set()))
        if name in names:
            read.add(names[name])
        return object.__getattribute__(self, name)

    return type(model.__name__, (model,), {"__getattribute__": look_up, "__module__": __name__})
