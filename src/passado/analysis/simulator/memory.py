"""What the rules have already answered, kept on the states that it was asked about.

Each distinct state is one object, so that a fight looks answers up by identity and never hashes a sheet.
States carry no fighter's name, so copies of one mook share them.
"""

from bisect import bisect
from collections.abc import Collection
from dataclasses import is_dataclass
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from passado.analysis.simulator.sampler import Fork, Lottery, Sampler, Uniform
from passado.core.dice import Dice
from passado.core.driver import IN_FIGHT, Field, Until, has_lost
from passado.core.enumerator import Enumerator
from passado.core.game import AnyGame
from passado.core.menu import Menu
from passado.core.phrases import Phrase
from passado.core.state import AnyView, Landing, Moment, Standing, View

# Stand-ins for real names, which hold no control characters.
ME, FOE = "\x01me", "\x01foe"
TURN_START, TURN_END, ROUND_END = Moment.TURN_START.value, Moment.TURN_END.value, Moment.ROUND_END.value


class Harm:
    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value


class Kind:
    """Fighters who are alike in all but name. `ready` is their view when nothing has happened to them."""

    def __init__(self, memory: "Memory", sheet: Any, body: Any, ready: AnyView) -> None:
        self.memory, self.sheet = memory, sheet
        self._poses: dict[tuple[str, Any, Any], Pose] = {}
        self._bodies: dict[Any, Body] = {}
        self._changes: dict[tuple[Any, Any], Change] = {}
        self.start = self.body(body)
        self.ready = self.pose(ready.form, ready.stance)

    def pose(self, form: Any, stance: Any, name: str = ME) -> "Pose":
        key = name, form, stance
        if (pose := self._poses.get(key)) is None:
            pose = self._poses[key] = Pose(self, View(name, self.sheet, form, stance))
        return pose

    def body(self, value: Any) -> "Body":
        if (body := self._bodies.get(value)) is None:
            body = self._bodies[value] = Body(self, value)
        return body

    def change(self, form: Any, upshot: Any) -> "Change":
        key = form, upshot
        if (change := self._changes.get(key)) is None:
            change = self._changes[key] = Change(form, upshot)
        return change


class Change:
    """What a harm means for a pose: the new form, and any upshot."""

    __slots__ = ("form", "upshot")

    def __init__(self, form: Any, upshot: Any) -> None:
        self.form, self.upshot = form, upshot


class Body:
    __slots__ = ("_trees", "change", "health", "kind", "value")

    def __init__(self, kind: Kind, value: Any) -> None:
        game = kind.memory.game
        self.kind, self.value = kind, value
        self.change = kind.change(game.form(kind.sheet, value), None)
        self.health = game.gauges(kind.sheet, value)[0]
        self._trees: dict[Harm, Any] = {}
        kind.memory.size += 1

    @property
    def lost(self) -> bool:
        return has_lost(self.kind.memory.game, self.change.form, self.kind.memory.until)

    def suffer(self, harm: Harm, uniform: Uniform) -> tuple["Body", Change]:
        fork, branch, node = None, 0, self._trees.get(harm)
        while type(node) is Fork:
            fork, branch = node, bisect(node.bounds, uniform())
            node = fork.branches[branch]
        if node is not None:
            return node  # type: ignore[no-any-return]
        memory, rule = self.kind.memory, partial(self._suffer, harm)
        memory.size += 1
        if fork is None:
            return memory.sampler.grow(uniform, self._trees, harm, (), rule)
        return memory.sampler.grow(uniform, fork.branches, branch, (*fork.taken, fork.results[branch]), rule)

    def fates(self, harm: Harm) -> list[tuple["Body", Change, float]]:
        """Every way to suffer a harm, with its chance."""
        memory = self.kind.memory
        chances = memory.enumerator.chances(memory.game.suffer, self.kind.sheet, self.value, harm.value)
        memory.size += len(chances.weights)
        return [
            (*self._after(body, upshot), w / chances.total)
            for (body, upshot, _), w in chances.weights.items()
        ]

    def _suffer(self, harm: Harm, dice: Dice) -> tuple["Body", Change]:
        body, upshot, _ = self.kind.memory.game.suffer(dice, self.kind.sheet, self.value, harm.value)
        return self._after(body, upshot)

    def _after(self, value: Any, upshot: Any) -> tuple["Body", Change]:
        body = self.kind.body(value)
        return body, body.change if upshot is None else self.kind.change(body.change.form, upshot)


class Pose:
    """A view. It is `loose` if its stance names nobody, and so means the same whoever is in the fight."""

    def __init__(self, kind: Kind, view: AnyView) -> None:
        memory, game = kind.memory, kind.memory.game
        self.kind, self.view = kind, view
        self.loose = not mentions(view.stance, memory.names)
        self.partners = tuple(game.partners(view.stance))
        self.lost = has_lost(game, view.form, memory.until)
        self.out = game.standing(view.form) >= Standing.OUT
        self.acts = not (self.out or game.sits_out(view) or game.spent(view))
        self.turns = game.turns(view)
        self.unchanged = kind.change(view.form, None)
        self.upkeeps = _Upkeeps(self)
        self.reactions = _Reactions(self)
        self._names = {view.name: self}
        memory.size += 5

    def named(self, name: str) -> "Pose":
        if (pose := self._names.get(name)) is None:
            pose = self._names[name] = self.kind.pose(self.view.form, self.view.stance, name)
        return pose

    def taking(self, stance: Any) -> "Pose":
        return self if stance == self.view.stance else self.kind.pose(self.view.form, stance, self.view.name)

    def after(self, moment: str) -> "Pose":
        """This pose as a moment most likely leaves it."""
        ticks = self.upkeeps[moment]
        return max(ticks.chances(), key=lambda tick: tick[1])[0][0] if ticks else self

    def rested(self) -> "Pose":
        return self.after(TURN_END).after(ROUND_END)


Tick = tuple[Pose, tuple[Harm, ...]]


class _Upkeeps(dict[str, Lottery[Tick] | None]):
    """What each moment does to a pose; None if it does nothing. Keyed by text, which hashes fastest."""

    def __init__(self, pose: Pose) -> None:
        self._pose = pose

    def __missing__(self, moment: str) -> Lottery[Tick] | None:
        pose, memory = self._pose, self._pose.kind.memory
        bounds, upkeeps = Lottery.of(memory.enumerator.chances(memory.game.upkeep, pose.view, Moment(moment)))
        ticks = [(pose.taking(stance), tuple(map(memory.harm, harms))) for stance, harms in upkeeps]
        self[moment] = None if ticks == [(pose, ())] else Lottery(bounds, ticks)
        return self[moment]


class _Reactions(dict[Change, Pose]):
    def __init__(self, pose: Pose) -> None:
        self._pose = pose

    def __missing__(self, change: Change) -> Pose:
        kind, name = self._pose.kind, self._pose.view.name
        field = Field(kind.memory.game, [self._pose.view])
        field.react(name, change.form, change.upshot)
        self[change] = kind.pose(change.form, field.views[name].stance, name)
        return self[change]


class Result(NamedTuple):
    """An exchange's outcome. Each harm comes with the name of whoever is to suffer it."""

    me: Pose
    foe: Pose
    harms: tuple[tuple[str, Harm], ...]
    landing: Landing


class Memory:
    """`size` counts what is held, in units of about half a kilobyte."""

    def __init__(self, game: AnyGame, names: Collection[str], until: Until) -> None:
        self.game, self.until = game, until
        self.names = {*names, ME, FOE}
        self.enumerator = Enumerator()
        self.sampler = Sampler(self.enumerator)
        self.size = 0
        self._harms: dict[Any, Harm] = {}
        self._exchanges: dict[tuple[Pose, Pose, Phrase, Phrase], Lottery[Result]] = {}

    def harm(self, value: Any) -> Harm:
        if (harm := self._harms.get(value)) is None:
            harm = self._harms[value] = Harm(value)
        return harm

    def menu(self, me: Pose, foe: Pose) -> Menu:
        return Menu(self.game, me.view, foe.view, IN_FIGHT)

    def exchange(self, me: Pose, foe: Pose, action: Phrase, defence: Phrase) -> Lottery[Result]:
        key = me, foe, action, defence
        if (known := self._exchanges.get(key)) is None:
            scene = self.menu(me, foe).scene_for(action, defence)
            chances = self.enumerator.chances(self.game.exchange, me.view, foe.view, scene, action, defence)
            bounds, outcomes = Lottery.of(chances)
            results = [
                Result(
                    me.taking(o.me),
                    foe.taking(o.foe),
                    tuple([(n, self.harm(h)) for n, h in o.harms]),
                    o.landing,
                )
                for o in outcomes
            ]
            known = self._exchanges[key] = Lottery(bounds, results)
            self.size += 2 + len(results)
        return known


def mentions(value: object, names: Collection[str]) -> bool:
    """Whether a name is anywhere in a stance. One that cannot be looked into is taken to hold a name."""
    if value is None or isinstance(value, int | float | Enum):
        return False
    if isinstance(value, str):
        return value in names
    if isinstance(value, tuple | frozenset):
        return any(mentions(part, names) for part in value)
    if is_dataclass(value):
        return any(mentions(getattr(value, name), names) for name in value.__dataclass_fields__)
    return True
