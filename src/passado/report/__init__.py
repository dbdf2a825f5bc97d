"""Text and charts. They render results, and compute nothing.

A result class `Duel` is rendered by `render` in the module `duel` of this package.
"""

from importlib import import_module
from io import StringIO
from typing import TYPE_CHECKING, Any

from rich.console import Console, RenderableType

if TYPE_CHECKING:
    from passado.report.commands import command_lines
    from passado.report.library import card, changes, file_name
    from passado.report.odds import headline
    from passado.report.playtest import html
    from passado.report.playtest.charts import svg

_HOMES = {
    "card": "library",
    "changes": "library",
    "command_lines": "commands",
    "file_name": "library",
    "headline": "odds",
    "html": "playtest",
    "svg": "playtest.charts",
}
__all__ = [
    "card", "changes", "command_lines", "explain", "file_name", "headline", "html", "plain_text", "render",
    "svg",
]  # fmt: skip

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module '{__name__}' has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def render(result: object) -> RenderableType:
    renderable: RenderableType = import_module(f"{__name__}.{type(result).__name__.lower()}").render(result)
    return renderable


def explain(result: object, width: int = 100) -> str:
    """Any result as the plain text that the command line prints."""
    return plain_text(render(result), width)


def plain_text(renderable: RenderableType, width: int) -> str:
    text = StringIO()
    console = Console(
        file=text, width=width, color_system=None, legacy_windows=False, markup=False, emoji=False
    )
    console.print(renderable)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
