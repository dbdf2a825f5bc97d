"""The pages. Each is a frame that its script fills from the API."""

from fastapi import APIRouter, Request, Response

import passado
from passado.web.fights import TheFight, fight_id
from passado.web.layout import page
from passado.web.site import TheSite
from passado.web.toggles import SCENE_WORDS, vocabulary

router = APIRouter()


@router.get("/")
def home() -> Response:
    return page("home.html", section="Fights")


@router.get("/fights/{fight}")
def table(fight: TheFight, site: TheSite, request: Request) -> Response:
    game, tokens = fight.game, site.access.tokens
    given = {
        "id": fight_id(fight.name),
        "game": game.id,
        "verbs": vocabulary(game.verbs),
        "defences": vocabulary(game.defence_verbs),
        "scene": [word._asdict() for word in SCENE_WORDS],
        "rules": {rule.id: rule.text for rule in passado.rulebook(game.id).rules},
        "warnings": fight.warnings,
        "players_link": tokens
        and f"{site.access.url(request.url.port or 80)}/players?token={tokens.players}",
    }
    return page("table.html", name=fight.name, game=game.title, given=given)


@router.get("/players")
def players() -> Response:
    """Follows whichever fight was last played, so that one link lasts the whole campaign."""
    return page("players.html", given={"id": None})


@router.get("/players/{fight}")
def players_of_one_fight(fight: TheFight) -> Response:
    return page("players.html", given={"id": fight_id(fight.name)})
