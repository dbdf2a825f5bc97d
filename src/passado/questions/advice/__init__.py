"""What the fighter whose turn it is should do, from the fight as it stands."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from passado.engine.cache import remembered
from passado.engine.progress import Progress, unwatched
from passado.questions.advice.results import Advice
from passado.questions.snapshot import Snapshot


def advise(
    snapshot: Snapshot,
    targets: Sequence[int],
    notes: tuple[str, ...],
    progress: Progress | None,
    early: Callable[[Advice], None] | None,
) -> Advice:
    """For the snapshot's mover, against these targets or else any. `notes` are added to what is assumed."""
    began, scenario = time.perf_counter(), replace(snapshot.scenario, until=snapshot.until_for(targets))

    def finished(advice: Advice) -> Advice:
        return replace(advice, assumed=advice.assumed + notes, seconds=time.perf_counter() - began)

    def work_out() -> Advice:
        # Numba takes a while to import, and a kept answer need not wait for it.
        from passado.questions.advice.answering import answer

        tell = early and (lambda so_far: early(finished(replace(so_far, provisional=True))))
        return answer(snapshot.under(scenario), targets, progress or unwatched, tell)

    return finished(remembered(Advice, scenario, (snapshot.key(), targets), work_out))
