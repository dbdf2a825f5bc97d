"""Strikes, punches, shots, Autofire and hurled objects: from the attack roll to the hit."""

from passado.core import ALSO, Dice, Modifier, Pool, Refusal, find, replaceable
from passado.games.cyberpunk_red.rules import awareness, checks, cover, damage, defences, guns, hands, turns
from passado.games.cyberpunk_red.rules.gear import SHELL, title
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import (
    ARTS,
    EXPLOSIVES,
    GRENADE,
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

RANGED = (*guns.FIRED, "hurl")
VERBS = ("strike", "punch", *RANGED)
_COMBINING_ARTS = ("aikido", "judo", "karate")
_PURPOSES = {"strike": "to strike with (punch needs none)", "hurl": "to hurl"}


def sources(me: View, verb: str) -> list[Item]:
    """What I might use for an attack of this verb, the usual first."""
    if verb == "punch":
        return [me.sheet.fists]
    if verb in guns.FIRED:
        return sorted(guns.at_hand(me), key=lambda gun: verb != "shoot" and not gun.autofire)
    weapons = [item for item in hands.at_hand(me) if item.is_melee]
    if verb == "hurl":
        grenades = [item for item in me.sheet.weapons if item.kind == GRENADE]
        return [item for item in weapons if not item.built_in] + grenades
    return [*weapons, *me.sheet.arts]


def source(act: Act) -> Item | None:
    verb, name = act.action.verb, act.action.item
    item = hands.pick(sources(act.me, verb), name)
    if verb == "hurl" and (pool := act.action.text("damage")) and not (item and name):
        # An improvised object is never in the stance, like a weapon that is built in.
        return Item(name or "object", "light", damage=Pool.parse(pool), built_in=True)
    return item


def _rof(act: Act, weapon: Item) -> int:
    takes_the_action = act.action.verb in ("hurl", *guns.AUTOMATIC) or _is_aimed(act)
    return 1 if takes_the_action else weapon.rof


def blows(act: Act) -> int:
    weapon = source(act)
    return _rof(act, weapon) if weapon else 1


def range_dv(act: Act, weapon: Item) -> int | None:
    metres = (act.scene.distance or 0) + act.action.number("past")
    return guns.dv(act.rules, act.action.verb, weapon, metres)


def _is_ranged(act: Act) -> bool:
    return act.action.verb in RANGED


def _is_aimed(act: Act) -> bool:
    """Cover is too large to need aiming at."""
    return act.action.get("aim") not in (None, "cover")


def refuse_attack(act: Act) -> Refusal | None:
    me, verb, name = act.me, act.action.verb, act.action.item
    if not (weapon := source(act)):
        if verb == "strike" and (art := find(name, ARTS)):
            return Refusal(f"{me.name} has no rank in {title(art)}", "red.martial-arts")
        rule = "red.attack" if verb == "strike" else f"red.{verb}"
        return hands.lacking(me.name, sources(me, verb), name, _PURPOSES.get(verb, "to shoot"), rule)
    return (
        turns.refuse_blow(act, _rof(act, weapon))
        or (_refuse_hurl(act, weapon) if verb == "hurl" else hands.refuse_wielding(act.rules, me, weapon))
        or (_refuse_ranged(act, weapon) if _is_ranged(act) else None)
        or _refuse_aim(act)
    )


def _refuse_hurl(act: Act, weapon: Item) -> Refusal | None:
    if act.action.text("damage") and (not weapon.built_in or weapon.kind == GRENADE):
        return Refusal(f"the {weapon.name} has its own damage; damage= is for other objects", "red.hurl")
    if refusal := hands.refuse_in_hold(act.rules, act.me, weapon):
        return refusal
    if weapon in act.me.stance.hands:
        return None
    return hands.refuse_full_hands(act.me, f"for the {weapon.name}", "red.hurl")


def _refuse_ranged(act: Act, weapon: Item) -> Refusal | None:
    verb, explodes = act.action.verb, weapon.kind in EXPLOSIVES
    if act.me.stance.iron_gripped:
        return Refusal(f"{act.me.name} is in an Iron Grip, and can make no ranged attack", "red.iron-grip")
    if refusal := guns.refuse_firing(act, weapon) or _refuse_area_words(act, weapon):
        return refusal
    if range_dv(act, weapon) is None:
        most = max((end for end, _ in guns.bands(act.rules, verb, weapon)), default=0)
        rule = "red.shell" if weapon.ammo == SHELL else f"red.{verb}"
        return Refusal(f"the {weapon.name} reaches no further than {most} m with that", rule)
    return None if explodes or act.aims_at_cover else cover.refuse_if_hidden(act)


def _refuse_area_words(act: Act, weapon: Item) -> Refusal | None:
    action, explodes = act.action, weapon.kind in EXPLOSIVES
    if explodes and action.get("aim"):
        return Refusal("a blast is not aimed; it hits everyone and all cover in its area", "red.explosives")
    if weapon.ammo == SHELL and _is_aimed(act):
        return Refusal("a shell cannot be aimed", "red.shell")
    if action.get("past") and not explodes:
        return Refusal("past= is for a grenade or a rocket", "red.blast-area")
    if action.get(ALSO.name) and not (explodes or weapon.ammo == SHELL or action.verb == "suppress"):
        return Refusal("also= is for a blast, a shell or Suppressive Fire", "red.blast-area")
    return None


def _refuse_aim(act: Act) -> Refusal | None:
    name = act.action.text("item")
    if act.aims_at_cover and not cover.has_cover(act.foe.stance):
        return Refusal(f"{act.foe.name} has no cover", "red.cover")
    if act.action.text("aim") != "item":
        return Refusal("item= goes with aim=item", "red.aim") if name else None
    held = act.foe.stance.in_hand
    return None if hands.pick(held, name) else hands.lacking(act.foe.name, held, name, "in hand", "red.aim")


def attack(dice: Dice, act: Act) -> Outcome:
    return on_one(dice, *paid(dice, act))


def paid(dice: Dice, act: Act) -> tuple[Act, Item]:
    """With the weapon in hand, and the attack's share of the turn and its rounds spent."""
    weapon = source(act)
    assert weapon, "a legal attack has a source"
    act = turns.spend_blow(act.with_stance(hands.drawn(dice, act.me, weapon)), _rof(act, weapon))
    return guns.fired(dice, cover.for_attacking(dice, act), weapon), weapon


def on_one(dice: Dice, act: Act, weapon: Item) -> Outcome:
    outcome = resolve(dice, act, weapon)
    if act.action.verb != "hurl" or weapon.built_in:
        return outcome
    dice.note("red.hurl", "The {} lands beside {}.", weapon.name, act.foe.name)
    return outcome._replace(me=hands.emptied(outcome.me, weapon), foe=hands.with_dropped(outcome.foe, weapon))


def resolve(dice: Dice, act: Act, weapon: Item, injury: str = "") -> Outcome:
    """Roll one attack that has been paid for. `injury` is what a special move adds to a hit."""
    won, jammed, margin = _roll_to_hit(dice, act, weapon)
    if not won:
        outcome = act.failed()
    elif act.aims_at_cover:
        theirs, hit = act.foe.stance, _hit(dice, act, weapon, margin, injury)
        lost, effect = dice.step(damage.on_cover, act.rules, hit, theirs.cover_hp)
        outcome = act.done(effect, foe=theirs.with_cover_hit(lost))
    else:
        outcome = landed(dice, *spotting(act, _hit(dice, act, weapon, margin, injury)), weapon)
    if jammed:
        outcome = with_failure(dice, outcome, weapon)
    if act.scene.in_fight and act.foe.sheet.skills["judo"] and not (_is_ranged(act) or act.aims_at_cover):
        outcome = outcome._replace(foe=_with_dodge_noted(outcome.foe, act.me.name, not won))
    return outcome


def spotting(act: Act, hit: Hit) -> tuple[Act, Hit]:
    """Spot Weakness adds to the first hit of a Round."""
    if not (bonus := awareness.spot_weakness(act.me.stance)):
        return act, hit
    return act.with_stance(act.me.stance._replace(spotted=True)), hit._replace(spot_weakness=bonus)


def landed(dice: Dice, act: Act, hit: Hit, weapon: Item) -> Outcome:
    if act.defence.verb == "block":
        return defences.block(dice, act, hit)
    harm: Harm = Poisoned(weapon.poison, checks.is_painless(act.foe)) if weapon.poison else hit
    return act.harming(_with_hit_noted(act, weapon).done(), harm)


def with_failure(dice: Dice, outcome: Outcome, weapon: Item) -> Outcome:
    dice.note("red.quality", "A 1 with a poor weapon: the {} fails until it is fixed.", weapon.name)
    failed = outcome.me.with_hand(outcome.me.hands.index(weapon), weapon._replace(jammed=True))
    return outcome._replace(me=failed, effects=(*outcome.effects, "weapon fails"))


def _roll_to_hit(dice: Dice, act: Act, weapon: Item) -> checks.Result:
    counts = weapon.autofire if act.action.verb == "autofire" else 1
    if act.defence.verb == "evade":
        evasion = defences.evasion(act.foe.sheet, checks.defender_modifiers(act))
        return dice.step(checks.opposed, act.rules, attack_check(dice, act, weapon), evasion, counts)
    if _is_ranged(act) and (dv := range_dv(act, weapon)) is not None:
        return dice.step(checks.against_dv, act.rules, attack_check(dice, act, weapon), dv, counts)
    if act.aims_at_cover:
        dice.note("red.cover", "A blow at cover needs no roll.")
    elif act.defence.verb == "none":
        dice.note("red.no-defence", "{} does not dodge, so the blow lands.", act.foe.name)
    return checks.Result(True)


def stat_and_skill(sheet: Sheet, weapon: Item, verb: str) -> tuple[Modifier, ...]:
    rule = {"fists": "red.fists", "art": "red.martial-arts"}.get(weapon.kind, "red.attack")
    bonus = sheet.bonuses.melee
    if verb in RANGED:
        rule, bonus = f"red.{verb}", sheet.bonuses.ranged
    if verb in guns.AUTOMATIC:
        skill = checks.skill(sheet, "autofire", rule)
    elif verb == "hurl" and weapon.kind != GRENADE:
        skill = checks.skill(sheet, "athletics", rule)
    elif own := sheet.trained.get(weapon.name):
        skill = Modifier(own[1], own[0], rule)
    else:
        skill = checks.skill(sheet, weapon.skill, rule)
    return *checks.stat(sheet, "REF" if verb in guns.FIRED else "DEX", rule), skill, *bonus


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
    if verb in guns.FIRED:
        terms += checks.drugs_on_ref(me.sheet, me.stance)
    if house := round(attack_modifier(dice, rules, me.sheet, act.foe.sheet, weapon)):
        terms += (Modifier(house, "house rule", "house"),)
    if precision := awareness.steps(me.stance, "precision_attack"):
        terms += (Modifier(precision, "Precision Attack", "red.awareness"),)
    if _is_aimed(act):
        terms += (Modifier(rules.aim_penalty, f"aimed at the {aim}", "red.aim"), *me.sheet.bonuses.aimed)
    if me.form.weakening:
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


def _hit(dice: Dice, act: Act, weapon: Item, margin: int, injury: str) -> Hit:
    aim, multiplier = act.action.text("aim"), 1
    if act.action.verb == "autofire":
        dice.note(
            "red.autofire", "The margin multiplies the damage by {}, of {} at most.", margin, weapon.autofire
        )
        weapon, multiplier = weapon._replace(damage=act.rules.autofire_damage), margin
    elif weapon.ammo == SHELL:
        weapon = weapon._replace(damage=act.rules.shell_damage)
    item = hands.pick(act.foe.stance.in_hand, act.action.text("item")) if aim == "item" else None
    return weapon_hit(dice, act.rules, act.me.sheet, weapon, _is_ranged(act))._replace(
        aim=aim,
        item=item.name if item else "",
        injury=injury,
        deflection=awareness.deflection(act.foe.stance),
        ammo=weapon.ammo,
        multiplier=multiplier,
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
