"""What an action, and the rest of a turn, would cost the foe in HP.

Harm is weighed against the wounds and the armour that the foe began with. That keeps bodies and forms, which
are many, out of nearly every decision.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from passado.core.input.phrases import ALSO, Phrase, Value
from passado.core.line import GET_UP, TAKE_COVER, Footing, is_move
from passado.core.state import AnyView, Area, Landing, Moment, Standing
from passado.engine.model.model import NO_UPSHOT, PASSING, UNDEFENDED, Branch, Model, backfires
from passado.engine.model.recall import Answer
from passado.engine.model.states import NO_EDIT

LONGEST_TURN = 5
"""The most actions in one turn: let go, draw, two blows and a special move."""
SHORTLIST = 3
"""Of the blows that a fresh fighter has, only the hardest few are weighed again as stances change."""
HASTE = 0.001
"""The share of its harm that a blow loses for each action before it, so an idle action never ties."""
SCRATCH = 0.5
"""The worth of a blow that costs no HP, but worsens a body or dents a shield."""
WEAR = 2
"""The worth of a point of armour worn away, which every later hit will gain by."""
CHIP = 0.5
"""The worth of a point of the foe's cover worn away."""
BREACH = 5
"""The worth of breaking the foe's cover, however little of it was left."""
WELL_ARMED = 0.6
"""Someone who can still do this share of their usual harm does not look for a weapon."""
EVEN = 1e-9


class Blow(NamedTuple):
    """An action, against the defence that lets through the least."""

    action: int
    harm: float
    """The mean HP that it costs the foe, less what it costs my side."""
    after: list[tuple[int, int, float]]
    """Both views afterwards, with their chance."""


class Guard(NamedTuple):
    """What a fighter's usual blow would meet."""

    defends: bool = False
    is_shield: bool = False
    victims: frozenset[int] = frozenset()


class Blows:
    """`fresh` has each kind's stance before anything has happened to them."""

    def __init__(self, model: Model, fresh: Mapping[int, AnyView], allowed: Callable[[Phrase], bool]) -> None:
        self.model, self._facts, self._phrases = model, model.facts, model.phrases.listed
        self.allowed = cache(lambda action: allowed(self._phrases[action]))
        self._starts = {kind: model.body(kind, model.fighters[kind].body) for kind in set(model.kinds)}
        self.fresh = {
            kind: model.view(kind, model.body_forms[body], fresh[kind].stance)
            for kind, body in self._starts.items()
        }
        verbs = model.game.verbs
        self.untargeted = {verb.name for verb in verbs if not verb.targeted}
        """The verbs that have no target, such as drawing and getting up."""
        self.readying = {verb.name for verb in verbs if verb.serves}
        self._special = {verb.name for verb in verbs if verb.duel == "never"}
        self._names = {word.name for verb in verbs for word in verb.words if word.kind == "text"}
        self.dropless = cache(lambda action: model.phrases[self._phrases[action].without(*self._names)])
        """An action without its drops, so that all the ways to free a hand for it count as one."""
        self.is_errand = cache(lambda action: self._phrases[action].verb in self.untargeted & self._special)
        """Whether an action has no target and no place in a plain duel. It is never weighed as a blow."""
        self.unhurt = cache(lambda view: model.ample(model.in_form(view, self._facts[self.ready(view)].form)))
        self._sweeping = {verb.name for verb in verbs if ALSO in verb.words}
        self.without = cache(lambda barred: Blows(model, fresh, self._barring(barred, allowed)))
        """These blows with one more action ruled out, whatever its drops."""
        self.blow, self.offered, self.legal = cache(self._blow), cache(self._offered), cache(self._legal)
        self.as_target, self.is_up = cache(self._as_target), cache(self._is_up)
        self.as_actor, self._is_armed = cache(self._as_actor), cache(self._has_best_blow)
        self._fields_of_actor, self._worth = cache(self._fields_acted_by), cache(self._mean_cost)
        self._hold_fields = cache(self._fields_of_hold)
        self._usual_blow, self._banded = cache(self._usual_blow_at), cache(self._in_band)
        self._ways_to, self.guard = cache(self._ways_among), cache(self._guard_against_usual)
        self._merits, self._fresh_blows = cache(self._merits_of), cache(self._harms_alone)
        self._best_turn, self._harm = cache(self._hardest_turn), cache(self._harm_of)

    # One exchange

    def defence(self, me: int, foe: int, action: int) -> Answer[int]:
        """The defence that lets through the least harm; or of equals, the one that changes the least."""
        defences, read = self.model.defences(me, foe, action)
        if len(defences) == 1:
            return Answer(defences[0], read)
        stings = {}
        for defence in defences:
            branches, more = self.model.exchange(me, foe, action, defence)
            changes = sum([branch.chance for branch in branches if branch.foe != NO_EDIT])
            stings[defence] = round(self._mean_harm(me, branches), 9), changes
            read |= more
        return Answer(min(stings, key=stings.__getitem__), read)

    def adapted(self, me: int, foe: int, action: int) -> Answer[int]:
        """An action with whatever must be let go of to take it; or a pass, if that does not make it legal."""
        candidates, read = self.model.candidates(me, foe)
        for way in self._ways_to(self.dropless(action), candidates):
            is_legal, more = self.model.legality(me, foe, way)
            read |= more
            if is_legal:
                return Answer(way, read)
        return Answer(PASSING, read)

    def drops(self, action: int) -> tuple[tuple[str, Value], ...]:
        """An action's words for what is dropped to free a hand."""
        return tuple(sorted(word for word in self._phrases[action].words if word[0] in self._names))

    def ways(self, me: int, foe: int, action: int) -> list[int]:
        """Every legal way to take an action. They differ in what is dropped."""
        return list(
            self.among(me, foe, self._ways_to(self.dropless(action), self.model.candidates(me, foe).value))
        )

    def _ways_among(self, action: int, candidates: tuple[int, ...]) -> list[int]:
        """The action with the drops of each candidate that has the same verb and item."""
        wanted = self._phrases[action]
        drops = (dict(self.drops(other)) for other in candidates if self._phrases[other][:2] == wanted[:2])
        return list(dict.fromkeys(self.model.phrases[wanted.saying(**drop)] for drop in drops))

    def _blow(self, me: int, foe: int, action: int) -> Blow:
        model, after = self.model, dict[tuple[int, int], float]()
        branches = model.exchange(me, foe, action, self.defence(me, foe, action).value).value
        for branch in branches:
            views = model.edited(me, branch.me), model.edited(foe, branch.foe)
            after[views] = after.get(views, 0) + branch.chance
        harm = self._mean_harm(me, branches) or SCRATCH * all(map(_dents, branches))
        if covered := self.cover(foe):
            for (_, theirs), chance in after.items():
                left = self.cover(theirs)
                harm += chance * (CHIP * (covered - left) + BREACH * (not left))
        return Blow(action, harm, [(*views, chance) for views, chance in after.items()])

    def _mean_harm(self, me: int, branches: Iterable[Branch]) -> float:
        """A blow that lands on an ally, such as a Human Shield, counts against it."""
        kinds, sides, side = self.model.kinds, self.model.sides, self.model.sides[self._facts[me].kind]
        return sum(
            [
                branch.chance * (-1 if sides[slot] == side else 1) * self._worth(kinds[slot], harm)
                for branch in branches
                for slot, harm in branch.harms
            ]
        )

    def _mean_cost(self, kind: int, harm: int) -> float:
        start, results = self._starts[kind], self.model.results.listed
        spread = self.model.spread(start, harm)
        return sum([chance * self._cost(start, *results[result]) for result, chance in spread.items()])

    def _cost(self, start: int, body: int, upshot: int) -> float:
        """In HP. Putting someone out costs them all that they have."""
        if body == start and upshot == NO_UPSHOT:
            return 0.0
        model, game = self.model, self.model.game
        before, after = (game.gauges(model.sheet(b), model.bodies[b]) for b in (start, body))
        if (lost := before[0].left - after[0].left) < 0:
            return lost
        was, now = (game.standing(model.forms.listed[model.body_forms[b]]) for b in (start, body))
        if now > was:
            return max(before[0].left, SCRATCH)
        worn = max((old.left - new.left for old, new in zip(before[1:], after[1:], strict=False)), default=0)
        return max(lost + WEAR * worn, SCRATCH)

    # One turn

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

    def among(self, me: int, foe: int, actions: Iterable[int]) -> Iterator[int]:
        """Those of the actions that are legal."""
        return (action for action in actions if self.model.is_legal(me, foe, action))

    def _hardest_turn(self, me: int, foe: int, length: int) -> tuple[float, int]:
        most, best = 0.0, PASSING
        for action in self._shortlist(me, foe):
            if (harm := self._harm(me, foe, action, length)) > most + EVEN:
                most, best = harm, action
        return most, best

    def _merits_of(self, me: int, foe: int) -> dict[int, float]:
        firsts = self._first_ways(me, foe).items()
        return {plain: round(self.turn_harm(armed, foe, action), 9) for plain, (armed, action) in firsts}

    def _first_ways(self, me: int, foe: int) -> dict[int, tuple[int, int]]:
        """For each action less its drops: a view in which it is legal, now or after a draw, and how."""
        phrases, ways = self._phrases, dict[int, tuple[int, int]]()
        draws = (a for a in self.legal(me, foe) if phrases[a].verb in self.untargeted and phrases[a].item)
        for armed in me, *(self.model.rested(self.blow(me, foe, draw).after[0][0]) for draw in draws):
            for action in self.legal(armed, foe):
                if not self.is_errand(action):
                    ways.setdefault(self.dropless(action), (armed, action))
        return ways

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

    def _harms_alone(self, me: int, foe: int) -> dict[int, float]:
        """The harm of each action by itself, less its drops."""
        firsts = self._first_ways(me, foe)
        return {plain: self.blow(armed, foe, action).harm for plain, (armed, action) in firsts.items()}

    def _offered(self, me: int, foe: int) -> list[int]:
        """Someone who is already down gets no special move: it would be misjudged, and may be first aid."""
        phrases, barred = self._phrases, () if self.is_up(foe) else self._special - self.untargeted
        offered = (a for a in self.model.candidates(me, foe).value if self.allowed(a))
        return [a for a in offered if phrases[a].verb not in barred and not is_move(phrases[a])]

    def _legal(self, me: int, foe: int) -> list[int]:
        return list(self.among(me, foe, self.offered(me, foe)))

    # Areas and cover

    def areas(self, me: int, foe: int, action: int) -> list[Area]:
        """Each area that the action might cover."""
        listed = self.model.areas.listed
        return [area for branch in self._sweeps(me, foe, action) if (area := listed[branch.area])]

    def backfires(self, me: int, foe: int, action: int) -> bool:
        return backfires(self._sweeps(me, foe, action), self._facts[me].kind)

    def _sweeps(self, me: int, foe: int, action: int) -> tuple[Branch, ...]:
        """The branches of a legal action, if its verb is one that may have an area."""
        if self._phrases[action].verb not in self._sweeping or not self.model.is_legal(me, foe, action):
            return ()
        return self.model.exchange(me, foe, action, self.defence(me, foe, action).value).value

    def _barring(self, barred: int, allowed: Callable[[Phrase], bool]) -> Callable[[Phrase], bool]:
        return lambda action: allowed(action) and action.without(*self._names) != self._phrases[barred]

    def cover(self, view: int) -> int:
        return self.model.game.cover(self.model.views[view].stance)

    def ways_to_cover(self, me: int, foe: int) -> Iterator[int]:
        """The legal ways into cover, the plainest first. In reach on a line, there is no use for any."""
        model, phrases = self.model, self._phrases
        ways = [a for a in model.candidates(me, foe).value if phrases[a].verb == TAKE_COVER.verb]
        is_near = ways and model.gap(me, foe) is not None and not model.are_apart(me, foe)
        return self.among(me, foe, filter(self.allowed, () if is_near else ways))

    # Like views

    def ready(self, view: int) -> int:
        return self.fresh[self._facts[view].kind]

    def _is_up(self, view: int) -> bool:
        return self.model.game.standing(self.model.views[view].form) is Standing.UP

    def _as_actor(self, view: int) -> int:
        """The view as if fresh, but for place, cover, any hold, and what their blows and moves require.

        A fighter who has lost the means of their best blow keeps their real view.
        """
        model, view = self.model, self.unhurt(view)
        kept = self._fields_of_actor(self._facts[view].kind) | self._hold_fields(view)
        plain = self._rounded(model.blended(view, self.ready(view), kept | self._place_fields(view)))
        return plain if plain == view or self._is_armed(model.placed(plain, None)) else view

    def _as_target(self, foe: int, attacker: int) -> int:
        """As if fresh, but for place, cover, and whatever changes the options of this kind against them.

        Mere modifiers are left out, since they seldom change which blow is the hardest.
        """
        model, facts = self.model, self._facts[foe]
        if not self.is_up(foe):
            return foe
        me, fresh = model.together(self.fresh[attacker], self.ready(foe))
        held = model.blended(foe, fresh, self._hold_fields(foe))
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
        return Guard(defence != UNDEFENDED, any(map(_dents, branches)), victims)

    def _in_band(self, me: int, foe: int) -> tuple[int, int]:
        """At the far end of their range band, unless they could do something that moves the actor."""
        model = self.model
        if not model.are_apart(me, foe) or (metres := model.gap(me, foe)) is None:
            return me, foe
        banded = model.placed(me, 0), model.placed(foe, model.band(metres, PASSING))
        moving = (a for a in self.offered(*banded) if model.game.changes_place(self._phrases[a]))
        return (me, foe) if any(self.among(me, foe, moving)) else banded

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

    def _usual_blow_at(self, me: int, foe: int) -> Answer[int]:
        """The hardest blow, with the fields that it reads."""
        if not (legal := self.legal(me, foe)):
            return Answer(PASSING, -1)
        usual = max(legal, key=lambda action: self.blow(me, foe, action).harm)
        defence, read = self.defence(me, foe, usual)
        return Answer(usual, read | self.model.exchange(me, foe, usual, defence).read)

    def _foe_of(self, kind: int) -> int:
        sides = self.model.sides
        return self.fresh[next(other for other in self.fresh if sides[other] != sides[kind])]

    def _fields_acted_by(self, kind: int) -> int:
        """Bits for the fields that decide what is legal, and for those that the fight began with changed."""
        model, read = self.model, 0
        fresh = self.fresh[kind], self._foe_of(kind)
        starts = (
            model.numbered(slot, model.fighters[slot])[0] for slot in (kind, self._facts[fresh[1]].kind)
        )
        if GET_UP.verb in self.untargeted:
            read = model.legality(*fresh, model.phrases[GET_UP]).read
        for me, foe in (fresh, model.aligned(*starts)) if model.on_line else (fresh,):
            for action in self.among(me, foe, model.candidates(me, foe).value):
                if model.game.changes_place(self._phrases[action]) or self.blow(me, foe, action).harm:
                    read |= model.legality(me, foe, action).read
        return read | model.differences(fresh[0], model.numbered(kind, model.fighters[kind])[0])

    def _has_best_blow(self, view: int) -> bool:
        model = self.model
        fresh, foe = model.together(self.ready(view), self._foe_of(self._facts[view].kind))
        view = model.likeliest_after(model.rested(model.withdrawn(view)), Moment.TURN_START)
        if not self._facts[view].acts:
            return True
        return self.best_turn(view, foe)[0] >= WELL_ARMED * self.best_turn(fresh, foe)[0]


def _dents(branch: Branch) -> bool:
    return branch.landing is Landing.DEFENDED and branch.foe != NO_EDIT
