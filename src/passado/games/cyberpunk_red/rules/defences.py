"""How a target answers: dodging, resisting, a shield, or a Human Shield."""

from typing import Literal

from passado.core import Dice, Landing, Phrase, Refusal
from passado.games.cyberpunk_red.rules import checks, hands
from passado.games.cyberpunk_red.rules.damage import in_full
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Act, Hit, Item, Outcome, Sheet, Stance, Terms, View

Threat = Literal["", "melee", "ranged", "blast", "fire", "grab"]
"""What an action asks of its target's defence. "fire" is Suppressive Fire."""

EVADE, RESIST, BLOCK, NONE = Phrase("evade"), Phrase("resist"), Phrase("block"), Phrase("none")


def offered(stance: Stance, threat: Threat) -> list[Phrase]:
    if threat in ("grab", "fire"):
        return [RESIST]
    if threat == "blast":
        return [EVADE]
    blocks = [BLOCK] if stance.human_shield or _shields(stance) else []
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
    if threat == "fire":
        return None if verb == "resist" else Refusal("Suppressive Fire is resisted", "red.suppress")
    if verb == "block":
        return _refuse_block(act, threat)
    if verb == "resist":
        return Refusal("only a Grab is resisted; an attack is evaded or blocked", "red.attack")
    return refuse_dodging(act.rules, foe, ranged=threat != "melee")


def refuse_dodging(rules: Rules, who: View, ranged: bool) -> Refusal | None:
    if not who.form.can_dodge:
        return Refusal(f"{who.name} has lost a leg, and cannot dodge", "red.no-defence")
    if not ranged or "reflex_co_processor" in who.sheet.gear:
        return None
    ref = who.sheet.in_armor(who.sheet.ref) + sum(
        term.value for term in checks.drugs_on_ref(who.sheet, who.stance)
    )
    if ref < (needed := rules.dodge_shots_ref):
        return Refusal(f"{who.name} has REF {ref}, and needs {needed} to dodge that", "red.dodge-ranged")
    return None


def evasion(sheet: Sheet, modifiers: Terms) -> checks.Check:
    base = (*checks.stat(sheet, "DEX", "red.attack"), checks.skill(sheet, "evasion", "red.attack"))
    return checks.Check(checks.Roll("Evasion"), base + modifiers)


def _shields(stance: Stance) -> list[Item]:
    return [item for item in stance.in_hand if item.is_shield and item.hp]


def _refuse_block(act: Act, threat: Threat) -> Refusal | None:
    foe, name = act.foe, act.defence.item
    if threat == "blast":
        return Refusal("a blast cannot be blocked", "red.explosives")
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
    damage = in_full(dice, hit)
    dented = shield._replace(hp=max(0, shield.hp - damage))
    dice.note("red.block", "The {} takes all {}: its HP {} -> {}.", shield.name, damage, shield.hp, dented.hp)
    effects = ("blocked",) if dented.hp else ("blocked", "shield destroyed")
    return outcome._replace(foe=stance.with_hand(stance.hands.index(shield), dented), effects=effects)
