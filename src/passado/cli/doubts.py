"""After any command's answer: a line on standard error for each file and each fighter that is in doubt."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

import passado
from passado.core.errors import PassadoError
from passado.core.fighter import warned_once
from passado.files.reading import Reading

_MOST_FIGHTERS = 12
_LINE = 400
"""Once a line has this many characters, its other warnings are only counted."""


def tell_doubts(read: Reading) -> None:
    print(end="", flush=True)  # the answer comes first
    lines = [f"{name}: {_in_a_line(warnings)}" for name, warnings in warned_once(_warnings(read))]
    if more := lines[_MOST_FIGHTERS:]:
        lines[_MOST_FIGHTERS:] = [f"{len(more)} more fighters have warnings, which `passado show` lists"]
    for line in (*dict.fromkeys(read.notes), *lines):
        print(f"Note: {PassadoError(line)}", file=sys.stderr)


def _warnings(read: Reading) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each fighter's name and warnings, less those that are said of a whole file."""
    for fighter in list((read.fighters or {}).values()):
        warnings = fighter.warnings
        with suppress(PassadoError):  # a fighter may be only a pattern for others, as in a study
            warnings = passado.show(fighter, rules=read.rules).warnings
        yield fighter.name, tuple(warning for warning in warnings if warning not in read.notes)


def _in_a_line(warnings: Sequence[str]) -> str:
    line, left = warnings[0], list(warnings[1:])
    while left and len(line) < _LINE:
        line += f"; {left.pop(0)}"
    return f"{line}; and {len(left)} more, which `passado show` lists" if left else line
