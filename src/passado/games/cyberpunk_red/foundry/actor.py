"""An exported actor and its items, in the old layout (`data`) or the new (`system`)."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from passado.core import BadInput
from passado.core.input.spelling import flag, squash, whole

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Node:
    """Part of an export. Whatever is absent reads as empty, as fields come and go between versions."""

    def __init__(self, fields: object, where: str = "") -> None:
        self.fields: Mapping[str, Any] = fields if isinstance(fields, Mapping) else {}
        self.where = where

    def get(self, path: str) -> Any:
        found: Any = self.fields
        for key in path.split("."):
            found = found.get(key) if isinstance(found, Mapping) else None
        return found

    def text(self, path: str) -> str:
        found = self.get(path)
        typed = str(found) if isinstance(found, str | int | float) else ""
        return " ".join(_CONTROLS.sub(" ", typed[:200]).split())

    def flag(self, path: str) -> bool:
        return bool(flag(self.text(path)))

    def number(self, path: str) -> int | None:
        if self.get(path) is None or (isinstance(self.get(path), str) and not self.text(path)):
            return None
        if (number := whole(self.text(path))) is None:
            shown = str(self.get(path))[:40]
            raise BadInput(f'"{shown}" should be a whole number', f"{self.where}, {path}".lstrip(", "))
        return number

    def members(self, path: str) -> list[Any]:
        found = self.get(path)
        if found and not isinstance(found, list):
            raise BadInput("should be a list", f"{self.where}, {path}".lstrip(", "))
        return found or []

    def nodes(self, path: str) -> list["Node"]:
        return [Node(member, self.where) for member in self.members(path)]


class Document(Node):
    """An actor or an item. Paths are read from its payload."""

    def __init__(self, document: object) -> None:
        outer = Node(document)
        self.name = outer.text("name")[:90].strip()
        self.id, self.kind = outer.text("_id"), outer.text("type")
        self.effects = outer.nodes("effects")
        super().__init__(outer.get("system") or outer.get("data"), self.name)

    @cached_property
    def contents(self) -> list[str]:
        """The ids of the items installed in it."""
        return [str(entry).rpartition(".")[2] for entry in self.members("installedItems.list")]


class Actor(Document):
    def __init__(self, document: Mapping[str, Any]) -> None:
        super().__init__(document)
        self.items = [Document(item) for item in Node(document).members("items")]
        self.by_id = {item.id: item for item in self.items if item.id}
        self.skills = {squash(skill.name): skill for skill in reversed(self.of_kind("skill"))}
        """Names can repeat, and the first wins."""

    def of_kind(self, kind: str) -> list[Document]:
        return [item for item in self.items if item.kind == kind]

    @cached_property
    def _installed(self) -> set[str]:
        reached: set[str] = set()
        waiting = list(self.contents)
        while waiting:
            if (item := self.by_id.get(waiting.pop())) and item.id not in reached:
                reached.add(item.id)
                waiting += item.contents
        return reached

    def has_installed(self, item: Document) -> bool:
        return item.flag("isInstalled") or item.id in self._installed

    @property
    def cyberware(self) -> list[Document]:
        return [part for part in self.of_kind("cyberware") if self.has_installed(part)]

    def upgraded(self, item: Document, what: str, base: int) -> int:
        """A number of an item, after the upgrades installed in it. The highest override beats the rest."""
        installed = [self.by_id[key] for key in item.contents if key in self.by_id]
        # Older files keep a copy of each upgrade on the item itself.
        upgrades = [Document(copy) for copy in item.members("upgrades")] or installed
        changes = [
            (upgrade.text(f"modifiers.{what}.type"), value)
            for upgrade in upgrades
            if (value := upgrade.number(f"modifiers.{what}.value"))
        ]
        overrides = [value for kind, value in changes if kind == "override"]
        return max(overrides) if overrides else base + sum(value for _, value in changes)
