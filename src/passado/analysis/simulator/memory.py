"""What the rules have already answered about one game's exchanges."""

from typing import Any, NamedTuple

from passado.analysis.simulator.names import Names
from passado.analysis.simulator.poses import Harm, Pose
from passado.analysis.simulator.sampler import Lottery, Sampler
from passado.core.driver import IN_FIGHT, Until
from passado.core.enumerator import Enumerator
from passado.core.game import AnyGame
from passado.core.input.phrases import Phrase
from passado.core.menu import Menu
from passado.core.state import Landing


class Result(NamedTuple):
    """An exchange's outcome. Each harm comes with the name of whoever is to suffer it."""

    me: Pose
    foe: Pose
    harms: tuple[tuple[str, Harm], ...]
    landing: Landing


class Memory:
    """`stationary` promises that nobody moves. `size` counts what is held, in units of about 400 bytes."""

    def __init__(self, game: AnyGame, until: Until, stationary: bool = False) -> None:
        self.game, self.until, self.stationary = game, until, stationary
        self.names = Names()
        self.originals: dict[str, Pose] = {}
        """How each fighter enlisted so far starts, by their file."""
        self.enumerator = Enumerator()
        self.sampler = Sampler(self.enumerator)
        self.size = 0
        self.one_turn_each = True
        """Whether every pose so far has one turn in a round."""
        self._harms: dict[Any, Harm] = {}
        self._defences: dict[tuple[Pose, Pose, Phrase], list[Phrase]] = {}
        self._exchanges: dict[tuple[Pose, Pose, Phrase, Phrase], Lottery[Result]] = {}

    def harm(self, value: Any) -> Harm:
        if (harm := self._harms.get(value)) is None:
            harm = self._harms[value] = Harm(value)
        return harm

    def menu(self, me: Pose, foe: Pose) -> Menu:
        return Menu(self.game, me.view, foe.view, IN_FIGHT)

    def defences(self, me: Pose, foe: Pose, action: Phrase) -> list[Phrase]:
        key = me, foe.as_target(action), action
        if (known := self._defences.get(key)) is None:
            known = self._defences[key] = self.menu(me, key[1]).defences(action)
        return known

    def exchange(self, me: Pose, foe: Pose, action: Phrase, defence: Phrase) -> Lottery[Result]:
        """It is worked out against the plainest target that will do."""
        target = foe.as_target(action)
        bounds, results = known = self._exchange(me, target, action, defence)
        if target is foe:
            return known
        if all([result.foe is target for result in results]):  # noqa: C419
            return Lottery(bounds, [Result(mine, foe, harms, landing) for mine, _, harms, landing in results])
        bounds, results = self._exchange(me, target.taking(foe.view.stance), action, defence)
        return Lottery(
            bounds, [result._replace(foe=foe.taking(result.foe.view.stance)) for result in results]
        )

    def _exchange(self, me: Pose, foe: Pose, action: Phrase, defence: Phrase) -> Lottery[Result]:
        key = me, foe, action, defence
        if (known := self._exchanges.get(key)) is None:
            scene = self.menu(me, foe).scene_for(action, defence)
            chances = self.enumerator.chances(self.game.exchange, me.view, foe.view, scene, action, defence)
            bounds, outcomes = Lottery.of(chances)
            results = [
                Result(
                    me.taking(mine), foe.taking(theirs), tuple([(n, self.harm(h)) for n, h in harms]), landing
                )
                for landing, mine, theirs, harms, _ in outcomes
            ]
            known = self._exchanges[key] = Lottery(bounds, results)
            self.size += 3 + 2 * len(results)
        return known
