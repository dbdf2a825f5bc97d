# mypy: ignore-errors
"""The compiled loop: the order of play of `core.driver`, for any number of fighters, in the model's numbers.

Each step asks all that it needs before it changes anything. So a fight that must wait for an answer simply
takes the same step again, and no result depends on what was already known.
"""

from passado.engine.dice import mix, pick
from passado.engine.jit import compiled, helper, inlined
from passado.engine.rollout import layout as x
from passado.engine.rollout.deciding import choose_target, decide
from passado.engine.rollout.guided import damage_luck, exchange_luck
from passado.engine.rollout.index import ask, look_up
from passado.engine.rollout.places import flags_of, gap_between, is_caught, toward
from passado.engine.rollout.turns import advance, log, next_draw, start_round, take_dice
from passado.engine.search import values as n


@compiled(_nrt=False)
def play(known, terms, all_agents, values, fights, playing):
    """Play each of these fights until it is over, or waits for an answer."""
    for number in playing:
        state, fighters = fights.state[number], fights.fighters[number]
        stack, events, luck = fights.stack[number], fights.log[number], fights.luck[number : number + 1]
        agents, going = all_agents[state[x.AGENTS]], True
        if not state[x.DICE]:
            take_dice(terms.seed, state, fighters)
        while going:
            me = fighters[state[x.AT], x.ORDER]
            if terms.halts and state[x.LOGGED] == len(events):
                state[x.IS_OVER], going = True, False
            elif state[x.DEPTH] and stack[state[x.DEPTH] - 1, 0] == x.CATCH:
                going = _catch(known, state, fighters, stack, events)
            elif state[x.DEPTH]:
                going = _unwind(known, terms, agents, values, state, fighters, stack, luck, events)
            elif state[x.SIDES_LEFT] < 2:
                state[x.IS_OVER], going = True, False
            elif state[x.MOMENT] == x.NEW_ROUND:
                going = start_round(known, terms, agents, state, fighters, events)
            elif fighters[me, x.GONE]:
                advance(terms.seed, state, fighters)
            elif state[x.MOMENT] != x.ACT:
                going = _upkeep(known, terms, state, fighters, stack, events, me)
            elif flags_of(known, fighters, me) & x.ACTS and state[x.MOVES] < terms.most_moves:
                going = _act(known, terms, agents, values, state, fighters, stack, luck, events, me)
            else:
                advance(terms.seed, state, fighters)


@helper
def _push(state, stack, task, slot, a, b, c):
    top = state[x.DEPTH]
    stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3], stack[top, 4] = task, slot, a, b, c
    state[x.DEPTH] = top + 1


@helper
def _take_view(views, state, fighters, stack, slot, view, apart):
    """Those in a hold with this fighter, before or after, are told of the change."""
    before = fighters[slot, x.VIEW]
    fighters[slot, x.VIEW] = view
    if views[view, x.FLAGS] & x.IN_HOLD:
        _push(state, stack, x.TELL, slot, view, apart, 0)
    if views[before, x.FLAGS] & x.IN_HOLD:
        _push(state, stack, x.TELL, slot, before, apart, 0)


@inlined
def _upkeep(known, terms, state, fighters, stack, events, me):
    moment, rows = state[x.MOMENT], known.rows
    row = ask(known.keyed, state, x.UPKEEP, fighters[me, x.VIEW], moment, 0, 0, 0, 0)
    if row == x.WAITING:
        return False
    if row != x.NOTHING:
        result = pick(rows, row, next_draw(state))
        log(state, events, x.UPKEPT, me, moment, result, 0, 0)
        harms, step = rows[result + x.UPKEEP_HARMS], rows[result + x.UPKEEP_STEP]
        if harms:
            _push(state, stack, x.LEAVE, me, x.FALLEN, 0, 0)
        for harm in range(harms, 0, -1):
            _push(state, stack, x.SUFFER, me, rows[result + x.UPKEEP_HARMS + harm], me, 0)
        fighters[me, x.PLACE] += step
        if step or rows[result + x.NEW_VIEW] != fighters[me, x.VIEW]:
            _take_view(known.views, state, fighters, stack, me, rows[result + x.NEW_VIEW], me)
    advance(terms.seed, state, fighters)
    return True


@inlined
def _act(known, terms, agents, values, state, fighters, stack, luck, events, me):
    if agents[me, x.MORALE] and not state[x.MOVES] and state[x.OPENER] != me:
        quits = ask(known.keyed, state, x.LOSES_HEART, fighters[me, x.BODY], agents[me, x.MORALE], 0, 0, 0, 0)
        if quits == 1:
            _push(state, stack, x.LEAVE, me, x.QUIT, 0, 0)
        if quits:
            return quits != x.WAITING
    foe = choose_target(known, terms, agents, state, fighters, me)
    row = foe if foe == x.WAITING else decide(known, terms, agents, values, state, fighters, me, foe)
    if row == x.WAITING:
        return False
    rows, action, defence, result, mine, theirs = known.rows, 0, 0, 0, 0, 0
    draw = mix(state[x.DICE], (state[x.MOVES] + 1 << 8) + 1)
    if row != x.NOTHING:
        action, defence = rows[row + x.ROW_ACTION], rows[row + x.ROW_DEFENCE]
        result = pick(rows, row + x.ROW_RESULTS, draw)
        mine = _changed(known, state, fighters, me, foe, result)
        theirs = mine if mine == x.WAITING else _changed(known, state, fighters, foe, me, result + 1)
        if theirs == x.WAITING:
            return False

    if state[x.LOGGED] < len(events):
        _log_decision(known, state, fighters, events, me, foe, action, defence, result)
    if terms.halts_at_exit and not state[x.IS_ALIKE]:
        state[x.IS_OVER] = True
        return False
    fighters[me, x.FOE], state[x.TOLD] = foe, x.WAITING
    if state[x.OPENER] == me:
        state[x.OPENER] = x.NO_ONE
    if row == x.NOTHING:
        state[x.NODE] = n.DRAW
        advance(terms.seed, state, fighters)
        return True
    state[x.MOVES] += 1
    state[x.DRAWS] = (state[x.MOVES] << 8) + 1
    if state[x.NODE] > n.DRAW:
        luck[0] += exchange_luck(values, state, action, defence, draw)
    _spend_and_move(rows, fighters, me, foe, result)
    area, roll = rows[result + x.AREA], 0
    if area and rows[area + x.ROLL]:
        roll = pick(rows, rows[area + x.ROLL], mix(state[x.DICE], state[x.MOVES] << 8))
        log(state, events, x.ROLLED, me, roll, 0, 0, 0)
    # Everyone suffers, the target first, before anyone leaves the fight.
    for task in x.LEAVE, x.SUFFER:
        for slot in range(len(fighters) - 1 if area else -1, -1, -1):
            if is_caught(known, fighters, area, me, foe, slot):
                detail = rows[area + x.RULE] if task == x.SUFFER else x.FALLEN
                _push(state, stack, x.CATCH if task == x.SUFFER else task, slot, detail, me, roll)
        for harm in range(result + x.HARMS + 2 * rows[result + x.HARMS], result + x.HARMS, -2):
            victim = rows[harm - 1]
            victim = foe if victim == x.THE_TARGET else me if victim == x.THE_ACTOR else victim
            _push(state, stack, task, victim, rows[harm] if task == x.SUFFER else x.FALLEN, me, roll)
    fighters[me, x.SUPPLY], fighters[foe, x.SUPPLY] = mine >> x.HALF, theirs >> x.HALF
    _take_view(known.views, state, fighters, stack, foe, theirs & x.LOW, me)
    _take_view(known.views, state, fighters, stack, me, mine & x.LOW, foe)
    return True


@helper
def _changed(known, state, fighters, slot, other, result):
    """A fighter's supply and view after an exchange. In a result, the target's columns follow the actor's."""
    view, supply = fighters[slot, x.VIEW], fighters[slot, x.SUPPLY]
    edit, use, more = known.rows[result + x.MY_EDIT], known.rows[result + x.MY_USE], 0
    if use:
        counted = ask(
            known.keyed, state, x.RECOUNT, use, supply, fighters[other, x.SUPPLY] * (use & 1), 0, 0, 0
        )
        if counted == x.WAITING:
            return x.WAITING
        supply, more = counted >> x.HALF, counted & x.LOW
    if edit or more:
        view = ask(known.keyed, state, x.EDITED, view, edit, more, 0, 0, 0)
    return view if view == x.WAITING else supply << x.HALF | view


@inlined
def _catch(known, state, fighters, stack, events):
    """Put a fighter through an area's rule, with dice of their own."""
    top, rows = state[x.DEPTH] - 1, known.rows
    slot, rule, dealer, roll = stack[top, 1], stack[top, 2], stack[top, 3], stack[top, 4]
    view, draws = fighters[slot, x.VIEW], (slot + 1 << 20) + (state[x.MOVES] << 8)
    row = look_up(known, state, view, view, 0, 0, rule, x.CAUGHT)
    if row == x.WAITING:
        return False
    result = pick(rows, row + x.ROW_RESULTS, mix(state[x.DICE], draws))
    after = _changed(known, state, fighters, slot, slot, result)
    if after == x.WAITING:
        return False
    state[x.DEPTH], state[x.DRAWS] = top, draws
    log(state, events, x.WAS_CAUGHT, slot, result, view, 0, 0)
    for harm in range(result + x.HARMS + 2 * rows[result + x.HARMS], result + x.HARMS, -2):
        _push(state, stack, x.SUFFER, slot, rows[harm], dealer, roll)
    if after & x.LOW != view:
        _take_view(known.views, state, fighters, stack, slot, after & x.LOW, slot)
    return True


@inlined
def _spend_and_move(rows, fighters, me, foe, result):
    """Steps are counted toward the target, as `line.Move` has it."""
    way = toward(fighters, me, foe)
    fighters[me, x.PLACE] += way * rows[result + x.MY_STEP]
    fighters[foe, x.PLACE] += way * rows[result + x.FOES_STEP]
    fighters[me, x.RESERVE] -= rows[result + x.MY_POINTS]
    fighters[foe, x.RESERVE] -= rows[result + x.FOES_POINTS]


@inlined
def _log_decision(known, state, fighters, events, me, foe, action, defence, result):
    at = state[x.LOGGED]
    log(state, events, x.DECIDED, me, foe, action, defence, result)
    for column in range(4):
        events[at, 6 + column] = state[x.NODE + column]
    events[at, 10] = gap_between(known, fighters, me, foe)
    for column in range(x.PLACE):
        events[at, 11 + column], events[at, 14 + column] = fighters[me, column], fighters[foe, column]


@inlined
def _unwind(known, terms, agents, values, state, fighters, stack, luck, events):
    """Do what is on top of the stack."""
    top = state[x.DEPTH] - 1
    task, slot, a, b, c = stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3], stack[top, 4]
    view = fighters[slot, x.VIEW]
    question, first, second, third, fourth, fifth = x.ROOT, 0, a, int(terms.is_coarse), 0, 0
    if task == x.SUFFER:
        first, fourth = fighters[slot, x.BODY], c
    elif task == x.DRAW:
        question, first, second = x.BRANCH, a, c
    elif task == x.REACT:
        question, first, second, third = x.REACTION, view, a, b
    elif task == x.DEAL:
        question, first = x.DEALING, view
    elif task == x.TELL:
        question, first, second = x.PARTNERS, a, 0
    elif task == x.FOLLOW:
        question, first, second, third, fourth = x.FOLLOWING, view, fighters[a, x.VIEW], slot, a
        fifth = fighters[a, x.PLACE] - fighters[slot, x.PLACE]
    elif task == x.LEAVE:
        if fighters[slot, x.GONE] or not (a == x.QUIT or known.views[view, x.FLAGS] & x.LOST):
            state[x.DEPTH] = top
            return True
        question, first, second = x.WITHDRAWAL, view, 0
    answer = ask(known.keyed, state, question, first, second, third, fourth, fifth, 0)
    if answer == x.WAITING:
        return False

    state[x.DEPTH] = top
    if task == x.SUFFER or task == x.DRAW:
        _suffer(known, values, state, fighters, stack, luck, events, slot, b, answer)
    elif task == x.TELL:
        for place in range(answer + known.rows[answer], answer, -1):
            if known.rows[place] != b:
                _push(state, stack, x.FOLLOW, known.rows[place], slot, 0, 0)
    elif task == x.FOLLOW:
        fighters[slot, x.VIEW] = answer >> x.HALF
        fighters[slot, x.PLACE] += (answer & x.LOW) - x.STEP_ZERO
    elif task == x.REACT or answer != view:
        _take_view(known.views, state, fighters, stack, slot, answer, slot)
    if task == x.LEAVE:
        fighters[slot, x.GONE], fighters[slot, x.GONE_IN] = a, state[x.ROUND]
        allies = 0
        for other in range(len(fighters)):
            allies += agents[other, x.SIDE] == agents[slot, x.SIDE] and not fighters[other, x.GONE]
        state[x.SIDES_LEFT] -= not allies
        log(state, events, x.LEFT, slot, a, 0, 0, 0)
    return True


@inlined
def _suffer(known, values, state, fighters, stack, luck, events, slot, dealer, answer):
    """Go one step down a harm's tree."""
    high, low = answer >> x.HALF, (answer & x.LOW) >> 1
    if answer & 1:
        draw = next_draw(state)
        if state[x.NODE] > n.DRAW:
            luck[0] += damage_luck(values, state, draw)
        _push(state, stack, x.DRAW, slot, high, dealer, pick(known.rows, low, draw))
        return
    state[x.NODE] = n.DRAW
    body, upshot, form = high, low, known.bodies[high, x.BODY_FORM]
    log(state, events, x.SUFFERED, slot, body, upshot, 0, 0)
    if body != fighters[slot, x.BODY]:
        fighters[slot, x.BODY], state[x.LAST_HURT] = body, state[x.ROUND]
    if upshot and dealer != slot:
        _push(state, stack, x.DEAL, dealer, upshot, 0, 0)
    if upshot or form != known.views[fighters[slot, x.VIEW], x.FORM]:
        _push(state, stack, x.REACT, slot, form, upshot, 0)
