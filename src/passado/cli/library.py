"""`passado library`: the user's own fighters, encounters and house rules."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.text import Text

import passado
from passado import Fight, Item, Library
from passado.cli import options as o
from passado.cli.terminal import print_json, say
from passado.files.documents import is_folder
from passado.files.writing import write_files
from passado.report.library import render_items, render_versions

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None)

Name = Annotated[list[str], typer.Argument(metavar="NAME", help="A name, or an id.", show_default=False)]
Kind = Annotated[
    Literal["fighter", "encounter", "rules"] | None,
    typer.Option(case_sensitive=False, help="Only this kind."),
]


@app.callback()
def library() -> None:
    """Keep fighters, encounters and house rules, to use anywhere as my:NAME."""


@app.command()
def add(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Fighters, rosters, encounters, rules or exports.")
    ],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="What to call it.")] = None,
    both: Annotated[bool, typer.Option("--keep-both", help="Number a namesake, and replace none.")] = False,
    as_json: o.Json = False,
) -> None:
    """Keep what is in each file. A namesake is replaced, and stays among the earlier versions."""
    read = []
    problems: list[str] = []
    for file in files:
        try:
            read.append(_read(file))
            problems += read[-1].problems
        except passado.BadInput as error:
            problems.append(str(error))
    if not read:
        raise passado.BadInput("; ".join(problems[:5]))
    read.sort(key=lambda contents: contents.kind == "encounter")  # so that it finds its fighters here
    taken: Literal["number", "replace"] = "number" if both else "replace"
    if name is None:
        intakes = [Library().take(contents, taken=taken) for contents in read]
    elif len(read) == len(read[0].things) == 1:
        intakes = [
            passado.Intake((Library().add(read[0].fields or read[0].things[0], name=name, taken=taken),))
        ]
    else:
        raise passado.BadInput("is for one fighter, encounter or set of rules", "--name")
    _report(intakes, problems, as_json)
    if problems:
        raise passado.BadInput(f"{len(problems)} left out: {'; '.join(problems[:5])}")


@app.command("list")
def list_items(
    search: Annotated[list[str] | None, typer.Argument(metavar="[WORDS]", help="To search for.")] = None,
    kind: Kind = None,
    game: Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game's.")] = None,
    deleted: Annotated[bool, typer.Option("--bin", help="List the bin, with its fights.")] = False,
    as_json: o.Json = False,
) -> None:
    """List what is kept, by name."""
    words = " ".join(search or ())
    items = Library().items(kind, game=game and passado.rulebook(game).game, search=words, deleted=deleted)
    fights = Fight.saved(search=words, deleted=True) if deleted and not kind else []
    if as_json:
        print_json({"items": [item.to_json() for item in items], "fights": [f.to_json() for f in fights]})
    elif items or fights:
        say(render_items(items, fights))
    else:
        empty = "The bin is empty." if deleted else "The library is empty; try `passado library add FILE`."
        say(Text("Nothing matches." if words or kind or game else empty))


@app.command()
def remove(name: Name, kind: Kind = None, as_json: o.Json = False) -> None:
    """Put something in the bin."""
    item = Library().remove(" ".join(name), kind)
    _tell(item, f"{item.name} is in the bin; `passado library undelete` brings it back.", as_json)


@app.command()
def undelete(name: Name, kind: Kind = None, as_json: o.Json = False) -> None:
    """Take something out of the bin."""
    item = Library().undelete(" ".join(name), kind)
    _tell(item, f"{item.name} is back.", as_json)


@app.command()
def heal(name: Name, as_json: o.Json = False) -> None:
    """Take away all of a fighter's wounds."""
    item = Library().heal(" ".join(name))
    _tell(item, f"{item.name} is unhurt.", as_json)


@app.command()
def versions(name: Name, kind: Kind = None, as_json: o.Json = False) -> None:
    """List the earlier versions of something, and what each changed."""
    found = Library().versions(" ".join(name), kind)
    if as_json:
        print_json({"versions": [item.to_json() for item in found]})
    else:
        say(render_versions(found))


@app.command()
def revert(
    name: Name,
    to: Annotated[int | None, typer.Option(metavar="N", help="Left out, the revision before.")] = None,
    kind: Kind = None,
    as_json: o.Json = False,
) -> None:
    """Go back to an earlier version. The present one is kept too."""
    now = Library().get(" ".join(name), kind)
    revision = now.revision - 1 if to is None else to
    item = Library().revert(now.uid, revision, expect=now.revision)
    as_then = item.fields == Library().get(now.uid, revision=revision).fields
    line = (
        f"is as it was at revision {revision}"
        if as_then
        else f"has revision {revision}'s sheet and today's wounds"
    )
    _tell(item, f"{item.name} {line}.", as_json)


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Left out, standard output.")] = None,
    force: o.Force = False,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Write everything as one JSON file: the library, its earlier versions, the fights and the bin."""
    text = Library().export_text()
    if file is None:
        sys.stdout.write(text)
        return
    write_files(file.parent, {file.name: text.encode()}, overwrite=force)
    if as_json:
        print_json({"files": [str(file)]})
    else:
        say(Text(f"Wrote {file}"))


@app.command("import")
def import_all(
    file: Annotated[str, typer.Argument(metavar="FILE", help="What `export` wrote.")], as_json: o.Json = False
) -> None:
    """Bring in an exported library. Nothing that is here is lost."""
    add([file], as_json=as_json)


@app.command("empty-bin")
def empty_bin(
    sure: Annotated[bool, typer.Option("--yes", help="Do it: this cannot be undone.")] = False,
    as_json: o.Json = False,
) -> None:
    """Erase the bin's fighters, encounters, house rules and fights for good."""
    if not sure:
        raise passado.BadInput(
            "this cannot be undone; look with `passado library list --bin`, then add --yes"
        )
    erased = Library().empty_bin()
    if as_json:
        print_json({"erased": erased})
    else:
        say(Text(f"Erased {erased} for good."))


def _read(typed: str) -> passado.Contents:
    """A file, or else any other FIGHTER argument: a sample, a roster's row or a compendium's folder."""
    if is_folder(typed) or (":" in typed[2:] and not Path(typed).is_file()):
        return passado.Contents(typed, "fighters", tuple(passado.load_all(typed)))
    return passado.read_file(typed)


def _report(intakes: Sequence[passado.Intake], problems: list[str], as_json: bool) -> None:
    items = [item for intake in intakes for item in intake.items]
    replaced = {uid: was for intake in intakes for uid, was in intake.replaced.items()}
    fights = [uid for intake in intakes for uid in intake.fights]
    if as_json:
        kept = [item.to_json() for item in items]
        print_json({"items": kept, "replaced": replaced, "fights": fights, "problems": problems})
        return
    lines = []
    for item in items:
        earlier = f"; revision {replaced[item.uid]} is kept too" if item.uid in replaced else ""
        hurt = "; still with their wounds" if earlier and "state" in item.fields else ""
        lines.append(f"Kept my:{item.name} ({item.game} {item.kind}{earlier}{hurt})")
    if fights:
        lines.append(f"Imported {len(fights)} fight{'s' * (len(fights) > 1)}")
    say(Text("\n".join(lines) or "All of it is here already."))


def _tell(item: Item, line: str, as_json: bool) -> None:
    if as_json:
        print_json(item.to_json())
    else:
        say(Text(line))
