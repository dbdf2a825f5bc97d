"""Sharing chunks between this process and others.

A worker is a fresh interpreter that runs this module. Unlike `multiprocessing`, that never imports the user's
script, so it needs no `__main__` guard. A chunk that a worker fails to play is played here, where any error
reaches the caller as it would with no workers.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from typing import IO

from passado.analysis.simulator.chunks import Chunk
from passado.analysis.simulator.plan import Plan
from passado.analysis.simulator.stage import Stages
from passado.analysis.simulator.tally import Tally

# The path comes first, so that a worker finds the same packages as its parent.
_BOOT = (
    f"import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); from {__name__} import serve; serve()"
)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_chunks(
    stages: Stages, chunk: Callable[[int], Chunk], count: int, workers: int, pulse: Callable[[], None]
) -> Generator[Tally, None, None]:
    """The tally of each chunk in order, for as long as the caller reads on. `workers` counts this process."""
    crew = _Crew(chunk, count)
    try:
        crew.hire(stages.plans, min(workers, count) - 1)
        for number in range(count):
            while number not in crew.tallies:
                if (spare := crew.claim()) is not None:
                    crew.tallies[spare] = _play(chunk(spare), stages, pulse)
                elif not crew.delivered.acquire(timeout=0.05):
                    pulse()
            yield crew.tallies.pop(number) or _play(chunk(number), stages, pulse)
    finally:
        crew.dismiss()


class _Crew:
    def __init__(self, chunk: Callable[[int], Chunk], count: int) -> None:
        self._chunk = chunk
        self._unclaimed = iter(range(count))
        self._lock = threading.Lock()
        self._hired: list[tuple[subprocess.Popen[bytes], threading.Thread]] = []
        self.tallies: dict[int, Tally | None] = {}
        """None for a chunk that a worker failed to play."""
        self.delivered = threading.Semaphore(0)

    def claim(self) -> int | None:
        with self._lock:
            return next(self._unclaimed, None)

    def hire(self, plans: Sequence[Plan], workers: int) -> None:
        """Nobody is hired for a plan that cannot be sent, such as one with a lambda for a tactic."""
        with suppress(pickle.PicklingError, AttributeError, TypeError, OSError):
            briefing = pickle.dumps(sys.path) + pickle.dumps(plans) if workers else b""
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
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            process.stdin.write(briefing)
            process.stdin.flush()
            pickle.load(process.stdout)
            while True:
                # One chunk in hand and one waiting, so that the worker is never idle while this thread is.
                while len(owed) < 2 and (number := self.claim()) is not None:
                    owed.append(number)
                    _send(self._chunk(number), process.stdin)
                if not owed:
                    break
                self.tallies[owed[0]] = pickle.load(process.stdout)
                del owed[0]
                self.delivered.release()
        self.tallies.update(dict.fromkeys(owed))


def serve() -> None:
    """A worker's life: read the plans, say so, then play chunks until the parent goes."""
    orders, replies = sys.stdin.buffer, sys.stdout.buffer
    # Whatever a house rule prints must stay out of the replies.
    sys.stdout = sys.stderr
    stages = Stages(pickle.load(orders))
    _send("ready", replies)
    while True:
        _send(_play(pickle.load(orders), stages), replies)


def _play(chunk: Chunk, stages: Stages, pulse: Callable[[], None] = lambda: None) -> Tally:
    return chunk.play(stages[chunk.plan], pulse)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
