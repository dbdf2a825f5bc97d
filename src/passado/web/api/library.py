"""The library: the same fighters, encounters and house rules as `passado library` keeps."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

import passado
from passado import Fight, Item, Library, report
from passado.web.api.reference import ANY_FILE, MOST_UPLOADED, Encoding, FileName, card
from passado.web.bodies import Body, Table, fighter
from passado.web.fights import ListedFight, TheFight, listed
from passado.web.house import House
from passado.web.schemas import gives
from passado.web.site import TheSite

router = APIRouter(tags=["library"])

MOST_LISTED = 200

Named = Annotated[str, Path(description="The item's `uid`, or its name.")]
Revision = Annotated[int, Field(ge=1, le=2**53)]
Taken = Literal["replace", "number", "refuse"]
Kind = Literal["fighter", "encounter", "rules"]
Current = Annotated[bool, Query(description="For a fighter in the bin, give any who has taken their name.")]
Beside = Annotated[
    list[str] | None,
    Query(
        description="For an encounter, each file that it names, with what that brought in: `NAME:UID,UID`."
    ),
]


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


@dataclass(frozen=True, kw_only=True)
class Listed(Item):
    card: Annotated[report.Card | None, Field(exclude_if=lambda card: card is None)] = None
    """For a fighter who can be read."""


class Items(TypedDict):
    items: list[Listed]
    total: int


@dataclass(frozen=True, kw_only=True)
class Version(Item):
    changes: str


class Versions(TypedDict):
    versions: list[Version]


class Intake(TypedDict):
    kind: str
    items: list[Listed]
    replaced: Mapping[str, int]
    """The revision that each replaced item had before, by its `uid`."""
    fights: list[ListedFight]
    problems: tuple[str, ...]


class Erased(TypedDict):
    erased: int


@router.get("/library/items")
def list_items(
    site: TheSite,
    kind: Kind | None = None,
    game: str | None = None,
    search: Annotated[str, Query(max_length=200, description="Words in its name, or a weapon's.")] = "",
    deleted: Annotated[bool, Query(description="List the bin.")] = False,
    limit: Annotated[int, Query(ge=1, le=MOST_LISTED)] = 50,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Items:
    """One page of the items by name, and their `total`."""
    found = Library().items(kind, game=game, search=search, deleted=deleted)
    page = Library().get_all(line.uid for line in found[offset : offset + limit])
    return {"items": [listed_item(item, site.house) for item in page], "total": len(found)}


@router.post("/library/items", status_code=201)
def add_item(asked: NewItem, site: TheSite) -> Listed:
    """Keep something. Sent again, it gives the same item."""
    thing = _thing(asked.kind, asked.fields, asked.warnings)
    return listed_item(Library().add(thing, taken=asked.taken), site.house)


@router.get("/library/items/{item}")
def show_item(item: Named, site: TheSite, current: Current = False) -> Listed:
    """By its `uid`, one in the bin is found too."""
    return listed_item(Library().current(item) if current else Library().get(item), site.house)


@router.put("/library/items/{item}")
def save_item(item: Named, asked: NextVersion, site: TheSite) -> Listed:
    """Give it a next version. The earlier ones are kept."""
    now = Library().get(item)
    thing = _thing(now.kind, asked.fields, now.fields.get("warnings"))
    return listed_item(Library().save(now.uid, thing, expect=asked.revision), site.house)


@router.delete("/library/items/{item}")
def remove_item(item: Named, site: TheSite, revision: Annotated[int | None, Query(ge=1)] = None) -> Listed:
    """Put it in the bin."""
    return listed_item(Library().remove(item, expect=revision), site.house)


@router.post("/library/items/{item}/undelete")
def undelete_item(item: Named, site: TheSite) -> Listed:
    """Take it out of the bin. If its name has been taken, it is numbered."""
    return listed_item(Library().undelete(item), site.house)


@router.get("/library/items/{item}/versions")
def list_versions(item: Named) -> Versions:
    """The item at each of its revisions, the latest first, with what each changed."""
    versions = Library().versions(item)
    lines = zip(versions, report.changes(versions), strict=True)
    return {"versions": [Version(**vars(version), changes=line) for version, line in lines]}


@router.post("/library/items/{item}/revert")
def revert_item(item: Named, asked: Reversion, site: TheSite) -> Listed:
    """Make the version `to` its next one."""
    return listed_item(Library().revert(item, asked.to, expect=asked.revision), site.house)


@router.post("/library/items/{item}/heal")
def heal_fighter(item: Named, site: TheSite) -> Listed:
    """Take away all of a fighter's wounds."""
    return listed_item(Library().heal(item), site.house)


@router.post("/library/files", openapi_extra=ANY_FILE)
async def take_file(
    request: Request,
    site: TheSite,
    name: FileName,
    encoding: Encoding = None,
    taken: Taken = "replace",
    beside: Beside = None,
) -> Intake:
    """Keep whatever the file in the body holds: fighters, an encounter, house rules, or an export."""
    data = await request.body()

    def take() -> Intake:
        files: dict[str, list[str]] = {}
        for file, _, uids in (one.rpartition(":") for one in beside or ()):
            files[file] = uids.split(",")
        contents = Library().read(name, data, encoding=encoding, most=MOST_UPLOADED, beside=files)
        intake = Library().take(contents, taken=taken)
        return {
            "kind": contents.kind,
            "items": [listed_item(item, site.house) for item in intake.items],
            "replaced": intake.replaced,
            "fights": [listed(saved) for saved in Fight.saved() if saved.uid in intake.fights],
            "problems": contents.problems,
        }

    return await run_in_threadpool(take)


@router.get("/library/export", **gives(passado.ExportedLibrary))
def export_library() -> Response:
    """Everything, with the fights and the bin. `/library/files` takes it back."""
    return Response(Library().export_text(), media_type="application/json")


@router.delete("/library/bin")
def empty_bin() -> Erased:
    """Erase the bin's items and fights for good."""
    return {"erased": Library().empty_bin()}


@router.post("/fights/{fight}/keep")
def keep_party(fight: TheFight, site: TheSite, side: str | None = None) -> Items:
    """Give the players' fighters in the library, or those of a `side`, the wounds that this fight left."""
    kept = Library().keep_party(fight, side)
    return {"items": [listed_item(item, site.house) for item in kept], "total": len(kept)}


def _thing(kind: Kind, fields: dict[str, Any], warnings: object) -> Any:
    """Fields that say nothing of `warnings` keep those given, less any whose field they have changed."""
    if kind == "fighter":
        read = fighter(fields)
        if read.warnings or "warnings" in fields:
            return read
        return fighter(read.to_dict() | {"warnings": warnings})
    return fields if kind == "encounter" else passado.load_rules(fields)


def listed_item(item: Item, house: House) -> Listed:
    if item.kind == "fighter":
        with suppress(passado.BadInput):  # Its game may be gone, and it must still be listed.
            return Listed(**vars(item), card=card(Library().fighter(item), house))
    return Listed(**vars(item))
