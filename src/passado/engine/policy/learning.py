"""Boiling many decisions down to a short list of rules."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from passado.engine.model.numbering import Numbering
from passado.engine.policy.plans import Fact, Facts, Rule

Mask = NDArray[np.bool_]


class Case(NamedTuple):
    """One decision."""

    facts: Facts
    losses: Mapping[int, float]
    """Each legal phrase, with what choosing it would cost."""
    undecided: float
    """What it costs if no rule applies."""
    weight: float


def learn(cases: Sequence[Case], least: float, most: int, spending: Collection[int] = ()) -> list[Rule]:
    """A decision list. It grows by whichever insertion saves the most, while that is more than `least`.

    Each fact that a rule asks for must save as much again. Rules for an occasion come before the everyday
    ones, and name it, since that is how a person reads them. `spending` has the phrases that cost points.
    """
    table, rules = _Table(cases, spending), list[Rule]()
    for _ in range(2 * most):
        if len(rules) == most or not (insertion := table.best_insertion(rules, least)):
            break
        rules.insert(*insertion)
        # A later rule may have left an earlier one with little to do.
        while (
            rules
            and table.loss(simpler := min(table.simpler(rules), key=table.loss))
            < table.loss(rules) + least / 2
        ):
            rules = simpler
    return table.rarest_first(rules)


class _Table:
    def __init__(self, cases: Sequence[Case], spending: Collection[int]) -> None:
        self._weights = np.array([case.weight for case in cases])
        self._undecided = np.array([case.undecided for case in cases])
        met = dict.fromkeys(phrase for case in cases for phrase in case.losses)
        self._phrases = sorted(met, key=lambda phrase: (phrase < 0, phrase != 0))
        self._losses = {p: np.array([case.losses.get(p, np.nan) for case in cases]) for p in self._phrases}
        counts = Counter(fact for case in cases for fact in case.facts)
        facts = sorted(
            (f for f, n in counts.items() if n < len(cases)),
            key=lambda f: (not f.is_occasion, len(f.words), f),
        )
        self._holds = {fact: np.array([fact in case.facts for case in cases]) for fact in facts}
        self._where = cache(self._cases_with)
        self._whens = [when for size in range(3) for when in combinations(facts, size)]
        sorts = Numbering[Facts]()
        self._sorts = np.array([sorts[case.facts] for case in cases])
        """Cases with the same facts are of one sort, which no rule can tell apart."""
        firsts = np.unique(self._sorts, return_index=True)[1]
        holds = np.array([self._holds[fact][firsts] for fact in facts], bool).reshape(-1, len(firsts))
        pairs = np.triu_indices(len(facts), 1)
        self._covers = np.vstack([np.ones(len(firsts)), holds, holds[pairs[0]] & holds[pairs[1]]])
        """For each of `_whens`, the sorts that it covers."""
        self._spending = spending
        self._counts_points = [any(fact.is_points for fact in when) for when in self._whens]
        self._occasions = {phrase: self._occasion(phrase) for phrase in self._phrases}

    def loss(self, rules: Sequence[Rule]) -> float:
        return float(self._weights @ self._played(rules)[1])

    def best_insertion(self, rules: list[Rule], least: float) -> tuple[int, Rule] | None:
        fired, losses = self._played(rules)
        options = [(place, phrase) for place in range(len(rules), -1, -1) for phrase in self._phrases]
        if not options:
            return None
        saved = {p: np.nan_to_num(losses - self._losses[p]) * self._weights for p in self._phrases}
        by_sort = [np.bincount(self._sorts, saved[phrase] * (fired >= place)) for place, phrase in options]
        gains = self._covers @ np.transpose(by_sort)
        gains -= least * np.array([1 + len(when) for when in self._whens])[:, None]
        special = sum(bool(rule.when) for rule in rules)
        gains[1:, [place > special for place, _ in options]] = 0
        gains[0, [place > special if self._occasions[p] else place < special for place, p in options]] = 0
        gains[np.outer(self._counts_points, [abs(phrase) not in self._spending for _, phrase in options])] = 0
        when, option = divmod(int(gains.round(5).argmax()), len(options))
        place, phrase = options[option]
        return (place, self._rule(phrase, self._whens[when])) if gains[when, option] > 0 else None

    def simpler(self, rules: list[Rule]) -> list[list[Rule]]:
        """Without one rule, or without one of a rule's facts."""
        shorter = [rules[:place] + rules[place + 1 :] for place in range(len(rules))]
        for place, rule in enumerate(rules):
            for when in combinations(rule.when, len(rule.when) - 1) if len(rule.when) > 1 else ():
                if len((looser := self._rule(rule.phrase, when)).when) < len(rule.when):
                    shorter.append([*rules[:place], looser, *rules[place + 1 :]])
        return shorter

    def rarest_first(self, rules: list[Rule]) -> list[Rule]:
        """The rules with the rarer ones moved up, wherever that plays the same."""
        for rule in [rule for rule in rules if rule.when]:
            place = rules.index(rule)
            for earlier in range(place):
                raised = [*rules[:earlier], rule, *rules[earlier:place], *rules[place + 1 :]]
                is_rarer = self._where(rule.when).sum() < self._where(rules[earlier].when).sum()
                if is_rarer and self.loss(raised) <= self.loss(rules) + 1e-4:
                    rules = raised
                    break
        return rules

    def _rule(self, phrase: int, when: tuple[Fact, ...]) -> Rule:
        """A rule that also names its occasion, unless its other facts imply that."""
        occasion = self._occasions[phrase]
        is_told = not occasion or self._holds[occasion][self._where(when)].all()
        return Rule(phrase, when if is_told or not occasion else (occasion, *when))

    def _occasion(self, phrase: int) -> Fact | None:
        """The fact that goes best with its being legal, such as "you are holding Bo" for a Choke."""
        legal = ~np.isnan(self._losses[phrase])
        needed = (fact for fact, holds in self._holds.items() if fact.is_occasion and holds[legal].all())
        fact = min(needed, key=lambda fact: self._holds[fact].sum(), default=None)
        return fact if fact and legal[self._holds[fact]].mean() > 0.4 else None

    def _cases_with(self, when: tuple[Fact, ...]) -> Mask:
        holds: Mask = np.all(
            [np.ones(len(self._weights), bool), *(self._holds[fact] for fact in when)], axis=0
        )
        return holds

    def _played(self, rules: Sequence[Rule]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """For each case, the place of the rule that is taken, and its loss."""
        fired, losses = np.full(len(self._weights), len(rules)), self._undecided
        for place, rule in reversed(list(enumerate(rules))):
            takes = self._where(rule.when) & ~np.isnan(self._losses[rule.phrase])
            fired, losses = np.where(takes, place, fired), np.where(takes, self._losses[rule.phrase], losses)
        return fired, losses
