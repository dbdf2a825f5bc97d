"""Exploring a duel: every position that the rules can reach, with the bodies left to tables."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from passado.analysis.solver.bodies import LOST, Bodies, Fate, Numbering
from passado.analysis.solver.graph import A_WINS, B_WINS, CHOOSES, DRAW, SUFFERS, Forms, Kind, Node, ends
from passado.analysis.solver.scope import Scope
from passado.core.clock import Clock, start_round
from passado.core.dice import Dice
from passado.core.driver import IN_FIGHT, Field
from passado.core.enumerator import Enumerator
from passado.core.game import AnyGame
from passado.core.menu import Menu
from passado.core.phrases import PASS, Phrase
from passado.core.state import AnyView, Combatant, Moment, View

Views = tuple[int, int]
"""The number of each side's view. A fighter who has lost has the view `LOST`."""
Pair = tuple[int, int]
"""The number of each side's body."""
Harms = tuple[tuple[int, int], ...]
"""Harms yet to be suffered, each as a side and that side's number for it."""
Branch = tuple[float, Views, Harms]


class Move(NamedTuple):
    """An action, and the foe's answers to it."""

    action: Phrase
    defences: tuple[Phrase, ...]
    node: int
    """The foe's choice among `defences`, or with only one, what follows."""


class Position(NamedTuple):
    """A point where a fighter chooses an action. It stands for every pair of bodies of its forms."""

    views: Views
    clock: int
    side: int
    moves: list[Move]


class Explorer:
    """Builds the graph. Ask for the nodes to start from, then `explore`."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.game = scope, scope.game
        self._enumerator = Enumerator()
        self.names = [view.name for view, _ in scope.combatants]
        self.bodies = [Bodies(self.game, start, scope.until, self._enumerator) for start in scope.combatants]
        self.nodes = ends()
        self.positions: dict[int, Position] = {}
        """By node."""
        self.clocks = Numbering[Clock]()
        self.views: list[AnyView] = [View("", None, None, None)]
        self._form_of = [LOST]
        self._view_numbers: dict[tuple[int, int, Any], int] = {}
        self._known: dict[tuple[Any, ...], int] = {}
        self.in_turn: dict[tuple[Views, int], int] = {}
        """The node for each moment to act, by views and clock. If the turn is spent, it is what comes next."""
        self._positions_in = Counter[Forms]()
        self._unopened: list[int] = []
        self._later: list[tuple[int, Iterable[int]]] = []
        self._harmed: defaultdict[tuple[int, int, int], list[tuple[int, Views, Harms, int]]] = defaultdict(
            list
        )
        # Each of these is asked the same question many times over.
        self._plays = cache(self._plays_uncached)
        self._react = cache(self._react_uncached)
        self._onward = cache(self._onward_uncached)
        self._spent = cache(lambda view: self.game.spent(self.views[view]))
        a, b = (
            self._view(side, self.bodies[side].form_of[self.bodies[side].start], start.view.stance)
            for side, start in enumerate(scope.combatants)
        )
        self._start = a, b

    def start(self, first: int | None) -> int:
        """The node where the duel begins: with this side's turn, or by rolling initiative."""
        if first is None:
            return self.start_at(Clock())
        views = [view for view, _ in self.scope.combatants]
        return self.start_at(start_round(self.game, [views[first], views[1 - first]]))

    def start_at(self, clock: Clock) -> int:
        return self._follow(self._start, (), self.clocks[clock])

    def explore(self, watch: Callable[[], None]) -> None:
        """Follow everything to its end. `watch` is called often, and may raise."""
        while True:
            watch()
            if self._unopened or self._later:
                self._open_some()
            elif not any([bodies.work(200) for bodies in self.bodies]) and not self._follow_fates(watch):  # noqa: C419
                return

    def forms(self, views: Views) -> Forms:
        return self._form_of[views[0]], self._form_of[views[1]]

    def pairs(self, forms: Forms) -> int:
        """How many pairs of bodies have these forms."""
        return len(self.bodies[0].of_form[forms[0]]) * len(self.bodies[1].of_form[forms[1]])

    def positions_so_far(self) -> int:
        return sum(count * self.pairs(forms) for forms, count in self._positions_in.items())

    def share_done(self) -> float:
        """Of the work found so far, which may yet grow."""
        done = len(self.positions) - len(self._unopened) + sum(len(side.results) for side in self.bodies)
        waiting = len(self._unopened) + sum(len(side.waiting) for side in self.bodies)
        return done / (done + waiting + 1)

    def find(self, combatants: Sequence[Combatant], clock: Clock) -> tuple[int, list[Move], Pair] | None:
        """The position and bodies nearest to those of a live fight, in which either fighter may be listed first."""
        views, pair = [], []
        by_name = {combatant.view.name: combatant for combatant in combatants}
        for side, (name, bodies) in enumerate(zip(self.names, self.bodies, strict=True)):
            view, body = by_name[name]
            if not (number := bodies.nearest(body)):
                return None
            pair.append(number)
            views.append(self._view(side, bodies.form_of[number], view.stance))
        moment = (views[0], views[1]), self.clocks[clock]
        node = self.in_turn.get(moment)
        return None if node is None else (node, self.moves(node, *moment), (pair[0], pair[1]))

    def moves(self, node: int, views: Views, clock: int) -> list[Move]:
        """What can be done at a moment of `in_turn`. A spent turn can only be passed."""
        return (
            self.positions[node].moves if self._deciding(views, clock) is not None else [Move(PASS, (), node)]
        )

    # Nodes

    def _add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def _follow(self, views: Views, harms: Harms, clock: int, rounds: float = 0.0) -> int:
        """The node for what comes next: a harm, the end, or whatever the clock brings."""
        while harms and views[harms[0][0]] == LOST:
            harms = harms[1:]
        if harms:
            return self._harm(views, harms, clock, rounds)
        if LOST in views:
            return A_WINS if views[0] != LOST else B_WINS if views[1] != LOST else DRAW
        node = self._onward(views, clock, rounds)
        if self.clocks.listed[clock].moment is Moment.ACT:
            self.in_turn[views, clock] = node
        return node

    def _onward_uncached(self, views: Views, clock: int, rounds: float) -> int:
        """Run the clock to the next decision, harm or fall of the dice."""
        passed = set()
        while (side := self._deciding(views, clock)) is None:
            if (views, clock) in passed:
                return DRAW
            passed.add((views, clock))
            now = self.clocks.listed[clock]
            if now.moment is Moment.TURN_START:
                rounds += 1 / len(now.turns)
            ticks = self._tick(views, now)
            if len(ticks) > 1:
                return self._timely_chance(views, clock, rounds, ticks)
            _, views, harms, clock = ticks[0]
            if harms:
                return self._follow(views, harms, clock, rounds)
        key = ("decide", views, clock, rounds)
        if (node := self._known.get(key)) is None:
            node = self._known[key] = self._add(Node(CHOOSES[side], self.forms(views), [], rounds=rounds))
            self.positions[node] = Position(views, clock, side, [])
            self.in_turn[views, clock] = node
            self._positions_in[self.forms(views)] += 1
            self._unopened.append(node)
        return node

    def _timely_chance(
        self, views: Views, clock: int, rounds: float, ticks: list[tuple[float, Views, Harms, int]]
    ) -> int:
        key = ("tick", self.forms(views), rounds, *ticks)
        if (node := self._known.get(key)) is None:
            chances = tuple(tick[0] for tick in ticks)
            node = self._known[key] = self._add(Node(Kind.CHANCE, key[1], [], chances, rounds=rounds))
            # Followed later, since the clock may come round to this very node.
            self._later.append((node, (self._follow(*tick[1:]) for tick in ticks)))
        return node

    def _harm(self, views: Views, harms: Harms, clock: int, rounds: float) -> int:
        key = ("harm", views, harms, clock, rounds)
        if (node := self._known.get(key)) is None:
            (side, harm), forms = harms[0], self.forms(views)
            node = self._known[key] = self._add(Node(SUFFERS[side], forms, [], harm=harm, rounds=rounds))
            self.bodies[side].meet(forms[side], harm)
            self._harmed[side, forms[side], harm].append((node, views, harms[1:], clock))
        return node

    def _branch(self, forms: Forms, branches: list[Branch], clock: int) -> int:
        chances: dict[int, float] = {}
        for chance, views, harms in branches:
            target = self._follow(views, harms, clock)
            chances[target] = chances.get(target, 0.0) + chance
        if len(chances) == 1:
            return next(iter(chances))
        key = ("chance", forms, *chances.items())
        if (node := self._known.get(key)) is None:
            node = self._known[key] = self._add(Node(Kind.CHANCE, forms, [*chances], (*chances.values(),)))
        return node

    def _choice(self, side: int, forms: Forms, targets: list[int]) -> int:
        if len(targets) == 1:
            return targets[0]
        key = ("choice", side, forms, *targets)
        if (node := self._known.get(key)) is None:
            node = self._known[key] = self._add(Node(CHOOSES[side], forms, targets))
        return node

    def _open_some(self) -> None:
        while self._later:
            node, targets = self._later.pop()
            self.nodes[node].targets.extend(targets)
        for _ in range(min(20, len(self._unopened))):
            node = self._unopened.pop()
            views, clock, side, moves = self.positions[node]
            forms = self.nodes[node].forms
            for action, defences, answers in self._plays(views, side):
                if action is PASS:
                    target = self._follow(views, (), self.clocks[self.clocks.listed[clock].advanced()])
                else:
                    target = self._choice(1 - side, forms, [self._branch(forms, b, clock) for b in answers])
                moves.append(Move(action, defences, target))
            self.nodes[node].targets.extend(move.node for move in moves)

    def _follow_fates(self, watch: Callable[[], None]) -> bool:
        """Give each harm a target for each fate found since, and say whether there were any."""
        found = False
        for (side, form, harm), waiting in list(self._harmed.items()):
            fates = self.bodies[side].fates[form, harm].listed
            for node, views, harms, clock in list(waiting):
                targets = self.nodes[node].targets
                if new := fates[len(targets) :]:
                    found = True
                    targets += [self._follow(self._react(views, side, fate), harms, clock) for fate in new]
            watch()
        return found

    # The rules

    def _view(self, side: int, form: int, stance: Any) -> int:
        if form == LOST:
            return LOST
        numbers = self._view_numbers
        if (number := numbers.get((side, form, stance))) is None:
            name, sheet = self.scope.combatants[side].view[:2]
            view = View(name, sheet, self.bodies[side].forms[form], stance)
            essence = self.game.essence(view)
            if (number := numbers.get((side, form, essence))) is None:
                number = numbers[side, form, essence] = len(self.views)
                self.views.append(view._replace(stance=essence))
                self._form_of.append(form)
            numbers[side, form, stance] = number
        return number

    def _taking(self, views: Views, a: Any, b: Any) -> Views:
        """The same forms in other stances."""
        return self._view(0, self._form_of[views[0]], a), self._view(1, self._form_of[views[1]], b)

    def _numbered(self, harms: Iterable[tuple[str, Any]]) -> Harms:
        sides = [(self.names.index(name), harm) for name, harm in harms]
        return tuple([(side, self.bodies[side].harms[harm]) for side, harm in sides])

    def _field(self, views: Views, clock: Clock) -> Field:
        return Field(self.game, (self.views[views[0]], self.views[views[1]]), clock)

    def _deciding(self, views: Views, clock: int) -> int | None:
        now = self.clocks.listed[clock]
        if now.moment is not Moment.ACT:
            return None
        side = self.names.index(now.name)
        return None if self._spent(views[side]) or not self._field(views, now).acting else side

    def _tick(self, views: Views, clock: Clock) -> list[tuple[float, Views, Harms, int]]:
        ticked = self._enumerator.chances(_tick, self.game, self.views[views[0]], self.views[views[1]], clock)
        return [
            (weight / ticked.total, self._taking(views, a, b), self._numbered(harms), self.clocks[after])
            for (a, b, harms, after), weight in ticked.weights.items()
        ]

    def _plays_uncached(
        self, views: Views, side: int
    ) -> list[tuple[Phrase, tuple[Phrase, ...], list[list[Branch]]]]:
        """Each action, its defences, and what can come of each defence."""
        menu = Menu(self.game, self.views[views[side]], self.views[views[1 - side]], IN_FIGHT)
        plays = []
        for action in self.scope.actions(side, menu):
            defences = tuple(menu.defences(action)) if action is not PASS else ()
            plays.append((action, defences, [self._exchange(views, side, menu, action, d) for d in defences]))
        return plays

    def _exchange(self, views: Views, side: int, menu: Menu, action: Phrase, defence: Phrase) -> list[Branch]:
        scene = menu.scene_for(action, defence)
        outcomes = self._enumerator.chances(self.game.exchange, menu.me, menu.foe, scene, action, defence)
        branches = []
        for (_, me, foe, harms, _), weight in outcomes.weights.items():
            after = self._taking(views, foe, me) if side else self._taking(views, me, foe)
            branches.append((weight / outcomes.total, after, self._numbered(harms) if harms else ()))
        return branches

    def _react_uncached(self, views: Views, side: int, fate: Fate) -> Views:
        forms = list(self.forms(views))
        if fate.form == LOST:
            return (views[0], LOST) if side else (LOST, views[1])
        if fate.upshot is None and fate.form == forms[side]:
            return views
        forms[side] = fate.form
        field = self._field(views, Clock())
        field.react(self.names[side], self.bodies[side].forms[fate.form], fate.upshot)
        a, b = (view.stance for view in field.views.values())
        return self._view(0, forms[0], a), self._view(1, forms[1], b)


def _tick(dice: Dice, game: AnyGame, a: AnyView, b: AnyView, clock: Clock) -> tuple[Any, Any, Any, Clock]:
    field = Field(game, (a, b), clock)
    harms = tuple(field.tick(dice))
    return field.views[a.name].stance, field.views[b.name].stance, harms, field.clock
