"""A solved duel: who wins, the opening options, the plan, and what the figure leaves out."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from passado.analysis.duel import TIE, Duel, Prospect
from passado.analysis.solver.scope import BEST
from passado.report.style import bar, percent, table


def render(duel: Duel) -> Group:
    return Group(*_parts(duel))


def render_options(options: Sequence[Prospect]) -> Table:
    """Options with their chances. The columns for draws and defences appear only where there are any."""
    columns: list[tuple[str, Sequence[RenderableType]]] = [
        ("Do", [option.do for option in options]),
        (">Wins", [percent(option.win) for option in options]),
        ("", [bar(option.win) for option in options]),
        (">Draws", [percent(option.draw) if option.draw else "" for option in options]),
        ("Best defence", [option.defend or "" for option in options]),
        ("", ["tied for best" if option.tied else "" for option in options]),
    ]
    shown = [column for column in columns if any(column[1])]
    return table([title for title, _ in shown], zip(*(cells for _, cells in shown), strict=True))


def render_notes(title: str, lines: Sequence[str]) -> Iterator[RenderableType]:
    if lines:
        yield from ("", Text(title, "bold"))
        for line in map(Text, lines):
            line.highlight_regex("`[^`]*`", "cyan")
            yield Padding(line, (0, 0, 0, 2), expand=False)


def _parts(duel: Duel) -> Iterator[RenderableType]:
    yield Text(_verdict(duel), "bold")
    yield Text(_terms(duel))
    yield ""
    results = {f"{name} wins": duel.win[side] for side, name in duel.names.items()}
    results |= {"Draw": duel.win["draw"]} if duel.win["draw"] else {}
    yield table(["", ">", ""], ([result, percent(p), bar(p)] for result, p in results.items()))
    if duel.options:
        yield from ("", Text(f"{duel.names[duel.mover]}'s options, with the first turn", "bold"))
        yield render_options(duel.options)
    yield from render_notes("Plan", [f"{duel.names[side]}: {plan}" for side, plan in duel.plan.items()])
    yield from render_notes("Left out", duel.left_out)
    if check := duel.check:
        shares = ", ".join(f"{name} wins {percent(check.win[side])}" for side, name in duel.names.items())
        sample = f"±{check.margin * 100:.1f}, from {check.fights:,} fights with seed {check.seed}"
        yield from render_notes("The same tactics under the full rules", [f"{shares} ({sample})"])
    yield ""
    weighed = ", ".join(duel.weighed) or "nothing"
    yield Text(f"Weighed: {weighed}. {duel.positions:,} positions in {duel.seconds:.2f} s.", "dim")


def _verdict(duel: Duel) -> str:
    if duel.win["draw"] == 1:
        return "A draw: neither can force a win."
    ahead, behind = sorted(duel.names, key=duel.win.__getitem__, reverse=True)
    if not duel.rounds and duel.win[ahead] == 1:
        return f"{duel.names[ahead]} has already won."
    length = f"in about {duel.rounds:.0f} rounds" if duel.rounds >= 1.5 else "in about 1 round"
    verdict = f"{duel.names[ahead]} wins {percent(duel.win[ahead])} of the time, {length}."
    if duel.win["draw"] > duel.win[ahead]:
        return f"Most likely a draw. {verdict}"
    return f"Too close to call. {verdict}" if duel.win[ahead] - duel.win[behind] <= 2 * TIE else verdict


def _terms(duel: Duel) -> str:
    fixed = [
        f'{duel.names[side]} keeps to "{style}"' for side, style in duel.tactics.items() if style != BEST
    ]
    best = [f"{duel.names[side]} plays best" for side, style in duel.tactics.items() if style == BEST]
    play = " and ".join(fixed + best) if fixed else "Both play best"
    first = "initiative is rolled" if duel.first == "roll" else f"{duel.names[duel.first]} goes first"
    return f"{play}, {first}, and it lasts until one is {duel.until}."
