"""What one action and its defence did to the chances, before the dice fell.

Each is set beside the policy's own choice, which the chances assume. Among many choices some seem to differ
by chance alone. So some fights show that one may differ, and other fights measure it.
"""

from collections.abc import Iterable
from math import copysign
from typing import NamedTuple, Self

import numpy as np

from passado.core.driver import IN_FIGHT
from passado.core.input.phrases import PASS, Phrase
from passado.core.line import is_move
from passado.core.menu import Menu
from passado.core.state import Moment
from passado.engine.estimate import GROWTH, compare
from passado.engine.evaluator import Decision, Evaluator
from passado.engine.rollout.rollouts import Opening, Trial
from passado.engine.rollout.samples import HP_KEPT, NOBODY_DOWN, Sample
from passado.questions.review.entries import Act
from passado.questions.snapshot import Snapshot, point_words

DRAWS = 4
"""How often the policy is asked for its move, since it picks among like targets by chance."""
LEAST = 0.002
"""A choice that changed its own side's fortune by less is not worth a player's attention."""


class Difference(NamedTuple):
    """The policy's choice; the fights that followed the real one; and on the same dice, the policy's."""

    best: Phrase
    chosen: Sample
    usual: Sample
    keeps_points: bool
    """Whether the real choice is the policy's own, less the points that it would have spent."""


class Weighing:
    """The mover of the snapshot is the one who acts."""

    def __init__(self, evaluator: Evaluator, before: Snapshot, act: Act, fights: int) -> None:
        self._evaluator, self._snapshot, self._act, self._fights = evaluator, before, act, fights
        position, self._mover = before.position, before.position.mover
        self._usual = [move for seed in range(DRAWS) if (move := evaluator.move(position, before.foes, seed))]
        targets = [act.target and position.names.index(act.target), *(move.target for move in self._usual)]
        opponents = before.opponents(self._mover)
        self._target = next((slot for slot in targets if slot in opponents), opponents[0])
        me, foe = (position.fighters[slot].view for slot in (self._mover, self._target))
        self._menu = Menu(evaluator.scenario.game, me, foe, IN_FIGHT)
        self._action = self._as_chosen(act.action, self._menu.offered())

    @classmethod
    def of(cls, evaluator: Evaluator, before: Snapshot, act: Act, fights: int) -> Self | None:
        """None for what no simulated fight has, such as first aid, or a blow by or at someone who is down."""
        mover = before.now.names.index(act.who)
        if not (
            before.now.clock.moment is Moment.ACT and mover in before.fighting() and before.opponents(mover)
        ):
            return None
        found = cls(evaluator, before.led_by(act.who), act, fights)
        is_legal = found._action == PASS or not found._menu.refusal(found._action)
        return found if is_legal and act.target in (None, found._menu.foe.name) else None

    def action(self) -> Difference | None:
        chosen = self._aimed(Decision(self._action, self._target))
        if not (other := next((move for move in self._usual if self._aimed(move) != chosen), None)):
            return None
        if self._action == PASS:
            return self._idleness()
        is_order = other.target == self._target and self._only_orders(
            self._action, other.action, other.action, None
        )
        if is_order:
            return None
        keeps_points = chosen == self._plain(self._aimed(other))
        return self._difference(
            self._aimed(other), self._opening(self._action), None, self._mover, keeps_points
        )

    def defence(self) -> Difference | None:
        opening, snapshot = self._opening(self._action), self._snapshot
        usual = self._evaluator.move(snapshot.position, snapshot.foes, opening=opening)
        best = (usual and usual.defence) or self._menu.defences(self._action)[0]
        if (
            not (chosen := self._defence())
            or chosen == best
            or self._only_orders(chosen, best, self._action, best)
        ):
            return None
        taken = self._opening(self._action, chosen)
        return self._difference(best, taken, opening, self._target, chosen == self._plain(best))

    def ruling(self) -> list[Sample]:
        """The fights with the GM's words in the two phrases, and without; if there are such words."""
        played = self._unspent(self._act.action), self._act.defence and self._unspent(self._act.defence)
        if played == (chosen := (self._action, self._defence())):
            return []
        trials = [self._trial(self._opening(*phrases)) for phrases in (played, chosen)]
        return self._evaluator.samples.of(trials, GROWTH * self._fights)

    def _idleness(self) -> Difference | None:
        """A turn that was given up is set beside every option, since the policy's may be no better."""
        evaluator, snapshot = self._evaluator, self._snapshot
        passing = self._opening(PASS)
        others = [
            way
            for way in evaluator.openings(snapshot.position, foes=snapshot.foes)
            if way.action != passing.action
        ]
        trials = {self._trial(way): way for way in (*others, passing)}
        best = trials[evaluator.ranked([*trials], evaluator.model.sides[self._mover], self._fights)[0]]
        phrase = self._aimed(Decision(evaluator.model.phrases.listed[best.action], best.target))
        return self._difference(phrase, passing, best, self._mover)

    def _only_orders(self, chosen: Phrase, usual: Phrase, action: Phrase, defence: Phrase | None) -> bool:
        """Whether all that the policy adds is an order to spend points if the dice call for it.

        At the table that is decided once they have fallen, so to give no such order is no mistake.
        """
        evaluator, model = self._evaluator, self._evaluator.model
        if chosen != self._plain(usual):
            return False
        views = evaluator.arena.rollouts.facing(self._snapshot.position, self._target)
        answer = model.phrases[defence or self._menu.defences(action)[0]]
        branches = model.exchange(*views, model.phrases[action], answer).value
        return any(not branch.spent[bool(defence)] for branch in branches)

    def _difference(
        self, best: Phrase, chosen: Opening, usual: Opening | None, slot: int, keeps_points: bool = False
    ) -> Difference | None:
        """If it is clear, by the score of this fighter's side."""
        samples, side, fights = self._evaluator.samples, self._evaluator.model.sides[slot], self._fights
        trials = [self._trial(chosen), self._trial(usual)]
        hint = compare(*(sample.scores(side) for sample in samples.of(trials, fights)))
        if abs(hint.value) <= hint.margin / GROWTH:
            return None
        own, other = (
            Sample._make(part[..., fights:] for part in sample)
            for sample in samples.of(trials, (1 + GROWTH) * fights)
        )
        gain = compare(own.scores(side), other.scores(side))
        sign = copysign(1, hint.value)
        is_felt = sign * (_fortune(own, side) - _fortune(other, side)) > LEAST
        is_clear = sign * gain.value > gain.margin and is_felt
        return Difference(best, own, other, keeps_points) if is_clear else None

    def _opening(self, action: Phrase, defence: Phrase | None = None) -> Opening:
        phrases = self._evaluator.model.phrases
        return Opening(self._mover, phrases[action], self._target, defence and phrases[defence])

    def _trial(self, opening: Opening | None) -> Trial:
        return Trial(self._snapshot.position, self._evaluator.orders(), opening, self._snapshot.foes)

    def _aimed(self, decision: Decision) -> Phrase:
        is_aimed = any(verb.targeted for verb in self._menu.game.verbs if verb.name == decision.action.verb)
        return (
            decision.action.saying(target=self._snapshot.now.names[decision.target])
            if is_aimed
            else decision.action
        )

    def _defence(self) -> Phrase | None:
        return self._act.defence and self._as_chosen(self._act.defence, self._menu.defences(self._action))

    def _as_chosen(self, phrase: Phrase, offered: Iterable[Phrase]) -> Phrase:
        """Without the GM's words, which are those that no menu offers: a modifier, cover, surprise."""
        if is_move(phrase):
            return phrase
        own = {word for way in offered if way.verb == phrase.verb for word, _ in way.words}
        own |= point_words(self._menu.game, phrase)
        return self._unspent(phrase.without(*(word for word, _ in phrase.words if word not in own)))

    def _unspent(self, phrase: Phrase) -> Phrase:
        """Where points are taken to be saved, what any that were spent did counts with the dice."""
        saves = self._snapshot.scenario.roles[self._mover].saves
        return self._plain(phrase) if saves else phrase

    def _plain(self, phrase: Phrase) -> Phrase:
        return phrase.without(*point_words(self._menu.game, phrase))


def _fortune(sample: Sample, side: int) -> float:
    """The part of a side's score that is its own, and not its foes' losses."""
    return float(
        np.mean(sample.wins(side) - NOBODY_DOWN * sample.any_down[side] + HP_KEPT * sample.hp_share[side])
    )
