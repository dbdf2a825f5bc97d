"""A solved duel as plain arrays and text, in which any later position can be looked up."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from passado.analysis.progress import Progress
from passado.analysis.solver.scope import Scope
from passado.analysis.solver.solution import Line, Worth, solve
from passado.analysis.solver.sweep import settle_again
from passado.analysis.solver.tables import Shape, Tables
from passado.core.clock import Clock
from passado.core.state import AnyView

_ROUNDING = 1e-6
"""Chances are kept in single precision."""


class Book(NamedTuple):
    tables: Tables
    kept: NDArray[np.float32]
    names: dict[str, Any]
    """The kernel's numbers for bodies, views and clocks, by `repr`, and each moment's moves."""

    @classmethod
    def solve(cls, scope: Scope, clock: Clock, progress: Progress) -> Self:
        solution = solve(scope, clock, progress, keep=True)
        explorer, layout = solution.model.explorer, solution.model.layout
        assert solution.swept.kept is not None
        moves: dict[str, list[tuple[str, int, dict[str, int]]]] = {}
        for views, at in explorer.in_turn:
            moves[_moment(*views, at)] = listed = []
            for action, defences, after in explorer.moves(views, at):
                answers = explorer.nodes[after].targets if len(defences) > 1 else []
                by_defence = {str(d): layout.node[n] for d, n in zip(defences, answers, strict=False)}
                listed.append((str(action), layout.node[after], by_defence))
        names = {
            "bodies": [
                dict(zip(map(repr, side.bodies), numbers, strict=True))
                for side, numbers in zip(explorer.bodies, layout.body, strict=True)
            ],
            "views": {_view(view): number for number, view in enumerate(explorer.views.listed)},
            "clocks": {repr(clock): number for clock, number in explorer.views.clocks.items()},
            "moves": moves,
            "unweighed": solution.model.left_out[len(scope.left_out) :],
        }
        return cls(layout.tables, solution.swept.kept, names)

    def lines(self, scope: Scope, clock: Clock, progress: Progress) -> list[Line] | None:
        """The options of whoever is to act, with the fighters as in `scope`; None if that is not here."""
        views, pair = [], []
        for (view, body), bodies in zip(scope.combatants, self.names["bodies"], strict=True):
            views.append(self.names["views"].get(_view(view._replace(stance=scope.game.essence(view)))))
            pair.append(bodies.get(repr(body)))
        moves = self.names["moves"].get(_moment(*views, self.names["clocks"].get(repr(clock))))
        if moves is None or None in pair:
            return None
        quads = settle_again(self.tables, self.kept, pair[0], pair[1], progress)
        foe = 1 if clock.name == scope.combatants[0].view.name else 0
        lines = []
        for action, node, by_defence in moves:
            worths = {defence: Worth.of(quads[after], _ROUNDING) for defence, after in by_defence.items()}
            defence = max(worths, key=lambda d: round(worths[d].lead(foe), 9), default=None)
            lines.append(Line(action, defence, Worth.of(quads[node], _ROUNDING)))
        return lines

    def to_arrays(self) -> dict[str, Any]:
        names = np.frombuffer(json.dumps(self.names).encode(), np.uint8)
        return {**self.tables._asdict(), "kept": self.kept, "names": names}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        tables = Tables(Shape(*arrays["shape"].tolist()), *(arrays[field] for field in Tables._fields[1:]))
        return cls(tables, arrays["kept"], json.loads(arrays["names"].tobytes()))


def _view(view: AnyView) -> str:
    return repr((view.name, view.form, view.stance))


def _moment(*numbers: int | None) -> str:
    return " ".join(map(str, numbers))
