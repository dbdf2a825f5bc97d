"""The errors that Passado raises on purpose. Each has one plain message, fit to show to a user."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from passado.core.input.spelling import find, squash

_MOST_LISTED = 12


class PassadoError(Exception):
    """Anything that the user can put right."""

    def __str__(self) -> str:
        # Messages quote users' text, which must not break the line or drive the terminal.
        return "".join(c if c.isprintable() else repr(c)[1:-1] for c in self._message())

    def _message(self) -> str:
        return super().__str__()


class BadInput(PassadoError):
    """A file, field, phrase or die that cannot be read. `field` is its dotted path, if it has one."""

    def __init__(self, problem: str, field: str = "", source: str = "") -> None:
        super().__init__(problem, field, source)
        self.problem, self.field, self.source = problem, field, source

    def _message(self) -> str:
        return ": ".join(part for part in (self.source, self.field, self.problem) if part)

    def within(self, source: str) -> "BadInput":
        """The same error, saying which file or fighter it was found in."""
        return BadInput(self.problem, self.field, self.source or source)


class IllegalAction(PassadoError):
    """A well-formed action or defence that a rule forbids."""

    def __init__(self, reason: str, rule: str) -> None:
        super().__init__(reason, rule)
        self.reason, self.rule = reason, rule

    def _message(self) -> str:
        return f"{self.reason} [{self.rule}]"


class TooBig(PassadoError):
    """A question past one of the stated limits."""


def suggest(typed: object, known: Iterable[str]) -> str:
    """The fix for an unknown word: the nearest known one, the one that it begins, or else the choices."""
    by_spelling = {squash(word): word for word in known}
    spelling = squash(str(typed)[:100])
    begun = [word for word in by_spelling if len(spelling) > 2 and word.startswith(spelling)]
    if nearest := get_close_matches(spelling, by_spelling, n=1, cutoff=0.7) or (len(begun) == 1 and begun):
        return f'did you mean "{by_spelling[nearest[0]]}"?'
    choices = list(by_spelling.values())
    if not choices:
        return "there are none to choose from"
    more = ", ..." if len(choices) > _MOST_LISTED else ""
    return f"choose from {', '.join(choices[:_MOST_LISTED])}{more}"


def one_of(typed: object, known: Collection[str], field: str = "") -> str:
    """The known word that `typed` is a spelling of, or else an error that says how to fix it."""
    if (found := find(str(typed), known)) is None:
        raise BadInput(f'"{str(typed)[:40]}" is not known; {suggest(typed, known)}', field)
    return found
