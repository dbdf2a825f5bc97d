"""Guard: the GM's ruling on an awkward, dangerous or implausible defence."""

from collections.abc import Iterator
from typing import NamedTuple

from passado.core import Modifier, Phrase
from passado.games.static_veil.rules.shooting import SHOOT
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.spec import Guard
from passado.games.static_veil.state import Item, View

FORBIDDEN = "forbidden"


class Ruling(NamedTuple):
    guard: Guard | str
    origin: str
    rule: str = "veil.guard"

    @property
    def forbids(self) -> bool:
        return self.guard == FORBIDDEN

    def modifier(self, rules: Rules) -> Modifier:
        penalty = -abs(self.guard) if isinstance(self.guard, int) else getattr(rules.guard, self.guard)
        return Modifier(penalty, f"Guard ({self.origin})", self.rule)


def ruling(
    rules: Rules, foe: View, weapon: Item, action: Phrase, defence: Phrase, defending: Item | None
) -> Ruling | None:
    """Rulings never add up. This attack's counts; else a standing one that forbids; else the first."""
    for phrase in defence, action:
        if (typed := phrase.get("guard")) is not None:
            return Ruling(typed if isinstance(typed, str) else int(typed), "this attack")
    if standing := list(_standing_rulings(foe, weapon, defence.verb, defending)):
        return next((one for one in standing if one.forbids), standing[0])
    return _unarmed_ruling(rules, defence.verb) if empty_handed_against(foe, weapon, action) else None


def empty_handed_against(foe: View, weapon: Item, action: Phrase) -> bool:
    """Natural weapons follow the unarmed rules, on both sides. Nothing in hand helps against a shot."""
    return weapon.hands > 0 and action.verb != SHOOT and not foe.stance.held


def unarmed_penalty(rules: Rules, verb: str) -> int:
    return rules.guard.unarmed_melee if verb == "melee" else rules.guard.unarmed_dodge


def spoken(rules: Rules, penalty: int) -> str:
    """With its name, if it has one: "-20 (severe)"."""
    named = {rules.guard.minor: "minor", rules.guard.severe: "severe", rules.guard.extreme: "extreme"}
    return f"{penalty} ({named[penalty]})" if penalty in named else str(penalty)


def _standing_rulings(foe: View, weapon: Item, verb: str, defending: Item | None) -> Iterator[Ruling]:
    if weapon.guard_against and (against := getattr(weapon.guard_against, verb)) is not None:
        yield Ruling(against, f"standing, against the {weapon.name}")
    if defending and defending.guard is not None:
        yield Ruling(defending.guard, f"standing, with the {defending.name}")
    if (own := getattr(foe.sheet.guard, verb)) is not None:
        yield Ruling(own, "standing")


def _unarmed_ruling(rules: Rules, verb: str) -> Ruling | None:
    origin = "empty-handed against a weapon", "veil.unarmed_guard"
    if rules.unarmed_guard == "usual":
        return Ruling(unarmed_penalty(rules, verb), *origin)
    return Ruling(FORBIDDEN, *origin) if rules.unarmed_guard == "forbid_melee" and verb == "melee" else None
