"""A fight in review: its chances as a chart, the dice against the choices, and the costliest moves."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from passado.report.duel import render_notes, within
from passado.report.style import percent, table
from passado.table.review.results import Move, Point, Review

HEIGHT, WIDTH = 8, 72
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def render(review: Review) -> Group:
    return Group(*_parts(review))


def _parts(review: Review) -> Iterator[RenderableType]:
    side, end = review.labels[review.side], review.chart[-1].win[review.side]
    ending = f"{review.labels[review.winner]} won" if review.winner else f"it now stands at {percent(end)}"
    if review.provisional:
        yield Text(f"Stopped early, at step {review.chart[-1].step}.", "bold")
    yield Text(f"{side} began with a chance of {percent(review.start[review.side])}, and {ending}.", "bold")
    yield from ("", Text(f"{side}'s chance of winning, step by step", "bold"))
    yield from _chart(review)
    yield from ("", _shares(review))
    if review.margin:
        yield Text(f"In points, good to{within(review.margin)}.", "dim")
    yield ""
    if review.costliest:
        yield from (Text("The moves that cost most", "bold"), _moves(review.costliest))
    else:
        yield Text("No move clearly cost anything.")
    yield from render_notes("Assumed", review.assumed)
    yield from ("", Text(f"Reviewed in {review.seconds:.1f} s; ± is a 95% margin.", "dim"))


def _chart(review: Review) -> Iterator[Text]:
    """A long fight gives each column the last of several steps, and a short one each step several columns."""
    count = len(review.chart)
    width = count * min(WIDTH // count, 4) or WIDTH
    shown = [review.chart[((column + 1) * count - 1) // width] for column in range(width)]
    heights = [round(point.win[review.side] * HEIGHT * 8) for point in shown]
    for row in reversed(range(HEIGHT)):
        label = {HEIGHT - 1: "100%", HEIGHT // 2: "50% _", 0: "0% _"}.get(row, "")
        bars = "".join(_EIGHTHS[min(max(height - 8 * row, 0), 8)] for height in heights)
        yield Text.assemble((f"{label:>5} ", "dim"), (bars, "cyan"))
    yield Text(f"Round {_rounds(shown)}", "dim")


def _rounds(shown: list[Point]) -> str:
    line, last = "", 0
    for column, point in enumerate(shown):
        if point.round > last and len(line) <= column:
            line, last = f"{line:<{column}}{point.round} ", point.round
    return line


def _shares(review: Review) -> Table:
    causes = {"The dice": review.luck, "Choices, on all sides": review.choices, "The GM": review.rulings}
    rows = [
        ["At the start", *(percent(review.start[side]) for side in review.start)],
        *(
            [cause, *(f"{gains[side] * 100:+.1f}" for side in review.start)]
            for cause, gains in causes.items()
            if gains is not review.rulings or any(gains.values())
        ),
        ["At the end" if review.winner else "Now", *(percent(review.chart[-1].win[s]) for s in review.start)],
    ]
    return table(["", *(f">{label}" for label in review.labels.values())], rows)


def _moves(moves: tuple[Move, ...]) -> Table:
    rows = ([str(m.step), m.who, m.do, m.best, f"{m.cost * 100:.1f}{within(m.margin)}"] for m in moves)
    return table([">Step", "Who", "Chose", "Better", ">Points lost"], rows)
