"""From a hit to a Damage Value, and from that through armour to damage."""

from typing import NamedTuple

from passado.core import Dice, Modifier, Pool, replaceable
from passado.games.eclipse_phase.rules import shooting
from passado.games.eclipse_phase.rules.declaration import Attack, bonus_sizes
from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Bypass, Harm, Sheet, divide_up

Addition = tuple[Pool, str, str]
"""More DV, its cause, and the rule behind it."""

_AFTER_THE_HIT = frozenset({"non-lethal", "shock", "shredder"})
_BYPASSES = {
    "critical": ("ep.critical-hit", "A critical hit"),
    "mono-filament": ("ep.mono-filament", "Mono-filament"),
    "called shot": ("ep.called-shot", "The called shot"),
}


class Hit(NamedTuple):
    """How well an attack landed."""

    critical: bool
    excellent: bool
    exceptional: bool


def harm_of(dice: Dice, rules: Rules, sheet: Sheet, attack: Attack, hit: Hit) -> Harm:
    weapon = attack.weapon
    dv = damage_value(dice, rules, sheet, attack, hit)
    ap = weapon.ap
    if attack.sawing:
        sawing = Modifier(rules.mods.vibro.ap, "Vibro", "ep.vibro")
        ap = dice.add("AP", Modifier(ap, weapon.name, "ep.weapons"), sawing)
    if bypass := _bypass(rules, attack, hit):
        rule, cause = _BYPASSES[bypass]
        if rules.replaced:
            dice.note(rule, "{} bypasses armour, as far as the house rules allow.", cause)
        else:
            dice.note(rule, "{} bypasses armour.", cause)
            # Only a house rule could tell such hits apart, and like harms are worked out once.
            bypass, ap = "direct", 0
    return Harm(
        dv=dv,
        ap=ap,
        bypass=bypass,
        energy=weapon.spec.energy,
        mods=_AFTER_THE_HIT & weapon.mods,
        core_shock=weapon.spec.shock,
        disarming=attack.called == "disarm" and hit.excellent,
    )


def harm_to_swarm(dice: Dice, rules: Rules, attack: Attack, plasma: bool) -> Harm:
    if plasma:
        dv = rules.mods.plasma_sheath.damage
        dice.note("ep.plasma-sheath", "Plasma-Sheath deals {} to a swarm.", dv)
    else:
        dv = attack.weapon.spec.swarm_damage or rules.damage.swarm
        dice.note("ep.swarm", "A swarm takes only {}.", dv)
    return Harm(dv, bypass="direct")


@replaceable
def damage_value(dice: Dice, rules: Rules, sheet: Sheet, attack: Attack, hit: Hit) -> Pool:
    """The DV that a hit will roll. `sheet` is the attacker's, and `hit` may be `critical` or `excellent`."""
    weapon = attack.weapon
    rule = "ep.unarmed" if weapon is sheet.fists else "ep.weapons" if weapon.size else "ep.core-weapons"
    dice.note(rule, "DV {} and AP {} for {}.", weapon.damage, weapon.ap, weapon.name)
    pool, flats = Pool(weapon.damage.dice), [Modifier(weapon.damage.flat, weapon.name, rule)]
    for more, cause, rule in _additions(rules, sheet, attack, hit):
        flats.append(Modifier(more.flat, cause, rule))
        if more.dice:
            pool = pool.plus(Pool(more.dice))
            dice.note(rule, "+{} for {}, which makes {}.", Pool(more.dice), cause, pool)
    flats = [flat for flat in flats if flat.value]
    return pool.plus(dice.add("DV bonus", *flats)) if flats else pool


def standing_additions(rules: Rules, sheet: Sheet, weapon: Weapon, shot: bool) -> list[Addition]:
    """What every hit with this weapon adds to its DV."""
    more = []
    if weapon.spec.damage_bonus and not shot:
        more.append((Pool(flat=sheet.damage_bonus), "damage bonus", "ep.damage-bonus"))
    if weapon is sheet.fists and sheet.spec.morph == "synthmorph":
        more.append((Pool(flat=rules.damage.synthmorph_fists), "synthmorph", "ep.unarmed"))
    if "mono-filament" in weapon.mods:
        more.append((rules.mods.mono_filament.damage, "Mono-filament", "ep.mono-filament"))
    return more


def _additions(rules: Rules, sheet: Sheet, attack: Attack, hit: Hit) -> list[Addition]:
    more, margins = standing_additions(rules, sheet, attack.weapon, attack.shot), rules.margins
    if attack.bonus == "damage" and attack.mode:
        more.append(
            (shooting.volley(rules, attack.mode).damage, shooting.named(attack.mode), "ep.firing-modes")
        )
    elif attack.bonus == "damage":
        sizes = bonus_sizes(rules, attack)
        more += [(rules.row(size).damage_bonus, "size bonus", "ep.size-bonus") for size in sizes]
    if rules.extra_weapons == "damage":
        more += [(rules.extra.damage, "extra weapon", "ep.extra-weapons")] * len(
            attack.extras[: rules.extra.most]
        )
    if attack.charge:
        more.append((rules.damage.charge, "charge", "ep.charge"))
    if attack.sawing:
        more.append((rules.mods.vibro.damage, "Vibro", "ep.vibro"))
    if hit.exceptional:
        more.append((Pool(flat=margins.exceptional_damage), "exceptional success", "ep.margin-damage"))
    elif hit.excellent:
        more.append((Pool(flat=margins.excellent_damage), "Excellent Success", "ep.margin-damage"))
    return more


def _bypass(rules: Rules, attack: Attack, hit: Hit) -> Bypass:
    if hit.critical:
        return "critical"
    if attack.called == "armor" and hit.excellent:
        return "called shot"
    keen = hit.excellent if rules.mono_bypass == "mos30" else hit.exceptional
    return "mono-filament" if keen and "mono-filament" in attack.weapon.mods else ""


@replaceable
def effective_armor(dice: Dice, rules: Rules, armor: int, harm: Harm) -> int:
    """What is left of `armor` against a hit. `harm.bypass` is "", "critical", "mono-filament" or the like."""
    if not armor:
        return 0
    if harm.bypass:
        dice.note("ep.armor", "Armour {} -> 0, bypassed.", armor)
        return 0
    left = max(0, armor + harm.ap)
    dice.note(
        "ep.armor",
        "{} armour {} with AP {} -> {}.",
        "Energy" if harm.energy else "Kinetic",
        armor,
        harm.ap,
        left,
    )
    return left


def roll_dv(dice: Dice, rules: Rules, harm: Harm) -> int:
    if not harm.dv.dice and "shredder" not in harm.mods:
        return harm.dv.flat
    rolled = Modifier(dice.total(Pool(harm.dv.dice), "damage"), "rolled", "ep.attack")
    early = "shredder" in harm.mods and rules.shredder == "before_armour"
    barbs = (_shredder(dice, rules),) if early else ()
    return dice.add("DV", rolled, Modifier(harm.dv.flat, "DV bonus", "ep.attack"), *barbs)


@replaceable
def damage_dealt(dice: Dice, rules: Rules, dv: int, armor: int, harm: Harm) -> int:
    """The damage from a rolled `dv` against effective `armor`, with Shredder and Non-lethal."""
    if dv <= armor:
        if dv > 0:
            dice.note("ep.armor", "Armour {} stops all of DV {}.", armor, dv)
        return 0
    late = "shredder" in harm.mods and rules.shredder == "after_armour"
    barbs = (_shredder(dice, rules),) if late else ()
    terms = (Modifier(dv, "DV", "ep.attack"), Modifier(-armor, "armour", "ep.armor"), *barbs)
    damage = dice.add("Damage", *terms) if armor or barbs else dv
    if "non-lethal" in harm.mods:
        damage = reduced(dice, damage, rules.mods.non_lethal.divisor, "Non-lethal", "ep.non-lethal")
    if harm.disarming:
        damage = reduced(dice, damage, 2, "A disarm", "ep.disarm")
    return damage


def reduced(dice: Dice, amount: int, divisor: int, cause: str, rule: str) -> int:
    left = divide_up(amount, divisor)
    dice.note(rule, "{} divides it by {}, rounding up: {} -> {}.", cause, divisor, amount, left)
    return left


def rend(dice: Dice, rules: Rules, kinetic: int) -> int:
    """The kinetic armour that Render leaves."""
    render = rules.mods.render
    rolled = max(0, dice.total(render.dice, "Render"))
    torn = divide_up(rolled, render.divisor) if rules.render_round == "up" else rolled // render.divisor
    left = max(0, kinetic - torn)
    dice.note("ep.render", "Render tears away {}: kinetic armour {} -> {}.", torn, kinetic, left)
    return left


def _shredder(dice: Dice, rules: Rules) -> Modifier:
    return Modifier(max(0, dice.total(rules.mods.shredder.damage, "Shredder")), "Shredder", "ep.shredder")
