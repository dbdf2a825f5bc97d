"""What the rules say of one exchange or one fighter, worked out once."""

from collections.abc import Iterable
from functools import cache, partial, reduce
from typing import Any, NamedTuple

from passado.core.clock import initiative_score
from passado.core.driver import IN_FIGHT, Until
from passado.core.enumerator import Chances, Enumerator, Retracer
from passado.core.game import AnyGame
from passado.core.input.phrases import PASS, Phrase
from passado.core.line import CLOSE
from passado.core.menu import NO_DEFENCE, Menu, gm_modifier
from passado.core.state import Area, Landing, Moment, Outcome, Scene, View
from passado.engine.model.chains import Spread, Spreads
from passado.engine.model.numbering import Memo, Numbering
from passado.engine.model.recall import Answer, Recall
from passado.engine.model.states import NO_EDIT, Cast, States
from passado.engine.model.supplies import NO_USE
from passado.engine.model.tracing import Trace

PASSING, UNDEFENDED = 0, 1
"""The first two phrases."""
NO_UPSHOT = NO_AREA = 0

Harms = tuple[tuple[int, int], ...]
"""Harms yet to be suffered, each after the slot of whoever is to suffer it."""


class Branch(NamedTuple):
    """One way for an exchange to go."""

    chance: float
    me: int
    """The edit to the actor's stance, for `edited`; and then the target's."""
    foe: int
    harms: Harms
    landing: Landing
    spent: tuple[int, int]
    """Points of each fighter's reserve."""
    area: int = NO_AREA
    uses: tuple[int, int] = (NO_USE, NO_USE)
    """What each fighter takes from their ammunition, as `Supplies.split` numbers it."""
    steps: tuple[int, int] = (0, 0)
    """The metres that each goes, for a reader that keeps places out of its views."""


class _MenuAtDistance(Menu):
    """Its scene already has the distance, so it need not read where the two stand."""

    @property
    def placed(self) -> Scene:
        return self.scene


class Model(States):
    """Models of one game may share an `enumerator`, and with it the chances of their dice."""

    def __init__(self, game: AnyGame, cast: Cast, until: Until, enumerator: Enumerator | None = None) -> None:
        super().__init__(game, cast, until)
        self.enumerator = Enumerator() if enumerator is None else enumerator
        self.phrases, self.harms, self.upshots = Numbering[Phrase](), Numbering[Any](), Numbering[Any]()
        assert (self.phrases[PASS], self.phrases[NO_DEFENCE], self.upshots[None]) == (0, 1, 0)
        self.areas = Numbering[Area | None]()
        assert self.areas[None] == NO_AREA
        self.results = Numbering[tuple[int, int]]()
        """The results of harms: each a body and an upshot."""
        self.coarse_game = game.for_search()
        """The simpler rules by which the search plans."""
        self.recall = Recall(self.fields, self.width)
        counts = 1 << self.stance_at + self.supplies.place if game.rounds_field else 0
        self._supply_fields = counts << self.width | counts
        self._spreads = Memo(self._spreads_of)
        self.band = cache(self._band)
        self.advances, self.must_press = cache(self._advances), cache(self._must_press)
        self.upkeep, self.rested = cache(self._upkeep), cache(self._rested)
        self.reacted, self.spread = cache(self._reacted), cache(self._spread)

    # One exchange. Each answer says which fields it rests on.

    def menu(self, me: int, foe: int) -> Menu:
        return Menu(self.game, self.views[me], self.views[foe], self._scene(me, foe))

    def candidates(self, me: int, foe: int) -> Answer[tuple[int, ...]]:
        """The actions on the menu, whether legal or not."""
        return self.recall.answer(self._candidates, me, foe, self.gap(me, foe))

    def legality(self, me: int, foe: int, action: int) -> Answer[bool]:
        return self.recall.answer(self._legality, me, foe, self._distance(me, foe, action), action)

    def is_legal(self, me: int, foe: int, action: int) -> bool:
        return self.legality(me, foe, action)[0]

    def defences(self, me: int, foe: int, action: int) -> Answer[tuple[int, ...]]:
        return self.recall.answer(self._defences, me, foe, self._distance(me, foe, action), action)

    def may_defend(self, me: int, foe: int, action: int, defence: int) -> Answer[bool]:
        """Whether the menu offers this defence, with or without points behind it."""
        return self.recall.answer(self._may_defend, me, foe, self._distance(me, foe, action), action, defence)

    def exchange(
        self, me: int, foe: int, action: int, defence: int, engaged: bool = False
    ) -> Answer[tuple[Branch, ...]]:
        """The branches that miss come first."""
        distance = self._distance(me, foe, action)
        return self.recall.answer(self._exchange, me, foe, distance, action, defence, engaged)

    def catch(self, view: int, rule: tuple[Any, ...]) -> Answer[tuple[Branch, ...]]:
        """What an area's rule does to a fighter, as if it were an exchange of theirs with themselves."""
        return self.recall.answer(self._catch, view, view, rule)

    def area_of(self, outcome: Outcome[Any, Any]) -> int:
        """In a duel nobody else can be caught, so all that may matter is that two harms share a roll."""
        if (area := outcome.area) is None or len(self.names) > 2:
            return self.areas[area]
        return self.areas[
            Area((), (0, 0), area.roll if outcome.harms[1:] else (), spares_friends=area.spares_friends)
        ]

    def cost(self, me: int, foe: int, action: int, defence: int | None = None) -> tuple[int, int]:
        """The most points that each may spend in an exchange."""
        defence = self.defences(me, foe, action).value[0] if defence is None else defence
        spent = [branch.spent for branch in self.exchange(me, foe, action, defence).value]
        return max([mine for mine, _ in spent]), max([theirs for _, theirs in spent])

    # One fighter

    def following(self, view: int, slot: int, partner: int, partner_slot: int) -> int:
        """A view made to agree with that of a partner who has just changed."""
        me = self.views[view]._replace(name=self.names[slot])
        return self.taking(
            view, self.game.follow(me, self.views[partner]._replace(name=self.names[partner_slot]))
        )

    def likeliest_after(self, view: int, moment: Moment) -> int:
        return max(self.upkeep(view, moment), key=lambda tick: tick[0])[1]

    def after_dealing(self, view: int, upshot: int) -> int:
        return self.taking(view, self.game.dealt(self.views[view], self.upshots.listed[upshot]))

    def withdrawn(self, view: int) -> int:
        return self.taking(view, self.game.withdraw(self.views[view]))

    def initiative(self, view: int) -> Chances[int]:
        bonus = self.game.initiative_bonus(self.views[view])
        return self.enumerator.chances(initiative_score, self.game, "", bonus)

    # Running the rules

    def _distance(self, me: int, foe: int, action: int) -> int | None:
        if not self.on_line or (metres := self.gap(me, foe)) is None:
            return None
        return self.band(metres, action)

    def _band(self, metres: int, action: int) -> int:
        """The far end of the range band stands for all of it, unless the action moves.

        A weapon may change hands, so everyone's bands count.
        """
        if self.game.changes_place(self.phrases.listed[action]):
            return metres
        return min([self.game.band(self.fighters[kind].view, metres) for kind in set(self.kinds)])

    def _scene(self, me: int, foe: int) -> Scene:
        mine, theirs = self.facts[me], self.facts[foe]
        attack, defence = self.modifiers[mine.kind][mine.age][0], self.modifiers[theirs.kind][theirs.age][1]
        if not (attack or defence):
            return IN_FIGHT
        return IN_FIGHT._replace(attack=gm_modifier(attack), defence=gm_modifier(defence))

    def _traced(self, me: int, foe: int, distance: int | None) -> tuple[Trace, Menu]:
        trace, scene = Trace(self.enumerator), self._scene(me, foe)
        return trace, _MenuAtDistance(
            self.game,
            trace.view(self.views[me], 1, self.stance_at),
            trace.view(self.views[foe], self.width + 1, self.width + self.stance_at),
            scene if distance is None else Scene(distance, *scene[1:]),
        )

    def _candidates(self, me: int, foe: int, distance: int | None) -> Answer[tuple[int, ...]]:
        trace, menu = self._traced(me, foe, distance)
        return Answer(tuple(map(self.phrases.__getitem__, menu.candidates())), trace.read)

    def _legality(self, me: int, foe: int, distance: int | None, action: int) -> Answer[bool]:
        trace, menu = self._traced(me, foe, distance)
        return Answer(menu.refusal(self.phrases.listed[action]) is None, trace.read)

    def _defences(self, me: int, foe: int, distance: int | None, action: int) -> Answer[tuple[int, ...]]:
        trace, menu = self._traced(me, foe, distance)
        defences = menu.defences(self.phrases.listed[action])
        return Answer(tuple(map(self.phrases.__getitem__, defences)), trace.read)

    def _may_defend(self, me: int, foe: int, distance: int | None, action: int, defence: int) -> Answer[bool]:
        trace, menu = self._traced(me, foe, distance)
        attack, answer = self.phrases.listed[action], self.phrases.listed[defence]
        is_offered = any(other[:2] == answer[:2] for other in menu.defences(attack))
        return Answer(is_offered and not menu.defence_refusal(attack, answer), trace.read)

    def _exchange(
        self, me: int, foe: int, distance: int | None, action: int, defence: int, engaged: bool
    ) -> Answer[tuple[Branch, ...]]:
        trace, menu = self._traced(me, foe, distance)
        if engaged:
            menu = menu._replace(scene=menu.scene._replace(engaged=True))
        phrases = self.phrases.listed[action], self.phrases.listed[defence]
        reserve, mine, theirs = self.game.reserve, menu.me.stance, menu.foe.stance
        points = reserve(mine), reserve(theirs)
        chances: dict[tuple[Any, ...], float] = {}
        asked = menu.me, menu.foe, menu.scene_for(*phrases), *phrases
        for outcome, weight, total in Retracer(trace).paths(self.game.exchange, asked):
            key = (
                self.edits[trace.edit(mine, outcome.me)],
                self.edits[trace.edit(theirs, outcome.foe)],
                tuple([(self.slots[name], self.harms[harm]) for name, harm in outcome.harms]),
                outcome.landing,
                (points[0] - reserve(outcome.me), points[1] - reserve(outcome.foe)),
                self.area_of(outcome) if outcome.area else NO_AREA,
            )
            chances[key] = chances.get(key, 0.0) + weight / total
        branches = sorted([Branch(chance, *key) for key, chance in chances.items()], key=_lands)
        if trace.read & self._supply_fields:
            split = cache(partial(self._split_uses, mine, theirs))
            branches = [branch._replace(**split(branch.me, branch.foe)) for branch in branches]
        return Answer(tuple(branches), trace.read)

    def _split_uses(self, mine: Any, theirs: Any, my_edit: int, foes_edit: int) -> dict[str, Any]:
        """A branch's fields, with what was fired taken out of its edits."""
        me, foe = self.edits.listed[my_edit], self.edits.listed[foes_edit]
        (me, my_use), (foe, foes_use) = (
            self.supplies.split(mine, me, foe),
            self.supplies.split(theirs, foe, me),
        )
        return {"me": self.edits[me], "foe": self.edits[foe], "uses": (my_use, foes_use)}

    def _catch(self, view: int, _: int, rule: tuple[Any, ...]) -> Answer[tuple[Branch, ...]]:
        trace, slot = Trace(self.enumerator), self.facts[view].kind
        who = trace.view(self.views[view], 1, self.stance_at)
        chances: dict[tuple[int, Harms], float] = {}
        for (stance, harms, _effects), weight, total in Retracer(trace).paths(rule[0], (*rule[1:], who)):
            key = self.edits[trace.edit(who.stance, stance)], tuple([(slot, self.harms[h]) for h in harms])
            chances[key] = chances.get(key, 0.0) + weight / total
        branches = [
            Branch(p, edit, NO_EDIT, harms, Landing.HIT, (0, 0)) for (edit, harms), p in chances.items()
        ]
        return Answer(tuple(sorted(branches, key=_lands)), trace.read)

    def _advances(self, me: int, foe: int) -> list[int]:
        return [
            a
            for a in self.candidates(me, foe).value
            if self.phrases.listed[a].verb == CLOSE.verb and self.is_legal(me, foe, a)
        ]

    def _must_press(self, me: int, foe: int) -> bool:
        """Whether a tactic may not yet pass. If both could wait for the other to come, neither would."""
        return self.are_apart(me, foe) and self.game.is_idle(self.views[me]) and bool(self.advances(me, foe))

    def _upkeep(self, view: int, moment: Moment) -> tuple[tuple[float, int, tuple[int, ...]], ...]:
        """Each chance, with the view and the harms that come of it."""
        chances: dict[tuple[int, tuple[int, ...]], float] = {}
        facts = self.facts[view]
        age = min(facts.age + (moment is Moment.ROUND_END), len(self.modifiers[facts.kind]) - 1)
        paths = Retracer(self.enumerator).paths(self.game.upkeep, (self.views[view], moment))
        for (stance, harms), weight, total in paths:
            key = self.view(facts.kind, facts.form, stance, age), tuple(map(self.harms.__getitem__, harms))
            chances[key] = chances.get(key, 0.0) + weight / total
        return tuple([(chance, *key) for key, chance in chances.items()])

    def _rested(self, view: int) -> int:
        """As it will most likely stand once its turn and the round are over."""
        return reduce(self.likeliest_after, (Moment.TURN_END, Moment.ROUND_END), view)

    def _reacted(self, view: int, form: int, upshot: int) -> int:
        name, sheet, _, stance = self.views[view]
        stance = self.game.react(
            View(name, sheet, self.forms.listed[form], stance), self.upshots.listed[upshot]
        )
        return self.view(self.facts[view].kind, form, stance, self.facts[view].age)

    def _spread(self, body: int, harm: int, is_coarse: bool = False) -> Spread:
        """The chance of each of `results`."""
        game, spreads = self.coarse_game if is_coarse else self.game, self._spreads[self.body_kinds[body]]
        return spreads.of(game.suffer, self.sheet(body), self.bodies[body], self.harms.listed[harm])

    def _spreads_of(self, kind: int) -> Spreads:
        def number(suffered: tuple[Any, Any]) -> int:
            return self.results[self.body(kind, suffered[0]), self.upshots[suffered[1]]]

        return Spreads(self.enumerator, Memo(number))


def backfires(branches: Iterable[Branch], actor: int) -> bool:
    """Whether an exchange's area might catch its actor."""
    return any(branch.area and slot == actor for branch in branches for slot, _ in branch.harms)


def _lands(branch: Branch) -> tuple[bool, int]:
    return branch.landing is Landing.HIT, len(branch.harms)
