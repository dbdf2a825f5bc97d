"""Ammunition that is listed by name, and which guns start loaded with it."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from passado.core.input.importing import Ledger
from passado.games.cyberpunk_red.printed.names import first_named, words_of
from passado.games.cyberpunk_red.rules.gear import BASIC, PIERCING, PLAYED_AMMO, RUBBER, SHELL
from passado.games.cyberpunk_red.rules.guns import ammo_fault
from passado.games.cyberpunk_red.state import MELEE_CLASSES

_KINDS = {
    "armou?r piercing|ap": PIERCING,
    **{kind: kind for kind in (RUBBER, "incendiary", "expansive", "smart")},
}
_PISTOLS = ("medium_pistol", "heavy_pistol", "very_heavy_pistol", "smg", "heavy_smg")
_RIFLES = ("assault_rifle", "sniper_rifle")
_GUNS = {
    "shotgun|slugs?|shells?": ("shotgun",),
    "arrows?": ("bow",),
    "rockets?": ("rocket_launcher",),
    "rifle": _RIFLES,
    "pistol|smg": _PISTOLS,
    "ammo|ammunition|bullets?|rounds": (*_PISTOLS, *_RIFLES),
}
"""The classes that fire it, by the first of these words that its name has."""
_NOUN = re.compile(r"\b(?:ammo|ammunition|bullets?|rounds|slugs?|shells?|arrows?|rockets?)\b")
_KNOWN_WORDS = re.compile(
    rf"\b(?:{'|'.join((*_KINDS, *_GUNS))}|basic|standard|very|heavy|medium|v?h|v|m|assault|sniper|\d+)\b"
)


class Load(NamedTuple):
    name: str
    ammo: str
    guns: tuple[str, ...]


def kind_named(name: str) -> str | None:
    return first_named(name, _KINDS)


def load_named(name: str) -> Load | None:
    """For "AP Rifle Ammo" or "Bullets (Rubber)"; but not for a name with any other word, such as "Poison"."""
    words = words_of(name)
    if not _NOUN.search(words) or _KNOWN_WORDS.sub("", words).strip():
        return None
    guns, ammo = _GUNS[first_named(name, {words: words for words in _GUNS}) or ""], kind_named(name) or BASIC
    if first_named(name, {"shells?": SHELL}):
        return Load(name, SHELL, guns) if ammo == BASIC else None
    return Load(name, ammo, guns) if can_fire(guns[0], ammo) else None


def is_special(name: str) -> bool:
    """For "AP Ammo" or "Sleep Rounds"; but not for "8 rounds", which says only how many there are."""
    load = load_named(name)
    return load.ammo != BASIC if load else bool(_NOUN.search(words_of(name)))


def can_fire(kind: str, ammo: str) -> bool:
    return kind not in MELEE_CLASSES and not ammo_fault(kind, ammo)


def load_guns(weapons: Iterable[dict[str, Any]], loads: Sequence[Load], ledger: Ledger) -> None:
    """A gun starts with basic ammunition, unless all that is carried for it is special."""
    spare = [load for load in loads if load.ammo != BASIC]
    for weapon in weapons:
        fitting = [load for load in loads if weapon.get("class") in load.guns]
        if fitting and all(load.ammo != BASIC for load in fitting):
            weapon.setdefault("ammo", fitting[0].ammo)
        spare = [load for load in spare if load not in fitting or load.ammo != weapon.get("ammo")]
    for load in spare:
        name_spare(load.name, load.ammo, ledger)


def name_spare(name: str, ammo: str | None, ledger: Ledger) -> None:
    """Special ammunition that is carried, and is in no gun."""
    if ammo in PLAYED_AMMO:
        ledger.doubt(f"{name} is in no gun; at the table, `reload ammo={ammo}` loads it")
    else:
        ledger.no_rule(name)
