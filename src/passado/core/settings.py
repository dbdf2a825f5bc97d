"""A game's settings and numbers, and the house rules that change them."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, NamedTuple, Self, TypeVar, cast

from passado.core.errors import BadInput, suggest
from passado.core.input.paths import leaves, with_values
from passado.core.input.spec import Spec

F = TypeVar("F", bound=Callable[..., Any])


class Replacement(NamedTuple):
    """A house rule in Python: it is called with the usual step, and then that step's own arguments."""

    game: str
    step: str
    rule: Callable[..., Any]


@dataclass(frozen=True)
class HouseRules:
    """A named difference from the game as written: settings by dotted path, and replaced steps."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    steps: tuple[Replacement, ...] = ()
    game: str = ""
    name: str = ""

    def __or__(self, later: "HouseRules") -> "HouseRules":
        if self.game and later.game and self.game != later.game:
            raise BadInput(f'house rules for "{self.game}" and for "{later.game}" cannot be combined')
        return HouseRules(
            dict(leaves(self.settings)) | dict(leaves(later.settings)),
            self.steps + later.steps,
            self.game or later.game,
            ", ".join(filter(None, (self.name, later.name))),
        )


class Settings(Spec):
    """Every reading and number that a house rule may change, each with a default and a description.

    Rules receive it as `rules`. It hashes by identity, so that it costs nothing as an argument of a step.
    """

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other

    @cached_property
    def replaced(self) -> dict[str, Callable[..., Any]]:
        """The house rule that stands in for each replaced step."""
        return {}

    @classmethod
    def formerly(cls, saved: Mapping[str, Any]) -> dict[str, Any]:
        """For each setting that came in with a change of rule, the value that plays as the game did before.

        Both these and the settings that a fight has `saved` go by their dotted paths.
        """
        return {}

    @classmethod
    def read(cls, fields: object, source: str = "") -> Self:
        """Every setting, as a fight saves them. If one is missing, the fight began before there was one."""
        if isinstance(fields, Mapping):
            saved = dict(leaves(fields))
            # A malformed table is left for validation, which names it.
            with suppress(BadInput):
                fields = with_values(fields, (f for f in cls.formerly(saved).items() if f[0] not in saved))
        return super().read(fields, source)

    def changed(self, changes: Mapping[str, Any], source: str = "") -> Self:
        """These settings with some dotted paths changed."""
        fields = with_values(self.model_dump(mode="json", by_alias=True), leaves(changes))
        settings = super().read(fields, source)
        settings.replaced.update(self.replaced)
        return settings

    def replace(self, replacement: Replacement, among: Iterable[Callable[..., Any]]) -> None:
        steps = {step.__name__: step for step in among}
        if replacement.step not in steps:
            raise BadInput(f'there is no step "{replacement.step}"; {suggest(replacement.step, steps)}')
        wanted = ["usual", *inspect.signature(steps[replacement.step]).parameters]
        try:
            inspect.signature(replacement.rule).bind(*wanted)
        except TypeError:
            raise BadInput(f'a rule for "{replacement.step}" must take ({", ".join(wanted)})') from None
        if replacement.step in self.replaced:
            raise BadInput(f'two house rules replace "{replacement.step}"; keep one')
        self.replaced[replacement.step] = replacement.rule


def replaceable(usual: F) -> F:
    """Mark a rule `(dice, rules, ...)` as a named step that a house rule may replace."""
    name = usual.__name__

    @wraps(usual)
    def step(*arguments: Any) -> Any:
        # Passed on whole: taking off `dice` and `rules` would cost more than many a rule does.
        if house := arguments[1].replaced.get(name):
            return house(usual, *arguments)
        return usual(*arguments)

    return cast(F, step)


def house_rule(game: str, step: str) -> Callable[[Callable[..., Any]], Replacement]:
    """Decorate a function in a house-rules file, to have it replace one named step of a game."""
    return lambda rule: Replacement(game, step, rule)
