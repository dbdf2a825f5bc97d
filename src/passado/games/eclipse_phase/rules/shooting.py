"""What is particular to a shot: its mode and rounds, aim, cover, and a foe too close for comfort."""

from collections.abc import Iterable

from passado.core import Dice, Landing, Modifier, Outcome, Phrase, Refusal, find, rounds, suggest
from passado.games.eclipse_phase.guns import Volley
from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Act, Result, Stance, View, defenceless

SINGLE, NO_COVER = "single", "none"
TAKE_COVER = Phrase("take-cover")


def guns(me: View) -> list[Weapon]:
    return [w for w in me.sheet.weapons.values() if w.gun and (w.implant or w.name in me.stance.in_hand)]


def mode(gun: Weapon, action: Phrase) -> str:
    """It is "burst" or "auto", or nothing for a single shot. Left unsaid, it is the gun's least."""
    said = action.text("mode") or ("" if gun.firing.shots else gun.firing.volleys[0])
    return "" if said == SINGLE else said


def volley(rules: Rules, mode: str) -> Volley:
    return rules.shooting.burst if mode == "burst" else rules.shooting.auto


def attacks(rules: Rules, gun: Weapon, mode: str) -> int:
    """In one Complex Action."""
    return volley(rules, mode).attacks if mode else gun.firing.shots


def _cost(rules: Rules, mode: str) -> int:
    return volley(rules, mode).rounds if mode else 1


def magazines(rules: Rules, weapons: Iterable[Weapon], full: bool = False) -> rounds.Rounds:
    return rounds.in_order(
        rounds.Magazine(
            gun.name,
            gun.firing.magazine if full or gun.spec.loaded is None else gun.spec.loaded,
            gun.firing.magazine,
            tuple(_cost(rules, mode) for mode in ("", *gun.firing.volleys)),
        )
        for gun in weapons
        if rules.ammunition and gun.gun and gun.firing.magazine
    )


def refuse(act: Act, gun: Weapon) -> Refusal | None:
    me, action, fired_as = act.me, act.action, mode(gun, act.action)
    if not (fired_as in gun.firing.volleys if fired_as else gun.firing.shots):
        return Refusal(f"{gun.name} has no {fired_as or SINGLE} mode; list it under modes", "ep.firing-modes")
    if me.stance.phase.attacks_left and me.stance.phase.mode != fired_as:
        return Refusal("a Complex Action keeps to one firing mode", "ep.firing-modes")
    if refusal := _refuse_aim(act) or rounds.refuse_firing(
        me.stance.rounds, gun.name, _cost(act.rules, fired_as), "ep.ammunition"
    ):
        return refusal
    if bool(fired_as) != bool(action.get("bonus")):
        return Refusal(
            "a burst or full auto takes bonus=hit or bonus=damage, and no other shot", "ep.firing-modes"
        )
    return None


def _refuse_aim(act: Act) -> Refusal | None:
    me, said = act.me, act.action.text("aim")
    if said and me.stance.phase.attacks_left:
        return Refusal("aiming helps only the first attack of a Complex Action", "ep.aim")
    if said == "complex" and act.scene.in_fight and me.stance.aim_on != act.foe.name:
        return Refusal(f"{me.name} must first spend a phase on it: aim, at {act.foe.name}", "ep.aim")
    return None


def fired(dice: Dice, act: Act, gun: Weapon, stance: Stance) -> Stance:
    cost = _cost(act.rules, mode(gun, act.action))
    return stance._replace(rounds=rounds.fired(dice, stance.rounds, gun.name, cost, "ep.ammunition"))


def is_menacing(who: View) -> bool:
    """Whether a shooter in their reach is in melee."""
    return not (defenceless(who) or who.stance.surprised)


def modifiers(act: Act, gun: Weapon) -> tuple[Modifier, ...]:
    """All but the range and the shooter's condition."""
    numbers, me, foe, distance = act.rules.shooting, act.me, act.foe, act.scene.distance
    near, fired_as = (distance or 0) <= act.rules.metres.melee, mode(gun, act.action)
    aim = "complex" if me.stance.aim_on == foe.name else act.action.text("aim")
    # With no distances, cover is wherever the GM says that it is.
    is_parted = distance is None or not near
    cover = act.action.text("cover") or (foe.stance.cover if is_parted else "")
    engaged = act.action.get("engaged")
    if engaged is None:
        engaged = act.scene.engaged or (near and is_menacing(foe))
    cases = (
        (gun.spec.smartlink, "smartlink", "smartlink", "ep.smartlink"),
        (aim, f"aim_{aim}", f"{aim} aim", "ep.aim"),
        (near, "point_blank", "point-blank", "ep.point-blank"),
        (engaged, "in_melee", "in melee", "ep.in-melee"),
        (
            me.stance.phase.fired_at not in ("", foe.name),
            "second_target",
            "second target",
            "ep.second-target",
        ),
        ((distance or 0) >= numbers.prone_metres and foe.stance.prone, "prone", "prone target", "ep.cover"),
        (is_parted and me.stance.cover, "from_cover", "from behind cover", "ep.cover"),
        (
            cover not in ("", NO_COVER),
            cover,
            "hidden target" if cover == "hidden" else f"{cover} cover",
            "ep.cover",
        ),
    )
    terms = [Modifier(getattr(numbers, name), cause, rule) for applies, name, cause, rule in cases if applies]
    if fired_as and act.action.get("bonus") == "hit":
        terms.append(Modifier(volley(act.rules, fired_as).hit, named(fired_as), "ep.firing-modes"))
    return tuple(terms)


def named(mode: str) -> str:
    return "full auto" if mode == "auto" else mode


def refuse_taking_aim(act: Act) -> Refusal | None:
    return None if guns(act.me) else Refusal(f"{act.me.name} has no gun in hand", "ep.aim")


def take_aim(dice: Dice, act: Act, defence: Phrase) -> Result:
    dice.note("ep.aim", "{} aims at {} for the next phase.", act.me.name, act.foe.name)
    return Outcome(Landing.HIT, act.me.stance._replace(aim_on=act.foe.name), act.foe.stance)


def _to_reload(act: Act) -> str | None:
    names = [gun.name for gun in guns(act.me)]
    return find(act.action.item, names) if act.action.item else next(iter(names), None)


def refuse_reload(act: Act) -> Refusal | None:
    if (name := _to_reload(act)) is None:
        fix = suggest(act.action.item, (gun.name for gun in guns(act.me)))
        return Refusal(f"{act.me.name} has no {act.action.item or 'gun'} in hand; {fix}", "ep.ammunition")
    return rounds.refuse_reloading(act.me.stance.rounds, name, "ep.ammunition")


def reload(dice: Dice, act: Act, defence: Phrase) -> Result:
    full = rounds.reloaded(dice, act.me.stance.rounds, _to_reload(act) or "", "ep.ammunition")
    return Outcome(Landing.HIT, act.me.stance._replace(rounds=full), act.foe.stance)


def _cover_taken(act: Act) -> str:
    return act.action.text("behind") or "moderate"


def refuse_take_cover(act: Act) -> Refusal | None:
    """Only the GM knows what cover there is."""
    if act.scene.in_fight and not act.scene.at_table:
        return Refusal(f"{act.me.name} has no cover near", "ep.cover")
    has_it = act.me.stance.cover == _cover_taken(act)
    return Refusal(f"{act.me.name} already has that cover", "ep.cover") if has_it else None


def take_cover(dice: Dice, act: Act, defence: Phrase) -> Result:
    dice.note("ep.cover", "{} has {} cover.", act.me.name, _cover_taken(act))
    return Outcome(Landing.HIT, act.me.stance._replace(cover=_cover_taken(act)), act.foe.stance)
