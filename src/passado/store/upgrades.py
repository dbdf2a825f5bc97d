"""A library as database format 2 held it, and as its exports do, in today's form.

In that format a fighter's wounds were part of their sheet. An encounter gave orders by name, held copies of
any fighters whose names were numbered, and named its first side as the players' if its file named none.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from passado.core.errors import BadInput
from passado.core.fighter import Fighter, distinct_names, stem
from passado.store.versions import ORDERS, Version, counted
from passado.store.wounds import sheet_of, wounds_of

Json = dict[str, Any]
Fighters = Mapping[str, Sequence[Version]]
"""Each one's versions, by `my:` and their id."""


def with_wounds_apart(fields: Json, in_full: Json, warnings: list[str], saved: str) -> Version:
    wounds = fields.get("state", {})
    with suppress(BadInput):  # Its game is not installed, so all of its state is kept.
        wounds = wounds and wounds_of(Fighter.from_dict(Version(fields, in_full).as_meant()))
    texts = {"warnings": [{"text": text} for text in warnings]} if warnings else {}
    return Version(sheet_of(fields) | texts, in_full, saved, wounds)


def linked(encounter: Version, fighters: Fighters) -> Version:
    """The encounter with its members by id and count, each with their own orders."""
    fields = encounter.as_meant()
    members = [member for side in fields["sides"].values() for member in side]
    everyone = (_name(member["fighter"], fighters) for member in members for _ in range(member["count"]))
    names = distinct_names(everyone)
    unused = iter(names)

    def each(member: Json) -> Iterator[Json]:
        for name in islice(unused, member["count"]):
            orders = {kind: fields[kind][name] for kind in ORDERS if name in fields.get(kind, ())}
            yield {"fighter": _original(member["fighter"], fighters), **orders}

    sides = {side: counted([one for m in some for one in each(m)]) for side, some in fields["sides"].items()}
    of_sides = {
        kind: {whom: order for whom, order in fields[kind].items() if whom in sides or whom not in names}
        for kind in ORDERS
        if kind in fields
    }
    upgraded = fields | {"sides": sides} | of_sides
    if upgraded.get("players") == list(sides)[:1]:
        del upgraded["players"]
    then = {
        repr(member["fighter"]): encounter.in_full.get(f"{side}.{place}")
        for side, some in fields["sides"].items()
        for place, member in enumerate(some)
    }
    in_full = {
        f"{side}.{place}": full
        for side, some in sides.items()
        for place, member in enumerate(some)
        if (full := then.get(repr(member["fighter"])))
    }
    return replace(encounter, fields=upgraded, in_full=in_full)


def _name(listed: str | Json, fighters: Fighters) -> str:
    if isinstance(listed, str):
        return str(fighters[listed][-1].fields["name"]) if fighters.get(listed) else listed
    return str(listed.get("name"))


def _original(listed: str | Json, fighters: Fighters) -> str | Json:
    """The fighter whom a copy was made from, if it lost its link only by being numbered."""
    if isinstance(listed, str):
        return listed
    name = str(listed.get("name"))
    for link, versions in fighters.items():
        for version in versions:
            own = version.fields["name"]
            if name != own and (stem(name) == own or name == stem(own)):
                as_then = version.as_file() | {"name": name, "warnings": None}
                if as_then == listed | {"warnings": None}:
                    return link
    return listed
