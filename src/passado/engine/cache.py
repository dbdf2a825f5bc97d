"""Answers kept on disk, so that the next command need not work them out.

Each is a file of plain JSON, which is named for all that bears on it and is replaced whole. So reading
one runs no code, two processes can share the folder, and deleting it costs only time.
"""

import json
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path
from pydantic import TypeAdapter, ValidationError

from passado.engine.scenario import Scenario

T = TypeVar("T")

MOST_ANSWERS = 500


def remembered(shape: type[T], scenario: Scenario, terms: object, work_out: Callable[[], T]) -> T:
    """The answer that was kept for this scenario and these further terms, or else a new one.

    Tactics and house rules in Python may depend on anything at all, so their answers are never kept.
    """
    if scenario.rules.steps or any(callable(role.tactic) for role in scenario.roles):
        return work_out()
    adapter, file = TypeAdapter(shape), _folder() / f"{_name(scenario, (repr(shape), terms))}.json"
    with suppress(OSError, ValidationError):
        return adapter.validate_json(file.read_bytes())
    answer = work_out()
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            draft.write(adapter.dump_json(answer))
        Path(draft.name).replace(file)
        for old in sorted(file.parent.iterdir(), key=lambda kept: kept.stat().st_mtime)[:-MOST_ANSWERS]:
            old.unlink()
    return answer


def _folder() -> Path:
    home = os.environ.get("PASSADO_HOME")
    return Path(home, "cache") if home else user_cache_path("passado", appauthor=False) / "answers"


def _name(scenario: Scenario, terms: object) -> str:
    game = scenario.game
    fields = {name: getattr(scenario, name) for name in scenario.__dataclass_fields__} | {
        "roles": [(role.fighter.to_dict(), *role[1:]) for role in scenario.roles],
        "rules": game.rules.model_dump(mode="json"),
    }
    packages = {__name__.partition(".")[0], type(game).__module__.partition(".")[0]}
    question = json.dumps([fields, terms, [*map(_code, sorted(packages))]], default=_plain, sort_keys=True)
    return sha256(question.encode()).hexdigest()[:32]


def _plain(value: object) -> object:
    return sorted(value) if isinstance(value, frozenset | set) else repr(value)


@cache
def _code(package: str) -> str:
    """A digest of a package's source and data."""
    file = Path(sys.modules[package].__file__ or "")
    files = [*file.parent.rglob("*.py"), *file.parent.rglob("*.toml")] if file.stem == "__init__" else [file]
    return sha256(b"".join(source.read_bytes() for source in sorted(files))).hexdigest()
