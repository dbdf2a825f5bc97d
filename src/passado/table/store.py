"""Saved fights. A log only grows: undo moves a mark along it, and a step never erases another."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from passado.core.errors import BadInput, suggest
from passado.core.fighter import distinct_names
from passado.core.input.spelling import find
from passado.store.database import Database
from passado.store.defaults import as_meant, in_full
from passado.store.errors import NoSuchFight, StaleFight
from passado.store.records import FIGHT_COLUMNS, checksum, new_uid, now, searchable, written
from passado.store.schema import OF_A_FIGHT
from passado.table.members import Sheet
from passado.table.pending import Pending
from passado.table.rolling import Question
from passado.table.step import Step
from passado.table.terms import Terms

_LIVE = "FROM log WHERE fight = ? AND replaced = 0 AND number"


class Entry(NamedTuple):
    step: Step
    position: dict[str, Any]
    """The whole fight after the step."""


class Head(NamedTuple):
    """Where a fight stands."""

    revision: int
    undone: int
    entry: Entry
    pending: Pending | None

    @property
    def question(self) -> Question | None:
        return self.pending.question if self.pending and not self.pending.undone else None

    @property
    def can_resume(self) -> bool:
        """Whether redo would bring back a step that was waiting."""
        return bool(self.pending and self.pending.undone and self.pending.after == self.entry.step.number)


class Record(NamedTuple):
    """All of a fight."""

    name: str
    terms: Terms
    sheets: Sequence[Sheet]
    entries: Sequence[Entry]
    """From step 0, with those that could be redone."""
    steps: int = 0
    revision: int = 0


@dataclass(frozen=True)
class SavedFight:
    """A line in the list of fights."""

    name: str
    game: str
    steps: int
    changed: str
    """In ISO 8601, UTC."""
    uid: str = ""
    """It never changes, whatever the fight is called."""
    deleted: str | None = None
    """When it went into the bin."""

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


def saved_fights(database: Database, search: str = "", deleted: bool = False) -> list[SavedFight]:
    with database.reading() as db:
        rows = _listed(db, deleted)
    words = searchable(search).split()
    sound = (database.sealed(row, FIGHT_COLUMNS) for row in rows)
    return [_line(database, row) for row in sound if all(word in row["name"].casefold() for word in words)]


def empty_bin(db: sqlite3.Connection, database: Database) -> int:
    doomed = [(database.sealed(row, FIGHT_COLUMNS)["id"],) for row in _listed(db, deleted=True)]
    for table in OF_A_FIGHT:
        db.executemany(f"DELETE FROM {table} WHERE fight = ?", doomed)
    db.executemany("DELETE FROM fights WHERE id = ?", doomed)
    return len(doomed)


class Log:
    """One saved fight. Every read and write goes through an index, so none slows as the log grows."""

    def __init__(self, database: Database, row: sqlite3.Row) -> None:
        self._database, self._id = database, row["id"]
        self.folder = database.path.parent
        self.uid: str = row["uid"]
        self.name: str = row["name"]
        self.terms = Terms.from_json(database.checked(row, "terms", "checksum"))
        self._sheets: dict[str, Sheet] = {}

    @classmethod
    def open(cls, database: Database, name: str | None) -> "Log":
        """The fight of that name or lasting id, or the one last changed."""
        with database.reading() as db:
            return cls(database, _find(database, db, name, deleted=False))

    @classmethod
    def undelete(cls, database: Database, name: str) -> "Log":
        """Of namesakes in the bin, the last to go in. If its name has been taken, it is numbered."""
        with database.writing() as db:
            row = _find(database, db, name, deleted=True)
            name = _free_name(db, row["name"], renumber=True)
            values = {"name": name, "folded": name.casefold(), "deleted": None}
            return cls(database, database.update(db, "fights", row, FIGHT_COLUMNS, values))

    @classmethod
    def create(cls, database: Database, record: Record, renumber: bool) -> "Log":
        """Never overwrites: a name that is taken is given a number, or else refused."""
        with database.writing() as db:
            return cls.insert(database, db, record._replace(name=_free_name(db, record.name, renumber)))

    @classmethod
    def insert(
        cls, database: Database, db: sqlite3.Connection, record: Record, line: SavedFight | None = None
    ) -> "Log":
        """Within the caller's transaction. A `line` from another library gives its lasting id and times."""
        uid, deleted = (line.uid, line.deleted) if line else (new_uid(), None)
        name = record.name if deleted else _free_name(db, record.name, renumber=True)
        db.execute(
            "INSERT INTO fights (uid, name, folded, terms, checksum, deleted) VALUES (?, ?, ?, ?, ?, ?)",
            (uid, name, name.casefold(), *written(record.terms.to_json()), deleted),
        )
        row = db.execute("SELECT * FROM fights WHERE uid = ?", (uid,)).fetchone()
        log = cls(database, row)
        log._add_sheets(db, record.sheets)
        for entry in record.entries:
            log._add_entry(db, entry)
        undone = len(record.entries) - 1 - record.steps
        log._move(db, row, record.steps, undone, record.revision, line.changed if line else None)
        return log

    def rename(self, name: str) -> None:
        with self._database.writing() as db:
            row = self._row(db)
            if name.casefold() != row["folded"]:
                _free_name(db, name, renumber=False)
            self._update(db, row, name=name, folded=name.casefold())
        self.name = name

    def delete(self) -> None:
        """Into the bin."""
        with self._database.writing() as db:
            row = self._row(db)
            self._update(db, row, deleted=now())

    # Reading

    def revision(self) -> int:
        with self._database.reading() as db:
            return int(self._row(db)["revision"])

    def head(self) -> Head:
        with self._database.reading() as db:
            row = self._row(db)
            entry = self._entry(self._numbered(db, row["steps"]))
            saved = db.execute("SELECT * FROM pending WHERE fight = ?", (self._id,)).fetchone()
            pending = saved and Pending.from_json(self._database.checked(saved, "step", "checksum"))
            return Head(row["revision"], row["undone"], entry, pending)

    def sheet(self, sheet_id: str) -> Sheet:
        if sheet_id not in self._sheets:
            with self._database.reading() as db:
                self._sheets = self._read_sheets(db)
        if sheet_id not in self._sheets:
            raise self._database.damaged(f"a sheet of {self.name} is missing")
        return self._sheets[sheet_id]

    def steps(self, last: int | None) -> list[Step]:
        with self._database.reading() as db:
            newest = self._row(db)["steps"]
            oldest = 0 if last is None else max(0, newest - last + 1)
            query = f"SELECT step, step_checksum {_LIVE} BETWEEN ? AND ? ORDER BY number"
            return list(map(self._step, db.execute(query, (self._id, min(oldest, newest + 1), newest))))

    def answer(self, key: str | None) -> Step | None:
        """What came of the request with this key, if there has been one."""
        if key is None:
            return None
        with self._database.reading() as db:
            query = "SELECT log.* FROM requests JOIN log ON entry = id WHERE requests.fight = ? AND key = ?"
            row = db.execute(query, (self._id, ascii(key))).fetchone()
            return self._step(row) if row else None

    def record(self) -> Record:
        with self._database.reading() as db:
            return self.record_at(db, self._row(db))

    def record_at(self, db: sqlite3.Connection, fight: sqlite3.Row) -> Record:
        numbers = range(fight["steps"] + fight["undone"] + 1)
        entries = [self._entry(self._numbered(db, number)) for number in numbers]
        sheets = list(self._read_sheets(db).values())
        return Record(self.name, self.terms, sheets, entries, fight["steps"], fight["revision"])

    # Writing. Each raises StaleFight unless the fight is still at `revision`.

    def append(self, revision: int, entry: Entry, sheets: Iterable[Sheet], keys: Iterable[str]) -> None:
        with self._database.writing() as db:
            fight = self._expect(db, revision)
            self._add_sheets(db, (sheet for sheet in sheets if sheet.id not in self._sheets))
            db.execute(
                "UPDATE log SET replaced = 1 WHERE fight = ? AND replaced = 0 AND number >= ?",
                (self._id, entry.step.number),
            )
            db.execute("DELETE FROM pending WHERE fight = ?", (self._id,))
            added = self._add_entry(db, entry)
            for key in keys:
                self._remember(db, key, added)
            self._move(db, fight, entry.step.number, 0, revision + 1)

    def hold(self, revision: int, pending: Pending) -> None:
        """Save a step that is not done yet, in place of any other."""
        with self._database.writing() as db:
            fight = self._expect(db, revision)
            self._keep(db, pending)
            self._move(db, fight, fight["steps"], fight["undone"], revision + 1)

    def shift(self, revision: int, by: int, key: str | None, pending: Pending | None = None) -> Step:
        """Undo (below 0) or redo, and give the furthest step concerned."""
        with self._database.writing() as db:
            fight = self._expect(db, revision)
            steps, undone = fight["steps"] + by, fight["undone"] - by
            if min(steps, undone) < 0:
                verb, most = ("undo", fight["steps"]) if by < 0 else ("redo", fight["undone"])
                raise BadInput(f"there is nothing to {verb}" if not most else f"the most to {verb} is {most}")
            row = self._numbered(db, steps + 1 if by < 0 else steps)
            self._remember(db, key, row["id"])
            if pending:
                self._keep(db, pending)
            self._move(db, fight, steps, undone, revision + 1)
            return self._step(row)

    def _keep(self, db: sqlite3.Connection, pending: Pending) -> None:
        db.execute("REPLACE INTO pending VALUES (?, ?, ?)", (self._id, *written(pending.to_json())))

    def _expect(self, db: sqlite3.Connection, revision: int) -> sqlite3.Row:
        row = self._row(db)
        check_revision(row["revision"], revision)
        return row

    def _move(
        self,
        db: sqlite3.Connection,
        row: sqlite3.Row,
        steps: int,
        undone: int,
        revision: int,
        when: str | None = None,
    ) -> None:
        (recency,) = db.execute("SELECT max(recency) + 1 FROM fights").fetchone()
        counters = {"steps": steps, "undone": undone, "revision": revision, "recency": recency}
        self._update(db, row, **counters, changed=when or now())

    def _update(self, db: sqlite3.Connection, row: sqlite3.Row, **values: object) -> None:
        self._database.update(db, "fights", row, FIGHT_COLUMNS, values)

    def _add_entry(self, db: sqlite3.Connection, entry: Entry) -> int | None:
        return db.execute(
            "INSERT INTO log (fight, number, step, step_checksum, position, position_checksum)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (self._id, entry.step.number, *written(entry.step.to_json()), *written(entry.position)),
        ).lastrowid

    def _add_sheets(self, db: sqlite3.Connection, sheets: Iterable[Sheet]) -> None:
        rows = ((self._id, *s, checksum(s.text), *written(in_full(s.fields))) for s in set(sheets))
        db.executemany("INSERT OR IGNORE INTO sheets VALUES (?, ?, ?, ?, ?, ?)", rows)

    def _remember(self, db: sqlite3.Connection, key: str | None, entry: int | None) -> None:
        if key is not None:
            db.execute("INSERT INTO requests VALUES (?, ?, ?)", (self._id, ascii(key), entry))

    def _row(self, db: sqlite3.Connection) -> sqlite3.Row:
        row = db.execute("SELECT * FROM fights WHERE id = ?", (self._id,)).fetchone()
        if row is None or self._database.sealed(row, FIGHT_COLUMNS)["deleted"]:
            raise NoSuchFight("this fight has been deleted")
        found: sqlite3.Row = row
        return found

    def _numbered(self, db: sqlite3.Connection, number: int) -> sqlite3.Row:
        # A damaged index can lead to another step, whose checksums are sound; so the row is asked what it is.
        query = f"SELECT * FROM log WHERE id = (SELECT id {_LIVE} = ?)"
        row: sqlite3.Row | None = db.execute(query, (self._id, number)).fetchone()
        if row is None or (row["fight"], row["number"], row["replaced"]) != (self._id, number, 0):
            raise self._database.damaged(f"step {number} of {self.name} is missing")
        return row

    def _step(self, row: sqlite3.Row) -> Step:
        return Step.from_json(self._database.checked(row, "step", "step_checksum"))

    def _entry(self, row: sqlite3.Row) -> Entry:
        return Entry(self._step(row), self._database.checked(row, "position", "position_checksum"))

    def _read_sheets(self, db: sqlite3.Connection) -> dict[str, Sheet]:
        sheets = {}
        for row in db.execute("SELECT * FROM sheets WHERE fight = ? ORDER BY id", (self._id,)):
            given = Sheet.of(self._database.checked(row, "sheet", "checksum"))
            self._database.checked(row, "in_full", "in_full_checksum")
            sheets[given.id] = _as_meant(given, row["in_full"])
        return sheets


@lru_cache(maxsize=1024)
def _as_meant(sheet: Sheet, then: str) -> Sheet:
    """It keeps the id by which the log knows it."""
    return sheet._replace(text=json.dumps(as_meant(sheet.fields, json.loads(then))))


def every_fight(database: Database, db: sqlite3.Connection) -> list[tuple[SavedFight, Record]]:
    """Those in the bin too, the oldest first."""
    rows = db.execute("SELECT * FROM fights ORDER BY recency").fetchall()
    sound = (database.sealed(row, FIGHT_COLUMNS) for row in rows)
    return [(_line(database, row), Log(database, row).record_at(db, row)) for row in sound]


def check_revision(revision: int, expected: int | None) -> None:
    if expected not in (None, revision):
        raise StaleFight(
            f"the fight has changed in the meantime (revision {revision}, not {expected}), "
            "so nothing was done; look at it again"
        )


def _listed(db: sqlite3.Connection, deleted: bool) -> list[sqlite3.Row]:
    query = "SELECT * FROM fights WHERE (deleted IS NOT NULL) = ? ORDER BY deleted DESC, recency DESC"
    return db.execute(query, (deleted,)).fetchall()


def _line(database: Database, row: sqlite3.Row) -> SavedFight:
    game = database.checked(row, "terms", "checksum")["game"]
    return SavedFight(row["name"], game, row["steps"], row["changed"], row["uid"], row["deleted"])


def _find(database: Database, db: sqlite3.Connection, name: str | None, deleted: bool) -> sqlite3.Row:
    if name is not None and not deleted:
        for column in "uid", "folded":
            query = f"SELECT * FROM fights WHERE {column} = ? AND deleted IS NULL"
            if row := db.execute(query, (searchable(name),)).fetchone():
                return database.sealed(row, FIGHT_COLUMNS)
    # Any one of them might have been the latest, or have had that name.
    rows = [database.sealed(row, FIGHT_COLUMNS) for row in _listed(db, deleted)]
    if not rows:
        none = "there are no saved fights; start one with `passado fight new`"
        raise NoSuchFight("there are no fights in the bin" if deleted else none)
    if name is None:
        return rows[0]
    names = [row["name"] for row in rows]
    exact = (row for row in rows if searchable(name) in (row["uid"], row["folded"]))
    if found := next(exact, None) or ((spelt := find(name, names)) and rows[names.index(spelt)]):
        return found
    raise NoSuchFight(f'there is no fight "{name[:100]}"{" in the bin" * deleted}; {suggest(name, names)}')


def _free_name(db: sqlite3.Connection, wanted: str, renumber: bool) -> str:
    taken = db.execute("SELECT name FROM fights WHERE deleted IS NULL")
    (name,) = distinct_names([wanted], (str(row["name"]) for row in taken))
    if name != wanted and not renumber:
        raise BadInput(f'there is already a fight called "{wanted}"; choose another name')
    return name
