"""The kinds of question. Each names the sweep that it needs, and turns that sweep's table into an answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from passado.core.game import AnyGame
from passado.core.input.phrases import read_phrase
from passado.questions.playtest import words
from passado.questions.playtest.attacks import special_words
from passado.questions.playtest.duels import Duels
from passado.questions.playtest.grid import WHOLE_MENU, Axis, Key, Sweep
from passado.questions.playtest.problems import Found
from passado.questions.playtest.results import Answer
from passado.questions.playtest.table import Table

MOST_DETAILS = 12


@dataclass(frozen=True)
class Inquiry:
    """A question's table, and the means to look for a counter-example before anything is said of it."""

    table: Table
    game: AnyGame
    """Under the table's rules."""
    ranges: Sequence[Axis]
    """The skill, defence and armour that characters have."""
    tabulate: Callable[[Sweep], Table]
    duels: Duels
    problems: list[Found] | None
    """The question adds any that it finds. None if problems are not wanted, or not under these rules."""

    def trick(self, table: Table, key: Key) -> str:
        """What a cell's action is called, unless it is a plain attack."""
        if not (action := (do := table.cells[key].do) and read_phrase(do, self.game.verbs)):
            return ""
        if key[-2] == WHOLE_MENU:
            return words.trick(self.game, action)
        return str(key[-2]) * bool(special_words(self.game, action))


@dataclass(frozen=True)
class Question(ABC):
    sweep: Sweep

    names_settings: ClassVar[bool] = False

    @property
    @abstractmethod
    def wording(self) -> str:
        """The question, for a study that does not word it."""

    @abstractmethod
    def answer(self, inquiry: Inquiry) -> Answer | None:
        """None if the question does not arise, as with no prices."""
