"""Wounds that last from one fight into the next, and the library's fighters whom they belong to."""

from dataclasses import replace

from passado.core.fighter import Fighter, stem
from passado.core.state import Standing
from passado.files.encounters import Encounter
from passado.store.items import MINE, Items
from passado.store.wounds import sheet_of, with_wounds, wounds_of
from passado.table.position.state import FightState


def origin_of(fighter: Fighter, items: Items) -> str:
    """The id of the library's fighter who was named with `my:`. Under another name, it is someone else."""
    name = fighter.source.removeprefix(MINE)
    if name == fighter.source or name not in (fighter.name, stem(fighter.name)):
        return ""
    row = items.namesake("fighter", fighter.game, name)
    return str(row["uid"]) if row else ""


def is_original(position: FightState, name: str) -> bool:
    """Whether they are the library's fighter in person, and not one of several numbered copies."""
    origin = position.members[name].origin
    alike = [other for other, member in position.members.items() if member.origin == origin]
    return bool(origin) and [name] in (alike, [other for other in alike if not stem(other)])


def afterwards(position: FightState) -> dict[str, Fighter]:
    """Everyone with their wounds as their whole state."""
    fighters = _out_of_the_fight(position).items()
    return {name: _wounded(fighter, wounds_of(fighter, position.game)) for name, fighter in fighters}


def survivors(position: FightState) -> dict[str, tuple[Fighter, ...]]:
    after = _out_of_the_fight(position)
    return {
        side: tuple(after[name] for name in names if position.standing(name) is not Standing.DEAD)
        for side, names in position.sides.items()
    }


def with_party(encounter: Encounter, position: FightState, items: Items) -> Encounter:
    """The encounter with the players' fighters as an earlier fight left them.

    One whom it lists keeps the sheet listed, and takes on the old wounds; or is left out, if dead. The others
    join their companions, or else keep their old side.
    """
    sides = {side: {f.name: f for f in fighters} for side, fighters in encounter.sides.items()}
    listed = {name: side for side, fighters in sides.items() for name in fighters}
    after, homes = afterwards(position), []
    for old_side, names in position.sides.items():
        if old_side not in position.players:
            continue
        party = [_as_now_kept(after[name], position, items) for name in names]
        homes.append(home := next((listed[f.name] for f in party if f.name in listed), old_side))
        for name, fighter in zip(names, party, strict=True):
            side = sides.setdefault(listed.get(fighter.name, home), {})
            if position.standing(name) is Standing.DEAD:
                side.pop(fighter.name, None)
            else:
                side[fighter.name] = _fitted(side.get(fighter.name, fighter), after[name])
    manned = {
        side: tuple(_in_place(fighter, encounter, side) for fighter in fighters.values())
        for side, fighters in sides.items()
        if fighters
    }
    return replace(encounter, sides=manned, players=tuple(dict.fromkeys(homes)) or encounter.players)


def _out_of_the_fight(position: FightState) -> dict[str, Fighter]:
    """Everyone, free of holds and of all else that ends with the fight."""
    game = position.game
    for name in position.members:
        position.withdraw(name)
        position.take_body(name, game.between_fights(position.views[name].sheet, position.bodies[name]))
    return {name: position.fighter(name) for name in position.members}


def _as_now_kept(fighter: Fighter, position: FightState, items: Items) -> Fighter:
    """One from the library may have been corrected there since."""
    row = is_original(position, fighter.name) and items.by_uid(position.members[fighter.name].origin)
    if not row:
        return fighter
    item = items.item(items.current(row))
    return Fighter.from_dict(item.fields, MINE + item.name)


def _fitted(fighter: Fighter, earlier: Fighter) -> Fighter:
    """The one's sheet with the other's wounds."""
    if fighter is earlier:
        return fighter
    fields = with_wounds(sheet_of(fighter.to_json()), earlier.to_dict().get("state", {}))
    return Fighter.from_dict(fields, fighter.source)


def _wounded(fighter: Fighter, wounds: dict[str, object]) -> Fighter:
    return fighter.with_state(wounds) if wounds else fighter.changed({"state": None})


def _in_place(fighter: Fighter, encounter: Encounter, side: str) -> Fighter:
    """Where the encounter has them; or else with their side, or with its first."""
    listed = sorted(encounter.sides.get(side, encounter.fighters), key=lambda f: f.name != fighter.name)
    return fighter if (place := listed[0].place) is None else fighter.placed(place)
