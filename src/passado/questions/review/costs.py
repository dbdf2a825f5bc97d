"""What one action and its defence did to the chances, before the dice fell.

The best of several noisy figures is too high. So some fights pick the best rival of a choice, and other
fights measure the choice beside it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from passado.core.driver import IN_FIGHT
from passado.core.input.phrases import PASS, Phrase
from passado.core.menu import Menu
from passado.engine.estimate import GROWTH, compare
from passado.engine.evaluator import Evaluator
from passado.engine.rollout.rollouts import Opening, Trial
from passado.engine.rollout.samples import Sample
from passado.questions.review.entries import Act
from passado.questions.snapshot import Snapshot


class Mistake(NamedTuple):
    """The fights that followed a choice, and on the same dice those that followed a better one."""

    slot: int
    best: Phrase
    chosen: Sample
    better: Sample


class Weighing:
    """It is for an act between two who are standing. The mover of the snapshot is the one who acts."""

    def __init__(self, evaluator: Evaluator, before: Snapshot, act: Act, fights: int) -> None:
        self._evaluator, self._snapshot, self._act, self._fights = evaluator, before, act, fights
        position, self._mover = before.position, before.position.mover
        self._foes = before.foes
        if act.target:
            self._foes = tuple((dict(before.foes) | {self._mover: position.names.index(act.target)}).items())
        self._usual = evaluator.move(position, self._foes)
        targets = [act.target and position.names.index(act.target), self._usual and self._usual.target]
        opponents = before.opponents(self._mover)
        self._target = next((slot for slot in targets if slot in opponents), opponents[0])
        me, foe = (position.fighters[slot].view for slot in (self._mover, self._target))
        self._menu = Menu(evaluator.scenario.game, me, foe, IN_FIGHT)
        self._action = self._as_chosen(act.action, self._menu.offered(), self._mover)

    @property
    def is_foreseeable(self) -> bool:
        """Whether a simulated fight could have the action. It has no first aid, for one."""
        is_aimed_well = self._act.target in (None, self._menu.foe.name)
        return is_aimed_well and (self._action == PASS or not self._menu.refusal(self._action))

    def action(self, is_players: bool) -> tuple[Trial, Mistake | None]:
        """The fights after the best move that was found; and the mistake, if that was not the one chosen.

        A player's move is set beside every option. The GM's is set beside its tactic's, at the same target.
        """
        evaluator, position, chosen = self._evaluator, self._snapshot.position, self._opening(self._action)
        if is_players:
            rivals = evaluator.openings(position, foes=self._snapshot.foes)
        elif self._usual and self._usual.target in (self._target, self._mover):
            rivals = [self._opening(self._usual.action)]
        else:
            rivals = []
        if not (found := self._mistake(chosen, rivals, self._mover)):
            return self._trial(chosen), None
        best = evaluator.model.phrases.listed[found[0].action]
        if any(verb.targeted for verb in self._menu.game.verbs if verb.name == best.verb):
            best = best.saying(target=position.names[found[0].target])
        return self._trial(found[0]), Mistake(self._mover, best, *found[1:])

    def defence(self) -> Mistake | None:
        if not (self._act.target and self._act.defence):
            return None
        offered = self._menu.defences(self._action)
        defence = self._as_chosen(self._act.defence, offered, self._target)
        rivals = [self._opening(self._action, other) for other in offered]
        if not (found := self._mistake(self._opening(self._action, defence), rivals, self._target)):
            return None
        return Mistake(self._target, self._evaluator.model.phrases.listed[found[0].defence or 0], *found[1:])

    def ruling(self) -> tuple[Sample, Sample] | None:
        """The fights with the GM's words in the two phrases, and without. None if there are no such words."""
        act, menu = self._act, self._menu
        played = (
            self._unspent(act.action, self._mover),
            act.defence and self._unspent(act.defence, self._target),
        )
        chosen = (
            self._action,
            act.defence and self._as_chosen(act.defence, menu.defences(self._action), self._target),
        )
        if played == chosen:
            return None
        trials = [self._trial(self._opening(*phrases)) for phrases in (played, chosen)]
        with_words, without = self._evaluator.samples.of(trials, GROWTH * self._fights)
        return with_words, without

    def _mistake(
        self, chosen: Opening, rivals: Sequence[Opening], slot: int
    ) -> tuple[Opening, Sample, Sample] | None:
        """The best rival, if it is clearly better for this fighter's side; and the fights of both."""
        evaluator, side, picking = self._evaluator, self._evaluator.model.sides[slot], self._fights // GROWTH
        openings = {self._trial(opening): opening for opening in (chosen, *rivals)}
        if (
            len(trials := list(openings)) == 1
            or (best := evaluator.ranked(trials, side, picking)[0]) == trials[0]
        ):
            return None
        for fights in self._fights, GROWTH * self._fights:
            own, better = (
                Sample._make(part[..., picking:] for part in sample)
                for sample in evaluator.samples.of([trials[0], best], picking + fights)
            )
            gain = compare(better.scores(side), own.scores(side))
            if gain.value < gain.margin / 2:
                return None
        return (openings[best], own, better) if gain.value > gain.margin else None

    def _opening(self, action: Phrase, defence: Phrase | None = None) -> Opening:
        phrases = self._evaluator.model.phrases
        return Opening(self._mover, phrases[action], self._target, defence and phrases[defence])

    def _trial(self, opening: Opening) -> Trial:
        return Trial(self._snapshot.position, self._evaluator.orders(), opening, self._snapshot.foes)

    def _as_chosen(self, phrase: Phrase, offered: Iterable[Phrase], slot: int) -> Phrase:
        """Without the GM's words, which are those that no menu offers: a modifier, cover, surprise."""
        own = {*_words(way for way in offered if way.verb == phrase.verb), *self._points(phrase)}
        return self._unspent(phrase.without(*(key for key, _ in phrase.words if key not in own)), slot)

    def _unspent(self, phrase: Phrase, slot: int) -> Phrase:
        """Where points are taken to be saved, what any that were spent did counts with the dice."""
        return phrase.without(*self._points(phrase)) if self._snapshot.scenario.roles[slot].saves else phrase

    def _points(self, phrase: Phrase) -> Iterator[str]:
        return _words(self._menu.game.spending(phrase._replace(words=()), 1))


def _words(phrases: Iterable[Phrase]) -> Iterator[str]:
    return (key for phrase in phrases for key, _ in phrase.words)
