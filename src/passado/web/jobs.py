"""Solves and simulations, queued for worker processes, with limits, progress and cancellation."""

import logging
import os
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple, NotRequired

from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from passado import PassadoError, TooBig, Worker
from passado.web.house import House
from passado.web.problems import FAILED, problem_json

MOST_SECONDS = 600
MOST_UNFINISHED = 16
MOST_KEPT = 64

_WORKERS = max(2, min(4, (os.cpu_count() or 1) - 1))
"""At least two, so that a long study leaves room for advice."""

Status = Literal["waiting", "running", "done", "failed", "cancelled"]

_log = logging.getLogger("passado")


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


class JobState(TypedDict):
    """With `wait=false`: the job, to follow at `/jobs/{id}`.

    `result` is what the route that started it answers. While it runs, and if it is cancelled, `provisional`
    is the best answer so far. A job that has failed has the keys of a refusal.
    """

    id: str
    status: Status
    stage: str
    done: float
    result: NotRequired[dict[str, Any] | None]
    provisional: NotRequired[dict[str, Any]]
    error: NotRequired[str]
    field: NotRequired[str]
    problem: NotRequired[str]
    rule: NotRequired[str]


@dataclass
class Job:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    status: Status = "waiting"
    stage: str = "Waiting"
    done: float = 0.0
    result: dict[str, Any] | None = None
    provisional: dict[str, Any] | None = None
    error: PassadoError | None = None
    finished: Future[None] = field(default_factory=Future)
    unwanted: bool = False

    queued: Future[None] | None = None

    def cancel(self) -> None:
        """One that has not started ends at once."""
        self.unwanted = True
        if self.queued:
            self.queued.cancel()

    def report(self, stage: str, done: float) -> None:
        self.stage, self.done = stage, done

    def publish(self, so_far: dict[str, Any]) -> None:
        self.provisional = so_far

    def end(self, queued: Future[None]) -> None:
        if queued.cancelled():
            self.status = "cancelled"
        if self.status != "cancelled":
            self.provisional = None
        self.finished.set_result(None)

    def to_json(self) -> dict[str, Any]:
        progress = {"id": self.id, "status": self.status, "stage": self.stage, "done": self.done}
        if self.provisional:
            return progress | {"result": None, "provisional": self.provisional}
        return progress | (problem_json(self.error) if self.error else {"result": self.result})


class Jobs:
    def __init__(self, house: House, most_seconds: float = MOST_SECONDS) -> None:
        self._most_seconds = most_seconds
        self._jobs: dict[str, Job] = {}
        self._idle = [Worker(partial(_do, house)) for _ in range(_WORKERS)]
        """Each starts its process when it is first used. The last has worked last, and so is the warmest."""
        self._lock = threading.Lock()
        self._threads = ThreadPoolExecutor(_WORKERS, "job")

    def start(self, task: Task, argument: object) -> Job:
        with self._lock:
            finished = [job for job in self._jobs.values() if job.finished.done()]
            if (
                sum(not (job.unwanted or job.finished.done()) for job in self._jobs.values())
                >= MOST_UNFINISHED
            ):
                raise HTTPException(429, f"{MOST_UNFINISHED} jobs are unfinished; wait, or cancel one")
            for old in finished[:-MOST_KEPT]:
                del self._jobs[old.id]
            job = Job()
            job.queued = self._threads.submit(self._attend, job, task, argument)
            job.queued.add_done_callback(job.end)
            self._jobs[job.id] = job
        return job

    def find(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise HTTPException(404, "there is no such job; jobs are forgotten when the server stops")

    def cancel_all(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel()

    def close(self) -> None:
        self.cancel_all()
        self._threads.shutdown()
        for worker in self._idle:
            worker.close()

    def _attend(self, job: Job, task: Task, argument: object) -> None:
        try:
            job.result, job.provisional = self._run(job, task, argument), None
            job.status, job.done = "done", 1.0
        except CancelledError:
            job.status = "cancelled"
        except PassadoError as error:
            job.error, job.status = error, "failed"
        except Exception:
            _log.exception("A job failed")
            job.error = PassadoError(FAILED)
            job.status = "failed"

    def _run(self, job: Job, task: Task, argument: object) -> dict[str, Any]:
        deadline = time.monotonic() + self._most_seconds

        def pulse() -> None:
            if job.unwanted:
                raise CancelledError
            if time.monotonic() > deadline:
                limit = f"{self._most_seconds:g} seconds"
                raise TooBig(f"this is past the server's limit of {limit}; use the command line")

        pulse()
        job.status, job.stage, worker = "running", "Starting", self._idle.pop()
        try:
            return worker.run((task, argument), job.report, job.publish, pulse)
        finally:
            self._idle.append(worker)


def _do(house: House, order: tuple[Task, object], progress: Any, early: Any) -> dict[str, Any]:
    task, argument = order
    return task(argument, Work(house, progress, early))
