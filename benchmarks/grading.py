"""The exact value of every position of a small duel, to grade choices by.

It is plain value iteration over the solver's graph, and shares nothing with the solver's sweep.
"""

import numpy as np
from numba import njit

from passado.core.position import Position
from passado.core.state import Combatant
from passado.engine.arena import Arena
from passado.engine.exact.explorer import Explorer


class Graded:
    """A position is a node and two bodies. Its value is the first side's chance of winning less of losing."""

    def __init__(self, scenario):
        self.explorer = explorer = Explorer(Arena(scenario).blows, (None, None))
        self.start = explorer.start_at(scenario.start.clock), *(side.start for side in explorer.bodies)
        explorer.explore(lambda: None)
        self.places = [
            np.array([side.of_form[form].index(body) for body, form in enumerate(side.form_of)])
            for side in explorer.bodies
        ]
        self.values = self._solved()

    def at(self, node, a, b):
        return self.values[node, self.places[0][a], self.places[1][b]]

    def position(self, node, *bodies):
        """A decision, as an evaluator takes it."""
        explorer, (facing, clock, *_) = self.explorer, self.explorer.decisions[node]
        model, sides = explorer.model, explorer.bodies
        fighters = (
            Combatant(model.views[view]._replace(name=name), side.bodies[body])
            for name, view, side, body in zip(model.names, facing, sides, bodies, strict=True)
        )
        return Position(tuple(fighters), explorer.pairs.clocks.listed[clock], round=1)

    def _solved(self):
        nodes, sides = self.explorer.nodes, self.explorer.bodies
        table = np.array([(node.kind, *node.forms, node.harm) for node in nodes])
        starts = np.cumsum([0, *(len(node.targets) for node in nodes)])
        targets = np.array([target for node in nodes for target in node.targets])
        chances = np.array([chance for node in nodes for chance in node.chances or [0.0] * len(node.targets)])
        spans, results = np.zeros((2, *self._most_bodies_and_harms(), 2), np.int64), []
        for number, side in enumerate(sides):
            for (body, harm), spread in side.spreads.items():
                fates = side.places[side.form_of[body], harm]
                spans[number, body, harm] = len(results), len(results) + len(spread)
                results += [
                    (fates[r], self.places[number][side.results.listed[r].body], p) for r, p in spread.items()
                ]
        values = np.zeros((len(nodes), *(places.max() + 1 for places in self.places)), np.float32)
        values[0], values[1] = 1, -1
        worst_first = [
            sorted(range(1, len(s.bodies)), key=lambda body, s=s: sum(s.gauges[body])) for s in sides
        ]
        bodies = [
            np.array([(body, side.form_of[body], places[body]) for body in order])
            for side, places, order in zip(sides, self.places, worst_first, strict=True)
        ]
        while _iterate(values, table, starts, targets, chances, spans, np.array(results), *bodies) > 1e-5:
            pass
        return values

    def _most_bodies_and_harms(self):
        sides = self.explorer.bodies
        return max(len(side.bodies) for side in sides), max(1, *(len(side.harms) for side in sides))


@njit
def _iterate(values, table, starts, targets, chances, spans, results, a_bodies, b_bodies):
    largest, here = 0.0, np.zeros(len(table), np.int64)
    for body_a, form_a, a in a_bodies:
        for body_b, form_b, b in b_bodies:
            count = 0
            for node in range(len(table) - 1, 2, -1):
                if table[node, 1] == form_a and table[node, 2] == form_b:
                    here[count], count = node, count + 1
            for _ in range(3000):
                change = 0.0
                for node in here[:count]:
                    kind, first, new = table[node, 0], starts[node], 0.0
                    if kind < 2:
                        sign, new = 1 - 2 * kind, -9.0
                        for edge in range(first, starts[node + 1]):
                            new = max(new, sign * values[targets[edge], a, b])
                        # A loop that nobody leaves is a draw, so each choice forgets a little.
                        new *= sign * (1 - 1e-6)
                    elif kind == 2:
                        for edge in range(first, starts[node + 1]):
                            new += chances[edge] * values[targets[edge], a, b]
                    else:
                        begin, end = spans[kind - 3, body_b if kind == 4 else body_a, table[node, 3]]
                        for result in range(begin, end):
                            target, place = targets[first + int(results[result, 0])], int(results[result, 1])
                            after = values[target, a, place] if kind == 4 else values[target, place, b]
                            new += results[result, 2] * after
                    change = max(change, abs(new - values[node, a, b]))
                    values[node, a, b] = new
                largest = max(largest, change)
                if change < 3e-6:
                    break
    return largest
