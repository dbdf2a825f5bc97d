"""A duel between fixed tactics as a chain from one harm to the next, small enough to tabulate.

Misses and the clock are folded into the chance of each next harm, so the kernel takes one step for each hit.
"""

from collections import defaultdict
from typing import Any, NamedTuple

from passado.analysis.progress import Pulse
from passado.analysis.simulator.poses import Body, Change, Harm, Pose
from passado.analysis.simulator.stage import Stage
from passado.core.clock import Clock, start_round
from passado.core.dice import Dice
from passado.core.driver import Field
from passado.core.game import AnyGame
from passado.core.state import AnyView, Moment

MOST_BODIES = 4000
MOST_SPOTS = 8000
LEAP = 3
"""Rounds that one step may skip. Whatever has not come to a harm by then goes on from there."""
LONGEST_LEAP = 500


class TooManyError(Exception):
    """The duel does not fit in tables, and has to be played fight by fight."""


class Spot(NamedTuple):
    """All of a duel but its bodies."""

    poses: tuple[Pose, ...]
    clock: Clock
    harms: tuple[tuple[int, Harm], ...] = ()
    """Yet to be suffered, each with its side."""

    @property
    def ended(self) -> bool:
        return not self.harms and any(pose.lost for pose in self.poses)


class DuelChain:
    def __init__(self, stage: Stage, pulse: Pulse) -> None:
        self._stage, self._pulse = stage, pulse
        self._names = [entrance.name for entrance in stage.entrances]
        self._steps: dict[Spot, list[tuple[Spot, int, float]]] = {}
        self._dealt: dict[tuple[Change, Harm], tuple[int, dict[Change, None]]] = {}
        self._of_form: defaultdict[Change, list[Body]] = defaultdict(list)
        self.bodies: dict[Body, int] = {}
        self.leaps: dict[Spot, dict[tuple[Spot, int], float]] = {}
        """From each spot that a step starts at: the chance of each stop, with the rounds begun on the way."""
        self.fates: dict[tuple[Body, Harm], list[tuple[Body, Change, float]]] = {}
        self.onward: dict[Spot, dict[Change | None, Spot]] = {}
        """From each stop, by what its harm did; under None, from a stop with no harm."""

        poses = tuple(entrance.pose.named(entrance.name) for entrance in stage.entrances)
        first = stage.plan.first
        clock = (
            Clock() if first is None else start_round(stage.game, [poses[first].view, poses[1 - first].view])
        )
        self.start = Spot(poses, clock)
        self.first_round = int(first is not None)
        for pose in poses:
            self._meet(pose.kind.start)
        self._enter(self.start)
        size = None
        while size != (size := (len(self.bodies), len(self.onward))):
            for stop in list(self.onward):
                self._follow(stop)

    def _follow(self, stop: Spot) -> None:
        """Add the ways on from a stop that have come to light."""
        onward = self.onward[stop]
        changes = (
            self._deal(stop.poses[stop.harms[0][0]].unchanged, stop.harms[0][1]) if stop.harms else [None]
        )
        for change in changes:
            if change not in onward:
                onward[change] = self._react(stop, change) if change else stop
                self._enter(onward[change])

    def _deal(self, form: Change, harm: Harm) -> list[Change]:
        """A harm met in some form is dealt to every body of that form."""
        done, changes = self._dealt.get((form, harm), (0, {}))
        bodies = self._of_form[form]
        while done < len(bodies):
            self._pulse()
            self.fates[bodies[done], harm] = fates = bodies[done].fates(harm)
            for body, change, _ in fates:
                changes[change] = None
                if body not in self.bodies:
                    self._meet(body)
            done += 1
        self._dealt[form, harm] = done, changes
        return list(changes)

    def _meet(self, body: Body) -> None:
        if len(self.bodies) > MOST_BODIES:
            raise TooManyError
        if body not in self.bodies:
            self.bodies[body] = len(self.bodies)
            self._of_form[body.change].append(body)

    def _react(self, stop: Spot, change: Change) -> Spot:
        poses, side = stop.poses, stop.harms[0][0]
        if change is not poses[side].unchanged:
            field = Field(self._stage.game, [pose.view for pose in poses])
            field.react(self._names[side], change.form, change.upshot)
            views = zip(poses, field.views.values(), strict=True)
            poses = tuple(pose.kind.pose(view.form, view.stance, view.name) for pose, view in views)
        return Spot(poses, stop.clock, stop.harms[1:])

    def _enter(self, spot: Spot) -> None:
        if spot in self.leaps or spot.ended:
            return
        if len(self.leaps) > MOST_SPOTS or len(self.onward) > MOST_SPOTS:
            raise TooManyError
        self._pulse()
        self.leaps[spot] = self._leap(spot)
        for stop, _ in self.leaps[spot]:
            self.onward.setdefault(stop, {})

    def _leap(self, start: Spot) -> dict[tuple[Spot, int], float]:
        stops: defaultdict[tuple[Spot, int], float] = defaultdict(float)
        going = {(start, 0): 1.0}
        for _ in range(LONGEST_LEAP):
            arrived: defaultdict[tuple[Spot, int], float] = defaultdict(float)
            for (spot, rounds), chance in going.items():
                if spot.harms or (rounds == LEAP and spot.clock.moment is Moment.NEW_ROUND):
                    stops[spot, rounds] += chance
                else:
                    for after, begun, share in self._steps.get(spot) or self._step(spot):
                        arrived[after, rounds + begun] += chance * share
            if not (going := arrived):
                return stops
        raise TooManyError

    def _step(self, spot: Spot) -> list[tuple[Spot, int, float]]:
        """One exchange, or else one tick of the clock."""
        steps = self._steps[spot] = self._exchange(spot) or self._tick(spot)
        return steps

    def _exchange(self, spot: Spot) -> list[tuple[Spot, int, float]]:
        if spot.clock.moment is not Moment.ACT:
            return []
        stage, side = self._stage, self._names.index(spot.clock.name)
        me, foe = spot.poses[side], spot.poses[1 - side]
        if not me.acts or not (move := stage.tactics.fixed(str(stage.plan.roles[side].tactic), me, foe)):
            return []
        steps = []
        for result, chance in stage.memory.exchange(me, foe, move.action, move.defence).chances():
            poses = (result.foe, result.me) if side else (result.me, result.foe)
            harms = tuple((self._names.index(name), harm) for name, harm in result.harms)
            steps.append((Spot(poses, spot.clock, harms), 0, chance))
        return steps

    def _tick(self, spot: Spot) -> list[tuple[Spot, int, float]]:
        memory, begun = self._stage.memory, int(spot.clock.moment is Moment.NEW_ROUND)
        ticks = memory.enumerator.chances(
            _tick, memory.game, tuple(pose.view for pose in spot.poses), spot.clock
        )
        steps = []
        for (stances, harms, clock), weight in ticks.weights.items():
            poses = tuple(map(Pose.taking, spot.poses, stances))
            numbered = tuple((self._names.index(name), memory.harm(harm)) for name, harm in harms)
            steps.append((Spot(poses, clock, numbered), begun, weight / ticks.total))
        return steps


def _tick(dice: Dice, game: AnyGame, views: tuple[AnyView, ...], clock: Clock) -> tuple[Any, Any, Clock]:
    field = Field(game, views, clock)
    harms = tuple(field.tick(dice))
    return tuple(view.stance for view in field.views.values()), harms, field.clock
