"""What a weapon's printed name says about it."""

import re
from functools import lru_cache
from typing import Any

from passado.core.input.spelling import plain
from passado.games.cyberpunk_red.printed.names import SIZES, first_named, words_of
from passado.games.cyberpunk_red.rules.gear import MODELS
from passado.games.cyberpunk_red.state import ARTS, GRENADE, MELEE_CLASSES

IN_AN_ARM = {"built_in": True, "hands": 1}
SMARTGUN_BONUS = 1

DICE = re.compile(r"\b\d{1,2} ?d6(?: ?[+-] ?\d{1,2}\b)?", re.IGNORECASE)
ROF = re.compile(r"\bROF:? ?([1-4])\b", re.IGNORECASE)
ATTACK_BASE = re.compile(
    r"\b(?:C ?#|Combat ?#|Combat Number|(?:Attack |Skill )?Base):? ?\+?(\d{1,2}(?: ?\(\d{1,2}\))?)",
    re.IGNORECASE,
)
FITTED = re.compile(r"\bw/|\bwith\b", re.IGNORECASE)
"""What follows this is fitted to the weapon."""
SMARTGUN = re.compile(r"\bsmart ?(?:gun ?)?link(?:ed)?\b", re.IGNORECASE)

_QUALITY = re.compile(r"\b(poor|excellent|exc?) (?:quality|qual|q)\b|\b([pe])q\b")
_BARE_QUALITY = re.compile(r"\b(poor|excellent|ex)\b")
_AMMUNITION = re.compile(r"\b(?:ammo|ammunition|rounds|slugs?|shells?|magazines?)$")
_BARE_HANDS = re.compile(
    r"(?:(?P<brawling>brawl(?:ing)?|boxing|unarmed|punch|fists?)|martial arts?|" + "|".join(ARTS[:-1]) + ")"
    r"(?: (?:attacks?|strikes?|damage|" + "|".join(ARTS[:-1]) + "))*"
)

_CLASSES = {
    **{f"(?:{words}) melee|melee(?: weapon)? (?:{words})": size for size, words in SIZES.items()},
    **{
        f"(?:{SIZES[size]}) pistol|pistol {size.replace('_', ' ')}": f"{size}_pistol"
        for size in ("very_heavy", "heavy", "medium")
    },
    f"(?:{SIZES['heavy']}) (?:smg|sub ?machine ?gun)|smg heavy": "heavy_smg",
    "smg|sub ?machine ?gun": "smg",
    "shotgun": "shotgun",
    "assault rifle": "assault_rifle",
    "sniper rifle": "sniper_rifle",
    "(?:cross ?)?bow": "bow",
    "grenade launcher": "grenade_launcher",
    "rocket launcher": "rocket_launcher",
    "grenades?": GRENADE,
}
_NO_BLAST = {"smoke|(?:tear ?)?gas|flash(?: ?bang)?|stun|emp|sleep|poison|biotoxin|paint|acid": "no blast"}
"""Grenades that do something other than explode."""
_MODELS = {model.replace("_", " ?"): model for model in MODELS} | {"slice (?:and )?dice": "slice_n_dice"}
_OTHERS: dict[str, dict[str, Any]] = {
    "chain ?ripp": {"class": "very_heavy", **IN_AN_ARM},
    "mantis blades?": {"class": "heavy", **IN_AN_ARM},
    "stun gun": {"class": "heavy_pistol", "stun": True},
}
"""Named weapons that a fighter file has no `model` for."""


def class_named(name: str) -> str | None:
    """The class in "Medium Melee", "VH Pistol" or "Popup Melee Weapon (Light)"."""
    return first_named(name, _CLASSES)


def explodes(grenade: str) -> bool:
    return not first_named(grenade, _NO_BLAST)


def bare_handed(name: str) -> str | None:
    """The skill of "Brawling Attack" or "Martial Arts Attack", which a block lists among its weapons."""
    if not (found := _BARE_HANDS.fullmatch(words_of(without_numbers(name)))):
        return None
    return "brawling" if found["brawling"] else next((art for art in ARTS if art in found[0]), "martial_arts")


def without_numbers(name: str) -> str:
    """A name less its damage, ROF and attack base, and any brackets that this leaves empty."""
    bare = plain(name[:200])
    for pattern in (DICE, ROF, ATTACK_BASE):
        bare = pattern.sub("", bare)
    return " ".join(re.sub(r"[(\[](?:\W|damage|dmg)*?[)\]]", "", bare, flags=re.I).split()).strip(" ,:;-•·/")


def weapon_named(name: str) -> dict[str, Any]:
    """The fields in "Poor Quality Heavy Pistol w/ Smartgun Link", "Pipe (Heavy Melee)" or "Rippers 2d6"."""
    return dict(_weapon_named(plain(name[:200])))


@lru_cache(maxsize=1024)
def _weapon_named(name: str) -> dict[str, Any]:
    own = FITTED.split(name)[0]
    fields = _kind(without_numbers(own))
    # By itself, "Poor" may be the start of a nickname.
    quality = _QUALITY.search(words_of(name)) or (_BARE_QUALITY.search(words_of(own)) if fields else None)
    if quality := quality or re.search(r"\((poor|excellent)\)", name.lower()):
        fields["quality"] = "poor" if (quality[1] or quality[0]).startswith("p") else "excellent"
    for key, pattern, part in ("damage", DICE, 0), ("rof", ROF, 1), ("attack_base", ATTACK_BASE, 1):
        if found := pattern.search(name):
            fields[key] = found[part]
    if SMARTGUN.search(name) and fields.get("class") not in MELEE_CLASSES:
        fields["bonus"] = SMARTGUN_BONUS
    if first_named(own, {"pop ?(?:up|out)": "popup"}):
        fields |= IN_AN_ARM
    return fields


def _kind(name: str) -> dict[str, Any]:
    """A `class`, a `model`, or neither. What stands in brackets says the most."""
    if _AMMUNITION.search(words_of(name.partition("(")[0])):
        return {}
    parts = (*reversed(re.split(r"[()\[\],:]", name)), name)
    kind = next(filter(None, map(class_named, parts)), None)
    fields = {"class": kind} if kind and (kind != GRENADE or explodes(name)) else {}
    if model := first_named(name, _MODELS):
        return {"model": model, **fields}
    return _OTHERS.get(first_named(name, {pattern: pattern for pattern in _OTHERS}) or "", {}) | fields
