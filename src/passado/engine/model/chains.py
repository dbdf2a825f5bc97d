"""Every way to suffer a harm. `dice.chain` is taken apart here, so that each half is worked out once."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from passado.core.enumerator import Enumerator, Retracer

T = TypeVar("T")

Spread = dict[int, float]
"""The chance of each result, by its number."""


class Chain(NamedTuple):
    first: tuple[Any, ...]
    then: tuple[Any, ...]


class Unchained(Retracer):
    """Hands back both halves, so that each is enumerated once and not once per result of the other."""

    def chain(self, first: tuple[Any, ...], then: tuple[Callable[..., T], *tuple[Any, ...]]) -> T:
        return cast(T, Chain(first, then))


class Spreads:
    """The chance of each result of a harm. `numbers` gives a result's number, by its body and upshot."""

    def __init__(self, enumerator: Enumerator, numbers: Mapping[tuple[Any, Any], int]) -> None:
        self._enumerator, self._numbers = enumerator, numbers
        self._last_steps: defaultdict[tuple[Any, ...], dict[Any, Spread]] = defaultdict(dict)

    def of(self, rule: Callable[..., Any], *arguments: Any) -> Spread:
        spread: Spread = {}
        numbers = self._numbers
        for suffered, weight, total in Unchained(self._enumerator).paths(rule, arguments):
            if type(suffered) is Chain:
                self._add_chain(spread, weight / total, *suffered)
            else:
                result = numbers[suffered[:2]]
                spread[result] = spread.get(result, 0.0) + weight / total
        return spread

    def _add_chain(
        self, spread: Spread, chance: float, first: tuple[Any, ...], then: tuple[Any, ...]
    ) -> None:
        """The last rule is enumerated once per result of the first, or just called if it rolls nothing."""
        firsts, lasts, numbers = self._enumerator.chances(*first), self._last_steps[then], self._numbers
        chance /= firsts.total
        if not lasts:
            dice = Retracer(self._enumerator)
            suffered = list(map(partial(then[0], dice, *then[1:]), firsts.weights))
            if not dice.forked:
                for (body, upshot, _), weight in zip(suffered, firsts.weights.values(), strict=True):
                    result = numbers[body, upshot]
                    spread[result] = spread.get(result, 0.0) + chance * weight
                return
        for between, weight in firsts.weights.items():
            if (last := lasts.get(between)) is None:
                last = lasts[between] = self.of(*then, between)
            share = chance * weight
            for result, later in last.items():
                spread[result] = spread.get(result, 0.0) + share * later
