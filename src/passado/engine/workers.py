"""The one scheduler of work for other processes.

A loky worker never imports the user's script, so that needs no `__main__` guard. A worker's failure is raised
in the caller, and workers end with their parent however that ends.
"""

import gc
import os
import pickle
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, TypeVar

from passado.engine.progress import Pulse, no_pulse

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_WORKERS = 64


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_seldom() -> None:
    """Passado's own processes make many objects and few cycles, so collecting often is wasted time."""
    gc.set_threshold(200_000)


def share(
    do: Callable[[Task, Pulse], Result], tasks: Sequence[Task], workers: int, pulse: Pulse
) -> Generator[Result, None, None]:
    """The result of each task in order, for as long as the caller reads on.

    `workers` counts this process, which takes tasks too. Each of the others keeps one `do` for all its tasks.
    """
    others, work = min(workers, len(tasks)) - 1, b""
    # Plain pickle refuses a lambda or a closure, which might keep notes that its owner means to read.
    with suppress(pickle.PicklingError, AttributeError, TypeError):
        work = pickle.dumps(do) if others > 0 and pickle.dumps(tasks[0]) else b""
    if not work:
        yield from (do(task, pulse) for task in tasks)
        return
    unclaimed, results = iter(enumerate(tasks)), dict[int, Future[Result]]()

    def keep_busy() -> None:
        while sum(not result.done() for result in results.values()) < others and (
            job := next(unclaimed, None)
        ):
            results[job[0]] = executor.submit(_do, work, job[1])
        pulse()

    with pool(others) as executor:
        for number in range(len(tasks)):
            while not (number in results and results[number].done()):
                keep_busy()
                if job := next(unclaimed, None):
                    (result := Future[Result]()).set_result(do(job[1], keep_busy))
                    results[job[0]] = result
                else:
                    wait([results[number]], timeout=0.05)
            yield results.pop(number).result()


@contextmanager
def pool(processes: int) -> Iterator[Any]:
    """An `Executor`, whose work is cut short when the block ends."""
    from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

    lifeline, held = Pipe(duplex=False)
    executor = ProcessPoolExecutor(processes, initializer=_settle_in, initargs=(lifeline,))
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)
        held.close()


def _settle_in(lifeline: Any) -> None:
    def end_with_parent() -> None:
        """Only the parent holds the other end, so reading stops just when the parent does."""
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()
    collect_seldom()
    # Whatever a house rule prints, or a Ctrl-C raises, must stay out of the caller's output.
    sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115


def _do(work: bytes, task: Any) -> Any:
    return _unpickled(work)(task, no_pulse)


_unpickled = cache(pickle.loads)
