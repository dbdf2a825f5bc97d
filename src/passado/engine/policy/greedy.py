"""The play that does the most harm this turn. Only in trouble, or out of reach, does it look further."""

from collections.abc import Sequence
from functools import cache

from passado.core.line import is_move
from passado.core.state import Moment
from passado.engine.model.model import PASSING
from passado.engine.policy.actions import Blow
from passado.engine.policy.blows import EVEN, HASTE, LONGEST_TURN, Blows
from passado.engine.policy.script import Script

TURNS_AHEAD = 2
"""For how many turns what an action leaves behind is taken to last, such as a hold or a weapon picked up."""
RELIEF = 0.01
"""The worth of being rid of a condition, so that a fighter gets up when it costs nothing."""
GLANCE = 2
"""How many actions of a later turn are looked at: a step and a blow, or two blows."""
POT_SHOT = 0.2
"""An attack that does less than this share of one in reach is given up for a run."""
WORTH_A_MOVE = 1.02
"""A fighter moves only if that multiplies their harm by more than this."""


class Greedy(Script):
    def __init__(self, blows: Blows) -> None:
        super().__init__(blows)
        self._facts, self._phrases = self.model.facts, self.model.phrases.listed
        self._without = cache(lambda barred: Greedy(blows.without(barred)))
        self._best, self._prospect = cache(self._best_action), cache(self._best_turn_from_afar)
        self._chore_due, self._balance = cache(self._weigh_chores), cache(self._balance_of_harm)

    def ranked(self, me: int, foe: int, points: int, quarters: tuple[int, int]) -> Sequence[int]:
        blows, action = self.blows, self.best(me, foe)
        actions = [action] if is_move(self._phrases[action]) else [*self._free_cover(me, foe), action]
        if blows.areas(me, foe, action):
            actions += self._without(blows.dropless(action)).ranked(me, foe, points, quarters)
        return actions

    def best(self, me: int, foe: int) -> int:
        if self.model.are_apart(me, foe) and not self._facts[me].partners:
            return self._approach(me, foe)
        me, foe = self.model.together(me, foe)
        return self._best(me, foe) if self._facts[me].acts else PASSING

    def chore(self, me: int, foe: int) -> int:
        """Getting up, drawing or picking up, where it pays against this kind of foe."""
        model, blows = self.model, self.blows
        if model.rested(me) == blows.ready(me):
            return PASSING
        chore = self._chore_due(me, blows.ready(foe))
        return chore if chore and model.is_legal(me, foe, chore) else PASSING

    def _best_action(self, me: int, foe: int) -> int:
        best = self.blows.best_turn(me, foe)[1]
        if best == PASSING or self._facts[me].partners or not self.model.is_legal(me, foe, best):
            return self._way_out(me, foe)
        return self.chore(me, foe) or best

    def _free_cover(self, me: int, foe: int) -> list[int]:
        """The plainest way into cover, if it takes nothing from this turn's harm."""
        blows = self.blows
        if (way := next(blows.ways_to_cover(me, foe), None)) is None:
            return []
        after = self.model.aligned(*blows.blow(me, foe, way).after[0][:2])
        return [way] if blows.best_turn(*after)[0] >= blows.best_turn(me, foe)[0] - EVEN else []

    # Out of reach

    def _approach(self, me: int, foe: int) -> int:
        """Someone who has attacked, or cannot, closes if more can be done from nearer."""
        model, is_idle = self.model, self.model.game.is_idle(self.model.views[me])
        in_reach = self.blows.best_turn(*model.together(model.rested(me), foe))[0]
        harm, best = self._prospect(me, foe)
        if chore := self.rearming(me, foe, max(harm, POT_SHOT * in_reach)):
            return chore
        if best and harm >= POT_SHOT * in_reach and model.is_legal(me, foe, best):
            return best
        if not (advances := model.advances(me, foe)):
            return best or (self._way_out(me, foe) if is_idle else PASSING)
        is_content = (
            not is_idle
            and self._prospect(model.reloaded(model.rested(me)), foe)[0] * WORTH_A_MOVE >= in_reach > 0
        )
        return (
            self.rearming(me, foe, self.blows.best_turn(model.rested(me), foe)[0])
            if is_content
            else advances[0]
        )

    def rearming(self, me: int, foe: int, otherwise: float) -> int:
        """A reload or the like, if the turns after it do more than this one and they would do without."""
        model, blows = self.model, self.blows
        if not model.counts_rounds:
            return PASSING
        most, best = otherwise * (1 + TURNS_AHEAD) / TURNS_AHEAD, PASSING
        for chore in blows.among(
            me, foe, (a for a in blows.offered(me, foe) if self._phrases[a].verb in blows.readying)
        ):
            after = blows.blow(me, foe, chore).after[0][0]
            if (harm := blows.best_turn(model.rested(after), foe)[0]) > most:
                most, best = harm, chore
        return best

    def _best_turn_from_afar(self, me: int, foe: int) -> tuple[float, int]:
        """The most harm that the rest of this turn can do, with or without closing, and how it begins."""
        model, blows = self.model, self.blows
        if not model.are_apart(me, foe):
            return blows.best_turn(*model.together(me, foe))
        most, best = blows.best_turn(me, foe)
        for advance in model.advances(me, foe) if self._facts[me].acts else ():
            after = blows.blow(me, foe, advance).after
            harm = sum([chance * self._prospect(*model.aligned(*views))[0] for *views, chance in after])
            if harm > most * WORTH_A_MOVE:
                most, best = harm, advance
        return most, best

    # Getting out of trouble

    def _way_out(self, me: int, foe: int) -> int:
        """For someone in a hold, or unable to hurt: the best blow, or one of each other sort of action."""
        blows = self.blows
        merits, best = blows.merits(me, foe), blows.best_turn(me, foe)[1]
        others = (a for a in blows.offered(me, foe) if a == best or merits.get(blows.dropless(a), 0) <= EVEN)
        if best != PASSING:
            # Whoever can fight back has no time to handle items, and each would need a look ahead of its own.
            others = (a for a in others if a == best or not self._phrases[a].item)
        ways: dict[int, int] = {}
        for action in blows.among(me, foe, others):
            ways.setdefault(blows.dropless(action), action)
        return self._best_ahead(me, foe, list(ways.values()))

    def _weigh_chores(self, me: int, foe: int) -> int:
        """A relief that costs no harm; or else the chore that adds most to this turn and the next few."""
        blows, usual = self.blows, self.blows.legal(self.blows.ready(me), foe)
        new = (
            a for a in blows.offered(me, foe) if self._phrases[a].verb in blows.untargeted and a not in usual
        )
        if not (chores := list(blows.among(me, foe, new))):
            return PASSING
        harm = blows.best_turn(me, foe)[0]
        for chore in chores:
            is_free = blows.turn_harm(me, foe, chore, LONGEST_TURN + 1) >= (1 - HASTE) * harm - EVEN
            if is_free and self._relief(me, blows.blow(me, foe, chore)):
                return chore
        most, best = harm + TURNS_AHEAD * self._next_turn(me, foe), PASSING
        for chore in chores:
            after = blows.blow(me, foe, chore).after
            later = sum([chance * self._next_turn(mine, foe) for mine, _, chance in after])
            if (value := blows.turn_harm(me, foe, chore) + TURNS_AHEAD * later) > most + EVEN:
                most, best = value, chore
        return best

    def _next_turn(self, me: int, foe: int) -> float:
        """The harm that my next turn would do."""
        me = self.model.likeliest_after(self.model.rested(me), Moment.TURN_START)
        return self.blows.best_turn(me, foe, GLANCE)[0]

    def _best_ahead(self, me: int, foe: int, actions: list[int]) -> int:
        """The action that leads to the best next few turns, if any is better than none."""
        options = [self.blows.blow(me, foe, action) for action in actions]
        options = [o for o in options if not self.blows.is_errand(o.action) or self._relief(me, o)]
        if len(options) == 1 and options[0].harm > 0:
            return options[0].action
        most, best = self._prospects([(me, foe, 1.0)]), PASSING
        for option in options:
            now = self.blows.turn_harm(me, foe, option.action) or self._relief(me, option) - HASTE
            if (value := now + self._prospects(option.after)) > most + EVEN:
                most, best = value, option.action
        return best

    def _prospects(self, after: list[tuple[int, int, float]]) -> float:
        rested = self.model.rested
        return TURNS_AHEAD * sum(
            [chance * self._balance(rested(me), rested(foe)) for me, foe, chance in after]
        )

    def _balance_of_harm(self, me: int, foe: int) -> float:
        """What a turn of mine would do, less one of the foe's."""
        mine, theirs = (self.model.likeliest_after(view, Moment.TURN_START) for view in (me, foe))
        return self.blows.best_turn(mine, foe, GLANCE)[0] - self.blows.best_turn(theirs, me, GLANCE)[0]

    def _relief(self, me: int, option: Blow) -> float:
        model, body = self.model, self.model.fighters[self._facts[me].kind].body

        def troubles(view: int) -> int:
            return len(model.game.conditions(model.views[model.rested(view)], body))

        return RELIEF * sum([chance for mine, _, chance in option.after if troubles(mine) < troubles(me)])
