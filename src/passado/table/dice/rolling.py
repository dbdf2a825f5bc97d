"""How a step gets its dice and decisions: typed, asked for, rolled, or waited for."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import zip_longest
from typing import Literal, TypeVar

from typing_extensions import TypedDict

from passado.core.errors import BadInput, suggest
from passado.core.input.spelling import find
from passado.core.notes import Event
from passado.core.pool import Die, Pool
from passado.core.roller import AskChoice, AskFace, Faces, Roller
from passado.core.rulebook import GM
from passado.table.dice.question import Paused, Question

T = TypeVar("T")

Whose = Literal["seats", "players", "everyone"]
"""Each takes in the one before: a seated player is always waited for."""
Matter = Literal["dice", "decisions", "defences"]


class WaitFor(TypedDict, total=False):
    """Whose dice and choices a step waits for. The rest are rolled, or take the best."""

    dice: Whose
    decisions: Whose
    """Those that follow the dice, such as Moxie."""
    defences: Whose
    """And whatever else is declared before a roll, such as points spent on initiative."""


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
    wait: WaitFor | None
    """Raise Paused too, but save the step as far as it has got, for `Fight.answer` to take further."""


class TableRoller(Roller):
    def __init__(self, how: How, seed: int, whose: Callable[[str], str | None]) -> None:
        """`whose` gives the fighter who rolls a die, by its purpose."""
        given = how.get("seed")
        super().__init__(how.get("dice", ()), seed if given is None else given, self._ask_for, self._answer)
        self.asked = False
        """Whether a person was asked for anything, and so saw the fight as it was."""
        self.about = ""
        """The action under way, for a question to name."""
        self.unaware: Collection[str] = ()
        """Fighters whose players must not learn of the action under way, and so are asked nothing."""
        self.used: list[int] = []
        """The faces as the rules met them: those of a shared roll come once for each who shares it."""
        self._how, self._roller_of = how, whose
        self._given = deque(how.get("answers", ()))
        self._heard: list[str] = []
        self._pool = range(0)
        """Where the dice of the latest pool lie among `faces`."""
        self._shared: dict[tuple[str, tuple[int, ...]], list[int]] | None = None

    @property
    def stops(self) -> bool:
        """Whether the step would rather stop with a question than go on without an answer."""
        return bool(self._how.get("pause"))

    def waits_for(self, matter: Matter, name: str | None) -> bool:
        """Whether the step is saved to wait for this of that fighter's."""
        return False

    def puts_off(self, rehearse: Callable[["TableRoller"], object]) -> bool:
        """Whether to leave something to a step of its own, so that its questions do not hold this one up."""
        return False

    def roll(self, die: Die, purpose: str) -> int:
        self.used.append(super().roll(die, purpose))
        return self.used[-1]

    def fold(self, pool: Pool, purpose: str, add: Callable[[T, int], T], start: T) -> T:
        shared, key = self._shared, (purpose, pool.dice)
        if shared is None or (shared and next(iter(shared))[0] != purpose):
            shared = {}
        if key not in shared:
            self._pool = range(len(self.faces), len(self.faces) + len(pool.dice))
            self._throw(pool, purpose, add, start)
            shared[key] = self.faces[self._pool.start :]
        self.used += shared[key]
        return reduce(add, shared[key], start)

    @contextmanager
    def one_roll(self, pool: Pool) -> Iterator[None]:
        """Within this, the first dice to be rolled, that pool's, fall once for all who need them."""
        self._shared = {} if pool.dice else None
        yield
        self._shared = None

    def offer(self, who: str, question: str, options: Sequence[str], chances: Iterable[float] = ()) -> str:
        """A decision that the table itself puts. `chances` are only worked out if it has to stop for it."""
        if len(options) > 1 and self.stops and not self._given:
            raise self._paused("choice", question, who, options, chances=chances)
        return super().choose(who, question, options)

    def working(self) -> tuple[Event, ...]:
        """The events, less each heading that has nothing under it."""
        pairs: Iterable[tuple[Event, Event | None]] = zip_longest(self.events, self.events[1:])
        return tuple(e for e, after in pairs if e.kind != "heading" or (after and after.kind != "heading"))

    def refuse_leftovers(self, verdict: str) -> None:
        if self.stops and self._heard:
            # Faces typed ahead of a decision may have been made needless by it.
            self._set_aside(self._typed, "not needed")
        super().refuse_leftovers(verdict)
        if self._given:
            raise BadInput(f'"{self._given[0][:40]}" answers nothing that was asked. {verdict}', "answers")

    def _whose(self, purpose: str) -> str | None:
        """The GM rolls in secret for someone who is unaware."""
        who = self._roller_of(purpose)
        return None if who in self.unaware else who

    def _throw(self, pool: Pool, purpose: str, add: Callable[[T, int], T], start: T) -> None:
        super().fold(pool, purpose, add, start)

    def _set_aside(self, faces: deque[int | None], why: str) -> None:
        if spare := [str(face) for face in faces if face is not None]:
            self.note(GM.id, "Typed ahead, and {}: {}.", why, ", ".join(spare))
        faces.clear()

    def _ask_for(self, die: Die, purpose: str) -> int | None:
        if self._how.get("pause") == "dice":
            raise self._wanting(die, purpose)
        if ask := self._how.get("ask"):
            self.asked = True
            return ask(die, purpose)
        return None

    def _wanting(self, die: Die, purpose: str, pool: Pool | None = None) -> Paused:
        place, places = len(self.faces), self._pool
        which = f", {places.index(place) + 1} of {len(places)}" if place in places and len(places) > 1 else ""
        return self._paused("die", purpose + which, self._whose(purpose), die=die, pool=pool)

    def _answer(self, who: str | None, question: str, options: Sequence[str]) -> str:
        if self._given:
            typed = self._given.popleft()
        elif self.stops:
            raise self._paused("choice", question, who, options)
        elif who and (decide := self._how.get("decide")):
            self.asked = True
            typed = decide(who, question, options)
        else:
            return options[0]
        if (answer := find(typed, options)) is None:
            raise BadInput(
                f'"{typed[:40]}" does not answer "{question}"; {suggest(typed, options)}', "answers"
            )
        self._heard.append(answer)
        return answer

    def _paused(
        self,
        kind: Literal["die", "choice"],
        text: str,
        who: str | None,
        options: Sequence[str] = (),
        die: Die | None = None,
        pool: Pool | None = None,
        chances: Iterable[float] = (),
    ) -> Paused:
        heading = tuple(event for event in self.events[-1:] if event.kind == "heading")
        so_far = (*self.faces, *self._typed), tuple(self._heard), self.working() + heading
        return Paused(
            Question(kind, text, who, die, tuple(options), *so_far, pool, tuple(chances), self.about)
        )
