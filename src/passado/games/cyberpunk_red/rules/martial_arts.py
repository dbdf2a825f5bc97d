"""The special moves of each form. For one Action on its own, whatever leads up to a move counts as done."""

from collections.abc import Callable
from typing import NamedTuple

from passado.core import Dice, Refusal
from passado.games.cyberpunk_red.rules import attacks, checks, hands, holds, injuries, turns
from passado.games.cyberpunk_red.rules.gear import title
from passado.games.cyberpunk_red.state import SIDES, Act, Broken, Item, Outcome, View

STRIKE_WILL = 8
KICK_MOVE, KICK_RUN_UP, KICK_REACH = 8, 4, 4
BROKEN_SP = 2

_STRIKE_INJURIES = {
    "bone-breaking-strike": ("Broken Ribs", "Cracked Skull"),
    "pressure-point-strike": ("Spinal Injury", "Brain Injury"),
}
"""To the body, and to the head."""


class Move(NamedTuple):
    art: str
    rule: str
    lacks: Callable[[Act], str]
    """What is still needed for it, if anything."""


def _combinations(me: View, name: str) -> dict[str, bool]:
    """The moves that cost no Action, and whether this turn's hits on that fighter have opened each."""
    hits = [by for target, by in me.stance.turn.hits if target == name]
    return {
        "disarming-combination": "fists" in hits and "art" in hits,
        "armor-breaking-combination": "weapon" in hits and "art" in hits,
        "grab-escape": len(hits) >= 2 and name == me.stance.held_by,
    }


def _lacks_hits(act: Act, needed: str) -> str:
    landed = not act.scene.in_fight or _combinations(act.me, act.foe.name)[act.action.verb]
    return "" if landed else f"{needed} on {act.foe.name} this turn"


def _lacks_for_disarming(act: Act) -> str:
    if not hands.pick(act.foe.stance.in_hand, act.action.item):
        return f"{act.foe.name} to have {act.action.item or 'something'} in hand"
    return _lacks_hits(act, "a punch and a Martial Arts hit")


def _lacks_for_armor_breaking(act: Act) -> str:
    return _lacks_hits(act, "a weapon hit and a Martial Arts hit")


def _lacks_for_iron_grip(act: Act) -> str:
    ready = act.me.stance.holding == act.foe.name and not act.foe.stance.iron_gripped
    return "" if ready else f"a hold on {act.foe.name} that is not yet an Iron Grip"


def _lacks_will(act: Act) -> str:
    return "" if act.me.sheet.will >= STRIKE_WILL else f"WILL {STRIKE_WILL}"


def _lacks_for_counter_throw(act: Act) -> str:
    ready = not act.scene.in_fight or act.foe.name in act.me.stance.dodged
    return "" if ready else f"every melee attack since the last turn dodged, one of them {act.foe.name}'s"


def _lacks_for_grab_escape(act: Act) -> str:
    if act.me.stance.held_by != act.foe.name:
        return f"{act.foe.name} to be the holder"
    return _lacks_hits(act, "two melee hits")


def _lacks_for_flying_kick(act: Act) -> str:
    if turns.speed(act.me) < KICK_MOVE:
        return f"MOVE {KICK_MOVE}"
    if turns.refuse_feet(act.me):
        return "freedom to move"
    if act.scene.in_fight and turns.metres_moved(act.me.stance) < KICK_RUN_UP:
        return f"{KICK_RUN_UP} m moved this turn"
    return f"a target within {KICK_REACH} m" if (act.scene.distance or 0) > KICK_REACH else ""


MOVES = {
    "disarming-combination": Move("aikido", "red.disarming", _lacks_for_disarming),
    "iron-grip": Move("aikido", "red.iron-grip", _lacks_for_iron_grip),
    "armor-breaking-combination": Move("karate", "red.armor-breaking", _lacks_for_armor_breaking),
    "bone-breaking-strike": Move("karate", "red.bone-breaking", _lacks_will),
    "counter-throw": Move("judo", "red.counter-throw", _lacks_for_counter_throw),
    "grab-escape": Move("judo", "red.grab-escape", _lacks_for_grab_escape),
    "pressure-point-strike": Move("taekwondo", "red.pressure-point", _lacks_will),
    "flying-kick": Move("taekwondo", "red.flying-kick", _lacks_for_flying_kick),
}


def refuse_move(act: Act) -> Refusal | None:
    verb = act.action.verb
    art, rule, lacks = MOVES[verb]
    if not act.me.sheet.skills[art]:
        return Refusal(f"{act.me.name} has no rank in {title(art)}", "red.special-moves")
    if act.scene.in_fight and verb in act.me.stance.turn.tried:
        return Refusal(f"{verb} can be tried only once a turn", "red.special-moves")
    return Refusal(f"{verb} needs {lack}", rule) if (lack := lacks(act)) else None


def has_combination(me: View) -> bool:
    """Whether this turn's hits have opened a move that costs no Action."""
    turn = me.stance.turn
    return any(
        is_open and me.sheet.skills[MOVES[verb].art] and verb not in turn.tried
        for name, _ in turn.hits
        for verb, is_open in _combinations(me, name).items()
    )


def _passes(dice: Dice, act: Act, art: str, rule: str, dv: int) -> bool:
    sheet = act.me.sheet
    terms = (*checks.stat(sheet, "DEX", rule), checks.skill(sheet, art, rule), *checks.actor_modifiers(act))
    return dice.step(checks.against_dv, act.rules, checks.Check(checks.Roll("the move"), terms), dv).won


def against_dv(effect: Callable[[Dice, Act], Outcome]) -> Callable[[Dice, Act], Outcome]:
    """A move that is rolled against a DV, once a turn, and has this effect if it passes."""

    def attempt(dice: Dice, act: Act) -> Outcome:
        verb = act.action.verb
        act = turns.with_turn(act, tried=tuple(sorted((*act.me.stance.turn.tried, verb))))
        art, rule, _ = MOVES[verb]
        return effect(dice, act) if _passes(dice, act, art, rule, act.rules.special_move_dv) else act.failed()

    return attempt


def disarm(dice: Dice, act: Act) -> Outcome:
    theirs = act.foe.stance
    item = hands.named_item(act, theirs.in_hand)
    if hands.free_hands(act.me) and act.action.get("keep") is not False:
        dice.note("red.disarming", "{} takes the {}.", act.me.name, item.name)
        mine, theirs = hands.taken(act.me, item, hands.emptied(theirs, item))
        return act.done("disarmed", me=mine, foe=theirs)
    dice.note("red.disarming", "The {} falls to the ground.", item.name)
    return act.done("disarmed", foe=hands.let_fall(theirs, item))


def iron_grip(dice: Dice, act: Act) -> Outcome:
    text = "{} is at a further {:+} to escape, and can make no ranged attack."
    dice.note("red.iron-grip", text, act.foe.name, holds.IRON_GRIP)
    return act.done("Iron Grip", foe=act.foe.stance._replace(iron_gripped=True))


def break_armor(dice: Dice, act: Act) -> Outcome:
    return act.harming(act.done(), Broken(sp=BROKEN_SP))


def grab_escape(dice: Dice, act: Act) -> Outcome:
    dice.note("red.grab-escape", "{} breaks free.", act.me.name)
    arm = injuries.key("Broken Arm", SIDES.index(act.action.text("arm") or "right"))
    freed = act.done("hold broken", me=act.me.stance.not_held(), foe=act.foe.stance.not_holding())
    return act.harming(freed, Broken(arm))


def _limb(act: Act) -> Item:
    return next(art for art in act.me.sheet.arts if art.skill == MOVES[act.action.verb].art)


def injuring_strike(dice: Dice, act: Act) -> Outcome:
    injury = _STRIKE_INJURIES[act.action.verb][act.action.text("aim") == "head"]
    dice.note(MOVES[act.action.verb].rule, "One attack, which adds {} if it hits.", injury)
    return attacks.resolve(dice, act, _limb(act), injury)


def flying_kick(dice: Dice, act: Act) -> Outcome:
    outcome = attacks.resolve(dice, turns.with_turn(act, rooted=True), _limb(act))
    if not outcome.harms:
        return outcome
    dice.note("red.flying-kick", "{} is knocked prone.", act.foe.name)
    return outcome._replace(foe=outcome.foe._replace(prone=True), effects=(*outcome.effects, "prone"))


def refuse_get_up(act: Act) -> Refusal | None:
    if not act.me.stance.prone:
        return Refusal(f"{act.me.name} is not prone", "red.prone")
    return turns.refuse_action(act)


def get_up(dice: Dice, act: Act) -> Outcome:
    """Anyone with a form tries Recovery, as failing it costs nothing."""
    arts = act.me.sheet.arts
    dice.note("red.prone", "{} gets up.", act.me.name)
    act = act.with_stance(act.me.stance._replace(prone=False))
    if arts and _passes(dice, act, arts[0].skill, "red.recovery", act.rules.recovery_dv):
        dice.note("red.recovery", "Recovery: the Action is not spent.")
        return act.done("Recovery")
    return turns.with_turn(act, acted=True).done()
