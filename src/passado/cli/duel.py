"""`passado duel`."""

import gc
from contextlib import nullcontext
from typing import Annotated, Literal

import typer

from passado.analysis.collector import no_collections
from passado.cli import options as o
from passado.cli import terminal

First = Annotated[
    Literal["a", "b", "roll"], typer.Option(case_sensitive=False, help="Who has the first turn.")
]
Only = Annotated[
    list[str] | None, typer.Option(metavar="strike,punch", help="The verbs that both sides may use.")
]
Also = Annotated[list[str] | None, typer.Option(metavar="aim", help="Costly options to weigh as well.")]
Tactics = Annotated[
    list[str] | None,
    typer.Option(metavar="b=strike", help="Fix one side's actions, and find the best answer to them."),
]
Check = Annotated[
    bool,
    typer.Option("--check", help="Also play the solved tactics under the full rules, with nothing left out."),
]


def duel(
    a: o.A,
    b: o.B,
    first: First = "roll",
    only: Only = None,
    also: Also = None,
    tactics: Tactics = None,
    changes: o.Set = None,
    hold: o.Hold = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
    until: o.Until = "down",
    check: Check = False,
    seed: o.Seed = None,
    as_json: o.Json = False,
) -> None:
    """Find who wins with best play on both sides, and how."""
    from passado.analysis import duel as analysis

    one, other = o.fighters([a, b], changes)
    fixed = (
        o.assignment(part, "--tactics", "b=strike") for typed in tactics or () for part in typed.split(",")
    )
    with nullcontext() if check else no_collections(), terminal.solving() as progress:
        result = analysis.duel(
            one,
            other,
            first=first,
            only=only,
            also=also or (),
            tactics={side: str(style or "") for side, style in fixed},
            hold=hold,
            rules=o.house_rules(rule, rules),
            until=until,
            check=check,
            seed=seed,
            progress=progress,
        )
        # The process is about to end, and need not sift all that it has made.
        gc.freeze()
    terminal.emit(result, as_json)
