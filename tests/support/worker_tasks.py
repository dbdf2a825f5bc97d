"""Tasks for the scheduler's workers, which import them by name."""

import os
import time
from pathlib import Path

from passado.engine.progress import no_pulse, unwatched
from passado.engine.workers import Worker, share


def name_the_process(task, pulse):
    return task, os.getpid()


def fail_in_a_worker(parent, pulse):
    if os.getpid() != parent:
        raise KeyError


def die_in_a_worker(parent, pulse):
    if os.getpid() != parent:
        os._exit(1)


def hold_open(pipe, *_):
    """A worker that outlives its parent says so in the end."""
    if pipe:
        with Path(pipe).open("w") as held:
            print(os.getpid(), file=held, flush=True)
            time.sleep(60)
            print("still here", file=held)


def shared(pipe):
    list(share(hold_open, [pipe, None], 2, no_pulse))


def kept(pipe):
    Worker(hold_open).run(pipe, unwatched, print, no_pulse)
