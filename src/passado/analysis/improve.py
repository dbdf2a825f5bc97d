"""What a fighter should buy or learn next."""

import json
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import reduce
from math import hypot
from typing import Any, Literal

from passado.analysis.simulate import check_effort
from passado.analysis.simulator.plan import BEST, GREEDY, Orders, Plan, Tactic, make_plan, tactic_name
from passado.analysis.simulator.shopping import Budget, affordable, best_basket, places, read_budget
from passado.analysis.simulator.tally import Estimate
from passado.analysis.simulator.trials import Trials, Wins, quick_to_solve
from passado.analysis.solver.scope import Progress, unwatched
from passado.core.driver import Until
from passado.core.errors import BadInput, TooBig
from passado.core.fighter import Fighter, distinct_names
from passado.core.game import Upgrade
from passado.core.roller import new_seed
from passado.core.spelling import squash
from passado.files.encounters import Encounter
from passado.files.fighters import FighterSource, load, load_all
from passado.files.house_rules import RulesSource, as_house_rules

MOST_OPPONENTS = 20
FIGHTS_IN_ALL = 120_000
"""Against each opponent, shared between the purchases."""
FEWEST_FIGHTS, MOST_FIGHTS = 2_000, 20_000
ROUNDING = 1e-7
"""Exact chances that differ by less are the same."""


@dataclass(frozen=True)
class Purchase:
    name: str
    cost: int
    currency: str
    changes: Mapping[str, Any]
    """What it changes in the fighter's file, for `Fighter.changed`."""
    win: float
    """The chance of winning with it, as a mean over the opponents."""
    gain: float
    margin: float
    """Of the gain: 95%, or 0 if it is exact."""
    gain_per_cost: float
    gains: Mapping[str, float]
    """Against each opponent."""
    rank: tuple[int, int] | None = None
    """The best and worst place by gain that the margins allow. None if it brings no clear gain."""
    value_rank: tuple[int, int] | None = None
    """The same by gain per cost, among purchases in its currency."""


@dataclass(frozen=True)
class Basket:
    """Purchases that fit the budget together, with their joint gain worked out like any other."""

    names: tuple[str, ...]
    cost: Mapping[str, int]
    win: float
    gain: float
    margin: float


@dataclass(frozen=True)
class Improvement:
    fighter: str
    win: float
    """As the fighter is now: the mean chance of winning a duel against each opponent."""
    margin: float
    wins: Mapping[str, float]
    """The same by opponent."""
    purchases: tuple[Purchase, ...]
    """The greatest gain first."""
    budget: Mapping[str, int] | None
    basket: Basket | None
    """None without a budget, or where one purchase is as good as several."""
    method: Literal["exact", "sampled"]
    tactics: Mapping[str, str]
    """Of "a", the fighter, and of "b", each opponent."""
    left_out: tuple[str, ...]
    """What exact figures omit. Sampled ones are under the full rules."""
    fights: int | None
    """For each purchase and opponent."""
    seed: int | None
    seconds: float = field(compare=False)

    def to_json(self) -> dict[str, Any]:
        plain: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return plain


def improve(
    a: FighterSource,
    *opponents: FighterSource,
    budget: Budget = None,
    exact: bool | None = None,
    tactics: Orders[Tactic] = None,
    fights: int | None = None,
    seed: int | None = None,
    first: str = "roll",
    only: str | Iterable[str] | None = None,
    rules: RulesSource = None,
    until: Until = "down",
    workers: int | None = None,
    progress: Progress | None = None,
) -> Improvement:
    """Rank each thing that `a` could buy or learn next, by the chance that it adds of winning a duel.

    `budget` is like `{"eb": 1000, "IP": 140}` or "1000eb, 140ip". Each duel is solved if `exact`, and sampled
    under the full rules if not; left open, it is solved if that is quick.
    """
    check_effort(fights, 0.01, seed, workers)
    started, progress, fighter = time.perf_counter(), progress or unwatched, load(a)
    foes, house = _opponents(opponents), as_house_rules(rules)
    duels = [
        make_plan(
            Encounter.between(fighter, foe), house, tactics=tactics, first=first, only=only, until=until
        )
        for foe in foes
    ]
    game = duels[0].game()
    if not (upgrades := list(game.upgrades(fighter.spec))):
        raise BadInput(f"{game.title} lists nothing that {fighter.name} could buy or learn")
    funds = read_budget(budget, upgrades)
    upgrades = affordable(upgrades, funds)
    trials = Trials([[duel] for duel in duels], None, new_seed() if seed is None else seed, workers, progress)
    if _is_exact(exact, fights, tactics, duels, len(upgrades) + 1, progress):
        fights = None
    else:
        if upgrades and not tactics:
            trials.find_tactics()
        share = FIGHTS_IN_ALL // (len(upgrades) + 1) // max(map(len, trials.duels))
        trials.fights = fights = fights or min(max(share, FEWEST_FIGHTS), MOST_FIGHTS) // 100 * 100
    names = distinct_names(foe.name for foe in foes)
    now, *others = trials.wins([fighter, *(fighter.changed(u.changes) for u in upgrades)], "Trying purchases")
    purchases = _ranked([_purchase(u, wins, now, names) for u, wins in zip(upgrades, others, strict=True)])
    return Improvement(
        fighter=fighter.name,
        win=_mean(now).value,
        margin=_mean(now).margin,
        wins={name: win.value for name, win in zip(names, now, strict=True)},
        purchases=purchases,
        budget=funds,
        basket=_basket(fighter, purchases, funds, trials, now) if funds else None,
        method="sampled" if fights else "exact",
        tactics={side: _played(trials, place) for place, side in enumerate("ab")},
        left_out=tuple(trials.left_out),
        fights=fights,
        seed=trials.seed if fights else None,
        seconds=time.perf_counter() - started,
    )


def _opponents(sources: Sequence[FighterSource]) -> list[Fighter]:
    if not (foes := [foe for source in sources for foe in load_all(source)]):
        raise BadInput("name at least one opponent to improve against")
    if len(foes) > MOST_OPPONENTS:
        raise TooBig(f"{len(foes)} opponents is past the limit of {MOST_OPPONENTS}; pick the likeliest")
    return foes


def _is_exact(
    exact: bool | None,
    fights: int | None,
    orders: object,
    duels: Sequence[Plan],
    versions: int,
    progress: Progress,
) -> bool:
    """`best` can only be solved; `fights`, a Python tactic or an order to be greedy can only be sampled."""
    tactics = [role.tactic for duel in duels for role in duel.roles]
    ordered = list(orders.values() if isinstance(orders, Mapping) else [orders])
    must_solve = exact or BEST in tactics
    must_sample = exact is False or fights or any(callable(o) or squash(str(o)) == GREEDY for o in ordered)
    if must_solve and must_sample:
        raise BadInput(
            "exact figures and best play cannot go with sampling, a number of fights, or greedy tactics"
        )
    return bool(must_solve) or (not must_sample and all(quick_to_solve(d, versions, progress) for d in duels))


def _played(trials: Trials, side: int) -> str:
    names = (tactic_name(duel.roles[side].tactic) for ways in trials.duels for duel in ways)
    return " or ".join(
        dict.fromkeys(BEST if name == GREEDY and not trials.fights else name for name in names)
    )


def _mean(wins: Wins) -> Estimate:
    return Estimate(
        sum(win.value for win in wins) / len(wins), hypot(*(win.margin for win in wins)) / len(wins)
    )


def _gain(wins: Wins, now: Wins) -> Estimate:
    after, before = _mean(wins), _mean(now)
    return Estimate(after.value - before.value, hypot(after.margin, before.margin))


def _purchase(upgrade: Upgrade, wins: Wins, now: Wins, names: Sequence[str]) -> Purchase:
    gain, margin = _gain(wins, now)
    gains = {name: new.value - old.value for name, new, old in zip(names, wins, now, strict=True)}
    return Purchase(*upgrade, _mean(wins).value, gain, margin, gain / max(upgrade.cost, 1), gains)


def _ranked(purchases: list[Purchase]) -> tuple[Purchase, ...]:
    purchases = sorted(purchases, key=lambda p: (-round(p.gain / ROUNDING), p.cost))
    clear = [p for p in purchases if p.gain > p.margin + ROUNDING]
    # Two gains share the figure that they start from, so their difference is as uncertain as either of them.
    gains = [Estimate(p.gain, p.margin + ROUNDING) for p in clear]
    values = [
        Estimate(p.gain_per_cost, gain.margin / max(p.cost, 1)) for p, gain in zip(clear, gains, strict=True)
    ]
    ranked = []
    for purchase, gain, value in zip(clear, gains, values, strict=True):
        rivals = [v for v, p in zip(values, clear, strict=True) if p.currency == purchase.currency]
        ranked.append(replace(purchase, rank=places(gain, gains), value_rank=places(value, rivals)))
    return *ranked, *(p for p in purchases if p not in clear)


def _basket(
    fighter: Fighter, purchases: Sequence[Purchase], funds: Mapping[str, int], trials: Trials, now: Wins
) -> Basket | None:
    """Gains need not add up, as with two armours, so a basket is tried whole, and without each part."""
    gains = [(Upgrade(p.name, p.cost, p.currency, p.changes), p.gain) for p in purchases if p.rank]
    basket = best_basket(gains, funds)
    while len(basket) > 1:
        tried = [basket, *([u for u in basket if u is not out] for out in basket)]
        whole, *without = trials.wins(
            [reduce(_with, upgrades, fighter) for upgrades in tried], "Trying them together"
        )
        worth = [_gain(whole, wins) for wins in without]
        idlest = min(range(len(basket)), key=lambda place: worth[place].value)
        if worth[idlest].value <= worth[idlest].margin + ROUNDING:
            del basket[idlest]
            continue
        gain = _gain(whole, now)
        cost = {currency: sum(u.cost for u in basket if u.currency == currency) for currency in funds}
        found = Basket(tuple(u.name for u in basket), cost, _mean(whole).value, *gain)
        return found if gain.value > purchases[0].gain else None
    return None


def _with(fighter: Fighter, upgrade: Upgrade) -> Fighter:
    return fighter.changed(upgrade.changes)
