"""Advice, from an evaluator's options."""

from collections.abc import Callable, Iterator, Sequence

from passado.core.driver import Play
from passado.core.input.phrases import PASS
from passado.core.line import is_move
from passado.core.menu import NO_DEFENCE
from passado.engine.budget import Budget
from passado.engine.evaluator import Decision, DuelEvaluator, Evaluator, Option, evaluator_for
from passado.engine.model.model import PASSING
from passado.engine.progress import Progress
from passado.engine.rollout.decisions import SEED, Logged
from passado.engine.rollout.layout import DECIDED
from passado.engine.rollout.rollouts import Opening
from passado.engine.scenario import FOCUS, RANDOM, SMART, SPREAD
from passado.questions.advice.results import Advice
from passado.questions.assumptions import left_out
from passado.questions.duel.results import Prospect
from passado.questions.duel.why import why
from passado.questions.evaluators import HASTY, group_evaluator
from passado.questions.snapshot import Snapshot
from passado.questions.verdict import clause

Early = Callable[[Advice], None] | None

IN_A_GROUP = Budget(most_fights=810)
"""A group's fights cost far more than a duel's, and the table is waiting."""
SEQUELS = 8
"""Fights that must agree on what follows a move, for it to be told."""

_TARGETING = {SPREAD: "spreads its attacks", FOCUS: "gangs up on one foe", RANDOM: "picks targets at random"}


def answer(snapshot: Snapshot, targets: Sequence[int], progress: Progress, early: Early) -> Advice:
    if len(pair := snapshot.fighting()) == 2:
        smart = snapshot.scenario.changing([snapshot.now.mover], tactic=SMART, morale=None)
        return _in_a_duel(snapshot.under(smart).between(pair), progress, early)

    def advice(budget: Budget) -> Advice:
        with group_evaluator(snapshot, budget, progress) as evaluator:
            return _advice(snapshot, evaluator, evaluator.options(snapshot.position, targets, snapshot.foes))

    if early:
        early(advice(HASTY))
    return advice(IN_A_GROUP)


def _in_a_duel(duel: Snapshot, progress: Progress, early: Early) -> Advice:
    evaluator, position = evaluator_for(duel.scenario, progress=progress), duel.position
    assert isinstance(evaluator, DuelEvaluator)
    if early and evaluator.method == "search":
        evaluator.early = lambda outlook: (
            early(_advice(duel, evaluator, [Option(move, outlook, False)]))
            if (move := evaluator.move(position))
            else None
        )
    if evaluator.method == "exact":
        return _advice(duel, evaluator, [_with_hp_lost(evaluator, o) for o in evaluator.options(position)])
    evaluator.try_first_moves()
    return _advice(duel, evaluator, evaluator.options(position))


def _with_hp_lost(evaluator: Evaluator, option: Option) -> Option:
    """The exact solver gives only the chances, so this is measured."""
    start, action = evaluator.scenario.start, evaluator.model.phrases[option.decision.action]
    trial = evaluator.trial(start, Opening(start.mover, action, 1 - start.mover))
    (sample,) = evaluator.samples.of([trial], evaluator.budget.most_fights)
    return option._replace(outlook=option.outlook._replace(hp_lost=sample.outlook().hp_lost))


def _advice(snapshot: Snapshot, evaluator: Evaluator, options: Sequence[Option]) -> Advice:
    scenario, names, mover = snapshot.scenario, snapshot.now.names, snapshot.now.mover
    side, (view, body) = scenario.roles[mover].side, snapshot.now.fighters[mover]
    prospects = tuple(Prospect.of(option, scenario, side) for option in options)
    sequel = _sequel(snapshot, evaluator, options[0].decision)
    return Advice(
        fighter=view.name,
        against=next((p.target for p in prospects if p.target), names[snapshot.opponents(mover)[0]]),
        verdict=_verdict(snapshot, options[0].decision, sequel),
        options=prospects,
        method=evaluator.method,
        margin=prospects[0].margin,
        settled=evaluator.is_settled or evaluator.method == "exact",
        gauge=scenario.game.gauges(view.sheet, body)[0].label,
        assumed=tuple(_assumed(snapshot, evaluator)),
        left_out=left_out(scenario),
        # A move that only gets ready is explained by what follows it.
        why=why(evaluator.arena, snapshot.position, options) if scenario.is_duel and not sequel else "",
        side="" if scenario.is_duel else scenario.sides[side],
        already_down=tuple(names[slot] for slot in snapshot.fallen(side)),
    )


def _verdict(snapshot: Snapshot, first: Decision, sequel: Decision | None) -> str:
    names, verbs = snapshot.now.names, {verb.name: verb for verb in snapshot.scenario.game.verbs}

    def told(subject: str, decision: Decision) -> str:
        verb, name = verbs[decision.action.verb], names[decision.target]
        if decision is sequel and is_move(sequel.action) and sequel.action.verb == first.action.verb:
            verb = verb._replace(told="goes farther", targeted=False)
        return clause(verb, Play(subject, name, decision.action, NO_DEFENCE), "")

    if first.action == PASS:
        return f"{names[snapshot.now.mover]} ends the turn."
    then = f", {told('and then', sequel)}" if sequel else ""
    return f"{told(names[snapshot.now.mover], first)}{then}."


def _sequel(snapshot: Snapshot, evaluator: Evaluator, decision: Decision) -> Decision | None:
    """What the figures take the mover to do straight after a move or a draw, unless that hangs on dice."""
    mover, phrases, action = snapshot.now.mover, evaluator.model.phrases, decision.action
    untargeted = (verb.name for verb in snapshot.scenario.game.verbs if not verb.targeted)
    if not (is_move(action) or action.verb in untargeted):
        return None
    opening = Opening(mover, phrases[action], decision.target)
    trial = evaluator.trial(snapshot.position, opening, snapshot.foes)
    (played,) = evaluator.arena.rollouts.play([trial], range(SEQUELS), SEED, logged=2, halts=True)
    seconds = ((event, Logged._make(row)) for event, *row in played.log[:, 1].tolist())
    (event, slot, then, target), *others = {(e, row.slot, row.action, row.target) for e, row in seconds}
    is_sure = event == DECIDED and slot == mover and then != PASSING and not others
    return Decision(phrases.listed[then], target) if is_sure else None


def _assumed(snapshot: Snapshot, evaluator: Evaluator) -> Iterator[str]:
    scenario, ways = snapshot.scenario, dict[str, dict[str, None]]()
    for slot in snapshot.fighting():
        role = scenario.roles[slot]
        who = role.fighter.name if scenario.is_duel else scenario.sides[role.side]
        way = "plays well" if role.is_smart else f"keeps to `{role.tactic}`"
        if len(snapshot.opponents(slot)) > 1:
            way += f" and {_TARGETING[evaluator.agents()[slot].targets]}"
        ways.setdefault(who, {})[way] = None
    plays = (f"{who} {', or '.join(some)}" for who, some in ways.items())
    yield f"After this move, {'; '.join(plays)}."
    if scenario.until == "dead":
        yield "Someone with no health left is involved, so the fight is to the death."
    if any(role.saves for role in scenario.roles) and scenario.game.reserve_name:
        yield f"Nobody spends {scenario.game.reserve_name}."
