"""The core's initiative, on dice that sample each fighter's score in one draw."""

from bisect import bisect
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, TypeVar

from passado.analysis.simulator.memory import Memory
from passado.analysis.simulator.poses import Pose
from passado.analysis.simulator.sampler import Lottery, Uniform
from passado.core.clock import initiative_score, order_by_initiative
from passado.core.dice import Dice
from passado.core.notes import Modifier
from passado.core.pool import Die, Pool

T = TypeVar("T")


class Initiative(Dice):
    """A crowd has too many orders to remember, so all but the scores is run afresh each time."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._claims: dict[Pose, tuple[tuple[Modifier, ...], bool, Lottery[int]]] = {}
        self._scores: dict[str, Lottery[int]] = {}
        self._uniform: Uniform = float

    def order(self, poses: Mapping[str, Pose], uniform: Uniform) -> list[str]:
        self._uniform = uniform
        bonuses, favoured = {}, set()
        for name, pose in poses.items():
            bonuses[name], wins_ties, self._scores[name] = self._claims.get(pose) or self._claim(pose)
            if wins_ties:
                favoured.add(name)
        return order_by_initiative(self, self._memory.game, bonuses, favoured)[0]

    def _claim(self, pose: Pose) -> tuple[tuple[Modifier, ...], bool, Lottery[int]]:
        game = self._memory.game
        bonus = game.initiative_bonus(pose.view)
        scores = Lottery.of(self._memory.enumerator.chances(initiative_score, game, "", bonus))
        self._claims[pose] = bonus, game.wins_ties(pose.view), scores
        return self._claims[pose]

    def step(self, rule: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if rule is not initiative_score:
            return rule(self, *args)
        scores = self._scores[args[1]]
        return scores.results[bisect(scores.bounds, self._uniform())]

    def reroll(self, rule: Callable[..., T | None], /, *args: Any, **kwargs: Any) -> T:
        while (result := rule(self, *args)) is None:
            pass
        return result

    def roll(self, die: Die, purpose: str) -> int:
        return die.faces[int(self._uniform() * die.sides)]

    def fold(self, pool: Pool, purpose: str, add: Callable[[T, int], T], start: T) -> T:
        return reduce(add, (self.roll(Die(sides), purpose) for sides in pool.dice), start)
