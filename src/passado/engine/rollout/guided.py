# mypy: ignore-errors
"""Playing by the search's values in the compiled loop, and measuring the dice by them.

A draw's luck is the value of the coarse result that the same draw would take, less the mean of that over all
draws. However rough the values are, its own mean is nothing. So it can be taken off a figure without bias.
"""

from passado.engine.dice import CERTAIN
from passado.engine.jit import helper, inlined
from passado.engine.rollout import layout as x
from passado.engine.rollout.index import ask
from passado.engine.search import values as n
from passado.engine.search.cells import (
    after_result,
    best_move,
    best_reply,
    cell_of,
    draw_edge,
    edge_lead,
    reply_lead,
    results_of,
)


@helper
def locate(keyed, terms, v, state, fighters, gap):
    """Find the nearest open situation and cell. Gives False while it waits for an answer."""
    views = conditions = anchors = levels = 0
    for slot in range(2):
        anchor = ask(keyed, state, x.ANCHOR, fighters[slot, x.BODY], terms.guide, 0, 0, 0, 0)
        if anchor == x.WAITING:
            return False
        view = ask(keyed, state, x.IN_CONDITION, fighters[slot, x.VIEW], anchor >> x.HALF, 0, 0, 0, 0)
        if view == x.WAITING:
            return False
        # The nearest level will do, but any points at all are never taken for none.
        level = v.levels[slot, min(max(0, fighters[slot, x.RESERVE]), v.levels.shape[1] - 1)]
        levels = levels << 16 | max(int(level + 0.5), level > 0)
        views, conditions = views << x.HALF | view, conditions << 16 | anchor >> x.HALF
        anchors = anchors << 16 | anchor & x.LOW
    node = ask(keyed, state, x.SITUATION, views, conditions, state[x.CLOCK], gap, terms.guide, 0)
    if node == x.WAITING:
        return False
    state[x.NODE], state[x.IS_ALIKE], state[x.CELL] = node >> 1, node & 1, levels << x.HALF | anchors
    return True


@helper
def guided_action(keyed, v, state, points):
    """A fighter passes only if their own situation says so, and never because a stand-in does."""
    node, is_alike = state[x.NODE], state[x.IS_ALIKE]
    if node <= n.DRAW:
        return 0 if is_alike else x.NO_MORE
    move = best_move(v, node, _cell(v, state))
    if not (v.moves[move, n.PHRASE] or is_alike):
        return x.NO_MORE
    return _afforded(keyed, state, v.moves[move, n.PHRASE], v.moves[move, n.COST], points)


@helper
def guided_defence(keyed, terms, v, state, action, points):
    node = state[x.NODE]
    move = _move_for(v, node, action)
    if move < 0 and node > n.DRAW:
        like = ask(keyed, state, x.LIKE, node, action, terms.guide, 0, 0, 0)
        if like == x.WAITING:
            return x.WAITING
        move = _move_for(v, node, like) if like else -1
    if move < 0:
        return x.PLAINLY
    reply, _ = best_reply(v, v.nodes[node, n.KIND], move, _cell(v, state))
    return _afforded(keyed, state, v.replies[reply, n.PHRASE], v.replies[reply, n.COST], points)


@helper
def exchange_luck(v, state, action, defence, draw):
    """The luck of an exchange's draw. Any harm's node is left in `state` for `damage_luck`."""
    move, cell = _move_for(v, state[x.NODE], action), _cell(v, state)
    state[x.NODE] = n.DRAW
    if move < 0:
        return 0.0
    reply = v.moves[move, n.FROM]
    for other in range(reply, v.moves[move, n.TO]):
        if v.replies[other, n.PHRASE] == defence:
            reply = other
    drawn = draw_edge(v, reply, cell, draw / CERTAIN)
    if n.A_SUFFERS <= v.nodes[v.edges[drawn, n.TARGET], n.KIND] <= n.B_SUFFERS:
        state[x.NODE] = v.edges[drawn, n.TARGET]
    return edge_lead(v, drawn, cell) - reply_lead(v, reply, cell)


@helper
def damage_luck(v, state, draw):
    node, share, luck = state[x.NODE], draw / CERTAIN, 0.0
    state[x.NODE] = n.DRAW
    first, last = results_of(v, node, _cell(v, state))
    for result in range(first, last):
        chance = v.result_chances[result]
        target, cell = after_result(v, node, result, _cell(v, state))
        luck += ((0 <= share < chance) - chance) * v.lead[v.nodes[target, n.ROW], cell[0]]
        share -= chance
    return luck


@inlined
def _cell(v, state):
    packed = state[x.CELL]
    return cell_of(v.shape, packed >> 48, packed >> 32 & 0xFFFF, packed >> 16 & 0xFFFF, packed & 0xFFFF)


@inlined
def _move_for(v, node, action):
    if node > n.DRAW:
        for move in range(v.nodes[node, n.FIRST], v.nodes[node, n.LAST]):
            if v.moves[move, n.PHRASE] == action:
                return move
    return -1


@helper
def _afforded(keyed, state, phrase, cost, points):
    return phrase if cost <= points else ask(keyed, state, x.CLIPPED, phrase, max(0, points), 0, 0, 0, 0)
