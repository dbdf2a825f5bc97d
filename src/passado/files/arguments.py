"""Writing a command line, so that what users typed stays text in any shell."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from passado.core.input.paths import leaves
from passado.core.settings import HouseRules

Change = tuple[str, Any]
"""A dotted path and its new value. None removes it."""

_BARE = re.compile(r"[A-Za-z0-9_=:.+/-]+")
_TAME = re.compile(r"[\w =:.,+'’()\[\]{}/-]*")
"""Text that sh, PowerShell and cmd all leave alone between double quotes."""


def command(*arguments: str) -> str:
    return " ".join(map(_quoted, ("passado", *arguments)))


def options(**values: str | Sequence[str] | None) -> list[str]:
    """`--name value` for each that is given, and a list with commas."""
    given = {name: v if isinstance(v, str) else ",".join(v) for name, v in values.items() if v}
    return [part for name, value in given.items() for part in (f"--{name}", value)]


def rule_arguments(rules: HouseRules, whole_paths: bool = False) -> list[str]:
    """Rules in Python are named by their file: without `whole_paths`, to be run from its folder."""
    paths = (Path(getattr(step.rule, "path", "rules.py")) for step in rules.steps)
    files = dict.fromkeys(str(path.resolve()) if whole_paths else path.name for path in paths)
    named = [part for file in files for part in ("--rules", file)]
    return [*named, *assignments("--rule", leaves(rules.settings))]


def assignments(option: str, changes: Iterable[Change]) -> list[str]:
    return [part for path, value in changes for part in (option, f"{path}={_typed(value)}")]


def _typed(value: Any) -> str:
    """As `--set` reads it: plain text where that would be taken as it is, and otherwise TOML."""
    if value is None:
        return ""
    plain = isinstance(value, str) and _TAME.fullmatch(value) and re.fullmatch(r"[^ '\[{].*(?<! )", value)
    return value if plain else _toml(value)


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{_toml(key)}={_toml(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_toml, value)) + "]"
    if not isinstance(value, str):
        return str(value).lower()
    if _TAME.fullmatch(value) and "'" not in value:
        return f"'{value}'"
    # With its signs escaped, a name from someone else's link can do nothing in any shell.
    return '"' + re.sub(r"[^\w ]", _escape, value) + '"'


def _escape(sign: re.Match[str]) -> str:
    code = ord(sign[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def _quoted(argument: str) -> str:
    if _BARE.fullmatch(argument):
        return argument
    if _TAME.fullmatch(argument):
        return f'"{argument}"'
    # As shlex.quote, but PowerShell also ends a string at a curly quote.
    return "'" + re.sub("['‘’‚‛]", lambda quote: f"'\"{quote[0]}\"'", argument) + "'"
