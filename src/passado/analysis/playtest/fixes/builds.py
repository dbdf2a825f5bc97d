"""The problems that a hunt finds: a purchase that nobody can do without, and a trick that always wins."""

from abc import abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from passado.analysis.playtest import words
from passado.analysis.playtest.checks import Check
from passado.analysis.playtest.fixes.ladders import Change, Ladder
from passado.analysis.playtest.fixes.problem import Cure, Gauge, Problem
from passado.analysis.playtest.hunt.appraisal import Worths, chance, log_odds
from passado.analysis.playtest.hunt.shop import Kit, Market, Shop
from passado.analysis.playtest.ring import PLAIN, Bout, Match, Tactics
from passado.analysis.playtest.tracing import traced
from passado.analysis.progress import Pulse
from passado.core.fighter import Fighter
from passado.core.registry import make_game
from passado.core.settings import HouseRules

LOPSIDED, ONE_TRICK = 2 / 3, 0.75
"""The shares of a duel from which each is a problem."""
CLEAR = 0.06
"""How far under that share a fix must bring it."""
_FEW_FIGHTS = 200
"""Enough to see whether a setting comes into a fight at all."""


@dataclass(frozen=True)
class _Lead(Problem):
    """One side of a duel wins too often."""

    champion: Kit
    share: float
    check: Check
    tactics: Tactics

    @property
    def checks(self) -> tuple[Check, ...]:
        return (self.check,)

    @property
    @abstractmethod
    def limit(self) -> float: ...

    @abstractmethod
    def match(self, rules: HouseRules) -> Match | None:
        """The duel that shows it; None if these rules put it out of reach."""

    @abstractmethod
    def bystanders(self, rules: HouseRules) -> Bout:
        """A fight in which the problem has no part."""

    def prices(self, rules: HouseRules) -> Collection[str]:
        """The settings for what it costs."""
        return ()

    def gauge(self, rules: HouseRules, pulse: Pulse) -> Gauge:
        return _LeadGauge(self, rules, pulse)

    def arises(self, rules: HouseRules, pulse: Pulse) -> bool:
        match = self.match(rules)
        return match is not None and match.decided(pulse).share() >= self.limit - CLEAR / 2


@dataclass(frozen=True)
class MustHave(_Lead):
    ware: str
    rival: Kit
    """The best that was found without it."""
    market: Market
    worths: Worths

    @property
    def key(self) -> tuple[str, str]:
        return "must-have", self.ware

    @property
    def text(self) -> str:
        win = words.percent(float(self.check.value))
        return f"{self.ware} is a must-have: the best build wins {win} against the best without it"

    @property
    def limit(self) -> float:
        return LOPSIDED

    def match(self, rules: HouseRules) -> Match | None:
        shop = self._shop(rules)
        champion, rival = self._refitted(shop, self.champion), self._refitted(shop, self.rival)
        return Match(champion, rival or self.rival.fighter, rules) if champion else None

    def bystanders(self, rules: HouseRules) -> Bout:
        plain = (self._shop(rules).less(self.champion, self.ware) or self.rival).fighter
        return Bout(plain, plain, rules, (self.tactics, self.tactics))

    def prices(self, rules: HouseRules) -> Collection[str]:
        game, read = traced(make_game(self.market.start.game, rules))
        Shop(self.market, game).bought(self.champion.purchases)
        return read

    def repriced(self, before: HouseRules, after: HouseRules) -> set[str]:
        """The wares whose price differs."""
        old, new = (self._shop(rules) for rules in (before, after))
        was, now = (
            {
                **{n: w.cost for n, w in shop.catalogue().items()},
                **shop.prices(shop.bought(self.champion.purchases)),
            }
            for shop in (old, new)
        )
        return {name for name in was if now.get(name, was[name]) != was[name]}

    def _shop(self, rules: HouseRules) -> Shop:
        return Shop(self.market, make_game(self.market.start.game, rules))

    def _refitted(self, shop: Shop, kit: Kit) -> Fighter | None:
        """At new prices, a build keeps what it is about and spends what is left as well as it can."""
        if shop.affords(same := shop.bought(kit.purchases)):
            return kit.fighter
        needed = [name for name in same.purchases if name == self.ware or shop.less(same, name) is None]
        if not shop.affords(core := shop.bought(needed)):
            return None
        refitted = shop.best(self.worths, [self.ware], core)
        return refitted.named(words.basket(shop.in_order(refitted), " / ")).fighter


@dataclass(frozen=True)
class OneTrick(_Lead):
    opening: str

    @property
    def key(self) -> tuple[str, str]:
        return "one trick", self.opening.partition(" ")[0]

    @property
    def text(self) -> str:
        win = words.percent(float(self.check.value))
        return (
            f'Plain attacks are a trap: the best build beats its twin {win} of the time with "{self.opening}"'
        )

    @property
    def limit(self) -> float:
        return ONE_TRICK

    def match(self, rules: HouseRules) -> Match:
        return Match(self.champion.fighter, self.champion.fighter, rules, plain=True)

    def bystanders(self, rules: HouseRules) -> Bout:
        return Bout(self.champion.fighter, self.champion.fighter, rules, ((PLAIN,), (PLAIN,)))


class _LeadGauge(Gauge):
    """Quick bouts stand in for the duel, shifted by as much as they differ from it at the start."""

    is_slow = True

    def __init__(self, problem: _Lead, rules: HouseRules, pulse: Pulse) -> None:
        self._problem, self._rules, self._pulse = problem, rules, pulse
        match = problem.match(rules)
        assert match
        self._choices = problem.tactics, (PLAIN,) if match.plain else problem.tactics
        fought = Bout(match.a, match.b, rules, self._choices, tracing=True).fought(pulse)
        self._read, self._shift = fought.read, log_odds(problem.share) - log_odds(fought.score)
        self._tactics = (fought.tactics[0],), (fought.tactics[1],)
        self._bystanders = replace(problem.bystanders(rules), fights=_FEW_FIGHTS)
        self._usual = replace(self._bystanders, tracing=True).fought(pulse)
        self._aimed: dict[str, bool] = {}

    @cached_property
    def _prices(self) -> set[str]:
        return set(self._problem.prices(self._rules)) - self._read

    def suspects(self) -> Iterator[Collection[str]]:
        yield self._read - self._usual.read
        yield self._read & self._usual.read
        yield self._prices

    def is_aimed(self, ladder: Ladder) -> bool:
        problem, (setting, *_), rules = self._problem, ladder[-1], self._rules | ladder[-1].rules
        if setting not in self._read:
            return isinstance(problem, MustHave) and problem.repriced(self._rules, rules) == {problem.ware}
        if setting not in self._usual.read:
            return True
        if self._aimed.get(setting, True):
            same = (self._usual.tactics[0],), (self._usual.tactics[1],)
            fought = replace(self._bystanders, rules=rules, tactics=same).fought(self._pulse)
            self._aimed[setting] = fought.course == self._usual.course
        return self._aimed[setting]

    def eases(self, change: Change) -> bool:
        if (match := self._problem.match(self._rules | change.rules)) is None:
            return True
        fought = Bout(match.a, match.b, match.rules, self._tactics).fought(self._pulse)
        return chance(log_odds(fought.score) + self._shift) <= self._problem.limit - CLEAR

    def cure(self, change: Change) -> Cure | None:
        if (match := self._problem.match(self._rules | change.rules)) is None:
            return Cure(change, "puts it past the budget")
        decided = match.decided(self._pulse)
        if decided.share() > self._problem.limit - CLEAR / 2:
            return None
        check = match.check(decided, figure=f"With {change}, {match.a.name}")
        return Cure(change, f"makes that {words.percent(decided.wins[0])}", (check,))
