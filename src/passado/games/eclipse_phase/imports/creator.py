"""A save from the first-edition character creator: the ego, in its current morph."""

import re
from collections.abc import Mapping
from typing import Any

from passado.core import BadInput
from passado.core.input.nodes import Node
from passado.core.input.spelling import squash
from passado.games.eclipse_phase.imports.creator_gear import SOURCES, Kit

_MORPHS = {"biomorph": "biomorph", "podmorph": "pod", "synthmorph": "synthmorph"}
_APTITUDES = ("som", "ref", "int", "coo")
_LINKED = {
    "blades": "som",
    "clubs": "som",
    "unarmedcombat": "som",
    "fray": "ref",
    "freerunning": "som",
    "palming": "coo",
    "perception": "int",
    "kineticweapons": "coo",
    "beamweapons": "coo",
}
"""Each skill's aptitude, which a save does not record."""
_FIELDS = {"bladed": "blades", "blunt": "clubs", "complex": "unarmedcombat"}
_NOT_MODELLED = re.compile(
    "limb|lame|frail|smallsize|largesize|reducedsize|combatparalysis|badluck|situationalawareness|timid"
)


def read_save(document: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]] | None:
    """Fields and warnings; or None, if this is not a save."""
    if "charSavePack" not in document:
        return None
    reading = _Reading(Node(document["charSavePack"]))
    return reading.fields(), list(dict.fromkeys(reading.warnings))


def _mods(entry: Node) -> int:
    return sum(entry.number(f"{source}Mod") or 0 for source in SOURCES)


def _by_abbreviation(entries: list[Node]) -> dict[str, Node]:
    named = ((entry.text("abbreviation"), entry) for entry in entries)
    return {name.lower(): Node(entry.fields, name) for name, entry in named}


def _current_morph(character: Node) -> Node:
    who, current = character.text("charName") or "this character", character.text("currentMorphUid")
    morph = next((m for m in character.nodes("morphSavePacks") if m.text("atomUid") == current), None)
    if morph is None:
        raise BadInput(f"{who} has no morph, and so cannot fight; choose one in the creator, and save again")
    if squash(kind := morph.text("morphType")) not in _MORPHS:
        raise BadInput(f'{who} is in a morph of type "{kind[:40]}", which has no body to fight with')
    return morph


class _Reading:
    def __init__(self, character: Node) -> None:
        self.name = character.text("charName")[:100].strip()
        self.morph = _current_morph(character)
        self.ego = Node(character.get("egoSavePack"))
        self.warnings: list[str] = []
        self.aptitudes = self._aptitudes()

    def fields(self) -> dict[str, Any]:
        skills = self._skills()
        kit = Kit(self.morph, skills, self.warnings)
        traits = self._traits() + kit.names
        is_swarm = any(squash(name).startswith("swarm") for name in (self.morph.text("name"), *traits))
        extras = {
            "name": self.name,
            "morph": "swarm" if is_swarm else _MORPHS[squash(self.morph.text("morphType"))],
            **self._stats(),
            **{name: skills.get(name) for name in ("fray", "freerunning", "palming", "perception")},
            "melee": {field: skills[name] for field, name in _FIELDS.items() if name in skills},
            "ambidextrous": any(squash(trait).startswith("ambidext") for trait in traits),
            "ignore_wounds": min(3, sum(map(_wounds_ignored, traits))),
            "armor": kit.armor(),
            "weapons": kit.weapons(),
        }
        for trait in traits:
            if _NOT_MODELLED.search(squash(trait)):
                self.warnings.append(f"of {trait}, only what the save adds to its numbers counts")
        return {key: value for key, value in extras.items() if value} | self.aptitudes

    def _aptitudes(self) -> dict[str, int]:
        saved = _by_abbreviation(self.ego.nodes("aptitudesSavePacks"))
        if missing := [name.upper() for name in _APTITUDES if name not in saved]:
            if "SOM" in missing:
                raise BadInput("the save gives no SOM", "aptitudesSavePacks")
            self.warnings.append(f"the save gives no {' or '.join(missing)}, so the default applies")
        most = self.morph.number("maxApptitude")
        totals = {n: (saved[n].number("value") or 0) + _mods(saved[n]) for n in _APTITUDES if n in saved}
        return {name: max(0, min(total, most or total)) for name, total in totals.items()}

    def _stats(self) -> dict[str, int]:
        saved = _by_abbreviation(self.ego.nodes("statsSavePacks"))
        for name in ("ini", "db", "wt", "dr"):
            if name in saved and (change := _mods(saved[name])):
                self.warnings.append(f"left out {change:+} to {name.upper()}: here it follows from the sheet")
        speed, moxie, durability = (saved.get(name, Node({})) for name in ("spd", "mox", "dur"))
        return {
            "durability": (self.morph.number("durability") or 0) + _mods(durability),
            "speed": max(1, min(4, (speed.number("value") or 1) + _mods(speed))),
            "moxie": max(0, min(10, (moxie.number("value") or 0) + _mods(moxie))),
        }

    def _skills(self) -> dict[str, int]:
        """Those with anything in them, by squashed name. An exotic weapon's is the weapon's."""
        skills = {}
        for entry in self.ego.nodes("skillsSavePacks"):
            name, prefix = entry.text("name"), squash(entry.text("prefix"))
            linked = "som" if prefix.startswith("exoticmelee") else not prefix and _LINKED.get(squash(name))
            if not linked:
                continue
            skill = Node(entry.fields, name)
            if points := (skill.number("baseValue") or 0) + _mods(skill):
                skills[squash(name)] = max(0, points + self.aptitudes.get(linked, 15))
            if specialty := skill.text("specialization"):
                self.warnings.append(f"left out {name} ({specialty}): add mod=10 when it applies")
        return skills

    def _traits(self) -> list[str]:
        lists = ((part, key) for part in (self.ego, self.morph) for key in part.fields)
        packs = (part.nodes(key) for part, key in lists if re.search("trait.*SavePacks", str(key), re.I))
        return list(dict.fromkeys(trait.text("name") for pack in packs for trait in pack))


def _wounds_ignored(trait: str) -> int:
    if squash(trait).startswith("paintolerance"):
        return 2 if re.search(r"\b(2|II)\b", trait) else 1
    return int(squash(trait) == "medichines")
