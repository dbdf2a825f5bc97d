"""What a result needs in order to be read back from its JSON, and to hold the core's named tuples in it."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, NotRequired, Self, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, GetCoreSchemaHandler, TypeAdapter
from pydantic_core import core_schema
from typing_extensions import TypedDict

from passado.core.result import Result


class Saved(Result):
    __pydantic_config__ = ConfigDict(extra="forbid")

    @classmethod
    def from_json(cls, fields: object) -> Self:
        shape: type = cls
        read: Self = _adapter(shape).validate_python(fields)
        return read


@dataclass(frozen=True)
class AsObject:
    """`Annotated[Gauge, AsObject()]` is a named tuple whose JSON is an object, as are any within it.

    A `sparse` one leaves out the fields that are empty.
    """

    sparse: bool = False

    def __get_pydantic_core_schema__(
        self, kind: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        table = handler.generate_schema(_table(kind, self.sparse))
        blank = {name: "" for name in kind._fields if self.sparse and name not in kind._field_defaults}

        def written(one: Any) -> dict[str, Any]:
            return {
                key: value for key, value in one._asdict().items() if value or value == 0 or not self.sparse
            }

        return core_schema.no_info_wrap_validator_function(
            lambda given, read: given if isinstance(given, kind) else kind(**blank | read(given)),
            table,
            serialization=core_schema.plain_serializer_function_ser_schema(written, return_schema=table),
        )


@cache
def _table(kind: Any, sparse: bool) -> Any:
    hints = {name: _within(hint) for name, hint in get_type_hints(kind).items()}
    fields = {
        name: NotRequired[hint] if sparse and name != kind._fields[0] else hint
        for name, hint in hints.items()
    }
    return TypedDict(kind.__name__, fields)  # type: ignore[operator]


def _within(hint: Any) -> Any:
    if get_origin(hint) is tuple and hasattr(member := get_args(hint)[0], "_fields"):
        return tuple[Annotated[member, AsObject()], ...]  # type: ignore[valid-type]
    return hint


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
