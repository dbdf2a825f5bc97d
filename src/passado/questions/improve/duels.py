"""How versions of one fighter fare against some opponents: a duel for each, answered as `duel` would."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from math import hypot
from statistics import fmean
from typing import NamedTuple

from passado.core.enumerator import Enumerator
from passado.core.fighter import Fighter
from passado.engine import workers
from passado.engine.cache import remembered
from passado.engine.estimate import Estimate
from passado.engine.progress import COMPILING, Progress, Pulse, pulsing, unwatched
from passado.engine.scenario import Scenario

MARGIN = 0.01
"""Of each purchase's figure. The fighter as they are gets a duel's own."""
MOST_WORKERS = 4
"""Each holds a whole duel in memory."""


class Win(NamedTuple):
    chance: Estimate
    settled: bool


Wins = Sequence[Win]
"""One for each opponent."""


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

    def now(self) -> Wins:
        """This process answers these, so that it alone compiles the kernels if that is still to be done."""
        answer = _Answerer(self._progress)
        return [answer((scenario, None), lambda: None) for scenario in self._scenarios]

    def of(self, versions: Sequence[Fighter], stage: str) -> Iterator[Wins]:
        tasks = [(starring(scenario, one), MARGIN) for one in versions for scenario in self._scenarios]
        done = 0
        pulse = pulsing(lambda: self._progress(stage, done / len(versions)))
        with closing(workers.share(_Answerer(unwatched), tasks, self._processes, pulse)) as answers:
            for done in range(len(versions)):  # noqa: B007
                yield [next(answers) for _ in self._scenarios]


def starring(scenario: Scenario, version: Fighter) -> Scenario:
    """The version keeps the name and the place of the fighter whom it stands for."""
    own = scenario.roles[0].fighter
    placed = version if own.place is None else version.placed(own.place)
    return scenario.changing([0], fighter=placed.changed({"name": own.name}))


class _Answerer:
    """One process's duels share the chances of their dice."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._enumerator = progress, Enumerator()

    def __call__(self, task: tuple[Scenario, float | None], pulse: Pulse) -> Win:
        scenario, margin = task

        def report(stage: str, done: float) -> None:
            self._progress(stage if stage == COMPILING else "Answering the duel as it is", done)
            pulse()

        def work_out() -> Win:
            # Numba takes a while to import, and neither bad input nor a kept answer need wait for it.
            from passado.engine.evaluator import evaluator_for

            evaluator = evaluator_for(scenario, progress=report, enumerator=self._enumerator)
            return Win(evaluator.value(margin=margin).win[0], evaluator.is_settled)

        return remembered(Win, scenario, margin, work_out)
