"""A fight in review: its chances as a chart, the dice against the choices, and the players' costly moves."""

from collections.abc import Callable, Iterator, Sequence
from math import hypot

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from passado.core.input.phrases import PASS
from passado.questions.review.results import Move, Point, Review
from passado.report.duel import render_notes, within
from passado.report.style import UNSETTLED, chance, table

HEIGHT, WIDTH = 8, 72
FEW_MOVES = 6
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def render(review: Review) -> Group:
    return Group(*_parts(review))


def _parts(review: Review) -> Iterator[RenderableType]:
    side = review.labels[review.side]
    if review.provisional:
        yield Text(f"Stopped early, at step {review.chart[-1].step}.", "bold")
    yield Text(_the_win(review) if review.stake == "win" else _the_danger(review), "bold")
    if not review.settled:
        yield Text(UNSETTLED, "yellow")
    title = (
        f"The chance that {side} wins"
        if review.stake == "win"
        else f"The chance that someone in {side} goes down"
    )
    yield from ("", Text(f"{title}, step by step", "bold"))
    yield from _chart(review)
    yield ""
    if review.stake == "win":
        yield from (Text("What moved it, in points", "bold"), _shares(review), "")
    if review.costliest or review.finest:
        yield Text(f"The choices by {side} that mattered, and what each changed (chances in points)", "bold")
        yield _moves(review)
    else:
        yield Text(f"No choice by {side} was clearly a mistake.")
    yield from render_notes("Assumed", review.assumed)
    yield from ("", Text(f"Reviewed in {review.seconds:.1f} s; ± is a 95% margin.", "dim"))


def _the_win(review: Review) -> str:
    start, end = (_whole(point.win[review.side]) for point in (review.chart[0], review.chart[-1]))
    ending = {None: f"it now stands at {end}", review.side: "won"}.get(review.winner, "lost")
    return f"{review.labels[review.side]} began with a chance of {start}, and {ending}."


def _the_danger(review: Review) -> str:
    side, first, last = review.side, review.chart[0], review.chart[-1]
    worst = max(review.chart, key=lambda point: point.any_down[side])
    opening = f"The win was never in doubt for {review.labels[side]}."
    if worst.any_down[side] == 1:
        course = f"someone did in round {worst.round}"
    elif review.winner:
        course = f"nobody did; it was highest in round {worst.round}, at {_whole(worst.any_down[side])}"
    else:
        course = f"it now stands at {_whole(last.any_down[side])}"
    return (
        f"{opening} The chance of someone going down began at {_whole(first.any_down[side])}, and {course}."
    )


def _whole(share: float) -> str:
    return chance(share, 1, False)


def _chart(review: Review) -> Iterator[Text]:
    """A long fight gives each column the last of several steps, and a short one each step several columns."""
    count = len(review.chart)
    width = count * min(WIDTH // count, 4) or WIDTH
    shown = [review.chart[((column + 1) * count - 1) // width] for column in range(width)]
    highest = max(getattr(point, review.stake)[review.side] for point in review.chart)
    top = 1 if review.stake == "win" else next(top for top in (0.1, 0.2, 0.5, 1) if highest <= top)
    heights = [round(getattr(point, review.stake)[review.side] / top * HEIGHT * 8) for point in shown]
    for row in reversed(range(HEIGHT)):
        label = {HEIGHT - 1: f"{top:.0%}", HEIGHT // 2: f"{top / 2:.0%} _", 0: "0% _"}.get(row, "")
        bars = "".join(_EIGHTHS[min(max(height - 8 * row, 0), 8)] for height in heights)
        yield Text.assemble((f"{label:>5} ", "dim"), (bars, "cyan" if review.stake == "win" else "red"))
    yield Text(f"Round {_rounds(shown)}", "dim")


def _rounds(shown: list[Point]) -> str:
    line, last = "", 0
    for column, point in enumerate(shown):
        if point.round > last and len(line) <= column:
            line, last = f"{line:<{column}}{point.round} ", point.round
    return line


def _shares(review: Review) -> Table:
    rows = [[cause, f"{gain * 100:+.1f}"] for cause, gain in review.causes.items()]
    total = f"{sum(review.causes.values()) * 100:+.1f}"
    return table(["", ">"], [*rows, [Text("In all", "bold"), Text(total, "bold")]])


def _moves(review: Review) -> Table:
    """The rows add up to the last one. A column that has nothing to say is left out."""
    listed = [*review.costliest[:FEW_MOVES], *review.finest[: FEW_MOVES // 2]]
    moves = [*review.costliest, *review.finest]
    rows = [(_choice(move), [move]) for move in listed]
    if rest := [move for move in moves if move not in listed]:
        rows.append((["", "", f"{len(rest)} more"], rest))
    if len(moves) > 1:
        rows.append((["", "", "In all"], moves))
    columns: dict[str, Callable[[Sequence[Move]], str]] = {}
    if review.stake == "win":
        columns[">Wins"] = lambda some: f"{100 * sum(move.win for move in some):+.1f}"
        columns[">"] = lambda some: within(hypot(*(move.margin for move in some))).strip()
    if review.labels[review.side] not in {move.who for move in moves}:
        columns[">Anyone down"] = lambda some: f"{100 * sum(move.any_down for move in some):+.1f}"
    columns[f">{review.gauge} lost"] = lambda some: f"{sum(move.hp_lost for move in some):+.1f}"
    cells = ([*words, *(figure(some) for figure in columns.values())] for words, some in rows)
    return table([">Step", "Who", "Move", *columns], cells)


def _choice(move: Move) -> list[str]:
    chose = f"{move.do}, against {move.against}" if move.against else move.do
    chose = "passed" if move.do == str(PASS) else chose
    remark = "a good move" if move.best == move.do else f"better: {move.best}"
    return [str(move.step), move.who, f"{chose}\n  {remark}"]
