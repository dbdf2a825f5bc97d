"""Fixed tactics, as a GM runs a mook: the first thing that it can do from a list of verbs."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from passado.core import line
from passado.core.game import AnyGame
from passado.core.input.phrases import PASS, Phrase
from passado.core.menu import Menu
from passado.core.state import Standing
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import Script

PLAIN = "strike"
"""The fixed tactic that every game has."""


def styles(game: AnyGame) -> Mapping[str, tuple[str, ...]]:
    """Unless a game says otherwise, its plain tactic is its first verb."""
    return {PLAIN: (game.verbs[0].name,), **game.styles}


def styled_action(menu: Menu, style: str, allowed: Callable[[Phrase], bool]) -> Phrase:
    if menu.game.standing(menu.foe.form) >= Standing.OUT:
        style = PLAIN  # whatever the style, the helpless are finished with blows
    action = _first_legal(menu, style, allowed)
    return _from_afar(menu, action, lambda near: _first_legal(near, style, allowed)) if menu.apart else action


def _from_afar(menu: Menu, action: Phrase, preferred: Callable[[Menu], Phrase]) -> Phrase:
    """Close before settling for less than the style would do in reach, and hurry if there is nothing else."""
    game, me = menu.game, menu.me
    if game.is_idle(me):
        mine, theirs = (who._replace(stance=game.with_footing(who.stance, None)) for who in (me, menu.foe))
        near = menu._replace(me=mine, foe=theirs)
        if action == PASS or action.verb != preferred(near).verb:
            return next(iter(menu.advances()), _rising(menu) if action == PASS else action)
    if action != PASS:
        return action
    return next((way for way in menu.advances() if way.get("pace")), PASS)


def _rising(menu: Menu) -> Phrase:
    return line.GET_UP if line.GET_UP in menu.candidates() and not menu.refusal(line.GET_UP) else PASS


def _first_legal(menu: Menu, style: str, allowed: Callable[[Phrase], bool]) -> Phrase:
    offered = menu.candidates()
    for verb in styles(menu.game)[style]:
        for action in offered:
            if action.verb == verb and allowed(action) and menu.refusal(action) is None:
                return action
    return PASS


class Style(Script):
    def __init__(self, blows: Blows, style: str) -> None:
        super().__init__(blows)
        self._style, self._action = style, cache(self._styled)
        self._without = cache(lambda barred: Style(blows.without(barred), style))

    def ranked(self, me: int, foe: int, points: int, quarters: tuple[int, int]) -> Sequence[int]:
        views = (me, foe) if self.model.are_apart(me, foe) else self.model.together(me, foe)
        if not self.blows.areas(*views, action := self._action(*views)):
            return [action]
        return [action, *self._without(self.blows.dropless(action)).ranked(me, foe, points, quarters)]

    def _styled(self, me: int, foe: int) -> int:
        phrases, menu = self.model.phrases, self.model.menu(me, foe)
        return phrases[styled_action(menu, self._style, lambda action: self.blows.allowed(phrases[action]))]
