"""Reading a LevelDB database from its files.

Bindings to LevelDB itself lock a database and write to it on opening, and none has wheels for every system.
The layouts are in that project's doc/log_format.md and doc/table_format.md.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import cramjam
from fastcrc import crc32

from passado.core.errors import BadInput, TooBig
from passado.files.limits import MEGABYTE, MOST_PACK_BYTES, MOST_PACK_RECORDS

Files = Mapping[str, Callable[[], bytes]]
"""How to read each file of a folder, by its name."""
_Write = tuple[bytes, int, bytes | None]
"""A key, the write's place in time, and the value or None for a deletion."""

_LOG_BLOCK, _LOG_HEADER = 32_768, 7
_FULL, _FIRST, _MIDDLE, _LAST = 1, 2, 3, 4
_FOOTER, _MAGIC = 48, (0xDB4775248B80FB57).to_bytes(8, "little")
_LONGEST_KEY = 1000


class _Damaged(Exception):
    pass


def read_database(name: str, files: Files) -> dict[bytes, bytes]:
    """The latest value of every key."""
    latest: dict[bytes, tuple[int, bytes | None]] = {}
    budget = _Budget(name)
    file = "CURRENT"
    try:
        file = files[file]().decode("ascii", "replace").strip()[:40]
        tables, first_log = _live_files(files[file](), budget)
        logs = (log for log in files if re.fullmatch(r"[0-9]{6,20}\.log", log) and int(log[:-4]) >= first_log)
        for file in (*(_table_name(number, files) for number in sorted(tables)), *logs):
            writes = _log_writes if file.endswith(".log") else _table_writes
            for key, sequence, value in writes(files[file](), budget):
                if sequence >= latest.get(key, (0,))[0]:
                    latest[key] = sequence, value
    except KeyError:
        problem = f"its file {file} is missing; copy the whole folder, or try again if it is in use"
        raise BadInput(problem, source=name) from None
    except (_Damaged, cramjam.DecompressionError):
        raise BadInput(f"its file {file} is damaged", source=name) from None
    return {key: value for key, (_, value) in latest.items() if value is not None}


@dataclass
class _Budget:
    name: str
    size: int = MOST_PACK_BYTES
    records: int = MOST_PACK_RECORDS

    def spend(self, size: int = 0) -> None:
        self.size -= size
        self.records -= 1
        if self.size < 0:
            raise TooBig(f"{self.name}: unpacks past the limit of {MOST_PACK_BYTES // MEGABYTE} MB")
        if self.records < 0:
            raise TooBig(f"{self.name}: is past the limit of {MOST_PACK_RECORDS:,} records")


class _Cursor:
    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data, self.at = data, at

    def __bool__(self) -> bool:
        return self.at < len(self.data)

    def take(self, size: int) -> bytes:
        self.at += size
        if self.at > len(self.data):
            raise _Damaged
        return self.data[self.at - size : self.at]

    def fixed(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def varint(self) -> int:
        number = 0
        for shift in range(0, 64, 7):
            byte = self.take(1)[0]
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                return number
        raise _Damaged

    def sized(self) -> bytes:
        return self.take(self.varint())


def _check(data: bytes, stored: int) -> None:
    crc = crc32.iscsi(data)
    if ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF != stored:
        raise _Damaged


def _records(log: bytes, budget: _Budget) -> Iterator[bytes]:
    """One that is cut short at the end is still being written, and does not count."""
    parts: list[bytes] = []
    for start in range(0, len(log), _LOG_BLOCK):
        block = _Cursor(log[start : start + _LOG_BLOCK])
        while len(block.data) - block.at >= _LOG_HEADER:
            crc, size, kind = block.fixed(4), block.fixed(2), block.fixed(1)
            if not (crc or size or kind):
                break  # padding
            if len(log) < start + block.at + size <= start + _LOG_BLOCK:
                return
            budget.spend(size)
            part = block.take(size)
            _check(bytes([kind]) + part, crc)
            if kind in (_FULL, _FIRST):
                parts.clear()
            parts.append(part)
            if kind in (_FULL, _LAST):
                yield b"".join(parts)


def _live_files(manifest: bytes, budget: _Budget) -> tuple[set[int], int]:
    """The tables in use, and the first log that is not in them yet. Older files may still lie around."""
    tables: set[tuple[int, int]] = set()
    first_log = None
    for edit in map(_Cursor, _records(manifest, budget)):
        while edit:
            budget.spend()
            match edit.varint():
                case 1:  # the comparator's name
                    edit.sized()
                case 2:
                    first_log = edit.varint()
                case 3 | 4 | 9:  # counters
                    edit.varint()
                case 5:  # where the next compaction starts
                    edit.varint(), edit.sized()
                case 6:
                    tables.discard((edit.varint(), edit.varint()))
                case 7:  # a level and a number, then the size and the range of keys
                    tables.add((edit.varint(), edit.varint()))
                    edit.varint(), edit.sized(), edit.sized()
                case _:
                    raise _Damaged
    if first_log is None:
        raise _Damaged
    return {number for _, number in tables}, first_log


def _table_name(number: int, files: Files) -> str:
    return f"{number:06}.sst" if f"{number:06}.sst" in files else f"{number:06}.ldb"


def _log_writes(log: bytes, budget: _Budget) -> Iterator[_Write]:
    for batch in map(_Cursor, _records(log, budget)):
        first, count = batch.fixed(8), batch.fixed(4)
        for sequence in range(first, first + count):
            budget.spend()
            is_put, key = batch.fixed(1), batch.sized()
            yield key, sequence, batch.sized() if is_put else None


def _table_writes(table: bytes, budget: _Budget) -> Iterator[_Write]:
    if len(table) < _FOOTER or not table.endswith(_MAGIC):
        raise _Damaged
    footer = _Cursor(table[-_FOOTER:])
    footer.varint(), footer.varint()  # where the filters are
    for _, handle in _block(table, footer, budget):
        for key, value in _block(table, _Cursor(handle), budget):
            sequence, is_put = divmod(int.from_bytes(key[-8:], "little"), 256)
            yield key[:-8], sequence, value if is_put else None


def _block(table: bytes, handle: _Cursor, budget: _Budget) -> Iterator[tuple[bytes, bytes]]:
    stored = _Cursor(table, handle.varint())
    data, compression = stored.take(handle.varint()), stored.take(1)
    _check(data + compression, stored.fixed(4))
    if compression == b"\0":
        budget.spend(len(data))
    else:
        budget.spend(max(len(data), cramjam.snappy.decompress_raw_len(data)))
        data = bytes(cramjam.snappy.decompress_raw(data))
    restarts = int.from_bytes(data[-4:], "little")
    entries, key = _Cursor(data[: -4 * (restarts + 1)]), b""
    while entries:
        shared, fresh, size = entries.varint(), entries.varint(), entries.varint()
        if shared > len(key) or shared + fresh > _LONGEST_KEY:
            raise _Damaged
        budget.spend(shared)
        key = key[:shared] + entries.take(fresh)
        yield key, entries.take(size)
