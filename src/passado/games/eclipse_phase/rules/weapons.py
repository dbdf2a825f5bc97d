"""Weapons, with the numbers that their size and modifications give them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from passado.core import Pool, find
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
_RANGES = (
    (re.compile(r"rifle|carbine|machine.?gun", re.IGNORECASE), (150, 250, 500, 900)),
    (re.compile(r"smg|sub.?machine", re.IGNORECASE), (30, 80, 125, 230)),
)
"""The last that fits a gun's name."""
PISTOL_RANGES = (10, 30, 50, 70)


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
    ranges: tuple[int, ...]
    """Where each range band ends, if it is fired."""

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
        ranges=spec.ranges
        or next((ends for kind, ends in _RANGES[::-1] if kind.search(name)), PISTOL_RANGES),
    )


def hands_filled(weapons: Iterable[Weapon]) -> int:
    return sum(weapon.hands * weapon.count for weapon in weapons)


def _fields(spec: WeaponSpec, size: Size | None, shape: Shape | None) -> tuple[str, ...]:
    if isinstance(spec.skill, str):
        return _CORE_SKILLS.get(spec.skill, (spec.skill,))
    return tuple(filter(None, (size, shape)))


def _is_gun(spec: WeaponSpec, name: str) -> bool:
    if spec.gun is not None:
        return spec.gun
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
