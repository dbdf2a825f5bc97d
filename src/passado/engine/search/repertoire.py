"""Which few actions a situation gets, out of the many on the menu: those that have done best elsewhere.

This is the history heuristic of chess programs. It also keeps like situations on like terms. Otherwise a
fighter would seem to gain by steering toward those in which the foe has been given fewer moves.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from operator import add

from passado.core.line import is_move
from passado.engine.budget import Budget
from passado.engine.model.model import PASSING
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import Script
from passado.engine.search.chances import Chances
from passado.engine.search.graph import Situation
from passado.engine.search.traffic import Weighed
from passado.engine.search.watching import WEIGHED

SELDOM = 0.01
"""An action that is chosen in a smaller share of the decisions that offer it does not count as played."""
UNTRIED = 0.2
"""The share of visits that is expected of an action with no history, and of a move on the line."""


class Repertoire:
    def __init__(
        self, blows: Blows, scripts: Sequence[Script | None], chances: Chances, budget: Budget
    ) -> None:
        self._blows, self._model, self._scripts, self._budget = blows, blows.model, scripts, budget
        self._history: dict[tuple[int, int], Weighed] = {}
        """How each action has done, by side and by the action without its drops."""
        fresh = self._model.together(blows.fresh[0], blows.fresh[1])
        self._everyday = [{*map(self._verb, blows.legal(*views))} for views in (fresh, fresh[::-1])]
        self._spenders, self._spending = chances.spenders, chances.ways_to_spend
        self._likely = cache(self._likeliest)

    def learn(self, played: Iterable[tuple[int, int, Weighed]]) -> None:
        """Take in how each side's actions did. An action that is not among them keeps its old record."""
        news: dict[tuple[int, int], Weighed] = {}
        for side, action, sums in played:
            so_far = news.get(key := (side, self._blows.dropless(action)))
            news[key] = Weighed._make(map(add, so_far, sums)) if so_far else sums
        self._history |= news
        self._likely.cache_clear()

    def menu(self, situation: Situation) -> Iterator[int]:
        me, foe = situation.views
        return self._blows.among(me, foe, self._candidates(me, foe, situation.side))

    def likely(self, situation: Situation, spending: bool) -> dict[int, float]:
        """The actions that a situation should have, each with the share of visits that is expected of it."""
        return self._likely(*situation.views, situation.side, spending)

    def with_points(self, side: int, action: int) -> list[int]:
        return (
            []
            if action == PASSING or action in self._spenders or self._scripts[side]
            else self._spending(side, action)
        )

    def defences(self, situation: Situation, action: int, spending: bool) -> list[int]:
        if action == PASSING:
            return []
        plain = self._spenders.get(action, action)
        defences = self._model.defences(*situation.views, plain).value
        # Points go only behind the defence that is the best without them, of those that can take any.
        boosted = [each for each in defences if spending and self._spending(1 - situation.side, each)]
        if len(boosted) > 1 and (best := self._blows.defence(*situation.views, plain).value) in boosted:
            boosted = [best]
        return [
            *defences,
            *(way for defence in boosted for way in self._spending(1 - situation.side, defence)),
        ]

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
        known = [action for action in candidates if (side, blows.dropless(action)) in history]
        known.sort(key=lambda action: (self._share(side, action) <= SELDOM, self._regret(side, action)))
        taken: set[int] = set()
        for action in blows.among(me, foe, known):
            share = self._share(side, action)
            if share <= SELDOM and len(taken) >= self._budget.repertoire:
                break
            if share > 10 * SELDOM or blows.dropless(action) not in taken:
                shares[action] = max(share, 3 * SELDOM)
                taken.add(blows.dropless(action))
        others = (a for a in candidates if a not in known or is_move(model.phrases.listed[a]))
        new = list(blows.among(me, foe, others))
        # What the occasion has opened, such as a Choke, may show its worth only at the end of a line.
        opened = (
            a
            for a in reversed(candidates)
            if self._verb(a) not in self._everyday[side] and a not in self._spenders
        )
        for action in {self._verb(action): action for action in blows.among(me, foe, opened)}.values():
            shares.setdefault(action, UNTRIED)
        merits = blows.merits(me, foe)
        hardest = sorted(
            (a for a in candidates if merits.get(blows.dropless(a))), key=lambda a: -merits[blows.dropless(a)]
        )
        for action in islice(blows.among(me, foe, hardest), 1):
            shares.setdefault(action, 3 * SELDOM)
        if not history:
            new = self._first_guess(me, foe, new)
        shares |= dict.fromkeys(new, UNTRIED)
        if not (shares and (self._scripts[side] or model.must_press(me, foe))):
            shares[PASSING] = 3 * SELDOM if shares else 1.0
        return dict(sorted(shares.items(), key=lambda pair: pair[0] in self._spenders))

    def _first_guess(self, me: int, foe: int, legal: list[int]) -> list[int]:
        """Before any play has been watched: the hardest blow, and the first action of each verb."""
        firsts = {self._verb(action): action for action in reversed(legal)}
        hardest = self._blows.best_turn(me, foe, 2)[1]
        return [action for action in legal if action == hardest or action in firsts.values()]

    def _verb(self, action: int) -> str:
        return self._model.phrases.listed[action].verb

    def _share(self, side: int, action: int) -> float:
        sums = self._history.get((side, self._blows.dropless(action)))
        return sums.chosen * WEIGHED / sums.times if sums else 0.0

    def _regret(self, side: int, action: int) -> float:
        sums = self._history[side, self._blows.dropless(action)]
        return sums.regret / sums.times
