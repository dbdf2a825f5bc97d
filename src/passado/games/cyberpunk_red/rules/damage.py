"""From a blow that has landed to the HP, armour and injuries that it costs."""

from typing import Any, NamedTuple

from passado.core import Dice, Modifier, Pool, Suffering, replaceable
from passado.games.cyberpunk_red import state
from passado.games.cyberpunk_red.rules import checks, injuries, wounds
from passado.games.cyberpunk_red.rules.gear import PIERCING, RUBBER
from passado.games.cyberpunk_red.settings import Rules, d6
from passado.games.cyberpunk_red.state import Body, Broken, Direct, Harm, Hit, Poisoned, Sheet, Upshot, Vital

POISONS = {"poison": (13, d6(2)), "biotoxin": (15, d6(3))}
"""The DV to resist each, and its damage."""
_ENOUGH_HP = 10**6


class Wounding(NamedTuple):
    """What a hit does, before it meets any one fighter's HP."""

    damage: int
    sp: int
    """What is left where it struck."""
    named: str
    """The injury that the attack itself names, if that takes."""
    rolled: bool
    """Whether an injury is to be rolled."""
    upshot: Upshot | None
    effects: tuple[str, ...]


def suffer(dice: Dice, rules: Rules, sheet: Sheet, body: Body, harm: Harm) -> state.Suffering:
    if body.dead:
        return Suffering(body)
    if isinstance(harm, Hit):
        return _suffer_hit(dice, rules, sheet, body, harm)
    if isinstance(harm, Direct):
        return _suffer_direct(dice, rules, sheet, body, harm)
    if isinstance(harm, Poisoned):
        return _suffer_poison(dice, rules, sheet, body, harm)
    if isinstance(harm, Broken):
        return _suffer_break(dice, rules, sheet, body, harm)
    return wounds.suffer_vital(dice, rules, sheet, body, harm)


def dealt(dice: Dice, rules: Rules, sheet: Sheet, body: Body, harm: Harm) -> int:
    """The damage of a harm, however few HP are left to take it."""
    if body.dead or isinstance(harm, Vital):
        return 0
    if isinstance(harm, Hit):
        wounding: Wounding = dice.step(*_wounding_step(rules, body, harm))
        return wounding.damage
    return _ENOUGH_HP - dice.step(suffer, rules, sheet, body._replace(hp=_ENOUGH_HP), harm).body.hp


@replaceable
def stopping_power(dice: Dice, rules: Rules, sp: int, hit: Hit) -> int:
    """How much of a hit is stopped by armour whose SP is now `sp`.

    `hit.tags` are the weapon's, and `hit.ammo` what it fired.
    """
    if not sp:
        return 0
    if sp < hit.ignores_below:
        dice.note("red.ignores-armor", "SP {} is under {}, so it counts as 0.", sp, hit.ignores_below)
        return 0
    counted = -(-sp // hit.divisor)
    if hit.divisor == 1:
        dice.note("red.armor", "SP {} counts in full.", sp)
    else:
        dice.note("red.half-armor", "SP {} / {}, rounded up, counts as {}.", sp, hit.divisor, counted)
    return counted


@replaceable
def roll_damage(dice: Dice, rules: Rules, damage: Pool) -> tuple[int, bool]:
    """The damage rolled, and whether the dice call for a Critical Injury."""
    if rules.injuries == "off":
        return dice.total(damage, "damage"), False
    total, sixes = dice.fold(d6(damage.dice.count(6)), "damage", _count_sixes, (0, 0))
    total += dice.total(Pool(tuple(sides for sides in damage.dice if sides != 6), damage.flat), "damage")
    if sixes >= rules.critical_sixes:
        dice.note("red.critical", "{} sixes: a Critical Injury, whatever the armour stops.", sixes)
    return total, sixes >= rules.critical_sixes


def in_full(dice: Dice, hit: Hit) -> int:
    """A hit's damage to a thing, such as a shield, which has no armour and takes no injury."""
    return max(0, _multiplied(dice, hit, dice.total(hit.damage, "damage")) + hit.spot_weakness)


def on_cover(dice: Dice, rules: Rules, hit: Hit, hp: int) -> tuple[int, str]:
    """The HP that cover loses to an attack aimed at it, and the effect. Sixes injure nobody."""
    rolled, _ = roll_damage(dice, rules.model_copy(update={"injuries": "off"}), hit.damage)
    dealt = max(0, _multiplied(dice, hit, rolled) + hit.spot_weakness)
    return min(dealt, hp), to_cover(dice, hp, dealt)


def to_cover(dice: Dice, hp: int, damage: int) -> str:
    """Tell what a hit does to cover with so many HP, and give the effect."""
    dice.note("red.cover", "The cover takes {}: its HP {} -> {}.", damage, hp, max(0, hp - damage))
    return "cover damaged" if damage < hp else "cover destroyed"


def _multiplied(dice: Dice, hit: Hit, rolled: int) -> int:
    if hit.multiplier > 1:
        dice.note("red.autofire", "{} times {} is {}.", rolled, hit.multiplier, rolled * hit.multiplier)
    return rolled * hit.multiplier


def _count_sixes(so_far: tuple[int, int], face: int) -> tuple[int, int]:
    return so_far[0] + face, so_far[1] + (face == 6)


@replaceable
def knocks_out(dice: Dice, rules: Rules, sheet: Sheet, hit: Hit, damage: int) -> bool:
    """Whether a hit that costs `damage` HP knocks out the fighter with this sheet. As written, none does.

    `hit.aim` is "head" for the head, and `hit.tags` are the weapon's; fists are "blunt" and "unarmed".
    """
    return False


def _suffer_hit(dice: Dice, rules: Rules, sheet: Sheet, body: Body, hit: Hit) -> state.Suffering:
    return dice.chain(_wounding_step(rules, body, hit), (_wound, rules, sheet, body, hit))


def _wounding_step(rules: Rules, body: Body, hit: Hit) -> tuple[Any, ...]:
    head = hit.aim == "head"
    named = hit.injury or ("Broken Leg" if hit.aim == "leg" else "")
    if named and not injuries.has_room(body.injuries, named):
        named = ""
    cracked = head and "Cracked Skull" in body.injuries
    return _wounding, rules, hit, body.sp_head if head else body.sp_body, named, cracked, body.hp < 1


def _wound(
    dice: Dice, rules: Rules, sheet: Sheet, body: Body, hit: Hit, wounding: Wounding
) -> state.Suffering:
    before, sp_body, sp_head, hurts, penalty, unconscious, _ = body
    damage, sp, named, rolled, upshot, effects = wounding
    head = hit.aim == "head"
    worse: tuple[str, ...] = ()
    hp = before - damage if damage < before else 0
    if hit.stun and hp < 1 <= before:
        dice.note("red.stun", "A stun weapon leaves 1 HP, and knocks them out.")
        hp, unconscious = 1, True
    elif hit.ammo == RUBBER and hp < 1 <= before:
        dice.note("red.rubber", "Rubber rounds leave 1 HP.")
        hp = 1
    elif damage and knocks_out(dice, rules, sheet, hit, damage):
        unconscious = True
    if damage:
        dice.note("red.hp", "HP {} -> {}.", before, hp)
        worse = wounds.worsened(dice, rules, sheet, before, hp)
        if before < 1:
            penalty = wounds.nearer_death(sheet, body)
            dice.note("red.mortal-hit", "Death Save penalty {} -> {}.", body.death_penalty, penalty)
        if unconscious and not body.unconscious:
            worse += ("unconscious",)
    after = Body(hp, sp_body if head else sp, sp if head else sp_head, hurts, penalty, unconscious)
    rolled = rolled and rules.rolled_injuries_last
    if not ((named or rolled) and rules.injuries == "lasting"):
        return Suffering(after, upshot, effects + worse)
    injury = _injure, rules, head, named, rolled, upshot, effects
    return dice.amend(Suffering(after, upshot, worse), "injuries", *injury)


def _wounding(
    dice: Dice, rules: Rules, hit: Hit, sp: int, named: str, cracked: bool, mortal: bool
) -> Wounding:
    dealt, critical = hit.rolled or dice.step(roll_damage, rules, hit.damage)
    if screen := hit.screen:
        # Cover that outlasts a blast stops all of it, and cover that does not stops none.
        effect, past = to_cover(dice, screen.hp, dealt), Wounding(0, sp, "", False, None, ())
        if not (screen.is_deserted or (screen.hides and dealt < screen.hp)):
            bare = hit._replace(rolled=(dealt, critical), screen=None)
            past = _wounding(dice, rules, bare, sp, named, cracked, mortal)
        upshot = (past.upshot or Upshot())._replace(cover_lost=min(dealt, screen.hp))
        return past._replace(upshot=upshot, effects=(effect, *past.effects))
    through = _through(dice, rules, hit, _multiplied(dice, hit, dealt), sp, cracked)
    if rules.injuries == "off" or hit.stun or hit.ammo == RUBBER:
        if critical and hit.stun:
            dice.note("red.stun", "A stun weapon causes no injury.")
        elif critical:
            dice.note("red.rubber", "Rubber rounds cause no injury.")
        named, critical = "", False
    elif mortal and not critical and through > hit.deflection:
        dice.note("red.mortal-hit", "Damage to the Mortally Wounded is a Critical Injury.")
        critical = True
    if hit.aim == "leg" and not through:
        named = ""
    damage = through
    if (criticals := bool(named) + critical) or (through and hit.deflection):
        terms = [Modifier(rules.critical_bonus, "Critical Injury", "red.critical")] * criticals
        damage = _deflected(dice, hit.deflection, Modifier(through, "through armour", "red.armor"), *terms)
    left = _ablated(dice, rules, hit, sp) if through and damage else sp
    upshot = Upshot(hit.item if through else "", deflected=bool(hit.deflection and (through or criticals)))
    if upshot.drops:
        dice.note("red.aim", "The {} is knocked from their hand.", hit.item)
    happened = {"armour ablated": left < sp, "Critical Injury": criticals, "disarmed": upshot.drops}
    effects = tuple(effect for effect, did in happened.items() if did)
    return Wounding(damage, left, named, critical, upshot if any(upshot) else None, effects)


def _through(dice: Dice, rules: Rules, hit: Hit, dealt: int, sp: int, cracked: bool) -> int:
    stopped = stopping_power(dice, rules, sp, hit)
    through = dice.add(
        "Damage",
        Modifier(dealt, "rolled", "red.armor"),
        Modifier(hit.spot_weakness, "Spot Weakness", "red.awareness"),
        Modifier(-min(stopped, max(0, dealt + hit.spot_weakness)), "stopped by armour", "red.armor"),
    )
    if through <= 0:
        dice.note("red.armor", "Nothing gets through.")
        return 0
    if hit.aim == "head":
        times = rules.head_multiplier + injuries.SKULL_EXTRA * cracked
        where = "a Cracked Skull" if cracked else "the head"
        dice.note("red.aim", "{} to {}, times {}, is {}.", through, where, times, through * times)
        return through * times
    return through


def _deflected(dice: Dice, deflection: int, *terms: Modifier) -> int:
    turned = min(deflection, sum(term.value for term in terms))
    return dice.add("Total damage", *terms, Modifier(-turned, "Damage Deflection", "red.awareness"))


def _ablated(dice: Dice, rules: Rules, hit: Hit, sp: int) -> int:
    head = hit.aim == "head"
    if not sp or hit.stun or hit.ammo == RUBBER:
        return sp
    if rules.ablation == "off" or (head and rules.ablation == "body_only"):
        return sp
    lost, rule = (rules.piercing_ablation, "red.piercing") if hit.ammo == PIERCING else (1, "red.ablation")
    left = max(0, sp - lost)
    dice.note(rule, "{} armour ablates: SP {} -> {}.", "Head" if head else "Body", sp, left)
    return left


def _injure(
    dice: Dice,
    rules: Rules,
    head: bool,
    named: str,
    rolled: bool,
    upshot: Upshot | None,
    effects: tuple[str, ...],
    hurts: tuple[str, ...],
) -> Suffering[tuple[str, ...], Upshot]:
    """The injuries, the upshot and the effects, each with what the new injuries add."""
    new = [named] if named else []
    if named:
        hurts = injuries.inflict(dice, hurts, named)
    if rolled and (injury := dice.step(injuries.roll_injury, rules, hurts, head)):
        hurts = injuries.inflict(dice, hurts, injury)
        new.append(injuries.INJURIES[injury].name)
    if "Spinal Injury" in new:
        upshot = (upshot or Upshot())._replace(loses_action=True)
    return Suffering(hurts, upshot, (*effects, *new))


def _suffer_direct(dice: Dice, rules: Rules, sheet: Sheet, body: Body, harm: Direct) -> state.Suffering:
    dealt = max(0, dice.total(harm.damage, "damage"))
    damage = _deflected(dice, harm.deflection, Modifier(dealt, f"past armour, from {harm.cause}", harm.rule))
    hp, out = max(0, body.hp - damage), harm.knockout
    if harm.choke and _is_spared(rules, body.hp, damage):
        hp, out = min(body.hp, rules.choke_leaves), True
        dice.note("red.choke-floor", "That would leave no HP, so they keep {} and pass out.", hp)
    dice.note("red.hp", "HP {} -> {}.", body.hp, hp)
    effects = wounds.worsened(dice, rules, sheet, body.hp, hp)
    if out and not body.unconscious:
        effects += ("unconscious",)
    upshot = Upshot(deflected=True) if harm.deflection and dealt else None
    return Suffering(body._replace(hp=hp, unconscious=out or body.unconscious), upshot, effects)


def _is_spared(rules: Rules, hp: int, damage: int) -> bool:
    return 1 <= hp <= damage if rules.choke_floor == "page" else 1 < hp < damage


def _suffer_poison(dice: Dice, rules: Rules, sheet: Sheet, body: Body, harm: Poisoned) -> state.Suffering:
    dv, damage = POISONS[harm.poison]
    terms = (
        Modifier(sheet.will, "WILL", "red.poison"),
        checks.skill(sheet, "resist_torture_drugs", "red.poison"),
        *checks.wound_penalties(rules, sheet, wounds.form(sheet, body), harm.painless),
    )
    check = checks.Check(checks.Roll(f"resisting the {harm.poison}"), terms)
    if dice.step(checks.against_dv, rules, check, dv).won:
        return Suffering(body, None, ("poison resisted",))
    return _suffer_direct(dice, rules, sheet, body, Direct(damage, harm.poison, "red.poison"))


def _suffer_break(dice: Dice, rules: Rules, sheet: Sheet, body: Body, harm: Broken) -> state.Suffering:
    if harm.sp:
        after = body._replace(sp_body=max(0, body.sp_body - harm.sp), sp_head=max(0, body.sp_head - harm.sp))
        text = "Body SP {} -> {}, head SP {} -> {}."
        dice.note("red.armor-breaking", text, body.sp_body, after.sp_body, body.sp_head, after.sp_head)
        return Suffering(after, None, ("armour ablated",) if after != body else ())
    name = injuries.INJURIES[harm.injury].name
    if rules.injuries == "off" or not injuries.has_room(body.injuries, name):
        return Suffering(body)
    effects: tuple[str, ...] = ("Critical Injury",)
    if rules.injuries == "lasting":
        body = body._replace(injuries=injuries.inflict(dice, body.injuries, harm.injury))
        effects += (name,)
    bonus = Direct(Pool((), rules.critical_bonus), "a Critical Injury", "red.critical")
    suffered = _suffer_direct(dice, rules, sheet, body, bonus)
    return suffered._replace(effects=effects + suffered.effects)
