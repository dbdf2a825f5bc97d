"""A player's seat. The guard lets anyone through to these routes, so each starts from `Bearer`."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Request, Response
from fastapi.sse import EventSourceResponse
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from passado import NoSuchFight, NotYours, Room, Seating, SeatMenu, Seats, SeatView
from passado.web.api.steps import Keyed, Metres, Reply, Words
from passado.web.attending import Attend
from passado.web.bodies import Body, Typed
from passado.web.fights import open_fight
from passado.web.guard import COOKIE_SECONDS
from passado.web.live import Source
from passado.web.site import Site, TheSite, Viewer

router = APIRouter(prefix="/seat", tags=["seats"])


class Claim(Body):
    name: Typed


class OwnWords(Body):
    words: Words = Field(default_factory=dict)
    """The player's own, like `{"luck": 2}`."""
    move: Metres = None


class OwnAction(OwnWords, Keyed):
    do: Typed
    """An `entry` of the seat's menu, or `hold-action`."""
    target: Typed | None = None


@dataclass(frozen=True, kw_only=True)
class Claimed(SeatView):
    token: str


class Left(TypedDict):
    left: str


class _Moment(NamedTuple):
    seating: Seating
    seats: Seats | None
    """None while no fight is pinned and shown."""

    @classmethod
    def now(cls, site: Site) -> "_Moment":
        seating = Room().read()
        with suppress(NoSuchFight):
            if seating.pinned and seating.shows(seating.pinned):
                return cls(seating, Seats(open_fight(seating.pinned, site.house), seating))
        return cls(seating, None)

    @property
    def pinned(self) -> Seats:
        if self.seats is None:
            raise NotYours("the GM is not showing a fight")
        return self.seats

    def view(self, tokens: list[str]) -> SeatView | None:
        if not self.seating.invites(tokens):
            return None
        return self.seats.view(tokens) if self.seats else SeatView(self.seating.version)


def _bearer(request: Request) -> list[str]:
    """The tokens of someone who has had a seat, or has the invitation to claim one."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    cookies = [request.cookies.get(f"passado_{kind}", "") for kind in ("seat", "invitation")]
    tokens = list(filter(None, [token.strip()] if scheme.lower() == "bearer" else cookies))
    if not Room().read().invites(tokens):
        raise NotYours("this needs a seat; scan the code on the GM's screen")
    return tokens


Bearer = Annotated[list[str], Depends(_bearer)]


async def _change(site: Site, tokens: list[str], change: Callable[[Seats], object]) -> SeatView:
    def make() -> SeatView:
        change(_Moment.now(site).pinned)
        return show_seat(tokens, site)

    try:
        return await run_in_threadpool(make)
    finally:
        site.live.changed()


@router.get("")
def show_seat(tokens: Bearer, site: TheSite) -> SeatView:
    """The players' view of the pinned fight, with this seat's `fighter` and any `question` put to them."""
    if (view := _Moment.now(site).view(tokens)) is None:
        raise NotYours("you no longer have a seat")
    return view


@router.get("/stream", response_class=EventSourceResponse)
async def follow_seat(tokens: Bearer, site: TheSite, live: Viewer) -> AsyncIterator[Any]:
    """The same now, and again after every change, as server-sent events. It ends if the seat is revoked."""

    def stamp() -> object:
        seating = Room().read()
        with suppress(NoSuchFight):
            return seating.version, seating.pinned and open_fight(seating.pinned, site.house).revision
        return seating.version

    since = (await run_in_threadpool(Room().read)).version

    def tell(now: _Moment) -> dict[str, Any] | None:
        """What the other seats were last sent may be from before this one was claimed."""
        if now.seating.version < since:
            return {}
        return view.to_json() if (view := now.view(tokens)) else None

    async for event in live.follow(Source("seats", stamp, lambda: _Moment.now(site)), tell):
        yield event


@router.post("/claim")
async def claim_seat(asked: Claim, tokens: Bearer, site: TheSite, response: Response) -> Claimed:
    """With the invitation, take a fighter who is `free`. The seat's `token` also goes into a cookie."""
    view = await _change(site, tokens, lambda seats: tokens.append(seats.claim(tokens, asked.name)))
    response.set_cookie("passado_seat", tokens[-1], COOKIE_SECONDS, httponly=True, samesite="lax")
    return Claimed(**vars(view), token=tokens[-1])


@router.delete("")
async def leave_seat(tokens: Bearer, site: TheSite) -> Left:
    """Give the seat up."""
    name = await run_in_threadpool(lambda: _Moment.now(site).pinned.leave(tokens))
    site.live.changed()
    return {"left": name}


@router.post("/menu")
async def list_own_actions(asked: OwnWords, tokens: Bearer, site: TheSite, attend: Attend) -> SeatMenu:
    """What the seat's fighter can do now. It changes nothing."""
    return await attend(lambda: _Moment.now(site).pinned.menu(tokens, asked.words, asked.move))


@router.post("/do")
async def act(asked: OwnAction, tokens: Bearer, site: TheSite) -> SeatView:
    """One action, in the fighter's own turn or as their held action."""
    given = asked.do, asked.target, asked.words, asked.move
    return await _change(
        site, tokens, lambda seats: seats.do(tokens, *given, expect=asked.revision, key=asked.key)
    )


@router.post("/next")
async def end_own_turn(asked: Keyed, tokens: Bearer, site: TheSite) -> SeatView:
    """End the fighter's own turn."""
    return await _change(site, tokens, lambda seats: seats.next(tokens, expect=asked.revision, key=asked.key))


@router.post("/answer")
async def answer_own_question(asked: Reply, tokens: Bearer, site: TheSite) -> SeatView:
    """Answer the seat's `question`. Faces beyond the first are kept for this fighter's later dice."""
    given = asked.model_dump(exclude={"revision"})
    return await _change(site, tokens, lambda seats: seats.answer(tokens, **given, expect=asked.revision))
