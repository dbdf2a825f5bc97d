"""Handing a playtest's tasks to the scheduler, and telling how far they have come."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from passado.core.settings import HouseRules
from passado.engine.progress import COMPILING, Progress, Pulse, no_pulse, pulsing, unwatched
from passado.engine.workers import share
from passado.questions.playtest.duels import Duels

Task = Callable[[Duels], Any]


class Watch:
    """Progress that can be told again, by work that cannot say how far it has come."""

    def __init__(self, progress: Progress = unwatched) -> None:
        self._progress, self._last = progress, ("Starting", 0.0)
        self.pulse = pulsing(lambda: progress(*self._last))

    def __call__(self, stage: str, done: float) -> None:
        self._last = self._last if stage == COMPILING else (stage, done)
        self._progress(stage, done)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """Nobody is watching another process."""
        return Watch, ()


@dataclass(frozen=True)
class Work:
    watch: Watch
    workers: int
    executor: Executor | None
    house: HouseRules

    def done(self, stage: str, tasks: Sequence[Task], is_long: bool) -> list[Any]:
        """Short work stays here, since starting a process takes a second or two."""
        do, results = _Doer(Duels(self.watch, no_pulse), self.house), list[Any]()
        self.watch(stage, 0)
        answers = share(do, tasks, self.workers if is_long else 1, self.watch.pulse)
        with closing(answers):
            for result in self.executor.map(do, tasks, repeat(no_pulse)) if self.executor else answers:
                results.append(result)
                self.watch(stage, len(results) / len(tasks))
        return results


@dataclass(frozen=True)
class _Doer:
    duels: Duels
    house: HouseRules
    """So that the scheduler sees whether the user's rules can be sent to another process."""

    def __call__(self, task: Task, pulse: Pulse) -> Any:
        self.duels.pulse = pulse
        return task(self.duels)
