"""Validation at the edge: models that take what people type, and say what to fix when they cannot."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin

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
from passado.core.pool import Pool
from passado.core.spelling import find, flag, whole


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
        known = field_types(cls)
        tidied: dict[str, object] = {}
        for typed, value in fields.items():
            key = find(str(typed), known) or str(typed)
            if key in tidied:
                raise ValueError(f'"{key}" is given twice')
            tidied[key] = _tidy(known.get(key), value)
        return tidied


@cache
def field_types(model: type[BaseModel]) -> dict[str, Any]:
    """Each field's annotation, under the key that files use."""
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _kinds(annotation: Any) -> Iterator[Any]:
    """The plain types that an annotation allows."""
    if get_origin(annotation) is Annotated:
        yield from _kinds(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for member in get_args(annotation):
            yield from _kinds(member)
    elif annotation not in (None, NoneType):
        yield annotation


def _named_values(annotation: Any) -> list[str]:
    literals = (kind for kind in _kinds(annotation) if get_origin(kind) is Literal)
    return [value for kind in literals for value in get_args(kind) if isinstance(value, str)]


def _tidy(annotation: Any, value: object) -> object:
    """Respell a value to suit its field. What cannot be respelt is left for validation to refuse."""
    kinds = list(_kinds(annotation))
    if named := _named_values(annotation):
        if isinstance(value, str) and (name := find(value, named)):
            return name
        said = value if isinstance(value, bool) else flag(value) if isinstance(value, str) else None
        if said is not None and int not in kinds and bool not in kinds:
            return next((name for name in named if flag(name) is said), value)
    if isinstance(value, bool):
        return value if bool in kinds or not kinds else str(value).lower()
    if isinstance(value, str):
        if int in kinds and (number := whole(value)) is not None:
            return number
        if bool in kinds and (said := flag(value)) is not None:
            return said
        if int in kinds and str not in kinds and re.search(r"\d[._]\d", value):
            return f"{value[:30]} as typed"  # or Pydantic would read 1.000 as one
    if kinds == [str] and isinstance(value, int):
        return str(value)
    return _tidy_members(kinds, value)


def _tidy_members(kinds: list[Any], value: object) -> object:
    for kind in kinds:
        origin, members = get_origin(kind), get_args(kind)
        if origin in (tuple, list, frozenset):
            if isinstance(value, str) and str not in kinds:
                value = [part.strip() for part in re.split("[,;]", value) if part.strip()]
            if isinstance(value, list | tuple) and (origin is not tuple or members[-1] is ...):
                return [_tidy(members[0], member) for member in value]
        elif origin in (dict, Mapping) and isinstance(value, Mapping):
            tidied = {_tidy(members[0], key): _tidy(members[1], member) for key, member in value.items()}
            if len(tidied) < len(value):
                raise ValueError(f"one of {', '.join(map(str, value))} is given twice")
            return tidied
    return value


def _locate(model: type[Spec], location: tuple[int | str, ...]) -> tuple[list[str], Any, list[str]]:
    """Follow Pydantic's location: the path as a user would write it, its type, and the keys beside it."""
    path: list[str] = []
    annotation: Any = model
    siblings: list[str] = []
    for part in location:
        for kind in _kinds(annotation):
            origin, members = get_origin(kind), get_args(kind)
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                if part == kind.__name__ or "[" in str(part) or (part in _UNION_TAGS and kind != annotation):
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


_UNION_TAGS = ("int", "str", "bool", "constrained-int", "constrained-str")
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
    shown = f'"{given[:40]}"' if isinstance(given, str) else str(given)[:40]
    match error["type"]:
        case "extra_forbidden":
            problem = f"unknown field; {suggest(path[-1], siblings)}"
        case "missing":
            problem = "this field is required"
        case "literal_error":
            problem = f"{shown} is not known; {suggest(given, _named_values(annotation) or [error['msg']])}"
        case "greater_than_equal":
            problem = f"{shown} is too low; the least is {bounds['ge']}"
        case "less_than_equal":
            problem = f"{shown} is past the limit of {bounds['le']}"
        case "too_long" | "string_too_long":
            problem = f"is longer than the limit of {bounds['max_length']}"
        case "value_error":
            problem = str(bounds["error"])
        case kind if wanted := _WANTED.get(kind.split("_")[0]):
            problem = f"{shown} should be {' or '.join([wanted, *_named_values(annotation)])}"
        case _:
            problem = error["msg"]
    return BadInput(problem, ".".join(path))
