"""Attacks on an area: explosives, shotgun shells and Suppressive Fire.

Each makes one roll for all. Its exchange deals with the target, and the driver puts everyone else who is
caught through the rule in its `Area`. They dodge whenever they can.
"""

from typing import NamedTuple

from passado.core import ALSO, Area, Dice, Die, Landing, Modifier, Standing, line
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
    act, weapon = attacks.paid(dice, act)
    if act.action.verb == "suppress":
        return _suppress(dice, act, weapon)
    if weapon.kind in EXPLOSIVES:
        return _blast(dice, act, weapon)
    if weapon.ammo == SHELL and not act.aims_at_cover:
        return _shell(dice, act, weapon)
    return attacks.on_one(dice, act, weapon)


def _ahead(act: Act) -> int | None:
    """Which way the target lies along the line, as 1 or -1. None if there is no line."""
    mine, theirs = act.me.stance.footing, act.foe.stance.footing
    return (1 if theirs.place >= mine.place else -1) if mine and theirs else None


def _span(act: Act, short: int, long: int) -> tuple[int, int] | None:
    """From so many metres beyond the target to so many, as the attacker faces."""
    if (ahead := _ahead(act)) is None:
        return None
    return (short, long) if ahead > 0 else (-long, -short)


def _gap(act: Act) -> int:
    return line.gap(act.me.stance.footing, act.foe.stance.footing) or 0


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


def _rolled_hit(dice: Dice, act: Act, weapon: Item) -> Hit:
    hit = attacks.weapon_hit(dice, act.rules, act.me.sheet, weapon, True)
    return hit._replace(ammo=weapon.ammo, rolled=dice.step(damage.roll_damage, act.rules, hit.damage))


def _on(who: View, hit: Hit) -> Hit:
    return hit._replace(deflection=awareness.deflection(who.stance))


# Explosives


def _blast(dice: Dice, act: Act, weapon: Item) -> Outcome:
    rules, distance, past = act.rules, act.scene.distance, act.action.number("past")
    reach, placed = rules.blast_metres, _ahead(act) is not None
    near_me = distance is not None and distance + past + min(DRIFTS) <= reach
    may_drift = placed or near_me or abs(past) + max(DRIFTS) > reach
    volley = dice.step(
        _lob,
        rules,
        attacks.attack_check(dice, act, weapon),
        attacks.range_dv(act, weapon) or 0,
        past if may_drift else None,
        _targets_dodge(act),
        act.scene.in_fight or near_me,
    )
    centre = past + volley.drift
    catches_me = distance is not None and abs(distance + centre) <= reach
    spreads = act.scene.in_fight and bool(placed or volley.on_target or act.action.get(ALSO.name))
    reaches = abs(centre) <= reach
    outcome = act.failed()._replace(effects=() if volley.on_target else ("off target",))
    if catches_me or spreads or (reaches and (not volley.answered or cover.has_cover(act.foe.stance))):
        hit = _rolled_hit(dice, act, weapon)
        if reaches:
            outcome = _blast_on_target(dice, act, hit, volley.answered, outcome)
        if catches_me:
            outcome = _blast_on_me(dice, act, hit, volley.total, outcome)
        if spreads:
            rule = _in_blast, rules, hit, volley.total
            outcome = outcome._replace(area=Area(rule, _span(act, centre - reach, centre + reach)))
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


def _blast_on_target(dice: Dice, act: Act, hit: Hit, dodged: bool, outcome: Outcome) -> Outcome:
    foe, harms, effects = _blasted(dice, hit, act.foe, dodged)
    outcome = outcome._replace(foe=foe, effects=outcome.effects + effects)
    if not harms:
        return outcome._replace(landing=Landing.MISSED if dodged else Landing.DEFENDED)
    act, hit = attacks.spotting(act, _on(act.foe, hit))
    return act.harming(outcome._replace(landing=Landing.HIT, me=act.me.stance), hit)


def _blast_on_me(dice: Dice, act: Act, hit: Hit, total: int, outcome: Outcome) -> Outcome:
    name = act.me.name
    dice.note("red.blast-area", "{} is inside their own blast.", name)
    me, harms, _ = _in_blast(dice, act.rules, hit, total, act.me._replace(stance=outcome.me))
    return outcome._replace(
        me=me,
        harms=(*outcome.harms, *((name, harm) for harm in harms)),
        effects=outcome.effects + (f"{name}: caught in the blast",) * bool(harms),
    )


def _in_blast(dice: Dice, rules: Rules, hit: Hit, total: int, who: View) -> Caught:
    dodge = _own_dodge(rules, who)
    return _blasted(dice, hit, who, bool(dodge and dice.step(_gets_clear, rules, dodge, total)))


def _blasted(dice: Dice, hit: Hit, who: View, dodged: bool) -> Caught:
    """Cover that outlasts a blast stops all of it, and cover that does not stops none."""
    stance = who.stance
    effects: tuple[str, ...] = ()
    if cover.has_cover(stance):
        stance, effects = cover.struck(dice, who.name, stance, damage.in_full(dice, hit))
    if dodged:
        return Caught(stance, (), (*effects, "dodged"))
    return Caught(stance, () if stance.shelter is Shelter.BEHIND else (_on(who, hit),), effects)


# Shells


def _shell(dice: Dice, act: Act, weapon: Item) -> Outcome:
    rules, in_fight = act.rules, act.scene.in_fight
    volley = dice.step(_spray, rules, attacks.attack_check(dice, act, weapon), _targets_dodge(act), in_fight)
    outcome = act.failed()
    if volley.on_target and (in_fight or not volley.answered):
        hit = _rolled_hit(dice, act, weapon._replace(damage=rules.shell_damage))
        if not volley.answered:
            outcome = attacks.landed(dice, *attacks.spotting(act, _on(act.foe, hit)), weapon)
        if in_fight:
            # Whoever stands where the shooter does is beside them, and not ahead.
            span = _span(act, 1 - _gap(act), rules.shell_metres - _gap(act))
            outcome = outcome._replace(area=Area((_in_spray, rules, hit, volley.total), span))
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
    volley = dice.step(_rake, rules, attacks.attack_check(dice, act, weapon), nerve, in_fight)
    away = _ahead(act) or 1
    outcome = act.failed(Landing.DEFENDED)
    if not volley.answered:
        outcome = act.done("suppressed", foe=foe.stance._replace(suppressed=away))
    if in_fight:
        span = _span(act, -_gap(act), rules.suppress_metres - _gap(act))
        rule = _under_fire, rules, volley.total, away
        outcome = outcome._replace(area=Area(rule, span, spares_friends=True))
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
