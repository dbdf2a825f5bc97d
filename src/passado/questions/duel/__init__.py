"""Who wins a duel with best play on both sides, and how."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace

from passado.core.driver import Until
from passado.core.errors import BadInput, one_of
from passado.engine.budget import Budget
from passado.engine.cache import remembered
from passado.engine.progress import Progress, unwatched
from passado.files.encounters import Encounter
from passado.files.fighters import FighterSource, load
from passado.files.house_rules import RulesSource, as_house_rules
from passado.questions.duel.results import SIDES, Check, Duel, First, Method, PlanStep, Prospect
from passado.questions.matchup import Side
from passado.questions.simulate import simulated
from passado.questions.terms import Names, make_scenario

__all__ = ["Check", "Duel", "PlanStep", "Prospect", "duel"]

CHECK_MARGIN = 0.01


def duel(
    a: FighterSource,
    b: FighterSource,
    *,
    first: First = "roll",
    only: Names | None = None,
    also: Names = (),
    tactics: Mapping[str, str] | None = None,
    hold: Side | None = None,
    rules: RulesSource = None,
    until: Until = "down",
    check: bool = False,
    seed: int | None = None,
    progress: Progress | None = None,
    method: Method | None = None,
    save: bool = False,
    effort: float = 1.0,
    early: Callable[[Duel], None] | None = None,
    distance: int | None = None,
) -> Duel:
    """Answer a duel: exactly if that is quick, and otherwise by search.

    `only` narrows the verbs that both sides may use, and `also` adds verbs to that, or words such as "aim".
    `tactics={"b": "strike"}` fixes a side's actions; its defences are still the best. `save` keeps LUCK and
    its like unspent. `check` plays the duel again on other dice, from `seed`. With a
    `distance`, the two start so many metres apart.

    `progress(stage, done)` is called often, and can stop the work by raising. `early` is given a search's
    first figure, and then each better one.
    """
    if seed is not None and not check:
        raise BadInput("a duel gives the same figure every time; only --check uses a seed", "seed")
    began, progress, budget = time.perf_counter(), progress or unwatched, Budget.of(effort)
    wanted, encounter = (
        method and one_of(method, ("exact", "search"), "method"),
        Encounter.between(load(a), load(b)),
    )
    scenario = make_scenario(
        encounter.at(distance),
        as_house_rules(rules),
        tactics=tactics,
        first=first,
        only=only,
        also=also,
        hold=hold,
        until=until,
        save=save,
    )
    if any(callable(role.tactic) for role in scenario.roles):
        raise BadInput("a tactic in Python has no best answer; use simulate", "tactics")

    def timed(result: Duel) -> Duel:
        return replace(result, seconds=time.perf_counter() - began)

    def work_out() -> Duel:
        # Numba takes a while to import, and neither bad input nor a kept answer need wait for it.
        from passado.questions.duel.answering import answer

        return answer(scenario, wanted, budget, progress, early and (lambda so_far: early(timed(so_far))))

    result = remembered(Duel, scenario, (wanted, budget), work_out)
    if check:
        played = simulated(scenario, None, CHECK_MARGIN, seed, None, progress, budget)
        win = {key: played.win[key] for key in (*SIDES, "draw")}
        result = replace(result, check=Check(win, played.margin, played.fights, played.seed))
    return timed(result)
