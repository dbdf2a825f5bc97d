"""Attacks on an area: explosives, shotgun shells and Suppressive Fire.

Each makes one roll for all. Its exchange deals with the target, and the driver puts everyone else who is
caught through the rule in its `Area`. They dodge whenever they can. The driver also rolls the damage that all
share, so an exchange has only as many outcomes as its attack roll.
"""

from typing import Any, NamedTuple

from passado.core import Area, Dice, Die, Landing, Modifier, Standing, line
from passado.games.cyberpunk_red.rules import attacks, awareness, checks, cover, damage, defences
from passado.games.cyberpunk_red.rules.gear import SHELL
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import (
    EXPLOSIVES,
    Act,
    Caught,
    Hit,
    Item,
    Outcome,
    Screen,
    Sheet,
    Shelter,
    Terms,
    View,
)

DRIFTS = (-4, -2, 2, 4)
"""By the face of a d4, how many metres long a missed blast lands."""


class Volley(NamedTuple):
    """An attack roll on an area, with the target's answer."""

    jammed: bool
    on_target: bool = True
    answered: bool = False
    """The target has dodged it, or resisted."""
    total: int = 0
    """Kept only if others may have to answer it."""
    drift: int = 0


def attack(dice: Dice, act: Act) -> Outcome:
    """Any attack that is fired or hurled."""
    act, weapon = dice.step(attacks.paid, act)
    if act.action.verb == "suppress":
        return _suppress(dice, act, weapon)
    if weapon.kind in EXPLOSIVES:
        return _blast(dice, act, weapon)
    if weapon.ammo == SHELL and not act.aims_at_cover:
        return _shell(dice, act, weapon)
    return attacks.on_one(dice, act, weapon)


def _targets_dodge(act: Act) -> checks.Check | None:
    dodges = act.defence.verb == "evade"
    return defences.evasion(act.foe.sheet, checks.defender_modifiers(act)) if dodges else None


def _own_modifiers(rules: Rules, who: View) -> Terms:
    return checks.hindered(rules, who, rules.grapple_penalty == "all_checks", 0)


def _own_dodge(rules: Rules, who: View) -> checks.Check | None:
    if checks.is_out(who) or defences.refuse_dodging(rules, who, ranged=True):
        return None
    return defences.evasion(who.sheet, _own_modifiers(rules, who))


def _withstands(dice: Dice, rules: Rules, answer: checks.Check, total: int) -> bool:
    """A tie goes to whoever answers."""
    return not checks.exceeds(dice, total, checks.rolled(dice, rules, answer)[0])


def _hit(dice: Dice, act: Act, weapon: Item) -> Hit:
    return attacks.weapon_hit(dice, act.rules, act.me.sheet, weapon, True)._replace(ammo=weapon.ammo)


def _shared(rules: Rules, hit: Hit) -> tuple[Any, ...]:
    return damage.roll_damage, rules, hit.damage


def _on(who: View, hit: Hit) -> Hit:
    return hit._replace(deflection=awareness.deflection(who.stance))


# Explosives


def near_metres(rules: Rules) -> int:
    """The farthest off that a target can be, and a blast that falls short still catch whoever sent it."""
    return rules.blast_metres - min(DRIFTS)


def _blast(dice: Dice, act: Act, weapon: Item) -> Outcome:
    rules, distance, past = act.rules, act.scene.distance, act.action.number("past")
    reach, in_fight = rules.blast_metres, act.scene.in_fight
    near_me = distance is not None and distance + past <= near_metres(rules)
    may_drift = (in_fight and distance is not None) or near_me or abs(past) + max(DRIFTS) > reach
    volley = dice.step(
        _lob,
        rules,
        dice.step(attacks.attack_check, act, weapon),
        attacks.range_dv(act, weapon) or 0,
        past if may_drift else None,
        _targets_dodge(act),
        in_fight or near_me,
    )
    centre, hit, is_wide = past + volley.drift, _hit(dice, act, weapon), not volley.on_target
    rule = _in_blast, rules, hit, volley.total
    area = Area(rule, (centre - reach, centre + reach), _shared(rules, hit), is_wide=is_wide)
    outcome = act.failed()._replace(effects=("off target",) * is_wide, area=area)
    if abs(centre) <= reach:
        outcome = _blast_on_target(act, hit, volley.answered, outcome)
    if distance is not None and abs(distance + centre) <= reach:
        outcome = _blast_on_me(dice, act, hit, volley.total, outcome)
    return attacks.with_failure(dice, outcome, weapon) if volley.jammed else outcome


def _lob(
    dice: Dice,
    rules: Rules,
    check: checks.Check,
    dv: int,
    past: int | None,
    dodge: checks.Check | None,
    keeps_total: bool,
) -> Volley:
    """`past` is where it is aimed, or None if its drift cannot matter."""
    total, jammed = checks.rolled(dice, rules, check)
    on_target, drift = checks.exceeds(dice, total, dv, "DV "), 0
    if not on_target and past is not None:
        drift = DRIFTS[dice.roll(Die(len(DRIFTS)), "where it lands") - 1]
        dice.note("red.blast-area", "It lands {} m {}.", abs(drift), "long" if drift > 0 else "short")
    elif not on_target:
        dice.note("red.blast-area", "It lands wide, but near enough to catch its target.")
    reaches = abs((past or 0) + drift) <= rules.blast_metres
    dodged = bool(reaches and dodge and dice.step(_gets_clear, rules, dodge, total))
    return Volley(jammed, on_target, dodged, total * keeps_total, drift)


def _gets_clear(dice: Dice, rules: Rules, dodge: checks.Check, total: int) -> bool:
    """Unlike other dodges, this must exceed the attack."""
    return checks.exceeds(dice, checks.rolled(dice, rules, dodge)[0], total)


def _blast_on_target(act: Act, hit: Hit, dodged: bool, outcome: Outcome) -> Outcome:
    """Whoever is hidden shows no weak spot."""
    if not (dodged or act.foe.stance.shelter is Shelter.BEHIND):
        act, hit = attacks.spotting(act, hit)
    _, harms, effects = _blasted(hit, act.foe, dodged)
    return outcome._replace(
        landing=Landing.MISSED if dodged else Landing.HIT,
        me=act.me.stance,
        harms=tuple((act.foe.name, harm) for harm in harms),
        effects=outcome.effects + effects,
    )


def _blast_on_me(dice: Dice, act: Act, hit: Hit, total: int, outcome: Outcome) -> Outcome:
    name = act.me.name
    dice.note("red.blast-area", "{} is inside their own blast.", name)
    if dodge := _own_dodge(act.rules, act.me):
        # A table takes an Evasion die for the target's, unless it says whose it is.
        dodge = dodge._replace(roll=checks.Roll(f"{name}'s Evasion"))
    dodged = bool(dodge and dice.step(_gets_clear, act.rules, dodge, total))
    harms = _blasted(hit, act.me, dodged).harms
    return outcome._replace(
        harms=(*outcome.harms, *((name, harm) for harm in harms)),
        effects=outcome.effects + (f"{name}: caught in the blast",) * (not dodged),
    )


def _in_blast(dice: Dice, rules: Rules, hit: Hit, total: int, who: View) -> Caught:
    dodge = _own_dodge(rules, who)
    return _blasted(hit, who, bool(dodge and dice.step(_gets_clear, rules, dodge, total)))


def _blasted(hit: Hit, who: View, dodged: bool) -> Caught:
    """Their cover is hit even if they get clear."""
    stance, effects = who.stance, ("dodged",) * dodged
    if cover.has_cover(stance):
        hit = hit._replace(screen=Screen(stance.cover_hp, stance.shelter is Shelter.BEHIND, dodged))
    elif dodged:
        return Caught(stance, (), effects)
    return Caught(stance, (_on(who, hit),), effects)


# Shells


def _shell(dice: Dice, act: Act, weapon: Item) -> Outcome:
    rules, in_fight = act.rules, act.scene.in_fight
    volley = dice.step(
        _spray, rules, dice.step(attacks.attack_check, act, weapon), _targets_dodge(act), in_fight
    )
    outcome = act.failed()
    if volley.on_target:
        hit = _hit(dice, act, weapon._replace(damage=rules.shell_damage))
        if not volley.answered:
            outcome = attacks.landed(dice, *attacks.spotting(act, _on(act.foe, hit)), weapon)
        # Whoever stands where the shooter does is beside them, and not ahead.
        rule, span = (_in_spray, rules, hit, volley.total), (1, rules.shell_metres)
        outcome = outcome._replace(area=Area(rule, span, _shared(rules, hit), from_actor=True))
    return attacks.with_failure(dice, outcome, weapon) if volley.jammed else outcome


def _spray(
    dice: Dice, rules: Rules, check: checks.Check, dodge: checks.Check | None, keeps_total: bool
) -> Volley:
    total, jammed = checks.rolled(dice, rules, check)
    if not checks.exceeds(dice, total, rules.shell_dv, "DV "):
        return Volley(jammed, on_target=False)
    return Volley(
        jammed, True, bool(dodge and dice.step(_withstands, rules, dodge, total)), total * keeps_total
    )


def _in_spray(dice: Dice, rules: Rules, hit: Hit, total: int, who: View) -> Caught:
    if who.stance.shelter is Shelter.BEHIND:
        dice.note("red.cover", "{} is behind cover.", who.name)
        return Caught(who.stance)
    if (dodge := _own_dodge(rules, who)) and dice.step(_withstands, rules, dodge, total):
        return Caught(who.stance, (), ("dodged",))
    return Caught(who.stance, (_on(who, hit),))


# Suppressive Fire


def _nerve(sheet: Sheet, modifiers: Terms) -> checks.Check:
    base = Modifier(sheet.will, "WILL", "red.suppress"), checks.skill(sheet, "concentration", "red.suppress")
    return checks.Check(checks.Roll("resisting the fire"), base + modifiers)


def _suppress(dice: Dice, act: Act, weapon: Item) -> Outcome:
    rules, foe, in_fight = act.rules, act.foe, act.scene.in_fight
    nerve = _nerve(foe.sheet, checks.defender_modifiers(act)) if act.defence.verb == "resist" else None
    volley = dice.step(_rake, rules, dice.step(attacks.attack_check, act, weapon), nerve, in_fight)
    mine, theirs = act.me.stance.footing, foe.stance.footing
    away = line.toward(mine.place, theirs.place) if mine and theirs else 1
    outcome = act.failed(Landing.DEFENDED)
    if not volley.answered:
        outcome = act.done("suppressed", foe=foe.stance._replace(suppressed=away))
    rule, span = (_under_fire, rules, volley.total, away), (0, rules.suppress_metres)
    outcome = outcome._replace(area=Area(rule, span, from_actor=True, spares_friends=True))
    return attacks.with_failure(dice, outcome, weapon) if volley.jammed else outcome


def _rake(
    dice: Dice, rules: Rules, check: checks.Check, nerve: checks.Check | None, keeps_total: bool
) -> Volley:
    total, jammed = checks.rolled(dice, rules, check)
    return Volley(
        jammed, True, bool(nerve and dice.step(_withstands, rules, nerve, total)), total * keeps_total
    )


def _under_fire(dice: Dice, rules: Rules, total: int, away: int, who: View) -> Caught:
    if who.form.standing >= Standing.OUT or who.stance.shelter is Shelter.BEHIND:
        dice.note("red.suppress", "{} is out of the line of fire.", who.name)
        return Caught(who.stance)
    if dice.step(_withstands, rules, _nerve(who.sheet, _own_modifiers(rules, who)), total):
        return Caught(who.stance)
    return Caught(who.stance._replace(suppressed=away), (), ("suppressed",))
