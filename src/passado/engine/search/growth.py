"""Growing a coarse duel where play goes: solve it, watch it played, add what is missing, and again."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, product
from math import ceil, inf
from statistics import fmean

from passado.core.position import Position
from passado.engine.budget import Budget
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import Script
from passado.engine.progress import Pulse
from passado.engine.search.frontier import Frontier
from passado.engine.search.graph import Graph
from passado.engine.search.grid import Grid
from passado.engine.search.guide import Guide
from passado.engine.search.likeness import Likeness
from passado.engine.search.repertoire import Repertoire
from passado.engine.search.solving import Solver
from passado.engine.search.traffic import Traffic

Sampler = Callable[[range], list[Position]]
"""Plays the fights with these numbers by the last guide, under the full rules, and gives their exits.

An exit is a fight's first position in no open situation. The coarse duel may miss some, such as an empty gun.
"""
Weights = defaultdict[int, float]
LATELY = 3
"""For how many iterations an exit is kept. Older ones came of play that has since changed."""


class Search:
    """A side with a script takes its actions from that, and still defends as well as it can."""

    def __init__(self, blows: Blows, scripts: Sequence[Script | None], budget: Budget) -> None:
        self._model, self._blows, self._budget = blows.model, blows, budget
        self._graph = graph = Graph(blows)
        self._likeness = Likeness(graph, blows)
        self._repertoire = Repertoire(blows, scripts, graph.chances, budget)
        first = [self._first_harms(side) for side in (0, 1)]
        self._solver = self._solver_for(first, budget.rough_health_points, budget.least_wear_points - 1, 1)
        self._frontier = Frontier(self._solver, self._repertoire, budget)
        self._starts: list[Position] = []
        self._exits = deque[list[Position]](maxlen=LATELY)
        self._iterations = self._sampled = 0
        self._node = cache(partial(Guide.node_of, graph))
        self.is_settled = False
        self.forecast = 0.0
        """The first side's lead at the first start, by the latest values."""

    @property
    def has_room(self) -> bool:
        return self._graph.work < self._budget.most_work and self._solver.size < self._budget.most_values

    def grow(self, starts: Sequence[Position], sample: Sampler, pulse: Pulse) -> Iterator[Guide]:
        """Ever better guides. Asking for a guide spoils the last.

        The first call's starts are the duel's own. A later call's are a detour, after which the search
        comes back to see that play from its own is still sound.
        """
        budget, frontier, lead = self._budget, self._frontier, inf
        own = self._starts = self._starts or [*starts]
        frontier.start_from(self._nodes(starts))
        pace, detour = (budget.haste, budget.iterations / 2) if self._iterations else (1, 0)
        for number in range(0, budget.iterations, pace):
            positions = [*own, *starts] if number < detour else own
            old, is_rough = self._solver, self._iterations < budget.rough_iterations
            if self._iterations == budget.rough_iterations:
                self._solver, lead = self._fine_solver(), inf
            if not is_rough:
                exits = sample(range(self._sampled, self._sampled + budget.sampled))
                self._exits.append(exits)
                self._sampled += budget.sampled
                frontier.expect(self._nodes(exits), 1 / budget.sampled)
            exits = [*chain(*self._exits)]
            frontier.extend(self._solver, self._iterations, pulse)
            nodes, others = self._nodes(positions), self._nodes(exits)
            caution = max(1, number / budget.bold_iterations) ** 2
            self._solver.solve(nodes, frontier.visits, frontier.traffic.chosen, budget, caution, old)
            self._iterations, guide = self._iterations + 1, Guide(self._solver)
            roots = list(zip(nodes, map(guide.cell_of, positions), strict=True))
            self.forecast = guide.value(*roots[0])
            before, lead = lead, fmean(guide.value(*root) for root in roots[: len(own)])
            # Play is watched from each exit as often as a fight under the full rules comes to it.
            roots *= max(1, budget.sampled * len(self._exits) // len(roots))
            roots += zip(others, map(guide.cell_of, exits), strict=True)
            frontier.note(traffic := Traffic.watched(self._solver, roots, self._iterations, budget))
            self.is_settled = not is_rough and traffic.unopened < budget.unsettled
            yield guide
            is_steady = not is_rough and number >= detour and abs(lead - before) < budget.steady
            is_done = is_steady and traffic.unopened < budget.unopened and not frontier.has_doubts()
            if is_done or self._solver.size > budget.most_values:
                return

    def _nodes(self, positions: Sequence[Position]) -> list[int]:
        return [self._node(position) for position in positions]

    def _fine_solver(self) -> Solver:
        """A solver on the finest grid that the budget allows. HP gives up its points before armour does."""
        budget, harms = self._budget, [self._likely_harms(side) for side in (0, 1)]
        game, phrases = self._model.game, self._model.phrases.listed
        by_ones = not any(way for phrase in phrases for way in game.spending(phrase, 2))
        healths = range(budget.most_health_points, budget.least_health_points - 1, -1)
        sizes = *product(healths, [budget.most_wear_points]), (healths[-1], budget.least_wear_points)
        for health, wear in sizes:
            solver = self._solver_for(harms, health, wear, budget.reserve_points + by_ones)
            if solver.size <= budget.values:
                break
        return solver

    def _solver_for(self, harms: Sequence[Weights], health: int, wear: int, levels: int) -> Solver:
        grids = [Grid(*side, health, wear) for side in zip(self._graph.conditions, harms, strict=True)]
        points = [
            sorted({ceil(pool * level / max(1, levels - 1)) for level in range(levels)})
            for pool in self._model.reserves
        ]
        return Solver(self._graph, self._likeness, grids, points)

    def _likely_harms(self, side: int) -> Weights:
        """Those that play has dealt so far, and as much again of the foe's hardest blow.

        Fitted to play alone, a grid might leave out the armour of someone who has only been choked. No blow
        would then seem to wear it, and so play would never turn to blows.
        """
        dealt, likely, sufferings = Weights(float), Weights(float), self._graph.sufferings
        for node, visits in self._frontier.visits.items():
            if visits and node in sufferings and sufferings[node].harms[0][0] == side:
                dealt[sufferings[node].harms[0][1]] += visits
        for harms in dealt, self._first_harms(side):
            for harm, weight in harms.items():
                likely[harm] += weight / sum(harms.values())
        return likely

    def _first_harms(self, side: int) -> Weights:
        """The harms of the foe's hardest blow, with their chances. The first grid is fitted to them."""
        model, blows, harms = self._model, self._blows, Weights(float)
        me, foe = model.together(blows.fresh[1 - side], blows.fresh[side])
        if legal := blows.legal(me, foe):
            action = max(legal, key=lambda action: blows.blow(me, foe, action).harm)
            for defence in model.defences(me, foe, action).value:
                for branch in model.exchange(me, foe, action, defence).value:
                    for harm in (harm for slot, harm in branch.harms if slot == side):
                        harms[harm] += branch.chance
        return harms
