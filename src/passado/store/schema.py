"""The schema, as the migrations that build it. A released one is never edited: the next is added."""

import json
import sqlite3
from collections.abc import Callable
from functools import cache
from typing import Any

from passado.store import upgrades
from passado.store.defaults import in_full
from passado.store.records import FIGHT_COLUMNS, checksum, new_uid, seal, written
from passado.store.versions import Version

_FIGHTS = """
    CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded TEXT NOT NULL UNIQUE,
        terms TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        steps INTEGER NOT NULL,
        undone INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        recency INTEGER NOT NULL,
        changed TEXT NOT NULL
    );
    CREATE INDEX by_recency ON fights (recency);
    CREATE TABLE sheets (
        fight INTEGER NOT NULL REFERENCES fights,
        id TEXT NOT NULL,
        sheet TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (fight, id)
    );
    CREATE TABLE log (
        id INTEGER PRIMARY KEY,
        fight INTEGER NOT NULL REFERENCES fights,
        number INTEGER NOT NULL,
        replaced INTEGER NOT NULL DEFAULT 0,
        step TEXT NOT NULL,
        step_checksum INTEGER NOT NULL,
        position_checksum INTEGER NOT NULL,
        position TEXT NOT NULL
    );
    CREATE UNIQUE INDEX by_number ON log (fight, number) WHERE replaced = 0;
    CREATE TABLE requests (
        fight INTEGER NOT NULL REFERENCES fights,
        key TEXT NOT NULL,
        entry INTEGER NOT NULL REFERENCES log,
        PRIMARY KEY (fight, key)
    )
"""

# A name in the bin is free again, and SQLite drops a constraint only by copying the table.
_LIBRARY = """
    CREATE TABLE copied (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded TEXT NOT NULL,
        terms TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        steps INTEGER NOT NULL DEFAULT 0,
        undone INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,
        recency INTEGER NOT NULL DEFAULT 0,
        changed TEXT NOT NULL DEFAULT '',
        uid TEXT UNIQUE,
        deleted TEXT,
        seal INTEGER
    );
    INSERT INTO copied SELECT *, NULL, NULL, NULL FROM fights;
    DROP TABLE fights;
    ALTER TABLE copied RENAME TO fights;
    CREATE INDEX by_recency ON fights (recency);
    CREATE UNIQUE INDEX fights_by_name ON fights (folded) WHERE deleted IS NULL;
    ALTER TABLE sheets ADD COLUMN in_full TEXT NOT NULL DEFAULT '';
    ALTER TABLE sheets ADD COLUMN in_full_checksum INTEGER;
    CREATE TABLE items (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        uid TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        game TEXT NOT NULL,
        name TEXT NOT NULL DEFAULT '',
        folded TEXT,
        words TEXT NOT NULL DEFAULT '',
        revision INTEGER NOT NULL DEFAULT 0,
        changed TEXT NOT NULL DEFAULT '',
        deleted TEXT,
        seal INTEGER
    );
    CREATE UNIQUE INDEX items_by_name ON items (folded, kind, game) WHERE deleted IS NULL;
    CREATE TABLE versions (
        item INTEGER NOT NULL REFERENCES items,
        revision INTEGER NOT NULL,
        version TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (item, revision)
    );
    CREATE TABLE pending (
        fight INTEGER PRIMARY KEY REFERENCES fights,
        step TEXT NOT NULL,
        checksum INTEGER NOT NULL
    );
    CREATE TABLE room (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        seating TEXT NOT NULL,
        checksum INTEGER NOT NULL
    )
"""

OF_A_FIGHT = ("pending", "requests", "log", "sheets")
"""The tables whose rows go when their `fight` does."""


def _hold_fights(db: sqlite3.Connection) -> None:
    _execute(db, _FIGHTS)


def _hold_a_library(db: sqlite3.Connection) -> None:
    """What is damaged already gets no checksum, so it is still refused, and holds up nothing else."""
    _execute(db, _LIBRARY)
    for row in db.execute("SELECT * FROM fights").fetchall():
        fight = dict(row) | {"uid": new_uid()}
        query = "SELECT ? + ? = max(number) FROM log WHERE fight = ? AND replaced = 0"
        (sound,) = db.execute(query, (row["steps"], row["undone"], row["id"])).fetchone()
        sealed = seal(fight, FIGHT_COLUMNS) if sound else None
        db.execute("UPDATE fights SET uid = ?, seal = ? WHERE id = ?", (fight["uid"], sealed, row["id"]))
    filled = cache(lambda text: written(in_full(json.loads(text))))
    for rowid, text, expected in db.execute("SELECT rowid, sheet, checksum FROM sheets").fetchall():
        if isinstance(text, str) and checksum(text) == expected:
            query = "UPDATE sheets SET in_full = ?, in_full_checksum = ? WHERE rowid = ?"
            db.execute(query, (*filled(text), rowid))


def _part_wounds_from_sheets(db: sqlite3.Connection) -> None:
    """Encounters come last, since they are linked to the fighters. A damaged row is left as it is."""
    fighters: dict[str, list[Version]] = {}
    query = "SELECT versions.rowid, * FROM versions JOIN items ON item = id"
    for row in db.execute(f"{query} ORDER BY kind DESC, item, versions.revision").fetchall():
        if fields := _sound(row["version"], row["checksum"]):
            of, version = fields.pop("of"), upgrades.with_wounds_apart(**fields)
            if row["kind"] == "fighter":
                fighters.setdefault(f"my:{row['uid']}", []).append(version)
            elif row["kind"] == "encounter":
                version = upgrades.linked(version, fighters)
            query = "UPDATE versions SET version = ?, checksum = ? WHERE rowid = ?"
            db.execute(query, (*written(vars(version) | {"of": of}), row[0]))


def _show_only_the_pinned_fight(db: sqlite3.Connection) -> None:
    """The players have seen it already, and so go on seeing their numbers in it."""
    row = db.execute("SELECT * FROM room").fetchone()
    if not (row and (room := _sound(row["seating"], row["checksum"]))):
        return
    guests = list(room["seats"].get(room["pinned"], {}).values())
    shown = [room["pinned"]] if room["pinned"] else []
    db.execute("REPLACE INTO room VALUES (1, ?, ?)", written(room | {"shown": shown, "guests": guests}))
    query = "SELECT log.*, terms, checksum FROM log JOIN fights ON fight = fights.id WHERE uid = ?"
    for entry in db.execute(query, (room["pinned"],)).fetchall():
        terms = _sound(entry["terms"], entry["checksum"])
        if terms and (position := _sound(entry["position"], entry["position_checksum"])):
            query = "UPDATE log SET position = ?, position_checksum = ? WHERE id = ?"
            db.execute(query, (*written(position | {"players": terms["players"]}), entry["id"]))


def _keep_wounds_and_secrets(db: sqlite3.Connection) -> None:
    _part_wounds_from_sheets(db)
    _show_only_the_pinned_fight(db)


def _sound(text: object, expected: int) -> Any:
    return json.loads(text) if isinstance(text, str) and checksum(text) == expected else None


MIGRATIONS: tuple[Callable[[sqlite3.Connection], None], ...] = (
    _hold_fights,
    _hold_a_library,
    _keep_wounds_and_secrets,
)
FORMAT = len(MIGRATIONS)


def migrate(db: sqlite3.Connection, found: int) -> None:
    """Within the caller's transaction. An empty database is in format 0."""
    for migration in MIGRATIONS[found:]:
        migration(db)
    db.execute(f"PRAGMA user_version = {FORMAT}")


def _execute(db: sqlite3.Connection, script: str) -> None:
    """`executescript` would commit first."""
    for statement in script.split(";"):
        db.execute(statement)
