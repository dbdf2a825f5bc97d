"""A fighter's actions, one at a time: the legal ways to take each, and what it would cost the foe in HP.

Harm is weighed against the wounds and the armour that the foe began with. That keeps bodies and forms, which
are many, out of nearly every decision.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from passado.core.input.phrases import ALSO, Phrase, Value
from passado.core.line import TAKE_COVER, is_move
from passado.core.state import AnyView, Area, Landing, Standing
from passado.engine.model.model import NO_UPSHOT, PASSING, Branch, Model, backfires
from passado.engine.model.recall import Answer
from passado.engine.model.states import NO_EDIT

SCRATCH = 0.5
"""The worth of a blow that costs no HP, but worsens a body or dents a shield."""
WEAR = 2
"""The worth of a point of armour worn away, which every later hit will gain by."""
CHIP = 0.5
"""The worth of a point of the foe's cover worn away."""
BREACH = 5
"""The worth of breaking the foe's cover, however little of it was left."""


class Blow(NamedTuple):
    """An action, against the defence that lets through the least."""

    action: int
    harm: float
    """The mean HP that it costs the foe, less what it costs my side."""
    after: list[tuple[int, int, float]]
    """Both views afterwards, with their chance."""


class Actions:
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
        self._sweeping = {verb.name for verb in verbs if ALSO in verb.words}
        self._names = {word.name for verb in verbs for word in verb.words if word.kind == "text"}
        self.dropless = cache(lambda action: model.phrases[self._phrases[action].without(*self._names)])
        """An action without its drops, so that all the ways to free a hand for it count as one."""
        self.is_errand = cache(lambda action: self._phrases[action].verb in self.untargeted & self._special)
        """Whether an action has no target and no place in a plain duel. It is never weighed as a blow."""
        self.blow, self.offered, self.legal = cache(self._blow), cache(self._offered), cache(self._legal)
        self.is_up, self._worth = cache(self._is_up), cache(self._mean_cost)
        self._ways_to = cache(self._ways_among)

    def ready(self, view: int) -> int:
        return self.fresh[self._facts[view].kind]

    def _is_up(self, view: int) -> bool:
        return self.model.game.standing(self.model.views[view].form) is Standing.UP

    # What can be done

    def among(self, me: int, foe: int, actions: Iterable[int]) -> Iterator[int]:
        """Those of the actions that are legal."""
        return (action for action in actions if self.model.is_legal(me, foe, action))

    def _offered(self, me: int, foe: int) -> list[int]:
        """Someone who is already down gets no special move: it would be misjudged, and may be first aid."""
        phrases, barred = self._phrases, () if self.is_up(foe) else self._special - self.untargeted
        offered = (a for a in self.model.candidates(me, foe).value if self.allowed(a))
        return [a for a in offered if phrases[a].verb not in barred and not is_move(phrases[a])]

    def _legal(self, me: int, foe: int) -> list[int]:
        return list(self.among(me, foe, self.offered(me, foe)))

    def draws(self, me: int, foe: int) -> dict[int, int]:
        """Each legal way to ready an item, with how the fighter would begin their next turn."""
        phrases = self._phrases
        draws = (a for a in self.legal(me, foe) if phrases[a].verb in self.untargeted and phrases[a].item)
        return {draw: self.model.rested(self.blow(me, foe, draw).after[0][0]) for draw in draws}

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

    # What it would cost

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

    def _blow(self, me: int, foe: int, action: int) -> Blow:
        model, after = self.model, dict[tuple[int, int], float]()
        branches = model.exchange(me, foe, action, self.defence(me, foe, action).value).value
        for branch in branches:
            views = model.edited(me, branch.me), model.edited(foe, branch.foe)
            after[views] = after.get(views, 0) + branch.chance
        harm = self._mean_harm(me, branches) or SCRATCH * all(map(dents, branches))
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
        spread = self.model.spread(start, harm, is_coarse=True)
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

    def cover(self, view: int) -> int:
        return self.model.game.cover(self.model.views[view].stance)

    def ways_to_cover(self, me: int, foe: int) -> Iterator[int]:
        """The legal ways into cover, the plainest first. In reach on a line, there is no use for any."""
        model, phrases = self.model, self._phrases
        ways = [a for a in model.candidates(me, foe).value if phrases[a].verb == TAKE_COVER.verb]
        is_near = ways and model.gap(me, foe) is not None and not model.are_apart(me, foe)
        return self.among(me, foe, filter(self.allowed, () if is_near else ways))


def dents(branch: Branch) -> bool:
    """Whether a blow is stopped at some cost to the foe, as by a shield."""
    return branch.landing is Landing.DEFENDED and branch.foe != NO_EDIT
