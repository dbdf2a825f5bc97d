"""All that a fighter can be built from."""

from collections.abc import Iterator
from typing import Any

from passado.core import Upgrade
from passado.games.eclipse_phase.rules.prices import price
from passado.games.eclipse_phase.rules.weapons import Weapon, forge, hands_filled
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.spec import MODS, MOST_WEAPONS, SHAPES, SIZES, WeaponSpec
from passado.games.eclipse_phase.state import Sheet
from passado.games.eclipse_phase.upgrades import CURRENCY

LIGHT_ARMOR, HEAVY_ARMOR = 10, 13
HANDS = 2


def wares(rules: Rules, sheet: Sheet) -> Iterator[Upgrade]:
    spec, kit, weapons = sheet.spec, rules.kit, list(sheet.weapons.values())
    if not weapons:
        yield from _leads(rules, sheet)
    elif weapons[0].size:
        yield from _for_lead(rules, sheet, weapons[0])
        if len(weapons) < MOST_WEAPONS:
            yield from _extras(rules, sheet, weapons)
    if (speed := spec.speed + 1) <= 3:
        yield Upgrade(
            f"Speed {speed}", kit.speed_2 if speed == 2 else kit.speed_3, CURRENCY, {"speed": speed}
        )
    suits = ("Light", LIGHT_ARMOR, kit.light_armor), ("Heavy", HEAVY_ARMOR, kit.heavy_armor)
    for weight, armor, cost in suits:
        if spec.armor.kinetic < armor:
            changes = {"armor.energy": armor, "armor.kinetic": armor}
            yield Upgrade(f"{weight} armour", cost, CURRENCY, changes)
    if spec.armor.energy and not spec.armor.shockproof:
        yield Upgrade("Shock-proofing", kit.shockproof, CURRENCY, {"armor.shockproof": True})


def _leads(rules: Rules, sheet: Sheet) -> Iterator[Upgrade]:
    shape = max(SHAPES, key=lambda field: getattr(sheet.spec.melee, field))
    for size in SIZES:
        yield _weapon(rules, f"{size.title()} weapon", 1, size=size, form=shape)
    for implant in "claws", "cyberclaws":
        yield _weapon(rules, implant.title(), 1, implant=implant, count=HANDS)


def _for_lead(rules: Rules, sheet: Sheet, lead: Weapon) -> Iterator[Upgrade]:
    for mod in MODS:
        if mod not in lead.mods and not (mod == "flex" and lead.implant):
            mods = [*lead.spec.mods, mod]
            modified = forge(rules, lead.spec.model_copy(update={"mods": mods}), lead.name)
            cost = price(rules, modified) - price(rules, lead)
            yield Upgrade(mod.capitalize(), cost, CURRENCY, {"weapons.1.mods": mods})
    field = max(lead.fields, key=lambda field: getattr(sheet.spec.melee, field))
    niche = lead.shape if field == lead.size else lead.size
    if niche and getattr(sheet.spec.specialties, field) is None:
        yield Upgrade("Specialty", rules.kit.specialty, CURRENCY, {f"specialties.{field}": niche})


def _extras(rules: Rules, sheet: Sheet, weapons: list[Weapon]) -> Iterator[Upgrade]:
    """An extra weapon lends its bonus and none of its damage, so the cheapest will do."""
    lead, place = weapons[0], len(weapons) + 1
    knife = {"size": "light", "form": lead.shape, "held": True}
    # Claws take up the hands that they are in.
    if hands_filled(weapons) + HANDS * bool(lead.implant) < sheet.hands:
        yield _weapon(rules, "Off-hand knife", place, **knife)
    if lead.count <= HANDS and not any(weapon.implant for weapon in weapons[1:]):
        yield _weapon(rules, "Foot claws", place, implant="claws", count=2, held=True)
    if sheet.spec.arms == HANDS:
        name, cost, _, changes = _weapon(rules, "Two more arms with knives", place, count=2, **knife)
        yield Upgrade(name, cost + rules.kit.arms, CURRENCY, {**changes, "arms": HANDS + 2})


def _weapon(rules: Rules, name: str, place: int, **fields: Any) -> Upgrade:
    cost = price(rules, forge(rules, WeaponSpec.model_construct(**fields), name))
    given = {f"weapons.{place}.{key}": value for key, value in fields.items() if value is not None}
    return Upgrade(name, cost, CURRENCY, given)
