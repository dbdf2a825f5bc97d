"""The players' read-only view. What it holds is decided by `Fight.players_view`."""

from typing import Any

from fastapi import APIRouter

from passado import Fight, Room
from passado.web.answers import gives
from passado.web.answers import players as shapes
from passado.web.fights import ShownFight, fight_id, shown_to_players
from passado.web.live import EventStream, Source
from passado.web.site import TheSite

router = APIRouter(tags=["players"])


@router.get("/players", **gives(shapes.Latest))
def latest_fight() -> dict[str, Any]:
    """The `id` of the pinned fight, or until one is pinned of the latest that is not hidden; or null."""
    seating = Room().read()
    shown = (saved for saved in Fight.saved() if saved.uid not in seating.hidden)
    return {
        "id": next((fight_id(saved.name) for saved in shown if seating.pinned in (None, saved.uid)), None)
    }


@router.get("/players/{fight}", **gives(shapes.PlayersView))
def players_view(fight: ShownFight) -> dict[str, Any]:
    """The order, conditions and recent log, with numbers for the players' own fighters only."""
    return fight.players_view()


@router.get("/players/{fight}/stream", response_class=EventStream)
async def follow_players_view(fight: ShownFight, site: TheSite) -> EventStream:
    """The players' view now, and again after every change, as server-sent events."""
    source = Source(
        f"players {fight.uid}",
        lambda: (fight.revision, Room().read().version),
        lambda: shown_to_players(fight.uid).players_view(),
    )
    return site.live.follow(source)
