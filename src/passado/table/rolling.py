"""How a step gets its dice and decisions: typed, asked for, rolled, or waited for."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal, TypedDict, TypeVar

from passado.core.errors import BadInput, PassadoError, suggest
from passado.core.input.spelling import find
from passado.core.notes import Event
from passado.core.pool import Die, Pool
from passado.core.roller import AskChoice, AskFace, Faces, Roller

T = TypeVar("T")


class Guard(TypedDict, total=False):
    """What keeps a change from being made twice, or to a fight that has moved on."""

    expect: int | None
    """The revision that it is meant for. Any other raises StaleFight."""
    key: str | None
    """Any text that is unique to the request. Sent again, it gives the first result and changes nothing."""


class How(Guard, total=False):
    """What every step takes. Faces come from `dice`, then from `ask`, and are otherwise rolled."""

    dice: Faces
    answers: Sequence[str]
    """To the decisions that arise after dice have fallen. Then `decide` is asked; else they default."""
    seed: int | None
    ask: AskFace | None
    decide: AskChoice | None
    pause: Literal["choices", "dice"] | None
    """Raise Paused at the first decision not given, or with "dice", at the first decision or die."""


@dataclass(frozen=True)
class Question:
    """What a step is waiting for. To go on, repeat it with one more of `dice` (None rolls) or `answers`."""

    kind: Literal["die", "choice"]
    text: str
    who: str | None
    die: Die | None
    options: tuple[str, ...]
    dice: tuple[int, ...]
    answers: tuple[str, ...]
    events: tuple[Event, ...]
    """The working so far."""

    def to_json(self) -> dict[str, Any]:
        die = self.die and {"name": str(self.die), "least": self.die.faces[0], "most": self.die.faces[-1]}
        lists = {key: list(getattr(self, key)) for key in ("options", "dice", "answers")}
        return vars(self) | lists | {"die": die, "events": [event.to_json() for event in self.events]}


class Paused(PassadoError):
    """A step needs a die or a decision. Nothing has been logged."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question

    def __str__(self) -> str:
        return f"waiting for {self.question.die or self.question.who}: {self.question.text}"


class TableRoller(Roller):
    def __init__(self, how: How, seed: int) -> None:
        given = how.get("seed")
        super().__init__(how.get("dice", ()), seed if given is None else given, self._ask_for, self._answer)
        self.asked = False
        """Whether a person was asked for anything, and so saw the fight as it was."""
        self._how = how
        self._given = deque(how.get("answers", ()))
        self._pool = range(0)
        """Where the dice of the latest pool lie among `faces`."""

    def fold(self, pool: Pool, purpose: str, add: Callable[[T, int], T], start: T) -> T:
        self._pool = range(len(self.faces), len(self.faces) + len(pool.dice))
        return super().fold(pool, purpose, add, start)

    def working(self) -> tuple[Event, ...]:
        """The events, less each heading that has nothing under it."""
        pairs: Iterable[tuple[Event, Event | None]] = zip_longest(self.events, self.events[1:])
        return tuple(e for e, after in pairs if e.kind != "heading" or (after and after.kind != "heading"))

    def refuse_leftovers(self, verdict: str) -> None:
        super().refuse_leftovers(verdict)
        if self._given:
            raise BadInput(f'"{self._given[0][:40]}" answers nothing that was asked. {verdict}', "answers")

    def _ask_for(self, die: Die, purpose: str) -> int | None:
        if self._how.get("pause") == "dice":
            raise self._paused("die", purpose + self._place_in_pool(), die=die)
        if ask := self._how.get("ask"):
            self.asked = True
            return ask(die, purpose)
        return None

    def _place_in_pool(self) -> str:
        place, pool = len(self.faces), self._pool
        return f", {pool.index(place) + 1} of {len(pool)}" if place in pool and len(pool) > 1 else ""

    def _answer(self, who: str, question: str, options: Sequence[str]) -> str:
        if self._given:
            typed = self._given.popleft()
        elif self._how.get("pause"):
            raise self._paused("choice", question, who, options=tuple(options))
        elif decide := self._how.get("decide"):
            self.asked = True
            typed = decide(who, question, options)
        else:
            return options[0]
        if (answer := find(typed, options)) is None:
            raise BadInput(
                f'"{typed[:40]}" does not answer "{question}"; {suggest(typed, options)}', "answers"
            )
        return answer

    def _paused(
        self,
        kind: Literal["die", "choice"],
        text: str,
        who: str | None = None,
        die: Die | None = None,
        options: tuple[str, ...] = (),
    ) -> Paused:
        heading = tuple(event for event in self.events[-1:] if event.kind == "heading")
        so_far = tuple(self.faces), tuple(self.answers), self.working() + heading
        return Paused(Question(kind, text, who, die, options, *so_far))
