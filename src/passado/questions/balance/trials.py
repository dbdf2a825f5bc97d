"""The rows. Nearly all the time goes on filling a model, so the counts share one."""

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

ROOM = 12
"""The first model has room for this many, and each later one for four times the count that outgrew it."""
SHARPER = 4
"""A row that is within its margin of the risk is played on, to a margin this many times finer."""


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

    def _evaluator(self, count: int, progress: Progress) -> Evaluator:
        """Habits are chosen afresh for each count, as `simulate` would choose them."""
        scenario = self._scenario(count)
        if scenario.is_duel:
            return evaluator_for(scenario, "search", progress=progress)
        present = {role.fighter.name for role in scenario.roles}
        if not self._roomy or present - set(self._roomy.model.names):
            self._roomy = Arena(self._scenario(min(self._most, 4 * count if self._roomy else ROOM)))
        absent = [slot for slot, name in enumerate(self._roomy.model.names) if name not in present]
        return GroupEvaluator(self._roomy, Budget(), progress, absent)

    def _is_close(self, any_down: Estimate) -> bool:
        return abs(any_down.value - self._risk) < any_down.margin
