"""Each verb's time, its refusals and its resolution; and what may be done against it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from passado.core import Dice, Landing, Outcome, Phrase, Refusal, line
from passado.games.eclipse_phase.rules import (
    attack,
    concealment,
    declaration,
    holds,
    movement,
    shooting,
    targets,
    turns,
)
from passado.games.eclipse_phase.rules.gear import HANDLINGS, drawing, drawn
from passado.games.eclipse_phase.rules.turns import COMPLEX, FREE, QUICK
from passado.games.eclipse_phase.state import Act, Result, View, helpless

ATTACKS = frozenset({"strike", "punch", "shoot", "knockdown", "subdue", "touch"})
_ANSWERS = {"escape": "melee", "conceal": "perception"}


class Move(NamedTuple):
    """Anything but an attack or a change of place, whose time depends on its words."""

    time: turns.Time
    refuse: Callable[[Act], Refusal | None]
    resolve: Callable[[Dice, Act, Phrase], Result]


def refuse(act: Act) -> Refusal | None:
    me, verb = act.me, act.action.verb
    if me.stance.incapacitated:
        return Refusal(f"{me.name} is incapacitated by Shock", "ep.shock")
    if me.stance.held_by and verb != "escape":
        return Refusal(f"{me.name} is held by {me.stance.held_by}, and can only escape", "ep.subdual")
    if refusal := _refuse_moxie(me, act.action):
        return refusal
    if verb in ATTACKS:
        return _refuse_draw(act) or declaration.refuse(drawn(act))
    if line.is_move(act.action):
        return movement.refuse(act)
    return MOVES[verb].refuse(act) or turns.refuse_time(act, MOVES[verb].time)


def resolve(dice: Dice, act: Act, defence: Phrase) -> Result:
    if act.action.verb in ATTACKS:
        if act.action.get("draw"):
            resolve(dice, drawing(act), defence)  # for its lines of working
        return attack.resolve(dice, drawn(act), defence)
    if line.is_move(act.action):
        return movement.move(dice, act)
    move = MOVES[act.action.verb]
    return move.resolve(dice, act._replace(me=act.me._replace(stance=turns.pay(act, move.time))), defence)


def defences(act: Act) -> tuple[Phrase, ...]:
    verb = act.action.verb
    if verb in ATTACKS:
        return targets.defences(act, declaration.declare(drawn(act)))
    return (Phrase(_ANSWERS[verb]),) if verb in _ANSWERS else ()


def refuse_defence(act: Act, defence: Phrase) -> Refusal | None:
    verb = act.action.verb
    if defence.verb == "none":
        return None
    if verb in ATTACKS:
        return targets.refuse_defence(act.foe, verb == "shoot", defence) or _refuse_moxie(act.foe, defence)
    if helpless(act.foe):
        return Refusal(f"{act.foe.name} is helpless", "ep.defence")
    if defence.verb != _ANSWERS.get(verb):
        return Refusal(f"the answer to {verb} is {_ANSWERS.get(verb, 'none')}", "ep.defence")
    return _refuse_moxie(act.foe, defence)


def reminders(act: Act) -> Iterator[str]:
    if act.action.verb == "strike":
        declared = declaration.declare(drawn(act))
        if "vibro" in declared.weapon.mods and not declared.sawing:
            yield "Vibro counts only when sawing; if the GM allows that here, add saw=true."
        elif act.action.get("saw") and not declared.sawing:
            yield f"Sawing adds nothing, as {declared.weapon.name} has no Vibro."
    is_unplaced = act.scene.distance is None and act.action.get("engaged") is None
    if act.action.verb == "shoot" and is_unplaced and act.rules.shooting.in_melee:
        yield "With no distance, the target is in reach: point-blank, and in melee. Add distance=N if not."
    if act.action.get("feint") == "complex" and not act.scene.in_fight:
        yield "This counts the feint as prepared; in a fight, that takes the whole phase before."


def _refuse_draw(act: Act) -> Refusal | None:
    if act.action.get("draw"):
        return refuse(drawing(act)) if act.action.item else Refusal("say which weapon to draw", "ep.draw")
    return Refusal("drop= goes with draw=true", "ep.draw") if act.action.get("drop") else None


def _refuse_moxie(view: View, phrase: Phrase) -> Refusal | None:
    if not view.stance.moxie and (
        phrase.verb == "go-first" or phrase.get("moxie") is True or phrase.get("spend")
    ):
        return Refusal(f"{view.name} has no Moxie left", "ep.moxie")
    return None


def _prepare(dice: Dice, act: Act, defence: Phrase) -> Result:
    dice.note(
        "ep.feint-prepared", "{} prepares a feint against {} for the next phase.", act.me.name, act.foe.name
    )
    return Outcome(Landing.HIT, act.me.stance._replace(feint_on=act.foe.name), act.foe.stance)


def _full_defence(dice: Dice, act: Act, defence: Phrase) -> Result:
    bonus = act.rules.modifiers.full_defence
    dice.note("ep.full-defence", "{} defends at {:+} until their next phase.", act.me.name, bonus)
    return Outcome(Landing.HIT, act.me.stance._replace(full_defence=True), act.foe.stance)


def _refuse_get_up(act: Act) -> Refusal | None:
    return None if act.me.stance.prone else Refusal(f"{act.me.name} is not prone", "ep.position")


def _get_up(dice: Dice, act: Act, defence: Phrase) -> Result:
    dice.note("ep.position", "{} stands up.", act.me.name)
    return Outcome(Landing.HIT, act.me.stance._replace(prone=False), act.foe.stance)


def _refuse_go_first(act: Act) -> Refusal | None:
    return (
        Refusal(f"{act.me.name} is going first already", "ep.moxie") if act.me.stance.will_go_first else None
    )


def _go_first(dice: Dice, act: Act, defence: Phrase) -> Result:
    dice.note("ep.moxie", "{} spends Moxie to act first in the next Action Turn.", act.me.name)
    return Outcome(
        Landing.HIT, attack.spend_moxie(act.me.stance, True)._replace(will_go_first=True), act.foe.stance
    )


MOVES = {
    "prepare": Move(COMPLEX, lambda act: None, _prepare),
    "aim": Move(COMPLEX, shooting.refuse_taking_aim, shooting.take_aim),
    "reload": Move(COMPLEX, shooting.refuse_reload, shooting.reload),
    "take-cover": Move(QUICK, shooting.refuse_take_cover, shooting.take_cover),
    "full-defence": Move(COMPLEX, lambda act: None, _full_defence),
    "escape": Move(COMPLEX, holds.refuse_escape, holds.escape),
    "conceal": Move(COMPLEX, concealment.refuse, concealment.conceal),
    "get-up": Move(QUICK, _refuse_get_up, _get_up),
    "release": Move(FREE, holds.refuse_release, holds.release),
    "go-first": Move(FREE, _refuse_go_first, _go_first),
    **{verb: Move(FREE if verb == "drop" else QUICK, h.refuse, h.resolve) for verb, h in HANDLINGS.items()},
}
