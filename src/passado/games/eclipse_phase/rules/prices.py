"""What weapons and their blueprints cost."""

from typing import get_args

from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Cost, Rules
from passado.games.eclipse_phase.state import divide_up

CATEGORIES: tuple[Cost, ...] = get_args(Cost)
_RANGES_START = (100, 500, 1500, 10_000)
"""The fewest credits that count as Low, Moderate, High and Expensive."""


def price(rules: Rules, weapon: Weapon) -> int:
    """Of all its pieces."""
    return _purchases(rules, weapon) * sum(_credits(rules, part) for part in _parts(rules, weapon))


def blueprint_price(rules: Rules, weapon: Weapon) -> int:
    """One blueprint makes any number of pieces."""
    parts = _parts(rules, weapon)
    if rules.blueprint == "raise_parts":
        return sum(_credits(rules, _raised(part)) for part in parts)
    item = sum(_credits(rules, part) for part in parts)
    if rules.blueprint == "same_as_item" or not parts:
        return item
    return max(item, _credits(rules, _raised(category(item))))


def category(credits: int) -> Cost:
    return CATEGORIES[sum(credits >= start for start in _RANGES_START)]


def _parts(rules: Rules, weapon: Weapon) -> list[Cost]:
    mods = [getattr(rules.mods, mod.replace("-", "_")).cost for mod in weapon.spec.mods]
    if weapon.implant == "natural" and not mods:
        return []
    if weapon.implant:
        return [getattr(rules.implants, weapon.implant), *mods]
    base = rules.row(weapon.size).cost if weapon.size else weapon.spec.cost
    return [base, *mods] if base else mods


def _purchases(rules: Rules, weapon: Weapon) -> int:
    if weapon.implant in ("claws", "cyberclaws"):
        return divide_up(weapon.count, rules.implants.limbs)
    return 1 if weapon.spec.set or weapon.implant else weapon.count


def _credits(rules: Rules, cost: Cost) -> int:
    credits: int = getattr(rules.prices, cost)
    return credits


def _raised(cost: Cost) -> Cost:
    return CATEGORIES[min(CATEGORIES.index(cost) + 1, len(CATEGORIES) - 1)]
