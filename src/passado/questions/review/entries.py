"""A fight's log, as a review is given it."""

from typing import NamedTuple

from passado.core.input.phrases import Phrase
from passado.questions.snapshot import Snapshot


class Choice(NamedTuple):
    who: str
    do: str
    """As the log has it."""
    phrase: Phrase
    is_automatic: bool


class Act(NamedTuple):
    """An action or a pass, and the defence of its target."""

    action: Choice
    defence: Choice | None = None


class Entry(NamedTuple):
    step: int
    round: int
    verdict: str
    after: Snapshot
    act: Act | None
    is_ruling: bool
    """Whether the step is the GM's last word, or someone joining or leaving."""
