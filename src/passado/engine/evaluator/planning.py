"""A duel's best play as a plan for each side, and what that plan wins as it is written.

A plan is fitted to the search's values at the decisions of some fights. It is then played, and fitted again to
where its own play went as well (DAgger; Ross, Gordon and Bagnell, 2011).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from passado.engine.estimate import GROWTH, Estimate, compare
from passado.engine.evaluator.searched import SearchEvaluator
from passado.engine.model.model import PASSING
from passado.engine.policy.learning import Case, learn
from passado.engine.policy.plans import Facts, Observer, Plan, Planned, Rule, applies
from passado.engine.policy.script import QUARTERS
from passado.engine.rollout.decisions import Logged, decisions_of
from passado.engine.rollout.rollouts import Orders, Trial

WATCHED = 80
"""Fights, for each fitting."""
MOST_ACTIONS, MOST_DEFENCES = 8, 3
"""The second is against each sort of attack."""
WORTH_SAYING = 0.004
"""The lead that a step must save in a fight."""
UNUSUAL = (0.01, 0.03, 0.003)
"""What each fitting adds to the cost of anything that best play would not do. One wrong turn may cost next to
nothing, but a plan takes it every time."""
UNTRIED = 0.1
"""What an action is taken to cost where the search saw no reason to try it."""
NEAR_ENOUGH = 0.01
"""A plan that wins no less than this much under best play is not fitted again."""


class Written(NamedTuple):
    plan: Plan
    win: Estimate
    used: dict[Rule, float]
    """How often each step is taken in a fight."""
    trial: Trial


class Planner:
    def __init__(self, evaluator: SearchEvaluator) -> None:
        self._evaluator, self._arena, self._model = evaluator, evaluator.arena, evaluator.model
        self._observer = Observer(self._arena.blows)

    def plans(self) -> list[Written]:
        """By side; none if the fight is over. A plan that beats the search's play sends it on searching."""
        evaluator = self._evaluator
        while True:
            own = Trial(evaluator.scenario.start, evaluator.orders())
            if not evaluator.guide:
                return []
            with evaluator.stages.of("Writing the plans"):
                watched = decisions_of(self._arena.rollouts, own, WATCHED)
                plans = [self._plan(side, own, watched) for side in (0, 1)]
            if not any(evaluator.is_beaten_by(written.trial, side) for side, written in enumerate(plans)):
                return plans

    def _plan(self, side: int, own: Trial, watched: list[Logged]) -> Written:
        samples, fights = self._evaluator.samples, self._evaluator.budget.most_fights
        tried: dict[Plan, tuple[float, Trial]] = {}
        for number, unusual in enumerate(UNUSUAL, 1):
            if (plan := self._fitted(side, watched, unusual, 1 / (WATCHED * number))) not in tried:
                trial = self._trial(own, side, plan)
                gain = compare(*(sample.wins(side) for sample in samples.of([trial, own], fights // GROWTH)))
                tried[plan] = gain.value, trial
            if tried[plan][0] > -NEAR_ENOUGH:
                break
            watched = watched + decisions_of(self._arena.rollouts, tried[plan][1], WATCHED)
        plan = max(tried, key=lambda plan: tried[plan][0])
        trial = tried[plan][1]
        used = self._uses(side, plan, trial)
        if len(used) < sum(map(len, plan)):
            plan = Plan(*(tuple(rule for rule in rules if rule in used) for rules in plan))
            trial = self._trial(own, side, plan)
        return Written(plan, samples.of([trial], fights)[0].outlook().win[side], used, trial)

    def _trial(self, own: Trial, side: int, plan: Plan) -> Trial:
        planned = Orders(Planned(self._arena.blows, self._observer, plan))
        return own._replace(orders=(own.orders[0], planned) if side else (planned, own.orders[1]))

    def _fitted(self, side: int, watched: list[Logged], unusual: float, weight: float) -> Plan:
        guide = self._evaluator.guide
        assert guide
        counts = Counter(logged._replace(result=0, defence=0) for logged in watched)
        mine = {logged: count for logged, count in counts.items() if logged.slot == side}
        leads = {logged: guide.leads(logged.node, logged.cell) for logged in counts}
        played = {max(leads[logged], key=lambda a: leads[logged][a][0], default=PASSING) for logged in mine}
        cases = [
            self._action_case(
                logged, {a: lead for a, (lead, _) in leads[logged].items()}, played, unusual, count * weight
            )
            for logged, count in mine.items()
        ]
        by_attack: defaultdict[str, list[Case]] = defaultdict(list)
        for logged, count in counts.items():
            if logged.slot != side and len(answers := leads[logged].get(logged.action, (0, {}))[1]) > 1:
                verb = self._model.phrases.listed[logged.action].verb
                by_attack[verb].append(self._defence_case(logged, answers, unusual, count * weight))
        defences = (
            rule._replace(against=verb)
            for verb, attacks in by_attack.items()
            for rule in learn(attacks, guide.plain, WORTH_SAYING, MOST_DEFENCES)
        )
        return Plan(
            tuple(learn(cases, guide.plain, WORTH_SAYING, MOST_ACTIONS)) if cases else (), tuple(defences)
        )

    def _action_case(
        self, logged: Logged, leads: dict[int, float], played: set[int], unusual: float, weight: float
    ) -> Case:
        model, (me, foe) = self._model, self._views(logged)
        legal = [
            action
            for action in {*played, PASSING}
            if action == PASSING
            or (model.is_legal(me, foe, action) and model.cost(me, foe, action)[0] <= logged.points)
        ]
        leads = {action: lead for action, lead in (leads or {PASSING: 0.0}).items() if action in legal} or {
            PASSING: 0.0
        }
        losses = _losses(leads, unusual)
        losses = {action: losses.get(action, UNTRIED) for action in sorted(legal)}
        if model.must_press(me, foe):
            del losses[PASSING]
        return Case(
            self._facts(logged),
            losses,
            losses.get(PASSING, UNTRIED) + WORTH_SAYING * bool(logged.action),
            weight,
        )

    def _defence_case(self, logged: Logged, answers: dict[int, float], unusual: float, weight: float) -> Case:
        model, (attacker, me), guide = self._model, self._views(logged), self._evaluator.guide
        assert guide
        leads = {
            defence: -lead
            for defence, lead in answers.items()
            if defence not in guide.plain
            or model.cost(attacker, me, logged.action, defence)[1] <= logged.targets_points
        }
        losses = _losses(leads, unusual)
        facts = self._observer.standing(*map(self._arena.blows.unhurt, (me, attacker)))
        return Case(
            facts, losses, max(loss for defence, loss in losses.items() if defence not in guide.plain), weight
        )

    def _uses(self, side: int, plan: Plan, trial: Trial) -> dict[Rule, float]:
        fights, used, blows = 3 * WATCHED, Counter[Rule](), self._arena.blows
        for logged, count in Counter(decisions_of(self._arena.rollouts, trial, fights)).items():
            rules: Iterable[Rule]
            if logged.slot == side:
                rules = (
                    r
                    for r in plan.actions
                    if r.phrase == logged.action and applies(r, self._facts(logged), logged.points)
                )
            else:
                facts = self._observer.standing(*map(blows.unhurt, self._views(logged)[::-1]))
                taken = (
                    r
                    for r in plan.defences
                    if r.phrase == logged.defence and applies(r, facts, logged.targets_points)
                )
                rules = (
                    rule for rule in taken if rule.against == self._model.phrases.listed[logged.action].verb
                )
            for rule in list(rules)[:1]:
                used[rule] += count
        return {rule: count / fights for rule, count in used.items()}

    def _views(self, logged: Logged) -> tuple[int, int]:
        return self._arena.rollouts.tables.facing(logged.view, logged.targets_view, logged.gap, 0)[:2]

    def _facts(self, logged: Logged) -> Facts:
        gauges = map(self._model.health, (logged.body, logged.targets_body))
        mine, theirs = (-(-QUARTERS * gauge.left // max(1, gauge.most)) for gauge in gauges)
        standing = self._observer.standing(*map(self._arena.blows.unhurt, self._views(logged)))
        return standing | self._observer.health((logged.slot, logged.target), (mine, theirs))


def _losses(leads: dict[int, float], unusual: float) -> dict[int, float]:
    best = max(leads.values())
    return {phrase: best - lead + unusual * (lead < best - 1e-4) for phrase, lead in leads.items()}
