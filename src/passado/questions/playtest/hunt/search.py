"""The search for strong builds, by quick bouts. A build's tactic is searched for like one more purchase."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import combinations, cycle
from random import Random
from statistics import fmean

from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.engine.policy.styles import styles
from passado.engine.scenario import GREEDY
from passado.questions.playtest.hunt.appraisal import Appraisal, Record, Worths, identity, log_odds, playing
from passado.questions.playtest.hunt.shop import Kit, Purchases, Shop, Values
from passado.questions.playtest.ring import FIGHTS, PLAIN, SEED, Bout, Difference, Ring

BROOD = 6
"""Builds tried between one look at the bouts and the next. It must not depend on the number of workers."""
SHORTLIST = 4
_FIGHTS_FOR_LOSSES = 2000


class Search:
    def __init__(self, ring: Ring, shop: Shop, rules: HouseRules, field: Sequence[Kit]) -> None:
        self._ring, self._shop, self._rules, self._field = ring, shop, rules, field
        self._appraisal, self._random = Appraisal(), Random(SEED)
        fixed = styles(make_game(shop.start.fighter.game, rules))
        self.tactics = (GREEDY, *(name for name in fixed if name != PLAIN))
        self.builds = 0
        """How many have been tried."""

    @property
    def worths(self) -> Worths:
        return self._appraisal.guesses(0, self._random)[0]

    def best(self, values: Values, banned: Collection[str] = ()) -> Kit:
        tactic = max(self.tactics, key=lambda tactic: values(playing(tactic), 0))
        return self._shop.best(values, banned)._replace(tactic=tactic)

    def scores(self, pairs: Iterable[tuple[Kit, Kit]]) -> list[float]:
        """Of the first of each pair. A bout that is still on record is not fought again."""
        wanted, records = [((identity(a), identity(b)), a, b) for a, b in pairs], self._appraisal.records
        known = {(identity(a), identity(b)): score for a, b, score, _ in records}
        new = {key: (a, b) for key, a, b in wanted if key not in known}
        met = {kit.key for record in records for kit in record[:2]}
        self.builds += len({kit.key for pair in new.values() for kit in pair if kit.purchases} - met)
        results = self._ring.fight([self._bout(a, b) for a, b in new.values()])
        for (key, (a, b)), fought in zip(new.items(), results, strict=True):
            records.append(Record(a, b, fought.score, FIGHTS))
            known[key] = fought.score
        return [known[key] for key, _, _ in wanted]

    def explore(self, broods: int, tell: Callable[[float], None]) -> None:
        """New builds meet the field, each other and the best so far."""
        strangers = cycle(self._field or [self._shop.start])
        for brood in range(broods):
            tell(brood / broods)
            likeliest, guesses = self._appraisal.guesses(BROOD, self._random)
            kits = [self.best(guess) for guess in guesses]
            foes = [*kits[:2], *[self.best(likeliest)] * BROOD] if brood else kits
            pairs = zip(kits, [next(strangers), *foes], strict=False)
            self.scores(pair for pair in pairs if not self._appraisal.knows(*pair))

    def ranking(self) -> list[Kit]:
        """The few builds that have done best, in the order of a round robin between them."""
        worths = self.worths
        leader, kits = self.best(worths), dict[Purchases, Kit]()
        ratings: defaultdict[Purchases, list[float]] = defaultdict(list)
        for a, b, score, _ in self._appraisal.records:
            for me, foe, lead in (a, b, log_odds(score)), (b, a, -log_odds(score)):
                if me.purchases and me.key != leader.key:
                    kits[me.key] = me
                    ratings[me.key] += [worths.of(me), worths.of(foe) + lead]
        others = sorted(kits, key=lambda key: (-fmean(ratings[key]), key))
        shortlist = [leader, *(kits[key] for key in others[: SHORTLIST - 1])]
        pairs, points = list(combinations(shortlist, 2)), defaultdict[Purchases, float](float)
        for (a, b), score in zip(pairs, self.scores(pairs), strict=True):
            points[a.key] += score
            points[b.key] += 1 - score
        return sorted(shortlist, key=lambda kit: -points[kit.key])

    def answer_to(self, foe: Kit, banned: Collection[str], broods: int) -> tuple[Kit, float]:
        """The build without some wares that does best against one foe, and its score."""
        for _ in range(broods):
            guesses = self._appraisal.guesses(BROOD, self._random)[1]
            self.scores((self.best(guess, banned), foe) for guess in guesses)
        likeliest = self.best(self.worths, banned)
        self.scores((likeliest._replace(tactic=tactic), foe) for tactic in self.tactics)
        records = self._appraisal.records
        met = [(a, score) for a, b, score, _ in records if identity(b) == identity(foe)]
        met += [(b, 1 - score) for a, b, score, _ in records if identity(a) == identity(foe)]
        built = (entry for entry in met if entry[0].fighter.name == likeliest.fighter.name)
        return max((e for e in built if set(banned).isdisjoint(e[0].purchases)), key=lambda entry: entry[1])

    def losses(self, kit: Kit, foe: Kit) -> dict[str, Difference]:
        """What a build loses against a foe for want of each ware that the others do not depend on."""
        whole, bouts = replace(self._bout(kit, foe), fights=_FIGHTS_FOR_LOSSES), {}
        for ware in dict.fromkeys(kit.purchases):
            if lesser := self._shop.less(kit, ware):
                bouts[ware] = replace(whole, a=lesser.named(f"Without {ware}").fighter)
        usual, *fought = self._ring.fight([whole, *bouts.values()])
        return {w: Difference(one, usual, (bouts[w], whole)) for w, one in zip(bouts, fought, strict=True)}

    def _bout(self, a: Kit, b: Kit) -> Bout:
        return Bout(a.fighter, b.fighter, self._rules, ((a.tactic,), (b.tactic,)))
