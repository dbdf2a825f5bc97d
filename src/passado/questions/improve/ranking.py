"""From the duels of each version of a fighter to ranked purchases, and a basket of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from math import hypot

from passado.core.fighter import Fighter
from passado.core.game import Upgrade
from passado.questions.improve.duels import Wins, gained, overall
from passado.questions.improve.results import Basket, Method, Purchase
from passado.questions.improve.shopping import best_basket, places

Tried = tuple[Purchase, Wins]

ROUNDING = 1e-7
"""Exact chances that differ by less are the same."""


def method_of(wins: Wins) -> Method:
    return "search" if any(win.chance.margin for win in wins) else "exact"


def purchase_of(upgrade: Upgrade, wins: Wins, now: Wins, names: Sequence[str]) -> Purchase:
    gain = gained(wins, now)
    gains = {name: gained([new], [old]).value for name, new, old in zip(names, wins, now, strict=True)}
    return Purchase(
        **upgrade._asdict(),
        win=overall(wins).value,
        gain=gain.value,
        margin=gain.margin,
        gain_per_cost=gain.value / max(upgrade.cost, 1),
        gains=gains,
        method=method_of(wins),
        settled=all(win.settled for win in wins),
    )


def _by_gain(purchase: Purchase) -> tuple[int, int]:
    return -round(purchase.gain / ROUNDING), purchase.cost


def ranked(tried: Sequence[Tried]) -> list[Purchase]:
    clear = [(p, wins) for p, wins in tried if p.gain > p.margin + ROUNDING]
    placed = [
        replace(
            mine[0],
            rank=places([_lead(other, mine, per_cost=False) for other in clear]),
            value_rank=places(
                [_lead(o, mine, per_cost=True) for o in clear if o[0].currency == mine[0].currency]
            ),
        )
        for mine in clear
    ]
    unclear = [p for p, wins in tried if (p, wins) not in clear]
    return [*sorted(placed, key=_by_gain), *sorted(unclear, key=_by_gain)]


def _lead(one: Tried, other: Tried, per_cost: bool) -> float:
    """How far the first purchase is ahead of the other, in margins of their difference."""
    (a, a_wins), (b, b_wins) = one, other
    x, y = (1 / max(p.cost, 1) if per_cost else 1 for p in (a, b))
    margin = hypot(x * a.margin, y * b.margin) if per_cost else gained(a_wins, b_wins).margin
    return (x * a.gain - y * b.gain) / (margin + ROUNDING * max(x, y))


def basket_of(
    fighter: Fighter,
    purchases: Sequence[Purchase],
    tried: Sequence[Tried],
    funds: Mapping[str, int],
    try_out: Callable[[Sequence[Fighter], str], Iterable[Wins]],
    now: Wins,
) -> Basket | None:
    """Gains need not add up, as with two armours, so each part must add to the better ones before it."""
    gains = [(Upgrade(p.name, p.cost, p.currency, p.changes), p.gain) for p in purchases if p.rank]
    basket = best_basket(gains, funds)
    known = {(p.name,): wins for p, wins in tried}
    while len(basket) > 1:
        steps = list(accumulate((u.name,) for u in basket))
        versions = dict(zip(steps, list(accumulate(basket, having, initial=fighter))[1:], strict=True))
        if new := [step for step in steps if step not in known]:
            known |= zip(new, try_out([versions[step] for step in new], "Trying them together"), strict=True)
        adds = [_is_better(known[after], known[before]) for before, after in pairwise(steps)]
        if all(adds):
            whole = known[steps[-1]]
            cost = {currency: sum(u.cost for u in basket if u.currency == currency) for currency in funds}
            found = Basket(
                steps[-1], cost, overall(whole).value, (gain := gained(whole, now)).value, gain.margin
            )
            return found if found.gain > purchases[0].gain else None
        del basket[1 + adds.index(False)]
    return None


def _is_better(wins: Wins, before: Wins) -> bool:
    gain = gained(wins, before)
    return gain.value > gain.margin + ROUNDING


def having(fighter: Fighter, upgrade: Upgrade) -> Fighter:
    return fighter.changed(upgrade.changes)
