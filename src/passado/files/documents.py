"""Bytes into text, and TOML or JSON into plain data. Every file that a user gives comes through here."""

import codecs
import json
import re
import tomllib
import unicodedata
from difflib import get_close_matches
from os import PathLike
from pathlib import Path, PurePath
from typing import Any

from passado.core.errors import BadInput, TooBig
from passado.files.limits import MEGABYTE, MOST_BYTES, MOST_NESTING, MOST_TYPED_BYTES

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_TOO_LONG = "holds a number with too many digits"
_JSON_START = re.compile(r'\s*(?:\{|//|/\*|\[\s*[{\]]|\[\s*"[^"\n]*"\s*,)')


def read_bytes(path: str | PathLike[str], most: int = MOST_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise BadInput(f"there is no such file{_near_name(Path(path))}", source=str(path)) from None
    except OSError as error:
        # Windows reports a folder as "Permission denied".
        problem = "is a folder, not a file" if _is_folder(path) else f"cannot be read: {error.strerror}"
        raise BadInput(problem, source=str(path)) from None
    except ValueError:
        raise BadInput("is not a file's name", source=ascii(str(path))) from None
    check_size(str(path), len(data), most)
    return data


def _is_folder(path: str | PathLike[str]) -> bool:
    try:
        return Path(path).is_dir()
    except OSError:
        return False


def _near_name(path: Path) -> str:
    try:
        beside = {file.name.casefold(): file for file in path.parent.iterdir()}
    except OSError:
        return ""
    typed = path.name.casefold()
    near = sorted(name for name in beside if name.startswith(f"{typed}."))
    near = near or get_close_matches(typed, beside, n=1, cutoff=0.8)
    return f'; did you mean "{beside[near[0]]}"?' if near else ""


def check_size(name: str, size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise TooBig(f"{name}: is past the limit of {most // MEGABYTE} MB for this kind of file")


def suffix(name: str) -> str:
    """The ending that tells a file's kind. Notepad adds `.txt` to whatever it is asked to save."""
    return PurePath(name.lower().removesuffix(".txt")).suffix


def decode(name: str, data: bytes, most: int = MOST_BYTES) -> str:
    """Text in any encoding that Notepad or Excel saves, with one kind of line end."""
    check_size(name, len(data), most)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = _decode_legacy(name, data, error) if encoding == "utf-8" else "\0"
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text or not text.strip():
        problem = "is not a text file, or is damaged" if text.strip() else "is empty"
        raise BadInput(problem, source=name)
    return _unfenced(unicodedata.normalize("NFC", re.sub(r"\r\r\n|\r\n?", "\n", text)))


def _unfenced(text: str) -> str:
    """Text pasted from a chat, without the ``` lines around it."""
    fenced = re.fullmatch(r"(\s*+)```\w*(\n.*)```", text.rstrip(), re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) * 4 > len(data[:200]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _decode_legacy(name: str, data: bytes, error: UnicodeDecodeError) -> str:
    """Windows-1252, unless the result shows that it was some other code page, or partly UTF-8."""
    text = data.decode("cp1252", errors="replace")
    if "\0" not in text and re.search("\ufffd|[À-ÿ]{4}|Ã[\xa0-¿]|â€", text):
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput("the encoding cannot be told; save the file as UTF-8", f"line {line}", name)
    return text


def read_document(path: str | PathLike[str], most: int = MOST_BYTES) -> dict[str, Any]:
    return parse_document(str(path), read_bytes(path, most), most)


def parse_document(name: str, data: bytes, most: int = MOST_BYTES) -> dict[str, Any]:
    """The one table of fields in a TOML or JSON file."""
    fields = parse_text(name, decode(name, data, most))
    if not isinstance(fields, dict):
        raise BadInput("should hold one table of fields", source=name)
    return fields


def parse_text(name: str, text: str) -> Any:
    """TOML or JSON, whichever the text is."""
    is_json = _JSON_START.match(text) or (suffix(name) == ".json" and "=" not in text)
    try:
        document = _json(text) if is_json else _toml(name, text)
    except RecursionError:
        raise _too_deep(name) from None
    except json.JSONDecodeError as error:
        raise _malformed(name, text, "JSON", error.msg.removesuffix(" at"), error.lineno) from None
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).rpartition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
        twice = re.match("Cannot (overwrite|declare)|Duplicate", problem)
        raise _malformed(name, text, "TOML", "this key is given twice" if twice else problem, line) from None
    except BadInput as error:
        raise error.within(name) from None
    except ValueError:
        raise BadInput(_TOO_LONG, source=name) from None
    check_nesting(name, document)
    return document


def _toml(name: str, text: str) -> Any:
    check_size(name, len(text), MOST_TYPED_BYTES)
    # tomllib takes memory by the square of a key's parts.
    if text.count(".") >= MOST_NESTING:
        from passado.files.mending import longest_key

        if longest_key(text) > MOST_NESTING:
            raise _too_deep(name)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        from passado.files.mending import mend_toml

        return tomllib.loads(mend_toml(text))


def _json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError:
        if len(text) > MOST_TYPED_BYTES:
            raise
        from passado.files.mending import mend_json

        return json.loads(mend_json(text), object_pairs_hook=_without_repeats)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise BadInput("this key is given twice", key[:40])
        table[key] = value
    return table


def _malformed(name: str, text: str, kind: str, problem: str, line: int) -> BadInput:
    typed = "".join(text.split("\n")[line - 1 : line]).strip()
    shown = f": {typed[:60]}" if typed else ""
    return BadInput(f"not valid {kind} ({problem[:1].lower()}{problem[1:80]}){shown}", f"line {line}", name)


def check_nesting(name: str, document: object) -> None:
    """Refuse data too deep to walk, or with a number too long to print."""
    level = [document]
    for _ in range(MOST_NESTING + 1):
        if any(isinstance(held, int) and held.bit_length() > 64 for held in level):
            raise BadInput(_TOO_LONG, source=name)
        holders = (held for held in level if isinstance(held, dict | list))
        level = [member for held in holders for member in (held.values() if isinstance(held, dict) else held)]
    if level:
        raise _too_deep(name)


def _too_deep(name: str) -> TooBig:
    return TooBig(f"{name}: is nested past the limit of {MOST_NESTING} levels")
