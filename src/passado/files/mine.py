"""`my:Rook`: something in the user's library, named where a file could be."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from passado.store.items import Item, Kind

MINE = "my:"


def is_mine(source: object) -> bool:
    return str(source).lstrip().lower().startswith(MINE)


def kept(source: object, kind: "Kind") -> "Item":
    # Imported here, so that a roll between two files never waits for SQLite.
    from passado.store.database import Database
    from passado.store.items import reading

    with reading(Database()) as items:
        return items.item(items.find(str(source), kind))
