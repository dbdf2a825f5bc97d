"""What advice has learnt about a fight's fighters, kept on disk so that the next command need not learn it.

A note is never required: one that is lost or damaged costs only time.
"""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")

MOST_NOTES = 200


class Note(Generic[T]):
    def __init__(self, home: Path, shape: TypeAdapter[T], about: object) -> None:
        name = sha256(json.dumps(about, sort_keys=True, default=str).encode()).hexdigest()[:32]
        self._file, self._shape = home / "advice" / f"{name}.json", shape

    def read(self) -> T | None:
        with suppress(OSError, ValidationError):
            return self._shape.validate_json(self._file.read_bytes())
        return None

    def write(self, learnt: T) -> None:
        with suppress(OSError):
            self._file.parent.mkdir(exist_ok=True)
            self._file.write_bytes(self._shape.dump_json(learnt))
            for old in sorted(self._file.parent.iterdir(), key=lambda f: f.stat().st_mtime)[:-MOST_NOTES]:
                old.unlink()
