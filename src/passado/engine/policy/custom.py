"""A tactic written in Python, and what it is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from passado.core.driver import IN_FIGHT
from passado.core.errors import BadInput, IllegalAction
from passado.core.input.phrases import COMMON_WORDS, PASS, Phrase, read_phrase
from passado.core.input.spelling import squash
from passado.core.menu import Menu
from passado.core.state import Combatant
from passado.engine.policy.blows import Blows

_WORDS = [word for word in COMMON_WORDS if word.name not in ("target", "blows")]


@dataclass(frozen=True)
class Seen:
    """A fighter as a tactic sees them."""

    name: str
    hp: int
    """HP left, or the game's nearest thing."""
    max_hp: int
    conditions: tuple[str, ...]
    state: Mapping[str, Any]
    """Their `[state]` table."""


@dataclass(frozen=True)
class Turn:
    """One decision. A turn of two blows is two decisions."""

    me: Seen
    foe: Seen
    round: int
    options: tuple[str, ...]
    """Every legal phrase on the menu."""


CustomTactic = Callable[[Turn], str | None]
"""Gives a phrase, "pass" to end the turn, or None to leave this decision to `greedy`."""


def tactic_name(tactic: str | CustomTactic) -> str:
    return tactic if isinstance(tactic, str) else getattr(tactic, "__name__", "custom")


class Custom:
    """A tactic in Python sees the whole position and may keep notes, so it is asked at every decision."""

    def __init__(self, tactic: CustomTactic, blows: Blows) -> None:
        self._tactic, self._blows, self.model = tactic, blows, blows.model

    def action(self, me: Combatant, foe: Combatant, round_: int, views: tuple[int, int]) -> int | None:
        """None leaves it to `greedy`. `views` are the two as the model has them."""
        menu, numbers = Menu(self.model.game, me.view, foe.view, IN_FIGHT), self.model.phrases
        options = tuple(str(action) for action in menu.actions() if self._blows.allowed(numbers[action]))
        said = self._tactic(Turn(self._seen(me), self._seen(foe), round_, options))
        if said is None:
            return None
        first, *others = (numbers[action] for action in self._meant(said, menu))
        return max(first, *others, key=lambda a: self._blows.blow(*views, a).harm) if others else first

    def _meant(self, said: object, menu: Menu) -> list[Phrase]:
        who = f"the tactic {tactic_name(self._tactic)} for {menu.me.name}"
        if not isinstance(said, str):
            raise BadInput(f"must return a phrase or None, not {type(said).__name__}", source=who)
        if squash(said) == PASS.verb:
            return [PASS]
        try:
            actions = menu.actions_meant(read_phrase(said, menu.game.verbs, _WORDS))
        except BadInput as error:
            raise BadInput(str(error), source=who) from None
        except IllegalAction as error:
            reason = f'{who} chose "{said}", which is not in turn.options: {error.reason}'
            raise IllegalAction(reason, error.rule) from None
        if not self._blows.allowed(self.model.phrases[actions[0]]):
            raise BadInput(f'chose "{said}", which `only` rules out', source=who)
        return actions

    def _seen(self, fighter: Combatant) -> Seen:
        game = self.model.game
        health = game.gauges(fighter.view.sheet, fighter.body)[0]
        conditions = tuple(game.conditions(*fighter))
        return Seen(fighter.view.name, health.left, health.most, conditions, game.state(*fighter))
