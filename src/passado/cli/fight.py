"""`passado fight`: a saved fight, turn by turn."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from passado.cli import fight_options as f
from passado.cli import options as o
from passado.cli.terminal import emit, print_json, say
from passado.core.errors import BadInput
from passado.report.board import render_choices, render_saved
from passado.report.step import render_log
from passado.table.fight import Fight
from passado.table.step import Step

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None)

Words = Annotated[list[str], typer.Argument(metavar="PHRASE", show_default=False)]
Who = Annotated[list[str], typer.Argument(metavar="NAME", help="A fighter.", show_default=False)]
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
    party: Annotated[
        str | None,
        typer.Option("--from", metavar="FIGHT", help="Bring that fight's players, wounds and all."),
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
    started = Fight.new(
        f.encounter(a, b, changes),
        name=name,
        hold=hold,
        first=first,
        rules=o.house_rules(rule, rules),
        party=None if party is None else Fight.open(party),
        **f.how(dice, seed, ask),
    )
    emit(started.show(), as_json)


@app.command()
def show(name: f.Name = None, rules: f.Code = None, as_json: o.Json = False) -> None:
    """Show the order, and everyone's health, armour and conditions."""
    emit(f.opened(name, rules).show(), as_json)


@app.command()
def options(
    target: Annotated[
        list[str] | None, typer.Argument(metavar="[TARGET]", help="Left out, every foe.")
    ] = None,
    refused: Annotated[bool, typer.Option("--all", help="Also list what is refused, and why.")] = False,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """List what the current fighter can do, with the odds."""
    choices = f.opened(name, rules).choices(" ".join(target or ()) or None, odds=True)
    if as_json:
        print_json({"options": [choice.to_json() for choice in choices]})
    else:
        say(render_choices(choices, refused))


@app.command()
def advise(
    who: Annotated[list[str] | None, typer.Argument(metavar="[OPPONENT]", show_default=False)] = None,
    against: Annotated[
        str | None, typer.Option("--against", "--target", metavar="NAME", help="The same as OPPONENT.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="strike,punch", help="The verbs that both sides may use.")
    ] = None,
    name: f.Name = None,
    rules: f.Code = None,
    as_json: o.Json = False,
) -> None:
    """Rank the current fighter's options by chance of winning."""
    from passado.cli.duel import solving

    opened = f.opened(name, rules)
    with solving() as progress:
        advice = opened.advise(" ".join(who or ()) or against, only=only, progress=progress)
    emit(advice, as_json)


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
    working: Annotated[bool, typer.Option("--working", help="Explain every number.")] = False,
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


@app.command("list")
def list_fights(as_json: o.Json = False) -> None:
    """List the saved fights, the latest first."""
    fights = Fight.saved()
    if as_json:
        print_json({"fights": [saved.to_json() for saved in fights]})
    else:
        say(render_saved(fights))


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Left out, standard output.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="The same as FILE.")] = None,
    force: f.Force = False,
    name: f.Name = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Write the whole fight as JSON."""
    from passado.files.writing import write_files
    from passado.table.archive import to_text

    text, path = to_text(Fight.open(name).export()), file or out
    if path is None:
        print(text, end="")
    else:
        _wrote(write_files(path.parent, {path.name: text.encode()}, overwrite=force), as_json)


@app.command("import")
def import_fight(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `export` wrote.")],
    name: f.NewName = None,
    as_json: o.Json = False,
) -> None:
    """Open an exported fight as a new one. Nothing is overwritten."""
    emit(Fight.restore(file, name=name).show(), as_json)


@app.command()
def survivors(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write them.")] = Path(),
    side: Annotated[str | None, typer.Option("--side", metavar="SIDE", help="Left out, all.")] = None,
    force: f.Force = False,
    name: f.Name = None,
    as_json: o.Json = False,
) -> None:
    """Write a fighter file for each survivor, wounds and all."""
    from passado.files.writing import file_names, to_toml, write_files

    fighters = [fighter for living in Fight.open(name).survivors(side).values() for fighter in living]
    if not fighters:
        raise BadInput("there are no survivors")
    contents = dict(zip(file_names(fighters), (to_toml(one).encode() for one in fighters), strict=True))
    _wrote(write_files(out, contents, overwrite=force), as_json)


@app.command()
def rename(to: Annotated[list[str], typer.Argument(metavar="NEW_NAME")], name: f.Name = None) -> None:
    """Give the fight another name."""
    renamed = Fight.open(name)
    renamed.rename(" ".join(to))
    say(Text(f"The fight is now called {renamed.name}."))


@app.command()
def delete(doomed: Annotated[str, typer.Argument(metavar="NAME", help="In full.")]) -> None:
    """Delete a fight for good."""
    found = Fight.open(doomed)
    if found.name.casefold() != doomed.casefold():
        raise BadInput(f'to delete "{found.name}", spell its name exactly')
    found.delete()
    say(Text(f"Deleted {found.name}."))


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


def _wrote(paths: Sequence[Path], as_json: bool) -> None:
    if as_json:
        print_json({"files": list(map(str, paths))})
    else:
        say(Text("\n".join(f"Wrote {path}" for path in paths)))
