"""From a fighter file to its parts, and back to a `[state]` table."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from passado.core import BadInput, Standing, find, line, rounds, suggest
from passado.games.eclipse_phase.rules import shock
from passado.games.eclipse_phase.rules.shooting import magazines
from passado.games.eclipse_phase.rules.weapons import Weapon, arm, fists, hands_filled
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.spec import Character
from passado.games.eclipse_phase.state import Body, Form, Phase, Sheet, Shock, Stance, View, divide_up


def make_sheet(rules: Rules, spec: Character) -> Sheet:
    weapons = arm(rules, spec.weapons)
    biological = spec.morph in ("biomorph", "pod")
    return Sheet(
        spec=spec,
        weapons=weapons,
        fists=fists(rules),
        hands=max(spec.arms, hands_filled(weapons[name] for name in first_in_hand(weapons))),
        damage_bonus=spec.som // rules.damage.som_divisor,
        wound_threshold=divide_up(spec.durability, 5),
        death_rating=divide_up(spec.durability * 3, 2) if biological else spec.durability * 2,
        initiative=divide_up(spec.intuition + spec.ref, 5),
        biological=biological,
        swarm=spec.morph == "swarm",
        kinetic_armor=_armor_that_counts(rules, spec, spec.armor.kinetic),
        energy_armor=_armor_that_counts(rules, spec, spec.armor.energy),
        extra_layers=0 if spec.morph == "swarm" else spec.armor.extra_layers,
    )


def first_in_hand(weapons: Mapping[str, Weapon]) -> tuple[str, ...]:
    held = ((weapon, weapon.spec.held) for weapon in weapons.values())
    return tuple(w.name for place, (w, said) in enumerate(held) if said or (said is None and place == 0))


def _armor_that_counts(rules: Rules, spec: Character, worn: int) -> int:
    """A swarm can wear none, and nobody can have more than their Durability."""
    if spec.morph == "swarm":
        return 0
    return min(worn, spec.durability) if rules.armor_cap else worn


def make_body(sheet: Sheet) -> Body:
    state = sheet.spec.state
    worn = _what_is_left(state.kinetic, sheet.spec.armor.kinetic, "kinetic", "armor.kinetic")
    kinetic = min(worn, sheet.kinetic_armor)
    unconscious = state.unconscious or state.damage >= sheet.spec.durability
    return Body(state.damage, state.wounds, kinetic, unconscious, state.stabilized)


def make_stance(rules: Rules, sheet: Sheet) -> Stance:
    state = sheet.spec.state
    dropped = _named(sheet, "dropped", state.dropped, lambda w: not w.implant)
    if state.in_hand is None:
        in_hand = tuple(name for name in first_in_hand(sheet.weapons) if name not in dropped)
    else:
        in_hand = _named(sheet, "in_hand", state.in_hand, lambda w: w.name not in dropped)
    if hands_filled(sheet.weapons[name] for name in in_hand) > sheet.hands:
        raise BadInput(f"these need more than {sheet.hands} hands; leave one out", "state.in_hand")
    if state.holding and state.held_by:
        raise BadInput("a subdued fighter can hold nobody; leave out holding or held_by", "state.holding")
    firing = _named(sheet, "firing", filter(None, [state.firing]), lambda w: w.may_be_gun)
    guns = [name for name, weapon in sheet.weapons.items() if weapon.gun]
    stance = Stance(
        in_hand=in_hand,
        dropped=dropped,
        left_behind=_named(sheet, "left_behind", state.left_behind, lambda w: w.name in dropped),
        footing=state.footing,
        disguised=_named(sheet, "disguised", state.disguised, lambda w: "flex" in w.mods),
        plasma_on=_named(sheet, "plasma_on", state.plasma_on, lambda w: "plasma-sheath" in w.mods),
        emptied=_named(sheet, "emptied", state.emptied, lambda w: bool(w.spec.canister)),
        prone=state.prone,
        moxie=_what_is_left(state.moxie, sheet.spec.moxie, "moxie", "moxie"),
        holding=state.holding,
        held_by=state.held_by,
        feint_on=state.feint_on,
        aim_on=state.aim_on,
        cover=state.cover or "",
        rounds=rounds.read(magazines(rules, sheet.weapons.values()), state.loaded, guns),
        full_defence=state.full_defence,
        will_go_first=state.will_go_first,
        goes_first=state.goes_first,
        surprised=state.surprised,
        phase=Phase(
            state.complex_spent,
            state.quick_spent,
            state.attacks_left,
            "".join(firing),
            state.struck,
            state.ran,
            state.mode or "",
            state.fired_at,
        ),
    )
    return shock.under(rules, stance, Shock(state.incapacitated, state.shock_turns, state.shock_lingers))


def form(sheet: Sheet, body: Body) -> Form:
    if body.damage >= sheet.death_rating:
        return Form(Standing.DEAD)
    if body.unconscious:
        open_wound = sheet.biological and body.wounds > 0 and not body.stabilized
        return Form(Standing.OUT, bleeding=open_wound and body.damage > sheet.spec.durability)
    return Form(Standing.UP, felt_wounds(sheet, body))


def felt_wounds(sheet: Sheet, body: Body) -> int:
    return max(0, body.wounds - sheet.spec.ignore_wounds)


def state(rules: Rules, me: View, body: Body) -> dict[str, Any]:
    """The five fixed keys, and any other that is not at its default."""
    sheet, stance = me.sheet, me.stance
    table: dict[str, Any] = {
        "damage": body.damage,
        "wounds": body.wounds,
        "kinetic": body.kinetic,
        "prone": stance.prone,
        "unconscious": body.unconscious,
    }
    if stance.moxie != sheet.spec.moxie:
        table["moxie"] = stance.moxie
    if stance.in_hand != first_in_hand(sheet.weapons):
        table["in_hand"] = list(stance.in_hand)
    others = {
        "stabilized": body.stabilized,
        "dropped": list(stance.dropped),
        "disguised": list(stance.disguised),
        "plasma_on": list(stance.plasma_on),
        "emptied": list(stance.emptied),
        "holding": stance.holding,
        "held_by": stance.held_by,
        "feint_on": stance.feint_on,
        "aim_on": stance.aim_on,
        "cover": stance.cover,
        **rounds.written(stance.rounds, magazines(rules, sheet.weapons.values())),
        "full_defence": stance.full_defence,
        "will_go_first": stance.will_go_first,
        "goes_first": stance.goes_first,
        "surprised": stance.surprised,
        "incapacitated": stance.shock.incapacitated,
        "shock_turns": stance.shock.turns,
        "shock_lingers": stance.shock.lingers,
        "complex_spent": stance.phase.complex,
        "quick_spent": stance.phase.quick,
        "attacks_left": stance.phase.attacks_left,
        "firing": stance.phase.firing,
        "mode": stance.phase.mode,
        "fired_at": stance.phase.fired_at,
        "struck": list(stance.phase.struck),
        "ran": stance.phase.ran,
        "left_behind": list(stance.left_behind),
    }
    return table | {key: value for key, value in others.items() if value} | line.written(stance.footing)


def _what_is_left(left: int | None, most: int, key: str, source: str) -> int:
    if left is not None and left > most:
        raise BadInput(f"{left} is more than the sheet's {most}; lower it, or raise {source}", f"state.{key}")
    return most if left is None else left


def _named(sheet: Sheet, key: str, typed: Iterable[str], fits: Callable[[Weapon], bool]) -> tuple[str, ...]:
    known = [name for name, weapon in sheet.weapons.items() if fits(weapon)]
    found = {name: find(name, known) for name in typed}
    for name, weapon in found.items():
        if weapon is None:
            raise BadInput(f'"{name}" is not a weapon that can be so; {suggest(name, known)}', f"state.{key}")
    return tuple(name for name in known if name in found.values())
