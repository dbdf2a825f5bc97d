"""The people at the table: which fight the players are shown, and who has a seat in it."""

import hashlib
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from passado.store.database import Database, Home
from passado.store.errors import NotYours
from passado.store.records import written


@dataclass(frozen=True)
class Seating:
    """The room at one moment. Fights are known by their `uid`, and a seat by the hash of its token."""

    version: int = 0
    pinned: str | None = None
    """The fight that the players' view and the seats follow."""
    shown: list[str] = field(default_factory=list)
    """Players see no fight but these. Pinning one shows it."""
    hidden: list[str] = field(default_factory=list)
    """Kept from the players, even if it was shown before or is played now."""
    seats: dict[str, dict[str, str]] = field(default_factory=dict)
    """By fight, and then by fighter."""
    guests: list[str] = field(default_factory=list)
    """All who have had a seat that was not revoked. They claim another without the invitation."""
    invitation: str = ""
    """The token with which a first seat is claimed."""
    address: str = ""
    """The one of this machine's that the GM has chosen for the players' links."""
    odds: bool = False
    """Whether seats are shown chances, from which an enemy's numbers could be worked out."""
    real_dice: bool = False
    """Whether the GM rolls real dice, and so is waited for in a player's step too."""
    rulings: dict[str, Any] = field(default_factory=dict)
    """The `toggles` that the GM has lit for a seated player, with the `turn` that they are for."""

    def shows(self, fight: str | None) -> bool:
        return fight in self.shown and fight not in self.hidden

    def seated(self, fight: str) -> Mapping[str, str]:
        """Seats count only in the pinned fight."""
        return self.seats.get(fight, {}) if fight == self.pinned else {}

    def fighter_of(self, tokens: Iterable[str]) -> str | None:
        hashes = set(map(_hash, tokens))
        return next((name for name, kept in self.seated(self.pinned or "").items() if kept in hashes), None)

    def invites(self, tokens: Iterable[str]) -> bool:
        welcome = {*self.guests, self.invitation and _hash(self.invitation)}
        return any(_hash(token) in welcome for token in tokens)

    def seat_token(self, tokens: Iterable[str]) -> str | None:
        return next((token for token in tokens if _hash(token) in self.guests), None)


class Room:
    """It is saved with the fights, so a restart changes nothing."""

    def __init__(self, home: Home = None) -> None:
        self._database = Database(home)

    def read(self) -> Seating:
        with self._database.reading() as db:
            return seating_in(self._database, db)

    def invitation(self) -> str:
        return self.read().invitation or self._change(lambda seating: seating).invitation

    def arrange(
        self,
        fight: str,
        *,
        pinned: bool | None = None,
        shown: bool | None = None,
        hidden: bool | None = None,
        odds: bool | None = None,
        real_dice: bool | None = None,
        address: str | None = None,
        rulings: Mapping[str, Any] | None = None,
    ) -> Seating:
        """Change what is given. To pin a fight is also to show it, and to show it is to stop hiding it."""
        options = {"odds": odds, "real_dice": real_dice, "address": address, "rulings": rulings}
        given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
        shown = pinned or shown

        def arranged(seating: Seating) -> Seating:
            unpinned = pinned is False and seating.pinned == fight
            return replace(
                seating,
                pinned=fight if pinned else None if unpinned else seating.pinned,
                shown=_listing(seating.shown, fight, shown),
                hidden=_listing(seating.hidden, fight, False if shown else hidden),
                **given,
            )

        return self._change(arranged)

    def claim(self, fight: str, fighter: str, tokens: Iterable[str]) -> str:
        """Seat a bearer of the invitation, and give the seat's token. A phone keeps the one that it has."""
        held = list(tokens)
        token = self.read().seat_token(held) or secrets.token_urlsafe(18)

        def claimed(seating: Seating) -> Seating:
            if not seating.invites(held):
                raise NotYours("this needs the GM's invitation; scan the code again")
            if (own := seating.fighter_of(held)) not in (None, fighter):
                raise NotYours(f"you have {own}'s seat; leave that first")
            seats = seating.seats.get(fight, {})
            if seats.get(fighter, _hash(token)) != _hash(token):
                raise NotYours(f"someone has {fighter}'s seat already; the GM can free it")
            taken = seating.seats | {fight: seats | {fighter: _hash(token)}}
            return replace(seating, seats=taken, guests=_listing(seating.guests, _hash(token), True))

        self._change(claimed)
        return token

    def vacate(self, fight: str, fighter: str, *, revoke: bool = False) -> Seating:
        """To `revoke` takes its holder's seats in every fight, and renews the invitation that they had."""

        def vacated(seating: Seating) -> Seating:
            here = dict(seating.seats.get(fight, {}))
            holder = here.pop(fighter, "")
            seats = seating.seats | {fight: here}
            if not revoke:
                return replace(seating, seats=seats)
            others = {uid: {n: kept for n, kept in s.items() if kept != holder} for uid, s in seats.items()}
            return replace(
                seating, seats=others, guests=_listing(seating.guests, holder, False), invitation=""
            )

        return self._change(vacated)

    def _change(self, change: Callable[[Seating], Seating]) -> Seating:
        with self._database.writing() as db:
            return save_seating(db, change(seating_in(self._database, db)))


def seating_in(database: Database, db: sqlite3.Connection) -> Seating:
    row = db.execute("SELECT * FROM room").fetchone()
    return Seating(**database.checked(row, "seating", "checksum")) if row else Seating()


def save_seating(db: sqlite3.Connection, seating: Seating) -> Seating:
    """Fights that have been erased are forgotten, so that one which is imported again starts unseen."""
    kept = {uid for (uid,) in db.execute("SELECT uid FROM fights")}
    seating = replace(
        seating,
        version=seating.version + 1,
        pinned=seating.pinned if seating.pinned in kept else None,
        shown=[uid for uid in seating.shown if uid in kept],
        hidden=[uid for uid in seating.hidden if uid in kept],
        seats={uid: seats for uid, seats in seating.seats.items() if seats and uid in kept},
        invitation=seating.invitation or secrets.token_urlsafe(12),
    )
    db.execute("REPLACE INTO room VALUES (1, ?, ?)", written(vars(seating)))
    return seating


def _listing(listed: list[str], one: str, wanted: bool | None) -> list[str]:
    """With `one` put in or taken out. None changes nothing."""
    if wanted is None:
        return listed
    others = [other for other in listed if other != one]
    return [*others, one] if wanted else others


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
