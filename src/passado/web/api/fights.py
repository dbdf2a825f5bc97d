"""Saved fights: starting one, looking at it, and carrying it elsewhere."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query

from passado.table.fight import Fight
from passado.web import bodies
from passado.web.api.reference import card, side_cards
from passado.web.api.steps import PAUSED, Rolling
from passado.web.bodies import Sides, Typed
from passado.web.fights import TheFight, board_json, fight_id
from passado.web.house import House
from passado.web.live import EventStream
from passado.web.menu import Situation, menu
from passado.web.site import TheSite

router = APIRouter(prefix="/fights", tags=["fights"])


class NewFight(Sides, Rolling):
    name: Typed | None = None
    """Left out, it is named after its sides."""
    first: Typed = "roll"
    """The side or fighter with the first turn."""
    hold: Typed | None = None
    """Start with that fighter holding their one opponent."""


class NewName(bodies.Body):
    name: Typed


@router.get("")
def list_fights() -> dict[str, Any]:
    """Every saved fight, the latest first."""
    return {"fights": [{"id": fight_id(saved.name), **saved.to_json()} for saved in Fight.saved()]}


@router.post("", status_code=201, responses=PAUSED)
def start_fight(asked: NewFight, site: TheSite) -> dict[str, Any]:
    """Start a fight and roll initiative. A `seed` fixes all its later rolls too."""
    encounter = asked.encounter()
    rules = site.house.rules(encounter.game, asked.rules)
    fight = Fight.new(
        encounter, name=asked.name, first=asked.first, hold=asked.hold, rules=rules, **asked.how()
    )
    return board_json(fight.show())


@router.post("/import", status_code=201)
def import_fight(exported: Annotated[dict[str, Any], Body()]) -> dict[str, Any]:
    """Save an exported fight as a new one."""
    return board_json(Fight.restore(exported).show())


@router.get("/{fight}")
def show_fight(fight: TheFight) -> dict[str, Any]:
    """The fight as it stands, as `passado fight show --json` gives it."""
    return board_json(fight.show())


@router.patch("/{fight}")
def rename_fight(fight: TheFight, asked: NewName) -> dict[str, Any]:
    """Its `id` changes with its name."""
    fight.rename(asked.name)
    return board_json(fight.show())


@router.delete("/{fight}")
def delete_fight(fight: TheFight) -> dict[str, Any]:
    """Answers with the fight's export, which `import` takes back."""
    exported = fight.export()
    fight.delete()
    return exported


@router.get("/{fight}/export")
def export_fight(fight: TheFight) -> dict[str, Any]:
    """The whole fight, with its sheets, settings and log."""
    return fight.export()


@router.get("/{fight}/log")
def read_log(fight: TheFight, last: Annotated[int | None, Query(ge=1, le=10**6)] = None) -> dict[str, Any]:
    """The steps not undone, oldest first: all of them, or the `last` few."""
    return {"steps": [step.to_json() for step in fight.log(last)]}


@router.get("/{fight}/fighter")
def show_fighter_now(fight: TheFight, name: Typed) -> dict[str, Any]:
    """One fighter as they now are. Their `fields` can be sent to `odds` or `duel`."""
    return card(fight.fighter(name), House([fight.rules]))


@router.get("/{fight}/survivors")
def list_survivors(fight: TheFight) -> dict[str, Any]:
    """Each side's living fighters, with their wounds, ready for another fight."""
    sides = side_cards(fight.survivors(), fight.players, House([fight.rules]))
    return {"game": fight.game.id, "sides": sides}


@router.post("/{fight}/menu")
def list_actions(fight: TheFight, situation: Situation) -> dict[str, Any]:
    """What the current fighter can do, to whom and at what odds, and why not the rest. It changes nothing."""
    return menu(fight, situation)


@router.get("/{fight}/stream", response_class=EventStream)
async def follow_fight(fight: TheFight, site: TheSite) -> EventStream:
    """The fight's `revision` now, and again after every change, as server-sent events."""
    return site.live.follow(fight, _revision)


def _revision(fight: Fight) -> dict[str, Any]:
    return {"revision": fight.revision}
