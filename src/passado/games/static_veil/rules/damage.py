"""Armour, Health and wounds."""

from passado.core import BadInput, Dice, Modifier, Pool, Suffering, find, replaceable, suggest
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.spec import LOCATIONS
from passado.games.static_veil.state import Body, Form, Harm, Sheet


def form(rules: Rules, body: Body) -> Form:
    if body.health == 0 or body.unconscious:
        return Form(out=True)
    for name, band in reversed(vars(rules.wounds).items()):
        if body.health <= band.health:
            return Form(band.penalty, name)
    return Form()


def wound_penalty(form: Form) -> Modifier:
    return Modifier(form.penalty, f"{form.wounds} wounds", "veil.wounds")


def how_out(body: Body) -> str:
    return "Unconscious" if body.unconscious else "Incapacitated"


def dealt(dice: Dice, rules: Rules, sheet: Sheet, harm: Harm) -> int:
    damage = dice.total(harm.damage, "damage") if harm.damage.dice else harm.damage.flat
    if harm.through_armor:
        location = harm.location or "torso"
        shield = sheet.shield_armor if harm.shielded else 0
        damage = past_armor(
            dice, rules, damage, sheet.armor[location], shield, harm.penetration, harm.location
        )
    return max(0, damage)


def suffer(dice: Dice, rules: Rules, sheet: Sheet, body: Body, harm: Harm) -> Suffering[Body, None]:
    damage = dealt(dice, rules, sheet, harm)
    if not damage or body.health == 0:
        dice.note("veil.health", "No Health is lost; it stays at {}.", body.health)
        return Suffering(body)
    health = max(0, body.health - damage)
    dice.note("veil.health", "Health {} -> {}.", body.health, health)
    if health == 0:
        after = Body(0, unconscious=harm.nonlethal)
        dice.note(
            "veil.nonlethal" if harm.nonlethal else "veil.health", "{}, and out of the fight.", how_out(after)
        )
        return Suffering(after, effects=(how_out(after),))
    after = body._replace(health=health)
    if (now := form(rules, after)) != form(rules, body):
        dice.note("veil.wounds", "Wounds are now {}: {} to every test.", now.wounds, now.penalty)
    return Suffering(after)


@replaceable
def past_armor(
    dice: Dice, rules: Rules, damage: int, armor: int, shield: int, penetration: int, location: str
) -> int:
    """The damage that gets past Armor, and past Shield Armor if a block succeeded. It may be 0 or less."""
    if not armor and not shield:
        return damage
    pierced = min(penetration, armor + shield if rules.penetration == "armor_and_shield" else armor)
    unused = f" (of {penetration})" if pierced < penetration else ""
    return dice.add(
        "Damage after armour",
        Modifier(damage, "Damage", "veil.damage"),
        Modifier(-armor, f"{location.replace('_', ' ')} Armor".lstrip(), "veil.armor"),
        Modifier(-shield, "Shield Armor", "veil.shield"),
        Modifier(pierced, f"Armor Penetration{unused}", "veil.penetration"),
    )


def hazard(damage: Pool, armor: bool, where: str) -> Harm:
    location = find(where, LOCATIONS) if where else "torso"
    if location is None:
        raise BadInput(f'"{where[:40]}" is not a hit location; {suggest(where, LOCATIONS)}', "where")
    return Harm(damage, location=location, through_armor=armor)


def heal(sheet: Sheet, body: Body, amount: int) -> Body:
    """Any healing brings a fighter round."""
    return Body(min(sheet.health, body.health + amount)) if amount > 0 else body
