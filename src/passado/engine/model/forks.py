"""Suffering a harm one draw at a time.

With lasting injuries most bodies are met only a few times, so following one path through the rule is far
cheaper than enumerating it. The paths taken so far make a tree.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from passado.core.dice import Dice
from passado.core.enumerator import Chances, Enumerator
from passado.core.game import AnyGame
from passado.core.pool import Die, Pool
from passado.engine.model.chains import Chain
from passado.engine.model.model import Model
from passado.engine.model.numbering import Numbering

T = TypeVar("T")

Question = tuple[Any, ...]
"""A method of the enumerator, and its arguments."""


class Fork(NamedTuple):
    """A draw that a rule waits for."""

    draw: int
    """Which of `Forks.draws`."""
    node: int


class Leaf(NamedTuple):
    body: int
    upshot: int


class _Waiting(BaseException):
    """Not an Exception, so that no house rule catches it."""


class Forks(Dice):
    def __init__(self, model: Model, game: AnyGame) -> None:
        self._model, self._game = model, game
        self.draws: list[list[tuple[int, float]]] = []
        """Each result's number and chance."""
        self._results = Numbering[Any]()
        self._questions: dict[Question, int] = {}
        self._nodes = Numbering[tuple[int, tuple[Any, ...], tuple[Any, ...] | None]]()
        """A kind, a rule with its arguments, and the results taken. With None, a chain's last rule."""
        self._taken: tuple[Any, ...] = ()
        self._depth = 0

    def root(self, body: int, harm: int) -> Fork | Leaf:
        model = self._model
        call = self._game.suffer, model.sheet(body), model.bodies[body], model.harms.listed[harm]
        return self._run(model.body_kinds[body], call, ())

    def branch(self, node: int, result: int) -> Fork | Leaf:
        kind, call, taken = self._nodes.listed[node]
        drawn = self._results.listed[result][1]
        return (
            self._run(kind, (*call, drawn), ()) if taken is None else self._run(kind, call, (*taken, drawn))
        )

    def _run(self, kind: int, call: tuple[Any, ...], taken: tuple[Any, ...]) -> Fork | Leaf:
        self._taken, self._depth = taken, 0
        try:
            suffered = call[0](self, *call[1:])
        except _Waiting as waiting:
            return Fork(waiting.args[0], self._nodes[kind, call, self._taken])
        if type(suffered) is Chain:
            return Fork(
                self._draw((Enumerator.chances, *suffered.first)), self._nodes[kind, suffered.then, None]
            )
        return Leaf(self._model.body(kind, suffered[0]), self._model.upshots[suffered[1]])

    def _next(self, *question: Any) -> Any:
        self._depth += 1
        if self._depth > len(self._taken):
            draw = self._draw(question)
            if len(results := self.draws[draw]) > 1:
                raise _Waiting(draw)
            self._taken += (self._results.listed[results[0][0]][1],)
        return self._taken[self._depth - 1]

    def _draw(self, question: Question) -> int:
        if (draw := self._questions.get(question)) is None:
            weights, total = question[0](self._model.enumerator, *question[1:])
            draw = self._questions[question] = len(self.draws)
            ordered = sorted(weights, key=_size)
            self.draws.append(
                [(self._results[type(result), result], weights[result] / total) for result in ordered]
            )
        return draw

    def chain(self, first: tuple[Any, ...], then: tuple[Callable[..., T], *tuple[Any, ...]]) -> T:
        return cast(T, Chain(first, then))

    def roll(self, die: Die, purpose: str) -> int:
        return cast(int, self._next(_faces, die))

    def fold(self, pool: Pool, purpose: str, add: Callable[[T, int], T], start: T) -> T:
        return cast(T, self._next(Enumerator.folded, pool, add, start))

    def step(self, rule: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        return cast(T, self._next(Enumerator.chances, rule, *args))

    def reroll(self, rule: Callable[..., T | None], /, *args: Any, **kwargs: Any) -> T:
        return cast(T, self._next(Enumerator.rerolled, rule, *args))


def _faces(enumerator: Enumerator, die: Die) -> Chances[int]:
    return Chances(dict.fromkeys(die.faces, 1), die.sides)


def _size(result: Any) -> float:
    """A result that is a number or leads with one is most likely damage. Then a high draw is a hard blow.

    No chance depends on this order. Fights on the same dice only stay the more alike for it.
    """
    first = result[0] if isinstance(result, tuple) and result else result
    return first if isinstance(first, int | float) else 0
