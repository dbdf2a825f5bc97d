"""The handle through which a rule gets its dice and decisions, and tells what it did."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from passado.core.notes import Modifier
from passado.core.pool import Die, Pool
from passado.core.state import Suffering

T = TypeVar("T")
P = ParamSpec("P")
S = TypeVar("S", bound=Suffering[Any, Any])


class Dice(ABC):
    """A rule is a pure function of this handle and of hashable arguments, with a hashable result.

    The roller runs it once. The enumerator runs it once for each way that the dice can fall. The
    defaults here keep no notes and take the first option of every choice.
    """

    @abstractmethod
    def roll(self, die: Die, purpose: str) -> int:
        """One die. `purpose` is what a player is asked for: "attack", "Evasion"."""

    @abstractmethod
    def fold(self, pool: Pool, purpose: str, add: Callable[[T, int], T], start: T) -> T:
        """Roll a pool's dice and gather their faces with `add`, which should not be a fresh lambda."""

    @abstractmethod
    def step(self, rule: "Callable[Concatenate[Dice, P], T]", /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a rule that is enumerated once per distinct arguments, with equal results merged.

        Arguments are positional. The fewer and smaller they and the result are, the faster the odds.
        """

    @abstractmethod
    def reroll(
        self, rule: "Callable[Concatenate[Dice, P], T | None]", /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A step that is rolled again for as long as it gives None."""

    def chain(self, first: tuple[Any, ...], then: tuple[Callable[..., T], *tuple[Any, ...]]) -> T:
        """A step, and then a rule that takes its result as a last argument. Each is given with its arguments.

        The two are worked out apart. In `suffer`, return this untouched, as the rule's last word.
        """
        return then[0](self, *then[1:], self.step(*first))

    def amend(self, suffering: S, field: str, rule: Callable[..., Any], *args: Any) -> S:
        """A last step of `suffer` that changes one field of the body, such as its list of injuries.

        `rule` takes `args` and then that field, and gives a `Suffering` with the new field for its body. Odds
        keep the field apart from the rest, which is far quicker over several blows. So what it changes must
        have no bearing on health, on the standing, or on the earlier steps of a like blow.
        """
        value, upshot, effects = self.step(rule, *args, getattr(suffering.body, field))
        body = suffering.body._replace(**{field: value})
        return suffering._replace(body=body, upshot=upshot, effects=effects + suffering.effects)

    def total(self, pool: Pool, purpose: str) -> int:
        """The sum of a pool's faces and its flat amount."""
        return self.fold(pool, purpose, operator.add, 0) + pool.flat

    def choose(self, who: str, question: str, options: Sequence[str]) -> str:
        """A decision made after dice have fallen. The first option is the default."""
        return options[0]

    def add(self, label: str, *terms: Modifier) -> int:
        """Sum modifiers, and show the sum with each term's cause."""
        return sum([term.value for term in terms])

    def note(self, rule: str, template: str, *values: object) -> None:  # noqa: B027
        """Tell what a rule did. `values` fill the template's braces, and only if notes are kept."""

    def heading(self, template: str, *values: object) -> None:  # noqa: B027
        """Start a new part of the working, such as the second blow."""
