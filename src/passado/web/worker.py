"""A process of low priority that does one task at a time, so that the server's own never has to."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from loky import BrokenProcessPool, ProcessPoolExecutor  # type: ignore[import-untyped, unused-ignore]

from passado import TooBig
from passado.web.house import House

_BEAT = 0.05
"""Seconds between reports of progress, and between looks at whether to stop."""
_GRACE = 1.0
"""Seconds that a task has to stop by itself, which keeps the process and all that it has cached."""


class Work(NamedTuple):
    """What a task is given beside its own argument."""

    house: House
    progress: Callable[[str, float], None]
    """Told a stage and the share of it that is done. It raises once the task should stop."""
    publish: Callable[[dict[str, Any]], None]
    """Told the best answer so far, which the job gives as `provisional`."""

    def tell(self, so_far: Any) -> None:
        """Publish a result's JSON."""
        self.publish(so_far.to_json())


Task = Callable[[Any, Work], dict[str, Any]]
"""A module-level function of a picklable argument, which gives JSON."""


class Stopped(Exception):
    """The task was told to stop."""


class Worker:
    """A pool of one, so that a task that will not stop can be killed alone. A pipe carries its news."""

    def __init__(self, house: House) -> None:
        self._pipe, theirs = Pipe()
        self._pool = ProcessPoolExecutor(1, initializer=_settle_in, initargs=(theirs, house))
        self._tasks = 0
        self.alive = True

    def run(self, task: Task, argument: object, tell: Callable[..., None], wanted: Callable[[], bool]) -> Any:
        """The task's result. `tell` is given its news as keywords. It is stopped once it is not `wanted`."""
        self._tasks += 1
        try:
            future: Future[Any] = self._pool.submit(_do, self._tasks, task, argument)
            while wanted():
                if self._finishes(future, tell):
                    return future.result()
        except BrokenProcessPool:
            self.kill()
            raise TooBig(
                "the work stopped short, probably for lack of memory; ask a smaller question"
            ) from None
        self._pipe.send(self._tasks)
        deadline = time.monotonic() + _GRACE
        while not self._finishes(future, tell) and time.monotonic() < deadline:
            pass
        if not future.done() or isinstance(future.exception(), BrokenProcessPool):
            self.kill()
        raise Stopped

    def kill(self) -> None:
        self.alive = False
        self._pool.shutdown(kill_workers=True)
        self._pipe.close()

    def _finishes(self, future: Future[Any], tell: Callable[..., None]) -> bool:
        done, _ = wait([future], _BEAT)
        while self._pipe.poll():
            tell(**self._pipe.recv())
        return bool(done)


class _Inside:
    """The worker's own end."""

    def __init__(self, pipe: Connection, house: House) -> None:
        self.pipe, self.house = pipe, house
        self.unwanted = 0
        """The number of the last task that was told to stop."""

    def listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self.unwanted = self.pipe.recv()
        os._exit(0)  # The server has gone.


_inside: _Inside


def _settle_in(pipe: Connection, house: House) -> None:
    global _inside
    _inside = _Inside(pipe, house)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(200_000)  # the engine keeps most of what it makes
    _yield_to_the_table()
    threading.Thread(target=_inside.listen, daemon=True).start()


def _do(number: int, task: Task, argument: object) -> dict[str, Any]:
    due = 0.0

    def progress(stage: str, done: float) -> None:
        nonlocal due
        if _inside.unwanted == number:
            raise Stopped
        if time.monotonic() >= due:
            due = time.monotonic() + _BEAT
            _inside.pipe.send({"stage": stage, "done": float(done)})

    return task(
        argument, Work(_inside.house, progress, lambda found: _inside.pipe.send({"provisional": found}))
    )


def _yield_to_the_table() -> None:
    if sys.platform == "win32":
        from ctypes import windll

        below_normal = 0x4000
        windll.kernel32.SetPriorityClass(windll.kernel32.GetCurrentProcess(), below_normal)
    else:
        os.nice(10)
