"""The user's own fighters, encounters and house rules, kept beside the fights."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from passado.core.errors import BadInput, TooBig
from passado.core.fighter import Fighter
from passado.core.settings import HouseRules
from passado.files.encounters import Encounter, load_encounter
from passado.files.fighters import load_all
from passado.files.house_rules import rules_from
from passado.files.mine import is_mine
from passado.library import backup, encounters, party
from passado.library.files import MOST_LIBRARY_BYTES, Contents, Intake, read_upload
from passado.library.party import Kept
from passado.library.uploads import Beside, Brought
from passado.library.versions import fighter_of, fighter_version, rules_version
from passado.store import fights
from passado.store import items as store
from passado.store.database import Database, Home
from passado.store.items import Item, Items, Kind, Taken
from passado.store.versions import Version
from passado.table.fight import Fight

Thing = Fighter | Encounter | HouseRules | Mapping[str, Any]
"""A mapping is an encounter's fields."""


class Library:
    """Every write is on the disk before it returns, and keeps the version before it.

    A `name` is an item's name or its lasting id, with or without `my:`. `expect` is the revision that a write
    is meant for. `home` is as for `Fight`.
    """

    MOST_EXPORT_BYTES = MOST_LIBRARY_BYTES

    def __init__(self, home: Home = None) -> None:
        self._database = Database(home)
        self.home = self._database.path.parent

    # Looking

    def items(
        self, kind: Kind | None = None, *, game: str | None = None, search: str = "", deleted: bool = False
    ) -> list[Item]:
        """The items by name, without their fields; or with `deleted`, those in the bin."""
        with store.reading(self._database) as items:
            return items.matching(kind, game, search, deleted)

    def get(self, name: str, kind: Kind | None = None, *, revision: int | None = None) -> Item:
        with store.reading(self._database) as items:
            return items.item(items.find(name, kind), revision)

    def get_all(self, names: Iterable[str]) -> list[Item]:
        with store.reading(self._database) as items:
            return [items.item(items.find(name)) for name in names]

    def versions(self, name: str, kind: Kind | None = None) -> list[Item]:
        """An item at each of its revisions, the latest first."""
        with store.reading(self._database) as items:
            row = items.find(name, kind)
            return [items.item(row, revision) for revision in range(row["revision"], 0, -1)]

    def current(self, name: str) -> Item:
        """The fighter who stands for this one: themselves, or if they are in the bin, any new namesake."""
        with store.reading(self._database) as items:
            return items.item(items.current(items.find(name, "fighter")))

    def fighter(self, name: str | Item) -> Fighter:
        return fighter_of(name if isinstance(name, Item) else self.current(name))

    def rules(self, name: str) -> HouseRules:
        item = self.get(name, "rules")
        return rules_from(item.fields, item.name)

    def encounter(self, source: str | Mapping[str, Any]) -> Encounter:
        """One that is kept, or an encounter's fields, which may name what is kept but never a file."""
        fields = self.get(source, "encounter").fields if isinstance(source, str) else source
        return load_encounter(self._opened(fields), allow_files=False)

    def read(
        self, name: str, data: bytes, *, encoding: str | None = None, most: int | None = None, beside: Beside
    ) -> Contents:
        """As `read_file` for an upload, but an encounter may name what is kept, and the files `beside` it."""
        files = Brought(beside, self._fighters, self.rules)
        return read_upload(
            name, data, encoding, most, lambda fields: encounters.opened(fields, files.fighters, files.rules)
        )

    # Changing

    def add(self, thing: Thing, *, name: str | None = None, taken: Taken = "replace") -> Item:
        """If its name is taken, it is a new version of its namesake; or it is numbered, or refused.

        A fighter's wounds stay as they are, unless this brings others than their file had before.
        """
        kind, version = self._prepared(thing, name)
        with store.writing(self._database) as items:
            return items.item(items.add(kind, version(items), taken))

    def take(self, contents: Contents, *, taken: Taken = "replace") -> Intake:
        """Keep all that a file holds, or none of it. An export never replaces anything."""
        if contents.kind == "fight":
            return Intake(fights=(Fight.restore(contents.export, home=self.home).uid,))
        if contents.kind == "library":
            return backup.restore(self._database, backup.read(contents.export, contents.name))
        prepared = [
            self._prepared(thing) for thing in ([contents.fields] if contents.fields else contents.things)
        ]
        with store.writing(self._database) as items:
            before = items.revisions()
            rows = [items.add(kind, version(items), taken) for kind, version in prepared]
            after = items.revisions()
        uids = dict.fromkeys([*(row["uid"] for row in rows), *(uid for uid in after if uid not in before)])
        replaced = {uid: before[uid] for uid in uids if before.get(uid, after[uid]) != after[uid]}
        return Intake(tuple(self.get_all(uids)), replaced)

    def save(self, name: str, thing: Thing, *, expect: int | None = None) -> Item:
        """Make `thing` an item's next version, wounds and all. Its name may differ, and its id stays."""
        kind, prepared = self._prepared(thing)
        with store.writing(self._database) as items:
            row, version = items.find(name, kind), prepared(items)
            now = items.version(row)
            if isinstance(thing, Fighter) and thing.to_dict().get("state") == now.as_file().get("state"):
                version = version.wounded(now.wounds)
            return items.item(items.revise(row, replace(version, from_file=now.from_file), expect))

    def heal(self, name: str, *, expect: int | None = None) -> Item:
        """Take away all of a fighter's wounds, and death too."""
        with store.writing(self._database) as items:
            row = items.find(name, "fighter")
            return items.item(items.revise(row, items.version(row).wounded({}), expect))

    def revert(self, name: str, revision: int, *, expect: int | None = None) -> Item:
        """Make an earlier version the next one.

        A fighter gets that sheet, and keeps their wounds. If they have that sheet, they get its wounds.
        """
        with store.writing(self._database) as items:
            row = items.find(name)
            now, then = items.version(row), items.version(row, revision)
            wounds = then.wounds if then.as_meant() == now.as_meant() else now.wounds
            return items.item(items.revise(row, then.wounded(wounds), expect))

    def remove(self, name: str, kind: Kind | None = None, *, expect: int | None = None) -> Item:
        """Put an item in the bin."""
        with store.writing(self._database) as items:
            row = items.find(name, kind)
            store.check_revision(row, expect)
            return items.item(items.delete(row))

    def undelete(self, name: str, kind: Kind | None = None) -> Item:
        with store.writing(self._database) as items:
            return items.item(items.undelete(items.find(name, kind, deleted=True)))

    def empty_bin(self) -> int:
        """Erase the bin's items and fights, and say how many. This alone cannot be undone."""
        with store.writing(self._database) as items:
            return items.empty_bin() + fights.empty_bin(items.db, self._database)

    def keep_party(self, fight: Fight, side: str | None = None) -> list[Item]:
        """Give the players' fighters the wounds that a fight left them with, and add any who are not here.

        Each keeps the sheet that is here. One who died is kept as dead.
        """
        return [kept.item for kept in self._keep(fight, side, again=True)]

    def carry_on(self, fight: Fight) -> list[Kept]:
        """As `keep_party`, for the next fight: wounds that were kept already may have been tended since."""
        return self._keep(fight, None, again=False)

    def export(self) -> dict[str, Any]:
        """Everything, with its earlier versions, its fights and its bin, as plain data for JSON."""
        return backup.write(self._database)

    def export_text(self) -> str:
        """The same as a file's text, which is sure to be small enough to import."""
        text = json.dumps(self.export(), separators=(",", ":")) + "\n"
        if len(text) > MOST_LIBRARY_BYTES:
            raise TooBig(f"the library is past the limit of 1 GB for an export; copy {self._database.path}")
        return text

    def _keep(self, fight: Fight, side: str | None, again: bool) -> list[Kept]:
        position = fight.position()
        with store.writing(self._database) as items:
            return party.keep(items, fight, position, side, again)

    def _prepared(self, thing: Thing, name: str | None = None) -> tuple[Kind, Callable[[Items], Version]]:
        """As much as can be is done before the database is locked."""
        if isinstance(thing, Fighter | HouseRules):
            version = (
                fighter_version(thing, name) if isinstance(thing, Fighter) else rules_version(thing, name)
            )
            return "fighter" if isinstance(thing, Fighter) else "rules", lambda items: version
        fields = self._opened(encounters.fields_of(thing) if isinstance(thing, Encounter) else thing)
        return "encounter", lambda items: encounters.encounter_version(fields, items, name)

    def _opened(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        def rules(typed: str) -> HouseRules:
            if not is_mine(typed):
                raise BadInput("should be a table of settings", "rules")
            return self.rules(typed)

        return encounters.opened(fields, self._fighters, rules)

    def _fighters(self, typed: str) -> list[Fighter]:
        return [self.fighter(typed)] if is_mine(typed) else load_all(typed, allow_files=False)
