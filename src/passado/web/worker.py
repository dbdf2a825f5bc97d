"""A process of low priority that does one task at a time, so that the server's own never has to."""

import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from passado.analysis.progress import Progress
from passado.core.errors import PassadoError, TooBig
from passado.web.house import House

_BEAT = 0.05
"""Seconds between reports of progress, and between looks at whether to stop."""
_GRACE = 1.0
"""Seconds that a task has to stop by itself, which keeps the process and all that it has cached."""


class Work(NamedTuple):
    """What a task is given beside its own argument. `progress` raises once the task should stop."""

    house: House
    progress: Progress


Task = Callable[[Any, Work], dict[str, Any]]
"""A module-level function of a picklable argument, which gives JSON."""


class Stopped(Exception):
    """The task was told to stop."""


class Crashed(Exception):
    """The task failed through no fault of its input."""


class Worker:
    def __init__(self, house: House) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, house), daemon=True)
        self._process.start()
        theirs.close()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def run(self, task: Task, argument: object, progress: Progress, wanted: Callable[[], bool]) -> Any:
        """The task's result. It is stopped as soon as it is no longer `wanted`."""
        try:
            self._pipe.send((task, argument))
            while wanted():
                if self._pipe.poll(_BEAT):
                    kind, value = self._pipe.recv()
                    if kind == "result":
                        return value
                    if kind == "error":
                        raise value
                    progress(*value)
            self._stop_task()
        except (EOFError, OSError):
            self.kill()
            raise TooBig(
                "the work stopped short, probably for lack of memory; ask a smaller question"
            ) from None
        raise Stopped

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    def _stop_task(self) -> None:
        self._pipe.send(None)
        deadline = time.monotonic() + _GRACE
        while time.monotonic() < deadline:
            if self._pipe.poll(_BEAT) and self._pipe.recv()[0] != "progress":
                return
        self.kill()


def _serve(pipe: Connection, house: House) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _yield_to_the_table()
    with suppress(EOFError, OSError):  # The server has gone.
        while True:
            # None asks to stop, and may arrive just after the task has finished.
            if (order := pipe.recv()) is None:
                continue
            task, argument = order
            try:
                pipe.send(("result", task(argument, Work(house, _reporter(pipe)))))
            except (PassadoError, Stopped) as error:
                pipe.send(("error", error))
            except Exception:
                pipe.send(("error", Crashed(traceback.format_exc())))


def _reporter(pipe: Connection) -> Progress:
    due = 0.0

    def progress(stage: str, done: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _BEAT
            if pipe.poll():
                raise Stopped
            pipe.send(("progress", (stage, float(done))))

    return progress


def _yield_to_the_table() -> None:
    if sys.platform == "win32":
        from ctypes import windll

        below_normal = 0x4000
        windll.kernel32.SetPriorityClass(windll.kernel32.GetCurrentProcess(), below_normal)
    else:
        os.nice(10)
