"""Running a house-rules file written in Python, and pointing at the line when it goes wrong."""

import sys
import traceback
from collections.abc import Callable, Mapping
from functools import cache, update_wrapper
from types import ModuleType
from typing import Any
from zlib import crc32

from passado.core.errors import BadInput
from passado.core.registry import game_class
from passado.core.settings import Replacement
from passado.files.documents import check_size
from passado.files.limits import MOST_TYPED_BYTES


class FileRule:
    """A function from a house-rules file. It is pickled as the file's text, for a worker process to run."""

    def __init__(self, path: str, code: str, name: str) -> None:
        self.path, self.code, self.name = path, code, name
        self._rule: Callable[..., Any] = _run(path, code)[name].rule
        update_wrapper(self, self._rule, updated=())
        self.__doc__ = self._rule.__doc__ or _run(path, code)["__doc__"]

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self._rule(*arguments)
        except Exception as error:
            # The engine's own exceptions pass through rules: it pauses for a choice with one.
            if type(error).__module__.startswith("passado."):
                raise
            raise _blame(self.path, error) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return _file_rule, (self.path, self.code, self.name)


@cache
def _file_rule(path: str, code: str, name: str) -> FileRule:
    """Always the same object for the same rule, so that caches keyed by it still hit in a worker."""
    return FileRule(path, code, name)


def run_rules(path: str, code: str) -> tuple[Mapping[str, Any], tuple[Replacement, ...]]:
    """The file's `settings`, and each function that it marks with `house_rule`."""
    check_size(path, len(code), MOST_TYPED_BYTES)
    names = _run(path, code)
    settings = names.get("settings", {})
    if not isinstance(settings, Mapping):
        raise BadInput('should be a dict, like {"injuries": False}', "settings", path)
    marked = {found: name for name, found in names.items() if isinstance(found, Replacement)}
    if not (marked or settings):
        raise BadInput("has no function marked with @passado.house_rule, and no settings", source=path)
    try:
        return settings, tuple(
            Replacement(game_class(found.game).id, found.step, _file_rule(path, code, name))
            for found, name in marked.items()
        )
    except BadInput as error:
        raise error.within(path) from None


@cache
def _run(path: str, code: str) -> dict[str, Any]:
    module = ModuleType(f"house_rules_{crc32(code.encode()):08x}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses and pickle look for a class's module there
    try:
        exec(compile(code, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise _blame(path, error) from error
    return vars(module)


def _blame(path: str, error: BaseException) -> BadInput:
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == path
    ]
    problem = str(error)
    if isinstance(error, SyntaxError) and error.filename == path:
        lines, problem = [error.lineno or 1], error.msg
    return BadInput(f"{type(error).__name__}: {problem}", f"line {lines[-1]}" if lines else "", path)
