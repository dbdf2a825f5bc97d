"""What an attack's phrase declares, and whether it may be made."""

from typing import NamedTuple

from passado.core import Phrase, Refusal, Standing, find, suggest
from passado.games.eclipse_phase.rules import movement, shooting, turns
from passado.games.eclipse_phase.rules.shooting import guns
from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Rules, Size
from passado.games.eclipse_phase.state import Act, Stance, View, defenceless, in_hand, melee_weapons


class Attack(NamedTuple):
    verb: str
    weapon: Weapon
    """The lead weapon, whose skill, AP, DV and modifications count."""
    extras: tuple[Weapon, ...]
    """One entry for each further piece."""
    bonus: str
    feint: str
    called: str
    charge: bool
    sawing: bool
    targets: int
    mode: str = ""
    """Of a shot: "burst" or "auto", or nothing for a single one."""

    @property
    def shot(self) -> bool:
        return self.verb == "shoot"


def leads(me: View) -> list[Weapon]:
    """What could lead a melee attack: the weapons in use, then any other implants."""
    spare = [w for w in me.sheet.weapons.values() if w.implant and w.name not in me.stance.in_hand]
    return melee_weapons(me) + [weapon for weapon in spare if not weapon.gun]


def named_weapon(me: View, typed: str) -> Weapon | Refusal:
    weapons = me.sheet.weapons
    if name := find(typed, weapons):
        return weapons[name]
    return Refusal(f'{me.name} has no "{typed}"; {suggest(typed, weapons)}', "ep.weapons")


def lead_weapon(me: View, action: Phrase) -> Weapon | Refusal:
    verb = action.verb
    if action.item:
        unarmed = verb not in ("strike", "shoot") and action.item == me.sheet.fists.name
        return me.sheet.fists if unarmed else named_weapon(me, action.item)
    if verb == "shoot":
        at_hand = guns(me) or [weapon for weapon in in_hand(me) if weapon.may_be_gun]
        return at_hand[0] if at_hand else Refusal(f"{me.name} has no gun in hand", "ep.shoot")
    if verb == "strike":
        at_hand = leads(me) or [weapon for weapon in in_hand(me) if not weapon.gun]
        instead = "shoot or punch" if guns(me) else "draw one, or punch"
        none = Refusal(f"{me.name} has no melee weapon in hand; {instead}", "ep.weapons")
        return at_hand[0] if at_hand else none
    return me.sheet.fists if verb == "punch" else (*leads(me), me.sheet.fists)[0]


def further_pieces(me: View, lead: Weapon) -> list[Weapon]:
    """Bare limbs are no extra weapons, and an implant that is not in use joins no other weapon."""
    together = melee_weapons(me) if lead.name in me.stance.in_hand and lead is not me.sheet.fists else [lead]
    return [weapon for weapon in together for _ in range(weapon.count - (weapon is lead))]


def declare(act: Act) -> Attack:
    """The attack that a legal phrase describes."""
    return _declare(act.me, act.action, act.rules.vibro == "always" or defenceless(act.foe))


def _declare(me: View, action: Phrase, may_saw: bool) -> Attack:
    phase, weapon = me.stance.phase, lead_weapon(me, action)
    assert isinstance(weapon, Weapon)
    targets = len(phase.struck) + phase.attacks_left if phase.struck else action.number("targets", 1)
    single = targets == 1 and action.verb != "shoot"
    pieces = further_pieces(me, weapon) if single else []
    return Attack(
        verb=action.verb,
        weapon=weapon,
        extras=tuple(pieces[: action.number("extra", len(pieces))]),
        bonus=action.text("bonus") or "hit",
        feint=action.text("feint"),
        called=action.text("called"),
        charge=action.get("charge") is True,
        sawing="vibro" in weapon.mods and (may_saw or action.get("saw") is True),
        targets=targets,
        mode=shooting.mode(weapon, action) if action.verb == "shoot" else "",
    )


def bonus_sizes(rules: Rules, attack: Attack) -> list[Size]:
    """The sizes whose bonus this attack takes."""
    if attack.extras and rules.size_bonus == "no_stack":
        return []
    extras = attack.extras[: rules.extra.most] if rules.size_bonus == "per_weapon" else ()
    return [w.size for w in (attack.weapon, *extras) if w.size and not w.one_handed_heavy]


def time_taken(act: Act) -> turns.Time:
    prepares = "quick" in (act.action.get("feint"), act.action.get("aim"))
    quick = prepares + (act.action.get("charge") is True)
    return turns.Time(complex=not act.me.stance.phase.attacks_left, quick=quick)


def pay(act: Act, attack: Attack) -> Stance:
    """My stance with the attack's time spent, and with any attacks that its Complex Action has left."""
    stance = turns.pay(act, time_taken(act))
    phase = stance.phase
    most = shooting.attacks(act.rules, attack.weapon, attack.mode) if attack.shot else attack.targets
    if not act.scene.in_fight or (most == 1 and not phase.attacks_left):
        return stance
    left = (phase.attacks_left or most) - 1
    firing = attack.weapon.name if left and attack.shot else ""
    struck = (*phase.struck, act.foe.name) if left and not attack.shot else ()
    mode, fired_at = (attack.mode, act.foe.name) if firing else ("", "")
    return stance._replace(
        phase=phase._replace(attacks_left=left, firing=firing, struck=struck, mode=mode, fired_at=fired_at)
    )


def refuse(act: Act) -> Refusal | None:
    weapon = lead_weapon(act.me, act.action)
    if isinstance(weapon, Refusal):
        return weapon
    return (
        _refuse_weapon(act, weapon)
        or _refuse_target(act)
        or _refuse_feint(act)
        or _refuse_further_attack(act, weapon)
        or turns.refuse_time(act, time_taken(act))
        or _refuse_distance(act, weapon)
        or (shooting.refuse(act, weapon) if act.action.verb == "shoot" else None)
    )


def _refuse_weapon(act: Act, weapon: Weapon) -> Refusal | None:
    me, shot = act.me, act.action.verb == "shoot"
    if shot and not weapon.may_be_gun:
        return Refusal(f"{weapon.name} is not a gun; strike with it", "ep.shoot")
    if weapon.gun and not shot:
        return Refusal(f"{weapon.name} is a gun; shoot with it", "ep.shoot")
    if weapon is me.sheet.fists:
        return None
    if not weapon.implant and weapon.name not in me.stance.in_hand:
        fix = "pick it up" if weapon.name in me.stance.dropped else "draw it, or give it held = true"
        return Refusal(f"{weapon.name} is not in {me.name}'s hand; {fix}", "ep.draw")
    if weapon.name in me.stance.disguised:
        return Refusal(f"{weapon.name} is disguised; reveal it first", "ep.flex")
    if weapon.one_handed_heavy and act.rules.heavy_one_hand == "forbidden":
        return Refusal(f"{weapon.name} is Heavy, and needs two hands", "ep.heavy-one-hand")
    return None


def _refuse_target(act: Act) -> Refusal | None:
    me, foe, action = act.me, act.foe, act.action
    if foe.name == me.name or foe.form.standing is Standing.DEAD:
        return Refusal(f"{foe.name} is no target for {me.name}", "ep.attack")
    if me.stance.holding not in ("", foe.name):
        return Refusal(f"{me.name} must release {me.stance.holding} to attack anyone else", "ep.subdual")
    if foe.sheet.swarm and action.verb in ("knockdown", "subdue"):
        return Refusal("a swarm can be neither knocked down nor held", "ep.swarm")
    if action.verb == "subdue" and foe.stance.held_by:
        return Refusal(f"{foe.name} is already held by {foe.stance.held_by}", "ep.subdual")
    if action.verb == "subdue" and foe.form.standing is Standing.OUT:
        return Refusal(f"{foe.name} is already out of the fight", "ep.subdual")
    if action.get("called") == "disarm" and not any(not weapon.implant for weapon in in_hand(foe)):
        return Refusal(f"{foe.name} holds nothing that could be dropped", "ep.disarm")
    return None


def _refuse_feint(act: Act) -> Refusal | None:
    feint = act.action.get("feint")
    if feint == "quick" and act.action.get("charge") is True:
        return Refusal("a charge leaves no Quick Action to prepare a feint with", "ep.feint-prepared")
    if feint == "complex" and act.scene.in_fight and act.me.stance.feint_on != act.foe.name:
        reason = f"{act.me.name} must first spend a phase on it: prepare, against {act.foe.name}"
        return Refusal(reason, "ep.feint-prepared")
    return None


def _refuse_further_attack(act: Act, weapon: Weapon) -> Refusal | None:
    name, phase = act.me.name, act.me.stance.phase
    if phase.attacks_left and phase.firing != (weapon.name if act.action.verb == "shoot" else ""):
        return Refusal(f"{name}'s Complex Action has gone to another kind of attack", "ep.actions")
    if act.foe.name in phase.struck:
        return Refusal(
            f"{name} has attacked {act.foe.name} already; pick the next target", "ep.several-targets"
        )
    return None


def _refuse_distance(act: Act, weapon: Weapon) -> Refusal | None:
    me, distance, metres = act.me, act.scene.distance or 0, act.rules.metres
    if act.action.verb == "shoot":
        if distance > weapon.ranges[-1]:
            return Refusal(f"{weapon.name} carries {weapon.ranges[-1]} m at most", "ep.range")
        if act.scene.distance is not None and distance < weapon.firing.least:
            return Refusal(f"{weapon.name} needs {weapon.firing.least} m at least", "ep.range")
    elif act.action.get("charge") is not True:
        if distance > metres.melee:
            return Refusal(f"melee reaches {metres.melee} m; close in, or say charge=true", "ep.distance")
    elif me.stance.prone or me.stance.holding:
        return Refusal(f"{me.name} cannot charge while prone or holding someone", "ep.charge")
    elif movement.is_placed(act):
        return movement.refuse_charge(act)
    elif distance > metres.charge:
        return Refusal(f"a charge covers {metres.charge} m at most", "ep.distance")
    return None
