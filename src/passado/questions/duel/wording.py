"""A plan's steps as sentences. Phrases are in backticks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from passado.questions.duel.results import PlanStep


def sentences(steps: Sequence[PlanStep]) -> list[str]:
    """A sentence for each occasion, in the order in which they are tried; then the defences by attack."""
    said = list(_actions([step for step in steps if not step.against])) or ["No move gains anything."]
    attacks: defaultdict[str, list[str]] = defaultdict(list)
    for verb, defences in groupby((step for step in steps if step.against), key=lambda step: step.against):
        attacks[_defences(list(defences))].append(f"`{verb}`")
    said += (f"Against {' or '.join(verbs)}: {defences}." for defences, verbs in attacks.items())
    if points := max((step.spends for step in steps), default=""):
        said.append(f"With too little {points} for a step, spend what is left, or take it with none.")
    return said


def _actions(steps: Sequence[PlanStep]) -> Iterator[str]:
    earlier: list[set[str]] = []
    for when, group in groupby(steps, key=lambda step: step.when):
        listed, facts = list(group), set(filter(None, when.split(" and ")))
        first = list(takewhile(lambda step: step.prepares, listed[:-1]))
        ways = "; if you cannot, ".join(map(_way, listed[len(first) :]))
        if first:
            ways = f"{' and '.join(map(_way, first))} if you can, and then {ways}"
        if not when:
            yield f"{'Otherwise' if earlier else 'First' if first else 'Keep to'} {ways}."
        else:
            # An earlier step that also applies leaves this one only the times when it cannot be taken.
            is_fallback = any(other <= facts for other in earlier)
            yield f"{'Failing that, when' if is_fallback else 'When'} {when}, {ways}."
        earlier.append(facts)


def _defences(steps: Sequence[PlanStep]) -> str:
    said = ""
    for before, step in zip([None, *steps], steps, strict=False):
        if before:
            said += "; " if step.when else "; otherwise " if before.when else "; if you cannot, "
        said += _way(step) + f" when {step.when}" * bool(step.when)
    return said


def _way(step: PlanStep) -> str:
    needs = " or ".join(f"`{words}`" for words in step.needs)
    return f"`{step.do}`" + f" (with {needs} if need be)" * bool(needs)
