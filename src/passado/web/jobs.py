"""Solves and simulations, queued for worker processes, with limits, progress and cancellation."""

import logging
import os
import secrets
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Literal

from starlette.exceptions import HTTPException

from passado import PassadoError, TooBig
from passado.web.house import House
from passado.web.problems import FAILED, problem_json
from passado.web.worker import Stopped, Task, Worker

MOST_SECONDS = 600
MOST_UNFINISHED = 16
MOST_KEPT = 64

_WORKERS = max(2, min(4, (os.cpu_count() or 1) - 1))
"""At least two, so that a long study leaves room for advice."""

_log = logging.getLogger("passado")


@dataclass
class Job:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    status: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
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

    def tell(self, **news: Any) -> None:
        vars(self).update(news)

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
        self._house, self._most_seconds = house, most_seconds
        self._jobs: dict[str, Job] = {}
        self._idle: list[Worker] = []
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
        while self._idle:
            if (worker := self._idle.pop()).alive:
                worker.kill()

    def _attend(self, job: Job, task: Task, argument: object) -> None:
        try:
            job.result, job.provisional = self._run(job, task, argument), None
            job.status, job.done = "done", 1.0
        except Stopped:
            job.status = "cancelled"
        except PassadoError as error:
            job.error, job.status = error, "failed"
        except Exception:
            _log.exception("A job failed")
            job.error = PassadoError(FAILED)
            job.status = "failed"

    def _run(self, job: Job, task: Task, argument: object) -> Any:
        if job.unwanted:
            raise Stopped
        job.status, job.stage = "running", "Starting"
        deadline = time.monotonic() + self._most_seconds
        worker = self._free_worker()
        try:
            return worker.run(
                task, argument, job.tell, lambda: not job.unwanted and time.monotonic() < deadline
            )
        except Stopped:
            if job.unwanted:
                raise
            limit = f"{self._most_seconds:g} seconds"
            raise TooBig(f"this is past the server's limit of {limit}; use the command line") from None
        finally:
            self._idle.append(worker)

    def _free_worker(self) -> Worker:
        """The one that worked last, whose caches are the likeliest to help."""
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).alive:
                    return worker
        return Worker(self._house)
