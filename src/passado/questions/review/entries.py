"""A fight's log, as a review is given it."""

from typing import NamedTuple

from passado.core.input.phrases import Phrase
from passado.questions.snapshot import Snapshot


class Act(NamedTuple):
    """An action or a pass, as it was taken."""

    who: str
    do: str
    """As the log has it."""
    action: Phrase
    target: str | None = None
    defence: Phrase | None = None
    unasked: bool = False
    """Whether the defence was picked for the target."""


class Entry(NamedTuple):
    step: int
    round: int
    verdict: str
    after: Snapshot
    act: Act | None
    is_ruling: bool
    """Whether the step is the GM's last word, or someone joining or leaving."""
