"""The one driver that composes a game's rules, for every reader and any number of fighters."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, get_args

from passado.core import line
from passado.core.clock import Clock, roll_initiative, start_round
from passado.core.dice import Dice
from passado.core.errors import BadInput, one_of, suggest
from passado.core.game import AnyGame
from passado.core.input.phrases import ALSO, Phrase
from passado.core.input.spelling import find
from passado.core.menu import Menu
from passado.core.state import (
    AnyView,
    Area,
    Caught,
    Combatant,
    Landing,
    Moment,
    Outcome,
    Scene,
    Standing,
    Suffering,
    View,
)

Until = Literal["down", "dead"]
Harms = Sequence[tuple[str, Any]]

UNROLLED = Clock()
"""The clock before initiative has been rolled."""
IN_FIGHT = Scene(in_fight=True)


class Play(NamedTuple):
    """A legal action and the defence against it. An action with no target may name anyone, the actor too."""

    actor: str
    target: str
    action: Phrase
    defence: Phrase
    scene: Scene = IN_FIGHT


class Blow(NamedTuple):
    landing: Landing
    harmed: tuple[str, ...]
    """Who was dealt a harm, even one that armour stopped."""
    effects: tuple[str, ...]


def check_until(until: object) -> None:
    if until not in get_args(Until):
        raise BadInput(f'"{until}" is not known; {suggest(until, get_args(Until))}', "until")


def has_lost(game: AnyGame, form: Any, until: Until = "down") -> bool:
    return game.standing(form) >= (Standing.DOWN if until == "down" else game.worst)


def bystanders(name: str, effects: tuple[str, ...]) -> tuple[str, ...]:
    """Effects on someone other than the target carry that fighter's name."""
    return tuple(f"{name}: {effect}" for effect in effects)


def named_in(action: Phrase, names: Collection[str]) -> set[str] | None:
    """Those whom an action says are caught in its area, if it says."""
    if not (said := action.text(ALSO.name)):
        return None
    typed = [said] if find(said, names) else said.split(",")
    return {one_of(name.strip(), [*names, "nobody"], ALSO.name) for name in typed}


class Field:
    """Views and the clock: all of a fight but its bodies. Harms are handed back, for the caller to apply.

    The solver explores fields, and keeps the far more numerous bodies in tables of its own.
    """

    def __init__(self, game: AnyGame, views: Iterable[AnyView], clock: Clock = UNROLLED) -> None:
        self.game = game
        self.views = {view.name: view for view in views}
        self.clock = clock
        self.round = 0
        self.initiative: dict[str, int] = {}

    def menu(self, actor: str, target: str, scene: Scene = IN_FIGHT) -> Menu:
        if self.is_engaged(actor, target):
            scene = scene._replace(engaged=True)
        return Menu(self.game, self.views[actor], self.views[target], scene)

    def is_engaged(self, actor: str, target: str) -> bool:
        return bool(self.hindering(actor, apart_from=target))

    def hindering(self, actor: str, apart_from: str = "") -> list[str]:
        """The foes who are near enough to hinder the actor. Without places, none is."""
        game = self.game
        if not game.has_hindrance or (mine := game.footing(self.views[actor].stance)) is None:
            return []
        foes = (self.views[name] for name in self.opponents(actor) if name != apart_from)
        return [
            foe.name
            for foe in foes
            if (metres := game.hinders(foe)) is not None
            and (gap := line.gap(mine, game.footing(foe.stance))) is not None
            and gap <= metres
        ]

    def exchange(self, dice: Dice, play: Play) -> Outcome[Any, Any]:
        menu = self.menu(play.actor, play.target, play.scene)
        me, foe, scene = menu.me, menu.foe, menu.scene_for(play.action, play.defence)
        outcome = dice.step(self.game.exchange, me, foe, scene, play.action, play.defence)
        self.views[foe.name] = View(foe.name, foe.sheet, foe.form, outcome.foe)
        self.views[me.name] = View(me.name, me.sheet, me.form, outcome.me)
        for before in (me, foe):
            self._tell_partners(before, apart_from=(me.name, foe.name))
        return outcome

    def opponents(self, name: str) -> list[str]:
        """A field has no sides, so each is against all. A fight with sides says otherwise."""
        return [other for other in self.views if other != name]

    def within(self, area: Area, play: Play) -> list[str]:
        """Who is caught besides the actor and the target: those whom the action names, or else by place."""
        others = [
            name
            for name, view in self.views.items()
            if name not in (play.actor, play.target) and self.game.standing(view.form) is not Standing.DEAD
        ]
        if (named := named_in(play.action, self.views)) is not None:
            return [name for name in others if name in named]
        mine, theirs = (self.game.footing(self.views[name].stance) for name in (play.actor, play.target))

        def is_caught(name: str) -> bool:
            if mine and theirs and (footing := self.game.footing(self.views[name].stance)):
                beyond = footing.place - (mine if area.from_actor else theirs).place
                return area.span[0] <= beyond * line.toward(mine.place, theirs.place) <= area.span[1]
            return not area.is_wide and name not in self.opponents(play.target)

        exposed = self.opponents(play.actor) if area.spares_friends else others
        return [name for name in others if name in exposed and is_caught(name)]

    def catch(self, dice: Dice, name: str, area: Area) -> Caught[Any, Any]:
        """Run an area's rule on one fighter who is in it."""
        dice.heading("{}, in the area", name)
        rule: Callable[..., Caught[Any, Any]] = area.rule[0]
        caught = dice.step(rule, *area.rule[1:], self.views[name])
        self.take_stance(name, caught.stance)
        return caught

    def react(self, name: str, form: Any, upshot: Any = None) -> None:
        """Give a fighter a new form, and let their stance and their partners' answer to it."""
        before = self.views[name]
        view = View(name, before.sheet, form, before.stance)
        self.views[name] = View(name, before.sheet, form, self.game.react(view, upshot))
        self._tell_partners(before)

    def take_stance(self, name: str, stance: Any) -> None:
        before = self.views[name]
        if stance != before.stance:
            self.views[name] = View(name, before.sheet, before.form, stance)
            self._tell_partners(before)

    def hold(self, holder: str, held: str) -> None:
        if (menu := self.menu(holder, held)).apart:
            raise BadInput(
                f"nobody can hold someone {menu.gap} m away; leave out the hold or the distance", "hold"
            )
        self.take_stance(holder, self.game.take_hold(self.views[holder], self.views[held]))

    def agree(self, name: str) -> None:
        """Make a fighter's partners agree with a stance that came from a file."""
        self._tell_partners(self.views[name])

    def withdraw(self, name: str) -> None:
        self.take_stance(name, self.game.withdraw(self.views[name]))

    @property
    def acting(self) -> str | None:
        """Whose decision the fight waits for, if anyone's."""
        if self.clock.moment is not Moment.ACT:
            return None
        view = self.views[self.clock.name]
        able = self.game.standing(view.form) < Standing.OUT and not self.game.sits_out(view)
        return view.name if able else None

    def start_round(self, order: Iterable[str]) -> None:
        self.clock = start_round(self.game, [self.views[name] for name in order])
        self.round += 1

    def tick(self, dice: Dice) -> Harms:
        """Pass one moment. At a fighter's moment to act, this gives up the rest of the turn."""
        clock = self.clock
        if clock.moment is Moment.NEW_ROUND:
            order: Sequence[str] = clock.order
            if not order or self.game.initiative_each_round:
                order, self.initiative = roll_initiative(dice, self.game, list(self.views.values()))
            self.start_round(order)
            return ()
        self.clock = clock.advanced()
        view = self.views[clock.name]
        if clock.moment is Moment.ACT or self.game.standing(view.form) is Standing.DEAD:
            return ()
        upkeep = dice.step(self.game.upkeep, view, clock.moment)
        self.take_stance(view.name, upkeep.stance)
        return [(view.name, harm) for harm in upkeep.harms]

    def _tell_partners(self, before: AnyView, apart_from: tuple[str, ...] = ()) -> None:
        now = self.views[before.name]
        for name in (*self.game.partners(before.stance), *self.game.partners(now.stance)):
            if name in self.views and name not in apart_from:
                partner = self.views[name]
                self.views[name] = partner._replace(stance=self.game.follow(partner, now))


class Melee(Field):
    """A field with its bodies. It changes in place, so a rule that is replayed builds its own."""

    def __init__(self, game: AnyGame, combatants: Sequence[Combatant], clock: Clock = UNROLLED) -> None:
        super().__init__(game, [view for view, _ in combatants], clock)
        self.bodies = {view.name: body for view, body in combatants}

    def combatants(self) -> tuple[Combatant, ...]:
        return tuple(map(Combatant, self.views.values(), self.bodies.values()))

    def state(self, name: str) -> dict[str, Any]:
        return self.game.state(self.views[name], self.bodies[name])

    def play(self, dice: Dice, play: Play) -> Blow:
        """One exchange, and all the harm that comes of it."""
        outcome = self.exchange(dice, play)
        harms, area = outcome.harms, outcome.area
        if area is None:
            effects = outcome.effects + self._deal(dice, play, harms)
            return Blow(outcome.landing, tuple(name for name, _ in harms), effects)
        around, roll = self.within(area, play), cache(lambda: dice.step(*area.roll))

        def deal(harms: Harms) -> tuple[str, ...]:
            """The roll is made when the first harm needs it."""
            if area.roll:
                harms = [(name, self.game.with_roll(harm, roll())) for name, harm in harms]
            return self._deal(dice, play, harms)

        effects = outcome.effects + deal(harms)
        for name in around:
            caught = self.catch(dice, name, area)
            harms += (own := tuple((name, harm) for harm in caught.harms))
            effects += bystanders(name, caught.effects) + deal(own)
        return Blow(outcome.landing, tuple(name for name, _ in harms), effects)

    def _deal(self, dice: Dice, play: Play, harms: Harms) -> tuple[str, ...]:
        effects: tuple[str, ...] = ()
        for name, harm in harms:
            _, upshot, suffered = self._suffer(dice, name, harm)
            effects += suffered if name == play.target else bystanders(name, suffered)
            if upshot is not None and name != play.actor:
                self.take_stance(play.actor, self.game.dealt(self.views[play.actor], upshot))
        return effects

    def harm(self, dice: Dice, name: str, harm: Any) -> tuple[str, ...]:
        """Make a fighter suffer, and give the effects."""
        return self._suffer(dice, name, harm).effects

    def _suffer(self, dice: Dice, name: str, harm: Any) -> Suffering[Any, Any]:
        suffering = dice.step(self.game.suffer, self.views[name].sheet, self.bodies[name], harm)
        self.take_body(name, suffering.body, suffering.upshot)
        return suffering

    def take_body(self, name: str, body: Any, upshot: Any = None) -> None:
        view = self.views[name]
        self.bodies[name] = body
        form = self.game.form(view.sheet, body)
        if upshot is not None or form != view.form:
            self.react(name, form, upshot)

    def next_turn(self, dice: Dice, over: Callable[[], bool] = lambda: False) -> str | None:
        """Run the clock until someone has a decision to make. None if nobody ever will, or it is `over`."""
        while True:
            for name, harm in self.tick(dice):
                self.harm(dice, name, harm)
                if over():
                    return None
            if name_acting := self.acting:
                return name_acting
            if self.clock.moment is Moment.NEW_ROUND and self._all_out():
                return None

    def _all_out(self) -> bool:
        return all(self.game.standing(view.form) >= Standing.OUT for view in self.views.values())


def joined(game: AnyGame, fighters: Sequence[Combatant], holder: int | None = None) -> tuple[Combatant, ...]:
    """Fighters as they begin, with each hold known to both in it. One of a pair may start as the `holder`."""
    melee = Melee(game, fighters)
    names = list(melee.views)
    for name in names:
        if absent := set(game.partners(melee.views[name].stance)) - (set(names) - {name}):
            raise BadInput(f"is in a hold with {min(absent)}, who is no other fighter here", "state", name)
        melee.agree(name)
    if holder is not None:
        melee.hold(names[holder], names[1 - holder])
    return melee.combatants()
