"""A fight of any size, played many times over under the full rules."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing

from passado.analysis.simulator.chunks import Chunk, chunk_size
from passado.analysis.simulator.plan import Orders, Plan, Tactic, make_plan
from passado.analysis.simulator.results import Simulation, summarise
from passado.analysis.simulator.stage import Stage
from passado.analysis.simulator.tally import Tally, most_fights
from passado.analysis.simulator.workers import cores, play_chunks
from passado.core.driver import Until
from passado.core.errors import BadInput, TooBig
from passado.core.fighter import Fighter
from passado.core.roller import new_seed
from passado.files.encounters import Encounter, EncounterSource, load_encounter
from passado.files.fighters import FighterSource
from passado.files.house_rules import RulesSource, as_house_rules

Progress = Callable[[str, float], None]

MOST_FIGHTS = 1_000_000_000
FINEST_MARGIN = 0.0001
MOST_WORKERS = 64
WORTH_A_WORKER = 20_000
"""Fights times fighters. Fewer are over before another process would have started."""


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
) -> Simulation:
    """Play an encounter, or `a` against `b`, until every chance is within `margin`; or just `fights` times.

    `tactics`, `targets` and `morale` each take one order for everyone, or a mapping from the names of sides
    and fighters. A seed gives the same figures with any number of `workers`. `progress` is told a stage's
    name and the share of it done, and stops the work if it raises.
    """
    plan = make_plan(
        _encounter(a, b),
        as_house_rules(rules),
        tactics=tactics,
        targets=targets,
        morale=morale,
        first=first,
        only=only,
        hold=hold,
        until=until,
    )
    return run_plan(plan, fights, margin, seed, workers, progress)


def run_plan(
    plan: Plan,
    fights: int | None,
    margin: float,
    seed: int | None,
    workers: int | None,
    progress: Progress | None,
) -> Simulation:
    _check(fights, margin, seed, workers)
    started = time.perf_counter()
    seed = new_seed() if seed is None else seed
    stage, size = Stage(plan), chunk_size(plan)
    most = fights or most_fights(margin)
    if workers is None:
        workers = min(cores(), 1 + most * len(plan.roles) // WORTH_A_WORKER)
    tally, done = Tally(), 0.0

    def chunk(number: int) -> Chunk:
        return Chunk(seed, number, min(size, most - number * size))

    with closing(
        play_chunks(stage, chunk, -(-most // size), workers, _pulse(progress, lambda: done))
    ) as tallies:
        for more in tallies:
            tally.add(more)
            done = max(done, tally.fights / most if fights else (margin / tally.margin()) ** 2)
            if done >= 1:
                break
    return summarise(stage, tally, seed, time.perf_counter() - started, tally.fights)


def _pulse(progress: Progress | None, done: Callable[[], float]) -> Callable[[], None]:
    """A call that is cheap to make often, and reports twenty times a second."""
    due = 0.0

    def pulse() -> None:
        nonlocal due
        if progress and (now := time.monotonic()) >= due:
            due = now + 0.05
            progress("Fighting", done())

    return pulse


def _encounter(a: EncounterSource | FighterSource, b: FighterSource | None) -> Encounter:
    if b is None and not isinstance(a, Fighter):
        return load_encounter(a)
    if b is None or isinstance(a, Encounter):
        raise BadInput("give one encounter, or two fighters")
    return Encounter.between(a, b)


def _check(fights: object, margin: object, seed: object, workers: object) -> None:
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
