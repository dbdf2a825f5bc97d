"""`passado balance`."""

from typing import Annotated

import typer

import passado
from passado.cli import options as o
from passado.cli.sides import First, Morale, Only, Tactics, Targets, encounter, orders
from passado.cli.terminal import emit, unless_stopped
from passado.core.errors import BadInput


def balance(
    a: Annotated[str, typer.Argument(metavar="ENCOUNTER|A", help="An encounter file, or one player.")],
    b: Annotated[str | None, typer.Argument(metavar="[B]", help="The foe, against one player.")] = None,
    vary: Annotated[
        str | None, typer.Option(metavar="NAME", help="The foe to count. Left out, the most numerous.")
    ] = None,
    risk: Annotated[
        str, typer.Option(metavar="0.25", help="The greatest chance to allow of a player going down.")
    ] = "0.25",
    most: Annotated[int, typer.Option(metavar="N", help="Stop at this many, even within the risk.")] = 40,
    tactics: Tactics = None,
    targets: Targets = None,
    morale: Morale = None,
    margin: Annotated[float, typer.Option(metavar="0.02", help="The 95% margin of each row.")] = 0.02,
    seed: o.Seed = None,
    first: First = "roll",
    only: Only = None,
    distance: o.Distance = None,
    changes: o.Set = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
    as_json: o.Json = False,
) -> None:
    """Find how many of one foe the players can face, at a given risk of one of them going down."""
    result = unless_stopped(
        lambda progress, early: passado.balance(
            encounter(a, b, changes) or a,  # a fighter alone is for `balance` to refuse
            vary=vary,
            risk=_share(risk),
            most=most,
            tactics=orders(tactics, "--tactics"),
            targets=orders(targets, "--targets"),
            morale=orders(morale, "--morale"),
            margin=margin,
            seed=seed,
            first=first,
            only=only,
            distance=distance,
            rules=o.house_rules(rule, rules),
            progress=progress,
            early=early,
        )
    )
    emit(result, as_json)


def _share(typed: str) -> float:
    try:
        return float(typed.removesuffix("%").replace(",", ".")) / (100 if typed.endswith("%") else 1)
    except ValueError:
        raise BadInput(f'"{typed[:40]}" should look like 0.25 or 25%', "--risk") from None
