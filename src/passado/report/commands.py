"""A question as a command line. A fighter is its nearest sample with `--set`, so no file is needed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import passado
from passado.analysis.matchup import Matchup, Side
from passado.core.input.paths import leaves
from passado.core.input.spelling import whole

Change = tuple[str, Any]
"""A dotted path and its new value. None removes it."""

_BARE = re.compile(r"[A-Za-z0-9_=:.+-]+")
_TAME = re.compile(r"[\w =:.,+'’()\[\]{}/-]*")
"""Text that sh, PowerShell and cmd all leave alone between double quotes."""


def command_lines(
    a: passado.Fighter,
    b: passado.Fighter,
    rules: passado.HouseRules,
    *,
    do: str | None = None,
    defend: str | None = None,
    hold: Side | None = None,
    also: str | Sequence[str] = (),
    tactics: Mapping[Side, str] | None = None,
    study: str | None = None,
    method: str | None = None,
    save: bool = False,
    **terms: str | Sequence[str] | None,
) -> dict[str, str]:
    """The line for each command that asks about these two. `terms`, such as `first`, are for the fights."""
    Matchup.of(a, b, rules, hold).combatants()
    house = rule_arguments(rules)
    pair, held, fight = [*fighter_arguments(a, b), *house], options(hold=hold), options(**terms)
    fight += ["--save"] * save
    styles = [f"{side}={style}" for side, style in (tactics or {}).items()]
    lines = {
        "odds": command("odds", *pair, *held, *options(do=do, defend=defend)),
        "duel": command("duel", *pair, *held, *fight, *options(also=also, tactics=styles, method=method)),
        "improve": command("improve", *pair, *held, *fight),
    }
    return lines | ({"playtest": command("playtest", study, *house)} if study else {})


def command(*arguments: str) -> str:
    return " ".join(map(_quoted, ("passado", *arguments)))


def options(**values: str | Sequence[str] | None) -> list[str]:
    """`--name value` for each that is given, and a list with commas."""
    given = {name: v if isinstance(v, str) else ",".join(v) for name, v in values.items() if v}
    return [part for name, value in given.items() for part in (f"--{name}", value)]


def fighter_arguments(a: passado.Fighter, b: passado.Fighter) -> list[str]:
    (one, ours), (other, theirs) = _nearest_sample(a, "a"), _nearest_sample(b, "b")
    return [one, other, *_assignments("--set", [*ours, *theirs])]


def rule_arguments(rules: passado.HouseRules) -> list[str]:
    """Rules in Python are named by their file, to be run from its folder."""
    files = dict.fromkeys(Path(getattr(step.rule, "path", "rules.py")).name for step in rules.steps)
    named = [part for file in files for part in ("--rules", file)]
    return [*named, *_assignments("--rule", leaves(rules.settings))]


def _nearest_sample(fighter: passado.Fighter, letter: str) -> tuple[str, list[Change]]:
    wanted = fighter.to_dict()
    ways = [
        (sample, list(_changes(passado.load(sample).to_dict(), wanted, letter)))
        for sample in passado.samples(fighter.game)
    ]
    if not ways:
        raise passado.BadInput("this game has no sample to start from; download the fighters instead")
    return min(ways, key=lambda way: len(way[1]))


def _changes(old: Any, new: Any, path: str) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(new, Mapping) and new:
        if not isinstance(old, Mapping | None):
            yield path, None
        before = old if isinstance(old, Mapping) else {}
        for key in {**before, **new}:
            yield from _changes(before.get(key), new.get(key), f"{path}.{key}")
    elif new and _goes_by_place(new) and _goes_by_place(old := old or []):
        for place in range(len(old), len(new), -1):
            yield f"{path}.{place}", None
        for place, member in enumerate(new):
            yield from _changes(old[place] if place < len(old) else None, member, f"{path}.{place + 1}")
    else:
        yield path, new


def _goes_by_place(value: Any) -> bool:
    """Whether `weapons.2` reaches each member: none is empty, or has a number for a name."""
    return isinstance(value, list) and all(
        isinstance(member, Mapping) and member and whole(str(member.get("name"))) is None for member in value
    )


def _assignments(option: str, changes: Iterable[Change]) -> list[str]:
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
