"""How long work says how far it has come, and is stopped."""

import time
from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with a stage's name and the share of that stage that is done. If it raises, the work stops."""
COMPILING = "Compiling, on the first run only"
"""The one stage that a user should be told of even when no progress is shown."""

Pulse = Callable[[], None]
"""A `Progress` as inner loops see it: they only call it, and whoever made it knows the stage and share."""


def unwatched(stage: str, done: float) -> None:
    """The progress of work that nobody is watching."""


def no_pulse() -> None:
    """The pulse of work that nobody is watching."""


def pulsing(report: Callable[[], None]) -> Pulse:
    """A call that is cheap to make often, and reports twenty times a second."""
    due = 0.0

    def pulse() -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + 0.05
            report()

    return pulse
