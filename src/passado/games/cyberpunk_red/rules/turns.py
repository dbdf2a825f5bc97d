"""Initiative, what a turn may spend, moving, and what time does."""

from passado.core import Dice, Modifier, Moment, Pool, Refusal, Standing, Upkeep, line
from passado.games.cyberpunk_red.rules import awareness, checks, guns, hands
from passado.games.cyberpunk_red.rules.gear import GEAR, SANDEVISTAN_BONUS, title
from passado.games.cyberpunk_red.rules.injuries import INJURIES, SAFE_METRES
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import (
    Act,
    Direct,
    Harm,
    Outcome,
    Stance,
    Terms,
    Turn,
    View,
    Vital,
    Wound,
)

METRES_PER_MOVE = 2
MORTAL_MOVE = -6


def initiative_bonus(me: View) -> Terms:
    gear = (name for name in dict.fromkeys(me.sheet.gear) if GEAR[name].initiative)
    return (
        *checks.stat(me.sheet, "REF", "red.initiative"),
        *checks.drugs_on_ref(me.sheet, me.stance),
        *checks.injury_penalties(me.form, "actions"),
        *me.sheet.bonuses.actions,
        *me.sheet.bonuses.initiative,
        *(Modifier(GEAR[name].initiative, title(name), "red.gear") for name in gear),
        Modifier(SANDEVISTAN_BONUS * me.stance.sandevistan, "Sandevistan", "red.gear"),
        Modifier(awareness.steps(me.stance, "initiative_reaction"), "Initiative Reaction", "red.awareness"),
    )


def with_turn(act: Act, **changes: object) -> Act:
    """Note what the turn has used. One Action on its own has no turn to keep."""
    if not act.scene.in_fight:
        return act
    stance = act.me.stance
    return act.with_stance(stance._replace(turn=stance.turn._replace(**changes)))  # type: ignore[arg-type]


def refuse_action(act: Act) -> Refusal | None:
    turn = act.me.stance.turn
    if act.scene.in_fight and (turn.acted or turn.blows):
        return Refusal(f"{act.me.name} has no whole Action left this turn", "red.turn")
    return None


def refuse_blow(act: Act, rof: int) -> Refusal | None:
    turn = act.me.stance.turn
    if not act.scene.in_fight or not (turn.acted or turn.blows >= rof):
        return None
    if turn.acted:
        return Refusal(f"{act.me.name} has no Action left this turn", "red.turn")
    return Refusal(f"an attack with ROF {rof} cannot be blow {turn.blows + 1} of an Action", "red.rof")


def spend_blow(act: Act, rof: int) -> Act:
    """An Action has as many blows as the lowest ROF used in it."""
    turn = act.me.stance.turn
    blows, lowest = turn.blows + 1, min(rof, turn.rof or rof)
    return (
        with_turn(act, blows=blows, rof=lowest)
        if blows < lowest
        else with_turn(act, acted=True, blows=0, rof=0)
    )


def speed(me: View) -> int:
    """MOVE as it is now. Armour can take it to 0; wounds and injuries stop at 1."""
    armored = max(0, me.sheet.move - me.sheet.armor_penalty)
    lost = sum(INJURIES[injury].move for injury in me.form.laming)
    return max(min(1, armored), armored + lost + MORTAL_MOVE * (me.form.wound is Wound.MORTAL))


def metres_moved(stance: Stance) -> float:
    return stance.footing.moved if stance.footing else stance.turn.moved


def metres_left(me: View) -> float:
    stance = me.stance
    return max(0, round(speed(me) * METRES_PER_MOVE * (1 + stance.turn.ran) - metres_moved(stance), 2))


def refuse_feet(me: View) -> Refusal | None:
    if me.stance.held_by:
        return Refusal(f"{me.name} is held by {me.stance.held_by}, and cannot move alone", "red.dragged")
    if me.stance.prone:
        return Refusal(f"{me.name} is prone, and must get up first", "red.prone")
    return (
        Refusal(f"{me.name} has no Move Action left this turn", "red.move") if me.stance.turn.rooted else None
    )


def refuse_move(act: Act) -> Refusal | None:
    if act.me.stance.footing:
        return Refusal("on a line, say which way: close or retreat, with pace=run to run", "red.line")
    left = metres_left(act.me)
    if refusal := refuse_feet(act.me):
        return refusal
    if not left or (act.scene.distance or 0) > left:
        return Refusal(f"{act.me.name} has {left:g} m of movement left this turn", "red.move")
    return None


def move(dice: Dice, act: Act) -> Outcome:
    left = metres_left(act.me)
    if act.me.stance.shelter:
        dice.note("red.cover-place", "The cover is left behind.")
        act = act.with_stance(act.me.stance.without_cover())
    return go(dice, act, left if act.scene.distance is None else act.scene.distance, left)


def go(dice: Dice, act: Act, metres: float, left: float) -> Outcome:
    stance = act.me.stance
    dice.note(
        "red.move", "{} moves {:g} m of the {:g} m left at MOVE {}.", act.me.name, metres, left, speed(act.me)
    )
    if stance.holding:
        dice.note("red.dragged", "{} is dragged along.", stance.holding)
    moved = act if stance.footing else with_turn(act, moved=round(stance.turn.moved + metres, 2))
    return moved.done(*[f"{stance.holding} dragged"] if stance.holding else [])


def running(act: Act) -> Act:
    stance = act.me.stance
    return act.with_stance(stance._replace(turn=stance.turn._replace(ran=True)))


def refuse_run(act: Act) -> Refusal | None:
    if act.scene.in_fight and not (act.me.stance.turn.moved or act.me.stance.footing):
        return refuse_feet(act.me) or Refusal(f"{act.me.name} must move before running", "red.run")
    return refuse_move(running(act))


def run(dice: Dice, act: Act) -> Outcome:
    dice.note("red.run", "The Action buys a second Move Action.")
    outcome = move(dice, running(act))
    return outcome if act.scene.in_fight else outcome._replace(me=act.me.stance)


def upkeep(dice: Dice, rules: Rules, me: View, moment: Moment) -> Upkeep[Stance, Harm]:
    if moment is Moment.TURN_START:
        return _start_turn(dice, me)
    if moment is Moment.TURN_END:
        return _end_turn(dice, rules, me)
    if me.stance.deflected or me.stance.spotted:
        return Upkeep(me.stance._replace(deflected=False, spotted=False))
    return Upkeep(me.stance)


def _start_turn(dice: Dice, me: View) -> Upkeep[Stance, Harm]:
    stance = me.stance
    harms: tuple[Harm, ...] = ()
    if stance.loses_action:
        dice.note("red.injury-effects", "Spinal Injury: {} has no Action this turn.", me.name)
        stance = stance._replace(loses_action=False, turn=stance.turn._replace(acted=True))
    if me.form.wound is Wound.MORTAL:
        dice.note("red.death-save", "{} is Mortally Wounded, and makes a Death Save.", me.name)
        harms += (Vital.DEATH_SAVE,)
    if stance.wakes_in:
        stance = stance._replace(wakes_in=stance.wakes_in - 1)
        if not stance.wakes_in and me.form.standing is Standing.OUT:
            harms += (Vital.WAKES,)
    return Upkeep(stance, harms)


def _end_turn(dice: Dice, rules: Rules, me: View) -> Upkeep[Stance, Harm]:
    stance, turn = me.stance, me.stance.turn
    harms: list[Harm] = []
    dizzy, moved = False, metres_moved(stance)
    for injury in me.form.laming if moved > SAFE_METRES else ():
        if moving := INJURIES[injury].moving:
            text = "{} moved {:g} m with {}: {}."
            dice.note("red.injury-effects", text, me.name, moved, injury, INJURIES[injury].effect)
            dizzy |= moving == "dizzies"
        if moving == "hurts":
            harms.append(Direct(Pool((), rules.critical_bonus), injury, "red.injury-effects"))
    if stance.footing:
        stance = stance._replace(footing=line.rested(stance.footing))
    chokes = stance.chokes if turn.choked else 0
    if chokes < stance.chokes:
        dice.note("red.choke-streak", "A Round without a Choke: {}'s count starts again.", me.name)
    return Upkeep(
        stance._replace(turn=Turn(rooted=dizzy), chokes=chokes, dodged=(), struck=False), tuple(harms)
    )


def withdraw(me: View) -> Stance:
    """What lasts into the next fight: LUCK, drugs, the things carried, and one's own picked up again."""
    stance = me.stance
    own = {item.name for item in me.sheet.weapons + me.sheet.shields}
    lying = stance.dropped + stance.left_behind
    stowed = hands.in_order((*stance.stowed, *(item for item in lying if item.name in own)))
    rounds = guns.topped_up(me, (*stance.hands, *stowed))
    return me.sheet.fresh._replace(
        hands=stance.hands, stowed=stowed, luck=stance.luck, rounds=rounds, dosed=stance.dosed
    )
