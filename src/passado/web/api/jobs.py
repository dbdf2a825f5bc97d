"""Answering from a worker process, and following or cancelling the job."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.exceptions import HTTPException

from passado.web.jobs import Job, JobState, Task
from passado.web.problems import Json
from passado.web.schemas import gives
from passado.web.site import TheSite

router = APIRouter(tags=["jobs"])

_WAIT = Query(description="`false` answers at once with a job, to follow at `/jobs/{id}`.")
_PAUSE = 0.2


class _Runner:
    def __init__(self, request: Request, site: TheSite, wait: Annotated[bool, _WAIT] = True) -> None:
        self._request, self._jobs, self._wait = request, site.jobs, wait

    async def __call__(self, task: Task, argument: object) -> Response:
        job = self._jobs.start(task, argument)
        if not self._wait:
            return Json(job.to_json(), 202, {"Location": f"/api/v1/jobs/{job.id}"})
        while not await _finishes(job, _PAUSE):
            if await self._request.is_disconnected():
                job.cancel()
        if job.error:
            raise job.error
        if job.result is None:
            raise HTTPException(409, "the job was cancelled")
        return Json(job.result)


Run = Annotated[_Runner, Depends()]
"""`await run(task, argument)` answers with the task's JSON, or under `?wait=false` with its job."""


@router.get("/jobs/{job_id}", **gives(JobState))
async def follow_job(job_id: str, site: TheSite) -> dict[str, Any]:
    """A job's `status`, `stage` and share `done`, then its `result` or `error`.

    It waits a moment for the job to finish, so it can be asked in a plain loop.
    """
    job = site.jobs.find(job_id)
    await _finishes(job, _PAUSE)
    return job.to_json()


@router.delete("/jobs/{job_id}", **gives(JobState))
async def cancel_job(job_id: str, site: TheSite) -> dict[str, Any]:
    """Stop a job. One that has finished is left as it is."""
    site.jobs.find(job_id).cancel()
    return await follow_job(job_id, site)


async def _finishes(job: Job, seconds: float) -> bool:
    done, _ = await asyncio.wait([asyncio.wrap_future(job.finished)], timeout=seconds)
    return bool(done)
