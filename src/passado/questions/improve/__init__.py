"""What a fighter should buy or learn next."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain

from passado.core.driver import Until
from passado.core.errors import BadInput, TooBig
from passado.core.fighter import Fighter, distinct_names
from passado.engine.policy.custom import tactic_name
from passado.engine.progress import Progress, unwatched
from passado.engine.scenario import BEST, Scenario, Tactic
from passado.files.encounters import Encounter
from passado.files.fighters import FighterSource, load, load_all
from passado.files.house_rules import RulesSource, as_house_rules
from passado.questions.assumptions import AFAR, gunners, left_out
from passado.questions.improve.duels import Duels, Wins, overall
from passado.questions.improve.ranking import Tried, basket_of, having, method_of, purchase_of, ranked
from passado.questions.improve.results import Afar, Basket, Improvement, Purchase
from passado.questions.improve.shopping import Budget, affordable, read_budget
from passado.questions.simulate import check_effort
from passado.questions.terms import Names, Orders, make_scenario

__all__ = ["Basket", "Improvement", "Purchase", "improve"]

MOST_OPPONENTS = 20


def improve(
    a: FighterSource,
    *opponents: FighterSource,
    budget: Budget = None,
    tactics: Orders[Tactic] = None,
    first: str = "roll",
    only: Names | None = None,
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

    `budget` is like `{"eb": 1000, "IP": 140}` or "1000eb, 140ip". Each purchase gets a duel of its own.
    `early` is given all that is known after each purchase.
    """
    check_effort(None, 0.01, None, workers)
    started, progress, fighter = time.perf_counter(), progress or unwatched, load(a)
    foes, house = _opponents(opponents), as_house_rules(rules)

    def scenarios_at(metres: int | None) -> list[Scenario]:
        encounters = (Encounter.between(fighter, foe).at(metres) for foe in foes)
        return [
            make_scenario(
                one, house, tactics=tactics, first=first, only=only, hold=hold, until=until, save=save
            )
            for one in encounters
        ]

    scenarios, names = scenarios_at(distance), distinct_names(foe.name for foe in foes)
    if not (upgrades := list(scenarios[0].game.upgrades(fighter.spec))):
        raise BadInput(f"{scenarios[0].game.title} lists nothing that {fighter.name} could buy or learn")
    funds = read_budget(budget, upgrades)
    upgrades, duels, tried = affordable(upgrades, funds), Duels(scenarios, workers, progress), list[Tried]()

    def so_far() -> Improvement:
        return Improvement(
            fighter=fighter.name,
            win=overall(now).value,
            margin=overall(now).margin,
            wins={name: win.chance.value for name, win in zip(names, now, strict=True)},
            purchases=tuple(ranked(tried)),
            budget=funds,
            basket=None,
            method=method_of([*now, *chain(*(wins for _, wins in tried))]),
            settled=all(win.settled for win in now),
            tactics={
                side: BEST if role.is_smart else tactic_name(role.tactic)
                for side, role in zip("ab", scenarios[0].roles, strict=True)
            },
            left_out=tuple(dict.fromkeys(chain(*map(left_out, scenarios)))),
            distance=scenarios[0].distance,
            afar=None,
            seconds=time.perf_counter() - started,
            provisional=True,
            untried=len(upgrades) - len(tried),
        )

    armed = tuple(dict.fromkeys(chain(*map(gunners, scenarios)))) if hold is None else ()
    versions = [having(fighter, upgrade) for upgrade in upgrades]
    tell = early or (lambda _: None)
    with closing(duels.first_round(versions, scenarios_at(AFAR) if armed else ())) as found:
        now = next(found)
        tell(so_far())
        for upgrade in upgrades:
            tried.append((purchase_of(upgrade, wins := next(found), now, names), wins))
            tell(so_far())
        afar = _afar(armed, next(found)) if armed else None
    basket = basket_of(fighter, ranked(tried), tried, funds, duels.of, now) if funds else None
    return replace(so_far(), basket=basket, afar=afar, provisional=False)


def _afar(armed: tuple[str, ...], wins: Wins) -> Afar:
    chance = overall(wins)
    return Afar(armed, AFAR, chance.value, chance.margin, all(win.settled for win in wins))


def _opponents(sources: Sequence[FighterSource]) -> list[Fighter]:
    if not (foes := [foe for source in sources for foe in load_all(source)]):
        raise BadInput("name at least one opponent to improve against")
    if len(foes) > MOST_OPPONENTS:
        raise TooBig(f"{len(foes)} opponents is past the limit of {MOST_OPPONENTS}; pick the likeliest")
    return foes
