"""The SQLite file that holds every saved fight: its schema, its transactions and its failures."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from passado.table.errors import StoreError

FORMAT = 1
_PATIENCE = 30  # seconds to wait for another writer

_SCHEMA = (
    """CREATE TABLE fights (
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
    )""",
    "CREATE INDEX by_recency ON fights (recency)",
    """CREATE TABLE sheets (
        fight INTEGER NOT NULL REFERENCES fights,
        id TEXT NOT NULL,
        sheet TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (fight, id)
    )""",
    """CREATE TABLE log (
        id INTEGER PRIMARY KEY,
        fight INTEGER NOT NULL REFERENCES fights,
        number INTEGER NOT NULL,
        replaced INTEGER NOT NULL DEFAULT 0,
        step TEXT NOT NULL,
        step_checksum INTEGER NOT NULL,
        position_checksum INTEGER NOT NULL,
        position TEXT NOT NULL
    )""",
    "CREATE UNIQUE INDEX by_number ON log (fight, number) WHERE replaced = 0",
    """CREATE TABLE requests (
        fight INTEGER NOT NULL REFERENCES fights,
        key TEXT NOT NULL,
        entry INTEGER NOT NULL REFERENCES log,
        PRIMARY KEY (fight, key)
    )""",
    f"PRAGMA user_version = {FORMAT}",
)


def data_folder() -> Path:
    if home := os.environ.get("PASSADO_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("passado", appauthor=False)


def too_new(found: int, source: object) -> StoreError:
    return StoreError(
        f"{source} is in format {found}, and this Passado reads up to format {FORMAT}; "
        "it has been left untouched. Upgrade Passado to open it"
    )


class Database:
    """Each transaction has its own connection, so any thread may use this, and none is left open."""

    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        self.path = (data_folder() if home is None else Path(home)).absolute() / "fights.sqlite3"

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Where nothing has been saved yet, this reads an empty database and creates no file."""
        with self._explained():
            if self.path.exists():
                with self._connection(self.path, "BEGIN") as connection:
                    if self._has_schema(connection):
                        yield connection
                        return
            with self._connection(":memory:", "BEGIN") as connection:
                _create(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, one writer at a time, and on the disk before this returns."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._connection(self.path, "BEGIN IMMEDIATE") as connection:
                if not self._has_schema(connection):
                    _create(connection)
                yield connection
                connection.execute("COMMIT")

    def damaged(self, how: object) -> StoreError:
        return StoreError(
            f"{self.path} is damaged ({how}), and has been left as it is. Restore it from a backup, "
            "or move it aside to start afresh; `fight export` saves any fight that still opens"
        )

    @contextmanager
    def _connection(self, path: Path | str, begin: str) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(path, _PATIENCE, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            connection.execute(begin)
            yield connection

    def _has_schema(self, connection: sqlite3.Connection) -> bool:
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise too_new(found, self.path)
        if found < FORMAT and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self.damaged("it holds something other than fights")
        return bool(found == FORMAT)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"{self.path} cannot be used: {error.strerror}; nothing was changed") from None
        except (UnicodeDecodeError, IndexError):  # a garbled name, in SQLite's message or of a column
            raise self.damaged("its schema cannot be read") from None
        except sqlite3.Error as error:
            if (cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)) is None:
                raise self.damaged(ascii(str(error)[:80])[1:-1]) from None
            raise StoreError(f"{self.path} cannot be used: {cause}. Nothing was changed or lost") from None


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full; free some space and try again",
    sqlite3.SQLITE_IOERR: "the disk is full or failing; free some space and try again",
    sqlite3.SQLITE_BUSY: "another program has kept it locked; close that and try again",
    sqlite3.SQLITE_READONLY: "it is read-only; change that, or point PASSADO_HOME at another folder",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; check its folder, or point PASSADO_HOME at another",
}


def _create(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)
