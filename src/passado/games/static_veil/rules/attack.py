"""A blow or a shot: whether it may be made, its Success Target, and the damage that it sends on."""

from collections.abc import Iterator
from statistics import fmean

from passado.core import Dice, Landing, Modifier, Phrase, Pool, Refusal, Scene, replaceable
from passado.games.static_veil.rules import defence as defending
from passado.games.static_veil.rules import hands, movement, reach, shooting, turns
from passado.games.static_veil.rules.contest import Aim, Bonus, Check, Defences, contest
from passado.games.static_veil.rules.damage import wound_penalty
from passado.games.static_veil.rules.shooting import SHOOT
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.state import Harm, Item, Outcome, Sheet, View

VERBS = ("strike", "punch", SHOOT)


def menu(rules: Rules, me: View) -> Iterator[Phrase]:
    """With no weapon ready, the best is drawn for the blow."""
    weapons = [weapon for weapon in me.sheet.weapons if not weapon.gun]
    if weapons and not any(hands.is_ready(me, weapon) for weapon in weapons):
        best = max(weapons, key=lambda weapon: _worth(rules, me.sheet, weapon))
        yield from (way._replace(verb="strike").saying(draw=True) for way in hands.ways_to_draw(me, best)[:1])
    yield from (Phrase("strike", weapon.name) for weapon in weapons)
    yield from (Phrase(SHOOT, weapon.name) for weapon in me.sheet.weapons if weapon.gun)
    yield Phrase("punch")


def _worth(rules: Rules, sheet: Sheet, weapon: Item) -> float:
    """The Success Target times a hit's usual damage against armour. It only puts weapons in order."""
    target = sheet.melee + weapon.modifier + rules.reach_step * (weapon.reach - sheet.unarmed.reach)
    bonus = sum(fmean(rules.bonus_hits[:sides]) for sides in weapon.dice.dice)
    return target * (weapon.damage + weapon.penetration + bonus + target / 20)


def weapon_of(rules: Rules, me: View, action: Phrase) -> Item:
    """What a legal attack is made with."""
    if action.verb == SHOOT and not action.item:
        ready = (w for w in me.sheet.weapons if shooting.can_shoot(rules, w) and hands.is_ready(me, w))
        return next(ready, me.sheet.unarmed)
    return (action.item and me.sheet.item(action.item)) or me.sheet.unarmed


def refuse(rules: Rules, me: View, foe: View, scene: Scene, action: Phrase) -> Refusal | None:
    if action.verb == SHOOT:
        return _refuse_shot(rules, me, foe, scene, action)
    if action.verb == "strike":
        if not action.item:
            return Refusal(f'{me.name} has no weapon to strike with; "punch" is unarmed', "veil.unarmed")
        if (item := me.sheet.item(action.item)) is None:
            return hands.refuse_unknown(me, action.item, "veil.melee")
        if item is me.sheet.shield:
            return Refusal("a shield only defends; to bash with it, list it as a weapon too", "veil.shield")
        if item.gun:
            return Refusal(f"the {item.name} is a gun; shoot with it", "veil.shoot")
        if refusal := _refuse_unready(me, item, action):
            return refusal
    covers = weapon_of(rules, me, action).range
    if scene.distance is not None and scene.distance > covers:
        reason = f"{foe.name} is {scene.distance:g} m away, and this attack covers {covers:g} m"
        return Refusal(reason, "veil.range")
    return None


def _refuse_shot(rules: Rules, me: View, foe: View, scene: Scene, action: Phrase) -> Refusal | None:
    if action.item and me.sheet.item(action.item) is None:
        return hands.refuse_unknown(me, action.item, "veil.shoot")
    if not shooting.can_shoot(rules, gun := weapon_of(rules, me, action)):
        lack = f"the {gun.name} is no gun" if action.item else f"{me.name} has no gun in hand"
        return Refusal(f"{lack}; one needs gun = true and a range", "veil.shoot")
    return hands.refuse_stowed(me, gun, "veil.hands") or shooting.refuse(rules, gun, foe, scene, action)


def _refuse_unready(me: View, weapon: Item, action: Phrase) -> Refusal | None:
    if action.get("draw"):
        return hands.refuse(me, hands.drawing(action))
    if action.get("drop"):
        return Refusal("drop= goes with draw=true", "veil.hands")
    return hands.refuse_stowed(me, weapon, "veil.hands")


def attack(
    dice: Dice, rules: Rules, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase
) -> Outcome:
    """The Combat Exchange, up to the damage that armour will meet."""
    weapon, check, aim, defences = dice.step(_set_up, rules, me, foe, scene, action, defence)
    result = dice.step(contest, rules, check, aim, defences)
    effects: tuple[str, ...] = ("Complication",) if result.complication else ()
    if result.landing is not Landing.HIT:
        return Outcome(result.landing, me.stance, foe.stance, effects=effects)
    if not foe.sheet.evenly_armored:
        effects = (f"{result.location.replace('_', ' ')} hit", *effects)
    modifier = 0 if action.verb == SHOOT else me.sheet.damage_modifier
    damage = blow_damage(dice, rules, weapon, result.net_hits, modifier, result.location)
    nonlethal = bool(action.get("nonlethal"))
    harm = Harm(Pool(flat=damage), weapon.penetration, result.location, result.shielded, nonlethal)
    return Outcome(Landing.HIT, me.stance, foe.stance, ((foe.name, harm),), effects)


def _set_up(
    dice: Dice, rules: Rules, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase
) -> tuple[Item, Check, Aim, Defences]:
    """An attack up to the moment that dice are rolled."""
    weapon = weapon_of(rules, me, action)
    check = _check(rules, me, foe, scene, action, defence)
    if house := round(attack_modifier(dice, rules, me.sheet, foe.sheet, weapon)):
        check = check._replace(terms=(*check.terms, Modifier(house, "house rule", "house")))
    defences = defending.prepare(dice, rules, foe, scene, weapon, action, defence)
    return weapon, check, _aim(rules, foe, action), defences


@replaceable
def attack_modifier(dice: Dice, rules: Rules, attacker: Sheet, defender: Sheet, weapon: Item) -> int:
    """What is added to an attack, from the two sheets and the weapon. As written, nothing is."""
    return 0


@replaceable
def blow_damage(dice: Dice, rules: Rules, weapon: Item, net_hits: int, modifier: int, location: str) -> int:
    """The damage of a blow that lands, before armour. `modifier` is the attacker's Damage Modifier."""
    return dice.add(
        "Damage",
        Modifier(weapon.damage, weapon.name, "veil.damage"),
        Modifier(net_hits, "Net Hits", "veil.damage"),
        Modifier(modifier, "Damage Modifier", "veil.damage_modifier"),
    )


def _check(rules: Rules, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase) -> Check:
    weapon, defenseless = weapon_of(rules, me, action), defending.is_defenseless(foe, action)
    if action.verb == SHOOT:
        skill = Modifier(me.sheet.melee if weapon.skill is None else weapon.skill, "skill", "veil.shoot")
        edge = shooting.modifiers(rules, weapon, scene.distance)
    else:
        skill = Modifier(me.sheet.melee, "Melee", "veil.attack")
        opposed = reach.defender_reach(rules, foe, defending.defending_item(foe, defence))
        edge = reach.reach_bonus(rules, weapon.reach, opposed), *movement.charge_bonus(rules, me.stance)
    terms = (
        skill,
        Modifier(weapon.modifier, weapon.name, "veil.attack"),
        *edge,
        Modifier(rules.defenseless_bonus if defenseless else 0, "Defenseless target", "veil.defenseless"),
        wound_penalty(me.form),
        turns.repeat_penalty(rules, me.stance),
        *movement.sprint_penalty(rules, me.stance),
        *scene.attack,
    )
    bonuses = (Bonus(weapon.dice, weapon.name, "veil.bonus_dice"),) if weapon.dice.dice else ()
    return Check("Attack", terms, bonuses, defending.typed_hits(action))


def _aim(rules: Rules, foe: View, action: Phrase) -> Aim:
    location = action.text("location") or ("torso" if rules.hit_location == "torso" else "")
    # A house rule may care where a blow lands even when armour does not.
    return Aim(location, matters=not foe.sheet.evenly_armored or bool(rules.replaced))
