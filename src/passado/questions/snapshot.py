"""One moment of a fight in progress, which is what advice, review and automatic turns are asked about."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from passado.core.clock import Clock
from passado.core.driver import Melee, Until, has_lost
from passado.core.position import Position
from passado.core.state import Combatant, Moment
from passado.engine.scenario import Scenario


@dataclass(frozen=True)
class Snapshot:
    """The scenario has the fighters unhurt, so that what is worked out for it serves the whole fight."""

    scenario: Scenario
    now: Position
    """As it is at the table, by the scenario's slots."""
    absent: frozenset[int] = frozenset()
    """The slots of those who have left."""
    foes: tuple[tuple[int, int], ...] = ()
    """Slots, each with the one whom they have been attacking."""

    @cached_property
    def position(self) -> Position:
        """As it is played out: those who have lost hold nobody, and those who save their points have none."""
        game, melee = self.scenario.game, Melee(self.scenario.game, self.now.fighters)
        for slot, role in enumerate(self.scenario.roles):
            name = role.fighter.name
            if has_lost(game, melee.views[name].form, self.scenario.until) and slot not in self.absent:
                melee.withdraw(name)
            if role.saves:
                melee.take_stance(name, game.with_reserve(melee.views[name].stance, 0))
        return self.now._replace(fighters=melee.combatants())

    def fighting(self, until: Until | None = None) -> list[int]:
        """The slots of those who are here and have not lost."""
        game, until = self.scenario.game, until or self.scenario.until
        present = (pair for pair in enumerate(self.now.fighters) if pair[0] not in self.absent)
        return [slot for slot, (view, _) in present if not has_lost(game, view.form, until)]

    def fallen(self, side: int) -> list[int]:
        others = {*self.fighting(), *self.absent}
        return [
            slot for slot, role in enumerate(self.scenario.roles) if role.side == side and slot not in others
        ]

    def opponents(self, slot: int, until: Until | None = None) -> list[int]:
        roles = self.scenario.roles
        return [other for other in self.fighting(until) if roles[other].side != roles[slot].side]

    def partners(self, slot: int) -> list[int]:
        """Those in a hold with this fighter."""
        names = self.scenario.game.partners(self.now.fighters[slot].view.stance)
        return [self.now.names.index(name) for name in names]

    def until_for(self, targets: Collection[int] = ()) -> Until:
        """Someone with no HP left may fight on. If the mover's turn involves them, it is to the death."""
        mover = self.now.mover
        involved = {mover, *self.partners(mover), *targets}
        return "down" if involved <= {*self.fighting("down")} and self.opponents(mover, "down") else "dead"

    def under(self, scenario: Scenario) -> "Snapshot":
        """With other terms or orders."""
        return replace(self, scenario=scenario)

    def led_by(self, name: str) -> "Snapshot":
        """Whoever takes a held action goes just before the one whose turn it is."""
        order, turns, _, at = self.now.clock
        if name == turns[at]:
            return self
        ranked = [other for other in order if other != name]
        ranked.insert(ranked.index(turns[at]), name)
        phase = turns[:at].count(turns[at])
        counts = {other: max(turns.count(other), (phase + 1) * (other == name)) for other in ranked}
        listed = [(step, who) for step in range(max(counts.values())) for who in ranked if counts[who] > step]
        clock = Clock(tuple(ranked), tuple(who for _, who in listed), Moment.ACT, listed.index((phase, name)))
        return replace(self, now=self.now._replace(clock=clock))

    def between(self, pair: Collection[int]) -> "Snapshot":
        """The duel of the mover and one other, in a scenario that starts from this moment."""
        scenario, fighters = self.scenario, tuple(self.position.fighters[slot] for slot in pair)
        names, (order, turns, moment, at) = [view.name for view, _ in fighters], self.now.clock
        order, done, turns = (tuple(n for n in some if n in names) for some in (order, turns[:at], turns))
        clock, roles = Clock(order, turns, moment, len(done)), [scenario.roles[slot] for slot in pair]
        duel = replace(
            scenario,
            sides=tuple(scenario.sides[role.side] for role in roles),
            roles=tuple(
                role._replace(side=side, fighter=role.fighter.with_state(self._state(fighters[side])))
                for side, role in enumerate(roles)
            ),
            players=tuple(side for side, role in enumerate(roles) if role.side in scenario.players),
            now=clock,
        )
        return Snapshot(duel, duel.start)

    def key(self) -> object:
        """All but the scenario, as plain data to keep an answer under."""
        return list(map(self._state, self.now.fighters)), self.now[1:], self.absent, self.foes

    def _state(self, fighter: Combatant) -> dict[str, object]:
        return self.scenario.game.state(*fighter)
