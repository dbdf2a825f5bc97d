"""Advice in a fight: the options ranked, and what was assumed."""

from rich.console import Group
from rich.text import Text

from passado.report.duel import render_notes, render_options, within
from passado.report.style import percent
from passado.table.advice import Advice


def render(advice: Advice) -> Group:
    how = "Solved" if advice.method == "exact" else "Played out"
    return Group(
        Text(_verdict(advice), "bold"),
        "",
        render_options(advice.options),
        *render_notes("Why", [advice.why] if advice.why else []),
        *render_notes("Assumed", advice.assumed),
        *render_notes("Left out", advice.left_out),
        "",
        Text(f"{how} in {advice.seconds:.2f} s.", "dim"),
    )


def _verdict(advice: Advice) -> str:
    best = advice.options[0]
    chance = f"{percent(best.win)}{within(best.margin)} of the time"
    if advice.side:
        target = f" on {best.target}" if best.target else ""
        return f"{advice.fighter}: {best.do}{target}, and {advice.side} wins {chance}."
    tied = " or ".join(option.do for option in advice.options if option.tied)
    return f"{advice.fighter} against {advice.against}: {tied or best.do}, to win {chance}."
