"""Running a rule on stand-ins that note which fields of a form or a stance it reads, and which it replaces.

Rules are pure, so the answer holds for any fighters who agree in the fields that were read. This needs no
help from the game, and so it covers house rules too.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from types import FunctionType
from typing import Any

from passado.core.enumerator import Chances, Enumerator, Retracer, merge
from passado.core.state import AnyView, View

Edit = tuple[tuple[int, Any], ...]
"""New values for some fields of a stance, by their place in it."""


def fields_of(value: Any) -> tuple[Any, ...]:
    """Only a NamedTuple is taken apart. Any other form or stance counts as one field."""
    return value if hasattr(value, "_fields") else (value,)


class Trace(Enumerator):
    """One run of a rule. It is also that run's enumerator, and keeps stand-ins out of the shared one."""

    def __init__(self, shared: Enumerator) -> None:
        self._shared, self._known = shared, shared._known
        self.read = 0
        """A bit for each field."""
        self.is_merging = self.was_hashed = False

    def view(self, view: AnyView, form_bit: int, stance_bit: int) -> AnyView:
        """The bits are those of the first field of each part."""
        form, stance = self._stand_in(view.form, form_bit), self._stand_in(view.stance, stance_bit)
        return View(view.name, view.sheet, form, stance)

    def edit(self, before: Any, after: Any) -> Edit:
        """What a rule did to the stance that it was given."""
        if after is before:
            return ()
        if isinstance(after, StandIn) and after._real is before._real and type(after) is type(before):
            return tuple(sorted(after._replaced.items()))
        return tuple(enumerate(fields_of(_whole(after))))

    def chances(self, rule: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Chances[Any]:
        """A step that is given a stand-in is run afresh, since looking it up would read every field."""
        self.is_merging, self.was_hashed = True, False
        hash(args)
        self.is_merging = False
        if not self.was_hashed:
            return self._shared.chances(rule, *args)
        paths = list(Retracer(self).paths(rule, args))
        by_total: defaultdict[int, dict[Any, int]] = defaultdict(dict)
        self.is_merging = True
        for result, weight, total in paths:
            by_total[total][result] = by_total[total].get(result, 0) + weight
        merged = merge(by_total)
        self.is_merging = False
        return merged

    def _stand_in(self, real: Any, first_bit: int) -> Any:
        of: type = type(real)
        if kind := _stand_in_class(of, first_bit):
            return kind(self, real, {})
        self.read |= 1 << first_bit
        return real


class StandIn:
    """It behaves as the NamedTuple that it stands for. To use it as a whole is to read all of it."""

    __slots__ = ("__dict__", "_real", "_replaced", "_trace")
    _fields: tuple[str, ...]
    _places: dict[str, int]

    def __init__(self, trace: Trace, real: Any, replaced: dict[int, Any]) -> None:
        self._trace, self._real, self._replaced = trace, real, replaced

    def _replace(self, **changes: Any) -> "StandIn":
        replaced, places = self._replaced.copy(), self._places
        for name, value in changes.items():
            replaced[places[name]] = value
        other = type(self)(self._trace, self._real, replaced)
        other.__dict__ = self.__dict__ | changes
        return other

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __iter__(self) -> Iterator[Any]:
        return (getattr(self, name) for name in self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __getitem__(self, place: Any) -> Any:
        return _whole(self)[place]

    def __eq__(self, other: object) -> bool:
        if type(other) is type(self) and (self._real, self._replaced) == (other._real, other._replaced):
            return True
        return bool(_whole(self) == _whole(other))

    def __hash__(self) -> int:
        if not self._trace.is_merging:
            return hash(_whole(self))
        self._trace.was_hashed = True
        return hash(frozenset(self._replaced.items()))

    def __repr__(self) -> str:
        return repr(_whole(self))


class _Field:
    """The first read is noted. After that Python finds the value in the stand-in's own dictionary."""

    def __init__(self, name: str, place: int, bit: int) -> None:
        self._name, self._place, self._bit = name, place, 1 << bit

    def __get__(self, stand_in: StandIn, owner: type) -> Any:
        stand_in._trace.read |= self._bit
        value = stand_in.__dict__[self._name] = stand_in._real[self._place]
        return value


def _whole(value: Any) -> Any:
    return value._real._make(value) if isinstance(value, StandIn) else value


@cache
def _stand_in_class(kind: Any, first_bit: int) -> type[StandIn] | None:
    if not (names := getattr(kind, "_fields", ())):
        return None
    members = {
        name: member
        for base in reversed(kind.__mro__)
        for name, member in vars(base).items()
        if name not in vars(StandIn) and not name.startswith("__")
        if isinstance(member, FunctionType | property | staticmethod | classmethod)
    }
    fields = {name: _Field(name, place, first_bit + place) for place, name in enumerate(names)}
    places = {name: place for place, name in enumerate(names)}
    own = {"_fields": names, "_places": places, "__class__": kind, "__slots__": ()}
    return type(kind.__name__, (StandIn,), members | fields | own)
