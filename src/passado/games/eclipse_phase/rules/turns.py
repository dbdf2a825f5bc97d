"""Initiative, what an Action Phase may be spent on, and what time does."""

from typing import NamedTuple

from passado.core import Dice, Modifier, Moment, Refusal, Upkeep, line
from passado.games.eclipse_phase.rules import shock
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Act, Harm, Phase, Stance, Toll, View

QUICK_ACTIONS = 3
QUICK_ACTIONS_BESIDE_COMPLEX = 1
AHEAD_OF_EVERYONE = 100
FRESH = Phase()


class Time(NamedTuple):
    """What an action takes."""

    complex: bool = False
    quick: int = 0


FREE, QUICK, COMPLEX = Time(), Time(quick=1), Time(complex=True)


def initiative(me: View) -> tuple[Modifier, ...]:
    return (
        Modifier(me.sheet.initiative, "INIT", "ep.initiative"),
        Modifier(-me.form.wounds, "wounds", "ep.initiative"),
        Modifier(AHEAD_OF_EVERYONE * me.stance.goes_first, "Moxie", "ep.moxie"),
    )


def refuse_time(act: Act, time: Time) -> Refusal | None:
    if not act.scene.in_fight:
        return None
    name, phase = act.me.name, act.me.stance.phase
    if time.complex and phase.complex:
        return Refusal(f"{name} has already taken this phase's Complex Action", "ep.actions")
    most = QUICK_ACTIONS_BESIDE_COMPLEX if time.complex or phase.complex else QUICK_ACTIONS
    if phase.quick + time.quick > most:
        reason = "a phase holds a Complex Action and one Quick Action, or three Quick Actions"
        return Refusal(f"{name} has no time for that: {reason}", "ep.actions")
    return None


def pay(act: Act, time: Time) -> Stance:
    """My stance once the time is spent. Any Complex Action uses up a prepared feint or aim."""
    stance = act.me.stance
    if not act.scene.in_fight:
        return stance
    phase = stance.phase._replace(
        complex=stance.phase.complex or time.complex, quick=stance.phase.quick + time.quick
    )
    return (
        stance._replace(phase=phase, feint_on="", aim_on="") if time.complex else stance._replace(phase=phase)
    )


def spent(me: View) -> bool:
    phase = me.stance.phase
    return not phase.attacks_left and (phase.complex or phase.quick > QUICK_ACTIONS_BESIDE_COMPLEX)


def upkeep(dice: Dice, rules: Rules, me: View, moment: Moment) -> Upkeep[Stance, Harm | Toll]:
    stance = me.stance
    if moment is Moment.TURN_START:
        return Upkeep(stance._replace(full_defence=False, goes_first=False))
    if moment is Moment.TURN_END:
        if stance.incapacitated:
            dice.note("ep.shock", "{} loses this phase to Shock.", me.name)
        elif stance.surprised:
            dice.note("ep.surprise", "{} loses this phase to surprise.", me.name)
        if stance.footing:
            stance = stance._replace(footing=line.rested(stance.footing))
        # A feint or an aim outlasts only the phase whose Complex Action prepared it.
        if not stance.phase.complex:
            stance = stance._replace(feint_on="", aim_on="")
        stance = shock.under(rules, stance, shock.after_phase(stance.shock))
        return Upkeep(stance._replace(phase=FRESH, surprised=False))
    stance = shock.under(rules, stance, shock.after_turn(stance.shock))
    if stance.will_go_first:
        stance = stance._replace(will_go_first=False, goes_first=True)
    if me.form.bleeding and rules.damage.bleeding:
        dice.note("ep.bleeding", "{} is bleeding.", me.name)
        return Upkeep(stance, (Toll.BLEEDING,))
    return Upkeep(stance)
