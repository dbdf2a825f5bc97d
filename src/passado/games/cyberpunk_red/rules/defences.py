"""How a target answers: dodging, resisting, a shield, or a Human Shield."""

from typing import Literal

from passado.core import Dice, Landing, Phrase, Refusal
from passado.games.cyberpunk_red.rules import checks, hands
from passado.games.cyberpunk_red.rules.injuries import INJURIES
from passado.games.cyberpunk_red.state import Act, Hit, Item, Outcome, Stance

Threat = Literal["", "melee", "ranged", "grab"]
"""What an action asks of its target's defence."""

EVADE, RESIST, BLOCK, NONE = Phrase("evade"), Phrase("resist"), Phrase("block"), Phrase("none")


def offered(stance: Stance, threat: Threat, may_block: bool) -> list[Phrase]:
    if threat == "grab":
        return [RESIST]
    blocks = [BLOCK] if may_block and (stance.human_shield or _shields(stance)) else []
    # A shot that is not dodged must still beat its DV, which may be the harder mark.
    return {"melee": [EVADE, *blocks], "ranged": [EVADE, *blocks, NONE]}.get(threat, [])


def refuse(act: Act, threat: Threat) -> Refusal | None:
    foe, verb = act.foe, act.defence.verb
    if verb == "none":
        return None
    if not threat:
        return Refusal(f"there is no defence against {act.action.verb}", "red.no-defence")
    if checks.is_out(foe):
        return Refusal(f"{foe.name} is out of the fight, and cannot defend", "red.no-defence")
    if threat == "grab":
        return Refusal("a Grab cannot be blocked", "red.block") if verb == "block" else None
    if verb == "block":
        return _refuse_block(act, threat)
    if verb == "resist":
        return Refusal("only a Grab is resisted; an attack is evaded or blocked", "red.attack")
    if any(INJURIES[injury].no_dodge for injury in foe.form.injuries):
        return Refusal(f"{foe.name} has lost a leg, and cannot dodge", "red.no-defence")
    ref, needed = foe.sheet.in_armor(foe.sheet.ref), act.rules.dodge_shots_ref
    if threat == "ranged" and ref < needed:
        return Refusal(f"{foe.name} has REF {ref}, and needs {needed} to dodge that", "red.dodge-ranged")
    return None


def evasion(act: Act) -> checks.Check:
    sheet = act.foe.sheet
    base = (*checks.stat(sheet, "DEX", "red.attack"), checks.skill(sheet, "evasion", "red.attack"))
    return checks.Check(checks.Roll("Evasion"), base + checks.defender_modifiers(act))


def _shields(stance: Stance) -> list[Item]:
    return [item for item in stance.in_hand if item.is_shield and item.hp]


def _refuse_block(act: Act, threat: Threat) -> Refusal | None:
    foe, name = act.foe, act.defence.item
    if hands.pick(_shields(foe.stance), name):
        return None
    if not foe.stance.human_shield:
        return hands.lacking(foe.name, _shields(foe.stance), name, "in hand to block with", "red.block")
    if threat == "melee" or act.action.text("aim") == "head" or foe.stance.holding == act.me.name:
        reason = "a Human Shield stops no melee attack, no shot aimed at the head, and none of its own"
        return Refusal(reason, "red.human-shield")
    return None


def block(dice: Dice, act: Act, hit: Hit) -> Outcome:
    """A shield takes the whole of a hit, and so does a Human Shield."""
    stance, outcome = act.foe.stance, act.failed(Landing.DEFENDED)
    shield = hands.pick(_shields(stance), act.defence.item)
    if not shield:
        dice.note("red.human-shield", "{} takes the hit in {}'s place.", stance.holding, act.foe.name)
        passed_on = hit._replace(aim="", item="", deflection=0)
        return outcome._replace(harms=((stance.holding, passed_on),), effects=("Human Shield hit",))
    damage = max(0, dice.total(hit.damage, "damage") + hit.spot_weakness)
    dented = shield._replace(hp=max(0, shield.hp - damage))
    dice.note("red.block", "The {} takes all {}: its HP {} -> {}.", shield.name, damage, shield.hp, dented.hp)
    effects = ("blocked",) if dented.hp else ("blocked", "shield destroyed")
    return outcome._replace(foe=stance.with_hand(stance.hands.index(shield), dented), effects=effects)
