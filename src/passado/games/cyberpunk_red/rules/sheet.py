"""From a fighter file to a sheet."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from passado.core import BadInput, Modifier, Pool, find
from passado.games.cyberpunk_red.rules import guns
from passado.games.cyberpunk_red.rules.gear import BASIC, GEAR, PIERCING
from passado.games.cyberpunk_red.rules.hands import hands_needed, in_order, named_apart
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.spec import RedFighter, WeaponSpec
from passado.games.cyberpunk_red.state import (
    ARTS,
    EXPLOSIVES,
    GRENADE,
    MELEE_CLASSES,
    Bonuses,
    Item,
    Sheet,
    Stance,
)

_UNARMED = ("blunt", "unarmed")
_CLASS_SKILLS = {
    **dict.fromkeys(MELEE_CLASSES, "melee_weapon"),
    **dict.fromkeys(("shotgun", "assault_rifle", "sniper_rifle"), "shoulder_arms"),
    **dict.fromkeys(("grenade_launcher", "rocket_launcher"), "heavy_weapons"),
    "bow": "archery",
    GRENADE: "athletics",
}
"""Any other class is used with Handgun."""


def make_sheet(rules: Rules, spec: RedFighter) -> Sheet:
    body = spec.augmented_body(worn=True)
    fists, arts = _unarmed(rules, spec, body)
    listed = [make_weapon(rules, weapon) for weapon in spec.weapons]
    listed += [Item(s.name, "shield", hp=rules.shield_hp if s.hp is None else s.hp) for s in spec.shields]
    items = _distinct(listed, [art.name for art in arts])
    weapons, shields = items[: len(spec.weapons)], items[len(spec.weapons) :]
    split = spec.awareness.split
    loaded = {w.name: s.loaded for w, s in zip(weapons, spec.weapons, strict=True) if s.loaded is not None}
    fresh = _loadout(rules, spec, weapons, shields)._replace(luck=spec.luck, awareness=split)
    return Sheet(
        dex=spec.dex,
        ref=spec.stat("ref"),
        body=body,
        will=spec.willpower,
        move=spec.move,
        tech=spec.tech,
        luck=spec.luck,
        save_body=spec.augmented_body(worn=False),
        hp=spec.most_hp,
        serious_below=(spec.most_hp + 1) // 2,
        sp_body=spec.sp(spec.armor.body),
        sp_head=spec.sp(spec.armor.head),
        armor_penalty=spec.armor.worst_penalty,
        lowest_stat=-spec.armor.worst_penalty if spec.armor.below_zero else 0,
        skills={key: level + getattr(spec.bonuses, key, 0) for key, level in spec.skills},
        bonuses=_bonuses(spec),
        trained={w.name: own for w, s in zip(weapons, spec.weapons, strict=True) if (own := _own_skill(s))},
        gear=spec.gear,
        painless=any(GEAR[name].painless for name in spec.gear),
        drugs=spec.drugs,
        addictions=tuple(dict.fromkeys(spec.addictions)),
        awareness_rank=spec.awareness.rank or sum(split),
        fists=fists,
        arts=arts,
        weapons=weapons,
        shields=shields,
        fresh=fresh._replace(rounds=guns.magazines(rules, weapons, loaded)),
        tags=spec.tags,
        numbers=spec.numbers,
    )


def _bonuses(spec: RedFighter) -> Bonuses:
    def term(value: int, cause: str) -> tuple[Modifier, ...]:
        return (Modifier(value, cause, "red.bonuses"),) if value else ()

    given = spec.bonuses
    return Bonuses(
        actions=term(given.actions, "to all Actions"),
        melee=term(given.melee, "to melee attacks"),
        ranged=term(given.ranged, "to ranged attacks"),
        aimed=term(given.aimed, "to aimed attacks"),
        initiative=term(given.initiative, "to initiative"),
        death_save=term(spec.death_save_penalty, "lasting hurts"),
    )


def make_weapon(rules: Rules, typed: WeaponSpec) -> Item:
    spec = typed.filled()
    kind = str(spec.kind)
    row = rules.weapon_class(kind)
    built_in = spec.built_in or spec.hands == 0
    weapon = Item(
        name=str(spec.name),
        kind=kind,
        hands=(1 if built_in else row.hands) if spec.hands is None else spec.hands,
        damage=spec.damage or row.damage,
        rof=spec.rof or row.rof,
        skill=spec.known_skill or _CLASS_SKILLS.get(kind, "handgun"),
        quality=spec.quality,
        bonus=spec.bonus,
        ignores_below=spec.ignores_below,
        stun=spec.stun,
        poison=spec.poison or "",
        concealable=(built_in or row.concealable) if spec.concealable is None else spec.concealable,
        built_in=built_in,
        tags=tuple(tag.casefold() for tag in spec.tags),
        own_numbers=tuple(sorted(spec.numbers.items())),
    )
    return _ammunition(rules, spec, weapon)


def _ammunition(rules: Rules, spec: WeaponSpec, weapon: Item) -> Item:
    """Grenades are carried on the belt, and counted as rounds are."""
    given = {key: getattr(spec, key) for key in ("magazine", "loaded", "ammo", "autofire")}
    if weapon.is_melee:
        if wrong := [key for key, value in given.items() if value is not None]:
            raise BadInput(
                f"the {weapon.name} is no gun; leave this out", f"weapons.{weapon.name}.{wrong[0]}"
            )
        return weapon
    row, is_grenade = rules.weapon_class(weapon.kind), weapon.kind == GRENADE
    holds = row.magazine if spec.magazine is None else spec.magazine
    weapon = weapon._replace(
        ammo=spec.ammo or (PIERCING if weapon.kind in EXPLOSIVES else BASIC),
        magazine=max(1, holds, spec.loaded or 0) if is_grenade else holds,
        autofire=row.autofire if spec.autofire is None else spec.autofire,
        built_in=weapon.built_in or is_grenade,
    )
    if fault := guns.ammo_fault(weapon.kind, weapon.ammo):
        raise BadInput(fault, f"weapons.{weapon.name}.ammo")
    if 0 < weapon.magazine < (spec.loaded or 0):
        problem = f"{spec.loaded} is more than the {weapon.magazine} that it holds; raise magazine"
        raise BadInput(problem, f"weapons.{weapon.name}.loaded")
    return weapon


def _own_skill(spec: WeaponSpec) -> tuple[str, int] | None:
    if isinstance(spec.skill, int):
        return "skill", spec.skill
    return None if spec.skill_level is None else (spec.skill or "skill", spec.skill_level)


def _unarmed(rules: Rules, spec: RedFighter, body: int) -> tuple[Item, tuple[Item, ...]]:
    row = min(bisect_right(sorted(rules.fist_body), body), len(rules.fist_damage) - 1)
    bare = rules.fist_damage[row]
    armed = max(bare, rules.cyberarm_damage, key=lambda pool: pool.mean) if spec.cyberarm else bare

    def limb(name: str, kind: str, damage: Pool, skill: str) -> Item:
        return Item(name, kind, 0, damage, rules.fist_rof, skill, built_in=True, tags=_UNARMED)

    ranks = dict(spec.skills)
    known = sorted(filter(ranks.get, ARTS), key=lambda art: -ranks[art])
    damage = armed if rules.cyberarm_martial_arts else bare
    arts = tuple(limb(art.replace("_", " "), "art", damage, art) for art in known)
    return limb("fists", "fists", armed, "brawling"), arts


def _distinct(items: Iterable[Item], taken: list[str]) -> tuple[Item, ...]:
    distinct = []
    for item in items:
        distinct.append(named_apart(item, taken) if find(item.name, taken) else item)
        taken.append(distinct[-1].name)
    return tuple(distinct)


def _loadout(rules: Rules, spec: RedFighter, weapons: Sequence[Item], shields: Sequence[Item]) -> Stance:
    """The first weapon is in hand, with all that is marked as held. Shields fill any hands left over."""
    wishes = [place == 0 if weapon.held is None else weapon.held for place, weapon in enumerate(spec.weapons)]
    held = [item for item, wish in zip(weapons, wishes, strict=True) if wish and not item.built_in]
    held += [item for item, shield in zip(shields, spec.shields, strict=True) if shield.held]
    if len(held) > spec.arms:
        names = ", ".join(item.name for item in held)
        raise BadInput(f"{spec.arms} hands cannot hold {names}; set held = false on one", "weapons")
    spare = spec.arms - sum(hands_needed(rules, spec.augmented_body(worn=True), item) for item in held)
    held += [item for item, shield in zip(shields, spec.shields, strict=True) if shield.held is None][
        : max(0, spare)
    ]
    stowed = (item for item in (*weapons, *shields) if item not in held and not item.built_in)
    return Stance((*held, *[None] * (spec.arms - len(held))), in_order(stowed))
