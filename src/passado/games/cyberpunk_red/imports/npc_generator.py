"""What cp_red_npc_generator prints with --foundry-json. Items have names, and no numbers."""

from collections.abc import Iterator, Mapping
from typing import Any

from passado.core import BadInput, find
from passado.core.input.importing import Imported, Ledger
from passado.core.input.nodes import Node
from passado.core.input.spelling import squash
from passado.games.cyberpunk_red.imports.kit import Kit
from passado.games.cyberpunk_red.printed.names import (
    OTHER_SKILLS,
    OTHER_STATS,
    armor_named,
    gear_named,
)
from passado.games.cyberpunk_red.printed.weapons import weapon_named
from passado.games.cyberpunk_red.spec import Skills
from passado.games.cyberpunk_red.state import ARTS, MELEE_CLASSES

_STATS = ("dex", "ref", "body", "will", "move", "tech", "luck")
_BARE_HANDS = ("brawling", "boxing", "martialarts", *ARTS)
_PARTS = ("name", "surname", "stats", "skills", "cyberware", "armor", "weapons", "inventory")
_UNUSED_PARTS = (
    "trauma_team_status",
    "sex",
    "age",
    "nationality",
    "description",
    "role",
    "rank",
    "seed",
    "lifepath",
)


def read_npc(document: Mapping[str, Any]) -> Imported | None:
    npc = Node(document)
    has_stats = {"REF", "DEX", "BODY"} & Node(npc.get("stats")).fields.keys()
    if not (has_stats and "skills" in document and document.keys() & {"cyberware", "trauma_team_status"}):
        return None
    reading = _Reading(npc)
    return reading.fields(), reading.ledger.warnings()


class _Reading:
    def __init__(self, npc: Node) -> None:
        self.npc, self.ledger = npc, Ledger()
        self.kit = Kit(self.ledger)
        self.implants = list(_walk(Node(npc.get("cyberware"))))

    def fields(self) -> dict[str, Any]:
        name = f"{self.npc.text('name')} {self.npc.text('surname')}".strip()[:100]
        stats, armor = self._stats(name), self._armor()
        self._weapons()
        self._implants()
        inventory = self.npc.get("inventory")
        for item in map(Node, inventory if isinstance(inventory, list) else ()):
            self.kit.add(item.text("item.name") or item.text("name"), max(1, item.number("amount") or 1))
        for key, value in self.npc.fields.items():
            if value and key not in (*_PARTS, *_UNUSED_PARTS):
                self.ledger.no_rule(f'"{key}"')
        # Melee before guns, as the first will be in hand.
        self.kit.weapons.sort(key=lambda weapon: weapon.get("class", "light") not in MELEE_CLASSES)
        extras = {
            "name": name,
            "skills": self._skills(),
            "armor": armor,
            **self.kit.fields(self._mounted_arms()),
        }
        return {key: value for key, value in extras.items() if value} | stats

    def _stats(self, name: str) -> dict[str, int]:
        stats = {stat: self.npc.number(f"stats.{stat.upper()}") for stat in _STATS}
        if missing := [stat.upper() for stat in ("dex", "body") if stats[stat] is None]:
            raise BadInput(f"{name or 'this NPC'} has no {' or '.join(missing)}", "stats")
        for stat in ("ref", "will", "move"):
            if stats[stat] is None:
                self.ledger.doubt(f"the NPC has no {stat.upper()}, so a fighter file's default applies", stat)
        for stat in Node(self.npc.get("stats")).fields:
            if squash(str(stat)) not in (*_STATS, *OTHER_STATS):
                self.ledger.no_rule(str(stat))
        return {stat: value for stat, value in stats.items() if value is not None}

    def _mounted_arms(self) -> int:
        mounts = (node for node in self.implants if squash(node.text("item.name")).endswith("shouldermount"))
        return sum(
            squash(arm.text("item.name")).endswith("cyberarm")
            for mount in mounts
            for arm in mount.nodes("children")
        )

    def _skills(self) -> dict[str, int]:
        table, skills = Node(self.npc.get("skills"), "skills"), {}
        for key in map(str, table.fields):
            if not (level := table.number(key)):
                continue
            if skill := find(key, Skills.model_fields):
                skills[skill] = level
            elif not squash(key).startswith(tuple(OTHER_SKILLS)):
                self.ledger.no_rule(f"{key} {level}")
        # The skill names no form, but the entry for bare hands may.
        names = (squash(weapon.text("name")) for weapon in self.npc.nodes("weapons"))
        form = next(
            (art for name in names if name.startswith(_BARE_HANDS) for art in ARTS if art in name), ""
        )
        if form and "martial_arts" in skills:
            skills[form] = skills.pop("martial_arts")
        return skills

    def _armor(self) -> dict[str, str]:
        armor: dict[str, str] = {}
        implants = [node.text("item.name") for node in self.implants]
        for name in (piece.text("name") for piece in self.npc.nodes("armor")):
            place, _, kind = name.lower().rpartition(": ")
            if place in ("head", "body") and (known := armor_named(kind)):
                if armor.setdefault(place, known) != known:
                    self.ledger.left_out(name, f"other armour is worn on the {place}", f"armor.{place}")
            elif not (gear_named(kind) or "shield" in kind):
                self.ledger.left_out(name, "the file does not give its SP", "armor")
            elif name not in implants:
                self.kit.add(name)
        return armor

    def _weapons(self) -> None:
        for weapon in self.npc.nodes("weapons"):
            name, quality = weapon.text("name"), weapon.text("quality").lower()
            more = {"quality": quality} if quality not in ("", "standard") else {}
            # "Machete (Medium Melee Weapon)" is a machete; "Popup Melee Weapon (Light)" needs its brackets.
            short = name.rpartition(" (")[0]
            if short and not name.startswith("Popup ") and weapon_named(name):
                more["name"] = short[:100]
            if not squash(name).startswith(_BARE_HANDS):
                self.kit.add_weapon(name, **more)

    def _implants(self) -> None:
        listed = {weapon.text("name") for weapon in self.npc.nodes("weapons")}
        for name in filter(None, (node.text("item.name") for node in self.implants)):
            if name not in listed or squash(name).endswith("cyberarm"):
                self.kit.add(name)


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.nodes("children"):
        yield from _walk(child)
