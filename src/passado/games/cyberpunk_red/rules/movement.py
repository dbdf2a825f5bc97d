"""Closing and giving ground, in a fight where everyone has a place."""

from collections.abc import Iterator

from passado.core import Dice, Phrase, Refusal, line
from passado.games.cyberpunk_red.rules import hands, turns
from passado.games.cyberpunk_red.rules.injuries import INJURIES
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Act, Outcome, Stance, View

RUN = "run"


def is_free(act: Act) -> bool:
    return act.action.get("pace") != RUN


def _move(act: Act) -> line.Move:
    me = act.me if is_free(act) else turns.running(act).me
    return line.Move(act.me, act.foe, act.action, int(turns.metres_left(me)), act.rules.reach, act.rules.room)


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
    outcome = turns.cover(dice, act, going.metres, going.left)
    stance = outcome.me._replace(footing=going.footing)
    return outcome._replace(me=_leaving(dice, stance), effects=(*going.effects, *outcome.effects))


def _leaving(dice: Dice, stance: Stance) -> Stance:
    for item in stance.dropped:
        dice.note("red.left-behind", "The {} is left behind.", item.name)
    return left_behind(stance)


def left_behind(stance: Stance) -> Stance:
    if not stance.dropped:
        return stance
    return stance._replace(dropped=(), left_behind=hands.in_order(stance.left_behind + stance.dropped))


def dragged(rules: Rules, stance: Stance, holder: View) -> Stance:
    if stance.held_by != holder.name:
        return stance
    footing = line.drawn_to(stance.footing, holder.stance.footing, rules.reach)
    return stance if footing == stance.footing else left_behind(stance._replace(footing=footing))


def is_idle(me: View) -> bool:
    turn = me.stance.turn
    return not (turn.moved or turn.acted or turn.blows)


def may_yet_move(me: View) -> bool:
    """A tactic moves once in a turn, before its Action or after it."""
    stance = me.stance
    return stance.footing is not None and not (stance.turn.moved or stance.in_hold) and _stride(me) > 0


def in_full() -> Iterator[Phrase]:
    for phrase in line.CLOSE, line.RETREAT:
        yield from (phrase, phrase.saying(pace=RUN))


def for_tactics(rules: Rules, me: View, foe: View) -> Iterator[Phrase]:
    """Ground is given only where it keeps the foe off, or betters a shot."""
    apart, turn = line.gap(me.stance.footing, foe.stance.footing), me.stance.turn
    if apart is None or me.stance.in_hold:
        return
    stride, threat = _stride(me), _stride(foe) + rules.reach
    if turn.moved:
        if not turns.metres_left(me):
            yield from [line.CLOSE.saying(pace=RUN)] * (apart > rules.reach)
            yield from [line.RETREAT.saying(pace=RUN)] * (apart + stride > threat and _has_retreated(me))
        return
    tables = [rules.weapon_class(item.kind).dvs for item in hands.at_hand(me) if item.is_gun]
    may_aim = bool(tables) and not turn.acted and not _pained(me)
    if apart > rules.reach:
        yield line.CLOSE
        yield from line.nearer_band(rules.gun_bands, apart, stride, rules.reach) if may_aim else ()
    betters = may_aim and any(_dv(rules, dvs, apart + stride) < _dv(rules, dvs, apart) for dvs in tables)
    if not turn.blows and (betters or apart + stride > threat):
        yield line.RETREAT


def _stride(me: View) -> int:
    return 0 if turns.refuse_feet(me) else turns.speed(me) * turns.METRES_PER_MOVE


def _has_retreated(me: View) -> bool:
    return bool(me.stance.footing and me.stance.footing.given)


def _pained(me: View) -> bool:
    return any(INJURIES[injury].moving == "hurts" for injury in me.form.injuries)


def _dv(rules: Rules, dvs: tuple[int, ...], metres: int) -> float:
    return next((dv for end, dv in zip(rules.gun_bands, dvs, strict=False) if metres <= end), float("inf"))
