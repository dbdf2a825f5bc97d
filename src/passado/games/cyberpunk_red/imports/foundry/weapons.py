"""An actor's weapons and cyberweapons."""

import re
from typing import Any

from passado.core import BadInput, Pool
from passado.core.doubts import member_path
from passado.core.input.importing import Ledger
from passado.core.input.spelling import squash
from passado.games.cyberpunk_red import spec
from passado.games.cyberpunk_red.imports.foundry.actor import Actor, Document, counts
from passado.games.cyberpunk_red.imports.foundry.ammunition import Ammunition
from passado.games.cyberpunk_red.imports.foundry.descriptions import check_description
from passado.games.cyberpunk_red.imports.foundry.effects import Effects
from passado.games.cyberpunk_red.imports.foundry.skills import Skills
from passado.games.cyberpunk_red.printed.weapons import weapon_named
from passado.games.cyberpunk_red.rules.gear import MODELS
from passado.games.cyberpunk_red.state import MELEE_CLASSES

_MELEE = {"lightMelee": "light", "medMelee": "medium", "heavyMelee": "heavy", "vHeavyMelee": "very_heavy"}
_GUNS = {
    "medPistol": "medium_pistol",
    "heavyPistol": "heavy_pistol",
    "vHeavyPistol": "very_heavy_pistol",
    "smg": "smg",
    "heavySmg": "heavy_smg",
    "shotgun": "shotgun",
    "assaultRifle": "assault_rifle",
    "sniperRifle": "sniper_rifle",
    "bow": "bow",
    "grenadeLauncher": "grenade_launcher",
    "rocketLauncher": "rocket_launcher",
}
_UNARMED = ("unarmed", "martialArts")
_USUAL_IGNORED_PERCENT = 50
_USUAL_CRITICAL = {"count": (2,), "threshold": (0, 6), "bonus": (5,)}
"""Two dice that show a six add 5 damage."""
_BOMB_NAME = re.compile(r"bomb|grenade|molotov|explosive|charge\b|mine\b", re.IGNORECASE)


class Armory:
    def __init__(self, actor: Actor, effects: Effects, skills: Skills, ledger: Ledger) -> None:
        self.actor, self.effects, self.skills, self.ledger = actor, effects, skills, ledger
        self.ammunition = Ammunition(actor, ledger)

    def weapons(self) -> list[dict[str, Any]]:
        """Melee before guns, and equipped before carried, as the first will be in hand."""
        # Cyberware that is no weapon still has a weapon's fields, filled with dummies.
        items = self.actor.of_kind("weapon") + [
            part for part in self.actor.cyberware if part.flag("isWeapon")
        ]
        items.sort(key=lambda item: (item.flag("isRanged"), item.text("equipped") == "carried"))
        weapons: list[dict[str, Any]] = []
        thrown_with: dict[str, Any] = {}
        for item in (*items, *self._attachments(items)):
            self.actor.accounted_for.add(item)
            if item.text("weaponType") in _UNARMED:
                self._check_unarmed(item)
            elif _throws_grenades(item):
                thrown_with = self._skill(item)
            elif reason := _left_out(item) or (len(weapons) == spec.MOST_ITEMS and "there are too many"):
                self.ledger.left_out(item.name, reason, _field(item))
            else:
                weapons.append(self._weapon(item))
                self.actor.applied.add(item)
                self._check_parts(item)
                self._check_rules(item, weapons[-1])
                if not item.flag("isRanged"):
                    check_description(item, self.ledger, _field(item), _rules_of(item, weapons[-1]))
        for grenades in self.ammunition.grenades():
            if len(weapons) < spec.MOST_ITEMS:
                weapons.append(grenades | thrown_with)
            else:
                self.ledger.left_out(str(grenades["name"]), "there are too many")
        self.ammunition.name_the_rest()
        return weapons

    def _attachments(self, hosts: list[Document]) -> list[Document]:
        """Bayonets, underbarrels and the like."""
        carried = (host for host in hosts if host.text("equipped") != "owned")
        fitted = [part for host in carried for part in self.actor.parts_of(host) if _is_attachment(part)]
        for part in filter(_is_attachment, self.actor.of_kind("itemUpgrade")):
            self.actor.accounted_for.add(part)
            if part.name not in {each.name for each in fitted}:
                self.ledger.doubt(f"left out {part.name}: it is not fitted to a weapon that is carried")
        return fitted

    def _check_parts(self, item: Document) -> None:
        for what, called in ("attackmod", "attacks"), ("damage", "damage"), ("rof", "ROF"):
            for part, value in self.actor.upgrades(item, what):
                if not counts(part, f"modifiers.{what}."):
                    self.ledger.doubt(
                        f"left out {part.name}: its {value:+} to {called} is situational", _field(item)
                    )
                elif what == "damage" and part.text("modifiers.damage.type") == "override":
                    self.ledger.doubt(
                        f"{part.name} overrides damage in Foundry; here it adds {value}",
                        _field(item, "damage"),
                    )
        if item.text("weaponType") == "thrownWeapon":
            self.ledger.doubt(f"{item.name} is taken for a melee weapon that can be hurled", _field(item))

    def _check_rules(self, item: Document, weapon: dict[str, Any]) -> None:
        """Foundry lets a weapon have rules of its own. Here it follows the book's."""
        percent, is_gun = item.number("ignoreArmorPercent"), item.flag("isRanged")
        ignored = 0 if item.get("canIgnoreArmor") is False else percent
        crit = {key: item.number(f"damageCrit.{key}") for key in _USUAL_CRITICAL}
        table = squash(item.text("dvTable")).removeprefix("dv").removesuffix("autofire")
        oddities = {
            f"ignores {ignored}% of SP": ignored not in (None, 0 if is_gun else _USUAL_IGNORED_PERCENT),
            "never causes a Critical Injury (damageCrit)": crit["count"] == 0 and not weapon.get("stun"),
            "has its own rule for Critical Injuries (damageCrit)": crit["count"] != 0
            and any(crit[key] not in (None, *usual) for key, usual in _USUAL_CRITICAL.items()),
            f'uses the ranges of "{item.text("dvTable")}"': is_gun
            and table[:3] not in squash(weapon["class"]),
            f'fails by "{item.text("critFailEffect")}"': item.text("critFailEffect") not in ("", "jammed"),
        }
        for oddity in (oddity for oddity, holds in oddities.items() if holds):
            self.ledger.doubt(f"{item.name} {oddity} in Foundry; here the book's rule applies", _field(item))

    def _weapon(self, item: Document) -> dict[str, Any]:
        ranged = item.flag("isRanged")
        # An export marks a stun weapon by nothing but its name. In all else its numbers stand over the name.
        said, original = weapon_named(item.name), weapon_named(item.original)
        said = {**MODELS[said["model"]].fields, **said} if "model" in said else said
        quality = _quality(item)
        attack_mod = self.actor.upgraded(item, "attackmod", item.number("attackmod") or 0)
        if quality == "excellent" and attack_mod < 1:
            self.ledger.doubt(
                f"{item.name} is of excellent quality, but has no +1 to attack", _field(item, "bonus")
            )
        extras = {
            "rof": self.actor.upgraded(item, "rof", item.number("rof") or 0) or None,
            "quality": (quality != "standard" or "quality" in said) and quality,
            # Foundry keeps Excellent's +1 in the attack modifier, and our rules add it themselves.
            "bonus": attack_mod
            - (quality == "excellent")
            + (self.effects.bonus("singleShot") if ranged else 0),
            "ignores_below": item.number("ignoreBelowSP"),
            "stun": "stun" in original or original.get("model") == "stun_baton",
        }
        if not extras["rof"]:
            self.ledger.doubt(f"{item.name} has no ROF, so its class's applies", _field(item, "rof"))
        return {
            "name": item.name or None,
            "class": _class(item),
            "damage": str(Pool.parse(item.text("damage")).plus(self.actor.upgraded(item, "damage", 0))),
            **({"built_in": False} if said.get("built_in") or said.get("hands") == 0 else {}),
            **_hands(item),
            **self._skill(item),
            **(self.ammunition.of(item, _class(item) or "", _field(item)) if ranged else {}),
            **{key: value for key, value in extras.items() if value or (key in said and value is not None)},
        }

    def _skill(self, item: Document) -> dict[str, Any]:
        name = item.text("weaponSkill")
        known = self.skills.known(name)
        # A thrown weapon names the skill that throws it, which `hurl` uses anyway.
        if not name or (known == "athletics" and item.text("weaponType") == "thrownWeapon"):
            return {}
        return {"skill": known} if known else {"skill": name[:100], "skill_level": self.skills.total(name)}

    def _check_unarmed(self, item: Document) -> None:
        by_hand = item.text("unarmedAutomaticCalculation") and not item.flag("unarmedAutomaticCalculation")
        skill = item.text("weaponSkill")
        usual = not skill or self.skills.known(skill) == "brawling" or self.skills.is_form(skill)
        changed = item.number("attackmod") or item.number("rof") not in (None, 2) or self.actor.parts_of(item)
        if by_hand or changed or not usual:
            self.ledger.doubt(f"left out the numbers of {item.name}: bare-handed blows follow the book")


def _field(item: Document, key: str = "") -> str:
    return f"{member_path('weapons', item.name)}.{key}".rstrip(".")


def _rules_of(item: Document, weapon: dict[str, Any]) -> set[str]:
    """The fields that a weapon has a value for, of its own or from the model that its name gives."""
    model = MODELS.get(weapon_named(item.name).get("model", ""))
    fields = {**(model.fields if model else {}), **weapon, "bonus": item.number("attackmod")}
    return {key for key, value in fields.items() if value}


def _throws_grenades(item: Document) -> bool:
    """Foundry throws a grenade by loading it into a weapon that stands for the arm."""
    return item.text("weaponType") == "thrownWeapon" and item.get("ammoVariety") == ["grenade"]


def _is_attachment(part: Document) -> bool:
    return part.flag("modifiers.secondaryWeapon.configured")


def _class(item: Document) -> str | None:
    kind = item.text("weaponType")
    if item.flag("isRanged"):
        return _GUNS.get(kind)
    if kind != "thrownWeapon" or _BOMB_NAME.search(item.original):
        return _MELEE.get(kind)
    # A bomb has the same marks as a throwing axe, but more dice than any class of melee weapon.
    dice = re.match(r"([1-4]) ?d6", item.text("damage").lower())
    return MELEE_CLASSES[int(dice[1]) - 1] if dice else None


def _left_out(item: Document) -> str:
    kind = item.text("weaponType")
    if item.text("equipped") == "owned":
        return "it is owned, but not carried"
    if not _class(item):
        return f'there are no rules here for its type, "{kind[:40]}"'
    try:
        Pool.parse(item.text("damage"))
    except BadInput as error:
        return f"its damage {error.problem}"
    return ""


def _quality(item: Document) -> str:
    """Some versions have no such field, and then only the name says."""
    named = re.search(r"\b(poor|excellent)\b", (item.text("quality") or item.original).lower())
    return named[1] if named else "standard"


def _hands(item: Document) -> dict[str, Any]:
    if item.kind == "cyberware":
        return {"built_in": True, "hands": int(item.text("type") == "cyberArm")}
    if _is_attachment(item):
        return {"built_in": True, "hands": 0, "concealable": False}
    return {"hands": item.number("handsReq")}
