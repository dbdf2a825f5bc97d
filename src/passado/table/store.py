"""Saved fights. A log only grows: undo moves a mark along it, and a step never erases another."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from passado.core.errors import BadInput, suggest
from passado.core.fighter import distinct_names
from passado.core.input.spelling import find
from passado.table.database import Database
from passado.table.errors import NoSuchFight, StaleFight
from passado.table.members import Sheet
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

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


def saved_fights(database: Database) -> list[SavedFight]:
    with database.reading() as db:
        rows = db.execute("SELECT * FROM fights ORDER BY recency DESC").fetchall()
    games = (_read(database, row, "terms", "checksum")["game"] for row in rows)
    return [
        SavedFight(r["name"], game, r["steps"], r["changed"]) for r, game in zip(rows, games, strict=True)
    ]


class Log:
    """One saved fight. Every read and write goes through an index, so none slows as the log grows."""

    def __init__(self, database: Database, row: sqlite3.Row) -> None:
        self._database, self._id = database, row["id"]
        self.folder = database.path.parent
        self.name: str = row["name"]
        self.terms = Terms.from_json(_read(database, row, "terms", "checksum"))
        self._sheets: dict[str, Sheet] = {}

    @classmethod
    def open(cls, database: Database, name: str | None) -> "Log":
        """The fight of that name, or the one last changed."""
        with database.reading() as db:
            ids = dict(map(tuple, db.execute("SELECT name, id FROM fights ORDER BY recency DESC")))
            if not ids:
                raise NoSuchFight("there are no saved fights; start one with `passado fight new`")
            if not all(isinstance(known, str) for known in ids):
                raise database.damaged("a fight has no name")
            folded = {known.casefold(): known for known in ids}
            found = next(iter(ids)) if name is None else folded.get(name.casefold()) or find(name, ids)
            if found is None:
                raise NoSuchFight(f'there is no fight "{str(name)[:100]}"; {suggest(name, ids)}')
            return cls(database, _row(database, db, ids[found]))

    @classmethod
    def create(cls, database: Database, record: Record, renumber: bool) -> "Log":
        """Never overwrites: a name that is taken is given a number, or else refused."""
        with database.writing() as db:
            name = _free_name(db, record.name, renumber)
            terms = _written(record.terms.to_json())
            fight = db.execute(
                "INSERT INTO fights VALUES (NULL, ?, ?, ?, ?, 0, 0, 0, 0, '')",
                (name, name.casefold(), *terms),
            ).lastrowid
            log = cls(database, _row(database, db, fight))
            log._add_sheets(db, record.sheets)
            for entry in record.entries:
                log._add_entry(db, entry)
            log._move(db, record.steps, len(record.entries) - 1 - record.steps, record.revision)
            return log

    def rename(self, name: str) -> None:
        with self._database.writing() as db:
            if name.casefold() != self._row(db)["folded"]:
                _free_name(db, name, renumber=False)
            db.execute(
                "UPDATE fights SET name = ?, folded = ? WHERE id = ?", (name, name.casefold(), self._id)
            )
        self.name = name

    def delete(self) -> None:
        with self._database.writing() as db:
            for table in "requests", "log", "sheets":
                db.execute(f"DELETE FROM {table} WHERE fight = ?", (self._id,))
            db.execute("DELETE FROM fights WHERE id = ?", (self._id,))

    # Reading

    def revision(self) -> int:
        with self._database.reading() as db:
            return int(self._row(db)["revision"])

    def head(self) -> Head:
        with self._database.reading() as db:
            row = self._row(db)
            return Head(row["revision"], row["undone"], self._entry(self._numbered(db, row["steps"])))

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
            fight = self._row(db)
            numbers = range(fight["steps"] + fight["undone"] + 1)
            entries = [self._entry(self._numbered(db, number)) for number in numbers]
            sheets = list(self._read_sheets(db).values())
            return Record(self.name, self.terms, sheets, entries, fight["steps"], fight["revision"])

    # Writing. Each raises StaleFight unless the fight is still at `revision`.

    def append(self, revision: int, entry: Entry, sheets: Iterable[Sheet], key: str | None) -> None:
        with self._database.writing() as db:
            self._expect(db, revision)
            self._add_sheets(db, (sheet for sheet in sheets if sheet.id not in self._sheets))
            db.execute(
                "UPDATE log SET replaced = 1 WHERE fight = ? AND replaced = 0 AND number >= ?",
                (self._id, entry.step.number),
            )
            self._remember(db, key, self._add_entry(db, entry))
            self._move(db, entry.step.number, 0, revision + 1)

    def shift(self, revision: int, by: int, key: str | None) -> Step:
        """Undo (below 0) or redo, and give the furthest step concerned."""
        with self._database.writing() as db:
            fight = self._expect(db, revision)
            steps, undone = fight["steps"] + by, fight["undone"] - by
            if min(steps, undone) < 0:
                verb, most = ("undo", fight["steps"]) if by < 0 else ("redo", fight["undone"])
                raise BadInput(f"there is nothing to {verb}" if not most else f"the most to {verb} is {most}")
            row = self._numbered(db, steps + 1 if by < 0 else steps)
            self._remember(db, key, row["id"])
            self._move(db, steps, undone, revision + 1)
            return self._step(row)

    def _expect(self, db: sqlite3.Connection, revision: int) -> sqlite3.Row:
        row = self._row(db)
        check_revision(row["revision"], revision)
        return row

    def _move(self, db: sqlite3.Connection, steps: int, undone: int, revision: int) -> None:
        db.execute(
            "UPDATE fights SET steps = ?, undone = ?, revision = ?, changed = ?,"
            " recency = (SELECT max(recency) + 1 FROM fights) WHERE id = ?",
            (steps, undone, revision, datetime.now(UTC).isoformat(timespec="seconds"), self._id),
        )

    def _add_entry(self, db: sqlite3.Connection, entry: Entry) -> int | None:
        return db.execute(
            "INSERT INTO log (fight, number, step, step_checksum, position, position_checksum)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (self._id, entry.step.number, *_written(entry.step.to_json()), *_written(entry.position)),
        ).lastrowid

    def _add_sheets(self, db: sqlite3.Connection, sheets: Iterable[Sheet]) -> None:
        rows = {(self._id, sheet.id, sheet.text, zlib.crc32(sheet.text.encode())) for sheet in sheets}
        db.executemany("INSERT OR IGNORE INTO sheets VALUES (?, ?, ?, ?)", rows)

    def _remember(self, db: sqlite3.Connection, key: str | None, entry: int | None) -> None:
        if key is not None:
            db.execute("INSERT INTO requests VALUES (?, ?, ?)", (self._id, ascii(key), entry))

    def _row(self, db: sqlite3.Connection) -> sqlite3.Row:
        return _row(self._database, db, self._id)

    def _numbered(self, db: sqlite3.Connection, number: int) -> sqlite3.Row:
        row: sqlite3.Row | None = db.execute(f"SELECT * {_LIVE} = ?", (self._id, number)).fetchone()
        if row is None:
            raise self._database.damaged(f"step {number} of {self.name} is missing")
        return row

    def _step(self, row: sqlite3.Row) -> Step:
        return Step.from_json(_read(self._database, row, "step", "step_checksum"))

    def _entry(self, row: sqlite3.Row) -> Entry:
        return Entry(self._step(row), _read(self._database, row, "position", "position_checksum"))

    def _read_sheets(self, db: sqlite3.Connection) -> dict[str, Sheet]:
        rows = db.execute("SELECT * FROM sheets WHERE fight = ? ORDER BY id", (self._id,))
        sheets = (Sheet.of(_read(self._database, row, "sheet", "checksum")) for row in rows)
        return {sheet.id: sheet for sheet in sheets}


def check_revision(revision: int, expected: int | None) -> None:
    if expected not in (None, revision):
        raise StaleFight(
            f"the fight has changed in the meantime (revision {revision}, not {expected}), "
            "so nothing was done; look at it again"
        )


def _row(database: Database, db: sqlite3.Connection, fight: int | None) -> sqlite3.Row:
    row: sqlite3.Row | None = db.execute("SELECT * FROM fights WHERE id = ?", (fight,)).fetchone()
    if row is None:
        raise NoSuchFight("this fight has been deleted")
    if not all(isinstance(row[count], int) for count in ("steps", "undone", "revision")):
        raise database.damaged("a fight's count of steps is no number")
    return row


def _free_name(db: sqlite3.Connection, wanted: str, renumber: bool) -> str:
    (name,) = distinct_names([wanted], (str(row["name"]) for row in db.execute("SELECT name FROM fights")))
    if name != wanted and not renumber:
        raise BadInput(f'there is already a fight called "{wanted}"; choose another name')
    return name


def _written(fields: dict[str, Any]) -> tuple[str, int]:
    """JSON and its checksum: SQLite would not notice a changed digit."""
    text = json.dumps(fields, separators=(",", ":"))
    return text, zlib.crc32(text.encode())


def _read(database: Database, row: sqlite3.Row, column: str, checksum: str) -> dict[str, Any]:
    text = row[column]
    if not isinstance(text, str) or zlib.crc32(text.encode()) != row[checksum]:
        raise database.damaged(f"a saved {column} fails its checksum")
    fields: dict[str, Any] = json.loads(text)
    return fields
