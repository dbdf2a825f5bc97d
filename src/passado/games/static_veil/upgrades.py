"""One step of each stat. The game has no prices, so every step costs the same."""

from collections.abc import Iterator
from typing import Any

from passado.core import BadInput, Pool, Upgrade
from passado.core.input.paths import with_value
from passado.games.static_veil.enlisting import enlist
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.spec import BONUS_DIE_SIZES, VeilFighter
from passado.games.static_veil.state import Sheet

SKILL_STEP = 5
TOUGHNESS = ("1d4", "1d6", "1d8", "1d10", "1d12", "2d8", "2d10", "2d12", "2d12+1d4", "2d12+1d8")

Step = tuple[str, str, Any]
"""A name, the path of a field, and its new value."""


def upgrades(rules: Rules, spec: VeilFighter) -> Iterator[Upgrade]:
    sheet, _, _ = enlist(rules, spec)
    for name, path, value in (*_stats(spec, sheet), *_gear(rules, spec, sheet)):
        if _within_limits(spec, path, value):
            yield Upgrade(name, 1, "step", {path: value})


def wares(rules: Rules, spec: VeilFighter) -> Iterator[Upgrade]:
    """With a weapon, a step of its own does all that one of Reach or Damage Modifier would."""
    twins = {"reach", "damage_modifier"} if spec.weapons else {"damage_modifier"}
    return (upgrade for upgrade in upgrades(rules, spec) if twins.isdisjoint(upgrade.changes))


def _stats(spec: VeilFighter, sheet: Sheet) -> Iterator[Step]:
    yield f"Melee +{SKILL_STEP}", "melee", spec.melee + SKILL_STEP
    yield f"Dodge +{SKILL_STEP}", "dodge", spec.dodge + SKILL_STEP
    yield "Reach +1", "reach", spec.reach + 1
    yield "Damage Modifier +1", "damage_modifier", spec.damage_modifier + 1
    yield "Health +1", "health", spec.health + 1
    yield "Initiative +1", "initiative", spec.initiative + 1
    yield "Action Points +1", "action_points", sheet.action_points + 1
    if tougher := next((d for d in TOUGHNESS if _spread(Pool.parse(d)) > _spread(spec.toughness)), None):
        yield f"Toughness {tougher}", "toughness", tougher


def _gear(rules: Rules, spec: VeilFighter, sheet: Sheet) -> Iterator[Step]:
    everywhere = {location: value + 1 for location, value in sheet.armor.items()}
    yield "Armor +1", "armor", spec.armor + 1 if isinstance(spec.armor, int) else everywhere
    if spec.shield:
        yield "Shield Armor +1", "shield.armor", spec.shield.armor + 1
        yield from _bigger("shield: Bonus Dice", "shield.dice", spec.shield.dice)
    if not spec.weapons:
        yield "unarmed: Damage +1", "unarmed.damage", sheet.unarmed.damage + 1
        yield from _bigger("unarmed: Bonus Dice", "unarmed.dice", spec.unarmed.dice)
    for place, (name, weapon) in enumerate(spec.named_weapons().items(), start=1):
        path = f"weapons.{place}"
        blank = 0 if rules.weapon_reach == "add" and not weapon.natural else spec.reach
        yield f"{name}: Damage +1", f"{path}.damage", weapon.damage + 1
        yield f"{name}: Armor Penetration +1", f"{path}.penetration", weapon.penetration + 1
        yield f"{name}: Reach +1", f"{path}.reach", (blank if weapon.reach is None else weapon.reach) + 1
        yield from _bigger(f"{name}: Bonus Dice", f"{path}.dice", weapon.dice)
        yield from _bigger(f"{name}: Parry Die", f"{path}.parry", weapon.parry)


def _bigger(name: str, path: str, pool: Pool) -> Iterator[Step]:
    """The smallest die grows by one size, and no die at all becomes a d4."""
    smallest, *others = sorted(pool.dice) or [0]
    if size := next((size for size in BONUS_DIE_SIZES if size > smallest), None):
        grown = Pool((*others, size))
        yield f"{name} {grown}", path, str(grown)


def _spread(pool: Pool) -> int:
    """Rises with the mean of a pool's Bonus Hits."""
    return sum(sides - 2 for sides in pool.dice)


def _within_limits(spec: VeilFighter, path: str, value: object) -> bool:
    try:
        VeilFighter.read(with_value(spec.document(), path, value))
    except BadInput:
        return False
    return True
