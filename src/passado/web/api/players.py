"""The players' read-only view of a fight that they have been shown. `Fight.players_view` fills it."""

from collections.abc import AsyncIterator
from typing import Any

from fastapi import APIRouter
from fastapi.sse import EventSourceResponse
from typing_extensions import TypedDict

from passado import Fight, PlayersView, Room
from passado.web.fights import ShownFight, fight_id, shown_to_players
from passado.web.live import Source
from passado.web.schemas import gives
from passado.web.site import Viewer

router = APIRouter(tags=["players"])


class Pinned(TypedDict):
    id: str | None


@router.get("/players")
def pinned_fight() -> Pinned:
    """The `id` of the pinned fight, or null."""
    seating = Room().read()
    pinned = (saved for saved in Fight.saved() if saved.uid == seating.pinned and seating.shows(saved.uid))
    return {"id": next((fight_id(saved.name) for saved in pinned), None)}


@router.get("/players/{fight}", **gives(PlayersView))
def players_view(fight: ShownFight) -> dict[str, Any]:
    """The order, conditions and recent log, with numbers for the players' own fighters only."""
    return fight.players_view()


@router.get("/players/{fight}/stream", response_class=EventSourceResponse)
async def follow_players_view(fight: ShownFight, live: Viewer) -> AsyncIterator[Any]:
    """The players' view now, and again after every change, as server-sent events."""
    source = Source(
        f"players {fight.uid}",
        lambda: (fight.revision, Room().read().version),
        lambda: shown_to_players(fight.uid).players_view(),
    )
    async for event in live.follow(source):
        yield event
