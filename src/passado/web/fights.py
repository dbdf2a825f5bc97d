"""Saved fights as the server finds them: by an id that fits in a URL."""

import re
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Depends, Path

from passado import BadInput, Fight, NoSuchFight, Room, SavedFight
from passado.web.house import House
from passado.web.site import TheSite

_AWKWARD = re.compile(r"[~/\\]|^\.")
_ESCAPED = re.compile(r"~(7E|2F|5C|2E)")


def fight_id(name: str) -> str:
    """The name itself, but for the few characters that no escaping keeps inside one part of a path."""
    return _AWKWARD.sub(lambda found: f"~{ord(found[0]):02X}", name)


def name_in(given_id: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), given_id)


def open_fight(given_id: str, house: House) -> Fight:
    fight = Fight.open(name_in(given_id))
    rules = house.rules(fight.game.id)
    try:
        return Fight.open(fight.uid, rules=rules) if rules.steps else fight
    except BadInput:  # It began without the server's Python rules, and keeps its own.
        return fight


def shown_to_players(given_id: str) -> Fight:
    """A hidden fight and a mistyped name get the same answer, which names no other fight."""
    with suppress(NoSuchFight):
        if (fight := Fight.open(name_in(given_id))).uid not in Room().read().hidden:
            return fight
    raise NoSuchFight("there is no such fight to watch")


def board_json(fight: Fight) -> dict[str, Any]:
    return {"id": fight_id(fight.name), "uid": fight.uid, **fight.show().to_json()}


def saved_json(saved: SavedFight) -> dict[str, Any]:
    return {"id": fight_id(saved.name), **saved.to_json()}


def _named(
    fight: Annotated[str, Path(description="The fight's `id`, its `uid`, or its name.")], site: TheSite
) -> Fight:
    return open_fight(fight, site.house)


def _shown(fight: Annotated[str, Path(description="The fight's `id`, its `uid`, or its name.")]) -> Fight:
    return shown_to_players(fight)


TheFight = Annotated[Fight, Depends(_named)]
ShownFight = Annotated[Fight, Depends(_shown)]
