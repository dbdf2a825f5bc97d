"""Each way to suffer a harm, with `dice.chain` and `dice.amend` taken apart to share their steps."""

from collections.abc import Callable
from math import lcm
from typing import Any, NamedTuple, TypeVar, cast

from passado.core.enumerator import Enumerator, Retracer
from passado.core.state import Suffering
from passado.engine.model.chains import Chain, Unchained

S = TypeVar("S", bound=Suffering[Any, Any])


class Amendment(NamedTuple):
    """A `dice.amend` that is still to be made. Until it is, it stands among the effects."""

    field: str
    step: tuple[Any, ...]


class _Unamended(Retracer):
    def amend(self, suffering: S, field: str, rule: Callable[..., Any], *args: Any) -> S:
        return suffering._replace(effects=(*suffering.effects, cast(str, Amendment(field, (rule, *args)))))


def paths(enumerator: Enumerator, suffer: tuple[Any, ...], amended: bool) -> list[tuple[Any, int]]:
    """Each path's result and weight. `suffer` is the rule and its arguments."""
    found: list[tuple[Any, int, int]] = []
    reader = Retracer if amended else _Unamended
    for result, weight, total in Unchained(enumerator).paths(suffer[0], suffer[1:]):
        if type(result) is not Chain:
            found.append((result, weight, total))
            continue
        firsts, last_rule, given = enumerator.chances(*result.first), result.then[0], result.then[1:]
        for between, first in firsts.weights.items():
            so_far, out_of = weight * first, total * firsts.total
            lasts = reader(enumerator).paths(last_rule, (*given, between))
            found += [(last, so_far * share, out_of * whole) for last, share, whole in lasts]
    common = lcm(*{total for _, _, total in found})
    return [(result, weight * (common // total)) for result, weight, total in found]
