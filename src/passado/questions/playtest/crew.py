"""The processes that share a playtest's work. They are kept from one small batch of tasks to the next."""

import pickle
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import ExitStack, suppress
from typing import Any, Self, TypeVar

from passado.engine.progress import Pulse, no_pulse
from passado.engine.workers import pool

Task = TypeVar("Task")
Result = TypeVar("Result")

WORTH_HIRING = 2.0
"""Seconds of work done alone, which is about what it takes to start a process."""


class Crew:
    """The caller's `executor`, or else up to `workers` processes. Who does a task changes no result."""

    def __init__(self, workers: int = 1, executor: Executor | None = None, pulse: Pulse = no_pulse) -> None:
        self.workers, self.pulse = workers, pulse
        self._executor = executor
        self._pool: Any = None
        self._alone_for, self._exits = 0.0, ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def hire(self) -> None:
        """Start the processes at once, for work that is known to be long."""
        if self.workers > 1 and not self._executor:
            self._executor = self._pool = self._exits.enter_context(pool(self.workers))

    def map(
        self,
        do: Callable[[Task, Pulse], Result],
        tasks: Sequence[Task],
        each: Callable[[Task], object] = lambda task: None,
    ) -> list[Result]:
        """`each` is told of every task as its result comes in."""
        results: list[Result] = []
        sent: dict[int, Future[Result]] = {}
        try:
            for place, task in enumerate(tasks):
                self.pulse()
                if self._alone_for > WORTH_HIRING:
                    self.hire()
                if not sent and tasks[place + 1 :]:
                    sent = self._send(do, tasks, place)
                results.append(self._result(do, task, sent.get(place)))
                each(task)
        finally:
            for future in sent.values():
                future.cancel()
        return results

    def _send(self, do: Callable[..., Result], tasks: Sequence[Any], first: int) -> dict[int, Future[Result]]:
        # A house rule that is a lambda or a closure cannot be sent, and a pool may have lost a worker.
        with suppress(pickle.PicklingError, AttributeError, TypeError, RuntimeError):
            if self._executor and (not self._pool or pickle.dumps((do, tasks[first]))):
                return {n: self._executor.submit(do, tasks[n], no_pulse) for n in range(first, len(tasks))}
        return {}

    def _result(self, do: Callable[[Task, Pulse], Result], task: Task, sent: Future[Result] | None) -> Result:
        """What a worker failed at is done here, where any error reaches the caller as it would alone."""
        while sent and not wait([sent], timeout=0.1).done:
            self.pulse()
        if sent and not sent.exception():
            return sent.result()
        began = time.perf_counter()
        result = do(task, self.pulse)
        self._alone_for += time.perf_counter() - began
        return result
