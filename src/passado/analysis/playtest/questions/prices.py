"""Builds that a cheaper one beats everywhere, and what each pick of a choice buys."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from passado.analysis.playtest import words
from passado.analysis.playtest.findings import Answer, Chart, Mark
from passado.analysis.playtest.questions import MOST_DETAILS, Question
from passado.analysis.playtest.table import CLOSE, Table
from passado.core.game import AnyGame


@dataclass(frozen=True)
class Overpriced(Question):
    currency: str

    @property
    def wording(self) -> str:
        return "Is any build beaten everywhere by a cheaper one?"

    def answer(self, table: Table, game: AnyGame) -> Answer | None:
        costs = {name: build.cost(game) for name, build in table.sweep.builds.items()}
        prices = {name: cost for name, cost in costs.items() if cost is not None}
        if len(set(prices.values())) < 2:
            return None
        scores, measure = _scores_by_build(table), words.Measure.of(table.sweep)
        means = {name: fmean(scores[name]) for name in prices}
        beaten = _beaten(prices, means, scores)
        frontier = _frontier(prices, means)

        def priced(name: str) -> str:
            return f"{name} ({prices[name]:,} {self.currency})"

        details = [f"The most for the money, on average: {words.listed(map(priced, frontier), 6)}."]
        losers: defaultdict[str, list[str]] = defaultdict(list)
        for name, rival in beaten.items():
            losers[rival].append(name)
        rivals = sorted(losers, key=lambda rival: -len(losers[rival]))
        details += [f"{priced(r)} matched or beat {words.builds(losers[r], table.sweep)}." for r in rivals]
        headline = "No build was beaten everywhere by a cheaper one."
        if beaten:
            worst = max(beaten, key=lambda name: (prices[name] - prices[beaten[name]], -means[name]))
            headline = (
                f"A cheaper build did as well or better everywhere than {len(beaten)} of {len(prices)} builds: "
                f"{priced(beaten[worst])} outdid {priced(worst)}."
            )
        marks = tuple(Mark(name, means[name], prices[name], stressed=name in frontier) for name in prices)
        return Answer(
            "Overpriced" if beaten else "Fair prices",
            headline,
            tuple(details[:MOST_DETAILS]),
            Chart("frontier", marks, f"mean {measure.unit}", f"price in {self.currency}", measure.shares),
            tuple(beaten),
        )


def _scores_by_build(table: Table) -> dict[str, list[float]]:
    """With each build's situations in the same order."""
    scores: defaultdict[str, list[float]] = defaultdict(list)
    for key, score in table.scores(*list(table.sweep.labels)[:-2]).items():
        scores[str(key[0])].append(score)
    return scores


def _beaten(
    prices: Mapping[str, int], means: Mapping[str, float], scores: Mapping[str, Sequence[float]]
) -> dict[str, str]:
    """Each build that a cheaper one is never worse than, with the cheapest such rival."""
    beaten, unbeaten = {}, list[str]()
    for name in sorted(prices, key=lambda name: (prices[name], -means[name])):
        for rival in unbeaten:
            pairs = zip(scores[rival], scores[name], strict=True)
            if prices[rival] < prices[name] and all(theirs >= mine - CLOSE for theirs, mine in pairs):
                beaten[name] = rival
                break
        else:
            unbeaten.append(name)
    return beaten


def _frontier(prices: Mapping[str, int], means: Mapping[str, float]) -> list[str]:
    frontier: list[str] = []
    for name in sorted(prices, key=lambda name: (prices[name], -means[name])):
        if not frontier or means[name] > means[frontier[-1]] + CLOSE:
            frontier.append(name)
    return frontier


class _Purchase(NamedTuple):
    """One pick, beside the first pick of its choice, with all else equal."""

    name: str
    gain: float
    least: float
    most: float
    price: float | None

    @property
    def free(self) -> bool:
        return self.price is not None and self.price <= 0 and self.gain > CLOSE and self.least >= -CLOSE

    @property
    def wasted(self) -> bool:
        return self.price is not None and self.price > 0 and self.most <= CLOSE

    @property
    def value(self) -> float:
        return self.gain / self.price if self.price and self.price > 0 else 0.0


@dataclass(frozen=True)
class Worth(Question):
    choice: str
    currency: str

    @property
    def wording(self) -> str:
        return f"What is each {self.choice} worth?"

    @property
    def _picks(self) -> list[str]:
        picks = (build.picks[self.choice] for build in self.sweep.builds.values() if build.picks)
        return list(dict.fromkeys(picks))

    @property
    def _measure(self) -> words.Measure:
        return words.Measure.of(self.sweep)

    def answer(self, table: Table, game: AnyGame) -> Answer | None:
        purchases = sorted(self._purchases(table, game), key=lambda purchase: -purchase.gain)
        if not purchases:
            return None
        free, wasted = [p.name for p in purchases if p.free], [p.name for p in purchases if p.wasted]
        measure, clauses = self._measure, []
        if free:
            gain = measure.gain_said(next(p.gain for p in purchases if p.free))
            adding = f"adding {'up to ' * (len(free) > 1)}{gain}"
            clauses.append(
                f"{words.listed(free)} cost no more than {self._picks[0]} and never did worse, {adding}"
            )
        elif (buy := max(purchases, key=lambda purchase: purchase.value)).value > 0:
            price = f"{buy.price:,.0f} {self.currency}"
            clauses.append(
                f"{buy.name} gave the most for the money: {measure.gain_said(buy.gain)} for {price}"
            )
        elif not wasted:
            gains = (f"{p.name} {measure.gain(p.gain)}" for p in reversed(purchases))
            clauses.append(f"Next to {self._picks[0]}, in {measure.unit}: {', '.join(gains)}")
        if wasted:
            clauses.append(f"{words.listed(wasted)} cost more and added no {measure.unit}")
        marks = tuple(Mark(p.name, p.gain, note=self._tag(p), stressed=p.free or p.wasted) for p in purchases)
        return Answer(
            "Free gain" if free else "Adds nothing" if wasted else "Worth",
            f"{'. '.join(clauses)}.",
            tuple(map(self._detail, purchases[:MOST_DETAILS])),
            Chart("bars", marks, f"{measure.unit} gained over {self._picks[0]}", shares=measure.shares),
            (*free, *wasted),
        )

    def _purchases(self, table: Table, game: AnyGame) -> Iterator[_Purchase]:
        scores = _scores_by_build(table)
        builds = {tuple(build.picks.items()): build for build in table.sweep.builds.values() if build.picks}
        costs = {build.name: build.cost(game) for build in builds.values()}
        for pick in self._picks[1:]:
            gains, prices = [], []
            for build in builds.values():
                plain = builds.get(tuple({**build.picks, self.choice: self._picks[0]}.items()))
                if plain and build.picks[self.choice] == pick:
                    gains += [a - b for a, b in zip(scores[build.name], scores[plain.name], strict=True)]
                    if (cost := costs[build.name]) is not None:
                        prices.append(cost - (costs[plain.name] or 0))
            if gains:
                yield _Purchase(pick, fmean(gains), min(gains), max(gains), fmean(prices) if prices else None)

    def _tag(self, purchase: _Purchase) -> str:
        price = "" if purchase.price is None else f" for {purchase.price:,.0f}"
        return f"{self._measure.gain(purchase.gain)}{price}"

    def _detail(self, purchase: _Purchase) -> str:
        measure, (name, gain, least, most, price) = self._measure, purchase
        text = f"{name}: {measure.gain(gain)}"
        if measure.gain(least) != measure.gain(most):
            text += f" on average (from {measure.gain(least)} to {measure.gain(most)})"
        if price is not None:
            text += f" for {price:,.0f} {self.currency}"
        if purchase.value > CLOSE:
            text += f", or {measure.gain(purchase.value * 1000)} per 1,000"
        return f"{text}."
