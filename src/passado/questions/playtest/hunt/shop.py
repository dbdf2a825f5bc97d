"""What can be bought, and the fighters that a budget makes of it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from passado.core.errors import BadInput
from passado.core.fighter import Fighter
from passado.core.game import AnyGame, Upgrade
from passado.core.input.paths import leaves
from passado.core.input.spec import field_shapes
from passado.engine.scenario import GREEDY

STEP = "step"
MOST_PURCHASES = 30
_MOST_KEPT = 2000
_THRIFTS = (0.02, 0.25, 5.0)
"""Added to a ware's share of the budget, to rank wares by value for money, by value alone, and in between."""

Purchases = tuple[str, ...]
Values = Callable[[str, int], float]
"""The worth of a ware, to someone who has so many of it already."""


class Kit(NamedTuple):
    """A fighter, with what was bought for them. One that a study lists has bought nothing."""

    fighter: Fighter
    purchases: Purchases = ()
    spent: Mapping[str, int] = {}
    tactic: str = GREEDY
    """How it plays while builds are screened."""

    def named(self, name: str) -> "Kit":
        return self._replace(fighter=self.fighter.changed({"name": name[:100]}))

    @property
    def key(self) -> Purchases:
        """The same for the same purchases in any order."""
        return tuple(sorted(self.purchases))


@dataclass(frozen=True)
class Market:
    """Where a hunt starts, and what it may spend on what."""

    start: Fighter
    budget: Mapping[str, int] = field(default_factory=dict)
    own: tuple[Upgrade, ...] = ()
    """The study's own wares, each to be bought once."""
    only: frozenset[str] | None = None
    without: frozenset[str] = frozenset()


class Shop:
    def __init__(self, market: Market, game: AnyGame) -> None:
        self.market, self._game = market, game
        self.start = Kit(market.start)
        self._sells = any(True for _ in game.wares(market.start.spec)) or bool(market.own)
        self._kit = lru_cache(_MOST_KEPT)(self._built)
        self._offers = lru_cache(_MOST_KEPT)(self._offered)

    def catalogue(self) -> dict[str, Upgrade]:
        """All that is offered at first, or after any one purchase."""
        kits = filter(None, (self._kit((name,)) for name in self._offers(())))
        return {name: w for kit in (self.start, *kits) for name, w in self._offers(kit.purchases).items()}

    def bought(self, names: Iterable[str]) -> Kit:
        """With as many of these as come to be offered, whatever they cost."""
        kit, wanted = self.start, list(names)
        while more := next(filter(None, (self._with(kit, name) for name in wanted)), None):
            wanted.remove(more.purchases[-1])
            kit = more
        return kit

    def less(self, kit: Kit, name: str) -> Kit | None:
        """With none of one ware, unless the other purchases depend on it."""
        rest = [other for other in kit.purchases if other != name]
        return (
            lesser
            if len((lesser := self.bought(rest)._replace(tactic=kit.tactic)).purchases) == len(rest)
            else None
        )

    def more(self, kit: Kit, name: str) -> Kit | None:
        """With one more of a ware, if the budget covers it."""
        greater, budget = self._with(kit, name), self.market.budget
        is_covered = greater and all(spent <= budget.get(money, 0) for money, spent in greater.spent.items())
        return greater._replace(tactic=kit.tactic) if greater and is_covered else None

    def best(self, values: Values, banned: Collection[str] = ()) -> Kit:
        """About the most value that the budget buys."""
        fills = (self._filled(values, banned, thrift) for thrift in _THRIFTS)
        return max(fills, key=lambda fill: fill[0])[1]

    def _filled(self, values: Values, banned: Collection[str], thrift: float) -> tuple[float, Kit]:
        kit, total, budget = self.start, 0.0, self.market.budget
        while len(kit.purchases) < MOST_PURCHASES:
            worth, merit = {}, {}
            for name, (_, cost, money, _) in self._offers(kit.purchases).items():
                if name not in banned and kit.spent.get(money, 0) + cost <= budget.get(money, 0):
                    worth[name] = values(name, kit.purchases.count(name))
                    merit[name] = worth[name] / (cost / max(budget.get(money, 0), 1) + thrift)
            ranked = sorted((name for name in merit if merit[name] > 0), key=lambda name: -merit[name])
            if not (more := next(filter(None, (self._with(kit, name) for name in ranked)), None)):
                break
            kit, total = more, total + worth[more.purchases[-1]]
        # A ware that a later one replaced has added nothing.
        for name in dict.fromkeys(kit.purchases[:-1]):
            if (lesser := self.less(kit, name)) and lesser.fighter.to_dict() == kit.fighter.to_dict():
                return self._filled(values, (*banned, name), thrift)
        return total, kit

    def _with(self, kit: Kit, name: str) -> Kit | None:
        return self._kit((*kit.purchases, name)) if name in self._offers(kit.purchases) else None

    def _built(self, purchases: Purchases) -> Kit | None:
        """None if the game forbids it."""
        if not purchases:
            return self.start
        before, ware = self._kit(purchases[:-1]), self._offers(purchases[:-1])[purchases[-1]]
        with suppress(BadInput):
            if before:
                fighter = before.fighter.changed(ware.changes)
                fighter.enlist(self._game)
                spent = {**before.spent, ware.currency: before.spent.get(ware.currency, 0) + ware.cost}
                return Kit(fighter, purchases, spent)
        return None

    def _offered(self, purchases: Purchases) -> dict[str, Upgrade]:
        kit, market = self._kit(purchases), self.market
        assert kit
        wares = self._game.wares(kit.fighter.spec) if self._sells else _points(self._game, kit.fighter)
        own = (ware for ware in market.own if ware.name not in purchases)
        return {
            ware.name: ware
            for ware in (*wares, *own)
            if ware.name not in market.without and (market.only is None or ware.name in market.only)
        }


def _points(game: AnyGame, fighter: Fighter) -> Iterator[Upgrade]:
    """A game that sells nothing is taken to sell a point of any number on its sheet."""
    fields = field_shapes(game.fighter_model).keys() - {"state", "numbers"}
    for path, value in leaves(game.describe(fighter.spec)):
        if type(value) is int and path.partition(".")[0] in fields:
            yield Upgrade(f"{path} +1", 1, STEP, {path: value + 1})
