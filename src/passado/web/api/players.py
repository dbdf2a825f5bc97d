"""What players may see. It is built up from what is safe, and never filtered down from the GM's view."""

from typing import Any

from fastapi import APIRouter

from passado.table.board import Seat
from passado.table.fight import Fight
from passado.table.step import Step
from passado.web.fights import TheFight, fight_id
from passado.web.live import EventStream
from passado.web.site import TheSite

router = APIRouter(tags=["players"])

_LINES = 20


@router.get("/players")
def latest_fight() -> dict[str, Any]:
    """The `id` of the fight last played, or null."""
    return {"id": next((fight_id(saved.name) for saved in Fight.saved()), None)}


@router.get("/players/{fight}")
def players_view(fight: TheFight) -> dict[str, Any]:
    """The order, conditions and recent log, with numbers for the players' own fighters only."""
    board = fight.show()
    return {
        "name": board.name,
        "game": fight.game.title,
        "revision": board.revision,
        "round": board.round,
        "turn": board.turn,
        "outcome": board.outcome,
        "order": list(map(_seat, board.order)),
        "log": [_line(step) for step in fight.log(_LINES) if step.told],
    }


@router.get("/players/{fight}/stream", response_class=EventStream)
async def follow_players_view(fight: TheFight, site: TheSite) -> EventStream:
    """The players' view now, and again after every change, as server-sent events."""
    return site.live.follow(fight, players_view)


def _seat(seat: Seat) -> dict[str, Any]:
    if seat.player:
        return seat.to_json()
    seen = {"name": seat.name, "side": seat.side, "standing": seat.standing, "conditions": seat.conditions}
    return seen | {"player": False, "initiative": None, "gauges": [], "effects": [], "waiting": None}


def _line(step: Step) -> dict[str, Any]:
    return {
        "number": step.number,
        "round": step.round,
        "kind": step.kind,
        "actor": step.actor,
        "told": step.told,
    }
