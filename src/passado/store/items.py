"""The library's rows. An item has a lasting id, and a write adds a version without erasing another."""

import json
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal

from passado.core.errors import BadInput, suggest
from passado.core.input.spelling import squash
from passado.core.result import Result
from passado.store.database import Database
from passado.store.errors import NoSuchItem, StaleItem
from passado.store.records import ITEM_COLUMNS, new_uid, now, searchable, written
from passado.store.versions import Version

Kind = Literal["fighter", "encounter", "rules"]
Taken = Literal["replace", "number", "refuse"]
"""What becomes of a newcomer whose name is taken: a new version of its namesake, Rook 2, or an error."""

MINE = "my:"

_LONGEST_STEM = 94  # leaves room in a name for a namesake's number


@dataclass(frozen=True)
class Item(Result):
    """A fighter, an encounter or a set of house rules in the library, at one of its revisions."""

    uid: str
    """It never changes. `my:` and this, or the name, stands for the item anywhere."""
    kind: Kind
    game: str
    """Empty for house rules that name no game."""
    name: str
    revision: int
    changed: str
    """In ISO 8601, UTC."""
    deleted: str | None
    """When it went into the bin."""
    fields: dict[str, Any] = field(default_factory=dict, repr=False)
    """Those of its file, with a fighter's wounds as their `state`. A list leaves them empty."""
    warnings: tuple[str, ...] = ()
    """What its reader left out, or found odd."""


@contextmanager
def reading(database: Database) -> Iterator["Items"]:
    with database.reading() as db:
        yield Items(database, db)


@contextmanager
def writing(database: Database) -> Iterator["Items"]:
    with database.writing() as db:
        yield Items(database, db)


class Items:
    """The library, within one transaction."""

    def __init__(self, database: Database, db: sqlite3.Connection) -> None:
        self._database, self.db = database, db

    def matching(self, kind: Kind | None, game: str | None, search: str, deleted: bool) -> list[Item]:
        """By name. Every word of `search` is in an item's name, or in that of a weapon or a member."""
        rows = self.db.execute(
            "SELECT * FROM items WHERE kind = coalesce(?, kind) AND game IN (coalesce(?, game), '')"
            " AND (deleted IS NOT NULL) = ? ORDER BY folded, id",
            (kind, game and searchable(game), deleted),
        )
        words = searchable(search).split()
        return [self._as_listed(row) for row in rows if all(word in str(row["words"]) for word in words)]

    def find(self, typed: str, kind: Kind | None = None, deleted: bool = False) -> sqlite3.Row:
        """By id, in the bin or not; or by name, perhaps after its game's id, as in `red:Rook`."""
        typed = re.sub(r"(?i)^\s*my:", "", typed).strip()
        of_kind = "SELECT * FROM items WHERE kind = coalesce(?, kind) AND"
        found = self.db.execute(f"{of_kind} uid = ?", (kind, searchable(typed))).fetchall()
        among = f"{of_kind} deleted IS {'NOT ' * deleted}NULL"
        found = found or self.db.execute(f"{among} AND folded = ?", (kind, searchable(typed))).fetchall()
        if not found:
            rows, spelling = self.db.execute(among, (kind,)).fetchall(), squash(typed)
            found = [
                r for r in rows if spelling in (squash(str(r["name"])), squash(f"{r['game']}{r['name']}"))
            ]
            if not found:
                where, fix = "bin" if deleted else "library", suggest(typed, (str(r["name"]) for r in rows))
                raise NoSuchItem(f'the {where} has no {kind or "item"} "{typed[:100]}"; {fix}')
        if len(found) > 1 and not deleted:
            each = ", ".join(f"{row['uid']} ({row['kind']}, {row['game']}:{row['name']})" for row in found)
            raise BadInput(f'more than one is called "{typed[:100]}"; give an id: {each}')
        return self._database.sealed(max(found, key=lambda r: (str(r["deleted"]), r["id"])), ITEM_COLUMNS)

    def revisions(self) -> dict[str, int]:
        """Each item's latest revision, by its id."""
        return dict(map(tuple, self.db.execute("SELECT uid, revision FROM items ORDER BY id")))

    def by_uid(self, uid: str) -> sqlite3.Row | None:
        row = self.db.execute("SELECT * FROM items WHERE uid = ?", (uid,)).fetchone()
        return self._database.sealed(row, ITEM_COLUMNS) if row else None

    def namesake(self, kind: Kind, game: str, name: str) -> sqlite3.Row | None:
        """The one of that name outside the bin."""
        query = "SELECT * FROM items WHERE folded = ? AND kind = ? AND game = ? AND deleted IS NULL"
        row = self.db.execute(query, (searchable(name), kind, game)).fetchone()
        return self._database.sealed(row, ITEM_COLUMNS) if row else None

    def binned(self, kind: Kind, game: str, name: str) -> sqlite3.Row | None:
        """Of namesakes in the bin, the last to go in."""
        query = "SELECT * FROM items WHERE folded = ? AND kind = ? AND game = ? AND deleted IS NOT NULL"
        row = self.db.execute(f"{query} ORDER BY deleted DESC", (searchable(name), kind, game)).fetchone()
        return self._database.sealed(row, ITEM_COLUMNS) if row else None

    def current(self, row: sqlite3.Row) -> sqlite3.Row:
        """Whoever stands for an item now: itself, or if it is in the bin, any that has taken its name."""
        return (row["deleted"] and self.namesake(row["kind"], row["game"], row["name"])) or row

    def kept_from(self, mark: str) -> tuple[sqlite3.Row, Version] | None:
        """The fighter who last took these wounds from a fight, and the version that did."""
        query = (
            "SELECT items.*, versions.revision AS marked FROM versions JOIN items ON item = id"
            " WHERE instr(version, ?) ORDER BY versions.rowid DESC"
        )
        row = self.db.execute(query, (f'"kept_from":{json.dumps(mark)}',)).fetchone()
        return (self._database.sealed(row, ITEM_COLUMNS), self.version(row, row["marked"])) if row else None

    def item(self, row: sqlite3.Row, revision: int | None = None) -> Item:
        revision = row["revision"] if revision is None else revision
        version = self.version(row, revision)
        fields = version.as_file()
        if row["kind"] == "encounter":
            sides = {side: list(map(self._followed, members)) for side, members in fields["sides"].items()}
            fields |= {"sides": sides}
        own = row["uid"], row["kind"], row["game"]
        return Item(*own, fields["name"], revision, version.saved, row["deleted"], fields, version.warnings)

    def version(self, row: sqlite3.Row, revision: int | None = None) -> Version:
        """By default the latest."""
        revision = row["revision"] if revision is None else revision
        if not 1 <= revision <= row["revision"]:
            raise NoSuchItem(f"{row['name']} has revisions 1 to {row['revision']}, not {revision}")
        query = "SELECT * FROM versions WHERE item = ? AND revision = ?"
        kept = self.db.execute(query, (row["id"], revision)).fetchone()
        fields = self._database.checked(kept, "version", "checksum") if kept else {}
        if fields.pop("of", None) != [row["uid"], revision]:
            raise self._database.damaged(f"revision {revision} of {row['name']} is missing")
        return Version(**fields)

    def history(self, row: sqlite3.Row) -> list[Version]:
        return [self.version(row, revision) for revision in range(1, row["revision"] + 1)]

    def add(self, kind: Kind, version: Version, taken: Taken) -> sqlite3.Row:
        """Adding what is there already changes nothing, so a request may be sent twice."""
        names = _numbered(version.fields["name"])
        while namesake := self.namesake(kind, version.fields["game"], name := next(names)):
            kept = self.version(namesake)
            if taken == "replace":
                return self.revise(namesake, version.after(kept))
            if version.named(name).after(kept).is_like(kept):
                return namesake
            if taken == "refuse":
                raise _name_taken(kind, name)
        return self.add_apart(kind, version)

    def add_apart(self, kind: Kind, version: Version) -> sqlite3.Row:
        """A new item, however like another it is. If its name is taken, it is numbered."""
        name = self._free_name(kind, version.fields["game"], version.fields["name"])
        return self._append(self.create(kind, version.fields["game"], new_uid()), version.named(name))

    def revise(self, row: sqlite3.Row, version: Version, expect: int | None = None) -> sqlite3.Row:
        if not row["deleted"] and not version.kept_from and version.is_like(self.version(row)):
            return row
        check_revision(row, expect)
        if row["deleted"]:
            raise StaleItem(f"{row['name']} is in the bin, so nothing was changed; undelete it first")
        if version.fields.get("game", "") != row["game"]:
            raise BadInput(f"{row['name']} cannot change its game; add it as a new one", "game")
        namesake = self.namesake(row["kind"], row["game"], version.fields["name"])
        if namesake and namesake["id"] != row["id"]:
            raise _name_taken(row["kind"], namesake["name"])
        return self._append(row, version)

    def delete(self, row: sqlite3.Row, when: str | None = None) -> sqlite3.Row:
        return self._update(row, deleted=row["deleted"] or when or now())

    def undelete(self, row: sqlite3.Row) -> sqlite3.Row:
        """If its name has been taken meanwhile, it is numbered."""
        if not row["deleted"]:
            return row
        name = self._free_name(row["kind"], row["game"], row["name"])
        if name != row["name"]:
            row = self._append(row, replace(self.version(row).named(name), saved="", kept_from=""))
        return self._update(row, deleted=None)

    def extend(self, row: sqlite3.Row, versions: list[Version], deleted: str | None) -> sqlite3.Row:
        """Take on versions from another library, whatever names they have had."""
        row = self.delete(row, deleted)
        for version in versions:
            row = self._append(row, version)
        return row if deleted else self.undelete(row)

    def create(self, kind: Kind, game: str, uid: str) -> sqlite3.Row:
        self.db.execute("INSERT INTO items (uid, kind, game) VALUES (?, ?, ?)", (uid, kind, game))
        return self._update(self.db.execute("SELECT * FROM items WHERE uid = ?", (uid,)).fetchone(), name="")

    def empty_bin(self) -> int:
        """A fighter whom an encounter outside the bin still lists stays where it is."""
        listed = ""
        for encounter in self.matching("encounter", None, "", deleted=False):
            row = self.find(encounter.uid)
            version, sides = self.version(row), self.item(row).fields["sides"]
            # A member may still have the id of a binned fighter whose name another has taken. Link that one.
            self.revise(row, replace(version, fields=version.fields | {"sides": sides}, saved=""))
            listed += str(sides)
        binned = self.matching(None, None, "", deleted=True)
        doomed = [(item.uid,) for item in binned if item.uid not in listed]
        self.db.executemany("DELETE FROM versions WHERE item = (SELECT id FROM items WHERE uid = ?)", doomed)
        self.db.executemany("DELETE FROM items WHERE uid = ?", doomed)
        return len(doomed)

    def _as_listed(self, row: sqlite3.Row) -> Item:
        self._database.sealed(row, ITEM_COLUMNS)
        return Item(*(row[column] for column in ITEM_COLUMNS[1:]))

    def _free_name(self, kind: Kind, game: str, wanted: str) -> str:
        return next(name for name in _numbered(wanted) if not self.namesake(kind, game, name))

    def _followed(self, member: dict[str, Any]) -> dict[str, Any]:
        listed = member["fighter"]
        row = self.by_uid(listed.removeprefix(MINE)) if isinstance(listed, str) else None
        return member | {"fighter": MINE + self.current(row)["uid"]} if row else member

    def _append(self, row: sqlite3.Row, version: Version) -> sqlite3.Row:
        revision, name, saved = row["revision"] + 1, version.fields["name"], version.saved or now()
        text = written(vars(version) | {"saved": saved, "of": [row["uid"], revision]})
        self.db.execute("INSERT INTO versions VALUES (?, ?, ?, ?)", (row["id"], revision, *text))
        words = searchable(" ".join(_names_in(version.fields)))
        return self._update(
            row, name=name, folded=searchable(name), words=words, revision=revision, changed=saved
        )

    def _update(self, row: sqlite3.Row, **values: object) -> sqlite3.Row:
        return self._database.update(self.db, "items", row, ITEM_COLUMNS, values)


def check_revision(row: sqlite3.Row, expected: int | None) -> None:
    if expected not in (None, row["revision"]):
        raise StaleItem(
            f"{row['name']} has changed in the meantime (revision {row['revision']}, not {expected}), "
            "so nothing was done; look at it again"
        )


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[:_LONGEST_STEM].strip()} {number}" for number in count(2))


def _name_taken(kind: Kind, name: str) -> BadInput:
    return BadInput(
        f"you have {'other house rules' if kind == 'rules' else f'another {kind}'} called {name}", "name"
    )


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield str(value.get("name", ""))
        value = list(value.values())
    if isinstance(value, list):
        for member in value:
            yield from _names_in(member)
