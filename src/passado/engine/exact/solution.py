"""A solved duel: what each opening is worth, and the best choice at any point."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from passado.core.errors import TooBig
from passado.core.input.phrases import Phrase
from passado.engine.exact import kernel
from passado.engine.exact.explored import Explored
from passado.engine.exact.explorer import Pair
from passado.engine.exact.sweep import Schedule, Swept, sweep
from passado.engine.model.numbering import Memo
from passado.engine.progress import Progress

MOST_BYTES = 2 * 1024**3
_ROUNDING = 1e-12


class Worth(NamedTuple):
    """The chance of each result, and the rounds until there is one, or until nothing more can happen."""

    a: float
    b: float
    draw: float
    rounds: float

    @classmethod
    def of(cls, quad: Sequence[float], rounding: float = _ROUNDING) -> "Worth":
        a, b = float(quad[kernel.A_CHANCE]), float(quad[kernel.B_CHANCE])
        if a + b > 1 - rounding:
            return cls(a / (a + b), b / (a + b), 0.0, float(quad[kernel.ROUNDS]))
        return cls(a, b, 1 - a - b, float(quad[kernel.ROUNDS]))

    def lead(self, side: int) -> float:
        """What a side plays for: its chance of winning less that of losing."""
        return self.b - self.a if side else self.a - self.b


class Line(NamedTuple):
    """An action, the best defence where there is a choice of one, and what follows."""

    action: Phrase
    defence: Phrase | None
    worth: Worth


def solve(explored: Explored, progress: Progress) -> "Solution":
    tables = explored.layout.tables
    schedule = Schedule.of(tables)
    if (needed := schedule.bytes_needed(tables)) > MOST_BYTES:
        raise TooBig(
            f"a need for {needed / 1024**3:.1f} GB of memory, and the limit is {MOST_BYTES // 1024**3}"
        )
    return Solution(explored, sweep(tables, schedule, progress))


class Solution:
    """Nodes and bodies are numbered as the explorer numbers them."""

    def __init__(self, explored: Explored, swept: Swept) -> None:
        self.explored, self.swept = explored, swept
        self._explorer, self._layout = explored.explorer, explored.layout
        self.start_pair: Pair = self._explorer.bodies[0].start, self._explorer.bodies[1].start
        self._choices, self._stride = Memo(self._choice_at), explored.layout.tables.shape.choices

    def worth(self, node: int) -> Worth:
        """Of a node at the bodies that the duel starts with."""
        return Worth.of(self.swept.start[self._layout.node[node]])

    def openings(self) -> list[Line]:
        lines = []
        for move, node in self.explored.openings:
            # Dice that fall before the first choice can change the bodies, and so the best defence.
            certain = len(move.defences) > 1 and node == move.node
            defence = move.defences[self.choice(move.node, self.start_pair)] if certain else None
            lines.append(Line(move.action, defence, self.worth(node)))
        return lines

    def choice(self, node: int, pair: Pair) -> int:
        """The place of the best among a choice's targets."""
        place, by_option = self._choices[node]
        a, b = self._layout.body
        return by_option[self.swept.policy.item(a[pair[0]], b[pair[1]] * self._stride + place)]

    def _choice_at(self, node: int) -> tuple[int, list[int]]:
        """A choice's place in a pair's policy, and which of its targets each merged option stands for."""
        explored = self.explored
        mine = [explored.merged_node[target] for target in self._explorer.nodes[node].targets]
        options = explored.merged[explored.merged_node[node]].targets
        return self._places[self._layout.node[node]], [mine.index(option) for option in options]

    @cached_property
    def _places(self) -> dict[int, int]:
        tables = self._layout.tables
        nodes, blocks = tables.choice_node.tolist(), pairwise(tables.choices_from.tolist())
        return {node: place for first, end in blocks for place, node in enumerate(nodes[first:end])}
