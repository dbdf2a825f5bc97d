"""A save from the first-edition character creator: the ego, in its current morph."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import filterfalse
from typing import Any

from passado.core import BadInput
from passado.core.input.importing import Imported, Ledger
from passado.core.input.nodes import Node
from passado.core.input.spelling import squash
from passado.games.eclipse_phase.imports.armor import read_armor
from passado.games.eclipse_phase.imports.things import SOURCES, Thing, is_harmless_bonus, modifiers
from passado.games.eclipse_phase.imports.weapons import Armory
from passado.games.eclipse_phase.spec import MOST_PIECES

_MORPHS = {"biomorph": "biomorph", "podmorph": "pod", "synthmorph": "synthmorph"}
_APTITUDES = {"som": "somatic", "ref": "reflex", "int": "intuition", "coo": "coordination"}
_STATS = {"dur": "durability", "spd": "speed", "mox": "moxie"}
_DERIVED_STATS = ("ini", "db", "wt", "dr")
_SHEET_SKILLS = {
    "fray": "ref",
    "freerunning": "som",
    "palming": "coo",
    "infiltration": "coo",
    "perception": "int",
}
_MELEE_FIELDS = {"bladed": "blades", "blunt": "clubs", "complex": "unarmedcombat"}
_LINKED = (
    _SHEET_SKILLS
    | dict.fromkeys(_MELEE_FIELDS.values(), "som")
    | {"kineticweapons": "coo", "beamweapons": "coo", "sprayweapons": "coo"}
)
"""Each skill's aptitude, which a save does not record."""
_OTHER_FIGHTING_SKILLS = re.compile("(?:seeker|spray|throwing)weapons|gunnery|psiassault|exoticranged")
_SPARE_LISTS = (
    "aptitudes",
    "skills",
    "stats",
    "reputations",
    "reputation",
    "ai",
    "ais",
    "defaultais",
    "defaultai",
    "limitations",
    "obligations",
)
"""The ego's lists that hold no gear, traits or sleights."""
_RATES = re.compile(
    r"(?:walker|wheeled|tracked|snake|hopper|roller|movement|mobility)\D{0,20}(\d{1,2}) ?/ ?(\d{1,3})", re.I
)
_HELPS_BLOWS = re.compile("battlesuit|hyperdense")
_NOT_HUMAN_SHAPED = re.compile(
    r"neo(?!tenic|homin|pig|gorilla|anderthal)|octo|crab|scurrier|whiplash|surya|ripwing|selkie"
)


def read_save(document: Mapping[str, Any]) -> Imported | None:
    """None if this is not a save."""
    if "charSavePack" not in document:
        return None
    reading = _Reading(Node(document["charSavePack"]))
    return reading.fields(), reading.ledger.warnings()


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


def _things(ego: Node, morph: Node) -> Iterator[Thing]:
    """Everything that is listed, whatever the list is called. What is built in comes last."""
    origins = Node(ego.get("backgroundSavePack")), Node(ego.get("factionSavePack"))
    for part in (morph, ego, *origins):
        for key in sorted(map(str, part.fields), key=lambda key: key == "gearSavePacks"):
            if key.endswith("SavePacks") and key[:-9].lower() not in ("bm", *_SPARE_LISTS):
                yield from (Thing(node, is_built_in=key == "gearSavePacks") for node in part.nodes(key))
    for holder in (morph, *origins):  # for the sake of their bonuses
        yield Thing(holder, is_built_in=True, is_used=True)


def _multiplier(stat: Node) -> float:
    try:
        product = math.prod(float(stat.text(f"multi{source.title()}Mod") or 1) for source in SOURCES)
    except ValueError:
        product = math.nan
    if not 0 <= product <= 100:
        raise BadInput("its multipliers should be small numbers, such as 1.5", stat.where)
    return product


class _Reading:
    def __init__(self, character: Node) -> None:
        self.name = character.text("charName")[:100].strip()
        self.morph = _current_morph(character)
        self.ego = Node(character.get("egoSavePack"))
        self.ledger = Ledger()
        self.things = list(_things(self.ego, self.morph))
        self.modified: dict[str, bool] = {}
        """For each aptitude, stat and skill that is read, whether the save gives it any modifier."""

    def fields(self) -> dict[str, Any]:
        aptitudes = self._aptitudes()
        skills = self._skills(aptitudes)
        armory = Armory(skills, self.ledger)
        extras = {
            "name": self.name,
            "morph": self._kind(),
            **self._stats(),
            **self._movement(),
            **{name: skills.get(name) for name in _SHEET_SKILLS},
            "melee": {field: skills[name] for field, name in _MELEE_FIELDS.items() if name in skills},
            **self._traits(),
            "armor": read_armor(self.things, self.ledger),
            "weapons": armory.weapons(self.things),
        }
        self._check_bonuses_to_numbers()
        self._name_the_rest()
        return {key: value for key, value in extras.items() if value} | aptitudes

    def _kind(self) -> str:
        swarms = [thing for thing in self.things if thing.spelling.startswith("swarm")]
        for thing in swarms:
            thing.is_used = True
        return "swarm" if swarms else _MORPHS[squash(self.morph.text("morphType"))]

    def _aptitudes(self) -> dict[str, int]:
        saved = _by_abbreviation(self.ego.nodes("aptitudesSavePacks"))
        saved = {key: aptitude for key, aptitude in saved.items() if aptitude.number("value") is not None}
        if "som" not in saved:
            raise BadInput("the save gives no SOM", "aptitudesSavePacks")
        limits = [bonus for thing in self.things for bonus in thing.take(("AMM",))]
        aptitudes = {}
        for key, name in _APTITUDES.items():
            if key not in saved:
                self.ledger.doubt(f"the save gives no {key.upper()}, so the default applies", key)
                continue
            self.modified[name] = bool(modifiers(saved[key]))
            total = (saved[key].number("value") or 0) + modifiers(saved[key])
            most = self.morph.number("maxApptitude") or total
            for change in (b.number("value") or 0 for b in limits if _target(b).startswith(name)):
                most = change if change > 20 else most + change  # "Max SOM 25" is saved as 25
            aptitudes[key] = max(0, min(total, most))
        return aptitudes

    def _stats(self) -> dict[str, int]:
        saved = _by_abbreviation(self.ego.nodes("statsSavePacks"))
        for key in _DERIVED_STATS:
            if key in saved and (modifiers(saved[key]) or _multiplier(saved[key]) != 1):
                self.ledger.left_out(f"the save's change to {key.upper()}", "here it follows from the sheet")
        stats = {}
        for key, name in _STATS.items():
            stat = saved.get(key, Node({}))
            own = self.morph.number("durability") if key == "dur" else stat.number("value") or (key == "spd")
            self.modified[name] = bool(modifiers(stat)) or _multiplier(stat) != 1
            stats[name] = math.floor(((own or 0) + modifiers(stat)) * _multiplier(stat) + 0.5)
        return stats | {"speed": max(1, min(4, stats["speed"])), "moxie": max(0, min(10, stats["moxie"]))}

    def _movement(self) -> dict[str, int]:
        """The creator keeps no movement rates, unless a name or the morph's description has them."""
        morph = self.morph.text("name") or "this morph"
        for thing in (thing for thing in self.things if thing.is_of_the_body):
            texts = (thing.name, *(bonus.text("name") for bonus in thing.bonuses))
            described = str(thing.node.get("description"))[:5000] if thing.node is self.morph else ""
            if rates := _RATES.search(" ".join((*texts, described))):
                thing.is_used = True
                thing.take(named=_RATES.pattern)
                return {"walk": int(rates[1]), "run": int(rates[2])}
        is_shell = squash(self.morph.text("morphType")) == "synthmorph" and squash(morph) != "synth"
        if is_shell or _NOT_HUMAN_SHAPED.search(squash(morph)):
            doubt = (
                f"a save gives no movement rates, so {morph} walks and runs as a human does; set walk and run"
            )
            self.ledger.doubt(doubt, "run")
        return {}

    def _skills(self, aptitudes: Mapping[str, int]) -> dict[str, int]:
        """Those with anything in them, by squashed name. An exotic weapon's is the weapon's."""
        skills = {}
        for entry in self.ego.nodes("skillsSavePacks"):
            name, prefix = entry.text("name"), squash(entry.text("prefix"))
            skill = Node(entry.fields, name)
            linked = "som" if prefix.startswith("exoticmelee") else not prefix and _LINKED.get(squash(name))
            if not (linked or _OTHER_FIGHTING_SKILLS.match(prefix or squash(name))):
                continue
            self.modified[squash(name)] = bool(modifiers(skill))
            if points := (skill.number("baseValue") or 0) + modifiers(skill):
                if linked:
                    skills[squash(name)] = max(0, points + aptitudes.get(linked, 15))
                else:
                    self.ledger.no_rule(name)
            if specialty := skill.text("specialization"):
                self.ledger.left_out(f"{name} ({specialty})", "add mod=10 when it applies")
        return skills

    def _traits(self) -> dict[str, Any]:
        """Each is known by its bonus, or else by its name."""
        arms, ignored, ambidextrous = 0, Counter[str](), False
        for thing in self.things:
            for bonus in thing.take(named=r"^\d+ arms$"):
                arms = max(arms, min(MOST_PIECES, int(bonus.text("name").split()[0])))
            wounds = [int(bonus.text("name").split()[1]) for bonus in thing.take(named=r"^ignore \d wound")]
            ignored[thing.spelling] = max((*wounds, _wounds_ignored(thing)))
            is_ambidextrous = bool(thing.take(named="^no off-hand")) or thing.spelling.startswith("ambidext")
            ambidextrous = ambidextrous or is_ambidextrous
            thing.is_used = thing.is_used or is_ambidextrous or bool(ignored[thing.spelling])
        return {"arms": arms, "ambidextrous": ambidextrous, "ignore_wounds": min(3, ignored.total())}

    def _check_bonuses_to_numbers(self) -> None:
        """The creator adds these up as modifiers, which have been read. Name any that it has not."""
        given = [(thing, bonus) for thing in self.things for bonus in thing.take_targeted()]
        lowered = {_target(bonus) for _, bonus in given if bonus.text("value").startswith("-")}
        raised = {_target(bonus) for _, bonus in given if not bonus.text("value").startswith("-")}
        for thing, bonus in given:
            may_cancel = _target(bonus) in lowered and _target(bonus) in raised
            if self.modified.get(_target(bonus)) is False and not (may_cancel or is_harmless_bonus(bonus)):
                what = f"{thing.name}'s bonus to {bonus.text('forTargetNamed')}"
                self.ledger.left_out(what, "the save has not added it")

    def _name_the_rest(self) -> None:
        for thing in self.things:
            if not (thing.is_used or thing.is_harmless):
                self.ledger.no_rule(thing.name)
                continue
            for bonus in filterfalse(is_harmless_bonus, thing.bonuses):
                self.ledger.no_rule(f"{bonus.text('name') or 'a bonus'} (of {thing.name})")
            if _HELPS_BLOWS.search(thing.spelling):
                self.ledger.left_out(f"what {thing.name} adds to blows", "only its armour counts", "weapons")


def _target(bonus: Node) -> str:
    return squash(bonus.text("forTargetNamed"))


def _wounds_ignored(thing: Thing) -> int:
    if thing.spelling.startswith("paintolerance"):
        return 2 if re.search(r"\b(2|II)\b", thing.name) else 1
    return int(thing.spelling == "medichines")
