"""The roller of a step that waits: people's dice and choices are theirs, and the machine has the rest."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar, cast, get_args

from passado.core.errors import one_of
from passado.core.notes import Event
from passado.core.pool import Die, Pool
from passado.table.dice import totals
from passado.table.dice.pending import THE_GM, Entered, Pending
from passado.table.dice.question import Paused, Question
from passado.table.dice.rolling import Matter, TableRoller, WaitFor, Whose
from passado.table.position.state import FightState

T = TypeVar("T")

USUAL: WaitFor = {"dice": "seats", "decisions": "everyone", "defences": "players"}


def in_full(wait: WaitFor) -> WaitFor:
    given = {
        one_of(matter, USUAL, "wait"): one_of(who, get_args(Whose), "wait") for matter, who in wait.items()
    }
    return USUAL | cast(WaitFor, given)


class WaitingRoller(TableRoller):
    def __init__(self, pending: Pending, position: FightState) -> None:
        entered = pending.entered
        super().__init__({"dice": entered.dice, "answers": entered.answers}, pending.seed, position.whose)
        self.put_off = False
        """Whether the end of the turn has been left to a step of its own."""
        self._pending, self._position = pending, position
        self._ahead = {name: deque(faces) for name, faces in entered.ahead.items()}
        self._summed: Pool | None = None
        """The pool being rolled, if its total will do."""

    @property
    def stops(self) -> bool:
        return True

    def waits_for(self, matter: Matter, name: str | None) -> bool:
        whose = self._pending.wait[matter]
        if name in self.unaware:
            return False
        if whose == "everyone" or name in self._pending.seated:
            return True
        return whose == "players" and name is not None and self._position.is_player(name)

    def puts_off(self, rehearse: Callable[[TableRoller], object]) -> bool:
        if not self._typed and not self._ahead.get(THE_GM):
            try:
                rehearse(WaitingRoller(replace(self._pending, entered=Entered([], [])), self._position))
            except Paused:
                self.put_off = True
        return self.put_off

    def at(self, question: Question) -> Pending:
        """The step as it is saved to wait at this question."""
        ahead = {name: list(faces) for name, faces in self._ahead.items() if faces}
        return replace(self._pending, question=question, entered=replace(self._pending.entered, ahead=ahead))

    def roll(self, die: Die, purpose: str) -> int:
        face = super().roll(die, purpose)
        self._sign(purpose)
        return face

    def choose(self, who: str, question: str, options: Sequence[str]) -> str:
        if len(options) == 1 or self.waits_for("decisions", who):
            return super().choose(who, question, options)
        self.answers.append(options[0])
        return options[0]

    def refuse_leftovers(self, verdict: str) -> None:
        """A player's spare faces are never an error, which would tell them the result and let them retry."""
        self._typed += self._ahead.pop(THE_GM, ())
        for faces in (*self._ahead.values(), *[self._typed] * (not self._pending.entered.strict)):
            self._set_aside(faces, "not needed")
        self._heard.clear()
        super().refuse_leftovers(verdict)

    def _throw(self, pool: Pool, purpose: str, add: Callable[[T, int], T], start: T) -> None:
        total = self._pending.entered.totals.get(str(len(self.faces))) if pool.dice else None
        if total is None:
            self._summed = Pool(pool.dice) if totals.will_do(pool.dice, add, start) else None
            super()._throw(pool, purpose, add, start)
            if pool.dice:
                self._sign(purpose)
            return
        ways = {str(count): faces for count, faces in totals.faces_for(pool.dice, add, start, total).items()}
        name, highest, count = Pool(pool.dice), max(pool.dice), next(iter(ways))
        if len(ways) > 1:
            question = f"The {name} for {purpose} came to {total}. How many show a {highest}?"
            count = self._answer(self._whose(purpose), question, list(ways))
        self._typed = self._typed or deque(ways[count])
        super()._throw(pool, purpose, add, start)
        counted = f" with {count} showing {highest}" if len(ways) > 1 else ""
        self.events[-1] = Event("sum", f"{name} for {purpose}, given as a total{counted}:", total=total)

    def _sign(self, purpose: str) -> None:
        self.events[-1] = self.events[-1]._replace(who=self._whose(purpose) or "")

    def _face(self, die: Die, purpose: str) -> int:
        if not self._pending.entered.strict:
            self._drop_unless_it_fits(self._typed, die)
        return super()._face(die, purpose)

    def _ask_for(self, die: Die, purpose: str) -> int | None:
        who, entered = self._whose(purpose), self._pending.entered
        left_to_us = who in entered.rolled or (THE_GM in entered.rolled and who not in self._pending.seated)
        if left_to_us or not self.waits_for("dice", who):
            return None
        if who and who != entered.typed_for and self._position.is_player(who):
            self._set_aside(self._ahead.get(THE_GM, deque()), f"not for {who}'s die")
        for name in who or THE_GM, THE_GM:
            faces = self._ahead.get(name, deque())
            if name != THE_GM or not entered.strict:
                self._drop_unless_it_fits(faces, die)
            if faces:
                return faces.popleft()
        starts_pool = len(self.faces) in self._pool[:1]
        raise self._wanting(die, purpose, self._summed if starts_pool else None)

    def _drop_unless_it_fits(self, faces: deque[int | None], die: Die) -> None:
        if faces and faces[0] is not None and die.read(faces[0]) is None:
            self._set_aside(faces, f"not a face of the {die} that came next")
