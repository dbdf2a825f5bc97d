"""A duel's steps on the driver's clock, for readers that keep the bodies in tables of their own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from passado.core.clock import Clock
from passado.core.dice import Dice
from passado.core.driver import Field
from passado.core.enumerator import Retracer
from passado.core.errors import TooBig
from passado.core.game import AnyGame
from passado.core.state import AnyView, Moment, Standing
from passado.engine.model.model import NO_UPSHOT, Branch, Harms, Model
from passado.engine.model.numbering import Numbering
from passado.engine.model.states import NOBODY

Facing = tuple[int, int]
"""Each side's view."""


class Result(NamedTuple):
    """One way for an exchange to go."""

    chance: float
    facing: Facing
    harms: Harms
    spent: tuple[int, int]
    """By side."""


class Tick(NamedTuple):
    chance: float
    facing: Facing
    harms: Harms
    clock: int


class Pairs:
    """A side is a slot. `simplify` may cut each view down, so that fewer are told apart."""

    def __init__(self, model: Model, simplify: Callable[[int], int] = lambda view: view) -> None:
        self.model, self._game, self.plain = model, model.game, simplify
        if model.counts_rounds:
            self.plain = cache(lambda view: simplify(model.ample(view)))
        self.clocks = Numbering[Clock]()
        self.advanced = cache(lambda clock: self.clock(self.clocks.listed[clock].advanced()))
        self.tick, self.suffered = cache(self._tick), cache(self._suffered)
        self._actor = cache(self._whose_action)
        self._upkept = cache(self._both_upkept)
        self._orders = cache(self._rolled_orders)

    def facing(self, a: int, b: int) -> Facing:
        """A duel is the same wherever on the line it is fought."""
        return self.model.shifted(self.plain(a), self.plain(b))

    def clock(self, clock: Clock) -> int:
        return self.clocks[clock]

    def deciding(self, facing: Facing, clock: int) -> int | None:
        """The side that has an action to choose now, if either has."""
        side = self._actor(clock)
        return side if side is not None and self.model.facts[facing[side]].acts else None

    def results(self, facing: Facing, side: int, branches: Iterable[Branch]) -> list[Result]:
        """The results of an exchange that this side makes."""
        edited, after, (a, b) = self.model.edited, self.facing, facing
        if side:
            return [
                Result(chance, after(edited(a, foe), edited(b, me)), harms, spent[::-1])
                for chance, me, foe, harms, _, spent, _, _, _ in branches
            ]
        return [
            Result(chance, after(edited(a, me), edited(b, foe)), harms, spent)
            for chance, me, foe, harms, _, spent, _, _, _ in branches
        ]

    def exchange(self, facing: Facing, side: int, action: int, defence: int) -> list[Result]:
        """For a reader that must be exact. Raises TooBig for what only the compiled loop can follow."""
        branches = self.model.exchange(facing[side], facing[1 - side], action, defence).value
        for branch in branches:
            if any(branch.uses):
                raise TooBig("rounds to count, which the exact solver does not do")
            if (area := self.model.areas.listed[branch.area]) and area.roll:
                raise TooBig("a roll that hits both fighters, which the exact solver cannot follow")
        return self.results(facing, side, branches)

    def dealer(self, side: int, clock: int) -> bool:
        """Whether a harm that this side suffers now is the other's doing."""
        return self._actor(clock) == 1 - side

    def _suffered(self, facing: Facing, side: int, form: int, upshot: int, dealt: bool) -> Facing:
        """Both views once a side has suffered a harm."""
        model = self.model
        if upshot != NO_UPSHOT or form != model.facts[facing[side]].form:
            facing = self._changed(facing, side, model.reacted(facing[side], form, upshot))
        if dealt and upshot != NO_UPSHOT and facing[1 - side] != NOBODY:
            facing = self._changed(facing, 1 - side, model.after_dealing(facing[1 - side], upshot))
        return facing

    def _tick(self, facing: Facing, clock: int) -> list[Tick]:
        now = self.clocks.listed[clock]
        if now.moment is Moment.NEW_ROUND:
            return [Tick(chance, facing, (), after) for chance, after in self._new_round(facing, now)]
        after = self.advanced(clock)
        if now.moment is Moment.ACT:
            return [Tick(1.0, facing, (), after)]
        return [
            Tick(*upkept, after) for upkept in self._upkept(facing, self.model.slots[now.name], now.moment)
        ]

    def _both_upkept(self, facing: Facing, side: int, moment: Moment) -> list[tuple[float, Facing, Harms]]:
        if self._game.standing(self.model.views[facing[side]].form) is Standing.DEAD:
            return [(1.0, facing, ())]
        return [
            (
                chance,
                self.model.shifted(*self._changed(facing, side, view)),
                tuple([(side, harm) for harm in harms]),
            )
            for chance, view, harms in self.model.upkeep(facing[side], moment)
        ]

    def _changed(self, facing: Facing, side: int, view: int) -> Facing:
        """A partner in a hold follows."""
        model, other = self.model, facing[1 - side]
        if view == facing[side]:
            return facing
        if other != NOBODY and (model.facts[view].partners or model.facts[facing[side]].partners):
            other = self.plain(model.following(other, 1 - side, view, side))
        return (other, self.plain(view)) if side else (self.plain(view), other)

    def _new_round(self, facing: Facing, now: Clock) -> list[tuple[float, int]]:
        game, views = self._game, [self.model.views[view] for view in facing]
        claims = tuple([(game.initiative_bonus(v), game.wins_ties(v), game.turns(v)) for v in views])
        return self._orders(_Claims(claims, views), now)

    def _rolled_orders(self, claims: "_Claims", now: Clock) -> list[tuple[float, int]]:
        chances: dict[int, float] = {}
        for after, weight, total in Retracer(self.model.enumerator).paths(
            _started, (self._game, claims.views, now)
        ):
            clock = self.clock(after)
            chances[clock] = chances.get(clock, 0.0) + weight / total
        return [(chance, after) for after, chance in chances.items()]

    def _whose_action(self, clock: int) -> int | None:
        now = self.clocks.listed[clock]
        return self.model.slots[now.name] if now.moment is Moment.ACT else None


@dataclass(frozen=True)
class _Claims:
    """All that the start of a round asks of two views."""

    asked: tuple[Any, ...]
    views: list[AnyView] = field(compare=False)


def _started(dice: Dice, game: AnyGame, views: list[AnyView], clock: Clock) -> Clock:
    driver = Field(game, views, clock)
    driver.tick(dice)
    return driver.clock
