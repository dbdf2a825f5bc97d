"""A plan that a person can follow: a few steps, of which the first that applies and is legal is taken."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from passado.engine.model.model import PASSING
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import QUARTERS, Script

GAPS = (3, 6, 12, 25, 50)
"""The distances, in metres, that a step may depend on."""

Facts = frozenset[str]
"""What holds for the one who follows a plan, each in words that can come after "when"."""


class Rule(NamedTuple):
    phrase: int
    when: tuple[str, ...] = ()
    """Facts that must all hold."""
    spends: bool = False
    against: str = ""
    """For a defence, the verb of the attack."""


class Plan(NamedTuple):
    actions: tuple[Rule, ...] = ()
    defences: tuple[Rule, ...] = ()
    """Where none applies, the defence is the one that lets through the least."""


class Observer:
    """What anyone at the table could say of two fighters."""

    def __init__(self, blows: Blows) -> None:
        self._blows, self._model = blows, blows.model
        self.standing, self.health = cache(self._of_views), cache(self._of_health)
        self._of_view = cache(self._facts_of_view)

    def _of_views(self, me: int, foe: int) -> Facts:
        model = self._model
        facts = [
            *self._of_view(model.standing(me, None), True),
            *self._of_view(model.standing(foe, None), False),
        ]
        if (gap := model.gap(me, foe)) is not None:
            facts.append("out of reach" if model.are_apart(me, foe) else "in reach")
            facts += (
                f"{'more than' if gap > metres else 'no more than'} {metres} m apart" for metres in GAPS
            )
        return frozenset(facts)

    def _of_health(self, kinds: tuple[int, int], quarters: tuple[int, int]) -> Facts:
        model, facts = self._model, []
        for kind, left, who in zip(
            kinds, quarters, ("you have", f"{model.names[kinds[1]]} has"), strict=True
        ):
            label, _, most = model.health(model.body(kind, model.fighters[kind].body))
            for quarter in range(1, QUARTERS):
                amount = f"{most * quarter // QUARTERS} {label}"
                facts.append(f"{who} {amount} or less" if left <= quarter else f"{who} more than {amount}")
        return frozenset(facts)

    def _facts_of_view(self, view: int, is_mine: bool) -> list[str]:
        model, kind = self._model, self._model.facts[view].kind
        subject, facts = "you are" if is_mine else f"{model.names[kind]} is", []
        for condition in model.game.conditions(model.views[view], model.fighters[kind].body):
            # A condition that starts with a count, or lists things, would not read as a state.
            if re.match(r"[^\W\d][^:]*$", condition):
                state, _, detail = condition.partition(", ")
                said = state if re.match(r"\w+(ing|ed|ld|ne|ss)\b", state) else f'marked "{state}"'
                facts += [f"{subject} {said}", *[f"{subject} {said} ({detail})"] * bool(detail)]
        return facts if is_mine else [*facts, *self._arms(view)]

    def _arms(self, view: int) -> Iterator[str]:
        """Whether the foe can still use what they do most harm with."""
        model, blows, kind = self._model, self._blows, self._model.facts[view].kind
        ready, other = model.together(blows.fresh[kind], blows.fresh[1 - kind])
        action = blows.best_turn(ready, other)[1]
        if (item := model.phrases.listed[action].item) and not model.facts[view].partners:
            is_armed = blows.adapted(model.rested(view), other, action).value != PASSING
            yield f"{model.names[kind]} {'can still use' if is_armed else 'cannot use'} the {item}"


class Planned(Script):
    """A plan, played as it is written."""

    spends = watches = True

    def __init__(self, blows: Blows, observer: Observer, plan: Plan) -> None:
        super().__init__(blows)
        self._observer, self._plan = observer, plan

    def simplified(self, view: int, attacker: int | None = None) -> int:
        return self.blows.unhurt(view)

    def ranked(self, me: int, foe: int, points: int, quarters: tuple[int, int]) -> Sequence[int]:
        model, observer = self.model, self._observer
        kinds = model.facts[me].kind, model.facts[foe].kind
        facts = observer.standing(me, foe) | observer.health(kinds, quarters)
        actions = [rule.phrase for rule in self._plan.actions if applies(rule, facts, points)]
        if model.must_press(me, foe):
            actions = [*filter(None, actions), *model.advances(me, foe)]
        return [*actions, PASSING]

    def defend(self, attacker: int, me: int, action: int, points: int) -> int | None:
        model = self.model
        for rule in self._plan.defences:
            if (
                rule.against == model.phrases.listed[action].verb
                and applies(rule, self._observer.standing(me, attacker), points)
                and model.is_legal(attacker, me, action)
                and model.may_defend(attacker, me, action, rule.phrase).value
                and model.cost(attacker, me, action, rule.phrase)[1] <= points
            ):
                return rule.phrase
        return None


def applies(rule: Rule, facts: Facts, points: int) -> bool:
    return facts.issuperset(rule.when) and (points > 0 or not rule.spends)
