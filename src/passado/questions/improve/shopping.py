"""Budgets, what fits in one, and ranks that claim no more than the margins allow."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations

from passado.core.errors import BadInput, suggest
from passado.core.game import Upgrade
from passado.core.input.spelling import find, plain

Budget = Mapping[str, int] | Iterable[str] | str | int | None

MOST_IN_BASKET = 4
MOST_WEIGHED = 20

_AMOUNT = r"(\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,12}) ?([^\W\d_]*)"


def read_budget(budget: Budget, upgrades: Sequence[Upgrade]) -> dict[str, int] | None:
    """An amount with no currency holds for each one not named. Without such an amount, those get nothing."""
    if budget is None:
        return None
    if isinstance(budget, Mapping):
        budget = [f"{amount} {currency}" for currency, amount in budget.items()]
    text = plain(str(budget) if isinstance(budget, str | int | float) else " + ".join(map(str, budget)))
    currencies = list(dict.fromkeys(upgrade.currency for upgrade in upgrades))
    if not re.fullmatch(rf"{_AMOUNT}(?:[ ,+]+{_AMOUNT}){{0,9}}", text):
        raise BadInput(f'"{text[:40]}" is not an amount; write it like 500{currencies[0]}', "budget")
    named, bare = {}, {}
    for digits, typed in re.findall(_AMOUNT, text):
        amount = int(digits.replace(",", ""))
        if not typed:
            bare = dict.fromkeys(currencies, amount)
        elif currency := next(
            filter(None, (find(t, currencies) for t in (typed, typed + "s", typed[:-1]))), None
        ):
            named[currency] = amount
        else:
            raise BadInput(
                f'nothing here is paid for in "{typed[:20]}"; {suggest(typed, currencies)}', "budget"
            )
    return bare | named


def affordable(upgrades: Sequence[Upgrade], funds: Mapping[str, int] | None) -> list[Upgrade]:
    return [
        upgrade for upgrade in upgrades if funds is None or upgrade.cost <= funds.get(upgrade.currency, -1)
    ]


def best_basket(gains: Sequence[tuple[Upgrade, float]], funds: Mapping[str, int]) -> list[Upgrade]:
    """The few purchases with the greatest sum of gains that fit the funds, and change different things."""
    baskets = (b for size in range(MOST_IN_BASKET + 1) for b in combinations(gains[:MOST_WEIGHED], size))
    by_gain = sorted(baskets, key=lambda basket: -sum(gain for _, gain in basket))
    return next(chosen for basket in by_gain if _fit(chosen := [upgrade for upgrade, _ in basket], funds))


def _fit(basket: Sequence[Upgrade], funds: Mapping[str, int]) -> bool:
    paid = all(
        sum(u.cost for u in basket if u.currency == currency) <= most for currency, most in funds.items()
    )
    return paid and not any(_clash(one, other) for one, other in permutations(basket, 2))


def _clash(one: Upgrade, other: Upgrade) -> bool:
    """Whether both change one field. Each was written for the fighter as they are, so only one can hold."""
    mine, theirs = (
        [f"{path}." for path, value in u.changes.items() if value is not None] for u in (one, other)
    )
    return any(path.startswith(start) for path in mine for start in theirs)


def places(leads: Sequence[float]) -> tuple[int, int]:
    """A figure's best and worst place, from how many margins each figure is ahead of it, itself included."""
    return 1 + sum(lead > 1 for lead in leads), sum(lead >= -1 for lead in leads)
