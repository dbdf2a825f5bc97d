"""A fighter as a fight saves one: a side, the fight's own copy of the sheet, and a `[state]` table."""

import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from passado.core.fighter import Fighter
from passado.core.game import AnyGame
from passado.core.state import Combatant


class Sheet(NamedTuple):
    """A fighter file without its state, as JSON. Copies of one mook share one."""

    id: str
    text: str

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Sheet":
        text = json.dumps({key: value for key, value in fields.items() if key != "state"})
        return cls(hashlib.sha256(text.encode()).hexdigest()[:16], text)

    @property
    def fields(self) -> dict[str, Any]:
        return dict(json.loads(self.text))

    def fighter(self, state: Mapping[str, Any], source: str = "") -> Fighter:
        return Fighter.from_dict({**self.fields, "state": state}, source)


class Member(NamedTuple):
    side: str
    sheet: Sheet
    state: dict[str, Any]
    combatant: Combatant
    """What the sheet and state stand for."""

    @classmethod
    def of(cls, game: AnyGame, name: str, side: str, sheet: Sheet, state: dict[str, Any]) -> "Member":
        return cls(side, sheet, state, _enlist(game, name, sheet, json.dumps(state)))

    def to_json(self) -> dict[str, Any]:
        return {"side": self.side, "sheet": self.sheet.id, "state": self.state}


@lru_cache(maxsize=4096)
def _enlist(game: AnyGame, name: str, sheet: Sheet, state: str) -> Combatant:
    """Remembered, so that a step validates only those whom it changed."""
    return sheet.fighter(json.loads(state), name).enlist(game, name)
