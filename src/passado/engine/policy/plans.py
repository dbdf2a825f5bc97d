"""A plan that a person can follow: a few steps, of which the first that applies and is legal is taken."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from passado.core.state import Moment
from passado.engine.model.model import PASSING
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import QUARTERS, Script

GAPS = (3, 6, 12, 25, 50)
"""The distances, in metres, that a step may depend on."""
_A_STATE = re.compile(r"[^\W\d]\w*ing\b[^:]*|\w+ by .+|[^\W\d][\w-]*")
"""The conditions that can follow "you are", such as "holding Bo", "held by Bo" and "prone"."""


class Fact(NamedTuple):
    """Something that holds for whoever follows a plan."""

    words: str
    """Words that can come after "when"."""
    is_occasion: bool = False
    """Whether it is about the fighter's own stance, and so may be what makes an action possible."""
    is_health: bool = False
    is_points: bool = False
    """Whether it is about points left. Only a step that spends points may depend on such a fact."""


Facts = frozenset[Fact]
OUT_OF_REACH = Fact("out of reach", is_occasion=True)
IDLE = Fact("you have yet to move or act this turn")


class Rule(NamedTuple):
    phrase: int
    """Whatever is in its way is dropped. If it asks for more points than are left, it spends those."""
    when: tuple[Fact, ...] = ()
    against: str = ""
    """For a defence, the verb of the attack."""
    needs_points: bool = False
    """Whether the step is skipped once no points are left."""


class Plan(NamedTuple):
    actions: tuple[Rule, ...] = ()
    defences: tuple[Rule, ...] = ()
    """Where none applies, the defence is the one that lets through the least."""


class Observer:
    """What anyone at the table could say of two fighters."""

    def __init__(self, blows: Blows) -> None:
        self._blows, self._model = blows, blows.model
        self.standing, self._numbers = cache(self._of_views), cache(self._of_numbers)
        self._of_view = cache(self._facts_of_view)

    def facts(self, me: int, foe: int, points: int, quarters: tuple[int, int]) -> Facts:
        return self.standing(me, foe) | self._numbers(self._model.facts[me].kind, points, quarters)

    def _of_views(self, me: int, foe: int) -> Facts:
        model, (mine, theirs) = self._model, self._model.together(me, foe)
        facts = [*self._of_view(mine, True), *self._of_view(theirs, False)]
        if (gap := model.gap(me, foe)) is not None:
            facts.append(OUT_OF_REACH if model.are_apart(me, foe) else Fact("in reach"))
            facts += (Fact(f"more than {m} m apart" if gap > m else f"within {m} m") for m in GAPS)
            facts.append(
                IDLE if model.game.is_idle(model.views[me]) else Fact("you have moved or acted this turn")
            )
        return frozenset(facts)

    def _of_numbers(self, me: int, points: int, quarters: tuple[int, int]) -> Facts:
        model, facts = self._model, []
        for kind, left, who in (
            (me, quarters[0], "you have"),
            (1 - me, quarters[1], f"{model.names[1 - me]} has"),
        ):
            label, _, most = model.health(model.body(kind, model.fighters[kind].body))
            for quarter in range(1, QUARTERS):
                amount = f"{most * quarter // QUARTERS} {label}"
                words = f"{who} {amount} or less" if left <= quarter else f"{who} more than {amount}"
                facts.append(Fact(words, is_health=True))
        for least in {model.reserves[me] // 2 + 1, model.reserves[me]} - {0, 1}:
            facts += [Fact(f"you have at least {least} {model.game.reserve_name}", is_points=True)] * (
                points >= least
            )
        return frozenset(facts)

    def _facts_of_view(self, view: int, is_mine: bool) -> list[Fact]:
        model, kind = self._model, self._model.facts[view].kind
        subject, facts = "you are" if is_mine else f"{model.names[kind]} is", []
        for condition in model.game.conditions(model.views[view], model.fighters[kind].body):
            state, _, detail = condition.partition(", ")
            if _A_STATE.fullmatch(state):
                if not is_mine and state.endswith(f" {model.names[1 - kind]}"):
                    state = state.removesuffix(model.names[1 - kind]) + "you"
                facts += [
                    Fact(f"{subject} {state}", is_mine),
                    *[Fact(f"{subject} {state} ({detail})")] * bool(detail),
                ]
        return [*facts, *self._arms(view, is_mine)]

    def _arms(self, view: int, is_mine: bool) -> Iterator[Fact]:
        """Whether they can still use what they do most harm with."""
        model, blows, kind = self._model, self._blows, self._model.facts[view].kind
        ready, other = model.together(blows.fresh[kind], blows.fresh[1 - kind])
        action = blows.best_turn(ready, other)[1]
        phrase = model.phrases.listed[action]
        if phrase.item and phrase.verb not in blows.untargeted:
            free = model.likeliest_after(model.rested(model.withdrawn(view)), Moment.TURN_START)
            has = "you have" if is_mine else f"{model.names[kind]} has"
            if model.facts[free].acts:
                yield Fact(
                    f"{has} {'' if blows.adapted(free, other, action).value else 'lost '}the {phrase.item}"
                )


class Planned(Script):
    """A plan, played as written. `spenders` maps each phrase that spends points to one without them.

    If a step needs something dropped, it takes the drop to which `usual` gives the highest count.
    """

    def __init__(
        self,
        blows: Blows,
        observer: Observer,
        plan: Plan,
        spenders: Mapping[int, int],
        usual: Callable[[int], int],
    ) -> None:
        super().__init__(blows)
        self._observer, self._plan, self._spenders, self._usual = observer, plan, spenders, usual
        counts_health = any(fact.is_health for rule in plan.actions for fact in rule.when)
        self.spends = True
        self.watches = counts_health or any(rule.phrase not in spenders for rule in plan.defences)

    def simplified(self, view: int, attacker: int | None = None) -> int:
        return self.blows.unhurt(view)

    def ranked(self, me: int, foe: int, points: int, quarters: tuple[int, int]) -> Sequence[int]:
        return [*(action for _, action in self.steps(me, foe, points, quarters)), PASSING]

    def defend(self, attacker: int, me: int, action: int, points: int) -> int | None:
        return next((defence for _, defence in self.defences(attacker, me, action, points)), None)

    def steps(self, me: int, foe: int, points: int, quarters: tuple[int, int]) -> Iterator[tuple[Rule, int]]:
        """The legal actions that the plan calls for, in order, each with its rule.

        A fighter who may not wait closes in as a last resort. That step is added to the plan if it is used.
        """
        facts, must_press = self._observer.facts(me, foe, points, quarters), self.model.must_press(me, foe)
        for rule in self._plan.actions:
            applies = facts.issuperset(rule.when) and (points or not rule.needs_points)
            for phrase in self._ways(rule.phrase, points) if applies else ():
                action = phrase and self._way(me, foe, phrase)
                if action or (phrase == PASSING and not must_press):
                    yield rule, action
        for advance in self.model.advances(me, foe) if must_press else ():
            yield Rule(advance, (OUT_OF_REACH, IDLE)), advance

    def defences(self, attacker: int, me: int, action: int, points: int) -> Iterator[tuple[Rule, int]]:
        model = self.model
        for rule in self._plan.defences:
            if (
                rule.against == model.phrases.listed[action].verb
                and self._observer.standing(me, attacker).issuperset(rule.when)
                and model.is_legal(attacker, me, action)
            ):
                ways = self._ways(rule.phrase, points)
                yield from ((rule, way) for way in ways if model.may_defend(attacker, me, action, way).value)

    def _way(self, me: int, foe: int, phrase: int) -> int:
        ways = self.blows.ways(me, foe, phrase)
        return phrase if phrase in ways else max(ways, key=self._usual, default=PASSING)

    def _ways(self, phrase: int, points: int) -> list[int]:
        """The phrase with its points, or with as many as are left; and then the phrase with none."""
        if (plain := self._spenders.get(phrase)) is None:
            return [phrase]
        phrases, spending = self.model.phrases, self.model.game.spending
        ways = {
            amount: [phrases[way] for way in spending(phrases.listed[plain], amount)]
            for amount in range(1, points + 1)
        }
        if any(phrase in affordable for affordable in ways.values()):
            return [phrase, plain]
        return [*ways.get(points, [])[:1], plain]
