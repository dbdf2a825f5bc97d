"""Which open situation is most like any other, judged from plain data alone.

A situation has traits, each with a weight. The distance between two is the weight of the traits that only one
of them has.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, is_dataclass
from functools import cache
from typing import Any

import numpy as np

from passado.core.rounds import Magazine
from passado.core.state import Moment
from passado.engine.model.model import PASSING
from passado.engine.model.tracing import fields_of
from passado.engine.policy.blows import Blows
from passado.engine.search.graph import Graph, Situation
from passado.engine.search.nearest import find_nearest
from passado.engine.search.values import Ints

BARRING = 1000
"""The weight of whose choice it is, and of being in reach. No stand-in may differ in these."""
IN_HOLD = 48
"""The weight of a hold's stage. A stand-in with one Choke fewer would make a hold that never ends."""
SHIELD = IN_HOLD
"""The weight of a shield that can still block. With one in every stand-in, no blow at it would ever tell."""
FLEETING = 16
"""The weight of what soon passes. A stand-in with more of its turn left would give a free blow."""
SPENT = 30
"""The weight of what is gone for good, such as a weapon or a retreat. A stand-in would give it back."""
WORN = 12
"""The weight of an item's own state, wherever it is. A whole shield must not stand in for a broken one."""
AMMUNITION = 5
"""The weight of each rung of the rounds left in a gun."""
DRY = FLEETING
"""The weight of each attack that a gun has too few rounds for."""
BAND = 8
"""The weight of a range band. Each metre of a gap also weighs 1."""
CONDITION = 10
"""The weight of a body's condition. A stand-in without its injury would give back what that takes away."""
LASTING = 3
_RUNGS = (1, 2, 3, 4, 6, 9, 14, 20, 30, 45, 70)
"""A number has a trait for each of these that it reaches, so that near numbers are alike."""

Trait = tuple[int, Any]
"""A weight, and what it is the weight of."""


class Likeness:
    def __init__(self, graph: Graph, blows: Blows) -> None:
        self._graph, self._model, self._blows = graph, graph.model, blows
        self._arms = cache(self._of_arms)
        self._weights, self._starts, self._flat = array("i"), array("i", [0]), array("i")
        """By trait; and each part's traits, end to end."""
        self._trait, self._part = cache(self._new_trait), cache(self._new_part)
        self._field = cache(lambda path, value, weight: [*map(self._trait, _traits(path, value, weight))])
        self._fighter, self._clock = cache(self._of_fighter), cache(self._of_clock)
        self._gap, self._spacing = cache(self._of_gap), cache(self._of_spacing)
        self._parts, self._weighing = cache(self._parts_of), cache(self._traits_weighing)

    def landmarks(self, situation: Situation) -> set[object]:
        """The stage of any hold or shield, with the turns to come or with each thing that the mover has now.

        A stand-in from earlier in a turn or a round makes a loop, in which the foe never gets to act.
        """
        parts = self._parts(situation)
        stage = tuple([self._weighing(part, IN_HOLD) for part in parts])
        clock, own = self._weighing(parts[2], LASTING), self._weighing(parts[situation.side], FLEETING)
        return {(stage, trait) for trait in (clock, *own)}

    def table(self, situations: Sequence[Situation]) -> Ints:
        """A row for each, of its parts: two fighters, a clock and a gap."""
        return np.array([*map(self._parts, situations)], np.int32).reshape(-1, 4)

    def nearest(self, known: Ints, situations: Sequence[Situation]) -> list[list[int]]:
        """For each, the place in a table of the nearest, and its distance."""
        wanted, found = self.table(situations), np.empty((len(situations), 2), np.int32)
        traits = (np.frombuffer(flat, np.int32) for flat in (self._weights, self._starts, self._flat))
        room = np.zeros(len(self._weights), np.int32), np.zeros((len(self._starts), 3), np.int32)
        find_nearest(*traits, known, wanted, *room, found)
        nearest: list[list[int]] = found.tolist()
        return nearest

    def _new_trait(self, trait: Trait) -> int:
        self._weights.append(trait[0])
        return len(self._weights) - 1

    def _new_part(self, traits: frozenset[int]) -> int:
        self._flat.extend(traits)
        self._starts.append(len(self._flat))
        return len(self._starts) - 2

    def _traits_weighing(self, part: int, least: int) -> frozenset[int]:
        traits = self._flat[self._starts[part] : self._starts[part + 1]]
        return frozenset(trait for trait in traits if self._weights[trait] >= least)

    def _parts_of(self, situation: Situation) -> tuple[int, ...]:
        (a, b), (condition_a, condition_b), clock, side = situation
        gap = self._gap(*situation.views) if self._model.on_line else self._gap(0, 0)
        return (
            self._fighter(0, a, condition_a),
            self._fighter(1, b, condition_b),
            self._clock(clock, side),
            gap,
        )

    def _with(self, traits: Iterable[Trait], numbered: Iterable[int] = ()) -> int:
        return self._part(frozenset([*map(self._trait, traits), *numbered]))

    def _of_fighter(self, side: int, view: int, condition: int) -> int:
        model = self._model
        view = model.placed(view, 0)
        rested = model.likeliest_after(model.rested(view), Moment.TURN_START)
        free = model.blended(self._blows.ready(view), view, self._blows.hold_fields(view))
        stances = (fields_of(model.views[one].stance) for one in (view, rested, free))
        traits = [
            (IN_HOLD, (side, "standing", model.game.standing(model.views[view].form))),
            *self._arms(side, model.placed(model.rested(free), None)),
            (LASTING, (side, "age", model.facts[view].age)),
            (CONDITION, (side, "condition", condition)),
        ]
        fields: list[int] = []
        for place, (now, later, unheld) in enumerate(zip(*stances, strict=True)):
            is_hold = now != unheld and not isinstance(now, tuple)
            fields += self._field(
                (side, place), now, IN_HOLD if is_hold else FLEETING if now != later else LASTING
            )
        return self._with(traits, fields)

    def _of_arms(self, side: int, view: int) -> list[Trait]:
        """Whether they have lost the means of their best turn, and whether they have a shield up."""
        blows, model = self._blows, self._model
        me, foe = model.together(blows.fresh[side], blows.fresh[1 - side])
        usual = blows.best_turn(me, foe)[1]
        now = model.likeliest_after(view, Moment.TURN_START)
        is_disarmed = usual and model.facts[now].acts and not blows.adapted(now, foe, usual).value
        is_shielded = blows.guard(foe, view).is_shield
        return [
            *[(SPENT, (side, "disarmed"))] * bool(is_disarmed),
            *[(SHIELD, (side, "shield"))] * is_shielded,
        ]

    def _of_clock(self, clock: int, side: int) -> int:
        now = self._graph.pairs.clocks.listed[clock]
        coming = now.turns[now.at + 1 :]
        return self._with([(BARRING, side), (FLEETING, ("next", coming[:1])), (LASTING, ("then", coming))])

    def _of_gap(self, me: int, foe: int) -> int:
        model = self._model
        if not me or (gap := model.gap(me, foe)) is None:
            return self._with(())
        both = model.facts[me], model.facts[foe]
        retreats = tuple([(facts.kind, facts.footing and facts.footing.retreats) for facts in both])
        return self._spacing(gap, model.are_apart(me, foe), model.must_press(me, foe), retreats)

    def _of_spacing(self, gap: int, are_apart: bool, must_press: bool, retreats: tuple[Any, ...]) -> int:
        traits: list[Trait] = [(BARRING, "apart")] * are_apart + [(2 * IN_HOLD, "must press")] * must_press
        traits += [(BAND, ("band", self._model.band(gap, PASSING))), *_traits(("gap",), gap + 1, 2 * LASTING)]
        traits += [(1, ("beyond", metres)) for metres in range(min(gap, _RUNGS[-1]))]
        for kind, times in retreats:
            traits += _traits((kind, "retreats"), times, SPENT)
        return self._with(traits)


def _traits(path: tuple[Any, ...], value: Any, weight: int) -> Iterator[Trait]:
    if is_dataclass(value) and not isinstance(value, type):
        value = tuple(enumerate(astuple(value)))
    if hasattr(value, "_fields"):
        for place, part in enumerate(value):
            yield from _traits((*path, place), part, weight)
    elif isinstance(value, tuple | frozenset):
        for member in filter(None, value):
            if isinstance(member, Magazine):
                yield from _traits((*path, member.gun), member.left, AMMUNITION)
                yield from [(DRY, (path, member.gun, cost)) for cost in member.costs if member.left < cost]
                continue
            is_item = isinstance(member, tuple)
            yield from [(WORN, (path[0], member))] * is_item
            yield weight, (path, member[0] if is_item else member)
    elif isinstance(value, int | float):
        yield from ((weight, (path, "over", rung)) for rung in _RUNGS if value >= rung)
        yield from [(1, (path, value))] * (value not in (0, 1))
    elif value:
        yield weight, (path, value)
