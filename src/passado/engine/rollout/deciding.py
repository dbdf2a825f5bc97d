# mypy: ignore-errors
"""The compiled loop's choices: whom a fighter attacks, with what, and how that is defended."""

from passado.engine.dice import mix
from passado.engine.jit import helper, inlined
from passado.engine.policy.script import QUARTERS
from passado.engine.rollout import layout as x
from passado.engine.rollout.guided import guided_action, guided_defence, locate
from passado.engine.rollout.index import ask, look_up
from passado.engine.rollout.places import endangers_friends, flags_of, gap_between, look_around


@inlined
def _slots(known, terms, fighters, me, foe):
    """Copies share their answers, except where names come into it."""
    has_names = (flags_of(known, fighters, me) | flags_of(known, fighters, foe)) & x.NAMES
    return 1 + (me << 10 | foe) if terms.has_copies and has_names else 0


@inlined
def _is_threat(known, fighters, slot):
    return slot >= 0 and not (fighters[slot, x.GONE] or flags_of(known, fighters, slot) & x.OUT)


@inlined
def _pins(known, terms, fighters, foe, me):
    """Whether to leave this foe would give them an attack."""
    metres = known.views[fighters[foe, x.VIEW], x.HINDERS]
    return terms.has_parting_attacks and 0 <= gap_between(known, fighters, me, foe) <= metres


@helper
def choose_target(known, terms, agents, state, fighters, me):
    """Someone in a hold fights whoever is in it with them. Others keep a foe who is still a threat.

    But nobody turns their back on a foe who pins them.
    """
    side, foe, targets = agents[me, x.SIDE], fighters[me, x.FOE], agents[me, x.TARGETS]
    if len(fighters) == 2:
        return 1 - me
    if state[x.OPENER] == me:
        return foe
    if flags_of(known, fighters, me) & x.IN_HOLD:
        row = ask(known.keyed, state, x.PARTNERS, fighters[me, x.VIEW], 0, 0, 0, 0, 0)
        if row == x.WAITING:
            return x.WAITING
        for partner in known.rows[row + 1 : row + 1 + known.rows[row]]:
            if agents[partner, x.SIDE] != side and _is_threat(known, fighters, partner):
                return partner
    elif agents[me, x.RESCUES] and not state[x.MOVES]:
        for holder in range(len(fighters)):
            if flags_of(known, fighters, holder) & x.IN_HOLD and agents[holder, x.SIDE] != side:
                frees = _consult(known, terms, agents, state, fighters, me, holder, x.RESCUE, me, 0, True)
                if frees != x.NOTHING:
                    return x.WAITING if frees == x.WAITING else holder
    keeps = _is_threat(known, fighters, foe) and (targets != x.RANDOM or state[x.MOVES])
    if keeps and (not terms.has_parting_attacks or _pins(known, terms, fighters, foe, me)):
        return foe
    new = _new_target(known, terms, agents, fighters, me, mix(state[x.DICE], -state[x.MOVES] - 2))
    return foe if keeps and not _pins(known, terms, fighters, new, me) else new


@helper
def _new_target(known, terms, agents, fighters, me, draw):
    """Spreading out, it is the foe with the fewest attackers, and then the nearest.

    Focusing, it is the one with the most, and then the least HP. Those who pin come first, the helpless
    last, and a draw breaks ties.
    """
    least, found, side, targets = 1 << 62, -1, agents[me, x.SIDE], agents[me, x.TARGETS]
    for foe in range(len(fighters)):
        if agents[foe, x.SIDE] != side and not fighters[foe, x.GONE]:
            attackers, rank = 0, 0
            for ally in range(len(fighters) * (targets != x.RANDOM)):
                attackers += (
                    fighters[ally, x.FOE] == foe
                    and agents[ally, x.SIDE] == side
                    and not fighters[ally, x.GONE]
                )
            if targets == x.SPREAD:
                rank = (attackers << 20) + max(0, gap_between(known, fighters, me, foe))
            elif targets == x.FOCUS:
                rank = (len(fighters) - attackers << 20) + known.bodies[fighters[foe, x.BODY], x.HEALTH]
            rank += (not _pins(known, terms, fighters, foe, me)) << 33
            rank = (rank + ((not _is_threat(known, fighters, foe)) << 32) << 20) + (mix(draw, foe) & 0xFFFFF)
            if rank < least:
                least, found = rank, foe
    return found


@helper
def _consult(known, terms, agents, state, fighters, me, foe, question, whose, detail, is_simplified):
    """Put a question about the two to the script of one of them."""
    script, mine, theirs = agents[whose, x.SCRIPT], fighters[me, x.VIEW], fighters[foe, x.VIEW]
    if is_simplified:
        # A rescue turns on whom the foe is holding, so they are simplified no more than an actor.
        kind = x.NO_ONE if question == x.RESCUE else known.views[mine, x.KIND]
        mine = ask(known.keyed, state, x.SIMPLIFIED, script, mine, x.NO_ONE, 0, 0, 0)
        theirs = (
            mine
            if mine == x.WAITING
            else ask(known.keyed, state, x.SIMPLIFIED, script, theirs, kind, 0, 0, 0)
        )
        if theirs == x.WAITING:
            return x.WAITING
    has_names = terms.has_copies and (known.views[mine, x.FLAGS] | known.views[theirs, x.FLAGS]) & x.NAMES
    slots, points = 1 + (me << 10 | foe) if has_names else 0, max(0, fighters[whose, x.RESERVE])
    asking = script << 16 | points * agents[whose, x.SPENDS]
    return ask(
        known.keyed,
        state,
        question,
        mine,
        theirs,
        gap_between(known, fighters, me, foe),
        slots,
        asking,
        detail,
    )


@inlined
def _quarters(known, fighters, slot):
    body = fighters[slot, x.BODY]
    return -(-QUARTERS * known.bodies[body, x.HEALTH] // max(1, known.bodies[body, x.MOST_HEALTH]))


@helper
def decide(known, terms, agents, values, state, fighters, me, foe):
    """The row of the exchange that the two policies agree on; `NOTHING` to end the turn.

    Whatever is illegal here gives way to the next idea: first the opening, then the fighter's policy, then
    what their script ranks, and last what that says of the real views. No script risks a friend in an area.
    """
    gap = gap_between(known, fighters, me, foe)
    if len(fighters) == 2:
        turns = fighters[0, x.TURNS] << 8 | fighters[1, x.TURNS]
        state[x.CLOCK] = state[x.PHASE] << 18 | turns << 2 | fighters[0, x.ORDER] << 1 | me
    if terms.guide and not locate(known.keyed, terms, values, state, fighters, gap):
        return x.WAITING
    source, rank = 0 if state[x.OPENER] == me else 1, 0
    while source < 4:
        action = x.NO_MORE
        if source == 0 and not rank:
            action = state[x.OPENING]
        elif source == 1 and agents[me, x.PLAYS_BY] == x.BY_VALUES and not rank:
            action = guided_action(known.keyed, values, state, fighters[me, x.RESERVE])
        elif source == 1 and agents[me, x.PLAYS_BY] == x.BY_ASKING and not rank:
            state[x.QUESTION], state[x.ARGUMENTS], action = x.WHICH_ACTION, foe, state[x.TOLD]
        elif source > 1:
            hurt = (_quarters(known, fighters, me) << 8 | _quarters(known, fighters, foe)) * agents[
                me, x.WATCHES
            ]
            action = _consult(known, terms, agents, state, fighters, me, foe, x.RANKED, me, hurt, source == 2)
            if action != x.WAITING:
                action = known.rows[action + 1 + rank] if rank < known.rows[action] else x.NO_MORE
        if action == x.NO_MORE:
            source, rank = source + 1, 0
            continue
        if action <= 0:
            return action
        # The search's action comes from a like situation, and here something may have to be let go of first.
        adapts = source == 1 and agents[me, x.PLAYS_BY] == x.BY_VALUES
        row = _defended(known, terms, agents, values, state, fighters, me, foe, gap, action, adapts)
        if row == x.WAITING:
            return row
        is_open = row >= x.FIRST_ROW and known.rows[row + x.MY_COST] <= fighters[me, x.RESERVE]
        if is_open and not (source > 1 and endangers_friends(known, agents, fighters, row, me, foe)):
            return row
        rank += 1
    return x.NOTHING


@helper
def _defended(known, terms, agents, values, state, fighters, me, foe, gap, action, adapts):
    defence, points = x.PLAINLY, fighters[foe, x.RESERVE]
    if state[x.OPENER] == me and state[x.OPENING_DEFENCE] and action == state[x.OPENING]:
        defence = state[x.OPENING_DEFENCE]
    elif agents[foe, x.PLAYS_BY] == x.BY_VALUES:
        defence = guided_defence(known.keyed, terms, values, state, action, points)
    elif agents[foe, x.WATCHES] or (agents[foe, x.SPENDS] and points > 0):
        defence = _consult(known, terms, agents, state, fighters, me, foe, x.DEFENCE, foe, action, True)
    if gap > 0 and defence != x.WAITING:
        gap = ask(known.keyed, state, x.BAND, gap, action, 0, 0, 0, 0)
    if defence == x.WAITING or gap == x.WAITING:
        return x.WAITING
    slots, mine, theirs = _slots(known, terms, fighters, me, foe), fighters[me, x.VIEW], fighters[foe, x.VIEW]
    asked = action << x.ACTION_AT | adapts * x.ADAPTS
    while True:
        row = look_up(known, state, mine, theirs, gap, slots, asked, defence)
        if row == x.PERSONAL:
            slots = 1 + (me << 10 | foe)
        elif row == x.LOOK_AROUND:
            asked |= look_around(known, agents, fighters, me, foe)
        elif row >= x.FIRST_ROW and defence != x.PLAINLY and known.rows[row + x.FOES_COST] > points:
            defence = x.PLAINLY
        else:
            return row
