"""An encounter as the library keeps it: each member by id, with a count and with any orders of their own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import Any

from passado.core.errors import BadInput
from passado.core.fighter import Fighter, distinct_names, stem
from passado.core.input.spelling import find, whole
from passado.core.line import MOST_DISTANCE
from passado.core.registry import game_class
from passado.core.settings import HouseRules
from passado.files.encounters import Encounter, cover_of, load_encounter
from passado.files.fighters import load_all, samples
from passado.library.versions import fighter_version, settings_of
from passado.store.defaults import in_full
from passado.store.items import MINE, Items
from passado.store.versions import ORDERS, Version, counted
from passado.store.wounds import sheet_of, wounds_of
from passado.table.log.archive import check_printable
from passado.table.position.names import read_name

Fields = Mapping[str, Any]

_KEYS = ("name", "game", "sides", "players", "rules", "distance", "cover", *ORDERS)
_MEMBER_KEYS = ("fighter", "count", "name", "set", *ORDERS)


def opened(
    fields: Fields, fighters: Callable[[str], Sequence[Fighter]], rules: Callable[[str], HouseRules]
) -> dict[str, Any]:
    """An encounter's fields with each member as a table, and with all that they name read in."""

    def members(side: str, listed: Any) -> Iterator[dict[str, Any]]:
        for place, typed in enumerate(listed if isinstance(listed, list | tuple) else [listed], 1):
            member = _as_table(typed)
            try:
                found = fighters(given) if isinstance(given := member["fighter"], str) else [given]
            except BadInput as error:
                raise BadInput(str(error), f"sides.{side}.{place}") from None
            yield from (member | {"fighter": fighter} for fighter in found)

    whole_fields = _respelt(fields, _KEYS)
    if isinstance(sides := whole_fields.get("sides"), Mapping):
        whole_fields["sides"] = {side: list(members(side, listed)) for side, listed in sides.items()}
    if isinstance(named := whole_fields.get("rules"), str):
        whole_fields["rules"] = rules(named)
    return whole_fields


def encounter_version(fields: Fields, items: Items, name: str | None = None) -> Version:
    """`fields` have been `opened`. Any fighter who came from a file is added to the library, to be listed."""
    encounter = load_encounter(fields, allow_files=False)
    orders = {kind: getattr(encounter, kind) for kind in ORDERS}
    for kind, given in orders.items():
        if not all(isinstance(order, str | int | float) for order in given.values()):
            raise BadInput("only an order that is a word or a number can be kept", kind)
    enlisted = iter(encounter.fighters)

    def copies(member: Fields) -> Iterator[dict[str, Any]]:
        for fighter in _fighters(member["fighter"], encounter.game):
            listed = _listed(fighter, items) | {
                key: member[key] for key in ("name", "set") if member.get(key)
            }
            for own in islice(enlisted, whole(str(member.get("count", 1)))):
                copy = listed | {kind: given[own.name] for kind, given in orders.items() if own.name in given}
                # Cover is kept as a change to each member who has it.
                if fields.get("cover") and cover_of(own):
                    copy["set"] = {**copy.get("set", {}), "state.cover": cover_of(own)}
                yield copy

    sides = {
        side: counted([copy for member in members for copy in copies(member)])
        for side, members in zip(encounter.sides, fields["sides"].values(), strict=True)
    }
    kept = {
        "name": read_name(name or encounter.name or " vs ".join(sides)[:90], "name"),
        "game": encounter.game,
        "sides": sides,
        "players": None if fields.get("players") is None else list(encounter.players),
        "rules": settings_of(encounter.rules),
        "distance": whole(str(fields.get("distance")).strip().removesuffix("m").strip()),
        **{kind: {s: given[s] for s in sides if s in given} or None for kind, given in orders.items()},
    }
    check_printable(kept)
    sheets = {
        f"{side}.{place}": in_full(member["fighter"])
        for side, members in sides.items()
        for place, member in enumerate(members)
        if isinstance(member["fighter"], dict)
    }
    return Version({key: value for key, value in kept.items() if value is not None}, sheets)


def fields_of(encounter: Encounter) -> dict[str, Any]:
    """What it would have been read from. Its numbered copies are counted again."""
    encounter, distance = _off_the_line(encounter)
    sides = {side: list(_runs(fighters)) for side, fighters in encounter.sides.items()}
    renumbered = distinct_names(
        m["fighter"].name for s in sides.values() for m in s for _ in range(m["count"])
    )
    if renumbered != [fighter.name for fighter in encounter.fighters]:
        sides = {side: [{"fighter": one} for one in fighters] for side, fighters in encounter.sides.items()}
    is_guessed = not encounter.players_named and encounter.players == tuple(sides)[:1]
    return {
        "name": encounter.name or None,
        "sides": sides,
        "players": None if is_guessed else encounter.players,
        "rules": encounter.rules,
        "distance": distance,
        **{kind: dict(getattr(encounter, kind)) for kind in ORDERS},
    }


def _runs(fighters: Sequence[Fighter]) -> Iterator[dict[str, Any]]:
    def unnumbered(fighter: Fighter) -> Fighter:
        return fighter.changed({"name": stem(fighter.name) or fighter.name})

    for copied, run in groupby(fighters, unnumbered):
        first, *more = run
        yield {"fighter": copied if more else first, "count": 1 + len(more)}


def _off_the_line(encounter: Encounter) -> tuple[Encounter, int | None]:
    """If one distance gives everyone's place, that is kept instead, and holds for whoever is added later."""
    sides = list(encounter.sides.values())
    distance = sides[1][0].place
    if (
        distance is None
        or not 0 <= distance <= MOST_DISTANCE
        or any(fighter.place != rank * distance for rank, side in enumerate(sides) for fighter in side)
    ):
        return encounter, None

    def unplaced(fighter: Fighter) -> Fighter:
        return fighter.changed({"state.place" if len(fighter.to_dict()["state"]) > 1 else "state": None})

    off = {side: tuple(map(unplaced, fighters)) for side, fighters in encounter.sides.items()}
    return replace(encounter, sides=off), distance


def _listed(fighter: Fighter, items: Items) -> dict[str, Any]:
    """A sample, or a sheet that is written out in the encounter and is nobody's in the library, stays so."""
    if fighter.source in samples(fighter.game):
        return {"fighter": fighter.to_json()}
    is_mine, whom = fighter.source.startswith(MINE), (fighter.game, fighter.name)
    row = items.namesake("fighter", *whom) or (items.binned("fighter", *whom) if is_mine else None)
    if row and any(_is_version(fighter, kept) for kept in reversed(items.history(row))):
        return {"fighter": MINE + row["uid"]}
    if is_mine or not fighter.source:
        return {"fighter": fighter.to_json()}
    row = items.add("fighter", fighter_version(fighter), "number")
    return {"fighter": MINE + row["uid"]} | ({} if row["name"] == fighter.name else {"name": fighter.name})


def _is_version(fighter: Fighter, kept: Version) -> bool:
    fields, then = fighter.to_dict(), kept.as_file()
    same_sheet = sheet_of(fields) | {"warnings": None} == sheet_of(then) | {"warnings": None}
    return same_sheet and (
        fields.get("state") == then.get("state") or wounds_of(fighter) in ({}, kept.from_file)
    )


def _fighters(given: Any, game: str) -> list[Fighter]:
    """A sheet that is written out may leave its game to the encounter."""
    is_bare = isinstance(given, Mapping) and game_class(game).foreign(given) is None
    return load_all({"game": game} | _respelt(given, ["game"]) if is_bare else given, allow_files=False)


def _as_table(typed: Any) -> dict[str, Any]:
    if not isinstance(typed, Mapping):
        return {"fighter": typed}
    if find("fighter", map(str, typed)):
        return _respelt(typed, _MEMBER_KEYS)
    sheet = _respelt(typed, ("count", "set"))
    return {**{key: sheet.pop(key) for key in ("count", "set") if key in sheet}, "fighter": sheet}


def _respelt(table: Fields, keys: Sequence[str]) -> dict[str, Any]:
    """A key that is none of these is left for the reader of encounters to refuse."""
    return {find(str(key), keys) or key: value for key, value in table.items()}
