"""What holds for every file opened during one piece of work, however deep: the code page, and the notes."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from passado.core.errors import BadInput


@dataclass
class Reading:
    encoding: str | None = None
    """For the files that are not Unicode."""
    notes: list[str] = field(default_factory=list)
    """Doubts about whole files, for the user to see."""


_CURRENT: ContextVar[Reading] = ContextVar("reading")


def current() -> Reading:
    return _CURRENT.get(None) or Reading()


@contextmanager
def reading(encoding: str | None = None) -> Iterator[Reading]:
    """Gather the notes of the files read inside. Any reading around this one gets them too."""
    outer = current()
    inner = Reading(code_page(encoding) or outer.encoding)
    token = _CURRENT.set(inner)
    try:
        yield inner
    finally:
        _CURRENT.reset(token)
        outer.notes += inner.notes


def code_page(typed: str | None) -> str | None:
    """The proper name of a text encoding."""
    if not typed:
        return None
    try:
        "a".encode(typed)  # Python also has codecs that are not for text
        return codecs.lookup(typed).name
    except (LookupError, ValueError):
        problem = f'"{typed[:40]}" is not a known encoding; try cp1250, cp1251, mac-roman or shift-jis'
        raise BadInput(problem, "encoding") from None
