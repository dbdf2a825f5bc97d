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
from passado.engine.evaluator.base import Evaluator
from passado.engine.model.model import PASSING
from passado.engine.policy.habits import Habit, openers, with_points
from passado.engine.policy.styles import styles
from passado.engine.progress import Progress
from passado.engine.rollout.rollouts import Agent, Foes, Opening, Trial
from passado.engine.rollout.samples import Samples
from passado.engine.scenario import CHOSEN, FOCUS, SPREAD

Habits = tuple[tuple[Habit, str], ...]
"""How each fighter plays, by slot: a habit, and how they pick targets."""

MOST_KINDS = 8
"""How many kinds on a side get habits of their own. Rarer kinds keep the habit of the whole side."""
MOST_TARGETS, MOST_BLOWS = 8, 3
"""The most targets and blows that are weighed for one decision."""
_NO_HABIT: dict[str, Any] = {"opener": None, "gives_ground": False, "keeps_cover": False}


class GroupEvaluator(Evaluator):
    """The `absent` are in the model but not in the fight, so that fights of several sizes can share it."""

    def __init__(
        self, arena: Arena, budget: Budget, progress: Progress, absent: Collection[int] = ()
    ) -> None:
        super().__init__(arena, budget.shared_by(len(arena.scenario.roles) - len(absent)), progress)
        self._absent, self._roles = absent, self.scenario.roles
        self._present = [slot for slot in range(len(self._roles)) if slot not in absent]
        self._coarse_samples = Samples(arena.rollouts, self.stages.pulse, is_coarse=True, seed=0)

    @cached_property
    def habits(self) -> Habits:
        """The same scenario gets the same choices, whatever the seed of the run."""
        usual = self._usual_habits()
        if not any(role.is_smart for role in self._roles):
            return usual
        budget = self.budget
        terms = sorted(self._absent), budget.first_fights, budget.most_habit_fights, budget.rematches
        return remembered(Habits, self.scenario, terms, lambda: self._chosen(usual))

    def copy_habits(self, other: "GroupEvaluator | None") -> None:
        """Take the habits of a fight with more or fewer copies; or, given none, the usual habits."""
        known = {other.model.names[slot]: other.habits[slot] for slot in other._present} if other else {}
        names, habits = self.model.names, list[tuple[Habit, str]]()
        for slot, (role, usual) in enumerate(zip(self._roles, self._usual_habits(), strict=True)):
            habit, targets = known.get(names[slot]) or known.get(names[self.model.kinds[slot]], usual)
            habits.append((habit, targets if role.targets == CHOSEN else role.targets))
        self.habits = tuple(habits)

    def agents(self, habits: Habits | None = None) -> tuple[Agent, ...]:
        arena = self.arena
        return tuple(
            Agent(
                arena.script(habit) if role.is_smart else arena.ordered_policy(role),
                targets,
                role.morale,
                slot in self._absent,
            )
            for slot, (role, (habit, targets)) in enumerate(
                zip(self._roles, habits or self.habits, strict=True)
            )
        )

    def forget(self) -> None:
        """Start afresh with the model, to free its memory. No figure changes."""
        self.arena = Arena(self.scenario)
        self.model, self.samples = self.arena.model, Samples(self.arena.rollouts, self.stages.pulse)
        self._coarse_samples = Samples(self.arena.rollouts, self.stages.pulse, is_coarse=True, seed=0)

    def fiercest(self, slots: Collection[int]) -> Habits:
        """The habits with these fighters ganging up on one foe, if that does better against the others."""
        focused = _changed(self.habits, slots, targets=FOCUS)
        with self.stages.of("Choosing tactics"):
            return self._best(
                self._roles[min(slots)].side,
                self.habits,
                [focused, *self._side_wide_habits(focused, [*slots])],
            )

    def openings(self, position: Position, targets: Sequence[int] = (), foes: Foes = ()) -> list[Opening]:
        """The policy's choice against each foe; and every likely action against the best target.

        The best target comes first, so that an action with no target, such as a draw, is measured with it.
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
        firsts: dict[int, int] = {}
        for action in legal:
            firsts.setdefault(blows.dropless(action), action)
        hardest = sorted(firsts.values(), key=lambda action: -blows.turn_harm(me, foe, action))
        by_verb = {listed[action].verb: action for action in reversed(hardest)}
        boosted = [with_points(blows, me, action, points) for action in hardest[:1] if points]
        moves = [action for action in model.candidates(me, foe).value if is_move(listed[action])]
        return list(
            blows.among(me, foe, [*hardest[:MOST_BLOWS], *boosted, *reversed(by_verb.values()), *moves])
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

    def _usual_habits(self) -> Habits:
        return tuple(
            (
                Habit(on_actions=0 if self.model.reserves[slot] else None, rescues=True),
                FOCUS if role.targets == CHOSEN else role.targets,
            )
            for slot, role in enumerate(self._roles)
        )

    def _chosen(self, habits: Habits) -> Habits:
        """The players' foes choose last, so that they answer what the players really do."""
        smart = [slot for slot in self._present if self._roles[slot].is_smart]
        sides = sorted(
            {self._roles[slot].side for slot in smart}, key=lambda s: s not in self.scenario.players
        )
        members = {side: [slot for slot in smart if self._roles[slot].side == side] for side in sides}
        with self.stages.of("Choosing tactics"):
            for side, slots in members.items():
                habits = self._best(side, habits, list(self._side_wide_habits(habits, slots)))
            kinds = [(side, slots) for side in sides for slots in self._kinds(members[side])]
            for place, (side, slots) in enumerate(kinds):
                self.stages.done = place / len(kinds)
                habits = self._best(side, habits, list(self._other_habits(habits, slots)))
            held = [habits]
            for _ in range(self.budget.rematches):
                for side, slots in members.items():
                    habits = self._rematch(side, slots, habits, held)
                if habits == held[-1]:
                    break
                held.append(habits)
        return habits

    def _rematch(self, side: int, slots: list[int], habits: Habits, held: Sequence[Habits]) -> Habits:
        """A side may also go back to habits that it has `held`.

        These fights meet little that is new, so they are cheap enough for a longer first stage.
        """
        earlier = (
            tuple((old if slot in slots else habits)[slot] for slot in range(len(habits))) for old in held
        )
        others = [*earlier, *self._side_wide_habits(habits, slots)]
        return self._best(side, habits, others, GROWTH * self.budget.first_fights)

    def _kinds(self, slots: list[int]) -> list[list[int]]:
        kinds: dict[int, list[int]] = {}
        for slot in slots:
            kinds.setdefault(id(self.model.fighters[slot].view.sheet), []).append(slot)
        return sorted(kinds.values(), key=len, reverse=True)[:MOST_KINDS]

    def _side_wide_habits(self, habits: Habits, slots: list[int]) -> Iterator[Habits]:
        """A whole side on its usual habit, `greedy` or a fixed tactic, with each way to pick targets."""
        free = [slot for slot in slots if self._roles[slot].targets == CHOSEN]
        for targets in (SPREAD, FOCUS) if free else (SPREAD,):
            yield (aiming := _changed(habits, free, targets=targets))
            yield _changed(aiming, slots, style="", **_NO_HABIT, rescues=True)
            for style in "", *styles(self.model.game):
                yield _changed(aiming, slots, style=style, **_NO_HABIT, rescues=False)

    def _other_habits(self, habits: Habits, slots: list[int]) -> Iterator[Habits]:
        model, blows, habit = self.model, self.arena.blows, habits[slots[0]][0]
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
        return (_changed(habits, slots, **change) for change in changes)

    def _best(self, side: int, habits: Habits, others: Sequence[Habits], first: int = 0) -> Habits:
        trials: dict[Trial, Habits] = {}
        for rival in habits, *others:
            trials.setdefault(Trial(self.scenario.start, self.agents(rival)), rival)
        most = self.budget.most_habit_fights
        return trials[self.clearly_best([*trials], side, most, self._coarse_samples, first)]


def _changed(habits: Habits, slots: Collection[int], targets: str = "", **changes: Any) -> Habits:
    return tuple(
        (habit._replace(**changes), targets or own) if slot in slots else (habit, own)
        for slot, (habit, own) in enumerate(habits)
    )
