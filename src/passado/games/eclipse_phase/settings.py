"""Every reading and number that a house rule may change."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from passado import core
from passado.core import DiceText, Pool, Spec
from passado.games.eclipse_phase.guns import GunClasses, Shooting

Size = Literal["light", "standard", "heavy"]
Mod = Literal["non-lethal", "flex", "mono-filament", "vibro", "shock", "shredder", "render", "plasma-sheath"]
Cost = Literal["trivial", "low", "moderate", "high", "expensive"]

Signed = Annotated[int, Field(ge=-200, le=200)]
Count = Annotated[int, Field(ge=0, le=200)]
Divisor = Annotated[int, Field(ge=1, le=100)]
Credits = Annotated[int, Field(ge=0, le=10**9)]


def d10(count: int = 1, flat: int = 0) -> Pool:
    return Pool.of(count, 10, flat)


class SizeRow(Spec):
    ap: Signed = Field(description="Armour penetration; negative is better.")
    damage: DiceText = Field(description="Damage Value, before the wielder's damage bonus.")
    hit_bonus: Signed = Field(description="The size bonus, taken as bonus=hit.")
    damage_bonus: DiceText = Field(description="The size bonus, taken as bonus=damage.")
    palming: Signed = Field(description="Modifier to Palming tests to conceal it.")
    cost: Cost = Field("trivial", description="Cost category.")


class Sizes(Spec):
    light: SizeRow = SizeRow.model_construct(ap=0, damage=d10(), hit_bonus=10, damage_bonus=d10(), palming=20)
    standard: SizeRow = SizeRow.model_construct(
        ap=-2, damage=d10(2, 2), hit_bonus=10, damage_bonus=d10(), palming=-30
    )
    heavy: SizeRow = SizeRow.model_construct(
        ap=-4, damage=d10(2, 4), hit_bonus=20, damage_bonus=d10(2), palming=-30
    )


class Feint(Spec):
    bare: Signed = Field(-60, description="Attack modifier for a feint with no preparation.")
    quick: Signed = Field(-40, description="Attack modifier for a feint prepared with a Quick Action.")
    complex: Signed = Field(-20, description="Attack modifier for a feint prepared with a Complex Action.")
    divisor: Divisor = Field(2, description="What a feint divides the defender's skill by.")
    aim_quick: Signed = Field(10, description="Aiming's bonus for a Quick Action, under feint_aim_bonus.")
    aim_complex: Signed = Field(30, description="Aiming's bonus for a Complex Action, under feint_aim_bonus.")


class Extra(Spec):
    hit: Signed = Field(10, description="Attack modifier for each extra weapon.")
    hit_most: Count = Field(30, description="The most that extra weapons add to an attack.")
    defence: Signed = Field(10, description="Defence modifier for each extra weapon.")
    defence_most: Count = Field(30, description="The most that extra weapons add to a defence.")
    damage: DiceText = Field(d10(), description="DV for each extra weapon, under extra_weapons=damage.")
    most: int = Field(3, ge=0, le=7, description="How many extra weapons may add DV or a size bonus.")


class NonLethal(Spec):
    cost: Cost = Field("trivial", description="Cost category.")
    ap: Signed = Field(-4, description="Added to the weapon's AP.")
    divisor: Divisor = Field(2, description="What it divides damage by, rounding up.")


class Flex(Spec):
    cost: Cost = Field("low", description="Cost category.")


class MonoFilament(Spec):
    cost: Cost = Field("high", description="Cost category.")
    damage: DiceText = Field(d10(0, 4), description="Added to DV.")


class Vibro(Spec):
    cost: Cost = Field("moderate", description="Cost category.")
    ap: Signed = Field(-3, description="Added to AP when sawing.")
    damage: DiceText = Field(d10(2), description="Added to DV when sawing.")


class Shock(Spec):
    cost: Cost = Field("moderate", description="Cost category.")
    penalty: int = Field(-30, ge=-100, le=0, description="Modifier to a shocked fighter's actions.")
    eases_by: Divisor = Field(10, description="How much of the penalty fades at a time.")
    turns: int = Field(3, ge=0, le=20, description="The fewest Action Turns lost on a failed test.")
    proofing: Signed = Field(10, description="Modifier to the test for shock-proof armour.")


class Shredder(Spec):
    cost: Cost = Field("high", description="Cost category.")
    damage: DiceText = Field(d10(), description="Added to a hit that deals damage.")


class Render(Spec):
    cost: Cost = Field("moderate", description="Cost category.")
    dice: DiceText = Field(d10(), description="Rolled for the kinetic armour that a hit tears away.")
    divisor: Divisor = Field(2, description="What that roll is divided by.")


class PlasmaSheath(Spec):
    cost: Cost = Field("moderate", description="Cost category.")
    damage: DiceText = Field(d10(), description="What a hit deals to a swarm while it is on.")


class Mods(Spec):
    non_lethal: NonLethal = NonLethal.model_construct()
    flex: Flex = Flex.model_construct()
    mono_filament: MonoFilament = MonoFilament.model_construct()
    vibro: Vibro = Vibro.model_construct()
    shock: Shock = Shock.model_construct()
    shredder: Shredder = Shredder.model_construct()
    render: Render = Render.model_construct()
    plasma_sheath: PlasmaSheath = PlasmaSheath.model_construct()


class Prices(Spec):
    trivial: Credits = Field(50, description="Credits for a Trivial item.")
    low: Credits = Field(250, description="Credits for a Low-cost item.")
    moderate: Credits = Field(1000, description="Credits for a Moderate item.")
    high: Credits = Field(5000, description="Credits for a High-cost item.")
    expensive: Credits = Field(20000, description="Credits for an Expensive item.")


class Implants(Spec):
    claws: Cost = Field("low", description="Cost category of one purchase of claws.")
    cyberclaws: Cost = Field("low", description="Cost category of one purchase of cyberclaws.")
    natural: Cost = Field("low", description="Cost category of the base for modifying a natural weapon.")
    limbs: Divisor = Field(2, description="Limbs armed by one purchase of claws or cyberclaws.")


class Kit(Spec):
    """The overhaul prices none of these, so the figures are ours. Only a playtest's hunt reads them."""

    light_armor: Credits = Field(250, description="Credits, in a hunt, for armour 10/10.")
    heavy_armor: Credits = Field(1000, description="Credits, in a hunt, for armour 13/13.")
    shockproof: Credits = Field(250, description="Credits, in a hunt, to make armour shock-proof.")
    arms: Credits = Field(500, description="Credits, in a hunt, for two more arms.")
    specialty: Credits = Field(5000, description="Credits, in a hunt, for a specialisation.")
    speed_2: Credits = Field(5000, description="Credits, in a hunt, to go from Speed 1 to 2.")
    speed_3: Credits = Field(20000, description="Credits, in a hunt, to go from Speed 2 to 3.")


class Margins(Spec):
    excellent: Count = Field(30, description="The margin of an Excellent Success.")
    excellent_damage: Count = Field(5, description="DV added by an Excellent Success.")
    exceptional: Count = Field(60, description="The margin of an exceptional success.")
    exceptional_damage: Count = Field(10, description="DV added by an exceptional success instead.")


class Modifiers(Spec):
    cap: Count = Field(60, description="The most that modifiers may add to a test, or take from it.")
    wound: Signed = Field(-10, description="For each wound.")
    extra_layer: Signed = Field(-20, description="For each layer of armour beyond the first.")
    specialty: Signed = Field(10, description="For a specialisation.")
    reach: Signed = Field(10, description="To attack and defend, for the side with reach.")
    off_hand: Signed = Field(-20, description="For a lone weapon in the off hand.")
    one_hand: Signed = Field(-20, description="For a Heavy weapon in one hand.")
    full_defence: Signed = Field(30, description="To every defence, on full defence.")
    superior: Signed = Field(20, description="To attack from a superior position.")
    prone: Signed = Field(0, description="To a melee attack on a prone target.")
    charge: Signed = Field(-10, description="To a charging attack.")
    running: Signed = Field(-20, description="To any other attack after running in the same phase.")
    range: Signed = Field(-10, description="To a shot, for each range band past short.")
    receive: Signed = Field(20, description="To an attack that receives a charge.")
    extra_target: Signed = Field(-20, description="To every attack, for each target past the first.")
    called: Signed = Field(-10, description="To a called shot.")
    keep_weapon: Signed = Field(-30, description="To the test to keep a weapon against a disarm.")
    touch: Signed = Field(20, description="To a touch-only attack.")
    escape: Signed = Field(-30, description="To an escape from a subdual hold.")
    clothes: Signed = Field(20, description="To Palming, for concealing clothes.")
    search: Signed = Field(30, description="To Perception, for a physical search.")
    distracted: Signed = Field(-30, description="To Perception, for someone not looking for a hidden weapon.")
    unalert: Signed = Field(-20, description="To Perception against an ambush, for someone who is not alert.")


class Damage(Spec):
    som_divisor: Divisor = Field(10, description="The damage bonus is SOM divided by this, rounded down.")
    synthmorph_fists: Count = Field(2, description="DV added to a synthmorph's unarmed attacks.")
    charge: DiceText = Field(d10(), description="DV added by a charge.")
    swarm: DiceText = Field(d10(0, 1), description="What an ordinary hit deals to a swarm.")
    bleeding: Count = Field(1, description="Damage each Action Turn to a fighter who is bleeding.")


class Metres(Spec):
    melee: Count = Field(2, description="The greatest distance of a melee attack.")
    charge: Count = Field(20, description="The greatest distance of a charge, where nobody has a place.")


class Rules(core.Settings):
    mos: Literal["roll", "difference"] = Field(
        "roll",
        description="Margin of success: the roll itself, or as in early printings the target less the roll.",
    )
    feint_cap: Literal["inside", "outside"] = Field(
        "inside",
        description="Whether a feint's penalty counts towards the cap on modifiers, or comes after it.",
    )
    feint_aim_bonus: bool = Field(False, description="Whether preparing a feint also gives Aiming's bonus.")
    feint_halves: Literal["skill", "total"] = Field(
        "skill",
        description="What a feint halves: the defender's skill, or the target number with its modifiers.",
    )
    extra_weapons: Literal["hit", "damage"] = Field(
        "hit", description="What extra weapons add to: the attack roll, or as in the core book the DV."
    )
    size_bonus: Literal["once", "per_weapon", "no_stack"] = Field(
        "once",
        description="The size bonus with extra weapons: the lead weapon's, every weapon's, or none at all.",
    )
    extra_weapon_defence: bool = Field(True, description="Whether extra weapons still help a melee defence.")
    heavy_one_hand: Literal["penalty", "no_penalty", "forbidden"] = Field(
        "penalty",
        description="Besides its size bonus, what a Heavy weapon loses in one hand.",
    )
    reach: Literal["flag", "by_size", "off"] = Field(
        "flag",
        description="Who has reach: a weapon so marked against one that is not, the larger size, or nobody.",
    )
    nonlethal_ap: Literal["better", "worse"] = Field(
        "better", description="Whether Non-lethal's AP improves penetration or hinders it."
    )
    mono_bypass: Literal["mos30", "mos60"] = Field(
        "mos30",
        description="Mono-filament bypasses armour on an Excellent Success, or only on an exceptional one.",
    )
    vibro: Literal["sawing", "always"] = Field("sawing", description="When Vibro adds its AP and damage.")
    shredder: Literal["after_armour", "before_armour"] = Field(
        "after_armour",
        description="Shredder adds to damage that got through armour, or to the DV of every hit.",
    )
    render_round: Literal["up", "down"] = Field("up", description="How Render's halved die is rounded.")
    blueprint: Literal["raise_parts", "same_as_item", "raise_total"] = Field(
        "raise_parts",
        description="A blueprint costs its parts a category dearer, the item's price, or that a category up.",
    )
    knockdown: bool = Field(True, description="Whether a wound forces a test against being knocked down.")
    armor_cap: bool = Field(True, description="Whether armour counts only up to its wearer's Durability.")
    ammunition: bool = core.rounds.setting()
    gun_classes: bool = Field(
        True,
        description="Whether a gun's name gives it a class. If not, it gives only a rifle's, an SMG's or a "
        "pistol's ranges.",
    )

    sizes: Sizes = Sizes.model_construct()
    feint: Feint = Feint.model_construct()
    extra: Extra = Extra.model_construct()
    mods: Mods = Mods.model_construct()
    prices: Prices = Prices.model_construct()
    implants: Implants = Implants.model_construct()
    kit: Kit = Kit.model_construct()
    margins: Margins = Margins.model_construct()
    modifiers: Modifiers = Modifiers.model_construct()
    damage: Damage = Damage.model_construct()
    metres: Metres = Metres.model_construct()
    guns: GunClasses = GunClasses.model_construct()
    shooting: Shooting = Shooting.model_construct()
    retreats: int = core.line.retreats_setting()

    @classmethod
    def formerly(cls, saved: Mapping[str, Any]) -> dict[str, Any]:
        unmodified = ("point_blank", "in_melee", "second_target", "prone", "aim_quick", "aim_complex")
        return {
            "modifiers.unalert": saved.get("modifiers.distracted", -30),
            "armor_cap": False,
            "ammunition": False,
            "gun_classes": False,
            **{f"shooting.{name}": 0 for name in unmodified},
        }

    def row(self, size: Size) -> SizeRow:
        row: SizeRow = getattr(self.sizes, size)
        return row
