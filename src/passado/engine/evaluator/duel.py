"""A duel's evaluator: play follows the search's values, and rivals check that it is the best."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from passado.core.position import Position
from passado.engine.arena import Arena
from passado.engine.budget import Budget
from passado.engine.estimate import GROWTH, compare
from passado.engine.evaluator.base import FINALISTS, Evaluator
from passado.engine.model.model import PASSING
from passado.engine.policy.styles import styles
from passado.engine.progress import Progress
from passado.engine.rollout.decisions import decisions_of, exits_of, position_of
from passado.engine.rollout.rollouts import Agent, Foes, Opening, Trial
from passado.engine.rollout.samples import Outlook
from passado.engine.search.growth import Search
from passado.engine.search.guide import Guide

BETWEEN_EARLY_FIGURES = 3
"""Iterations of the search between one early figure and the next."""
EARLY_FIGHTS = 100
RIVALS_FIGHTS = 20
"""How many fights are watched to see where a winning rival's play goes."""


class DuelEvaluator(Evaluator):
    """A rival is any other way to play that is tried against `guide`, the search's policy."""

    def __init__(self, arena: Arena, budget: Budget, progress: Progress) -> None:
        super().__init__(arena, budget, progress)
        self.early: Callable[[Outlook], None] | None = None
        """Called now and then during a search, with what the search's policy wins so far."""
        self.guide: Guide | None = None
        self._rematches, self._last_looks = budget.rematches, budget.last_looks

    @property
    def positions(self) -> int:
        """How many positions have values of their own."""
        return self.guide.positions if self.guide else 0

    def first_turns(self) -> list[Position]:
        """The start with each side's turn first; or the start alone, if the order of turns is known."""
        start = self.scenario.start
        return [start] if start.clock.order else [start.led_by(self.scenario.game, side) for side in (0, 1)]

    def agents(self) -> tuple[Agent, ...]:
        if self.guide is None and self._needs_search:
            self.study([self.scenario.start, *self.first_turns()])
            while self._searched_on(self._rivals()):
                pass
        roles, guide = self.scenario.roles, self.guide or self.arena.greedy
        return tuple(
            Agent(guide if role.is_smart else self.arena.ordered_policy(role), morale=role.morale)
            for role in roles
        )

    def study(self, positions: Sequence[Position], most_iterations: int | None = None) -> None:
        """Search on, so that play is also sound from these."""
        with self.stages.of("Searching"):
            guides = self._search.grow(positions, self._exits, self.stages.pulse)
            for number, guide in enumerate(islice(guides, most_iterations)):
                self.guide, self.stages.done = guide, number / self.budget.iterations
                self.samples.clear()  # each keeps its guide, and with it a large table
                if self.early and number % BETWEEN_EARLY_FIGURES == 1:
                    self.early(self.samples.of([self.trial()], EARLY_FIGHTS)[0].outlook())
        self.is_settled = self._search.is_settled

    def _exits(self, numbers: range) -> list[Position]:
        return exits_of(self.arena.rollouts, self.trial(), numbers)

    def try_first_moves(self) -> None:
        """Search on along any first move that beats the policy's own.

        Such a move has usually met a poor answer. That spoils its figure and seldom the duel's, so only
        a question that shows the moves needs this.
        """
        self.agents()
        while self.guide and self._searched_on(self._rivals(first_moves=True)):
            pass

    def learns_from(self, rival: Trial, side: int) -> bool:
        """Search on along a rival's line, if it beats the policy for this side. Gives whether it did."""
        return self._searched_on(iter([(self.trial(), rival, side)]))

    def openings(self, position: Position, targets: Sequence[int] = (), foes: Foes = ()) -> list[Opening]:
        """One opening for each action, however many ways there are to free a hand for it.

        An action is also weighed with points behind it, if the search expects those to gain.
        """
        model, blows, side = self.model, self.arena.blows, position.mover
        (me, _, points), (foe, _, _) = (
            model.numbered(slot, position.fighters[slot]) for slot in (side, 1 - side)
        )
        if model.facts[me].lost or model.facts[foe].lost:
            return []
        own = model.phrases[decision.action] if (decision := self.move(position)) else PASSING
        if not (self.scenario.roles[side].is_smart and model.facts[me].acts):
            return [Opening(side, own, 1 - side)]
        leads, spenders = (self.guide.leads_at(position), self.guide.spenders) if self.guide else ({}, {})
        menu = [a for a in model.candidates(me, foe).value if blows.allowed(a)]
        boosted = [a for a in leads if a in spenders and leads[a] > leads.get(spenders[a], 1)]
        legal = [a for a in blows.among(me, foe, [*menu, *boosted]) if model.cost(me, foe, a)[0] <= points]
        distinct: dict[object, int] = {}
        for action in (own, *sorted(legal, key=lambda action: -leads.get(action, -1))):
            distinct.setdefault((blows.dropless(spenders.get(action, action)), action in spenders), action)
        # Actions that come to just the same are one option.
        by_effect = {
            a and model.exchange(me, foe, a, blows.defence(me, foe, a).value).value: a
            for a in reversed(distinct.values())
        }
        actions = [action for action in distinct.values() if action in by_effect.values()]
        actions += [PASSING] * (own != PASSING and not model.must_press(me, foe))
        return [Opening(side, action, 1 - side) for action in actions]

    @cached_property
    def _search(self) -> Search:
        """The search knows a fighter's fixed tactic, and expects best play of anyone who has none."""
        arena = self.arena
        scripts = [
            None if r.is_smart or callable(r.tactic) else arena.script(r.tactic) for r in self.scenario.roles
        ]
        return Search(arena.blows, scripts, self.budget)

    @property
    def _needs_search(self) -> bool:
        model, fighters = self.model, self.scenario.start.fighters
        is_over = any(model.has_lost(model.forms[view.form]) for view, _ in fighters)
        return not is_over and any(role.is_smart for role in self.scenario.roles)

    def _rivals(self, first_moves: bool = False) -> Iterator[tuple[Trial, Trial, int]]:
        """The policy's trial, its best rival and their side: for any first moves, then for fixed tactics."""
        agents, start, roles = self.agents(), self.scenario.start, self.scenario.roles
        if any(callable(role.tactic) for role in roles):
            return
        first, most, races = self.first_turns()[0], self.budget.most_fights // GROWTH, []
        if first_moves:
            races.append(([self.trial(first, opening) for opening in self.openings(first)], first.mover))
        for side in (side for side, role in enumerate(roles) if role.is_smart):
            fixed = (Agent(self.arena.script(style)) for style in styles(self.scenario.game))
            others = [(agents[0], rival) if side else (rival, agents[1]) for rival in fixed]
            races.append(([Trial(start, playing) for playing in (agents, *others)], side))
        for trials, side in races:
            yield trials[0], self.ranked(trials, side, most)[0], side

    def _searched_on(self, challenges: Iterator[tuple[Trial, Trial, int]]) -> bool:
        """Whether the search has gone on, because a rival clearly won or its own forecast was wrong."""
        with self.stages.of("Trying rivals"):
            winner = next((rival for own, rival, side in challenges if self._beats(rival, own, side)), None)
            winner = winner or (self.trial() if self._forecasts_wrongly() else None)
        if not winner:
            return False
        if self._rematches and self._search.has_room:
            self._rematches -= 1
            rollouts = self.arena.rollouts
            met = Counter(position_of(rollouts, at) for at in decisions_of(rollouts, winner, RIVALS_FIGHTS))
            self.study([position for position, _ in met.most_common(self.budget.studied)])
        elif self._last_looks and self._forecasts_wrongly():
            # The last iteration has most likely turned play to a line that is not open. One more opens it.
            self._last_looks -= 1
            self.study([self.scenario.start], most_iterations=1)
        else:
            self.is_settled = False
            return False
        return True

    def _forecasts_wrongly(self) -> bool:
        """Whether the search's value is far from what its play wins, as when a gun runs dry unforeseen."""
        if any(role.morale or callable(role.tactic) for role in self.scenario.roles):
            return False
        (sample,) = self.samples.of([self.trial()], self.budget.most_fights)
        return abs(sample.outlook().lead(0) - self._search.forecast) > self.budget.misjudged

    def _beats(self, rival: Trial, own: Trial, side: int) -> bool:
        if rival == own:
            return False
        for fights in self.budget.most_fights // GROWTH, self.budget.most_fights:
            gain = compare(*(sample.wins(side) for sample in self.samples.of([rival, own], fights)))
            if gain.value < max(gain.margin, self.budget.margin):
                return False
        return True

    def _in_order(self, ranked: list[Trial], side: int) -> list[Trial]:
        """The trials by their leads. Any that comes near the top on few fights has more played.

        Past the first two, only the best with each verb counts as near the top.
        """
        most, played = self.budget.most_fights, self.samples.played

        def verb(trial: Trial) -> str:
            return self.model.phrases.listed[trial.opening.action].verb if trial.opening else ""

        while True:
            ranked.sort(key=lambda trial: -round(played(trial).outlook().lead(side), 9))
            firsts = {verb(trial): trial for trial in reversed(ranked)}
            top = [
                *ranked[:2],
                *(trial for trial in ranked[2:] if firsts[verb(trial)] is trial and not trial.passes),
            ]
            wanted = zip(top, [most, *[most // GROWTH**2] * (FINALISTS - 1)], strict=False)
            if not (short := [(trial, fights) for trial, fights in wanted if played(trial).fights < fights]):
                return ranked
            for trial, fights in short:
                self.samples.of([trial], min(GROWTH * played(trial).fights, fights))
