"""The part of a duel that the search has met: its situations, and the moves tried in each.

A situation leaves out all that the grid holds. Wounds and points change the chances of an exchange, but
seldom what can come of it. So each move is worked out plainly, and `chances` supplies the rest.
"""

from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from passado.core.clock import Clock
from passado.core.state import Moment
from passado.engine.model.model import PASSING, UNDEFENDED, Harms
from passado.engine.model.numbering import Numbering
from passado.engine.model.pairs import Facing, Pairs
from passado.engine.policy.actions import Actions
from passado.engine.search import values as n
from passado.engine.search.chances import Chances, Odds
from passado.engine.search.grid import LOST, Conditions, Fate

Pair = tuple[int, int]


class Situation(NamedTuple):
    """A point where a fighter chooses an action."""

    facing: Facing
    conditions: Pair
    clock: int
    side: int

    @property
    def views(self) -> Pair:
        """The mover's, and the foe's."""
        return self.facing[self.side], self.facing[1 - self.side]


class Suffering(NamedTuple):
    """A point where the first of some harms is suffered."""

    facing: Facing
    conditions: Pair
    clock: int
    harms: Harms


class SearchPairs(Pairs):
    """Stances are cut down to their essence, and places are dropped once both fighters will stay in reach."""

    def __init__(self, actions: Actions) -> None:
        model = actions.model
        super().__init__(model, cache(lambda view: model.taking(view, model.game.essence(model.views[view]))))
        self._placed = cache(self._with_places_that_matter)
        self._order_matters = model.game.initiative_each_round or _is_refreshed_by_round(actions)

    def clock(self, clock: Clock) -> int:
        """Where the two simply take turns, it does not matter which of them began the round."""
        if len(clock.turns) == len(set(clock.turns)) == 2 and not self._order_matters:
            names = tuple(self.model.names)
            clock = Clock(names, names, clock.moment, names.index(clock.name))
        return super().clock(clock)

    def facing(self, a: int, b: int) -> Facing:
        return self._placed(a, b) if self.model.on_line else (self.plain(a), self.plain(b))

    def _with_places_that_matter(self, a: int, b: int) -> Facing:
        model, leaves, views = self.model, self.model.game.may_break_off, self.model.views
        if not any(
            model.are_apart(me, foe) or self._has_moved(me) or leaves(views[me], views[foe])
            for me, foe in ((a, b), (b, a))
        ):
            a, b = model.together(a, b)
        return super().facing(a, b)

    def _has_moved(self, view: int) -> bool:
        """Whether the fighter has moved lately enough for a charge or the like to count."""
        model = self.model
        later = model.likeliest_after(model.rested(view), Moment.TURN_START)
        return model.facts[view].footing != model.facts[later].footing


def _is_refreshed_by_round(actions: Actions) -> bool:
    """Whether the end of a round changes a fighter who has acted, as it does by refilling Action Points."""
    model = actions.model
    fresh = model.together(actions.fresh[0], actions.fresh[1])
    return any(
        model.rested(after) != model.likeliest_after(after, Moment.TURN_END)
        for me, foe in (fresh, fresh[::-1])
        for action in actions.legal(me, foe)
        for after, _, _ in actions.blow(me, foe, action).after
    )


class Graph:
    """A situation is open once it has moves."""

    def __init__(self, actions: Actions) -> None:
        self.model = model = actions.model
        self.pairs = SearchPairs(actions)
        self.conditions = [Conditions(model, side) for side in (0, 1)]
        self.kinds = [n.ENDED] * len(n.ENDS)
        self.situations: dict[int, Situation] = {}
        self.sufferings: dict[int, Suffering] = {}
        self.tried: dict[int, dict[int, int]] = {}
        """Each open situation's moves, by action. A fall of the dice has one, for a pass."""
        self.moves, self.replies, self.edges = array("i"), array("i"), array("i")
        """Flat, in the columns of `Values`."""
        self.chances = Chances(model)
        self.follow, self.after_fate = cache(self._next_node), cache(self._after_fate)
        self._targets = cache(self._plain_targets)
        self._nodes = Numbering[object]()
        assert [self._nodes[end] for end in n.ENDS] == [*n.ENDS]
        self._unfollowed: list[tuple[int, Facing, Pair, int]] = []

    @property
    def work(self) -> int:
        """How many exchanges the graph holds."""
        return len(self.replies) // 4

    def add_move(self, node: int, action: int, defences: Sequence[int]) -> int | None:
        """The new move takes the place of any that the situation had for this action.

        Points that change no chance are not spent, so an action or a defence with those is left out.
        """
        facing, conditions, clock, side = self.situations[node]
        if action == PASSING:
            target = self.follow(facing, conditions, (), self.pairs.advanced(clock))
            return self._add_move(node, PASSING, side, [(UNDEFENDED, self.chances.fixed((1.0,)), [target])])
        replies, spenders = [], self.chances.spenders
        for defence in defences:
            odds, targets = self._targets(node, spenders.get(action, action), spenders.get(defence, defence))
            if action in spenders or defence in spenders:
                if not (boosted := self.chances.with_points(odds, action, defence)):
                    continue
                odds = boosted
            replies.append((defence, odds, targets))
        if action in spenders and all(
            odds.is_idle for defence, odds, _ in replies if defence not in spenders
        ):
            return None
        return self._add_move(node, action, side, replies)

    def after(self, move: int) -> Iterator[tuple[int, float]]:
        """Where a move leads against each reply that spends nothing, with the chance under that reply."""
        for reply in range(self.moves[4 * move + n.FROM], self.moves[4 * move + n.TO]):
            if not self.replies[4 * reply + n.COST]:
                for edge in range(self.replies[4 * reply + n.FROM], self.replies[4 * reply + n.TO]):
                    yield (
                        self.edges[4 * edge + n.TARGET],
                        self.chances.usual[self.edges[4 * edge + n.CHANCES]],
                    )

    def follow_dice(self) -> None:
        """A fall of the dice is followed later, since the clock may come round to that very node."""
        while self._unfollowed:
            node, facing, conditions, clock = self._unfollowed.pop()
            ticks = self.pairs.tick(facing, clock)
            targets = [self.follow(tick.facing, conditions, tick.harms, tick.clock) for tick in ticks]
            odds = self.chances.fixed(tuple(tick.chance for tick in ticks))
            self._add_move(node, PASSING, 0, [(UNDEFENDED, odds, targets)])

    def _plain_targets(self, node: int, action: int, defence: int) -> tuple[Odds, list[int]]:
        facing, conditions, clock, side = self.situations[node]
        odds, branches = self.chances.of(facing, conditions, side, action, defence)
        results = self.pairs.results(facing, side, branches)
        return odds, [self.follow(after, conditions, harms, clock) for _, after, harms, _ in results]

    def _next_node(self, facing: Facing, conditions: Pair, harms: Harms, clock: int) -> int:
        """What comes next: a harm, a decision or a fall of the dice."""
        pairs, passed = self.pairs, set()
        while not harms:
            if (side := pairs.deciding(facing, clock)) is not None:
                node = self._number(situation := Situation(facing, conditions, clock, side), side)
                self.situations[node] = situation
                return node
            if (facing, clock) in passed:
                return n.DRAW
            passed.add((facing, clock))
            if len(ticks := pairs.tick(facing, clock)) > 1:
                if (key := (facing, conditions, clock)) not in self._nodes:
                    self._unfollowed.append((self._number(key, n.CHANCE), *key))
                return self._nodes[key]
            _, facing, harms, clock = ticks[0]
        node = self._number(
            suffering := Suffering(facing, conditions, clock, harms), n.A_SUFFERS + harms[0][0]
        )
        self.sufferings[node] = suffering
        return node

    def _after_fate(
        self, facing: Facing, before: Pair, clock: int, side: int, later: Harms, fate: Fate
    ) -> int:
        condition, upshot = fate
        if condition == LOST:
            return n.A_WINS if side else n.B_WINS
        pairs, form = self.pairs, self.conditions[side].forms[condition]
        facing = pairs.facing(*pairs.suffered(facing, side, form, upshot, pairs.dealer(side, clock)))
        return self.follow(facing, (before[0], condition) if side else (condition, before[1]), later, clock)

    def _number(self, key: object, kind: int) -> int:
        if (node := self._nodes[key]) == len(self.kinds):
            self.kinds.append(kind)
        return node

    def _add_move(self, node: int, action: int, side: int, replies: list[tuple[int, Odds, list[int]]]) -> int:
        first = self.work
        for defence, odds, targets in replies:
            start = len(self.edges) // 4
            for row, (outcome, spent_a, spent_b) in enumerate(odds.edges, odds.first_row):
                self.edges.extend((targets[outcome], row, spent_a, spent_b))
            self.replies.extend((start, start + len(odds.edges), defence, odds.costs[1 - side]))
        self.moves.extend((first, self.work, action, max([odds.costs[side] for _, odds, _ in replies])))
        move = self.tried.setdefault(node, {})[action] = len(self.moves) // 4 - 1
        return move
