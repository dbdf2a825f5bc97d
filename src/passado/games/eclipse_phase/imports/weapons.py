"""A morph's weapons, with the core book's numbers as the save gives them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from passado.core import BadInput, Pool
from passado.core.doubts import member_path
from passado.core.input.importing import Ledger
from passado.core.input.nodes import Node
from passado.core.input.spelling import squash
from passado.games.eclipse_phase.imports.things import SOURCES, Thing
from passado.games.eclipse_phase.rules.weapons import class_named
from passado.games.eclipse_phase.spec import MOST_WEAPONS

_MELEE, _IMPLANT, _KINETIC, _BEAM = "WMG", "IMG", "WKG", "WEG"
_GUN_SKILLS = {_KINETIC: "kineticweapons", _BEAM: "beamweapons", "WSG": "sprayweapons"}
_SIGHTS = ("smartlink", "lasersight")
_SKILLS = {
    "unarmed": "claw|glove|knuckle|eelware|unarmed|bite|beak|fang|talon|tusk|fist|attack$",
    "blades": "knife|blade|sword|axe|cutter|dagger|machete|katana|spear|saber|sabre",
    "clubs": "club|baton|staff|hammer|mace|bat$|stick|wrench|crowbar",
}
# The sign of division is saved in several ways, some of them garbled.
_DAMAGE_BONUS = re.compile(r"\+? ?\(? ?SOM ?(?:&#?\w+;|\\?u00f7|[^\d()]{0,6}) ?10 ?\)?", re.IGNORECASE)
_DICE = re.compile(r"\d+d\d+(?: ?[+-] ?\d+(?:d\d+)?)*", re.IGNORECASE)


class Armory:
    def __init__(self, skills: Mapping[str, int], ledger: Ledger) -> None:
        self.skills, self.ledger = skills, ledger

    def weapons(self, things: Sequence[Thing]) -> list[dict[str, Any]]:
        """Melee before guns, as the first will be in hand."""
        weapons: list[dict[str, Any]] = []
        for thing in (*things, *(attack for owner in things for attack in _attacks(owner))):
            typed = "" if thing.node.text("degat") == "0" else thing.node.text("degat")
            only_shocks = "eelware" in thing.spelling and not typed
            if not (
                thing.kind in (_MELEE, *_GUN_SKILLS) or only_shocks or (typed and thing.kind == _IMPLANT)
            ):
                continue
            thing.is_used = True
            if len(weapons) == MOST_WEAPONS:
                self.ledger.left_out(thing.name, "there are too many weapons")
            elif only_shocks:
                weapons.append(self._weapon(thing, Pool(), has_bonus=False))
            elif damage := self._damage(thing, typed):
                weapons.append(self._weapon(thing, *damage))
        _fit_sights([weapon for weapon in weapons if weapon["gun"]], things)
        return sorted(weapons, key=lambda weapon: weapon["gun"])

    def _damage(self, thing: Thing, typed: str) -> tuple[Pool, bool] | None:
        """The dice, and whether SOM / 10 adds to them."""
        bare, has_bonus = _DAMAGE_BONUS.subn("", typed)
        dice = _DICE.search(bare)
        rest = _DICE.sub("", bare, count=1)
        try:
            pool = Pool.parse(dice[0]) if dice and not re.search(r"\d|som", rest.lower()) else None
        except BadInput:
            pool = None
        if pool is None:
            self.ledger.left_out(thing.name, f'its damage, "{typed[:40]}", is not dice', _field(thing))
            return None
        if squash(rest).isalpha() and squash(rest) != "shock":
            self.ledger.doubt(
                f'{thing.name} does {pool}; the rest of "{typed[:60]}" is left out', _field(thing)
            )
        return pool, bool(has_bonus)

    def _weapon(self, thing: Thing, damage: Pool, has_bonus: bool) -> dict[str, Any]:
        kind = _BEAM if thing.kind == _IMPLANT and "laser" in thing.spelling else thing.kind
        fields: dict[str, Any] = {
            "name": thing.name or "weapon",
            "damage": str(damage),
            "gun": kind in _GUN_SKILLS,
        }
        keys = (f"{key}{source.title()}Mod" for key in ("degat", "armorPenetration") for source in SOURCES)
        if any(map(thing.node.number, keys)):
            self.ledger.doubt(
                f"{thing.name} has its own numbers, without the save's modifiers", _field(thing)
            )
        extras: dict[str, Any] = {
            "ap": -abs(thing.node.number("armorPenetration") or 0),
            "shock": bool(
                re.search("shock|eelware|stunner", thing.spelling + squash(thing.node.text("degat")))
            ),
            "energy": kind == _BEAM,
        }
        if kind in _GUN_SKILLS:
            fields["skill"] = self.skills.get(_GUN_SKILLS[kind])
            extras |= {"class": self._gun_class(thing), "smartlink": kind == _KINETIC}
        else:
            fields |= {"skill": self._melee_skill(thing), "damage_bonus": has_bonus}
        if thing.is_of_the_body:
            fields["hands"] = 0
            if not fields["gun"]:
                fields["implant"] = next(
                    (i for i in ("cyberclaws", "claws") if i in thing.spelling), "natural"
                )
        return fields | {key: value for key, value in extras.items() if value}

    def _gun_class(self, thing: Thing) -> str | None:
        """A save gives no modes, magazine or ranges, so they are the class's."""
        if not (kind := class_named(thing.name)):
            doubt = f"{thing.name} is of no known class, so it fires single shots and never runs dry"
            self.ledger.doubt(doubt, f"{_field(thing)}.class")
        return kind

    def _melee_skill(self, thing: Thing) -> str | int | None:
        """A save does not say which skill a weapon takes, so its name must."""
        for exotic in (thing.spelling, f"{thing.spelling}s"):
            if exotic in self.skills:
                return self.skills[exotic]
        if skill := next(
            (skill for skill, words in _SKILLS.items() if re.search(words, thing.spelling)), None
        ):
            return skill
        doubt = f"{thing.name} does not say which skill it takes; give it one in a fighter file"
        self.ledger.doubt(doubt, f"{_field(thing)}.skill")
        return None


def _fit_sights(guns: Sequence[dict[str, Any]], things: Sequence[Thing]) -> None:
    """Kinetic guns come smartlinked. A sight that is bought goes on the first gun that has none."""
    for sight in (thing for thing in things if thing.spelling in _SIGHTS):
        sight.is_used = True
        next((gun for gun in guns if not gun.get("smartlink")), {})["smartlink"] = True


def _field(thing: Thing) -> str:
    return member_path("weapons", thing.name)


def _attacks(thing: Thing) -> list[Thing]:
    """A morph's bite is a bonus, with its dice in its description. SOM / 10 adds, as to any blow."""
    attacks = []
    for bonus in thing.take_if(lambda bonus: bonus.text("name").endswith("Attack") and _dice_of(bonus)):
        damage = f"{_dice_of(bonus)} + (SOM / 10)"
        attacks.append(Thing(Node({"name": bonus.text("name"), "gearType": _IMPLANT, "degat": damage})))
    return attacks


def _dice_of(bonus: Node) -> str:
    dice = _DICE.search(bonus.text("description"))
    return dice[0] if dice else ""
