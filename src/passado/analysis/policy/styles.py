"""Fixed tactics, as a GM runs a mook: the first thing that it can do from a list of verbs."""

from collections.abc import Callable, Mapping
from functools import cache

from passado.analysis.model.model import PASSING, Model
from passado.analysis.policy.policy import Script
from passado.core.game import AnyGame
from passado.core.input.phrases import PASS, Phrase
from passado.core.menu import Menu
from passado.core.state import Standing


def styles(game: AnyGame) -> Mapping[str, tuple[str, ...]]:
    """Every game has `strike`; unless it says otherwise, that is its first verb."""
    return {"strike": (game.verbs[0].name,), **game.styles}


def styled_action(menu: Menu, style: str, allowed: Callable[[Phrase], bool] = lambda action: True) -> Phrase:
    if menu.game.standing(menu.foe.form) >= Standing.OUT:
        style = "strike"  # whatever the style, the helpless are finished with blows
    offered = list(menu.game.candidates(menu.me, menu.foe, menu.scene))
    for verb in styles(menu.game)[style]:
        for action in offered:
            if action.verb == verb and allowed(action) and menu.refusal(action) is None:
                return action
    return PASS


class Style(Script):
    def __init__(self, model: Model, style: str, allowed: Callable[[Phrase], bool]) -> None:
        super().__init__(model)
        self._style, self._allowed = style, allowed
        self._usual = model.phrases[Phrase(model.game.verbs[0].name)]
        self._against = cache(self._styled)

    def choose(self, me: int, foe: int, points: int = 0) -> int:
        """The plainest target will do, if the style's first choice is a blow that looks at no more."""
        model = self.model
        plain = model.as_target(foe, self._usual)
        action = self._against(me, plain)
        return (
            action if action != PASSING and model.as_target(foe, action) == plain else self._against(me, foe)
        )

    def _styled(self, me: int, foe: int) -> int:
        return self.model.phrases[styled_action(self.model.menu(me, foe), self._style, self._allowed)]
