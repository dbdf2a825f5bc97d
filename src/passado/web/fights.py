"""Saved fights as the server finds them: by an id that fits in a URL."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path

from passado import BadInput, Board, Fight, NoSuchFight, Room, SavedFight, explain
from passado.web.house import House
from passado.web.schemas import Text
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
    """A fight that they have not been shown and a mistyped name get the same answer, which names no fight."""
    with suppress(NoSuchFight):
        if Room().read().shows((fight := Fight.open(name_in(given_id))).uid):
            return fight
    raise NoSuchFight("there is no such fight to watch")


@dataclass(frozen=True, kw_only=True)
class FightBoard(Board):
    id: str
    """Its name, fit for a path."""
    uid: str
    """Its lasting id. Routes take either."""
    text: Text = None


@dataclass(frozen=True, kw_only=True)
class ListedFight(SavedFight):
    id: str


def board_of(fight: Fight, explained: bool = False) -> FightBoard:
    board = fight.show()
    return FightBoard(
        **vars(board), id=fight_id(board.name), uid=fight.uid, text=explain(board) if explained else None
    )


def listed(saved: SavedFight) -> ListedFight:
    return ListedFight(**vars(saved), id=fight_id(saved.name))


def _named(
    fight: Annotated[str, Path(description="The fight's `id`, its `uid`, or its name.")], site: TheSite
) -> Fight:
    return open_fight(fight, site.house)


def _shown(fight: Annotated[str, Path(description="The fight's `id`, its `uid`, or its name.")]) -> Fight:
    return shown_to_players(fight)


TheFight = Annotated[Fight, Depends(_named)]
ShownFight = Annotated[Fight, Depends(_shown)]
