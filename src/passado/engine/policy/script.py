"""A policy that looks at two views and little more, so that the compiled loop can keep its answers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from passado.engine.model.model import PASSING
from passado.engine.policy.blows import Blows

QUARTERS = 4
"""A script that watches HP is told how many quarters of theirs each fighter has left, rounded up."""


class Script(ABC):
    """Views are those of the first fighters of their kinds.

    It is asked first about simplified views, of which there are few, and its first legal action is taken.
    Only if none is legal is it asked about the real ones.
    """

    spends = False
    """Whether it looks at its points in reserve, and chooses its own defences while it has any."""
    watches = False
    """Whether it looks at HP, and always chooses its own defences."""
    rescues = False
    """Whether it may turn from its target to free an ally."""

    def __init__(self, blows: Blows) -> None:
        self.blows, self.model = blows, blows.model

    @abstractmethod
    def ranked(self, me: int, foe: int, points: int, quarters: tuple[int, int]) -> Sequence[int]:
        """Actions, the most wanted first. A pass ends the turn.

        An attack on an area is passed over if it might catch a friend, so it needs another action after it.
        """

    def defend(self, attacker: int, me: int, action: int, points: int) -> int | None:
        """None leaves it to the defence that lets through the least."""
        return None

    def rescue(self, me: int, foe: int) -> int:
        """The action that would free an ally from this foe, if that is worth turning to them for."""
        return PASSING

    def simplified(self, view: int, attacker: int | None = None) -> int:
        """The actor's view; or with the kind of their `attacker`, the target's."""
        return self.blows.as_actor(view) if attacker is None else self.blows.as_target(view, attacker)

    def choose(self, me: int, foe: int) -> int:
        """What the compiled loop does with no points to spend, for readers that do not use that loop."""
        seen = self.simplified(me), self.simplified(foe, self.model.facts[me].kind)
        for views in seen, (me, foe):
            for action in self.ranked(*self.model.aligned(*views), 0, (QUARTERS, QUARTERS)):
                if action == PASSING or (
                    self.model.is_legal(me, foe, action) and not self.blows.backfires(me, foe, action)
                ):
                    return action
        return PASSING
