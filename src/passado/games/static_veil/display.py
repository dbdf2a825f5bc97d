"""A fighter as the table sees it: the sheet filled in, gauges and conditions."""

from collections.abc import Iterator
from typing import Any

from passado.core import Gauge
from passado.games.static_veil.enlisting import enlist
from passado.games.static_veil.rules.damage import how_out
from passado.games.static_veil.rules.hits import count
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.spec import VeilFighter
from passado.games.static_veil.state import Body, Sheet, View

LONGEST_MELEE = 6
"""A weapon that covers more metres than this is probably a gun."""


def gauges(sheet: Sheet, body: Body) -> list[Gauge]:
    if sheet.evenly_armored:
        armor = {"Armor": sheet.armor["torso"]}
    else:
        armor = {f"Armor, {location.replace('_', ' ')}": value for location, value in sheet.armor.items()}
    worn = [Gauge(label, value, value) for label, value in armor.items() if value]
    return [Gauge("Health", body.health, sheet.health), *worn]


def conditions(me: View, body: Body) -> Iterator[str]:
    if me.form.wounds:
        yield f"{me.form.wounds} wounds"
    yield from signs(me, body)
    if me.stance.spent_this_round and not me.form.out:
        yield f"{count(me.stance.spent_this_round, 'Action Point')} spent"


def signs(me: View, body: Body) -> Iterator[str]:
    """A band of wounds is not among them, since it would give away the Health that is left."""
    if me.form.out:
        yield how_out(body)
        return
    if me.stance.defenseless:
        yield "Defenseless"
    if me.stance.held != me.sheet.usually_held:
        yield f"holding {' and '.join(me.stance.held)}" if me.stance.held else "empty-handed"
    if me.stance.cover:
        yield "behind their shield" if me.stance.cover == "shield" else f"in {me.stance.cover} cover"
    if me.stance.sprints:
        yield "Sprinting"


def describe(rules: Rules, spec: VeilFighter) -> dict[str, Any]:
    sheet, _, stance = enlist(rules, spec)
    fields = spec.model_dump(mode="json", exclude={"state"}, exclude_none=True)
    fields["unarmed"]["damage"] = sheet.unarmed.damage
    for shown, weapon in zip(fields["weapons"], sheet.weapons, strict=True):
        shown |= {"name": weapon.name, "reach": weapon.reach, "range": weapon.range, "hands": weapon.hands}
        shown["held"] = weapon.name in stance.held
        if not weapon.gun:
            del shown["gun"]
    return fields | {
        "armor": spec.armor if isinstance(spec.armor, int) else dict(sheet.armor),
        "action_points": sheet.action_points,
        "attacks_per_round": sheet.action_points // rules.attack_cost,
        "warnings": list(_warnings(rules, spec, sheet)),
    }


def _warnings(rules: Rules, spec: VeilFighter, sheet: Sheet) -> Iterator[str]:
    if sheet.hands > spec.hands:
        yield (
            f"{', '.join(sheet.usually_held)} take {sheet.hands} hands, and {spec.name} has {spec.hands}; "
            "all count as held, but only one makes a defence"
        )
    for skill, value in ("melee", spec.melee), ("dodge", spec.dodge):
        if not rules.lowest_target <= value <= rules.highest_target:
            limits = f"{rules.lowest_target} to {rules.highest_target}"
            yield f"{skill} is {value}, but a Success Target stays within {limits}"
    if spec.health <= rules.wounds.light.health:
        yield f"a full health of {spec.health} already carries a wound penalty"
    if sheet.action_points < rules.attack_cost:
        yield f"an attack costs {rules.attack_cost} Action Points, and {spec.name} has {sheet.action_points}"
    for weapon in sheet.weapons:
        if weapon.gun and weapon.skill is None:
            yield f"the {weapon.name} has no skill of its own, so it is fired with melee, {spec.melee}"
        elif weapon.range > LONGEST_MELEE and not weapon.gun:
            yield f"the {weapon.name} strikes at {weapon.range:g} m; if it shoots, set gun = true"
    if not sheet.evenly_armored and not sheet.armor["torso"]:
        yield "the torso has no armor; armor.all covers each location that is not listed"
