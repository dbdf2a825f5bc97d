"""Advice in a fight: the best move, the few others that matter, and what was assumed."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from passado.questions.advice.results import Advice
from passado.questions.duel.results import Prospect
from passado.report.duel import render_notes, within
from passado.report.style import UNSETTLED, chance, table

FEW_OPTIONS = 4


def render(advice: Advice, everything: bool = False) -> Group:
    return Group(*_parts(advice, everything))


def _parts(advice: Advice, everything: bool) -> Iterator[RenderableType]:
    yield Text(f"Best: {advice.verdict}", "bold")
    yield Text(_outlook(advice))
    if not (advice.settled or advice.provisional):
        yield Text(UNSETTLED, "yellow")
    shown = advice.options if everything else advice.options[:FEW_OPTIONS]
    yield from ("", _options(advice, shown))
    if more := len(advice.options) - len(shown):
        yield Text(f"--all shows {more} more.", "dim")
    yield from render_notes("Why", [advice.why] if advice.why else [])
    yield from render_notes("Assumed", advice.assumed)
    yield from render_notes("Left out", advice.left_out)
    how = "Solved exactly" if advice.method == "exact" else "Played out (± is a 95% margin)"
    yield from ("", Text(f"{how} in {advice.seconds:.2f} s.", "dim"))


def _phrase(option: Prospect) -> str:
    """As `fight do` takes it."""
    return f"{option.do} target={option.target}" if option.target else option.do


def _margin(option: Prospect) -> str:
    """A figure like "over 99%" is a range already."""
    return within(option.margin).strip() if chance(option.win, option.margin, False)[0].isdigit() else ""


def _outlook(advice: Advice) -> str:
    best = advice.options[0]
    wins = f"{chance(best.win, best.margin, False)} {_margin(best)}".strip()
    hurt = f"{best.hp_lost or 0:.1f} {advice.gauge} on average"
    if not advice.side:
        return f"{advice.fighter} then beats {advice.against} {wins} of the time, and loses {hurt}."
    who = "Someone else" if advice.already_down else "Someone"
    down = chance(best.any_down, best.margin, False)
    return (
        f"Then {advice.side} wins {wins} of the time, and loses {hurt}.\n"
        f"{who} in {advice.side} goes down {down} of the time."
    )


def _options(advice: Advice, options: Sequence[Prospect]) -> Table:
    """A column appears only where it has something to say."""
    danger = ">Another down" if advice.already_down else ">Anyone down"
    columns = [
        ("Do", [_phrase(option) for option in options]),
        (">Wins", [chance(option.win, option.margin, False) for option in options]),
        (">", [_margin(option) for option in options]),
        (danger, [chance(o.any_down, o.margin, False) if advice.side else "" for o in options]),
        (f">{advice.gauge} lost", [f"{option.hp_lost or 0:.1f}" for option in options]),
        (f"{advice.against}'s defence", [(not advice.side and option.defend) or "" for option in options]),
        ("", ["tied for best" if option.tied else "" for option in options]),
    ]
    shown = [column for column in columns if any(column[1])]
    return table([title for title, _ in shown], zip(*(cells for _, cells in shown), strict=True))
