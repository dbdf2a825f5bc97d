"""Saved fights as the server finds them: by an id that fits in a URL."""

import re
from typing import Annotated, Any

from fastapi import Depends, Path

from passado import BadInput, Fight, SavedFight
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


def board_json(fight: Fight) -> dict[str, Any]:
    return {"id": fight_id(fight.name), "uid": fight.uid, **fight.show().to_json()}


def saved_json(saved: SavedFight) -> dict[str, Any]:
    return {"id": fight_id(saved.name), **saved.to_json()}


def _named(
    fight: Annotated[str, Path(description="The fight's `id`, its `uid`, or its name.")], site: TheSite
) -> Fight:
    return open_fight(fight, site.house)


TheFight = Annotated[Fight, Depends(_named)]
