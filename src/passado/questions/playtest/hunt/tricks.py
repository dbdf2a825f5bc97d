"""A trick that decides fights: someone who uses it beats a twin who only makes plain attacks."""

from dataclasses import replace

from passado.core.driver import IN_FIGHT
from passado.core.fighter import Fighter
from passado.core.game import AnyGame
from passado.core.menu import Menu
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.engine.policy.styles import PLAIN, styles
from passado.engine.scenario import GREEDY, extra_words
from passado.questions.playtest import words
from passado.questions.playtest.attacks import special_words
from passado.questions.playtest.duels import FEW_FIGHTS, Bout, Duels
from passado.questions.playtest.fields import OptionFields
from passado.questions.playtest.problems import Found, Lopsided

_WORTH_A_DUEL = 0.55
"""What the trick must score when it is used by rote."""


def twins_menu(game: AnyGame, fighter: Fighter) -> Menu:
    return Menu(game, fighter.enlist(game, "a").view, fighter.enlist(game, "b").view, IN_FIGHT)


def trick_of(who: str, fighter: Fighter, rules: HouseRules, duels: Duels) -> Found | None:
    """The trick is the best first move against a twin who plays as well, so it is no mere trap for fools."""
    game = make_game(fighter.game, rules)
    menu = twins_menu(game, fighter)
    at_first = {action.verb for action in menu.candidates() if not menu.refusal(action)}
    if (plain := next((verb for verb in styles(game)[PLAIN] if verb in at_first), None)) is None:
        return None
    aimed = {verb.name for verb in game.verbs if verb.targeted}
    opening = next(
        (move for move in duels.first_moves(Bout(fighter, fighter, rules)) if move.verb in aimed), None
    )
    if not opening or (opening.verb == plain and not special_words(game, opening)):
        return None
    # What is not on the menu at first follows from the trick, as a Choke does from a Grab.
    later = (verb.name for verb in game.verbs if verb.duel != "never" and verb.name not in at_first)
    only = tuple(dict.fromkeys((plain, opening.verb, *later)))
    also = tuple(word for word in special_words(game, opening) if word in extra_words(game))
    duel = Bout(
        fighter, fighter, rules, OptionFields(duel="searched", foe_tactics=PLAIN, only=only, also=also)
    )
    problem = Lopsided(
        f"A trick that decides fights: {words.trick(game, opening) or opening.verb}",
        f"Using this and no other trick, {who} won {{}} against a twin who kept to plain attacks. "
        "It was also the best first move when both played their best.",
        duel,
        replace(duel, opener=opening).scripted(GREEDY, PLAIN),
        duel.scripted(PLAIN, PLAIN, FEW_FIGHTS),
    )
    if problem.screened(rules, duels) < _WORTH_A_DUEL:
        return None
    shown = problem.shown(rules, duels)
    return Found(problem, shown, rules) if shown.is_problem else None
