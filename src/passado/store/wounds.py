"""A sheet and its wounds are kept apart, so that correcting one never touches the other.

Wounds are the part of a `[state]` table that differs from an unhurt fighter's. Someone who was never hit has
none, and so is still at full health after their sheet improves.
"""

from collections.abc import Mapping
from typing import Any

from passado.core.errors import BadInput
from passado.core.fighter import Fighter
from passado.core.game import AnyGame
from passado.core.registry import make_game

Fields = Mapping[str, Any]


def sheet_of(fields: Fields) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key != "state"}


def wounds_of(fighter: Fighter, game: AnyGame | None = None) -> dict[str, Any]:
    """`game` is the one that they were hurt in, if its house rules may change what an unhurt fighter has."""
    if not (state := fighter.to_dict().get("state")):
        return {}
    game = game or make_game(fighter.game)
    unhurt = game.state(*fighter.with_state({}).enlist(game))
    return {key: value for key, value in state.items() if value != unhurt.get(key)}


def with_wounds(sheet: Fields, wounds: Fields) -> dict[str, Any]:
    """A fighter file. It leaves out what the sheet has no room for, such as a dropped weapon that is gone."""
    if wounds and not _fits(sheet, wounds) and _fits(sheet, {}):
        given, wounds = wounds, {}
        for key, value in given.items():
            if _fits(sheet, more := {**wounds, key: value}):
                wounds = more
    return {**sheet, "state": dict(wounds)} if wounds else dict(sheet)


def _fits(sheet: Fields, wounds: Fields) -> bool:
    try:
        Fighter.from_dict({**sheet, "state": wounds}).enlist(make_game(sheet["game"]))
    except BadInput:
        return False
    return True
