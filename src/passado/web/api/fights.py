"""Saved fights: starting one, looking at it, and carrying it elsewhere."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query

from passado import Fight, Room, rulebook
from passado.web import bodies
from passado.web.answers import fights as shapes
from passado.web.answers import gives
from passado.web.answers.reference import Card
from passado.web.api.reference import card, side_cards
from passado.web.api.steps import Opening, Rolling, Toggles
from passado.web.attending import Attend
from passado.web.bodies import Sides, Typed
from passado.web.fights import TheFight, board_json, name_in, saved_json
from passado.web.house import House
from passado.web.live import EventStream, Source
from passado.web.site import TheSite

router = APIRouter(prefix="/fights", tags=["fights"])


class NewFight(Sides, Rolling, Opening):
    name: Typed | None = None
    """Left out, it is named after its sides."""
    hold: Typed | None = None
    """Start with that fighter holding their one opponent."""
    begin: bool = True
    """If false, initiative is left to the step `begin`."""


class Situation(Toggles):
    by: Typed | None = None
    """Someone holding an action. Left out, whoever has the turn."""
    target: Typed | None = None
    """Whom the odds are against, where the action allows. Left out, the likeliest target."""
    do: Typed | None = None
    """Weigh only this action of the menu, but against each of its targets."""
    entry: Typed | None = None
    """The same for a line's `entry`, whose open choices are then made afresh for each target's `do`."""


class NewName(bodies.Body):
    name: Typed


@router.get("", **gives(shapes.SavedFights))
def list_fights(
    search: Annotated[str, Query(max_length=200, description="Words in its name.")] = "",
    deleted: Annotated[bool, Query(description="List the bin.")] = False,
) -> dict[str, Any]:
    """Every saved fight, the latest first."""
    return {"fights": list(map(saved_json, Fight.saved(search=search, deleted=deleted)))}


@router.post("", **gives(shapes.Board, 201, shapes.Paused))
def start_fight(asked: NewFight, site: TheSite) -> dict[str, Any]:
    """Start a fight and roll initiative. A `seed` fixes all its later rolls too."""
    encounter = asked.encounter()
    rules = asked.rules_of(encounter, site.house)
    given = asked.model_dump(include={"name", "hold", "begin", *Opening.model_fields})
    return board_json(Fight.new(encounter, rules=rules, **given, **asked.how()))


@router.post("/import", **gives(shapes.Board, 201))
def import_fight(exported: Annotated[dict[str, Any], Body()]) -> dict[str, Any]:
    """Save an exported fight as a new one."""
    return board_json(Fight.restore(exported))


@router.get("/{fight}", **gives(shapes.Board))
def show_fight(fight: TheFight) -> dict[str, Any]:
    """The fight as it stands, as `passado fight show --json` gives it."""
    return board_json(fight)


@router.patch("/{fight}", **gives(shapes.Board))
def rename_fight(fight: TheFight, asked: NewName) -> dict[str, Any]:
    """Its `id` changes with its name, and its `uid` does not."""
    fight.rename(asked.name)
    return board_json(fight)


@router.delete("/{fight}", **gives(shapes.ExportedFight))
def delete_fight(fight: TheFight) -> dict[str, Any]:
    """Put it in the bin. The answer is its export."""
    exported = fight.export()
    fight.delete()
    return exported


@router.post("/{fight}/undelete", **gives(shapes.Board))
def undelete_fight(fight: str) -> dict[str, Any]:
    """Take it out of the bin. If its name has been taken, it is numbered."""
    return board_json(Fight.undelete(name_in(fight)))


@router.get("/{fight}/export", **gives(shapes.ExportedFight))
def export_fight(fight: TheFight) -> dict[str, Any]:
    """The whole fight, with its sheets, settings and log."""
    return fight.export()


@router.get("/{fight}/log", **gives(shapes.Log))
def read_log(fight: TheFight, last: Annotated[int | None, Query(ge=1, le=10**6)] = None) -> dict[str, Any]:
    """The steps not undone, oldest first: all of them, or the `last` few."""
    return {"steps": [step.to_json() for step in fight.log(last)]}


@router.get("/{fight}/fighter", **gives(Card))
def show_fighter_now(fight: TheFight, name: Typed) -> dict[str, Any]:
    """One fighter as they now are. Their `fields` can be sent to `odds` or `duel`."""
    return card(fight.fighter(name), House([fight.rules]))


@router.get("/{fight}/survivors", **gives(shapes.Survivors))
def list_survivors(fight: TheFight, site: TheSite) -> dict[str, Any]:
    """Each side's living fighters, with their wounds, ready for another fight."""
    sides = side_cards(fight.survivors(), fight.players, House([fight.rules]))
    game = fight.game.id
    usual, its = (rulebook(game, rules=rules).settings for rules in (site.house.rules(game), fight.rules))
    return {"game": game, "sides": sides, "rules": {one.name: one.value for one in its if one not in usual}}


@router.post("/{fight}/menu", **gives(shapes.Menu))
async def list_actions(fight: TheFight, situation: Situation, attend: Attend) -> dict[str, Any]:
    """What the current fighter can do, to whom and at what odds, and why not the rest. It changes nothing."""
    return await attend(lambda: fight.menu(**situation.model_dump()))


@router.get("/{fight}/stream", response_class=EventStream)
async def follow_fight(
    fight: TheFight,
    site: TheSite,
    seating: Annotated[bool, Query(description="Follow the `seating`'s version too.")] = False,
) -> EventStream:
    """The fight's `revision` now, and again after every change, as server-sent events."""

    def news() -> dict[str, int]:
        return {"revision": fight.revision} | ({"seating": Room().read().version} if seating else {})

    return site.live.follow(Source(f"revision {fight.uid} {seating}", news, news))
