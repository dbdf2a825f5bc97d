"""The rows. Nearly all the time goes on filling a model and choosing habits, so the counts share both."""

from bisect import bisect_left
from collections.abc import Callable

from passado.core.driver import has_lost
from passado.core.state import Standing
from passado.engine.arena import Arena
from passado.engine.budget import Budget
from passado.engine.estimate import Estimate
from passado.engine.evaluator import Evaluator, GroupEvaluator, evaluator_for
from passado.engine.progress import Progress
from passado.engine.scenario import Scenario
from passado.questions.balance.deaths import Toll
from passado.questions.balance.results import Risk, Row
from passado.questions.simulate.runs import Goal, Run

ROOM = 16
"""The first model has room for this many, and each later one for three times the count that outgrew it."""
SHARPER = 2
"""A row that is within its margin of the risk is played on, to a margin this many times finer."""
GLIMPSE = 200
"""Fights for each count that is tried in looking for the pick."""
CHOICES, NEAR = 2, 0.25
"""Habits move the pick. If they move it by more than this share, they are chosen once more."""


class Trials:
    def __init__(
        self,
        scenario: Callable[[int], Scenario],
        most: int,
        players: str,
        risk: float,
        margin: float,
        seed: int,
    ) -> None:
        self._scenario, self._most, self._players = scenario, most, players
        self._risk, self._margin, self._seed = risk, margin, seed
        self._roomy: Arena | None = None
        self._example: GroupEvaluator | None = None
        """The fight whose habits every row is played with."""

    def choose_habits(self, progress: Progress) -> None:
        """As `simulate` would for the pick, as far as a glimpse can tell which count that will be."""
        least, chosen = 1 + self._scenario(1).is_duel, 0
        if least > self._most or not any(role.is_smart for role in self._scenario(least).roles):
            return
        for _ in range(CHOICES):
            if abs((pick := self._likely_pick(least, progress)) - chosen) <= chosen * NEAR:
                return
            self._example, chosen = self._group(pick, progress), pick

    def row(self, count: int, progress: Progress) -> Row:
        """Someone who starts down is left out of the risks."""
        evaluator = self._evaluator(count, progress)
        scenario, names = evaluator.scenario, evaluator.model.names
        slots = [
            slot
            for slot, (view, _) in enumerate(scenario.start.fighters)
            if scenario.sides[scenario.roles[slot].side] == self._players
            and not has_lost(scenario.game, view.form)
        ]
        for margin in self._margin, self._margin / SHARPER:
            toll = Toll(evaluator.model, slots) if scenario.game.worst is Standing.DEAD else None
            found = Run(evaluator, Goal(None, margin), self._seed, toll.add if toll else None).simulation()
            if not (is_close := self._is_close((side := found.sides[self._players]).any_down)):
                break
        players = {
            names[slot]: Risk(found.fighters[names[slot]].down.value, toll.chance(slot) if toll else None)
            for slot in slots
        }
        return Row(
            count,
            side.win.value,
            side.any_down.value,
            toll.chance() if toll else None,
            players,
            found.margin,
            is_close,
        )

    def _likely_pick(self, least: int, progress: Progress) -> int:
        def is_too_many(count: int) -> bool:
            evaluator = self._evaluator(count, progress)
            side = evaluator.scenario.sides.index(self._players)
            (sample,) = evaluator.samples.of([evaluator.trial()], GLIMPSE)
            return sample.outlook().any_down[side].value > self._risk

        few = least
        while 2 * few <= self._most and not is_too_many(2 * few):
            few *= 2
        return few + bisect_left(range(few + 1, min(2 * few, self._most + 1)), True, key=is_too_many)

    def _evaluator(self, count: int, progress: Progress) -> Evaluator:
        if (scenario := self._scenario(count)).is_duel:
            return evaluator_for(scenario, "search", progress=progress)
        (group := self._group(count, progress)).copy_habits(self._example)
        return group

    def _group(self, count: int, progress: Progress) -> GroupEvaluator:
        present = {role.fighter.name for role in self._scenario(count).roles}
        if not self._roomy or present - set(self._roomy.model.names):
            self._roomy = Arena(self._scenario(min(self._most, 3 * count if self._roomy else ROOM)))
        absent = [slot for slot, name in enumerate(self._roomy.model.names) if name not in present]
        return GroupEvaluator(self._roomy, Budget(), progress, absent)

    def _is_close(self, any_down: Estimate) -> bool:
        return abs(any_down.value - self._risk) < any_down.margin
