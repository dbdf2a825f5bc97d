"""Taking `dice.chain` apart, for readers that work out its two halves separately."""

from collections.abc import Callable
from math import lcm
from typing import Any, NamedTuple, TypeVar, cast

from passado.core.enumerator import Enumerator, Retracer

T = TypeVar("T")


class Chain(NamedTuple):
    first: tuple[Any, ...]
    then: tuple[Any, ...]


class Unchained(Retracer):
    """Hands back both halves, so that each is enumerated once and not once per result of the other."""

    def chain(self, first: tuple[Any, ...], then: tuple[Callable[..., T], *tuple[Any, ...]]) -> T:
        return cast(T, Chain(first, then))


def unmerged(enumerator: Enumerator, rule: Callable[..., Any], *arguments: Any) -> list[tuple[Any, int]]:
    """Each path's result and weight, for a question that is asked once: nothing is merged or remembered."""
    paths: list[tuple[Any, int, int]] = []
    for result, weight, total in Unchained(enumerator).paths(rule, arguments):
        if type(result) is not Chain:
            paths.append((result, weight, total))
            continue
        firsts, last_rule, given = enumerator.chances(*result.first), result.then[0], result.then[1:]
        for between, first in firsts.weights.items():
            so_far, out_of = weight * first, total * firsts.total
            lasts = Retracer(enumerator).paths(last_rule, (*given, between))
            paths += [
                (last, so_far * its_weight, out_of * its_total) for last, its_weight, its_total in lasts
            ]
    common = lcm(*{total for _, _, total in paths})
    return [(result, weight * (common // total)) for result, weight, total in paths]
