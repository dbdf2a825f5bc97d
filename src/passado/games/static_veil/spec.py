"""The fields of a Static Veil fighter file."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from passado.core import (
    BadInput,
    DiceText,
    FighterSpec,
    Name,
    Numbers,
    OwnNumbers,
    OwnTags,
    Pool,
    Spec,
    find,
    line,
    suggest,
)

LOCATIONS = ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg")
BONUS_DIE_SIZES = (4, 6, 8, 10, 12)
MOST_BONUS_DICE = 10
SHIELD = "shield"
Cover = Literal["light", "medium", "heavy"]


def _read_no_dice(value: object) -> object:
    return 0 if isinstance(value, str) and value.strip().lower() in ("", "none") else value


def _check_bonus_dice(pool: Pool) -> Pool:
    if pool.flat or not set(pool.dice) <= set(BONUS_DIE_SIZES):
        raise ValueError(
            f'"{pool}" is not Bonus Dice; give dice from d4 to d12 alone, like 1d6, or 0 for none'
        )
    if len(pool.dice) > MOST_BONUS_DICE:
        raise ValueError(f'"{pool}" is past the limit of {MOST_BONUS_DICE} Bonus Dice')
    return pool


BonusDice = Annotated[DiceText, BeforeValidator(_read_no_dice), AfterValidator(_check_bonus_dice)]
Amount = Annotated[int, Field(ge=0, le=100)]
Adjustment = Annotated[int, Field(ge=-100, le=100)]
Points = Annotated[int, Field(ge=0, le=20)]
Guard = Adjustment | Literal["minor", "severe", "extreme", "forbidden"]
"""A GM's ruling on a defence. A number is a penalty, whichever its sign."""


class GuardFields(Spec):
    melee: Guard | None = None
    dodge: Guard | None = None


class UnarmedFields(Spec):
    damage: Amount | None = None
    dice: BonusDice = Pool()
    penetration: Amount = 0


class WeaponFields(Spec):
    name: Name = "weapon"
    damage: Amount = 0
    dice: BonusDice = Pool()
    penetration: Amount = 0
    reach: Points | None = None
    parry: BonusDice = Pool()
    natural: bool = False
    guard: Guard | GuardFields | None = Field(
        None, description="A ruling on defending with it, or one for each defence against it."
    )
    held: bool | None = None
    hands: int = Field(1, ge=1, le=2)
    modifier: Adjustment = 0
    range: float | None = Field(None, ge=0, le=1000)
    gun: bool = Field(False, description="It only shoots, and its range is the Range of the rules.")
    skill: int | None = Field(None, ge=-100, le=300, description="The Success Target to shoot it.")
    tags: OwnTags = ()
    numbers: OwnNumbers = Numbers()


class ShieldFields(Spec):
    dice: BonusDice = Pool()
    armor: Amount = 0
    guard: Guard | None = None
    held: bool = True
    with_parry: bool = False
    cover: Cover = Field("light", description="What it counts as, for someone who shelters behind it.")


class ArmorFields(Spec):
    all: Amount = 0
    """For each location that is not listed."""
    head: Amount | None = None
    torso: Amount | None = None
    left_arm: Amount | None = None
    right_arm: Amount | None = None
    left_leg: Amount | None = None
    right_leg: Amount | None = None


class StateFields(line.FootingSpec):
    health: int | None = Field(None, ge=0, le=200)
    unconscious: bool = False
    defenseless: bool = False
    held: tuple[Name, ...] | None = Field(None, max_length=13)
    spent_this_round: Points = 0
    spent_this_turn: Points = 0
    attacks_this_round: Points = 0
    sprints: Points = 0
    run_up: Amount = 0
    charged: bool = False
    cover: Literal["light", "medium", "heavy", "full", "shield"] | None = None


class VeilFighter(FighterSpec):
    melee: int = Field(ge=-100, le=300)
    dodge: int = Field(ge=-100, le=300)
    reach: Points = 1
    damage_modifier: Adjustment = 0
    health: int = Field(12, ge=1, le=200)
    toughness: BonusDice = Pool()
    armor: Amount | ArmorFields = 0
    initiative: Adjustment = 0
    action_points: Points | None = None
    movement: Amount = Field(
        8, description="Metres in a round: 4, and 1 for each 5 of Agility or part of it."
    )
    athletics: int = Field(40, ge=-100, le=300, description="The Success Target for a Sprint.")
    player: bool = False
    hands: int = Field(2, ge=0, le=8)
    unarmed: UnarmedFields = UnarmedFields()
    shield: ShieldFields | None = None
    guard: GuardFields = GuardFields()
    weapons: tuple[WeaponFields, ...] = Field((), max_length=12)
    state: StateFields = StateFields()

    @model_validator(mode="after")
    def _state_fits_the_sheet(self) -> Self:
        if (self.state.health or 0) > self.health:
            raise BadInput(
                f"{self.state.health} is more than the full health of {self.health}", "state.health"
            )
        for place, weapon in enumerate(self.weapons, 1):
            if weapon.gun and not weapon.range:
                raise BadInput("a gun needs its Range, in metres", f"weapons.{place}.range")
        carried = [name for name, weapon in self.named_weapons().items() if not weapon.natural]
        carried += [SHIELD] if self.shield else []
        for name in self.state.held or ():
            if find(name, carried) is None:
                raise BadInput(f'there is no "{name}" to hold; {suggest(name, carried)}', "state.held")
        return self

    def named_weapons(self) -> dict[str, WeaponFields]:
        """Each weapon under a name of its own: a second dagger is "dagger 2"."""
        named: dict[str, WeaponFields] = {}
        reserved = [SHIELD] if self.shield else []
        for weapon in self.weapons:
            name, number = weapon.name, 1
            while find(name, [*named, *reserved]):
                number += 1
                name = f"{weapon.name[:96]} {number}"
            named[name] = weapon
        return named

    def armor_by_location(self) -> dict[str, int]:
        if isinstance(self.armor, int):
            return dict.fromkeys(LOCATIONS, self.armor)
        listed = self.armor.model_dump(exclude_none=True)
        return {location: listed.get(location, self.armor.all) for location in LOCATIONS}
