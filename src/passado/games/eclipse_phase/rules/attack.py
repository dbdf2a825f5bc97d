"""One attack, from its declaration to the harm that it does."""

from typing import NamedTuple

from passado.core import Dice, Landing, Modifier, Outcome, Phrase, Pool
from passado.games.eclipse_phase.rules import damage, declaration, movement, shooting, skills, targets
from passado.games.eclipse_phase.rules.d100 import Side, Thrown, capped, opposed, passes, throw
from passado.games.eclipse_phase.rules.damage import Hit
from passado.games.eclipse_phase.rules.declaration import Attack
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import (
    Act,
    Harm,
    Result,
    Stance,
    Toll,
    View,
    excluding,
    in_hand,
    including,
)


class Setup(NamedTuple):
    """An attack up to the moment that dice are rolled."""

    attack: Attack
    attacker: Side
    defender: Side | None
    me: Stance
    foe: Stance


class Clash(NamedTuple):
    """An opposed test, cut down to what matters afterwards."""

    landing: Landing
    hit: Hit | None
    effects: tuple[str, ...]
    moxie: tuple[bool, bool]


def resolve(dice: Dice, act: Act, defence: Phrase) -> Result:
    attack, attacker, defender, me, foe = dice.step(_set_up, act, defence)
    landing, hit, effects, moxie = dice.step(clash, act.rules, attacker, defender, attack.verb == "knockdown")
    outcome: Result = Outcome(landing, spend_moxie(me, moxie[0]), spend_moxie(foe, moxie[1]), (), effects)
    if hit is None:
        return outcome
    if attack.verb == "knockdown":
        outcome = _knock_down(dice, act, hit, outcome)
    elif attack.verb == "subdue":
        outcome = _subdue(dice, act, hit, outcome)
    elif attack.called and hit.excellent:
        outcome = _called_shot(dice, act, attack, outcome)
    harm = _harm(dice, act, attack, hit, outcome.foe)
    if attack.weapon.spec.canister and attack.weapon.name not in me.emptied:
        outcome, harm = _canister(dice, act, attack, outcome, harm)
    if harm is None:
        return outcome
    harms: tuple[tuple[str, Harm | Toll], ...] = ((act.foe.name, harm),)
    if "render" in attack.weapon.mods and attack.verb != "touch":
        harms += ((act.foe.name, Toll.RENDER),)
    return Outcome(landing, outcome.me, outcome.foe, harms, outcome.effects)


def _set_up(dice: Dice, act: Act, defence: Phrase) -> Setup:
    rules, attack = act.rules, declaration.declare(act)
    if act.action.get("bonus") and not attack.shot and not declaration.bonus_sizes(rules, attack):
        dice.note("ep.size-bonus", "{} gives no size bonus here.", attack.weapon.name)
    target = targets.attack_target(dice, rules, act, attack)
    paid = declaration.pay(act, attack)
    if attack.shot:
        paid = shooting.fired(dice, act, attack.weapon, paid)
    if attack.charge and movement.is_placed(act):
        paid = movement.charged(dice, act, paid)
    attacker, me = side(act.me.name, paid, act.action, target)
    if defence.verb == "none":
        return Setup(attack, attacker, None, me, act.foe.stance)
    target = targets.defence_target(dice, rules, act, attack, defence)
    defender, foe = side(act.foe.name, act.foe.stance, defence, target)
    return Setup(attack, attacker, defender, me, foe)


def side(name: str, stance: Stance, phrase: Phrase, target: int) -> tuple[Side, Stance]:
    """One point of Moxie to a roll: whoever declares it beforehand has none to spend afterwards."""
    declared = phrase.get("moxie") is True
    if declared or not stance.moxie:
        return Side(target), spend_moxie(stance, declared)
    return Side(target, name, phrase.text("spend")), stance


def spend_moxie(stance: Stance, spent: bool) -> Stance:
    return stance._replace(moxie=stance.moxie - 1) if spent else stance


def clash(dice: Dice, rules: Rules, attacker: Side, defender: Side | None, pushes: bool) -> Clash:
    return dice.chain((throw, rules, attacker, defender is None), (_answered, rules, defender, pushes))


def _answered(dice: Dice, rules: Rules, defender: Side | None, pushes: bool, thrown: Thrown) -> Clash:
    landing, roll, effects, moxie = opposed(dice, thrown, defender)
    if landing is not Landing.HIT:
        return Clash(landing, None, effects, moxie)
    margin = roll.margin(rules)
    hit = Hit(roll.critical, margin >= rules.margins.excellent, margin >= rules.margins.exceptional)
    dice.note("ep.margin", "Margin of success {}{}.", margin, ": an Excellent Success" * hit.excellent)
    if pushes:
        dice.note("ep.knockdown-attack", "The target is pushed back {} m.", margin // 10)
    return Clash(landing, hit, ("critical",) * hit.critical, moxie)


def _harm(dice: Dice, act: Act, attack: Attack, hit: Hit, foe: Stance) -> Harm | None:
    weapon = attack.weapon
    if attack.verb == "touch":
        dice.note("ep.touch", "A touch does no damage.")
        return Harm(Pool(), bypass="direct", core_shock=True) if weapon.spec.shock else None
    if attack.verb in ("knockdown", "subdue") and not hit.critical:
        return None
    if attack.verb == "subdue":
        question = "A critical subdual may also do damage. Hurt the target?"
        if dice.choose(act.me.name, question, ("hurt", "spare")) == "spare":
            return None
    if act.foe.sheet.swarm:
        lit = weapon.name in act.me.stance.plasma_on or not act.scene.in_fight
        return damage.harm_to_swarm(dice, act.rules, attack, lit and "plasma-sheath" in weapon.mods)
    harm = dice.step(damage.harm_of, act.rules, act.me.sheet, attack, hit)
    return harm._replace(floors=False) if foe.prone else harm


def _knock_down(dice: Dice, act: Act, hit: Hit, outcome: Result) -> Result:
    if not hit.excellent:
        dice.note("ep.knockdown-attack", "It takes an Excellent Success to floor {}.", act.foe.name)
        return outcome
    dice.note("ep.knockdown-attack", "{} is knocked down.", act.foe.name)
    return outcome._replace(foe=outcome.foe._replace(prone=True), effects=(*outcome.effects, "knocked down"))


def _subdue(dice: Dice, act: Act, hit: Hit, outcome: Result) -> Result:
    if not hit.excellent:
        dice.note("ep.subdual", "It takes an Excellent Success to hold {}.", act.foe.name)
        return outcome
    dice.note("ep.subdual", "{} is held, and can do nothing but try to escape.", act.foe.name)
    return outcome._replace(
        me=outcome.me._replace(holding=act.foe.name),
        foe=subdued(outcome.foe, act.me.name),
        effects=(*outcome.effects, "held"),
    )


def subdued(stance: Stance, holder: str) -> Stance:
    return stance._replace(held_by=holder, holding="", feint_on="", aim_on="", full_defence=False)


def _called_shot(dice: Dice, act: Act, attack: Attack, outcome: Result) -> Result:
    if attack.called == "spot":
        dice.note("ep.called-shot", "It lands on the chosen spot, to whatever effect the GM rules.")
        return outcome._replace(effects=(*outcome.effects, "hit the spot"))
    if attack.called == "disarm" and not dice.step(_keeps_weapon, act.rules, act.foe):
        name = next(weapon.name for weapon in in_hand(act.foe) if not weapon.implant)
        dice.note("ep.disarm", "{} drops {}.", act.foe.name, name)
        return outcome._replace(
            foe=let_fall(act.foe._replace(stance=outcome.foe), name), effects=(*outcome.effects, "disarmed")
        )
    return outcome


def _keeps_weapon(dice: Dice, rules: Rules, foe: View) -> bool:
    modifiers = (Modifier(rules.modifiers.keep_weapon, "disarm", "ep.disarm"), *skills.condition(rules, foe))
    target = dice.add(
        "Grip target number", skills.strength(foe.sheet, "ep.disarm"), *capped(rules, modifiers)
    )
    return dice.step(passes, "grip", target)


def let_fall(view: View, name: str) -> Stance:
    stance = view.stance
    return stance._replace(
        in_hand=excluding(stance.in_hand, name), dropped=including(view.sheet, stance.dropped, name)
    )


def _canister(
    dice: Dice, act: Act, attack: Attack, outcome: Result, harm: Harm | None
) -> tuple[Result, Harm | None]:
    weapon = attack.weapon
    payload = weapon.spec.payload or "a dose of the GM's choosing"
    dice.note("ep.canister", "{} holds {}, released on {}.", weapon.name, payload, weapon.spec.canister)
    if weapon.spec.canister == "damage":
        return outcome, harm and harm._replace(canister=weapon.name)
    me = outcome.me._replace(emptied=including(act.me.sheet, outcome.me.emptied, weapon.name))
    return outcome._replace(me=me, effects=(*outcome.effects, "dosed")), harm
