"""Validation at the edge: models that take what people type, and say what to fix when they cannot."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, Union, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import ErrorDetails

from passado.core.errors import BadInput, suggest
from passado.core.input.spelling import find, flag, plain, squash, whole
from passado.core.pool import Pool


def _read_pool(value: object) -> Pool:
    if isinstance(value, Pool):
        return value
    try:
        number = whole(str(value))
        return Pool.parse(str(value if number is None else number))
    except BadInput as error:
        raise ValueError(error.problem) from None


def _read_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        raise ValueError("a name cannot be blank")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError("a name cannot hold control characters")
    return name


DiceText = Annotated[
    Pool, PlainValidator(_read_pool), PlainSerializer(str), WithJsonSchema({"type": "string"})
]
"""A field typed like `3d6`, and held as a Pool."""

Name = Annotated[str, Field(max_length=100), AfterValidator(_read_name)]


class Spec(BaseModel):
    """A table in a user's file. Keys, named values and numbers may be spelt loosely; unknown keys are errors.

    A validator that checks fields against each other raises BadInput with the field at fault.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)

    unneeded: ClassVar[frozenset[str]] = frozenset()
    """Keys, squashed, that a printed sheet has and no rule reads. They are passed over."""

    @classmethod
    def read(cls, fields: object, source: str = "") -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as errors:
            raise _explain(cls, errors.errors()).within(source) from None
        except BadInput as error:
            raise error.within(source) from None

    def document(self) -> dict[str, Any]:
        """The fields that were given, as plain data in their proper spelling."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, fields: object) -> object:
        if not isinstance(fields, Mapping):
            return fields
        shapes, spellings = field_shapes(cls), _spellings(cls)
        tidied: dict[str, object] = {}
        for typed, value in fields.items():
            key = typed if typed in shapes else spellings.get(squash(str(typed)), str(typed))
            if key in tidied:
                raise ValueError(f'"{key}" is given twice')
            if key not in shapes and squash(key) in cls.unneeded:
                continue
            tidied[key] = _tidy(shapes[key], value) if key in shapes else value
        # A null is a field left out, but a misspelt key is still refused.
        left_out = {
            key for key in shapes if key in tidied and tidied[key] is None and not shapes[key].nullable
        }
        return {key: value for key, value in tidied.items() if key not in left_out}


class Shape(NamedTuple):
    """What a field may hold, worked out once from its annotation."""

    kinds: tuple[Any, ...]
    nullable: bool
    named: tuple[str, ...]
    """The words that it takes."""
    model: type[BaseModel] | None
    """If it may be a table of fields."""
    member: "Shape | None"
    """If it may be a list."""
    entry: "tuple[Shape, Shape] | None"
    """The key and value, if it may be a mapping."""


@cache
def field_types(model: type[BaseModel]) -> dict[str, Any]:
    """Each field's annotation, under the key that files use."""
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


@cache
def field_shapes(model: type[BaseModel]) -> dict[str, Shape]:
    return {key: _shape(annotation) for key, annotation in field_types(model).items()}


@cache
def _spellings(model: type[BaseModel]) -> dict[str, str]:
    return {squash(key): key for key in field_types(model)}


def _shape(annotation: Any) -> Shape:
    kinds = tuple(_kinds(annotation))
    named: list[str] = []
    model = member = entry = None
    for kind in kinds:
        origin, members = get_origin(kind), get_args(kind)
        if origin is Literal:
            named += [value for value in members if isinstance(value, str)]
        elif origin in (list, frozenset) or (origin is tuple and members[-1] is ...):
            member = _shape(members[0])
        elif origin is tuple:
            member = _shape(members[0] if members.count(members[0]) == len(members) else Any)
        elif origin in (dict, Mapping):
            entry = _shape(members[0]), _shape(members[1])
        elif isinstance(kind, type) and issubclass(kind, BaseModel):
            model = kind
    return Shape(kinds, NoneType in get_args(annotation), tuple(named), model, member, entry)


def _kinds(annotation: Any) -> Iterator[Any]:
    """The plain types that an annotation allows."""
    if get_origin(annotation) is Annotated:
        yield from _kinds(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for member in get_args(annotation):
            yield from _kinds(member)
    elif annotation not in (None, NoneType, Any):
        yield annotation


def _tidy(shape: Shape, value: object) -> object:
    """Respell a value to suit its field. What cannot be respelt is left for validation to refuse."""
    if isinstance(value, bool):
        return value if bool in shape.kinds or not shape.kinds else _tidy_text(shape, str(value).lower())
    if isinstance(value, str):
        return _tidy_text(shape, value)
    if isinstance(value, int) and shape.kinds == (str,):
        return str(value)
    if shape.entry and isinstance(value, Mapping):
        return _tidy_mapping(*shape.entry, value)
    if shape.member and isinstance(value, list | tuple):
        return [_tidy(shape.member, member) for member in value]
    if shape.member and shape.member.model and isinstance(value, Mapping):
        return [value]  # [weapons] typed for [[weapons]]
    return value


def _tidy_text(shape: Shape, text: str) -> object:
    kinds = shape.kinds
    if kinds and not text.isascii() and re.search(r"[\ud800-\udfff]", text):
        return _Refused(ascii(text)[1:-1])  # half of a character, which could not be printed or saved
    if shape.named and (name := find(text, shape.named)):
        return name
    if int in kinds and (number := whole(text)) is not None:
        return number
    if (bool in kinds or shape.named) and (said := flag(text)) is not None:
        return said if bool in kinds else next((name for name in shape.named if flag(name) is said), text)
    if int in kinds and str not in kinds and float not in kinds and re.search(r"\d[._]\d", text):
        return _Refused(text)  # or Pydantic would read 1.000 as one
    if float in kinds and str not in kinds:
        return plain(text)
    if shape.member and str not in kinds:
        return [_tidy(shape.member, part.strip()) for part in re.split("[,;\n]", text) if part.strip()]
    return text


class _Refused:
    """Text that Pydantic must refuse, not convert."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text


def _tidy_mapping(keys: Shape, values: Shape, mapping: Mapping[Any, Any]) -> dict[object, object]:
    tidied = {_tidy(keys, key): _tidy(values, member) for key, member in mapping.items()}
    if len(tidied) < len(mapping):
        raise ValueError(f"one of {', '.join(map(str, mapping))} is given twice")
    return {key: value for key, value in tidied.items() if value is not None or key not in keys.named}


def _locate(model: type[Spec], location: tuple[int | str, ...]) -> tuple[list[str], Any, list[str]]:
    """Follow Pydantic's location: the path as a user would write it, its type, and the keys beside it."""
    path: list[str] = []
    annotation: Any = model
    siblings: list[str] = []
    for part in location:
        for kind in _kinds(annotation):
            origin, members = get_origin(kind), get_args(kind)
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                if kind != annotation and _is_union_tag(str(part), kind):
                    continue
                siblings, annotation = list(field_types(kind)), field_types(kind).get(str(part))
            elif origin in (dict, Mapping):
                annotation = members[0] if location[-1] == "[key]" else members[1]
            elif origin in (tuple, list, frozenset) and isinstance(part, int):
                annotation, part = members[0], part + 1
            else:
                continue
            path.append(str(part))
            break
    return path, annotation, siblings


def _is_union_tag(part: str, model: type[BaseModel]) -> bool:
    """Whether this part of a location is Pydantic's name for one side of a union, and not a key."""
    return part in (model.__name__, "int", "str", "bool", "constrained-int", "constrained-str") or "[" in part


_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "model": "a table of fields",
    "dict": "a table of fields",
    "tuple": "a list",
    "list": "a list",
}


def _explain(model: type[Spec], errors: list[ErrorDetails]) -> BadInput:
    # A misspelt key also leaves its field missing, and the misspelling is the cause.
    error = min(errors, key=lambda e: (e["type"] != "extra_forbidden", -len(e["loc"])))
    path, annotation, siblings = _locate(model, error["loc"])
    given, bounds = error["input"], error.get("ctx", {})
    given, named = given.text if isinstance(given, _Refused) else given, _shape(annotation).named
    shown = f'"{given[:40]}"' if isinstance(given, str) else str(given)[:40]
    match error["type"]:
        case "extra_forbidden":
            path = path if path[-1:] == [str(error["loc"][-1])] else [*path, str(error["loc"][-1])]
            problem = f"unknown field; {suggest(path[-1], siblings)}"
        case "missing":
            problem = "this field is required"
        case "literal_error":
            problem = f"{shown} is not known; {suggest(given, named or [error['msg']])}"
        case "greater_than_equal":
            problem = f"{shown} is too low; the least is {bounds['ge']}"
        case "greater_than":
            problem = f"{shown} is too low; it must be above {bounds['gt']}"
        case "int_parsing_size":
            problem = f"{shown} is too large"
        case "less_than_equal":
            problem = f"{shown} is past the limit of {bounds['le']}"
        case "too_long" | "string_too_long":
            problem = f"is longer than the limit of {bounds['max_length']}"
        case "value_error":
            problem = str(bounds["error"])
        case "model_type" if table := _shape(annotation).model:
            keys = ", ".join(f"{key} = ..." for key in list(field_types(table))[:2])
            problem = f"{shown} should be a table of fields, like {{ {keys} }}"
        case kind if wanted := _WANTED.get(kind.split("_")[0]):
            problem = f"{shown} should be {wanted}" + (
                f" or a name; {suggest(given, named)}" if named else ""
            )
        case _:
            problem = error["msg"]
    return BadInput(problem, ".".join(part[:40] for part in path))
