"""Boiling many decisions down to a short list of rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from passado.engine.policy.plans import Facts, Rule


class Case(NamedTuple):
    """One decision."""

    facts: Facts
    losses: Mapping[int, float]
    """Each legal phrase, with what choosing it would cost."""
    undecided: float
    """What it costs if no rule applies."""
    weight: float


def learn(cases: Sequence[Case], plain: Mapping[int, int], least: float, most: int) -> list[Rule]:
    """A decision list. It grows by whichever insertion saves the most, while that is more than `least`.

    Each fact that a rule asks for must save as much again. `plain` has the phrases that spend points.
    """
    table = _Table(cases, plain)
    rules: list[Rule] = []
    while len(rules) < most and (insertion := table.best_insertion(rules, least)):
        rules.insert(*insertion)
        # A later rule may have left an earlier one with little to do.
        while (
            rules
            and table.loss(shorter := min(_without_one(rules), key=table.loss))
            < table.loss(rules) + least / 2
        ):
            rules = shorter
    return table.in_reading_order(rules)


def _without_one(rules: list[Rule]) -> list[list[Rule]]:
    return [rules[:place] + rules[place + 1 :] for place in range(len(rules))]


class _Table:
    def __init__(self, cases: Sequence[Case], plain: Mapping[int, int]) -> None:
        self._plain, self._weights = plain, np.array([case.weight for case in cases])
        self._undecided = np.array([case.undecided for case in cases])
        self._phrases = sorted(
            {min(case.losses, key=case.losses.__getitem__) for case in cases if case.losses}
        )
        self._losses = {p: np.array([case.losses.get(p, np.nan) for case in cases]) for p in self._phrases}
        counts = Counter(fact for case in cases for fact in case.facts)
        self._facts = sorted(
            (fact for fact, count in counts.items() if count < len(cases)), key=lambda f: (len(f), f)
        )
        self._holds = {fact: np.array([fact in case.facts for case in cases]) for fact in self._facts}
        self._whens = [when for size in range(3) for when in combinations(self._facts, size)]
        self._covers = np.array([self._where(when) for when in self._whens], np.float32)

    def loss(self, rules: Sequence[Rule]) -> float:
        return float(self._weights @ self._played(rules)[1])

    def best_insertion(self, rules: list[Rule], least: float) -> tuple[int, Rule] | None:
        fired, losses = self._played(rules)
        options = [(place, phrase) for place in range(len(rules), -1, -1) for phrase in self._phrases]
        if not options:
            return None
        saved = [np.nan_to_num(losses - self._losses[phrase]) * (fired >= place) for place, phrase in options]
        gains = self._covers @ (np.array(saved) * self._weights).T.astype(np.float32)
        gains -= least * np.array([1 + len(when) for when in self._whens], np.float32)[:, None]
        for rule in rules:
            # One amount of points is enough for one occasion.
            twins = [
                rule.spends and self._plain.get(phrase) == self._plain[rule.phrase] for _, phrase in options
            ]
            gains[self._whens.index(rule.when), twins] = 0
        when, option = divmod(int(gains.round(5).argmax()), len(options))
        place, phrase = options[option]
        return (
            (place, Rule(phrase, self._whens[when], phrase in self._plain))
            if gains[when, option] > 0
            else None
        )

    def in_reading_order(self, rules: list[Rule]) -> list[Rule]:
        """A step for a special occasion says so, and comes before the everyday ones wherever that is the same."""
        rules = [self._with_occasion(rule) for rule in rules]
        for rule in [rule for rule in rules if rule.when]:
            place = rules.index(rule)
            while place and not rules[place - 1].when:
                raised = [*rules[: place - 1], rule, rules[place - 1], *rules[place + 1 :]]
                if self.loss(raised) > self.loss(rules) + 1e-9:
                    break
                rules, place = raised, place - 1
        return rules

    def _with_occasion(self, rule: Rule) -> Rule:
        """Say when a step can be taken, where one fact tells that: "when you are holding Bo", for a Choke."""
        legal = ~np.isnan(self._losses[rule.phrase])
        telling = (
            fact
            for fact in self._facts
            if self._holds[fact][legal].all() and legal[self._holds[fact]].mean() > 0.5
        )
        fact = next(
            (fact for fact in telling if self._holds[fact].mean() < 0.7 and fact.startswith("you are")), None
        )
        return rule._replace(when=(fact,)) if fact and not rule.when else rule

    def _where(self, when: tuple[str, ...]) -> NDArray[np.bool_]:
        holds: NDArray[np.bool_] = np.all(
            [np.ones(len(self._weights), bool), *map(self._holds.get, when)], axis=0
        )
        return holds

    def _played(self, rules: Sequence[Rule]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """For each case, the place of the rule that is taken, and its loss."""
        fired, losses = np.full(len(self._weights), len(rules)), self._undecided
        for place, rule in reversed(list(enumerate(rules))):
            takes = self._where(rule.when) & ~np.isnan(self._losses[rule.phrase])
            fired, losses = np.where(takes, place, fired), np.where(takes, self._losses[rule.phrase], losses)
        return fired, losses
