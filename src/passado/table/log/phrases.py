"""Every phrase that a fight takes: the game's, the turn's and the GM's."""

import re
from collections.abc import Mapping

from passado.core.errors import BadInput
from passado.core.game import AnyGame
from passado.core.input.phrases import COMMON_WORDS, PASS, Phrase, Verb, read_phrase
from passado.table.dice.rolling import TableRoller
from passado.table.gm import rulings
from passado.table.play import actions, roster
from passado.table.play.step import Step
from passado.table.play.toggles import Toggles
from passado.table.position.state import FightState

WORDS = (*COMMON_WORDS, actions.BY)
TURN_VERBS = (actions.HOLD_ACTION, Verb(PASS.verb, "end the turn", targeted=False))
_SYNONYMS = (actions.HOLD_ACTION._replace(name="delay"), Verb("next", "end the turn"))


def table_verbs() -> tuple[Verb, ...]:
    return (*TURN_VERBS, *rulings.VERBS)


def read(game: AnyGame, text: str, **named: str | None) -> Phrase:
    """A game's own verb comes before any of the table's with that name. `named` are more words."""
    _check_printable(text)
    ours = (*TURN_VERBS, *_SYNONYMS, *rulings.verbs_for(text))
    verbs = (*game.verbs, *(verb for verb in ours if not _is_among(Phrase(verb.name), game.verbs)))
    phrase = read_phrase(text, verbs, WORDS)
    if not _is_among(phrase, game.verbs) and _is_among(phrase, rulings.VERBS):
        return read_ruling(text, named.get("target"))
    return _saying(phrase, named)


def read_action(game: AnyGame, text: str, **named: str | None) -> Phrase:
    return _saying(read_phrase(text, game.verbs, WORDS), named)


def read_ruling(text: str, target: str | None) -> Phrase:
    _check_printable(text)
    return _saying(read_phrase(text, rulings.verbs_for(text), (rulings.TARGET,)), {"target": target})


def perform(
    position: FightState,
    dice: TableRoller,
    phrase: Phrase,
    defend: str | None,
    ask_defence: bool,
    lit: Toggles,
) -> Step:
    if _is_among(phrase, position.game.verbs):
        return actions.act(position, dice, phrase, defend, ask_defence, lit)
    if defend is not None:
        raise BadInput(f"{phrase.verb} meets no defence", "defend")
    if _is_among(phrase, rulings.VERBS):
        return rulings.overrule(position, dice, phrase)
    if phrase.verb in (actions.HOLD_ACTION.name, "delay"):
        return actions.hold_action(position, dice, phrase._replace(verb=actions.HOLD_ACTION.name))
    if phrase.words:
        raise BadInput(f"{phrase.verb} ends the turn, and takes no {phrase.words[0][0]}=")
    return roster.next_turn(position, dice)


def _saying(phrase: Phrase, named: Mapping[str, str | None]) -> Phrase:
    return phrase.saying(**{word: value for word, value in named.items() if value})


def _is_among(phrase: Phrase, verbs: tuple[Verb, ...]) -> bool:
    return any(verb.name == phrase.verb for verb in verbs)


def _check_printable(text: str) -> None:
    if re.search(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise BadInput("a phrase cannot hold control characters")
