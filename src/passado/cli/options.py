"""The arguments and options that commands share, and how they become the API's."""

import json
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import typer

import passado
from passado.core.errors import BadInput
from passado.files.correcting import corrected
from passado.files.reading import current

FIGHTER_HELP = (
    "A fighter file or stat block, a roster's row (mooks.csv:Razor), a sample (red:solo), my:NAME, "
    "or - for standard input."
)

A = Annotated[str, typer.Argument(metavar="A", help=FIGHTER_HELP, show_default=False)]
B = Annotated[str, typer.Argument(metavar="B", help="The opponent.", show_default=False)]
Do = Annotated[str | None, typer.Option(metavar="PHRASE", help='The action, like "strike aim=head".')]
Defend = Annotated[str | None, typer.Option(metavar="PHRASE", help="The defence. Left out, the best one.")]
Dice = Annotated[
    str, typer.Option(metavar="7,4,?,5", help="Faces from real dice; ? and the rest are rolled.")
]
Ask = Annotated[bool, typer.Option("--ask", help="Prompt for each die.")]
Seed = Annotated[int | None, typer.Option(metavar="N", min=0, max=2**63 - 1, help="The same rolls again.")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="b.state.hp=18", help="Change one field of a fighter. May be repeated."),
]
Hold = Annotated[
    Literal["a", "b"] | None,
    typer.Option(case_sensitive=False, help="Start with that fighter holding the other."),
]
Distance = Annotated[
    int | None, typer.Option(metavar="N", help="Start the sides N metres apart. Left out, all are in reach.")
]
Rule = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="Change a setting. May be repeated.")
]
Rules = Annotated[
    list[Path] | None, typer.Option("--rules", metavar="FILE", help="House rules: TOML, JSON or Python.")
]
Until = Annotated[
    Literal["down", "dead"], typer.Option(case_sensitive=False, help="When a fighter has lost.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace files that already exist.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def assignment(typed: str, option: str, example: str) -> tuple[str, object]:
    """Split NAME=VALUE. The value stays text, for its field to read, unless it is a list or a table."""
    name, equals, value = (part.strip() for part in typed.partition("="))
    if not (name and equals):
        raise BadInput(f'"{typed}" should look like {example}', option)
    if value[:1] in ("[", "{", '"', "'"):
        with suppress(ValueError, RecursionError):
            return name, json.loads(value)
        with suppress(ValueError, RecursionError):
            return name, tomllib.loads(f"value = {value}")["value"]
        raise BadInput(f"{value[:40]} is not a well-formed list, table or string", option)
    return name, value or None


def house_rules(rule: Sequence[str] | None, rules: Sequence[Path] | None) -> "passado.HouseRules":
    """Files in order, then each `--rule`. Only here is a Python file run: the user has named it."""
    house = passado.HouseRules()
    for file in rules or ():
        house |= passado.load_rules(file, run_code=True)
    for typed in rule or ():
        name, value = assignment(typed if "=" in typed else f"{typed}=true", "--rule", "injuries=off")
        house |= passado.HouseRules({name: value}, name=f"--rule {typed}")
    current().rules = (current().rules or passado.HouseRules()) | house
    return house


def fighters(sources: Sequence[str], changes: Sequence[str] | None) -> "list[passado.Fighter]":
    """Load fighters a, b, c... and apply each `--set`. With one fighter, its letter may be left out."""
    letters = "abcdefghijklmnopqrstuvwxyz"[: len(sources)]
    edits: list[dict[str, object]] = [{} for _ in sources]
    for typed in changes or ():
        path, value = assignment(typed, "--set", "b.state.hp=18")
        letter, dot, field = path.partition(".")
        if dot and letter.lower() in tuple(letters):
            edits[letters.index(letter.lower())][field] = value
        elif len(sources) == 1:
            edits[0][path] = value
        else:
            raise BadInput(f'"{path}" should start with {" or ".join(f"{x}." for x in letters)}', "--set")
    return list(map(corrected, map(passado.load, sources), edits))
