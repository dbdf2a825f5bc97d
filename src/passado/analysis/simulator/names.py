"""Fighters' names inside a stance, which is plain data of the game's own making."""

from collections.abc import Callable, Collection
from dataclasses import is_dataclass
from enum import Enum
from typing import Any

# Stand-ins for real names, which hold no control characters.
STAND_INS = ME, FOE, OTHER = "\x01me", "\x01foe", "\x01other"


def mentions(value: Any, names: Collection[str]) -> bool:
    """Whether a name is anywhere in a value. One that cannot be looked into is taken to hold a name."""
    parts = [value]
    for part in parts:
        if not part or type(part) is int:
            continue
        if isinstance(part, tuple | frozenset):
            parts += part
        elif isinstance(part, str):
            if part in names:
                return True
        elif is_dataclass(part):
            parts += [getattr(part, field) for field in part.__dataclass_fields__]
        elif not isinstance(part, int | float | Enum):
            return True
    return False


def renamed(value: Any, rename: Callable[[str], str]) -> Any:
    """A value with each text in its tuples renamed."""
    if isinstance(value, str):
        return rename(value)
    if isinstance(value, tuple) and value:
        return tuple.__new__(type(value), [renamed(part, rename) for part in value])
    return value
