"""What one action and its defence did to the chances, before the dice fell.

Each is set beside the policy's own choice, which the chances assume. Among many choices some seem to differ
by chance alone. So some fights show that one may differ, and other fights measure it.
"""

from collections.abc import Iterable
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
from passado.engine.scenario import point_words
from passado.questions.review.entries import Act
from passado.questions.snapshot import Snapshot

DRAWS = 4
"""How often the policy is asked for its move, since it picks among like targets by chance."""
LEAST = 0.002
"""A choice that changed its own side's fortune by less is not worth a player's attention."""


class Difference(NamedTuple):
    """The fights that followed the real choice, and on the same dice, the policy's."""

    chosen: Sample
    usual: Sample
    better: Phrase | None
    """The policy's choice, unless the real one beat it."""
    keeps_points: bool
    """Whether the real choice is the policy's own, less the points that it would have spent."""


class Weighing:
    """The mover of the snapshot is the one who acts."""

    def __init__(self, evaluator: Evaluator, before: Snapshot, act: Act, fights: int) -> None:
        self._evaluator, self._snapshot, self._fights = evaluator, before, fights
        position, self._mover = before.position, before.position.mover
        self._usual = [move for seed in range(DRAWS) if (move := evaluator.move(position, before.foes, seed))]
        named = act.defence and position.names.index(act.defence.who)
        targets, opponents = [named, *(move.target for move in self._usual)], before.opponents(self._mover)
        self._target = next((slot for slot in targets if slot in opponents), opponents[0])
        me, foe = (position.fighters[slot].view for slot in (self._mover, self._target))
        self._menu = Menu(evaluator.scenario.game, me, foe, IN_FIGHT)
        action, defence = self._played = (
            self._unspent(act.action.phrase),
            act.defence and self._unspent(act.defence.phrase),
        )
        self._action = self._as_chosen(action, self._menu.offered())
        self._defence = defence and self._as_chosen(defence, self._menu.defences(self._action))

    @classmethod
    def of(cls, evaluator: Evaluator, before: Snapshot, act: Act, fights: int) -> Self | None:
        """None for what no simulated fight has, such as first aid, or a blow by or at someone who is down."""
        names, mover = before.now.names, before.now.names.index(act.action.who)
        foes = [names[slot] for slot in before.opponents(mover)]
        is_contest = mover in before.fighting() and (act.defence.who in foes if act.defence else foes)
        if not (is_contest and before.now.clock.moment is Moment.ACT):
            return None
        found = cls(evaluator, before.led_by(act.action.who), act, fights)
        return found if found._action == PASS or not found._menu.refusal(found._action) else None

    def action(self) -> Difference | None:
        chosen = self._aimed(Decision(self._action, self._target))
        if not (usual := next((move for move in self._usual if self._aimed(move) != chosen), None)):
            return None
        if self._action == PASS:
            return self._idleness()
        best = self._aimed(usual)
        if (keeps_points := chosen == self._plain(best)) and self._may_keep_points(usual.action):
            return None
        return self._difference(self._mover, self._opening(self._action), None, best, keeps_points)

    def defence(self) -> Difference | None:
        opening, snapshot = self._opening(self._action), self._snapshot
        usual = self._evaluator.move(snapshot.position, snapshot.foes, opening=opening)
        best = (usual and usual.defence) or self._menu.defences(self._action)[0]
        keeps_points = self._defence == self._plain(best)
        if self._defence == best or (keeps_points and self._may_keep_points(self._action, best)):
            return None
        chosen = self._opening(self._action, self._defence)
        return self._difference(self._target, chosen, opening, best, keeps_points)

    def ruling(self) -> list[Sample]:
        """The fights with the GM's words in the two phrases, and without; if there are such words."""
        ways = dict.fromkeys([self._played, (self._action, self._defence)])
        return self._samples([self._opening(*way) for way in ways], GROWTH) if len(ways) > 1 else []

    def _idleness(self) -> Difference | None:
        """A turn that was given up is set beside every option, since the policy's may be no better."""
        evaluator, snapshot, passing = self._evaluator, self._snapshot, self._opening(PASS)
        ways = {self._trial(way): way for way in evaluator.openings(snapshot.position, foes=snapshot.foes)}
        best = ways[evaluator.ranked([*ways], evaluator.model.sides[self._mover], self._fights)[0]]
        phrase = self._aimed(Decision(evaluator.model.phrases.listed[best.action], best.target))
        return self._difference(self._mover, passing, best, phrase, keeps_points=False)

    def _may_keep_points(self, action: Phrase, defence: Phrase | None = None) -> bool:
        """Whether the defence, or else the action, spends its points only if the dice call for that.

        At the table that is decided once they have fallen, so to give no such order is no mistake.
        """
        model = self._evaluator.model
        views = self._evaluator.arena.rollouts.facing(self._snapshot.position, self._target)
        answer = model.phrases[defence or self._menu.defences(action)[0]]
        branches = model.exchange(*views, model.phrases[action], answer).value
        return any(not branch.spent[bool(defence)] for branch in branches)

    def _difference(
        self, slot: int, chosen: Opening, usual: Opening | None, best: Phrase, keeps_points: bool
    ) -> Difference | None:
        """If it is clear, by the score of this fighter's side."""
        side = self._evaluator.model.sides[slot]
        hint = compare(*(sample.scores(side) for sample in self._samples([chosen, usual], 1)))
        if abs(hint.value) <= hint.margin / GROWTH:
            return None
        own, other = (
            Sample._make(part[..., self._fights :] for part in sample)
            for sample in self._samples([chosen, usual], 1 + GROWTH)
        )
        higher, lower = (own, other) if hint.value > 0 else (other, own)
        gain = compare(higher.scores(side), lower.scores(side))
        if gain.value <= gain.margin or _fortune(higher, side) - _fortune(lower, side) <= LEAST:
            return None
        return Difference(own, other, None if higher is own else best, keeps_points)

    def _opening(self, action: Phrase, defence: Phrase | None = None) -> Opening:
        phrases = self._evaluator.model.phrases
        return Opening(self._mover, phrases[action], self._target, defence and phrases[defence])

    def _samples(self, openings: Iterable[Opening | None], times: int) -> list[Sample]:
        return self._evaluator.samples.of([*map(self._trial, openings)], times * self._fights)

    def _trial(self, opening: Opening | None) -> Trial:
        return self._evaluator.trial(self._snapshot.position, opening, self._snapshot.foes)

    def _aimed(self, decision: Decision) -> Phrase:
        action, target = decision.action, self._snapshot.now.names[decision.target]
        is_aimed = any(verb.targeted for verb in self._menu.game.verbs if verb.name == action.verb)
        return action.saying(target=target) if is_aimed else action

    def _as_chosen(self, phrase: Phrase, offered: Iterable[Phrase]) -> Phrase:
        """Without the GM's words, which are those that no menu offers: a modifier, cover, surprise."""
        if is_move(phrase):
            return phrase
        own = {word for way in offered if way.verb == phrase.verb for word, _ in way.words}
        own |= point_words(self._menu.game, phrase)
        return phrase.without(*(word for word, _ in phrase.words if word not in own))

    def _unspent(self, phrase: Phrase) -> Phrase:
        """Where points are taken to be saved, what any that were spent did counts with the dice."""
        return self._plain(phrase) if self._snapshot.scenario.roles[self._mover].saves else phrase

    def _plain(self, phrase: Phrase) -> Phrase:
        return phrase.without(*point_words(self._menu.game, phrase))


def _fortune(sample: Sample, side: int) -> float:
    """The part of a side's score that is its own, and not its foes' losses."""
    return float(
        np.mean(sample.wins(side) - NOBODY_DOWN * sample.any_down[side] + HP_KEPT * sample.hp_share[side])
    )
