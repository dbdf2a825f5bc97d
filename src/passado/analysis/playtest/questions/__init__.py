"""The kinds of question. Each names the sweep that it needs, and turns that sweep's table into an answer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from passado.analysis.playtest.findings import Answer
from passado.analysis.playtest.grid import Sweep
from passado.analysis.playtest.table import Table
from passado.core.game import AnyGame
from passado.core.input.paths import leaves

MOST_DETAILS = 12


@dataclass(frozen=True)
class Question(ABC):
    sweep: Sweep

    @property
    @abstractmethod
    def wording(self) -> str:
        """The question, for a study that does not word it."""

    @abstractmethod
    def answer(self, table: Table, game: AnyGame) -> Answer | None:
        """`game` is under the table's rules. None if the question does not arise, as with no prices."""


def values_in(game: AnyGame) -> dict[str, Any]:
    """Each setting's value, by its dotted name."""
    return dict(leaves(game.rules.model_dump(mode="json", by_alias=True)))
