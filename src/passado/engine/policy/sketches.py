"""Simplified views, which keep only what would change a script's choice. There are few of them."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from passado.core.input.phrases import Phrase
from passado.core.line import GET_UP, Footing
from passado.core.state import AnyView
from passado.engine.model.model import PASSING, UNDEFENDED, Model
from passado.engine.model.recall import Answer
from passado.engine.policy.actions import Actions, dents


class Guard(NamedTuple):
    """What a fighter's usual blow would meet."""

    defends: bool = False
    is_shield: bool = False
    victims: frozenset[int] = frozenset()


class Sketches(Actions):
    def __init__(self, model: Model, fresh: Mapping[int, AnyView], allowed: Callable[[Phrase], bool]) -> None:
        super().__init__(model, fresh, allowed)
        self.unhurt = cache(lambda view: model.ample(model.in_form(view, self._facts[self.ready(view)].form)))
        self.as_target, self.guard = cache(self._as_target), cache(self._guard_against_usual)
        self.hold_fields, self._fields_of_actor = cache(self._fields_of_hold), cache(self._fields_acted_by)
        self._usual_blow = cache(self._usual_blow_at)

    def _as_plain_actor(self, view: int) -> int:
        """As if fresh, but for place, cover, any hold, and what their blows and moves require."""
        kept = self._fields_of_actor(self._facts[view].kind) | self.hold_fields(view)
        return self._rounded(self.model.blended(view, self.ready(view), kept | self._place_fields(view)))

    def _as_target(self, foe: int, attacker: int) -> int:
        """As if fresh, but for place, cover, and whatever changes the options of this kind against them.

        Mere modifiers are left out, since they seldom change which blow is the hardest.
        """
        model, facts = self.model, self._facts[foe]
        if not self.is_up(foe):
            return foe
        me, fresh = model.together(self.fresh[attacker], self.ready(foe))
        held = model.blended(foe, fresh, self.hold_fields(foe))
        plain = model.blended(foe, held, self._usual_blow(me, fresh).read >> model.width)
        plain = model.placed(model.reloaded(plain), None)
        if (guard := self.guard(me, plain)) == self.guard(me, held):
            is_mine = any(model.kinds[slot] == attacker for slot in facts.partners)
            opens_more = held != fresh and not {*self.legal(me, fresh)}.issuperset(self.legal(me, held))
            plain = held if is_mine or opens_more or guard != self.guard(me, fresh) else fresh
        if self.cover(foe):
            plain = self._rounded(model.blended(foe, plain, self._place_fields(foe)))
        if not facts.footing:
            return plain
        return model.taking(
            plain, model.game.with_footing(model.views[plain].stance, Footing(facts.footing.place))
        )

    def _guard_against_usual(self, me: int, foe: int) -> Guard:
        model, usual = self.model, self._usual_blow(me, self.model.placed(self.ready(foe), None)).value
        if not (usual and model.is_legal(me, foe, usual)):
            return Guard()
        branches = model.exchange(me, foe, usual, defence := self.defence(me, foe, usual).value).value
        victims = frozenset(slot for branch in branches for slot, _ in branch.harms)
        return Guard(defence != UNDEFENDED, any(map(dents, branches)), victims)

    def _usual_blow_at(self, me: int, foe: int) -> Answer[int]:
        """The hardest blow, with the fields that it reads."""
        if not (legal := self.legal(me, foe)):
            return Answer(PASSING, -1)
        usual = max(legal, key=lambda action: self.blow(me, foe, action).harm)
        defence, read = self.defence(me, foe, usual)
        return Answer(usual, read | self.model.exchange(me, foe, usual, defence).read)

    def _rounded(self, view: int) -> int:
        """With the HP of their cover told as roughly as the search tells it."""
        model = self.model
        return model.taking(view, model.game.essence(model.views[view])) if self.cover(view) else view

    def _place_fields(self, view: int) -> int:
        """Bits for the fields that change when someone is taken off the line: their footing and cover."""
        model, stance = self.model, self.model.views[view].stance
        placed = model.taking(view, model.game.with_footing(stance, Footing(0)))
        return model.differences(view, model.placed(placed, None))

    def _fields_of_hold(self, view: int) -> int:
        """Bits for the fields that change when everyone else lets go."""
        model, free = self.model, view
        for slot in self._facts[view].partners:
            free = model.following(free, self._facts[view].kind, self.fresh[model.kinds[slot]], slot)
        return model.differences(view, free)

    def _fields_acted_by(self, kind: int) -> int:
        """Bits for the fields that decide what is legal, and for those that the fight began with changed."""
        model, read = self.model, 0
        fresh = self.fresh[kind], self._foe_of(kind)
        starts = (
            model.numbered(slot, model.fighters[slot])[0] for slot in (kind, self._facts[fresh[1]].kind)
        )
        if GET_UP.verb in self.untargeted:
            read = model.legality(*fresh, model.phrases[GET_UP]).read
        pairs = [fresh, model.aligned(*starts)] if model.on_line else [fresh]
        for draw, armed in self.draws(*fresh).items():
            read |= model.legality(*fresh, draw).read
            pairs.append((armed, fresh[1]))
        for me, foe in pairs:
            for action in self.among(me, foe, model.candidates(me, foe).value):
                if model.game.changes_place(self._phrases[action]) or self.blow(me, foe, action).harm:
                    read |= model.legality(me, foe, action).read
        return read | model.differences(fresh[0], model.numbered(kind, model.fighters[kind])[0])

    def _foe_of(self, kind: int) -> int:
        sides = self.model.sides
        return self.fresh[next(other for other in self.fresh if sides[other] != sides[kind])]
