"""`passado improve`."""

from typing import Annotated

import typer

import passado
from passado.cli import options as o
from passado.cli.duel import Save
from passado.cli.sides import First, Only, orders
from passado.cli.terminal import emit, unless_stopped

Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Processes to use. Left out, one for each core, up to 4.")
]


def improve(
    a: o.A,
    opponents: Annotated[
        list[str], typer.Argument(metavar="B...", help="One opponent or more, or a roster.")
    ],
    budget: Annotated[
        list[str] | None,
        typer.Option(metavar="1000eb", help="What there is to spend. One for each currency."),
    ] = None,
    tactics: Annotated[
        list[str] | None, typer.Option(metavar="b=strike", help="Fix how a side fights.")
    ] = None,
    first: First = "roll",
    only: Only = None,
    changes: o.Set = None,
    hold: o.Hold = None,
    distance: o.Distance = None,
    save: Save = False,
    rule: o.Rule = None,
    rules: o.Rules = None,
    until: o.Until = "down",
    workers: Workers = None,
    as_json: o.Json = False,
) -> None:
    """Rank what A could buy or learn next, by the chance that it adds of beating these opponents."""
    from passado.report.improvement import so_far

    sources = [a, *opponents]
    result = unless_stopped(
        lambda progress, early: passado.improve(
            *(o.fighters(sources, changes) if changes else sources),
            budget=budget or None,
            tactics=orders(tactics, "--tactics"),
            first=first,
            only=only,
            rules=o.house_rules(rule, rules),
            until=until,
            workers=workers,
            progress=progress,
            hold=hold,
            distance=distance,
            save=save,
            early=early,
        ),
        so_far,
    )
    emit(result, as_json)
