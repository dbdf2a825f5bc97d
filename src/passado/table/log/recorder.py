"""From a request to an entry in the log, exactly once, whoever else is writing."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from passado.core.errors import BadInput
from passado.core.game import AnyGame
from passado.core.roller import read_faces
from passado.store.errors import StaleFight
from passado.store.log import Entry, Log, check_revision
from passado.store.room import Room
from passado.table.dice.pending import Entered, Pending, Reply, Request
from passado.table.dice.question import Paused, Question
from passado.table.dice.rolling import Guard, How, TableRoller
from passado.table.log import moves, waiting
from passado.table.play.narration import outcome, sentences, spending, whose_turn
from passado.table.play.step import Step
from passado.table.position.state import FightState
from passado.table.position.terms import Terms

Move = Callable[[FightState, TableRoller], Step]
"""It changes the position, and says what it did."""


class Head(NamedTuple):
    """The store's `Latest`, with its steps read from their JSON."""

    revision: int
    undone: int
    step: Step
    position: dict[str, Any]
    pending: Pending | None

    @property
    def question(self) -> Question | None:
        return self.pending.question if self.pending and not self.pending.undone else None

    @property
    def can_resume(self) -> bool:
        """Whether redo would bring back a step that was waiting."""
        return bool(self.pending and self.pending.undone and self.pending.after == self.step.number)


class Recorder:
    def __init__(self, log: Log, terms: Terms, game: AnyGame) -> None:
        self._log, self._terms, self._game = log, terms, game

    def head(self) -> Head:
        revision, undone, (step, position), pending = self._log.latest()
        begun = Pending.from_json(pending) if pending else None
        return Head(revision, undone, Step.from_json(step), position, begun)

    def position(self, head: Head) -> FightState:
        return FightState.from_json(self._game, head.position, self._log.sheet, self._terms.players)

    def take(self, request: Request, how: How) -> Step:
        """Play a request and log it. One that has to `wait` is saved as far as it gets, and raises Paused."""
        check_keywords(how, How.__optional_keys__)
        faces = how["dice"] = read_faces(how.get("dice", ()))
        wait = how.get("wait")
        if wait is not None and (other := next((k for k in ("pause", "ask", "decide") if how.get(k)), None)):
            raise BadInput(f"cannot go with {other}", "wait")
        rollers: list[TableRoller] = []

        def attempt(head: Head) -> Step:
            _refuse_while_waiting(head)
            seed = random.Random(f"{self._terms.seed} {head.revision}").randrange(10**9)
            if wait is not None:
                seated = list(Room(self._log.folder).read().seated(self._log.uid))
                seed = seed if (given := how.get("seed")) is None else given
                entered, after = Entered(faces, list(how.get("answers", ()))), head.step.number
                pending = Pending(request, waiting.in_full(wait), seated, seed, entered, after)
                return self._go_on(head, pending.with_key(how.get("key")))
            position = self.position(head)
            rollers.append(TableRoller(how, seed, position.whose))
            return self._append(head, position, rollers[-1], request, filter(None, [how.get("key")]))

        return self._once(attempt, how, was_asked=lambda: any(roller.asked for roller in rollers))

    def answer(self, reply: Reply, guard: Guard) -> Step:
        check_keywords(guard, Guard.__optional_keys__)

        def attempt(head: Head) -> Step:
            if not head.pending or not head.question:
                raise StaleFight("nothing is waiting for an answer")
            entered = head.pending.entered.plus(reply, head.question)
            return self._go_on(head, replace(head.pending, entered=entered).with_key(guard.get("key")))

        return self._once(attempt, guard, was_asked=lambda: True)

    def shift(self, way: int, steps: int, guard: Guard) -> Step:
        """Undo if `way` is -1, or redo if +1. A waiting step is the first undone, and the last redone."""
        check_keywords(guard, Guard.__optional_keys__)
        if steps < 1:
            raise BadInput("give 1 or more", "steps")
        key = guard.get("key")

        def attempt(head: Head) -> Step:
            pending = head.pending
            if not pending or not (head.question if way < 0 else head.can_resume):
                _refuse_while_waiting(head)
                return Step.from_json(self._log.shift(head.revision, way * steps, key))
            pending = replace(pending, undone=way < 0)
            if way < 0 and steps > 1:
                return Step.from_json(self._log.shift(head.revision, 1 - steps, key, pending.to_json()))
            self._log.save_pending(head.revision, pending.with_key(key).to_json())
            return _unfinished(pending)

        return self._once(attempt, guard, repeats_question=False)

    def _go_on(self, head: Head, pending: Pending) -> Step:
        """Replay a step with all that it has been given. Then log it, or save it with its next question."""
        position = self.position(head)
        roller = waiting.WaitingRoller(pending, position)
        try:
            step = self._append(head, position, roller, pending.request, pending.keys)
        except Paused as paused:
            self._log.save_pending(head.revision, roller.at(paused.question).to_json())
            raise
        if roller.put_off:
            with suppress(Paused, StaleFight):
                self.take(Request("next", {}), {"wait": pending.wait, "expect": head.revision + 1})
        return step

    def _append(
        self, head: Head, position: FightState, roller: TableRoller, request: Request, keys: Iterable[str]
    ) -> Step:
        entry = make_entry(position, roller, head.step.number + 1, moves.of(request))
        self._log.append(head.revision, entry, (member.sheet for member in position.members.values()), keys)
        return Step.from_json(entry.step)

    def _once(
        self,
        attempt: Callable[[Head], Step],
        guard: Guard,
        was_asked: Callable[[], bool] = lambda: False,
        repeats_question: bool = True,
    ) -> Step:
        """Make an attempt, unless a request with the same key has been heard already.

        No lock is held while dice are rolled. If another writer gets in first, the step is made afresh,
        unless it was meant for the fight as it was: by `expect`, or because someone `was_asked` for a die.
        """
        key, tried = guard.get("key"), None
        while True:
            head = self.head()
            if (answered := self._log.step_for(key)) is not None:
                return Step.from_json(answered)
            if head.pending and key in head.pending.keys:
                if head.question and repeats_question:
                    raise Paused(head.question)
                return _unfinished(head.pending)
            meant_for = tried if tried is not None and was_asked() else guard.get("expect")
            check_revision(head.revision, meant_for)
            try:
                return attempt(head)
            except StaleFight:
                if self._log.revision() == head.revision:
                    raise
                tried = head.revision


def _refuse_while_waiting(head: Head) -> None:
    if question := head.question:
        wanted = f"{question.die} for {question.text}" if question.die else "decision"
        raise StaleFight(
            f"a step is waiting for {question.who or 'the GM'}'s {wanted}, so nothing was done; "
            "answer that, or undo it"
        )


def _unfinished(pending: Pending) -> Step:
    """What undo and redo say of a step that is not in the log."""
    about = pending.question.about if pending.question else ""
    verdict = f"{about or 'A step'}, which was waiting for an answer."
    return Step("do", pending.request.move, verdict, number=pending.after + 1)


def make_entry(position: FightState, roller: TableRoller, number: int, move: Move) -> Entry:
    """Make a move, and write it up for the log."""
    states = {name: member.state for name, member in position.members.items()}
    was = outcome(position) if states else ""
    step = move(position, roller)
    roller.refuse_leftovers(step.verdict)
    step = _with_spending(step, position)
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
    return Entry(step.to_json(), saved)


def _with_spending(step: Step, position: FightState) -> Step:
    """Points that were spent are told before whose turn it now is."""
    spent, turn = spending(position), whose_turn(position)

    def told(line: str, news: Iterable[str]) -> str:
        return sentences(line.removesuffix(turn).strip(), *news, turn if line.endswith(turn) else "")

    seen = (line for name, line in spent.items() if position.is_open(name))
    return replace(step, verdict=told(step.verdict, spent.values()), told=told(step.told, seen))


def check_keywords(given: Iterable[str], known: frozenset[str]) -> None:
    if unknown := set(given) - known:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
