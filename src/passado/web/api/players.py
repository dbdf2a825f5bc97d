"""What players may see. It is built up from what is safe, and never filtered down from the GM's view."""

from typing import Any

from fastapi import APIRouter

from passado import Fight, Step
from passado.web.answers import fights as shapes
from passado.web.answers import gives
from passado.web.fights import TheFight, fight_id
from passado.web.live import EventStream
from passado.web.site import TheSite

router = APIRouter(tags=["players"])

_LINES = 20


@router.get("/players", **gives(shapes.Latest))
def latest_fight() -> dict[str, Any]:
    """The `id` of the fight last played, or null."""
    return {"id": next((fight_id(saved.name) for saved in Fight.saved()), None)}


@router.get("/players/{fight}", **gives(shapes.PlayersView))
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
        "order": [_seat(seat.to_json()) for seat in board.order],
        "log": [_line(step) for step in fight.log(_LINES) if step.told],
    }


@router.get("/players/{fight}/stream", response_class=EventStream)
async def follow_players_view(fight: TheFight, site: TheSite) -> EventStream:
    """The players' view now, and again after every change, as server-sent events."""
    return site.live.follow(fight, players_view)


def _seat(seat: dict[str, Any]) -> dict[str, Any]:
    if seat["player"]:
        return seat
    seen = {key: seat[key] for key in ("name", "side", "standing", "conditions")}
    return seen | {"player": False, "initiative": None, "gauges": [], "effects": [], "waiting": None}


def _line(step: Step) -> dict[str, Any]:
    return {
        "number": step.number,
        "round": step.round,
        "kind": step.kind,
        "actor": step.actor,
        "told": step.told,
    }
