"""Fixed tactics, as a GM runs a mook: the first thing that it can do from a list of verbs."""

from collections.abc import Callable, Mapping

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
    offered = menu.offered()
    for verb in styles(menu.game)[style]:
        for action in offered:
            if action.verb == verb and allowed(action) and menu.refusal(action) is None:
                return action
    return PASS
