"""From a fighter file to its parts, and back to a `[state]` table."""

from typing import Any

from passado.core import find, line
from passado.games.static_veil.rules.reach import weapon_reach
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.spec import SHIELD, GuardFields, VeilFighter, WeaponFields
from passado.games.static_veil.state import Body, Item, Sheet, Stance, View


def enlist(rules: Rules, spec: VeilFighter) -> tuple[Sheet, Body, Stance]:
    sheet, given = _sheet(rules, spec), spec.state
    held = sheet.usually_held
    if given.held is not None:
        meant = {find(name, sheet.items) for name in given.held}
        held = tuple(name for name in sheet.items if name in meant)
    body = Body(spec.health if given.health is None else given.health, given.unconscious)
    spent = given.spent_this_round, given.spent_this_turn, given.attacks_this_round
    stance = Stance(
        held,
        given.defenseless,
        *spent,
        given.footing,
        given.sprints,
        given.run_up,
        given.charged,
        given.cover or "",
    )
    return sheet, body, stance


def state(me: View, body: Body) -> dict[str, Any]:
    """Health, and whatever else is out of the ordinary."""
    stance = me.stance
    unusual = {
        "unconscious": body.unconscious,
        "defenseless": stance.defenseless,
        "spent_this_round": stance.spent_this_round,
        "spent_this_turn": stance.spent_this_turn,
        "attacks_this_round": stance.attacks_this_round,
        "sprints": stance.sprints,
        "run_up": stance.run_up,
        "charged": stance.charged,
        "cover": stance.cover,
    }
    held = {} if stance.held == me.sheet.usually_held else {"held": list(stance.held)}
    noted = {key: value for key, value in unusual.items() if value}
    return {"health": body.health, **held, **noted, **line.written(stance.footing)}


def _sheet(rules: Rules, spec: VeilFighter) -> Sheet:
    named, shield = spec.named_weapons(), spec.shield
    held = {
        name: weapon.hands
        for place, (name, weapon) in enumerate(named.items())
        if not weapon.natural and (place == 0 if weapon.held is None else weapon.held)
    }
    if shield and shield.held:
        held[SHIELD] = 1
    return Sheet(
        melee=spec.melee,
        dodge=spec.dodge,
        damage_modifier=spec.damage_modifier,
        health=spec.health,
        toughness=spec.toughness,
        armor=spec.armor_by_location(),
        initiative=spec.initiative,
        action_points=rules.action_points if spec.action_points is None else spec.action_points,
        movement=spec.movement,
        athletics=spec.athletics,
        player=spec.player,
        hands=max(spec.hands, sum(held.values())),
        unarmed=_unarmed(rules, spec),
        weapons=tuple(_weapon(rules, spec, name, weapon) for name, weapon in named.items()),
        shield=Item(SHIELD, spec.reach, defence_dice=shield.dice, guard=shield.guard, hands=1)
        if shield
        else None,
        shield_armor=shield.armor if shield else 0,
        shield_with_parry=bool(shield and shield.with_parry),
        shield_cover=shield.cover if shield else "",
        guard=spec.guard,
        usually_held=tuple(held),
        tags=spec.tags,
        numbers=spec.numbers,
    )


def _unarmed(rules: Rules, spec: VeilFighter) -> Item:
    return Item(
        name="unarmed",
        reach=spec.reach,
        range=rules.melee_range,
        damage=rules.unarmed_damage if spec.unarmed.damage is None else spec.unarmed.damage,
        dice=spec.unarmed.dice,
        penetration=spec.unarmed.penetration,
    )


def _weapon(rules: Rules, spec: VeilFighter, name: str, weapon: WeaponFields) -> Item:
    return Item(
        name=name,
        reach=weapon_reach(rules, spec.reach, weapon),
        range=rules.melee_range if weapon.range is None else weapon.range,
        damage=weapon.damage,
        dice=weapon.dice,
        penetration=weapon.penetration,
        modifier=weapon.modifier,
        defence_dice=weapon.parry,
        guard=None if isinstance(weapon.guard, GuardFields) else weapon.guard,
        guard_against=weapon.guard if isinstance(weapon.guard, GuardFields) else None,
        hands=0 if weapon.natural else weapon.hands,
        tags=weapon.tags,
        numbers=weapon.numbers,
        gun=weapon.gun,
        skill=weapon.skill,
    )
