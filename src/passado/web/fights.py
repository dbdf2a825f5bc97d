"""Saved fights as the server finds them: by an id that fits in a URL."""

import re
from typing import Annotated, Any

from fastapi import Depends, Path

from passado.core.errors import BadInput
from passado.table.board import Board
from passado.table.fight import Fight
from passado.web.house import House
from passado.web.site import TheSite

_AWKWARD = re.compile(r"[~/\\]|^\.")
_ESCAPED = re.compile(r"~(7E|2F|5C|2E)")


def fight_id(name: str) -> str:
    """The name itself, but for the few characters that no escaping keeps inside one part of a path."""
    return _AWKWARD.sub(lambda found: f"~{ord(found[0]):02X}", name)


def open_fight(given_id: str, house: House) -> Fight:
    name = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), given_id)
    fight = Fight.open(name)
    rules = house.rules(fight.game.id)
    try:
        return Fight.open(name, rules=rules) if rules.steps else fight
    except BadInput:  # It began without the server's Python rules, and keeps its own.
        return fight


def board_json(board: Board) -> dict[str, Any]:
    return {"id": fight_id(board.name), **board.to_json()}


def _named(fight: Annotated[str, Path(description="The fight's `id`, or its name.")], site: TheSite) -> Fight:
    return open_fight(fight, site.house)


TheFight = Annotated[Fight, Depends(_named)]
