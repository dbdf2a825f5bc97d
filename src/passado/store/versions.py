"""One state of something in the library, which is never changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from passado.store.defaults import as_meant
from passado.store.wounds import with_wounds

ORDERS = ("tactics", "targets", "morale")


@dataclass(frozen=True)
class Version:
    fields: dict[str, Any]
    """Those of its file, with its `name` and `game`. A fighter's hold their warnings, and no state."""
    in_full: dict[str, Any]
    """Each sheet in it with the defaults of the day, by its place; a fighter's own is at ""."""
    saved: str = ""
    wounds: dict[str, Any] = field(default_factory=dict)
    from_file: dict[str, Any] | None = None
    """The wounds that a file last gave the fighter. None if no file has had a `[state]` table."""
    kept_from: str = ""
    """If this version keeps the wounds of a fight: that fight's id, and the fighter's name in it."""

    def named(self, name: str) -> "Version":
        own = {"": self.in_full[""] | {"name": name}} if "" in self.in_full else {}
        return replace(self, fields=self.fields | {"name": name}, in_full=self.in_full | own)

    def wounded(self, wounds: dict[str, Any], kept_from: str = "") -> "Version":
        """The next version, with the same sheet."""
        return replace(self, wounds=wounds, kept_from=kept_from, saved="")

    def after(self, earlier: "Version") -> "Version":
        """A file that is added again corrects the sheet. The wounds stay, unless its own have changed."""
        if self.from_file not in (None, earlier.from_file or {}):
            return self
        return replace(self, wounds=earlier.wounds, from_file=earlier.from_file)

    def is_like(self, other: "Version") -> bool:
        return (self.as_meant(), self.wounds) == (other.as_meant(), other.wounds)

    def as_meant(self) -> dict[str, Any]:
        """The fields, with any default that has changed since spelt out."""
        if "" in self.in_full:
            return as_meant(self.fields, self.in_full[""])
        if "sides" not in self.fields:
            return self.fields

        def member(place: str, given: dict[str, Any]) -> dict[str, Any]:
            then = self.in_full.get(place)
            return given | {"fighter": as_meant(given["fighter"], then)} if then else given

        sides = {
            side: [member(f"{side}.{place}", given) for place, given in enumerate(members)]
            for side, members in self.fields["sides"].items()
        }
        return self.fields | {"sides": sides}

    def as_file(self) -> dict[str, Any]:
        return with_wounds(self.as_meant(), self.wounds)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(warning["text"] for warning in self.fields.get("warnings", ()))


def counted(copies: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """An encounter's members: one for each run of like copies."""
    return [member | {"count": len(list(run))} for member, run in groupby(copies)]
