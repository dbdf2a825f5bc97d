"""Dice as data: one die, or a pool such as 2d10+4."""

import re
from typing import NamedTuple

from passado.core.errors import BadInput
from passado.core.input.spelling import plain

MOST_DICE = 30
MOST_SIDES = 100
MOST_FLAT = 1000

_TERM = r"(?:\d{0,9}d\d{1,9}|\d{1,9})"
_POOL = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", re.ASCII)


class Die(NamedTuple):
    sides: int
    lowest: int = 1

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)

    def read(self, shown: int) -> int | None:
        """The face that was meant, if any. Real dice show 10 as 0, and percentile dice 100 as 00."""
        if shown in self.faces:
            return shown
        if self.sides in (10, 100) and shown in (0, self.sides):
            return self.sides - shown
        return None

    def __str__(self) -> str:
        return f"d{self.sides}"


class Pool(NamedTuple):
    """Dice to roll together, as the number of sides of each, and a flat amount to add."""

    dice: tuple[int, ...] = ()
    flat: int = 0

    @classmethod
    def of(cls, count: int, sides: int, flat: int = 0) -> "Pool":
        return cls((sides,) * count, flat)

    @classmethod
    def parse(cls, text: str) -> "Pool":
        """Read `3d6`, `D4`, `2d12 + d4`, `2d10+4` or `5`."""
        terms = re.sub(r" ?([+d-]) ?", r"\1", plain(text).casefold())
        if not _POOL.fullmatch(terms):
            raise BadInput(f'"{text[:40]}" is not dice; write them like 3d6 or 2d10+4')
        dice: list[int] = []
        flat = 0
        for sign, count, d, sides in re.findall(r"([+-]?)(?=[\dd])(\d*)(d?)(\d*)", terms):
            if not d:
                flat += int(sign + count)
            elif sign == "-":
                raise BadInput(f'"{text[:40]}" subtracts dice; only a flat number can be subtracted')
            elif len(dice) + int(count or 1) > MOST_DICE or not 2 <= int(sides) <= MOST_SIDES:
                raise BadInput(
                    f'"{text[:40]}" is past the limit of {MOST_DICE} dice of 2 to {MOST_SIDES} sides'
                )
            else:
                dice += [int(sides)] * int(count or 1)
        if abs(flat) > MOST_FLAT:
            raise BadInput(f'"{text[:40]}" is past the limit of {MOST_FLAT} for a flat amount')
        return cls(tuple(dice), flat)

    def plus(self, other: "Pool | int") -> "Pool":
        if isinstance(other, int):
            return Pool(self.dice, self.flat + other)
        return Pool(self.dice + other.dice, self.flat + other.flat)

    @property
    def mean(self) -> float:
        return sum(sides + 1 for sides in self.dice) / 2 + self.flat

    def __str__(self) -> str:
        text = "+".join(f"{self.dice.count(sides)}d{sides}" for sides in dict.fromkeys(self.dice))
        if not text:
            return str(self.flat)
        return f"{text}{self.flat:+}" if self.flat else text
