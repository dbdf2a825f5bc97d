"""Named armour, weapons and implants as data. Prices are in eurobucks."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

ArmorName = Literal[
    "leathers", "kevlar", "light_armorjack", "bodyweight_suit", "medium_armorjack", "heavy_armorjack", "flak",
    "metalgear",
]  # fmt: skip
ModelName = Literal[
    "scratchers", "talon_foot", "vampyres", "big_knucks", "rippers", "slice_n_dice", "wolvers", "cybersnake",
    "mono_three", "stun_baton",
]  # fmt: skip
GearName = Literal[
    "skin_weave", "subdermal_armor", "grafted_muscle", "sigma_frame", "beta_frame", "worn_sigma_frame",
    "worn_beta_frame", "pain_editor", "black_lace", "kerenzikov", "sandevistan", "synthcoke",
    "reflex_co_processor",
]  # fmt: skip
DrugName = Literal["synthcoke", "black_lace"]
AmmoName = Literal["basic", "armor_piercing", "rubber", "shell", "incendiary", "expansive", "smart"]
BASIC, PIERCING, RUBBER, SHELL = "basic", "armor_piercing", "rubber", "shell"
PLAYED_AMMO = (BASIC, PIERCING, RUBBER, SHELL)
"""Any other is fired as if it were basic."""

CoverName = Literal[
    "thick_steel", "thin_steel", "thick_stone", "thin_stone", "thick_bulletproof_glass",
    "thin_bulletproof_glass", "thick_concrete", "thin_concrete", "thick_wood", "thin_wood", "thick_plaster",
]  # fmt: skip
COVER: Mapping[str, int] = {
    "thick_steel": 50,
    "thin_steel": 25,
    "thick_stone": 40,
    "thin_stone": 20,
    "thick_bulletproof_glass": 30,
    "thin_bulletproof_glass": 15,
    "thick_concrete": 25,
    "thin_concrete": 10,
    "thick_wood": 20,
    "thin_wood": 5,
    "thick_plaster": 15,
}
"""The HP of a section 2 m wide."""
MOST_COVER = 1000


class Armor(NamedTuple):
    sp: int
    penalty: int = 0
    price: int | None = None
    """For one location."""


ARMOR: Mapping[str, Armor] = {
    "leathers": Armor(4, 0, 20),
    "kevlar": Armor(7, 0, 50),
    "light_armorjack": Armor(11, 0, 100),
    "bodyweight_suit": Armor(11),
    "medium_armorjack": Armor(12, 2, 100),
    "heavy_armorjack": Armor(13, 2, 500),
    "flak": Armor(15, 4, 500),
    "metalgear": Armor(18, 4, 5000),
}


EXAMPLES: Mapping[str, tuple[str, ...]] = {
    "light": ("knife", "combat knife", "tomahawk"),
    "medium": ("baseball bat", "crowbar", "machete"),
    "heavy": ("lead pipe", "sword", "spiked bat"),
    "very_heavy": ("chainsaw", "naginata", "sledgehammer"),
}
"""Everyday weapons of each melee class."""


class Model(NamedTuple):
    fields: Mapping[str, Any]
    """What it fills in of a weapon's table."""
    price: int | None = None


_IN_AN_ARM = {"built_in": True, "hands": 1}
MODELS: Mapping[str, Model] = {
    "scratchers": Model({"class": "light", **_IN_AN_ARM}),
    "talon_foot": Model({"class": "light", "hands": 0}),
    "vampyres": Model({"class": "light", "hands": 0, "quality": "excellent"}),
    "big_knucks": Model({"class": "medium", "tags": ["blunt"], **_IN_AN_ARM}, 100),
    "rippers": Model({"class": "medium", **_IN_AN_ARM}, 500),
    "slice_n_dice": Model({"class": "medium", **_IN_AN_ARM}),
    "wolvers": Model({"class": "heavy", **_IN_AN_ARM}, 500),
    "cybersnake": Model({"class": "very_heavy", "hands": 0}),
    "mono_three": Model({"class": "very_heavy", "quality": "excellent", "ignores_below": 11}, 5000),
    "stun_baton": Model({"class": "medium", "stun": True}, 100),
}


class Gear(NamedTuple):
    price: int | None = None
    sp: int = 0
    """On head and body alike."""
    frame: int = 0
    """The BODY that it gives."""
    worn: bool = False
    """A worn frame counts for neither HP nor Death Saves."""
    painless: bool = False
    initiative: int = 0


GEAR: Mapping[str, Gear] = {
    "skin_weave": Gear(500, sp=7),
    "subdermal_armor": Gear(1000, sp=11),
    "grafted_muscle": Gear(1000),
    "sigma_frame": Gear(1000, frame=12),
    "beta_frame": Gear(5000, frame=14),
    "worn_sigma_frame": Gear(frame=12, worn=True),
    "worn_beta_frame": Gear(frame=14, worn=True),
    "pain_editor": Gear(1000, painless=True),
    "black_lace": Gear(painless=True),
    "kerenzikov": Gear(initiative=2),
    "sandevistan": Gear(),
    "synthcoke": Gear(),
    "reflex_co_processor": Gear(),
}
GRAFT_BONUS, GRAFT_LIMIT = 2, 10
SANDEVISTAN_BONUS = 3
SYNTHCOKE_REF, WITHDRAWAL_REF = 1, -2
CYBERARM_PRICE = 500

WEAPON_PRICES: Mapping[str, Mapping[str, int]] = {
    "standard": {"light": 50, "medium": 50, "heavy": 100, "very_heavy": 500},
    "excellent": {"light": 100, "medium": 100, "heavy": 500, "very_heavy": 1000},
}

_TITLES = {
    "resist_torture_drugs": "Resist Torture/Drugs",
    "mono_three": "Mono-Three",
    "reflex_co_processor": "Reflex Co-Processor",
    "slice_n_dice": "Slice 'N Dice",
}


@cache
def title(key: str) -> str:
    """A skill's or an item's key as the book prints it."""
    return _TITLES.get(key) or key.replace("_", " ").title()
