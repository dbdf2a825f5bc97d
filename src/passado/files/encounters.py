"""Encounters: who fights on which side, and under what rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import Field

from passado.core.errors import BadInput, PassadoError, TooBig, suggest
from passado.core.fighter import Fighter, common_game, distinct_names, lined_up
from passado.core.input.spec import Name, Spec
from passado.core.input.spelling import find, squash
from passado.core.registry import game_class, make_game
from passado.core.settings import HouseRules
from passado.files.correcting import corrected
from passado.files.documents import check_nesting, read_document
from passado.files.fighters import FighterSource, load, load_all, locate
from passado.files.house_rules import load_rules, rules_from
from passado.files.limits import MOST_FIGHTERS
from passado.files.mine import is_mine, kept
from passado.files.reading import current, reading


@dataclass(frozen=True)
class Encounter:
    """Two or more sides. No two fighters share a name.

    `tactics`, `targets` and `morale` are keyed by the proper name of a side or a fighter.
    """

    sides: Mapping[str, tuple[Fighter, ...]]
    game: str
    players: tuple[str, ...]
    """The sides that players run. The rest are the GM's."""
    rules: HouseRules = field(default_factory=HouseRules)
    tactics: Mapping[str, Any] = field(default_factory=dict)
    targets: Mapping[str, Any] = field(default_factory=dict)
    morale: Mapping[str, Any] = field(default_factory=dict)
    name: str = ""
    players_named: bool = False
    """Whether its file says which sides are the players'. If not, the first is taken for theirs."""

    @classmethod
    def between(cls, a: FighterSource, b: FighterSource) -> "Encounter":
        """Sides `a` and `b`, of one fighter each."""
        return load_encounter({"sides": {"a": [load(a)], "b": [load(b)]}})

    def at(self, distance: int | None) -> "Encounter":
        """With each side so many metres from the next, wherever its fighters stood. None changes nothing."""
        if distance is None:
            return self
        return replace(
            self, sides=dict(zip(self.sides, lined_up(self.sides.values(), distance), strict=True))
        )

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return tuple(fighter for side in self.sides.values() for fighter in side)


EncounterSource = Encounter | Mapping[str, Any] | str | PathLike[str]


class _File(Spec):
    sides: dict[Name, Any]
    name: Name | None = None
    game: str | None = None
    players: tuple[str, ...] | None = None
    rules: Any = None
    distance: Any = None
    cover: dict[str, Any] = Field(default_factory=dict)
    tactics: dict[str, Any] = Field(default_factory=dict)
    targets: dict[str, Any] = Field(default_factory=dict)
    morale: dict[str, Any] = Field(default_factory=dict)


class _Member(Spec):
    fighter: Any
    count: int = Field(1, ge=0, le=MOST_FIGHTERS)
    name: Name | None = None
    changes: dict[str, Any] = Field(default_factory=dict, alias="set")
    tactics: Any = None
    targets: Any = None
    morale: Any = None


def load_encounter(
    source: EncounterSource, *, allow_files: bool = True, encoding: str | None = None
) -> Encounter:
    """An encounter from a TOML or JSON file, or from its fields. Paths in a file start from its folder.

    Without `allow_files`, nothing of the user's is read from disk. House rules in Python are never run.
    `encoding` is the code page of any file, its rosters included, that is neither Unicode nor Windows-1252.
    """
    if not isinstance(source, str | PathLike):
        with reading(encoding):
            return _encounter(source, allow_files)
    with reading(encoding) as members:
        members.fighters = None  # the encounter may change them
        encounter = _encounter(source, allow_files)
    current().use(encounter.fighters)
    current().rules = current().rules or encounter.rules
    return encounter


def _encounter(source: EncounterSource, allow_files: bool) -> Encounter:
    if isinstance(source, Encounter):
        return source
    if isinstance(source, Mapping):
        check_nesting("the encounter", source)
        return _Reader(Path(), allow_files, "").encounter(source)
    if not allow_files:
        raise BadInput("files cannot be opened here; give the encounter's fields", source=str(source)[:100])
    try:
        if is_mine(source):
            return _Reader(Path(), True, str(source)).encounter(kept(source, "encounter").fields)
        return _Reader(Path(source).parent, True, str(source)).encounter(read_document(source))
    except BadInput as error:
        raise error.within(str(source)) from None


def encounter_of(a: EncounterSource | FighterSource, b: FighterSource | None = None) -> Encounter | None:
    """One encounter, or two fighters. None for anything else, such as a fighter alone."""
    if b is not None:
        return None if isinstance(a, Encounter) else Encounter.between(a, b)
    if isinstance(a, Fighter):
        return None
    try:
        return load_encounter(a)
    except BadInput:
        if _is_fighter(a):
            return None
        raise


def _is_fighter(source: Any) -> bool:
    try:
        load(source)
    except PassadoError:
        return False
    return True


@dataclass
class _Reader:
    folder: Path
    allow_files: bool
    source: str
    enlisted: list[_Member] = field(default_factory=list)
    """The entry that each fighter came from."""

    def encounter(self, fields: Mapping[str, Any]) -> Encounter:
        file = _read_file(fields)
        listed = {side: self._side(side, members, file.game) for side, members in file.sides.items()}
        everyone = [fighter for side in listed.values() for fighter in side]
        game = common_game(everyone)
        if file.game and game_class(file.game).id != game:
            raise BadInput(f"the fighters are from {game_class(game).title}", "game")
        rules = self._rules(file.rules)
        make_game(game, rules)  # a misspelt setting is refused now
        names = distinct_names(fighter.name for fighter in everyone)
        renamed = (
            f if f.name == name else f.changed({"name": name})
            for f, name in zip(everyone, names, strict=True)
        )
        sides = {side: tuple(next(renamed) for _ in members) for side, members in listed.items()}
        sides = _at_distance(sides, file.distance)
        players = tuple(sides)[:1] if file.players is None else file.players
        namesakes: dict[str, list[str]] = {}
        for fighter, name in zip(everyone, names, strict=True):
            namesakes.setdefault(fighter.name, []).append(name)
        groups = namesakes | {name: [name] for name in (*names, *sides)}
        members = {side: [fighter.name for fighter in fighters] for side, fighters in sides.items()}
        cover = _orders(file.cover, groups | members, "cover")
        sides = {side: tuple(_covered(f, cover.get(f.name)) for f in own) for side, own in sides.items()}

        def orders(key: str) -> dict[str, Any]:
            own = ((name, getattr(member, key)) for name, member in zip(names, self.enlisted, strict=True))
            return _orders(getattr(file, key), groups, key) | {n: o for n, o in own if o is not None}

        return Encounter(
            sides,
            game,
            tuple(_known(side, sides, "players") for side in players),
            rules,
            orders("tactics"),
            orders("targets"),
            orders("morale"),
            file.name or Path(self.source).stem,
            file.players is not None,
        )

    def _side(self, side: str, members: object, game: str | None) -> list[Fighter]:
        fighters: list[Fighter] = []
        for place, member in enumerate(members if isinstance(members, list | tuple) else [members], 1):
            try:
                fighters += self._member(member, game)
            except BadInput as error:
                raise BadInput(str(error), f"sides.{side}.{place}") from None
        if not fighters:
            raise BadInput("this side has no fighters", f"sides.{side}")
        return fighters

    def _member(self, typed: object, game: str | None) -> list[Fighter]:
        member = _Member.read(_as_member(typed))
        source = member.fighter
        is_bare = isinstance(source, Mapping) and not find("game", map(str, source))
        if game and is_bare and game_class(game).foreign(source) is None:
            source = {"game": game, **source}
        found = load_all(source, folder=self.folder, allow_files=self.allow_files)
        if len(self.enlisted) + len(found) * member.count > MOST_FIGHTERS:
            raise TooBig(f"{self.source or 'the encounter'}: is past the limit of {MOST_FIGHTERS} fighters")
        self.enlisted += [member] * (len(found) * member.count)
        if changes := member.changes | ({"name": member.name} if member.name else {}):
            found = [corrected(fighter, changes) for fighter in found]
        return [fighter for fighter in found for _ in range(member.count)]

    def _rules(self, rules: object) -> HouseRules:
        if rules is None or isinstance(rules, HouseRules):
            return rules or HouseRules()
        if isinstance(rules, Mapping):
            return rules_from(rules, self.source or "the encounter's rules")
        if not (isinstance(rules, str) and self.allow_files):
            or_file = ", or the name of a file of them" if self.allow_files else ""
            raise BadInput(f"should be a table of settings{or_file}", "rules")
        return load_rules(rules if is_mine(rules) else locate(rules, self.folder))


def _read_file(fields: Mapping[str, Any]) -> _File:
    keys = set(map(squash, map(str, fields)))
    if "game" in keys and not get_close_matches("sides", keys, cutoff=0.8):
        raise BadInput("there is no [sides] table; if this is a fighter, name an opponent too")
    file = _File.read(fields)
    if len(file.sides) < 2:
        raise BadInput("a fight needs two sides or more", "sides")
    if len(set(map(squash, file.sides))) < len(file.sides) or "draw" in map(squash, file.sides):
        raise BadInput('each side needs a name of its own, other than "draw"', "sides")
    return file


def _at_distance(sides: dict[str, tuple[Fighter, ...]], distance: object) -> dict[str, tuple[Fighter, ...]]:
    """A fighter whose state gives a place keeps it."""
    if distance is None:
        return sides
    return {
        name: tuple(placed if own.place is None else own for own, placed in zip(side, line, strict=True))
        for (name, side), line in zip(sides.items(), lined_up(sides.values(), distance), strict=True)
    }


def _covered(fighter: Fighter, cover: object) -> Fighter:
    """A fighter whose state gives cover keeps it."""
    if cover is None or cover_of(fighter):
        return fighter
    try:
        return fighter.changed({"state.cover": cover})
    except BadInput as error:
        raise BadInput(f"for {fighter.name}, {error.problem}", "cover") from None


def cover_of(fighter: Fighter) -> object:
    return fighter.to_dict().get("state", {}).get("cover")


def _as_member(typed: object) -> object:
    """Every way to write a member, as the longest: `{fighter = ..., count = ..., set = ...}`."""
    if not isinstance(typed, Mapping):
        return {"fighter": typed}
    if get_close_matches("fighter", [squash(str(key)) for key in typed], cutoff=0.8):
        return typed
    ours = {key: value for key, value in typed.items() if find(str(key), ("count", "set"))}
    return {"fighter": {key: value for key, value in typed.items() if key not in ours}, **ours}


def _known(typed: str, names: Iterable[str], key: str) -> str:
    if (found := find(typed, names)) is None:
        raise BadInput(f'"{typed[:40]}" is not in this encounter; {suggest(typed, names)}', key)
    return found


def _orders(typed: Mapping[str, Any], groups: Mapping[str, list[str]], key: str) -> dict[str, Any]:
    """An entry for Ganger stands for every numbered Ganger, and gives way to one for Ganger 2."""
    named = [(groups[_known(name, groups, key)], value) for name, value in typed.items()]
    widest_first = sorted(named, key=lambda pair: -len(pair[0]))
    return {name: value for names, value in widest_first for name in names}
