"""Growing a coarse duel where play goes: solve it, watch it played, add what is missing, and again."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, inf

import numpy as np

from passado.core.line import is_move
from passado.core.position import Position
from passado.engine.budget import Budget
from passado.engine.model.model import PASSING
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import Script
from passado.engine.progress import Pulse
from passado.engine.search import values as n
from passado.engine.search.graph import Graph
from passado.engine.search.grid import Grid
from passado.engine.search.guide import Cell, Guide
from passado.engine.search.likeness import PASSING as FAR
from passado.engine.search.likeness import Likeness
from passado.engine.search.repertoire import Repertoire
from passado.engine.search.solving import Solver
from passado.engine.search.watching import Seen, watch

UNLIKE = 10
"""What a visit counts for in a situation that is far from every open one."""
STRAYED = 0.3
"""What a visit counts for in a fight that has strayed from best play."""
UNSEEN = 1e-3
"""Visits in a fight, below which nothing is followed."""
KEPT = 8
MOST_MOVES = 255
"""In one situation, since the best is kept in a byte."""


class Search:
    """A side with a script takes its actions from that, and still defends as well as it can."""

    def __init__(self, blows: Blows, scripts: Sequence[Script | None], budget: Budget) -> None:
        self._model, self._blows, self._budget = blows.model, blows, budget
        self._graph = Graph(blows.model)
        self._likeness, self._repertoire = (
            Likeness(self._graph),
            Repertoire(blows, scripts, self._graph.chances, budget),
        )
        self._visits: defaultdict[int, float] = defaultdict(float)
        """In each fight: as last watched, and as expected of what has been added since."""
        self._waiting: list[tuple[float, int]] = []
        self._examined, self._examined_sorts = set[int](), set[object]()
        self._chosen, self._unanswered = set[int](), set[int]()
        """The moves that were played when last watched; and those that lack the defences that spend points."""
        self._pruned: set[tuple[int, int]] = set()
        self._regrets: dict[int, float] = {}
        self._landmarks, self._surveyed = set[object](), 0
        self._followed: set[object] = set()
        self._starts: list[Position] = []
        self._rounds, self._is_rough = 0, True
        self._solver = self._old = self._solver_for([self._first_harms(side) for side in (0, 1)])
        self.is_settled = False

    def grow(self, starts: Sequence[Position], pulse: Pulse) -> Iterator[Guide]:
        """Ever better play from these positions, and from any given before. Each holds until the next."""
        budget, lead = self._budget, inf
        self._starts += starts
        for start in starts:
            self._flow(Guide.node_of(self._graph, start), 1 / len(starts))
        for number in range(budget.rounds):
            self._extend(pulse)
            nodes = [Guide.node_of(self._graph, start) for start in self._starts]
            self._solver.solve(nodes, self._visits, self._chosen, budget.tolerance * (4 if self._is_rough else 1), self._old)
            self._old, self._rounds = self._solver, self._rounds + 1
            guide = Guide(self._solver)
            roots = [(Guide.node_of(self._graph, start), guide.cell_of(start)) for start in self._starts]
            before, lead = lead, float(np.mean([guide.lead(*root) for root in roots]))
            unopened = self._watch(roots)
            self.stats = unopened, lead
            self.is_settled = not self._is_rough and unopened < 10 * budget.unopened
            yield guide
            if self._is_rough and self._rounds >= budget.rough_rounds:
                self._is_rough, lead = False, inf
                self._solver = self._solver_for(self._harms_suffered())
            elif not self._is_rough and unopened < budget.unopened and abs(lead - before) < budget.steady:
                if not (self._least_examined(budget.main_line) or self._doubted(budget.sideline)):
                    return

    # Grids

    def _solver_for(self, harms: Sequence[Counter[int]]) -> Solver:
        budget = self._budget
        health, wear, levels = 2 * budget.health_points - 2, budget.wear_points, budget.reserve_points
        if self._is_rough:
            health, wear, levels = round(0.4 * health), wear - 1, 1
        points = [
            sorted({ceil(pool * level / max(1, levels - 1)) for level in range(levels)})
            for pool in self._model.reserves
        ]
        nodes = (len(self._graph.tried) + len(self._graph.sufferings)) * len(points[0]) * len(points[1])
        for health in range(health, budget.health_points - 1 if not self._is_rough else 0, -1):
            grids = [Grid(*side, health, wear) for side in zip(self._graph.conditions, harms, strict=True)]
            if nodes * len(grids[0].anchors) * len(grids[1].anchors) <= budget.cells:
                break
        return Solver(self._graph, self._likeness, grids, points)

    def _first_harms(self, side: int) -> Counter[int]:
        """Those of the foe's hardest blow, to fit the first grid to."""
        model, blows, harms = self._model, self._blows, Counter[int]()
        me, foe = model.together(blows.fresh[1 - side], blows.fresh[side])
        if legal := blows.legal(me, foe):
            action = max(legal, key=lambda action: blows.blow(me, foe, action).harm)
            for defence in model.defences(me, foe, action).value:
                for branch in model.exchange(me, foe, action, defence).value:
                    harms.update({harm: branch.chance for slot, harm in branch.harms if slot == side})
        return harms

    def _harms_suffered(self) -> list[Counter[int]]:
        harms = [Counter[int](), Counter[int]()]
        for node, count in self._visits.items():
            if count and (suffering := self._graph.sufferings.get(node)):
                side, harm = suffering.harms[0]
                harms[side][harm] += count  # type: ignore[assignment]
        return [suffered or self._first_harms(side) for side, suffered in enumerate(harms)]

    # Watching

    def _watch(self, roots: Sequence[tuple[int, Cell]]) -> float:
        """Gives how often in a fight best play comes to a situation that is not open."""
        graph, solver, fights = self._graph, self._solver, self._budget.watched
        values = solver.values
        seen = Seen(np.zeros((len(values.nodes), 2)), *np.zeros((3, len(values.moves))), np.zeros(MOST_MOVES))
        watch(
            values,
            np.array([(node, *cell) for node, cell in roots]),
            fights,
            self._rounds,
            self._appeal(),
            self._budget.exploring,
            seen,
        )
        visits = (seen.visits @ [1, STRAYED]) / fights
        self._visits = defaultdict(float, {int(node): visits[node] for node in np.flatnonzero(visits)})
        # A stand-in is as busy as all that it stands for, and may lack the moves that those would need.
        self._repertoire.forget_history()
        for node in solver.opened:
            first, last = values.nodes[node, n.FIRST], values.nodes[node, n.LAST]
            figures = (column[first:last].tolist() for column in (seen.chosen, seen.regret, seen.weighed))
            for (action, move), chosen, regret, weighed in zip(
                graph.tried[node].items(), *figures, strict=True
            ):
                if weighed:
                    self._repertoire.note(graph.situations[node].side, action, chosen, regret, weighed)
                    self._regrets[move] = regret / weighed
        self._chosen = {solver.moves[place] for place in np.flatnonzero(seen.chosen)}
        for node in solver.opened:
            self._prune(node)
        closed = [node for node in self._visits if solver.stand_ins.get(node, (0, 0))[1]]
        self._waiting = sorted((-self._urgency(node), node) for node in closed)
        return float(np.minimum(visits[closed], 1).sum())

    def _prune(self, node: int) -> None:
        """Keep the few best moves, and the best of each verb, since its line may yet turn out better."""
        tried, verbs = self._graph.tried[node], set[str]()
        ranked = sorted(tried, key=lambda action: round(self._regrets.get(tried[action], 0.0), 2))
        for place, action in enumerate(ranked if len(tried) > KEPT else ()):
            verb = self._model.phrases.listed[action].verb
            if action in self._graph.chances.plain:
                is_kept = place < KEPT
            else:
                is_kept = place < KEPT or verb not in verbs or is_move(self._model.phrases.listed[action])
                verbs.add(verb)
            if not (is_kept or self._repertoire.is_pinned(self._graph.situations[node].side, action) or tried[action] in self._chosen or tried[action] not in self._regrets):
                self._pruned.add((node, action))
                del tried[action]

    def _appeal(self) -> n.Floats:
        """Each verb is strayed to as often as another, however many ways it has. Points lead nowhere new."""
        values, listed = self._solver.values, self._model.phrases.listed
        verbs = np.unique([phrase.verb for phrase in listed], return_inverse=True)[1][
            values.moves[:, n.PHRASE]
        ]
        owners = np.repeat(range(len(self._graph.tried)), [*map(len, self._graph.tried.values())])
        is_plain = ~np.isin(values.moves[:, n.PHRASE], [*self._graph.chances.plain])
        sorts = owners * (verbs.max(initial=0) + 1) + verbs
        return np.asarray(is_plain / np.maximum(1, np.bincount(sorts, is_plain)[sorts]), np.float32)

    def _urgency(self, node: int) -> float:
        distance = self._old.stand_ins.get(node, (0, FAR))[1]
        return self._visits[node] * (UNLIKE if distance >= FAR else distance > 0)

    # Adding

    def _extend(self, pulse: Pulse) -> None:
        graph, budget = self._graph, self._budget
        for node in self._busiest():
            self._equip(node)
        self._has_lines, is_early = False, self._rounds <= budget.rough_rounds
        for node, target in self._doubted(budget.sideline / 2):
            self._flow(target, self._visits[node])
        self._open_likeliest(pulse, graph.work + budget.opening * (bool(self._rounds) or 0.2))
        limit = graph.work + budget.examining
        for node in self._least_examined(budget.unexamined if is_early else budget.main_line):
            if graph.work < limit:
                pulse()
                self._examine(node)
        self._open_likeliest(pulse, graph.work + budget.opening * self._has_lines)
        self._open_landmarks(pulse, graph.work + budget.opening)

    def _open_likeliest(self, pulse: Pulse, limit: float) -> None:
        """Each is followed as far as its own likely moves lead."""
        while self._waiting and self._graph.work < limit:
            urgency, node = heapq.heappop(self._waiting)
            if -urgency > self._budget.unopened / 10 and node not in self._graph.tried:
                pulse()
                self._equip(node)

    def _open_landmarks(self, pulse: Pulse, limit: float) -> None:
        """Open any situation with a weighty trait that no open one has, whether or not play goes there.

        A hold looks worthless until it has been followed to its end, so play would never lead there.
        """
        graph = self._graph
        while graph.work < limit:
            self._solver.complete()
            if not (met := list(graph.situations)[self._surveyed :]):
                return
            for node in sorted(met, key=lambda node: -self._visits.get(node, 0)):
                if graph.work >= limit:
                    return
                if not self._likeness.landmarks(graph.situations[node]) <= self._landmarks:
                    pulse()
                    self._equip(node)
            self._surveyed += len(met)

    def _busiest(self) -> list[int]:
        graph, visits = self._graph, self._visits
        nodes = [node for node, count in visits.items() if count > UNSEEN and node in graph.situations]
        return sorted((node for node in nodes if node in graph.tried), key=lambda node: -visits[node])

    def _least_examined(self, least: float) -> list[int]:
        """Of situations in which the two stand alike, the busiest; unless one has been examined."""
        busiest, visits = dict[object, int](), defaultdict[object, float](float)
        for node in self._busiest():
            if (sort := self._sort(node)) not in self._examined_sorts:
                visits[sort] += self._visits[busiest.setdefault(sort, node) and node]
        return [busiest[sort] for sort in sorted(visits, key=visits.__getitem__, reverse=True) if visits[sort] > least]

    def _sort(self, node: int) -> object:
        views = self._graph.situations[node].views
        return views if self._model.are_apart(*views) else self._model.together(*views)

    def _doubted(self, least: float) -> list[tuple[int, int]]:
        """The steps that would be taken but for their toll, each as its situation and its target."""
        graph, tolls = self._graph, dict(zip(self._solver.moves, self._solver.values.tolls.tolist()))
        return [
            (node, target)
            for node in self._busiest()
            if self._visits[node] > least
            for move in graph.tried[node].values()
            if self._regrets.get(move, inf) < tolls.get(move, 0) - 0.01
            for target, _ in graph.after(move)
            if target not in graph.tried
        ]

    def _examine(self, node: int) -> None:
        """Try the whole menu."""
        situation = self._graph.situations[node]
        self._examined.add(node)
        self._examined_sorts.add(self._sort(node))
        self._add(node, ((action, 0.02) for action in self._repertoire.menu(situation)))
        graph = self._graph
        for action, move in list(graph.tried[node].items()):
            for target, chance in list(graph.after(move)):
                after = graph.situations.get(target) or graph.sufferings.get(target)
                if after and chance > 0.1 and self._repertoire.turns_tables(situation, action, after.facing):
                    self._has_lines = True
                    self._flow(target, self._budget.following)

    def _equip(self, node: int) -> None:
        """Open a situation if need be, and let it choose among all of its side's likely actions."""
        graph, repertoire = self._graph, self._repertoire
        situation = graph.situations[node]
        if node not in graph.tried:
            self._landmarks |= self._likeness.landmarks(situation)
        self._add(node, repertoire.likely(situation, not self._is_rough).items())
        if self._is_rough or not any(self._model.reserves):
            return
        for action, move in list(graph.tried[node].items()):
            if move in self._unanswered and move in self._chosen:
                graph.add_move(node, action, repertoire.defences(situation, action, spending=True))
            if node in self._examined and self._regrets.get(move, inf) < 0.2:
                self._add(node, ((way, 0.0) for way in repertoire.with_points(situation.side, action)))

    def _add(self, node: int, actions: Iterable[tuple[int, float]]) -> None:
        """Each action comes with the share of the situation's visits that is expected of it."""
        graph, situation = self._graph, self._graph.situations[node]
        for action, share in actions:
            if (node, action) in self._pruned and share < 0.25:
                continue
            if action not in (tried := graph.tried.get(node, ())) and len(tried) < MOST_MOVES:
                spending = not self._is_rough and share != 0.02
                move = graph.add_move(node, action, self._repertoire.defences(situation, action, spending))
                if move is None:
                    self._pruned.add((node, action))
                    continue
                if not spending and action != PASSING:
                    self._unanswered.add(move)
                for target, chance in list(graph.after(move)) if share != 0.02 else ():
                    self._flow(target, self._visits[node] * share * chance)

    def _flow(self, node: int, visits: float) -> None:
        """Pass expected visits on, as far as the next situations."""
        graph, flowing = self._graph, [(node, visits)]
        while flowing:
            node, visits = flowing.pop()
            if visits > UNSEEN and node > n.DRAW:
                self._visits[node] += visits
                if node not in graph.situations:
                    flowing += [
                        (target, 0.98 * visits * chance) for target, chance in self._solver.onward(node)
                    ]
                elif node not in graph.tried:
                    heapq.heappush(self._waiting, (-self._urgency(node), node))
