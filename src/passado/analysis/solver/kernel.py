# mypy: ignore-errors
"""The compiled inner loops: settling one pair of bodies, given the values of all worse pairs.

A value is a quad: A's lead (the chance of winning less that of losing), A's chance, B's chance, and the rounds
still to come. Within a pair, play can loop. Each loop is solved by strategy iteration: work out exactly what the
present choices are worth, change those that can be bettered, and repeat. The choices start as those of the
last pair, so once is usually enough.
"""

from typing import NamedTuple

from numba import njit, uint64

from passado.analysis.solver.graph import Kind
from passado.analysis.solver.layout import ABREAST, Floats, Ints
from passado.analysis.solver.quads import add, lane, load, quad, store

LEAD, A_CHANCE, B_CHANCE, ROUNDS = range(4)
A_CHOOSES, B_CHOOSES = int(Kind.A_CHOOSES), int(Kind.B_CHOOSES)

HASTE = 1e-11
"""What a round is worth in lead. It breaks ties, so that whoever is ahead presses on and the other holds out."""
NOISE = 1e-13
"""A choice changes only for a gain above this."""
LEVEL = 1e-9
"""A lead too small to make either side hurry."""
TOGETHER, HURRIED, MOST_PASSES = 6, 100, 10_000
"""Both sides change their choices at once for the first passes, which is quick but can go in circles. Then A
waits until B has the best answer, which cannot. Last, ties are no longer broken."""

# Nothing is allocated here, so arrays need no reference counts.
_compiled = njit(cache=True, nogil=True, error_model="numpy", _nrt=False)
_inlined = njit(
    forceinline=True, error_model="numpy", _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True
)


class Desk(NamedTuple):
    """One thread's working space."""

    value: Floats
    """A quad for each node."""
    own: Floats
    """A quad for each node: its rounds, and for a harm, what comes of a change of body."""
    leaves: Floats
    """Each node's chance of changing a body."""
    chance: Floats
    """By edge."""
    chosen: Ints
    """Each choice's edge."""
    needed: Ints
    rows: Floats
    """For each node of a loop, its value in terms of the cuts: a quad, the chance of leaving, a weight per cut."""


def row_width(cuts: int) -> int:
    """In quads."""
    return 2 + cuts // 4


_row_width = _inlined(row_width)


@_compiled
def settle_tile(t, desk, stored, shelf, offset, policy, a_from, a_to, b_from, b_to):
    """Settle a rectangle of pairs, and say whether all came to rest. A's body `a` is stored in row `shelf[a]`."""
    bodies_a, bodies_b, forms_b, harms, slots, choices, _, _ = t.shape
    at_rest = True
    for a in range(a_from, a_to):
        for b in range(b_from, b_to):
            block = t.form[a] * forms_b + t.form[bodies_a + b]
            for batch in range(t.batches_from[block], t.batches_from[block + 1]):
                if t.batch_side[batch]:
                    owner, pair = (bodies_a + b) * harms, shelf[a] * bodies_b * slots
                else:
                    owner, pair = a * harms, b * slots
                _suffer(t, desk, stored, offset, batch, owner + t.batch_harm[batch], pair)
            for stretch in range(t.stretches_from[block], t.stretches_from[block + 1]):
                at_rest &= _settle(t, desk, t.nodes_from[stretch], t.nodes_from[stretch + 1], t.cuts[stretch])
            first = t.slots_from[block]
            for slot in range(first, t.slots_from[block + 1]):
                store(
                    stored,
                    (shelf[a] * bodies_b + b) * slots + slot - first,
                    load(desk.value, t.slot_node[slot]),
                )
            first = t.choices_from[block]
            for choice in range(first, t.choices_from[block + 1]):
                node = t.choice_node[choice]
                policy[a - a_from, b * choices + choice - first] = desk.chosen[node] - t.edges_from[node]
    return at_rest


@_inlined
def _suffer(t, desk, stored, offset, batch, owner, pair):
    """Look up what one harm leads to, for every node that deals it. A result is stored at `pair + offset`."""
    first, end = t.members_from[batch], t.members_from[batch + 1]
    members, leads = end - first, t.leads_from[batch]
    # Four at a time keeps the sums in registers, and they do not wait for each other.
    for member in range(0, members, ABREAST):
        w = x = y = z = quad(0.0, 0.0, 0.0, 0.0)
        leaves = 0.0
        for result in range(t.results_from[owner], t.unchanged_from[owner]):
            chance, at = t.result_chance[result], pair + offset[result]
            lead = uint64(leads + t.result_fate[result] * members + member)
            w = add(w, chance, load(stored, at + t.lead[lead]))
            x = add(x, chance, load(stored, at + t.lead[lead + uint64(1)]))
            y = add(y, chance, load(stored, at + t.lead[lead + uint64(2)]))
            z = add(z, chance, load(stored, at + t.lead[lead + uint64(3)]))
            leaves += chance
        _take(t, desk, first + member, w, leaves)
        _take(t, desk, first + member + 1, x, leaves)
        _take(t, desk, first + member + 2, y, leaves)
        _take(t, desk, first + member + 3, z, leaves)
    for result in range(t.unchanged_from[owner], t.results_from[owner + 1]):
        lead = leads + t.result_fate[result] * members
        for member in range(members):
            desk.chance[t.lead[uint64(lead + member)]] = t.result_chance[result]


@_inlined
def _take(t, desk, member, value, leaves):
    node = t.member_node[uint64(member)]
    store(desk.own, node, add(value, t.rounds[node], quad(0.0, 0.0, 0.0, 1.0)))
    desk.leaves[node] = leaves
    for edge in range(t.edges_from[node], t.edges_from[node + 1]):
        desk.chance[edge] = 0.0


@_inlined
def _settle(t, desk, first, end, cuts):
    a_may_change = True
    for passes in range(MOST_PASSES):
        if cuts:
            _value_cuts(t, desk, first, end, cuts)
        changed = _improve(t, desk, first, end, a_may_change, passes < TOGETHER or not a_may_change, passes)
        if not cuts or (not changed and a_may_change):
            return True
        a_may_change = passes + 1 < TOGETHER or not changed
    return False


@_inlined
def _improve(t, desk, first, end, a_may_change, b_may_change, passes):
    """Value each node in turn from its targets, taking any better option. Say whether one was taken."""
    changed = False
    haste = HASTE if passes < HURRIED else 0.0
    for node in range(first, end):
        kind = t.kind[node]
        value = load(desk.own, node)
        if kind > B_CHOOSES:
            for edge in range(t.edges_from[node], t.edges_from[node + 1]):
                value = add(value, desk.chance[edge], load(desk.value, t.edge_target[edge]))
        else:
            chosen = desk.chosen[node]
            if a_may_change if kind == A_CHOOSES else b_may_change:
                held = load(desk.value, t.edge_target[chosen])
                sign = 1.0 if kind == A_CHOOSES else -1.0
                lead = sign * lane(held, LEAD)
                hurry = haste if lead > LEVEL else -haste if lead < -LEVEL else 0.0
                best = lead - hurry * lane(held, ROUNDS) + NOISE
                for edge in range(t.edges_from[node], t.edges_from[node + 1]):
                    option = load(desk.value, t.edge_target[edge])
                    merit = sign * lane(option, LEAD) - hurry * lane(option, ROUNDS)
                    if merit > best:
                        best, chosen, changed = merit + NOISE, edge, True
                desk.chosen[node] = chosen
            value = add(value, 1.0, load(desk.value, t.edge_target[chosen]))
        store(desk.value, node, value)
    return changed


@_inlined
def _value_cuts(t, desk, first, end, cuts):
    """The exact value of a loop's cuts under the present choices."""
    width = _row_width(cuts)
    first_cut = end - cuts
    _mark_needed(t, desk, first, end, first_cut)
    for node in range(first, end):
        if desk.needed[node]:
            _write_row(t, desk, node, first, first_cut, width)
    _eliminate(desk, first_cut, (first_cut - first) * width, cuts, width)


@_inlined
def _edges(t, desk, node):
    """The edges that play can take."""
    if t.kind[node] <= B_CHOOSES:
        return desk.chosen[node], desk.chosen[node] + 1
    return t.edges_from[node], t.edges_from[node + 1]


@_inlined
def _mark_needed(t, desk, first, end, first_cut):
    for node in range(first, end):
        desk.needed[node] = node >= first_cut
    for node in range(end - 1, first - 1, -1):
        if desk.needed[node]:
            for edge in range(*_edges(t, desk, node)):
                desk.needed[t.edge_target[edge]] = True


@_inlined
def _write_row(t, desk, node, first, first_cut, width):
    rows, row = desk.rows, (node - first) * width
    store(rows, row, load(desk.own, node))
    store(rows, row + 1, quad(desk.leaves[node], 0.0, 0.0, 0.0))
    for column in range(2, width):
        store(rows, row + column, quad(0.0, 0.0, 0.0, 0.0))
    for edge in range(*_edges(t, desk, node)):
        target, chance = t.edge_target[edge], desk.chance[edge]
        if target < first:
            store(rows, row, add(load(rows, row), chance, load(desk.value, target)))
            rows[4 * row + 4] += chance
        elif target >= first_cut:
            rows[4 * row + 5 + target - first_cut] += chance
        else:
            _add_row(rows, row, chance, (target - first) * width, width)


@_inlined
def _add_row(rows, row, factor, other, width):
    for column in range(width):
        store(rows, row + column, add(load(rows, row + column), factor, load(rows, other + column)))


@_inlined
def _eliminate(desk, first_cut, top, cuts, width):
    """Gaussian elimination with no subtraction (Grassmann, Taksar and Heyman), so an endless loop shows as 0."""
    rows, zero = desk.rows, quad(0.0, 0.0, 0.0, 0.0)
    for cut in range(cuts):
        row = top + cut * width
        rows[4 * row + 5 + cut] = 0.0
        onward = rows[4 * row + 4]
        for later in range(cut + 1, cuts):
            onward += rows[4 * row + 5 + later]
        scale = 1.0 / onward if onward else 0.0
        for column in range(width):
            store(rows, row + column, add(zero, scale, load(rows, row + column)))
        if not onward:
            rows[4 * row + 4] = 1.0
        for later in range(cut + 1, cuts):
            other = top + later * width
            weight = rows[4 * other + 5 + cut]
            if weight:
                rows[4 * other + 5 + cut] = 0.0
                _add_row(rows, other, weight, row, width)
    for cut in range(cuts - 1, -1, -1):
        row = top + cut * width
        value = load(rows, row)
        for later in range(cut + 1, cuts):
            value = add(value, rows[4 * row + 5 + later], load(desk.value, first_cut + later))
        store(desk.value, first_cut + cut, value)
