"""The fights that have been played of each trial, and what they come to."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from passado.engine.estimate import Estimate, mean_of
from passado.engine.progress import Pulse
from passado.engine.rollout import layout as x
from passado.engine.rollout.rollouts import NO_WINNER, Played, Rollouts, Trial

Floats = NDArray[np.float64]

SEED = 1
"""The same question meets the same dice, and so does each of the things that are compared."""
LARGEST_BATCH = 60_000
"""The most fighters, counted over all the fights that are played at once."""
NOBODY_DOWN, HP_KEPT = 0.3, 0.1
"""What each counts for in a side's score, beside 1 for the win."""


class Outlook(NamedTuple):
    """How a fight goes from some position. Each tuple is by side."""

    win: tuple[Estimate, ...]
    draw: Estimate
    rounds: float
    """The mean length of the fights that someone won, counting the round in which each ended."""
    any_down: tuple[Estimate, ...] = ()
    hp_lost: tuple[Estimate, ...] = ()
    """From here on, by the whole side."""

    def lead(self, side: int) -> float:
        """The side's chance of winning, less that of any other."""
        return 2 * self.win[side].value + self.draw.value - 1


class Sample(NamedTuple):
    """The last index of each array is the fight, and any first is the side."""

    winners: x.Ints
    rounds: x.Ints
    luck: Floats
    any_down: NDArray[np.bool_]
    hp_lost: Floats
    hp_share: Floats
    """The share of its HP at the start that the side still has."""

    @property
    def fights(self) -> int:
        return len(self.winners)

    def first(self, fights: int) -> "Sample":
        parts: list[Any] = [part[..., :fights] for part in self]
        return Sample._make(parts)

    def wins(self, side: int) -> Floats:
        return self._less_luck(self.winners == side)

    def scores(self, side: int) -> Floats:
        """The win, then nobody down, then HP kept; less the same for the other sides."""
        won = np.equal.outer(range(len(self.any_down)), self.winners)
        scores = won + NOBODY_DOWN * ~self.any_down + HP_KEPT * self.hp_share
        return self._less_luck(scores[side] - np.delete(scores, side, axis=0).max(axis=0))

    def outlook(self) -> Outlook:
        results = [mean_of(self.wins(side)) for side in (*range(len(self.any_down)), NO_WINNER)]
        *wins, draw = (Estimate(min(max(r.value, 0.0), 1.0), r.margin, r.fights) for r in results)
        lengths = self.rounds[self.winners != NO_WINNER]
        return Outlook(
            tuple(wins),
            draw,
            float(lengths.mean()) if len(lengths) else 0.0,
            tuple(mean_of(downs.astype(np.float64)) for downs in self.any_down),
            tuple(mean_of(lost, 0) for lost in self.hp_lost),
        )

    def _less_luck(self, results: NDArray[np.generic]) -> Floats:
        """Luck is a control variate: its mean is nothing, so taking it off narrows the margin fairly."""
        spread, amounts = self.luck - self.luck.mean(), results.astype(np.float64)
        return np.asarray(
            amounts - self.luck * ((amounts * spread).sum() / max((spread * spread).sum(), 1e-9))
        )


class Samples:
    """With `is_coarse`, harms follow the search's simpler rules. That serves choices, but never a figure."""

    def __init__(self, rollouts: Rollouts, pulse: Pulse, is_coarse: bool = False, seed: int = SEED) -> None:
        self._rollouts, self._pulse, self._is_sketch, self._seed = rollouts, pulse, is_coarse, seed
        self._samples: dict[Trial, Sample] = {}

    def of(self, trials: Sequence[Trial], fights: int) -> list[Sample]:
        """The first `fights` fights of each trial. Any that were played before are not played again."""
        for done, waiting in self._short_of(trials, fights):
            size = max(1, LARGEST_BATCH // (len(waiting) * len(waiting[0].agents)))
            for first in range(done, fights, size):
                numbers = range(first, min(fights, first + size))
                played = self._rollouts.play(
                    waiting, numbers, self._seed, self._pulse, is_coarse=self._is_sketch
                )
                for trial, more in zip(waiting, played, strict=True):
                    parts = filter(None, (self._samples.get(trial), self._sample(trial, more)))
                    joined: list[Any] = [np.concatenate(part, axis=-1) for part in zip(*parts, strict=True)]
                    self._samples[trial] = Sample._make(joined)
        return [self._samples[trial].first(fights) for trial in trials]

    def played(self, trial: Trial) -> Sample:
        return self._samples[trial]

    def clear(self) -> None:
        self._samples.clear()

    def _short_of(self, trials: Sequence[Trial], fights: int) -> Iterator[tuple[int, list[Trial]]]:
        counts = {trial: sample.fights if (sample := self._samples.get(trial)) else 0 for trial in trials}
        for done in sorted({count for count in counts.values() if count < fights}):
            yield done, [trial for trial, count in counts.items() if count == done]

    def _sample(self, trial: Trial, played: Played) -> Sample:
        model, gone = self._rollouts.model, played.fighters[:, :, x.GONE]
        before = [
            model.health(model.numbered(*fighter)[1]).left for fighter in enumerate(trial.start.fighters)
        ]
        members = np.equal.outer(range(max(model.sides) + 1), model.sides) * (gone[0] != x.ABSENT) * 1.0
        lost = members @ (before - played.health).T
        share = 1 - lost / np.maximum(1, members @ before)[:, None]
        return Sample(
            played.winners, played.rounds, played.luck, members @ (gone == x.FALLEN).T > 0, lost, share
        )
