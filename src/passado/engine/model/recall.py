"""A rule's answers, each kept for every pair of views that agrees in the fields that the rule read."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from passado.engine.model.numbering import Memo, Numbering

T = TypeVar("T")


class Answer(NamedTuple, Generic[T]):
    value: T
    read: int
    """A bit for each field of the actor's view, and above those for each of the target's."""


class _Fork(NamedTuple):
    """A node of a decision tree. It tells views apart by the fields in `read`."""

    read: int
    mine: Mapping[int, int]
    theirs: Mapping[int, int]
    onward: dict[tuple[int, int], Any]


class Recall:
    """`fields` has each view's fields, as numbers. The first says whose view it is, and always counts."""

    def __init__(self, fields: Sequence[tuple[int, ...]], width: int) -> None:
        self._fields, self._width = fields, width
        self._projections = Memo(self._projection)
        self._roots: dict[Hashable, _Fork] = {}
        self.runs = 0

    def answer(self, rule: Callable[..., Answer[T]], me: int, foe: int, *terms: Any) -> Answer[T]:
        """What `rule(me, foe, *terms)` gives."""
        node: Any = self._roots.get(question := (rule, terms))
        if node is None:
            node = self._roots[question] = self._fork(1 | 1 << self._width)
        while type(node) is _Fork:
            fork, key = node, (node[1][me], node[2][foe])
            node = fork[3].get(key)
        if node is None:
            self.runs += 1
            node = rule(me, foe, *terms)
            if node.read & ~fork.read:
                fork.onward[key] = fork = self._fork(fork.read | node.read)
                key = fork.mine[me], fork.theirs[foe]
            fork.onward[key] = node
        found: Answer[T] = node
        return found

    def _fork(self, read: int) -> _Fork:
        theirs, mine = divmod(read, 1 << self._width)
        return _Fork(read, self._projections[mine], self._projections[theirs], {})

    def _projection(self, read: int) -> Mapping[int, int]:
        """Each view's number among those that differ in these fields."""
        pick = itemgetter(*[place for place in range(self._width) if read >> place & 1])
        fields, numbers = self._fields, Numbering[Any]()
        return Memo(lambda view: numbers[pick(fields[view])])
