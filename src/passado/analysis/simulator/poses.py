"""A fighter's states, each made once and holding what the rules have already said of it.

So a fight looks its answers up by identity, and never hashes a sheet or a stance.
"""

from bisect import bisect
from functools import partial
from typing import TYPE_CHECKING, Any

from passado.analysis.simulator.names import FOE, ME, OTHER, Swap
from passado.analysis.simulator.sampler import Fork, Lottery, Uniform
from passado.core.dice import Dice
from passado.core.driver import Field, has_lost
from passado.core.input.phrases import Phrase
from passado.core.state import AnyView, Gauge, Moment, Standing, View

if TYPE_CHECKING:
    from passado.analysis.simulator.memory import Memory

# Text hashes faster than an enum.
TURN_START, TURN_END, ROUND_END = Moment.TURN_START.value, Moment.TURN_END.value, Moment.ROUND_END.value


class Harm:
    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value


class Change:
    """What a harm means for a pose: the new form, and any upshot."""

    __slots__ = ("form", "upshot")

    def __init__(self, form: Any, upshot: Any) -> None:
        self.form, self.upshot = form, upshot


class Kind:
    """Fighters who are alike in all but name. `ready` is how they stand before anything has happened."""

    def __init__(self, memory: "Memory", sheet: Any, body: Any, ready: AnyView) -> None:
        self.memory, self.sheet = memory, sheet
        self._poses: dict[tuple[str, Any, Any], Pose] = {}
        self._bodies: dict[Any, Body] = {}
        self._changes: dict[tuple[Any, Any], Change] = {}
        self.start = self.body(body)
        self.ready = self.pose(self.change(ready.form).form, ready.stance)

    def pose(self, form: Any, stance: Any, name: str = ME) -> "Pose":
        key = name, form, stance
        if (pose := self._poses.get(key)) is None:
            pose = self._poses[key] = Pose(self, View(name, self.sheet, form, stance))
        return pose

    def body(self, value: Any) -> "Body":
        if (body := self._bodies.get(value)) is None:
            body = self._bodies[value] = Body(self, value)
        return body

    def change(self, form: Any, upshot: Any = None) -> Change:
        key = form, upshot
        if (change := self._changes.get(key)) is None:
            form = self.memory.game.in_reach(form) if self.memory.stationary else form
            change = self._changes[key] = self._changes.setdefault((form, upshot), Change(form, upshot))
        return change


class Body:
    __slots__ = ("_health", "_trees", "change", "kind", "suffered", "value")

    def __init__(self, kind: Kind, value: Any) -> None:
        self.kind, self.value = kind, value
        self.change = kind.change(kind.memory.game.form(kind.sheet, value))
        self.suffered = self, self.change
        self._health: Gauge | None = None
        self._trees: dict[Harm, Any] = {}
        kind.memory.size += 2

    @property
    def health(self) -> Gauge:
        if self._health is None:
            self._health = self.kind.memory.game.gauges(self.kind.sheet, self.value)[0]
        return self._health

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
        weights, total = memory.enumerator.chances(
            memory.game.suffer, self.kind.sheet, self.value, harm.value
        )
        memory.size += len(weights)
        return [(*self._after(body, upshot), weight / total) for (body, upshot, _), weight in weights.items()]

    def _suffer(self, harm: Harm, dice: Dice) -> tuple["Body", Change]:
        body, upshot, _ = self.kind.memory.game.suffer(dice, self.kind.sheet, self.value, harm.value)
        return self._after(body, upshot)

    def _after(self, value: Any, upshot: Any) -> tuple["Body", Change]:
        body = self.kind.body(value)
        return body.suffered if upshot is None else (body, self.kind.change(body.change.form, upshot))


class Pose:
    """A view. If its stance `names` nobody, it means the same whoever is in the fight."""

    __slots__ = (
        "_answers", "acts", "kind", "lost", "names", "out", "partners", "reactions", "unchanged",
        "upkeeps", "view",
    )  # fmt: skip

    def __init__(self, kind: Kind, view: AnyView) -> None:
        memory, game = kind.memory, kind.memory.game
        self.kind, self.view = kind, view
        self.names = memory.names.within(view.stance)
        self.partners = tuple(game.partners(view.stance))
        self.lost = has_lost(game, view.form, memory.until)
        self.out = game.standing(view.form) >= Standing.OUT
        self.acts = not (self.out or game.sits_out(view) or game.spent(view))
        memory.one_turn_each &= game.turns(view) == 1
        self.unchanged = kind.change(view.form)
        self.upkeeps = _Upkeeps(self)
        self.reactions = _Reactions(self)
        # Related poses, by a name, an action, a swap or a partner.
        self._answers: dict[object, Pose] = {view.name: self}
        memory.size += 4

    def named(self, name: str) -> "Pose":
        if (pose := self._answers.get(name)) is None:
            pose = self._answers[name] = self.kind.pose(self.view.form, self.view.stance, name)
        return pose

    def taking(self, stance: Any) -> "Pose":
        return self if stance == self.view.stance else self.kind.pose(self.view.form, stance, self.view.name)

    def as_target(self, action: Phrase) -> "Pose":
        if (pose := self._answers.get(action)) is None:
            name, _, form, stance = self.kind.memory.game.as_target(self.view, action)
            pose = self._answers[action] = self.kind.pose(form, stance, name)
        return pose

    def swapped(self, swap: Swap) -> "Pose":
        if (pose := self._answers.get(swap)) is None:
            name, _, form, stance = self.view
            stance = self.kind.memory.names.swapped(stance, swap) if self.names else stance
            pose = self._answers[swap] = self.kind.pose(form, stance, dict(swap).get(name, name))
        return pose

    def anonymous(self, me: str, foe: str) -> "Pose":
        """Under stand-in names, in its stance too. Good for weighing a choice, not for playing it."""
        others = [(name, OTHER) for name in sorted(self.names) if name not in (me, foe)]
        return self.swapped(((me, ME), (foe, FOE), *others))

    def following(self, partner: "Pose") -> "Pose":
        """Made to agree with a partner who has just changed. Both go by their real names."""
        if (pose := self._answers.get(partner)) is None:
            pose = self._answers[partner] = self.taking(self.kind.memory.game.follow(self.view, partner.view))
            self.kind.memory.size += 1
        return pose

    def after(self, moment: str) -> "Pose":
        """This pose as a moment most likely leaves it."""
        ticks = self.upkeeps[moment]
        return max(ticks.chances(), key=lambda tick: tick[1])[0][0] if ticks else self

    @property
    def unhurt(self) -> "Pose":
        return self.kind.pose(self.kind.ready.view.form, self.view.stance, self.view.name)

    @property
    def rested(self) -> "Pose":
        if (pose := self._answers.get(None)) is None:
            pose = self._answers[None] = self.after(TURN_END).after(ROUND_END)
        return pose


Tick = tuple[Pose, tuple[Harm, ...]]


class _Upkeeps(dict[str, Lottery[Tick] | None]):
    """What each moment does to a pose; None if it does nothing."""

    __slots__ = ("_pose",)

    def __init__(self, pose: Pose) -> None:
        self._pose = pose

    def __missing__(self, moment: str) -> Lottery[Tick] | None:
        pose, memory = self._pose, self._pose.kind.memory
        bounds, upkeeps = Lottery.of(memory.enumerator.chances(memory.game.upkeep, pose.view, Moment(moment)))
        ticks = [(pose.taking(stance), tuple(map(memory.harm, harms))) for stance, harms in upkeeps]
        self[moment] = None if ticks == [(pose, ())] else Lottery(bounds, ticks)
        return self[moment]


class _Reactions(dict[Change, Pose]):
    __slots__ = ("_pose",)

    def __init__(self, pose: Pose) -> None:
        self._pose = pose

    def __missing__(self, change: Change) -> Pose:
        kind, name = self._pose.kind, self._pose.view.name
        field = Field(kind.memory.game, [self._pose.view])
        field.react(name, change.form, change.upshot)
        self[change] = kind.pose(change.form, field.views[name].stance, name)
        return self[change]
