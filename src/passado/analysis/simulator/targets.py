"""Whom to attack, and when to give up. Neither takes longer as the crowd grows."""

from collections import deque
from collections.abc import Sequence

from passado.analysis.policy.orders import FOCUS, RANDOM
from passado.analysis.simulator.cast import Actor
from passado.analysis.simulator.sampler import Uniform


class Foes:
    """One side's enemies. Those who are out cold come last, and only in a fight to the death."""

    def __init__(self, enemies: Sequence[Actor], uniform: Uniform) -> None:
        self._uniform = uniform
        self._untried = list(enemies)
        self._standing = list(enemies)
        self._engaged: deque[Actor] = deque()
        self._helpless: list[Actor] = []
        self._focus: Actor | None = None

    def pick(self, targets: str) -> Actor:
        """A new opponent. At least one enemy must be left in the fight."""
        if targets == FOCUS:
            if self._focus is None or not is_threat(self._focus):
                self._focus = self._at_random()
            found = self._focus
        else:
            found = self._at_random() if targets == RANDOM else self._next_in_line()
        return found or self._at_random() or self._next_to_finish()

    def _at_random(self) -> Actor | None:
        while self._standing:
            place = int(self._uniform() * len(self._standing)) if len(self._standing) > 1 else 0
            if is_threat(foe := self._standing[place]):
                return foe
            self._helpless.append(_take(self._standing, place))
        return None

    def _next_in_line(self) -> Actor | None:
        """Nobody faces a second attacker until everyone faces one."""
        while self._untried or self._engaged:
            if self._untried:
                foe = _take(self._untried, int(self._uniform() * len(self._untried)))
            else:
                foe = self._engaged.popleft()
            if is_threat(foe):
                self._engaged.append(foe)
                return foe
        return None

    def _next_to_finish(self) -> Actor:
        while self._helpless[-1].gone:
            self._helpless.pop()
        return self._helpless[-1]


def is_threat(actor: Actor) -> bool:
    return not (actor.gone or actor.pose.out)


def loses_heart(actor: Actor) -> bool:
    kind, body = actor.pose.kind, actor.body
    if isinstance(actor.morale, str):
        return kind.memory.game.badly_hurt(kind.sheet, body.value)
    return actor.morale is not None and body.health.left < actor.morale * body.health.most


def _take(actors: list[Actor], place: int) -> Actor:
    actors[place], actors[-1] = actors[-1], actors[place]
    return actors.pop()
