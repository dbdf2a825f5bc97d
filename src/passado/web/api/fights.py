"""Saved fights: starting one, looking at it, and carrying it elsewhere."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query
from fastapi.sse import EventSourceResponse
from typing_extensions import TypedDict

from passado import ExportedFight, Fight, Menu, Room, Step
from passado.report import Card
from passado.web import bodies
from passado.web.api.reference import SideCards, card, side_cards
from passado.web.api.steps import MAY_PAUSE, Opening, Rolling, Toggles
from passado.web.attending import Attend
from passado.web.bodies import Sides, Typed
from passado.web.fights import FightBoard, ListedFight, TheFight, board_of, listed, name_in
from passado.web.house import House
from passado.web.live import Source
from passado.web.schemas import Explain, gives
from passado.web.site import TheSite, Viewer

router = APIRouter(prefix="/fights", tags=["fights"])


class NewFight(Sides, Rolling, Opening):
    name: Typed | None = None
    """Left out, it is named after its sides."""
    hold: Typed | None = None
    """Start with that fighter holding their one opponent."""
    begin: bool = True
    """If false, initiative is left to the step `begin`."""
    unordered: bool = False
    """No initiative and no turn order: anyone acts at any time, named with `by`."""


class Situation(Toggles):
    by: Typed | None = None
    """Someone holding an action. Left out, whoever has the turn."""
    target: Typed | None = None
    """Whom the odds are against, where the action allows. Left out, the likeliest target."""
    entry: Typed | None = None
    """Weigh only the line with this `entry`, but against each of its targets."""


class NewName(bodies.Body):
    name: Typed


class SavedFights(TypedDict):
    fights: list[ListedFight]


class Log(TypedDict):
    steps: list[Step]


class Survivors(TypedDict):
    game: str
    sides: list[SideCards]
    rules: dict[str, Any]
    """The fight's settings, where they differ from the server's own."""


@router.get("")
def list_fights(
    search: Annotated[str, Query(max_length=200, description="Words in its name.")] = "",
    deleted: Annotated[bool, Query(description="List the bin.")] = False,
) -> SavedFights:
    """Every saved fight, the latest first."""
    return {"fights": list(map(listed, Fight.saved(search=search, deleted=deleted)))}


@router.post("", status_code=201, responses=MAY_PAUSE)
def start_fight(asked: NewFight, site: TheSite, explain: Explain = False) -> FightBoard:
    """Start a fight and roll initiative. A `seed` fixes all its later rolls too."""
    encounter = asked.encounter()
    rules = asked.rules_of(encounter, site.house)
    given = asked.model_dump(include={"name", "hold", "begin", "unordered", *Opening.model_fields})
    return board_of(Fight.new(encounter, rules=rules, **given, **asked.how()), explain)


@router.post("/import", status_code=201)
def import_fight(exported: Annotated[dict[str, Any], Body()]) -> FightBoard:
    """Save an exported fight as a new one."""
    return board_of(Fight.restore(exported))


@router.get("/{fight}")
def show_fight(fight: TheFight, explain: Explain = False) -> FightBoard:
    """The fight as it stands, as `passado fight show --json` gives it."""
    return board_of(fight, explain)


@router.patch("/{fight}")
def rename_fight(fight: TheFight, asked: NewName) -> FightBoard:
    """Its `id` changes with its name, and its `uid` does not."""
    fight.rename(asked.name)
    return board_of(fight)


@router.delete("/{fight}", **gives(ExportedFight))
def delete_fight(fight: TheFight) -> dict[str, Any]:
    """Put it in the bin. The answer is its export."""
    exported = fight.export()
    fight.delete()
    return exported


@router.post("/{fight}/undelete")
def undelete_fight(fight: str) -> FightBoard:
    """Take it out of the bin. If its name has been taken, it is numbered."""
    return board_of(Fight.undelete(name_in(fight)))


@router.get("/{fight}/export", **gives(ExportedFight))
def export_fight(fight: TheFight) -> dict[str, Any]:
    """The whole fight, with its sheets, settings and log."""
    return fight.export()


@router.get("/{fight}/log")
def read_log(fight: TheFight, last: Annotated[int | None, Query(ge=1, le=10**6)] = None) -> Log:
    """The steps not undone, oldest first: all of them, or the `last` few."""
    return {"steps": fight.log(last)}


@router.get("/{fight}/fighter")
def show_fighter_now(fight: TheFight, name: Typed) -> Card:
    """One fighter as they now are. Their `fields` can be sent to `odds` or `duel`."""
    return card(fight.fighter(name), House([fight.rules]))


@router.get("/{fight}/survivors")
def list_survivors(fight: TheFight, site: TheSite) -> Survivors:
    """Each side's living fighters, with their wounds, ready for another fight."""
    sides = side_cards(fight.survivors(), fight.players, House([fight.rules]))
    return {"game": fight.game.id, "sides": sides, "rules": site.house.differences(fight.rules)}


@router.post("/{fight}/menu")
async def list_actions(fight: TheFight, situation: Situation, attend: Attend) -> Menu:
    """What the current fighter can do, to whom and at what odds, and why not the rest. It changes nothing."""
    return await attend(lambda: fight.menu(**situation.model_dump()))


@router.get("/{fight}/stream", response_class=EventSourceResponse)
async def follow_fight(
    fight: TheFight,
    live: Viewer,
    seating: Annotated[bool, Query(description="Follow the `seating`'s version too.")] = False,
) -> AsyncIterator[Any]:
    """The fight's `revision` now, and again after every change, as server-sent events."""

    def news() -> dict[str, int]:
        return {"revision": fight.revision} | ({"seating": Room().read().version} if seating else {})

    async for event in live.follow(Source(f"revision {fight.uid} {seating}", news, news)):
        yield event
