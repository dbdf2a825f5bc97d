"""The command line: a thin shell over the public API."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from glob import glob
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import typer

from passado.cli.doubts import tell_doubts
from passado.core.errors import PassadoError
from passado.files.limits import MOST_FIGHT_BYTES
from passado.files.reading import code_page, current, reading

# Each command is a function or a Typer group in a module of this package, imported only if it is needed.
_COMMANDS = {
    "roll": "attack:roll",
    "odds": "attack:odds",
    "duel": "duel:duel",
    "simulate": "simulate:simulate",
    "balance": "balance:balance",
    "improve": "improve:improve",
    "playtest": "playtest:playtest",
    "fight": "fight:app",
    "library": "library:app",
    "serve": "serve:serve",
    "show": "reference:show",
    "rules": "reference:rules",
    "import": "importing:import_fighters",
    "template": "importing:template",
}
_HELP = """Melee for tabletop role-playing games: explained rolls, exact odds, solved duels.

Try: passado roll red:solo red:ganger
"""
_ENCODING = "The code page of any file that is neither Unicode nor Windows-1252, such as cp1250."
_TELL_NO_DOUBTS = ("show", "import", "serve", "template")
"""These list every warning in their own way, or use no fighter of the user's."""


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        arguments = expanded(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]
    wanted = arguments[0] if arguments else ""
    _use_utf8()
    command = typer.main.get_command(_app(wanted))
    _add_encoding_option(command)
    _keep_summaries_whole(command)
    with reading() as files:
        files.piped, files.fighters = cache(_standard_input), None if wanted in _TELL_NO_DOUBTS else {}
        try:
            command(list(arguments), prog_name="passado")
        except PassadoError as error:
            print(f"passado: {error}", file=sys.stderr)
            sys.exit(2)
        except SystemExit as stop:
            if not stop.code and wanted not in _TELL_NO_DOUBTS:
                tell_doubts(files)
            raise


def _standard_input() -> bytes:
    if sys.stdin.isatty():
        ending = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        print(f"Paste the text, then press {ending} on a new line.", file=sys.stderr)
    return sys.stdin.buffer.read(MOST_FIGHT_BYTES + 1)


def expanded(arguments: Sequence[str]) -> list[str]:
    """With each pattern such as *.toml replaced by its files, which Windows' shells leave to the program."""

    def matches(word: str) -> list[str]:
        # Brackets are part of many real names, and a value such as --dice ? is no pattern.
        is_pattern = re.search(r"[*?].*\.\w|\*$", word) and "=" not in word
        return sorted(glob(word.replace("[", "[[]"))) if is_pattern else []  # noqa: PTH207

    return [found for word in arguments for found in matches(word) or [word]]


def _add_encoding_option(command: Any) -> None:
    """Nearly every command opens files, and none needs to know their code page."""

    def choose(name: str | None) -> None:
        current().encoding = code_page(name)

    def carrier(
        encoding: str | None = typer.Option(None, metavar="NAME", help=_ENCODING, callback=choose),
    ) -> None:
        pass

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(carrier)
    option = typer.main.get_command(app).params[0]
    option.expose_value, option.is_eager = False, True
    for each in _commands(command):
        if not hasattr(each, "commands") and each.name != "template":
            each.params.append(option)


def _keep_summaries_whole(command: Any) -> None:
    """Left to itself, a list of commands cuts each one's first sentence to fit a line."""
    for each in _commands(command):
        each.short_help = each.get_short_help_str(limit=sys.maxsize)


def _commands(command: Any) -> Iterator[Any]:
    yield command
    for each in getattr(command, "commands", {}).values():
        yield from _commands(each)


def _use_utf8() -> None:
    """Windows would write a redirected file in its code page, which lacks most scripts and our bars."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _app(wanted: str) -> typer.Typer:
    app = typer.Typer(
        help=_HELP,
        callback=lambda: None,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [wanted] if wanted in _COMMANDS else _COMMANDS:
        module, attribute = _COMMANDS[name].split(":")
        command = getattr(import_module(f"{__name__}.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app
