"""Charts, drawn with Altair. Names reach Vega only as data, which it never reads as markup or code."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import altair as alt

from passado.questions.playtest import words
from passado.questions.playtest.questions.compare import TIE
from passado.questions.playtest.results import Chart, Finding
from passado.questions.playtest.words import thinned
from passado.report.playtest import renderer
from passado.report.playtest.outline import panels
from passado.report.playtest.sketches import sketch

Spec = dict[str, Any]

VEGA_LITE = ".".join(alt.SCHEMA_VERSION.split(".")[:2])
_BLUE, _RED, _GREY, _INK, _MUTED = "#2563a8", "#c8383c", "#aab3c0", "#141a23", "#556072"
_COLOURS = [
    _BLUE,
    "#e08a1e",
    "#2a9d78",
    "#9356c0",
    _RED,
    "#5b6675",
    "#4fb3d9",
    "#8c6d31",
    "#e377c2",
    "#a3a82a",
]
_FONT = "Inter, Segoe UI, Helvetica Neue, Liberation Sans, Arial, sans-serif"
_MOST_ROWS, _MOST_COLUMNS = 40, 21
_HEIGHT, _ROW, _WIDEST_LABEL = 290, 19, 260
_TEXT = {
    "labelFontSize": 12,
    "labelColor": _MUTED,
    "titleFontSize": 12,
    "titleColor": _MUTED,
    "titleFontWeight": 400,
}
_CONFIG = {
    "font": _FONT,
    "view": {"stroke": None},
    "axis": {
        **_TEXT,
        "gridColor": "#e9edf2",
        "domain": False,
        "ticks": False,
        "labelPadding": 6,
        "labelAngle": 0,
    },
    "legend": {**_TEXT, "orient": "top", "labelColor": _INK, "labelLimit": 260, "symbolStrokeWidth": 3},
    "title": {"anchor": "start", "fontSize": 14, "color": _INK, "offset": 10},
}


def spec(chart: Chart, beside: Sequence[Chart] = ()) -> Spec:
    """A chart that fills its container, on the same scales as those beside it."""
    fitted = alt.AutoSizeParams(type="fit-x", contains="padding")
    return _finished(_Drawing(chart, beside).drawn().properties(width="container", autosize=fitted))


def pngs(findings: Sequence[Finding]) -> renderer.Rendered:
    options = {"vl_version": VEGA_LITE, "scale": 1.5}
    return renderer.render([("vegalite_to_png", {"vl_spec": _picture(f), **options}) for f in findings])


def vega() -> str:
    """The script that draws charts in a page, or nothing if it cannot be had."""
    return b"".join(renderer.render([("javascript_bundle", {"vl_version": VEGA_LITE})]).results).decode()


def svg(finding: Finding) -> str:
    """For the server's workers, which are processes apart already."""
    if not renderer.is_installed():
        return sketch(finding.chart)
    import vl_convert

    return vl_convert.vegalite_to_svg(_picture(finding), vl_version=VEGA_LITE)


def _picture(finding: Finding) -> Spec:
    """Before and after in one picture, which makes sense apart from the report."""
    shown = panels(finding)
    charts = [panel.answer.chart for panel in shown]
    drawn = [
        _Drawing(chart, charts).drawn().properties(width=380 if charts[1:] else 560, title=panel.title)
        for panel, chart in zip(shown, charts, strict=True)
    ]
    title = alt.TitleParams(finding.question, fontSize=17, offset=14)
    return _finished(alt.concat(*drawn, columns=2, spacing=30).properties(title=title, padding=16))


def _finished(drawing: Any) -> Spec:
    finished: Spec = drawing.to_dict(validate=False)
    return finished | {"config": _CONFIG}


class _Drawing:
    def __init__(self, chart: Chart, beside: Sequence[Chart]) -> None:
        self._format = ".0%" if chart.shares else "~r"
        self._every = [mark for other in beside or [chart] for mark in other.marks]
        self._names = list(dict.fromkeys(mark.name for mark in self._every))
        self._columns = list(dict.fromkeys(mark.x for mark in chart.marks))
        values = [0, chart.level or 0, *(mark.value for mark in self._every)]
        self._low, self._high = min(values), max(values) if max(values) > min(values) else 1
        if chart.kind == "curves":
            totals = Counter[str]()
            for mark in self._every:
                totals[mark.name] += round(mark.value * 1000)
            highest = dict(totals.most_common(len(_COLOURS)))
            self._names = [name for name in self._names if name in highest]
        else:
            self._names = thinned(self._names, _MOST_ROWS)
            self._columns = thinned(self._columns, _MOST_COLUMNS)
        names, columns = set(self._names), set(self._columns)
        self._chart = replace(
            chart, marks=tuple(m for m in chart.marks if m.name in names and m.x in columns)
        )

    def drawn(self) -> Any:
        kinds = {"curves": self._curves, "bars": self._bars, "winners": self._winners}
        return kinds[self._chart.kind]()

    def _data(self, widths: Mapping[str, float] | None = None) -> Any:
        figure = words.percent if self._chart.shares else words.amount
        rows = [vars(mark) | {"figure": figure(mark.value)} for mark in self._chart.marks]
        if widths:
            rows = [row | {"width": widths[row["name"]]} for row in rows]
        tips = [alt.Tooltip("name:N", title="for"), alt.Tooltip("figure:N", title="value")]
        if self._chart.x:
            tips.insert(1, alt.Tooltip("x:N", title="at"))
        return alt.Chart({"values": rows}).encode(tooltip=tips)

    def _values(self, channel: Any, room: float = 0) -> Any:
        scale = alt.Scale(domain=[self._low, self._high + room * (self._high - self._low)], nice=not room)
        # Beyond the highest value there is only room for notes.
        label = f"datum.value <= {self._high * 1.1} ? datum.label : ''"
        axis = alt.Axis(format=self._format, tickCount=4, labelExpr=label, grid=channel is alt.Y)
        return channel("value:Q", title=self._chart.unit, scale=scale, axis=axis)

    def _rows(self) -> Any:
        axis = alt.Axis(labelLimit=_WIDEST_LABEL, labelColor=_INK)
        return alt.Y("name:N", title=None, scale=alt.Scale(domain=self._names), axis=axis)

    def _tall(self, spacing: int) -> int:
        return len(self._names) * (_ROW + spacing)

    def _steps(self) -> Any:
        scale, axis = alt.Scale(domain=self._columns), alt.Axis(labelOverlap=True, labelLimit=110)
        return alt.X("x:O", title=self._chart.x, scale=scale, axis=axis)

    def _curves(self) -> Any:
        x = self._steps()
        if all(isinstance(label, int) for label in self._columns):
            scale = alt.Scale(zero=False, nice=False)
            x = alt.X(
                "x:Q",
                title=self._chart.x,
                scale=scale,
                axis=alt.Axis(tickMinStep=1, tickCount=8, format="d", grid=False),
            )
        legend = alt.Legend(title=None, columns=2, symbolType="stroke")
        colour = alt.Color("name:N", scale=alt.Scale(domain=self._names, range=_COLOURS), legend=legend)
        points = self._data(widths=self._widths()).encode(x=x, y=self._values(alt.Y), color=colour)
        lines = points.mark_line().encode(strokeWidth=alt.StrokeWidth("width:Q", scale=None, legend=None))
        layers = [lines, points.mark_circle(size=24, opacity=1)]
        if self._chart.level is not None:
            level = alt.Chart({"values": [{"level": self._chart.level}]})
            layers.insert(0, level.mark_rule(color=_MUTED, strokeDash=[5, 4]).encode(y="level:Q"))
        return alt.layer(*layers).properties(height=_HEIGHT)

    def _widths(self) -> dict[str, float]:
        """A curve is drawn wider for each one that would hide it."""
        curves = [[round(m.value, 6) for m in self._chart.marks if m.name == name] for name in self._names]
        return {name: 2.5 + 4 * curves[n + 1 :].count(curves[n]) for n, name in enumerate(self._names)}

    def _bars(self) -> Any:
        rows = self._data().encode(y=self._rows())
        colour = alt.when("datum.stressed").then(alt.value(_RED)).otherwise(alt.value(_BLUE))
        bars = rows.mark_bar(cornerRadiusEnd=3, height={"band": 0.68})
        notes = rows.transform_calculate(end="max(datum.value, 0)").mark_text(align="left", dx=5, fontSize=12)
        longest = max(len(mark.note) for mark in self._every)
        room = longest * 0.03
        return alt.layer(
            bars.encode(x=self._values(alt.X, room), color=colour), notes.encode(x="end:Q", text="note:N")
        ).properties(height=self._tall(12))

    def _winners(self) -> Any:
        winners = sorted(dict.fromkeys(mark.note for mark in self._every), key=lambda name: name == TIE)
        colours = [_GREY if name == TIE else _COLOURS[n % len(_COLOURS)] for n, name in enumerate(winners)]
        squares = self._data().encode(x=self._steps(), y=self._rows())
        legend = alt.Legend(title=f"Best, and its {self._chart.unit}", titleLimit=500)
        colour = alt.Color("note:N", scale=alt.Scale(domain=winners, range=colours), legend=legend)
        strength = alt.Opacity(
            "value:Q", scale=alt.Scale(domain=[0, self._high], range=[0.35, 0.8]), legend=None
        )
        layers = [squares.mark_rect(stroke="white").encode(color=colour, opacity=strength)]
        if len(self._columns) <= 13:
            layers.append(squares.mark_text(fontSize=11, color=_INK).encode(text="figure:N"))
        return alt.layer(*layers).properties(height=self._tall(9))
