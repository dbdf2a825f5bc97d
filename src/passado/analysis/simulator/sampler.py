"""Dice that sample. What they draw never depends on what they remember, so a seed always holds."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, Generic, NamedTuple, TypeVar

from passado.core.dice import Dice
from passado.core.enumerator import Chances, Enumerator
from passado.core.pool import Die, Pool

T = TypeVar("T")
Uniform = Callable[[], float]


class Lottery(NamedTuple, Generic[T]):
    """Results laid along the line from 0 to 1. `bounds` are the places where one gives way to the next."""

    bounds: Sequence[float]
    results: Sequence[T]

    @classmethod
    def of(cls, chances: Chances[T]) -> "Lottery[T]":
        bounds = [weight / chances.total for weight in accumulate(chances.weights.values())]
        return cls(bounds[:-1], list(chances.weights))

    def draw(self, uniform: Uniform) -> T:
        return self.results[bisect(self.bounds, uniform()) if self.bounds else 0]

    def chances(self) -> list[tuple[T, float]]:
        edges = [0.0, *self.bounds, 1.0]
        return [(result, edges[i + 1] - edges[i]) for i, result in enumerate(self.results)]


class Fork:
    """A draw that a rule makes once it has been given `taken`.

    Each branch leads to the next fork, to the rule's result, or to None if no fight has gone that way yet.
    """

    __slots__ = ("bounds", "branches", "results", "taken")

    def __init__(self, lottery: Lottery[Any], taken: tuple[Any, ...]) -> None:
        self.bounds, self.results = lottery
        self.taken = taken
        self.branches: list[Any] = [None] * len(self.results)


class Sampler(Dice):
    """Samples the enumerator's steps, and records the way through a rule as a tree of forks.

    Most bodies are met only a few times, so following one path of a rule is far cheaper than enumerating it.
    """

    def __init__(self, enumerator: Enumerator) -> None:
        self._enumerator = enumerator
        self._lotteries: dict[Any, Lottery[Any]] = {}
        self.size = 0
        """In the units of `Memory.size`."""
        self._uniform: Uniform = float
        self._taken: list[Any] = []
        self._depth = 0
        self._branches: Any = None
        self._branch: Any = None

    def grow(
        self, uniform: Uniform, branches: Any, branch: Any, taken: Sequence[Any], rule: Callable[[Dice], T]
    ) -> T:
        """Run a rule on from the results already `taken`, and hang the new path on `branches[branch]`."""
        self._uniform, self._taken, self._depth = uniform, list(taken), 0
        self._branches, self._branch = branches, branch
        result = rule(self)
        self._branches[self._branch] = result
        return result

    def roll(self, die: Die, purpose: str) -> int:
        face: int = self._next(_faces, die)
        return face

    def fold(self, pool: Pool, purpose: str, add: Callable[[T, int], T], start: T) -> T:
        result: T = self._next(Enumerator.folded, pool, add, start)
        return result

    def step(self, rule: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        result: T = self._next(Enumerator.chances, rule, *args)
        return result

    def reroll(self, rule: Callable[..., T | None], /, *args: Any, **kwargs: Any) -> T:
        result: T = self._next(Enumerator.rerolled, rule, *args)
        return result

    def _next(self, *question: Any) -> Any:
        self._depth += 1
        if self._depth <= len(self._taken):
            return self._taken[self._depth - 1]
        if (lottery := self._lotteries.get(question)) is None:
            ask, *args = question
            lottery = self._lotteries[question] = Lottery.of(ask(self._enumerator, *args))
            self.size += 4 + 2 * len(lottery.results)
        branch = 0
        if lottery.bounds:
            fork = self._branches[self._branch] = Fork(lottery, tuple(self._taken))
            self._branches = fork.branches
            self.size += 1
            self._branch = branch = bisect(lottery.bounds, self._uniform())
        self._taken.append(lottery.results[branch])
        return lottery.results[branch]


def _faces(enumerator: Enumerator, die: Die) -> Chances[int]:
    return Chances(dict.fromkeys(die.faces, 1), die.sides)
