"""What the commands of `passado fight` share."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from passado.cli import options as o
from passado.cli.terminal import ask_choice, ask_face
from passado.core.errors import BadInput, PassadoError, suggest
from passado.core.spelling import find
from passado.files.encounters import Encounter, load_encounter
from passado.files.fighters import load
from passado.table.fight import Fight
from passado.table.rolling import How

Name = Annotated[
    str | None, typer.Option("--fight", metavar="NAME", help="Which fight. Left out, the one last changed.")
]
NewName = Annotated[str | None, typer.Option("--fight", "--name", metavar="NAME", help="What to call it.")]
Code = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="FILE", help="The house rules in Python that the fight began with."),
]
Answers = Annotated[
    list[str] | None,
    typer.Option("--answer", metavar="TEXT", help="Answer a decision that arises. May be repeated."),
]
Decide = Annotated[bool, typer.Option("--decide", help="Prompt for each decision, as --ask also does.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that exist.")]


def opened(name: str | None, rules: Sequence[Path] | None = None) -> Fight:
    house = o.house_rules(None, rules)
    if rules and not house.steps:
        raise BadInput("a fight keeps the settings that it began with; only Python is named again", "--rules")
    fight = Fight.open(name, rules=house)
    for warning in fight.warnings:
        print(f"passado: warning: {warning}", file=sys.stderr)
    return fight


def how(
    dice: str, seed: int | None, ask: bool, decide: bool = False, answers: Sequence[str] | None = None
) -> How:
    return How(
        dice=dice,
        seed=seed,
        answers=answers or (),
        ask=ask_face if ask else None,
        decide=ask_choice if ask or decide else None,
    )


def encounter(a: str, b: str | None, changes: Sequence[str] | None) -> Encounter:
    """In an encounter, each `--set` starts with the name of a fighter, or of a side for all its fighters."""
    if b is not None:
        return Encounter.between(*o.fighters([a, b], changes))
    found = _load_encounter(a)
    sides = dict(found.sides)
    known = [*(fighter.name for fighter in found.fighters), *sides]
    edits: dict[str, dict[str, object]] = {}
    for typed in changes or ():
        path, value = o.assignment(typed, "--set", "Mara.state.hp=18")
        cuts = ((find(path[:at], known), path[at + 1 :]) for at, mark in enumerate(path) if mark == ".")
        name, field = next((cut for cut in cuts if cut[0]), (None, ""))
        if name is None:
            fix = suggest(path.partition(".")[0], known)
            raise BadInput(f'"{path}" should start with a fighter or a side; {fix}', "--set")
        edits.setdefault(name, {})[field] = value
    for side, fighters in sides.items():
        wanted = (edits.get(side, {}) | edits.get(fighter.name, {}) for fighter in fighters)
        sides[side] = tuple(f.changed(edit) if edit else f for f, edit in zip(fighters, wanted, strict=True))
    return replace(found, sides=sides)


def _load_encounter(source: str) -> Encounter:
    try:
        return load_encounter(source)
    except BadInput as error:
        try:
            load(source)
        except PassadoError:
            raise error from None
        raise BadInput("is one fighter; name an opponent too, or give an encounter", source=source) from None
