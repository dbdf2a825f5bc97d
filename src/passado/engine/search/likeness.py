"""Which open situation is most like any other, judged from plain data alone.

A situation has traits, each with a weight. The distance between two is the weight of the traits that only one
of them has.
"""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, is_dataclass
from functools import cache
from typing import Any

import numpy as np

from passado.core.rounds import Magazine
from passado.core.state import Moment
from passado.engine.model.model import PASSING
from passado.engine.model.numbering import Numbering
from passado.engine.model.tracing import fields_of
from passado.engine.policy.blows import Blows
from passado.engine.search.graph import Graph, Situation
from passado.engine.search.values import Floats, Ints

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
AT_ONCE = 32
"""How many situations have their neighbours looked for together."""


class Likeness:
    def __init__(self, graph: Graph, blows: Blows) -> None:
        self._graph, self._model, self._blows = graph, graph.model, blows
        self._arms = cache(self._of_arms)
        self._traits = Numbering[Trait]()
        self._parts: list[list[int]] = []
        """The traits of each fighter, clock and gap that has been part of a situation."""
        self._fighter = cache(self._of_fighter)
        self._clock, self._gap = cache(self._of_clock), cache(self._of_gap)
        self.parts = cache(self._parts_of)
        self._weighing = cache(
            lambda part, least: frozenset(t for t in self._parts[part] if self._weight(t) >= least)
        )

    def landmarks(self, situation: Situation) -> set[object]:
        """The stage of any hold or shield, with the turns to come or with each thing that the mover has now.

        A stand-in from earlier in a turn or a round makes a loop, in which the foe never gets to act.
        """
        parts = self.parts(situation)
        stage = tuple([self._weighing(part, IN_HOLD) for part in parts])
        clock, own = self._weighing(parts[2], LASTING), self._weighing(parts[situation.side], FLEETING)
        return {(stage, trait) for trait in (clock, *own)}

    def among(self, known: Sequence[Situation]) -> "Neighbours":
        return Neighbours(self, [self.parts(situation) for situation in known])

    def traits_of(self, part: int) -> list[int]:
        return self._parts[part]

    def table(self, parts: Sequence[int]) -> Floats:
        """A row for each part, with a 1 for each trait that it has."""
        table = np.zeros((len(parts), len(self._traits)), np.float32)
        for row, part in zip(table, parts, strict=True):
            row[self._parts[part]] = 1
        return table

    def weights(self) -> Floats:
        return np.array([weight for weight, _ in self._traits], np.float32)

    def _weight(self, trait: int) -> int:
        return self._traits.listed[trait][0]

    def _parts_of(self, situation: Situation) -> tuple[int, ...]:
        (a, b), (condition_a, condition_b), clock, side = situation
        gap = self._gap(*situation.views) if self._model.on_line else self._gap(0, 0)
        return (
            self._fighter(0, a, condition_a),
            self._fighter(1, b, condition_b),
            self._clock(clock, side),
            gap,
        )

    def _part(self, traits: Iterator[Trait]) -> int:
        self._parts.append([*{self._traits[trait] for trait in traits}])
        return len(self._parts) - 1

    def _of_fighter(self, side: int, view: int, condition: int) -> int:
        model = self._model
        view = model.placed(view, 0)
        rested = model.likeliest_after(model.rested(view), Moment.TURN_START)
        free = model.blended(self._blows.ready(view), view, self._blows.hold_fields(view))
        stances = (fields_of(model.views[one].stance) for one in (view, rested, free))

        def traits() -> Iterator[Trait]:
            yield IN_HOLD, (side, "standing", model.game.standing(model.views[view].form))
            yield from self._arms(side, model.placed(model.rested(free), None))
            yield LASTING, (side, "age", model.facts[view].age)
            yield CONDITION, (side, "condition", condition)
            for place, (now, later, unheld) in enumerate(zip(*stances, strict=True)):
                is_hold = now != unheld and not isinstance(now, tuple)
                weight = IN_HOLD if is_hold else FLEETING if now != later else LASTING
                yield from _traits((side, place), now, weight)

        return self._part(traits())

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
        return self._part(
            iter([(BARRING, side), (FLEETING, ("next", coming[:1])), (LASTING, ("then", coming))])
        )

    def _of_gap(self, me: int, foe: int) -> int:
        model = self._model
        if not me or (gap := model.gap(me, foe)) is None:
            return self._part(iter(()))
        traits: list[Trait] = [(BARRING, "apart")] * model.are_apart(me, foe)
        traits += [(2 * IN_HOLD, "must press")] * model.must_press(me, foe)
        traits += [(BAND, ("band", model.band(gap, PASSING)))]
        traits += [(1, ("beyond", metres)) for metres in range(min(gap, _RUNGS[-1]))]
        for facts in model.facts[me], model.facts[foe]:
            traits += _traits((facts.kind, "retreats"), facts.footing and facts.footing.retreats, SPENT)
        return self._part(iter([*traits, *_traits(("gap",), gap + 1, 2 * LASTING)]))


class Neighbours:
    """Some situations, to be searched. Sums of whole numbers are exact, so every machine finds the same."""

    def __init__(self, likeness: Likeness, known: Sequence[tuple[int, ...]]) -> None:
        self._likeness = likeness
        parts, places = np.unique(known, return_inverse=True)
        has = likeness.table(parts.tolist())[places.reshape(-1, 4)].sum(axis=1)
        self._weighted = np.ascontiguousarray((has * likeness.weights()).T)
        self._totals = self._weighted.sum(axis=0)
        self._rows: dict[int, Floats] = {}

    def nearest(self, situations: Sequence[Situation]) -> tuple[Ints, Floats]:
        """For each, the place of the nearest and its distance."""
        wanted = [self._likeness.parts(situation) for situation in situations]
        weights = self._likeness.weights()
        parts, places = np.unique(wanted, return_inverse=True)
        self._rows |= {part: self._row(part, weights) for part in parts.tolist() if part not in self._rows}
        rows, places = np.array([self._rows[part] for part in parts.tolist()]), places.reshape(-1, 4)
        nearest, least = np.empty(len(places), np.int32), np.empty(len(places), np.float32)
        # A few at a time, so that their distances stay in the processor's cache.
        for first in range(0, len(places), AT_ONCE):
            some = slice(first, first + AT_ONCE)
            distances = self._totals + rows[places[some, 0]]
            for part in places[some, 1:].T:
                distances += rows[part]
            nearest[some] = distances.argmin(axis=1)
            least[some] = distances[range(len(distances)), nearest[some]]
        return nearest, least

    def _row(self, part: int, weights: Floats) -> Floats:
        """What a part adds to the distance from each known situation."""
        traits = self._likeness.traits_of(part)
        shared = self._weighted[[trait for trait in traits if trait < len(self._weighted)]].sum(axis=0)
        row: Floats = weights[traits].sum() - 2 * shared
        return row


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
