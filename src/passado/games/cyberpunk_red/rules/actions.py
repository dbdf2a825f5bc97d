"""What all actions share: reach, the Action, LUCK, and a hand made free."""

from functools import reduce

from passado.core import Dice, Phrase, Refusal
from passado.games.cyberpunk_red.rules import attacks, defences, hands, turns
from passado.games.cyberpunk_red.rules.verbs import ACTIONS, Action
from passado.games.cyberpunk_red.state import EXPLOSIVES, Act, Item, Outcome, View


def refuse(act: Act) -> Refusal | None:
    action, me = ACTIONS[act.action.verb], act.me
    if action.verb.targeted and me.name == act.foe.name and not action.verb.friendly:
        return Refusal(f"{action.verb.name} needs someone else for a target", "red.attack")
    if action.verb.targeted and not action.beyond_reach and act.out_of_reach:
        return Refusal(f"{act.scene.distance:g} m is beyond the reach of {act.rules.reach} m", "red.reach")
    if act.action.words:
        if refusal := _refuse_luck(act, me, act.action) or _refuse_drop(act):
            return refusal
        act = _after_drop(act)
    return action.refuse(act) or (None if _is_free(action, act) else turns.refuse_action(act))


def threat(act: Act) -> defences.Threat:
    usual = ACTIONS[act.action.verb].threat
    if act.action.words and act.aims_at_cover:
        return ""
    weapon = attacks.source(act) if usual == "ranged" else None
    return "blast" if weapon and weapon.kind in EXPLOSIVES else usual


def refuse_defence(act: Act) -> Refusal | None:
    return defences.refuse(act, threat(act)) or _refuse_luck(act, act.foe, act.defence)


def exchange(dice: Dice, act: Act) -> Outcome:
    action = ACTIONS[act.action.verb]
    if act.action.words or act.defence.words:
        for item in _to_drop(act):
            dice.note("red.draw", "{} drops the {}.", act.me.name, item.name)
        me, phrase = _spend_luck(_after_drop(act).me, act.action)
        foe, defence = _spend_luck(act.foe, act.defence)
        act = act._replace(me=me, foe=foe, action=phrase, defence=defence)
    return action.do(dice, act if _is_free(action, act) else turns.with_turn(act, acted=True))


def blows(act: Act) -> int:
    return attacks.blows(act) if act.action.verb in attacks.VERBS else 1


def _is_free(action: Action, act: Act) -> bool:
    return action.free(act) if callable(action.free) else action.free


def _refuse_luck(act: Act, who: View, phrase: Phrase) -> Refusal | None:
    """An Action on its own repeats its phrase, so its later blows make do with the LUCK that is left."""
    most = who.stance.luck if act.scene.in_fight else who.sheet.luck
    return (
        Refusal(f"{who.name} has {most} LUCK to spend", "red.luck") if phrase.number("luck") > most else None
    )


def _spend_luck(who: View, phrase: Phrase) -> tuple[View, Phrase]:
    if not phrase.number("luck"):
        return who, phrase
    spent = min(phrase.number("luck"), who.stance.luck)
    return who._replace(stance=who.stance._replace(luck=who.stance.luck - spent)), phrase.saying(luck=spent)


def _refuse_drop(act: Act) -> Refusal | None:
    me, name = act.me, act.action.text("drop")
    if not name:
        return None
    if (items := _to_drop(act)) or name == hands.EVERYTHING:
        shield = any(item.is_shield for item in items)
        return Refusal("dropping a shield takes an Action of its own", "red.block") if shield else None
    repeated = not act.scene.in_fight and hands.pick(me.stance.dropped, name)
    return None if repeated else hands.lacking(me.name, me.stance.in_hand, name, "in hand", "red.draw")


def _to_drop(act: Act) -> list[Item]:
    if not (name := act.action.text("drop")):
        return []
    held = act.me.stance.in_hand
    if item := hands.pick(held, name):
        return [item]
    loose = (item for item in held if not item.is_shield and item.name != act.action.item)
    return list(loose) if name == hands.EVERYTHING else []


def _after_drop(act: Act) -> Act:
    items = _to_drop(act)
    return act.with_stance(reduce(hands.let_fall, items, act.me.stance)) if items else act
