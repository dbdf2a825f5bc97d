# mypy: ignore-errors
"""Solving a coarse duel by value iteration, all of a node's cells at once."""

from numba import float32, uint8, uint64

from passado.engine.jit import compiled, helper, inlined
from passado.engine.search import values as n
from passado.engine.search.cells import after_spending

HASTE = 3e-4
"""The share of a lead that each decision costs its maker, so that nobody dallies or takes an idle step. It
fades for someone who is sure to lose, who would otherwise give up."""
THRIFT = 2e-5
"""A later move must gain this much. Those that spend come later, so no point is spent for nothing."""


@compiled(_nrt=False, fastmath=True)
def sweep(v, situations, awake, number, updated, stack, spare, changes, shares):
    """Update each of these situations once, by its moves that are `awake`.

    The harms and the falls of the dice that those lead to are updated first. `updated` has the number of the
    sweep that last came to each node.
    """
    for situation in situations:
        stack[0], depth = situation, 1
        while depth:
            depth -= 1
            node = stack[depth]
            if node < 0:
                if n.A_SUFFERS <= v.nodes[-node, n.KIND] <= n.B_SUFFERS:
                    _suffer(v, -node, spare[0], spare[1])
                else:
                    changes[-node] = _choose(v, -node, awake, spare[0], spare[1], spare[2])
                    _count(v, -node, shares)
                continue
            stack[depth], depth = -node, depth + 1
            first, last = v.nodes[node, n.FIRST], v.nodes[node, n.LAST]
            if n.A_SUFFERS <= v.nodes[node, n.KIND] <= n.B_SUFFERS:
                for place in range(last, last + v.nodes[node, n.FATES]):
                    depth = _pushed(v.nodes, stack, depth, v.targets[place], number, updated)
                continue
            for move in range(first, last):
                if awake[move]:
                    replies = v.replies[v.moves[move, n.FROM] : v.moves[move, n.TO]]
                    for edge in range(replies[0, n.FROM], replies[-1, n.TO]):
                        depth = _pushed(v.nodes, stack, depth, v.edges[edge, n.TARGET], number, updated)


@inlined
def _pushed(nodes, stack, depth, node, number, updated):
    if updated[node] == number or not n.A_SUFFERS <= nodes[node, n.KIND] <= n.CHANCE:
        return depth
    stack[depth], updated[node] = node, number
    return depth + 1


@inlined
def _count(v, node, shares):
    """The share of the cells at which each move is the best, from a sample of them."""
    first, best = v.nodes[node, n.FIRST], v.best[v.nodes[node, n.BEST_ROW], ::7]
    shares[first : v.nodes[node, n.LAST]] = 0
    for place in best:
        shares[first + place] += 1 / len(best)


@inlined
def _fill(array, value):
    for i in range(len(array)):
        array[i] = value


@helper(fastmath=True, forceinline=True)
def _add(total, to, factor, values, at, length):
    for i in range(length):
        total[uint64(to + i)] += factor * values[uint64(at + i)]


@helper
def _transpose(new, old, height, width):
    for row in range(height):
        for column in range(width):
            new[uint64(column * height + row)] = old[uint64(row * width + column)]


@helper(fastmath=True)
def _suffer(v, node, total, theirs):
    """A harm mixes whole lines of cells. The second side's are not in a row, so they are turned first."""
    mine, height, width = v.lead[v.nodes[node, n.ROW]], v.shape[2], v.shape[3]
    first, targets = v.nodes[node, n.SPREAD], v.nodes[node, n.TARGETS]
    if v.nodes[node, n.KIND] == n.A_SUFFERS:
        _fill(mine, 0)
        for anchor in range(height):
            for result in range(v.spreads[first + anchor], v.spreads[first + anchor + 1]):
                lead = v.lead[v.nodes[v.targets[targets + v.results[result, n.FATE]], n.ROW]]
                after = v.results[result, n.ANCHOR]
                for plane in range(0, len(mine), height * width):
                    _add(
                        mine,
                        plane + anchor * width,
                        v.result_chances[result],
                        lead,
                        plane + after * width,
                        width,
                    )
        return
    lines = len(mine) // width
    _fill(total, 0)
    for fate in range(v.nodes[node, n.FATES]):
        _transpose(theirs, v.lead[v.nodes[v.targets[targets + fate], n.ROW]], lines, width)
        for anchor in range(width):
            for result in range(v.spreads[first + anchor], v.spreads[first + anchor + 1]):
                if v.results[result, n.FATE] == fate:
                    after = v.results[result, n.ANCHOR]
                    _add(total, anchor * lines, v.result_chances[result], theirs, after * lines, lines)
    _transpose(mine, total, width, lines)


@helper(fastmath=True)
def _choose(v, node, awake, most, least, total):
    """Give each cell the value of its best move against the best reply. Gives the mean change."""
    size, side = v.shape[2] * v.shape[3], int(v.nodes[node, n.KIND] == n.B_CHOOSES)
    sign, moved = float32(1 - 2 * side), float32(0)
    haste = float32(HASTE * (v.nodes[node, n.KIND] != n.CHANCE))
    most, least, total = most[:size], least[:size], total[:size]
    for plane in range(v.shape[0] * v.shape[1]):
        level_a, level_b = divmod(plane, v.shape[1])
        points = v.points[0, level_a], v.points[1, level_b]
        best = v.best[v.nodes[node, n.BEST_ROW], plane * size :]
        _fill(most, -9)
        _fill(best[:size], 0)
        for move in range(v.nodes[node, n.FIRST], v.nodes[node, n.LAST]):
            if not awake[move] or v.moves[move, n.COST] > points[side]:
                continue
            _fill(least, 9)
            for reply in range(v.moves[move, n.FROM], v.moves[move, n.TO]):
                if v.replies[reply, n.COST] <= points[1 - side]:
                    _expect(v, reply, level_a, level_b, sign, total)
                    for i in range(size):
                        least[i] = min(least[i], total[i])
            place, doubt, delay = (
                move - v.nodes[node, n.FIRST],
                v.tolls[move, n.DOUBT],
                v.tolls[move, n.DELAY],
            )
            for i in range(size):
                worth = least[i] - doubt - delay * max(least[i], float32(0))
                # A store that depends on a condition is slow, so `max` does the choosing.
                is_better = worth > most[i] + float32(THRIFT)
                most[i] = max(most[i], worth if is_better else float32(-9))
                best[i] = max(best[i], uint8(place if is_better else 0))
        lead = v.lead[v.nodes[node, n.ROW], plane * size :]
        for i in range(size):
            new = sign * (most[i] - haste * abs(most[i]) * min(float32(1), float32(1) + most[i]))
            new = min(max(new, float32(-1)), float32(1))
            moved += abs(new - lead[i])
            lead[i] = new
    return moved / v.lead.shape[1]


@helper(fastmath=True, forceinline=True)
def _expect(v, reply, level_a, level_b, sign, total):
    _fill(total, 0)
    for edge in range(v.replies[reply, n.FROM], v.replies[reply, n.TO]):
        row, chances = v.nodes[v.edges[edge, n.TARGET], n.ROW], v.chances[v.edges[edge, n.CHANCES]]
        low_a, up_a = after_spending(v, 0, level_a, v.edges[edge, n.SPENT_A])
        low_b, up_b = after_spending(v, 1, level_b, v.edges[edge, n.SPENT_B])
        for i in range(1 + (up_a > 0)):
            for j in range(1 + (up_b > 0)):
                lead = v.lead[row, ((low_a + i) * v.shape[1] + low_b + j) * len(total) :]
                share = sign * float32((up_a if i else 1 - up_a) * (up_b if j else 1 - up_b))
                for cell in range(len(total)):
                    total[cell] += share * chances[cell] * lead[cell]
