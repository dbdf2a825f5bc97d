"""Shock: the test against it, and how it wears off."""

from passado.core import Dice, Modifier
from passado.games.eclipse_phase.rules.d100 import Terms, capped, roll_test
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Body, Sheet, Shock, Stance, divide_up

TURNS_IN_A_MINUTE = 20
NONE = Shock()


def resist(dice: Dice, rules: Rules, sheet: Sheet, before: Body, wounds: Terms) -> Shock:
    """The test of a body as it was before the hit."""
    spec = sheet.spec
    if not sheet.biological:
        dice.note("ep.shock", "A {} is immune to Shock.", spec.morph)
        return NONE
    proofing = Modifier(rules.mods.shock.proofing * spec.armor.shockproof, "shock-proof armour", "ep.shock")
    target = dice.add(
        "Shock target number",
        Modifier(spec.durability, "Durability", "ep.shock"),
        Modifier(-before.damage, "earlier damage", "ep.shock"),
        Modifier(sheet.energy_armor, "energy armour", "ep.shock"),
        *capped(rules, (proofing, *wounds)),
    )
    lost = dice.step(_turns_lost, rules, target)
    steps = divide_up(-rules.mods.shock.penalty, rules.mods.shock.eases_by)
    if lost is None:
        dice.note("ep.shock-penalty", "Shocked: {} until the end of the next turn.", rules.mods.shock.penalty)
        return Shock(turns=steps + 1)
    dice.note(
        "ep.shock", "Falls, incapacitated for {} turns, and is then at {}.", lost, rules.mods.shock.penalty
    )
    return Shock(lost * spec.speed, steps * TURNS_IN_A_MINUTE, lingers=True)


def _turns_lost(dice: Dice, rules: Rules, target: int) -> int | None:
    roll = roll_test(dice, "Shock", target)
    if roll.success:
        return None
    dice.note("ep.margin", "Margin of failure {}.", roll.margin(rules))
    return max(rules.mods.shock.turns, roll.margin(rules) // 10)


def renewed(old: Shock, new: Shock) -> Shock:
    """Shocks do not stack: whichever lasts longer stands."""
    longer = max(old, new, key=lambda shock: shock.turns)
    return longer._replace(incapacitated=max(old.incapacitated, new.incapacitated))


def under(rules: Rules, stance: Stance, shock: Shock) -> Stance:
    """The stance with this Shock in place of any other."""
    return stance._replace(
        shock=shock, incapacitated=shock.incapacitated > 0, shock_penalty=_penalty(rules, shock)
    )


def _penalty(rules: Rules, shock: Shock) -> int:
    if not shock.turns:
        return 0
    steps = divide_up(shock.turns, TURNS_IN_A_MINUTE) if shock.lingers else shock.turns
    return max(rules.mods.shock.penalty, -steps * rules.mods.shock.eases_by)


def after_phase(shock: Shock) -> Shock:
    return shock._replace(incapacitated=shock.incapacitated - 1) if shock.incapacitated else shock


def after_turn(shock: Shock) -> Shock:
    """The penalty starts to ease once the fighter can act again."""
    if shock.incapacitated:
        return shock
    return shock._replace(turns=shock.turns - 1) if shock.turns > 1 else NONE
