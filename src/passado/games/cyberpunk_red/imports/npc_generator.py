"""What cp_red_npc_generator prints with --foundry-json. Items have names, and no numbers."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from passado.core import BadInput, find
from passado.core.input.nodes import Node
from passado.core.input.spelling import squash
from passado.games.cyberpunk_red import printed
from passado.games.cyberpunk_red.rules.gear import ARMOR
from passado.games.cyberpunk_red.spec import MOST_ARMS, MOST_ITEMS, Skills
from passado.games.cyberpunk_red.state import ARTS, MELEE_CLASSES

_STATS = ("dex", "ref", "body", "will", "move", "tech", "luck")
_BARE_HANDS = ("brawling", "boxing", "martialarts", *ARTS)
_SKILL_BONUSES = {
    "medscanner": {"first_aid": 2, "paramedic": 2},
    "toxinbinders": {"resist_torture_drugs": 2},
}
_FOR_A_FIGHT = re.compile(
    "grenade|rocket|blacklace|synthcoke|berserk|boost|timewarp|primetime|linearframe|targetingscope|reflex"
)


def read_npc(document: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]] | None:
    npc = Node(document)
    has_stats = {"REF", "DEX", "BODY"} & Node(npc.get("stats")).fields.keys()
    if not (has_stats and "skills" in document and document.keys() & {"cyberware", "trauma_team_status"}):
        return None
    reading = _Reading(npc)
    return reading.fields(), list(dict.fromkeys(reading.warnings))


class _Reading:
    def __init__(self, npc: Node) -> None:
        self.npc = npc
        self.warnings: list[str] = []
        self.implants = list(_installed(Node(npc.get("cyberware"))))
        self.weapons = npc.nodes("weapons")

    def fields(self) -> dict[str, Any]:
        name = f"{self.npc.text('name')} {self.npc.text('surname')}".strip()[:100]
        stats = {stat: self.npc.number(f"stats.{stat.upper()}") for stat in _STATS}
        if missing := [stat.upper() for stat in ("dex", "body") if stats[stat] is None]:
            raise BadInput(f"{name or 'this NPC'} has no {' or '.join(missing)}", "stats")
        if missing := [stat.upper() for stat in ("ref", "will", "move") if stats[stat] is None]:
            self.warnings.append(
                f"the NPC has no {' or '.join(missing)}, so a fighter file's default applies"
            )
        spellings = [squash(implant) for implant in self.implants]
        cyberarms = sum(spelling.endswith("cyberarm") for spelling in spellings)
        mounts = spellings.count("artificialshouldermount")
        armor, shields, worn_gear = self._armor()
        gear = list(filter(None, map(printed.gear_named, self.implants)))
        extras = {
            "name": name,
            "cyberarm": cyberarms > 0,
            "arms": min(MOST_ARMS, 2 + self._mounted_arms()) if mounts else 0,
            "skills": self._skills(),
            "bonuses": {k: v for implant in spellings for k, v in _SKILL_BONUSES.get(implant, {}).items()},
            "armor": armor,
            "gear": [*gear, *sorted(worn_gear - {*gear})],
            "weapons": self._weapons(),
            "shields": shields,
        }
        self._name_the_rest()
        given = {stat: value for stat, value in stats.items() if value is not None}
        return {key: value for key, value in extras.items() if value} | given

    def _mounted_arms(self) -> int:
        return sum(
            squash(arm.text("item.name")).endswith("cyberarm")
            for node in _walk(Node(self.npc.get("cyberware")))
            if squash(node.text("item.name")) == "artificialshouldermount"
            for arm in node.nodes("children")
        )

    def _skills(self) -> dict[str, int]:
        table = Node(self.npc.get("skills"), "skills")
        levels = {find(str(key), Skills.model_fields): key for key in table.fields}
        skills = {skill: level for skill, key in levels.items() if skill and (level := table.number(key))}
        # The skill names no form, but the entry for bare hands may.
        names = (squash(weapon.text("name")) for weapon in self.weapons)
        form = next(
            (art for name in names if name.startswith(_BARE_HANDS) for art in ARTS if art in name), ""
        )
        if form and "martial_arts" in skills:
            skills[form] = skills.pop("martial_arts")
        return skills

    def _armor(self) -> tuple[dict[str, str], list[dict[str, Any]], set[str]]:
        armor, shields, gear = {}, [], set()
        for piece in self.npc.nodes("armor"):
            name = piece.text("name")
            place, _, kind = name.lower().rpartition(": ")
            if place in ("head", "body") and (known := find(kind, ARMOR)):
                armor[place] = known
            elif implant := printed.gear_named(kind):
                gear.add(implant)
            elif "shield" in kind:
                shields.append({"name": name[:100]})
            else:
                self.warnings.append(f"left out {name}: the file does not give its SP")
        return armor, shields, gear

    def _weapons(self) -> list[dict[str, Any]]:
        """Melee before guns, as the first will be in hand."""
        listed = {weapon.text("name") for weapon in self.weapons}
        unlisted = [Node({"name": name}) for name in self.implants if name not in listed and _weapon(name)]
        weapons: list[dict[str, Any]] = []
        for item in (*self.weapons, *unlisted):
            name, quality = item.text("name"), item.text("quality").lower()
            if (fields := _weapon(name)) and len(weapons) < MOST_ITEMS:
                weapons.append(fields | ({"quality": quality} if quality not in ("", "standard") else {}))
            elif not squash(name).startswith(_BARE_HANDS):
                self.warnings.append(f"left out {name}: there are no rules here for it")
        return sorted(weapons, key=lambda weapon: weapon.get("class", "light") not in MELEE_CLASSES)

    def _name_the_rest(self) -> None:
        carried = (item.text("item.name") or item.text("name") for item in _listed(self.npc.get("inventory")))
        unknown = (name for name in self.implants if not printed.gear_named(name))
        for name in (*unknown, *carried):
            if _FOR_A_FIGHT.search(squash(name)):
                self.warnings.append(f"left out {name}: there are no rules here for it")


def _weapon(name: str) -> dict[str, Any]:
    """A name such as "Machete (Medium Melee Weapon)", "Popup Melee Weapon (Light)" or "Wolvers"."""
    short, _, bracketed = name.rpartition(" (")
    if not name.startswith("Popup "):
        fields = printed.weapon_named(name)
        return fields and {"name": (short or name)[:100], **fields}
    kind = printed.class_named(bracketed) or printed.class_named(f"{bracketed} melee")
    return {"name": name[:100], "class": kind, "built_in": True, "hands": 1} if kind else {}


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.nodes("children"):
        yield from _walk(child)


def _installed(root: Node) -> Iterator[str]:
    return filter(None, (node.text("item.name") for node in _walk(root)))


def _listed(inventory: object) -> list[Node]:
    return [Node(item) for item in inventory] if isinstance(inventory, list) else []
