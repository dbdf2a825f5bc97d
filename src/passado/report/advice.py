"""Advice in a fight: the options ranked, and what was assumed."""

from rich.console import Group
from rich.text import Text

from passado.report.duel import render_notes, render_options, within
from passado.report.style import percent
from passado.table.advice import Advice


def render(advice: Advice) -> Group:
    best = advice.options[0]
    tied = " or ".join(option.do for option in advice.options if option.tied)
    verdict = f"{tied or best.do}, to win {percent(best.win)}{within(best.margin)} of the time."
    how = (
        "Solved"
        if advice.method == "exact"
        else "Played out"
        if advice.looked_up
        else "Searched and played out"
    )
    return Group(
        Text(f"{advice.fighter} against {advice.against}: {verdict}", "bold"),
        "",
        render_options(advice.options),
        *render_notes("Why", [advice.why] if advice.why else []),
        *render_notes("Assumed", advice.assumed),
        *render_notes("Left out", advice.left_out),
        "",
        Text(f"{how} in {advice.seconds:.2f} s.", "dim"),
    )
