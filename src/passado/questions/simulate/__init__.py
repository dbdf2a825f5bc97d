"""A fight of any size, played many times over under the full rules."""

import time
from collections.abc import Iterable
from dataclasses import replace

from passado.core.driver import Until
from passado.core.errors import BadInput, TooBig
from passado.core.roller import new_seed
from passado.engine.budget import Budget
from passado.engine.progress import Progress, unwatched
from passado.engine.scenario import Scenario, Tactic
from passado.engine.workers import MOST_WORKERS
from passado.files.encounters import EncounterSource, encounter_of
from passado.files.fighters import FighterSource
from passado.files.house_rules import RulesSource, as_house_rules
from passado.questions.simulate.results import Simulation
from passado.questions.terms import Orders, make_scenario

MOST_FIGHTS = 1_000_000_000
FINEST_MARGIN = 0.0001


def simulate(
    a: EncounterSource | FighterSource,
    b: FighterSource | None = None,
    *,
    tactics: Orders[Tactic] = None,
    targets: Orders[str] = None,
    morale: Orders[float | str] = None,
    fights: int | None = None,
    margin: float = 0.01,
    seed: int | None = None,
    first: str = "roll",
    only: str | Iterable[str] | None = None,
    hold: str | None = None,
    rules: RulesSource = None,
    until: Until = "down",
    workers: int | None = None,
    progress: Progress | None = None,
    distance: int | None = None,
) -> Simulation:
    """Play an encounter, or `a` against `b`, until every chance is within `margin`; or just `fights` times.

    `tactics`, `targets` and `morale` each take one order for everyone, or a mapping from the names of sides
    and fighters. A seed gives the same figures with any number of `workers`. `progress` is told a stage's
    name and the share of it done, and stops the work if it raises. `distance` is the metres between the
    sides, in place of the encounter's own.

    Without `tactics` or `fights`, a group is also played with weaker and with fiercer foes, for `hangs_on`.
    """
    if (encounter := encounter_of(a, b)) is None:
        raise BadInput("give one encounter, or two fighters")
    scenario = make_scenario(
        encounter.at(distance),
        as_house_rules(rules),
        tactics=tactics,
        targets=targets,
        morale=morale,
        first=first,
        only=only,
        hold=hold,
        until=until,
    )
    has_variants = not (tactics or fights or scenario.is_duel)
    return simulated(
        scenario, fights, margin, seed, workers, progress or unwatched, has_variants=has_variants
    )


def simulated(
    scenario: Scenario,
    fights: int | None,
    margin: float,
    seed: int | None,
    workers: int | None,
    progress: Progress,
    budget: Budget = Budget(),  # noqa: B008
    has_variants: bool = False,
) -> Simulation:
    check_effort(fights, margin, seed, workers)
    started = time.perf_counter()
    # Numba takes a while to import, and bad input need not wait for it.
    from passado.engine.evaluator import evaluator_for
    from passado.questions.simulate.runs import Goal, Run

    evaluator = evaluator_for(scenario, "search", budget, progress)
    evaluator.arena.rollouts.threads = workers or evaluator.arena.rollouts.threads
    run = Run(evaluator, Goal(fights, margin), new_seed() if seed is None else seed)
    result = run.simulation()
    hangs_on = run.variants(result) if has_variants else ()
    return replace(result, hangs_on=hangs_on, seconds=time.perf_counter() - started)


def check_effort(fights: object, margin: object, seed: object, workers: object) -> None:
    if isinstance(fights, int) and fights > MOST_FIGHTS:
        raise TooBig(f"fights: {fights:,} is past the limit of {MOST_FIGHTS:,}")
    for name, given, least, most in (
        ("fights", fights, 1, MOST_FIGHTS),
        ("seed", seed, 0, 2**63 - 1),
        ("workers", workers, 1, MOST_WORKERS),
    ):
        if given is not None and not (isinstance(given, int) and least <= given <= most):
            raise BadInput(f"give a whole number from {least} to {most:,}", name)
    if not (isinstance(margin, int | float) and FINEST_MARGIN <= margin <= 0.5):
        raise BadInput(f"give a share from {FINEST_MARGIN} to 0.5; 0.01 is one point", "margin")
