"""Listening on a port."""

import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from passado import BadInput


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any free one."""
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, UnicodeError):
        raise BadInput(
            f'"{host[:60]}" is not an address; 0.0.0.0 means all of this machine\'s', "--host"
        ) from None
    # Naming the protocol makes asyncio send small answers at once, without waiting for more.
    listener = socket.socket(family, kind, socket.IPPROTO_TCP)
    if sys.platform != "win32":  # There it would let two servers share the port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind(address)
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise BadInput(f"port {port} is in use, perhaps by Passado; choose another with --port") from None
        raise BadInput(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    return listener


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI, ready: Callable[[], None] = lambda: None) -> None:
        config = uvicorn.Config(
            app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=3
        )
        super().__init__(config)
        self._site, self._ready = app.state.site, ready

    def serve_on(self, listener: socket.socket) -> None:
        """Serve until interrupted."""
        # A step waits for the interpreter each time that it has touched the disk, by default for 5 ms.
        sys.setswitchinterval(0.0005)
        with suppress(KeyboardInterrupt):
            self.run([listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.wind_down()
        await super().shutdown(sockets)
