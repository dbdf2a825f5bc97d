"""Following a fight as it changes, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fastapi.sse import ServerSentEvent
from starlette.concurrency import run_in_threadpool

from passado import PassadoError

MOST_VIEWERS = 200

News = Callable[[], Any]
"""It is run in a thread, and gives what there is to tell now."""
Telling = Callable[[Any], dict[str, Any] | None]
"""One viewer's message, from the news. An empty one is not sent, and None ends their stream."""

_LOOK_EVERY = 0.5
"""Seconds. The server's own steps are sent at once; this catches those made on the command line."""
_RETRY = 1000
"""Milliseconds after which a browser that has lost the stream asks for it again."""


class Source(NamedTuple):
    """Something to follow. The `news` is worked out once for each new `stamp`, however many are watching."""

    name: str
    stamp: Callable[[], object]
    news: News


@dataclass
class _Channel:
    watcher: asyncio.Task[None]
    viewers: set[asyncio.Queue[Any]] = field(default_factory=set)
    latest: Any = None
    nudged: asyncio.Event = field(default_factory=asyncio.Event)

    def send(self, news: Any) -> None:
        """A slow viewer skips to the newest. None ends the stream."""
        self.latest = news
        for viewer in self.viewers:
            if viewer.full():
                viewer.get_nowait()
            viewer.put_nowait(news)


class Live:
    """Used from the event loop only."""

    def __init__(self) -> None:
        self._channels: dict[str, _Channel] = {}

    @property
    def is_full(self) -> bool:
        return sum(len(channel.viewers) for channel in self._channels.values()) >= MOST_VIEWERS

    def changed(self) -> None:
        for channel in self._channels.values():
            channel.nudged.set()

    def close(self) -> None:
        for channel in self._channels.values():
            channel.watcher.cancel()
            channel.send(None)

    async def follow(self, source: Source, telling: Telling = dict) -> AsyncIterator[ServerSentEvent]:
        if source.name not in self._channels or self._channels[source.name].watcher.done():
            self._channels[source.name] = _Channel(asyncio.create_task(self._watch(source)))
        channel, inbox, told = self._channels[source.name], asyncio.Queue[Any](1), None
        channel.viewers.add(inbox)
        if channel.latest:
            inbox.put_nowait(channel.latest)
        try:
            yield ServerSentEvent(retry=_RETRY)
            while (news := await inbox.get()) is not None and (message := telling(news)) is not None:
                if message and message != told:
                    yield ServerSentEvent(data=(told := message))
        finally:
            channel.viewers.remove(inbox)
            if not channel.viewers:
                channel.watcher.cancel()
                self._channels = {k: other for k, other in self._channels.items() if other is not channel}

    async def _watch(self, source: Source) -> None:
        channel, seen = self._channels[source.name], None
        with suppress(PassadoError):  # The fight was deleted or hidden, or cannot be read.
            while True:
                channel.nudged.clear()
                seen, news = await run_in_threadpool(_look, source, seen)
                if news:
                    channel.send(news)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_EVERY):
                        await channel.nudged.wait()
        channel.send(None)


def _look(source: Source, seen: object) -> tuple[object, Any]:
    stamp = source.stamp()
    return stamp, source.news() if stamp != seen else None
