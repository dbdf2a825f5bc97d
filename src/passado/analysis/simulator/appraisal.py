"""Spending the time for `improve`: solve every purchase if that is quick, or else the most promising."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from passado.analysis.simulator.solving import Solving
from passado.analysis.simulator.trials import Sampling, Wins, gained
from passado.core.fighter import Fighter
from passado.core.game import Upgrade

EFFORT_IN_ALL, EFFORT_TO_SHORTLIST, EFFORT_FOR_BASKET = 35, 12, 7
"""Against each opponent. In all it is about 25 seconds on two cores."""
DEARER = 1.25
"""A purchase makes a duel about this much bigger."""
SHORTEST_LIST = 4
FIGHTS_IN_ALL, FIGHTS_TO_SHORTLIST = 80_000, 15_000
"""Against each opponent, shared between the purchases."""
FEWEST_FIGHTS, MOST_FIGHTS = 200, 20_000


@dataclass
class Appraisal:
    """Versions go by number: 0 is the fighter as they are, and then one for each upgrade."""

    fighter: Fighter
    upgrades: Sequence[Upgrade]
    solving: Solving
    sampling: Sampling
    finds_tactics: bool
    solved: dict[int, Wins] = field(default_factory=dict)
    sampled: dict[int, Wins] = field(default_factory=dict)

    @property
    def is_solved(self) -> bool:
        """Whether the solver's figures are the ones to rank."""
        return len(self.solved) > bool(self.upgrades)

    def solve(self, saving_for_basket: bool) -> None:
        """Whatever is too slow to solve is sampled."""
        numbers, solving = range(1, len(self.upgrades) + 1), self.solving
        self._solve([0], "Solving the duel as it is")
        allowance = EFFORT_IN_ALL - solving.effort - EFFORT_FOR_BASKET * saving_for_basket
        if self.solved and (solving.patient or solving.effort * DEARER * len(numbers) <= allowance):
            self._solve(numbers, "Solving each purchase")
            if len(self.solved) <= len(numbers):
                self.sample(among=FIGHTS_TO_SHORTLIST)
        elif self.solved and solving.effort * SHORTEST_LIST <= allowance - EFFORT_TO_SHORTLIST:
            self.sample(among=FIGHTS_TO_SHORTLIST)
            self._solve(self._shortlist(), "Solving the best purchases", allowance - EFFORT_TO_SHORTLIST)
        else:
            self.sample()

    def sample(self, each: int | None = None, among: int = FIGHTS_IN_ALL) -> None:
        sampling, numbers = self.sampling, range(len(self.upgrades) + 1)
        if self.upgrades and self.finds_tactics:
            sampling.find_tactics()
        share = among // len(numbers) // max(map(len, sampling.duels))
        sampling.fights = each or min(max(share, FEWEST_FIGHTS), MOST_FIGHTS) // 100 * 100
        self.sampled = dict(enumerate(sampling.wins(self._versions(numbers), "Trying purchases")))

    def _solve(self, numbers: Sequence[int], stage: str, allowance: float | None = None) -> None:
        found = self.solving.wins(self._versions(numbers), stage, allowance)
        self.solved |= {number: wins for number, wins in zip(numbers, found, strict=True) if wins}

    def _shortlist(self) -> list[int]:
        """Those that may have helped, then those that these tactics never used, and last those that hurt."""
        before, tried = self.sampled[0], list(self.sampled)[1:]
        unused = [number for number in tried if self.sampled[number] == before]
        hopes = {n: sum(gained(self.sampled[n], before)) for n in tried if n not in unused}
        order = self._in_turn(hopes) + self._in_turn(self._hopes_in_a_brawl(unused)) + tried
        return list(dict.fromkeys(order))

    def _hopes_in_a_brawl(self, numbers: list[int]) -> dict[int, float]:
        """A grappler never swings a new sword, but best play might."""
        plain = replace(self.sampling, duels=[[duel] for duel in self.solving.duels], fights=FEWEST_FIGHTS)
        before, *after = plain.wins(self._versions([0, *numbers]), "Trying them with other tactics")
        return {n: gained(wins, before).value for n, wins in zip(numbers, after, strict=True)}

    def _in_turn(self, hopes: dict[int, float]) -> list[int]:
        """By turns, each currency's next best by gain, and by gain per cost."""
        upgrades = {number: self.upgrades[number - 1] for number in hopes if hopes[number] > 0}
        queues = []
        for currency in dict.fromkeys(upgrade.currency for upgrade in upgrades.values()):
            costs = {n: max(u.cost, 1) for n, u in upgrades.items() if u.currency == currency}
            queues += [
                sorted(costs, key=lambda n: -hopes[n]),
                sorted(costs, key=lambda n: -hopes[n] / costs[n]),
            ]
        return list(filter(None, chain(*zip_longest(*queues))))

    def _versions(self, numbers: Sequence[int]) -> list[Fighter]:
        return [self.fighter.changed(self.upgrades[n - 1].changes) if n else self.fighter for n in numbers]
