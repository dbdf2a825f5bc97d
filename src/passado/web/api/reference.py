"""Games, their rules and samples, and fighters read from what a user has."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, NotRequired

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

import passado
from passado import report
from passado.report import Card
from passado.web.bodies import Body, GivenFighter, GivenRules, fighter
from passado.web.house import House
from passado.web.schemas import Explain, gives
from passado.web.site import TheSite

router = APIRouter(tags=["reference"])

MOST_UPLOADED = 500
_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
ANY_FILE = {"requestBody": {"content": _BYTES}}

FileName = Annotated[str, Query(max_length=255, description="The file's name, whose suffix tells its kind.")]
Encoding = Annotated[str | None, Query(max_length=40, description="If neither Unicode nor Windows-1252.")]


class Sheet(Body):
    fighter: GivenFighter
    rules: GivenRules


class Game(TypedDict):
    id: str
    title: str
    house_rules: str
    """The name of those that the server was started with."""
    moves: bool
    """Whether its fights can start at a `distance`."""
    covers: list[str]
    samples: list[Card]


class Games(TypedDict):
    games: list[Game]


class SideCards(TypedDict):
    name: str
    players: bool
    fighters: list[Card]


class FileRead(TypedDict):
    kind: str
    fighters: list[Card]
    problems: tuple[str, ...]
    sides: NotRequired[list[SideCards]]
    rules: NotRequired[Mapping[str, Any]]


@router.get("/games")
def list_games(site: TheSite) -> Games:
    """Every installed game, with its sample fighters."""
    return {
        "games": [
            {
                "id": game,
                "title": title,
                "house_rules": site.house.rules(game).name,
                "moves": passado.form(game)["moves"],
                "covers": passado.form(game)["covers"],
                "samples": [card(fighter(name), site.house) for name in passado.samples(game)],
            }
            for game, title in sorted(passado.installed_games().items(), key=lambda pair: pair[1])
        ]
    }


@router.get("/games/{game}")
def show_rules(game: str, site: TheSite) -> passado.Rulebook:
    """A game's rules, settings, actions and defences, as `passado rules GAME --json` gives them."""
    return passado.rulebook(game, rules=site.house.rules(passado.rulebook(game).game))


@router.post("/show", **gives(passado.Profile))
def show_fighter(asked: Sheet, site: TheSite, explain: Explain = False) -> dict[str, Any]:
    """A sheet with what follows from it."""
    given = fighter(asked.fighter)
    profile = passado.show(given, rules=site.house.rules(given.game, asked.rules))
    return profile.to_json() | ({"text": passado.explain(profile)} if explain else {})


@router.post("/files", openapi_extra=ANY_FILE)
async def read_file(request: Request, site: TheSite, name: FileName, encoding: Encoding = None) -> FileRead:
    """The `kind` of the file sent as the body, its `fighters`, and any `problems`. Nothing is kept.

    An encounter file gives `sides` and `rules` instead, and house rules give `rules`.
    """
    return await run_in_threadpool(_describe, name, await request.body(), encoding, site.house)


def _describe(name: str, data: bytes, encoding: str | None, house: House) -> FileRead:
    contents = passado.read_file(name, data, encoding=encoding, most=MOST_UPLOADED)
    cards = [card(thing, house) for thing in contents.things if isinstance(thing, passado.Fighter)]
    found: FileRead = {"kind": contents.kind, "fighters": cards, "problems": contents.problems}
    match contents.things:
        case [passado.Encounter(sides=sides, players=players, rules=rules)]:
            found |= {"sides": side_cards(sides, players, house), "rules": rules.settings}
        case [passado.HouseRules(settings=settings)]:
            found["rules"] = settings
    return found


def side_cards(
    sides: Mapping[str, Iterable[passado.Fighter]], players: Collection[str], house: House
) -> list[SideCards]:
    return [
        {"name": side, "players": side in players, "fighters": [card(one, house) for one in fighters]}
        for side, fighters in sides.items()
    ]


def card(shown: passado.Fighter, house: House) -> Card:
    return report.card(shown, house.rules(shown.game))
