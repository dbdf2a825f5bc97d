"""What a hit does to a body: damage, wounds, the tests that they force, and healing."""

from passado.core import Dice, Standing, Suffering, replaceable
from passado.games.eclipse_phase.enlisting import felt_wounds
from passado.games.eclipse_phase.rules import damage, shock, skills
from passado.games.eclipse_phase.rules.d100 import capped, passes
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Body, Harm, Injury, Sheet, Shock, Stance, Toll, Upshot, View

NOTHING_MORE = Upshot()


def suffer(dice: Dice, rules: Rules, sheet: Sheet, body: Body, harm: Harm | Toll) -> Injury:
    if isinstance(harm, Toll):
        return _rend(dice, rules, body) if harm is Toll.RENDER else _bleed(dice, rules, sheet, body)
    armor = sheet.energy_armor if harm.energy else body.kinetic
    if harm.core_shock or harm.canister:
        return _suffer_with_payload(dice, rules, sheet, body, armor, harm)
    return dice.chain((_damage, rules, armor, harm), (_injure, rules, sheet, body, harm.floors, _jolt(harm)))


def _jolt(harm: Harm) -> Shock | None:
    """No Shock, or None while it is still to be tested for."""
    return None if "shock" in harm.mods else shock.NONE


def _suffer_with_payload(
    dice: Dice, rules: Rules, sheet: Sheet, body: Body, armor: int, harm: Harm
) -> Injury:
    """A hit from a core-book shock weapon, or from one whose canister waits for damage."""
    if harm.core_shock and not body.unconscious:
        dealt, jolt = dice.step(_shock_weapon_damage, rules, sheet, body, armor, harm)
        injury = dice.step(_injure, rules, sheet, body, harm.floors and not jolt.lingers, jolt, dealt)
    else:
        dealt = dice.step(_damage, rules, armor, harm)
        injury = dice.step(_injure, rules, sheet, body, harm.floors, _jolt(harm), dealt)
    if not (harm.canister and dealt):
        return injury
    dice.note("ep.canister", "The canister in {} empties into the target.", harm.canister)
    upshot = (injury.upshot or NOTHING_MORE)._replace(canister=harm.canister)
    return Suffering(injury.body, upshot, (*injury.effects, "dosed"))


def _bleed(dice: Dice, rules: Rules, sheet: Sheet, body: Body) -> Injury:
    bled, effects = _record(dice, sheet, body, rules.damage.bleeding, 0)
    return Suffering(bled, None, effects)


def _rend(dice: Dice, rules: Rules, body: Body) -> Injury:
    kinetic = dice.step(damage.rend, rules, body.kinetic) if body.kinetic else 0
    return Suffering(body._replace(kinetic=kinetic), None, ("armour torn",) * (kinetic < body.kinetic))


def _damage(dice: Dice, rules: Rules, armor: int, harm: Harm) -> int:
    dv = dice.step(damage.roll_dv, rules, harm)
    return damage.damage_dealt(dice, rules, dv, damage.effective_armor(dice, rules, armor, harm), harm)


def _shock_weapon_damage(
    dice: Dice, rules: Rules, sheet: Sheet, body: Body, armor: int, harm: Harm
) -> tuple[int, Shock]:
    """A core-book shock weapon needs only to hit, and passing the test halves its DV."""
    dv = dice.step(damage.roll_dv, rules, harm)
    jolt = dice.step(_resist_shock, rules, sheet, body)
    if jolt.turns and not jolt.lingers and dv > 0:
        dv = damage.reduced(dice, dv, 2, "Resisting the shock", "ep.core-shock")
    return damage.damage_dealt(dice, rules, dv, damage.effective_armor(dice, rules, armor, harm), harm), jolt


def _resist_shock(dice: Dice, rules: Rules, sheet: Sheet, before: Body) -> Shock:
    return shock.resist(dice, rules, sheet, before, skills.wound_penalty(rules, felt_wounds(sheet, before)))


def _injure(
    dice: Dice, rules: Rules, sheet: Sheet, before: Body, floors: bool, jolt: Shock | None, dealt: int
) -> Injury:
    """`jolt` is the result of the Shock test, or None if damage is to cause one."""
    body, floored = before, False
    effects: tuple[str, ...] = ()
    if dealt > 0:
        wounds = dice.step(wounds_dealt, rules, sheet, dealt)
        body, effects = _record(dice, sheet, before, dealt, wounds)
        tested = wounds > 0 and floors and rules.knockdown and not body.unconscious
        if tested and not dice.step(_withstand, rules, sheet, felt_wounds(sheet, body), "knockdown"):
            floored, effects = True, (*effects, "knocked down")
        tested = wounds > 1 and not body.unconscious
        if tested and not dice.step(_withstand, rules, sheet, felt_wounds(sheet, body), "unconsciousness"):
            body, effects = body._replace(unconscious=True), (*effects, "unconscious")
        if jolt is None and not body.unconscious:
            dice.note("ep.shock-mod", "The damage carries a Shock.")
            jolt = dice.step(_resist_shock, rules, sheet, before)
    if body.unconscious:
        return Suffering(body, None, effects)
    jolt = jolt or shock.NONE
    if jolt != shock.NONE:
        effects += ("shocked", "incapacitated") if jolt.incapacitated else ("shocked",)
    upshot = Upshot(floored or jolt.lingers, jolt)
    return Suffering(body, None if upshot == NOTHING_MORE else upshot, effects)


@replaceable
def wounds_dealt(dice: Dice, rules: Rules, sheet: Sheet, dealt: int) -> int:
    """The wounds from one hit that dealt this much damage. `sheet` is the target's."""
    if sheet.swarm:
        return 0
    wounds = dealt // sheet.wound_threshold
    dice.note("ep.wounds", "{} against Wound Threshold {}: wounds +{}.", dealt, sheet.wound_threshold, wounds)
    return wounds


def _record(dice: Dice, sheet: Sheet, before: Body, dealt: int, wounds: int) -> tuple[Body, tuple[str, ...]]:
    taken, durability = before.damage + dealt, sheet.spec.durability
    body = Body(taken, before.wounds + wounds, before.kinetic, before.unconscious or taken >= durability)
    dice.note("ep.durability", "Damage taken {} -> {}, of Durability {}.", before.damage, taken, durability)
    effects = ("wounded",) if wounds else ()
    if before.damage < sheet.death_rating <= taken:
        fate = "dead" if sheet.biological else "destroyed"
        dice.note("ep.durability", "That reaches Death Rating {}: {}.", sheet.death_rating, fate)
        return body, (*effects, fate)
    if body.unconscious and not before.unconscious:
        return body, (*effects, "unconscious" if sheet.biological else "disabled")
    return body, effects


def _withstand(dice: Dice, rules: Rules, sheet: Sheet, wounds: int, threat: str) -> bool:
    penalty = capped(rules, skills.wound_penalty(rules, wounds))
    target = dice.add(f"{threat.title()} target number", skills.strength(sheet, f"ep.{threat}"), *penalty)
    return dice.step(passes, threat, target)


def react(rules: Rules, me: View, upshot: Upshot | None) -> Stance:
    stance = me.stance
    if upshot is not None:
        stance = stance._replace(prone=stance.prone or upshot.floored)
        stance = shock.under(rules, stance, shock.renewed(stance.shock, upshot.shock))
    if me.form.standing >= Standing.OUT:
        stance = shock.under(rules, stance._replace(held_by=""), shock.NONE)
    if me.form.standing >= Standing.OUT or stance.incapacitated:
        stance = stance._replace(prone=True, holding="", feint_on="", full_defence=False)
    return stance


def heal(sheet: Sheet, body: Body, amount: int) -> Body:
    """Damage heals first; each Wound Threshold's worth beyond that closes a wound."""
    taken = max(0, body.damage - amount)
    wounds = max(0, body.wounds - max(0, amount - body.damage) // sheet.wound_threshold)
    out = taken >= sheet.spec.durability
    return Body(taken, wounds, body.kinetic, unconscious=out, stabilized=out)
