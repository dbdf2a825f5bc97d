"""What each ware is worth, as far as the fights so far can tell.

It is a Bradley-Terry model: the log-odds of a win are the difference of two sums of worths. Drawing worths
from its posterior (Thompson sampling) sends the search both to what looks good and to what is unknown.
"""

from collections import Counter, deque
from functools import cache
from math import log
from random import Random

from passado.questions.playtest.duels import SCREENING_FIGHTS
from passado.questions.playtest.hunt.shop import Kit, Values

MOST_BOUTS = 300
"""Older ones are forgotten: they were between weaker builds, and memory stays flat."""
_HOPE = 0.2
"""The worth of an untried ware."""
_DOUBT, _DOUBT_OF_COPY = 0.8, 0.15
_MISFIT, _MISFIT_OF_LEAD = 0.1, 0.25
"""Wares do not simply add up, and least of all between unequal fighters."""

Feature = tuple[str, int]
"""A ware and which copy of it; or with _EVERY, each copy."""
_EVERY = -1


def playing(tactic: str) -> str:
    """A tactic, as if it were a ware."""
    return f"\0{tactic}"


class Appraisal:
    def __init__(self) -> None:
        self._bouts = deque[tuple[Counter[Feature], float]](maxlen=MOST_BOUTS)

    def note(self, a: Kit, b: Kit, score: float) -> None:
        difference, share = _features(a), min(max(score, 0.01), 0.99)
        difference.subtract(_features(b))
        self._bouts.append((difference, log(share / (1 - share))))

    def worths(self, random: Random | None = None) -> Values:
        """The likeliest; or with `random`, others that the fights would allow."""
        import numpy as np

        features = list(dict.fromkeys(feature for row, _ in self._bouts for feature in row))
        design = np.array([[row[f] for f in features] for row, _ in self._bouts], float)
        design, leads = (
            design.reshape(len(self._bouts), len(features)),
            np.array([lead for _, lead in self._bouts]),
        )
        noise = (2 + 2 * np.cosh(leads)) / SCREENING_FIGHTS + _MISFIT**2 + (_MISFIT_OF_LEAD * leads) ** 2
        hopes, doubts = np.array([_prior(feature) for feature in features]).reshape(-1, 2).T
        covariance = np.linalg.inv(design.T / noise @ design + np.diag(doubts**-2))
        drawn = covariance @ (design.T / noise @ leads + hopes / doubts**2)
        if random:
            drawn += np.linalg.cholesky(covariance) @ [random.gauss() for _ in features]
        # Rounded, so that the last bits of a machine's arithmetic choose no build.
        known = dict(zip(features, drawn.round(6).tolist(), strict=True))

        @cache
        def worth(feature: Feature) -> float:
            return known.get(feature, random.gauss(*_prior(feature)) if random else _prior(feature)[0])  # type: ignore[no-any-return]

        return lambda name, owned: worth((name, _EVERY)) + worth((name, owned))


def _prior(feature: Feature) -> tuple[float, float]:
    return (_HOPE, _DOUBT) if feature[1] == _EVERY else (0.0, _DOUBT_OF_COPY)


def _features(kit: Kit) -> Counter[Feature]:
    counts = Counter((*kit.purchases, playing(kit.tactic)))
    copies = Counter((name, copy) for name, count in counts.items() for copy in range(count))
    return copies + Counter({(name, _EVERY): count for name, count in counts.items()})
