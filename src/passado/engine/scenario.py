"""A question's fighters, rules and terms, as plain data that a worker can be sent."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from passado.core import line
from passado.core.clock import Clock
from passado.core.driver import Until, joined
from passado.core.fighter import Fighter
from passado.core.game import AnyGame
from passado.core.input.phrases import Phrase
from passado.core.position import Position
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.core.state import Combatant
from passado.engine.model.states import Modifiers
from passado.engine.policy.custom import CustomTactic

Tactic = str | CustomTactic
Morale = float | Literal["wounded"] | None

SMART, GREEDY, BEST = "smart", "greedy", "best"
"""`best` is what a duel calls `smart`."""
TARGETS = SPREAD, FOCUS, RANDOM = "spread", "focus", "random"
CHOSEN = "chosen"
"""The targets of a smart fighter who has no orders, until playouts have chosen them."""


class Role(NamedTuple):
    fighter: Fighter
    side: int
    tactic: Tactic = SMART
    targets: str = SPREAD
    morale: Morale = None
    modifiers: Modifiers = ()
    saves: bool = False
    """Whether they keep their LUCK or its like unspent."""

    @property
    def is_smart(self) -> bool:
        return self.tactic in (SMART, BEST)


@dataclass(frozen=True)
class Scenario:
    """The fighters have distinct names. A fighter's slot is their place in `roles`."""

    sides: tuple[str, ...]
    roles: tuple[Role, ...]
    rules: HouseRules
    until: Until = "down"
    first: int | None = None
    """The side that acts first, if it is not left to initiative."""
    hold: int | None = None
    """In a duel, the side that starts by holding the other."""
    only: frozenset[str] | None = None
    """The verbs that may be used."""
    barred: frozenset[str] = frozenset()
    """Words that no action may have."""
    players: tuple[int, ...] = ()
    """The sides that the players are on."""
    now: Clock | None = None
    """A moment in a fight that has begun, in place of its start."""

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @cached_property
    def game(self) -> AnyGame:
        return make_game(self.roles[0].fighter.game, self.rules)

    @cached_property
    def start(self) -> Position:
        start = Position(self._enlisted())
        if self.now:
            return start._replace(clock=self.now, round=1)
        return start.led_by(self.game, self.first) if self.is_duel and self.first is not None else start

    @property
    def is_duel(self) -> bool:
        return len(self.roles) == 2

    @property
    def distance(self) -> int | None:
        """The metres between the nearest foes who have places."""
        placed = {(role.side, place) for role in self.roles if (place := role.fighter.place) is not None}
        return min((abs(a - b) for one, a in placed for other, b in placed if one != other), default=None)

    def allows(self, action: Phrase) -> bool:
        if any(key in self.barred for key, _ in action.words):
            return False
        if self.only is None or action.verb in self.only:
            return True
        return line.is_footwork(action) and self.roles[0].fighter.place is not None

    def narrowed(self, verbs: Collection[str], words: Collection[str] = ()) -> "Scenario":
        """With only these verbs, the free steps that prepare for them, and these costly words."""
        game = self.game
        serving = (verb.name for verb in game.verbs if any(name in verbs for name in verb.serves.split()))
        return replace(
            self, only=frozenset((*verbs, *serving)), barred=frozenset(extra_words(game)) - {*words}
        )

    def changing(self, slots: Collection[int], **changes: Any) -> "Scenario":
        """With some fields of some roles changed."""
        roles = (role._replace(**changes) if slot in slots else role for slot, role in enumerate(self.roles))
        return replace(self, roles=tuple(roles))

    def _enlisted(self) -> tuple[Combatant, ...]:
        """Copies of one fighter are enlisted once, and so share a sheet."""
        game, originals, fighters = self.game, dict[str, Combatant](), []
        for role in self.roles:
            likeness = json.dumps(role.fighter.to_dict() | {"name": ""}, sort_keys=True)
            view, body = originals.get(likeness) or originals.setdefault(likeness, role.fighter.enlist(game))
            stance = game.with_reserve(view.stance, 0) if role.saves else view.stance
            fighters.append(Combatant(view._replace(name=role.fighter.name, stance=stance), body))
        return joined(game, fighters, self.hold)


def extra_words(game: AnyGame) -> list[str]:
    return list(dict.fromkeys(word.name for verb in game.verbs for word in verb.words if word.extra))


def point_words(game: AnyGame, phrase: Phrase) -> set[str]:
    """The words that would put LUCK or its like behind this action or defence."""
    return {word for way in game.spending(phrase._replace(words=()), 1) for word, _ in way.words}
