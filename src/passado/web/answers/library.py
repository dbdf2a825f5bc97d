"""The library."""

from typing import Literal

from passado.web.answers import Answer, Fields
from passado.web.answers.fights import ExportedFight, SavedFight
from passado.web.answers.reference import Card

Kind = Literal["fighter", "encounter", "rules"]


class Item(Answer):
    uid: str
    """Its lasting id. `my:` and this, or its name, stands for it in any request."""
    kind: Kind
    game: str
    name: str
    revision: int
    changed: str
    deleted: str | None
    fields: Fields
    warnings: list[str]
    card: Card | None = None
    """For a fighter that can be read."""


class Items(Answer):
    items: list[Item]
    total: int


class Version(Item):
    changes: str


class Versions(Answer):
    versions: list[Version]


class Intake(Answer):
    kind: Literal["fighters", "encounter", "rules", "fight", "library"]
    items: list[Item]
    replaced: dict[str, int]
    """The revision that each replaced item had before, by its `uid`."""
    fights: list[SavedFight]
    problems: list[str]


class Member(Answer):
    card: Card
    count: int
    uid: str | None
    """The library's fighter that it stands for."""
    orders: Fields
    """Any `tactics`, `targets` and `morale` of its own."""


class Side(Answer):
    name: str
    players: bool
    orders: Fields
    members: list[Member]


class Sides(Answer):
    sides: list[Side]


class Erased(Answer):
    erased: int


class KeptVersion(Answer):
    fields: Fields
    in_full: dict[str, Fields]
    warnings: list[str]
    saved: str


class KeptItem(Answer):
    uid: str
    kind: Kind
    deleted: str | None
    versions: list[KeptVersion]


class KeptFight(Answer):
    uid: str
    changed: str
    deleted: str | None
    fight: ExportedFight


class ExportedLibrary(Answer):
    format: int
    library: list[KeptItem]
    fights: list[KeptFight]
