"""A fight in review: what the dice did, and what each choice did."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from passado.engine.cache import remembered
from passado.engine.progress import Progress, unwatched
from passado.questions.review.entries import Entry
from passado.questions.review.results import Review


def review(
    name: str, entries: Sequence[Entry], progress: Progress | None, early: Callable[[Review], None] | None
) -> Review:
    """The first entry is the start."""
    began = time.perf_counter()

    def finished(found: Review) -> Review:
        return replace(found, name=name, seconds=time.perf_counter() - began)

    def work_out() -> Review:
        # Numba takes a while to import, and a kept answer need not wait for it.
        from passado.questions.review.reviewing import Reviewer

        tell = early and (lambda so_far: early(finished(so_far)))
        return Reviewer(entries, progress or unwatched).review(tell)

    steps = [
        (
            [(role.fighter.to_dict(), *role[1:]) for role in scenario.roles],
            (scenario.sides, scenario.players),
            [entry._replace(after=entry.after.key()) for entry in stretch],  # type: ignore[arg-type]
        )
        for scenario, stretch in groupby(entries, lambda entry: entry.after.scenario)
    ]
    return finished(remembered(Review, entries[0].after.scenario, steps, work_out))
