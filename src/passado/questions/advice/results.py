"""Advice in a fight."""

from dataclasses import dataclass, field

from passado.core.result import Result
from passado.questions.duel.results import Method, Prospect


@dataclass(frozen=True)
class Advice(Result):
    """The figures are those of the fighter's side."""

    fighter: str
    against: str
    """The opponent; in a group, the best option's target."""
    verdict: str
    """The best option in words. A move or a draw is told with what follows it."""
    options: tuple[Prospect, ...]
    """Best first. Each `do` can be given to the fight as it is, with its `target` or else `against`."""
    method: Method
    margin: float
    """Of the best option's chance: 95%, or 0 if it is exact."""
    settled: bool
    """False if a search's budget ran out first, so that better play might move the figures."""
    gauge: str
    """What the game calls HP."""
    assumed: tuple[str, ...]
    left_out: tuple[str, ...]
    why: str = ""
    side: str = ""
    """Its name, where more than two are fighting."""
    already_down: tuple[str, ...] = ()
    """Those of the side whom `any_down` no longer counts."""
    provisional: bool = False
    """Whether the work had yet to finish."""
    seconds: float = field(default=0.0, compare=False)
