"""A simulation: who wins, and what it costs them."""

from collections.abc import Iterator
from itertools import accumulate

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from passado.engine.estimate import Estimate
from passado.questions.simulate.results import FighterResult, Simulation
from passado.report.style import UNSETTLED, bar, percent, points, table


def render(simulation: Simulation) -> Group:
    parts: list[RenderableType] = [Text(_headline(simulation), "bold"), ""]
    if len(simulation.fighters) > 2:
        parts += [_sides(simulation), ""]
    if simulation.hangs_on:
        parts += [*_hangs_on(simulation), ""]
    parts += [Text(UNSETTLED, "yellow"), ""] * (not simulation.settled)
    left_out = (f"Left out: {line}." for line in simulation.left_out)
    notes = (
        Text(line, "dim")
        for line in (*_orders(simulation), *_habits(simulation), *left_out, _sample(simulation))
    )
    return Group(*parts, _fighters(simulation), "", _rounds(simulation), *notes)


def chance(estimate: Estimate) -> str:
    """Sampling cannot show a certainty, so 0% and 100% keep their margins too."""
    places = 1 if estimate.margin >= 0.001 else 2
    value = f"{estimate.value:.{places}%}" if estimate.value in (0, 1) else percent(estimate.value, places)
    return f"{value} ±{points(estimate.margin)}"


def _amount(estimate: Estimate) -> str:
    return f"{estimate.value:.1f} ±{max(estimate.margin, 0.01):.{1 if estimate.margin >= 0.1 else 2}f}"


def _headline(simulation: Simulation) -> str:
    best = max(simulation.sides.values(), key=lambda side: side.win.value)
    if not best.win.value:
        return f"Nobody wins: all {simulation.fights:,} fights are draws."
    # A GM asks how the players fare, even in a fight that they will probably lose.
    side = simulation.sides[simulation.hangs_on[0].side] if simulation.hangs_on else best
    members = [f.name for f in simulation.fighters.values() if f.side == side.name]
    line = f"{members[0] if len(members) == 1 else side.name} wins {chance(side.win)} of fights"
    if len(members) > 1:
        fate = "dies" if simulation.until == "dead" else "goes down"
        line += f"; at least one of them {fate} in {chance(side.any_down)}"
    return f"{line}." + (f" Draws: {chance(simulation.draw)}." if simulation.draw.value else "")


def _sides(simulation: Simulation) -> Table:
    rows: list[list[RenderableType]] = [
        [side.name, chance(side.win), bar(side.win.value), chance(side.any_down)]
        for side in simulation.sides.values()
    ]
    if simulation.draw.value:
        rows.append(["draw", chance(simulation.draw), bar(simulation.draw.value), ""])
    return table(["Side", ">Wins", "", f">Anyone {simulation.until}"], rows)


def _hangs_on(simulation: Simulation) -> Iterator[RenderableType]:
    side = simulation.sides[simulation.hangs_on[0].side]
    plainly, *fiercer = ([v.foes, chance(v.win), chance(v.any_down)] for v in simulation.hangs_on)
    rows = [plainly, ["as above", chance(side.win), chance(side.any_down)], *fiercer]
    yield table(["If the foes fight", f">{side.name} wins", f">Anyone {simulation.until}"], rows)
    if any((v.win, v.any_down) == (side.win, side.any_down) for v in simulation.hangs_on[1:]):
        yield Text("They can do no better by ganging up.", "dim")


def _fighters(simulation: Simulation) -> Table:
    fighters = simulation.fighters.values()
    columns: dict[str, list[RenderableType]] = {"Fighter": [f.name for f in fighters]}
    if len(fighters) > 2:
        columns["Side"] = [f.side for f in fighters]
    else:
        columns[">Wins"] = [chance(simulation.sides[f.side].win) for f in fighters]
    columns[f">{simulation.until.capitalize()}"] = [chance(f.down) for f in fighters]
    columns[""] = [bar(f.down.value, 10, "red") for f in fighters]
    if any(f.morale for f in fighters):
        columns[">Quits"] = [chance(f.quit) if f.morale else "" for f in fighters]
    columns[f">{simulation.gauge} left"] = [f"{_amount(f.hp_left)} of {f.max_hp}" for f in fighters]
    return table(columns, zip(*columns.values(), strict=True))


def _rounds(simulation: Simulation) -> Text:
    if simulation.rounds is None:
        return Text("These fighters cannot finish each other with these tactics.")
    over = list(zip(simulation.lengths, accumulate(simulation.lengths.values()), strict=True))
    half, most = (next(rounds for rounds, ended in over if ended >= part) for part in (0.5, 0.9))
    apart = "" if simulation.distance is None else f"They start {simulation.distance} m apart. "
    if covered := [fighter for fighter in simulation.fighters.values() if fighter.behind_cover]:
        apart += f"Behind cover at the start: {_who(simulation, covered)}. "
    return Text(
        f"{apart}Rounds: {_amount(simulation.rounds)}. "
        f"Half are over by round {half}, nine in ten by round {most}."
    )


def _orders(simulation: Simulation) -> list[str]:
    """A line for everyone, or for each side, or for each group within a side that has orders of its own."""
    group = len(simulation.fighters) > 2
    alike: dict[str, list[FighterResult]] = {}
    for fighter in simulation.fighters.values():
        alike.setdefault(_order(fighter, group), []).append(fighter)
    if len(alike) == 1:
        return [f"Tactics: {order}." for order in alike]
    return [f"Tactics of {_who(simulation, fighters)}: {order}." for order, fighters in alike.items()]


def _habits(simulation: Simulation) -> list[str]:
    alike: dict[str, list[FighterResult]] = {}
    for fighter in simulation.fighters.values():
        alike.setdefault(fighter.habit, []).append(fighter)
    return [f"  {_who(simulation, fighters)}: {habit}." for habit, fighters in alike.items() if habit]


def _order(fighter: FighterResult, group: bool) -> str:
    return ", ".join(filter(None, (fighter.tactics, f"targets {fighter.targets}" * group, _quits(fighter))))


def _quits(fighter: FighterResult) -> str:
    if isinstance(fighter.morale, str):
        return "quits when seriously wounded"
    return f"quits below {fighter.morale:.0%}" if fighter.morale else ""


def _who(simulation: Simulation, fighters: list[FighterResult]) -> str:
    others = {f.side for f in simulation.fighters.values() if f not in fighters}
    whole_sides = len(simulation.fighters) > 2
    return ", ".join(
        dict.fromkeys(f.side if whole_sides and f.side not in others else f.name for f in fighters)
    )


def _sample(simulation: Simulation) -> str:
    fights = f"{simulation.fights:,} fight{'s' * (simulation.fights > 1)}"
    return f"Sampled from {fights} in {simulation.seconds:.1f} s; ± is a 95% margin. Seed: {simulation.seed}"
