"""Toggles: words that are switched on ("lit") on a page, and added to the phrases that take them."""

from collections.abc import Iterable, Mapping

from typing_extensions import TypedDict

from passado.core.game import AnyGame
from passado.core.input.phrases import MOD, Phrase, Value, Word
from passado.core.menu import NO_DEFENCE, Menu
from passado.core.state import AnyView
from passado.questions.vocabulary import SCENE_WORDS, saying, words_of

Words = Mapping[str, Value]


class Lit(TypedDict, total=False):
    words: Words
    """For each action that takes them."""
    defence_words: Mapping[str, Words]
    """For each defence, by its verb."""


class Toggles(Lit, total=False):
    against: Mapping[str, Lit]
    """More of both that belong to one target, by name."""
    move: float | None
    """The metres of a move. A `distance` against a target is a range, and never that."""


def on_action(game: AnyGame, me: AnyView, action: Phrase, toggles: Toggles, target: str | None) -> Phrase:
    words = dict(toggles.get("words", {}))
    if target is not None:
        words |= toggles.get("against", {}).get(target, {}).get("words", {})
    if action.verb in game.moves and (metres := toggles.get("move")) is not None:
        words["distance"] = metres
    return saying(action, _within_reserve(game, me, words), game.verbs, SCENE_WORDS)


def on_defence(menu: Menu, defence: Phrase, toggles: Toggles) -> Phrase:
    words: dict[str, Value] = {}
    for lit in toggles, toggles.get("against", {}).get(menu.foe.name, {}):
        words |= lit.get("defence_words", {}).get(defence.verb, {})
    return saying(defence, _within_reserve(menu.game, menu.foe, words), menu.game.defence_verbs, (MOD,))


def only_modifiers(toggles: Toggles) -> Toggles:
    """What is left of them for another fighter's turn."""

    def modifier(words: Words) -> Words:
        return {word: value for word, value in words.items() if word == MOD.name}

    defences = {verb: modifier(words) for verb, words in toggles.get("defence_words", {}).items()}
    return {"words": modifier(toggles.get("words", {})), "defence_words": defences}


def under(typed: Phrase, lit: Phrase) -> Phrase:
    """A word that is typed counts for more than one that is lit."""
    return lit.saying(**dict(typed.words))


def defences(menu: Menu, action: Phrase, toggles: Toggles) -> list[Phrase]:
    """The legal ones that are worth weighing; never empty."""
    return _legal(menu, action, _offered(menu, action), toggles) or [on_defence(menu, NO_DEFENCE, toggles)]


def other_defences(menu: Menu, action: Phrase, toggles: Toggles) -> list[Phrase]:
    """Legal, but not worth weighing: standing still, for one."""
    weighed = {defence.verb for defence in defences(menu, action, toggles)}
    others = (Phrase(verb.name) for verb in menu.game.defence_verbs if verb.name not in weighed)
    return _legal(menu, action, others, toggles)


def why_undefended(menu: Menu, action: Phrase, toggles: Toggles) -> str:
    """If the target may take none of the defences that this action usually meets, the reason."""
    # A game may leave out what is illegal, so the attacker stands in for a target who is fit to defend.
    fit = menu._replace(foe=menu.me._replace(name=menu.foe.name))
    offered = list(_offered(menu, action)) or list(_offered(fit, action))
    if NO_DEFENCE in offered:
        return ""
    refusals = [menu.defence_refusal(action, on_defence(menu, defence, toggles)) for defence in offered]
    reasons = dict.fromkeys(refusal.reason for refusal in refusals if refusal)
    return f"{menu.foe.name} has no defence: {'; '.join(reasons)}." if reasons and all(refusals) else ""


def with_points(menu: Menu, action: Phrase, defence: Phrase) -> list[Phrase]:
    """The defence with each number of points that the defender could put into it."""
    game = menu.game
    word = next((word for word in words_of(defence, game.defence_verbs) if is_points(game, word)), None)
    if word is None or defence.get(word.name):
        return []
    left = game.reserve(menu.foe.stance)
    amounts = [True][:left] if word.kind == "flag" else range(1, min(left, word.most) + 1)
    phrases = (defence.saying(**{word.name: amount}) for amount in amounts)
    return [phrase for phrase in phrases if menu.defence_refusal(action, phrase) is None]


def is_points(game: AnyGame, word: Word) -> bool:
    return word.name == game.reserve_name.lower()


def _within_reserve(game: AnyGame, who: AnyView, words: dict[str, Value]) -> dict[str, Value]:
    """Points that are lit are spent as far as they go, so that too many never rule a phrase out."""
    name, left = game.reserve_name.lower(), game.reserve(who.stance)
    if isinstance(wanted := words.get(name), int) and wanted > left:
        return words | {name: left} if left else {word: v for word, v in words.items() if word != name}
    return words


def _offered(menu: Menu, action: Phrase) -> Iterable[Phrase]:
    return menu.game.defences(menu.me, menu.foe, menu.scene_for(action), action)


def _legal(menu: Menu, action: Phrase, phrases: Iterable[Phrase], toggles: Toggles) -> list[Phrase]:
    worded = (on_defence(menu, defence, toggles) for defence in phrases)
    return [defence for defence in worded if menu.defence_refusal(action, defence) is None]
