"""A step that waits for someone's die or decision, as it is saved between one answer and the next."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from passado.core.errors import BadInput, one_of
from passado.core.roller import Faces, read_faces
from passado.core.saved import Saved
from passado.table.dice.question import Question
from passado.table.dice.rolling import WaitFor

THE_GM = ""
"""In place of a fighter's name, for what the GM typed on anyone's behalf."""


class Request(NamedTuple):
    """A step as plain data: one of `moves.MOVES`, and its arguments."""

    move: str
    given: dict[str, Any]
    then: dict[str, Any] | None = None
    """For a step of automatic play: the arguments with which that goes on once the step is done."""


class Reply(NamedTuple):
    """One of the first four, from the GM or from the seat of `by`."""

    dice: Faces = ()
    total: int | None = None
    choice: str | None = None
    roll: bool = False
    by: str = THE_GM


@dataclass(frozen=True)
class Entered:
    """All that people have given a step. With its seed, that replays it as far as it has got."""

    dice: list[int | None]
    answers: list[str]
    totals: dict[str, int] = field(default_factory=dict)
    """By the place among `dice` where each one's pool starts."""
    ahead: dict[str, list[int | None]] = field(default_factory=dict)
    """Faces that were typed for dice still to be asked for, by whose dice they are kept for."""
    rolled: list[str] = field(default_factory=list)
    """Who has left the rest of their dice to the machine."""
    strict: bool = True
    """Whether the GM has only just typed the spare faces, so that one that fits nothing is a slip."""
    typed_for: str | None = None
    """Whose die the GM last typed. The spare faces stop short of any other player's."""

    def plus(self, reply: Reply, question: Question) -> "Entered":
        faces = read_faces(reply.dice)
        if bool(faces) + (reply.total is not None) + (reply.choice is not None) + reply.roll != 1:
            raise BadInput("give one of dice, total, choice and roll")
        so_far = replace(self, dice=list(question.dice), answers=list(question.answers), strict=False)
        if question.die is None:
            if reply.choice is None:
                raise BadInput(f'"{question.text}" needs a choice, not dice', "choice")
            return replace(
                so_far, answers=[*so_far.answers, one_of(reply.choice, question.options, "choice")]
            )
        if reply.choice is not None:
            raise BadInput(f"the {question.die} for {question.text} needs a face, not a choice", "dice")
        if reply.roll:
            return replace(so_far, rolled=[*self.rolled, question.who or THE_GM, reply.by])
        if reply.total is not None:
            _check_total(question, reply.total)
            return replace(so_far, totals=self.totals | {str(len(question.dice)): reply.total})
        first, *rest = faces
        if first is not None and question.die.read(first) is None:
            shows = question.die.faces
            raise BadInput(f"a {question.die} shows {shows[0]} to {shows[-1]}, not {first}", "dice")
        by_gm = reply.by == THE_GM
        typed_for = question.who if by_gm else self.typed_for
        ahead = self.ahead | {reply.by: rest}
        return replace(so_far, dice=[*so_far.dice, first], ahead=ahead, strict=by_gm, typed_for=typed_for)


def _check_total(question: Question, total: int) -> None:
    if (pool := question.pool) is None:
        raise BadInput("each face matters here, so give them one by one", "total")
    if not len(pool.dice) <= total <= sum(pool.dice):
        raise BadInput(f"{pool} come to {len(pool.dice)} to {sum(pool.dice)}, not {total}", "total")


@dataclass(frozen=True)
class Pending(Saved):
    request: Request
    wait: WaitFor
    seated: list[str]
    """Who had a seat when it began. Were that to change, so would the questions that its answers are to."""
    seed: int
    entered: Entered
    after: int
    """The number of the step that it follows."""
    question: Question | None = None
    keys: list[str] = field(default_factory=list)
    """Of the requests that have brought it this far."""
    undone: bool = False
    """Taken back, and kept for redo."""

    def with_key(self, key: str | None) -> "Pending":
        return self if key is None else replace(self, keys=[*self.keys, key])
