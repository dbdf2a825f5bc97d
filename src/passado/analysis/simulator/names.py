"""Fighters' names inside a stance, which is plain data of the game's own making."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

from passado.core.fighter import stem

# Stand-ins for real names, which hold no control characters.
ME, FOE, OTHER = "\x01me", "\x01foe", "\x01other"
UNKNOWN = "\x01unknown"
"""Stands for any name that may be hidden in an object that cannot be looked into."""

Swap = tuple[tuple[str, str], ...]
"""Old names with their new ones."""


class Names:
    """The names in a fight. Numbered namesakes, such as Ganger 1 and Ganger 2, make a family."""

    def __init__(self) -> None:
        self._known = {ME, FOE, OTHER}
        self._families: dict[str, list[str]] = {}
        self._found: dict[Any, frozenset[str]] = {}
        self._swapped: dict[tuple[Any, Swap], Any] = {}
        self._swaps: dict[frozenset[str], Swap] = {}

    def __len__(self) -> int:
        return len(self._found) + len(self._swapped) + len(self._swaps)

    def learn(self, names: Iterable[str]) -> None:
        self._known.update(names)
        by_stem: dict[str, list[str]] = {}
        for name in sorted(self._known):
            self._families[name] = by_stem.setdefault(stem(name) or name + "\x01", [])
            self._families[name].append(name)

    def within(self, stance: Any) -> frozenset[str]:
        if (found := self._found.get(stance)) is None:
            parts, names = [stance], set()
            for part in parts:
                if isinstance(part, tuple):
                    parts += part
                elif isinstance(part, str):
                    names.add(part)
                elif not (part is None or isinstance(part, int | float | Enum)):
                    names.add(UNKNOWN)
            found = self._found[stance] = frozenset(n for n in names if n in self._known or n == UNKNOWN)
        return found

    def to_eldest(self, names: frozenset[str]) -> Swap:
        """The swap that puts the first of each family in the place of these, in the same order."""
        if (swap := self._swaps.get(names)) is None:
            new: dict[str, str] = {}
            for name in () if UNKNOWN in names else sorted(names):
                new[name] = next(n for n in self._families[name] if n not in new.values())
            swap = self._swaps[names] = tuple(pair for pair in new.items() if pair[0] != pair[1])
        return swap

    def swapped(self, stance: Any, swap: Swap) -> Any:
        key = stance, swap
        if key not in self._swapped:
            self._swapped[key] = _swapped(stance, dict(swap))
        return self._swapped[key]


def _swapped(value: Any, new: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return new.get(value, value)
    if isinstance(value, tuple) and value:
        return tuple.__new__(type(value), [_swapped(part, new) for part in value])
    return value
