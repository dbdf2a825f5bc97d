"""What bears on a scenario's figures, and is not in them."""

from passado.core.driver import IN_FIGHT
from passado.core.line import is_move
from passado.core.menu import Menu
from passado.engine.scenario import Scenario

AFAR = 20
"""The metres from which a fight is also weighed, when someone with a gun starts it in reach."""


def left_out(scenario: Scenario) -> tuple[str, ...]:
    """Such as whatever only a GM decides."""
    first, *others = dict.fromkeys(role.fighter.spec for role in scenario.roles)
    lines = (line for other in others or [first] for line in scenario.game.assumptions(first, other))
    return (*dict.fromkeys(lines), *reordering(scenario))


def reordering(scenario: Scenario) -> tuple[str, ...]:
    """Two fighters with a turn each have only one order left once the first has struck."""
    turns = sum(scenario.game.turns(view) for view, _ in scenario.start.fighters)
    is_left_out = scenario.game.reorders and turns > 2
    return ("a wound changing the order of the round in which it is taken",) * is_left_out


def gunners(scenario: Scenario) -> tuple[str, ...]:
    """In a duel that starts in reach: those whose usual attack would also serve from afar."""
    if scenario.distance is not None or not scenario.game.has_movement():
        return ()
    views, found = [view for view, _ in scenario.start.fighters], []
    for me, foe in views, views[::-1]:
        menu = Menu(scenario.game, me, foe, IN_FIGHT)
        usual = next((action for action in menu.candidates() if not menu.refusal(action)), None)
        afar = menu._replace(scene=IN_FIGHT._replace(distance=AFAR))
        if usual and scenario.allows(usual) and not is_move(usual) and not afar.refusal(usual):
            is_attack = any(verb.targeted for verb in scenario.game.verbs if verb.name == usual.verb)
            found += [me.name] * is_attack
    return tuple(found)
