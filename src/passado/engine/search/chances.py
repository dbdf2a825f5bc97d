"""The chances of a coarse duel's exchanges, in every form and with points spent.

Two exchanges with the same verb, defence and chances are assumed to be changed alike by wounds and by points,
so the rules are asked about those for the first one only. This shapes the search's play, but no figure.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import cast

import numpy as np

from passado.engine.model.model import Branch, Harms, Model
from passado.engine.model.pairs import Facing
from passado.engine.search.grid import Grid
from passado.engine.search.values import Floats

Outcome = tuple[int, int, Harms]
"""Both views afterwards, and the harms."""


@dataclass(frozen=True)
class Example:
    """The first exchange that was met with some chances."""

    facing: Facing
    conditions: tuple[int, int]
    side: int
    action: int
    defence: int


@dataclass(frozen=True, eq=False)
class Odds:
    """Each edge is the place of an outcome of the plain exchange, and the points that each side spends."""

    first_row: int
    edges: list[tuple[int, int, int]]
    chances: list[float]
    costs: tuple[int, int]
    example: Example | None = None
    is_idle: bool = False
    """Whether it spends points and changes no outcome's chance."""


class Chances:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.listed: list[Odds] = []
        self.usual: list[float] = []
        """Each row's chance, in the form that stands for its condition."""
        self.spenders: dict[int, int] = {}
        """Each phrase that spends points, with the same phrase without them."""
        self._known: dict[object, Odds] = {}
        self._merged: dict[int, tuple[list[Branch], tuple[float, ...]]] = {}
        self.fixed = cache(lambda chances: self._add([(at, 0, 0) for at in range(len(chances))], chances))
        self.with_points, self.ways_to_spend = cache(self._with_points), cache(self._ways_to_spend)
        self._scales = cache(self._scales_in_form)

    def of(
        self, facing: Facing, conditions: tuple[int, int], side: int, action: int, defence: int
    ) -> tuple[Odds, list[Branch]]:
        """The odds of an exchange in which no points are spent, and a branch for each outcome."""
        branches, chances = self._branches(facing, side, action, defence)
        key = side, conditions, self._model.phrases.listed[action].verb, defence, chances
        if (odds := self._known.get(key)) is None:
            edges = [(place, *_by_side(branch, side)) for place, branch in enumerate(branches)]
            odds = self._known[key] = self._add(
                edges, chances, Example(facing, conditions, side, action, defence)
            )
        return odds, branches

    def by_cell(self, odds: Odds, grids: Sequence[Grid]) -> Floats:
        """Each side's wounds scale the odds of each outcome, and the two scalings are taken together."""
        chances = np.ones((len(odds.edges), *(len(grid.anchors) for grid in grids)), np.float32)
        chances *= np.array(odds.chances, np.float32)[:, None, None]
        if (example := odds.example) and len(odds.edges) > 1:
            outcomes = [outcome for outcome, _, _ in odds.edges]
            for side, grid in enumerate(grids):
                forms = grid.forms(example.conditions[side])
                scales = {form: self._scales(example, side, form) for form in set(forms)}
                chances *= np.expand_dims(np.array([scales[form] for form in forms]).T[outcomes], 2 - side)
        by_cell: Floats = (chances / chances.sum(axis=0)).reshape(len(odds.edges), -1)
        return by_cell

    def _with_points(self, plain: Odds, action: int, defence: int) -> Odds | None:
        """None for a defence whose points change nothing. An outcome that only points bring is left out."""
        example, model = plain.example, self._model
        assert example
        facing, side = example.facing, example.side
        mine = self._like(action, example.action)
        if not model.is_legal(facing[side], facing[1 - side], mine):
            return None
        outcomes = {
            outcome: place
            for place, outcome in enumerate(self._outcomes(facing, side, example.action, example.defence))
        }
        edges: dict[tuple[int, int, int], float] = {}
        for branch in self._branches(facing, side, mine, defence)[0]:
            if (place := outcomes.get(self._outcome(facing, side, branch))) is not None:
                edge = place, *_by_side(branch, side)
                edges[edge] = edges.get(edge, 0.0) + branch.chance
        without = plain
        if action in self.spenders and defence in self.spenders:
            without = self.with_points(plain, action, self.spenders[defence]) or plain
        is_idle = np.allclose(_by_outcome(edges, edges.values()), _by_outcome(without.edges, without.chances))
        if not edges or (is_idle and defence in self.spenders):
            return None
        return self._add(list(edges), list(edges.values()), example, is_idle)

    def _like(self, action: int, other: int) -> int:
        """The other action, with the points that are behind this one."""
        phrases = self._model.phrases
        if action not in self.spenders:
            return other
        points = set(phrases.listed[action].words) - set(phrases.listed[self.spenders[action]].words)
        return phrases[phrases.listed[other].saying(**dict(points))]

    def _ways_to_spend(self, side: int, number: int) -> list[int]:
        """Half of the pool, and all of it; or one point, where no more can go on one roll."""
        game, phrases, pool = self._model.game, self._model.phrases, self._model.reserves[side]
        amounts = sorted({ceil(pool / 2), pool} - {0})
        ways = [way for points in amounts for way in game.spending(phrases.listed[number], points)]
        numbers = [phrases[way] for way in ways or (game.spending(phrases.listed[number], 1) if pool else ())]
        self.spenders |= dict.fromkeys(numbers, number)
        return numbers

    def _scales_in_form(self, example: Example, side: int, form: int) -> list[float]:
        """For each outcome: its chance with one side in another form, over its usual one."""
        model, phrases = self._model, (example.side, example.action, example.defence)
        usual, a, b = self._branches(example.facing, *phrases)[0], *example.facing
        facing = (a, model.in_form(b, form)) if side else (model.in_form(a, form), b)
        if not model.is_legal(facing[example.side], facing[1 - example.side], example.action):
            return [1.0] * len(usual)
        chances = {_effect(branch): branch.chance for branch in self._branches(facing, *phrases)[0]}
        return [chances.get(_effect(branch), 0.0) / branch.chance + 1e-6 for branch in usual]

    def _branches(
        self, facing: Facing, side: int, action: int, defence: int
    ) -> tuple[list[Branch], tuple[float, ...]]:
        """An exchange's branches and their chances. Those that differ only in how they missed are merged."""
        branches = self._model.exchange(facing[side], facing[1 - side], action, defence).value
        if (merged := self._merged.get(id(branches))) is None:
            firsts: dict[object, Branch] = {}
            for branch in branches:
                first = firsts.get(key := _effect(branch))
                firsts[key] = first._replace(chance=first.chance + branch.chance) if first else branch
            merged = self._merged[id(branches)] = [*firsts.values()], tuple(b.chance for b in firsts.values())
        return merged

    def _outcomes(self, facing: Facing, side: int, action: int, defence: int) -> list[Outcome]:
        return [
            self._outcome(facing, side, branch) for branch in self._branches(facing, side, action, defence)[0]
        ]

    def _outcome(self, facing: Facing, side: int, branch: Branch) -> Outcome:
        edited = self._model.edited
        return edited(facing[side], branch.me), edited(facing[1 - side], branch.foe), branch.harms

    def _add(
        self,
        edges: list[tuple[int, int, int]],
        chances: Sequence[float],
        example: Example | None = None,
        is_idle: bool = False,
    ) -> Odds:
        costs = max([edge[1] for edge in edges]), max([edge[2] for edge in edges])
        self.listed.append(odds := Odds(len(self.usual), edges, [*chances], costs, example, is_idle))
        self.usual += chances
        return odds


def _effect(branch: Branch) -> tuple[object, ...]:
    return branch.me, branch.foe, branch.harms, branch.spent


def _by_side(branch: Branch, side: int) -> tuple[int, int]:
    return (branch.spent[1], branch.spent[0]) if side else branch.spent


def _by_outcome(edges: Iterable[tuple[int, int, int]], chances: Iterable[float]) -> Floats:
    return cast(Floats, np.bincount([edge[0] for edge in edges], [*chances], 64))
