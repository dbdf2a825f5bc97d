"""A duel between scripts as a Markov chain from one harm to the next, where it is small enough to tabulate.

Misses and the clock are folded into the chance of each next harm, so a fight takes one step for each hit.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from passado.core.errors import TooBig
from passado.core.position import Position
from passado.core.state import Moment
from passado.engine.model.model import PASSING, Harms
from passado.engine.model.numbering import Memo
from passado.engine.model.pairs import Facing, Pairs
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import Script
from passado.engine.progress import Pulse

MOST_BODIES = 4000
MOST_STATES = 8000
LEAP = 3
"""Rounds that one step may skip. Whatever has not come to a harm by then goes on from there."""
LONGEST_LEAP = 500

Fate = tuple[int, int]
"""A form and an upshot."""


class TooManyError(Exception):
    """The duel does not fit in tables, and has to be played by the loop."""


class State(NamedTuple):
    """All of a duel but its bodies."""

    facing: Facing
    clock: int
    harms: Harms = ()


class Chain:
    def __init__(self, blows: Blows, scripts: Sequence[Script], start: Position, pulse: Pulse) -> None:
        self.model, self._pairs = blows.model, Pairs(blows.model)
        self._blows, self._scripts, self._pulse = blows, scripts, pulse
        self._steps = Memo(self._step)
        self._dealt: dict[tuple[int, int, int], tuple[int, dict[Fate, None]]] = {}
        self._of_form: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        self.bodies: dict[int, int] = {}
        self.leaps: dict[State, dict[tuple[State, int], float]] = {}
        """From each state that a step starts at: each stop's chance, with the rounds begun on the way."""
        self.results: dict[tuple[int, int], list[tuple[int, Fate, float]]] = {}
        """Of each harm to each body."""
        self.onward: dict[State, dict[Fate | None, State]] = {}
        """From each stop, by what its harm did; under None, from a stop with no harm."""

        (a, body_a, _), (b, body_b, _) = (
            self.model.numbered(*fighter) for fighter in enumerate(start.fighters)
        )
        self.start, self.first_round = (
            State(self._pairs.facing(a, b), self._pairs.clock(start.clock)),
            start.round,
        )
        self.first_bodies = body_a, body_b
        if self.has_ended(self.start):
            raise TooManyError
        for body in self.first_bodies:
            self._meet(body)
        self._enter(self.start)
        size = None
        while size != (size := (len(self.bodies), len(self.onward))):
            for stop in list(self.onward):
                self._follow(stop)

    def has_ended(self, state: State) -> bool:
        return not state.harms and any(self.model.facts[view].lost for view in state.facing)

    def _follow(self, stop: State) -> None:
        """Add the ways on from a stop that have come to light."""
        onward, (facing, clock, harms) = self.onward[stop], stop
        if not harms:
            onward[None] = stop
            self._enter(stop)
            return
        (side, harm), pairs = harms[0], self._pairs
        for fate in self._deal(side, self.model.facts[facing[side]].form, harm):
            if fate not in onward:
                onward[fate] = State(
                    pairs.suffered(facing, side, *fate, pairs.dealer(side, clock)), clock, harms[1:]
                )
                self._enter(onward[fate])

    def _deal(self, side: int, form: int, harm: int) -> list[Fate]:
        """A harm met in some form is dealt to every body of that form."""
        model, bodies = self.model, self._of_form[side, form]
        done, fates = self._dealt.get((side, form, harm), (0, {}))
        while done < len(bodies):
            self._pulse()
            results = self.results[bodies[done], harm] = []
            for result, chance in model.spread(bodies[done], harm).items():
                body, upshot = model.results.listed[result]
                results.append((body, fate := (model.body_forms[body], upshot), chance))
                fates[fate] = None
                if body not in self.bodies:
                    self._meet(body)
            done += 1
        self._dealt[side, form, harm] = done, fates
        return list(fates)

    def _meet(self, body: int) -> None:
        if len(self.bodies) > MOST_BODIES:
            raise TooManyError
        self.bodies[body] = len(self.bodies)
        self._of_form[self.model.body_kinds[body], self.model.body_forms[body]].append(body)

    def _enter(self, state: State) -> None:
        if state in self.leaps or self.has_ended(state):
            return
        if len(self.leaps) > MOST_STATES or len(self.onward) > MOST_STATES:
            raise TooManyError
        self._pulse()
        self.leaps[state] = self._leap(state)
        for stop, _ in self.leaps[state]:
            self.onward.setdefault(stop, {})

    def _leap(self, start: State) -> dict[tuple[State, int], float]:
        stops: defaultdict[tuple[State, int], float] = defaultdict(float)
        going = {(start, 0): 1.0}
        for _ in range(LONGEST_LEAP):
            arrived: defaultdict[tuple[State, int], float] = defaultdict(float)
            for (state, rounds), chance in going.items():
                begins = self._pairs.clocks.listed[state.clock].moment is Moment.NEW_ROUND
                if state.harms or (rounds == LEAP and begins):
                    stops[state, rounds] += chance
                else:
                    for after, share in self._steps[state]:
                        arrived[after, rounds + begins] += chance * share
            if not (going := arrived):
                return stops
        raise TooManyError

    def _step(self, state: State) -> list[tuple[State, float]]:
        """One exchange, or else one tick of the clock."""
        (facing, clock, _), pairs = state, self._pairs
        if (side := pairs.deciding(facing, clock)) is not None:
            me, foe = facing[side], facing[1 - side]
            if (action := self._scripts[side].choose(me, foe)) != PASSING:
                try:
                    results = pairs.exchange(facing, side, action, self._blows.defence(me, foe, action).value)
                except TooBig:
                    raise TooManyError from None
                return [(State(after, clock, harms), chance) for chance, after, harms, _ in results]
        return [
            (State(tick.facing, tick.clock, tick.harms), tick.chance) for tick in pairs.tick(facing, clock)
        ]
