"""Which situations a coarse duel opens next, and which moves each of them gets or loses."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import exp, inf

from passado.core.line import is_move
from passado.engine.budget import Budget
from passado.engine.model.model import PASSING
from passado.engine.progress import Pulse
from passado.engine.search import values as n
from passado.engine.search.likeness import FLEETING as FAR
from passado.engine.search.repertoire import Repertoire
from passado.engine.search.solving import Solver
from passado.engine.search.traffic import MOST_MOVES, Traffic

UNLIKE = 10
"""In choosing what to open, a visit counts this many times if no open situation is like it."""
NEAR = 8
"""A situation whose stand-in is nearer than this is doubted only in proportion."""
UNSEEN = 1e-3
"""A line of play with fewer visits in a fight than this is not followed."""
FOLLOWED = 4
"""How many decisions are followed after a move in doubt, to see whether it leads anywhere new."""
FADING = 0.98
"""What is left of expected visits after each step, so that they die out in a loop."""


class Frontier:
    def __init__(self, solver: Solver, repertoire: Repertoire, budget: Budget) -> None:
        self._solver, self._graph, self._model = solver, solver.graph, solver.graph.model
        self._repertoire, self._budget = repertoire, budget
        self.traffic = Traffic()
        self.visits: defaultdict[int, float] = defaultdict(float)
        """Each node's visits in a fight: as last watched, or as expected if the node has been added since."""
        self._solved = solver
        """The solver whose play was last watched."""
        self._regrets: dict[int, float] = {}
        self._waiting: list[tuple[float, int]] = []
        self._examined, self._examined_sorts = set[int](), set[object]()
        self._short_of_replies: set[int] = set()
        """The moves that lack the defences that spend points."""
        self._boosted: set[tuple[int, int]] = set()
        """Each side's actions that have been tried with points behind them."""
        self._pruned: set[tuple[int, int]] = set()
        self._landmarks, self._surveyed = set[object](), 0
        self._spends = False

    def start_from(self, nodes: Sequence[int]) -> None:
        """Moves that were given up get another hearing, since play from here may show their worth."""
        self._pruned.clear()
        self._examined_sorts.clear()
        self.expect(nodes, 1 / len(nodes))

    def expect(self, nodes: Sequence[int], visits: float) -> None:
        for node in nodes:
            self._flow(node, visits)

    def note(self, traffic: Traffic) -> None:
        graph, self._solved, self.traffic = self._graph, self._solver, traffic
        self.visits = defaultdict(float, traffic.visits)
        self._regrets |= {move: sums.regret / sums.times for move, sums in traffic.weighed.items()}
        self._repertoire.learn(
            (graph.situations[node].side, action, traffic.weighed[move])
            for node in self._solver.opened
            for action, move in graph.tried[node].items()
            if move in traffic.weighed
        )
        for node in self._solver.opened:
            self._prune(node)
        closed = (node for node in self.visits if self._solver.stand_ins.get(node, (0, 0))[1])
        self._waiting = sorted((-self._urgency(node), node) for node in closed)

    def has_doubts(self) -> bool:
        """Whether a busy situation is unopened, has an untried menu, or has a move that may be misjudged."""
        budget = self._budget
        return (
            any(-urgency > budget.urgent for urgency, _ in self._waiting[:1])
            or bool(self._unexamined(budget.main_line))
            or self._unanswered() > budget.sideline / 2
            or any(visits > budget.sideline for visits in self._doubted(budget.sideline).values())
        )

    def _unanswered(self) -> float:
        """How often a fight has a move against which the foe has yet to be offered their points."""
        weighed, short = self.traffic.weighed, self._short_of_replies
        return sum(weighed[move].chosen for move in short & weighed.keys()) / self._budget.watched

    def extend(self, solver: Solver, iterations: int, pulse: Pulse) -> None:
        """Add one iteration's situations and moves. `iterations` counts those that have gone before."""
        graph, budget, self._solver = self._graph, self._budget, solver
        self._spends = iterations >= budget.rough_iterations and any(self._model.reserves)
        for node in self._busiest():
            self._equip(node)
        for node, visits in self._doubted(budget.sideline / 2).items():
            self._flow(node, visits)
        widening = max(budget.widening, min(budget.growth * graph.work, budget.most_widening))
        self._open(self._likeliest(), graph.work + (widening if iterations else widening // 5), pulse)
        limit = graph.work + budget.examining
        for node in self._unexamined(
            budget.main_line if iterations > budget.rough_iterations else budget.unexamined
        ):
            if graph.work < limit:
                pulse()
                self._examine(node)
        self._open(self._landmarks_met(), graph.work + budget.widening, pulse)
        if iterations == budget.rough_iterations - 1:
            self._open(self._oldest(), budget.least_work, pulse)

    # Which situations to open

    def _open(self, nodes: Iterable[int], limit: float, pulse: Pulse) -> None:
        for node in nodes if self._graph.work < limit else ():
            pulse()
            self._equip(node)
            if self._graph.work >= limit:
                return

    def _likeliest(self) -> Iterable[int]:
        """The unopened situations, the most urgent first. Opening one may add others to the queue."""
        while self._waiting:
            urgency, node = heapq.heappop(self._waiting)
            if -urgency > self._budget.unvisited and node not in self._graph.tried:
                yield node

    def _landmarks_met(self) -> Iterable[int]:
        """Situations with a weighty trait that no open one has, whether or not play goes there.

        A hold looks worthless until it has been followed to its end, so play would never lead there.
        """
        situations, landmarks = self._graph.situations, self._solver.likeness.landmarks
        self._solver.complete()
        while met := list(situations)[self._surveyed :]:
            for node in sorted(met, key=lambda node: -self.visits.get(node, 0)):
                if not landmarks(situations[node]) <= self._landmarks:
                    yield node
            self._surveyed += len(met)
            self._solver.complete()

    def _oldest(self) -> Iterable[int]:
        """Every unopened situation, in the order in which they were met, so that a small duel opens whole."""
        while closed := [node for node in self._graph.situations if node not in self._graph.tried]:
            yield from closed
            self._solver.complete()

    def _doubted(self, least: float) -> dict[int, float]:
        """Unopened situations that might change the best move of a busy one.

        Each has the visits that it would get, less the further behind the move that leads to it now seems.
        """
        graph, solved, doubted = self._graph, self._solved, defaultdict[int, float](float)
        tolls = dict(zip(solved.moves, solved.values.tolls[:, n.DOUBT].tolist(), strict=False))
        for node in self._busiest(least):
            reached = defaultdict[int, float](float)
            for move in graph.tried[node].values():
                regret = max(0, self._regrets.get(move, inf) - tolls.get(move, 0))
                if (visits := self.visits[node] * exp(-regret / self._budget.uncertainty)) > least:
                    for target, chance in self._targets(move).items():
                        reached[target] = max(reached[target], visits * chance)
            for target, visits in reached.items():
                for closed, more in self._unopened_after(target, visits, FOLLOWED):
                    doubted[closed] = max(doubted[closed], more)
        return doubted

    def _targets(self, move: int) -> dict[int, float]:
        chances = defaultdict[int, float](float)
        for after, chance in self._graph.after(move):
            chances[after] += chance
        return {after: chance / sum(chances.values()) for after, chance in chances.items()}

    def _unopened_after(self, node: int, visits: float, decisions: int) -> Iterator[tuple[int, float]]:
        """Where the usual line from a node leaves the open situations."""
        graph, solved = self._graph, self._solved
        if node <= n.DRAW or visits < self._budget.unvisited or not decisions:
            return
        if node not in graph.situations:
            for after, chance in solved.onward(node):
                yield from self._unopened_after(after, FADING * visits * chance, decisions)
        elif node not in graph.tried:
            yield node, visits * min(1, solved.stand_ins.get(node, (0, FAR))[1] / NEAR)
        elif (move := solved.usual_move(node)) is not None:
            for after, chance in self._targets(move).items():
                yield from self._unopened_after(after, visits * chance, decisions - 1)

    def _urgency(self, node: int) -> float:
        distance = self._solved.stand_ins.get(node, (0, FAR))[1]
        return self.visits[node] * (UNLIKE if distance >= FAR else distance > 0)

    def _flow(self, node: int, visits: float) -> None:
        """Pass expected visits on, as far as the next situations."""
        graph, flowing = self._graph, [(node, visits)]
        while flowing:
            node, visits = flowing.pop()
            if visits > UNSEEN and node > n.DRAW:
                self.visits[node] += visits
                if node not in graph.situations:
                    flowing += [
                        (after, FADING * visits * chance) for after, chance in self._solver.onward(node)
                    ]
                elif node not in graph.tried:
                    heapq.heappush(self._waiting, (-self._urgency(node), node))

    # Which moves a situation has

    def _busiest(self, least: float = UNSEEN) -> list[int]:
        graph, visits = self._graph, self.visits
        nodes = [node for node, count in visits.items() if count > least and node in graph.situations]
        return sorted((node for node in nodes if node in graph.tried), key=lambda node: -visits[node])

    def _unexamined(self, least: float) -> list[int]:
        """The busiest situation of each unexamined sort, if that sort has more visits than `least`."""
        sorts: defaultdict[object, list[int]] = defaultdict(list)
        for node in self._busiest():
            if (sort := self._sort(node)) not in self._examined_sorts:
                sorts[sort].append(node)
        visits = {nodes[0]: sum(self.visits[node] for node in nodes) for nodes in sorts.values()}
        return sorted((node for node in visits if visits[node] > least), key=lambda node: -visits[node])

    def _sort(self, node: int) -> object:
        """Situations in which the two stand alike have the same menu."""
        views = self._graph.situations[node].views
        return views if self._model.are_apart(*views) else self._model.together(*views)

    def _examine(self, node: int) -> None:
        """Try the whole menu."""
        self._examined.add(node)
        self._examined_sorts.add(self._sort(node))
        for action in self._repertoire.menu(self._graph.situations[node]):
            if (node, action) not in self._pruned:
                self._add(node, action, spends=False)

    def _equip(self, node: int) -> None:
        """Open a situation if need be, and let it choose among all of its side's likely actions."""
        graph, repertoire, situation = self._graph, self._repertoire, self._graph.situations[node]
        if node not in graph.tried:
            self._landmarks |= self._solver.likeness.landmarks(situation)
        self._offer(node, repertoire.likely(situation, self._spends))
        if not self._spends:
            return
        # This comes first, since a move that gets new replies loses its record.
        for action in self._worth_points(node):
            self._boosted.add((situation.side, action))
            self._offer(node, dict.fromkeys(repertoire.with_points(situation.side, action), 0.0))
        # Play turns to any move that the foe cannot yet spend points against, so a busy situation has none.
        is_busy = self.visits[node] > self._budget.sideline / 2
        for action, move in list(graph.tried[node].items()):
            if move in self._short_of_replies and (is_busy or move in self.traffic.chosen):
                graph.add_move(node, action, repertoire.defences(situation, action, spending=True))

    def _worth_points(self, node: int) -> list[int]:
        """The actions to try with points behind them, which may make a winner of a long shot.

        The main line tries the best action of every verb, and busy lines try their near misses. Whatever is
        played anywhere is tried at least once.
        """
        budget, tried, phrases = self._budget, self._graph.tried[node], self._model.phrases.listed
        if node not in self._examined and self.visits[node] < budget.sideline / 2:
            side, chosen = self._graph.situations[node].side, self.traffic.chosen
            return [a for a, move in tried.items() if move in chosen and (side, a) not in self._boosted]
        regrets = {
            action: self._regrets[move]
            for action, move in tried.items()
            if move in self._regrets and action not in self._graph.chances.spenders
        }
        best_first = sorted(regrets, key=regrets.__getitem__)
        best_by_verb = {phrases[action].verb: action for action in reversed(best_first)}
        long_shots = best_by_verb.values() if self.visits[node] > budget.sideline else ()
        return [action for action in best_first if regrets[action] < budget.near_miss or action in long_shots]

    def _offer(self, node: int, shares: Mapping[int, float]) -> None:
        """Each action comes with the share of the situation's visits that is expected of it."""
        total = max(1, sum(shares.values()))
        for action, share in shares.items():
            is_wanted = (node, action) not in self._pruned or share >= self._budget.favourite
            if is_wanted and (move := self._add(node, action, self._spends)) is not None:
                for target, chance in self._targets(move).items():
                    self._flow(target, self.visits[node] * share * chance / total)

    def _add(self, node: int, action: int, spends: bool) -> int | None:
        graph = self._graph
        if action in (tried := graph.tried.get(node, ())) or len(tried) >= MOST_MOVES:
            return None
        move = graph.add_move(node, action, self._repertoire.defences(graph.situations[node], action, spends))
        if move is None:
            self._pruned.add((node, action))
        elif not spends and action != PASSING and self._model.reserves[1 - graph.situations[node].side]:
            self._short_of_replies.add(move)
        return move

    def _prune(self, node: int) -> None:
        """Keep the few best moves, and the best with each verb and item, whose line may yet prove better."""
        tried, kept, sorts = self._graph.tried[node], self._budget.kept_moves, set[object]()
        if len(tried) <= kept:
            return
        # Of equals, the plainest comes first on a menu.
        for place, action in enumerate(sorted(tried, key=lambda a: round(self._regrets.get(tried[a], 0), 2))):
            phrase, move = self._model.phrases.listed[action], tried[action]
            is_kept = place < kept or move in self.traffic.chosen or move not in self._regrets
            if action not in self._graph.chances.spenders:
                is_kept = is_kept or phrase[:2] not in sorts or is_move(phrase)
                sorts.add(phrase[:2])
            if not is_kept:
                self._pruned.add((node, action))
                del tried[action]
