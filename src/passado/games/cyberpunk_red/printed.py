"""The words of a printed stat block."""

import re
from typing import Any

from passado.core import find
from passado.core.input.spelling import plain, squash
from passado.games.cyberpunk_red.rules.gear import MODELS
from passado.games.cyberpunk_red.state import MELEE_CLASSES

GUN_CLASSES = (
    "medium_pistol", "heavy_pistol", "very_heavy_pistol", "smg", "heavy_smg", "shotgun", "assault_rifle",
)  # fmt: skip


def _keys(listed: str) -> frozenset[str]:
    return frozenset(map(squash, listed.split(",")))


OTHER_STATS = _keys(
    "INT, COOL, EMP, Humanity, Role, REP, Reputation, Seriously Wounded, Seriously Wounded Threshold,"
    "Death Save"
)
"""No rule here reads the first few, and the last ones follow from HP and BODY."""
OTHER_SKILLS = _keys(
    "Accounting, Acting, Air Vehicle Tech, Animal Handling, Archery, Autofire, Basic Tech, Bribery,"
    "Bureaucracy, Business, Composition, Conceal/Reveal Object, Concentration, Contortionist, Conversation,"
    "Criminology, Cryptography, Cybertech, Dance, Deduction, Demolitions, Drive Land Vehicle, Education,"
    "Electronics/Security Tech, Endurance, Forgery, Gamble, Heavy Weapons, Human Perception, Interrogation,"
    "Land Vehicle Tech, Language, Library Search, Lip Reading, Local Expert, Paint/Draw/Sculpt, Perception,"
    "Personal Grooming, Persuasion, Photography/Film, Pick Lock, Pick Pocket, Pilot Air Vehicle,"
    "Pilot Sea Vehicle, Play Instrument, Riding, Science, Sea Vehicle Tech, Stealth, Streetwise, Tactics,"
    "Tracking, Trading, Wardrobe & Style, Weaponstech, Wilderness Survival"
)

_CLASSES = {
    squash(f"{size} {ending}"): kind
    for kind in MELEE_CLASSES
    for size in (kind, kind.replace("very", "v"))
    for ending in ("melee", "melee weapon")
} | {squash(size): kind for kind in GUN_CLASSES for size in (kind, kind.replace("very", "v"))}
_QUALITY = re.compile(r"\b(poor|excellent)(?: quality)?\b|\b([pe])q\b", re.IGNORECASE)
_DAMAGE = re.compile(r"\b\d{1,2}d6(?: ?[+-] ?\d{1,2})?\b", re.IGNORECASE)


_GEAR = {
    "skinweave": "skin_weave",
    "subdermalarmor": "subdermal_armor",
    "graftedmuscle|muscleandbonelace": "grafted_muscle",
    "linearframe.*(sigma|σ)": "sigma_frame",
    "linearframe.*(beta|β|ss$)": "beta_frame",
    "paineditor": "pain_editor",
    "kerenzikov": "kerenzikov",
    "sandevistan": "sandevistan",
}


def gear_named(words: str) -> str | None:
    """The implant that a name such as "Implanted Linear Frame Σ (Sigma)" stands for."""
    return next((gear for pattern, gear in _GEAR.items() if re.search(pattern, squash(words))), None)


def class_named(words: str) -> str | None:
    """The class of "Medium Melee", "Very Heavy Melee Weapon" or "Heavy SMG"."""
    return _CLASSES.get(squash(words))


def weapon_named(name: str) -> dict[str, Any]:
    """The fields that "Poor Quality Heavy Pistol", "Crowbar (Medium Melee)" or "Rippers 2d6" gives."""
    words, fields = plain(name[:100]), {}
    if quality := _QUALITY.search(words):
        fields["quality"] = "poor" if quality[0][0] in "pP" else "excellent"
    if damage := _DAMAGE.search(words):
        fields["damage"] = damage[0]
    parts = re.split(r"[()\[\],:]", _DAMAGE.sub("", _QUALITY.sub("", words)))
    if model := find(parts[0], MODELS):
        return {"model": model, **fields}
    kind = next(filter(None, map(class_named, reversed(parts))), None)
    return {"class": kind, **fields} if kind else {}
