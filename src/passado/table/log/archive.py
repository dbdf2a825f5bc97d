"""A fight as one JSON document. docs/storage.md describes it; format 1 must open in every later release."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from passado.core.errors import BadInput
from passado.core.game import AnyGame
from passado.files.limits import MOST_FIGHTERS
from passado.store.database import too_new
from passado.store.log import Entry, Record
from passado.store.sheets import Sheet
from passado.table.dice.pending import Pending
from passado.table.log import moves, waiting
from passado.table.play.step import Step
from passado.table.position.effects import Effect
from passado.table.position.names import read_name
from passado.table.position.state import FightState
from passado.table.position.terms import Terms

FORMAT = 1

M = TypeVar("M", bound=BaseModel)

_Count = Annotated[int, Field(ge=0, le=2**53, strict=True)]
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def write(record: Record) -> dict[str, Any]:
    """Each entry's position holds only what differs from the one before, which keeps long fights small."""
    befores = [{"fighters": {}}, *(entry.position for entry in record.entries)]
    return {
        "format": FORMAT,
        "name": record.name,
        **record.terms,
        "steps": record.steps,
        "revision": record.revision,
        "sheets": {sheet.id: sheet.fields for sheet in record.sheets},
        "log": [
            {"step": step, "position": _difference(before, position)}
            for before, (step, position) in zip(befores, record.entries, strict=False)
        ],
        **({"pending": record.pending} if record.pending else {}),
        **({"hidden": True} if record.hidden else {}),
    }


def to_text(document: Mapping[str, Any]) -> str:
    """JSON with a line for each field and each entry of the log, in ASCII, which survives any shell."""
    fields = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in document.items() if key != "log"]
    log = ",\n".join(map(json.dumps, document["log"]))
    return "{\n" + ",\n".join([*fields, f'"log": [\n{log}\n]']) + "\n}\n"


def _difference(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    was, now = before["fighters"], after["fighters"]
    fighters = {name: now.get(name) for name in was | now if was.get(name) != now.get(name)}
    changed = {key: value for key, value in after.items() if key not in before or before[key] != value}
    return changed | {"fighters": fighters}


def read(document: Mapping[str, Any], source: str) -> Record:
    """Check all of a document, so that whatever is imported opens at every step."""
    found = document.get("format")
    if isinstance(found, int) and found > FORMAT:
        raise too_new(found, source or "the fight", FORMAT)
    try:
        if "format" not in document:
            raise BadInput("is not an exported fight; make one with `passado fight export`")
        export = check(ExportedFight, document, "")
        check_printable(document)
        if document["steps"] >= len(document["log"]):
            raise BadInput(f"is more than the log's {len(document['log']) - 1}", "steps")
        terms = Terms.from_json(dict(document))
        sheets = {key: Sheet.of(fields) for key, fields in document["sheets"].items()}
        entries = list(_entries(terms.game_with(), sheets, export.log))
        pending = _pending(export.pending) if export.pending else None
        name = read_name(document["name"], "name")
    except BadInput as error:
        raise BadInput(str(error), source=source) from None
    counters = export.steps, export.revision
    return Record(name, terms.to_json(), list(sheets.values()), entries, *counters, pending, export.hidden)


def _pending(fields: dict[str, Any]) -> dict[str, Any]:
    """The step keeps all that was typed for it. Any automatic play that it was part of is not taken up."""
    try:
        pending = Pending.from_json(fields)
    except ValidationError as errors:
        raise _first_of(errors, "pending.") from None
    moves.check(pending.request)
    if pending.question is None:
        raise BadInput("this field is required", "pending.question")
    return replace(
        pending, request=pending.request._replace(then=None), wait=waiting.in_full(pending.wait)
    ).to_json()


def _entries(game: AnyGame, sheets: Mapping[str, Sheet], log: list["_Entry"]) -> Iterator[Entry]:
    position: dict[str, Any] = {"fighters": {}}
    for key, sheet in sheets.items():
        if sheet.fields.get("game") != game.id:
            raise BadInput(f"is not a fighter of {game.title}", f"sheets.{key}")
    for number, entry in enumerate(log):
        place = f"log.{number}"
        if entry.step.number != number:
            raise BadInput(f"should be {number}", f"{place}.step.number")
        check(_Changes, entry.position, f"{place}.position.")
        fighters = position["fighters"] | entry.position["fighters"]
        position = {**position, **entry.position, "fighters": {n: f for n, f in fighters.items() if f}}
        read = check(_Position, position, f"{place}.position.")
        position |= read.model_dump(exclude_unset=True, exclude={"effects": {"__all__": {"text"}}})
        try:
            _check_position(game, position, sheets)
        except BadInput as error:
            raise BadInput(str(error), place) from None
        # A sheet that was edited by hand has a new id.
        members = {n: f | {"sheet": sheets[f["sheet"]].id} for n, f in position["fighters"].items()}
        yield Entry(entry.step.to_json(), position | {"fighters": members})


def _check_position(game: AnyGame, saved: Mapping[str, Any], sheets: Mapping[str, Sheet]) -> None:
    fighters = saved["fighters"]
    if sorted(saved["order"]) != sorted(fighters):
        raise BadInput("should list each fighter once", "order")
    if saved["at"] is not None and saved["at"] >= len(saved["turns"]):
        raise BadInput("is past the last turn", "at")
    named = {*saved["turns"], *saved["initiative"], *saved["waiting"], saved["last_target"]}
    named |= {effect.get(key) for effect in saved["effects"] for key in ("on", "ends_at")}
    if strangers := named - {None, *fighters}:
        raise BadInput(f'names "{min(strangers)[:100]}", who is not in the fight')
    if missing := {fighter["sheet"] for fighter in fighters.values()} - sheets.keys():
        raise BadInput(f'there is no sheet "{min(missing)[:100]}"')
    position = FightState.from_json(game, saved, sheets.__getitem__)
    for name in fighters:
        position.check_holds(name)


def check_printable(document: object) -> None:
    if any(map(_UNPRINTABLE.search, _texts(document))):
        raise BadInput("holds control characters")


def _texts(value: object) -> Iterator[str]:
    unseen = [value]
    while unseen:
        match unseen.pop():
            case str() as text:
                yield text
            case Mapping() as table:
                unseen += [*table, *table.values()]
            case list() as members:
                unseen += members


def check(model: type[M], fields: object, place: str) -> M:
    try:
        return model.model_validate(fields)
    except ValidationError as errors:
        raise _first_of(errors, place) from None


def _first_of(errors: ValidationError, place: str) -> BadInput:
    error = errors.errors()[0]
    path = ascii(".".join(map(str, error["loc"]))[:200])[1:-1]
    return BadInput(error["msg"][:1].lower() + error["msg"][1:], place + path)


class Exact(BaseModel):
    """Nothing here is typed by hand, so nothing is spelt loosely."""

    model_config = ConfigDict(extra="forbid", strict=True)


class _WithResults(BaseModel):
    """A strict model would take a result only as the object itself, and not as its JSON."""

    model_config = ConfigDict(extra="forbid")


class _Member(Exact):
    side: str = Field(min_length=1, max_length=100)
    sheet: str
    state: dict[str, Any]
    origin: str = ""


class _Wait(Exact):
    note: str
    used: bool


class _Changes(Exact):
    model_config = ConfigDict(extra="allow")
    fighters: dict[str, _Member | None]


class _Position(_WithResults):
    round: _Count
    order: list[Annotated[str, Field(min_length=1, max_length=100)]] = Field(
        min_length=1, max_length=MOST_FIGHTERS
    )
    initiative: dict[str, int]
    turns: list[str]
    at: _Count | None
    last_target: str | None
    waiting: dict[str, _Wait]
    effects: list[Effect]
    fighters: dict[str, Any]
    players: list[str] = []
    unordered: bool = False


class _Entry(_WithResults):
    step: Step
    position: dict[str, Any]


class _Code(Exact):
    step: str
    file: str
    sha256: str


class ExportedFight(Exact):
    format: Literal[1]
    name: str
    game: str
    settings: dict[str, Any]
    code: list[_Code]
    players: list[str]
    orders: dict[Literal["tactics", "targets", "morale"], dict[str, str | bool | int | float]]
    seed: int
    steps: _Count
    revision: _Count
    sheets: dict[str, dict[str, Any]]
    log: list[_Entry] = Field(min_length=1)
    pending: dict[str, Any] | None = None
    hidden: bool = False
