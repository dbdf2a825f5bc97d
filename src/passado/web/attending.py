"""Odds are worked out in the server's own process: within a limit, and only while someone is waiting."""

import asyncio
import threading
from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from passado import Limits

T = TypeVar("T")

MOST_BRANCHES = 500_000
"""A few seconds' worth."""

_LOOK_EVERY = 0.05


class _Attendant:
    def __init__(self, request: Request) -> None:
        self._request, self._gone = request, threading.Event()

    async def __call__(self, work: Callable[[], T]) -> T:
        with Limits.of_odds(MOST_BRANCHES, self._check):
            answer = asyncio.ensure_future(run_in_threadpool(work))
        try:
            while not (await asyncio.wait([answer], timeout=_LOOK_EVERY))[0]:
                if await self._request.is_disconnected():
                    self._gone.set()
        finally:
            self._gone.set()
        return answer.result()

    def _check(self) -> None:
        if self._gone.is_set():
            raise HTTPException(409, "the caller hung up")


Attend = Annotated[_Attendant, Depends()]
"""`await attend(work)` does the work in a thread, and stops it if the caller hangs up."""
