"""What no figure weighs, what the search may overlook, and the names in a stance."""

from collections.abc import Iterator, Mapping, Sequence

from passado.core import line
from passado.games.eclipse_phase.rules import targets
from passado.games.eclipse_phase.rules.shock import TURNS_IN_A_MINUTE
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.spec import Character
from passado.games.eclipse_phase.state import Sheet, Stance, View, divide_up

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


def on_a_line(rules: Rules, *fighters: Character) -> Sequence[str]:
    if not all(spec.state.footing for spec in fighters):
        return ()
    return *line.assumptions(rules.retreats), "a delayed attack that receives a charge"


def assumptions(me: Sheet) -> Iterator[str]:
    if any(w.spec.canister and w.name not in me.spec.state.emptied for w in me.weapons.values()):
        yield f"the payload of {me.spec.name}'s canister"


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
