"""Strikes, punches, shots and hurled objects: from the attack roll to the hit."""

from collections.abc import Sequence

from passado.core import Dice, Modifier, Pool, Refusal, find, replaceable
from passado.games.cyberpunk_red.rules import awareness, checks, defences, hands, turns
from passado.games.cyberpunk_red.rules.gear import title
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import (
    ARTS,
    Act,
    Harm,
    Hit,
    Item,
    Outcome,
    Poisoned,
    Sheet,
    Stance,
    View,
)

_COMBINING_ARTS = ("aikido", "judo", "karate")
_PURPOSES = {"strike": "to strike with (punch needs none)", "shoot": "to shoot", "hurl": "to hurl"}


def sources(me: View, verb: str) -> list[Item]:
    """What I might use for an attack of this verb, the usual first."""
    if verb == "punch":
        return [me.sheet.fists]
    if verb == "shoot":
        return [item for item in hands.at_hand(me) if item.is_gun]
    weapons = [item for item in hands.at_hand(me) if item.is_melee]
    return [item for item in weapons if not item.built_in] if verb == "hurl" else [*weapons, *me.sheet.arts]


def _source(act: Act) -> Item | None:
    verb, name = act.action.verb, act.action.item
    item = hands.pick(sources(act.me, verb), name)
    if verb == "hurl" and (damage := act.action.text("damage")) and not (item and name):
        # An improvised object is never in the stance, like a weapon that is built in.
        return Item(name or "object", "light", damage=Pool.parse(damage), built_in=True)
    return item


def _rof(act: Act, weapon: Item) -> int:
    return 1 if act.action.verb == "hurl" or act.action.text("aim") else weapon.rof


def blows(act: Act) -> int:
    weapon = _source(act)
    return _rof(act, weapon) if weapon else 1


def _bands(rules: Rules, verb: str, weapon: Item) -> Sequence[tuple[int, int]]:
    """Where each range band ends, and its DV."""
    if verb == "hurl":
        return list(zip(rules.hurl_bands, rules.hurl_dvs, strict=False))
    return list(zip(rules.gun_bands, rules.weapon_class(weapon.kind).dvs, strict=False))


def _dv(act: Act, weapon: Item) -> int | None:
    distance = act.scene.distance or 0
    return next((dv for end, dv in _bands(act.rules, act.action.verb, weapon) if distance <= end), None)


def _is_ranged(act: Act) -> bool:
    return act.action.verb in ("shoot", "hurl")


def refuse_attack(act: Act) -> Refusal | None:
    me, verb, name = act.me, act.action.verb, act.action.item
    if not (weapon := _source(act)):
        if verb == "strike" and (art := find(name, ARTS)):
            return Refusal(f"{me.name} has no rank in {title(art)}", "red.martial-arts")
        rule = "red.attack" if verb == "strike" else f"red.{verb}"
        return hands.lacking(me.name, sources(me, verb), name, _PURPOSES[verb], rule)
    return (
        turns.refuse_blow(act, _rof(act, weapon))
        or (_refuse_hurl(act, weapon) if verb == "hurl" else hands.refuse_wielding(act.rules, me, weapon))
        or (_refuse_range(act, weapon) if _is_ranged(act) else None)
        or _refuse_aim(act)
    )


def _refuse_hurl(act: Act, weapon: Item) -> Refusal | None:
    if act.action.text("damage") and not weapon.built_in:
        return Refusal(f"the {weapon.name} has its own damage; damage= is for other objects", "red.hurl")
    if refusal := hands.refuse_in_hold(act.rules, act.me, weapon):
        return refusal
    if weapon in act.me.stance.hands:
        return None
    return hands.refuse_full_hands(act.me, f"for the {weapon.name}", "red.hurl")


def _refuse_range(act: Act, weapon: Item) -> Refusal | None:
    if act.me.stance.iron_gripped:
        return Refusal(f"{act.me.name} is in an Iron Grip, and can make no ranged attack", "red.iron-grip")
    if _dv(act, weapon) is None:
        most = max((end for end, _ in _bands(act.rules, act.action.verb, weapon)), default=0)
        return Refusal(f"the {weapon.name} has no DV beyond {most} m", f"red.{act.action.verb}")
    return None


def _refuse_aim(act: Act) -> Refusal | None:
    held, name = act.foe.stance.in_hand, act.action.text("item")
    if act.action.text("aim") != "item":
        return Refusal("item= goes with aim=item", "red.aim") if name else None
    return None if hands.pick(held, name) else hands.lacking(act.foe.name, held, name, "in hand", "red.aim")


def attack(dice: Dice, act: Act) -> Outcome:
    weapon = _source(act)
    assert weapon, "a legal attack has a source"
    act = turns.spend_blow(act.with_stance(hands.drawn(dice, act.me, weapon)), _rof(act, weapon))
    outcome = resolve(dice, act, weapon)
    if act.action.verb != "hurl" or weapon.built_in:
        return outcome
    dice.note("red.hurl", "The {} lands beside {}.", weapon.name, act.foe.name)
    return outcome._replace(me=hands.emptied(outcome.me, weapon), foe=hands.with_dropped(outcome.foe, weapon))


def resolve(dice: Dice, act: Act, weapon: Item, injury: str = "") -> Outcome:
    """Roll one attack that has been paid for. `injury` is what a special move adds to a hit."""
    won, jammed = _roll_to_hit(dice, act, weapon)
    if not won:
        outcome = act.failed()
    else:
        hit = _hit(dice, act, weapon, injury)
        if hit.spot_weakness:
            act = act.with_stance(act.me.stance._replace(spotted=True))
        if act.defence.verb == "block":
            outcome = defences.block(dice, act, hit)
        else:
            harm: Harm = Poisoned(weapon.poison) if weapon.poison else hit
            outcome = act.harming(_with_hit_noted(act, weapon).done(), harm)
    if jammed:
        dice.note("red.quality", "A 1 with a poor weapon: the {} fails until it is fixed.", weapon.name)
        failed = outcome.me.with_hand(outcome.me.hands.index(weapon), weapon._replace(jammed=True))
        outcome = outcome._replace(me=failed, effects=(*outcome.effects, "weapon fails"))
    if act.scene.in_fight and act.foe.sheet.skills["judo"] and not _is_ranged(act):
        outcome = outcome._replace(foe=_with_dodge_noted(outcome.foe, act.me.name, not won))
    return outcome


def _roll_to_hit(dice: Dice, act: Act, weapon: Item) -> checks.Result:
    if act.defence.verb == "evade":
        return dice.step(checks.opposed, act.rules, attack_check(dice, act, weapon), defences.evasion(act))
    if _is_ranged(act) and (dv := _dv(act, weapon)) is not None:
        return dice.step(checks.against_dv, act.rules, attack_check(dice, act, weapon), dv)
    if act.defence.verb == "none":
        dice.note("red.no-defence", "{} does not dodge, so the blow lands.", act.foe.name)
    return checks.Result(True)


def stat_and_skill(sheet: Sheet, weapon: Item, verb: str) -> tuple[Modifier, ...]:
    rule = {"fists": "red.fists", "art": "red.martial-arts"}.get(weapon.kind, "red.attack")
    bonus = sheet.bonuses.melee
    if verb in ("shoot", "hurl"):
        rule, bonus = f"red.{verb}", sheet.bonuses.ranged
    if verb == "hurl":
        skill = checks.skill(sheet, "athletics", rule)
    elif own := sheet.trained.get(weapon.name):
        skill = Modifier(own[1], own[0], rule)
    else:
        skill = checks.skill(sheet, weapon.skill, rule)
    return *checks.stat(sheet, "REF" if verb == "shoot" else "DEX", rule), skill, *bonus


def weapon_bonuses(rules: Rules, weapon: Item) -> tuple[Modifier, ...]:
    return (
        Modifier(rules.excellent_bonus * (weapon.quality == "excellent"), "excellent", "red.quality"),
        Modifier(weapon.bonus, "weapon's bonus", "red.quality"),
    )


@replaceable
def attack_modifier(dice: Dice, rules: Rules, attacker: Sheet, defender: Sheet, weapon: Item) -> int:
    """What is added to an attack, from the two sheets and the weapon. As written, nothing is."""
    return 0


def attack_check(dice: Dice, act: Act, weapon: Item) -> checks.Check:
    rules, me, verb, aim = act.rules, act.me, act.action.verb, act.action.text("aim")
    terms = stat_and_skill(me.sheet, weapon, verb) + weapon_bonuses(rules, weapon)
    if house := round(attack_modifier(dice, rules, me.sheet, act.foe.sheet, weapon)):
        terms += (Modifier(house, "house rule", "house"),)
    if precision := awareness.steps(me.stance, "precision_attack"):
        terms += (Modifier(precision, "Precision Attack", "red.awareness"),)
    if aim:
        terms += (Modifier(rules.aim_penalty, f"aimed at the {aim}", "red.aim"), *me.sheet.bonuses.aimed)
    if me.form.injuries:
        used = hands.hands_on(rules, me, weapon)
        terms += checks.injury_penalties(me.form, "ranged" if _is_ranged(act) else "melee")
        terms += checks.finger_penalties(me.form, *(used[:1] if verb == "hurl" else used))
    steady = bool(awareness.steps(me.stance, "fumble_recovery"))
    jams = weapon.quality == "poor" and not (steady or weapon.built_in or verb == "hurl")
    return checks.Check(checks.Roll("attack", steady, jams), terms + checks.actor_modifiers(act))


@replaceable
def weapon_hit(dice: Dice, rules: Rules, sheet: Sheet, weapon: Item, ranged: bool) -> Hit:
    """What a weapon in the hands of this fighter brings to a hit: `damage`, the SP `divisor`, and `tags`.

    `weapon.kind` is its class, or "fists" or "art".
    """
    divisor = 1 if ranged else rules.fist_armor_divisor if weapon.kind == "fists" else rules.armor_divisor
    if weapon.kind in ("fists", "art"):
        dice.note("red.fists", "Unarmed with BODY {}, the damage is {}.", sheet.body, weapon.damage)
    elif not weapon.poison:
        dice.note("red.weapons", "The {} does {}.", weapon.name, weapon.damage)
    return Hit(weapon.damage, divisor, ignores_below=weapon.ignores_below, stun=weapon.stun, tags=weapon.tags)


def _hit(dice: Dice, act: Act, weapon: Item, injury: str) -> Hit:
    aim = act.action.text("aim")
    item = hands.pick(act.foe.stance.in_hand, act.action.text("item")) if aim == "item" else None
    return weapon_hit(dice, act.rules, act.me.sheet, weapon, _is_ranged(act))._replace(
        aim=aim,
        item=item.name if item else "",
        injury=injury,
        spot_weakness=awareness.spot_weakness(act.me.stance),
        deflection=awareness.deflection(act.foe.stance),
    )


def _with_hit_noted(act: Act, weapon: Item) -> Act:
    """Only a fighter who has a combination to build up keeps count of hits."""
    if _is_ranged(act) or not any(act.me.sheet.skills[art] for art in _COMBINING_ARTS):
        return act
    hit = act.foe.name, "weapon" if weapon.is_melee else weapon.kind
    return turns.with_turn(act, hits=tuple(sorted((*act.me.stance.turn.hits, hit))))


def _with_dodge_noted(stance: Stance, attacker: str, dodged: bool) -> Stance:
    if dodged and not stance.struck:
        return stance._replace(dodged=tuple(sorted({*stance.dodged, attacker})))
    return stance._replace(dodged=(), struck=True)
