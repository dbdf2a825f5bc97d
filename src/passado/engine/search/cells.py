# mypy: ignore-errors
"""Reading a coarse duel's values at one cell."""

import numpy as np

from passado.engine.jit import helper, inlined
from passado.engine.search import values as n


@inlined
def cell_of(shape, level_a, level_b, a, b):
    """A cell is known by its place in a row, and by its parts, which would be slow to work out again."""
    return ((level_a * shape[1] + level_b) * shape[2] + a) * shape[3] + b, level_a, level_b, a, b


@inlined
def after_spending(v, side, level, spent):
    """The level at or below what is left, and the share that goes to the one above."""
    left = v.levels[side, max(0, v.points[side, level] - spent)]
    return int(left), left - int(left)


@inlined
def edge_lead(v, edge, cell):
    row = v.nodes[v.edges[edge, n.TARGET], n.ROW]
    if not (v.edges[edge, n.SPENT_A] or v.edges[edge, n.SPENT_B]):
        return v.lead[row, cell[0]]
    _, level_a, level_b, a, b = cell
    low_a, up_a = after_spending(v, 0, level_a, v.edges[edge, n.SPENT_A])
    low_b, up_b = after_spending(v, 1, level_b, v.edges[edge, n.SPENT_B])
    lead = 0.0
    for i in range(1 + (up_a > 0)):
        for j in range(1 + (up_b > 0)):
            share = (up_a if i else 1 - up_a) * (up_b if j else 1 - up_b)
            lead += share * v.lead[row, cell_of(v.shape, low_a + i, low_b + j, a, b)[0]]
    return lead


@inlined
def reply_lead(v, reply, cell):
    lead, pair = 0.0, cell[3] * v.shape[3] + cell[4]
    for edge in range(v.replies[reply, n.FROM], v.replies[reply, n.TO]):
        lead += v.chances[v.edges[edge, n.CHANCES], pair] * edge_lead(v, edge, cell)
    return lead


@helper
def best_reply(v, side, move, cell):
    """The foe's best reply to a side's move, and that side's lead after it, less the move's tolls."""
    best, least, points = -1, 9.0, v.points[1 - side, cell[2 - side]]
    for reply in range(v.moves[move, n.FROM], v.moves[move, n.TO]):
        if v.replies[reply, n.COST] <= points:
            lead = (1 - 2 * side) * reply_lead(v, reply, cell)
            if lead < least - 1e-5:
                best, least = reply, lead
    return best, least - v.tolls[move, n.DOUBT] - v.tolls[move, n.DELAY] * max(least, 0)


@inlined
def best_move(v, node, cell):
    return v.nodes[node, n.FIRST] + v.best[v.nodes[node, n.BEST_ROW], cell[0]]


@inlined
def draw_edge(v, reply, cell, share):
    edge, pair = v.replies[reply, n.FROM], cell[3] * v.shape[3] + cell[4]
    while edge + 1 < v.replies[reply, n.TO] and share >= v.chances[v.edges[edge, n.CHANCES], pair]:
        share -= v.chances[v.edges[edge, n.CHANCES], pair]
        edge += 1
    return edge


@inlined
def results_of(v, node, cell):
    """The range of a harm's results."""
    row = v.nodes[node, n.SPREAD] + cell[3 + v.nodes[node, n.KIND] - n.A_SUFFERS]
    return v.spreads[row], v.spreads[row + 1]


@inlined
def after_result(v, node, result, cell):
    target = v.targets[v.nodes[node, n.TARGETS] + v.results[result, n.FATE]]
    _, level_a, level_b, a, b = cell
    anchor, on_a = np.int64(v.results[result, n.ANCHOR]), v.nodes[node, n.KIND] == n.A_SUFFERS
    return target, cell_of(v.shape, level_a, level_b, anchor if on_a else a, b if on_a else anchor)
