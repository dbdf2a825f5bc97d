"""A fighter for people to read: the sheet with what follows from it, and what the table can see."""

from collections.abc import Iterator
from typing import Any

from passado.core import Phrase, Pool, Standing
from passado.games.eclipse_phase.enlisting import first_in_hand
from passado.games.eclipse_phase.rules import concealment, prices, skills
from passado.games.eclipse_phase.rules.d100 import total
from passado.games.eclipse_phase.rules.damage import standing_additions
from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Body, Sheet, View, counted

LEAST_SKILL_TO_SPECIALISE = 30
_COVERT = ("conceal", "disguise", "prepare", "go-first")


def describe(rules: Rules, sheet: Sheet) -> dict[str, Any]:
    fields = sheet.spec.model_dump(
        mode="json", by_alias=True, exclude={"state", "weapons"}, exclude_none=True
    )
    for name in ("fray", "freerunning", "palming", "infiltration", "perception"):
        fields[name] = skills.named_skill(sheet, name, "").value
    fields["armor"]["penalty"] = sheet.extra_layers * rules.modifiers.extra_layer
    weapons = [_weapon(rules, sheet, weapon) for weapon in sheet.weapons.values()]
    return fields | {
        "damage_bonus": sheet.damage_bonus,
        "initiative": sheet.initiative,
        "wound_threshold": sheet.wound_threshold,
        "death_rating": sheet.death_rating,
        "unarmed_damage": str(_damage(rules, sheet, sheet.fists)),
        "weapons": weapons,
        "price": sum(weapon["price"] for weapon in weapons),
        "warnings": list(_warnings(rules, sheet)),
    }


def _weapon(rules: Rules, sheet: Sheet, weapon: Weapon) -> dict[str, Any]:
    spec, price = weapon.spec, prices.price(rules, weapon)
    fields = {
        "name": weapon.name,
        "size": weapon.size,
        "form": weapon.shape,
        "implant": weapon.implant,
        "gun": weapon.gun or None,
        "mods": list(spec.mods),
        "count": weapon.count,
        "set": spec.set,
        "held": weapon.name in first_in_hand(sheet.weapons),
        "hands": weapon.hands,
        "reach": weapon.reach > 0,
        "skill": skills.best_rating(rules, sheet, weapon),
        "ap": weapon.ap,
        "damage": str(_damage(rules, sheet, weapon)),
        **(_gun(weapon) if weapon.gun else {}),
        "shock": spec.shock or None,
        "canister": spec.canister,
        "payload": spec.payload,
        "tags": list(spec.tags) or None,
        "numbers": dict(spec.numbers) or None,
        "palming": None if weapon.implant else total(concealment.palming(rules, sheet, weapon)),
        "concealment": "seen only on a critical Perception success" if "flex" in weapon.mods else None,
        "price": price,
        "cost": prices.category(price) if price else None,
        "blueprint_price": prices.blueprint_price(rules, weapon),
    }
    return {key: value for key, value in fields.items() if value is not None}


def _gun(gun: Weapon) -> dict[str, Any]:
    ranges, _, shots, volleys, magazine = gun.firing
    modes = [*("ss", "sa")[shots - 1 : shots], *({"burst": "bf", "auto": "fa"}[volley] for volley in volleys)]
    loaded = magazine if gun.spec.loaded is None else gun.spec.loaded
    counted = {"magazine": magazine, "loaded": loaded} if magazine else {}
    return {"rof": shots, "modes": modes, "ranges": list(ranges), **counted, "smartlink": gun.spec.smartlink}


def _damage(rules: Rules, sheet: Sheet, weapon: Weapon) -> Pool:
    dv = weapon.damage
    for more, _, _ in standing_additions(rules, sheet, weapon, weapon.gun):
        dv = dv.plus(more)
    return dv


def _warnings(rules: Rules, sheet: Sheet) -> Iterator[str]:
    spec = sheet.spec
    if sheet.hands > spec.arms:
        yield f"these weapons need {sheet.hands} hands; if the morph has them, set arms = {sheet.hands}"
    if sheet.swarm and (spec.armor.kinetic or spec.armor.energy):
        yield "a swarm cannot wear armour, so it is ignored"
    elif (sheet.kinetic_armor, sheet.energy_armor) != (spec.armor.kinetic, spec.armor.energy):
        yield f"armour cannot be more than Durability, so only {spec.durability} of it counts"
    for field, specialty in spec.specialties:
        if specialty and getattr(spec.melee, field) < LEAST_SKILL_TO_SPECIALISE:
            yield f"a specialisation needs melee.{field} of {LEAST_SKILL_TO_SPECIALISE} or more"
    for weapon in sheet.weapons.values():
        yield from (f"{weapon.name}: {oddity}" for oddity in _oddities(rules, sheet, weapon))


def _oddities(rules: Rules, sheet: Sheet, weapon: Weapon) -> Iterator[str]:
    spec = weapon.spec
    if not isinstance(spec.skill, int) and not any(getattr(sheet.spec.melee, f) for f in weapon.fields):
        yield f"no skill fits it, so it is used at {'COO' if weapon.gun else 'SOM'}"
    if weapon.may_be_gun and spec.gun is None and not spec.has_gun_fields:
        yield f"taken for a {'gun' if weapon.gun else 'melee weapon'}; set gun = true or false to be sure"
    if weapon.one_handed_heavy:
        yield "a Heavy weapon in one hand gives no size bonus"
    if weapon.size and weapon.implant in ("claws", "cyberclaws") and weapon.count % rules.implants.limbs:
        yield f"each purchase arms {rules.implants.limbs} limbs, but count = {weapon.count} are in use"
    if spec.ap and spec.ap > 0:
        yield f"a positive AP adds to armour; for penetration, write ap = {-spec.ap}"


def conditions(me: View, body: Body) -> Iterator[str]:
    stance, biological = me.stance, me.sheet.biological
    if me.form.standing is Standing.DEAD:
        yield "dead" if biological else "destroyed"
        return
    penalty, lost = stance.shock_penalty, stance.shock.incapacitated
    left = stance.phase.attacks_left
    known = (
        (body.unconscious, "unconscious" if biological else "disabled"),
        (me.form.bleeding, "bleeding"),
        (body.wounds, counted(body.wounds, "wound")),
        (lost, f"incapacitated for {counted(lost, 'more phase')}"),
        (penalty and not lost, f"shocked, {penalty}"),
        (stance.prone and not body.unconscious, "prone"),
        (stance.holding, f"holding {stance.holding}"),
        (stance.held_by, f"held by {stance.held_by}"),
        (stance.feint_on, f"feint prepared against {stance.feint_on}"),
        (stance.aim_on, f"aiming at {stance.aim_on}"),
        (stance.cover, f"in {stance.cover} cover"),
        (stance.full_defence, "full defence"),
        (stance.goes_first or stance.will_go_first, "goes first"),
        (stance.surprised, "surprised"),
        (left, f"{counted(left, 'attack')} left"),
    )
    yield from (text for shown, text in known if shown)
    yield from (
        f"{'left behind:' if name in stance.left_behind else 'dropped'} {name}" for name in stance.dropped
    )
    yield from (f"{name} sheathed in plasma" for name in stance.plasma_on)


def signs(me: View, body: Body) -> Iterator[str]:
    stance, biological = me.stance, me.sheet.biological
    if me.form.standing is Standing.DEAD:
        yield "dead" if biological else "destroyed"
        return
    seen = (
        (body.unconscious, "unconscious" if biological else "disabled"),
        (me.form.bleeding, "bleeding"),
        (stance.incapacitated, "incapacitated"),
        (stance.surprised, "surprised"),
        (stance.prone and not body.unconscious, "prone"),
        (stance.holding, f"holding {stance.holding}"),
        (stance.held_by, f"held by {stance.held_by}"),
        (stance.cover, f"in {stance.cover} cover"),
        (stance.full_defence, "full defence"),
    )
    yield from (text for shown, text in seen if shown)
    yield from (f"dropped {name}" for name in stance.dropped if name not in stance.disguised)
    yield from (f"{name} sheathed in plasma" for name in stance.plasma_on if name not in stance.disguised)


def is_covert(me: View | None, action: Phrase) -> bool:
    """So is anything done with a weapon that still looks harmless, since the line would name it."""
    if action.verb in _COVERT or action.get("disguise"):
        return True
    return action.item in me.stance.disguised if me else action.verb in ("draw", "stow", "drop", "pick-up")
