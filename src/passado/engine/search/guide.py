"""Playing under the full rules by a coarse duel's values, from the nearest open situation."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from passado.core.clock import Clock
from passado.core.position import Position
from passado.core.state import Moment
from passado.engine.model.model import PASSING
from passado.engine.search import values as n
from passado.engine.search.graph import Graph, Pair, Situation
from passado.engine.search.likeness import BARRING
from passado.engine.search.solving import Solver
from passado.engine.search.watching import leads_of

Cell = tuple[int, ...]
"""A level of each side's reserve, and an anchor of each side."""
CELL_SHIFTS = 48, 32, 16, 0
"""Where the compiled loop packs the parts of a cell."""


class Guide:
    """The search's policy, for both sides. The compiled loop asks it where in `values` a fight is."""

    def __init__(self, solver: Solver) -> None:
        self._graph, self._grids, self.values = solver.graph, solver.grids, solver.values
        self._opened, self._nearest = solver.opened, partial(solver.likeness.nearest, solver.known)
        self.positions = len(solver.opened) * solver.values.lead.shape[1]
        self.model, self.spenders = solver.graph.model, solver.graph.chances.spenders
        """`spenders` maps each phrase that spends points to the same phrase without them."""

    @staticmethod
    def node_of(graph: Graph, position: Position) -> int:
        """The position's node, which is added to the graph if need be."""
        model, views, conditions = graph.model, [], []
        for side, fighter in enumerate(position.fighters):
            conditions.append(graph.conditions[side].nearest(fighter.body))
            form = graph.conditions[side].forms[conditions[-1]]
            views.append(model.in_form(model.numbered(side, fighter)[0], form))
        return graph.follow(
            graph.pairs.facing(*views), tuple(conditions), (), graph.pairs.clock(position.clock)
        )

    def cell_of(self, position: Position) -> Cell:
        numbered = [self.model.numbered(*fighter) for fighter in enumerate(position.fighters)]
        levels = self.values.levels
        amounts = [
            levels[side, min(points, levels.shape[1] - 1)] for side, (_, _, points) in enumerate(numbered)
        ]
        anchors = [self.place(body)[1] for _, body, _ in numbered]
        return (*(max(round(level), int(level > 0)) for level in amounts), *anchors)

    def value(self, node: int, cell: Cell) -> float:
        """The first side's lead."""
        return float(self.values.lead[self.values.nodes[node, n.ROW]].reshape(self.values.shape)[cell])

    def leads(self, node: int, packed: int) -> dict[int, tuple[float, dict[int, float]]]:
        """For the mover: the lead after each action tried here, and after each defence against it.

        The cell is packed as the compiled loop logs it.
        """
        values, cell = self.values, [packed >> shift & 0xFFFF for shift in CELL_SHIFTS]
        moves = values.moves[values.nodes[node, n.FIRST] : values.nodes[node, n.LAST]].tolist()
        by_move, by_reply = np.zeros(len(moves)), np.empty(len(values.replies))
        leads_of(values, node, *cell, by_move, by_reply)
        phrases = values.replies[:, n.PHRASE]
        return {
            action: (
                lead,
                dict(zip(phrases[first:last].tolist(), by_reply[first:last].tolist(), strict=True)),
            )
            for (first, last, action, _), lead in zip(moves, by_move.tolist(), strict=True)
        }

    def leads_at(self, position: Position) -> dict[int, float]:
        """The mover's lead after each action that was tried in the nearest open situation."""
        numbered = [self.model.numbered(*fighter) for fighter in enumerate(position.fighters)]
        a, b = conditions = [self.place(body)[0] for _, body, _ in numbered]
        mine, theirs = (
            self.in_condition(view, at) for (view, _, _), at in zip(numbered, conditions, strict=True)
        )
        ((node, _),) = self.nodes([((mine, theirs), (a, b), position.clock._replace(moment=Moment.ACT))])
        packed = sum(part << shift for part, shift in zip(self.cell_of(position), CELL_SHIFTS, strict=True))
        return {action: lead for action, (lead, _) in self.leads(node, packed).items()}

    # The compiled loop's questions

    def place(self, body: int) -> Pair:
        """The nearest condition and anchor."""
        side, value = self.model.body_kinds[body], self.model.bodies[body]
        conditions = self._graph.conditions[side]
        return conditions.nearest(value), self._grids[side].nearest(conditions.amounts(value))

    def in_condition(self, view: int, condition: int) -> int:
        """The view as the search sees it. Many come to one, so the loop asks about far fewer situations."""
        form = self._graph.conditions[self.model.facts[view].kind].forms[condition]
        return self._graph.pairs.plain(self.model.in_form(view, form))

    def nodes(self, moments: Sequence[tuple[Pair, Pair, Clock]]) -> list[tuple[int, bool]]:
        """For each moment: the nearest open situation, and whether the moment is just like it."""
        pairs, situations = self._graph.pairs, []
        for views, conditions, clock in moments:
            side = self.model.slots[clock.name]
            situations.append(Situation(pairs.facing(*views), conditions, pairs.clock(clock), side))
        # A fighter with only movement left passes, since the search drops places once both stay in reach.
        return [
            (n.DRAW, True)
            if not self.model.facts[situation.views[0]].acts
            else (self._opened[place] if distance < BARRING else n.DRAW, not distance)
            for situation, (place, distance) in zip(situations, self._nearest(situations), strict=True)
        ]

    def like(self, node: int, action: int) -> int:
        """The tried action that is most like one never tried here, so that its defence can be borrowed."""
        listed, values = self.model.phrases.listed, self.values
        met = listed[action]

        def unlikeness(other: int) -> tuple[bool, bool, int]:
            """Points behind an attack matter most, since they may take points to stop."""
            words = len(set(listed[other].words) ^ set(met.words))
            spends_otherwise = (other in self.spenders) != (action in self.spenders)
            return spends_otherwise, listed[other].item != met.item, words

        tried = values.moves[values.nodes[node, n.FIRST] : values.nodes[node, n.LAST], n.PHRASE].tolist()
        return min(
            (other for other in tried if listed[other].verb == met.verb), key=unlikeness, default=PASSING
        )

    def clipped(self, phrase: int, points: int) -> int:
        """The phrase with no more points on it than are left. One with a fixed cost is left as it is."""
        if (plain := self.spenders.get(phrase)) is None:
            return phrase
        ways = self.model.game.spending(self.model.phrases.listed[plain], points) if points else ()
        return next((self.model.phrases[way] for way in ways), plain)
