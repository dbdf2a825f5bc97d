"""One fight, from initiative to the last side standing.

It keeps the order of play of `core.driver`, over remembered states. The tests hold the two together.
"""

from bisect import bisect

from passado.analysis.policy.orders import RANDOM
from passado.analysis.simulator.cast import Actor
from passado.analysis.simulator.names import ME
from passado.analysis.simulator.poses import ROUND_END, TURN_END, TURN_START, Change, Harm, Pose, Tick
from passado.analysis.simulator.sampler import Lottery, Uniform
from passado.analysis.simulator.stage import Stage
from passado.analysis.simulator.stalemate import deadlocked
from passado.analysis.simulator.tactics import Harms, Move
from passado.analysis.simulator.targets import Foes, is_threat, loses_heart
from passado.core.clock import Clock, start_round
from passado.core.state import Landing, Moment

MOST_ROUNDS = 1000
"""A fight that lasts longer is a draw."""
LULL = 20
"""After this many rounds in which nobody is hurt, ask whether anybody can be."""
MOST_MOVES = 20
"""In one turn, against a tactic that never tires of free actions."""


class Fight:
    def __init__(self, stage: Stage, uniform: Uniform) -> None:
        self.stage, self.uniform = stage, uniform
        self.actors = [Actor(entrance) for entrance in stage.entrances]
        self.round = self.blows = 0
        self.landing = Landing.HIT
        """Of the last exchange."""
        self.order: list[Actor] = []
        self._turns: list[Actor] = []
        self._at = 0
        self._known = stage.tactics.known
        self._named = {actor.name: actor for actor in self.actors}
        self._last_hurt = 0
        self._left = [0] * len(stage.plan.sides)
        for actor in self.actors:
            self._left[actor.side] += not actor.gone
        self._sides_left = sum(map(bool, self._left))
        self._foes = [
            Foes([actor for actor in self.actors if actor.side != side], uniform)
            for side in range(len(self._left))
        ]

    def run(self) -> int | None:
        """The winning side; None for a draw."""
        while self._sides_left > 1 and not self._stalemate():
            self._play_round()
        return next(side for side, left in enumerate(self._left) if left) if self._sides_left == 1 else None

    @property
    def clock(self) -> Clock:
        """At a decision."""
        order, turns = (tuple([actor.name for actor in actors]) for actors in (self.order, self._turns))
        return Clock(order, turns, Moment.ACT, self._at)

    def _stalemate(self) -> bool:
        lull = self.round - self._last_hurt
        return self.round == MOST_ROUNDS or (lull == LULL and deadlocked(self.stage.tactics, self.actors))

    def _play_round(self) -> None:
        self._turns = self.start_round()
        for self._at, actor in enumerate(self._turns):  # noqa: B020
            if not actor.gone:
                self.take_turn(actor)
                if self._sides_left < 2:
                    return
        for actor in self.order:
            if not actor.gone and (ticks := actor.pose.upkeeps[ROUND_END]):
                for harm in self.tick(actor, ROUND_END, ticks):
                    self.suffer(actor, harm)
                if self._sides_left < 2:
                    return

    def start_round(self) -> list[Actor]:
        """This round's turns."""
        game = self.stage.game
        self.round += 1
        if self.round == 1 or game.initiative_each_round:
            self.order = self._initiative()
        elif len(self.order) > sum(self._left):
            self.order = [actor for actor in self.order if not actor.gone]
        if self.stage.memory.one_turn_each:
            return self.order
        return [self._named[name] for name in start_round(game, [actor.view for actor in self.order]).turns]

    def _initiative(self) -> list[Actor]:
        first = self.stage.plan.first if self.round == 1 else None
        order = [actor for actor in self.actors if not actor.gone]
        if first is None or len(order) > 2:
            poses = {actor.name: actor.pose for actor in order}
            order = [self._named[name] for name in self.stage.initiative.order(poses, self.uniform)]
        return order if first is None else sorted(order, key=lambda actor: actor.side != first)

    def take_turn(self, me: Actor) -> None:
        if ticks := me.pose.upkeeps[TURN_START]:
            for harm in self.tick(me, TURN_START, ticks):
                self.suffer(me, harm)
        if me.morale and not me.gone and me.pose.acts and loses_heart(me):
            me.quit = True
            self.leave(me)
        if me.targets == RANDOM:
            me.foe = None
        moves = 0
        while me.pose.acts and not me.gone and self._sides_left > 1 and moves < MOST_MOVES:
            foe = me.foe
            if foe is None or foe.gone or foe.pose.out or me.pose.partners:
                foe = me.foe = self._opponent(me)
            move = self._known.get((me.tactic, me.pose, foe.pose)) or self.stage.tactics.move(me, foe, self)
            if move is None:
                break
            moves += 1
            for victim, harm in self.exchange(me, foe, move):
                self.suffer(self._named[victim] if victim else foe, harm)
        self.blows += moves
        if not me.gone and self._sides_left > 1 and (ticks := me.pose.upkeeps[TURN_END]):
            for harm in self.tick(me, TURN_END, ticks):
                self.suffer(me, harm)

    def _opponent(self, me: Actor) -> Actor:
        """Someone in a hold fights whoever is in it with them."""
        for name in me.pose.partners:
            if (partner := self._named[name]).side != me.side and is_threat(partner):
                return partner
        return me.foe if me.foe and is_threat(me.foe) else self._foes[me.side].pick(me.targets)

    def exchange(self, me: Actor, foe: Actor, move: Move) -> Harms:
        mine, theirs = me.pose, foe.pose
        me.pose, foe.pose, self.landing, harms = move.results[bisect(move.bounds, self.uniform())]
        if mine.partners or theirs.partners:
            self._tell_partners(me, mine, apart_from=foe)
            self._tell_partners(foe, theirs, apart_from=me)
        return harms

    def tick(self, me: Actor, moment: str, ticks: Lottery[Tick]) -> tuple[Harm, ...]:
        before = me.pose
        me.pose, harms = ticks.results[bisect(ticks.bounds, self.uniform()) if ticks.bounds else 0]
        if before.partners and me.pose is not before:
            self._tell_partners(me, before)
        return harms

    def suffer(self, me: Actor, harm: Harm) -> Change:
        body, change = me.body.suffer(harm, self.uniform)
        if body is not me.body:
            me.body, self._last_hurt = body, self.round
        if change is not (before := me.pose).unchanged:
            me.pose = before.reactions[change]
            if before.partners:
                self._tell_partners(me, before)
            if me.pose.lost and not me.gone:
                self.leave(me)
        return change

    def leave(self, me: Actor) -> None:
        me.gone = True
        self._left[me.side] -= 1
        self._sides_left -= not self._left[me.side]
        if (before := me.pose).partners:
            me.pose = before.taking(self.stage.game.withdraw(me.view))
            self._tell_partners(me, before)

    def _tell_partners(self, me: Actor, before: Pose, apart_from: Actor | None = None) -> None:
        for name in before.partners + me.pose.partners:
            if (partner := self._named[name]) is not apart_from:
                partner.pose = partner.pose.named(name).following(me.pose.named(me.name)).named(ME)
