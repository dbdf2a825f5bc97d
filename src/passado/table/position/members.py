"""A fighter as a fight saves one: a side, the fight's own copy of the sheet, and a `[state]` table."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from passado.core.game import AnyGame
from passado.core.state import Combatant
from passado.store.sheets import Sheet


class Member(NamedTuple):
    side: str
    sheet: Sheet
    state: dict[str, Any]
    combatant: Combatant
    """What the sheet and state stand for."""
    origin: str = ""
    """The id of the library's fighter whom they came from, if any."""

    @classmethod
    def of(
        cls, game: AnyGame, name: str, side: str, sheet: Sheet, state: dict[str, Any], origin: str = ""
    ) -> "Member":
        return cls(side, sheet, state, _enlist(game, name, sheet, json.dumps(state)), origin)

    def to_json(self) -> dict[str, Any]:
        saved = {"side": self.side, "sheet": self.sheet.id, "state": self.state}
        return saved | {"origin": self.origin} if self.origin else saved


@lru_cache(maxsize=4096)
def _enlist(game: AnyGame, name: str, sheet: Sheet, state: str) -> Combatant:
    """Remembered, so that a step validates only those whom it changed."""
    return sheet.fighter(json.loads(state), name).enlist(game, name)
