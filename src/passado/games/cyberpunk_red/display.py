"""A fighter as the table sees them: the sheet with what follows from it, and their conditions."""

from collections.abc import Iterator, Sequence
from typing import Any

from passado.core import Gauge, rounds
from passado.games.cyberpunk_red import enlisting
from passado.games.cyberpunk_red.rules import attacks, checks, guns, hands, wounds
from passado.games.cyberpunk_red.rules.gear import MODELS, PLAYED_AMMO, SHELL, WEAPON_PRICES, title
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.spec import HIGHEST_LEVEL, RedFighter, WeaponSpec, stat_for
from passado.games.cyberpunk_red.state import (
    GRENADE,
    Body,
    Direct,
    Harm,
    Hit,
    Item,
    Sheet,
    Shelter,
    Stance,
    View,
    Vital,
    Wound,
)


def gauges(sheet: Sheet, body: Body) -> list[Gauge]:
    armor = Gauge("Body SP", body.sp_body, sheet.sp_body), Gauge("Head SP", body.sp_head, sheet.sp_head)
    return [Gauge("HP", body.hp, sheet.hp), *(gauge for gauge in armor if gauge.most)]


def counters(me: View, body: Body) -> list[Gauge]:
    penalty = sum(term.value for term in me.sheet.bonuses.death_save + wounds.death_penalties(body))
    luck = [Gauge("LUCK", me.stance.luck, me.sheet.luck)] if me.sheet.luck else []
    cover = [Gauge("Cover", me.stance.cover_hp, 0)] if me.stance.shelter else []
    gunfire = [*rounds.counters(me.stance.rounds), *cover]
    return [] if body.dead else [*luck, Gauge("Death Save penalty", penalty, 0), *gunfire]


def tell(harm: Harm, effects: Sequence[str]) -> str:
    if harm is Vital.DEATH_SAVE:
        return f"{'fails' if 'dead' in effects else 'survives'} a Death Save"
    if harm is Vital.WAKES:
        return "comes round"
    if isinstance(harm, Hit) and (screen := harm.screen):
        if screen.is_deserted:
            return "gets clear"
        if screen.hides and "cover damaged" in effects:
            return "is saved by their cover"
    return f"is hurt by {harm.cause}" if isinstance(harm, Direct) else "is hit"


def tell_upkeep(before: Stance, after: Stance) -> str:
    if not (before.suppressed and after.turn.rooted) or after.suppressed:
        return ""
    deed = "gets behind cover" if after.shelter is Shelter.BEHIND else "flees"
    return f"{deed} under Suppressive Fire{', which takes their whole turn' * after.turn.ran}"


def conditions(rules: Rules, me: View, body: Body) -> list[str]:
    if body.dead:
        return ["dead"]
    known = {
        "Mortally Wounded": me.form.wound is Wound.MORTAL,
        "Seriously Wounded": me.form.wound is Wound.SERIOUS,
        "no Action next turn": me.stance.loses_action,
        "Sandevistan running": me.stance.sandevistan,
        f"cover {abs(me.stance.cover_at)} m off": me.stance.shelter is Shelter.NEAR,
        **{f"on {title(drug)}": True for drug in me.stance.dosed},
    }
    seen = signs(rules, me, body)
    return [*seen[: body.unconscious], *(c for c, holds in known.items() if holds), *seen[body.unconscious :]]


def signs(rules: Rules, me: View, body: Body) -> list[str]:
    """Being Seriously Wounded is not among them, since it would give away half of the HP."""
    stance = me.stance
    if body.dead:
        return ["dead"]
    choking = f", Choke {stance.chokes} of {rules.choke_rounds}" if stance.chokes else ""
    seen = {
        "unconscious": body.unconscious,
        "prone": stance.prone,
        "behind cover": stance.shelter is Shelter.BEHIND,
        "leaning out of cover": stance.shelter > Shelter.BEHIND,
        "suppressed": stance.suppressed,
        f"holding {stance.holding}{' as a Human Shield' * stance.human_shield}{choking}": stance.holding,
        f"held by {stance.held_by}{' in an Iron Grip' * stance.iron_gripped}": stance.held_by,
    }
    listed = [condition for condition, holds in seen.items() if holds] + list(body.injuries)
    if stance.hands != me.sheet.fresh.hands:
        listed.append(
            f"in hand: {', '.join(map(_label, stance.in_hand))}" if stance.in_hand else "empty-handed"
        )
    if stance.dropped:
        listed.append(f"on the ground: {', '.join(map(_label, stance.dropped))}")
    if stance.left_behind:
        listed.append(f"left behind: {', '.join(map(_label, stance.left_behind))}")
    return listed


def _label(item: Item) -> str:
    return item.name + " (failed)" * item.jammed + " (destroyed)" * (item.is_shield and not item.hp)


def describe(rules: Rules, spec: RedFighter, sheet: Sheet) -> dict[str, Any]:
    dex = sheet.in_armor(sheet.dex) + spec.bonuses.actions
    stats = {key: getattr(sheet, key) for key in ("dex", "ref", "body", "will", "move", "tech", "luck", "hp")}
    extras = {
        "arms": spec.arms if spec.arms != 2 else 0,
        "gear": list(spec.gear),
        "drugs": list(spec.drugs),
        "addictions": list(spec.addictions),
        "tags": list(spec.tags),
        "numbers": dict(spec.numbers),
        "bonuses": {key: bonus for key, bonus in spec.bonuses if bonus},
        "death_save_penalty": spec.death_save_penalty,
        "awareness": {"rank": sheet.awareness_rank, **sheet.fresh.awareness._asdict()}
        if sheet.awareness_rank
        else {},
        "shields": [{"name": s.name, "hp": s.hp, "held": s in sheet.fresh.hands} for s in sheet.shields],
    }
    return {
        "game": spec.game,
        "name": spec.name,
        **stats,
        "seriously_wounded_below": sheet.serious_below,
        "cyberarm": spec.cyberarm,
        "skills": dict(sheet.skills),
        "armor": {"body": sheet.sp_body, "head": sheet.sp_head, "penalty": -sheet.armor_penalty},
        "evasion_base": dex + sheet.skills["evasion"],
        "brawling_base": dex + sheet.skills["brawling"],
        "punch_base": dex + sheet.skills["brawling"] + spec.bonuses.melee,
        "punch_damage": str(sheet.fists.damage),
        **({"martial_arts_damage": str(sheet.arts[0].damage)} if sheet.arts else {}),
        **{key: value for key, value in extras.items() if value},
        "weapons": [_weapon(rules, sheet, *pair) for pair in zip(sheet.weapons, spec.weapons, strict=True)],
        "warnings": list(_warnings(rules, spec, sheet)),
    }


def _weapon(rules: Rules, sheet: Sheet, weapon: Item, spec: WeaponSpec) -> dict[str, Any]:
    def base(verb: str) -> int:
        terms = attacks.stat_and_skill(sheet, weapon, verb) + attacks.weapon_bonuses(rules, weapon)
        drugs = checks.drugs_on_ref(sheet, sheet.fresh) if verb in guns.FIRED else ()
        return sum(term.value for term in terms + drugs + sheet.bonuses.actions)

    fields = enlisting.item_fields(weapon) | {"held": weapon in sheet.fresh.hands}
    if weapon.ammo == SHELL:
        fields |= {"damage": str(rules.shell_damage), "slug_damage": str(weapon.damage)}
    if own := sheet.trained.get(weapon.name):
        fields |= {"skill": own[0], "skill_level": own[1]}
    fields["attack_base"] = base("shoot" if weapon.is_gun else "hurl" if weapon.kind == GRENADE else "strike")
    if weapon.autofire:
        fields["autofire_base"] = base("autofire")
    else:
        fields.pop("autofire", None)
    if weapon.magazine:
        fields["loaded"] = weapon.magazine if spec.loaded is None else spec.loaded
    usual_price = None if weapon.built_in else WEAPON_PRICES.get(weapon.quality, {}).get(weapon.kind)
    price = MODELS[spec.model].price if spec.model else usual_price
    return fields | ({"price": price} if price else {})


def _past_the_book(spec: RedFighter) -> list[str]:
    """With a stat of 0, a level is its own base."""
    levels = [(title(key), level) for key, level in spec.skills if spec.stat(stat_for(key))]
    for weapon in map(WeaponSpec.filled, spec.weapons if spec.dex else ()):
        own = weapon.skill if isinstance(weapon.skill, int) else weapon.skill_level
        levels.append((f"{weapon.name}'s skill", own or 0))
    return [f"{name} {level}" for name, level in levels if level > HIGHEST_LEVEL]


def _warnings(rules: Rules, spec: RedFighter, sheet: Sheet) -> Iterator[str]:
    if not sheet.skills["evasion"]:
        yield "Evasion is 0, so they dodge on DEX alone"
    if high := _past_the_book(spec):
        yield (
            f"no skill level passes {HIGHEST_LEVEL}, so {' and '.join(high)} "
            f"{'look like skill bases' if high[1:] else 'looks like a skill base'}, with the stat added "
            'already; if so, head the columns like "Evasion Base", or set skills_are_bases = true'
        )
    spare = sheet.fresh.hands.count(None)
    for weapon in sheet.weapons:
        row = rules.weapon_class(weapon.kind)
        if (weapon.damage, weapon.rof) != (row.damage, row.rof):
            usual = f"{row.damage} at ROF {row.rof}"
            yield f"{weapon.name} does {weapon.damage} at ROF {weapon.rof}; its class does {usual}"
        if weapon.name not in sheet.trained and not sheet.skills[weapon.skill]:
            yield f"{weapon.name} is used with {weapon.skill}, which is 0"
        if weapon in sheet.fresh.hands and hands.hands_needed(rules, sheet.body, weapon) > 1 + spare:
            yield f"{weapon.name} needs two hands, and the other is full"
        if weapon.ammo not in ("", *PLAYED_AMMO):
            yield f"{weapon.name}'s {weapon.ammo} ammunition is left out: it is fired as if it were basic"
    if spec.state.sandevistan and "sandevistan" not in spec.gear:
        yield "state.sandevistan is on, but there is none in gear"
