"""Sides for the page that sets up a fight. Their members are the library's fighters, by id and count."""

from collections.abc import Mapping
from typing import Any, NotRequired

from fastapi import APIRouter
from typing_extensions import TypedDict

from passado import Library
from passado.report import Card
from passado.web.api.library import Named
from passado.web.api.reference import card
from passado.web.bodies import ORDERS, fighter
from passado.web.fights import TheFight
from passado.web.house import House
from passado.web.site import TheSite

router = APIRouter(tags=["library"])
_COVER = "state.cover"


class Member(TypedDict):
    card: Card
    count: int
    uid: str | None
    """The library's fighter that it stands for."""
    changes: dict[str, Any]
    """What the encounter sets over that fighter's own fields."""
    orders: dict[str, Any]
    """Any `tactics`, `targets` and `morale` of its own."""


class Side(TypedDict):
    name: str
    players: bool
    orders: dict[str, Any]
    members: list[Member]
    cover: NotRequired[int | str]
    """If the encounter puts all of them behind the same."""


class Sides(TypedDict):
    sides: list[Side]


class Party(Sides):
    game: str
    rules: dict[str, Any]
    """The fight's settings, where they differ from the server's own."""
    fought: dict[str, str]
    """The name of each who fought, the dead too, by `uid`."""


@router.get("/library/items/{item}/sides")
def show_sides(item: Named, site: TheSite) -> Sides:
    """An encounter's sides, with a card for each member. Copies with different orders are listed apart."""
    fields = Library().get(item, "encounter").fields
    return {"sides": [_side(name, fields, site.house) for name in fields["sides"]]}


def _side(name: str, fields: Mapping[str, Any], house: House) -> Side:
    members = [{**given, "set": dict(given.get("set", {}))} for given in fields["sides"][name]]
    covers = [given["set"].get(_COVER) for given in members]
    is_shared = covers[0] and all(cover == covers[0] for cover in covers)
    for given in members if is_shared else ():
        del given["set"][_COVER]
    side: Side = {
        "name": name,
        "players": name in fields.get("players", ()),
        "orders": {kind: fields[kind][name] for kind in ORDERS if name in fields.get(kind, ())},
        "members": [_member(given, house) for given in members],
    }
    return side | {"cover": covers[0]} if is_shared else side


@router.post("/fights/{fight}/carry-on")
def carry_on(fight: TheFight, site: TheSite) -> Party:
    """The players' living fighters, as sides for the next fight.

    Their wounds are kept in the library first, unless that has been done: they may have been tended since.
    """
    party = Library().carry_on(fight)
    sides = {kept.side: Side(name=kept.side, players=True, orders={}, members=[]) for kept in party}
    for kept in party:
        if not kept.died:
            sides[kept.side]["members"].append(_member({"fighter": f"my:{kept.item.uid}"}, site.house))
    return {
        "sides": list(sides.values()),
        "game": fight.game.id,
        "rules": site.house.differences(fight.rules),
        "fought": {kept.item.uid: kept.item.name for kept in party},
    }


def _member(given: dict[str, Any], house: House) -> Member:
    listed = given["fighter"]
    changes = given.get("set", {}) | ({"name": given["name"]} if "name" in given else {})
    return {
        "card": card(fighter(listed).changed(changes), house),
        "count": given.get("count", 1),
        "uid": listed.removeprefix("my:") if isinstance(listed, str) else None,
        "changes": changes,
        "orders": {kind: given[kind] for kind in ORDERS if kind in given},
    }
