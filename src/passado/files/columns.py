"""What a roster's headings mean, worked out from a game's fighter model."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

from pydantic import BaseModel

from passado.core.errors import BadInput, suggest
from passado.core.input.spec import Shape, Spec, field_shapes
from passado.core.input.spelling import plain, squash
from passado.core.registry import game_class

FieldPath = tuple[str | int, ...]
"""Keys, with a place from 1 after a list's: ("weapons", 2, "class")."""

_ALSO_CALLED = {
    "armor": ("sp",),
    "bases": ("base", "skill base"),
    "bonuses": ("bonus",),
    "class": ("type",),
    "damage": ("dmg",),
    "hp": ("hit points", "max hp"),
    "state": ("current",),
}
_ALWAYS_NAMED = ("bases", "bonuses")
"""Tables whose fields share their names with skills, which a bare heading means."""
_SHARED_WITH_WEAPONS = (("tags",), ("numbers",))
"""Alone, such a heading means the weapon's."""
_NOT_INITIALS = ("all", "arm", "by", "gun", "in", "leg", "on", "set")


class Column(NamedTuple):
    path: FieldPath
    shape: Shape

    @property
    def is_state(self) -> bool:
        return self.path[0] == "state"

    @property
    def is_listed(self) -> bool:
        return 1 in self.path


@cache
def columns(game: str) -> tuple[Column, ...]:
    """Every field that a cell can hold, with the first member standing for each list of tables."""
    return tuple(_fields(game_class(game).fighter_model, ()))


def _fields(model: type[BaseModel], above: FieldPath) -> Iterator[Column]:
    for key, shape in field_shapes(model).items():
        path = (*above, key)
        if shape.member and shape.member.model:
            yield from _fields(shape.member.model, (*path, 1))
        elif shape.model:
            if len(shape.kinds) > 1:  # one number, or a table of them
                yield Column(path, shape)
            yield from _fields(shape.model, path)
        elif shape.entry and shape.entry[0].named:
            yield from (Column((*path, name), shape.entry[1]) for name in shape.entry[0].named)
        else:
            yield Column(path, shape)


def _words(key: str) -> list[str]:
    """A key and the other names for it: a column holds one weapon, or one specialty."""
    return [key, re.sub("ies$", "y", key).removesuffix("s"), *_ALSO_CALLED.get(key, ())]


def _headings(column: Column) -> Iterator[tuple[int, str]]:
    """The ways to head a column, each with its rank. Of two fields with one heading, the lower wins."""
    *tables, last = (key for key in column.path if isinstance(key, str))
    names = [last, *_ALSO_CALLED.get(last, ())]
    if column.path in _SHARED_WITH_WEAPONS:
        yield from ((0, f"fighter {last}"), (8, last))
        return
    yield 0, " ".join([*tables, last])
    if not tables:
        yield from ((1, name) for name in names)
        return
    for table in _words(tables[0]):
        for name in names:
            yield from ((1, " ".join(order)) for order in permutations([table, *tables[1:], name]))
        yield from (
            (2, " ".join(order)) for order in permutations([table, *last.split("_")]) if not tables[1:]
        )
        if last == "name" and not tables[1:]:
            yield 1, table
        elif not (column.is_listed or column.is_state):
            yield 7, table  # in itself only to be called ambiguous, unless the table has one field
    rank = 6 if column.is_state else 3 if column.is_listed else 4 if int in column.shape.kinds else 5
    if tables == ["skills"]:
        rank = 2  # "Autofire" is the skill, and not what a weapon multiplies by
    # Alone, "Count" is as likely to count fighters as weapons.
    if last != "count" and tables[0] not in _ALWAYS_NAMED:
        yield from ((rank, " ".join([*tables[1:], name])) for name in names)


@cache
def _meanings(game: str, numbered: bool) -> dict[str, list[Column]]:
    ranked: dict[str, dict[int, dict[Column, None]]] = {}
    for column in columns(game):
        if column.is_listed or not numbered:
            for rank, heading in _headings(column):
                ranked.setdefault(squash(heading), {}).setdefault(rank, {})[column] = None
    return {heading: list(ranks[min(ranks)]) for heading, ranks in ranked.items()}


def meanings(game: str, heading: str) -> list[Column]:
    """The fields that a heading may stand for: one, if it is known and clear."""
    spelling = squash(heading[:100])
    if found := _meanings(game, False).get(spelling):
        return found
    if not (numbered := re.fullmatch(r"(\D*)([1-9][0-9]?)(\D*)", spelling)):
        return []
    return [
        Column(tuple(int(numbered[2]) if key == 1 else key for key in column.path), column.shape)
        for column in _meanings(game, True).get(numbered[1] + numbered[3], ())
    ]


def is_unneeded(game: str, heading: str) -> bool:
    """Whether a heading is one that printed sheets have, and no rule reads."""
    spelling = squash(heading[:100].partition("(")[0])
    return not meanings(game, heading) and bool({spelling, spelling.removesuffix("base")} & _unneeded(game))


@cache
def _unneeded(game: str) -> frozenset[str]:
    fighter = game_class(game).fighter_model
    tables = (shape.model for shape in field_shapes(fighter).values())
    return fighter.unneeded.union(*(t.unneeded for t in tables if t and issubclass(t, Spec)))


def column_for(game: str, heading: str) -> Column:
    found = meanings(game, heading)
    if len(found) > 1:
        choices = " or ".join(f'"{heading_for(game, column.path)}"' for column in found[:4])
        raise BadInput(f"this heading could mean {choices}; say which")
    if not found:
        known = [heading_for(game, column.path) for column in columns(game)]
        raise BadInput(
            f"unknown heading in {game_class(game).title} (start it with # to skip the column); "
            + suggest(re.sub(r"\d", "", plain(heading)), known)
        )
    return found[0]


def heading_for(game: str, path: FieldPath) -> str:
    """The plainest heading that means this field and no other."""
    first, *rest = map(str, path)
    choices = [[first, *rest]]
    if rest and isinstance(path[1], int):
        place = [] if path[1] == 1 else rest[:1]
        choices.insert(0, [_words(first)[1], *place, *(key for key in rest[1:] if key != "name")])
    elif path in _SHARED_WITH_WEAPONS:
        choices.insert(0, ["fighter", first])
    elif first == "skills":
        choices.insert(0, rest)
    elif first in _ALWAYS_NAMED:
        choices.insert(0, [*rest, _ALSO_CALLED[first][0]])
    headings = [" ".join(map(_titled, " ".join(words).replace("_", " ").split())) for words in choices]
    return next(
        (h for h in headings if [column.path for column in meanings(game, h)] == [path]), headings[-1]
    )


def _titled(word: str) -> str:
    return word.upper() if len(word) <= 3 and word not in _NOT_INITIALS else word.capitalize()
