"""A duel's answer, from its evaluator."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from passado.core.input.phrases import Value
from passado.core.line import is_move
from passado.engine.budget import Budget
from passado.engine.evaluator import DuelEvaluator, evaluator_for
from passado.engine.evaluator.planning import MeasuredPlan, plans
from passado.engine.progress import Progress
from passado.engine.rollout.samples import Outlook
from passado.engine.scenario import BEST, Scenario, extra_words
from passado.questions.assumptions import gunners, left_out
from passado.questions.duel.results import SIDES, Duel, PlanStep, Prospect
from passado.questions.duel.why import why
from passado.questions.duel.wording import sentences

Words = tuple[tuple[str, Value], ...]
SELDOM = 0.02
"""A step does not mention a drop that it needs in less than this share of its uses."""


def answer(
    scenario: Scenario,
    method: str | None,
    budget: Budget,
    progress: Progress,
    early: Callable[[Duel], None] | None,
) -> Duel:
    evaluator = evaluator_for(scenario, method, budget, progress)
    assert isinstance(evaluator, DuelEvaluator)
    if evaluator.method == "search":
        if early:
            evaluator.early = lambda outlook: early(replace(_headline(evaluator, outlook), provisional=True))
        evaluator.try_first_moves()
    # The plans are written before the value is measured, since a plan that beats the policy changes it.
    is_stalemate = evaluator.method == "exact" and evaluator.value().draw.value == 1
    written = {} if is_stalemate else dict(zip(SIDES, plans(evaluator), strict=False))
    duel, first_turn = _headline(evaluator, evaluator.value()), evaluator.first_turns()[0]
    if early:
        early(replace(duel, provisional=True))
    options = evaluator.options(first_turn)
    steps: dict[str, tuple[PlanStep, ...]] = {
        side: tuple(_steps(evaluator, written[side])) if written else () for side in SIDES
    }
    # With no plans there was no choice to make, so the figure is already that of the play described.
    wins: dict[str, float] = {side: written[side].win.value if written else duel.win[side] for side in SIDES}
    return replace(
        duel,
        options=tuple(Prospect.of(option, scenario, first_turn.mover) for option in options),
        why=why(evaluator.arena, first_turn, options),
        steps=steps,
        plan={side: _in_words(steps[side], duel.tactics[side]) for side in SIDES},
        plan_win=wins,
        plan_margin=max((plan.win.margin for plan in written.values()), default=duel.margin),
    )


def _in_words(steps: Sequence[PlanStep], tactic: str) -> str:
    return " ".join(sentences(steps)) if steps or tactic == BEST else f"Keep to the tactic `{tactic}`."


def _headline(evaluator: DuelEvaluator, outlook: Outlook) -> Duel:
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


def _steps(evaluator: DuelEvaluator, written: MeasuredPlan) -> Iterator[PlanStep]:
    """A plan's steps as a duel reports them. A drop that a step nearly always needs is written into it."""
    phrases, blows, guide = evaluator.model.phrases.listed, evaluator.arena.blows, evaluator.guide
    points = evaluator.model.game.reserve_name
    for rule in *written.plan.actions, *written.plan.defences:
        phrase, used, needs = phrases[rule.phrase], sum(written.used[rule].values()), Counter[Words]()
        for taken, times in written.used[rule].items():
            needs[blows.drops(taken)] += times  # type: ignore[assignment]
        often = [words for words, times in needs.most_common() if times > SELDOM * used]
        yield PlanStep(
            when=" and ".join(
                [*(fact.words for fact in rule.when), *[f"you have {points} left"] * rule.needs_points]
            ),
            do=str(phrase.saying(**dict(often[0])) if len(often) == 1 else phrase),
            against=rule.against or None,
            used=used,
            spends=points * bool(guide and rule.phrase in guide.spenders and not rule.needs_points),
            needs=tuple(
                " ".join(f"{key}={value}" for key, value in words) for words in often if words and often[1:]
            ),
            prepares=phrase.verb in blows.untargeted and not is_move(phrase),
        )
