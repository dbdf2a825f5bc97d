"""Games, their rules and samples, and fighters read from what a user has."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool

import passado
from passado.core.errors import PassadoError, TooBig
from passado.core.input.spelling import find
from passado.core.registry import game_class, game_ids
from passado.files.documents import parse_document
from passado.files.encounters import Encounter, load_encounter
from passado.files.fighters import entries
from passado.web.bodies import Body, GivenFighter, GivenRules, fighter
from passado.web.house import House
from passado.web.site import TheSite

router = APIRouter(tags=["reference"])

MOST_UPLOADED = 500
_ANY_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


class Sheet(Body):
    fighter: GivenFighter
    rules: GivenRules


@router.get("/games")
def list_games(site: TheSite) -> dict[str, Any]:
    """Every installed game, with its sample fighters."""
    return {
        "games": [
            {
                "id": game,
                "title": game_class(game).title,
                "house_rules": site.house.rules(game).name,
                "samples": [card(fighter(name), site.house) for name in passado.samples(game)],
            }
            for game in sorted(game_ids(), key=lambda game: game_class(game).title)
        ]
    }


@router.get("/games/{game}")
def show_rules(game: str, site: TheSite) -> dict[str, Any]:
    """A game's rules, settings, actions and defences, as `passado rules GAME --json` gives them."""
    return passado.rulebook(game, rules=site.house.rules(game_class(game).id)).to_json()


@router.post("/show")
def show_fighter(asked: Sheet, site: TheSite) -> dict[str, Any]:
    """A sheet with what follows from it."""
    given = fighter(asked.fighter)
    return passado.show(given, rules=site.house.rules(given.game, asked.rules)).to_json()


@router.post("/files", openapi_extra={"requestBody": _ANY_FILE})
async def read_file(
    request: Request,
    site: TheSite,
    name: Annotated[str, Query(max_length=255, description="The file's name, whose suffix tells its kind.")],
) -> dict[str, Any]:
    """The `fighters` in a fighter file, roster or exported actor sent as the body, and any `problems`.

    An encounter file gives `sides` and `rules` instead.
    """
    return await run_in_threadpool(_read, name, await request.body(), site.house)


def _read(name: str, data: bytes, house: House) -> dict[str, Any]:
    if encounter := _encounter_in(name, data):
        sides = side_cards(encounter.sides, encounter.players, house)
        return {"fighters": [], "problems": [], "sides": sides, "rules": encounter.rules.settings}
    found = entries(name, data)
    if len(found) > MOST_UPLOADED:
        raise TooBig(f"{name}: holds {len(found):,} fighters; the limit for one upload is {MOST_UPLOADED}")
    cards, problems = [], []
    for entry in found:
        try:
            cards.append(card(entry.read(), house))
        except PassadoError as error:
            problems.append(error)
    if not cards:
        raise problems[0]
    return {"fighters": cards, "problems": list(map(str, problems))}


def _encounter_in(name: str, data: bytes) -> Encounter | None:
    try:
        document = parse_document(name, data)
    except PassadoError:
        return None
    return load_encounter(document, allow_files=False) if find("sides", document) else None


def side_cards(
    sides: Mapping[str, Iterable[passado.Fighter]], players: Collection[str], house: House
) -> list[dict[str, Any]]:
    return [
        {"name": side, "players": side in players, "fighters": [card(one, house) for one in fighters]}
        for side, fighters in sides.items()
    ]


def card(shown: passado.Fighter, house: House) -> dict[str, Any]:
    """A fighter in a list to pick from. Its `fields` can be sent back as a fighter."""
    profile = passado.show(shown, rules=house.rules(shown.game)).to_json()
    return {
        "name": shown.name,
        "game": shown.game,
        "source": shown.source,
        "weapons": [weapon["name"] for weapon in profile["weapons"] if weapon.get("name")],
        **{key: profile[key] for key in ("gauges", "conditions", "warnings")},
        "fields": shown.to_dict(),
    }
