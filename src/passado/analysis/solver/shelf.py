"""Solved duels kept in memory and on disk. It is only a cache: whatever cannot be read is solved again."""

import hashlib
import json
import os
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

from passado.analysis.solver.book import Book
from passado.analysis.solver.scope import Scope

MOST_BYTES = 1024**3
MOST_IN_MEMORY = 2
_ABANDONED = 3600
"""Seconds after which a half-written file is taken to be that of a process that was killed."""

_in_memory: dict[object, Book] = {}
_lock = threading.Lock()


class Shelf:
    """The place of one matchup, whatever state its fighters are in."""

    def __init__(self, folder: Path, scope: Scope) -> None:
        self._path = folder / f"{_fingerprint(scope)}.npz"
        # A house rule in Python has no fingerprint that lasts beyond this process.
        self._code = tuple(scope.game.rules.replaced.items())
        self._key = self._path, self._code

    def take(self) -> Book | None:
        if (book := _in_memory.get(self._key)) is None and not self._code:
            try:
                # The archive checks each array against its CRC, and never holds a pickle.
                with self._path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
                    book = Book.from_arrays(arrays)
            except Exception:  # A damaged archive can fail in a dozen ways, and each means the same.
                return None
            with suppress(OSError):
                os.utime(self._path)
        if book is not None:
            self._remember(book)
        return book

    def put(self, book: Book) -> None:
        self._remember(book)
        if not self._code and book.kept.nbytes < MOST_BYTES:
            with suppress(OSError):
                self._write(book)
                self._make_room()

    def _remember(self, book: Book) -> None:
        with _lock:
            _in_memory.pop(self._key, None)
            _in_memory[self._key] = book
            while len(_in_memory) > MOST_IN_MEMORY:
                del _in_memory[next(iter(_in_memory))]

    def _write(self, book: Book) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(".part", dir=self._path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                np.savez(file, **book.to_arrays())
            Path(name).replace(self._path)
        finally:
            Path(name).unlink(missing_ok=True)

    def _make_room(self) -> None:
        """Keep the most recently used files that fit."""
        for part in self._path.parent.glob("*.part"):
            if part.stat().st_mtime < time.time() - _ABANDONED:
                part.unlink()
        files = {path: path.stat() for path in self._path.parent.glob("*.npz")}
        used = 0
        for path in sorted(
            files, key=lambda path: (path == self._path, files[path].st_mtime_ns), reverse=True
        ):
            used += files[path].st_size
            if used > MOST_BYTES:
                path.unlink()


def _fingerprint(scope: Scope) -> str:
    """The sheets, the settings and the code, so that a corrected rule is never answered from the old one."""
    sheets = [{**fighter.to_dict(), "state": None} for fighter in scope.matchup.fighters]
    settings = scope.game.rules.model_dump(mode="json")
    homes = (type(scope.game).__module__, __name__, "passado.core")
    sources = (path for home in homes for path in Path(sys.modules[home].__file__ or "").parent.rglob("*.py"))
    code = sorted((path.name, (stat := path.stat()).st_size, stat.st_mtime_ns) for path in sources)
    terms = sorted(scope.verbs), sorted(scope.extras), scope.tactics, scope.until
    return hashlib.sha256(json.dumps([sheets, settings, code, terms], sort_keys=True).encode()).hexdigest()[
        :32
    ]
