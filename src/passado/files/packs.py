"""Foundry VTT's compendium packs, as the documents that exporting each actor would give."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from passado.core.errors import BadInput, TooBig
from passado.files.documents import check_nesting, check_size, decode, read_bytes
from passado.files.limits import MEGABYTE, MOST_PACK_BYTES, MOST_PACK_RECORDS, MOST_ROWS
from passado.files.reading import current

_IN_A_DATABASE = re.compile(r"CURRENT|MANIFEST-\d+|\d+\.(ldb|sst|log)")


class Packed(NamedTuple):
    name: str
    document: Callable[[], dict[str, Any]]
    """A large pack is put together only as far as it is asked for."""


def from_lines(name: str, data: bytes) -> list[Packed]:
    """NeDB, until Foundry 10: a document a line, of which the last with each id stands."""
    text = decode(name, data, MOST_PACK_BYTES)
    if text.count("\n") > MOST_PACK_RECORDS:
        raise TooBig(f"{name}: is past the limit of {MOST_PACK_RECORDS:,} records")
    latest: dict[str, Packed] = {}
    damaged = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            document = _table(name, line) if line.strip() else {}
        except BadInput:
            damaged.append(number)
            continue
        key = str(document.get("_id", number))
        if document.get("$$deleted"):
            latest.pop(key, None)
        elif "name" in document:
            latest[key] = Packed(str(document["name"]), partial(_whole, name, line))
        _check_count(name, len(latest))
    if damaged and not latest:
        raise BadInput("is not a Foundry VTT compendium, which has a JSON document on each line", source=name)
    if damaged:
        more = f" and {len(damaged) - 1} more" if damaged[1:] else ""
        current().notes.append(f"{Path(name).name}: skipped line {damaged[0]}{more}, as damaged")
    return list(latest.values())


def from_folder(folder: Path) -> list[Packed]:
    """LevelDB, from Foundry 11."""
    try:
        files = [file for file in folder.iterdir() if _IN_A_DATABASE.fullmatch(file.name) and file.is_file()]
        check_size(str(folder), sum(file.stat().st_size for file in files), MOST_PACK_BYTES)
        if not files:
            inside = (found for within in ("*", "packs/*") for found in folder.glob(f"{within}/CURRENT"))
            hint = next((f'; did you mean "{found.parent}"?' for found in inside), "")
            raise BadInput(f"is a folder, and not a Foundry VTT compendium{hint}", source=str(folder))
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}", source=str(folder)) from None
    return _from_database(str(folder), {f.name: partial(read_bytes, f, MOST_PACK_BYTES) for f in files})


def from_archive(name: str, data: bytes) -> list[Packed]:
    """Every pack in a zip file, as modules are shared."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return list(_archived(name, archive))
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError):
        raise BadInput("is not a zip file, or is damaged", source=name) from None


def _archived(name: str, archive: zipfile.ZipFile) -> Iterator[Packed]:
    members = {PurePosixPath(member.filename.replace("\\", "/")): member for member in archive.infolist()}
    databases: dict[PurePosixPath, dict[str, Callable[[], bytes]]] = {}
    size, lines = 0, []
    for path, member in members.items():
        if _IN_A_DATABASE.fullmatch(path.name):
            databases.setdefault(path.parent, {})[path.name] = partial(_unzipped, archive, member)
        elif path.suffix == ".db" and not (member.is_dir() or path.name.startswith((".", "Thumbs."))):
            lines.append(path)
        else:
            continue
        size += member.file_size
    if size > MOST_PACK_BYTES:
        raise TooBig(f"{name}: unpacks past the limit of {MOST_PACK_BYTES // MEGABYTE} MB")
    for folder, files in databases.items():
        yield from _from_database(f"{name}, {folder}", files) if "CURRENT" in files else ()
    for path in lines:
        # Foundry leaves the old file beside the folder that it has become.
        if path.with_suffix("") not in databases and members[path].file_size:
            packed = from_lines(f"{name}, {path}", _unzipped(archive, members[path]))
            yield from (one for one in packed if "items" in one.document())


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than it declares. zipfile can stop there only with the usual method."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput("is compressed by an unusual method; unzip it first", source=member.filename[:100])
    with archive.open(member) as file:
        return file.read(member.file_size)


def _from_database(name: str, files: Mapping[str, Callable[[], bytes]]) -> list[Packed]:
    from passado.files.leveldb import read_database

    records = read_database(name, files)

    def joined(kind: str, key: str) -> dict[str, Any]:
        """A document lists its items and effects by id, and each is a record of its own."""
        if (record := records.get(f"!{kind}!{key}".encode(errors="replace"))) is None:
            raise BadInput(f"lists a record, {key[:60]}, that is not in the pack", source=name)
        document = _whole(name, record)
        for part in ("items", "effects"):
            if isinstance(ids := document.get(part), list):
                inner = partial(joined, f"{kind}.{part}")
                ids = list({str(one): one for one in ids}.values())
                document[part] = [inner(f"{key}.{one}") if isinstance(one, str) else one for one in ids]
        return document

    actors = {
        key[8:].decode(errors="replace"): v for key, v in records.items() if key.startswith(b"!actors!")
    }
    _check_count(name, len(actors))
    named = (
        Packed(str(_table(name, v).get("name")), partial(joined, "actors", k)) for k, v in actors.items()
    )
    return sorted(named, key=lambda packed: packed.name.casefold())


def _check_count(name: str, count: int) -> None:
    if count > MOST_ROWS:
        raise TooBig(f"{name}: is past the limit of {MOST_ROWS:,} fighters")


def _table(name: str, record: str | bytes) -> dict[str, Any]:
    try:
        document = json.loads(record)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise BadInput("holds a record that is not a JSON document", source=name)
    return document


def _whole(name: str, record: str | bytes) -> dict[str, Any]:
    document = _table(name, record)
    check_nesting(name, document)
    return document
