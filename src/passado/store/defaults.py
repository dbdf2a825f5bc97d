"""A stored sheet keeps its meaning when a later release changes a default.

Beside the fields that were given, the store keeps the sheet in full. Where the same fields would now come
to something else, the old value is read back as if it had been given.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from passado.core.errors import BadInput
from passado.core.fighter import Fighter


def in_full(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The sheet with today's defaults, or nothing if its game is not here to read it."""
    with suppress(BadInput):
        spec = Fighter.from_dict(fields).spec
        return spec.model_dump(mode="json", by_alias=True, exclude_none=True, exclude={"state"})
    return {}


def as_meant(fields: Mapping[str, Any], then: Mapping[str, Any]) -> dict[str, Any]:
    """`then` is what `in_full` gave when the fields were stored."""
    today = in_full(fields)
    return dict(_restored(fields, then, today) if today else fields)


def _agree(then: Any, today: Any) -> bool:
    """A field that has been added since is no disagreement."""
    if isinstance(then, Mapping) and isinstance(today, Mapping):
        return all(_agree(then[key], today.get(key)) for key in then)
    if isinstance(then, list) and isinstance(today, list):
        return len(then) == len(today) and all(map(_agree, then, today))
    return bool(then == today)


def _restored(given: Any, then: Any, today: Any) -> Any:
    if all(isinstance(table, Mapping) for table in (given or {}, then, today)):
        given = given or {}
        moved = (key for key in then if not _agree(then[key], today.get(key)))
        return {**given, **{key: _restored(given.get(key), then[key], today.get(key)) for key in moved}}
    if all(isinstance(members, list) and len(members) == len(then) for members in (then, given, today)):
        return list(map(_restored, given, then, today))
    return then
