"""Who may do what: the names that the server answers to, and the tokens of the GM and the players."""

import json
import os
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import Literal, NamedTuple

from passado import BadInput

Role = Literal["gm", "players"]

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_EVERY_ADDRESS = ("0.0.0.0", "::")


class Tokens(NamedTuple):
    gm: str
    players: str

    @classmethod
    def kept_in(cls, file: Path) -> "Tokens":
        """Made once and kept, so that the players' link outlives a restart."""
        with suppress(OSError, ValueError, TypeError):
            kept = cls(**json.loads(file.read_text(encoding="utf-8")))
            if all(isinstance(token, str) and token for token in kept):
                return kept
        tokens = cls(secrets.token_urlsafe(18), secrets.token_urlsafe(12))
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with open(file, "w", encoding="utf-8", opener=lambda p, f: os.open(p, f, 0o600)) as private:
                json.dump(tokens._asdict(), private)
        except OSError as error:
            raise BadInput(f"cannot be written: {error.strerror}", source=str(file)) from None
        return tokens

    def role(self, token: str) -> Role | None:
        given = token.encode(errors="replace")
        if secrets.compare_digest(given, self.gm.encode()):
            return "gm"
        return "players" if secrets.compare_digest(given, self.players.encode()) else None


@dataclass(frozen=True)
class Access:
    """Without tokens the server is for this machine alone, and whoever reaches it is the GM."""

    host: str = "127.0.0.1"
    tokens: Tokens | None = None

    def answers_to(self, name: str) -> bool:
        """Another site can point its own name at this machine, but it cannot own an address or our name."""
        if name in _LOOPBACK:
            return True
        if self.tokens is None:
            return False
        machine = socket.gethostname().lower()
        return name in (self.host.lower(), machine, f"{machine}.local") or _is_address(name)

    def url(self, port: int) -> str:
        """Where another device finds the server."""
        return _url(_network_name() if self.host in _EVERY_ADDRESS else self.host, port)

    def own_url(self, port: int) -> str:
        """Where this machine finds it, whatever the network makes of its name."""
        return _url("localhost" if self.host in _EVERY_ADDRESS else self.host, port)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _network_name() -> str:
    machine = socket.gethostname()
    with suppress(OSError):
        for address in socket.gethostbyname_ex(machine)[2]:
            if not ip_address(address).is_loopback:
                return address
    return f"{machine.removesuffix('.local')}.local"
