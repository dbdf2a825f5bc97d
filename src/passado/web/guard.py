"""The checks that every request passes before any route sees it, and the headers on every answer."""

import re
from urllib.parse import quote, urlencode

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from passado import Library, Limits
from passado.web import attending
from passado.web.access import Access, Role, Tokens
from passado.web.problems import refusal

MEGABYTE = 2**20
MOST_JSON = MEGABYTE

_MOST_UPLOADED = {
    "/api/v1/files": Limits.file_bytes,
    "/api/v1/fights/import": Limits.export_bytes,
    "/api/v1/library/files": Library.MOST_EXPORT_BYTES,
}
_FOR_PLAYERS = re.compile(r"/players(/[^/]+)?|/api/v1/players(/[^/]+(/stream)?)?")
_FOR_SEATS = re.compile(r"/seat|/api/v1/seat(/(claim|menu|do|next|answer|stream))?")
"""Each of these checks a seat's token itself, since what it allows depends on the fight."""
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")
COOKIE_SECONDS = 30 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        answer = self._turn_away_strangers(request) or self._check_token(request) or self.app
        with Limits.of_odds(attending.MOST_BRANCHES):
            return await answer(scope, _limited(request, receive), send_with_headers)

    def _turn_away_strangers(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        named = _HOST.fullmatch(host)
        if not named or not self.access.answers_to(named[1] or named[2]):
            return refusal(request, 403, "Passado does not answer to that name; use the address it printed")
        if request.headers.get("origin") in self.access.origins and request.scope["path"].startswith("/api/"):
            # Its page could borrow the GM's cookies, or this machine's trust. So it must show a token.
            return None if _bearer(request) is not None else _needs_token(request)
        foreign = request.headers.get("origin", f"http://{host}").lower() != f"http://{host}"
        embedded = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        following_a_link = request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
        if foreign or (embedded and not following_a_link):
            return refusal(request, 403, "another site may not use Passado through your browser")
        return None

    def _check_token(self, request: Request) -> Response | None:
        tokens, path = self.access.tokens, request.scope["path"]
        trusted = not self.access.shared and request.headers.get("origin") not in self.access.origins
        if tokens is None or trusted or path.startswith("/static/") or _FOR_SEATS.fullmatch(path):
            return None
        linked = request.query_params.get("token", "")
        if (role := tokens.role(linked)) and request.method == "GET" and not path.startswith("/api/"):
            return _remember(request, role, linked)
        roles = _roles(request, tokens)
        if "gm" in roles:
            return None
        if request.method == "GET" and path == "/" and "passado_invitation" in request.cookies:
            return RedirectResponse("/seat", 303)
        if "players" not in roles:
            return _needs_token(request)
        if request.method == "GET" and path == "/":
            return RedirectResponse("/players", 303)
        if request.method == "GET" and _FOR_PLAYERS.fullmatch(path):
            return None
        return refusal(request, 403, "the players' token opens the players' view only")


def _needs_token(request: Request) -> Response:
    response = refusal(request, 401, "this needs a token; use the link or the token that Passado printed")
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _bearer(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _roles(request: Request, tokens: Tokens) -> set[Role | None]:
    if (bearer := _bearer(request)) is not None:
        return {tokens.role(bearer)}
    return {tokens.role(request.cookies.get(f"passado_{role}", "")) for role in Tokens._fields}


def _remember(request: Request, role: Role, token: str) -> Response:
    """Move a link's token into a cookie, out of the address bar of a screen that others can see."""
    query = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
    path = "/" + quote(request.scope["path"].lstrip("/"))
    response = RedirectResponse(f"{path}?{query}" if query else path, 303)
    response.set_cookie(f"passado_{role}", token, COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def _limited(request: Request, receive: Receive) -> Receive:
    """Counts the body as it arrives, since a declared length may be missing or false."""
    most = _MOST_UPLOADED.get(request.scope["path"], MOST_JSON)
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > most:
            raise HTTPException(413, f"the request is past the limit of {most // MEGABYTE} MB")
        return message

    return counting
