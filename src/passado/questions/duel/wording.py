"""A plan's steps as sentences. Phrases are in backticks."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from passado.questions.duel.results import PlanStep


def sentences(steps: Sequence[PlanStep]) -> list[str]:
    """One for each action, in the order in which they are tried, and then one for each sort of attack."""
    actions = [step for step in steps if not step.against]
    said = list(_actions(actions)) or ["No move gains anything."]
    for verb, defences in groupby((step for step in steps if step.against), key=lambda step: step.against):
        ways = (_way(step) + f" when {step.when}" * bool(step.when) for step in defences)
        said.append(f"Against `{verb}`: {'; otherwise '.join(ways)}.")
    return said


def _actions(steps: Sequence[PlanStep]) -> Iterator[str]:
    for place, step in enumerate(steps):
        before = steps[place - 1] if place else None
        if before and before.when == step.when:
            yield f"{'With too little ' + before.spends + ' left' if before.spends else 'If you cannot'}, {_way(step)}."
        elif step.when:
            yield f"When {step.when}, {_way(step)}."
        else:
            yield f"{'Otherwise' if before else 'Keep to' if len(steps) == 1 else 'Whenever you can,'} {_way(step)}."


def _way(step: PlanStep) -> str:
    return f"`{step.do}`" + f" while {step.spends} lasts" * bool(step.spends)
