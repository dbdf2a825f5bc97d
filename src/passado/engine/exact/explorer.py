"""Exploring a duel: every position that the rules can reach, with the bodies left to tables."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from passado.core.clock import Clock
from passado.core.input.phrases import PASS, Phrase
from passado.core.state import Moment
from passado.engine.exact.bodies import LOST, Bodies, Fate
from passado.engine.exact.graph import A_WINS, B_WINS, CHOOSES, DRAW, SUFFERS, Forms, Kind, Node, ends
from passado.engine.model.model import PASSING, Harms
from passado.engine.model.pairs import Facing, Pairs, Result, Tick
from passado.engine.model.states import NOBODY
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import Script

Pair = tuple[int, int]
"""The number of each side's body."""

_BETWEEN_LOOKS = 25
"""How many positions are opened, or harms dealt, before `watch` is called again."""


class Move(NamedTuple):
    """An action, and the foe's answers to it."""

    action: Phrase
    defences: tuple[Phrase, ...]
    node: int
    """The foe's choice among `defences`, or with only one, what follows."""


class Situation(NamedTuple):
    """A point where a fighter chooses an action. It stands for every pair of bodies of its forms."""

    facing: Facing
    clock: int
    side: int
    moves: list[Move]


class Explorer:
    """Builds the graph. Ask for the nodes to start from, then `explore`.

    A side with a script takes its actions from that, and still defends as well as it can.
    """

    def __init__(self, blows: Blows, scripts: Sequence[Script | None]) -> None:
        self.model, self._blows, self._scripts = blows.model, blows, scripts
        self.bodies = [Bodies(self.model, side) for side in (0, 1)]
        self.pairs = Pairs(self.model)
        self.nodes = ends()
        self.decisions: dict[int, Situation] = {}
        """By node."""
        self._known: dict[tuple[Any, ...], int] = {}
        self._situations: defaultdict[Forms, set[tuple[Facing, int]]] = defaultdict(set)
        # Breadth first, which shows soonest that a duel is too big.
        self._unopened = deque[int]()
        self._unfollowed: list[tuple[int, list[Tick]]] = []
        self._harmed: defaultdict[tuple[int, int, int], list[tuple[int, Facing, Harms, int]]]
        self._harmed = defaultdict(list)
        self._follow = cache(self._next_node)
        self._forms = cache(self._forms_of)
        self._plays = cache(self._work_out)

    def start_at(self, clock: Clock) -> int:
        """The node where the duel begins, with the fighters as the model has them."""
        views = (self.model.numbered(*fighter)[0] for fighter in enumerate(self.model.fighters))
        a, b = (NOBODY if self.model.facts[view].lost else view for view in views)
        return self._follow(self.pairs.facing(a, b), (), self.pairs.clock(clock))

    def explore(self, watch: Callable[[], None]) -> None:
        """Follow everything to its end. `watch` is called often, and may raise."""
        while True:
            watch()
            # Bodies come first, so that the count of positions is soon near the truth.
            if any(side.waiting for side in self.bodies):
                for side in self.bodies:
                    side.work(_BETWEEN_LOOKS)
            elif self._unopened or self._unfollowed:
                self._open_some()
            elif not self._follow_fates(watch):
                return

    def count(self, forms: Forms) -> int:
        """How many pairs of bodies have these forms."""
        return len(self.bodies[0].of_form[forms[0]]) * len(self.bodies[1].of_form[forms[1]])

    def situations(self) -> int:
        """The most ways found so far, for any one pair of forms, that the two can stand with one to act."""
        return max(map(len, self._situations.values()), default=0)

    def positions_foreseen(self) -> int:
        """Before merging, if every pair of bodies has that many situations."""
        a, b = (len(side.bodies) - 1 for side in self.bodies)
        return a * b * self.situations()

    def share_done(self) -> float:
        """Of the work found so far, which may yet grow."""
        done = len(self.decisions) - len(self._unopened) + sum(len(side.spreads) for side in self.bodies)
        waiting = len(self._unopened) + sum(len(side.waiting) for side in self.bodies)
        return done / (done + waiting + 1)

    def _next_node(self, facing: Facing, harms: Harms, clock: int, rounds: float = 0.0) -> int:
        """What comes next: a harm, the end, or whatever the clock brings."""
        while harms and facing[harms[0][0]] == NOBODY:
            harms = harms[1:]
        if harms:
            return self._harm(facing, harms, clock, rounds)
        if NOBODY in facing:
            return A_WINS if facing[0] != NOBODY else B_WINS if facing[1] != NOBODY else DRAW
        return self._onward(facing, clock, rounds)

    def _onward(self, facing: Facing, clock: int, rounds: float) -> int:
        """Run the clock to the next decision, harm or fall of the dice."""
        pairs, passed = self.pairs, set()
        while (side := pairs.deciding(facing, clock)) is None:
            if (facing, clock) in passed:
                return DRAW
            passed.add((facing, clock))
            rounds += pairs.clocks.listed[clock].moment is Moment.NEW_ROUND
            ticks = pairs.tick(facing, clock)
            if len(ticks) > 1:
                return self._fall_of_dice(self._forms(facing), rounds, ticks)
            _, facing, harms, clock = ticks[0]
            if harms:
                return self._follow(facing, harms, clock, rounds)
        key = ("position", facing, clock, rounds)
        if (node := self._known.get(key)) is None:
            node = self._add(key, Node(CHOOSES[side], self._forms(facing), [], rounds=rounds))
            self.decisions[node] = Situation(facing, clock, side, [])
            self._situations[self._forms(facing)].add((facing, side))
            self._unopened.append(node)
        return node

    def _fall_of_dice(self, forms: Forms, rounds: float, ticks: list[Tick]) -> int:
        key = ("ticks", forms, rounds, *ticks)
        if (node := self._known.get(key)) is None:
            node = self._add(key, Node(Kind.CHANCE, forms, [], tuple(t[0] for t in ticks), rounds=rounds))
            # Followed later, since the clock may come round to this very node.
            self._unfollowed.append((node, ticks))
        return node

    def _harm(self, facing: Facing, harms: Harms, clock: int, rounds: float) -> int:
        key = ("harm", facing, harms, clock, rounds)
        if (node := self._known.get(key)) is None:
            side, forms = harms[0][0], self._forms(facing)
            harm = self.bodies[side].harms[harms[0][1]]
            node = self._add(key, Node(SUFFERS[side], forms, [], harm=harm, rounds=rounds))
            self.bodies[side].meet(forms[side], harm)
            self._harmed[side, forms[side], harm].append((node, facing, harms[1:], clock))
        return node

    def _chance(self, forms: Forms, results: list[Result], clock: int) -> int:
        chances: dict[int, float] = {}
        for chance, facing, harms, _ in results:
            target = self._follow(facing, harms, clock)
            chances[target] = chances.get(target, 0.0) + chance
        if len(chances) == 1:
            return next(iter(chances))
        key = ("chance", forms, *chances.items())
        return self._known.get(key) or self._add(
            key, Node(Kind.CHANCE, forms, [*chances], (*chances.values(),))
        )

    def _defence(self, side: int, forms: Forms, targets: list[int]) -> int:
        if len(targets) == 1:
            return targets[0]
        key = ("defence", side, forms, *targets)
        return self._known.get(key) or self._add(key, Node(CHOOSES[side], forms, targets))

    def _add(self, key: tuple[Any, ...], node: Node) -> int:
        self._known[key] = number = len(self.nodes)
        self.nodes.append(node)
        return number

    def _open_some(self) -> None:
        while self._unfollowed:
            node, ticks = self._unfollowed.pop()
            self.nodes[node].targets.extend(self._follow(*tick[1:]) for tick in ticks)
        for _ in range(min(_BETWEEN_LOOKS, len(self._unopened))):
            node = self._unopened.popleft()
            facing, clock, side, moves = self.decisions[node]
            _, forms, targets, *_ = self.nodes[node]
            for action, defences, answers in self._plays(facing, side):
                if action is PASS:
                    target = self._follow(facing, (), self.pairs.advanced(clock))
                else:
                    target = self._defence(1 - side, forms, [self._chance(forms, b, clock) for b in answers])
                moves.append(Move(action, defences, target))
                targets.append(target)

    def _work_out(
        self, facing: Facing, side: int
    ) -> list[tuple[Phrase, tuple[Phrase, ...], list[list[Result]]]]:
        """Each action, with the defences against it and what can come of each."""
        model, me, foe = self.model, facing[side], facing[1 - side]
        listed, plays = model.phrases.listed, []
        for action in self._actions(me, foe, side):
            defences = () if action == PASSING else model.defences(me, foe, action).value
            results = [self.pairs.exchange(facing, side, action, defence) for defence in defences]
            plays.append((listed[action], tuple([listed[defence] for defence in defences]), results))
        return plays

    def _actions(self, me: int, foe: int, side: int) -> list[int]:
        """Passing is first: the solver starts from it, as it cannot loop."""
        model, blows = self.model, self._blows
        if script := self._scripts[side]:
            return [script.choose(me, foe)]
        first = model.advances(me, foe)[0] if model.must_press(me, foe) else PASSING
        offered = (
            action for action in model.candidates(me, foe).value if action != first and blows.allowed(action)
        )
        return [first, *blows.among(me, foe, offered)]

    def _forms_of(self, facing: Facing) -> Forms:
        facts = self.model.facts
        return self.bodies[0].forms[facts[facing[0]].form], self.bodies[1].forms[facts[facing[1]].form]

    def _reacted(self, facing: Facing, side: int, fate: Fate, clock: int) -> Facing:
        if fate.form == LOST:
            return (facing[0], NOBODY) if side else (NOBODY, facing[1])
        form = self.bodies[side].forms.listed[fate.form]
        return self.pairs.facing(
            *self.pairs.suffered(facing, side, form, fate.upshot, self.pairs.dealer(side, clock))
        )

    def _follow_fates(self, watch: Callable[[], None]) -> bool:
        """Give each harm a target for each fate found since, and say whether there were any."""
        found = False
        follow, reacted = self._follow, self._reacted
        for (side, form, harm), waiting in list(self._harmed.items()):
            fates = self.bodies[side].fates[form, harm].listed
            for node, facing, harms, clock in list(waiting):
                targets = self.nodes[node].targets
                if new := fates[len(targets) :]:
                    found = True
                    targets += [follow(reacted(facing, side, fate, clock), harms, clock) for fate in new]
            watch()
        return found
