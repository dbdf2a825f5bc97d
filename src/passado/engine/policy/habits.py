"""Strong play in a group: a plain tactic, with a habit that playouts have chosen for each kind of fighter."""

from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from passado.core.game import AnyGame
from passado.core.input.phrases import Phrase
from passado.core.line import RETREAT
from passado.core.state import Moment
from passado.engine.model.model import PASSING
from passado.engine.policy.blows import Blows
from passado.engine.policy.greedy import Greedy
from passado.engine.policy.script import Script

WORTH_A_RESCUE = 0.25
"""The chance of breaking a hold on an ally for which a turn is given up."""
MOST_TRICKS = 2
"""How many actions that change the foe's stance are tried as openers."""


class Habit(NamedTuple):
    """How one kind of fighter departs from `greedy` under `smart`."""

    style: str = ""
    """A fixed tactic that is kept to instead."""
    opener: Phrase | None = None
    """An action that is taken whenever it can be. If it names no item, any item will do."""
    on_actions: int | None = None
    """Which of the game's ways to put points behind an action."""
    on_defences: bool = False
    gives_ground: bool = False
    """On a line: attacks from where it stands, and retreats wherever the game offers a tactic that."""
    rescues: bool = False
    keeps_cover: bool = False
    """Takes whatever cover is near, and stays behind it for as long as it can attack from there."""

    def in_words(self, game: AnyGame) -> str:
        spent = ["actions"] * (self.on_actions is not None) + ["defences"] * self.on_defences
        parts = (
            self.style and f"keeps to the tactic `{self.style}`",
            self.opener and f"`{self.opener}` when possible",
            self.gives_ground and "gives ground",
            self.keeps_cover and "keeps to cover",
            spent and f"{game.reserve_name} on {' and '.join(spent)}",
        )
        return ", ".join(part for part in parts if part)


class Habitual(Script):
    """`usual` plays wherever the habit has nothing to say."""

    def __init__(self, greedy: Greedy, usual: Script, habit: Habit) -> None:
        super().__init__(greedy.blows)
        self._greedy, self._usual, self._habit = greedy, usual, habit
        self.spends, self.rescues = habit.on_actions is not None or habit.on_defences, habit.rescues
        self._sheltered = cache(self._way_to_keep_cover)
        self._keep_off, self._opening = cache(self._way_to_keep_off), cache(self._opener_for)

    def ranked(self, me: int, foe: int, points: int, quarters: tuple[int, int]) -> Sequence[int]:
        habit = self._habit
        if habit.gives_ground and (kept_off := self._keep_off(me, foe)) is not None:
            actions = [kept_off]
        elif habit.keeps_cover and (sheltered := self._sheltered(me, foe)) is not None:
            actions = [sheltered]
        else:
            first = (self.rescues and self.rescue(me, foe)) or (habit.opener and self._opening(me, foe))
            actions = [first] if first else []
        actions += self._usual.ranked(me, foe, points, quarters)
        if not points or habit.on_actions is None:
            return actions
        boosted = [with_points(self.blows, me, action, points, habit.on_actions) for action in actions]
        return [action for pair in zip(boosted, actions, strict=True) for action in dict.fromkeys(pair)]

    def defend(self, attacker: int, me: int, action: int, points: int) -> int | None:
        if not (points and self._habit.on_defences and self.model.is_legal(attacker, me, action)):
            return None
        return with_points(self.blows, me, self.blows.defence(attacker, me, action).value, points)

    def rescue(self, me: int, foe: int) -> int:
        """Only someone who could let go is holding; a foe who is held needs no seeing to."""
        blows, facts, sides = self.blows, self.model.facts, self.model.sides
        allies = [slot for slot in facts[foe].partners if sides[slot] == sides[facts[me].kind]]
        if not allies or facts[me].partners or self.model.are_apart(me, foe):
            return PASSING
        me, foe = self.model.together(me, foe)
        chances = {
            action: sum(
                c for _, f, c in blows.blow(me, foe, action).after if allies[0] not in facts[f].partners
            )
            for action in blows.legal(me, foe)
            if blows.dropless(action) not in blows.merits(me, foe)
            and not self.model.phrases.listed[action].item
        }
        best = max(chances, key=chances.__getitem__, default=PASSING)
        return best if chances.get(best, 0) >= WORTH_A_RESCUE else PASSING

    def _way_to_keep_off(self, me: int, foe: int) -> int | None:
        """A retreat that costs no attack; or else, out of reach, an attack from here and then no more."""
        model, blows = self.model, self.blows
        is_idle = model.game.is_idle(model.views[me])
        retreats = (
            a for a in model.candidates(me, foe).value if model.phrases.listed[a].verb == RETREAT.verb
        )
        for action in blows.among(me, foe, retreats):
            if not is_idle or blows.best_turn(*model.aligned(*blows.blow(me, foe, action).after[0][:2]))[1]:
                return action
        return self._from_here(me, foe)

    def _way_to_keep_cover(self, me: int, foe: int) -> int | None:
        way = next(self.blows.ways_to_cover(me, foe), None)
        return way or (self._from_here(me, foe) if self.blows.cover(me) else None)

    def _from_here(self, me: int, foe: int) -> int | None:
        """Out of reach: an attack, or a reload for one, and then no more. None if there is none to make."""
        model, blows = self.model, self.blows
        if not model.are_apart(me, foe):
            return None
        harm, attack = blows.best_turn(me, foe)
        later = model.reloaded(model.rested(me))
        has_acted = not model.game.is_idle(model.views[me]) and blows.best_turn(later, foe)[1]
        return self._greedy.rearming(me, foe, harm) or attack or (PASSING if has_acted else None)

    def _opener_for(self, me: int, foe: int) -> int:
        """The habit's action, wherever it can still do anything. In a hold there is better to do."""
        model, blows, facts = self.model, self.blows, self.model.facts
        if facts[me].partners or facts[foe].partners or not blows.is_up(foe):
            return PASSING
        if not model.are_apart(me, foe):
            me, foe = model.together(me, foe)
        if not facts[me].acts or self._greedy.chore(me, foe):
            return PASSING
        phrases = {action: model.phrases.listed[blows.dropless(action)] for action in blows.offered(me, foe)}
        fitting = (
            a for a, phrase in phrases.items() if self._habit.opener in (phrase, phrase._replace(item=""))
        )
        telling = (a for a in blows.among(me, foe, fitting) if _tells(blows, me, foe, a))
        return next(telling, PASSING)


def openers(blows: Blows, me: int, foe: int) -> list[Phrase]:
    """What a fresh fighter might do by habit: a few tricks, and their hardest blow of another sort.

    None takes or throws an item, since every place that one could then be would have to be worked out.
    """
    model, merits, tricks = blows.model, blows.merits(me, foe), dict[str, Phrase]()
    ranked = sorted(blows.legal(me, foe), key=lambda action: -merits.get(blows.dropless(action), 0))
    phrases = {action: model.phrases.listed[blows.dropless(action)] for action in ranked}
    kept = [action for action in ranked[1:] if not _handles_items(blows, me, foe, action)]
    others = [
        phrases[a]
        for a in kept
        if blows.blow(me, foe, a).harm > 0 and phrases[a][:2] != phrases[ranked[0]][:2]
    ]
    for action in kept:
        if alters(blows, me, foe, action) and phrases[action].verb != phrases[ranked[0]].verb:
            tricks.setdefault(
                phrases[action].verb,
                phrases[action] if phrases[action] in others else phrases[action]._replace(item=""),
            )
    return list(dict.fromkeys([*list(tricks.values())[:MOST_TRICKS], *others[:1]]))


def _handles_items(blows: Blows, me: int, foe: int, action: int) -> bool:
    """Whether it may leave the actor holding other things, or be impossible to do again, as a throw is."""
    model, phrase = blows.model, blows.model.phrases.listed[action]
    after = (
        (model.likeliest_after(model.rested(mine), Moment.TURN_START), model.rested(theirs))
        for mine, theirs, _ in blows.blow(me, foe, action).after
        if not model.facts[mine].partners
    )
    return bool(phrase.item) and not all(blows.adapted(*views, action).value for views in after)


def alters(blows: Blows, me: int, foe: int, action: int) -> bool:
    """Whether it can change how the foe stands, for longer than this round."""
    rested = blows.model.rested
    return any(rested(theirs) != rested(foe) for _, theirs, _ in blows.blow(me, foe, action).after)


def with_points(blows: Blows, view: int, phrase: int, points: int, way: int = 0) -> int:
    """The phrase with half of the pool spent on it; or one point, if that is the limit; or else none."""
    model = blows.model
    plain, half = model.phrases.listed[phrase], ceil(model.reserves[model.facts[view].kind] / 2)
    ways = [*model.game.spending(plain, min(points, half))] or [*model.game.spending(plain, 1)]
    return model.phrases[ways[min(way, len(ways) - 1)]] if ways else phrase


def _tells(blows: Blows, me: int, foe: int, action: int) -> bool:
    return blows.blow(me, foe, action).harm > 0 or alters(blows, me, foe, action)
