"""`passado show` and `passado rules`."""

from typing import Annotated

import typer

import passado
from passado.cli import options as o
from passado.cli.terminal import emit, print_json
from passado.core.errors import BadInput
from passado.core.registry import game_ids


def show(
    fighter: Annotated[str, typer.Argument(metavar="FIGHTER", help=o.FIGHTER_HELP)],
    toml: Annotated[bool, typer.Option("--toml", help="Print it as a fighter file.")] = False,
    changes: o.Set = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
    as_json: o.Json = False,
) -> None:
    """Print a fighter's sheet, with what follows from it."""
    if toml and as_json:
        raise BadInput("choose one of --toml and --json")
    [loaded] = o.fighters([fighter], changes)
    profile = passado.show(loaded, rules=o.house_rules(rule, rules))
    if toml:
        print(passado.to_toml(loaded), end="")
    else:
        emit(profile, as_json)


def rules(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="Left out, every game.")] = None,
    topic: Annotated[
        str | None, typer.Argument(metavar="[RULE]", help="A rule's id, or part of one.")
    ] = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
    as_json: o.Json = False,
) -> None:
    """List a game's rules, rulings, phrases, settings and sample fighters."""
    if game and topic is None and "." in game:
        # An id as explanations cite it. The common rules are in every game's book.
        prefix = game.partition(".")[0]
        game, topic = game_ids()[0] if prefix == "table" else prefix, game
    if game:
        emit(passado.rulebook(game, topic, rules=o.house_rules(rule, rules)), as_json)
    elif rule or rules:
        raise BadInput("name the game that these house rules are for")
    elif as_json:
        print_json({name: passado.rulebook(name).to_json() for name in game_ids()})
    else:
        for name in game_ids():
            emit(passado.rulebook(name), as_json)
            print()
