"""How versions of one fighter fare against some opponents: a duel for each, by `duel`'s evaluator."""

import gc
from collections.abc import Generator, Sequence
from contextlib import closing
from math import hypot
from statistics import fmean
from typing import NamedTuple

from passado.core.enumerator import Enumerator
from passado.core.fighter import Fighter
from passado.engine import workers
from passado.engine.cache import remembered
from passado.engine.estimate import Estimate
from passado.engine.progress import COMPILING, Progress, Pulse
from passado.engine.scenario import Scenario

MARGIN = 0.01
"""The margin of each purchase's figure. The fighter as they are now gets the narrower margin of a duel."""
MOST_WORKERS = 4
"""The most processes by default, since each holds a whole duel in memory."""
MOST_STEPS = 100_000
"""A process keeps the chances of the rules' steps from one duel to the next, until it has this many."""


class Win(NamedTuple):
    chance: Estimate
    settled: bool


Wins = Sequence[Win]
"""A fighter's chance against each opponent."""
Task = tuple[Scenario, float | None]
"""A duel, and the margin that is wanted."""


def overall(wins: Wins) -> Estimate:
    chances = [win.chance for win in wins]
    return Estimate(fmean(c.value for c in chances), hypot(*(c.margin for c in chances)) / len(chances))


def gained(wins: Wins, before: Wins) -> Estimate:
    new, old = overall(wins), overall(before)
    return Estimate(new.value - old.value, hypot(new.margin, old.margin))


class Duels:
    """There is a scenario for each opponent, with the fighter in its first slot."""

    def __init__(self, scenarios: Sequence[Scenario], processes: int | None, progress: Progress) -> None:
        self._scenarios, self._progress = scenarios, progress
        self._processes = processes or min(workers.cores(), MOST_WORKERS)

    def first_round(
        self, versions: Sequence[Fighter], afar: Sequence[Scenario]
    ) -> Generator[Wins, None, None]:
        """The fighter's wins as they are, then each version's, and last those from `afar` if it has any."""
        now, far = [(duel, None) for duel in self._scenarios], [(duel, MARGIN) for duel in afar]
        return self._wins([*now, *self._tasks(versions), *far], "Trying purchases", long=len(far))

    def of(self, versions: Sequence[Fighter], stage: str) -> Generator[Wins, None, None]:
        return self._wins(self._tasks(versions), stage)

    def _tasks(self, versions: Sequence[Fighter]) -> list[Task]:
        return [(starring(scenario, one), MARGIN) for one in versions for scenario in self._scenarios]

    def _wins(self, tasks: Sequence[Task], stage: str, long: int = 0) -> Generator[Wins, None, None]:
        """For progress, all processes are taken to be as far on as this one."""
        answer, given, shown = _Answerer(), 0, 0.0

        def report() -> None:
            nonlocal shown
            under_way = min(self._processes, len(tasks) - given)
            shown = max(shown, answer.done, given + under_way * (answer.done % 1))
            self._progress(COMPILING if answer.is_compiling else stage, shown / len(tasks))

        with closing(workers.share(answer, tasks, self._processes, report, long)) as answers:
            while given < len(tasks):
                yield [next(answers) for _ in self._scenarios]
                given += len(self._scenarios)


def starring(scenario: Scenario, version: Fighter) -> Scenario:
    """The version keeps the name and the place of the fighter whom it stands for."""
    own = scenario.roles[0].fighter
    placed = version if own.place is None else version.placed(own.place)
    return scenario.changing([0], fighter=placed.changed({"name": own.name}))


class _Answerer:
    def __init__(self) -> None:
        self.done, self.is_compiling = 0.0, False
        """How many duels this process has answered, with a part for the one under way."""
        self._dice = Enumerator()
        """Shared between duels, since a purchase leaves most rolls as they were."""

    def __call__(self, task: Task, pulse: Pulse) -> Win:
        (scenario, margin), before, stages = task, self.done, dict[str, int]()

        def report(stage: str, done: float) -> None:
            self.is_compiling = stage == COMPILING
            if not self.is_compiling:
                # Nobody knows how many stages are to come, so each is taken for half of what is left.
                left = (1 - done / 2) / 2 ** stages.setdefault(stage, len(stages))
                self.done = max(self.done, before + 1 - left)
            pulse()

        def work_out() -> Win:
            # Numba takes a while to import, and neither bad input nor a kept answer need wait for it.
            from passado.engine.evaluator import evaluator_for

            self._dice = self._dice if len(self._dice) < MOST_STEPS else Enumerator()
            gc.collect()  # the last duel's caches refer back to it, so nothing else would free it in time
            evaluator = evaluator_for(scenario, progress=report, enumerator=self._dice)
            return Win(evaluator.value(margin=margin).win[0], evaluator.is_settled)

        win = remembered(Win, scenario, margin, work_out)
        self.done, self.is_compiling = before + 1, False
        return win
