"""Getting a weapon past a watcher, by Palming or by Flex."""

from passado.core import Dice, Landing, Modifier, Outcome, Phrase, Refusal
from passado.games.eclipse_phase.rules import skills
from passado.games.eclipse_phase.rules.d100 import Terms, capped, roll_test
from passado.games.eclipse_phase.rules.declaration import named_weapon
from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Act, Result, Sheet


def concealable(sheet: Sheet) -> list[Weapon]:
    return [weapon for weapon in sheet.weapons.values() if not weapon.implant]


def palming(rules: Rules, sheet: Sheet, weapon: Weapon, modifiers: Terms = ()) -> Terms:
    """The terms of the Palming test to hide a weapon."""
    if weapon.size:
        bulk = Modifier(rules.row(weapon.size).palming, f"{weapon.size.title()} weapon", "ep.palming")
        modifiers = (bulk, *modifiers)
    return (skills.named_skill(sheet, "palming", "ep.palming"), *capped(rules, modifiers))


def refuse(act: Act) -> Refusal | None:
    weapon = _weapon(act)
    if isinstance(weapon, Refusal):
        return weapon
    if weapon.implant or weapon.name in act.me.stance.dropped:
        return Refusal(f"{weapon.name} is not a carried weapon", "ep.palming")
    return None


def conceal(dice: Dice, act: Act, defence: Phrase) -> Result:
    rules, me, weapon = act.rules, act.me, _weapon(act)
    assert isinstance(weapon, Weapon)
    watched = defence.verb != "none"
    if "flex" in weapon.mods and (weapon.name in me.stance.disguised or not act.scene.in_fight):
        dice.note("ep.flex", "Only a critical success sees through Flex.")
        seen = watched and dice.step(_sees_through_flex, _perception(dice, act, defence))
    else:
        clothes = Modifier(
            rules.modifiers.clothes * (act.action.get("clothes") is True), "clothes", "ep.palming"
        )
        terms = palming(rules, me.sheet, weapon, (clothes, *skills.condition(rules, me), *act.scene.attack))
        hidden = dice.step(_margin, rules, "Palming", dice.add("Palming target number", *terms))
        if hidden is None:
            return Outcome(Landing.MISSED, me.stance, act.foe.stance, effects=("spotted",))
        seen = watched and dice.step(_spots, rules, _perception(dice, act, defence), hidden)
    landing, effect = (Landing.DEFENDED, "spotted") if seen else (Landing.HIT, "hidden")
    return Outcome(landing, me.stance, act.foe.stance, effects=(effect,))


def _weapon(act: Act) -> Weapon | Refusal:
    if act.action.item:
        return named_weapon(act.me, act.action.item)
    carried = concealable(act.me.sheet)
    return carried[0] if carried else Refusal(f"{act.me.name} has no weapon to hide", "ep.palming")


def _perception(dice: Dice, act: Act, defence: Phrase) -> int:
    rules, foe = act.rules, act.foe
    modifiers = (
        Modifier(rules.modifiers.search * (defence.get("search") is True), "search", "ep.palming"),
        Modifier(
            rules.modifiers.distracted * (defence.get("distracted") is True), "not looking", "ep.palming"
        ),
        *skills.condition(rules, foe),
        *act.scene.defence,
    )
    skill = skills.named_skill(foe.sheet, "perception", "ep.palming")
    return dice.add("Perception target number", skill, *capped(rules, modifiers))


def _margin(dice: Dice, rules: Rules, skill: str, target: int) -> int | None:
    roll = roll_test(dice, skill, target)
    if not roll.success:
        return None
    dice.note("ep.margin", "Margin of success {}.", roll.margin(rules))
    return roll.margin(rules)


def _spots(dice: Dice, rules: Rules, target: int, hidden: int) -> bool:
    margin = _margin(dice, rules, "Perception", target)
    return margin is not None and margin > hidden


def _sees_through_flex(dice: Dice, target: int) -> bool:
    roll = roll_test(dice, "Perception", target)
    return roll.success and roll.critical
