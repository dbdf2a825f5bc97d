"""Turning a FIGHTER argument into a fighter."""

import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from passado.core.errors import BadInput, suggest
from passado.core.fighter import Fighter
from passado.core.registry import game_class, game_ids
from passado.core.spelling import find
from passado.files.documents import read_document

FighterSource = Fighter | Mapping[str, Any] | str | PathLike[str]


def load(source: FighterSource) -> Fighter:
    """A fighter from a file, a bundled sample (`red:solo`), or the fields of a fighter file."""
    if isinstance(source, Fighter):
        return source
    if isinstance(source, Mapping):
        return Fighter.from_dict(source)
    game, colon, name = str(source).partition(":")
    if colon and find(game, game_ids()):
        return sample(game, name)
    return Fighter.from_dict(read_document(Path(source)), str(source))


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
        raise BadInput(f"there is no such sample; {suggest(typed, known)}", source=typed)
    file = game_class(game).home() / "samples" / f"{found.partition(':')[2]}.toml"
    return Fighter.from_dict(tomllib.loads(file.read_text(encoding="utf-8")), found)
