"""What becomes of the players who go down.

Nobody attacks the fallen, and nobody helps them until their side has won. Until then the game's own upkeep
runs for them, Death Saves and all. If their side does not win, no help comes.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from passado.core.state import Moment, Standing
from passado.engine.model.model import Model
from passado.engine.rollout import layout as x
from passado.engine.rollout.rollouts import Played

FORSAKEN = 20
"""The rounds that someone is followed for, if no help comes."""
_ROUND = Moment.TURN_START, Moment.TURN_END, Moment.ROUND_END


class Toll:
    """Sums each fight's exact chance of a death, by slot and under None for any of them."""

    def __init__(self, model: Model, slots: Sequence[int]) -> None:
        self._model, self._slots, self._fights = model, slots, 0
        self._deaths = defaultdict[int | None, float](float)
        self.dies = cache(self._dies)

    def chance(self, slot: int | None = None) -> float:
        return self._deaths[slot] / self._fights

    def add(self, played: Played) -> None:
        lives = np.ones(len(played.winners))
        for slot in self._slots:
            rows = played.fighters[:, slot]
            helped = played.winners == self._model.sides[slot]
            rounds = np.where(helped, np.minimum(played.rounds - rows[:, x.GONE_IN], FORSAKEN), FORSAKEN)
            fallen = np.flatnonzero(rows[:, x.GONE] == x.FALLEN)
            cases = np.column_stack(
                [rows[fallen, x.VIEW], rows[fallen, x.BODY], rounds[fallen] * len(_ROUND)]
            )
            dies = np.array([self.dies(*case) for case in cases.tolist()])
            self._deaths[slot] += float(dies.sum())
            lives[fallen] *= 1 - dies
        self._deaths[None] += float((1 - lives).sum())
        self._fights += len(lives)

    def _dies(self, view: int, body: int, moments: int, harms: tuple[int, ...] = ()) -> float:
        """The chance that they are dead after these harms, and after so many moments."""
        model = self._model
        if model.game.standing(model.forms.listed[model.body_forms[body]]) is Standing.DEAD:
            return 1.0
        if harms:
            results = (
                (model.results.listed[result], p) for result, p in model.spread(body, harms[0]).items()
            )
            return sum(
                chance
                * self.dies(model.reacted(view, model.body_forms[after], upshot), after, moments, harms[1:])
                for (after, upshot), chance in results
            )
        if not moments:
            return 0.0
        ticks = model.upkeep(view, _ROUND[-moments % len(_ROUND)])
        return sum(chance * self.dies(after, body, moments - 1, due) for chance, after, due in ticks)
