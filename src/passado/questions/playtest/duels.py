"""Whole fights, one against one, as the evaluator answers them: with best play, or under fixed tactics."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

from passado.core.enumerator import Enumerator
from passado.core.fighter import Fighter
from passado.core.game import AnyGame
from passado.core.input.phrases import Phrase
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.core.state import Standing
from passado.engine.cache import remembered
from passado.engine.estimate import Estimate, compare, estimate
from passado.engine.progress import COMPILING, Progress, Pulse
from passado.engine.scenario import BEST, GREEDY, Scenario
from passado.files.arguments import options
from passado.files.encounters import Encounter
from passado.questions.playtest.fields import OptionFields
from passado.questions.playtest.results import Check
from passado.questions.playtest.tracing import traced
from passado.questions.terms import make_scenario

if TYPE_CHECKING:
    from passado.engine.evaluator import DuelEvaluator

SEED = 1
"""The evaluator's own. All fights meet the same dice, so little of a difference between two is luck."""
SCREENING_FIGHTS, OPENING_FIGHTS = 1000, 20_000
FEW_FIGHTS = 200
"""Enough to see whether a change comes into a fight at all."""
MOST_STEPS = 100_000
"""Past so many chances the enumerator starts afresh, so that memory does not grow with the builds tried."""


class Fought(NamedTuple):
    """For the first fighter."""

    win: Estimate
    loss: Estimate
    rounds: float
    settled: bool

    @property
    def score(self) -> float:
        """A draw counts half."""
        return (1 + self.win.value - self.loss.value) / 2


class Opening(NamedTuple):
    """The first fighter's first move, and what they win with it if both play their best afterwards."""

    action: Phrase
    win: Estimate


class Openings(NamedTuple):
    """The best first move of some sort, and the best of any other."""

    own: Opening
    other: Opening
    lead: Estimate
    settled: bool


@dataclass(frozen=True)
class Bout:
    a: Fighter
    b: Fighter
    rules: HouseRules
    terms: OptionFields = OptionFields(duel="searched")  # noqa: RUF009
    opener: Phrase | None = None
    """What the first fighter does whenever they can, in place of their tactic. It is for screening alone."""

    def scripted(self, mine: str, theirs: str, fights: int = SCREENING_FIGHTS) -> Self:
        changes = {"duel": "simulated", "tactics": mine, "foe_tactics": theirs, "fights": fights}
        return replace(self, terms=self.terms.model_copy(update=changes))

    @property
    def tactics(self) -> dict[str, str]:
        usual = GREEDY if self.terms.duel == "simulated" else BEST
        return {"a": self.terms.tactics or usual, "b": self.terms.foe_tactics or usual}

    def scenario(self) -> Scenario:
        terms, pair = self.terms, Encounter.between(self.a, self.b).at(self.terms.distance)
        return make_scenario(pair, self.rules, tactics=self.tactics, only=terms.only, also=terms.also)

    def check(self, figure: str, win: Estimate, settled: bool, key: str = "win.a", *more: str) -> Check:
        terms, distance = self.terms, self.terms.distance
        fixed = [f"{side}={tactic}" for side, tactic in self.tactics.items() if tactic != BEST]
        verb, *how = {
            "solved": ("duel", "--method", "exact"),
            "searched": ("duel", "--method", "search"),
            "simulated": ("simulate", "--fights", str(terms.fights), "--seed", str(SEED)),
        }[str(terms.duel)]
        how += [part for order in fixed for part in ("--tactics", order)]
        how += options(only=terms.only, also=terms.also, distance=None if distance is None else str(distance))
        return Check.of(
            figure, f"{terms.duel} duel", verb, (self.a, self.b), [*how, *more], self.rules, key, win, settled
        )


class Duels:
    """One process's fights share the chances of their dice, for as long as their rules are the same."""

    def __init__(self, progress: Progress, pulse: Pulse) -> None:
        self.progress, self.pulse = progress, pulse
        self._shared: tuple[HouseRules, AnyGame, Enumerator] | None = None

    def fight(self, bout: Bout) -> Fought:
        if bout.terms.duel == "simulated":
            return self._fought(bout)
        return remembered(Fought, bout.scenario(), bout.terms.duel, lambda: self._fought(bout))

    def settings_read(self, bout: Bout) -> set[str]:
        """One that its fights never read cannot bear on them."""
        game, read = traced(make_game(bout.a.game, bout.rules))
        self._shared = bout.rules, game, Enumerator()
        self._fought(bout)
        self._shared = None
        return read

    def spared(self, bout: Bout) -> Estimate:
        """The share of fights that the first fighter wins with the other left alive."""

        evaluator, fights = self._evaluator(bout), bout.terms.fights
        rollouts, trial = evaluator.arena.rollouts, evaluator.trial()
        (played,) = rollouts.play([trial], range(fights), SEED, self.pulse)
        beaten = (rollouts.fighter(1, row) for row in played.fighters[played.winners == 0, 1].tolist())
        alive = sum(evaluator.scenario.game.standing(view.form) < Standing.DEAD for view, _ in beaten)
        return estimate(alive, alive, fights)

    def first_moves(self, bout: Bout) -> list[Phrase]:
        """The best first."""
        evaluator = self._evaluator(bout)
        return [option.decision.action for option in evaluator.options(evaluator.first_turns()[0])]

    def openings(self, bout: Bout, *tests: Callable[[Phrase], bool]) -> Openings | None:
        """The best first move that passes each of two tests. None if there is none for either."""

        evaluator = self._evaluator(bout)
        turn, phrases = evaluator.first_turns()[0], evaluator.model.phrases.listed
        actions = {evaluator.trial(turn, move): phrases[move.action] for move in evaluator.openings(turn)}
        sorts = [[trial for trial in actions if test(actions[trial])] for test in tests]
        if not all(sorts):
            return None
        bests = [evaluator.ranked(trials, 0, evaluator.budget.most_fights)[0] for trials in sorts]
        samples = evaluator.samples.of(bests, OPENING_FIGHTS)
        one, other = (Opening(actions[t], s.outlook().win[0]) for t, s in zip(bests, samples, strict=True))
        return Openings(one, other, compare(*(sample.wins(0) for sample in samples)), evaluator.is_settled)

    def _fought(self, bout: Bout) -> Fought:
        from passado.engine.policy.habits import Habit
        from passado.engine.rollout.rollouts import Agent, Trial

        evaluator = self._evaluator(bout)
        if bout.terms.duel == "simulated":
            mine, theirs = evaluator.agents()
            mine = Agent(evaluator.arena.script(Habit(opener=bout.opener))) if bout.opener else mine
            (sample,) = evaluator.samples.of(
                [Trial(evaluator.scenario.start, (mine, theirs))], bout.terms.fights
            )
        outlook = sample.outlook() if bout.terms.duel == "simulated" else evaluator.value()
        return Fought(outlook.win[0], outlook.win[1], outlook.rounds, evaluator.is_settled)

    def _evaluator(self, bout: Bout) -> "DuelEvaluator":
        # Numba takes a while to import, and neither bad input nor single attacks need wait for it.
        from passado.engine.evaluator import DuelEvaluator, evaluator_for

        def report(stage: str, done: float) -> None:
            return self.progress(stage, done) if stage == COMPILING else self.pulse()

        self.pulse()
        scenario = bout.scenario()
        if not (shared := self._shared) or shared[0] != bout.rules or len(shared[2]) > MOST_STEPS:
            shared = self._shared = bout.rules, scenario.game, Enumerator()
        # An enumerator knows a game by its identity, so an equal one would share nothing.
        _, vars(scenario)["game"], enumerator = shared
        method = None if bout.terms.duel == "solved" else "search"
        evaluator = evaluator_for(scenario, method, progress=report, enumerator=enumerator)
        assert isinstance(evaluator, DuelEvaluator)
        return evaluator
