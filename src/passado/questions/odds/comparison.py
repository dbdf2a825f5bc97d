"""One Action beside every other action and defence, all under the same modifiers and rulings."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from passado.core.driver import Play, Until
from passado.core.errors import BadInput, IllegalAction
from passado.core.input.phrases import MOD, Phrase, Value
from passado.core.result import Result
from passado.core.saved import AsObject
from passado.files.fighters import FighterSource
from passado.files.house_rules import RulesSource
from passado.questions.matchup import Matchup, Side
from passado.questions.odds import Odds, odds
from passado.questions.odds.attack import Attack, Option
from passado.questions.vocabulary import SCENE_WORDS, saying

_IF_ANY = Field(exclude_if=lambda found: not found)


class Refused(NamedTuple):
    field: str
    """Which phrase cannot be played: "do" or "defend"."""
    error: str


@dataclass(frozen=True)
class Comparison(Result):
    options: tuple[Option, ...]
    """The attacker's, best first."""
    odds: Annotated[Odds | None, _IF_ANY] = None
    defences: Annotated[tuple[Option, ...], _IF_ANY] = ()
    """Against the Action, the best for the defender first."""
    rulings: tuple[str, ...] = ()
    """The words of the two phrases that no menu offers, like "mod=-2". Both rankings follow them."""
    refusal: Annotated[Annotated[Refused, AsObject()] | None, _IF_ANY] = None
    """In place of the odds."""


def compare(
    a: FighterSource,
    b: FighterSource,
    do: str | None = None,
    defend: str | None = None,
    *,
    hold: Side | None = None,
    rules: RulesSource = None,
    until: Until = "down",
) -> Comparison:
    """The odds of one Action, and every other action and defence ranked beside it.

    A word of `do` goes to each action that can take it. A word of `defend` goes to each defence with its
    verb, and `mod` to them all.
    """
    matchup = Matchup.of(a, b, rules, hold)
    attack = Attack(matchup.game, matchup.combatants(), until=until)
    for field, defence in ("do", None), ("defend", defend):
        try:
            attack.odds(play := attack.settle(do, defence))
        except (BadInput, IllegalAction) as error:
            return Comparison(tuple(attack.ranked()), refusal=Refused(field, str(error)))
    words = _added(play.action, attack.menu.offered())
    rulings = _added(play.defence, attack.menu.defences(play.action))
    return Comparison(
        tuple(sorted(_options(attack, words, defend, rulings), key=_harm, reverse=True)),
        odds(a, b, str(play.action), defend, hold=hold, rules=rules, until=until),
        tuple(sorted(_defences(attack, play, rulings), key=_harm)),
        tuple(
            dict.fromkeys(str(Phrase("_", words=(word,)))[2:] for word in (*words.items(), *rulings.items()))
        ),
    )


def _added(phrase: Phrase, offered: list[Phrase]) -> dict[str, Value]:
    on_the_menu = {name for entry in offered for name, _ in entry.words}
    return {name: value for name, value in phrase.words if name not in on_the_menu}


def _options(
    attack: Attack, words: dict[str, Value], defend: str | None, rulings: dict[str, Value]
) -> list[Option]:
    """An action that the words rule out, as a distance does a punch, is not an option."""
    options = []
    for entry in attack.menu.offered():
        with suppress(BadInput, IllegalAction):
            action = saying(entry, words, attack.game.verbs, SCENE_WORDS)
            try:
                options.append(attack.odds(attack.settle(action, defend)))
            except IllegalAction:
                mod = {name: value for name, value in rulings.items() if name == MOD.name}
                options.append(min(_defences(attack, attack.settle(action), mod), key=_harm))
    return options


def _defences(attack: Attack, play: Play, rulings: dict[str, Value]) -> list[Option]:
    weighed = []
    for entry in attack.menu.defences(play.action):
        its = {k: v for k, v in rulings.items() if entry.verb == play.defence.verb or k == MOD.name}
        with suppress(IllegalAction):
            weighed.append(attack.odds(attack.settle(play.action, entry.saying(**its))))
    return weighed or [attack.odds(play)]


def _harm(option: Option) -> tuple[Any, ...]:
    return option.mean_damage, option.hit
