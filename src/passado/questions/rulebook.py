"""A game's reference: its rules and rulings, settings, phrases and replaceable steps."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel

from passado.core.errors import BadInput, suggest
from passado.core.input.paths import leaves
from passado.core.input.spelling import squash
from passado.core.registry import make_game
from passado.core.result import Result
from passado.core.rulebook import COMMON_RULES, Rule
from passado.core.saved import AsObject
from passado.files.fighters import samples
from passado.files.house_rules import RulesSource, as_house_rules
from passado.questions.vocabulary import Verbs


class Setting(NamedTuple):
    name: str
    """The dotted path that `--rule` and a house-rules file use."""
    value: Any
    choices: tuple[Any, ...]
    text: str


class Replaceable(NamedTuple):
    """A rule that a house rule in Python may replace."""

    name: str
    arguments: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Rulebook(Result):
    game: str
    title: str
    rules: tuple[Annotated[Rule, AsObject()], ...]
    settings: tuple[Annotated[Setting, AsObject()], ...]
    actions: Verbs
    defences: Verbs
    steps: tuple[Annotated[Replaceable, AsObject()], ...]
    samples: tuple[str, ...]


def rulebook(game: str, topic: str | None = None, *, rules: RulesSource = None) -> Rulebook:
    """A game's reference, or with a `topic` only the entries whose id or name contains it."""
    made = make_game(game, as_house_rules(rules))
    book = Rulebook(
        game=made.id,
        title=made.title,
        rules=(*made.rulebook(), *COMMON_RULES),
        settings=tuple(_settings(made.rules)),
        actions=made.verbs,
        defences=made.defence_verbs,
        steps=tuple(map(_step, made.steps)),
        samples=tuple(samples(made.id)),
    )
    return book if topic is None else _about(book, topic)


def _about(book: Rulebook, topic: str) -> Rulebook:
    wanted = squash(topic.removeprefix(f"{book.game}."))

    def fitting(entries: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(entry for entry in entries if wanted in squash(entry[0].removeprefix(f"{book.game}.")))

    parts = {
        part: fitting(getattr(book, part)) for part in ("rules", "settings", "actions", "defences", "steps")
    }
    if not any(parts.values()):
        known = [entry[0].removeprefix(f"{book.game}.") for part in parts for entry in getattr(book, part)]
        raise BadInput(f'{book.title} has no rule or setting "{topic}"; {suggest(topic, known)}')
    return replace(book, samples=(), **parts)  # type: ignore[arg-type]


def _settings(table: BaseModel, prefix: str = "", about: str = "") -> Iterator[Setting]:
    values = table.model_dump(mode="json", by_alias=True)
    for name, field in type(table).model_fields.items():
        key, text = field.alias or name, " ".join(filter(None, (about, field.description)))
        if isinstance(inner := getattr(table, name), BaseModel):
            yield from _settings(inner, f"{prefix}{key}.", field.description or about)
            continue
        choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
        for path, value in leaves({key: values[key]}, prefix):
            yield Setting(path, value, (True, False) if field.annotation is bool else choices, text)


def _step(rule: Callable[..., Any]) -> Replaceable:
    text = " ".join((inspect.getdoc(rule) or "").split())
    return Replaceable(rule.__name__, ("usual", *inspect.signature(rule).parameters), text)
