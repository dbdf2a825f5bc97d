"""Who wins a duel with best play on both sides, and how."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal

from passado.analysis.matchup import Matchup, Side
from passado.analysis.solver.scope import SIDES, Names, Progress, Scope, unwatched
from passado.core.driver import Until
from passado.core.errors import BadInput
from passado.core.phrases import PASS, Phrase
from passado.files.fighters import FighterSource
from passado.files.house_rules import RulesSource

if TYPE_CHECKING:
    from passado.analysis.solver.solution import Solution, Worth

First = Literal["a", "b", "roll"]

TIE = 0.005
"""An option within this much of the best one's chance is as good, as far as any table could tell."""


@dataclass(frozen=True)
class Choice:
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
    options: tuple[Choice, ...]
    plan: Mapping[str, str]
    tactics: Mapping[str, str]
    until: Until
    weighed: tuple[str, ...]
    left_out: tuple[str, ...]
    positions: int
    seconds: float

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
    progress: Progress | None = None,
) -> Duel:
    """Solve a duel.

    `only` narrows the verbs that both sides may use, and `also` adds costly ones, or words such as "aim".
    `tactics={"b": "strike"}` fixes a side's actions; its defences are still the best. `progress(stage, done)`
    is called often, and can stop the work by raising.
    """
    scope = Scope.of(Matchup.of(a, b, rules, hold), only, also, tactics, until)
    return solved_duel(scope, first, progress)[0]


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
    model, game = solution.model, scope.matchup.game
    worth = solution.worth(model.start)
    result = Duel(
        names=dict(zip(SIDES, model.explorer.names, strict=True)),
        win={"a": worth.a, "b": worth.b, "draw": worth.draw},
        rounds=worth.rounds,
        first=first,
        mover=SIDES[model.mover],
        options=ranked(_openings(solution), model.mover),
        plan=dict(zip(SIDES, plans(solution), strict=True)),
        tactics=dict(zip(SIDES, scope.tactics, strict=True)),
        until=scope.until,
        weighed=(*(verb.name for verb in game.verbs if verb.name in scope.verbs), *sorted(scope.extras)),
        left_out=scope.left_out,
        positions=model.positions,
        seconds=time.perf_counter() - began,
    )
    return result, solution


def ranked(
    options: "Iterable[tuple[Phrase | str, Phrase | str | None, Worth]]", side: int
) -> tuple[Choice, ...]:
    """Actions with their best defences and worths, best first: by the chance of winning less that of losing."""

    def lead(worth: "Worth") -> float:
        return worth[side] - worth[1 - side]

    def merit(option: "tuple[Phrase | str, object, Worth]") -> Sequence[float]:
        action, _, worth = option
        haste = worth.rounds if lead(worth) > 0 else 0
        return round(-lead(worth), 9), round(haste, 6), str(action) == str(PASS)

    ordered = sorted(options, key=merit)
    level = [lead(worth) >= lead(ordered[0][2]) - 2 * TIE for _, _, worth in ordered]
    return tuple(
        Choice(
            str(do),
            worth[side],
            worth[1 - side],
            worth.draw,
            defence and str(defence),
            tied and sum(level) > 1,
        )
        for (do, defence, worth), tied in zip(ordered, level, strict=True)
    )


def _openings(solution: "Solution") -> "list[tuple[Phrase, Phrase | None, Worth]]":
    model = solution.model
    found = []
    for action, node, position in model.openings:
        move = next(move for move in model.explorer.positions[position].moves if move.action == action)
        at_start = model.explorer.nodes[position].forms == model.explorer.nodes[node].forms
        defence = solution.defence(move, solution.start_pair) if at_start and len(move.defences) > 1 else None
        found.append((action, defence, solution.worth(node)))
    return found
