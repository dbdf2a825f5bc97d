"""A duel's best play as a plan for each side, and what that plan wins as it is written.

A plan is fitted to the search's values at the decisions of some fights. It is then played, and fitted again
to where its own play went as well (DAgger; Ross, Gordon and Bagnell, 2011).
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from passado.engine.estimate import GROWTH, Estimate, compare
from passado.engine.evaluator.duel import DuelEvaluator
from passado.engine.model.model import PASSING
from passado.engine.policy.learning import Case, learn
from passado.engine.policy.plans import Observer, Plan, Planned, Rule
from passado.engine.policy.script import QUARTERS
from passado.engine.rollout.decisions import Logged, decisions_of
from passado.engine.rollout.rollouts import Agent, Trial
from passado.engine.search.guide import Guide

WATCHED = 80
"""How many fights are watched for each fitting."""
MOST_ACTIONS, MOST_DEFENCES = 8, 2
"""The most steps in a plan: of actions, and of defences against each attacking verb."""
WORTH_SAYING = 0.004
"""The lead that a step must save in a fight."""
UNUSUAL = (0.01, 0.002, 0.03, 0.005)
"""What each fitting adds to the cost of anything that best play would not do. One wrong turn may cost next to
nothing, but a plan takes it every time."""
UNTRIED = 0.03
"""What an action is taken to cost, beyond the worst known, where the search saw no reason to try it."""
NEAR_ENOUGH = 0.015
"""A plan whose chance of winning is within this of best play's is not fitted again."""
TOO_FAR, MOST_CHANGES = 0.025, 5
"""A plan that is further than `TOO_FAR` behind best play has single steps changed, a few at most."""
COPYING = 0.1
"""With this in the place of `UNUSUAL`, a plan copies best play whatever the values say."""


class MeasuredPlan(NamedTuple):
    """A plan, and how it fares when it is played as written."""

    plan: Plan
    win: Estimate
    used: Mapping[Rule, Mapping[int, float]]
    """For each step: each phrase that it came to in play, with how often a fight has it."""
    trial: Trial


def plans(evaluator: DuelEvaluator) -> list[MeasuredPlan]:
    """Each side's plan; none if the fight is over. If a plan beats the search's play, the search goes on."""
    while True:
        own = evaluator.trial()
        if not evaluator.guide:
            return []
        with evaluator.stages.of("Writing the plans"):
            planner = _Planner(evaluator, evaluator.guide, own)
            written = [planner.plan(side) for side in (0, 1)]
        if not any(evaluator.learns_from(plan.trial, side) for side, plan in enumerate(written)):
            return written


class _Planner:
    def __init__(self, evaluator: DuelEvaluator, guide: Guide, own: Trial) -> None:
        self._samples, self._fights = evaluator.samples, evaluator.budget.most_fights
        self._clearly_best = evaluator.clearly_best
        self._model, self._blows = evaluator.model, evaluator.arena.blows
        self._rollouts = evaluator.arena.rollouts
        self._spenders, self._leads, self._own = guide.spenders, cache(guide.leads), own
        self._is_possible = cache(self._possible)
        self._observer, self._watched = Observer(self._blows), decisions_of(self._rollouts, own, WATCHED)
        self._drops = Counter(self._drop(logged.action) for logged in self._watched)
        usual = cache(lambda action: self._drops[self._drop(action)])
        self._script = cache(lambda plan: Planned(self._blows, self._observer, plan, self._spenders, usual))

    def plan(self, side: int) -> MeasuredPlan:
        gains, watched = dict[Plan, float](), self._watched
        for unusual in UNUSUAL:
            if (plan := self._fitted(side, watched, unusual, 1 / (WATCHED * (1 + len(gains))))) not in gains:
                gains[plan] = self._gain(side, plan)
                if gains[plan] > -NEAR_ENOUGH:
                    break
                watched = watched + decisions_of(self._rollouts, self._trial(side, plan), WATCHED)
        used = self._uses(side, plan := self._mended(side, sorted(gains, key=lambda plan: -gains[plan])))
        if unsaid := [rule for rule in used if rule not in (*plan.actions, *plan.defences)]:
            used = self._uses(side, plan := plan._replace(actions=(*plan.actions, *unsaid)))
        trial = self._trial(side, plan := Plan(*(tuple(r for r in rules if r in used) for rules in plan)))
        return MeasuredPlan(plan, self._samples.of([trial], self._fights)[0].outlook().win[side], used, trial)

    def _gain(self, side: int, plan: Plan) -> float:
        """The plan's chance of winning, less that of best play."""
        played = self._samples.of([self._trial(side, plan), self._own], self._fights // GROWTH)
        return compare(*(sample.wins(side) for sample in played)).value

    def _mended(self, side: int, fitted: Sequence[Plan]) -> Plan:
        """The values can misjudge a step that a plan takes every time, so changes are tried in play.

        The first plan is changed, with steps from the others and from one that simply copies best play.
        """
        plan, fights = fitted[0], self._fights // GROWTH
        if self._gain(side, plan) > -TOO_FAR:
            return plan
        copy = self._fitted(side, self._watched, COPYING, 1 / WATCHED, 2 * MOST_ACTIONS)
        spare = dict.fromkeys(rule for other in (copy, *fitted) for rule in other.actions)
        for _ in range(MOST_CHANGES):
            trials = {self._trial(side, other): other for other in (plan, *_changes(plan, spare))}
            # Most changes bear on few fights, so a short first stage would drop them by chance.
            before, plan = plan, trials[self._clearly_best([*trials], side, fights, first=fights // 6)]
            if plan == before or self._gain(side, plan) > -TOO_FAR:
                break
        return plan

    def _drop(self, action: int) -> tuple[object, ...]:
        """An action's verb and item, and what is dropped to take it."""
        return *self._model.phrases.listed[action][:2], *self._blows.drops(action)

    def _trial(self, side: int, plan: Plan) -> Trial:
        planned, (a, b) = Agent(self._script(plan)), self._own.agents
        return self._own._replace(agents=(a, planned) if side else (planned, b))

    def _fitted(
        self, side: int, watched: list[Logged], unusual: float, weight: float, most: int = MOST_ACTIONS
    ) -> Plan:
        counts = Counter(logged._replace(result=0, defence=0) for logged in watched)
        mine = {logged: self._action_leads(logged) for logged in counts if logged.slot == side}
        best = {max(leads, key=leads.__getitem__) for leads in mine.values()}
        best |= {self._spenders.get(action, action) for action in best}
        # Ties go by this order, and a phrase's number depends on what else has been asked of the model.
        played = sorted(best, key=lambda action: str(self._model.phrases.listed[action]))
        cases = [
            self._action_case(at, leads, played, unusual, counts[at] * weight) for at, leads in mine.items()
        ]
        by_attack: defaultdict[str, list[Case]] = defaultdict(list)
        for logged in (logged for logged in counts if logged.slot != side):
            if len(replies := self._leads(logged.node, logged.cell).get(logged.action, (0, {}))[1]) > 1:
                verb = self._model.phrases.listed[logged.action].verb
                by_attack[verb].append(self._defence_case(logged, replies, unusual, counts[logged] * weight))
        defences = (
            rule._replace(against=verb)
            for verb, attacks in by_attack.items()
            for rule in learn(attacks, WORTH_SAYING, MOST_DEFENCES)
        )
        penniless = (at._replace(points=0) for at in mine if at.action)
        spending = {*self._spenders, *(at.action for at in penniless if not self._can_take(at, at.action))}
        rules = learn(cases, WORTH_SAYING, most, spending) if cases else []
        actions = (rule._replace(phrase=abs(rule.phrase), needs_points=rule.phrase < 0) for rule in rules)
        return Plan(tuple(actions), tuple(defences))

    def _action_leads(self, logged: Logged) -> dict[int, float]:
        """The lead after each legal action that the search tried here, with its drops left out."""
        blows = self._blows
        tried = sorted(self._leads(logged.node, logged.cell).items(), key=lambda pair: pair[1][0])
        leads = {
            blows.dropless(a): lead for a, (lead, _) in tried if logged.points or a not in self._spenders
        }
        legal = {a: lead for a, lead in leads.items() if a == PASSING or self._can_take(logged, a)}
        return legal or {PASSING: 0.0}

    def _can_take(self, logged: Logged, action: int) -> bool:
        """Whether the action could be taken, if need be unboosted. Some cost points by themselves."""
        return self._is_possible(*self._views(logged), self._spenders.get(action, action), logged.points > 0)

    def _possible(self, me: int, foe: int, action: int, has_points: bool) -> bool:
        way = self._blows.adapted(me, foe, action).value
        return bool(way) and (has_points or not self._model.cost(me, foe, way)[0])

    def _action_case(
        self, logged: Logged, leads: dict[int, float], played: Collection[int], unusual: float, weight: float
    ) -> Case:
        (me, foe), losses = self._views(logged), _losses(leads, unusual)
        untried, legal = UNTRIED + max(losses.values()), dict[int, float]()
        for action in played:
            if action != PASSING and self._can_take(logged, action):
                plain = self._spenders.get(action, action)
                # Points that the search did not try are taken to be wasted.
                wasted = unusual * bool(logged.points and action != plain)
                legal[action] = losses.get(action, losses.get(plain, untried) + wasted)
        # A negative number stands for a phrase that is taken only while there are points.
        legal |= {
            -action: loss for action, loss in legal.items() if logged.points and action in self._spenders
        }
        idle = losses.get(PASSING, untried)
        if PASSING in played and legal and not self._model.must_press(me, foe):
            legal[PASSING] = idle + unusual * (
                not idle and not self._model.game.is_idle(self._model.views[me])
            )
        return Case(
            self._observer.facts(me, foe, logged.points, self._quarters(logged)),
            legal,
            idle + WORTH_SAYING * bool(logged.action),
            weight,
        )

    def _defence_case(self, logged: Logged, replies: dict[int, float], unusual: float, weight: float) -> Case:
        (attacker, me), points = self._views(logged), logged.targets_points
        losses = _losses(
            {d: -lead for d, lead in replies.items() if points or d not in self._spenders}, unusual
        )
        usual = max(loss for defence, loss in losses.items() if defence not in self._spenders)
        losses |= {d: losses[self._spenders[d]] for d in replies if d not in losses}
        return Case(self._observer.standing(me, attacker), losses, usual, weight)

    def _uses(self, side: int, plan: Plan) -> dict[Rule, dict[int, float]]:
        fights, script = 3 * WATCHED, self._script(plan)
        used: defaultdict[Rule, dict[int, float]] = defaultdict(dict)
        watched = decisions_of(self._rollouts, self._trial(side, plan), fights)
        for logged, count in Counter(logged._replace(result=0, cell=0) for logged in watched).items():
            if logged.slot == side:
                taken, ways = (
                    logged.action,
                    script.steps(*self._views(logged), logged.points, self._quarters(logged)),
                )
            elif logged.action:
                taken, ways = (
                    logged.defence,
                    script.defences(*self._views(logged), logged.action, logged.targets_points),
                )
            else:
                continue
            if rule := next((rule for rule, phrase in ways if phrase == taken), None):
                used[rule][taken] = used[rule].get(taken, 0) + count / fights
        return used

    def _views(self, logged: Logged) -> tuple[int, int]:
        me, foe, _ = self._rollouts.tables.facing(logged.view, logged.targets_view, logged.gap, 0)
        return self._blows.unhurt(me), self._blows.unhurt(foe)

    def _quarters(self, logged: Logged) -> tuple[int, int]:
        """How many quarters of their HP the mover and the target have left, rounded up."""
        gauges = map(self._model.health, (logged.body, logged.targets_body))
        mine, theirs = (-(-QUARTERS * gauge.left // max(1, gauge.most)) for gauge in gauges)
        return mine, theirs


def _changes(plan: Plan, spare: Collection[Rule]) -> Iterator[Plan]:
    """Each plan that is one change away: a step left out, a step loosened, or a spare step put in."""
    steps = plan.actions
    for place, rule in enumerate(steps):
        loosened = rule._replace(when=tuple(fact for fact in rule.when if fact.is_occasion))
        for middle in (), (loosened,):
            yield plan._replace(actions=(*steps[:place], *middle, *steps[place + 1 :]))
    everyday = [place for place, rule in enumerate(steps) if not rule.when]
    for rule in spare:
        for place in () if rule in steps else (0,) if rule.when else {*everyday[:2], len(steps)}:
            yield plan._replace(actions=(*steps[:place], rule, *steps[place:]))


def _losses(leads: dict[int, float], unusual: float) -> dict[int, float]:
    best = max(leads.values())
    return {phrase: best - lead + unusual * (lead < best - 1e-4) for phrase, lead in leads.items()}
