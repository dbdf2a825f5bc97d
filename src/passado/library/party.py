"""Giving the library's fighters the wounds that a fight left them with."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from passado.core.errors import BadInput
from passado.core.fighter import Fighter
from passado.core.state import Standing
from passado.files.fighters import load, samples
from passado.library.versions import fighter_version
from passado.store.items import Item, Items
from passado.store.versions import Version
from passado.store.wounds import Fields
from passado.table.fight import Fight
from passado.table.play import carrying
from passado.table.position.names import pick
from passado.table.position.state import FightState


class Kept(NamedTuple):
    """One of a fight's fighters, as the library now has them."""

    item: Item
    side: str
    died: bool


def keep(items: Items, fight: Fight, position: FightState, side: str | None, again: bool) -> list[Kept]:
    sides = position.players if side is None else [pick(side, position.sides, "side")]
    party = [name for name in position.clock.order if position.members[name].side in sides]
    if not party:
        raise BadInput("no side of this fight is the players'; name one", "side")
    after, kept = carrying.afterwards(position), []
    for name in party:
        mark, wounds = f"{fight.uid} {name}", after[name].to_dict().get("state", {})
        row, earlier = items.kept_from(mark) or (_counterpart(items, fight, position, name), None)
        row = row and items.current(row)
        if row is None:
            row = _newcomer(items, position, after[name], mark)
        elif not (
            earlier and earlier.wounds == wounds and (not again or items.version(row).wounds == wounds)
        ):
            row = items.undelete(row)
            row = items.revise(row, items.version(row).wounded(wounds, mark))
        died = position.standing(name) is Standing.DEAD
        kept.append(Kept(items.item(row), position.members[name].side, died))
    return kept


def _counterpart(items: Items, fight: Fight, position: FightState, name: str) -> sqlite3.Row | None:
    """By id. A fighter who did not come from the library has none, and may be a namesake there."""
    if origin := position.members[name].origin:
        return items.by_uid(origin) if carrying.is_original(position, name) else None
    row = items.namesake("fighter", position.game.id, name)
    if row is None or row["uid"] in (member.origin for member in position.members.values()):
        return None
    came = carrying.afterwards(fight.opening()).get(name) or position.fighter(name).with_state({})
    return row if _is_same_person(came, items.history(row)) else None


def _is_same_person(came: Fighter, history: Sequence[Version]) -> bool:
    """Whether they came to the fight with a sheet that their namesake has had, or with today's wounds.

    Anyone can be called Solo, so a sample's name needs both.
    """
    fields = came.to_dict()
    same_sheet = any(_numbers(version.as_meant()) == _numbers(fields) for version in history)
    same_wounds = fields.get("state", {}) == history[-1].as_file().get("state", {})
    if any(load(sample).name == came.name for sample in samples(came.game)):
        return same_sheet and same_wounds
    return same_sheet or same_wounds


def _numbers(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if key not in ("name", "state", "warnings")}


def _newcomer(items: Items, position: FightState, fighter: Fighter, mark: str) -> sqlite3.Row:
    """One of several copies becomes a fighter in their own right, with the sheet as it now is."""
    copied = items.by_uid(position.members[fighter.name].origin)
    version = items.version(items.current(copied)) if copied else fighter_version(fighter)
    version = version.named(fighter.name).wounded(fighter.to_dict().get("state", {}), mark)
    return items.add_apart("fighter", replace(version, from_file=None))
