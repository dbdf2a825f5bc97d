"""Sharing tasks between this process and others.

A worker is a fresh interpreter that runs this module. Unlike `multiprocessing`, that never imports the user's
script, so it needs no `__main__` guard. A task that a worker fails to do is done here, where any error
reaches the caller as it would with no workers.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import IO, Any, Generic, TypeVar

from passado.analysis.progress import Pulse, no_pulse

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_WORKERS = 64
# The path comes first, so that a worker finds the same packages as its parent.
_BOOT = (
    f"import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); from {__name__} import serve; serve()"
)
_UNPICKLABLE = (pickle.PicklingError, AttributeError, TypeError)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share(
    do: Callable[[Task, Pulse], Result],
    task: Callable[[int], Task],
    count: int,
    workers: int,
    pulse: Pulse,
    in_hand: int = 2,
) -> Generator[Result, None, None]:
    """The result of each numbered task in order, for as long as the caller reads on.

    `workers` counts this process. Each of the others gets `do` once, pickled, and holds `in_hand` tasks: two
    keep it from idling between short ones, and one keeps long ones from queueing.
    """
    crew: _Crew[Result] = _Crew(task, count, in_hand)
    try:
        crew.hire(do, min(workers, count) - 1)
        for number in range(count):
            while number not in crew.results:
                if (spare := crew.claim()) is not None:
                    crew.results[spare] = do(task(spare), pulse)
                elif not crew.delivered.acquire(timeout=0.05):
                    pulse()
            result = crew.results.pop(number)
            yield do(task(number), pulse) if result is None else result
    finally:
        crew.dismiss()


class _Crew(Generic[Result]):
    def __init__(self, task: Callable[[int], Any], count: int, in_hand: int) -> None:
        self._task, self._in_hand = task, in_hand
        self._unclaimed = iter(range(count))
        self._lock = threading.Lock()
        self._hired: list[tuple[subprocess.Popen[bytes], threading.Thread]] = []
        self.results: dict[int, Result | None] = {}
        """None for a task that a worker failed to do."""
        self.delivered = threading.Semaphore(0)

    def claim(self) -> int | None:
        with self._lock:
            return next(self._unclaimed, None)

    def hire(self, do: object, workers: int) -> None:
        """Nobody is hired for work that cannot be sent, such as a lambda."""
        with suppress(*_UNPICKLABLE, OSError):
            briefing = pickle.dumps(sys.path) + pickle.dumps(do) if workers > 0 else b""
            for _ in range(workers if sys.executable else 0):
                pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
                process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _BOOT], stdin=pipe, stdout=pipe, stderr=quiet
                )
                thread = threading.Thread(target=self._feed, args=(process, briefing), daemon=True)
                thread.start()
                self._hired.append((process, thread))

    def dismiss(self) -> None:
        for process, thread in self._hired:
            process.kill()
            thread.join()
            with suppress(OSError), process:
                pass

    def _feed(self, process: "subprocess.Popen[bytes]", briefing: bytes) -> None:
        assert process.stdin and process.stdout  # noqa: PT018
        owed: list[int] = []
        with suppress(*_UNPICKLABLE, OSError, EOFError, pickle.UnpicklingError):
            process.stdin.write(briefing)
            process.stdin.flush()
            pickle.load(process.stdout)
            while True:
                while len(owed) < self._in_hand and (number := self.claim()) is not None:
                    owed.append(number)
                    _send(self._task(number), process.stdin)
                if not owed:
                    break
                self.results[owed[0]] = pickle.load(process.stdout)
                del owed[0]
                self.delivered.release()
        self.results.update(dict.fromkeys(owed))


def serve() -> None:
    """A worker's life: learn the work, say so, then do tasks until the parent goes."""
    orders, replies = sys.stdin.buffer, sys.stdout.buffer
    # Whatever a house rule prints must stay out of the replies.
    sys.stdout = sys.stderr
    do = pickle.load(orders)
    _send("ready", replies)
    while True:
        _send(do(pickle.load(orders), no_pulse), replies)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
