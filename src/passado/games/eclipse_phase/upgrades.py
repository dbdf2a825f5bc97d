"""What a fighter could buy next: another size, a modification, or an extra weapon."""

from collections.abc import Iterator
from typing import Any

from passado.core import Upgrade
from passado.games.eclipse_phase.enlisting import first_in_hand
from passado.games.eclipse_phase.rules.prices import price
from passado.games.eclipse_phase.rules.weapons import Weapon, forge, hands_filled
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.spec import MODS, MOST_PIECES, MOST_WEAPONS, SHAPES, SIZES, WeaponSpec
from passado.games.eclipse_phase.state import Sheet

CURRENCY = "credits"


def upgrades(rules: Rules, sheet: Sheet) -> Iterator[Upgrade]:
    held = [sheet.weapons[name] for name in first_in_hand(sheet.weapons)]
    free = sheet.hands - hands_filled(held)
    for place, weapon in enumerate(sheet.weapons.values(), 1):
        if (weapon in held or weapon.implant) and not weapon.gun:
            yield from _improvements(rules, weapon, f"weapons.{place}", free)
    if len(sheet.weapons) < MOST_WEAPONS:
        yield from _additions(rules, sheet, held, free)


def _improvements(rules: Rules, weapon: Weapon, path: str, free: int) -> Iterator[Upgrade]:
    def changed(**fields: Any) -> Weapon:
        return forge(rules, weapon.spec.model_copy(update=fields), weapon.name)

    owned = price(rules, weapon)
    for mod in MODS:
        if mod not in weapon.mods and not (mod == "flex" and weapon.implant):
            mods = [*weapon.spec.mods, mod]
            cost = price(rules, changed(mods=mods)) - owned
            yield Upgrade(f"{mod.capitalize()} on {weapon.name}", cost, CURRENCY, {f"{path}.mods": mods})
    for size in SIZES:
        if weapon.size not in (None, size) and not weapon.implant:
            # Another size is another weapon, so its modifications are bought again.
            other = changed(size=size, hands=None, reach=None)
            if hands_filled([other]) <= free + hands_filled([weapon]):
                changes = {f"{path}.size": size, f"{path}.hands": other.hands, f"{path}.reach": None}
                yield Upgrade(
                    f"a {size.title()} {weapon.name} instead", price(rules, other), CURRENCY, changes
                )
    more = rules.implants.limbs if weapon.implant else 1
    room = weapon.count + more <= MOST_PIECES and weapon.hands <= free
    if room and weapon.implant != "natural" and not weapon.spec.set:
        cost = price(rules, changed(count=weapon.count + more)) - owned
        name = f"{weapon.name} in {more} more limbs" if weapon.implant else f"another {weapon.name}"
        yield Upgrade(name, cost, CURRENCY, {f"{path}.count": weapon.count + more})


def _additions(rules: Rules, sheet: Sheet, held: list[Weapon], free: int) -> Iterator[Upgrade]:
    shape = max(SHAPES, key=lambda field: getattr(sheet.spec.melee, field))
    sizes = SIZES[:1] if any(not weapon.gun for weapon in held) else SIZES
    wares: dict[str, dict[str, Any]] = {
        f"a plain {size.title()} weapon in a free hand": {"size": size, "form": shape} for size in sizes
    }
    if not any(weapon.implant == "cyberclaws" for weapon in sheet.weapons.values()):
        wares["cyberclaws"] = {"implant": "cyberclaws", "count": min(rules.implants.limbs, MOST_PIECES)}
    path = f"weapons.{len(sheet.weapons) + 1}"
    for name, fields in wares.items():
        weapon = forge(rules, WeaponSpec.model_construct(**fields), name)
        if weapon.hands <= free:
            changes = {f"{path}.{key}": value for key, value in (fields | {"held": True}).items()}
            yield Upgrade(name, price(rules, weapon), CURRENCY, changes)
