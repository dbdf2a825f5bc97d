"""What a fighter could buy or learn next."""

from collections.abc import Iterator
from typing import Any

from passado.core import Upgrade
from passado.games.cyberpunk_red.rules import gear
from passado.games.cyberpunk_red.rules.gear import title
from passado.games.cyberpunk_red.spec import HIGHEST_LEVEL, MOST_ITEMS, RedFighter, WeaponSpec
from passado.games.cyberpunk_red.state import ARTS, Sheet

EUROBUCKS, POINTS = "eb", "IP"
POINTS_PER_LEVEL = 20
SHIELD_PRICE = 100
USUAL_RANK = 6

_TWICE_THE_COST = (*ARTS, "autofire", "heavy_weapons")
_NEW_LOADOUT = {"state.in_hand": None, "state.stowed": None, "state.dropped": None}


def upgrades(spec: RedFighter, sheet: Sheet) -> Iterator[Upgrade]:
    yield from _skills(spec, sheet)
    yield from _armor(sheet)
    if len(spec.weapons) < MOST_ITEMS:
        yield from _weapons(spec, sheet)
    if len(spec.gear) < MOST_ITEMS:
        yield from _implants(spec, sheet)


def wares(spec: RedFighter, sheet: Sheet) -> Iterator[Upgrade]:
    """One weapon, one suit of armour and one form; and any implants, a shield, and levels in skills."""
    yield from _quality(spec.weapons[0]) if spec.weapons else _first_weapons()
    if not (spec.armor.body or spec.armor.head):
        for name, armor in gear.ARMOR.items():
            if armor.price:
                yield Upgrade(
                    title(name), 2 * armor.price, EUROBUCKS, {"armor.body": name, "armor.head": name}
                )
    if not spec.shields:
        yield Upgrade("Shield", SHIELD_PRICE, EUROBUCKS, {"shields": [{}]})
    if len(spec.gear) < MOST_ITEMS:
        yield from _implants(spec, sheet)
    for skill in "melee_weapon", "brawling", "evasion":
        if (level := getattr(spec.skills, skill) + 1) <= HIGHEST_LEVEL:
            yield Upgrade(f"{title(skill)} +1", POINTS_PER_LEVEL * level, POINTS, {f"skills.{skill}": level})
    # A first rank is of no use to someone who already fights well, so a form is learnt up to their Brawling.
    rank = max(1, min(spec.skills.brawling, USUAL_RANK))
    for art in () if sheet.arts else ARTS[:-1]:
        cost = POINTS_PER_LEVEL * rank * (rank + 1)
        yield Upgrade(f"{title(art)} {rank}", cost, POINTS, {f"skills.{art}": rank})


def _first_weapons() -> Iterator[Upgrade]:
    for kind, price in gear.WEAPON_PRICES["standard"].items():
        yield Upgrade(f"{title(kind)} weapon", price, EUROBUCKS, {"weapons": [{"class": kind}]})
    for name, model in gear.MODELS.items():
        if model.price:
            yield Upgrade(title(name), model.price, EUROBUCKS, {"weapons": [{"model": name}]})


def _quality(weapon: WeaponSpec) -> Iterator[Upgrade]:
    standard, excellent = (gear.WEAPON_PRICES[quality] for quality in ("standard", "excellent"))
    if weapon.kind and weapon.kind in standard and weapon.quality == "standard" and not weapon.model:
        more = excellent[weapon.kind] - standard[weapon.kind]
        yield Upgrade("Excellent quality", more, EUROBUCKS, {"weapons.1.quality": "excellent"})


def _skills(spec: RedFighter, sheet: Sheet) -> Iterator[Upgrade]:
    """The skills that the fighter uses, and a first form for one who has none."""
    used = [weapon.skill for weapon in sheet.weapons if weapon.name not in sheet.trained]
    used += ["autofire"] * any(weapon.autofire for weapon in sheet.weapons)
    forms = [art.skill for art in sheet.arts] or ["karate"]
    for skill in dict.fromkeys([*used, "brawling", "evasion", *forms]):
        if (level := getattr(spec.skills, skill) + 1) <= HIGHEST_LEVEL:
            cost = POINTS_PER_LEVEL * level * (2 if skill in _TWICE_THE_COST else 1)
            yield Upgrade(f"{title(skill)} {level}", cost, POINTS, {f"skills.{skill}": level})


def _armor(sheet: Sheet) -> Iterator[Upgrade]:
    """Only an aimed attack hits the head, so no helmet is listed that would hamper every other roll."""
    for place, worn in ("body", sheet.sp_body), ("head", sheet.sp_head):
        for name, armor in gear.ARMOR.items():
            if armor.price and armor.sp > worn and (place == "body" or armor.penalty <= sheet.armor_penalty):
                changes = {f"armor.{place}": name, f"state.sp_{place}": None}
                yield Upgrade(f"{title(name)} ({place})", armor.price, EUROBUCKS, changes)


def _weapons(spec: RedFighter, sheet: Sheet) -> Iterator[Upgrade]:
    """A new weapon takes the place of the melee weapon in hand, or else is stowed beside the gun in hand.

    None does less damage than one that the fighter owns.
    """
    owned = [weapon for weapon in sheet.weapons if weapon.is_melee]
    first = sheet.weapons[0] if sheet.weapons and sheet.weapons[0].is_melee else None
    listed = [weapon.document() for weapon in spec.weapons]
    kept = [weapon | {"held": False} for weapon in listed[bool(first and not first.built_in) :]]
    ranks = list(gear.WEAPON_PRICES["standard"])
    least = max((ranks.index(weapon.kind) for weapon in owned), default=0)

    def bought(name: str, price: int, fields: dict[str, Any]) -> Upgrade:
        weapons = [*listed, fields] if listed and not first else [fields, *kept]
        return Upgrade(name, price, EUROBUCKS, {"weapons": weapons, **_NEW_LOADOUT})

    for quality, prices in gear.WEAPON_PRICES.items():
        for kind in ranks[least:]:
            if any(weapon.kind == kind and weapon.quality in (quality, "excellent") for weapon in owned):
                continue
            same = first and first.kind == kind
            name = f"{'excellent ' * (quality == 'excellent')}{kind.replace('_', ' ')} weapon"
            grip = {"hands": first.hands} if first and same and not first.built_in else {}
            yield bought(
                name.capitalize(), prices[kind], {"name": name, "class": kind, "quality": quality, **grip}
            )
    for name, model in gear.MODELS.items():
        new = all(weapon.model != name for weapon in spec.weapons)
        if model.price and new and ranks.index(model.fields["class"]) >= least:
            yield bought(title(name), model.price, {"model": name})


def _implants(spec: RedFighter, sheet: Sheet) -> Iterator[Upgrade]:
    if not spec.cyberarm:
        yield Upgrade("Cyberarm", gear.CYBERARM_PRICE, EUROBUCKS, {"cyberarm": True})
    for name, item in gear.GEAR.items():
        helps = (
            item.sp > min(sheet.sp_body, sheet.sp_head)
            or item.frame > sheet.save_body
            or (item.painless and not sheet.painless)
            or (name == "grafted_muscle" and sheet.save_body < gear.GRAFT_LIMIT)
        )
        if item.price and helps:
            yield Upgrade(title(name), item.price, EUROBUCKS, {"gear": [*spec.gear, name]})
