"""The fields of a fighter file."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from passado.core import (
    BadInput,
    DiceText,
    FighterSpec,
    Name,
    Numbers,
    OwnNumbers,
    OwnTags,
    Spec,
    line,
    rounds,
)
from passado.core.input.spelling import flag
from passado.games.eclipse_phase.guns import Cover, GunName, Modes, Ranges
from passado.games.eclipse_phase.settings import Cost, Mod, Size

Shape = Literal["bladed", "blunt", "complex"]
"""A weapon's form. In code, a form is what a body means for rolls."""
MeleeField = Literal["light", "standard", "heavy", "bladed", "blunt", "complex"]
CoreSkill = Literal["blades", "clubs", "unarmed", "exotic"]
Implant = Literal["claws", "cyberclaws", "natural"]
Morph = Literal["biomorph", "pod", "synthmorph", "swarm"]

SIZES: tuple[Size, ...] = get_args(Size)
SHAPES: tuple[Shape, ...] = get_args(Shape)
MODS: tuple[Mod, ...] = get_args(Mod)
IMPLANT_SIZES: dict[Implant, Size] = {"claws": "light", "cyberclaws": "standard", "natural": "light"}
MOST_WEAPONS = 20
MOST_PIECES = 16
MOST_TARGETS = 8
MOST_LAYERS = 20

Aptitude = Annotated[int, Field(ge=0, le=100)]
Rating = Annotated[int, Field(ge=0, le=200)]
Tally = Annotated[int, Field(ge=0, le=10**6)]
Label = Annotated[str, Field(max_length=120)]
"""The name of a fighter or a weapon, which may have been numbered to tell it from a namesake."""
Labels = Annotated[tuple[Label, ...], Field(max_length=MOST_WEAPONS)]


class WeaponSpec(Spec):
    name: Name | None = None
    size: Size | None = Field(None, description="Sets AP, damage and the size bonus.")
    form: Shape | None = Field(None, description="With the size, sets which Melee Weapons fields apply.")
    mods: tuple[Mod, ...] = Field((), max_length=len(MODS), description="Modifications, in any mix.")
    count: int = Field(1, ge=1, le=MOST_PIECES, description="Pieces in use.")
    set: bool = Field(False, description="The pieces are bought as one item.")
    implant: Implant | None = Field(None, description="Part of the body; it sets the size and form.")
    hands: int | None = Field(None, ge=0, le=2, description="Hands on each piece.")
    reach: bool | None = Field(
        None, description="Left out, Standard and Heavy weapons have it, but no implant."
    )
    held: bool | None = Field(None, description="In use from the start, as the first weapon is.")
    canister: Literal["contact", "damage"] | None = Field(None, description="When its one dose is released.")
    payload: Name | None = Field(None, description="What the canister holds.")

    damage: DiceText | None = Field(None, description="The DV of a core-book weapon or a gun.")
    ap: int | None = Field(None, ge=-200, le=200, description="The AP of a core-book weapon or a gun.")
    skill: Rating | MeleeField | CoreSkill | None = Field(
        None, description="The wielder's skill with it, or the field to use."
    )
    gun: bool | None = Field(None, description="It shoots. Left out, this is read from its name.")
    kind: GunName | None = Field(None, alias="class", description="A gun's. Left out, read from its name.")
    rof: int = Field(
        1, ge=1, le=2, description="A gun's single shots in a Complex Action, if it has no modes."
    )
    modes: Modes | None = Field(None, description="A gun's firing modes: ss, sa, bf and fa.")
    ranges: Ranges | None = Field(
        None, description="Where a gun's short, medium, long and extreme range end."
    )
    magazine: rounds.Count | None = Field(None, description="The rounds that a gun holds.")
    loaded: rounds.Count | None = Field(None, description="The rounds in it. Left out, it is full.")
    smartlink: bool = Field(False, description="A gun is fired by smartlink, or has a laser sight.")
    energy: bool = Field(False, description="It meets energy armour, not kinetic.")
    shock: bool = Field(False, description="It is a core-book shock weapon.")
    damage_bonus: bool = Field(True, description="The wielder's damage bonus adds to its melee attacks.")
    swarm_damage: DiceText | None = Field(None, description="What it deals to a swarm, if more than usual.")
    cost: Cost | None = Field(None, description="The cost category of a core-book weapon or a gun.")
    tags: OwnTags = ()
    numbers: OwnNumbers = Numbers()

    @field_validator("canister", mode="before")
    @classmethod
    def _true_is_contact(cls, setting: object) -> object:
        said = flag(setting) if isinstance(setting, str) else None
        return setting if said is None else "contact" if said else None

    @field_validator("modes", mode="before")
    @classmethod
    def _as_printed(cls, modes: object) -> object:
        """A book lists them as "SA/BF/FA"."""
        if not isinstance(modes, list) or not all(isinstance(mode, str) for mode in modes):
            return modes
        return re.findall(r"[^\s/]+", " ".join(modes).casefold())

    @property
    def has_gun_fields(self) -> bool:
        return bool(self.kind or self.modes or self.smartlink) or (self.magazine, self.loaded) != (None, None)

    @field_validator("mods")
    @classmethod
    def _each_once(cls, mods: tuple[Mod, ...]) -> tuple[Mod, ...]:
        if twice := [mod for mod in mods if mods.count(mod) > 1]:
            raise ValueError(f'"{twice[0]}" is listed twice; a weapon takes each modification once')
        return mods

    def fault(self) -> tuple[str, str] | None:
        """A field that disagrees with the others, and what to do about it."""
        if self.implant and "flex" in self.mods:
            return "mods", "an implant or natural weapon cannot take Flex; remove it [ep.implant-mods]"
        if self.payload and not self.canister:
            return "canister", 'a payload needs a canister; set it to "contact" or "damage"'
        if self.ranges and list(self.ranges) != sorted(self.ranges):
            return "ranges", "list them from short to extreme, like [10, 30, 50, 70]"
        if self.has_gun_fields and (self.damage is None or self.gun is False):
            return (
                "damage",
                "class, modes, magazine, loaded and smartlink are for a gun, which gives its damage",
            )
        if self.damage is None:
            return self._overhaul_fault()
        if self.size:
            return "damage", "the size sets the damage; give a size, or else ap, damage and skill"
        if self.gun and self.skill in get_args(CoreSkill):
            return "skill", f"a gun is not fired with {self.skill}; give the shooter's skill as a number"
        return None

    def _overhaul_fault(self) -> tuple[str, str] | None:
        if self.ap is not None or self.gun or self.shock or self.cost:
            return "damage", "ap, gun, shock and cost are for a weapon that gives its damage, not a size"
        if self.implant is None:
            missing = "size", f"give one of {', '.join(SIZES)}; or else ap, damage and skill"
            return None if self.size else missing
        size = IMPLANT_SIZES[self.implant]
        if self.size not in (None, size) or self.form not in (None, "complex"):
            field = "form" if self.size in (None, size) else "size"
            return field, f'implant = "{self.implant}" is always {size} and complex; leave this out'
        return None


class MeleeSpec(Spec):
    light: Rating = 0
    standard: Rating = 0
    heavy: Rating = 0
    bladed: Rating = 0
    blunt: Rating = 0
    complex: Rating = 0


class SpecialtiesSpec(Spec):
    """A size field specialises in a form, and a form field in a size."""

    light: Shape | None = None
    standard: Shape | None = None
    heavy: Shape | None = None
    bladed: Size | None = None
    blunt: Size | None = None
    complex: Size | None = None


_FREE_LAYER = re.compile(r"frame|shell|chassis|helmet|shield|(second|smart).?skin|bioweave", re.IGNORECASE)
_VEST = re.compile(r"(\b|armou?r_?)vest", re.IGNORECASE)
_CLOTHING = re.compile(r"(^|armou?r(ed)?.?)cloth(ing|es)", re.IGNORECASE)


class LayerSpec(Spec):
    name: Name = "armour"
    energy: Rating = 0
    kinetic: Rating = 0
    shockproof: bool = False
    free: bool | None = Field(None, description="It never encumbers. Left out, this is read from its name.")

    @property
    def encumbers(self) -> bool:
        return not (_FREE_LAYER.search(self.name) if self.free is None else self.free)


def encumbering(layers: Iterable[LayerSpec]) -> list[LayerSpec]:
    """The layers that count towards the penalty. A vest over armour clothing counts as one."""
    worn = [layer for layer in layers if layer.encumbers]
    by_name = [layer for layer in worn if layer.free is None]
    clothing = next((layer for layer in by_name if _CLOTHING.search(layer.name)), None)
    if clothing and any(_VEST.search(layer.name) for layer in by_name if layer is not clothing):
        worn.remove(clothing)
    return worn


class _Layers(Spec):
    armor: tuple[LayerSpec, ...] = Field(max_length=MOST_LAYERS)


class ArmorSpec(Spec):
    """All layers together. A file may list them instead."""

    energy: Rating = 0
    kinetic: Rating = 0
    shockproof: bool = False
    extra_layers: int = Field(0, ge=0, le=MOST_LAYERS, description="Encumbering layers beyond the first.")


class StateSpec(line.FootingSpec):
    damage: Tally = 0
    wounds: Tally = 0
    kinetic: Rating | None = Field(None, description="Kinetic armour left.")
    prone: bool = False
    unconscious: bool = False
    stabilized: bool = Field(False, description="Treated, and so not bleeding.")
    moxie: int | None = Field(None, ge=0, le=10, description="Points left.")

    in_hand: Labels | None = Field(None, description="The weapons in use.")
    dropped: Labels = ()
    left_behind: Labels = Field((), description="Dropped weapons that are out of reach.")
    disguised: Labels = Field((), description="Flex weapons in their harmless shape.")
    plasma_on: Labels = Field((), description="Weapons whose Plasma-Sheath is on.")
    emptied: Labels = Field((), description="Weapons whose canister is used up.")

    holding: Label = ""
    held_by: Label = ""
    feint_on: Label = Field("", description="The target of a feint prepared with a Complex Action.")
    aim_on: Label = Field("", description="The target of an aim taken with a Complex Action.")
    cover: Cover | None = None
    loaded: rounds.Loaded = rounds.ALL_AS_LISTED
    full_defence: bool = False
    will_go_first: bool = Field(False, description="Moxie was spent to act first in the next Action Turn.")
    goes_first: bool = Field(False, description="The same, once that turn's initiative is next to be rolled.")
    surprised: bool = Field(False, description="No action and no defence until their next phase has passed.")

    incapacitated: Rating = Field(0, description="Action Phases still to be lost to Shock.")
    shock_turns: int = Field(0, ge=0, le=10**4, description="Action Turns until Shock's penalty is gone.")
    shock_lingers: bool = Field(False, description="That penalty eases by the minute, not by the turn.")

    complex_spent: bool = False
    quick_spent: int = Field(0, ge=0, le=3)
    attacks_left: int = Field(0, ge=0, le=MOST_TARGETS, description="Of this phase's Complex Action.")
    firing: Label = Field("", description="The gun that those attacks come from.")
    mode: Literal["burst", "auto"] | None = Field(None, description="How that gun is being fired.")
    fired_at: Label = Field("", description="The target of the last of them.")
    struck: Labels = Field((), description="Who has been attacked, of several targets.")
    ran: bool = False


class Character(FighterSpec):
    morph: Morph = "biomorph"
    som: Aptitude = Field(description="Somatics.")
    ref: Aptitude = Field(15, description="Reflexes.")
    intuition: Aptitude = Field(15, alias="int", description="Intuition.")
    coo: Aptitude = Field(15, description="Coordination.")
    durability: int = Field(ge=1, le=1000)
    speed: int = Field(1, ge=1, le=4, description="Action Phases in each Action Turn.")
    walk: Rating = Field(4, description="Metres in an Action Turn, walking.")
    run: Rating = Field(20, description="Metres in an Action Turn, running.")
    moxie: int = Field(0, ge=0, le=10)
    fray: Rating | None = Field(None, description="Left out, it is REF.")
    freerunning: Rating | None = Field(None, description="Left out, it is SOM.")
    palming: Rating | None = Field(None, description="Left out, it is COO.")
    infiltration: Rating | None = Field(None, description="Left out, it is COO.")
    perception: Rating | None = Field(None, description="Left out, it is INT.")
    melee: MeleeSpec = MeleeSpec.model_construct()
    specialties: SpecialtiesSpec = SpecialtiesSpec.model_construct()
    armor: ArmorSpec = ArmorSpec.model_construct()
    arms: int = Field(2, ge=0, le=MOST_PIECES, description="Limbs that can hold a weapon.")
    ambidextrous: bool = False
    ignore_wounds: int = Field(0, ge=0, le=3, description="Wounds that give no penalty.")
    weapons: tuple[WeaponSpec, ...] = Field((), max_length=MOST_WEAPONS)
    state: StateSpec = StateSpec.model_construct()

    @field_validator("armor", mode="before")
    @classmethod
    def _layers_add_up(cls, armor: Any) -> Any:
        if not isinstance(armor, list | tuple):
            return armor
        layers = _Layers.read({"armor": armor}).armor
        totals = {
            "energy": sum(layer.energy for layer in layers),
            "kinetic": sum(layer.kinetic for layer in layers),
            "shockproof": any(layer.shockproof for layer in layers),
            "extra_layers": len(encumbering(layers)) - 1,
        }
        return {key: total for key, total in totals.items() if total > 0}

    @model_validator(mode="after")
    def _weapons_agree(self) -> Self:
        for place, weapon in enumerate(self.weapons, 1):
            if fault := weapon.fault():
                raise BadInput(fault[1], f"weapons.{place}.{fault[0]}")
        return self
