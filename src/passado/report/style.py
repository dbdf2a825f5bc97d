"""What all terminal output shares. Users' text is never read as markup."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import floor

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

_EIGHTHS = " ▏▎▍▌▋▊▉"


def percent(chance: Fraction | float, places: int = 1) -> str:
    """A chance short of certain never shows as 100%, nor a possible one as 0%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    least = 10.0**-places
    shown = floor(Fraction(chance) * 100 * 10**places + Fraction(1, 2)) / 10**places
    if not shown:
        return f"<{least:.{places}f}%"
    return f">{100 - least:.{places}f}%" if shown >= 100 else f"{shown:.{places}f}%"


def points(margin: float) -> str:
    """A margin in points of a percentage, which is never shown as none."""
    return f"{max(margin * 100, 0.01):.{1 if margin >= 0.001 else 2}f}"


def bar(share: Fraction | float, width: int = 20, style: str = "cyan") -> Text:
    """A bar that is never empty for a share above 0."""
    full, part = divmod(max(round(share * width * 8), 1 if share > 0 else 0), 8)
    return Text(("█" * full + _EIGHTHS[part]).rstrip(), style)


def table(headers: Iterable[str], rows: Iterable[Iterable[RenderableType]]) -> Table:
    """A header that starts with ">" marks a column of figures. With no header text, none is drawn."""
    titles = list(headers)
    grid = Table(
        box=box.SIMPLE_HEAD,
        show_header=any(title.strip(">") for title in titles),
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )
    for title in titles:
        figures = title.startswith(">")
        grid.add_column(
            Text(title.removeprefix(">")), justify="right" if figures else "left", overflow="fold"
        )
    for row in rows:
        grid.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return grid


def spell(value: object) -> str:
    """Plain data as a person would write it."""
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {spell(member)}" for key, member in value.items())
    if isinstance(value, list | tuple):
        nested = any(isinstance(member, Mapping | list | tuple) for member in value)
        return ("; " if nested else ", ").join(map(spell, value)) or "none"
    return str(value).lower() if isinstance(value, bool) or value is None else str(value)


UNSETTLED = "The search had not settled, so better play might move this by some points."


def chance(share: float, margin: float, with_margin: bool = True) -> str:
    """A searched figure is shown to the whole percent, since its tenths are not earned."""
    if not margin:
        return percent(share)
    whole, short = f"{share:.0%}", min(share, 1 - share)
    if short < 0.005:
        whole = "over 99%" if share > short else "under 1%"
        with_margin &= short + margin > 0.01  # or else those words cover it
    return f"{whole} ±{points(margin)}" if with_margin else whole
