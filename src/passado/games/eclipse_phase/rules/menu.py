"""The actions worth showing, the usual first."""

from collections.abc import Iterator

from passado.core import Phrase, Scene, line
from passado.games.eclipse_phase.rules import movement, shooting
from passado.games.eclipse_phase.rules.concealment import concealable
from passado.games.eclipse_phase.rules.damage import standing_additions
from passado.games.eclipse_phase.rules.declaration import further_pieces, leads
from passado.games.eclipse_phase.rules.gear import HANDLINGS, ways_to_take_up
from passado.games.eclipse_phase.rules.shooting import guns
from passado.games.eclipse_phase.rules.skills import best_rating
from passado.games.eclipse_phase.rules.verbs import BONUSES, FEINTS
from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Sheet, View, defenceless, in_hand


def actions(rules: Rules, me: View, foe: View, scene: Scene) -> Iterator[Phrase]:
    if me.stance.held_by:
        yield Phrase("escape")
    far = (scene.distance or 0) > rules.metres.melee
    armed = any(not weapon.implant for weapon in in_hand(foe))
    yield from _attacks(rules, me, foe.sheet, not defenceless(foe), armed, far)
    if me.stance.holding:
        yield Phrase("release")
    if scene.in_fight:
        yield from _manoeuvres(me, foe)
        yield from _gunplay(rules, me, foe, scene)
        yield from movement.in_full() if me.stance.footing else ()


def for_tactics(rules: Rules, me: View, foe: View, scene: Scene) -> Iterator[Phrase]:
    """Hiding a weapon is for before a fight, and one is dropped only to take up another."""
    # Out of reach, a phase spent on getting ready must begin with a move, or both might wait for ever.
    waits = (scene.distance or 0) > rules.metres.melee and movement.is_idle(me)
    idling = (
        ("prepare", "full-defence", "stow", *(HANDLINGS if me.stance.phase.quick else ())) if waits else ()
    )
    for action in actions(rules, me, foe, scene):
        if line.is_move(action) or action.verb in idling:
            continue
        implant = action.verb == "stow" and me.sheet.weapons[action.item].implant
        if implant or action.verb not in ("conceal", "disguise", "drop", "stow"):
            yield action
    yield from movement.for_tactics(rules, me, foe)


def _attacks(rules: Rules, me: View, foe: Sheet, defends: bool, armed: bool, far: bool) -> tuple[Phrase, ...]:
    weapons, firearms, fists = leads(me), guns(me), me.sheet.fists
    shots = [shot for gun in firearms for shot in _shots(gun, named=len(firearms) > 1)]
    blows = [
        _with_bonuses(rules, me, Phrase("strike", w.name if len(weapons) > 1 else ""), w) for w in weapons
    ]
    blows.append(_with_bonuses(rules, me, Phrase("punch"), fists))
    offered = list(shots) if weapons else [*shots, *_draw_and_strike(rules, me)]
    for plain, weapon in zip(blows, (*weapons, fists), strict=True):
        offered += plain
        # Feints are for a foe who can defend, and are made unarmed only by someone better at that.
        if defends and (weapon is not fists or _better_unarmed(rules, me.sheet, weapons)):
            offered += [blow.saying(feint=feint) for feint in FEINTS for blow in plain]
    offered += [shot.saying(aim="quick") for shot in shots if rules.shooting.aim_quick]
    if far:
        offered += [blow.saying(charge=True) for blow in blows[0]]
    if not foe.swarm:
        offered += _special_attacks(foe, armed, (*weapons, fists)[0], shots, blows[0])
    return tuple(offered)


def _shots(gun: Weapon, named: bool) -> list[Phrase]:
    shot = Phrase("shoot", gun.name if named else "")
    volleys = [shot.saying(mode=mode, bonus=bonus) for mode in gun.firing.volleys for bonus in BONUSES]
    return [shot, *volleys] if gun.firing.shots else volleys


def _gunplay(rules: Rules, me: View, foe: View, scene: Scene) -> Iterator[Phrase]:
    """It reads no rounds: `reload` is listed for a full gun too, and refused."""
    firearms = guns(me)
    if firearms and rules.shooting.aim_complex:
        yield Phrase("aim")
    yield from (Phrase("reload", gun.name) for gun in firearms if rules.ammunition and gun.firing.magazine)
    if scene.at_table and any(weapon.gun for weapon in foe.sheet.weapons.values()):
        yield shooting.TAKE_COVER


def _draw_and_strike(rules: Rules, me: View) -> list[Phrase]:
    """With no melee weapon in hand, a blow with the best that a Quick Action can ready."""
    near = (w for w in me.sheet.weapons.values() if not w.gun and w.name not in me.stance.left_behind)
    best = max(near, key=lambda weapon: _worth(rules, me.sheet, weapon), default=None)
    if best is None or best.name in me.stance.in_hand:  # a disguise is given up only on purpose
        return []
    return _with_bonuses(rules, me, ways_to_take_up(me, "strike", best)[0].saying(draw=True), best)


def _worth(rules: Rules, sheet: Sheet, weapon: Weapon) -> float:
    """Skill times the damage against armour. It only puts weapons in order."""
    skill = best_rating(rules, sheet, weapon) + rules.extra.hit * (weapon.count - 1)
    added = sum(more.mean for more, _, _ in standing_additions(rules, sheet, weapon, False))
    return skill * (weapon.damage.mean + added - weapon.ap)


def _better_unarmed(rules: Rules, sheet: Sheet, weapons: list[Weapon]) -> bool:
    unarmed = best_rating(rules, sheet, sheet.fists)
    return all(unarmed > best_rating(rules, sheet, weapon) for weapon in weapons)


def _with_bonuses(rules: Rules, me: View, phrase: Phrase, weapon: Weapon) -> list[Phrase]:
    if not weapon.size or weapon.one_handed_heavy:
        return [phrase]
    choices = [phrase.saying(bonus=bonus) for bonus in BONUSES]
    if rules.size_bonus == "no_stack" and further_pieces(me, weapon):
        return [phrase, *(choice.saying(extra=0) for choice in choices)]
    return choices


def _special_attacks(
    foe: Sheet, armed: bool, lead: Weapon, shots: list[Phrase], blows: list[Phrase]
) -> Iterator[Phrase]:
    if foe.spec.armor.kinetic or foe.spec.armor.energy:
        yield from (attack.saying(called="armor") for attack in (*shots, *blows))
    if armed:
        yield blows[0].saying(called="disarm")
    yield blows[0]._replace(verb="knockdown")
    yield blows[0]._replace(verb="subdue")
    if lead.spec.shock or lead.spec.canister == "contact":
        yield blows[0]._replace(verb="touch")


def _manoeuvres(me: View, foe: View) -> Iterator[Phrase]:
    yield Phrase("prepare")
    yield Phrase("full-defence")
    if me.stance.prone:
        yield Phrase("get-up")
    if me.stance.moxie:
        yield Phrase("go-first")
    for verb, handling in HANDLINGS.items():
        if verb in ("draw", "pick-up"):
            best_first = sorted(
                handling.candidates(me), key=lambda w: (w.gun, -w.damage.mean * w.count, w.ap)
            )
            yield from (way for weapon in best_first for way in ways_to_take_up(me, verb, weapon))
        elif verb != "activate" or foe.sheet.swarm:
            yield from (Phrase(verb, weapon.name) for weapon in handling.candidates(me))
    yield from (Phrase("conceal", w.name) for w in concealable(me.sheet) if w.name not in me.stance.in_hand)
