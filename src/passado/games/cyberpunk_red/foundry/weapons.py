"""An actor's weapons and cyberweapons."""

import re
from typing import Any

from passado.core import BadInput, Pool, find
from passado.games.cyberpunk_red import spec
from passado.games.cyberpunk_red.foundry.actor import Actor, Document
from passado.games.cyberpunk_red.foundry.effects import Effects
from passado.games.cyberpunk_red.foundry.skills import Skills
from passado.games.cyberpunk_red.state import ARTS

_MELEE = {"lightMelee": "light", "medMelee": "medium", "heavyMelee": "heavy", "vHeavyMelee": "very_heavy"}
_GUNS = {
    "medPistol": "medium_pistol",
    "heavyPistol": "heavy_pistol",
    "vHeavyPistol": "very_heavy_pistol",
    "smg": "smg",
    "heavySmg": "heavy_smg",
    "shotgun": "shotgun",
    "assaultRifle": "assault_rifle",
}
_UNARMED = ("unarmed", "martialArts")
_USUAL_IGNORED_PERCENT = 50
_STUN_NAME = re.compile(r"\bstun[ -]?(baton|gun)\b", re.IGNORECASE)
"""An export marks a stun weapon by nothing but its name."""


class Armory:
    def __init__(self, actor: Actor, effects: Effects, skills: Skills, warnings: list[str]) -> None:
        self.actor, self.effects, self.skills, self.warnings = actor, effects, skills, warnings

    def weapons(self) -> list[dict[str, Any]]:
        """Melee before guns, and equipped before carried, as the first will be in hand."""
        # Cyberware that is no weapon still has a weapon's fields, filled with dummies.
        items = self.actor.of_kind("weapon") + [
            part for part in self.actor.cyberware if part.flag("isWeapon")
        ]
        items.sort(key=lambda item: (item.flag("isRanged"), item.text("equipped") == "carried"))
        weapons: list[dict[str, Any]] = []
        for item in items:
            if item.text("weaponType") in _UNARMED:
                self._check_unarmed(item)
            elif reason := _left_out(item) or (len(weapons) == spec.MOST_ITEMS and "there are too many"):
                self.warnings.append(f"left out {item.name}: {reason}")
            else:
                weapons.append(self._weapon(item))
        for ammo in self.actor.of_kind("ammo"):
            if ammo.text("variety") in ("grenade", "rocket"):
                self.warnings.append(f"left out {ammo.name}: there are no rules here for explosives")
        if bonus := self._attack_bonus(ranged=False):
            self.warnings.append(f"{bonus:+} to attack from effects counts for weapons, not for bare hands")
        return weapons

    def _weapon(self, item: Document) -> dict[str, Any]:
        ranged = item.flag("isRanged")
        quality = _quality(item)
        attack_mod = self.actor.upgraded(item, "attackmod", item.number("attackmod") or 0)
        if quality == "excellent" and attack_mod < 1:
            self.warnings.append(f"{item.name} is of excellent quality, but has no +1 to attack")
        ignored = item.number("ignoreArmorPercent")
        if ignored not in (None, 0 if ranged else _USUAL_IGNORED_PERCENT):
            self.warnings.append(
                f"{item.name} ignores {ignored}% of SP in Foundry; here the book's rule applies"
            )
        extras = {
            "rof": self.actor.upgraded(item, "rof", item.number("rof") or 0),
            "quality": quality != "standard" and quality,
            # Foundry keeps Excellent's +1 in the attack modifier, and our rules add it themselves.
            "bonus": attack_mod - (quality == "excellent") + self._attack_bonus(ranged),
            "ignores_below": item.number("ignoreBelowSP"),
            "stun": bool(_STUN_NAME.search(item.name)),
        }
        if not extras["rof"]:
            self.warnings.append(f"{item.name} has no ROF, so its class's applies")
        return {
            "name": item.name or None,
            "class": (_GUNS if ranged else _MELEE)[item.text("weaponType")],
            "damage": str(Pool.parse(item.text("damage")).plus(self.actor.upgraded(item, "damage", 0))),
            **_hands(item),
            **self._skill(item),
            **{key: value for key, value in extras.items() if value},
        }

    def _attack_bonus(self, ranged: bool) -> int:
        keys = ("universalAttack", "ranged", "singleShot") if ranged else ("universalAttack", "melee")
        return sum(self.effects.apply(f"bonuses.{key}") for key in keys)

    def _skill(self, item: Document) -> dict[str, Any]:
        if not (name := item.text("weaponSkill")):
            return {}
        if (known := find(name, spec.Skills.model_fields)) and known not in ARTS:
            return {"skill": known}
        return {"skill": name[:100], "skill_level": self.skills.level(name)}

    def _check_unarmed(self, item: Document) -> None:
        by_hand = item.text("unarmedAutomaticCalculation") and not item.flag("unarmedAutomaticCalculation")
        if by_hand or item.number("attackmod"):
            self.warnings.append(f"left out the numbers of {item.name}: bare-handed blows follow the book")


def _left_out(item: Document) -> str:
    kind = item.text("weaponType")
    if item.text("equipped") == "owned":
        return "it is owned, but not carried"
    if kind not in (_GUNS if item.flag("isRanged") else _MELEE):
        return f'there are no rules here for its type, "{kind[:40]}"'
    try:
        Pool.parse(item.text("damage"))
    except BadInput as error:
        return f"its damage {error.problem}"
    return ""


def _quality(item: Document) -> str:
    """Some versions have no such field, and then only the name says."""
    named = re.search(r"\b(poor|excellent)\b", (item.text("quality") or item.name).lower())
    return named[1] if named else "standard"


def _hands(item: Document) -> dict[str, Any]:
    if item.kind == "cyberware":
        return {"built_in": True, "hands": int(item.text("type") == "cyberArm")}
    return {"hands": item.number("handsReq")}
