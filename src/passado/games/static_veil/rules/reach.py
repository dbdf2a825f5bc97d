"""Reach: an edge for the longer weapon, and never a distance."""

from passado.core import Modifier
from passado.games.static_veil.rules.hands import is_ready
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.spec import WeaponFields
from passado.games.static_veil.state import Item, View


def weapon_reach(rules: Rules, own: int, weapon: WeaponFields) -> int:
    if weapon.reach is None:
        return own
    return own + weapon.reach if rules.weapon_reach == "add" and not weapon.natural else weapon.reach


def defender_reach(rules: Rules, foe: View, defending: Item | None) -> int:
    own = foe.sheet.unarmed.reach
    if rules.defender_reach == "defending_item":
        return defending.reach if defending else own
    return max([own, *(weapon.reach for weapon in foe.sheet.weapons if is_ready(foe, weapon))])


def reach_bonus(rules: Rules, attacker: int, defender: int) -> Modifier:
    bonus = rules.reach_step * max(0, attacker - defender)
    return Modifier(bonus, f"Reach {attacker} against {defender}", "veil.reach")
