"""Any result as text. A result class `Duel` is rendered by `render` in the module `duel` of this package."""

from importlib import import_module
from io import StringIO

from rich.console import Console, RenderableType


def render(result: object) -> RenderableType:
    renderable: RenderableType = import_module(f"{__package__}.{type(result).__name__.lower()}").render(
        result
    )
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
