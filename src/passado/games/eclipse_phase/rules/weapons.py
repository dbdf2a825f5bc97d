"""Weapons, with the numbers that their size and modifications give them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from passado.core import BadInput, Pool, find
from passado.games.eclipse_phase.guns import GunClass
from passado.games.eclipse_phase.settings import Mod, Rules, Size
from passado.games.eclipse_phase.spec import IMPLANT_SIZES, SIZES, Implant, MeleeField, Shape, WeaponSpec

UNARMED: tuple[MeleeField, ...] = ("light", "complex")

_CORE_SKILLS: dict[str, tuple[MeleeField, ...]] = {
    "blades": ("bladed",),
    "clubs": ("blunt",),
    "unarmed": UNARMED,
    "exotic": ("complex",),
}
_GUN_NAME = re.compile(
    r"(rifle|pistol|gun|carbine|revolver|smg|laser|blaster|stunner|launcher|crossbow)s?\b", re.IGNORECASE
)
_CLASSES = {
    r"(micro.*|pistol.*)seeker|seeker.*(micro|pistol|armband)": "micro_seeker",
    r"standard.*seeker|seeker.*standard|missile launcher": "standard_seeker",
    r"seeker": "mini_seeker",
    r"sniper": "sniper_rifle",
    r"plasma": "plasma_rifle",
    r"particle|bolter": "particle_bolter",
    r"hand.?laser": "hand_laser",
    r"laser(?!.?sight)": "laser_pulser",
    r"shard": "shard_pistol",
    r"agoni[sz]er": "agonizer",
    **{name: name for name in ("stunner", "shredder", "freezer", "sprayer", "torch", "buzzer")},
    r"smg|sub.?machine": "smg",
    r"machine.?(rail.?)?gun": "machine_gun",
    r"rifle|carbine": "automatic_rifle",
    r"light.*pistol|pistol.*light": "light_pistol",
    r"heavy.*pistol|pistol.*heavy": "heavy_pistol",
    r"pistol": "medium_pistol",
}
"""The first that fits a gun's name."""
_ROUGHLY = {r"smg|sub.?machine": "smg", r"rifle|carbine|machine.?gun": "automatic_rifle"}
"""For ranges alone, under gun_classes=false."""
_RAILGUN = re.compile(r"\brail", re.IGNORECASE)


class Firing(NamedTuple):
    """How a weapon shoots, if it does."""

    ranges: tuple[int, ...]
    """Where each range band ends."""
    least: int
    shots: int
    """Single shots in a Complex Action; none for a gun that fires only bursts."""
    volleys: tuple[str, ...]
    """Which it has of "burst" and "auto"."""
    magazine: int


@dataclass(frozen=True, eq=False)
class Weapon:
    name: str
    spec: WeaponSpec
    size: Size | None
    """None for a core-book weapon or a gun, which has no size bonus."""
    shape: Shape | None
    fields: tuple[str, ...]
    """The Melee Weapons fields that fit it."""
    damage: Pool
    ap: int
    mods: frozenset[Mod]
    count: int
    hands: int
    """On each piece."""
    reach: int
    """The higher of two weapons has the advantage."""
    implant: Implant | None
    gun: bool
    firing: Firing

    @property
    def ranges(self) -> tuple[int, ...]:
        return self.firing.ranges

    @property
    def tags(self) -> tuple[str, ...]:
        return self.spec.tags

    @property
    def numbers(self) -> Mapping[str, float]:
        return self.spec.numbers

    @property
    def one_handed_heavy(self) -> bool:
        return self.size == "heavy" and self.hands < 2

    @property
    def may_be_gun(self) -> bool:
        """Whether it shoots, or has figures of its own and nothing to say that it does not."""
        spec = self.spec
        return self.gun or (spec.gun is None and not (self.size or self.fields or self.implant))


def arm(rules: Rules, specs: Iterable[WeaponSpec]) -> dict[str, Weapon]:
    """A fighter's weapons by name. Namesakes are numbered."""
    weapons: dict[str, Weapon] = {}
    for spec in specs:
        name = plain = spec.name or spec.implant or " ".join(filter(None, (spec.size, spec.form))) or "weapon"
        number = 1
        while find(name, weapons):
            number += 1
            name = f"{plain} {number}"
        weapons[name] = forge(rules, spec, name)
    return weapons


def fists(rules: Rules) -> Weapon:
    return forge(rules, WeaponSpec.model_construct(size="light", form="complex", hands=0), "unarmed")


def forge(rules: Rules, spec: WeaponSpec, name: str) -> Weapon:
    shape = spec.form or ("complex" if spec.implant else None)
    if spec.damage is None:
        size = IMPLANT_SIZES[spec.implant] if spec.implant else spec.size
        assert size is not None
        damage, ap = rules.row(size).damage, rules.row(size).ap
    else:
        size, damage, ap = None, spec.damage, spec.ap or 0
    if "non-lethal" in spec.mods:
        ap += rules.mods.non_lethal.ap * (1 if rules.nonlethal_ap == "better" else -1)
    return Weapon(
        name=name,
        spec=spec,
        size=size,
        shape=shape,
        fields=_fields(spec, size, shape),
        damage=damage,
        ap=ap,
        mods=frozenset(spec.mods),
        count=spec.count,
        hands=_hands(spec, size),
        reach=_reach(rules, spec, size),
        implant=spec.implant,
        gun=_is_gun(spec, name),
        firing=_firing(rules, spec, name),
    )


def class_named(name: str) -> str | None:
    return next((kind for words, kind in _CLASSES.items() if re.search(words, name, re.IGNORECASE)), None)


def _firing(rules: Rules, spec: WeaponSpec, name: str) -> Firing:
    """A gun of no known class has a medium pistol's ranges, fires single shots, and never runs dry."""
    names = _CLASSES if rules.gun_classes else _ROUGHLY
    named = (kind for words, kind in names.items() if re.search(words, name, re.IGNORECASE))
    kind: str = spec.kind or next(named, "")
    row: GunClass = getattr(rules.guns, kind or "medium_pistol")
    known = spec.kind or (kind and rules.gun_classes)
    scale = rules.shooting.railgun if known and _RAILGUN.search(name) else 1
    modes = spec.modes or (row.modes if known else ("ss",))
    shots = 2 if "sa" in modes else int("ss" in modes)
    # With neither modes nor a class in its file, a gun's own rof says how many single shots it fires.
    by_rof = not (spec.modes or spec.kind) and shots
    holds = (row.magazine if known else spec.loaded or 0) if spec.magazine is None else spec.magazine
    if 0 < holds < (spec.loaded or 0):
        problem = f"{spec.loaded} is more than the {holds} that it holds; raise magazine"
        raise BadInput(problem, f"weapons.{name}.loaded")
    return Firing(
        ranges=spec.ranges or tuple(int(end * scale) for end in row.ranges),
        least=row.least,
        shots=spec.rof if by_rof else shots,
        volleys=tuple(volley for volley, mode in (("burst", "bf"), ("auto", "fa")) if mode in modes),
        magazine=holds,
    )


def hands_filled(weapons: Iterable[Weapon]) -> int:
    return sum(weapon.hands * weapon.count for weapon in weapons)


def _fields(spec: WeaponSpec, size: Size | None, shape: Shape | None) -> tuple[str, ...]:
    if isinstance(spec.skill, str):
        return _CORE_SKILLS.get(spec.skill, (spec.skill,))
    return tuple(filter(None, (size, shape)))


def _is_gun(spec: WeaponSpec, name: str) -> bool:
    if spec.gun is not None or spec.has_gun_fields:
        return spec.gun is not False
    made_for_melee = spec.size or spec.form or spec.implant or spec.skill in _CORE_SKILLS
    return not made_for_melee and bool(_GUN_NAME.search(name))


def _hands(spec: WeaponSpec, size: Size | None) -> int:
    if spec.implant:
        return 0
    if spec.hands is None:
        return 2 if size == "heavy" else 1
    return spec.hands


def _reach(rules: Rules, spec: WeaponSpec, size: Size | None) -> int:
    if rules.reach == "off":
        return 0
    if rules.reach == "by_size" and size:
        return SIZES.index(size)
    if spec.reach is None:
        return int(size in ("standard", "heavy") and not spec.implant)
    return int(spec.reach)
