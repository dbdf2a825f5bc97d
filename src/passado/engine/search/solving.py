"""A graph on one pair of grids: packed into arrays, and solved."""

from collections.abc import Mapping, Sequence, Set
from functools import cache
from itertools import chain
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from passado.engine.budget import Budget
from passado.engine.model.model import PASSING
from passado.engine.model.numbering import Numbering
from passado.engine.search import kernel
from passado.engine.search import values as n
from passado.engine.search.graph import Graph
from passado.engine.search.grid import Dealt, Grid
from passado.engine.search.likeness import BARRING, Likeness
from passado.engine.search.values import Floats, Ints, Values

BUSY = 0.1
"""A node with this many visits in a fight is updated in every sweep."""
RAREST = 8
"""The least visited nodes are updated once in this many sweeps."""
MOST_SWEEPS = 12
DOUBT, MOST_DOUBT = 0.004, 0.15
"""The toll on a move to a situation that is not open: per unit of its stand-in's distance, and at most."""
DELAY = 0.02
"""The share of their lead that a wasted turn costs whoever is ahead. Without it, both might wait for ever."""
POOR = 0.04
"""A move that is the best at no more than this share of the cells is left out of most sweeps."""


class Solver:
    """`points` are the amounts of each side's reserve that have values of their own."""

    def __init__(
        self, graph: Graph, likeness: Likeness, grids: Sequence[Grid], points: Sequence[Sequence[int]]
    ) -> None:
        self.graph, self.likeness, self.grids, self._points = graph, likeness, grids, points
        self.shape = len(points[0]), len(points[1]), len(grids[0].anchors), len(grids[1].anchors)
        self.values = Values.none()
        self.moves: list[int] = []
        """The graph's number for each of the moves in `values`."""
        self.opened: list[int] = []
        self.known = likeness.table(())
        """The open situations, as of the last solve, in the form that `likeness` searches."""
        self.stand_ins: dict[int, tuple[int, float]] = {}
        """For each situation that is not open: the most like one that is, and its distance."""
        self._onward: dict[int, list[tuple[int, float]]] = {}
        self._harms: list[tuple[int, int, int, int]] = []
        """A node, where its spread and its targets begin, and how many targets it has."""
        self._targets: list[int] = []
        self._spreads: dict[tuple[int, int, int], int] = {}
        self._dealt: list[Dealt] = []
        self._chances: list[Floats] = []
        self._is_idle = cache(lambda view: graph.model.game.is_idle(graph.model.views[view]))
        self._poor: set[int] = set()
        self._rows = Numbering[int]()
        self._lead = np.zeros((len(n.ENDS), prod(self.shape)), np.float32)
        self._lead[[self._rows[end] for end in n.ENDS]] = [[1], [-1], [0]]

    @property
    def size(self) -> int:
        """How many values the graph needs on these grids."""
        return (len(self.graph.tried) + len(self.graph.sufferings)) * prod(self.shape)

    def onward(self, node: int) -> list[tuple[int, float]]:
        """Where a harm or a fall of the dice leads. A harm's chances are a mean over the anchors."""
        if (found := self._onward.get(node)) is None:
            graph = self.graph
            if node in graph.sufferings:
                found = self._follow_harm(node)
            else:
                graph.follow_dice()
                found = list(graph.after(graph.tried[node][0]))
            self._onward[node] = found
        return found

    def usual_move(self, node: int) -> int | None:
        """The move that is best in the most cells; None if the situation was not open at the last solve."""
        if node >= len(nodes := self.values.nodes) or nodes[node, n.STANDS_FOR] != node:
            return None
        place = np.bincount(self.values.best[nodes[node, n.BEST_ROW]]).argmax()
        return self.moves[int(nodes[node, n.FIRST] + place)]

    def complete(self) -> None:
        """Follow every harm and every fall of the dice, as far as the next situations."""
        graph = self.graph
        graph.follow_dice()
        while len(self._harms) < len(graph.sufferings):
            for node in list(graph.sufferings):
                self.onward(node)
            graph.follow_dice()

    def solve(
        self,
        roots: Sequence[int],
        visits: Mapping[int, float],
        chosen: Set[int],
        budget: Budget,
        caution: float,
        old: "Solver",
    ) -> None:
        """Value iteration, from the values of `old`, which may be this solver. `caution` multiplies tolls.

        Most sweeps weigh only the moves that are new, lately `chosen`, or the best at many cells.
        """
        self.complete()
        graph, before = self.graph, (old.values, old.opened, old.known)
        nodes, known = self._nodes(), len(self._rows)
        own = np.flatnonzero(nodes[:, n.STANDS_FOR] == np.arange(len(nodes)))
        nodes[own, n.ROW] = [self._rows[node] for node in own.tolist()]
        nodes[:, n.ROW] = nodes[nodes[:, n.STANDS_FOR], n.ROW]
        self._start_rows(
            [node for node in self._rows.listed[known:] if node in graph.situations], old, *before
        )
        self.values = values = self._packed(nodes, caution)

        weights = np.zeros(len(nodes))
        np.add.at(weights, nodes[list(visits), n.STANDS_FOR], list(visits.values()))
        # Situations are met in the order of play, so last to first carries values back through a whole round.
        order = np.array(sorted(self.opened, reverse=True), np.int32)
        periods = np.clip(2 ** np.floor(-np.log10(weights[order] / BUSY + 1e-9)), 1, RAREST)
        moves = np.array(self.moves)
        awake = np.array([move not in self._poor or move in chosen for move in self.moves])
        updated, changes = np.full(len(nodes), -1), np.zeros(len(nodes))
        stack = np.zeros(2 * len(nodes), np.int64)
        shares, is_chosen = np.ones(len(moves)), np.isin(moves, [*chosen])
        is_chosen[nodes[list(graph.tried), n.FIRST]] = True
        is_chosen |= values.moves[:, n.PHRASE] == PASSING
        awake |= is_chosen
        room = updated, stack, np.zeros((3, values.lead.shape[1]), np.float32), changes, shares
        # A small table is solved more closely, since that costs next to nothing.
        tolerance = budget.tolerance * min(1, values.lead.size / budget.few_values)
        for sweep in range(MOST_SWEEPS):
            changes[:] = 0
            kernel.sweep(values, order[sweep % periods == 0], awake, sweep, *room)
            if sweep == 1:
                awake &= (shares > POOR) | is_chosen
            if sweep and (changes * weights).sum() < tolerance:
                break
        starts = [root for root in roots if root > n.DRAW and root not in graph.situations]
        awake |= np.repeat(weights[list(graph.tried)] > 0, [*map(len, graph.tried.values())])
        kernel.sweep(values, np.append(order, starts).astype(np.int32), awake, MOST_SWEEPS, *room)
        self._poor = set(moves[shares <= POOR].tolist())

    # The graph

    def _follow_harm(self, node: int) -> list[tuple[int, float]]:
        facing, conditions, clock, ((side, harm), *later) = self.graph.sufferings[node]
        dealt = self.grids[side].dealt(conditions[side], harm)
        if (key := (side, conditions[side], harm)) not in self._spreads:
            self._spreads[key] = sum(len(other.counts) for other in self._dealt)
            self._dealt.append(dealt)
        after, rest = self.graph.after_fate, tuple(later)
        targets = [after(facing, conditions, clock, side, rest, fate) for fate in dealt.fates]
        self._harms.append((node, self._spreads[key], len(self._targets), len(targets)))
        self._targets += targets
        return list(zip(targets, dealt.fates.values(), strict=True))

    def _nodes(self) -> Ints:
        graph = self.graph
        nodes = np.zeros((len(graph.kinds), n.NODE_WIDTH), np.int32)
        nodes[:, n.KIND], nodes[:, n.STANDS_FOR] = graph.kinds, np.arange(len(nodes))
        self.moves = list(chain(*map(dict.values, graph.tried.values())))
        ends = np.cumsum([0, *map(len, graph.tried.values())])
        columns = ends[:-1], ends[1:], np.arange(len(graph.tried))
        nodes[list(graph.tried), n.FIRST : n.BEST_ROW + 1] = np.transpose(columns)
        harms = np.array(self._harms, np.int32).reshape(-1, 4)
        nodes[harms[:, 0], n.SPREAD : n.FATES + 1] = harms[:, 1:]
        self._find_stand_ins()
        nodes[list(self.stand_ins), n.STANDS_FOR] = [node for node, _ in self.stand_ins.values()]
        return nodes

    def _find_stand_ins(self) -> None:
        """A situation that has a stand-in is compared only with those that have been opened since."""
        situations, tried, known = self.graph.situations, self.graph.tried, self.stand_ins
        opened = [node for node in tried if node in situations]
        since, self.opened = len(self.opened), opened
        self.known = self.likeness.table([situations[node] for node in opened])
        self.stand_ins = {
            node: known.get(node, (n.DRAW, BARRING)) for node in situations if node not in tried
        }
        old, new = (
            [node for node in self.stand_ins if (node in known) == is_old] for is_old in (True, False)
        )
        for closed, first in (old, since), (new, 0):
            nearest = self.likeness.nearest(self.known[first:], [situations[node] for node in closed])
            for node, (place, distance) in zip(closed, nearest, strict=True):
                if distance < self.stand_ins[node][1]:
                    self.stand_ins[node] = opened[first + place], distance

    # The arrays

    def _start_rows(
        self, new: list[int], old: "Solver", before: Values, solved: list[int], known: Ints
    ) -> None:
        """A new situation starts from the values of the most like one that has any."""
        # It grows in place, since a copy would double the search's memory. Nothing keeps a view of it.
        self._lead.resize((len(self._rows), self._lead.shape[1]), refcheck=False)
        if not (new and solved):
            return
        nearest = self.likeness.nearest(known, [self.graph.situations[node] for node in new])
        cells: slice | NDArray[np.intp] = slice(None)
        if old is not self:
            levels = (np.minimum(np.arange(self.shape[side]), old.shape[side] - 1) for side in (0, 1))
            anchors = (
                [*map(one.nearest, other.anchors)] for one, other in zip(old.grids, self.grids, strict=True)
            )
            cells = np.ravel_multi_index(np.ix_(*levels, *anchors), old.shape).ravel()
        for node, (place, _) in zip(new, nearest, strict=True):
            self._lead[self._rows[node]] = before.lead[before.nodes[solved[place], n.ROW], cells]

    def _doubts(self, moves: Ints, replies: Ints, edges: Ints) -> Floats:
        """Each move's toll: the mean over the situations that it leads straight to, less its rivals' least.

        Without this, play would seek out whichever stand-ins flatter it, such as one with a turn to come.
        """
        graph, tolls = self.graph, np.zeros(len(self.graph.kinds))
        tolls[list(self.stand_ins)] = [min(DOUBT * far, MOST_DOUBT) for _, far in self.stand_ins.values()]
        targets, first_replies = edges[:, n.TARGET], replies[moves[:, n.FROM]]
        chances = np.take(graph.chances.usual, edges[:, n.CHANCES]) * (
            np.take(graph.kinds, targets) <= n.B_CHOOSES
        )
        sums = np.pad(np.cumsum([chances * tolls[targets], chances], axis=1), ((0, 0), (1, 0)))
        toll, chance = sums[:, first_replies[:, n.TO]] - sums[:, first_replies[:, n.FROM]]
        # Nobody chooses where a pass leads, so it pays nothing.
        means = np.where(moves[:, n.PHRASE] == PASSING, MOST_DOUBT, toll / np.maximum(chance, 1e-6))
        counts = [*map(len, graph.tried.values())]
        least = np.repeat(np.minimum.reduceat(means, np.cumsum([0, *counts[:-1]])), counts)
        return np.asarray((means - least) * (moves[:, n.PHRASE] != PASSING), np.float32)

    def _delays(self) -> Floats:
        """By move: the toll for a turn in which the mover could have done something, and did nothing."""
        tried, situations = self.graph.tried, self.graph.situations
        waits = (node for node in self.opened if len(tried[node]) > 1 and PASSING in tried[node])
        idle = [tried[node][PASSING] for node in waits if self._is_idle(situations[node].views[0])]
        return np.asarray(DELAY * np.isin(self.moves, idle), np.float32)

    def _packed(self, nodes: Ints, caution: float) -> Values:
        graph, dealt = self.graph, self._dealt
        self._chances += (
            graph.chances.by_cell(odds, self.grids) for odds in graph.chances.listed[len(self._chances) :]
        )
        moves, replies, edges = _table(graph.moves)[self.moves], _table(graph.replies), _table(graph.edges)
        points = np.zeros((2, max(self.shape[:2])), np.int32)
        for side, amounts in enumerate(self._points):
            points[side, : len(amounts)] = amounts
        levels = [
            np.interp(range(points.max() + 1), amounts, range(len(amounts))) for amounts in self._points
        ]
        return Values(
            shape=self.shape,
            nodes=nodes,
            moves=moves,
            tolls=np.column_stack([caution * self._doubts(moves, replies, edges), self._delays()]).astype(
                np.float32
            ),
            replies=replies,
            edges=edges,
            chances=np.concatenate(self._chances),
            targets=np.array(self._targets, np.int32),
            spreads=np.concatenate([[0], *(harm.counts for harm in dealt)]).cumsum(dtype=np.int32),
            results=np.concatenate([np.zeros((0, 2), np.int32), *(harm.results for harm in dealt)]),
            result_chances=np.concatenate([np.zeros(0, np.float32), *(harm.chances for harm in dealt)]),
            points=points,
            levels=np.array(levels, np.float32),
            lead=self._lead,
            best=np.zeros((len(graph.tried), self._lead.shape[1]), np.uint8),
        )


def _table(flat: Any) -> Ints:
    return np.array(flat, np.int32).reshape(-1, 4)
