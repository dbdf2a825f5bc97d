"""`passado fight`: a saved fight, turn by turn."""

from collections.abc import Sequence
from typing import Annotated

import typer
from rich.text import Text

from passado.cli import fight_options as f
from passado.cli import fight_saves
from passado.cli import options as o
from passado.cli.duel import Also, Only, Save
from passado.cli.review import review
from passado.cli.sides import Morale, Tactics, Targets, encounter, orders
from passado.cli.terminal import emit, print_json, progress, say
from passado.core.errors import BadInput
from passado.core.input.spelling import whole
from passado.files.reading import current
from passado.report.board import render, render_choices
from passado.report.step import render_log
from passado.table.dice.question import Paused
from passado.table.fight import Fight
from passado.table.play.step import Step

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None)
app.add_typer(fight_saves.app)

Words = Annotated[list[str], typer.Argument(metavar="PHRASE", show_default=False)]
Who = Annotated[list[str], typer.Argument(metavar="NAME", help="A fighter.", show_default=False)]
Working = Annotated[bool, typer.Option("--working", help="Explain every number.")]
Times = Annotated[int, typer.Argument(metavar="[N]", min=1, help="How many steps.")]


@app.callback()
def fight(context: typer.Context, name: f.Name = None) -> None:
    """Run a fight at the table. Every step is saved, and can be undone."""
    if name is not None:
        context.default_map = {context.invoked_subcommand or "": {"name": name}}


@app.command()
def new(
    a: Annotated[str, typer.Argument(metavar="A|ENCOUNTER", help=f"An encounter file, or: {o.FIGHTER_HELP}")],
    b: Annotated[str | None, typer.Argument(metavar="[B]", help="A's opponent.")] = None,
    name: f.NewName = None,
    first: Annotated[str, typer.Option(metavar="a|b|roll", help="The side or fighter to go first.")] = "roll",
    hold: Annotated[str | None, typer.Option(metavar="a|b", help="Who starts holding the other.")] = None,
    distance: o.Distance = None,
    players: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIDE", help="A side that players run, and see the numbers of. May be repeated."
        ),
    ] = None,
    unordered: Annotated[
        bool, typer.Option("--unordered", help="No initiative: anyone acts at any time, with by=NAME.")
    ] = False,
    party: Annotated[
        str | None,
        typer.Option("--from", metavar="FIGHT", help="Bring that fight's players, wounds and all."),
    ] = None,
    ambush: Annotated[
        str | None, typer.Option(metavar="SIDE", help="The side or fighter who tries to surprise the rest.")
    ] = None,
    alert: Annotated[bool, typer.Option("--alert", help="The rest are watching for an ambush.")] = False,
    spend: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=N", help="Points such as LUCK to add to initiative. May be repeated."),
    ] = None,
    changes: o.Set = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
    dice: o.Dice = "",
    ask: o.Ask = False,
    seed: o.Seed = None,
    as_json: o.Json = False,
) -> None:
    """Start a fight from an encounter or two fighters."""
    if (sides := encounter(a, b, changes)) is None:
        raise BadInput("is one fighter; name an opponent too, or give an encounter", source=a)
    started = Fight.new(
        sides,
        name=name,
        players=players or None,
        unordered=unordered,
        hold=hold,
        distance=distance,
        first=first,
        rules=o.house_rules(rule, rules),
        party=None if party is None else Fight.open(party),
        ambush=ambush,
        alert=alert,
        spend=dict(map(_points, spend or ())),
        **f.how(dice, seed, ask),
    )
    # The warnings follow in full, as after any command, so the board leaves out its own short ones.
    board, position = started.show(), started.position()
    current().use(map(position.fighter, position.members), instead_of=sides.fighters)
    if as_json:
        print_json(board.to_json())
    else:
        say(render(board, warnings=False))


@app.command()
def show(name: f.Name = None, rules: f.Code = None, as_json: o.Json = False) -> None:
    """Show the order, and everyone's health, armour and conditions."""
    emit(f.opened(name, rules).show(), as_json)


@app.command()
def options(
    target: Annotated[
        list[str] | None, typer.Argument(metavar="[TARGET]", help="Left out, every foe.")
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Also list attacks on allies, and what is refused and why.")
    ] = False,
    by: Annotated[
        str | None, typer.Option("--for", metavar="NAME", help="Someone who may act out of turn.")
    ] = None,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """List what the current fighter can do, with the odds."""
    choices = f.opened(name, rules).choices(" ".join(target or ()) or None, by=by, odds=True)
    choices = [choice for choice in choices if every or target or not choice.on_ally]
    if as_json:
        print_json({"options": [choice.to_json() for choice in choices]})
    else:
        say(render_choices(choices, every))


@app.command()
def advise(
    who: Annotated[list[str] | None, typer.Argument(metavar="[OPPONENT]", show_default=False)] = None,
    only: Only = None,
    also: Also = None,
    save: Save = False,
    holder: Annotated[
        str | None, typer.Option("--for", metavar="NAME", help="Someone who holds an action.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Show every option that was weighed.")] = False,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """Rank the current fighter's options: by the win, then nobody down, then HP kept."""
    from passado.report.advice import render

    opened = f.opened(name, rules)
    with progress() as show:
        advice = opened.advise(
            " ".join(who or ()) or None,
            only=only,
            also=also or (),
            save=save,
            who=holder,
            progress=show,
        )
    if as_json:
        emit(advice, as_json)
    else:
        say(render(advice, everything))


app.command()(review)


@app.command()
def do(
    words: Words,
    defend: o.Defend = None,
    dice: o.Dice = "",
    ask: o.Ask = False,
    decide: f.Decide = False,
    answers: f.Answers = None,
    seed: o.Seed = None,
    then_next: Annotated[bool, typer.Option("--next", help="Also end the turn, if it is spent.")] = False,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """Take one blow or action, like: strike target=Brick."""
    how = f.how(dice, seed, ask, decide, answers)
    emit(f.opened(name, rules).do(" ".join(words), defend, then_next=then_next, **how), as_json)


@app.command("next")
def next_turn(
    dice: o.Dice = "",
    ask: o.Ask = False,
    decide: f.Decide = False,
    answers: f.Answers = None,
    seed: o.Seed = None,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """End the turn, and start the next."""
    emit(f.opened(name, rules).next(**f.how(dice, seed, ask, decide, answers)), as_json)


@app.command()
def answer(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[FACES|CHOICE]", help="Left out, the dice are rolled.")
    ] = None,
    total: Annotated[
        int | None, typer.Option(metavar="N", help="The total of a pool, for its faces.")
    ] = None,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """Answer a step that the pages have left waiting."""
    opened, typed = f.opened(name, rules), " ".join(words or ())
    board = opened.show()
    try:
        if board.question and board.question.options:
            emit(opened.answer(choice=typed, expect=board.revision), as_json)
        else:
            rolled = not typed and total is None
            emit(opened.answer(typed, total=total, roll=rolled, expect=board.revision), as_json)
    except Paused:
        emit(opened.show(), as_json)


@app.command()
def auto(
    until_player: Annotated[
        bool, typer.Option("--until-player", help="Play every turn up to the next player's.")
    ] = False,
    tactics: Tactics = None,
    targets: Targets = None,
    morale: Morale = None,
    seed: o.Seed = None,
    working: Working = False,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """Play the current turn automatically, as ordinary steps."""
    opened = f.opened(name, rules)
    with progress() as show:
        steps = opened.auto(
            until_player=until_player,
            tactics=orders(tactics, "--tactics"),
            targets=orders(targets, "--targets"),
            morale=orders(morale, "--morale"),
            seed=seed,
            progress=show,
        )
    _list(steps, as_json, working)


@app.command()
def gm(
    words: Words,
    dice: o.Dice = "",
    ask: o.Ask = False,
    decide: f.Decide = False,
    answers: f.Answers = None,
    seed: o.Seed = None,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """Deal damage, heal, set a value, or add a timed effect.

    \b
    Each phrase takes target=NAME:
      damage 5                  damage 3d6 armor=true where=head
      damage 6d6 armor=true target=Vex, Brick
      heal 2d6                  set prone=true sheet.dex=7
      modifier smoke attack=-4 defence=-2 rounds=2
      condition on fire rounds=3
      clear smoke               initiative 17
    """  # fmt: skip
    emit(f.opened(name, rules).gm(" ".join(words), **f.how(dice, seed, ask, decide, answers)), as_json)


@app.command()
def add(
    fighter: Annotated[str, typer.Argument(metavar="FIGHTER", help=o.FIGHTER_HELP)],
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="Left out, the players' first opponents.")
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many copies.")] = 1,
    changes: o.Set = None,
    dice: o.Dice = "",
    ask: o.Ask = False,
    seed: o.Seed = None,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """Bring a fighter in, with an initiative roll."""
    source = o.fighters([fighter], changes)[0] if changes else fighter
    emit(f.opened(name, rules).add(source, side, count=count, **f.how(dice, seed, ask)), as_json)


@app.command()
def remove(
    who: Who,
    dice: o.Dice = "",
    ask: o.Ask = False,
    seed: o.Seed = None,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """Take a fighter out."""
    emit(f.opened(name, rules).remove(" ".join(who), **f.how(dice, seed, ask)), as_json)


@app.command()
def undo(times: Times = 1, name: f.Name = None, rules: f.Code = None, as_json: o.Json = False) -> None:
    """Take back the last step, or the last N."""
    _tell("Undone", f.opened(name, rules).undo(times), times, as_json)


@app.command()
def redo(times: Times = 1, name: f.Name = None, rules: f.Code = None, as_json: o.Json = False) -> None:
    """Restore what was undone, dice and all."""
    _tell("Redone", f.opened(name, rules).redo(times), times, as_json)


@app.command()
def log(
    last: Annotated[int | None, typer.Argument(metavar="[N]", min=1, help="Only the last N steps.")] = None,
    working: Working = False,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """List the steps so far."""
    _list(f.opened(name, rules).log(last), as_json, working)


@app.command()
def play(ask: o.Ask = False, name: f.Name = None, rules: f.Code = None) -> None:
    """Run the fight from a prompt that completes legal actions."""
    from passado.cli.prompt import run_prompt

    run_prompt(app, f.opened(name, rules), {"rules": rules, "ask": ask})


def _points(typed: str) -> tuple[str, int]:
    name, _, points = typed.rpartition("=")
    if not name or (number := whole(points)) is None:
        raise BadInput(f'"{typed[:60]}" should be a fighter and a number, like Vex=2', "--spend")
    return name, number


def _tell(what: str, step: Step, times: int, as_json: bool) -> None:
    if as_json:
        print_json(step.to_json())
    else:
        which = f"{times} steps, as far as step" if times > 1 else "step"
        say(Text.assemble((f"{what}: {which} {step.number}. ", "bold"), step.verdict))


def _list(steps: Sequence[Step], as_json: bool, working: bool) -> None:
    if as_json:
        print_json({"log": [step.to_json() for step in steps]})
    else:
        say(render_log(steps, working))
