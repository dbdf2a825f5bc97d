"""Turning a FIGHTER argument, or the bytes of any kind of file, into fighters."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any, NamedTuple

from passado.core.errors import BadInput, TooBig, suggest
from passado.core.fighter import Fighter, distinct_names
from passado.core.input.spec import field_types
from passado.core.input.spelling import find, squash
from passado.core.registry import game_class, game_ids
from passado.files.documents import (
    STANDARD_INPUT,
    check_nesting,
    decode,
    is_folder,
    parse_text,
    read_bytes,
    suffix,
)
from passado.files.limits import MOST_BLOCKS, MOST_BYTES, MOST_PACK_BYTES, MOST_ROWS
from passado.files.mine import MINE, is_mine, kept
from passado.files.reading import current, reading

if TYPE_CHECKING:
    from passado.core.input.importing import StatBlock
    from passado.files.packs import Packed

FighterSource = Fighter | Mapping[str, Any] | str | PathLike[str]

_TEXT_ROSTERS = (".csv", ".tsv", ".tab")
_PACKS = (".db", ".zip")
_ROW = re.compile(
    r"(-|.+?\.(?:csv|tsv|tab|txt|md|markdown|xls[xm]|json|toml|db|zip)):(.*)", re.IGNORECASE | re.DOTALL
)
_KEY_OR_BRACKET = re.compile(r"^\s*(?:[\[{]|(?!sep=)[^=,;\t\n#]++\t*=)", re.MULTILINE)
_UNREAD = {
    ".xls": "save it as .xlsx or .csv",
    ".ods": "save it as .xlsx or .csv",
    ".numbers": "export it as .xlsx or .csv",
    ".ldb": "it is one part of a Foundry VTT compendium, so give the whole folder, or a zip file of it",
}
_UNESCAPED = str.maketrans({"\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r"})


class Entry(NamedTuple):
    """One fighter of a file. It is checked only when read, so that a bad row does not hold up the others."""

    name: str
    place: str
    read: Callable[[], Fighter]
    optional: bool = False
    """If it cannot be read it is skipped, as a vehicle in a compendium is."""


def load(source: FighterSource, *, allow_files: bool = True, encoding: str | None = None) -> Fighter:
    """A fighter from a file, a roster's row (`mooks.csv:Razor`), a sample (`red:solo`), `my:Rook` or fields.

    Without `allow_files`, nothing of the user's is read from disk. `encoding` is the code page of a file that
    is neither Unicode nor Windows-1252.
    """
    if isinstance(source, Fighter):
        return source
    with reading(encoding):
        found = _entries(source, Path(), allow_files)
        if len(list(islice(filter(_counts, found), 2))) > 1:
            names = [entry.name for entry in found]
            raise BadInput(
                f'holds {len(names)} fighters; name one, as in "{source}:{names[0]}"; {suggest("", names)}',
                source=str(source),
            )
        return _read_all(found)[0]


def load_all(
    source: FighterSource, *, folder: Path = Path(), allow_files: bool = True, encoding: str | None = None
) -> list[Fighter]:
    """As `load`, but a whole roster or compendium may be named. A relative path starts from `folder`."""
    with reading(encoding):
        return _read_all(_entries(source, folder, allow_files))


def read_fighters(name: str, data: bytes, encoding: str | None = None) -> list[Fighter]:
    """Every fighter in the contents of any kind of file."""
    return _read_all(entries(name, data, encoding))


def _read_all(found: list[Entry]) -> list[Fighter]:
    """The first fighter's warnings name those that were skipped."""
    fighters, refusals = [], []
    for entry in found:
        try:
            fighters.append(entry.read())
        except BadInput as error:
            if not entry.optional:
                raise
            refusals.append((entry.name, error))
    if not fighters:
        raise refusals[0][1]
    skipped = [f"skipped {name}: {BadInput(error.problem, error.field)}" for name, error in refusals]
    current().notes += skipped
    if skipped:
        fighters[0], plain = fighters[0].warned(skipped), fighters[0]
        current().use(fighters[:1], instead_of=[plain])
    return fighters


def _in_use(fighter: Fighter) -> Fighter:
    """Note that a command is using this fighter of the user's, so that it tells of their warnings."""
    current().use([fighter])
    return fighter


def _counts(entry: Entry) -> bool:
    try:
        with reading() as trial:
            trial.fighters = None
            return not entry.optional or bool(entry.read())
    except BadInput:
        return False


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
    if is_mine(typed):
        return [Entry(name, "", lambda: _in_use(_kept(name, allow_files)))]
    if colon and find(game, game_ids()):
        return [Entry(name, "", partial(sample, game, name))]
    file, row = _file_and_row(typed, folder, allow_files)
    if colon and row is None and len(game) > 1 and game.isalnum() and not suffix(name):
        raise BadInput(f'"{game[:40]}" is not a known game; {suggest(game, game_ids())}', source=typed[:100])
    if not allow_files:
        raise BadInput("files cannot be opened here; give a sample or the fields", source=typed[:100])
    path = locate(file, folder)
    if typed.isalpha() and (meant := _samples_named(typed)) and not any(folder.glob(f"{typed}*")):
        raise BadInput(f'there is no such file; did you mean the sample "{meant[0]}"?', source=typed)
    with reading() as this_file:
        found = entries_at(path)
    return found if row is None else [_pick(found, row.strip(), str(path), this_file.notes)]


def _file_and_row(typed: str, folder: Path, allow_files: bool) -> tuple[str, str | None]:
    """A file is told from its row by its ending. A compendium's folder has none, and must be looked for."""
    if row := _ROW.fullmatch(typed):
        return row[1], row[2]
    for colon in islice(re.finditer("(?<=..):", typed), 5 if allow_files else 0):
        if is_folder(locate(typed[: colon.start()], folder)):
            return typed[: colon.start()], typed[colon.end() :]
    return typed, None


def _kept(name: str, allow_files: bool) -> Fighter:
    if not allow_files:
        raise BadInput("the library cannot be opened here; give a sample or the fields", source=name[:100])
    item = kept(name, "fighter")
    return Fighter.from_dict(item.fields, MINE + item.name)


def _samples_named(name: str) -> list[str]:
    return [found for game in game_ids() if (found := find(f"{game}:{name}", samples(game)))]


def locate(typed: str, folder: Path) -> Path:
    """A path from `folder`, with either kind of slash, so that a file written on Windows works anywhere."""
    # In "mooks\tiny.toml", TOML and JSON have taken the backslash and the t for a tab.
    typed = typed.translate(_UNESCAPED)
    if "\\" in typed:
        typed = PureWindowsPath(typed).as_posix()
    return Path.home() / typed[2:] if typed.startswith("~/") else folder / typed


def _pick(found: list[Entry], name: str, source: str, notes: Sequence[str]) -> Entry:
    named = [entry for entry in found if entry.name == name]
    named = named or [entry for entry in found if squash(entry.name) == squash(name)]
    # A block's title may go on, as in "Bodyguard (Mook)".
    named = named or [entry for entry in found if squash(re.split(r" [(-]", entry.name)[0]) == squash(name)]
    if not named:
        hints = suggest(name, (entry.name for entry in found)), *notes
        raise BadInput(f'there is no fighter "{name[:40]}"; {"; ".join(hints)}', source=source)
    if len(named) > 1:
        raise BadInput(f'{named[0].place} and {named[1].place} are both "{name}"; rename one', source=source)
    return named[0]


def entries_at(path: Path) -> list[Entry]:
    """The fighters of a file or a compendium's folder, unread. There is at least one."""
    if is_folder(path):
        from passado.files.packs import from_folder

        return _packed(str(path), from_folder(path))
    most = MOST_PACK_BYTES if suffix(path.name) in _PACKS else MOST_BYTES
    return entries(str(path), read_bytes(path, most))


def entries(name: str, data: bytes, encoding: str | None = None) -> list[Entry]:
    """The fighters in the contents of any kind of file, unread. There is at least one."""
    with reading(encoding) as this_file:
        found = _by_kind(name, data)

    def noted(entry: Entry) -> Entry:
        def read() -> Fighter:
            fighter = entry.read()
            return _in_use(fighter.warned(this_file.notes) if this_file.notes else fighter)

        return entry._replace(read=read)

    return list(map(noted, found))


def _by_kind(name: str, data: bytes) -> list[Entry]:
    kind = suffix(name)
    if advice := _UNREAD.get(kind):
        raise BadInput(f"this kind of file cannot be read; {advice}", source=name)
    if kind in _PACKS:
        from passado.files import packs

        return _packed(name, (packs.from_lines if kind == ".db" else packs.from_archive)(name, data))
    if data.startswith(b"PK\x03\x04"):
        return _roster(name, data)
    text = decode(name, data)
    if kind in (".toml", ".json"):
        return _listed(name, parse_text(name, text))
    return _roster(name, text) if kind in _TEXT_ROSTERS else _by_contents(name, text)


def _by_contents(name: str, text: str) -> list[Entry]:
    """Text whose name does not say what it is, such as what has been pasted."""
    from passado.files.rosters import is_roster

    refusal = None
    if _KEY_OR_BRACKET.search(text[:2000]):
        try:
            document = parse_text(name, text)
        except BadInput as error:
            refusal = BadInput(f"{error.problem}; {kinds_read()}", error.field, name)
        else:
            return _listed(name, document)
    if not is_roster(name, text) and (blocks := _blocks(name, text)):
        return blocks
    if refusal and not is_roster(name, text):
        raise refusal
    return _roster(name, text)


def _roster(name: str, content: str | bytes) -> list[Entry]:
    from passado.files.rosters import read_roster

    return [Entry(row.name, row.place, row.fighter) for row in read_roster(name, content)]


def _blocks(name: str, text: str) -> list[Entry]:
    from passado.files.blocks import find_blocks

    def read(game: str, block: "StatBlock", called: str) -> Fighter:
        try:
            fields, warnings = block.read()
            fighter = Fighter.from_dict({"game": game, "name": called, **fields})
        except BadInput as error:
            raise error.within(f"{name}, line {block.lines[0]} ({called})") from None
        return Fighter(fighter.spec, f"{name}:{called}").warned(warnings)

    if len(found := find_blocks(name, text)) > MOST_BLOCKS:
        raise TooBig(f"{name}: is past the limit of {MOST_BLOCKS:,} stat blocks")
    names = distinct_names(block.name or _stem(name) or "Fighter" for _, block in found)
    return [
        Entry(called, f"line {block.lines[0]}", partial(read, game, block, called), optional=True)
        for (game, block), called in zip(found, names, strict=True)
    ]


def _packed(name: str, actors: "list[Packed]") -> list[Entry]:
    if not actors:
        raise BadInput("holds no compendium of actors", source=name)
    if len(actors) > MOST_ROWS:
        raise TooBig(f"{name}: is past the limit of {MOST_ROWS:,} fighters")

    def read(actor: "Packed", called: str) -> Fighter:
        return _from_fields(actor.document() | {"name": called}, f"{name}:{called}", "")

    names = distinct_names(" ".join(actor.name.split())[:80] or "Fighter" for actor in actors)
    return [
        Entry(n, f'"{n}"', partial(read, a, n), optional=True) for a, n in zip(actors, names, strict=True)
    ]


def _listed(name: str, document: object) -> list[Entry]:
    """A document is one fighter, or a list of them."""
    if isinstance(document, dict) and document:
        stem = _stem(name)
        return [Entry(_name_in(document) or stem, "", partial(_from_fields, document, name, stem))]
    if not (document and isinstance(document, list) and all(isinstance(one, dict) for one in document)):
        raise BadInput(f"should hold a fighter's fields, or a list of fighters; {kinds_read()}", source=name)
    if len(document) > MOST_ROWS:
        raise TooBig(f"{name}: is past the limit of {MOST_ROWS:,} fighters")
    return [
        Entry(_name_in(fields), f"entry {n}", partial(_from_fields, fields, f"{name}, entry {n}", ""))
        for n, fields in enumerate(document, 1)
    ]


def _stem(name: str) -> str:
    """What a fighter with no name is called."""
    return "" if name == STANDARD_INPUT else PureWindowsPath(name).name.partition(".")[0][:90]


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
    return Fighter.from_dict(fields, source).warned(warnings)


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
    if source and not _may_be_ours(document):
        raise BadInput(f"is not a kind of file that Passado reads; {kinds_read()}", source=source)
    return document, ()


def _may_be_ours(document: Mapping[str, Any]) -> bool:
    """Whether it looks like a fighter file that only lacks its game."""
    keys = {squash(str(key)) for key in document}
    fields = (set(map(squash, field_types(game_class(game).fighter_model))) for game in game_ids())
    return any(len(keys - own) <= len(keys) // 5 for own in fields)


def kinds_read() -> str:
    foreign = (kind for game in game_ids() for kind in game_class(game).imports)
    ours = (
        f"fighter files in TOML or JSON, with a game ({', '.join(game_ids())})",
        "rosters in CSV, TSV or xlsx",
    )
    return f"the kinds that are read are {'; '.join((*ours, *foreign))}"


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
