"""One cast of fighters, with every view and body that they are met in given a number."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from passado.core.driver import Until, has_lost
from passado.core.game import AnyGame
from passado.core.line import Footing, gap
from passado.core.state import AnyView, Combatant, Gauge, Standing, View
from passado.engine.model.numbering import Numbering
from passado.engine.model.supplies import NO_SUPPLY, Supplies
from passado.engine.model.tracing import Edit, fields_of

NOBODY = 0
"""The view of a fighter who has lost, for readers that need know no more."""
NO_EDIT = 0

Swap = tuple[tuple[int, int], ...]
"""Slots, each with the one that takes its place."""
Modifiers = tuple[tuple[int, int], ...]
"""The GM's modifiers to a fighter's attack and defence, for each round from now. The last pair stays."""


class Cast(NamedTuple):
    """By slot."""

    fighters: Sequence[Combatant]
    sides: Sequence[int]
    modifiers: Sequence[Modifiers]


class Facts(NamedTuple):
    """What is asked of a view at every step."""

    kind: int
    form: int
    lost: bool
    out: bool
    acts: bool
    turns: int
    partners: tuple[int, ...]
    named: tuple[int, ...]
    """The slots whose names are in the stance, as far as the game can tell."""
    age: int = 0
    """The rounds gone by, for as long as the GM's modifiers change with them."""
    footing: Footing | None = None
    hinders: int | None = None


class States:
    """Copies of a fighter are of one kind, and share their views and bodies. A kind is its first slot.

    A view goes by that slot's name, and holds the reserve that the fighter began with. Whoever plays on
    the model keeps count of the points really left, so that spending them makes no new states. The same goes
    for rounds, as `supplies` tells.
    """

    def __init__(self, game: AnyGame, cast: Cast, until: Until) -> None:
        self.game, self.fighters, self.sides, self.until = game, cast.fighters, cast.sides, until
        self.modifiers = [given or ((0, 0),) for given in cast.modifiers]
        self.on_line = any(game.footing(view.stance) for view, _ in self.fighters)
        self.names = [view.name for view, _ in self.fighters]
        self.slots = {name: slot for slot, name in enumerate(self.names)}
        self.reserves = [game.reserve(view.stance) for view, _ in self.fighters]
        self.kinds = self._kinds()

        first = self.fighters[0].view
        self.stance_at = 1 + len(fields_of(first.form))
        self.width = self.stance_at + len(fields_of(first.stance))
        self.supplies = Supplies(game, first.stance)
        self.counts_rounds = any(self.supplies.of(view.stance) for view, _ in self.fighters)
        self.forms, self.edits = Numbering[Any](), Numbering[Edit]()
        assert self.edits[()] == NO_EDIT
        self.views: list[AnyView] = [View("", None, None, None)]
        self.facts = [Facts(-1, -1, True, True, False, 0, (), ())]
        self.fields: list[tuple[int, ...]] = [(-1,) * self.width]
        """By view: a number for its kind and age, for each field of its form, and for each of its stance."""
        self.bodies: list[Any] = []
        self.body_kinds: list[int] = []
        self.body_forms: list[int] = []
        self._values = [Numbering[Any]() for _ in range(self.width)]
        self._views: dict[tuple[int, int, Any, int], int] = {}
        self._blends: dict[tuple[int, ...], int] = {}
        self._stance_places = cache(
            lambda bits: [at for at in range(self.stance_at, self.width) if bits >> at & 1]
        )
        self._bodies: dict[int, dict[Any, int]] = {kind: {} for kind in self.kinds}

        self.edited, self.in_form = cache(self._edited), cache(self._in_form)
        self.placed, self.swapped = cache(self._placed), cache(self._swapped)
        self.health, self.to_kinds = cache(self._health), cache(self._to_kinds)
        self.reach = cache(lambda view: game.reach(self.views[view]))

    # Views

    def view(self, kind: int, form: int, stance: Any, age: int = 0) -> int:
        if (number := self._views.get(key := (kind, form, stance, age))) is None:
            plain = self.supplies.plain(stance)
            if self.game.reserve(plain) != self.reserves[kind]:
                plain = self.game.with_reserve(plain, self.reserves[kind])
            number = self._add_view(*key) if plain is stance else self.view(kind, form, plain, age)
            self._views[key] = number
        return number

    def taking(self, view: int, stance: Any) -> int:
        """The same form in another stance."""
        if stance is self.views[view].stance:
            return view
        facts = self.facts[view]
        return self.view(facts.kind, facts.form, stance, facts.age)

    def ample(self, view: int) -> int:
        """The view as policies see it: a gun counts as full for as long as it can make all its attacks."""
        if not self.counts_rounds or view == NOBODY:
            return view
        return self.taking(view, self.supplies.ample(self.views[view].stance))

    def reloaded(self, view: int) -> int:
        return self.taking(view, self.supplies.full(self.views[view].stance)) if self.counts_rounds else view

    def blended(self, view: int, other: int, kept: int) -> int:
        """`other`, but with `view`'s own values in the fields of its stance whose bits are in `kept`."""
        places, numbers = self._stance_places(kept), self.fields[view]
        key = other, kept, *[numbers[place] for place in places]
        if (blend := self._blends.get(key)) is None:
            fields = fields_of(self.views[view].stance)
            edit = tuple([(place - self.stance_at, fields[place - self.stance_at]) for place in places])
            blend = self._blends[key] = self.edited(other, self.edits[edit])
        return blend

    def differences(self, view: int, other: int) -> int:
        """A bit for each field in which two views differ."""
        pairs = () if view == other else enumerate(zip(self.fields[view], self.fields[other], strict=True))
        return sum([1 << place for place, (one, another) in pairs if one != another])

    def edit_like(self, edit: int, view: int) -> int:
        """An edit to the same fields, which gives them the values that they have in this view."""
        fields = fields_of(self.views[view].stance)
        return self.edits[tuple([(place, fields[place]) for place, _ in self.edits.listed[edit]])]

    def stance_after(self, view: int, edit: int) -> Any:
        """Unlike `edited`, this keeps nothing, so it suits results that may never be played."""
        stance = self.views[view].stance
        if edit == NO_EDIT:
            return stance
        fields = list(fields_of(stance))
        for place, value in self.edits.listed[edit]:
            fields[place] = value
        return stance._make(fields) if hasattr(stance, "_fields") else fields[0]

    def has_lost(self, form: int) -> bool:
        return has_lost(self.game, self.forms.listed[form], self.until)

    def _edited(self, view: int, edit: int) -> int:
        return self.taking(view, self.stance_after(view, edit))

    def _in_form(self, view: int, form: int) -> int:
        facts = self.facts[view]
        return self.view(facts.kind, form, self.views[view].stance, facts.age)

    def _add_view(self, kind: int, form: int, stance: Any, age: int) -> int:
        game = self.game
        view = View(self.names[kind], self.fighters[kind].view.sheet, self.forms.listed[form], stance)
        out = game.standing(view.form) >= Standing.OUT
        acts = not (out or game.sits_out(view) or game.spent(view))
        partners, named = self._slots(game.partners(stance)), self._slots(game.names_in(stance) or ())
        lost, footing = self.has_lost(form), game.footing(stance)
        self.views.append(view)
        turns, hinders = game.turns(view), game.hinders(view) if footing else None
        self.facts.append(Facts(kind, form, lost, out, acts, turns, partners, named, age, footing, hinders))
        values = (kind, age), *fields_of(view.form), *fields_of(stance)
        self.fields.append(tuple(map(Numbering.__getitem__, self._values, values)))
        return len(self.views) - 1

    # Bodies

    def body(self, kind: int, body: Any) -> int:
        known = self._bodies[kind]
        if (number := known.get(body)) is None:
            number = known[body] = len(self.bodies)
            self.bodies.append(body)
            self.body_kinds.append(kind)
            self.body_forms.append(self.forms[self.game.form(self.fighters[kind].view.sheet, body)])
        return number

    def sheet(self, body: int) -> Any:
        return self.fighters[self.body_kinds[body]].view.sheet

    def numbered(self, slot: int, fighter: Combatant) -> tuple[int, int, int]:
        """A fighter's view, body and points in reserve."""
        kind, stance = self.kinds[slot], fighter.view.stance
        body = self.body(kind, fighter.body)
        return self.view(kind, self.body_forms[body], stance), body, self.game.reserve(stance)

    def fighter(self, slot: int, view: int, body: int, points: int, supply: int = NO_SUPPLY) -> Combatant:
        stance = self.game.with_reserve(self.supplies.counted(self.views[view].stance, supply), points)
        return Combatant(self.views[view]._replace(name=self.names[slot], stance=stance), self.bodies[body])

    def _health(self, body: int) -> Gauge:
        return self.game.gauges(self.sheet(body), self.bodies[body])[0]

    # Places. Only the gap between two fighters bears on what they do.

    def gap(self, one: int, other: int) -> int | None:
        return gap(self.facts[one].footing, self.facts[other].footing)

    def are_apart(self, me: int, foe: int) -> bool:
        return self.on_line and (metres := self.gap(me, foe)) is not None and metres > self.reach(me)

    def aligned(self, one: int, other: int) -> tuple[int, int]:
        """The two as far apart as they are, with the first at the start of the line."""
        if not self.on_line or (metres := self.gap(one, other)) is None:
            return one, other
        return self.placed(one, 0), self.placed(other, metres)

    def shifted(self, one: int, other: int) -> tuple[int, int]:
        """As `aligned`, but each stays on their own side of the other."""
        if not (self.on_line and (mine := self.facts[one].footing) and (theirs := self.facts[other].footing)):
            return one, other
        return self.placed(one, 0), self.placed(other, theirs.place - mine.place)

    def together(self, one: int, other: int) -> tuple[int, int]:
        """The two in reach, with no places."""
        return (self.placed(one, None), self.placed(other, None)) if self.on_line else (one, other)

    def _placed(self, view: int, place: int | None) -> int:
        """The view at another place, or off the line."""
        if (footing := self.facts[view].footing) is None or footing.place == place:
            return view
        footing = None if place is None else Footing(place, *footing[1:])
        return self.taking(view, self.game.with_footing(self.views[view].stance, footing))

    # Copies. What Ganger 4 does is what Ganger 1 would do in their place.

    def _to_kinds(self, slots: tuple[int, ...]) -> Swap:
        """The swap that puts the first fighters of each kind in the place of these, in this order."""
        places: dict[int, int] = {}
        for slot in dict.fromkeys(slots):
            like = (other for other, kind in enumerate(self.kinds) if kind == self.kinds[slot])
            places[slot] = next(other for other in like if other not in places.values())
        return tuple([pair for pair in places.items() if pair[0] != pair[1]])

    def _swapped(self, view: int, swap: Swap) -> int:
        if not (swap and self.facts[view].named):
            return view
        new = {self.names[old]: self.names[slot] for old, slot in swap}
        return self.taking(view, self.game.renamed(self.views[view].stance, new))

    def _slots(self, names: Iterable[str]) -> tuple[int, ...]:
        return tuple([self.slots[name] for name in names if name in self.slots])

    def _kinds(self) -> list[int]:
        if self.game.names_in(self.fighters[0].view.stance) is None:
            return list(range(len(self.fighters)))
        firsts: dict[tuple[Any, ...], int] = {}
        return [
            firsts.setdefault(
                (self.sides[slot], view.sheet, body, self.reserves[slot], self.modifiers[slot]), slot
            )
            for slot, (view, body) in enumerate(self.fighters)
        ]
