"""How many of one foe the players can face: the encounter, simulated for each count in turn."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from passado.core.errors import BadInput
from passado.engine.policy.custom import tactic_name
from passado.engine.progress import COMPILING, Progress, unwatched
from passado.engine.scenario import Scenario, Tactic
from passado.files.encounters import EncounterSource, encounter_of
from passado.files.fighters import FighterSource
from passado.files.house_rules import RulesSource, as_house_rules
from passado.files.limits import MOST_FIGHTERS
from passado.questions.balance.mob import Mob
from passado.questions.balance.results import Balance
from passado.questions.simulate import check_effort
from passado.questions.terms import Orders, make_scenario

SEED = 1
"""Unless another is given, so that a count near the risk is not in one answer and out of the next."""


def balance(
    a: EncounterSource | FighterSource,
    b: FighterSource | None = None,
    *,
    vary: str | None = None,
    risk: float = 0.25,
    most: int = 40,
    tactics: Orders[Tactic] = None,
    targets: Orders[str] = None,
    morale: Orders[float | str] = None,
    margin: float = 0.02,
    seed: int | None = None,
    first: str = "roll",
    only: str | Iterable[str] | None = None,
    distance: int | None = None,
    rules: RulesSource = None,
    progress: Progress | None = None,
    early: Callable[[Balance], None] | None = None,
) -> Balance:
    """Find how many of the foe `vary` the players can face, with at most `risk` of one of them going down.

    Left out, `vary` is the most numerous foe. The other terms are those of `simulate`. Every row is
    played with the habits that `smart` chooses for about the pick. `early` is given the answer so far after
    each row.
    """
    if (encounter := encounter_of(a, b)) is None:
        raise BadInput("give one encounter, or a player and a foe")
    if not (isinstance(risk, int | float) and 0 < risk < 1):
        raise BadInput("give a share between 0 and 1; 0.25 is one fight in four", "risk")
    if not (isinstance(most, int) and most >= 1):
        raise BadInput("give a whole number, 1 or more", "most")
    check_effort(None, margin, seed, None)
    started, house, seed = time.perf_counter(), as_house_rules(rules), SEED if seed is None else seed
    mob = Mob.of(encounter.at(distance), vary, {"tactics": tactics, "targets": targets, "morale": morale})
    most = min(most, MOST_FIGHTERS - len(encounter.fighters) + len(mob.listed))

    def scenario(count: int) -> Scenario:
        return make_scenario(mob.numbering(count), house, first=first, only=only)

    role = next(role for role in scenario(1).roles if role.fighter.name == mob.listed[0].name)
    result = Balance(mob.name, mob.players, risk, (), 0, tactic_name(role.tactic), role.targets, seed, 0.0)

    def report(stage: str, _: float) -> None:
        """The last count is not known, but the risk rises towards it."""
        stage = stage if stage == COMPILING else f"Trying {len(result.rows) + 1} × {mob.name}"
        (progress or unwatched)(stage, result.rows[-1].any_down / risk if result.rows else 0.0)

    # Numba takes a while to import, and bad input need not wait for it.
    from passado.questions.balance.trials import Trials

    trials = Trials(scenario, most, mob.players, risk, margin, seed)
    trials.choose_habits(progress or unwatched)
    while True:
        row = trials.row(len(result.rows) + 1, report)
        pick = row.count - (row.any_down > risk)
        seconds, going = time.perf_counter() - started, pick == row.count < most
        result = replace(result, rows=(*result.rows, row), pick=pick, seconds=seconds, provisional=going)
        if not going:
            return result
        if early:
            early(result)
