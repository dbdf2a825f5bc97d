"""What a fighter should buy or learn next."""

import json
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import accumulate, chain, pairwise
from math import sqrt
from typing import Any, Literal

from passado.analysis.improve.duelling import Duelling
from passado.analysis.improve.shopping import Budget, affordable, best_basket, places, read_budget
from passado.analysis.improve.trials import Sampling, Wins, gained, overall
from passado.analysis.policy.custom import tactic_name
from passado.analysis.policy.orders import BEST, GREEDY, Orders, Scenario, Tactic, make_scenario
from passado.analysis.progress import Progress, unwatched
from passado.analysis.simulate import check_effort
from passado.core.driver import Until
from passado.core.errors import BadInput, TooBig
from passado.core.fighter import Fighter, distinct_names
from passado.core.game import Upgrade
from passado.core.input.spelling import squash
from passado.core.roller import new_seed
from passado.files.encounters import Encounter
from passado.files.fighters import FighterSource, load, load_all
from passado.files.house_rules import RulesSource, as_house_rules

MOST_OPPONENTS = 20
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
    """The chance of winning now, plus the gain."""
    gain: float
    margin: float
    """Of the gain: 95%, or 0 if it is exact."""
    gain_per_cost: float
    gains: Mapping[str, float]
    """Against each opponent."""
    method: Literal["exact", "search", "sampled"]
    rank: tuple[int, int] | None = None
    """The best and worst place by gain that the margins allow. None if it brings no clear gain."""
    value_rank: tuple[int, int] | None = None
    """The same by gain per cost, among purchases in its currency."""


Tried = tuple[Purchase, Wins]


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
    """The ranked ones first, each by gain."""
    budget: Mapping[str, int] | None
    basket: Basket | None
    """None without a budget, or where one purchase is as good as several."""
    method: Literal["exact", "search", "sampled"]
    exact_win: float | None
    """What `duel` gives for the fighter as they are now, if that is exact."""
    tactics: Mapping[str, str]
    """Behind `win` and the ranks: of "a", the fighter, and of "b", each opponent."""
    sampled_tactics: Mapping[str, str] | None
    """Behind whatever was sampled."""
    left_out: tuple[str, ...]
    """What bears on these duels, and is not in the figures."""
    fights: int | None
    """For each sampled purchase and opponent."""
    seed: int | None
    seconds: float = field(compare=False)
    provisional: bool = False
    """Whether the work had yet to finish."""
    untried: int = 0
    """How many purchases it had yet to come to."""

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
    hold: str | None = None,
    save: bool = False,
    distance: int | None = None,
    early: Callable[[Improvement], None] | None = None,
) -> Improvement:
    """Rank each thing that `a` could buy or learn next, by the chance that it adds of winning a duel.

    `budget` is like `{"eb": 1000, "IP": 140}` or "1000eb, 140ip". Each duel is answered as by `duel`.
    With `exact`, it goes to the exact solver; with `exact=False`, it is sampled under simpler tactics.
    `early` is given the first figure for `a` as they are, and then all that is known after each purchase.
    """
    check_effort(fights, 0.01, seed, workers)
    started, progress, fighter = time.perf_counter(), progress or unwatched, load(a)
    foes, house = _opponents(opponents), as_house_rules(rules)
    terms: dict[str, Any] = {"tactics": tactics, "first": first, "only": only, "hold": hold, "until": until}
    duels = [
        replace(make_scenario(Encounter.between(fighter, foe).at(distance), house, **terms), saving=save)
        for foe in foes
    ]
    game, fighter = duels[0].game(), fighter if distance is None else fighter.placed(0)
    if not (upgrades := list(game.upgrades(fighter.spec))):
        raise BadInput(f"{game.title} lists nothing that {fighter.name} could buy or learn")
    funds = read_budget(budget, upgrades)
    upgrades = affordable(upgrades, funds)
    exact = _is_exact(exact, fights, tactics, duels)
    versions, names = (
        [_with(fighter, upgrade) for upgrade in upgrades],
        distinct_names(foe.name for foe in foes),
    )
    trials: Sampling | Duelling
    tried: list[Tried] = []

    def so_far(now: Wins) -> Improvement:
        sampling = trials if isinstance(trials, Sampling) else None
        played = _played(chain(*sampling.duels)) if sampling else _played(duels)
        return Improvement(
            fighter=fighter.name,
            win=overall(now).value,
            margin=overall(now).margin,
            wins={name: win.chance for name, win in zip(names, now, strict=True)},
            purchases=tuple(_ranked(tried)),
            budget=funds,
            basket=None,
            method=_method([*now, *chain(*(wins for _, wins in tried))]),
            exact_win=overall(now).value if _method(now) == "exact" else None,
            tactics=played,
            sampled_tactics=played if sampling else None,
            left_out=tuple(trials.left_out) if isinstance(trials, Duelling) else (),
            fights=sampling.fights if sampling else None,
            seed=sampling.seed if sampling else None,
            seconds=time.perf_counter() - started,
            provisional=True,
            untried=len(upgrades) - len(tried),
        )

    def tell(now: Wins) -> None:
        if early:
            early(so_far(now))

    found: Iterable[Wins]
    if exact is False:
        trials = Sampling(
            [[duel.greedily()] for duel in duels], new_seed() if seed is None else seed, workers, progress
        )
        trials.size_up(1 + len(upgrades), fights, bool(upgrades) and not tactics)
        now, *found = trials.wins([fighter, *versions], "Trying purchases")
    else:
        trials = Duelling(duels, "exact" if exact else None, workers, progress)
        tell(now := trials.now(early and tell))
        found = trials.wins(versions, "Trying purchases")
    for upgrade, wins in zip(upgrades, found, strict=True):
        tried.append((_purchase(upgrade, wins, now, names), wins))
        tell(now)
    basket = _basket(fighter, _ranked(tried), tried, funds, trials.wins, now) if funds else None
    return replace(so_far(now), basket=basket, provisional=False)


def _method(wins: Wins) -> Literal["exact", "search", "sampled"]:
    return "sampled" if wins[0].fights else "search" if any(win.margin for win in wins) else "exact"


def _opponents(sources: Sequence[FighterSource]) -> list[Fighter]:
    if not (foes := [foe for source in sources for foe in load_all(source)]):
        raise BadInput("name at least one opponent to improve against")
    if len(foes) > MOST_OPPONENTS:
        raise TooBig(f"{len(foes)} opponents is past the limit of {MOST_OPPONENTS}; pick the likeliest")
    return foes


def _is_exact(
    exact: bool | None, fights: int | None, orders: object, duels: Sequence[Scenario]
) -> bool | None:
    """`fights`, a Python tactic or an order to be greedy can only be sampled, and `best` never is."""
    tactics = [role.tactic for duel in duels for role in duel.roles]
    ordered = list(orders.values() if isinstance(orders, Mapping) else [orders])
    must_solve = exact or BEST in tactics
    must_sample = exact is False or fights or any(callable(o) or squash(str(o)) == GREEDY for o in ordered)
    if must_solve and must_sample:
        raise BadInput(
            "exact figures and best play cannot go with sampling, a number of fights, or greedy tactics"
        )
    return False if must_sample else exact


def _played(duels: Iterable[Scenario]) -> dict[str, str]:
    names = ([BEST if role.is_smart else tactic_name(role.tactic) for role in duel.roles] for duel in duels)
    return {
        side: " or ".join(dict.fromkeys(theirs))
        for side, theirs in zip("ab", zip(*names, strict=True), strict=True)
    }


def _purchase(upgrade: Upgrade, wins: Wins, now: Wins, names: Sequence[str]) -> Purchase:
    gain, margin = gained(wins, now)
    gains = {name: new.over(old).value for name, new, old in zip(names, wins, now, strict=True)}
    return Purchase(
        *upgrade, overall(wins).value, gain, margin, gain / max(upgrade.cost, 1), gains, _method(wins)
    )


def _by_gain(purchase: Purchase) -> tuple[int, int]:
    return -round(purchase.gain / ROUNDING), purchase.cost


def _ranked(tried: Sequence[Tried]) -> list[Purchase]:
    clear = [(p, wins) for p, wins in tried if p.gain > p.margin + ROUNDING]
    ranked = [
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
    return [*sorted(ranked, key=_by_gain), *sorted(unclear, key=_by_gain)]


def _lead(one: Tried, other: Tried, per_cost: bool) -> float:
    """In margins of the difference. The two met the same dice, so part of their error is shared."""
    (a, a_wins), (b, b_wins) = one, other
    x, y = (1 / max(p.cost, 1) if per_cost else 1 for p in (a, b))
    shared = a.margin**2 + b.margin**2 - gained(a_wins, b_wins).margin ** 2
    margin = sqrt(max((x * a.margin) ** 2 + (y * b.margin) ** 2 - x * y * shared, 0))
    return (x * a.gain - y * b.gain) / (margin + ROUNDING * max(x, y))


def _basket(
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
        versions = dict(zip(steps, list(accumulate(basket, _with, initial=fighter))[1:], strict=True))
        if new := [step for step in steps if step not in known]:
            known |= zip(new, try_out([versions[step] for step in new], "Trying them together"), strict=True)
        adds = [_is_better(known[after], known[before]) for before, after in pairwise(steps)]
        if all(adds):
            whole = known[steps[-1]]
            cost = {currency: sum(u.cost for u in basket if u.currency == currency) for currency in funds}
            found = Basket(steps[-1], cost, overall(whole).value, *gained(whole, now))
            return found if found.gain > purchases[0].gain else None
        del basket[1 + adds.index(False)]
    return None


def _is_better(wins: Wins, before: Wins) -> bool:
    gain, margin = gained(wins, before) if wins and before else (0, 0)
    return gain > margin + ROUNDING


def _with(fighter: Fighter, upgrade: Upgrade) -> Fighter:
    return fighter.changed(upgrade.changes)
