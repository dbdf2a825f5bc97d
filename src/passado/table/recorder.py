"""From a move to an entry in the log, exactly once, whoever else is writing."""

import random
from collections.abc import Callable, Iterable
from dataclasses import replace

from passado.core.dice import Dice
from passado.core.errors import BadInput
from passado.core.game import AnyGame
from passado.core.roller import read_faces
from passado.store.errors import StaleFight
from passado.table.narration import outcome, sentences
from passado.table.rolling import Guard, How, TableRoller
from passado.table.state import FightState
from passado.table.step import Step
from passado.table.store import Entry, Head, Log, check_revision

Move = Callable[[FightState, Dice], Step]
"""It changes the position, and says what it did."""


class Recorder:
    def __init__(self, log: Log, game: AnyGame) -> None:
        self._log, self._game = log, game

    def position(self, head: Head) -> FightState:
        return FightState.from_json(self._game, head.entry.position, self._log.sheet)

    def take(self, move: Move, how: How) -> Step:
        check_keywords(how, How.__optional_keys__)
        how["dice"] = read_faces(how.get("dice", ()))
        rollers: list[TableRoller] = []

        def attempt(head: Head) -> Step:
            seed = random.Random(f"{self._log.terms.seed} {head.revision}").randrange(10**9)
            rollers.append(TableRoller(how, seed))
            position = self.position(head)
            entry = enter(position, rollers[-1], head.entry.step.number + 1, move)
            self._log.append(
                head.revision, entry, (m.sheet for m in position.members.values()), how.get("key")
            )
            return entry.step

        return self._once(attempt, how, watched=lambda: any(roller.asked for roller in rollers))

    def shift(self, way: int, steps: int, guard: Guard) -> Step:
        check_keywords(guard, Guard.__optional_keys__)
        if steps < 1:
            raise BadInput("give 1 or more", "steps")
        return self._once(lambda head: self._log.shift(head.revision, way * steps, guard.get("key")), guard)

    def _once(
        self, attempt: Callable[[Head], Step], guard: Guard, watched: Callable[[], bool] = lambda: False
    ) -> Step:
        """No lock is held while dice are rolled. If another writer gets in first, the step is made afresh,
        unless it was meant for the fight as it was: by `expect`, or because someone was asked for a die."""
        while True:
            head = self._log.head()
            if (answered := self._log.answer(guard.get("key"))) is not None:
                return answered
            check_revision(head.revision, guard.get("expect"))
            try:
                return attempt(head)
            except StaleFight:
                if watched():
                    raise


def enter(position: FightState, roller: TableRoller, number: int, move: Move) -> Entry:
    """Make a move, and write it up for the log."""
    states = {name: member.state for name, member in position.members.items()}
    was = outcome(position) if states else ""
    step = move(position, roller)
    roller.refuse_leftovers(step.verdict)
    saved = position.to_json()
    news = now if (now := outcome(position)) != was else ""
    step = replace(
        step,
        verdict=sentences(step.verdict, news),
        told=sentences(step.told, news),
        number=number,
        round=position.round,
        after={n: m["state"] for n, m in saved["fighters"].items() if m["state"] != states.get(n)},
        events=roller.working(),
        dice=tuple(roller.faces),
        answers=tuple(roller.answers),
        seed=roller.seed,
    )
    return Entry(step, saved)


def check_keywords(given: Iterable[str], known: frozenset[str]) -> None:
    if unknown := set(given) - known:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
