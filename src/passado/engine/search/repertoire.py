"""Which few actions a situation gets, out of the many on the menu: those that have done best elsewhere.

This is the history heuristic of chess programs. It also keeps like situations on like terms. Otherwise a
fighter would seem to gain by steering toward those in which the foe has been given fewer moves.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from passado.core.line import is_move
from passado.core.state import Moment
from passado.engine.budget import Budget
from passado.engine.model.model import PASSING
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import Script
from passado.engine.search.chances import Chances
from passado.engine.search.graph import Situation
from passado.engine.search.watching import WEIGHED

SWING = 0.2
SELDOM = 0.01
"""An action that is chosen in a smaller share of the decisions that offer it does not count as played."""
UNTRIED = 0.2
"""The share of visits that is expected of an action with no history, and of a move on the line."""


class Repertoire:
    def __init__(
        self, blows: Blows, scripts: Sequence[Script | None], chances: Chances, budget: Budget
    ) -> None:
        self._blows, self._model, self._scripts, self._budget = blows, blows.model, scripts, budget
        self._history: dict[tuple[int, int], tuple[float, float, float]] = {}
        """By side and bare action: how often it was chosen, its regret in all, and how often it was weighed."""
        self._stale: set[tuple[int, int]] = set()
        self._pinned, self._followed = set[tuple[int, int]](), set[int]()
        fresh = self._model.together(blows.fresh[0], blows.fresh[1])
        self._everyday = [{*map(self._verb, blows.legal(*views))} for views in (fresh, fresh[::-1])]
        self._plain, self._spending, self._likely = (
            chances.plain,
            chances.ways_to_spend,
            cache(self._likeliest),
        )

    def forget_history(self) -> None:
        """What is known of an action stands until there is news of it."""
        self._stale = set(self._history)
        self._likely.cache_clear()

    def note(self, side: int, action: int, chosen: float, regret: float, weighed: float) -> None:
        if (key := (side, self._blows.bare(action))) in self._stale or key not in self._history:
            self._stale.discard(key)
            self._history[key] = 0.0, 0.0, 0.0
        so_far = self._history[key]
        self._history[key] = so_far[0] + chosen * WEIGHED, so_far[1] + regret, so_far[2] + weighed

    def is_pinned(self, side: int, action: int) -> bool:
        return (side, self._blows.bare(action)) in self._pinned

    def turns_tables(self, situation: Situation, action: int, after: tuple[int, int]) -> bool:
        """Whether it leaves the foe as nothing has yet, and much less dangerous or easier to hurt.

        Such an action is offered everywhere from now on. It gains nothing until its line has been followed,
        since the situations there have stand-ins in which the foe's gun or shield is still whole.
        """
        model, side = self._model, situation.side
        before, now = (
            [model.likeliest_after(model.rested(view), Moment.TURN_START) for view in model.together(*views)]
            for views in (situation.views, (after[side], after[1 - side]))
        )
        if now[1] == before[1] or now[1] in self._followed or model.facts[now[1]].partners:
            return False
        (mine, theirs), (my_new, their_new) = (
            (self._blows.best_turn(me, foe, 2)[0], self._blows.best_turn(foe, me, 2)[0]) for me, foe in (before, now)
        )
        if their_new >= (1 - SWING) * theirs and (1 - SWING) * my_new <= mine:
            return False
        self._followed.add(now[1])
        self._pinned.add((side, self._blows.bare(action)))
        return True

    def menu(self, situation: Situation) -> Iterator[int]:
        me, foe = situation.views
        return self._blows.among(me, foe, self._candidates(me, foe, situation.side))

    def likely(self, situation: Situation, spending: bool) -> dict[int, float]:
        """Each with the share of visits that it is expected to have."""
        return self._likely(*situation.views, situation.side, spending)

    def with_points(self, side: int, action: int) -> list[int]:
        return (
            []
            if action == PASSING or action in self._plain or self._scripts[side]
            else self._spending(side, action)
        )

    def defences(self, situation: Situation, action: int, spending: bool) -> list[int]:
        if action == PASSING:
            return []
        defences = self._model.defences(*situation.views, self._plain.get(action, action)).value
        ways = (way for defence in defences for way in self._spending(1 - situation.side, defence))
        return [*defences, *ways] if spending else [*defences]

    def _candidates(self, me: int, foe: int, side: int) -> list[int]:
        if script := self._scripts[side]:
            return [action] if (action := script.choose(me, foe)) else []
        return [action for action in self._model.candidates(me, foe).value if self._blows.allowed(action)]

    def _likeliest(self, me: int, foe: int, side: int, spending: bool) -> dict[int, float]:
        blows, model, history = self._blows, self._model, self._history
        candidates, shares = self._candidates(me, foe, side), dict[int, float]()
        if spending and not self._scripts[side]:
            ways = (way for action in candidates for way in self._spending(side, action))
            candidates += [way for way in ways if self._share(side, way) > SELDOM]
        known = [action for action in candidates if (side, blows.bare(action)) in history]
        known.sort(key=lambda action: (self._share(side, action) <= SELDOM, self._regret(side, action)))
        taken: set[int] = set()
        for action in blows.among(me, foe, known):
            share = self._share(side, action)
            if share <= SELDOM and len(taken) >= self._budget.repertoire:
                break
            if share > 10 * SELDOM or blows.bare(action) not in taken:
                shares[action] = max(share, 3 * SELDOM)
                taken.add(blows.bare(action))
        others = (a for a in candidates if a not in known or is_move(model.phrases.listed[a]))
        new = [action for action in blows.among(me, foe, others)]
        # What the occasion has opened, such as a Choke, may show its worth only at the end of a line.
        opened = (
            a
            for a in reversed(candidates)
            if self._verb(a) not in self._everyday[side] and a not in self._plain
        )
        for action in {self._verb(action): action for action in blows.among(me, foe, opened)}.values():
            shares.setdefault(action, UNTRIED)
        merits = blows.merits(me, foe)
        blunt = sorted((a for a in candidates if merits.get(blows.bare(a))), key=lambda a: -merits[blows.bare(a)])
        pinned = (a for a in candidates if self.is_pinned(side, a))
        for action in *islice(blows.among(me, foe, blunt), 1), *blows.among(me, foe, pinned):
            shares.setdefault(action, 3 * SELDOM)
        if not history:
            new = self._first_guess(me, foe, new)
        shares |= dict.fromkeys(new, UNTRIED)
        if not (shares and (self._scripts[side] or model.must_press(me, foe))):
            shares[PASSING] = 3 * SELDOM if shares else 1.0
        return dict(sorted(shares.items(), key=lambda pair: pair[0] in self._plain))

    def _first_guess(self, me: int, foe: int, legal: list[int]) -> list[int]:
        """Before any play has been watched: the hardest blow, and the first action of each verb."""
        firsts = {self._verb(action): action for action in reversed(legal)}
        hardest = self._blows.best_turn(me, foe, 2)[1]
        return [action for action in legal if action == hardest or action in firsts.values()]

    def _verb(self, action: int) -> str:
        return self._model.phrases.listed[action].verb

    def _share(self, side: int, action: int) -> float:
        chosen, _, weighed = self._history.get((side, self._blows.bare(action)), (0.0, 0.0, 1.0))
        return chosen / weighed

    def _regret(self, side: int, action: int) -> float:
        _, regret, weighed = self._history[side, self._blows.bare(action)]
        return regret / weighed
