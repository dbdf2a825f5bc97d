"""Taking `dice.chain` apart, for readers that work out its two halves separately."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from passado.core.enumerator import Retracer

T = TypeVar("T")


class Chain(NamedTuple):
    first: tuple[Any, ...]
    then: tuple[Any, ...]


class Unchained(Retracer):
    """Hands back both halves, so that each is enumerated once and not once per result of the other."""

    def chain(self, first: tuple[Any, ...], then: tuple[Callable[..., T], *tuple[Any, ...]]) -> T:
        return cast(T, Chain(first, then))
