"""Turning a FIGHTER argument, or the bytes of any kind of file, into fighters."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from passado.core.errors import BadInput, TooBig, suggest
from passado.core.fighter import Fighter
from passado.core.input.spelling import find, squash
from passado.core.registry import game_class, game_ids
from passado.files.documents import check_nesting, decode, parse_text, read_bytes, suffix
from passado.files.limits import MOST_ROWS

FighterSource = Fighter | Mapping[str, Any] | str | PathLike[str]

_TEXT_ROSTERS = (".csv", ".tsv", ".tab")
_ROW = re.compile(r"(.+?\.(?:csv|tsv|tab|txt|xls[xm]|json|toml)):(.*)", re.IGNORECASE | re.DOTALL)
_KEY_OR_BRACKET = re.compile(r"^\s*(?:[\[{]|(?!sep=)[^=,;\t\n#]++\t*=)", re.MULTILINE)
_UNREAD = {
    ".xls": "save it as .xlsx or .csv",
    ".ods": "save it as .xlsx or .csv",
    ".numbers": "export it as .xlsx or .csv",
    ".db": "if it is a Foundry compendium, use Export Data on each actor",
    ".ldb": "if it is a Foundry compendium, use Export Data on each actor",
}


class Entry(NamedTuple):
    """One fighter of a file. It is checked only when read, so that a bad row does not hold up the others."""

    name: str
    place: str
    read: Callable[[], Fighter]


def load(source: FighterSource, *, allow_files: bool = True) -> Fighter:
    """A fighter from a file, a roster's row (`mooks.csv:Razor`), a sample (`red:solo`) or a file's fields.

    Without `allow_files`, nothing of the user's is read from disk.
    """
    found = _entries(source, Path(), allow_files)
    if len(found) > 1:
        names = [entry.name for entry in found]
        raise BadInput(
            f'holds {len(found)} fighters; name one, as in "{source}:{names[0]}"; {suggest("", names)}',
            source=str(source),
        )
    return found[0].read()


def load_all(source: FighterSource, *, folder: Path = Path(), allow_files: bool = True) -> list[Fighter]:
    """As `load`, but a whole roster may be named. A relative path starts from `folder`."""
    return [entry.read() for entry in _entries(source, folder, allow_files)]


def read_fighters(name: str, data: bytes) -> list[Fighter]:
    """Every fighter in the contents of a fighter file, an exported actor or a roster."""
    return [entry.read() for entry in entries(name, data)]


def _entries(source: FighterSource, folder: Path, allow_files: bool) -> list[Entry]:
    if isinstance(source, Fighter):
        return [Entry(source.name, "", lambda: source)]
    if isinstance(source, Mapping):
        check_nesting("the fighter", source)
        return [Entry("", "", partial(_from_fields, source, "", ""))]
    if not isinstance(source, str | PathLike) or not str(source).strip():
        raise BadInput("a fighter is a file, a roster's row, a sample or a table of fields")
    typed = str(source).strip()
    game, colon, name = typed.partition(":")
    if colon and find(game, game_ids()):
        return [Entry(name, "", partial(sample, game, name))]
    row = _ROW.fullmatch(typed)
    if colon and not row and len(game) > 1 and game.isalnum() and not suffix(name):
        raise BadInput(f'"{game[:40]}" is not a known game; {suggest(game, game_ids())}', source=typed[:100])
    if not allow_files:
        raise BadInput("files cannot be opened here; give a sample or the fields", source=typed[:100])
    path = locate(row[1] if row else typed, folder)
    if typed.isalpha() and (meant := _samples_named(typed)) and not any(folder.glob(f"{typed}*")):
        raise BadInput(f'there is no such file; did you mean the sample "{meant[0]}"?', source=typed)
    found = entries(str(path), read_bytes(path))
    return [_pick(found, row[2].strip(), str(path))] if row else found


def _samples_named(name: str) -> list[str]:
    return [found for game in game_ids() if (found := find(f"{game}:{name}", samples(game)))]


def locate(typed: str, folder: Path) -> Path:
    """A path from `folder`, with either kind of slash, so that a file written on Windows works anywhere."""
    if "\\" in typed:
        typed = PureWindowsPath(typed).as_posix()
    return Path.home() / typed[2:] if typed.startswith("~/") else folder / typed


def _pick(found: list[Entry], name: str, source: str) -> Entry:
    named = [entry for entry in found if entry.name == name]
    named = named or [entry for entry in found if squash(entry.name) == squash(name)]
    if not named:
        names = (entry.name for entry in found)
        raise BadInput(f'there is no fighter "{name[:40]}"; {suggest(name, names)}', source=source)
    if len(named) > 1:
        raise BadInput(f'{named[0].place} and {named[1].place} are both "{name}"; rename one', source=source)
    return named[0]


def entries(name: str, data: bytes) -> list[Entry]:
    """The fighters of any kind of file, unread. There is at least one."""
    if advice := _UNREAD.get(suffix(name)):
        raise BadInput(f"this kind of file cannot be read; {advice}", source=name)
    text = "" if data.startswith(b"PK\x03\x04") else decode(name, data)
    named_document = suffix(name) in (".toml", ".json")
    if text and suffix(name) not in _TEXT_ROSTERS and (named_document or _KEY_OR_BRACKET.search(text[:2000])):
        return _listed(name, parse_text(name, text))
    from passado.files.rosters import read_roster

    return [Entry(row.name, row.place, row.fighter) for row in read_roster(name, text or data)]


def _listed(name: str, document: object) -> list[Entry]:
    """A document is one fighter, or a list of them."""
    if isinstance(document, dict) and document:
        stem = PureWindowsPath(name).name.partition(".")[0][:100]
        return [Entry(_name_in(document) or stem, "", partial(_from_fields, document, name, stem))]
    if not (document and isinstance(document, list) and all(isinstance(one, dict) for one in document)):
        raise BadInput("should hold a fighter's fields, or a list of fighters", source=name)
    if len(document) > MOST_ROWS:
        raise TooBig(f"{name}: is past the limit of {MOST_ROWS:,} fighters")
    return [
        Entry(_name_in(fields), f"entry {n}", partial(_from_fields, fields, f"{name}, entry {n}", ""))
        for n, fields in enumerate(document, 1)
    ]


def _name_in(fields: Mapping[str, Any]) -> str:
    name = fields.get(find("name", map(str, fields)) or "name")
    return "" if name is None else str(name).strip()


def _from_fields(fields: Mapping[str, Any], source: str, default_name: str) -> Fighter:
    warnings: tuple[str, ...] = ()
    if not find("game", map(str, fields)):
        if find("sides", map(str, fields)):
            raise BadInput("this is an encounter, not a fighter", source=source)
        fields, warnings = _from_another_program(fields, source)
    if default_name.strip() and not _name_in(fields):
        fields = {**fields, find("name", map(str, fields)) or "name": default_name}
    return replace(Fighter.from_dict(fields, source), warnings=warnings)


def _from_another_program(
    document: Mapping[str, Any], source: str
) -> tuple[Mapping[str, Any], tuple[str, ...]]:
    for game in game_ids():
        try:
            found = game_class(game).foreign(document)
        except BadInput as error:
            raise error.within(source) from None
        if found is not None:
            return {"game": game, **found[0]}, tuple(found[1])
    return document, ()


def samples(game: str) -> list[str]:
    """The bundled fighters of a game, as FIGHTER arguments."""
    kind = game_class(game)
    folder = kind.home() / "samples"
    files = folder.iterdir() if folder.is_dir() else ()
    return sorted(f"{kind.id}:{f.name.removesuffix('.toml')}" for f in files if f.name.endswith(".toml"))


def sample(game: str, name: str) -> Fighter:
    known = samples(game)
    typed = f"{game_class(game).id}:{name}"
    if (found := find(typed, known)) is None:
        raise BadInput(f"there is no such sample; {suggest(typed, known)}", source=typed[:100])
    file = game_class(game).home() / "samples" / f"{found.partition(':')[2]}.toml"
    return Fighter.from_dict(tomllib.loads(file.read_text(encoding="utf-8")), found)
