"""A group's evaluator. No table of values fits a group, so each kind of fighter gets a script.

Scripts are chosen by playouts, one kind at a time: Portfolio Greedy Search (Churchill and Buro, 2013).
The fixed tactics are among the candidates, and the sides answer each other in turn.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any

from passado.core.driver import Field, Play
from passado.core.line import is_move
from passado.core.menu import NO_DEFENCE
from passado.core.position import Position
from passado.engine.arena import Arena
from passado.engine.budget import Budget
from passado.engine.cache import remembered
from passado.engine.estimate import GROWTH
from passado.engine.evaluator.base import Evaluator, Foes
from passado.engine.model.model import PASSING
from passado.engine.policy.habits import Habit, openers, with_points
from passado.engine.policy.styles import styles
from passado.engine.progress import Progress
from passado.engine.rollout.rollouts import Agent, Opening, Trial
from passado.engine.rollout.samples import Samples
from passado.engine.scenario import CHOSEN, FOCUS, SPREAD

Ways = tuple[tuple[Habit, str], ...]
"""How each fighter plays, by slot: a habit, and how they pick targets."""

MOST_KINDS = 8
"""On a side. Beyond the most numerous, fighters keep the habit that suits the side as a whole."""
MOST_TARGETS, MOST_BLOWS = 8, 3
"""That are weighed for one decision."""
_NO_HABIT: dict[str, Any] = {"opener": None, "gives_ground": False, "keeps_cover": False, "rescues": False}


class GroupEvaluator(Evaluator):
    """The `absent` are in the model but not in the fight, so that fights of several sizes can share it."""

    def __init__(
        self, arena: Arena, budget: Budget, progress: Progress, absent: Collection[int] = ()
    ) -> None:
        super().__init__(arena, budget.shared_by(len(arena.scenario.roles) - len(absent)), progress)
        self._absent, self._roles = absent, self.scenario.roles
        self._present = [slot for slot in range(len(self._roles)) if slot not in absent]
        self._sketches = Samples(arena.rollouts, self.stages.pulse, is_sketch=True, seed=0)

    @cached_property
    def ways(self) -> Ways:
        """The same scenario gets the same choices, whatever the seed of the run."""
        usual = self._usual_ways()
        if not any(role.is_smart for role in self._roles):
            return usual
        budget = self.budget
        terms = sorted(self._absent), budget.first_fights, budget.most_sketches, budget.rematches
        return remembered(Ways, self.scenario, terms, lambda: self._chosen(usual))

    def copy_ways(self, other: "GroupEvaluator | None") -> None:
        """In place of choosing: those of a like fight, with more or fewer copies. Without one, the usual."""
        known = {other.model.names[slot]: other.ways[slot] for slot in other._present} if other else {}
        names, ways = self.model.names, list[tuple[Habit, str]]()
        for slot, (role, usual) in enumerate(zip(self._roles, self._usual_ways(), strict=True)):
            habit, targets = known.get(names[slot]) or known.get(names[self.model.kinds[slot]], usual)
            ways.append((habit, targets if role.targets == CHOSEN else role.targets))
        self.ways = tuple(ways)

    def agents(self, ways: Ways | None = None) -> tuple[Agent, ...]:
        arena = self.arena
        return tuple(
            Agent(
                arena.script(habit) if role.is_smart else arena.ordered_policy(role),
                targets,
                role.morale,
                slot in self._absent,
            )
            for slot, (role, (habit, targets)) in enumerate(zip(self._roles, ways or self.ways, strict=True))
        )

    def forget(self) -> None:
        """Start afresh with the model, to free its memory. No figure changes."""
        self.arena = Arena(self.scenario)
        self.model, self.samples = self.arena.model, Samples(self.arena.rollouts, self.stages.pulse)
        self._sketches = Samples(self.arena.rollouts, self.stages.pulse, is_sketch=True, seed=0)

    def fiercest(self, slots: Collection[int]) -> Ways:
        """With the smart ones among these free to gang up, if that does better against the others' play."""
        focused = _changed(self.ways, slots, targets=FOCUS)
        with self.stages.of("Choosing tactics"):
            return self._best(
                self._roles[min(slots)].side, self.ways, [focused, *self._plain_ways(focused, [*slots])]
            )

    def openings(self, position: Position, targets: Sequence[int] = (), foes: Foes = ()) -> list[Opening]:
        """The policy's choice against each foe; and every likely action against the best of those.

        The best comes first, so a draw that the policy makes against any foe is weighed with its best use.
        """
        model, mover, agents = self.model, position.mover, self.agents()
        own = self.move(position, foes)
        victims = list(targets) or self._victims(position, own.target if own else mover)
        attacking = tuple(pair for pair in foes if pair[0] != mover)
        against = [Trial(position, agents, None, (*attacking, (mover, victim))) for victim in victims]
        usual = [
            Opening(mover, model.phrases[decision.action], victim)
            for victim, decision in zip(victims, self._decisions(against), strict=True)
            if decision and decision.target in (victim, mover)
        ]
        if len(trials := {Trial(position, agents, opening, foes): opening for opening in usual}) > 1:
            ranked = self.ranked([*trials], model.sides[mover], self.budget.most_fights // GROWTH)
            usual = [trials[trial] for trial in ranked]
        victim = usual[0].target if usual else victims[0]
        likely = (Opening(mover, action, victim) for action in self._likely(position, victim))
        others = [opening for opening in likely if not self._risks_friends(position, opening)]
        aimed = {verb.name for verb in model.game.verbs if verb.targeted}
        distinct: dict[tuple[int, int], Opening] = {}
        for opening in (*usual, *others, Opening(mover, PASSING, victim)):
            is_aimed = model.phrases.listed[opening.action].verb in aimed
            distinct.setdefault((opening.action, opening.target * is_aimed), opening)
        return list(distinct.values())

    # Weighing one decision

    def _victims(self, position: Position, first: int) -> list[int]:
        """One of each set of like foes: the policy's target, then those in a hold, then the worst hurt."""
        model, alike = self.model, dict[tuple[int, int, int], int]()
        for slot in sorted(self._present, key=lambda slot: slot != first):
            numbered = model.numbered(slot, position.fighters[slot])
            if model.sides[slot] != model.sides[position.mover] and not model.facts[numbered[0]].lost:
                alike.setdefault(numbered, slot)
        pressing = sorted(
            alike, key=lambda f: (alike[f] != first, not model.facts[f[0]].partners, model.health(f[1]).left)
        )
        return [alike[foe] for foe in pressing[:MOST_TARGETS]]

    def _likely(self, position: Position, target: int) -> list[int]:
        """The hardest blows, with and without points; one of every other verb; and the moves."""
        model, blows, (me, foe) = self.model, self.arena.blows, self.arena.rollouts.facing(position, target)
        if not model.facts[me].acts:
            return []
        listed, points = (
            model.phrases.listed,
            model.game.reserve(position.fighters[position.mover].view.stance),
        )
        legal = [action for action in blows.legal(me, foe) if model.cost(me, foe, action)[0] <= points]
        ways: dict[int, int] = {}
        for action in legal:
            ways.setdefault(blows.bare(action), action)
        hardest = sorted(ways.values(), key=lambda action: -blows.turn_harm(me, foe, action))
        by_verb = {listed[action].verb: action for action in reversed(hardest)}
        backed = [with_points(blows, me, action, points) for action in hardest[:1] if points]
        moves = [action for action in model.candidates(me, foe).value if is_move(listed[action])]
        return list(
            blows.among(me, foe, [*hardest[:MOST_BLOWS], *backed, *reversed(by_verb.values()), *moves])
        )

    def _risks_friends(self, position: Position, opening: Opening) -> bool:
        """Whether its area might catch the mover or anyone on their side, even by a miss."""
        model, blows, (mover, action, target, _) = self.model, self.arena.blows, opening
        me, foe = self.arena.rollouts.facing(position, target)
        if not (areas := [area for area in blows.areas(me, foe, action) if not area.spares_friends]):
            return False
        field = Field(model.game, [position.fighters[slot].view for slot in self._present])
        play = Play(model.names[mover], model.names[target], model.phrases.listed[action], NO_DEFENCE)
        caught = (model.slots[name] for area in areas for name in field.within(area, play))
        return blows.backfires(me, foe, action) or any(
            model.sides[slot] == model.sides[mover] for slot in caught
        )

    # Choosing habits

    def _usual_ways(self) -> Ways:
        return tuple(
            (
                Habit(on_actions=0 if self.model.reserves[slot] else None, rescues=True),
                FOCUS if role.targets == CHOSEN else role.targets,
            )
            for slot, role in enumerate(self._roles)
        )

    def _chosen(self, ways: Ways) -> Ways:
        """The players' foes choose last, so that they answer what the players really do."""
        smart = [slot for slot in self._present if self._roles[slot].is_smart]
        sides = sorted(
            {self._roles[slot].side for slot in smart}, key=lambda s: s not in self.scenario.players
        )
        members = {side: [slot for slot in smart if self._roles[slot].side == side] for side in sides}
        with self.stages.of("Choosing tactics"):
            for side, slots in members.items():
                ways = self._best(side, ways, list(self._plain_ways(ways, slots)))
            kinds = [(side, slots) for side in sides for slots in self._kinds(members[side])]
            for place, (side, slots) in enumerate(kinds):
                self.stages.done = place / len(kinds)
                ways = self._best(side, ways, list(self._other_habits(ways, slots)))
            for _ in range(self.budget.rematches):
                before = ways
                for side, slots in members.items():
                    ways = self._best(side, ways, list(self._plain_ways(ways, slots)))
                if ways == before:
                    break
        return ways

    def _kinds(self, slots: list[int]) -> list[list[int]]:
        kinds: dict[int, list[int]] = {}
        for slot in slots:
            kinds.setdefault(id(self.model.fighters[slot].view.sheet), []).append(slot)
        return sorted(kinds.values(), key=len, reverse=True)[:MOST_KINDS]

    def _plain_ways(self, ways: Ways, slots: list[int]) -> Iterator[Ways]:
        """A whole side on `greedy` or a fixed tactic, and with its other way to pick targets."""
        free = [slot for slot in slots if self._roles[slot].targets == CHOSEN]
        for targets in (SPREAD, FOCUS) if free else (SPREAD,):
            yield (aiming := _changed(ways, free, targets=targets))
            for style in "", *styles(self.model.game):
                yield _changed(aiming, slots, style=style, **_NO_HABIT)

    def _other_habits(self, ways: Ways, slots: list[int]) -> Iterator[Ways]:
        model, blows, habit = self.model, self.arena.blows, ways[slots[0]][0]
        foes = [model.kinds[slot] for slot in self._present if model.sides[slot] != model.sides[slots[0]]]
        me, foe = model.together(blows.fresh[model.kinds[slots[0]]], blows.fresh[max(foes, key=foes.count)])
        changes: list[dict[str, Any]] = [{"style": ""}]
        changes += ({"opener": opener, "style": ""} for opener in openers(blows, me, foe))
        changes += [{"gives_ground": True}] * model.on_line
        start, foes_start = (model.numbered(slot, model.fighters[slot])[0] for slot in (slots[0], foes[0]))
        if blows.cover(start) or any(blows.ways_to_cover(start, foes_start)):
            changes.append({"keeps_cover": True})
        if model.reserves[slots[0]]:
            ways_to_spend = len([*model.game.spending(model.phrases.listed[blows.best_turn(me, foe)[1]], 1)])
            changes += ({"on_actions": way, "on_defences": True} for way in (None, habit.on_actions))
            changes += [{"on_actions": 1}] * (ways_to_spend > 1)
        return (_changed(ways, slots, **change) for change in changes)

    def _best(self, side: int, ways: Ways, others: Sequence[Ways]) -> Ways:
        trials: dict[Trial, Ways] = {}
        for way in ways, *others:
            trials.setdefault(Trial(self.scenario.start, self.agents(way)), way)
        return trials[self.clearly_best([*trials], side, self.budget.most_sketches, self._sketches)]


def _changed(ways: Ways, slots: Collection[int], targets: str = "", **changes: Any) -> Ways:
    return tuple(
        (habit._replace(**changes), targets or own) if slot in slots else (habit, own)
        for slot, (habit, own) in enumerate(ways)
    )
