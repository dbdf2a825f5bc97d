"""Closing and giving ground, in a fight where everyone has a place."""

from collections.abc import Iterator
from math import inf

from passado.core import Dice, Phrase, Refusal, line
from passado.games.cyberpunk_red.rules import attacks, guns, hands, turns
from passado.games.cyberpunk_red.rules.injuries import INJURIES
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Act, Item, Outcome, Stance, View

RUN = "run"


def is_free(act: Act) -> bool:
    return act.action.get("pace") != RUN


def _move(act: Act) -> line.Move:
    me = act.me if is_free(act) else turns.running(act).me
    return line.Move(
        act.me, act.foe, act.action, int(turns.metres_left(me)), act.rules.reach, act.rules.retreats
    )


def refuse(act: Act) -> Refusal | None:
    if act.me.stance.holding == act.foe.name:
        return Refusal(f"{act.foe.name} goes where {act.me.name} goes; name someone else", "red.dragged")
    return turns.refuse_feet(act.me) or _move(act).refusal(act.scene, "red.line")


def move(dice: Dice, act: Act) -> Outcome:
    """A run uses what is left of the Move Action, and then the one that the Action buys."""
    going = _move(act)
    if not is_free(act):
        dice.note("red.run", "The Action buys a second Move Action.")
        act = turns.running(act) if act.scene.in_fight else act
    outcome = turns.go(dice, act, going.metres, going.left)
    stance = outcome.me._replace(footing=going.footing)
    return outcome._replace(me=_leaving(dice, stance), effects=(*going.effects, *outcome.effects))


def _leaving(dice: Dice, stance: Stance) -> Stance:
    for item in stance.dropped:
        dice.note("red.left-behind", "The {} is left behind.", item.name)
    if stance.shelter:
        dice.note("red.cover-place", "The cover is left behind.")
    return hands.left_behind(stance)


def dragged(rules: Rules, stance: Stance, holder: View) -> Stance:
    if stance.held_by != holder.name:
        return stance
    footing = line.drawn_to(stance.footing, holder.stance.footing, rules.reach)
    return stance if footing == stance.footing else hands.left_behind(stance._replace(footing=footing))


def is_idle(me: View) -> bool:
    turn = me.stance.turn
    return not (line.moved(me.stance.footing) or turn.acted or turn.blows)


def may_yet_move(me: View) -> bool:
    """A tactic moves once in a turn, before its Action or after it."""
    stance = me.stance
    return stance.footing is not None and not (stance.footing.moved or stance.in_hold) and _stride(me) > 0


def in_full() -> Iterator[Phrase]:
    for phrase in line.CLOSE, line.RETREAT:
        yield from (phrase, phrase.saying(pace=RUN))


def for_tactics(rules: Rules, me: View, foe: View) -> Iterator[Phrase]:
    """Ground is given after the Action if it keeps the foe off, or before it if that betters a shot."""
    apart, turn, reach = line.gap(me.stance.footing, foe.stance.footing), me.stance.turn, rules.reach
    if apart is None or me.stance.in_hold:
        return
    if line.moved(me.stance.footing):
        yield from [line.CLOSE.saying(pace=RUN)] * (apart > reach and not turns.metres_left(me))
        return
    mine, theirs = _stride(me), _stride(foe)
    usable = [] if turn.acted or _pained(me) else guns.at_hand(me)
    if apart > reach:
        yield line.CLOSE
        yield from line.nearer_band(rules.gun_bands, apart, mine, reach) if usable else ()
        yield from line.stand_off(apart, mine, theirs, reach)
    betters = any(_dv(rules, gun, apart + mine) < _dv(rules, gun, apart) for gun in usable)
    if betters or (turn.acted and _keeps_off(rules, me, foe, apart)):
        yield line.RETREAT


def may_break_off(rules: Rules, me: View, foe: View) -> bool:
    """Or is under fire, or could be caught in their own blast, or could make a Flying Kick of a run."""
    footing = me.stance.footing
    if footing and (me.stance.suppressed or guns.has_explosives(me)):
        return True
    if footing is None or me.stance.in_hold:
        return False
    if footing.moved and me.sheet.skills["taekwondo"] and not (me.stance.turn.acted or me.stance.turn.blows):
        return True
    return footing.retreats < rules.retreats and _keeps_off(rules, me, foe, rules.reach)


def _keeps_off(rules: Rules, me: View, foe: View, apart: int) -> bool:
    """Whether a retreat leaves a foe who follows out of reach, and with a worse shot than mine or none."""
    after = apart + _stride(me) - _stride(foe)
    if after <= rules.reach or not guns.at_hand(foe):
        return after > rules.reach
    theirs = _edge(rules, foe, after)
    gains = apart > rules.reach or theirs < _edge(rules, foe, apart)
    return gains and _edge(rules, me, after) > theirs


def _edge(rules: Rules, me: View, metres: int) -> float:
    """By how much my best gun's base exceeds its DV."""
    bases = ((gun, attacks.stat_and_skill(me.sheet, gun, "shoot")) for gun in guns.at_hand(me))
    return max((sum(t.value for t in base) - _dv(rules, gun, metres) for gun, base in bases), default=-inf)


def _stride(me: View) -> int:
    return 0 if turns.refuse_feet(me) else turns.speed(me) * turns.METRES_PER_MOVE


def _pained(me: View) -> bool:
    return any(INJURIES[injury].moving == "hurts" for injury in me.form.laming)


def _dv(rules: Rules, gun: Item, metres: int) -> float:
    dv = guns.dv(rules, "shoot", gun, metres)
    return inf if dv is None else dv
