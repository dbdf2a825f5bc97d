"""Pairs of views with their places made plain. Only the gap between two fighters bears on what they do."""

from functools import cache
from typing import TYPE_CHECKING

from passado.core.line import Footing, gap

if TYPE_CHECKING:
    from passado.analysis.model.model import Model


class Places:
    def __init__(self, model: "Model") -> None:
        self._model = model
        self.footing, self.moved = cache(self._footing), cache(self._moved)
        self.advances, self._reach = cache(self._advances), cache(self._reach_of)

    def aligned(self, one: int, other: int) -> tuple[int, int]:
        """The two as far apart as they are, with the first at the start of the line."""
        metres = gap(self.footing(one), self.footing(other))
        return (one, other) if metres is None else (self.moved(one, 0), self.moved(other, metres))

    def are_apart(self, me: int, foe: int) -> bool:
        return (gap(self.footing(me), self.footing(foe)) or 0) > self._reach(me)

    def plainest(self, me: int, foe: int) -> tuple[int, int]:
        """For a tactic that never gives ground: aligned, or once in reach, with no places at all."""
        if self.are_apart(me, foe):
            return self.aligned(me, foe)
        return self.moved(me, None), self.moved(foe, None)

    def _advances(self, me: int, foe: int) -> list[int]:
        return [self._model.phrases[action] for action in self._model.menu(me, foe).advances()]

    def _reach_of(self, view: int) -> int:
        return self._model.game.reach(self._model.views[view])

    def _footing(self, view: int) -> Footing | None:
        return self._model.game.footing(self._model.views[view].stance) if view else None

    def _moved(self, view: int, place: int | None) -> int:
        model, footing = self._model, self.footing(view)
        if footing is None:
            return view
        moved = None if place is None else footing._replace(place=place)
        return model.taking(view, model.game.with_footing(model.views[view].stance, moved))
