# mypy: ignore-errors
"""The compiled loop's clock: initiative, and whose moment is next."""

from passado.engine.dice import mix, pick
from passado.engine.jit import helper, inlined
from passado.engine.rollout import layout as x
from passado.engine.rollout.index import ask

_MOST_REROLLS = 64


@helper
def log(state, events, event, slot, a, b, c, d):
    at = state[x.LOGGED]
    if at < len(events):
        events[at, 0], events[at, 1], events[at, 2] = event, slot, a
        events[at, 3], events[at, 4], events[at, 5] = b, c, d
        state[x.LOGGED] = at + 1


@inlined
def next_draw(state):
    state[x.DRAWS] += 1
    return mix(state[x.DICE], state[x.DRAWS])


@inlined
def _round_dice(seed, state):
    return mix(mix(seed, state[x.FIGHT]), state[x.ROUND])


@helper
def take_dice(seed, state, fighters):
    """Each turn has dice of its own, so that two fights of one number stay alike after they differ."""
    state[x.DICE] = mix(_round_dice(seed, state), (state[x.PHASE] + 1) << 16 | fighters[state[x.AT], x.ORDER])
    state[x.DRAWS] = state[x.MOVES] = 0


@helper
def advance(seed, state, fighters):
    """Pass one moment."""
    moment = state[x.MOMENT]
    if moment == x.TURN_START or moment == x.ACT:
        state[x.MOMENT] = moment + 1
    elif moment == x.TURN_END:
        _next_turn(seed, state, fighters)
    elif state[x.AT] + 1 < len(fighters):
        state[x.AT] += 1
    else:
        state[x.MOMENT] = x.NEW_ROUND


@helper
def _next_turn(seed, state, fighters):
    """Everyone takes a first turn before anyone takes a second."""
    for _ in range(2):
        for at in range(state[x.AT] + 1, len(fighters)):
            slot = fighters[at, x.ORDER]
            if fighters[slot, x.TURNS] > state[x.PHASE] and not fighters[slot, x.GONE]:
                state[x.MOMENT], state[x.AT] = x.TURN_START, at
                take_dice(seed, state, fighters)
                return
        state[x.PHASE], state[x.AT] = state[x.PHASE] + 1, -1
    state[x.MOMENT], state[x.AT] = x.ROUND_END, 0
    take_dice(seed, state, fighters)


@helper
def start_round(known, terms, agents, state, fighters, events):
    if state[x.ROUND] - state[x.LAST_HURT] >= terms.longest_lull or state[x.ROUND] >= terms.most_rounds:
        state[x.IS_OVER] = True
        return False
    if fighters[0, x.ORDER] < 0 or terms.rolls_each_round:
        for slot in range(len(fighters)):
            fighters[slot, x.SCORES] = ask(
                known.keyed, state, x.INITIATIVE, fighters[slot, x.VIEW], 0, 0, 0, 0, 0
            )
            if fighters[slot, x.SCORES] == x.WAITING:
                return False
        _roll_initiative(known.rows, terms, agents, state, fighters)
    state[x.ROUND] += 1
    for at in range(len(fighters)):
        slot = fighters[at, x.ORDER]
        fighters[slot, x.TURNS] = known.views[fighters[slot, x.VIEW], x.VIEW_TURNS]
        if not fighters[slot, x.GONE]:
            log(state, events, x.TURN_ORDER, slot, state[x.ROUND], 0, 0, 0)
    state[x.PHASE], state[x.AT] = 0, -1
    _next_turn(terms.seed, state, fighters)
    return True


@helper
def _roll_initiative(rows, terms, agents, state, fighters):
    """A score is doubled, and is one more for whoever wins ties. `TURNS` holds it meanwhile."""
    dice = _round_dice(terms.seed, state)
    for slot in range(len(fighters)):
        leads = state[x.ROUND] == 0 and agents[slot, x.SIDE] == terms.first
        fighters[slot, x.TURNS] = pick(rows, fighters[slot, x.SCORES], mix(dice, slot)) + (leads << 40)
        at = slot
        while at and _goes_before(rows, terms, dice, fighters, slot, fighters[at - 1, x.ORDER]):
            fighters[at, x.ORDER] = fighters[at - 1, x.ORDER]
            at -= 1
        fighters[at, x.ORDER] = slot


@inlined
def _goes_before(rows, terms, dice, fighters, one, other):
    mine, theirs = fighters[one, x.TURNS], fighters[other, x.TURNS]
    for again in range(1, _MOST_REROLLS * terms.rerolls_ties):
        if mine != theirs:
            break
        mine = pick(rows, fighters[one, x.SCORES], mix(dice, again << 32 | one))
        theirs = pick(rows, fighters[other, x.SCORES], mix(dice, again << 32 | other))
    return mine > theirs
