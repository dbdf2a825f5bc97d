"""A duel's answer, from its evaluator."""

from collections.abc import Callable
from dataclasses import replace

from passado.engine.budget import Budget
from passado.engine.evaluator import SearchEvaluator, evaluator_for
from passado.engine.evaluator.planning import Planner, Written
from passado.engine.progress import Progress
from passado.engine.rollout.samples import Outlook
from passado.engine.scenario import BEST, Scenario, extra_words
from passado.questions.assumptions import gunners, left_out
from passado.questions.duel.results import SIDES, Duel, PlanStep, Prospect
from passado.questions.duel.why import why
from passado.questions.duel.wording import sentences


def answer(
    scenario: Scenario,
    method: str | None,
    budget: Budget,
    progress: Progress,
    early: Callable[[Duel], None] | None,
) -> Duel:
    evaluator = evaluator_for(scenario, method, budget, progress)
    assert isinstance(evaluator, SearchEvaluator)
    if early and evaluator.method == "search":
        evaluator.early = lambda outlook: early(replace(_headline(evaluator, outlook), provisional=True))
    # The plans come first, since one may send the search on.
    plans = dict(zip(SIDES, Planner(evaluator).plans(), strict=False))
    duel, first_turn = _headline(evaluator, evaluator.value()), evaluator.first_turns()[0]
    if early:
        early(replace(duel, provisional=True))
    options = evaluator.options(first_turn)
    steps = {side: _steps(evaluator, written) for side, written in plans.items()}
    return replace(
        duel,
        options=tuple(Prospect.of(option, scenario, first_turn.mover) for option in options),
        why=why(evaluator.arena, first_turn, options),
        steps=steps,
        plan={side: " ".join(sentences(listed)) for side, listed in steps.items()},
        plan_win={side: written.win.value for side, written in plans.items()},
        plan_margin=max((written.win.margin for written in plans.values()), default=0.0),
    )


def _headline(evaluator: SearchEvaluator, outlook: Outlook) -> Duel:
    scenario, model, game = evaluator.scenario, evaluator.model, evaluator.scenario.game
    shares = dict(zip((*SIDES, "draw"), (*outlook.win, outlook.draw), strict=True))
    met = [phrase for phrase in model.phrases if scenario.allows(phrase)]
    words = {phrase.verb for phrase in met} | {key for phrase in met for key, _ in phrase.words}
    weighed = [name for name in (*(verb.name for verb in game.verbs), *extra_words(game)) if name in words]
    return Duel(
        names=dict(zip(SIDES, model.names, strict=True)),
        win={key: share.value for key, share in shares.items()},
        method=evaluator.method,
        margin=max(share.margin for share in shares.values()),
        fights=outlook.draw.fights,
        settled=evaluator.is_settled or evaluator.method == "exact",
        rounds=outlook.rounds,
        first="roll" if scenario.first is None else SIDES[scenario.first],
        mover=SIDES[scenario.first or 0],
        tactics={
            side: BEST if r.is_smart else str(r.tactic) for side, r in zip(SIDES, scenario.roles, strict=True)
        },
        until=scenario.until,
        weighed=(*weighed, *[game.reserve_name] * any(model.reserves)),
        left_out=left_out(scenario),
        positions=evaluator.positions,
        saved=game.reserve_name if scenario.roles[0].saves else "",
        distance=scenario.distance,
        gunners=gunners(scenario),
    )


def _steps(evaluator: SearchEvaluator, written: Written) -> tuple[PlanStep, ...]:
    model = evaluator.model
    return tuple(
        PlanStep(
            when=" and ".join(rule.when),
            do=str(model.phrases.listed[rule.phrase]),
            against=rule.against or None,
            used=written.used[rule],
            spends=model.game.reserve_name * rule.spends,
        )
        for rule in (*written.plan.actions, *written.plan.defences)
    )
