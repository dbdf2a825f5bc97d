"""The GM's arrangements for the players: which fight they see, and who has a seat."""

import io
from contextlib import suppress

import segno
from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from passado import Fight, Room, Seats, StoreError
from passado.web.api.steps import Toggles
from passado.web.bodies import Body, Typed
from passado.web.fights import TheFight
from passado.web.site import Site, TheSite

router = APIRouter(prefix="/fights/{fight}/seating", tags=["players"])


class Arrangements(Body):
    pinned: bool | None = None
    """Whether this is the fight that `/players` and the seats follow."""
    shown: bool | None = None
    """Whether players may open it by its name. Pinning a fight shows it."""
    hidden: bool | None = None
    """Whether players are kept from it altogether, so that playing it on the table page does not pin it."""
    address: Typed | None = None
    """The one of `addresses` that the players' links give."""
    odds: bool | None = None
    """Whether seats see chances. This and `real_dice` hold for every fight."""
    real_dice: bool | None = None
    """Whether a seat's step waits for the GM's dice too."""
    toggles: Toggles | None = None
    """What is added to a seated player's actions for the rest of this turn."""
    by: Typed | None = None
    """Whose `toggles` they are, for a held action."""


class Arranged(TypedDict):
    version: int
    pinned: bool
    shown: bool
    hidden: bool
    odds: bool
    real_dice: bool
    seated: list[str]
    link: str
    """The invitation to claim a seat."""
    players_link: str
    address: str
    addresses: dict[str, str]
    """Those at which a phone may find this machine, the likeliest first, each with its network's name."""


@router.get("")
def show_seating(fight: TheFight, site: TheSite, request: Request) -> Arranged:
    """Whether the players see this fight, who has a seat in it, and the `link` with which to claim one."""
    link = _link(site, request)
    seating, tokens = Room().read(), site.access.tokens
    watch = f"/players?token={tokens.players}" if tokens and site.access.shared else "/players"
    return {
        "version": seating.version,
        "pinned": seating.pinned == fight.uid,
        "shown": seating.shows(fight.uid),
        "hidden": fight.uid in seating.hidden,
        "odds": seating.odds,
        "real_dice": seating.real_dice,
        "seated": list(seating.seated(fight.uid)),
        "link": link,
        "players_link": site.access.url(request.url.port or 80, seating.address) + watch,
        "address": site.access.address(seating.address),
        "addresses": site.access.addresses(),
    }


@router.patch("")
async def arrange(fight: TheFight, asked: Arrangements, site: TheSite, request: Request) -> Arranged:
    """Change what is given."""
    await run_in_threadpool(_arrange, fight, asked)
    site.live.changed()
    return await run_in_threadpool(show_seating, fight, site, request)


@router.delete("")
async def revoke_seat(fight: TheFight, name: Typed, site: TheSite, request: Request) -> Arranged:
    """Take away that fighter's seat. The `link` changes, and the other seats stay."""
    await run_in_threadpool(Room().vacate, fight.uid, name, revoke=True)
    site.live.changed()
    return await run_in_threadpool(show_seating, fight, site, request)


@router.get("/code.svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
def invitation_code(fight: TheFight, site: TheSite, request: Request) -> Response:
    """The `link` as a QR code."""
    picture = io.BytesIO()
    segno.make_qr(_link(site, request), error="m").save(picture, "svg", scale=6, light="white")
    return Response(picture.getvalue(), media_type="image/svg+xml")


def _arrange(fight: Fight, asked: Arrangements) -> None:
    room, given = Room(), asked.model_dump()
    toggles, by = given.pop("toggles"), given.pop("by")
    room.arrange(fight.uid, rulings=toggles and Seats(fight, room.read()).rulings(toggles, by), **given)


def _link(site: Site, request: Request) -> str:
    """The first invitation has to be saved. On a full disk there is none, and the table can still be read."""
    invitation = ""
    with suppress(StoreError):
        invitation = Room().invitation()
    return f"{site.access.url(request.url.port or 80, Room().read().address)}/seat?invitation={invitation}"
