"""A whole library as one JSON document. docs/storage.md describes it; it must open in every later release."""

import hashlib
import json
import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, TypeAdapter

from passado.core.doubts import read_doubts
from passado.core.errors import BadInput
from passado.core.fighter import Fighter
from passado.core.registry import game_ids, make_game
from passado.files.house_rules import rules_from
from passado.files.limits import MOST_FIGHTERS
from passado.library.files import Intake
from passado.store import items as store
from passado.store import upgrades
from passado.store.database import Database, too_new
from passado.store.fights import SavedFight
from passado.store.items import MINE, Items, Kind
from passado.store.log import Log, Record, fight_uids, whole_fight
from passado.store.versions import Version
from passado.store.wounds import sheet_of
from passado.table.log import archive
from passado.table.position.names import read_name

FORMAT = 1

_TIME = TypeAdapter(AwareDatetime)
_Uid = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
_Time = Annotated[str, AfterValidator(lambda text: _TIME.validate_python(text).isoformat())]


class _Version(archive.Exact):
    fields: dict[str, Any]
    in_full: dict[str, dict[str, Any]]
    warnings: list[str]
    saved: _Time
    from_file: dict[str, Any] | None = None
    kept_from: str | None = None
    """Exports from before wounds were kept apart have none."""


class _Item(archive.Exact):
    uid: _Uid
    kind: Kind
    deleted: _Time | None
    versions: list[_Version] = Field(min_length=1)


class _Fight(archive.Exact):
    uid: _Uid
    changed: _Time
    deleted: _Time | None
    fight: dict[str, Any]


class ExportedLibrary(archive.Exact):
    format: Literal[1]
    library: list[_Item]
    fights: list[_Fight]


class _Member(BaseModel):
    model_config = ConfigDict(strict=True)
    fighter: Annotated[str, Field(pattern="^my:")] | dict[str, Any]
    count: int = Field(ge=0, le=MOST_FIGHTERS)


class _Encounter(BaseModel):
    model_config = ConfigDict(strict=True)
    sides: dict[str, list[_Member]]
    tactics: dict[str, Any] = {}
    targets: dict[str, Any] = {}
    morale: dict[str, Any] = {}


class Backup(NamedTuple):
    items: list[tuple[_Item, list[Version]]]
    fights: list[tuple[SavedFight, Record]]


def write(database: Database) -> dict[str, Any]:
    """Each fight is read by itself, so that none that is being played has to wait for the rest."""
    with store.reading(database) as items:
        lines = [line for deleted in (False, True) for line in items.matching(None, None, "", deleted)]
        library = [
            {
                "uid": line.uid,
                "kind": line.kind,
                "deleted": line.deleted,
                "versions": list(map(_written, items.history(items.find(line.uid)))),
            }
            for line in lines
        ]
    fights = [
        {"uid": line.uid, "changed": line.changed, "deleted": line.deleted, "fight": archive.write(record)}
        for line, record in filter(None, (whole_fight(database, uid) for uid in fight_uids(database)))
    ]
    return {"format": FORMAT, "library": library, "fights": fights}


def _written(version: Version) -> dict[str, Any]:
    """Its `fields` are a whole file, with any wounds as their `state`."""
    parts = vars(version) | {"warnings": list(version.warnings)}
    wounds = parts.pop("wounds")
    return parts | {"fields": version.fields | {"state": wounds}} if wounds else parts


def read(document: Mapping[str, Any], source: str) -> Backup:
    """Check all of a document before any of it is kept."""
    if isinstance(found := document.get("format"), int) and found > FORMAT:
        raise too_new(found, source, FORMAT)
    try:
        export = archive.check(ExportedLibrary, document, "")
        archive.check_printable(document["library"])
        items = [(item, _versions(item, f"library.{place}")) for place, item in enumerate(export.library)]
        fighters = {MINE + item.uid: versions for item, versions in items if item.kind == "fighter"}
        for item, versions in items:
            if item.kind == "encounter" and item.versions[0].kept_from is None:
                versions[:] = [upgrades.linked(version, fighters) for version in versions]
        fights = []
        for place, kept in enumerate(export.fights):
            record = archive.read(kept.fight, f"fights.{place}")
            line = SavedFight(
                record.name, record.terms["game"], record.steps, kept.changed, kept.uid, kept.deleted
            )
            fights.append((line, record))
    except BadInput as error:
        raise BadInput(str(error), source=source) from None
    return Backup(items, fights)


def _versions(item: _Item, place: str) -> list[Version]:
    versions = []
    for given in item.versions:
        fields, full = given.fields, given.in_full
        name, game = fields.get("name"), fields.get("game")
        if not isinstance(name, str):
            raise BadInput("should be a name", f"{place}.name")
        fields["name"] = read_name(name, f"{place}.name")
        if not isinstance(game, str) or game != item.versions[0].fields["game"]:
            raise BadInput("should be one game's id in every version", f"{place}.game")
        if "name" in full.get("", {}):
            full[""]["name"] = fields["name"]
        if "warnings" in fields:
            fields["warnings"] = [doubt.to_json() for doubt in read_doubts(fields["warnings"], place)]
        _check(item.kind, Version(fields, full), place)
        if given.kept_from is None:
            versions.append(upgrades.with_wounds_apart(fields, full, given.warnings, given.saved))
        else:
            wounds = fields.get("state", {})
            versions.append(
                Version(sheet_of(fields), full, given.saved, wounds, given.from_file, given.kept_from)
            )
    return versions


def _check(kind: Kind, version: Version, place: str) -> None:
    """What is of a game that is not installed is kept until it is."""
    fields, installed = version.fields, version.fields["game"] in game_ids()
    if not isinstance(fields.get("state", {}), dict):
        raise BadInput("should be a table", f"{place}.state")
    if kind == "encounter":
        archive.check(_Encounter, fields, f"{place}.")
    elif "sides" in fields:
        raise BadInput("is for an encounter", f"{place}.sides")
    elif installed and kind == "fighter":
        Fighter.from_dict(sheet_of(version.as_meant()), place)
    elif installed:
        make_game(fields["game"], rules_from(fields, place))


def restore(database: Database, backup: Backup) -> Intake:
    """Nothing here is lost, and nothing comes in twice; so an import that was cut short is just repeated."""
    with store.reading(database) as items:
        for item, versions in backup.items:
            row, latest = items.by_uid(item.uid), versions[-1].fields
            if row and (row["kind"], row["game"]) != (item.kind, latest["game"]):
                raise BadInput(f"{latest['name']} has the id of {row['name']}, so nothing was imported")
    merged: list[sqlite3.Row | None] = []
    fighters_first = sorted(backup.items, key=lambda one: one[0].kind == "encounter")
    database.write_each(fighters_first, lambda db, one: merged.append(_merge(Items(database, db), *one)))

    known, fights = set(fight_uids(database)), []
    for line, record in backup.fights:
        if line.uid in known:
            course, here = _course(record), whole_fight(database, line.uid)
            if here and course in (_course(here[1]), _course(here[1]._replace(pending=None))):
                continue
            # It was played on in one place, so both are kept. Imported again, it gets the same id.
            line = replace(line, uid=hashlib.sha256(f"{line.uid} {course}".encode()).hexdigest()[:16])
        if line.uid not in known:
            known.add(line.uid)
            fights.append((record, line))
    database.write_each(fights, lambda db, fight: Log.insert(database, db, *fight))
    with store.reading(database) as items:
        added = tuple(items.item(row) for row in merged if row)
    return Intake(added, fights=tuple(line.uid for _, line in fights))


def _course(record: Record) -> str:
    """What makes two copies of a fight the same, however a program that carried one has spelt its numbers."""
    steps = [[entry.step[key] for key in ("do", "verdict", "dice")] for entry in record.entries]
    waiting = record.pending and record.pending["question"]["dice"]
    return json.dumps([record.steps, steps, waiting])


def _merge(items: Items, item: _Item, versions: list[Version]) -> sqlite3.Row | None:
    """The versions that are not here yet are added. Of the two latest, the later stays current."""
    if (row := items.by_uid(item.uid)) is None:
        return items.extend(
            items.create(item.kind, versions[0].fields["game"], item.uid), versions, item.deleted
        )
    ours = items.history(row)
    if not (news := [version for version in versions if version not in ours]):
        return None
    overtaken = ours[-1] not in versions and ours[-1].saved > news[-1].saved
    return items.extend(row, news + ours[-1:] * overtaken, row["deleted"] and item.deleted)
