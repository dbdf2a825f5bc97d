"""One fighter's bodies on a coarse grid, and what each harm does to them.

Each whole number in a body, such as HP or armour, is an axis. The grid's points are its anchors, and a body
between them counts as a mix of those around it, in shares that keep its mean. All else about a body, such as
a broken arm, is its condition.
"""

import dataclasses
import random
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, product
from typing import Any, NamedTuple

import numpy as np

from passado.core.roller import Roller
from passado.engine.model.chains import Spreads
from passado.engine.model.model import Model
from passado.engine.model.numbering import Memo, Numbering
from passado.engine.model.tracing import fields_of
from passado.engine.search.values import Floats, Ints

LOST = -1
"""The condition of every body that has lost."""
CROWDING = 1.35
"""HP's points lie closer together toward the end, where one blow decides, and armour's toward the start."""
BEATINGS, LONGEST_BEATING = 48, 30
"""The grid is fitted to beatings, which are runs of random harms: their number, and their most harms."""
RARE = 0.06
"""A grid point is left out if it gets less than this share of the bodies that have its HP. Few bodies
have full HP and worn armour, for example."""

Fate = tuple[int, int]
"""A condition and an upshot."""


class Dealt(NamedTuple):
    """What one harm does to each anchor, from the lightest result to the gravest."""

    counts: Ints
    results: Ints
    """The place of a fate in `fates`, and an anchor."""
    chances: Floats
    fates: dict[Fate, float]
    """The mean chance of each."""


class Conditions:
    """Numbers the conditions that one side's body is met in."""

    def __init__(self, model: Model, side: int) -> None:
        self.model, self.coarse_game = model, model.coarse_game
        (_, self.sheet, _, _), self.start = model.fighters[side]
        self.axes = [place for place, value in enumerate(_parts(self.start)) if type(value) is int]
        self.bodies: list[Any] = []
        """The first body met in each condition. Its form stands for the condition's, in all but chances."""
        self.forms: list[int] = []
        self._numbers: dict[tuple[Any, ...], int] = {}
        self.form = cache(lambda body: model.forms[model.coarse_game.form(self.sheet, body)])
        self.number(self.start)

    def number(self, body: Any) -> int:
        if self.model.has_lost(self.form(body)):
            return LOST
        if (key := self._key(body)) not in self._numbers:
            self._numbers[key] = len(self.bodies)
            self.bodies.append(body)
            self.forms.append(self.form(body))
        return self._numbers[key]

    def nearest(self, body: Any) -> int:
        """For a body under the full rules, which may be in a condition that the search never meets."""
        key = self._key(body)
        return self._numbers[min(self._numbers, key=lambda known: list(map(_unlikeness, known, key)))]

    def amounts(self, body: Any) -> list[int]:
        parts = _parts(body)
        return [parts[axis] for axis in self.axes]

    def with_amounts(self, body: Any, amounts: Sequence[int]) -> Any:
        parts = list(_parts(body))
        for axis, amount in zip(self.axes, amounts, strict=True):
            parts[axis] = amount
        return type(body)(*parts) if dataclasses.is_dataclass(body) or hasattr(body, "_fields") else parts[0]

    def standing(self, body: Any) -> int:
        return self.coarse_game.standing(self.model.forms.listed[self.form(body)])

    def _key(self, body: Any) -> tuple[Any, ...]:
        return self.standing(body), *(part for at, part in enumerate(_parts(body)) if at not in self.axes)


class Grid:
    """One fighter's anchors, fitted to what the `harms` do to them. Each harm comes with a weight."""

    def __init__(self, conditions: Conditions, harms: Mapping[int, float], health: int, wear: int) -> None:
        self._conditions, self._model = conditions, conditions.model
        beatings = list(_beatings(conditions, harms))
        self._lines = _fitted(conditions, [beating[-1] for beating in beatings], health, wear)
        # The longest line varies slowest, so that anchors run from the least hurt to the most.
        self._order = sorted(range(len(self._lines)), key=lambda axis: -len(self._lines[axis]))
        points = [
            [amount for _, amount in sorted(zip(self._order, amounts, strict=True))]
            for amounts in product(*(self._lines[axis] for axis in self._order))
        ]
        kept, self._anchor_for = np.unique(self._stand_ins(points, beatings), return_inverse=True)
        self.anchors = [points[point] for point in kept]
        self._outcomes = Numbering[tuple[Any, Any]]()
        self._mixes: list[tuple[Fate, list[tuple[int, float]]]] = []
        self._spreads = Spreads(self._model.enumerator, self._outcomes)
        self.bodies, self.dealt = Memo(self._bodies_in), cache(self._deal)
        self.forms = cache(self._forms_in)

    def nearest(self, amounts: Sequence[int]) -> int:
        return max(self._around(amounts), key=lambda mix: mix[1])[0]

    def _stand_ins(self, points: list[list[int]], beatings: list[list[list[int]]]) -> list[int]:
        """For each grid point, the nearest one with the same HP that the beatings visit often enough."""
        visits = np.zeros(len(points))
        for amounts in chain(*beatings):
            for point, share in self._points_around(amounts):
                visits[point] += share
        stand_ins = []
        for row in np.split(np.arange(len(points)), max(map(len, self._lines), default=1)):
            kept = row[visits[row] >= min(RARE * visits[row].sum(), visits[row].max())]
            gaps = np.abs(np.take(points, row, axis=0)[:, None] - np.take(points, kept, axis=0)).sum(axis=2)
            stand_ins += kept[gaps.argmin(axis=1)].tolist()
        return stand_ins

    def _bodies_in(self, condition: int) -> dict[int, Any]:
        """A condition's body at each anchor, except where the fighter's `Standing` would be different."""
        known = self._conditions
        first = known.bodies[condition]
        bodies = enumerate(known.with_amounts(first, amounts) for amounts in self.anchors)
        return {anchor: body for anchor, body in bodies if known.standing(body) == known.standing(first)}

    def _forms_in(self, condition: int) -> list[int]:
        known, bodies = self._conditions, self.bodies[condition]
        return [known.form(bodies.get(at, known.bodies[condition])) for at in range(len(self.anchors))]

    def _deal(self, condition: int, harm: int) -> Dealt:
        known, dealt = self._conditions, self._model.harms.listed[harm]
        fates, counts, results, chances = Numbering[Fate](), [0] * len(self.anchors), [], []
        for anchor, body in self.bodies[condition].items():
            spread = self._spreads.of(known.coarse_game.suffer, known.sheet, body, dealt)
            self._mixes += map(self._mix, self._outcomes.listed[len(self._mixes) :])
            row: dict[tuple[int, int], float] = {}
            for outcome, chance in spread.items():
                fate, mix = self._mixes[outcome]
                place = fates[fate]
                for after, share in mix:
                    row[after, place] = row.get((after, place), 0.0) + chance * share
            counts[anchor] = len(row)
            for (after, place), chance in sorted(row.items()):
                results.append((place, after % len(self.anchors)))
                chances.append(chance)
        table = np.array(results, np.int32).reshape(-1, 2)
        means = np.bincount(table[:, 0], chances) / max(1, len(self.bodies[condition]))
        fate_chances = dict(zip(fates, means.tolist(), strict=True))
        return Dealt(np.array(counts, np.int32), table, np.array(chances, np.float32), fate_chances)

    def _mix(self, outcome: tuple[Any, Any]) -> tuple[Fate, list[tuple[int, float]]]:
        body, upshot = outcome
        if (condition := self._conditions.number(body)) == LOST:
            # It sorts after every anchor, and all its cells have one value.
            return (LOST, 0), [(len(self.anchors), 1.0)]
        return (condition, self._model.upshots[upshot]), self._around(self._conditions.amounts(body))

    def _around(self, amounts: Sequence[int]) -> list[tuple[int, float]]:
        return [(int(self._anchor_for[point]), share) for point, share in self._points_around(amounts)]

    def _points_around(self, amounts: Sequence[int]) -> list[tuple[int, float]]:
        mix = [(0, 1.0)]
        for axis in self._order:
            if len(line := self._lines[axis]) > 1:
                near = _between(line, amounts[axis])
                mix = [
                    (at * len(line) + place, so_far * share) for at, so_far in mix for place, share in near
                ]
        return mix


def _fitted(conditions: Conditions, ends: list[list[int]], health: int, wear: int) -> list[list[int]]:
    """The points on each axis, from the start on. The axis that moves furthest is taken to be HP."""
    start = conditions.amounts(conditions.start)
    moves = [sorted((end[axis] - first for end in ends), key=abs) for axis, first in enumerate(start)]
    longest = max(range(len(start)), key=lambda axis: abs(moves[axis][-1]), default=None)
    lines = []
    for axis, first in enumerate(start):
        if axis == longest:
            lines.append(_health_line(conditions, axis, first + moves[axis][-1], health))
        else:
            # Few fights see the worst of it, and what moves only now and then is taken to stay as it is.
            worst = moves[axis][len(ends) * 9 // 10] if moves[axis][len(ends) // 2] else 0
            shares = ((step / max(1, wear - 1)) ** CROWDING for step in range(wear))
            lines.append(list(dict.fromkeys(first + round(worst * share) for share in shares)))
    return lines


def _beatings(conditions: Conditions, harms: Mapping[int, float]) -> Iterator[list[list[int]]]:
    """The amounts that the fighter passes through, in suffering such harms until they have lost.

    Every other beating keeps to one harm, as a fight often does.
    """
    model, picks, dice = conditions.model, random.Random(0), Roller(seed=0)
    for number in range(BEATINGS):
        bodies = [conditions.start]
        drawn = picks.choices(list(harms), list(harms.values()), k=LONGEST_BEATING) if harms else []
        for harm in drawn[:1] * LONGEST_BEATING if number % 2 else drawn:
            bodies.append(
                conditions.coarse_game.suffer(
                    dice, conditions.sheet, bodies[-1], model.harms.listed[harm]
                ).body
            )
            if model.has_lost(conditions.form(bodies[-1])):
                break
        yield [*map(conditions.amounts, bodies)]


def _health_line(conditions: Conditions, axis: int, toward: int, points: int) -> list[int]:
    """The grid's amounts of HP. Each change of `Standing` has a point on both sides, so no mix spans it."""
    amounts = conditions.amounts(conditions.start)
    first, edges, line = amounts[axis], set[int](), list[int]()
    step = 1 if toward > first else -1
    standing = conditions.standing(conditions.start)
    left = conditions.coarse_game.gauges(conditions.sheet, conditions.start)[0].left
    for amount in range(first, first + step * (max(abs(toward - first), left) + 1), step):
        body = conditions.with_amounts(conditions.start, [*amounts[:axis], amount, *amounts[axis + 1 :]])
        if conditions.model.has_lost(conditions.form(body)):
            break
        if standing != (standing := conditions.standing(body)):
            edges |= {len(line) - 1, len(line)}
        line.append(amount)
    last = len(line) - 1
    spaced = {last - round(last * (point / (points - 1)) ** CROWDING) for point in range(points)}
    return [line[place] for place in (sorted(spaced | edges) if last > 1.3 * points else range(len(line)))]


def _between(line: list[int], amount: int) -> list[tuple[int, float]]:
    """The places of the points on either side of an amount, each with its share."""
    sign = 1 if line[-1] > line[0] else -1
    beyond = min(bisect_left(line, sign * amount, key=sign.__mul__), len(line) - 1)
    if not beyond or sign * line[beyond] <= sign * amount:
        return [(beyond, 1.0)]
    share = (amount - line[beyond - 1]) / (line[beyond] - line[beyond - 1])
    return [(beyond - 1, 1 - share), (beyond, share)]


def _parts(body: Any) -> tuple[Any, ...]:
    if dataclasses.is_dataclass(body):
        return tuple(getattr(body, field.name) for field in dataclasses.fields(body))
    return fields_of(body)


def _unlikeness(one: Any, other: Any) -> int:
    """Lists, such as of injuries, differ by the members that only one of them has."""
    return len(set(one) ^ set(other)) if isinstance(one, tuple | frozenset) else one != other
