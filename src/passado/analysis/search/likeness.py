"""How alike two states are, judged from their plain data alone.

A state's traits are bits, so that the distance between two is the count of the bits in which they differ.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, is_dataclass
from functools import cache
from typing import Any

from passado.analysis.model.numbering import Numbering

_RUNGS = (1, 2, 3, 4, 6, 9, 14, 20, 40)
"""A number has a trait for each of these that it reaches, so that near numbers are alike."""
WEAR_COUNTS = 12
"""An item's own state counts for more than where it is, or a broken shield would stand in as a whole one, and
block for ever."""


class Traits:
    def __init__(self) -> None:
        self._bits = Numbering[Any]()
        self.of = cache(self._of)

    def _of(self, label: object, value: Any, weight: int = 1) -> int:
        bits = 0
        if hasattr(value, "_fields"):
            for place, part in enumerate(value):
                bits |= self.of((label, place), part, weight)
            return bits
        for trait in _traits((label,), value):
            for copy in range(weight):
                bits |= 1 << self._bits[trait, copy]
        return bits


def nearest(traits: int, others: Iterable[int], numbers: Sequence[int]) -> tuple[int, int]:
    """The least distance, and the number that goes with it."""
    distances = [(traits ^ other).bit_count() for other in others]
    least = min(distances)
    return least, numbers[distances.index(least)]


def _traits(path: tuple[Any, ...], value: Any) -> Iterator[Any]:
    if is_dataclass(value) and not isinstance(value, type):
        value = tuple(enumerate(astuple(value)))
    if hasattr(value, "_fields"):
        for place, part in enumerate(value):
            yield from _traits((*path, place), part)
    elif isinstance(value, tuple | frozenset):
        for member in filter(None, value):
            if isinstance(member, tuple):
                yield from ((member, copy) for copy in range(WEAR_COUNTS))
            yield from ((path, member[0] if isinstance(member, tuple) else member, copy) for copy in (0, 1))
    elif isinstance(value, int):
        yield from ((path, rung) for rung in _RUNGS if value >= rung)
        yield from [(path, value, 0)] * (value not in (0, 1))
    elif value:
        yield path, value
