"""The library: the same fighters, encounters and house rules as `passado library` keeps."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool

import passado
from passado import Fight, Item, Library, report
from passado.web.answers import gives
from passado.web.answers import library as shapes
from passado.web.answers.library import Kind
from passado.web.api.reference import ANY_FILE, Encoding, FileName, card, read_upload
from passado.web.bodies import ORDERS, Body, Table, fighter
from passado.web.fights import TheFight, saved_json
from passado.web.house import House
from passado.web.site import TheSite

router = APIRouter(tags=["library"])

MOST_LISTED = 200
_ITEM = gives(shapes.Item)

Named = Annotated[str, Path(description="The item's `uid`, or its name.")]
Revision = Annotated[int, Field(ge=1, le=2**53)]
Taken = Literal["replace", "number", "refuse"]


class NewItem(Body):
    kind: Kind = "fighter"
    fields: Table
    """Those of its file. An encounter may list the library's fighters, as `my:` and a name or `uid`."""
    warnings: list[Annotated[str, Field(max_length=1000)]] = Field([], max_length=100)
    taken: Taken = "refuse"
    """If its name is taken, it is a new version of its namesake, or is numbered, or is refused."""


class NextVersion(Body):
    fields: Table
    revision: Revision
    """The revision that this was made from. If the item has moved on, the answer is 409."""


class Reversion(Body):
    to: Revision
    revision: Revision | None = None


@router.get("/library/items", **gives(shapes.Items))
def list_items(
    site: TheSite,
    kind: Kind | None = None,
    game: str | None = None,
    search: Annotated[str, Query(max_length=200, description="Words in its name, or a weapon's.")] = "",
    deleted: Annotated[bool, Query(description="List the bin.")] = False,
    limit: Annotated[int, Query(ge=1, le=MOST_LISTED)] = 50,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> dict[str, Any]:
    """One page of the items by name, and their `total`."""
    found = Library().items(kind, game=game, search=search, deleted=deleted)
    page = Library().get_all(line.uid for line in found[offset : offset + limit])
    return {"items": [_json(item, site.house) for item in page], "total": len(found)}


@router.post("/library/items", **gives(shapes.Item, 201))
def add_item(asked: NewItem, site: TheSite) -> dict[str, Any]:
    """Keep something. Sent again, it gives the same item."""
    thing = _thing(asked.kind, asked.fields, asked.warnings)
    return _json(Library().add(thing, taken=asked.taken), site.house)


@router.get("/library/items/{item}", **_ITEM)
def show_item(item: Named, site: TheSite) -> dict[str, Any]:
    """By its `uid`, one in the bin is found too."""
    return _json(Library().get(item), site.house)


@router.put("/library/items/{item}", **_ITEM)
def save_item(item: Named, asked: NextVersion, site: TheSite) -> dict[str, Any]:
    """Give it a next version. The earlier ones are kept."""
    now = Library().get(item)
    thing = _thing(now.kind, asked.fields, list(now.warnings))
    return _json(Library().save(now.uid, thing, expect=asked.revision), site.house)


@router.delete("/library/items/{item}", **_ITEM)
def remove_item(
    item: Named, site: TheSite, revision: Annotated[int | None, Query(ge=1)] = None
) -> dict[str, Any]:
    """Put it in the bin."""
    return _json(Library().remove(item, expect=revision), site.house)


@router.post("/library/items/{item}/undelete", **_ITEM)
def undelete_item(item: Named, site: TheSite) -> dict[str, Any]:
    """Take it out of the bin. If its name has been taken, it is numbered."""
    return _json(Library().undelete(item), site.house)


@router.get("/library/items/{item}/versions", **gives(shapes.Versions))
def list_versions(item: Named) -> dict[str, Any]:
    """The item at each of its revisions, the latest first, with what each changed."""
    versions = Library().versions(item)
    lines = zip(versions, report.changes(versions), strict=True)
    return {"versions": [version.to_json() | {"changes": line} for version, line in lines]}


@router.post("/library/items/{item}/revert", **_ITEM)
def revert_item(item: Named, asked: Reversion, site: TheSite) -> dict[str, Any]:
    """Make the version `to` its next one."""
    return _json(Library().revert(item, asked.to, expect=asked.revision), site.house)


@router.get("/library/items/{item}/sides", **gives(shapes.Sides))
def show_sides(item: Named, site: TheSite) -> dict[str, Any]:
    """An encounter's sides, with a card for each member. Copies with different orders are listed apart."""
    kept = Library().get(item, "encounter")
    fields, names = kept.fields, (one.name for one in Library().encounter(kept.fields).fighters)

    def orders(name: str) -> dict[str, Any]:
        return {kind: fields[kind][name] for kind in ORDERS if name in fields.get(kind, ())}

    def members(given: dict[str, Any]) -> Iterator[dict[str, Any]]:
        uid = Library().get(given["fighter"]).uid if isinstance(given["fighter"], str) else None
        shown = card(fighter(given["fighter"]), site.house)
        for theirs, copies in groupby(islice(names, given["count"]), orders):
            yield {"card": shown, "count": len(list(copies)), "uid": uid, "orders": theirs}

    sides = [
        {
            "name": side,
            "players": side in fields["players"],
            "orders": orders(side),
            "members": [member for given in listed for member in members(given)],
        }
        for side, listed in fields["sides"].items()
    ]
    return {"sides": sides}


@router.post("/library/files", openapi_extra=ANY_FILE, **gives(shapes.Intake))
async def take_file(
    request: Request, site: TheSite, name: FileName, encoding: Encoding = None, taken: Taken = "replace"
) -> dict[str, Any]:
    """Keep whatever the file in the body holds: fighters, an encounter, house rules, or an export."""
    data = await request.body()

    def take() -> dict[str, Any]:
        contents = read_upload(name, data, encoding)
        intake = Library().take(contents, taken=taken)
        fights = [saved_json(saved) for saved in Fight.saved() if saved.uid in intake.fights]
        items = [_json(item, site.house) for item in intake.items]
        kept = {"items": items, "replaced": intake.replaced, "fights": fights}
        return {"kind": contents.kind, **kept, "problems": contents.problems}

    return await run_in_threadpool(take)


@router.get("/library/export", **gives(shapes.ExportedLibrary))
def export_library() -> dict[str, Any]:
    """Everything, with the fights and the bin. `/library/files` takes it back."""
    return Library().export()


@router.delete("/library/bin", **gives(shapes.Erased))
def empty_bin() -> dict[str, Any]:
    """Erase the bin's items and fights for good."""
    return {"erased": Library().empty_bin()}


@router.post("/fights/{fight}/keep", **gives(shapes.Items))
def keep_party(fight: TheFight, site: TheSite, side: str | None = None) -> dict[str, Any]:
    """Save the players' fighters, or those of a `side`, in the library as this fight left them."""
    kept = Library().keep_party(fight, side)
    return {"items": [_json(item, site.house) for item in kept], "total": len(kept)}


def _thing(
    kind: Kind, fields: dict[str, Any], warnings: list[str]
) -> passado.Fighter | passado.Encounter | passado.HouseRules:
    if kind == "fighter":
        read = fighter(fields)
        return replace(read, warnings=read.warnings or tuple(warnings))
    return Library().encounter(fields) if kind == "encounter" else passado.load_rules(fields)


def _json(item: Item, house: House) -> dict[str, Any]:
    if item.kind == "fighter":
        with suppress(passado.BadInput):  # Its game may be gone, and it must still be listed.
            return item.to_json() | {"card": card(Library().fighter(item), house)}
    return item.to_json()
