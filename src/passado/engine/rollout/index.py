# mypy: ignore-errors
"""The hash table in which the compiled loop looks up the model's answers.

A question is known by a hash of 64 bits. Among ten million, two would share one once in 300,000 runs.
"""

from numba import int64, uint64

from passado.engine.jit import compiled, helper, inlined
from passado.engine.rollout import layout as x


@inlined
def _fold(key, number):
    key = (key ^ uint64(number)) * uint64(0x9E3779B97F4A7C15)
    return key ^ (key >> uint64(29))


@inlined
def _place(keyed, key):
    """The key's place, or the empty one where it belongs."""
    last = uint64(len(keyed) - 1)
    place = (uint64(key) >> uint64(20)) & last
    while keyed[place, 0] and keyed[place, 0] != key:
        place = (place + uint64(1)) & last
    return place


@inlined
def _answer(keyed, state, key, question, a, b, c, d, e, f, g):
    place = _place(keyed, int64(key) | 1)
    if keyed[place, 0]:
        return keyed[place, 1]
    state[x.KEY], state[x.QUESTION], at = int64(key) | 1, question, x.ARGUMENTS
    state[at], state[at + 1], state[at + 2], state[at + 3] = a, b, c, d
    state[at + 4], state[at + 5], state[at + 6] = e, f, g
    return x.WAITING


@helper
def ask(keyed, state, question, a, b, c, d, e, f):
    """The answer; or `WAITING`, with the question left in the fight's state."""
    key = _fold(_fold(_fold(_fold(_fold(_fold(_fold(uint64(1 << 40), question), a), b), c), d), e), f)
    return _answer(keyed, state, _fold(key, 0), question, a, b, c, d, e, f, 0)


@helper
def look_up(known, state, me, foe, gap, slots, action, defence):
    """An exchange's row. Each fork of the tree says which more of the two views' fields it depends on."""
    key = _fold(_fold(_fold(_fold(uint64(1 << 41), gap), slots), action), defence)
    fork, mine, theirs = 0, 1, 1
    while True:
        for view, fields in ((me, mine), (foe, theirs)):
            field = x.FIELDS
            while fields:
                if fields & 1:
                    key = _fold(key, known.views[view, field])
                fields, field = fields >> 1, field + 1
        row = _answer(
            known.keyed, state, _fold(key, 0), x.EXCHANGE, me, foe, gap, slots, action, defence, fork
        )
        if row < x.FIRST_ROW or not known.rows[row + x.IS_FORK]:
            return row
        fork, mine, theirs = row, known.rows[row + x.MY_FIELDS], known.rows[row + x.FOES_FIELDS]


@compiled(_nrt=False)
def store(keyed, entries):
    for entry in range(len(entries)):
        if entries[entry, 0]:
            place = _place(keyed, entries[entry, 0])
            keyed[place, 0], keyed[place, 1] = entries[entry, 0], entries[entry, 1]
