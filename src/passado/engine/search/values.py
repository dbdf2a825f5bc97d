"""A coarse duel as flat arrays, with its values."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]

A_WINS, B_WINS, DRAW = ENDS = range(3)
"""The first three nodes."""
A_CHOOSES, B_CHOOSES, A_SUFFERS, B_SUFFERS, CHANCE, ENDED = range(6)

# The columns of a node. A harm has its spread and its targets in place of a range of moves.
KIND, FIRST, LAST, BEST_ROW, STANDS_FOR, ROW = range(NODE_WIDTH := 6)
SPREAD, TARGETS, FATES = FIRST, LAST, BEST_ROW
# The columns of a move, and of a reply: the range of its replies or edges, its phrase, and its cost.
FROM, TO, PHRASE, COST = range(4)
TARGET, CHANCES, SPENT_A, SPENT_B = range(4)
FATE, ANCHOR = range(2)
DOUBT, DELAY = range(2)


class Values(NamedTuple):
    """A node has a value for each cell: a level of each side's reserve, and then an anchor of each side.

    A value is the first side's lead: their chance of winning less that of losing.
    """

    shape: tuple[int, int, int, int]
    """How many levels of points each side has, and then how many anchors."""
    nodes: Ints
    moves: Ints
    tolls: Floats
    """By move: the lead that it costs for doubt, and the share of a lead that it costs for delay."""
    replies: Ints
    edges: Ints
    chances: Floats
    """Rows of an edge's chance at each pair of anchors."""
    targets: Ints
    """In runs: the node that follows each fate of a harm."""
    spreads: Ints
    """Where each anchor's results begin. They run from the lightest to the gravest."""
    results: Ints
    result_chances: Floats
    points: Ints
    """By side and level."""
    levels: Floats
    """By side and points: the level, with a fraction for an amount between two."""
    lead: Floats
    """By a node's row, and cell."""
    best: NDArray[np.uint8]
    """By a node's `BEST_ROW`, and cell: the place of the best move among the node's moves."""

    @classmethod
    def none(cls) -> "Values":
        """For fights that nobody plays by values."""
        run, table, floats = np.zeros(1, np.int32), np.zeros((1, 1), np.int32), np.zeros((1, 1), np.float32)
        graph = table, table, np.zeros((1, 2), np.float32), table, table, floats, run, run, table, floats[0]
        return cls((1, 1, 1, 1), *graph, table, floats, floats, np.zeros((1, 1), np.uint8))
