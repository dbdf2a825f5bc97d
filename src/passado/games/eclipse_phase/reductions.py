"""What a duel may ignore, and what it leaves out."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from passado.core import Phrase, Standing, line
from passado.games.eclipse_phase.enlisting import first_in_hand
from passado.games.eclipse_phase.rules import targets
from passado.games.eclipse_phase.rules.shock import TURNS_IN_A_MINUTE
from passado.games.eclipse_phase.rules.weapons import hands_filled
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.spec import Character
from passado.games.eclipse_phase.state import Body, Form, Phase, Sheet, Shock, Stance, View, divide_up

_SEE_STANCES = frozenset({targets.attack_target.__name__, targets.defence_target.__name__})


def prone_matters(rules: Rules) -> bool:
    return bool(rules.modifiers.prone) or not _SEE_STANCES.isdisjoint(rules.replaced)


def essence(rules: Rules, me: View) -> Stance:
    """A payload is the GM's to rule on, so a canister may as well be empty."""
    stance, shock = me.stance, me.stance.shock
    if shock.lingers:
        shock = shock._replace(turns=divide_up(shock.turns, TURNS_IN_A_MINUTE) * TURNS_IN_A_MINUTE)
    phase = stance.phase
    if phase.complex and not phase.attacks_left:
        phase = phase._replace(quick=0, ran=False)
    return stance._replace(
        prone=stance.prone and (prone_matters(rules) or stance.footing is not None),
        emptied=tuple(name for name, weapon in me.sheet.weapons.items() if weapon.spec.canister),
        shock=shock,
        phase=phase,
    )


def as_target(rules: Rules, foe: View, action: Phrase) -> View:
    """A plain blow does not ask what its target has planned, nor how hurt one is who cannot defend."""
    if line.is_move(action) and foe.stance.footing:
        return foe._replace(
            form=Form(Standing.UP), stance=Stance(footing=line.Footing(foe.stance.footing.place))
        )
    if action.verb not in ("strike", "punch", "shoot") or action.get("called") or rules.replaced:
        return foe
    form, stance = foe.form, foe.stance._replace(feint_on="", phase=Phase())
    if stance.footing:
        stance = stance._replace(footing=line.Footing(stance.footing.place))
    if stance.shock.incapacitated:
        form, stance = form._replace(wounds=0), stance._replace(shock=Shock(incapacitated=1))
    return foe._replace(form=form, stance=stance)


def left_out(rules: Rules, a: Sheet, b: Sheet, weighed: Collection[str]) -> Iterator[str]:
    for me, foe in (a, b), (b, a):
        yield from _left_out_for(me, foe)
    yield from on_a_line(rules, a.spec, b.spec)
    solid = [sheet for sheet in (a, b) if not sheet.swarm]
    weapons = (*a.weapons.values(), *b.weapons.values())
    if rules.ammunition and "shoot" in weighed and any(w.gun and w.firing.magazine for w in weapons):
        yield "running out of ammunition"
    special = (
        ("aim", "aiming for a whole phase", "shoot" in weighed and any(weapon.gun for weapon in weapons)),
        ("full-defence", "full defence", True),
        ("called", "called shots", any(map(_has_a_weak_spot, solid))),
        ("subdue", "subdual", solid),
        ("knockdown", "knockdown attacks", solid and (prone_matters(rules) or a.spec.state.footing)),
        ("touch", "touch-only attacks", solid and any(weapon.spec.shock for weapon in weapons)),
    )
    yield from (
        f"{name} (--also {word} weighs it)" for word, name, bears in special if bears and word not in weighed
    )


def _has_a_weak_spot(sheet: Sheet) -> bool:
    armor = sheet.spec.armor
    return bool(armor.kinetic or armor.energy) or any(not weapon.implant for weapon in sheet.weapons.values())


def _left_out_for(me: Sheet, foe: Sheet) -> Iterator[str]:
    name, state, weapons = me.spec.name, me.spec.state, me.weapons.values()
    if me.spec.moxie and state.moxie != 0:
        yield f"{name}'s Moxie"
    yield from assumptions(me)
    shocks = any(weapon.spec.shock or "shock" in weapon.mods for weapon in foe.weapons.values())
    if (shocks and me.biological) or state.shock_lingers:
        yield f"the easing, after a full minute, of {name}'s penalty for a failed Shock test"
    if len(me.weapons) > len(first_in_hand(me.weapons)) and hands_filled(weapons) > me.hands:
        yield f"{name} putting one weapon away to draw another"


def on_a_line(rules: Rules, *fighters: Character) -> Sequence[str]:
    if not all(spec.state.footing for spec in fighters):
        return ()
    return *line.assumptions(rules.retreats), "a delayed attack that receives a charge"


def assumptions(me: Sheet) -> Iterator[str]:
    if me.spec.speed > 1:
        yield "a wound changing the order of the later phases of the turn in which it is taken"
    if any(w.spec.canister and w.name not in me.spec.state.emptied for w in me.weapons.values()):
        yield f"the payload of {me.spec.name}'s canister"


def with_gauges(sheet: Sheet, body: Body, left: Sequence[int]) -> Body | None:
    """Each wound came with a Wound Threshold's worth of damage."""
    durability, kinetic = left
    if sheet.spec.durability - durability < min(body.damage, body.wounds * sheet.wound_threshold):
        return None
    return body._replace(
        damage=sheet.spec.durability - durability if durability else body.damage, kinetic=kinetic
    )


def names_in(stance: Stance) -> list[str]:
    return [
        name
        for name in (
            stance.holding,
            stance.held_by,
            stance.feint_on,
            *stance.phase.struck,
            stance.aim_on,
            stance.phase.fired_at,
        )
        if name
    ]


def renamed(stance: Stance, new: Mapping[str, str]) -> Stance:
    return stance._replace(
        holding=new.get(stance.holding, stance.holding),
        held_by=new.get(stance.held_by, stance.held_by),
        feint_on=new.get(stance.feint_on, stance.feint_on),
        aim_on=new.get(stance.aim_on, stance.aim_on),
        phase=stance.phase._replace(
            struck=tuple([new.get(name, name) for name in stance.phase.struck]),
            fired_at=new.get(stance.phase.fired_at, stance.phase.fired_at),
        ),
    )
