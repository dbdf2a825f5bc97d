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
from urllib.parse import urlsplit

from passado import BadInput
from passado.web.addresses import likely_addresses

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
    """Unless it is `shared`, the server is for this machine alone, and whoever opens its pages is the GM."""

    host: str = "127.0.0.1"
    tokens: Tokens | None = None
    origins: tuple[str, ...] = ()
    """The other sites whose pages may call the API, with a token."""
    origins_only: bool = False
    """Whether the tokens are for those sites alone."""

    @property
    def shared(self) -> bool:
        return self.tokens is not None and not self.origins_only

    def answers_to(self, name: str) -> bool:
        """Another site can point its own name at this machine, but it cannot own an address or our name."""
        if name in _LOOPBACK:
            return True
        machine = socket.gethostname().lower()
        return self.shared and (name in (self.host.lower(), machine, _local_name()) or _is_address(name))

    def addresses(self) -> dict[str, str]:
        """Where another device may find the server, the likeliest first, each with its network's name."""
        if self.host not in _EVERY_ADDRESS:
            return {self.host: ""}
        return likely_addresses() | {_local_name(): "this computer's name"}

    def address(self, chosen: str = "") -> str:
        """The GM's choice holds for as long as the machine has that address."""
        offered = self.addresses()
        return chosen if chosen in offered else next(iter(offered))

    def url(self, port: int, chosen: str = "") -> str:
        return _url(self.address(chosen), port)

    def own_url(self, port: int) -> str:
        """Where this machine finds it, whatever the network makes of its name."""
        return _url("localhost" if self.host in _EVERY_ADDRESS else self.host, port)


def read_origin(typed: str) -> str:
    """A site as a browser names it, from the address of any of its pages."""
    with suppress(ValueError):
        parts = urlsplit(typed.strip())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        if usual and (host := parts.hostname) and "*" not in host:
            port = "" if parts.port in (None, usual) else f":{parts.port}"
            return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"
    raise BadInput(f'"{typed[:60]}" should be one site, like http://localhost:30000', "--allow-origin")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _local_name() -> str:
    return f"{socket.gethostname().lower().removesuffix('.local')}.local"
