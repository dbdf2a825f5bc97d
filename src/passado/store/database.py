"""The SQLite file: its transactions, its upgrades and its failures."""

import json
import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from passado.store.errors import StoreError
from passado.store.records import checksum, seal
from passado.store.schema import FORMAT, migrate

Home = str | os.PathLike[str] | None

T = TypeVar("T")

_PATIENCE = 30  # seconds to wait for another writer
_TURN = 0.08
"""Seconds for which long work holds the lock at a time."""
_BREAK = 0.03
"""Seconds for which it then lets go. A writer who is waiting tries again at least every 25 ms, at first."""


def data_folder() -> Path:
    if home := os.environ.get("PASSADO_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("passado", appauthor=False)


def too_new(found: int, source: object, known: int = FORMAT) -> StoreError:
    return StoreError(
        f"{source} is in format {found}, and this Passado reads up to format {known}; "
        "it has been left untouched. Upgrade Passado to open it"
    )


class Database:
    """Each transaction has its own connection, so any thread may use this, and none is left open."""

    def __init__(self, home: Home = None) -> None:
        self.path = (data_folder() if home is None else Path(home)).absolute() / "fights.sqlite3"

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Where nothing has been saved yet, this reads an empty database and creates no file."""
        with self._explained():
            if self.path.exists():
                with self._connection(self.path, "BEGIN") as connection:
                    if (found := self._format(connection)) == FORMAT:
                        yield connection
                        return
                if found:
                    with self.writing() as connection:
                        yield connection
                    return
            with self._connection(":memory:", "BEGIN") as connection:
                migrate(connection, 0)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, one writer at a time, and on the disk before this returns."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._connection(self.path, "BEGIN IMMEDIATE") as connection:
                if (found := self._format(connection)) < FORMAT:
                    if found:
                        self._back_up(found)
                    migrate(connection, found)
                yield connection
                connection.execute("COMMIT")

    def write_each(self, things: Iterable[T], write: Callable[[sqlite3.Connection, T], object]) -> None:
        """Long work in short transactions, between which a fight's steps are saved."""
        left = deque(things)
        while left:
            with self.writing() as db:
                due = time.monotonic() + _TURN
                write(db, left.popleft())
                while left and time.monotonic() < due:
                    write(db, left.popleft())
            if left:
                time.sleep(_BREAK)

    def checked(self, row: sqlite3.Row, column: str, its_checksum: str) -> dict[str, Any]:
        """The JSON in a column."""
        text = row[column]
        if not isinstance(text, str) or checksum(text) != row[its_checksum]:
            raise self.damaged(f"a saved {column} fails its checksum")
        fields: dict[str, Any] = json.loads(text)
        return fields

    def sealed(self, row: sqlite3.Row, columns: tuple[str, ...]) -> sqlite3.Row:
        """The row, if its name and counters are as they were written."""
        if seal(row, columns) != row["seal"]:
            raise self.damaged("a name or a counter fails its checksum")
        return row

    def update(
        self,
        db: sqlite3.Connection,
        table: str,
        row: sqlite3.Row,
        columns: tuple[str, ...],
        values: Mapping[str, object],
    ) -> sqlite3.Row:
        """Change a row, and seal its `columns` again."""
        values = {**values, "seal": seal({**dict(row), **values}, columns)}
        assignments = ", ".join(f"{column} = ?" for column in values)
        db.execute(f"UPDATE {table} SET {assignments} WHERE id = ?", (*values.values(), row["id"]))
        changed: sqlite3.Row = db.execute(f"SELECT * FROM {table} WHERE id = ?", (row["id"],)).fetchone()
        return changed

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

    def _format(self, connection: sqlite3.Connection) -> int:
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise too_new(found, self.path)
        if found < 1 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self.damaged("it holds something other than fights")
        return max(0, int(found))

    def _back_up(self, found: int) -> None:
        """Made under the writer's lock, and named only once it is whole."""
        backup = self.path.with_name(f"fights.format-{found}.sqlite3")
        partial = backup.with_suffix(".partial")
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(self.path, _PATIENCE)) as old, closing(sqlite3.connect(partial)) as copy:
            old.backup(copy)
        partial.replace(backup)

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
