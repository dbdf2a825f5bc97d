"""Any chart as a grid of shaded figures in plain SVG, for a machine where Vega cannot be had."""

from collections.abc import Iterator
from html import escape

from passado.questions.playtest import words
from passado.questions.playtest.results import Chart

_LABEL, _ROW, _GRID = 190, 22, 440
_MOST_ROWS, _MOST_COLUMNS = 40, 8


def sketch(chart: Chart) -> str:
    names = list(dict.fromkeys(mark.name for mark in chart.marks))[:_MOST_ROWS]
    size = f"{_LABEL + _GRID} {_ROW * (len(names) + 2)}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" style="font: 12px sans-serif">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(_parts(chart, names))}</svg>'
    )


def _parts(chart: Chart, names: list[str]) -> Iterator[str]:
    is_list = chart.kind == "bars"
    columns: list[int | str] = (
        [""] if is_list else list(dict.fromkeys(mark.x for mark in chart.marks)) or [""]
    )
    columns = columns[:: -(-len(columns) // _MOST_COLUMNS)]
    width, highest = _GRID / len(columns), max((abs(mark.value) for mark in chart.marks), default=0) or 1
    figure = words.percent if chart.shares else words.amount
    yield _text(0, 0, f"{chart.unit}, by {chart.x}" if chart.x else chart.unit)
    yield from (_text(_LABEL + width * place, 1, str(column)) for place, column in enumerate(columns))
    yield from (_text(0, row, name[:30]) for row, name in enumerate(names, 2))
    for mark in chart.marks:
        if mark.name in names and (is_list or mark.x in columns):
            left, row = _LABEL + (0 if is_list else width * columns.index(mark.x)), names.index(mark.name) + 2
            share = abs(mark.value) / highest
            length, shade = (width * share, 0.3) if is_list else (width, 0.45 * share)
            yield (
                f'<rect x="{left:.0f}" y="{row * _ROW}" width="{length:.0f}" height="{_ROW - 2}" '
                f'fill="#2563a8" opacity="{shade:.2f}"/>'
            )
            said = mark.note if chart.kind == "winners" else figure(mark.value)
            yield _text(left, row, said[: int(width / 7)])


def _text(left: float, row: int, text: str) -> str:
    return f'<text x="{left + 4:.0f}" y="{row * _ROW + 15}">{escape(text)}</text>'
