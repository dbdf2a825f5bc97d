"""The readings and numbers that a house rule may change."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from passado.core import BadInput, Settings, Spec, line


def _number(default: int, description: str, least: int = -200, most: int = 200) -> Any:
    return Field(default, ge=least, le=most, description=description)


class GuardPenalties(Spec):
    minor: int = _number(-10, "What guard=minor does to the defence.", most=0)
    severe: int = _number(-20, "What guard=severe does to the defence.", most=0)
    extreme: int = _number(-30, "What guard=extreme does to the defence.", most=0)
    unarmed_melee: int = _number(-20, "Empty-handed Melee against a weapon, if unarmed_guard=usual.", most=0)
    unarmed_dodge: int = _number(-10, "Empty-handed Dodge against a weapon, if unarmed_guard=usual.", most=0)


class WoundBand(Spec):
    health: int = Field(ge=0, le=200, description="The most Health that falls in this band.")
    penalty: int = Field(ge=-200, le=0, description="What this band does to every Success Target.")


class Wounds(Spec):
    light: WoundBand = Field(WoundBand(health=9, penalty=-5), description="The first band of wounds.")
    serious: WoundBand = Field(WoundBand(health=6, penalty=-10), description="The second band of wounds.")
    grave: WoundBand = Field(WoundBand(health=3, penalty=-20), description="The last band of wounds.")

    @model_validator(mode="after")
    def _descend(self) -> Self:
        if not self.light.health >= self.serious.health >= self.grave.health:
            raise BadInput("each band's health must be no more than that of the one before", "wounds")
        return self


class Locations(Spec):
    """The right leg takes all that is left, up to 100."""

    head: int = _number(10, "The highest reversed roll that hits the head.", 0, 100)
    torso: int = _number(50, "The highest reversed roll that hits the torso.", 0, 100)
    left_arm: int = _number(60, "The highest reversed roll that hits the left arm.", 0, 100)
    right_arm: int = _number(70, "The highest reversed roll that hits the right arm.", 0, 100)
    left_leg: int = _number(85, "The highest reversed roll that hits the left leg.", 0, 100)

    @model_validator(mode="after")
    def _ascend(self) -> Self:
        for (lower, before), (name, highest) in pairwise(self):
            if highest < before:
                raise BadInput(f"{highest} is too low; {lower} already goes to {before}", f"locations.{name}")
        return self


class Shooting(Spec):
    close: int = _number(20, "For a shot within a quarter of the gun's range.")
    short: int = _number(10, "For a shot within half of it.")
    medium: int = _number(0, "For a shot within the whole of it.")
    long: int = _number(-10, "For a shot within twice that.")
    extreme: int = _number(-20, "For a shot within three times that.")
    close_quarters: int = _number(-20, "For a shot at close quarters, as well as its range's modifier.")
    close_quarters_metres: int = _number(1, "How near close quarters are.", 0, 100)
    light_cover: int = _number(1, "The d6s that light cover adds to the defence.", 0, 10)
    medium_cover: int = _number(2, "The d6s that medium cover adds.", 0, 10)
    heavy_cover: int = _number(3, "The d6s that heavy cover adds.", 0, 10)
    shield_cost: int = _number(1, "The Action Points that it costs to take cover behind a shield.", 0, 20)


class Rules(Settings):
    zero_hits: Literal["lands", "stopped"] = Field(
        "lands", description="What becomes of a successful attack with 0 Hits that meets 0 Defense Hits."
    )
    penetration: Literal["armor_only", "armor_and_shield"] = Field(
        "armor_only", description="Whether Armor Penetration also cuts through Shield Armor."
    )
    weapon_reach: Literal["replace", "add"] = Field(
        "replace", description="Whether a weapon's Reach stands in for its wielder's, or adds to it."
    )
    defender_reach: Literal["longest", "defending_item"] = Field(
        "longest", description="Whether a defender counts their longest Reach, or that of what defends."
    )
    unarmed_guard: Literal["none", "usual", "forbid_melee"] = Field(
        "none", description="The Guard of an empty-handed defender against a weapon, if the GM gives none."
    )
    hit_location: Literal["roll", "torso"] = Field(
        "roll", description="Whether the attack roll gives the location, or every blow hits the torso."
    )

    lowest_target: int = _number(5, "The lowest that a Success Target can be.", 0, 500)
    highest_target: int = _number(150, "The highest that a Success Target can be.", 0, 500)
    always_succeeds: int = _number(5, "A d100 of this or less always succeeds; 0 for never.", 0, 100)
    always_fails: int = _number(96, "A d100 of this or more always fails; 101 for never.", 1, 101)
    bonus_hits: tuple[Annotated[int, Field(ge=0, le=12)], ...] = Field(
        (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5),
        max_length=12,
        description="The Bonus Hits for each face of a Bonus Die, from 1 to 12.",
    )
    complications: tuple[Annotated[int, Field(ge=1, le=100)], ...] = Field(
        (11, 33, 55, 77, 99), max_length=100, description="The d100 rolls that flag a Complication."
    )

    melee_range: float = Field(
        2, ge=0, le=100, description="Metres that an attack covers, unless its weapon gives a range."
    )
    reach_step: int = _number(5, "What each point of longer Reach adds to the attack.")
    defenseless_bonus: int = _number(20, "What a Defenseless target adds to the attack.")
    unarmed_damage: int = _number(0, "The flat Damage of an unarmed attack, unless the sheet gives one.", 0)
    guard: GuardPenalties = Field(GuardPenalties(), description="The usual Guard penalties.")
    wounds: Wounds = Field(Wounds(), description="What low Health does to every test.")
    locations: Locations = Field(Locations(), description="Where each reversed attack roll hits.")

    action_points: int = _number(3, "Action Points in a round, unless the sheet gives them.", 0, 20)
    turn_limit: int = _number(4, "The most Action Points that one turn may spend.", 1, 20)
    attack_cost: int = _number(2, "The Action Points that an attack costs.", 1, 20)
    draw_cost: int = _number(1, "The Action Points that drawing a weapon or shield costs.", 1, 20)
    repeat_penalty: int = _number(-10, "What each earlier attack in the round does to an attack.", most=0)
    initiative_die: int = _number(10, "The sides of the Initiative die.", 2, 100)

    charge_metres: int = _number(4, "The metres toward the target that make an attack a Charge.", 1, 100)
    charge_bonus: int = _number(10, "What a Charge adds to the attack.")
    one_charge: bool = Field(True, description="Whether a turn has room for only one Charge.")
    sprint_cost: int = _number(1, "The Action Points that a Sprint costs.", 1, 20)
    sprint_metres: int = _number(2, "The metres that each Hit of a Sprint adds.", 0, 10)
    sprint_penalty: int = _number(-5, "What each Sprint does to later tests in the round.", most=0)
    shooting: Shooting = Field(Shooting(), description="Range and cover.")
    retreats: int = line.retreats_setting()

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if len(self.bonus_hits) < 12:
            raise BadInput("give 12 numbers, one for each face of a d12", "bonus_hits")
        if self.lowest_target > self.highest_target:
            raise BadInput(f"must not be above highest_target, {self.highest_target}", "lowest_target")
        if self.always_succeeds >= self.always_fails:
            raise BadInput(f"must be below always_fails, {self.always_fails}", "always_succeeds")
        if self.attack_cost > self.turn_limit:
            raise BadInput(f"must not be above turn_limit, {self.turn_limit}", "attack_cost")
        return self

    @classmethod
    def formerly(cls, saved: Mapping[str, Any]) -> dict[str, Any]:
        return {"one_charge": False}

    def add_bonus_hits(self, hits: int, face: int) -> int:
        return hits + self.bonus_hits[face - 1]
