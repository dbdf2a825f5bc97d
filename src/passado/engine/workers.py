"""The one scheduler of work for other processes.

A loky worker never imports the user's script, so that needs no `__main__` guard. A worker's failure is raised
in the caller, and workers end with their parent however that ends.
"""

import atexit
import gc
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, Generic, TypeVar

from passado.core.errors import TooBig
from passado.engine.progress import Progress, Pulse, no_pulse

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_WORKERS = 64
BEAT = 0.05
"""Seconds between reports of progress, and between looks at whether to stop."""
GRACE = 1.0
"""Seconds that a task has to stop by itself, which keeps its process and all that it has cached."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_seldom() -> None:
    """Passado's own processes make many objects and few cycles, so collecting often is wasted time."""
    gc.set_threshold(1_000_000, 1, 3)
    atexit.register(gc.freeze)  # or Python would search them all once more, on its way out


def share(
    do: Callable[[Task, Pulse], Result], tasks: Sequence[Task], workers: int, pulse: Pulse, long: int = 0
) -> Generator[Result, None, None]:
    """The result of each task in order, for as long as the caller reads on.

    `workers` counts this process, which takes tasks too. Each of the others keeps one `do` for all its tasks.
    The last `long` tasks are begun first, so that no process is left alone with one at the end.
    """
    others, work = min(workers, len(tasks)) - 1, b""
    # Plain pickle refuses a lambda or a closure, which might keep notes that its owner means to read.
    with suppress(pickle.PicklingError, AttributeError, TypeError):
        work = pickle.dumps(do) if others > 0 and pickle.dumps(tasks[0]) else b""
    if not work:
        yield from (do(task, pulse) for task in tasks)
        return
    unclaimed = iter(sorted(enumerate(tasks), key=lambda job: job[0] < len(tasks) - long))
    results: dict[int, Future[Result]] = {}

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
                    wait([results[number]], timeout=BEAT)
            yield results.pop(number).result()


class Worker(Generic[Task, Result]):
    """A process of low priority for long tasks, one at a time. It is kept warm between them.

    `do(task, progress, early)` is run there, and what it tells those two is passed on to `run`'s own.
    """

    def __init__(self, do: Callable[[Task, Progress, Callable[[Any], None]], Result]) -> None:
        self._do, self._tasks, self._stack = do, 0, ExitStack()
        self._process: tuple[Any, Any] | None = None

    def run(self, task: Task, progress: Progress, early: Callable[[Any], None], pulse: Pulse) -> Result:
        """If `pulse` raises, the task is stopped; and if it will not stop, its process is replaced."""
        self._process = self._process or self._stack.enter_context(_processes(1, self._do))
        (executor, pipe), self._tasks = self._process, self._tasks + 1

        def finishes() -> bool:
            done, _ = wait([future], BEAT)
            while pipe.poll():
                is_early, news = pipe.recv()
                (early if is_early else progress)(*news)
            return bool(done)

        with _failures(self.close):
            future: Future[Result] = executor.submit(_attend, self._tasks, task)
            try:
                while not finishes():
                    pulse()
            except BaseException:
                pipe.send(self._tasks)
                deadline = time.monotonic() + GRACE
                while not finishes() and time.monotonic() < deadline:
                    pass
                if not future.done() or isinstance(future.exception(), BrokenExecutor):
                    self.close()
                raise
            result = future.result()
            executor.submit(gc.collect)  # while it is idle, or its finished duels would pile up
            return result

    def close(self) -> None:
        self._process = None
        self._stack.close()


@contextmanager
def pool(processes: int) -> Iterator[Any]:
    """An `Executor`, whose work is cut short when the block ends."""
    with _processes(processes) as (executor, _), _failures(no_pulse):
        yield executor


@contextmanager
def _processes(count: int, do: object = None) -> Iterator[tuple[Any, Any]]:
    """An executor, and the pipe to its workers."""
    from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

    ours, theirs = Pipe()
    executor = ProcessPoolExecutor(count, initializer=_settle_in, initargs=(theirs, do))
    with ours, theirs:
        try:
            yield executor, ours
        finally:
            executor.shutdown(kill_workers=True)


@contextmanager
def _failures(clear_up: Callable[[], None]) -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        clear_up()
        raise TooBig("the work stopped short, probably for lack of memory; ask a smaller question") from None


# What follows runs in the workers.


class _Inside:
    """A worker's own end of the pipe."""

    pipe: Any
    do: Callable[..., Any]
    unwanted = 0
    """The number of the last task that was told to stop."""


def _settle_in(pipe: Any, do: Callable[..., Any] | None) -> None:
    def listen() -> None:
        """Only the parent holds the other end, so reading stops just when the parent does."""
        with suppress(EOFError, OSError):
            while True:
                _Inside.unwanted = pipe.recv()
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever a house rule prints must stay out of the caller's output.
    sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    if do:
        _Inside.pipe, _Inside.do = pipe, do
        _lower_priority()


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import WinDLL, wintypes

        set_class, this_process, below_normal = WinDLL("kernel32").SetPriorityClass, -1, 0x4000
        set_class.argtypes = wintypes.HANDLE, wintypes.DWORD
        set_class(this_process, below_normal)
    else:
        os.nice(10)


def _attend(number: int, task: object) -> object:
    due = 0.0

    def progress(stage: str, done: float) -> None:
        nonlocal due
        if _Inside.unwanted == number:
            raise CancelledError
        if (now := time.monotonic()) >= due:
            due = now + BEAT
            _Inside.pipe.send((False, (stage, float(done))))

    return _Inside.do(task, progress, lambda so_far: _Inside.pipe.send((True, (so_far,))))


def _do(work: bytes, task: Any) -> Any:
    return _unpickled(work)(task, no_pulse)


_unpickled = cache(pickle.loads)
