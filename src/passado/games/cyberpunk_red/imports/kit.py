"""Weapons, implants and gear that come with only a name. The book supplies their numbers.

To apply one more kind of thing, give `Kit` a method for it and list that in `Kit.add`.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from passado.core import BadInput, Pool, rounds
from passado.core.doubts import member_path
from passado.core.input.importing import Ledger
from passado.core.input.spelling import squash
from passado.games.cyberpunk_red.imports.harmless import is_harmless
from passado.games.cyberpunk_red.imports.loads import (
    Load,
    can_fire,
    is_special,
    kind_named,
    load_guns,
    load_named,
)
from passado.games.cyberpunk_red.printed.fields import bare_hands
from passado.games.cyberpunk_red.printed.names import (
    armor_named,
    drug_named,
    first_named,
    gear_named,
    words_of,
)
from passado.games.cyberpunk_red.printed.weapons import (
    DICE,
    FITTED,
    SMARTGUN,
    bare_handed,
    weapon_named,
    without_numbers,
)
from passado.games.cyberpunk_red.rules.gear import EXAMPLES
from passado.games.cyberpunk_red.rules.sheet import make_sheet
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.spec import MOST_ARMS, MOST_ITEMS, RedFighter
from passado.games.cyberpunk_red.state import GRENADE, MELEE_CLASSES

BONUSES = {
    "medscanner": {"first_aid": 2, "paramedic": 2},
    "toxinbinders": {"resist_torture_drugs": 2},
    "targetingscope": {"aimed": 1},
}
_BY_DICE = {
    "grenades?|flame ?thrower|thrown|air|dart ?gun|cannon|ammo": {},
    "launcher|rockets?": {6: "grenade_launcher", 8: "rocket_launcher"},
    "sniper": {5: "sniper_rifle"},
    "pistol|revolver|handgun": {2: "medium_pistol", 3: "heavy_pistol", 4: "very_heavy_pistol"},
    r"rifle|carbine|assault|\w*gun": {5: "assault_rifle"},
    "": dict(enumerate(MELEE_CLASSES, 1)),
}
"""For a weapon whose name gives no class: by a word in the name, the class for each number of dice."""
_MOST_WORDS = 12
"""Anything longer describes something, and is no name."""
_COUNT = re.compile(
    r"\(?(?<![^\s(])[x×] ?(\d{1,3})\b\)?|^(\d{1,2}) ?[x×] |(?<=\s)(\d{1,2})[x×]$", re.IGNORECASE
)
_OPTIONS = re.compile(r"\bw/|\bwith\b|[(),&+]|\band\b", re.IGNORECASE)
_MAGAZINE = re.compile(r"mag(?:azine)?:? ?(\d{1,3})", re.IGNORECASE)
_EFFECTS = {"poison(?:ed)?|biotoxin": "poison", "stun": "stun"}
"""Words that hint at one of a weapon's fields. Each changes its damage too much to be taken on a hint."""
_MUSCLE = re.compile(r"muscle (?:&|and) bone", re.IGNORECASE)


def _counted(text: str) -> tuple[str, int]:
    """ "Cyberarm" and 2, for "Cyberarm x2"."""
    count = _COUNT.search(text)
    return " ".join(_COUNT.sub(" ", text).split()), int(count[1] or count[2] or count[3]) if count else 1


def _is_cyberarm(name: str) -> bool:
    """One of medical grade only replaces the arm, and gives none of a cyberarm's benefits."""
    return bool(re.search(r"(?<!grade )\bcyber ?arms?$", words_of(name.partition("(")[0])))


def _is_weapon(name: str) -> bool:
    return bool(weapon_named(name).keys() & {"class", "model"})


def is_known(text: str) -> bool:
    """Whether some text starts with the name of a thing, as a line of a list of gear would."""
    name = _counted(_OPTIONS.split(_MUSCLE.sub("muscle bone", text[:200]))[0])[0]
    is_thing = is_harmless(name) or _is_cyberarm(name) or gear_named(name) or armor_named(name)
    return len(name.split()) <= 4 and bool(
        is_thing or _is_weapon(name) or drug_named(name) or load_named(name)
    )


class Kit:
    def __init__(self, ledger: Ledger, *, counted: bool = False) -> None:
        """`counted` says that BODY and the skills include what implants add, as a stat block's do."""
        self.ledger, self.counted = ledger, counted
        self.weapons: list[dict[str, Any]] = []
        self.shields: list[dict[str, Any]] = []
        self.gear: list[str] = []
        self.drugs: list[str] = []
        self.loads: list[Load] = []
        self.bonuses: dict[str, int] = {}
        self.cyberarms = 0
        self.mount = ""
        """The name of their Artificial Shoulder Mount."""

    def fields(self, mounted_arms: int | None = None) -> dict[str, Any]:
        """Without `mounted_arms`, a shoulder mount is taken to hold two of the cyberarms."""
        extra = (min(2, self.cyberarms) if mounted_arms is None else mounted_arms) if self.mount else 0
        if self.mount and not extra:
            self.ledger.left_out(self.mount, "it holds no arm", "arms")
        load_guns(self.weapons, self.loads, self.ledger)
        fields = {
            "cyberarm": self.cyberarms > 0,
            "arms": extra and min(MOST_ARMS, 2 + extra),
            "bonuses": self.bonuses,
            "gear": self.gear,
            "drugs": self.drugs,
            "weapons": self.weapons,
            "shields": self.shields,
        }
        return {key: value for key, value in fields.items() if value}

    def add_listed(self, text: str) -> None:
        """An entry in a printed list, such as "Cyberarm x2 w/ Wolvers & Popup Shield"."""
        text = _MUSCLE.sub("Muscle Bone", text[:500])
        holder, *options = filter(None, map(str.strip, _OPTIONS.split(text))) if words_of(text) else [text]
        name = _counted(holder)[0]
        holds_options = _is_cyberarm(name) or re.match(
            r"cyber ?(?:eye|leg|audio)|neur|battle|smart g", words_of(name)
        )
        if not (holds_options or (FITTED.search(text) and is_harmless(name) and "deck" not in name.lower())):
            holder, options = text, []
        for entry in (holder, *options):
            if squash(entry) not in ("left", "right", "paired", "both"):
                self.add(*_counted(entry))

    def add(self, name: str, count: int = 1) -> None:
        """Apply a thing, or know it to be harmless, or name it."""
        kinds = (
            self._load,
            self._cyberweapon,
            self._implant,
            self._limb,
            self._shield,
            self._bonus,
            self._drug,
        )
        is_a_name = len(without_numbers(name).split()) <= _MOST_WORDS
        if not (is_a_name and (any(apply(name, count) for apply in kinds) or is_harmless(name))):
            self.ledger.no_rule(name)

    def _load(self, name: str, count: int) -> bool:
        self.loads += filter(None, [load := load_named(name)])
        return load is not None

    def _drug(self, name: str, count: int) -> bool:
        if (drug := drug_named(name)) and drug not in self.drugs:
            self.drugs.append(drug)
        return bool(drug)

    def _cyberweapon(self, name: str, count: int) -> bool:
        """It is often listed among the weapons too."""
        said = weapon_named(name)
        kind = {key: said[key] for key in ("model", "class", "built_in") if key in said}
        is_built_in = "model" in kind or kind.keys() >= {"class", "built_in"}
        for weapon in self.weapons:
            if squash(weapon["name"]) == squash(without_numbers(name)) or (
                is_built_in and kind.items() <= weapon.items()
            ):
                return True
        if said.keys() & {"class", "model", "damage"}:
            self.add_weapon(f"{name} x{count}")
        return bool(said.keys() & {"class", "model", "damage"})

    def _implant(self, name: str, count: int) -> bool:
        gear = gear_named(name)
        if gear == "grafted_muscle":
            self.gear += [gear] * min(count, 5 - self.gear.count(gear)) * (not self.counted)
        elif gear and gear not in self.gear:
            self.gear.append(gear)
        return bool(gear)

    def _limb(self, name: str, count: int) -> bool:
        is_mount = words_of(name).endswith("shoulder mount")
        self.mount = name if is_mount else self.mount
        self.cyberarms += count * _is_cyberarm(name)
        # One that is a weapon too, such as an arc thrower, is still to be named.
        return is_mount or (_is_cyberarm(name) and len(words_of(name.partition("(")[0]).split()) <= 3)

    def _shield(self, name: str, count: int) -> bool:
        if (
            not re.search(r"\bshield(?: \d+ hp| hp \d+)?$", words_of(name))
            or len(self.shields) + count > MOST_ITEMS
        ):
            return False
        hp = re.search(r"\d{1,2}", name)
        self.shields += [
            {"name": name.partition("(")[0][:90].strip() or "shield"} | ({"hp": int(hp[0])} if hp else {})
        ] * count
        return True

    def _bonus(self, name: str, count: int) -> bool:
        bonuses = BONUSES.get(squash(name), {})
        self.bonuses |= {key: bonus for key, bonus in bonuses.items() if key == "aimed" or not self.counted}
        return bool(bonuses)

    def add_weapon(self, text: str, **more: Any) -> None:
        """An entry in a list of weapons. `more` are fields that the source gives apart from its name."""
        if self._magazine(text):
            return
        text, count = _counted(text[:200])
        name = without_numbers(text)[:90] or "weapon"
        said = weapon_named(text)
        if not (said.keys() & {"class", "model"} or bare_handed(text)):
            if self._shield(text, count) or self._load(text, count) or words_of(text) == "none":
                return
            said["class"] = self._likely_class(name, said.get("damage"))
        if said.get("class") == GRENADE:
            said, count = said | _grenades(name, count), 1
        if said.get("class", "") is None:
            self.ledger.left_out(
                name, "its name gives no class that there are rules for", member_path("weapons", name)
            )
        elif len(self.weapons) + count > MOST_ITEMS:
            self.ledger.left_out(text, "there are too many weapons")
        else:
            said |= fittings({"name": name}, self.ledger)
            self.weapons += [{"name": name, **said, **more} for _ in range(count)]

    def _magazine(self, text: str) -> bool:
        """A table gives it in the cell after its gun. A bow or a melee weapon has none to give."""
        if not ((found := _MAGAZINE.fullmatch(text)) and self.weapons):
            return False
        if self.weapons[-1].get("class", "light") not in (*MELEE_CLASSES, "bow", GRENADE):
            self.weapons[-1]["magazine"] = int(found[1])
        return True

    def _likely_class(self, name: str, damage: str | None) -> str | None:
        usual = first_named(name, {"|".join(names): kind for kind, names in EXAMPLES.items()})
        words = words_of(FITTED.split(name)[0])
        classes = next(
            found
            for kind, found in _BY_DICE.items()
            if re.search(rf"\b(?:{kind})\b|^{kind}$", words) or not kind
        )
        kind = (
            classes.get(int(damage.lower().partition("d")[0])) if damage else usual if 1 in classes else None
        )
        if kind and kind != usual:
            called = f"{kind} melee weapon" if kind in MELEE_CLASSES else kind
            doubt = f"{name} is taken for a {called.replace('_', ' ')}, from its damage"
            self.ledger.doubt(doubt, member_path("weapons", name) + ".class")
        return kind


def _grenades(name: str, count: int) -> dict[str, Any]:
    """Several are one entry."""
    incendiary = {"ammo": "incendiary"} if kind_named(name) == "incendiary" else {}
    return {"loaded": min(count, rounds.MOST_ROUNDS), **incendiary}


def fittings(given: Mapping[str, Any], ledger: Ledger) -> dict[str, Any]:
    """The ammunition that a weapon is said to come with. All else is named, but for what its name applies."""
    weapon = str(given.get("name", ""))
    own, *fitted = FITTED.split(without_numbers(weapon), maxsplit=1)
    said, fields, path = weapon_named(own), dict[str, Any](), member_path("weapons", weapon)
    # Brackets may also hold a class or a nickname, so only special ammunition there is taken for a fitting.
    in_brackets = [part for part in _OPTIONS.split(own)[1:] if is_special(part) and not _is_weapon(part)]
    for part in (*in_brackets, *_OPTIONS.split("".join(fitted))):
        if (load := load_named(part)) and not fields and can_fire(said.get("class", "light"), load.ammo):
            fields = {"ammo": load.ammo}
        elif words_of(part) and not _is_read_elsewhere(part):
            owner = own.partition("(")[0].strip()
            ledger.left_out(f"{owner}'s {part.strip()}", "there are no rules here for it", path)
    effect = first_named(weapon, _EFFECTS)
    if effect and effect not in said | dict(given) and said.get("model") != "stun_baton":
        ledger.doubt(f"{weapon} is read as an ordinary weapon; if it is not one, set its `{effect}`", path)
    return fields


def _is_read_elsewhere(fitting: str) -> bool:
    is_quality = "quality" in weapon_named(f"({fitting.strip()})")
    return bool(is_quality or SMARTGUN.search(fitting) or first_named(fitting, _EFFECTS))


def check_bare_hands(fields: Mapping[str, Any], ledger: Ledger) -> None:
    """A "Brawling Attack" is no item, so say if its printed damage is not what BODY gives."""
    for weapon in fields.get("weapons", ()):
        typed = DICE.search(f"{weapon.get('damage')} {weapon.get('name')}")
        if not (typed and (skill := bare_hands(weapon))):
            continue
        with suppress(BadInput):  # it is raised again, with its place, when the fighter is read
            sheet = make_sheet(Rules(), RedFighter.read({**fields, "game": "red"}))
            blow = sheet.fists if skill == "brawling" else next(iter(sheet.arts), None)
            if blow is None:
                ledger.left_out(weapon["name"], "no form of Martial Arts is among the skills", "skills")
            elif blow.damage != Pool.parse(typed[0]):
                why = f"BODY {sheet.body} gives {blow.damage}"
                ledger.left_out(f"the {typed[0]} of {without_numbers(weapon['name'])}", why, "body")
