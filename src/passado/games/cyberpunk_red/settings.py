"""The readings and numbers that a house rule may change."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from passado.core import DiceText, Pool, Settings, Spec, line, rounds

Amount = Annotated[int, Field(ge=0, le=100)]
Bonus = Annotated[int, Field(ge=-100, le=100)]
Count = Annotated[int, Field(ge=1, le=10)]
Metres = Annotated[int, Field(ge=0, le=10_000)]


def d6(count: int) -> Pool:
    return Pool.of(count, 6)


class WeaponClass(Spec):
    damage: DiceText = Field(description="Its damage dice.")
    rof: int = Field(ge=1, le=4, description="Its attacks in one Action.")
    hands: int = Field(ge=1, le=2, description="The hands that it needs, unless the weapon says otherwise.")
    concealable: bool = Field(description="Whether it can be concealed.")
    dvs: tuple[Amount, ...] = Field(max_length=10, description="A gun's DV in each of the range bands.")
    magazine: rounds.Count = Field(0, description="The rounds that it holds. With 0 it needs no reloading.")
    autofire: int = Field(0, ge=0, le=10, description="The most that Autofire multiplies by; 0 for none.")
    autofire_dvs: tuple[Amount, ...] = Field((), max_length=10, description="Autofire's DV in each band.")


_PISTOL = {"dvs": (13, 15, 20, 25, 30, 30)}
_SMG = {"dvs": (15, 13, 15, 20, 25, 25, 30), "autofire": 3, "autofire_dvs": (20, 17, 20, 25, 30)}
_RIFLE = {"dvs": (17, 16, 15, 13, 15, 20, 25, 30), "autofire": 4, "autofire_dvs": (22, 20, 17, 20, 25)}


def _class(name: str, dice: int, rof: int, hands: int, magazine: int = 0, **more: Any) -> Any:
    fields: dict[str, Any] = {"concealable": False, "dvs": (), **more}
    row = WeaponClass.model_construct(damage=d6(dice), rof=rof, hands=hands, magazine=magazine, **fields)
    return Field(row, description=f"{name}.")


class WeaponClasses(Spec):
    light: WeaponClass = _class("A light melee weapon", 1, 2, 1, concealable=True)
    medium: WeaponClass = _class("A medium melee weapon", 2, 2, 1)
    heavy: WeaponClass = _class("A heavy melee weapon", 3, 2, 2)
    very_heavy: WeaponClass = _class("A very heavy melee weapon", 4, 1, 2)
    medium_pistol: WeaponClass = _class("A medium pistol", 2, 2, 1, 12, concealable=True, **_PISTOL)
    heavy_pistol: WeaponClass = _class("A heavy pistol", 3, 2, 1, 8, concealable=True, **_PISTOL)
    very_heavy_pistol: WeaponClass = _class("A very heavy pistol", 4, 1, 1, 8, **_PISTOL)
    smg: WeaponClass = _class("An SMG", 2, 1, 1, 30, concealable=True, **_SMG)
    heavy_smg: WeaponClass = _class("A heavy SMG", 3, 1, 1, 40, **_SMG)
    shotgun: WeaponClass = _class("A shotgun with slugs", 5, 1, 2, 4, dvs=(13, 15, 20, 25, 30, 35))
    assault_rifle: WeaponClass = _class("An assault rifle", 5, 1, 2, 25, **_RIFLE)
    sniper_rifle: WeaponClass = _class("A sniper rifle", 5, 1, 2, 4, dvs=(30, 25, 25, 20, 15, 16, 17, 20))
    bow: WeaponClass = _class("A bow or crossbow", 4, 1, 2, dvs=(15, 13, 15, 17, 20, 22))
    grenade_launcher: WeaponClass = _class("A grenade launcher", 6, 1, 2, 2, dvs=(16, 15, 15, 17, 20, 22, 25))
    rocket_launcher: WeaponClass = _class(
        "A rocket launcher", 8, 1, 2, 1, dvs=(17, 16, 15, 15, 20, 20, 25, 30)
    )
    grenade: WeaponClass = _class("A hand grenade", 6, 1, 1, 1, concealable=True)


class Rules(Settings):
    injuries: Literal["lasting", "bonus_only", "off"] = Field(
        "lasting", description="How much of a Critical Injury counts: all, its bonus damage alone, or none."
    )
    choke_floor: Literal["page", "book"] = Field(
        "page",
        description="When a Choke leaves 1 HP: from 1 or more to 0 or less (page), "
        "or only from 2 or more to below 0 (book).",
    )
    grapple_penalty: Literal["all_checks", "own_actions"] = Field(
        "all_checks", description="Whether a hold's penalty also reaches Evasion and resisting a Grab."
    )
    grapple_two_handed: Literal["banned", "one_hand_ok"] = Field(
        "banned", description="Whether someone strong enough may use a two-handed weapon in a hold."
    )
    escape_needs_hand: bool = Field(True, description="Whether breaking a hold needs a free hand.")
    pick_up_in_hold: bool = Field(True, description="Whether someone in a hold can stoop for an item.")
    rolled_injuries_last: bool = Field(
        True, description="If not, only an injury that an attack names has lasting effects."
    )
    cyberarm_martial_arts: bool = Field(
        False, description="Whether a cyberarm's least damage also holds for Martial Arts."
    )
    injured_side: Literal["random", "weapon_hand", "off_hand"] = Field(
        "random", description="Which arm or hand a rolled injury takes. The weapon hand is the right."
    )
    ablation: Literal["everywhere", "body_only", "off"] = Field(
        "everywhere", description="Where armour loses SP when damage gets through it."
    )

    ammunition: bool = rounds.setting()

    reach: Amount = Field(2, description="How far a melee attack or a Grab reaches, in metres.")
    retreats: int = line.retreats_setting()
    weapons: WeaponClasses = Field(WeaponClasses.model_construct(), description="Each class of weapon.")
    armor_divisor: Count = Field(
        2, description="What SP is divided by, rounding up, against melee weapons and Martial Arts."
    )
    one_hand_body: Amount = Field(
        8, description="The BODY that wields a two-handed melee weapon in one hand."
    )
    fist_body: tuple[Amount, ...] = Field(
        (5, 7, 11), max_length=10, description="Each BODY at which fists move up to their next damage."
    )
    fist_damage: tuple[DiceText, ...] = Field(
        (d6(1), d6(2), d6(3), d6(4)),
        min_length=1,
        max_length=11,
        description="The damage of fists and Martial Arts, from the lowest BODY up.",
    )
    fist_rof: int = Field(2, ge=1, le=4, description="Punches or Martial Arts strikes in one Action.")
    fist_armor_divisor: Count = Field(1, description="What SP is divided by against a punch.")
    cyberarm_damage: DiceText = Field(d6(2), description="The least that a cyberarm punches for.")
    hold_penalty: Bonus = Field(-2, description="The modifier on both fighters in a hold.")
    choke_multiplier: Amount = Field(1, description="A Choke's damage, in multiples of BODY.")
    choke_leaves: int = Field(1, ge=1, le=100, description="The HP left to someone choked to 0.")
    choke_rounds: Count = Field(3, description="The Chokes in a row that knock anyone out.")
    throw_multiplier: Amount = Field(1, description="A Throw's damage, in multiples of BODY.")
    dodge_shots_ref: Amount = Field(8, description="The REF needed to dodge a shot or a hurled object.")

    aim_penalty: Bonus = Field(-8, description="The modifier on an aimed attack.")
    head_multiplier: Count = Field(2, description="What multiplies damage that gets through to the head.")
    excellent_bonus: Bonus = Field(1, description="An excellent weapon's bonus to hit.")
    critical_sixes: Count = Field(2, description="The sixes among the damage dice that cause an injury.")
    critical_bonus: Amount = Field(5, description="A Critical Injury's bonus damage.")
    serious_penalty: Bonus = Field(-2, description="The modifier on the Seriously Wounded.")
    mortal_penalty: Bonus = Field(-4, description="The modifier on the Mortally Wounded.")
    shield_hp: int = Field(10, ge=1, le=100, description="A shield's HP, unless it says otherwise.")
    special_move_dv: Amount = Field(15, description="The DV of a Martial Arts special move.")
    recovery_dv: Amount = Field(13, description="The DV to Get Up without spending the Action.")
    gun_bands: tuple[Metres, ...] = Field(
        (6, 12, 25, 50, 100, 200, 400, 800),
        min_length=1,
        max_length=10,
        description="Where each range band ends, in metres.",
    )
    hurl_bands: tuple[Amount, ...] = Field(
        (6, 25), min_length=1, max_length=10, description="Where each band for a hurled object ends."
    )
    hurl_dvs: tuple[Amount, ...] = Field(
        (16, 15), max_length=10, description="The DV to hit with a hurled object in each band."
    )

    autofire_rounds: int = Field(10, ge=1, le=100, description="The rounds for Autofire or Suppressive Fire.")
    autofire_damage: DiceText = Field(d6(2), description="What Autofire rolls, and then multiplies.")
    suppress_metres: Metres = Field(25, description="How far Suppressive Fire reaches.")
    shell_dv: Amount = Field(13, description="The DV to hit with a shotgun shell.")
    shell_damage: DiceText = Field(d6(3), description="A shotgun shell's damage.")
    shell_metres: Metres = Field(6, description="How far a shotgun shell reaches.")
    blast_metres: Metres = Field(5, description="How far a blast reaches, each way from its centre.")
    piercing_ablation: Count = Field(2, description="The SP that armour-piercing ammunition ablates.")
    cover_hp: int = Field(20, ge=1, le=1000, description="The HP of cover that is taken without saying what.")
    cover_metres: Amount = Field(2, description="The movement that it takes to lean out of cover and back.")

    @classmethod
    def formerly(cls, saved: Mapping[str, Any]) -> dict[str, Any]:
        """An earlier fight also has its own classes of gun, which lack Autofire."""
        return {"ammunition": False}

    def weapon_class(self, kind: str) -> WeaponClass:
        row: WeaponClass = getattr(self.weapons, kind)
        return row
