"""The command line: a thin shell over the public API."""

import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

import typer

from passado.core.errors import PassadoError

# Each command is a function or a Typer group in a module of this package, imported only if it is needed.
_COMMANDS = {
    "roll": "attack:roll",
    "odds": "attack:odds",
    "duel": "duel:duel",
    "simulate": "simulate:simulate",
    "improve": "improve:improve",
    "playtest": "playtest:playtest",
    "fight": "fight:app",
    "serve": "serve:serve",
    "show": "reference:show",
    "rules": "reference:rules",
    "import": "importing:import_fighters",
    "template": "importing:template",
}
_HELP = """Melee for tabletop role-playing games: explained rolls, exact odds, solved duels.

Try: passado roll red:solo red:ganger
"""


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    _use_utf8()
    try:
        _app(arguments[0] if arguments else "")(arguments, prog_name="passado")
    except PassadoError as error:
        print(f"passado: {error}", file=sys.stderr)
        sys.exit(2)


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
