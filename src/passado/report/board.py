"""A fight at a glance, its menu, and the list of fights."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from rich.console import Group, RenderableType
from rich.text import Text

from passado.core.fighter import warned_once
from passado.core.state import Gauge
from passado.report.style import bar, percent, table
from passado.store.fights import SavedFight
from passado.table.dice.question import Question
from passado.table.gm.board import Board, Seat
from passado.table.gm.choices import Choice

_ONE_BLOW = "These odds are for one blow; `passado odds` counts every blow of an Action."


def render(board: Board, warnings: bool = True) -> Group:
    turn = f"{board.turn}'s turn" if board.turn else "nobody can act"
    now = ", ".join(filter(None, (f"round {board.round}", board.phase.lower(), turn)))
    now = now if board.round else "`next` rolls initiative"
    now = f"round {max(1, board.round)}, in no order" if board.unordered else now
    title = Text.assemble((f"{board.name}: {now}.", "bold"), " ", board.outcome)
    health = board.order[0].gauges[0].label
    seats = table(
        ("", "Fighter", "Side", ">Init", f">{health}", "", "Armour", "Conditions"),
        (_row(seat, seat.name == board.turn) for seat in board.order),
    )
    undone = f" ({board.undone} undone, to redo)" if board.undone else ""
    last = Text(f"Step {board.steps}{undone}: {board.last.verdict}", "dim")
    return Group(
        title,
        "",
        seats,
        "",
        last,
        *(_doubts(board.order) if warnings else []),
        *([_waiting(board.question)] if board.question else []),
    )


def _doubts(seats: Iterable[Seat]) -> list[Text]:
    """A line for each fighter whose sheet is in doubt."""
    return [
        Text(f"Note: {name}: {first}{f' (and {len(more)} more)' if more else ''}", "yellow")
        for name, (first, *more) in warned_once((seat.name, seat.warnings) for seat in seats)
    ]


def _waiting(question: Question) -> Text:
    wanted = f"{question.die} for {question.text}." if question.die else question.text
    options = f" ({', '.join(question.options)})" if question.options else ""
    return Text(f"Waiting for {question.who or 'the GM'}: {wanted}{options} Use `answer`, or `undo`.", "bold")


def _row(seat: Seat, has_turn: bool) -> list[RenderableType]:
    health, *armour = seat.gauges
    share = min(1.0, max(0, health.left) / max(1, health.most))
    colour = "green" if share >= 0.5 else "yellow" if share >= 0.25 else "red"
    counters = (f"{c.label} {c.left}/{c.most}" if c.most else f"{c.label} {c.left}" for c in seat.counters)
    notes = [*seat.conditions, *map(str, seat.effects), *filter(None, [seat.waiting])]
    return [
        Text(">" if has_turn else "", "bold cyan"),
        Text(seat.name, "bold" if has_turn else "dim" if seat.standing in ("out", "dead") else ""),
        seat.side,
        "" if seat.initiative is None else str(seat.initiative),
        f"{health.left}/{health.most}",
        bar(share, 8, colour),
        _armour(armour),
        "; ".join([*(notes or ([] if seat.standing == "up" else [seat.standing])), *counters]),
    ]


def _armour(gauges: Sequence[Gauge]) -> str:
    """Armour by location would crowd out the conditions, so it is given as figures alone."""
    if len(gauges) > 2:
        return "/".join(str(gauge.left) for gauge in gauges)
    return ", ".join(f"{gauge.label} {gauge.left}" for gauge in gauges if gauge.most)


def render_choices(choices: Sequence[Choice], refused: bool = False) -> RenderableType:
    """Rows that differ only in their target are one."""
    alike: dict[tuple[str, ...], list[Choice]] = {}
    for choice in choices:
        if refused or not choice.refusal:
            alike.setdefault((choice.do, *_prospects(choice)), []).append(choice)
    rows = []
    for (do, *cells), some in alike.items():
        targets = ", ".join(choice.target for choice in some if choice.target)
        rows.append([Text(cell, "dim" if some[0].refusal else "") for cell in (do, targets, *cells)])
    if not rows:
        return Text("Nothing more can be done this turn; `next` ends it.")
    reminders = dict.fromkeys(reminder for choice in choices for reminder in choice.reminders)
    grid = table(("Action", "Target", ">Hit", ">Damage", ">Down", "Defence"), rows)
    notes = [*reminders, *([_ONE_BLOW] if any(choice.odds for choice in choices) else [])]
    return Group(grid, *(Text(note, "dim") for note in notes))


def _prospects(choice: Choice) -> tuple[str, ...]:
    if odds := choice.odds:
        return percent(odds.hit), f"{float(odds.mean_damage):.1f}", percent(odds.down), odds.defend
    return "", "", "", f"no: {choice.refusal}" if choice.refusal else ""


def render_saved(fights: Iterable[SavedFight]) -> RenderableType:
    rows = [
        (f.name, f.game, str(f.steps), f"{datetime.fromisoformat(f.changed).astimezone():%Y-%m-%d %H:%M}")
        for f in fights
    ]
    if not rows:
        return Text("There are no saved fights; start one with `passado fight new`.")
    return table(("Fight", "Game", ">Steps", "Last changed"), rows)
