# mypy: ignore-errors
"""Watching best play in a coarse duel, to see where it goes and what each move would cost."""

from math import exp
from typing import Any, NamedTuple

from passado.engine.dice import CERTAIN, mix
from passado.engine.jit import compiled, inlined
from passado.engine.search import values as n
from passado.engine.search.cells import (
    after_result,
    after_spending,
    best_move,
    best_reply,
    cell_of,
    draw_edge,
    reply_lead,
    results_of,
)

WEIGHED = 0.2
"""The share of decisions at which every move is weighed. Half of the fights stray at the first of those."""
DECIDED = 0.2
"""What a visit counts for where the fight is as good as over."""
BEYOND = 0.5
"""What visits count for after each stand-in. Once the situation is opened, play from it goes elsewhere."""
LEAST_STAKE = 0.01
"""A choice counts for what is still at stake, but for at least this. In a lost fight any move would do."""
LONGEST = 400
"""Steps in one watched fight."""


class Seen(NamedTuple):
    """Sums over the fights."""

    visits: Any
    """By node: in best play, and after straying from it."""
    chosen: Any
    """By move, as are the next two."""
    regret: Any
    weighed: Any
    """How often it was weighed and could be afforded. Like `chosen`, it is a sum of stakes."""
    room: Any
    """Working space for one node's moves."""


@compiled(_nrt=False)
def watch(v, starts, fights, seed, appeal, exploring, seen):
    """Each start is a node, and the parts of a cell."""
    for fight in range(fights):
        dice, start = mix(seed, fight), starts[fight * len(starts) // fights]
        node, cell = start[0], cell_of(v.shape, start[1], start[2], start[3], start[4])
        may_stray, strayed, weight = fight & 1, 0, 1.0
        for step in range(LONGEST):
            lead = v.lead[v.nodes[node, n.ROW], cell[0]]
            seen.visits[node, strayed] += weight * (1 - (1 - DECIDED) * lead * lead)
            if node != v.nodes[node, n.STANDS_FOR]:
                node, weight = v.nodes[node, n.STANDS_FOR], weight * BEYOND
            kind, share = v.nodes[node, n.KIND], mix(dice, 4 * step) / CERTAIN
            if kind == n.ENDED:
                break
            if n.A_SUFFERS <= kind <= n.B_SUFFERS:
                result, last = results_of(v, node, cell)
                if result == last:
                    break
                while result + 1 < last and share >= v.result_chances[result]:
                    share -= v.result_chances[result]
                    result += 1
                node, cell = after_result(v, node, result, cell)
                continue
            move, side = best_move(v, node, cell), int(kind == n.B_CHOOSES)
            stake = max(1 - lead * lead, LEAST_STAKE)
            seen.chosen[move] += stake
            if kind != n.CHANCE and mix(dice, 4 * step + 1) < WEIGHED * CERTAIN:
                other = _weigh(
                    v, node, cell, move, stake, appeal, exploring, mix(dice, 4 * step + 2) / CERTAIN, seen
                )
                if may_stray and other != move:
                    move, may_stray, strayed = other, 0, 1
            edge = draw_edge(v, best_reply(v, side, move, cell)[0], cell, share)
            node, cell = v.edges[edge, n.TARGET], _after_edge(v, edge, cell, mix(dice, 4 * step + 3))


@inlined
def _weigh(v, node, cell, best, stake, appeal, exploring, share, seen):
    """Note each move's regret, and give one to stray to."""
    first, side, total = v.nodes[node, n.FIRST], v.nodes[node, n.KIND], 0.0
    most, points = best_reply(v, side, best, cell)[1], v.points[side, cell[1 + side]]
    for move in range(first, v.nodes[node, n.LAST]):
        if v.moves[move, n.COST] <= points:
            regret = max(0.0, most - best_reply(v, side, move, cell)[1])
            seen.regret[move] += regret
            seen.weighed[move] += stake
            total += exp(-regret / exploring) * (move != best) * appeal[move]
        seen.room[move - first] = total
    for move in range(first, v.nodes[node, n.LAST]):
        if share * total < seen.room[move - first]:
            return move
    return best


@inlined
def _after_edge(v, edge, cell, draw):
    _, level_a, level_b, a, b = cell
    low_a, up_a = after_spending(v, 0, level_a, v.edges[edge, n.SPENT_A])
    low_b, up_b = after_spending(v, 1, level_b, v.edges[edge, n.SPENT_B])
    level_a, level_b = low_a + ((draw & 1023) < 1024 * up_a), low_b + ((draw >> 10 & 1023) < 1024 * up_b)
    return cell_of(v.shape, level_a, level_b, a, b)


@compiled(_nrt=False)
def leads_of(v, node, level_a, level_b, a, b, moves, replies):
    """Fill in what each of a node's moves, and each reply to those, is worth to the mover at a cell."""
    first, side = v.nodes[node, n.FIRST], v.nodes[node, n.KIND]
    cell = cell_of(v.shape, level_a, level_b, a, b)
    for move in range(first, v.nodes[node, n.LAST]):
        moves[move - first] = best_reply(v, side, move, cell)[1]
        for reply in range(v.moves[move, n.FROM], v.moves[move, n.TO]):
            replies[reply] = (1 - 2 * side) * reply_lead(v, reply, cell)
