"""From a study's `[hunt]` table to the terms of a hunt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from passado.core.errors import BadInput, one_of
from passado.core.fighter import Fighter
from passado.core.game import AnyGame, Upgrade
from passado.core.input.paths import leaves
from passado.questions.improve.shopping import Budget, read_budget
from passado.questions.playtest.builds import Build, located
from passado.questions.playtest.fields import HuntFields
from passado.questions.playtest.hunt.shop import Market, Shop

USUAL_FIELD = 2
USUAL_PURCHASES = 3
"""With no budget given, there is enough for so many of the dearer wares."""


@dataclass(frozen=True)
class Terms:
    market: Market
    field: tuple[Fighter, ...]
    groups: Mapping[str, frozenset[str]]
    effort: float


def read_terms(
    fields: HuntFields,
    game: AnyGame,
    start: Build,
    opponents: Mapping[str, Build],
    builds: Mapping[str, Build],
    currency: str,
    budget: Budget,
) -> Terms | None:
    """None if there is nothing to buy. `budget` stands in for the study's own."""
    fighter = start.fighter.changed({"name": "The start"})
    money = next((ware.currency for ware in game.wares(fighter.spec)), currency)
    market = Market(
        fighter, own=tuple(_own(name, ware, money, fighter) for name, ware in fields.wares.items())
    )
    if not (catalogue := Shop(market, game).catalogue()):
        return None
    known = {**builds, **opponents}
    usual = [name for name, build in opponents.items() if not build.aside][:USUAL_FIELD]
    names = usual if fields.field is None else [one_of(name, known, "field") for name in fields.field]
    funds = read_budget(fields.budget if budget is None else budget, list(catalogue.values()))
    market = replace(
        market,
        budget=_usual_budget(catalogue.values()) if funds is None else funds,
        only=frozenset(one_of(name, catalogue, "only") for name in fields.only) or None,
        without=frozenset(one_of(name, catalogue, "without") for name in fields.without),
    )
    groups = {
        group: frozenset(one_of(name, catalogue, f"groups.{group}") for name in members)
        for group, members in fields.groups.items()
    }
    return Terms(market, tuple(known[name].fighter for name in dict.fromkeys(names)), groups, fields.effort)


def _own(name: str, fields: Mapping[str, object], currency: str, start: Fighter) -> Upgrade:
    changes = dict(leaves(fields))
    try:
        if type(price := changes.pop("price", None)) is not int or price < 0:
            raise BadInput("give a whole number, of 0 or more", "price")
        # One for a weapon may have to wait until there is one.
        start.changed({path: value for path, value in changes.items() if not path.startswith("weapons.")})
    except BadInput as error:
        raise located(BadInput(error.problem, error.field), f"wares.{name}") from None
    return Upgrade(name, price, currency, changes)


def _usual_budget(wares: Iterable[Upgrade]) -> dict[str, int]:
    prices: dict[str, list[int]] = {}
    for ware in wares:
        prices.setdefault(ware.currency, []).append(ware.cost)
    return {money: USUAL_PURCHASES * sorted(costs)[len(costs) * 3 // 4] for money, costs in prices.items()}
