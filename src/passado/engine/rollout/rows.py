"""The compiled loop's longer answers, as rows of numbers laid end to end."""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from passado.engine.dice import CERTAIN
from passado.engine.rollout import layout as x


class Rows:
    """Each way to write a row gives the place where it starts."""

    def __init__(self) -> None:
        self.numbers = array("q", [0] * x.FIRST_ROW)
        self.once, self.distribution = cache(self.write), cache(self.write_distribution)

    def write(self, *numbers: int) -> int:
        self.numbers.extend(numbers)
        return len(self.numbers) - len(numbers)

    def write_distribution(self, results: Sequence[tuple[int, float]]) -> int:
        bounds = [int(bound * CERTAIN) for bound in accumulate([chance for _, chance in results])]
        return self.write(len(results), *bounds, *[result for result, _ in results])
