"""Walking, running, sprinting and range, in a fight where everyone has a place."""

from collections.abc import Iterator

from passado.core import Dice, Landing, Modifier, Outcome, Phrase, Refusal, line
from passado.games.eclipse_phase.rules import turns
from passado.games.eclipse_phase.rules.verbs import RUN, SPRINT
from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Act, Result, Stance, View, in_hand

BANDS = ("short", "medium", "long", "extreme")
SPRINT_GAIN = 1.25


def stride(me: View, pace: str) -> int:
    """The metres in one Action Phase."""
    spec = me.sheet.spec
    rate = {"": spec.walk, RUN: spec.run, SPRINT: spec.run * SPRINT_GAIN}[pace]
    return max(1, int(rate / spec.speed + 0.5)) if rate else 0


def time_taken(action: Phrase) -> turns.Time:
    return turns.COMPLEX if action.get("pace") == SPRINT else turns.QUICK


def _move(act: Act, action: Phrase) -> line.Move:
    left = max(0, stride(act.me, action.text("pace")) - line.moved(act.me.stance.footing))
    return line.Move(act.me, act.foe, action, left, act.rules.metres.melee, act.rules.retreats)


def _is_rooted(me: View) -> bool:
    return bool(me.stance.prone or me.stance.holding or me.stance.held_by)


def refuse(act: Act) -> Refusal | None:
    me = act.me
    if _is_rooted(me):
        return Refusal(f"{me.name} cannot move while prone or holding someone", "ep.line")
    if act.action.get("pace") == RUN and me.stance.phase.complex:
        return Refusal(f"{me.name} can only walk once the Complex Action is taken", "ep.running")
    return _move(act, act.action).refusal(act.scene, "ep.line") or turns.refuse_time(
        act, time_taken(act.action)
    )


def move(dice: Dice, act: Act) -> Result:
    going = _move(act, act.action)
    stance = _go(dice, act, going, turns.pay(act, time_taken(act.action)))
    return Outcome(Landing.HIT, stance, act.foe.stance, effects=going.effects)


def _go(dice: Dice, act: Act, going: line.Move, stance: Stance) -> Stance:
    dice.note(
        "ep.movement", "{} moves {} m of the {} m left this phase.", act.me.name, going.metres, going.left
    )
    for name in stance.dropped:
        if name not in stance.left_behind:
            dice.note("ep.left-behind", "{} is left behind.", name)
    if act.scene.in_fight and going.action.get("pace"):
        stance = stance._replace(phase=stance.phase._replace(ran=True))
    return stance._replace(footing=going.footing, left_behind=stance.dropped, cover="")


def is_placed(act: Act) -> bool:
    return line.gap(act.me.stance.footing, act.foe.stance.footing) is not None


def refuse_charge(act: Act) -> Refusal | None:
    going = _move(act, line.CLOSE.saying(pace=RUN))
    if going.apart <= going.reach:
        return Refusal(f"{act.foe.name} is already in reach, which leaves no room to charge", "ep.line")
    if going.apart > going.left + going.reach:
        reason = (
            f"{act.foe.name} is {going.apart} m away, and {act.me.name} can run {going.left} m this phase"
        )
        return Refusal(reason, "ep.movement")
    return None


def charged(dice: Dice, act: Act, stance: Stance) -> Stance:
    """A charge ends in reach, whether or not it hits."""
    return _go(dice, act, _move(act, line.CLOSE.saying(pace=RUN)), stance)


def band(gun: Weapon, metres: float) -> int | None:
    return next((place for place, end in enumerate(gun.ranges) if metres <= end), None)


def range_penalty(rules: Rules, gun: Weapon, metres: float | None) -> tuple[Modifier, ...]:
    if not (metres and (steps := band(gun, metres))):
        return ()
    return (Modifier(rules.modifiers.range * steps, f"{BANDS[steps]} range", "ep.range"),)


def is_idle(me: View) -> bool:
    return not (line.moved(me.stance.footing) or me.stance.phase.complex)


def in_full() -> Iterator[Phrase]:
    for phrase in line.CLOSE, line.RETREAT:
        yield from (phrase, phrase.saying(pace=RUN), phrase.saying(pace=SPRINT))


def for_tactics(rules: Rules, me: View, foe: View) -> Iterator[Phrase]:
    """A walk must end in reach or in a nearer band. Ground is given to keep off a foe with no gun."""
    apart, reach = line.gap(me.stance.footing, foe.stance.footing), rules.metres.melee
    if apart is None or _is_rooted(me):
        return
    if line.moved(me.stance.footing):
        yield from [line.CLOSE.saying(pace=SPRINT)] * (me.stance.phase.ran and apart > reach)
        return
    walk, run, theirs = stride(me, ""), stride(me, RUN), 0 if _is_rooted(foe) else stride(foe, RUN)
    guns = [weapon for weapon in in_hand(me) if weapon.gun]
    if apart > reach:
        if apart - walk <= reach or not run or any(band(g, apart - walk) != band(g, apart) for g in guns):
            yield line.CLOSE
        if apart - walk > reach:
            yield line.CLOSE.saying(pace=RUN)
            yield from (way.saying(pace=RUN) for way in line.stand_off(apart, run, theirs, reach))
    if guns and not _has_gun(foe) and apart <= theirs + reach < apart + max(walk, run):
        yield line.RETREAT if theirs + reach < apart + walk else line.RETREAT.saying(pace=RUN)


def may_break_off(rules: Rules, me: View, foe: View) -> bool:
    footing = me.stance.footing
    if not (footing and footing.retreats < rules.retreats) or me.stance.holding or me.stance.held_by:
        return False
    return stride(me, RUN) > stride(foe, RUN) and _has_gun(me) and not _has_gun(foe)


def _has_gun(me: View) -> bool:
    return any(w.gun and w.name not in me.stance.dropped for w in me.sheet.weapons.values())
