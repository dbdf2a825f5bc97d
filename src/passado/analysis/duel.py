"""Who wins a duel with best play on both sides, and how."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from passado.analysis.matchup import Matchup, Side
from passado.analysis.progress import Progress, unwatched
from passado.analysis.solver.scope import SIDES, Names, Scope
from passado.core.driver import Until
from passado.core.errors import BadInput
from passado.core.input.phrases import PASS
from passado.files.fighters import FighterSource
from passado.files.house_rules import RulesSource

if TYPE_CHECKING:
    from passado.analysis.solver.solution import Line, Solution

First = Literal["a", "b", "roll"]

TIE = 0.005
"""An option within this much of the best one's chance is as good, as far as any table could tell."""


@dataclass(frozen=True)
class Prospect:
    """One thing that a fighter can do now, and that fighter's chances if both sides play best afterwards."""

    do: str
    win: float
    lose: float
    draw: float
    defend: str | None
    """The foe's best defence, where there is a choice of one."""
    tied: bool
    """Whether it shares the first place, to within half a point."""


@dataclass(frozen=True)
class Check:
    """The solved tactics, played out under the full rules. It is sampled, and `margin` is at 95%."""

    win: Mapping[str, float]
    margin: float
    fights: int
    seed: int


@dataclass(frozen=True)
class Duel:
    """Exact but for floating point, under the rules less `left_out`. Mappings are by side: "a" and "b"."""

    names: Mapping[str, str]
    win: Mapping[str, float]
    """It also has "draw": both go down together, or the fight never ends."""
    rounds: float
    """The mean length, until there is a result or a stalemate. Each turn is an equal share of its round."""
    first: First
    mover: Side
    """Whose `options` these are, given the first turn."""
    options: tuple[Prospect, ...]
    plan: Mapping[str, str]
    tactics: Mapping[str, str]
    until: Until
    weighed: tuple[str, ...]
    left_out: tuple[str, ...]
    positions: int
    seconds: float
    check: Check | None = None

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self)
        return {key: list(value) if isinstance(value, tuple) else value for key, value in fields.items()}


def duel(
    a: FighterSource,
    b: FighterSource,
    *,
    first: First = "roll",
    only: Names | None = None,
    also: Names = (),
    tactics: Mapping[str, str] | None = None,
    hold: Side | None = None,
    rules: RulesSource = None,
    until: Until = "down",
    check: bool = False,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Duel:
    """Solve a duel.

    `only` narrows the verbs that both sides may use, and `also` adds costly ones, or words such as "aim".
    `tactics={"b": "strike"}` fixes a side's actions; its defences are still the best. `check` then plays the
    solved tactics under the full rules, from `seed`. `progress(stage, done)` is called often, and can stop
    the work by raising.
    """
    if seed is not None and not check:
        raise BadInput("a duel is solved, not rolled; only --check uses a seed", "seed")
    scope = Scope.of(Matchup.of(a, b, rules, hold), only, also, tactics, until)
    result, solution = solved_duel(scope, first, progress)
    if not check:
        return result
    from passado.analysis.simulate import check_duel

    played = check_duel(solution, first, seed=seed, progress=progress)
    return replace(result, check=Check(played.win, played.margin, played.fights, played.seed))


def solved_duel(
    scope: Scope, first: First = "roll", progress: Progress | None = None
) -> "tuple[Duel, Solution]":
    """The result, and the solution for those who want to play by it."""
    if first not in (*SIDES, "roll"):
        raise BadInput(f'"{first}" is not known; choose from a, b, roll', "first")
    # Numba takes a while to import, and bad input need not wait for it.
    from passado.analysis.solver.plan import plans
    from passado.analysis.solver.solution import solve

    began = time.perf_counter()
    solution = solve(scope, None if first == "roll" else SIDES.index(first), progress or unwatched)
    model = solution.model
    worth = solution.worth(model.start)
    result = Duel(
        names=dict(zip(SIDES, model.explorer.names, strict=True)),
        win={"a": worth.a, "b": worth.b, "draw": worth.draw},
        rounds=worth.rounds,
        first=first,
        mover=SIDES[model.mover],
        options=ranked(solution.openings(), model.mover),
        plan=dict(zip(SIDES, plans(solution), strict=True)),
        tactics=dict(zip(SIDES, scope.tactics, strict=True)),
        until=scope.until,
        weighed=model.weighed,
        left_out=model.left_out,
        positions=model.positions,
        seconds=time.perf_counter() - began,
    )
    return result, solution


def ranked(lines: "Iterable[Line]", side: int) -> tuple[Prospect, ...]:
    """Best first. Of equal ways to win, the quickest comes first."""

    def demerit(line: "Line") -> tuple[float, float, bool]:
        lead = line.worth.lead(side)
        return round(-lead, 9), round(line.worth.rounds, 6) if lead > 0 else 0, line.do == str(PASS)

    ordered = sorted(lines, key=demerit)
    level = sum(line.worth.lead(side) >= ordered[0].worth.lead(side) - 2 * TIE for line in ordered)
    return tuple(
        Prospect(do, worth[side], worth[1 - side], worth.draw, defend, tied=level > 1 and place < level)
        for place, (do, defend, worth) in enumerate(ordered)
    )
