"""The weapons and armour of a morph in the character creator, with the core book's numbers as saved."""

import re
from collections.abc import Mapping
from typing import Any

from passado.core import BadInput, Pool
from passado.core.input.nodes import Node
from passado.core.input.spelling import squash
from passado.games.eclipse_phase.spec import MOST_WEAPONS, LayerSpec

SOURCES = ("morph", "trait", "background", "faction", "softgear", "psy")
"""Where a modifier in a save can come from."""

_MELEE, _IMPLANT, _BEAM = "WMG", "IMG", "WEG"
_GUN_SKILLS = {"WKG": "kineticweapons", _BEAM: "beamweapons"}
_NO_RULES = ("WSG", "WXG", "WSE", "WAM", "DRG", "POG")
"""Sprays, explosives, seekers, ammunition, drugs and poisons."""
_SKILLS = {
    "unarmed": "claw|glove|knuckle|eelware|unarmed|bite|beak|fang|talon|tusk|fist",
    "blades": "knife|blade|sword|axe|cutter|dagger|machete|katana|spear|saber|sabre",
    "clubs": "club|baton|staff|hammer|mace|bat$|stick|wrench|crowbar",
}
_ACCESSORY = re.compile("smartskin|patch|glazing|coating|proof|mod$")
# The sign of division is saved in several ways, some of them garbled.
_DAMAGE_BONUS = re.compile(r"\+? ?\(? ?SOM ?(?:&#?\w+;|\\?u00f7|[^\d()]{0,6}) ?10 ?\)?", re.IGNORECASE)
_DICE = re.compile(r"\d+d\d+(?: ?[+-] ?\d+(?:d\d+)?)*", re.IGNORECASE)


class Kit:
    def __init__(self, morph: Node, skills: Mapping[str, int], warnings: list[str]) -> None:
        self.skills, self.warnings = skills, warnings
        built_in, bought = (
            [Node(item.fields, item.text("name")) for item in morph.nodes(key)]
            for key in ("gearSavePacks", "addGearSavePacks")
        )
        self.items = bought + built_in
        self.of_the_body = {*built_in, *(item for item in bought if item.text("gearType") == _IMPLANT)}
        self.names = [item.text("name") for item in self.items]

    def armor(self) -> list[dict[str, Any]]:
        """A save does not say what is worn, so all of it is."""
        layers = []
        for item in self.items:
            name = item.text("name")[:100].strip() or "armour"
            layer: dict[str, Any] = {
                "energy": max(0, item.number("armorEnergy") or 0),
                "kinetic": max(0, item.number("armorKinetic") or 0),
                "shockproof": "shockproof" in squash(name),
            }
            if any(layer.values()) and item.text("gearType") not in ("VEG", "ROG", "PEG"):
                is_free = item in self.of_the_body or _ACCESSORY.search(squash(name))
                layers.append({"name": name, **layer, "free": True if is_free else None})
                self._check_mods(item, "armorEnergy", "armorKinetic")
        if layers[1:]:
            worn = [layer["name"] for layer in layers if LayerSpec.read(layer).encumbers]
            cost = f", with the penalty for layering {' and '.join(worn)}" if worn[1:] else ""
            names = ", ".join(layer["name"] for layer in layers)
            self.warnings.append(f"a save does not say what is worn, so all armour adds up ({names}){cost}")
        return layers

    def weapons(self) -> list[dict[str, Any]]:
        """Melee before guns, as the first will be in hand."""
        weapons: list[dict[str, Any]] = []
        for item in self.items:
            name, kind = item.text("name"), item.text("gearType")
            if item.text("degat") in ("", "0") and kind not in (_MELEE, *_GUN_SKILLS, *_NO_RULES):
                continue
            if kind not in (_MELEE, _IMPLANT, *_GUN_SKILLS):
                self.warnings.append(f"left out {name}: there are no rules here for it")
            elif len(weapons) == MOST_WEAPONS:
                self.warnings.append(f"left out {name}: there are too many")
            elif damage := self._damage(item):
                weapons.append(self._weapon(item, *damage))
        return sorted(weapons, key=lambda weapon: weapon["gun"])

    def _damage(self, item: Node) -> tuple[Pool, bool] | None:
        """The dice, and whether SOM / 10 adds to them."""
        typed = item.text("degat")
        bare, has_bonus = _DAMAGE_BONUS.subn("", typed)
        dice = _DICE.search(bare)
        rest = _DICE.sub("", bare, count=1)
        try:
            pool = Pool.parse(dice[0]) if dice and not re.search(r"\d|som", rest.lower()) else None
        except BadInput:
            pool = None
        if pool is None:
            self.warnings.append(f'left out {item.text("name")}: its damage, "{typed[:40]}", is not dice')
            return None
        if squash(rest).isalpha() and squash(rest) != "shock":
            self.warnings.append(f'{item.text("name")} does {pool}; the rest of "{typed[:60]}" is left out')
        return pool, bool(has_bonus)

    def _weapon(self, item: Node, damage: Pool, has_bonus: bool) -> dict[str, Any]:
        name, kind = item.text("name")[:100].strip() or "weapon", item.text("gearType")
        if kind == _IMPLANT and "laser" in squash(name):
            kind = _BEAM
        fields: dict[str, Any] = {"name": name, "damage": str(damage), "gun": kind in _GUN_SKILLS}
        self._check_mods(item, "degat", "armorPenetration")
        extras = {
            "ap": -abs(item.number("armorPenetration") or 0),
            "shock": bool(re.search("shock|eelware|stunner", squash(name + item.text("degat")))),
            "energy": kind == _BEAM,
        }
        if kind in _GUN_SKILLS:
            fields["skill"] = self.skills.get(_GUN_SKILLS[kind])
        else:
            fields |= {"skill": self._melee_skill(name), "damage_bonus": has_bonus}
        if item in self.of_the_body:
            fields["hands"] = 0
            if not fields["gun"]:
                fields["implant"] = next((i for i in ("cyberclaws", "claws") if i in squash(name)), "natural")
        return fields | {key: value for key, value in extras.items() if value}

    def _melee_skill(self, name: str) -> str | int | None:
        """A save does not say which skill a weapon takes, so its name must."""
        spelling = squash(name)
        if exotic := [level for field, level in self.skills.items() if field in (spelling, spelling + "s")]:
            return exotic[0]
        if skill := next((skill for skill, words in _SKILLS.items() if re.search(words, spelling)), None):
            return skill
        self.warnings.append(f"{name} does not say which skill it takes; give it one in a fighter file")
        return None

    def _check_mods(self, item: Node, *keys: str) -> None:
        if any(item.number(f"{key}{source.title()}Mod") for key in keys for source in SOURCES):
            self.warnings.append(f"{item.text('name')} has its own numbers, without the save's modifiers")
