"""The reader that follows every face of every die, with integer weights."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from passado.core.dice import Dice
from passado.core.pool import Die, Pool

T = TypeVar("T")
P = ParamSpec("P")


class Chances(NamedTuple, Generic[T]):
    """An exact distribution: each result's chance is its weight over the total."""

    weights: Mapping[T, int]
    total: int

    def fractions(self) -> dict[T, Fraction]:
        return {result: Fraction(weight, self.total) for result, weight in self.weights.items()}


def merge(by_total: Mapping[int, Mapping[T, int]]) -> Chances[T]:
    """Bring weights that are out of different totals to one total, in lowest terms."""
    common = lcm(*by_total)
    merged: dict[T, int] = {}
    for total, weights in by_total.items():
        scale = common // total
        for result, weight in weights.items():
            merged[result] = merged.get(result, 0) + weight * scale
    if (factor := gcd(*merged.values())) > 1:
        for result in merged:
            merged[result] //= factor
    return Chances(merged, common // factor)


class Enumerator:
    """Works out the exact chances of rules. It remembers every step, so share one between like questions."""

    def __init__(self) -> None:
        self._known: dict[tuple[Any, ...], Chances[Any]] = {}

    def __len__(self) -> int:
        """How many steps it remembers."""
        return len(self._known)

    def chances(
        self, rule: Callable[Concatenate[Dice, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Chances[T]:
        """Every result of `rule(dice, *args)`."""
        key = (rule, args)
        if (known := self._known.get(key)) is None:
            known = self._known[key] = Retracer(self).explore(rule, args)
        return known

    def chained(self, first: tuple[Any, ...], then: tuple[Any, ...]) -> Chances[Any]:
        """Every result of a rule that takes a step's result last. Each is given with its arguments."""
        firsts = self.chances(*first)
        by_total: defaultdict[int, dict[Any, int]] = defaultdict(dict)
        for between, before in firsts.weights.items():
            step = *then, between
            lasts, total = self.chances(*step)
            weights = by_total[firsts.total * total]
            for result, weight in lasts.items():
                weights[result] = weights.get(result, 0) + before * weight
        return merge(by_total)

    def rerolled(self, rule: Callable[..., T | None], *args: Any) -> Chances[T]:
        """Every result of a rule that is rolled again on None."""
        weights = {r: w for r, w in self.chances(rule, *args).weights.items() if r is not None}
        return Chances(weights, sum(weights.values()))

    def folded(self, pool: Pool, add: Callable[[T, int], T], start: T) -> Chances[T]:
        """Every result of gathering a pool's faces with `add`, merged after each die."""
        key = (pool.dice, add, start)
        if (known := self._known.get(key)) is None:
            weights = {start: 1}
            for sides in pool.dice:
                before, weights = weights, defaultdict(int)
                for gathered, weight in before.items():
                    for face in range(1, sides + 1):
                        weights[add(gathered, face)] += weight
            known = self._known[key] = Chances(dict(weights), sum(weights.values()))
        return known


class Retracer(Dice):
    """Runs one rule once per path, depth first: it repeats the results taken so far, then forks."""

    def __init__(self, enumerator: Enumerator) -> None:
        self._enumerator = enumerator
        self._taken: list[Any] = []
        # For each result taken: the results not yet tried, the weight before it and the total after it.
        self._forks: list[tuple[Iterator[tuple[Any, int]], int, int]] = []
        self._depth = 0
        self._weight = self._total = 1

    @property
    def forked(self) -> bool:
        """Whether a rule has asked this handle for anything."""
        return bool(self._taken)

    def explore(self, rule: Callable[..., T], args: tuple[Any, ...]) -> Chances[T]:
        by_total: defaultdict[int, dict[T, int]] = defaultdict(dict)
        for result, weight, total in self.paths(rule, args):
            weights = by_total[total]
            weights[result] = weights.get(result, 0) + weight
        return merge(by_total)

    def paths(self, rule: Callable[..., T], args: tuple[Any, ...]) -> Iterator[tuple[T, int, int]]:
        """Each path's result, unmerged, with its weight and the total that the weight is out of."""
        taken, forks = self._taken, self._forks
        yield rule(self, *args), self._weight, self._total
        while depth := len(forks):
            untried, before, total = forks[-1]
            for taken[-1], weight in untried:
                self._depth, self._weight, self._total = 0, before * weight, total
                yield rule(self, *args), self._weight, self._total
                if len(forks) > depth:
                    break
            else:
                forks.pop()
                taken.pop()

    def roll(self, die: Die, purpose: str) -> int:
        self._depth += 1
        if self._depth > len(self._taken):
            self._fork(Chances(dict.fromkeys(die.faces, 1), die.sides))
        face: int = self._taken[self._depth - 1]
        return face

    def fold(self, pool: Pool, purpose: str, add: Callable[[T, int], T], start: T) -> T:
        self._depth += 1
        if self._depth > len(self._taken):
            self._fork(self._enumerator.folded(pool, add, start))
        result: T = self._taken[self._depth - 1]
        return result

    def step(self, rule: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        self._depth += 1
        if self._depth > len(self._taken):
            self._fork(self._enumerator.chances(rule, *args))
        result: T = self._taken[self._depth - 1]
        return result

    def reroll(self, rule: Callable[..., T | None], /, *args: Any, **kwargs: Any) -> T:
        self._depth += 1
        if self._depth > len(self._taken):
            self._fork(self._enumerator.rerolled(rule, *args))
        result: T = self._taken[self._depth - 1]
        return result

    def chain(self, first: tuple[Any, ...], then: tuple[Callable[..., T], *tuple[Any, ...]]) -> T:
        self._depth += 1
        if self._depth > len(self._taken):
            self._fork(self._enumerator.chained(first, then))
        result: T = self._taken[self._depth - 1]
        return result

    def _fork(self, chances: Chances[Any]) -> None:
        untried = iter(chances.weights.items())
        result, weight = next(untried)
        self._total *= chances.total
        self._forks.append((untried, self._weight, self._total))
        self._taken.append(result)
        self._weight *= weight
