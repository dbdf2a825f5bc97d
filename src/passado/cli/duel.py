"""`passado duel`."""

from typing import Annotated, Literal

import typer

from passado.cli import options as o
from passado.cli import terminal

First = Annotated[
    Literal["a", "b", "roll"], typer.Option(case_sensitive=False, help="Who has the first turn.")
]
Only = Annotated[
    list[str] | None, typer.Option(metavar="strike,punch", help="The verbs that both sides may use.")
]
Also = Annotated[list[str] | None, typer.Option(metavar="aim", help="More to weigh, beside --only.")]
Tactics = Annotated[
    list[str] | None,
    typer.Option(metavar="b=strike", help="Fix one side's actions, and find the best answer to them."),
]
Check = Annotated[
    bool,
    typer.Option("--check", help="Also play the duel afresh, on other dice."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", min=0, max=2**63 - 1, help="The dice for --check.")]
Method = Annotated[
    Literal["exact", "search"] | None,
    typer.Option(case_sensitive=False, help="Left out: exact if that is quick, or else search."),
]
Save = Annotated[bool, typer.Option("--save", help="Keep LUCK and Moxie unspent.")]
Effort = Annotated[float, typer.Option(metavar="1", help="How hard to search, from 0.1 to 10.")]


def duel(
    a: o.A,
    b: o.B,
    first: First = "roll",
    only: Only = None,
    also: Also = None,
    tactics: Tactics = None,
    changes: o.Set = None,
    hold: o.Hold = None,
    distance: o.Distance = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
    until: o.Until = "down",
    method: Method = None,
    save: Save = False,
    effort: Effort = 1.0,
    check: Check = False,
    seed: Seed = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Show every option, and not only the best.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Find who wins with best play on both sides, and how."""
    from passado.questions import duel as question
    from passado.report.duel import render, so_far

    one, other = o.fighters([a, b], changes)
    fixed = (
        o.assignment(part, "--tactics", "b=strike") for typed in tactics or () for part in typed.split(",")
    )
    result = terminal.unless_stopped(
        lambda progress, early: question.duel(
            one,
            other,
            first=first,
            only=only,
            also=also or (),
            tactics={side: str(style or "") for side, style in fixed},
            hold=hold,
            distance=distance,
            rules=o.house_rules(rule, rules),
            until=until,
            check=check,
            seed=seed,
            progress=progress,
            method=method,
            save=save,
            effort=effort,
            early=early,
        ),
        so_far,
    )
    if everything and not as_json:
        terminal.say(render(result, everything))
    else:
        terminal.emit(result, as_json)
