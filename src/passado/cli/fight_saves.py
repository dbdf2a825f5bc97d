"""The commands of `passado fight` that look after saved fights, and take no step in one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from passado.cli import fight_options as f
from passado.cli import options as o
from passado.cli.terminal import emit, print_json, say
from passado.core.errors import BadInput
from passado.files.writing import write_fighters, write_files
from passado.library import Library
from passado.report.board import render_saved
from passado.table.fight import Fight

app = typer.Typer()


@app.command("list")
def list_fights(
    search: Annotated[list[str] | None, typer.Argument(metavar="[WORDS]", help="To search for.")] = None,
    as_json: o.Json = False,
) -> None:
    """List the saved fights, the latest first."""
    fights = Fight.saved(search=" ".join(search or ()))
    if as_json:
        print_json({"fights": [saved.to_json() for saved in fights]})
    else:
        say(render_saved(fights) if fights or not search else Text("Nothing matches."))


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Left out, standard output.")] = None,
    force: o.Force = False,
    name: f.Name = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Write the whole fight as JSON."""
    from passado.table.log.archive import to_text

    text = to_text(Fight.open(name).export())
    if file is None:
        print(text, end="")
    else:
        _wrote(write_files(file.parent, {file.name: text.encode()}, overwrite=force), as_json)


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
    force: o.Force = False,
    name: f.Name = None,
    as_json: o.Json = False,
) -> None:
    """Write a fighter file for each survivor, wounds and all."""
    fighters = [fighter for living in Fight.open(name).survivors(side).values() for fighter in living]
    if not fighters:
        raise BadInput("there are no survivors")
    _wrote(write_fighters(out, fighters, overwrite=force), as_json)


@app.command()
def rename(to: Annotated[list[str], typer.Argument(metavar="NEW_NAME")], name: f.Name = None) -> None:
    """Give the fight another name."""
    renamed = Fight.open(name)
    renamed.rename(" ".join(to))
    say(Text(f"The fight is now called {renamed.name}."))


@app.command()
def delete(doomed: Annotated[str, typer.Argument(metavar="NAME", help="In full.")]) -> None:
    """Put a fight in the bin."""
    found = Fight.open(doomed)
    if doomed.casefold() not in (found.name.casefold(), found.uid):
        raise BadInput(f'to delete "{found.name}", spell its name exactly')
    found.delete()
    say(Text(f"Deleted {found.name}. It is in the bin; `passado fight undelete` brings it back."))


@app.command()
def undelete(deleted: Annotated[list[str], typer.Argument(metavar="NAME")], as_json: o.Json = False) -> None:
    """Take a fight out of the bin."""
    emit(Fight.undelete(" ".join(deleted)).show(), as_json)


@app.command()
def keep(
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="Left out, the players'.")
    ] = None,
    name: f.Name = None,
    as_json: o.Json = False,
) -> None:
    """Save the party in the library as this fight left them, wounds and all."""
    kept = Library().keep_party(Fight.open(name), side)
    if as_json:
        print_json({"items": [item.to_json() for item in kept]})
    else:
        say(Text("\n".join(f"Kept my:{item.name} (revision {item.revision})" for item in kept)))


def _wrote(paths: Sequence[Path], as_json: bool) -> None:
    if as_json:
        print_json({"files": list(map(str, paths))})
    else:
        say(Text("\n".join(f"Wrote {path}" for path in paths)))
