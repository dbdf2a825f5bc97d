"""What the commands that play out a fight share: its sides, and their orders."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from passado.cli import options as o
from passado.core.errors import BadInput
from passado.files.addressing import EVERYONE, with_changes
from passado.files.encounters import Encounter, encounter_of

Tactics = Annotated[
    list[str] | None,
    typer.Option(
        metavar="[WHO=]TACTIC",
        help="smart (the default), greedy, or one of the game's, like strike. WHO is a side or a fighter.",
    ),
]
Targets = Annotated[list[str] | None, typer.Option(metavar="[WHO=]HOW", help="spread, focus or random.")]
Morale = Annotated[
    list[str] | None,
    typer.Option(metavar="[WHO=]WHEN", help="When to quit: wounded, a share of HP like 25%, or never."),
]
First = Annotated[str, typer.Option(metavar="SIDE|roll", help="Who has the first turn.")]
Only = Annotated[str | None, typer.Option(metavar="strike,punch", help="The verbs that all sides may use.")]


def encounter(a: str, b: str | None, changes: Sequence[str] | None) -> Encounter | None:
    """An encounter file or two fighters, with each `--set` applied. None for a fighter alone."""
    if b is not None:
        return Encounter.between(*o.fighters([a, b], changes))
    edits = dict(o.assignment(typed, "--set", "Mara.state.hp=18") for typed in changes or ())
    found = encounter_of(a)
    return found and with_changes(found, edits)


def orders(typed: Sequence[str] | None, option: str) -> dict[str, Any]:
    """Each is WHO=ORDER, or an order for everyone; several may be joined by commas."""
    given = {}
    for entry in typed or ():
        for part in entry.split(",") if entry.count("=") > 1 else [entry]:
            whom, equals, order = (text.strip() for text in part.rpartition("="))
            if not order or (equals and not whom):
                raise BadInput(f'"{entry[:40]}" should be an order, or WHO=ORDER', option)
            given[whom or EVERYONE] = order
    return given
