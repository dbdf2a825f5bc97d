"""The rules that do not need a body, asked once for each pair of views and answered in numbers."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from passado.analysis.solver.bodies import LOST, Bodies, Fate
from passado.analysis.solver.graph import Forms
from passado.analysis.solver.numbering import Numbering
from passado.analysis.solver.scope import Scope
from passado.core.clock import Clock
from passado.core.dice import Dice
from passado.core.driver import IN_FIGHT, Field
from passado.core.enumerator import Enumerator, Retracer
from passado.core.game import AnyGame
from passado.core.input.phrases import PASS, Phrase
from passado.core.menu import Menu
from passado.core.state import AnyView, Moment, View

Facing = tuple[int, int]
"""The number of each side's view. A fighter who has lost has the view `LOST`."""
Harms = tuple[tuple[int, int], ...]
"""Harms yet to be suffered, each as a side and that side's number for it."""
Branch = tuple[float, Facing, Harms]
Tick = tuple[float, Facing, Harms, int]
"""A branch, and the number of the clock after it."""


class Play(NamedTuple):
    action: Phrase
    defences: tuple[Phrase, ...]
    answers: list[list[Branch]]
    """What can come of each defence."""


class Views:
    def __init__(self, scope: Scope, bodies: Sequence[Bodies], enumerator: Enumerator) -> None:
        self._scope, self._game, self._bodies, self._enumerator = scope, scope.game, bodies, enumerator
        self.names = [view.name for view, _ in scope.combatants]
        self.listed: list[AnyView] = [View("", None, None, None)]
        self.clocks = Numbering[Clock]()
        self.unweighed: dict[str, Phrase] = {}
        """What `--also` could add that someone could really do, each with an example."""
        self._form_of = [LOST]
        self._numbers: dict[tuple[int, int, Any], int] = {}
        self._targets: dict[tuple[Phrase, str, Any, Any], int] = {}
        # Each of these is asked the same question many times over.
        self.plays = cache(self._plays)
        self.reacted = cache(self._reacted)
        self.advanced = cache(lambda clock: self.clocks[self.clocks.listed[clock].advanced()])
        self._played = cache(self._work_out)
        self._like_target = cache(self._first_like_target)
        self._own_reaction = cache(self._reacted_alone)
        self._can_act = cache(self._may_act)
        self._upkeep = cache(self._own_upkeep)
        self._upkept = cache(self._both_upkept)
        self._new_round = cache(self._started_round)

    def number(self, side: int, form: int, stance: Any) -> int:
        """Of a view, with its stance cut down to what can sway the duel."""
        if form == LOST:
            return LOST
        numbers = self._numbers
        if (number := numbers.get((side, form, stance))) is None:
            name, sheet = self._scope.combatants[side].view[:2]
            view = View(name, sheet, self._bodies[side].forms[form], stance)
            essence = self._game.essence(view)
            if (number := numbers.get((side, form, essence))) is None:
                number = numbers[side, form, essence] = len(self.listed)
                self.listed.append(view._replace(stance=essence))
                self._form_of.append(form)
            numbers[side, form, stance] = number
        return number

    def forms(self, facing: Facing) -> Forms:
        return self._form_of[facing[0]], self._form_of[facing[1]]

    def deciding(self, facing: Facing, clock: int) -> int | None:
        """The side that has an action to choose now, if either has."""
        now = self.clocks.listed[clock]
        if now.moment is not Moment.ACT:
            return None
        side = self.names.index(now.name)
        return side if self._can_act(facing[side]) else None

    def tick(self, facing: Facing, clock: int) -> list[Tick]:
        now = self.clocks.listed[clock]
        if now.moment is Moment.NEW_ROUND:
            return [(chance, facing, (), after) for chance, after in self._new_round(facing, clock)]
        after = self.advanced(clock)
        if now.moment is Moment.ACT:
            return [(1.0, facing, (), after)]
        return [(*branch, after) for branch in self._upkept(facing, self.names.index(now.name), now.moment)]

    def _plays(self, facing: Facing, side: int) -> list[Play]:
        menu = self._menu(facing, side)
        offered = menu.offered()
        for action in offered:
            if (
                (name := self._scope.addition(action))
                and name not in self.unweighed
                and not menu.refusal(action)
            ):
                self.unweighed[name] = action
        return [self._play(facing, side, action) for action in self._scope.actions(side, menu, offered)]

    def _play(self, facing: Facing, side: int, action: Phrase) -> Play:
        """An action that leaves its target's stance alone is worked out once for all like targets."""
        if action is PASS:
            return Play(action, (), [])
        foe = facing[1 - side]
        like = self._like_target(foe, action)
        play = self._played(_with(facing, 1 - side, like), side, action)
        if like == foe:
            return play
        if any(after[1 - side] != like for answer in play.answers for _, after, _ in answer):
            return self._played(facing, side, action)
        answers = [
            [(chance, _with(after, 1 - side, foe), harms) for chance, after, harms in answer]
            for answer in play.answers
        ]
        return Play(action, play.defences, answers)

    def _first_like_target(self, foe: int, action: Phrase) -> int:
        name, _, form, stance = self._game.as_target(self.listed[foe], action)
        return self._targets.setdefault((action, name, form, stance), foe)

    def _work_out(self, facing: Facing, side: int, action: Phrase) -> Play:
        menu = self._menu(facing, side)
        defences = tuple(menu.defences(action))
        return Play(action, defences, [self._exchange(facing, side, menu, action, d) for d in defences])

    def _menu(self, facing: Facing, side: int) -> Menu:
        return Menu(self._game, self.listed[facing[side]], self.listed[facing[1 - side]], IN_FIGHT)

    def _exchange(
        self, facing: Facing, side: int, menu: Menu, action: Phrase, defence: Phrase
    ) -> list[Branch]:
        arguments = menu.me, menu.foe, menu.scene_for(action, defence), action, defence
        branches = []
        for outcome, weight, total in Retracer(self._enumerator).paths(self._game.exchange, arguments):
            me, foe = (
                self._taking(side, facing[side], outcome.me),
                self._taking(1 - side, facing[1 - side], outcome.foe),
            )
            branches.append((weight / total, (foe, me) if side else (me, foe), self._numbered(outcome.harms)))
        return branches

    def _reacted(self, facing: Facing, side: int, fate: Fate) -> Facing:
        if fate.form == LOST:
            return _with(facing, side, LOST)
        forms = list(self.forms(facing))
        if fate.upshot is None and fate.form == forms[side]:
            return facing
        if (alone := self._own_reaction(side, facing[side], fate)) is not None:
            return _with(facing, side, alone)
        forms[side] = fate.form
        field = self._field(facing)
        field.react(self.names[side], self._bodies[side].forms[fate.form], fate.upshot)
        a, b = (view.stance for view in field.views.values())
        return self.number(0, forms[0], a), self.number(1, forms[1], b)

    def _reacted_alone(self, side: int, number: int, fate: Fate) -> int | None:
        """None if a partner in a hold has to be told."""
        view = self.listed[number]
        field = Field(self._game, (view,))
        field.react(view.name, self._bodies[side].forms[fate.form], fate.upshot)
        stance = field.views[view.name].stance
        in_hold = self._game.partners(view.stance) or self._game.partners(stance)
        return None if in_hold else self.number(side, fate.form, stance)

    def _may_act(self, number: int) -> bool:
        view = self.listed[number]
        return bool(_alone(self._game, view, Moment.ACT).acting) and not self._game.spent(view)

    def _own_upkeep(self, number: int, moment: Moment) -> list[tuple[float, Any, Harms]]:
        paths = Retracer(self._enumerator).paths(_upkeep, (self._game, self.listed[number], moment))
        return [(weight / total, stance, self._numbered(harms)) for (stance, harms), weight, total in paths]

    def _both_upkept(self, facing: Facing, side: int, moment: Moment) -> list[Branch]:
        branches = []
        for chance, stance, harms in self._upkeep(facing[side], moment):
            after = facing
            if stance is not self.listed[facing[side]].stance:
                field = self._field(facing)
                field.take_stance(self.names[side], stance)
                a, b = (view.stance for view in field.views.values())
                after = self._taking(0, facing[0], a), self._taking(1, facing[1], b)
            branches.append((chance, after, harms))
        return branches

    def _started_round(self, facing: Facing, clock: int) -> list[tuple[float, int]]:
        arguments = self._game, self.listed[facing[0]], self.listed[facing[1]], self.clocks.listed[clock]
        chances: dict[int, float] = {}
        for after, weight, total in Retracer(self._enumerator).paths(_start_round, arguments):
            chances[self.clocks[after]] = chances.get(self.clocks[after], 0.0) + weight / total
        return [(chance, after) for after, chance in chances.items()]

    def _taking(self, side: int, number: int, stance: Any) -> int:
        """The same form in another stance."""
        return (
            number
            if stance is self.listed[number].stance
            else self.number(side, self._form_of[number], stance)
        )

    def _numbered(self, harms: Iterable[tuple[str, Any]]) -> Harms:
        numbered: Harms = ()
        for name, harm in harms:
            side = self.names.index(name)
            numbered += ((side, self._bodies[side].harms[harm]),)
        return numbered

    def _field(self, facing: Facing) -> Field:
        return Field(self._game, (self.listed[facing[0]], self.listed[facing[1]]))


def _with(facing: Facing, side: int, view: int) -> Facing:
    return (facing[0], view) if side else (view, facing[1])


def _alone(game: AnyGame, view: AnyView, moment: Moment) -> Field:
    """One fighter at a moment of their own: what happens then does not depend on the other."""
    return Field(game, (view,), Clock((view.name,), (view.name,), moment))


def _upkeep(dice: Dice, game: AnyGame, view: AnyView, moment: Moment) -> tuple[Any, Any]:
    field = _alone(game, view, moment)
    harms = field.tick(dice)
    return field.views[view.name].stance, harms


def _start_round(dice: Dice, game: AnyGame, a: AnyView, b: AnyView, clock: Clock) -> Clock:
    field = Field(game, (a, b), clock)
    field.tick(dice)
    return field.clock
