"""Where play goes in a coarse duel that has been solved, and what its moves cost there."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from passado.engine.budget import Budget
from passado.engine.search import values as n
from passado.engine.search.guide import Cell
from passado.engine.search.solving import Solver
from passado.engine.search.watching import Seen, watch

MOST_MOVES = 255
"""The most moves in one situation, since the best move's place is kept in a byte."""
SHORT_FIGHT = 4
"""A fight with fewer decisions than this counts as having so many, or its rarest lines would hold it up."""


class Weighed(NamedTuple):
    """Sums over the watched fights, for one move."""

    chosen: float
    regret: float
    """The lead that it would have given up."""
    times: float


class Traffic(NamedTuple):
    visits: Mapping[int, float] = {}
    """By node, in one fight. Half of the fights stray once from best play."""
    chosen: frozenset[int] = frozenset()
    """The moves that were played."""
    weighed: Mapping[int, Weighed] = {}
    unopened: float = 1.0
    """The share of best play's decisions that are in situations that are not open."""

    @classmethod
    def watched(
        cls, solver: Solver, roots: Sequence[tuple[int, Cell]], seed: int, budget: Budget
    ) -> "Traffic":
        values, fights = solver.values, budget.watched
        by_move = np.zeros((3, len(values.moves)))
        seen = Seen(
            np.zeros((len(values.nodes), 2)), by_move[0], by_move[1], by_move[2], np.zeros(MOST_MOVES)
        )
        starts = np.array([(node, *cell) for node, cell in roots])
        watch(values, starts, fights, seed, _appeal(solver), budget.exploring, seen)
        visits, moves = seen.visits.sum(axis=1) / fights, np.array(solver.moves, np.int64)
        visited, weighed = np.flatnonzero(visits), np.flatnonzero(seen.weighed)
        sums = map(Weighed._make, np.column_stack([seen.chosen, seen.regret, seen.weighed])[weighed].tolist())
        closed = [node for node in visited.tolist() if solver.stand_ins.get(node, (0, 0))[1]]
        # A loop through a stand-in counts as one visit.
        best_play = np.minimum(seen.visits[:, 0] / fights, 1) * (values.nodes[:, n.KIND] <= n.B_CHOOSES)
        return cls(
            dict(zip(visited.tolist(), visits[visited].tolist(), strict=True)),
            frozenset(moves[seen.chosen > 0].tolist()),
            dict(zip(moves[weighed].tolist(), sums, strict=True)),
            float(best_play[closed].sum() / max(SHORT_FIGHT, best_play.sum())),
        )


def _appeal(solver: Solver) -> n.Floats:
    """Each verb is strayed to as often as another, however many ways it has. Points lead nowhere new."""
    graph, phrases = solver.graph, solver.values.moves[:, n.PHRASE]
    verbs = np.unique([phrase.verb for phrase in graph.model.phrases], return_inverse=True)[1][phrases]
    owners = np.repeat(range(len(graph.tried)), [*map(len, graph.tried.values())])
    is_plain = ~np.isin(phrases, [*graph.chances.spenders])
    sorts = owners * (verbs.max(initial=0) + 1) + verbs
    return np.asarray(is_plain / np.maximum(1, np.bincount(sorts, is_plain)[sorts]), np.float32)
