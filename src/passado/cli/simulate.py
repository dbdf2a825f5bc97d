"""`passado simulate`."""

from typing import Annotated

import typer

import passado
from passado.cli import options as o
from passado.cli.sides import First, Morale, Only, Tactics, Targets, encounter, orders
from passado.cli.terminal import emit, print_json, progress, say
from passado.core.errors import BadInput

Fights = Annotated[int | None, typer.Option(metavar="N", help="Play exactly this many fights.")]
Margin = Annotated[
    float | None, typer.Option(metavar="0.01", help="Play until every chance is within this 95% margin.")
]
Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Threads to use. Left out, one for each core.")
]


def simulate(
    a: Annotated[
        str, typer.Argument(metavar="ENCOUNTER|A", help="An encounter file, or the first of two fighters.")
    ],
    b: Annotated[str | None, typer.Argument(metavar="[B]", help="The opponent, in a duel.")] = None,
    tactics: Tactics = None,
    targets: Targets = None,
    morale: Morale = None,
    fights: Fights = None,
    margin: Margin = None,
    replay: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Also tell fight N blow by blow.")
    ] = None,
    working: Annotated[bool, typer.Option("--working", help="With --replay, show each blow's dice.")] = False,
    seed: o.Seed = None,
    first: First = "roll",
    only: Only = None,
    changes: o.Set = None,
    hold: o.Hold = None,
    distance: o.Distance = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
    until: o.Until = "down",
    workers: Workers = None,
    as_json: o.Json = False,
) -> None:
    """Play a fight many times over: who wins, who goes down, and how long it takes."""
    if fights is not None and margin is not None:
        raise BadInput("--fights and --margin each say when to stop; give one of them")
    with progress() as report:
        result = passado.simulate(
            encounter(a, b, changes) or a,  # a fighter alone is for `simulate` to refuse
            tactics=orders(tactics, "--tactics"),
            targets=orders(targets, "--targets"),
            morale=orders(morale, "--morale"),
            fights=fights,
            margin=0.01 if margin is None else margin,
            seed=seed,
            first=first,
            only=only,
            hold=hold,
            distance=distance,
            rules=o.house_rules(rule, rules),
            until=until,
            workers=workers,
            progress=report,
        )
    if replay is None:
        emit(result, as_json)
    elif as_json:
        print_json(result.to_json() | {"replay": result.replay(replay).to_json()})
    else:
        from passado.report.replay import render

        told = render(result.replay(replay), working)
        emit(result, as_json=False)
        say("")
        say(told)
