"""One saved fight. Its log only grows: undo moves a mark along it, and a step never erases another.

Terms, steps and positions are JSON here. The table gives them their meaning.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from passado.core.errors import BadInput
from passado.store.database import Database
from passado.store.defaults import in_full
from passado.store.errors import NoSuchFight, StaleFight
from passado.store.fights import SavedFight, as_listed, find_fight, free_name
from passado.store.records import FIGHT_COLUMNS, checksum, new_uid, now, written
from passado.store.room import save_seating, seating_in
from passado.store.sheets import Sheet, with_old_defaults

Json = dict[str, Any]

_LIVE = "FROM log WHERE fight = ? AND replaced = 0 AND number"
"""A step that was undone and then played otherwise keeps its row, marked as `replaced`."""


class Entry(NamedTuple):
    step: Json
    position: Json
    """The whole fight after the step."""


class Latest(NamedTuple):
    """Where a fight stands."""

    revision: int
    """It rises with every write, undo and redo."""
    undone: int
    """How many steps could be redone."""
    entry: Entry
    pending: Json | None
    """A step that has been begun, and is waiting for an answer."""


class Record(NamedTuple):
    """All of a fight."""

    name: str
    terms: Json
    sheets: Sequence[Sheet]
    entries: Sequence[Entry]
    """From step 0, with those that could be redone."""
    steps: int = 0
    revision: int = 0
    pending: Json | None = None
    hidden: bool = False
    """Whether the GM keeps it from the players."""


class Log:
    """One saved fight. Every read and write goes through an index, so none slows as the log grows."""

    def __init__(self, database: Database, row: sqlite3.Row) -> None:
        self._database, self._id = database, row["id"]
        self.folder = database.path.parent
        self.uid: str = row["uid"]
        self.name: str = row["name"]
        self.terms = database.checked(row, "terms", "checksum")
        self._sheets: dict[str, Sheet] = {}

    @classmethod
    def open(cls, database: Database, name: str | None) -> "Log":
        """The fight of that name or lasting id, or the one last changed."""
        with database.reading() as db:
            return cls(database, find_fight(database, db, name, deleted=False))

    @classmethod
    def undelete(cls, database: Database, name: str) -> "Log":
        """Of namesakes in the bin, the last to go in. If its name has been taken, it is numbered."""
        with database.writing() as db:
            row = find_fight(database, db, name, deleted=True)
            name = free_name(db, row["name"], renumber=True)
            values = {"name": name, "folded": name.casefold(), "deleted": None}
            return cls(database, database.update(db, "fights", row, FIGHT_COLUMNS, values))

    @classmethod
    def create(cls, database: Database, record: Record, renumber: bool) -> "Log":
        """Never overwrites: a name that is taken is given a number, or else refused."""
        with database.writing() as db:
            return cls.insert(database, db, record._replace(name=free_name(db, record.name, renumber)))

    @classmethod
    def insert(
        cls, database: Database, db: sqlite3.Connection, record: Record, listed: SavedFight | None = None
    ) -> "Log":
        """Within the caller's transaction. One that another library `listed` keeps its id and times."""
        uid, deleted = (listed.uid, listed.deleted) if listed else (new_uid(), None)
        name = record.name if deleted else free_name(db, record.name, renumber=True)
        db.execute(
            "INSERT INTO fights (uid, name, folded, terms, checksum, deleted) VALUES (?, ?, ?, ?, ?, ?)",
            (uid, name, name.casefold(), *written(record.terms), deleted),
        )
        row = db.execute("SELECT * FROM fights WHERE uid = ?", (uid,)).fetchone()
        log = cls(database, row)
        log._add_sheets(db, record.sheets)
        for entry in record.entries:
            log._add_entry(db, entry)
        if record.pending:
            log._put_pending(db, record.pending)
        if record.hidden:
            seating = seating_in(database, db)
            save_seating(db, replace(seating, hidden=[*seating.hidden, uid]))
        undone = len(record.entries) - 1 - record.steps
        log._set_counters(db, row, record.steps, undone, record.revision, listed.changed if listed else None)
        return log

    def rename(self, name: str) -> None:
        with self._database.writing() as db:
            row = self._row(db)
            if name.casefold() != row["folded"]:
                free_name(db, name, renumber=False)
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

    def latest(self) -> Latest:
        with self._database.reading() as db:
            row = self._row(db)
            entry = self._entry(self._numbered(db, row["steps"]))
            return Latest(row["revision"], row["undone"], entry, self._pending(db))

    def first(self) -> Entry:
        with self._database.reading() as db:
            return self._entry(self._numbered(db, 0))

    def sheet(self, sheet_id: str) -> Sheet:
        if sheet_id not in self._sheets:
            with self._database.reading() as db:
                self._sheets = self._read_sheets(db)
        if sheet_id not in self._sheets:
            raise self._database.damaged(f"a sheet of {self.name} is missing")
        return self._sheets[sheet_id]

    def steps(self, last: int | None) -> list[Json]:
        with self._database.reading() as db:
            newest = self._row(db)["steps"]
            oldest = 0 if last is None else max(0, newest - last + 1)
            query = f"SELECT step, step_checksum {_LIVE} BETWEEN ? AND ? ORDER BY number"
            return list(map(self._step, db.execute(query, (self._id, min(oldest, newest + 1), newest))))

    def step_for(self, key: str | None) -> Json | None:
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
        hidden = self.uid in seating_in(self._database, db).hidden
        counters = fight["steps"], fight["revision"]
        return Record(self.name, self.terms, sheets, entries, *counters, self._pending(db), hidden)

    # Writing. Each raises StaleFight unless the fight is still at `revision`.

    def append(self, revision: int, entry: Entry, sheets: Iterable[Sheet], keys: Iterable[str]) -> None:
        with self._database.writing() as db:
            fight = self._row_at(db, revision)
            self._add_sheets(db, (sheet for sheet in sheets if sheet.id not in self._sheets))
            db.execute(
                "UPDATE log SET replaced = 1 WHERE fight = ? AND replaced = 0 AND number >= ?",
                (self._id, entry.step["number"]),
            )
            db.execute("DELETE FROM pending WHERE fight = ?", (self._id,))
            added = self._add_entry(db, entry)
            for key in keys:
                self._add_key(db, key, added)
            self._set_counters(db, fight, entry.step["number"], 0, revision + 1)

    def save_pending(self, revision: int, pending: Json) -> None:
        """Save a step that is not done yet, in place of any other."""
        with self._database.writing() as db:
            fight = self._row_at(db, revision)
            self._put_pending(db, pending)
            self._set_counters(db, fight, fight["steps"], fight["undone"], revision + 1)

    def shift(self, revision: int, by: int, key: str | None, pending: Json | None = None) -> Json:
        """Undo so many steps if `by` is below 0, or else redo them. It gives the last one that it reaches."""
        with self._database.writing() as db:
            fight = self._row_at(db, revision)
            steps, undone = fight["steps"] + by, fight["undone"] - by
            if min(steps, undone) < 0:
                verb, most = ("undo", fight["steps"]) if by < 0 else ("redo", fight["undone"])
                raise BadInput(f"there is nothing to {verb}" if not most else f"the most to {verb} is {most}")
            row = self._numbered(db, steps + 1 if by < 0 else steps)
            self._add_key(db, key, row["id"])
            if pending:
                self._put_pending(db, pending)
            self._set_counters(db, fight, steps, undone, revision + 1)
            return self._step(row)

    def _pending(self, db: sqlite3.Connection) -> Json | None:
        saved = db.execute("SELECT * FROM pending WHERE fight = ?", (self._id,)).fetchone()
        return self._database.checked(saved, "step", "checksum") if saved else None

    def _put_pending(self, db: sqlite3.Connection, pending: Json) -> None:
        db.execute("REPLACE INTO pending VALUES (?, ?, ?)", (self._id, *written(pending)))

    def _row_at(self, db: sqlite3.Connection, revision: int) -> sqlite3.Row:
        row = self._row(db)
        check_revision(row["revision"], revision)
        return row

    def _set_counters(
        self,
        db: sqlite3.Connection,
        row: sqlite3.Row,
        steps: int,
        undone: int,
        revision: int,
        when: str | None = None,
    ) -> None:
        """This also makes it the latest fight."""
        (recency,) = db.execute("SELECT max(recency) + 1 FROM fights").fetchone()
        counters = {"steps": steps, "undone": undone, "revision": revision, "recency": recency}
        self._update(db, row, **counters, changed=when or now())

    def _update(self, db: sqlite3.Connection, row: sqlite3.Row, **values: object) -> None:
        self._database.update(db, "fights", row, FIGHT_COLUMNS, values)

    def _add_entry(self, db: sqlite3.Connection, entry: Entry) -> int | None:
        return db.execute(
            "INSERT INTO log (fight, number, step, step_checksum, position, position_checksum)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (self._id, entry.step["number"], *written(entry.step), *written(entry.position)),
        ).lastrowid

    def _add_sheets(self, db: sqlite3.Connection, sheets: Iterable[Sheet]) -> None:
        rows = ((self._id, *s, checksum(s.text), *written(in_full(s.fields))) for s in set(sheets))
        db.executemany("INSERT OR IGNORE INTO sheets VALUES (?, ?, ?, ?, ?, ?)", rows)

    def _add_key(self, db: sqlite3.Connection, key: str | None, entry: int | None) -> None:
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

    def _step(self, row: sqlite3.Row) -> Json:
        return self._database.checked(row, "step", "step_checksum")

    def _entry(self, row: sqlite3.Row) -> Entry:
        return Entry(self._step(row), self._database.checked(row, "position", "position_checksum"))

    def _read_sheets(self, db: sqlite3.Connection) -> dict[str, Sheet]:
        sheets = {}
        for row in db.execute("SELECT * FROM sheets WHERE fight = ? ORDER BY id", (self._id,)):
            given = Sheet.of(self._database.checked(row, "sheet", "checksum"))
            self._database.checked(row, "in_full", "in_full_checksum")
            sheets[given.id] = with_old_defaults(given, row["in_full"])
        return sheets


def whole_fight(database: Database, uid: str) -> tuple[SavedFight, Record] | None:
    """In the bin or not."""
    with database.reading() as db:
        if row := db.execute("SELECT * FROM fights WHERE uid = ?", (uid,)).fetchone():
            listed = as_listed(database, database.sealed(row, FIGHT_COLUMNS))
            return listed, Log(database, row).record_at(db, row)
    return None


def fight_uids(database: Database) -> list[str]:
    """Those in the bin too, the oldest first."""
    with database.reading() as db:
        return [uid for (uid,) in db.execute("SELECT uid FROM fights ORDER BY recency")]


def check_revision(revision: int, expected: int | None) -> None:
    if expected not in (None, revision):
        raise StaleFight(
            f"the fight has changed in the meantime (revision {revision}, not {expected}), "
            "so nothing was done; look at it again"
        )
