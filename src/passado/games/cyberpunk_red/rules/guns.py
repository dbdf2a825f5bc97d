"""Range tables, magazines and ammunition."""

from collections.abc import Iterable, Mapping, Sequence

from passado.core import Dice, Refusal, rounds
from passado.games.cyberpunk_red.rules import hands
from passado.games.cyberpunk_red.rules.gear import RUBBER, SHELL
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import EXPLOSIVES, GRENADE, Act, Item, Outcome, View

AUTOMATIC = ("autofire", "suppress")
FIRED = ("shoot", *AUTOMATIC)


def at_hand(me: View) -> list[Item]:
    return [item for item in hands.at_hand(me) if item.is_gun]


def bands(rules: Rules, verb: str, weapon: Item) -> Sequence[tuple[int, int]]:
    """Where each range band ends, and its DV."""
    if verb == "hurl":
        return list(zip(rules.hurl_bands, rules.hurl_dvs, strict=False))
    if verb == "suppress":
        return [(rules.suppress_metres, 0)]
    if weapon.ammo == SHELL:
        return [(rules.shell_metres, rules.shell_dv)]
    row = rules.weapon_class(weapon.kind)
    dvs = (row.autofire_dvs or rules.weapons.smg.autofire_dvs) if verb == "autofire" else row.dvs
    return list(zip(rules.gun_bands, dvs, strict=False))


def edges(rules: Rules) -> tuple[int, ...]:
    """Where any attack's range band ends."""
    return rules.reach, *rules.gun_bands, *rules.hurl_bands, rules.shell_metres, rules.suppress_metres


def has_explosives(me: View) -> bool:
    return any(weapon.kind in EXPLOSIVES for weapon in me.sheet.weapons)


def dv(rules: Rules, verb: str, weapon: Item, metres: float) -> int | None:
    return next((dv for end, dv in bands(rules, verb, weapon) if metres <= end), None)


def magazines(rules: Rules, items: Iterable[Item], loaded: Mapping[str, int]) -> rounds.Rounds:
    """Full, but for those that are `loaded` otherwise. Grenades are counted even when rounds are not."""
    counted = {i.name: i for i in items if i.magazine and (rules.ammunition or i.kind == GRENADE)}
    return rounds.in_order(
        rounds.Magazine(
            name,
            loaded.get(name, gun.magazine),
            gun.magazine,
            (1, rules.autofire_rounds)[: 1 + bool(gun.autofire)],
        )
        for name, gun in counted.items()
    )


def _cost(act: Act) -> int:
    return act.rules.autofire_rounds if act.action.verb in AUTOMATIC else 1


def refuse_firing(act: Act, weapon: Item) -> Refusal | None:
    verb = act.action.verb
    if verb in AUTOMATIC and (not weapon.autofire or weapon.ammo == SHELL):
        return Refusal(f"the {weapon.name} has no Autofire", f"red.{verb}")
    if not weapon.magazine:
        return None
    refusal = rounds.refuse_firing(act.me.stance.rounds, weapon.name, _cost(act), "red.magazine")
    if refusal and weapon.kind == GRENADE:
        return Refusal(f"{act.me.name} has no {weapon.name} left", "red.explosives")
    return refusal


def fired(dice: Dice, act: Act, weapon: Item) -> Act:
    if not weapon.magazine:
        return act
    stance = act.me.stance
    left = rounds.fired(dice, stance.rounds, weapon.name, _cost(act), "red.magazine")
    return act.with_stance(stance._replace(rounds=left))


def ammo_fault(kind: str, ammo: str) -> str:
    if ammo == SHELL and kind != "shotgun":
        return "only a shotgun fires shells"
    return "there are no rubber explosives" if ammo == RUBBER and kind in EXPLOSIVES else ""


def refuse_reload(act: Act) -> Refusal | None:
    me, name, ammo = act.me, act.action.item, act.action.text("ammo")
    if not (gun := hands.pick(at_hand(me), name)):
        return hands.lacking(me.name, at_hand(me), name, "to reload", "red.magazine")
    if gun in me.stance.stowed and (
        refusal := hands.refuse_full_hands(me, f"for the {gun.name}", "red.draw")
    ):
        return refusal
    if ammo in ("", gun.ammo):
        return rounds.refuse_reloading(me.stance.rounds, gun.name, "red.magazine")
    if gun.built_in:
        return Refusal(f"the {gun.name} is built in; change its ammo on the sheet", "red.magazine")
    return Refusal(fault, "red.magazine") if (fault := ammo_fault(gun.kind, ammo)) else None


def reload(dice: Dice, act: Act) -> Outcome:
    gun = hands.named_item(act, at_hand(act.me))
    stance = hands.drawn(dice, act.me, gun)
    if (ammo := act.action.text("ammo")) not in ("", gun.ammo):
        stance = stance.with_hand(stance.hands.index(gun), gun._replace(ammo=ammo))
    return act.done(me=stance._replace(rounds=rounds.reloaded(dice, stance.rounds, gun.name, "red.magazine")))


def topped_up(me: View, kept: Iterable[Item | None]) -> rounds.Rounds:
    """For the next fight: each gun that is `kept` is full, and grenades that were thrown are gone."""
    built_in = (item for item in me.sheet.weapons if item.built_in)
    kinds = {item.name: item.kind for item in (*kept, *built_in) if item}
    return tuple(
        magazine if kinds[magazine.gun] == GRENADE else magazine._replace(left=magazine.most)
        for magazine in me.stance.rounds
        if magazine.gun in kinds
    )
