"""What a designer would want to change. Each problem rests on one figure, from duels with best play."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import NamedTuple

from passado.core.fighter import Fighter
from passado.core.input.phrases import Phrase, read_phrase
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.questions.playtest import words
from passado.questions.playtest.attacks import Attacks, special_words
from passado.questions.playtest.duels import Bout, Duels
from passado.questions.playtest.fields import OptionFields
from passado.questions.playtest.results import Check
from passado.questions.playtest.table import attack_cell
from passado.questions.playtest.tracing import traced

LOPSIDED = 2 / 3
"""The share of a duel from which a purchase or a trick is a problem."""
FAIR, MENDED = 0.6, 0.63
"""A fix aims to bring it down to the first, and must bring it under the second."""
BEHIND = 0.02
"""An option is a problem if opening with it costs this much win chance, even where it comes nearest."""
_LEAST_EASING = 0.03


class Shown(NamedTuple):
    """A problem's figure, under some rules."""

    win: float
    is_problem: bool
    is_mended: bool
    said: str
    """In a sentence."""
    checks: tuple[Check, ...]
    beside: str = ""
    """What it is measured by, if that is not an even chance."""

    @property
    def figure(self) -> str:
        return words.chance(self.win) + self.beside


class Problem(ABC):
    title: str

    @abstractmethod
    def shown(self, rules: HouseRules, duels: Duels) -> Shown | None:
        """None if whole fights cannot show it."""

    @abstractmethod
    def screened(self, rules: HouseRules, duels: Duels) -> float:
        """A cheap sign of how bad it is, for choosing which fixes to try. It is never printed."""

    @abstractmethod
    def enough(self, screened: float, win: float) -> float:
        """How low that sign should fall, from where it and the problem's figure now stand."""

    @abstractmethod
    def suspects(self, rules: HouseRules, duels: Duels) -> tuple[set[str], set[str]]:
        """The settings that bear on it; and those that bear on fighters who have no part in it."""

    def bystanders(self, rules: HouseRules, duels: Duels) -> object:
        """How things go for those fighters. A fix must leave that as it was."""
        return None


class Found(NamedTuple):
    problem: Problem
    shown: Shown
    rules: HouseRules

    @property
    def weight(self) -> float:
        """What decides fights comes before what is merely never worth doing."""
        return self.shown.win if isinstance(self.problem, Lopsided) else 0.0


@dataclass(frozen=True)
class Lopsided(Problem):
    """A purchase that everyone must have, or a trick that decides fights. The first fighter has it."""

    title: str
    story: str
    """With a place for the figure."""
    duel: Bout
    scripted: Bout
    without: Bout
    """A scripted fight in which it has no part."""

    def shown(self, rules: HouseRules, duels: Duels) -> Shown:
        fought = duels.fight(bout := replace(self.duel, rules=rules))
        win, briefly = fought.win, words.chance(fought.win.value)
        said = self.story.replace("{}", briefly, 1)
        is_mended = 1 - LOPSIDED < fought.score < MENDED
        check = bout.check(f"{bout.a.name} won {briefly}", win, fought.settled)
        return Shown(win.value, win.value - win.margin >= LOPSIDED, is_mended, said, (check,))

    def screened(self, rules: HouseRules, duels: Duels) -> float:
        return duels.fight(replace(self.scripted, rules=rules)).score

    def enough(self, screened: float, win: float) -> float:
        """The scripts' lead should shrink in the same proportion as best play's has to."""
        return screened - max(_LEAST_EASING, (screened - 0.5) * (win - FAIR) / (win - 0.5))

    def suspects(self, rules: HouseRules, duels: Duels) -> tuple[set[str], set[str]]:
        own = duels.settings_read(replace(self.scripted, rules=rules))
        return own, duels.settings_read(replace(self.without, rules=rules))

    def bystanders(self, rules: HouseRules, duels: Duels) -> object:
        return duels.fight(replace(self.without, rules=rules))


@dataclass(frozen=True)
class DeadOption(Problem):
    """An option that nobody should take. It is tried between two copies of the fighter whom it suits best."""

    title: str
    option: OptionFields
    twin: Fighter
    where: str
    """It came nearest there."""

    def shown(self, rules: HouseRules, duels: Duels) -> Shown | None:
        game, bout = make_game(self.twin.game), Bout(self.twin, self.twin, rules)
        typed = [read_phrase(phrase, game.verbs) for phrase in self.option.do]
        aimed = {verb.name for verb in game.verbs if verb.targeted}
        special = {word for phrase in typed for word in special_words(game, phrase)}

        def fits(action: Phrase) -> bool:
            alike = (p for p in typed if special_words(game, p) == special_words(game, action))
            return any(p.verb == action.verb and set(p.words) <= set(action.words) for p in alike)

        def is_rival(action: Phrase) -> bool:
            """A move with no target may be free, and be followed by the option itself."""
            return action.verb in aimed and not (fits(action) or any(map(action.get, special)))

        if (openings := duels.openings(bout, fits, is_rival)) is None:
            return None
        own, other, lead, settled = openings
        instead = words.attack(words.trick(game, other.action))
        beside = f", while opening with {instead} won {words.chance(other.win.value)}"
        said = (
            f"It never did the most damage{f', and came nearest {self.where}' * bool(self.where)}. "
            f"{'Even there, going' if self.where else 'Going'} first against a twin, "
            f"opening with it won {words.chance(own.win.value)}{beside}."
        )
        told = {f'opening with "{action}": {words.chance(win.value)}': win for action, win in (own, other)}
        checks = tuple(
            bout.check(said, win, settled, "options", "--first", "a") for said, win in told.items()
        )
        is_problem = -lead.value > max(BEHIND, lead.margin)
        return Shown(own.win.value, is_problem, lead.value >= 0, said, checks, beside)

    def screened(self, rules: HouseRules, duels: Duels) -> float:
        exchanges = Attacks(make_game(self.twin.game, rules)).of(self.twin, self.twin)
        cell = attack_cell(exchanges, self.option, (None,))
        return (cell.rest_of_menu or 0) - cell.score

    def enough(self, screened: float, win: float) -> float:
        return 0.0

    def suspects(self, rules: HouseRules, duels: Duels) -> tuple[set[str], set[str]]:
        """Only those that no rival attack reads, since any other would change far more than this option."""
        (game, own), (other_game, others) = (traced(make_game(self.twin.game, rules)) for _ in range(2))
        mine, theirs = (Attacks(each).of(self.twin, self.twin) for each in (game, other_game))
        actions = mine.meant(self.option.do)
        mine.best(actions, (None,))
        theirs.best(theirs.rivals(actions), (None,))
        return own - others, set()
