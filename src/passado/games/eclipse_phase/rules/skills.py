"""Which skill a fighter rolls, and what their condition adds to any roll."""

from typing import NamedTuple

from passado.core import Modifier
from passado.games.eclipse_phase.rules.d100 import Terms, capped, total
from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Sheet, View, counted

DEFAULTING = "ep.defaulting"
_APTITUDES = {
    "fray": "ref",
    "freerunning": "som",
    "palming": "coo",
    "infiltration": "coo",
    "perception": "intuition",
}


class Skill(NamedTuple):
    rating: Modifier
    specialty: Terms = ()


def weapon_skills(rules: Rules, sheet: Sheet, weapon: Weapon, shot: bool = False) -> list[Skill]:
    """The weapon's own number, or each Melee Weapons field that fits it; with none, SOM, or COO to shoot."""
    spec = sheet.spec
    if isinstance(weapon.spec.skill, int):
        rule = "ep.shoot" if shot else "ep.core-weapons"
        return [Skill(Modifier(weapon.spec.skill, f"skill with {weapon.name}", rule))]
    skills = []
    for field in weapon.fields:
        if rating := getattr(spec.melee, field):
            specialty = getattr(spec.specialties, field)
            fits = specialty is not None and specialty in (weapon.size, weapon.shape)
            bonus = Modifier(rules.modifiers.specialty, f"specialisation in {specialty}", "ep.specialty")
            skills.append(
                Skill(Modifier(rating, f"Melee Weapons: {field.title()}", "ep.fields"), (bonus,) * fits)
            )
    aptitude, name = (spec.coo, "COO") if shot else (spec.som, "SOM")
    return skills or [Skill(Modifier(aptitude, f"{name}, for want of a skill", DEFAULTING))]


def best_rating(rules: Rules, sheet: Sheet, weapon: Weapon) -> int:
    usable = weapon_skills(rules, sheet, weapon, weapon.gun)
    return max(rating.value + total(specialty) for rating, specialty in usable)


def named_skill(sheet: Sheet, name: str, rule: str) -> Modifier:
    """One of the skills in `_APTITUDES`; for the untrained, its aptitude."""
    rating = getattr(sheet.spec, name)
    if rating is not None:
        return Modifier(rating, name.title(), rule)
    aptitude = _APTITUDES[name]
    cause = f"{aptitude[:3].upper()}, for want of {name.title()}"
    return Modifier(getattr(sheet.spec, aptitude), cause, DEFAULTING)


def strength(sheet: Sheet, rule: str) -> Modifier:
    return Modifier(sheet.spec.som * 3, "SOM x 3", rule)


def wound_penalty(rules: Rules, wounds: int) -> Terms:
    if not wounds:
        return ()
    return (Modifier(wounds * rules.modifiers.wound, f"for {counted(wounds, 'wound')}", "ep.wounds"),)


def condition(rules: Rules, view: View) -> Terms:
    terms = wound_penalty(rules, view.form.wounds)
    if layers := view.sheet.extra_layers:
        cause = f"for {counted(layers, 'extra layer')} of armour"
        terms += (Modifier(layers * rules.modifiers.extra_layer, cause, "ep.armor-layers"),)
    if penalty := view.stance.shock_penalty:
        return (*terms, Modifier(penalty, "Shock", "ep.shock-penalty"))
    return terms


def modified(rules: Rules, modifiers: Terms, moxie: bool = False) -> Terms:
    """Modifiers within the cap. Moxie declared before the roll cancels those that are negative."""
    if moxie and (negative := sum(modifier.value for modifier in modifiers if modifier.value < 0)):
        modifiers = (*modifiers, Modifier(-negative, "Moxie", "ep.moxie"))
    return capped(rules, modifiers)
