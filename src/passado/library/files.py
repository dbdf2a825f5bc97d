"""Taking any file for what it is."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import Any, Literal

from passado.core.errors import BadInput, PassadoError, TooBig
from passado.core.fighter import Fighter, distinct_names
from passado.core.input.spelling import find
from passado.core.settings import HouseRules
from passado.files.documents import check_size, is_folder, parse_document, read_bytes, suffix
from passado.files.encounters import Encounter, load_encounter
from passado.files.fighters import Entry, entries, entries_at, load_all, locate
from passado.files.house_rules import load_rules, read_rules, rules_from
from passado.files.limits import MEGABYTE, MOST_BYTES, MOST_FIGHT_BYTES
from passado.files.mine import is_mine
from passado.files.reading import reading
from passado.library.encounters import opened
from passado.library.versions import game_of
from passado.questions.profile import show
from passado.store.items import Item

MOST_LIBRARY_BYTES = 1024 * MEGABYTE

_PACKS = (".db", ".zip")
_LIBRARY_START = re.compile(rb'\{\s*"format":\s*\d+,\s*"library"')

Fields = Mapping[str, Any]
Opener = Callable[[Fields], Fields]
"""It reads in whatever an encounter's fields name."""


@dataclass(frozen=True)
class Contents:
    """What a file holds."""

    name: str
    kind: Literal["fighters", "encounter", "rules", "fight", "library"]
    things: tuple[Fighter | Encounter | HouseRules, ...] = ()
    problems: tuple[str, ...] = ()
    """One for each row that could not be read."""
    export: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The document, if it is an exported fight or library."""
    fields: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """An encounter's, with its members as they are listed."""


@dataclass(frozen=True)
class Intake:
    """What a file brought into the library."""

    items: tuple[Item, ...] = ()
    replaced: Mapping[str, int] = field(default_factory=dict)
    """The revision that each replaced item had before, by its lasting id."""
    fights: tuple[str, ...] = ()
    """The lasting ids of the new fights."""


def read_file(
    path: str | PathLike[str],
    data: bytes | None = None,
    *,
    encoding: str | None = None,
    most: int | None = None,
) -> Contents:
    """Fighters, an encounter, house rules or an export. `most` limits the fighters.

    Given its `data`, the path is only a name, and nothing is read from disk.
    """
    name, folder = str(path), Path(path).parent
    if data is not None:
        return read_upload(name, data, encoding, most, lambda fields: fields)

    def rules(typed: str) -> HouseRules:
        return load_rules(typed if is_mine(typed) else locate(typed, folder))

    def from_disk(fields: Fields) -> Fields:
        return opened(fields, lambda typed: load_all(typed, folder=folder), rules)

    with reading(encoding):
        if suffix(name) in _PACKS or is_folder(path):
            return _fighters(name, entries_at(Path(path)), most)
        return _read(name, read_bytes(path, MOST_LIBRARY_BYTES), from_disk, most)


def read_upload(name: str, data: bytes, encoding: str | None, most: int | None, opener: Opener) -> Contents:
    with reading(encoding):
        if suffix(name) in _PACKS:
            return _fighters(name, entries(name, data), most)
        return _read(name, data, opener, most)


def _read(name: str, data: bytes, opener: Opener, most: int | None) -> Contents:
    largest = MOST_LIBRARY_BYTES if _LIBRARY_START.match(data) else MOST_FIGHT_BYTES
    check_size(name, len(data), largest)
    if suffix(name) == ".py":
        read_rules(name, data)  # which refuses it, and says why
    try:
        document = parse_document(name, data, largest)
    except PassadoError:
        document = {}  # A roster; or if it is a broken document, the fighters' reader says so.
    if "format" in document and ("log" in document or "library" in document):
        return Contents(name, "fight" if "log" in document else "library", export=document)
    check_size(name, len(data), MOST_BYTES)
    if find("sides", document):
        return _encounter(name, document, opener)
    try:
        return _fighters(name, entries(name, data), most)
    except BadInput:
        if rules := _rules(name, document):
            return rules
        raise


def _encounter(name: str, document: Fields, opener: Opener) -> Contents:
    stem = PureWindowsPath(name).name.partition(".")[0][:90]
    try:
        fields = opener(document if find("name", document) or not stem else {"name": stem, **document})
        return Contents(name, "encounter", (load_encounter(fields, allow_files=False),), fields=fields)
    except BadInput as error:
        raise error.within(name) from None


def _fighters(name: str, found: list[Entry], most: int | None) -> Contents:
    if most is not None and len(found) > most:
        raise TooBig(f"{name}: holds {len(found):,} fighters; the limit for one upload is {most}")
    fighters: list[Fighter] = []
    problems = []
    for entry in found:
        try:
            show(fighter := entry.read())
            fighters.append(fighter)
        except PassadoError as error:
            problems.append(error)
    if not fighters:
        raise problems[0]
    # Two rows of one name are two fighters, and neither may replace the other.
    names = distinct_names(fighter.name for fighter in fighters)
    named = (f if f.name == n else f.changed({"name": n}) for f, n in zip(fighters, names, strict=True))
    return Contents(name, "fighters", tuple(named), tuple(map(str, problems)))


def _rules(name: str, document: Mapping[str, Any]) -> Contents | None:
    """A bad setting is refused as one, unless no game knows it: then the file was meant for a fighter."""
    try:
        rules = rules_from(document, name)
        return Contents(name, "rules", (replace(rules, game=game_of(rules)),)) if rules.settings else None
    except BadInput as error:
        if find("rules", document) or find("settings", document) or "unknown field" not in error.problem:
            raise
        return None
