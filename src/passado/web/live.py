"""Following a fight as it changes, as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import StreamingResponse

from passado import Fight, PassadoError

MOST_VIEWERS = 200

View = Callable[[Fight], dict[str, Any]]

_LOOK_EVERY = 0.5
"""Seconds. The server's own steps are sent at once; this catches those made on the command line."""
_KEEP_ALIVE = 15.0


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


@dataclass
class _Channel:
    """One view of one fight. It is worked out once for each change, however many are watching."""

    watcher: asyncio.Task[None]
    viewers: set[asyncio.Queue[str | None]] = field(default_factory=set)
    latest: str | None = None
    nudged: asyncio.Event = field(default_factory=asyncio.Event)

    def send(self, message: str | None) -> None:
        """A slow viewer skips to the newest. None ends the stream."""
        self.latest = message
        for viewer in self.viewers:
            if viewer.full():
                viewer.get_nowait()
            viewer.put_nowait(message)


class Live:
    """Used from the event loop only."""

    def __init__(self) -> None:
        self._channels: dict[tuple[str, View], _Channel] = {}

    def follow(self, fight: Fight, view: View) -> EventStream:
        if sum(len(channel.viewers) for channel in self._channels.values()) >= MOST_VIEWERS:
            raise HTTPException(429, f"the limit is {MOST_VIEWERS} viewers at once")
        return EventStream(self._stream(fight, view))

    def changed(self, uid: str) -> None:
        for (watched, _), channel in self._channels.items():
            if watched == uid:
                channel.nudged.set()

    def close(self) -> None:
        for channel in self._channels.values():
            channel.watcher.cancel()
            channel.send(None)

    async def _stream(self, fight: Fight, view: View) -> AsyncIterator[str]:
        key = fight.uid, view
        if key not in self._channels or self._channels[key].watcher.done():
            self._channels[key] = _Channel(asyncio.create_task(self._watch(fight, view)))
        channel, inbox = self._channels[key], asyncio.Queue[str | None](1)
        channel.viewers.add(inbox)
        if channel.latest:
            inbox.put_nowait(channel.latest)
        try:
            yield "retry: 1000\n\n"
            while message := await _next_message(inbox):
                yield message
        finally:
            channel.viewers.remove(inbox)
            if not channel.viewers:
                channel.watcher.cancel()
                self._channels = {k: other for k, other in self._channels.items() if other is not channel}

    async def _watch(self, fight: Fight, view: View) -> None:
        channel, seen = self._channels[fight.uid, view], None
        with suppress(PassadoError):  # The fight was deleted, or cannot be read.
            while True:
                channel.nudged.clear()
                if news := await run_in_threadpool(_look, fight, view, seen):
                    seen = news["revision"]
                    channel.send(f"data: {json.dumps(news)}\n\n")
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_EVERY):
                        await channel.nudged.wait()
        channel.send(None)


def _look(fight: Fight, view: View, seen: int | None) -> dict[str, Any] | None:
    return view(fight) if fight.revision != seen else None


async def _next_message(inbox: asyncio.Queue[str | None]) -> str | None:
    try:
        async with asyncio.timeout(_KEEP_ALIVE):
            return await inbox.get()
    except TimeoutError:
        return ":\n\n"
