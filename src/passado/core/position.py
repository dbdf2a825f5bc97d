"""A fight at one moment, as a value that can be kept, forked and played on."""

from typing import NamedTuple

from passado.core.clock import Clock, start_round
from passado.core.game import AnyGame
from passado.core.state import Combatant


class Position(NamedTuple):
    fighters: tuple[Combatant, ...]
    """By slot."""
    clock: Clock = Clock()
    round: int = 0

    @property
    def names(self) -> list[str]:
        return [view.name for view, _ in self.fighters]

    @property
    def mover(self) -> int:
        """The slot whom this moment concerns."""
        return self.names.index(self.clock.name)

    def led_by(self, game: AnyGame, slot: int) -> "Position":
        """The start of a duel in which this slot has the first turn."""
        order = [self.fighters[slot].view, self.fighters[1 - slot].view]
        return self._replace(clock=start_round(game, order), round=1)
