"""`passado simulate`."""

import gc
from collections.abc import Sequence
from typing import Annotated, Any

import typer

import passado
from passado.cli import options as o
from passado.cli.duel import solving
from passado.cli.terminal import emit, print_json, say
from passado.core.errors import BadInput

Tactics = Annotated[
    list[str] | None,
    typer.Option(
        metavar="[WHO=]TACTIC",
        help="greedy (the default), strike, grappler, or in a duel best. WHO is a side or a fighter.",
    ),
]
Targets = Annotated[
    list[str] | None, typer.Option(metavar="[WHO=]HOW", help="spread (the default), focus or random.")
]
Morale = Annotated[
    list[str] | None,
    typer.Option(metavar="[WHO=]WHEN", help="When to quit: wounded, a share of HP like 25%, or never."),
]
Fights = Annotated[int | None, typer.Option(metavar="N", help="Play exactly this many fights.")]
Margin = Annotated[
    float | None, typer.Option(metavar="0.01", help="Play until every chance is within this 95% margin.")
]
First = Annotated[str, typer.Option(metavar="SIDE|roll", help="Who has the first turn.")]
Only = Annotated[str | None, typer.Option(metavar="strike,punch", help="The verbs that all sides may use.")]
Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Processes to use. Left out, one for each core.")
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
    rule: o.Rule = None,
    rules: o.Rules = None,
    until: o.Until = "down",
    workers: Workers = None,
    as_json: o.Json = False,
) -> None:
    """Play a fight many times over: who wins, who goes down, and how long it takes."""
    if fights is not None and margin is not None:
        raise BadInput("--fights and --margin each say when to stop; give one of them")
    with solving() as report:
        result = passado.simulate(
            _encounter(a, b, changes),
            tactics=orders(tactics, "--tactics"),
            targets=orders(targets, "--targets"),
            morale=orders(morale, "--morale"),
            fights=fights,
            margin=0.01 if margin is None else margin,
            seed=seed,
            first=first,
            only=only,
            hold=hold,
            rules=o.house_rules(rule, rules),
            until=until,
            workers=workers,
            progress=report,
        )
    # Otherwise the interpreter takes apart all that the fights remembered before it exits.
    gc.freeze()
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


def orders(typed: Sequence[str] | None, option: str) -> dict[str, Any]:
    """Each is WHO=ORDER, or an order for everyone; several may be joined by commas."""
    given = {}
    for entry in typed or ():
        for part in entry.split(",") if entry.count("=") > 1 else [entry]:
            whom, equals, order = (text.strip() for text in part.rpartition("="))
            if not order or (equals and not whom):
                raise BadInput(f'"{entry[:40]}" should be an order, or WHO=ORDER', option)
            given[whom or "*"] = order
    return given


def _encounter(a: str, b: str | None, changes: Sequence[str] | None) -> "passado.Encounter":
    from passado.analysis.simulate import encounter_of
    from passado.analysis.simulator.plan import with_changes

    if b is not None:
        return passado.Encounter.between(*o.fighters([a, b], changes))
    edits = dict(o.assignment(typed, "--set", "Mara.state.hp=18") for typed in changes or ())
    return with_changes(encounter_of(a), edits)
