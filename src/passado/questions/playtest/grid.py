"""The axes of a grid, and sweeps: every combination of some builds, opponents, values and options."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from typing import Any, Self

from passado.core.errors import BadInput, TooBig, suggest
from passado.core.fighter import Fighter
from passado.core.input.paths import with_values
from passado.core.input.spelling import find, whole
from passado.core.settings import HouseRules
from passado.questions.playtest.builds import Build, located
from passado.questions.playtest.fields import AxisFields, OptionFields, ValuesFields

MOST_VALUES = 1000
BUILD, OPPONENT, OPTION, DEFENCE = DIMENSIONS = "builds", "opponents", "options", "defences"
READING, VALUE = "reading", "value tried"
"""The axes that questions add, of a setting's readings and of the values tried for it."""
WHOLE_MENU, BEST_DEFENCE = "the best on the menu", "best"
_PARTS = ("a", "b", "rules")

Label = int | str
Key = tuple[Label, ...]
Changes = Mapping[str, Any]
"""By dotted path, which starts with `a.` for the build, `b.` for the opponent, or `rules.`."""
Defences = tuple[str | None, ...]
"""The opponent takes the best of these phrases. None stands for all that there are."""


@dataclass(frozen=True)
class Axis:
    name: str
    steps: Mapping[Label, Changes]
    usual: Label
    """The value that it keeps in a question about something else."""

    @classmethod
    def read(cls, name: str, fields: AxisFields) -> Self:
        """With no `set`, its name is the path."""
        axis = cls.over(name, fields.set or (name,), values_of(fields))
        return axis if fields.usual is None else replace(axis, usual=axis.label(fields.usual))

    @classmethod
    def over(cls, name: str, typed: Iterable[str], values: Iterable[Any]) -> Self:
        paths = []
        for path in typed:
            start, _, rest = path.partition(".")
            if not (rest and (part := find(start, _PARTS))):
                raise BadInput(
                    f'"{path}" should start with a. (the build), b. (the opponent) or rules.', "set"
                )
            paths.append(f"{part}.{rest}")
        steps = {label_of(value): dict.fromkeys(paths, value) for value in values}
        return cls(name, steps, list(steps)[(len(steps) - 1) // 2])

    @property
    def paths(self) -> set[str]:
        return {path for changes in self.steps.values() for path in changes}

    @property
    def pin(self) -> Label:
        """The usual value, unless a question has left that out."""
        return self.usual if self.usual in self.steps else next(iter(self.steps))

    def label(self, typed: object) -> Label:
        label = label_of(typed)
        found = (
            label if label in self.steps else find(str(label), (s for s in self.steps if isinstance(s, str)))
        )
        if found is None:
            raise BadInput(f'"{label}" is not a value of {self.name}; {suggest("", map(str, self.steps))}')
        return found

    def only(self, labels: Iterable[Label]) -> Self:
        return replace(self, steps={label: self.steps[label] for label in labels})


def label_of(value: object) -> Label:
    if isinstance(value, list | tuple):
        return " + ".join(str(label_of(member)) for member in value) or "none"
    text = str(value).lower() if isinstance(value, bool) else " ".join(str(value).split())
    number = whole(text)
    return text if number is None else number


def values_of(fields: ValuesFields) -> Sequence[Any]:
    values: Sequence[Any] = fields.values
    if fields.start is not None and fields.to is not None and not values:
        direction = 1 if fields.to >= fields.start else -1
        values = range(fields.start, fields.to + direction, fields.step * direction)
    elif not values or fields.start is not None or fields.to is not None:
        raise BadInput("give either a list of values, or from and to")
    if len(values) > MOST_VALUES:
        raise TooBig(f"an axis of {len(values):,} values is past the limit of {MOST_VALUES:,}")
    return values


@dataclass(frozen=True, order=True)
class Case:
    """Two fighters and their rules, at one point of a grid. Equal cases are worked out once."""

    identity: tuple[str, str, str]
    """Of the rules, the opponent and the build. In that order, cases that share the most are together."""
    rules: HouseRules = field(compare=False)
    builds: tuple[Build, Build] = field(compare=False)
    changes: tuple[Changes, Changes] = field(compare=False)

    def fighter(self, side: int) -> Fighter:
        build = self.builds[side]
        try:
            return Fighter.from_dict(with_values(build.fields, self.changes[side].items()))
        except BadInput as error:
            raise located(error, "").within(f"grid, for {build.name}") from None

    def twin(self) -> Fighter:
        """The build, with what the grid does to the opponent as well."""
        return replace(self, changes=({**self.changes[1], **self.changes[0]}, {})).fighter(0)


@dataclass(frozen=True)
class Sweep:
    """A cell for each key. A key holds one label for each dimension, in the order of `labels`."""

    builds: Mapping[str, Build]
    opponents: Mapping[str, Build]
    axes: Mapping[str, Axis]
    options: Mapping[str, OptionFields]
    defences: Mapping[str, Defences]
    rules: HouseRules

    @property
    def labels(self) -> dict[str, Sequence[Label]]:
        return {
            BUILD: list(self.builds),
            OPPONENT: list(self.opponents),
            **{name: list(axis.steps) for name, axis in self.axes.items()},
            OPTION: list(self.options),
            DEFENCE: list(self.defences),
        }

    @property
    def size(self) -> int:
        return prod(map(len, self.labels.values()))

    @property
    def duels(self) -> bool:
        return any(option.duel for option in self.options.values())

    @property
    def measure(self) -> str:
        return next(iter(self.options.values())).measure

    def situations(self) -> Iterator[Key]:
        """The keys less their option and defence."""
        return product(*list(self.labels.values())[:-2])

    def case(self, situation: Key) -> Case:
        parts: dict[str, dict[str, Any]] = {part: {} for part in _PARTS}
        for axis, label in zip(self.axes.values(), situation[2:], strict=False):
            for path, value in axis.steps[label].items():
                part, _, rest = path.partition(".")
                parts[part][rest] = value
        a, b = self.builds[str(situation[0])], self.opponents[str(situation[1])]
        rules = self.rules | HouseRules(parts["rules"]) if parts["rules"] else self.rules
        identity = repr(rules), f"{b.name}{parts['b']}", f"{a.name}{parts['a']}"
        return Case(identity, rules, (a, b), (parts["a"], parts["b"]))

    def pinned(self, *free: str | None) -> Self:
        """With each axis but these at its usual value."""
        axes = {name: axis if name in free else axis.only([axis.pin]) for name, axis in self.axes.items()}
        return replace(self, axes=axes)

    def along(self, *axes: Axis) -> Self:
        """With these axes, in place of any that set the same fields."""
        taken = {path for axis in axes for path in axis.paths}
        kept = {name: axis for name, axis in self.axes.items() if taken.isdisjoint(axis.paths)}
        return replace(self, axes=kept | {axis.name: axis for axis in axes})

    def with_menu(self) -> Self:
        """With all else that a fighter could do, wherever it is scored by damage against any defence."""
        if self.measure != "damage" or all(option.defend for option in self.options.values()):
            return self
        return replace(self, options={**self.options, WHOLE_MENU: OptionFields()})
