"""Counting what happened, and how sure the counts make us. Counts are whole, so they add up in any order."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from passado.engine.estimate import Estimate, estimate


def share(count: int, fights: int) -> Estimate:
    return estimate(count, count, fights)


def mean(counts: Mapping[int, int], span: float) -> Estimate:
    total, squares = (sum(value**power * count for value, count in counts.items()) for power in (1, 2))
    return estimate(total, squares, sum(counts.values()), span)


@dataclass
class Tally:
    """Sides and fighters go by their place in the scenario."""

    fights: int = 0
    wins: Counter[int | None] = field(default_factory=Counter)
    any_down: Counter[int] = field(default_factory=Counter)
    down: Counter[int] = field(default_factory=Counter)
    quit: Counter[int] = field(default_factory=Counter)
    health: Counter[tuple[int, int]] = field(default_factory=Counter)
    """By fighter and HP left."""
    rounds: Counter[int] = field(default_factory=Counter)
    """Of the fights that someone won."""

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        for name, counts in vars(other).items():
            if isinstance(counts, Counter):
                getattr(self, name).update(counts)

    def margin(self) -> float:
        """The widest margin of any chance."""
        counts = (*self.wins.values(), *self.any_down.values(), *self.down.values(), *self.quit.values())
        return max(share(count, self.fights).margin for count in counts)
