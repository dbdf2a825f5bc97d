"""A fight's own copy of a sheet, which no later change to a file or to the library reaches."""

import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from passado.core.fighter import Fighter
from passado.store.defaults import as_meant


class Sheet(NamedTuple):
    """A fighter file without its state, as JSON, warnings and all. Copies of one mook share one."""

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


@lru_cache(maxsize=1024)
def with_old_defaults(sheet: Sheet, then: str) -> Sheet:
    """It keeps the id by which the log knows it."""
    return sheet._replace(text=json.dumps(as_meant(sheet.fields, json.loads(then))))
