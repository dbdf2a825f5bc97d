"""The pages. Each is a frame that its script fills from the API."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, RedirectResponse

import passado
from passado.web.fights import ShownFight, TheFight, fight_id
from passado.web.guard import COOKIE_SECONDS
from passado.web.layout import page
from passado.web.site import TheSite

router = APIRouter()

_SANDBOX = (
    "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'unsafe-inline'; img-src blob: data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
"""A report's charts need inline scripts, so it runs as a site of its own that can reach nothing."""


@router.get("/")
def home() -> Response:
    return page("home.html", section="Fights")


@router.get("/fights/{fight}")
def table(fight: TheFight, site: TheSite) -> Response:
    game = fight.game
    form = passado.form(game.id)
    given = {
        "id": fight_id(fight.name),
        "uid": fight.uid,
        "game": game.id,
        **{key: form[key] for key in ("verbs", "defences", "scene", "reserve")},
        "rulings": game.rulings,
        "moves": game.moves,
        "ambushes": game.has_ambushes,
        "reserve_on_initiative": game.spent_on_initiative(1) is not None,
        "rules": {rule.id: rule.text for rule in passado.rulebook(game.id).rules},
        "warnings": fight.warnings,
        "shared": site.access.shared,
    }
    return page("table.html", name=fight.name, game=game.title, given=given)


@router.get("/fights/{fight}/review")
def review(fight: TheFight) -> Response:
    given = {
        "uid": fight.uid,
        "order": [{"name": s.name, "warnings": s.warnings} for s in fight.show().order],
    }
    return page("review.html", name=fight.name, reserve=fight.game.reserve_name, given=given)


@router.get("/players")
def players() -> Response:
    """Follows the pinned fight, so that one link lasts the whole campaign."""
    return page("players.html", given={"id": None})


@router.get("/players/{fight}")
def players_of_one_fight(fight: ShownFight) -> Response:
    return page("players.html", given={"id": fight_id(fight.name)})


@router.get("/seat")
def seat(invitation: Annotated[str, Query(pattern=r"^[A-Za-z0-9_-]{0,100}$")] = "") -> Response:
    """The link in the GM's QR code leaves its invitation in a cookie."""
    if not invitation:
        return page("seat.html")
    response = RedirectResponse("/seat", 303)
    response.set_cookie("passado_invitation", invitation, COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


@router.get("/lab")
def lab() -> Response:
    return page("lab.html", section="Lab")


@router.get("/fighters")
def fighters() -> Response:
    return page("fighters.html", section="Fighters")


@router.get("/lab/reports/{job_id}")
def report(job_id: str, site: TheSite) -> Response:
    if not (html := (site.jobs.find(job_id).result or {}).get("html")):
        raise HTTPException(404, "that job has no report; run the study again")
    return HTMLResponse(html.encode(errors="replace"), headers={"Content-Security-Policy": _SANDBOX})
