"""A duel: who wins, the opening options, the plan, and what the figure leaves out."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from passado.core.input.phrases import PASS
from passado.engine.scenario import BEST
from passado.questions.assumptions import AFAR
from passado.questions.duel import Duel, Prospect
from passado.questions.duel.wording import sentences
from passado.report.style import UNSETTLED, bar, chance, points, table

FEW_OPTIONS = 4
TOO_CLOSE = 0.01


def render(duel: Duel, everything: bool = False) -> Group:
    return Group(*_parts(duel, everything))


def that_matter(options: Sequence[Prospect]) -> list[Prospect]:
    """The best few, with one row for each verb past the first two. A pass is shown only if it is best."""
    shown = list(options[:1])
    for option in options[1:]:
        is_new = all(other.do.split()[0] != option.do.split()[0] for other in shown)
        if option.do != str(PASS) and (is_new or len(shown) < 2):
            shown.append(option)
    return shown[:FEW_OPTIONS]


def render_options(options: Sequence[Prospect]) -> Table:
    """Options with their chances. The columns for draws and defences appear only where there are any."""
    columns: list[tuple[str, Sequence[RenderableType]]] = [
        ("Do", [option.do for option in options]),
        ("Target", [option.target or "" for option in options]),
        (">Wins", [chance(option.win, option.margin, False) for option in options]),
        (">", [within(option.margin).strip() for option in options]),
        ("", [bar(option.win) for option in options]),
        (
            ">Draws",
            [chance(option.draw, option.margin, False) if option.draw >= 0.005 else "" for option in options],
        ),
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


def _parts(duel: Duel, everything: bool) -> Iterator[RenderableType]:
    yield Text(_verdict(duel), "bold")
    if _is_over(duel):
        return
    yield Text(_terms(duel))
    if not (duel.settled or duel.provisional):
        yield Text(f"{UNSETTLED} Try a higher --effort.", "yellow")
    for side in duel.steps:
        yield from render_notes(f"{duel.names[side]}'s plan", list(_plan(duel, side)))
    yield from render_notes("Why", [duel.why] if duel.why else [])
    if shown := duel.options if everything else that_matter(duel.options):
        yield from ("", Text(f"{duel.names[duel.mover]}'s options, with the first turn", "bold"))
        yield render_options(shown)
        if more := len(duel.options) - len(shown):
            yield Text(f"--all shows {more} more.", "dim")
    yield from render_notes("Left out", duel.left_out)
    if check := duel.check:
        wins = (
            f"{name} wins {chance(check.win[side], check.margin, False)}" for side, name in duel.names.items()
        )
        sample = f"±{points(check.margin)}, from {check.fights:,} fights with seed {check.seed}"
        yield from render_notes("Played afresh", [f"{', '.join(wins)} ({sample})"])
    yield ""
    if duel.method == "exact":
        how = f"Solved exactly: {duel.positions:,} positions"
    else:
        how = f"Searched, then played out {duel.fights:,} times under the full rules (± is a 95% margin),"
    weighed = f"Weighed: {', '.join(duel.weighed) or 'nothing'}. " * everything
    yield Text(f"{weighed}{how} in {duel.seconds:.2f} s.", "dim")


def so_far(duel: Duel) -> str:
    """For a progress bar."""
    return f"{duel.names['a']} {duel.win['a']:.0%}{within(duel.margin)} so far"


def _plan(duel: Duel, side: str) -> Iterator[str]:
    yield from sentences(duel.steps[side]) if duel.steps[side] else [duel.plan[side]]
    if duel.tactics[side] == BEST and duel.win["draw"] < 1:
        kept, best = (
            chance(duel.plan_win[side], duel.plan_margin),
            chance(duel.win[side], duel.plan_margin, False),
        )
        yield f"As written this wins {kept}, and best play {best}."


def within(margin: float) -> str:
    return f" ±{points(margin)}" if margin else ""


def _is_over(duel: Duel) -> bool:
    return not duel.rounds and 1 in (duel.win["a"], duel.win["b"])


def _verdict(duel: Duel) -> str:
    if duel.win["draw"] == 1:
        return "A draw: neither can force a win."
    ahead, behind = sorted(duel.names, key=duel.win.__getitem__, reverse=True)
    if _is_over(duel):
        return f"{duel.names[ahead]} has already won."
    length = f"in about {duel.rounds:.0f} rounds" if duel.rounds >= 1.5 else "in about 1 round"
    draws = f" Draws: {chance(duel.win['draw'], duel.margin, False)}." * (duel.win["draw"] >= 0.005)
    verdict = f"{duel.names[ahead]} wins {chance(duel.win[ahead], duel.margin)} of the time, {length}.{draws}"
    if duel.provisional:
        return f"Stopped early. So far, {verdict}"
    if duel.win["draw"] > duel.win[ahead]:
        return f"Most likely a draw. {verdict}"
    return (
        f"Too close to call. {verdict}"
        if duel.win[ahead] - duel.win[behind] <= max(TOO_CLOSE, 2 * duel.margin)
        else verdict
    )


def _terms(duel: Duel) -> str:
    fixed = [
        f'{duel.names[side]} keeps to "{style}"' for side, style in duel.tactics.items() if style != BEST
    ]
    best = [f"{duel.names[side]} plays best" for side, style in duel.tactics.items() if style == BEST]
    play = " and ".join(fixed + best) if fixed else "Both play best"
    first = "initiative is rolled" if duel.first == "roll" else f"{duel.names[duel.first]} goes first"
    saved = f" Nobody spends {duel.saved}." if duel.saved else ""
    apart = "" if duel.distance is None else f"They start {duel.distance} m apart. "
    terms = f"{apart}{play}, {first}, and it lasts until one is {duel.until}.{saved}"
    if gunners := " and ".join(duel.gunners):
        terms += f"\nThey start in reach, where {gunners} would rather be farther off: try --distance {AFAR}."
    return terms
