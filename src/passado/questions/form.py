"""The form for a game's fighters, worked out from its fighter model and its samples.

The samples say which fields are common, so a new game gets a tidy form without asking for one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NotRequired

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python
from typing_extensions import TypedDict

from passado.core.game import Game
from passado.core.input.spec import Shape, field_shapes
from passado.core.pool import Pool
from passado.core.registry import game_class, game_ids, make_game
from passado.core.result import Result
from passado.engine.policy.styles import styles
from passado.files import fighters
from passado.questions.profile import show
from passado.questions.vocabulary import SCENE_WORDS, Verbs, Words

Table = Mapping[str, Any]

_COMMON_SHARE = 0.25
"""A field is common if this share of the samples give it."""
_SHORT_TABLE = 7
"""A table of no more numbers than this is shown whole."""


class FormField(TypedDict):
    key: str
    label: str
    help: str
    required: bool
    common: bool
    kind: Literal["number", "dice", "flag", "choice", "choices", "words", "text", "table", "list"]
    choices: NotRequired[Sequence[str]]
    default: NotRequired[Any]
    fields: NotRequired[list["FormField"]]
    blank: NotRequired[dict[str, Any]]


@dataclass(frozen=True)
class Form(Result):
    """What an interface needs for a game."""

    fields: list[FormField]
    """Of its fighters."""
    blank: dict[str, Any]
    verbs: Verbs
    defences: Verbs
    scene: Words
    """The words that any action takes."""
    extras: list[str]
    styles: list[str]
    reserve: str
    """The game's name for the points that `save` keeps unspent, if it has any."""
    moves: bool
    """Whether its fights can start at a `distance`."""
    holds: bool
    covers: Sequence[str]
    """What an encounter's `cover` may put a side behind."""


def installed_games() -> dict[str, str]:
    """Each game's title, by its id."""
    return {game: game_class(game).title for game in game_ids()}


def form(game: str) -> dict[str, Any]:
    """The JSON of a game's `Form`."""
    made = make_game(game)
    extras = dict.fromkeys(word.name for verb in made.verbs for word in verb.words if word.extra)
    return Form(
        **fighter_form(made.id),
        verbs=made.verbs,
        defences=made.defence_verbs,
        scene=SCENE_WORDS,
        extras=[*extras, *(verb.name for verb in made.verbs if verb.duel == "also")],
        styles=list(styles(made)),
        reserve=made.reserve_name,
        moves=made.has_movement(),
        holds=type(made).take_hold is not Game.take_hold,
        covers=made.covers,
    ).to_json()


@cache
def fighter_form(game: str) -> dict[str, Any]:
    """`fields` to fill in, and a `blank` fighter that has only the required ones."""
    samples = [fighters.load(name) for name in fighters.samples(game)]
    # A sample starts unhurt, so the common state is whatever the game always reports.
    tables = [sample.to_dict() | {"state": show(sample).state} for sample in samples]
    fields = [field for field in _fields(game_class(game).fighter_model, tables) if field["key"] != "game"]
    required = [field["key"] for field in fields if field["required"]]
    blank = {key: table[key] for table in tables[:1] for key in required}
    return {"fields": fields, "blank": {"game": game, **blank}}


def _fields(model: type[BaseModel], tables: Sequence[Table]) -> Iterator[dict[str, Any]]:
    for name, info in model.model_fields.items():
        key = info.alias or name
        given = [table[key] for table in tables if key in table]
        yield {
            "key": key,
            "label": info.title or key.replace("_", " "),
            "help": info.description or "",
            "required": info.is_required(),
            "common": info.is_required() or len(given) >= _COMMON_SHARE * len(tables),
            **_control(field_shapes(model)[key], info, given),
        }


def _control(shape: Shape, info: FieldInfo, given: Sequence[Any]) -> dict[str, Any]:
    if shape.member and shape.member.model and str not in shape.member.kinds:
        members = [member for listed in given for member in listed if isinstance(member, Mapping)]
        return {"kind": "list", "fields": _inner(shape.member.model, members), "blank": _typical(members)}
    inner = {}
    if shape.model:
        inner = {"fields": _inner(shape.model, [value for value in given if isinstance(value, Mapping)])}
        if len(shape.kinds) == 1:
            return {"kind": "table", **inner}
    return {
        "kind": _kind(shape),
        "choices": (shape.member or shape).named,
        "default": _default(info),
        **inner,
    }


def _inner(model: type[BaseModel], tables: Sequence[Table]) -> list[dict[str, Any]]:
    fields = list(_fields(model, tables))
    is_short = len(fields) <= _SHORT_TABLE and all(field["kind"] == "number" for field in fields)
    return [field | {"common": True} for field in fields] if is_short else fields


def _kind(shape: Shape) -> str:
    """A number may also take one of its `choices`, or be split into `fields`."""
    if shape.kinds == (bool,):
        return "flag"
    if int in shape.kinds or float in shape.kinds:
        return "number"
    if Pool in shape.kinds:
        return "dice"
    if shape.member:
        return "choices" if shape.member.named else "words"
    return "choice" if shape.named and str not in shape.kinds else "text"


def _default(info: FieldInfo) -> Any:
    default = None if info.is_required() else info.get_default(call_default_factory=True)
    return str(default) if isinstance(default, Pool) else to_jsonable_python(default, fallback=str)


def _typical(members: Sequence[Table]) -> dict[str, Any]:
    """A new member of a list: the first sample's, less its name, its lists and whatever is rare."""
    uses = Counter(key for member in members for key in member)
    return {
        key: value
        for member in members[:1]
        for key, value in member.items()
        if key != "name" and 2 * uses[key] > len(members) and not isinstance(value, list)
    }
