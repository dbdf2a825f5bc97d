"""What every evaluator does: it measures positions and moves by playing its policy out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from math import ceil
from typing import ClassVar, Literal, NamedTuple

from passado.core.input.phrases import PASS, Phrase
from passado.core.line import is_move
from passado.core.position import Position
from passado.core.state import Moment
from passado.engine.arena import Arena
from passado.engine.budget import Budget
from passado.engine.compiling import Stages
from passado.engine.estimate import compare, race
from passado.engine.progress import Progress
from passado.engine.rollout import layout as x
from passado.engine.rollout.decisions import Logged
from passado.engine.rollout.rollouts import Agent, Foes, Opening, Trial
from passado.engine.rollout.samples import SEED, Floats, Outlook, Samples
from passado.engine.scenario import point_words

FIRST_LOOK = 8
"""The first batch has this many fights divided by the wanted margin. It shows how many more are needed."""
TO_SPARE = 1.02
"""A later batch is this much larger than it seems to need, so that it is seldom just short."""
FIRST_EVENTS = 4
"""How many events are logged to find the first decision of a turn that has yet to start."""
FINALISTS = 4
"""How many of the best options get more fights, however soon their race was over."""


class Decision(NamedTuple):
    action: Phrase
    target: int
    defence: Phrase | None = None
    """None where there is no choice of one."""


class Option(NamedTuple):
    """One thing that the mover can do, and how the fight goes if everyone keeps to the policy afterwards."""

    decision: Decision
    outlook: Outlook
    is_tied: bool
    """Whether it shares the first place, as far as anyone could tell."""


class Evaluator(ABC):
    """A position may be any moment of the scenario's fight."""

    method: ClassVar[Literal["exact", "search"]] = "search"

    def __init__(self, arena: Arena, budget: Budget, progress: Progress) -> None:
        self.arena, self.scenario, self.model, self.budget = arena, arena.scenario, arena.model, budget
        self.stages = Stages(progress)
        self.samples = Samples(arena.rollouts, self.stages.pulse)
        self.is_settled = True
        """False if a search ran out of budget while play still met unopened situations, or a rival won."""

    @abstractmethod
    def agents(self) -> tuple[Agent, ...]:
        """How each fighter plays, by slot. The first call may have to search for that."""

    @abstractmethod
    def openings(self, position: Position, targets: Sequence[int] = (), foes: Foes = ()) -> list[Opening]:
        """The mover's actions that are worth measuring. The first is the favourite, which wins a tie."""

    def trial(
        self, position: Position | None = None, opening: Opening | None = None, foes: Foes = ()
    ) -> Trial:
        """The policy's play, from the start unless a position is given."""
        return Trial(position or self.scenario.start, self.agents(), opening, foes)

    def value(
        self, position: Position | None = None, margin: float | None = None, foes: Foes = ()
    ) -> Outlook:
        """Fights are played until every side's chance is within the margin."""
        trial, wanted = self.trial(position, None, foes), margin or self.budget.margin
        fights = ceil(FIRST_LOOK / wanted)
        with self.stages.of("Playing it out"):
            while True:
                outlook = self.samples.of([trial], fights)[0].outlook()
                if (widest := max(share.margin for share in (*outlook.win, outlook.draw))) <= wanted:
                    return outlook
                self.stages.done = (wanted / widest) ** 2
                fights = ceil(fights * min(4, (widest / wanted) ** 2) * TO_SPARE)

    def options(self, position: Position, targets: Sequence[int] = (), foes: Foes = ()) -> list[Option]:
        """The best first. Each figure is the option's own, and those at the top have met the same dice."""
        side, untargeted = self.model.sides[position.mover], self.arena.blows.untargeted

        def preference(option: Option) -> tuple[float, ...]:
            """Among tied options: get on with the fight, keep your points, and in a duel keep your HP."""
            action, lost = option.decision.action, option.outlook.hp_lost
            is_chore = action.verb in untargeted and not is_move(action) and self.scenario.is_duel
            spends = any(action.get(word) for word in point_words(self.scenario.game, action))
            hp_lost = round(lost[side].value) if lost and self.scenario.is_duel else 0
            return (False, action == PASS, is_chore, spends, hp_lost) if option.is_tied else (True,)

        return sorted(self._weighed(position, targets, foes), key=preference)

    def _weighed(self, position: Position, targets: Sequence[int], foes: Foes) -> list[Option]:
        side = self.model.sides[position.mover]
        with self.stages.of("Weighing the options"):
            trials = [self.trial(position, move, foes) for move in self.openings(position, targets, foes)]
            ranked = self._in_order(self.ranked(trials, side, self.budget.most_fights), side)
        scores = [self.samples.played(trial).scores(side) for trial in ranked]
        behind = [compare(scores[0], other) for other in scores]
        tied = [
            gap.value <= gap.margin and len(own) == len(scores[0])
            for gap, own in zip(behind, scores, strict=True)
        ]
        return [
            Option(decision, self.samples.played(trial).outlook(), is_tied and sum(tied) > 1)
            for trial, decision, is_tied in zip(ranked, self._decisions(ranked), tied, strict=True)
            if decision
        ]

    def move(
        self, position: Position, foes: Foes = (), seed: int = SEED, opening: Opening | None = None
    ) -> Decision | None:
        """What the policy does now, or how it defends against an `opening`. None if the mover quits."""
        return self._decisions([self.trial(position, opening, foes)], seed)[0]

    def ranked(
        self, trials: Sequence[Trial], side: int, most: int, samples: Samples | None = None, first: int = 0
    ) -> list[Trial]:
        """The trials by a side's score, best first. The first one given is never dropped, and wins a tie."""

        def play(some: Sequence[Trial], fights: int) -> Mapping[Trial, Floats]:
            played = (samples or self.samples).of(some, fights)
            return {trial: sample.scores(side) for trial, sample in zip(some, played, strict=True)}

        return race(trials, play, min(most, first or self.budget.first_fights), most)

    def clearly_best(
        self, trials: Sequence[Trial], side: int, most: int, samples: Samples | None = None, first: int = 0
    ) -> Trial:
        """The first trial, unless another beats it by half a margin. Less is not worth explaining."""
        best, samples = self.ranked(trials, side, most, samples, first)[0], samples or self.samples
        gain = compare(*(samples.played(trial).scores(side) for trial in (best, trials[0])))
        return best if gain.value > gain.margin / 2 else trials[0]

    def _in_order(self, ranked: list[Trial], side: int) -> list[Trial]:
        finalists = ranked[:FINALISTS]
        scores = dict(zip(finalists, self.samples.of(finalists, self.budget.most_fights), strict=True))
        finalists.sort(key=lambda trial: -round(float(scores[trial].scores(side).mean()), 9))
        return finalists + ranked[FINALISTS:]

    def _decisions(self, trials: Sequence[Trial], seed: int = SEED) -> list[Decision | None]:
        """The mover's first decision in each trial, as the compiled loop takes it."""
        model, found = self.model, list[Decision | None]()
        # The turn may have yet to start, and whatever time does then is logged first.
        room = 1 if trials and trials[0].start.clock.moment is Moment.ACT else FIRST_EVENTS
        runs = self.arena.rollouts.play(trials, range(1), seed, logged=room, halts=True) if trials else []
        for trial, played in zip(trials, runs, strict=True):
            mover, events = trial.start.mover, played.log[0].tolist()
            first = next((Logged._make(row) for event, *row in events if event == x.DECIDED), None)
            if trial.passes:
                found.append(Decision(PASS, mover))
            elif events[0][:3] == [x.LEFT, mover, x.QUIT]:
                found.append(None)
            elif first and first.slot == mover and first.action:
                views = self.arena.rollouts.facing(trial.start, first.target)
                is_chosen = (
                    len(model.defences(*views, first.action).value) > 1
                    or model.phrases.listed[first.defence].words
                )
                phrases = model.phrases.listed[first.action], model.phrases.listed[first.defence]
                found.append(Decision(phrases[0], first.target, phrases[1] if is_chosen else None))
            else:
                found.append(Decision(PASS, mover))
        return found
