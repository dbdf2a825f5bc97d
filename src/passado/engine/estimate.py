"""Measured figures. One function estimates, one compares on the same dice, and one ranks."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Results = NDArray[np.float64]
    """One number for each fight."""

T = TypeVar("T", bound=Hashable)

Z = 1.959963984540054
"""Standard errors in a 95% margin."""
GROWTH = 3
"""Each stage of a race multiplies the fights by this, and divides the entrants by it."""


@dataclass(frozen=True)
class Estimate:
    """A mean over some fights. 19 times in 20, the true mean is within `margin` of it.

    An exact figure has no fights and no margin.
    """

    value: float
    margin: float = 0.0
    fights: int = 0


def estimate(total: float, squares: float, fights: int, span: float = 1.0) -> Estimate:
    """From the sum of some samples and of their squares. One sample could differ from another by `span`.

    The margin reaches the far end of a score interval. For a share that is Wilson's interval, so what was
    never seen is not called impossible.
    """
    mean, pull = total / fights, Z * Z / fights
    variance = max(0.0, squares / fights - mean * mean)
    half = sqrt(pull * variance + (pull * span / 2) ** 2)
    shift = pull * sqrt(max(0.0, span * span / 4 - variance))
    return Estimate(mean, (half + shift) / (1 + pull), fights)


def mean_of(samples: "Results", span: float = 1.0) -> Estimate:
    return estimate(float(samples.sum()), float((samples * samples).sum()), len(samples), span)


def compare(one: "Results", other: "Results") -> Estimate:
    """How much higher the first is, over the fights that both have played. Those met the same dice."""
    fights = min(len(one), len(other))
    return mean_of(one[:fights] - other[:fights])


def race(
    entrants: Sequence[T], play: Callable[[Sequence[T], int], Mapping[T, "Results"]], first: int, most: int
) -> list[T]:
    """The entrants, best first, by successive halving. `play(some, fights)` gives their scores.

    The first entrant is the one to beat: it is never dropped, and it wins a tie.
    """
    left, dropped, fights = list(entrants), list[T](), first
    while left:
        scores = play(left, fights)
        left.sort(key=lambda entrant: (-round(float(scores[entrant].mean()), 9), entrants.index(entrant)))
        behind = {entrant: compare(scores[left[0]], scores[entrant]) for entrant in left}
        hopeful = [entrant for entrant in left if behind[entrant].value <= behind[entrant].margin]
        kept = {entrants[0], *hopeful[: max(2, ceil(len(left) / GROWTH))]}
        if fights >= most or len(kept) == 1:
            return left + dropped
        left, dropped = [e for e in left if e in kept], [e for e in left if e not in kept] + dropped
        fights = min(most, fights * GROWTH)
    return []


def most_fights(margin: float) -> int:
    """The number of fights that is enough to bring any share within this margin."""
    return ceil((Z / 2 / margin) ** 2) + 4
