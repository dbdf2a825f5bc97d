"""The library's lists, and a fighter as a card to pick from one."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any

from rich.console import RenderableType
from typing_extensions import TypedDict

from passado.core.fighter import Fighter
from passado.core.settings import HouseRules
from passado.files.writing import file_names
from passado.questions.profile import show
from passado.report.style import table
from passado.store.fights import SavedFight
from passado.store.items import Item

_MOST_CHANGES = 6


class Card(TypedDict):
    """A fighter in a list to pick from."""

    name: str
    game: str
    source: str
    weapons: list[str]
    gauges: list[dict[str, Any]]
    conditions: list[str]
    warnings: list[str]
    fields: dict[str, Any]
    """Those of its file, warnings and all. They can be sent back as a fighter."""


def card(fighter: Fighter, rules: HouseRules | None = None) -> Card:
    profile = show(fighter, rules=rules).to_json()
    return {
        "name": fighter.name,
        "game": fighter.game,
        "source": fighter.source,
        "weapons": [weapon["name"] for weapon in profile["weapons"] if weapon.get("name")],
        "gauges": profile["gauges"],
        "conditions": profile["conditions"],
        "warnings": profile["warnings"],
        "fields": fighter.to_json(),
    }


def file_name(fighter: Fighter) -> str:
    return file_names([fighter])[0]


def render_items(items: Sequence[Item], fights: Sequence[SavedFight] = ()) -> RenderableType:
    rows: list[tuple[str, ...]] = [
        (i.name, i.kind, i.game, str(i.revision), _local(i.deleted or i.changed)) for i in items
    ]
    rows += [(f.name, "fight", f.game, "", _local(f.deleted or f.changed)) for f in fights]
    return table(("Name", "Kind", "Game", ">Revision", "Last changed"), rows)


def render_versions(versions: Sequence[Item]) -> RenderableType:
    rows = ((str(v.revision), _local(v.changed), c) for v, c in zip(versions, changes(versions), strict=True))
    return table((">Revision", "Saved", "Changed"), rows)


def changes(versions: Sequence[Item]) -> list[str]:
    """What each version changed, in a line. They come the latest first."""
    lines = []
    for newer, older in pairwise(versions):
        found = list(_differences(_shown(older), _shown(newer), ""))
        more = f", and {len(found) - _MOST_CHANGES} more" * (len(found) > _MOST_CHANGES)
        lines.append(", ".join(found[:_MOST_CHANGES]) + more or "nothing")
    return [*lines, "first kept"]


def _shown(item: Item) -> dict[str, Any]:
    return item.fields | {"warnings": len(item.warnings) or None}


def _differences(old: Any, new: Any, path: str) -> Iterator[str]:
    if old == new:
        return
    before, after = _as_table(old), _as_table(new)
    if before is None or after is None or not (before or after):
        yield f"{path[1:]} {'none' if old is None else old} -> {'none' if new is None else new}"
        return
    for key in {**before, **after}:
        yield from _differences(before.get(key), after.get(key), f"{path}.{key}")


def _as_table(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, list):
        return dict(enumerate(value, 1))
    return (value or {}) if isinstance(value, Mapping | None) else None


def _local(time: str) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M}"
