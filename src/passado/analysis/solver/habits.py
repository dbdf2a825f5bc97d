"""Boiling many decisions down to a short list of habits."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from passado.core.input.phrases import Phrase

WORTH_SAYING = 0.03
"""The share of a fighter's decisions that a habit must put right."""
_MOST_HABITS = 5
_GOOD_FIT = 0.85


class Decision(NamedTuple):
    facts: tuple[str, ...]
    legal: tuple[Phrase, ...]
    chosen: Phrase


class Habit(NamedTuple):
    """Do this whenever it is legal and the fact, if there is one, holds."""

    action: Phrase
    fact: str = ""

    def applies(self, decision: Decision) -> bool:
        return self.action in decision.legal and (not self.fact or self.fact in decision.facts)


def learn(decisions: Counter[Decision]) -> tuple[list[Habit], float]:
    """Habits, of which the first that applies is followed, and the share of decisions that they match.

    The list grows by whichever insertion puts the most decisions right.
    """
    candidates = dict.fromkeys(Habit(d.chosen, fact) for d in decisions for fact in ("", *d.facts))
    covers = {habit: [d for d in decisions if habit.applies(d)] for habit in candidates}
    least = WORTH_SAYING * decisions.total()
    habits: list[Habit] = []
    right = 0
    while len(habits) < _MOST_HABITS:
        fires = {d: next((n for n, h in enumerate(habits) if h.applies(d)), len(habits)) for d in decisions}
        insertions = []
        for habit, covered in covers.items():
            gains = [0] * (len(habits) + 1)
            for decision in covered:
                place = fires[decision]
                was_right = place < len(habits) and habits[place].action == decision.chosen
                gains[place] += decisions[decision] * ((habit.action == decision.chosen) - was_right)
            for later, gain in enumerate(accumulate(reversed(gains))):
                # A condition has to earn its extra words.
                insertions.append((gain - bool(habit.fact) * least / 2, gain, len(habits) - later, habit))
        _, gain, place, habit = max(insertions, key=lambda insertion: insertion[0])
        if habits and gain < least:
            break
        right += gain
        habits.insert(place, habit)
    return habits, right / decisions.total()


def occasion(habit: Habit, before: list[Habit], told: list[Habit], decisions: Counter[Decision]) -> str:
    """The fact that best tells when a habit is followed, where none of those `told` is; "" if none does."""
    among = {d: count for d, count in decisions.items() if not any(other.applies(d) for other in told)}
    followed = {d for d in among if habit.applies(d) and not any(other.applies(d) for other in before)}
    times, with_fact, both = sum(among[d] for d in followed), Counter[str](), Counter[str]()
    for decision, count in among.items():
        for fact in decision.facts:
            with_fact[fact] += count
            both[fact] += count * (decision in followed)
    fits = {fact: 2 * both[fact] / (times + count) for fact, count in with_fact.items()}
    best = max(fits, key=fits.__getitem__, default="")
    return best if best and fits[best] >= _GOOD_FIT else ""
