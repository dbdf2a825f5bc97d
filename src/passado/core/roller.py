"""The reader that rolls each die, or takes the face that a player typed, and keeps the notes."""

import random
import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, TypeVar

from passado.core.dice import Dice
from passado.core.errors import BadInput
from passado.core.input.spelling import plain, whole
from passado.core.notes import Event, Modifier
from passado.core.pool import Die, Pool

T = TypeVar("T")

Faces = str | Iterable[int | None]
"""Faces from real dice: `"7,4,?,5"` or `[7, 4, None, 5]`. A gap is rolled."""

AskFace = Callable[[Die, str], int | None]
"""Asked for a die and its purpose; gives the face, or None to have it rolled."""

AskChoice = Callable[[str, str, Sequence[str]], str]
"""Asked with who decides, the question and the options; gives one of the options."""


def read_faces(faces: Faces) -> list[int | None]:
    if not isinstance(faces, str):
        return list(faces)
    typed = re.findall(r"[^,; ]+", plain(faces))
    for word in typed:
        if word != "?" and whole(word) is None:
            raise BadInput(f'"{word[:20]}" is not a face; write them like 7,4,?,5', "dice")
    return [whole(word) for word in typed]


def new_seed() -> int:
    return random.SystemRandom().randrange(10**9)


class Roller(Dice):
    def __init__(
        self,
        faces: Faces = (),
        seed: int | None = None,
        ask: AskFace | None = None,
        decide: AskChoice | None = None,
    ) -> None:
        self.seed = new_seed() if seed is None else seed
        self.events: list[Event] = []
        self.faces: list[int] = []
        self.answers: list[str] = []
        self._typed = deque(read_faces(faces))
        self._random = random.Random(self.seed)
        self._ask, self._decide = ask, decide

    def roll(self, die: Die, purpose: str) -> int:
        face = self._face(die, purpose)
        self.events.append(Event("dice", purpose, dice=str(die), faces=(face,)))
        return face

    def fold(self, pool: Pool, purpose: str, add: Callable[[T, int], T], start: T) -> T:
        faces = tuple(self._face(Die(sides), purpose) for sides in pool.dice)
        if faces:
            self.events.append(Event("dice", purpose, dice=str(Pool(pool.dice)), faces=faces))
        return reduce(add, faces, start)

    def step(self, rule: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        return rule(self, *args)

    def reroll(self, rule: Callable[..., T | None], /, *args: Any, **kwargs: Any) -> T:
        while (result := rule(self, *args)) is None:
            pass
        return result

    def choose(self, who: str, question: str, options: Sequence[str]) -> str:
        if len(options) == 1:
            return options[0]
        answer = self._decide(who, question, list(options)) if self._decide else options[0]
        self.answers.append(answer)
        return answer

    def add(self, label: str, *terms: Modifier) -> int:
        total = super().add(label, *terms)
        shown = terms[:1] + tuple(term for term in terms[1:] if term.value)
        self.events.append(Event("sum", label, total=total, terms=shown))
        return total

    def note(self, rule: str, template: str, *values: object) -> None:
        self.events.append(Event("note", template.format(*values) if values else template, rule))

    def heading(self, template: str, *values: object) -> None:
        self.events.append(Event("heading", template.format(*values) if values else template))

    def refuse_leftovers(self, verdict: str) -> None:
        """A typed face that no rule asked for means that the others were probably misread too."""
        if spare := [str(face) for face in self._typed if face is not None]:
            rolls = [f"{e.text} {','.join(map(str, e.faces))}" for e in self.events if e.kind == "dice"]
            used = f"The dice were read as: {'; '.join(rolls)}." if rolls else "It takes no dice."
            raise BadInput(f"{', '.join(spare)} left over and not needed. {verdict} {used}", "dice")

    def _face(self, die: Die, purpose: str) -> int:
        # Drawn even when typed, so that one typed face leaves a seed's other rolls as they were.
        rolled = self._random.choice(die.faces)
        typed = self._typed.popleft() if self._typed else self._ask(die, purpose) if self._ask else None
        if typed is None:
            self.faces.append(rolled)
        elif (face := die.read(typed)) is not None:
            self.faces.append(face)
        else:
            raise BadInput(
                f"die {len(self.faces) + 1} is the {die} for {purpose}, which shows "
                f"{die.faces[0]} to {die.faces[-1]}, not {typed}",
                "dice",
            )
        return self.faces[-1]
