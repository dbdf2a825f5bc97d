"""What the rest of a turn would cost the foe in HP, and how the hardest turn begins."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from itertools import islice

from passado.core.input.phrases import Phrase
from passado.core.state import AnyView, Moment
from passado.engine.model.model import PASSING, Model
from passado.engine.policy.actions import Blow
from passado.engine.policy.sketches import Sketches

LONGEST_TURN = 5
"""The most actions in one turn: let go, draw, two blows and a special move."""
SHORTLIST = 3
"""Of the blows that a fresh fighter has, only the hardest few are weighed again as stances change."""
HASTE = 0.001
"""The share of its harm that a blow loses for each action before it, so an idle action never ties."""
WELL_ARMED = 0.6
"""Someone who can still do this share of their usual harm does not look for a weapon."""
EVEN = 1e-9


class Blows(Sketches):
    def __init__(self, model: Model, fresh: Mapping[int, AnyView], allowed: Callable[[Phrase], bool]) -> None:
        super().__init__(model, fresh, allowed)
        self.without = cache(lambda barred: Blows(model, fresh, self._barring(barred, allowed)))
        """These blows with one more action ruled out, whatever its drops."""
        self.as_actor, self._is_armed = cache(self._as_actor), cache(self._has_best_blow)
        self._merits, self._fresh_blows = cache(self._merits_of), cache(self._harms_alone)
        self._best_turn, self._harm = cache(self._hardest_turn), cache(self._harm_of)
        self._banded, self._firsts = cache(self._in_band), cache(self._first_ways)

    def best_turn(self, me: int, foe: int, length: int = LONGEST_TURN) -> tuple[float, int]:
        """The most harm that the rest of this turn can do, and the action that begins it."""
        if not self._facts[me].acts:
            return 0.0, PASSING
        return self._best_turn(*self._banded(me, self.as_target(foe, self._facts[me].kind)), length)

    def turn_harm(self, me: int, foe: int, action: int, length: int = LONGEST_TURN) -> float:
        """The most harm that the rest of this turn can do, if it goes on with this action."""
        return self._harm(me, foe, action, length)

    def merits(self, me: int, foe: int) -> dict[int, float]:
        """For each action less its drops: the harm of a turn that begins with it, between fresh fighters."""
        return self._merits(self.ready(me), self.ready(foe))

    def _barring(self, barred: int, allowed: Callable[[Phrase], bool]) -> Callable[[Phrase], bool]:
        return lambda action: allowed(action) and action.without(*self._names) != self._phrases[barred]

    def _as_actor(self, view: int) -> int:
        """Simplified, unless the fighter has lost the means of their best blow."""
        plain = self._as_plain_actor(view := self.unhurt(view))
        return plain if plain == view or self._is_armed(self.model.placed(plain, None)) else view

    def _has_best_blow(self, view: int) -> bool:
        model = self.model
        fresh, foe = model.together(self.ready(view), self._foe_of(self._facts[view].kind))
        view = model.likeliest_after(model.rested(model.withdrawn(view)), Moment.TURN_START)
        if not self._facts[view].acts:
            return True
        return self.best_turn(view, foe)[0] >= WELL_ARMED * self.best_turn(fresh, foe)[0]

    def _hardest_turn(self, me: int, foe: int, length: int) -> tuple[float, int]:
        most, best = 0.0, PASSING
        for action in self._shortlist(me, foe):
            if (harm := self._harm(me, foe, action, length)) > most + EVEN:
                most, best = harm, action
        return most, best

    def _shortlist(self, me: int, foe: int) -> list[int]:
        """The few blows that do most between fresh fighters, and all that they could not have tried."""
        merits, dropless = self.merits(me, foe), self.dropless
        offered = [action for action in self.offered(me, foe) if not self.is_errand(action)]
        known = sorted(
            (a for a in offered if merits.get(dropless(a), 0) > EVEN), key=lambda a: -merits[dropless(a)]
        )
        blows = set(islice(self.among(me, foe, known), SHORTLIST))
        return list(
            self.among(me, foe, (a for a in offered if a in blows or not blows or dropless(a) not in merits))
        )

    def _harm_of(self, me: int, foe: int, action: int, length: int) -> float:
        blow, later, onward = self.blow(me, foe, action), 0.0, defaultdict[tuple[int, int], float](float)
        for mine, theirs, chance in blow.after:
            if length > 1 and self._facts[mine].acts:
                onward[mine, self.as_target(theirs, self._facts[me].kind)] += chance
        for views, chance in onward.items():
            sequels = self._sequels(me, foe, blow, *views)
            later += chance * max([0.0, *[self._harm(*views, a, length - 1) for a in sequels]])
        return blow.harm + (1 - HASTE) * later

    def _sequels(self, me: int, foe: int, blow: Blow, mine: int, theirs: int) -> list[int]:
        """The same blow again, or the hardest few after a harmless step; and any attack that it opens."""
        dropless, harms = self.dropless, self._fresh_blows(self.ready(me), self.ready(foe))
        offered = [a for a in self.offered(mine, theirs) if self._phrases[a].verb not in self.untargeted]
        if blow.harm:
            usual = [a for a in offered if dropless(a) == dropless(blow.action)]
        else:
            usual = sorted((a for a in offered if harms.get(dropless(a))), key=lambda a: -harms[dropless(a)])
        new = self.among(mine, theirs, (a for a in offered if dropless(a) not in harms))
        return [
            *islice(self.among(mine, theirs, usual), SHORTLIST),
            *(a for a in new if a not in self.offered(me, foe) or not self.model.is_legal(me, foe, a)),
        ]

    def _in_band(self, me: int, foe: int) -> tuple[int, int]:
        """At the far end of their range band, unless they could do something that moves the actor."""
        model = self.model
        if not model.are_apart(me, foe) or (metres := model.gap(me, foe)) is None:
            return me, foe
        banded = model.placed(me, 0), model.placed(foe, model.band(metres, PASSING))
        moving = (a for a in self.offered(*banded) if model.game.changes_place(self._phrases[a]))
        return (me, foe) if any(self.among(me, foe, moving)) else banded

    # Between fresh fighters

    def _merits_of(self, me: int, foe: int) -> dict[int, float]:
        firsts = self._firsts(me, foe).items()
        return {plain: round(self.turn_harm(armed, foe, action), 9) for plain, (armed, action) in firsts}

    def _harms_alone(self, me: int, foe: int) -> dict[int, float]:
        """The harm of each action by itself, less its drops."""
        firsts = self._firsts(me, foe)
        return {plain: self.blow(armed, foe, action).harm for plain, (armed, action) in firsts.items()}

    def _first_ways(self, me: int, foe: int) -> dict[int, tuple[int, int]]:
        """For each action less its drops: a view in which it is legal, now or after a draw, and how."""
        ways: dict[int, tuple[int, int]] = {}
        for armed in me, *self.draws(me, foe).values():
            for action in self.legal(armed, foe):
                if not self.is_errand(action):
                    ways.setdefault(self.dropless(action), (armed, action))
        return ways
