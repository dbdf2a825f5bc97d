"""What all rows share: lasting ids, times, and checksums, since SQLite would not notice a changed digit."""

import json
import secrets
import zlib
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

FIGHT_COLUMNS = ("id", "uid", "name", "steps", "undone", "revision", "recency", "changed", "deleted")
ITEM_COLUMNS = ("id", "uid", "kind", "game", "name", "revision", "changed", "deleted")

_encode = json.JSONEncoder(default=repr).encode  # Damage can turn any column into bytes.


def new_uid() -> str:
    return secrets.token_hex(8)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def written(fields: Mapping[str, Any]) -> tuple[str, int]:
    """JSON and its checksum."""
    text = json.dumps(fields, separators=(",", ":"))
    return text, checksum(text)


def seal(row: Any, columns: tuple[str, ...]) -> int:
    """The checksum of a row's own columns: its name, its counters and its times."""
    return checksum(_encode([row[column] for column in columns]))


def searchable(text: str) -> str:
    """Text as it is compared. A lone surrogate, which SQLite refuses, matches nothing that is kept."""
    return text.casefold().encode(errors="replace").decode()
