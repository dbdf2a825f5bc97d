"""The list of saved fights: finding one, naming one, and the bin."""

import sqlite3
from dataclasses import dataclass

from passado.core.errors import BadInput, suggest
from passado.core.fighter import distinct_names
from passado.core.input.spelling import find
from passado.core.result import Result
from passado.store.database import Database
from passado.store.errors import NoSuchFight
from passado.store.records import FIGHT_COLUMNS, searchable
from passado.store.room import save_seating, seating_in
from passado.store.schema import OF_A_FIGHT


@dataclass(frozen=True)
class SavedFight(Result):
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


def saved_fights(database: Database, search: str = "", deleted: bool = False) -> list[SavedFight]:
    with database.reading() as db:
        rows = _listed(db, deleted)
    words = searchable(search).split()
    sound = (database.sealed(row, FIGHT_COLUMNS) for row in rows)
    return [
        as_listed(database, row) for row in sound if all(word in row["name"].casefold() for word in words)
    ]


def empty_bin(db: sqlite3.Connection, database: Database) -> int:
    doomed = [(database.sealed(row, FIGHT_COLUMNS)["id"],) for row in _listed(db, deleted=True)]
    for table in OF_A_FIGHT:
        db.executemany(f"DELETE FROM {table} WHERE fight = ?", doomed)
    db.executemany("DELETE FROM fights WHERE id = ?", doomed)
    save_seating(db, seating_in(database, db))
    return len(doomed)


def _listed(db: sqlite3.Connection, deleted: bool) -> list[sqlite3.Row]:
    query = "SELECT * FROM fights WHERE (deleted IS NOT NULL) = ? ORDER BY deleted DESC, recency DESC"
    return db.execute(query, (deleted,)).fetchall()


def as_listed(database: Database, row: sqlite3.Row) -> SavedFight:
    game = database.checked(row, "terms", "checksum")["game"]
    return SavedFight(row["name"], game, row["steps"], row["changed"], row["uid"], row["deleted"])


def find_fight(database: Database, db: sqlite3.Connection, name: str | None, deleted: bool) -> sqlite3.Row:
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


def free_name(db: sqlite3.Connection, wanted: str, renumber: bool) -> str:
    if not db.execute(
        "SELECT 1 FROM fights WHERE folded = ? AND deleted IS NULL", (wanted.casefold(),)
    ).fetchone():
        return wanted
    taken = db.execute("SELECT name FROM fights WHERE deleted IS NULL")
    (name,) = distinct_names([wanted], (str(row["name"]) for row in taken))
    if name != wanted and not renumber:
        raise BadInput(f'there is already a fight called "{wanted}"; choose another name')
    return name
