"""Dotted paths into plain data, as `--set`, `--rule` and a roster's columns write them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from passado.core.errors import BadInput, suggest
from passado.core.input.spelling import find, whole

_MOST_PARTS = 32


def with_value(fields: Mapping[str, Any], path: str, value: object) -> dict[str, Any]:
    """A copy of plain data with one dotted path set, or removed if the value is None.

    A member of a list is picked by its name or by its place from 1: `weapons.sword.hands`, `weapons.1.hands`.
    """
    if path.count(".") >= _MOST_PARTS:
        raise BadInput(f"is past the limit of {_MOST_PARTS} parts", f"{path[:40]}...")
    changed: dict[str, Any] = _put(dict(fields), path.split("."), value, path)
    return changed


def with_values(fields: Mapping[str, Any], changes: Iterable[tuple[str, object]]) -> dict[str, Any]:
    changed = dict(fields)
    for path, value in changes:
        changed = with_value(changed, path, value)
    return changed


def _put(inside: Any, keys: list[str], value: object, path: str) -> Any:
    if not keys:
        return value
    key, rest = keys[0].strip(), keys[1:]
    if isinstance(inside, list) or (inside is None and key == "1" and rest):
        members = list(inside or ())
        names = [str(m.get("name", "")) if isinstance(m, Mapping) else "" for m in members]
        name = find(key, filter(None, names))
        place = names.index(name) if name else (whole(key) or 0) - 1
        if not 0 <= place <= len(members):
            choices = [*filter(None, names), *map(str, range(1, len(members) + 2))]
            raise BadInput(f'there is no "{key}" in this list; {suggest(key, choices)}', path)
        member = _put(members[place] if place < len(members) else None, rest, value, path)
        return [*members[:place], *([] if member is None else [member]), *members[place + 1 :]]
    if inside and not isinstance(inside, Mapping):
        above = path.rsplit(".", len(keys))[0]
        raise BadInput(f"{above} is one value, not a table; to make it one, first set it to nothing", path)
    table = dict(inside) if isinstance(inside, Mapping) else {}
    key = find(key, table) or key
    if value is None and not rest and key in table:
        del table[key]
    else:  # A None for a key that is not there stays, for validation to refuse if it is misspelt.
        table[key] = _put(table.get(key), rest, value, path)
    return table


def leaves(fields: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested tables as dotted paths with their values."""
    for key, value in fields.items():
        if isinstance(value, Mapping) and value:
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
