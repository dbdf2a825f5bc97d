"""The search for strong builds, under fixed tactics. A tactic is searched for like one more purchase."""

from collections.abc import Collection
from random import Random

from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.engine.policy.styles import PLAIN, styled_action, styles
from passado.engine.scenario import GREEDY
from passado.questions.playtest.duels import SEED, Bout, Duels
from passado.questions.playtest.hunt.appraisal import Appraisal, playing
from passado.questions.playtest.hunt.shop import Kit, Purchases, Shop, Values
from passado.questions.playtest.hunt.tricks import twins_menu

_IDLE, _CLEAR = 0.005, 0.015
"""A purchase is left out if it adds no more than the first to a build's score, and added for the second."""
_NEGLIGIBLE, _IRRESISTIBLE = 0.05, 100
"""Worths, in log-odds."""


class Search:
    def __init__(self, shop: Shop, rules: HouseRules, duels: Duels) -> None:
        self._shop, self._rules, self._duels = shop, rules, duels
        self._appraisal, self._random = Appraisal(), Random(SEED)
        game = make_game(shop.start.fighter.game, rules)
        menu = twins_menu(game, shop.start.fighter)
        firsts = {styled_action(menu, style, lambda _: True): style for style in reversed([*styles(game)])}
        self._tactics = (GREEDY, *(style for style in firsts.values() if style != PLAIN))
        """Those that begin otherwise than with a plain attack."""
        self._scores: dict[tuple[Purchases, str, Purchases, str], float] = {}

    @property
    def builds(self) -> int:
        """How many have been tried."""
        return len({purchases for bout in self._scores for purchases in bout[::2]})

    def bout(self, a: Kit, b: Kit) -> Bout:
        return Bout(a.fighter, b.fighter, self._rules).scripted(a.tactic, b.tactic)

    def score(self, a: Kit, b: Kit) -> float:
        if (key := (a.key, a.tactic, b.key, b.tactic)) not in self._scores:
            self._scores[key] = self._duels.fight(self.bout(a, b)).score
            self._appraisal.note(a, b, self._scores[key])
        return self._scores[key]

    def likeliest(self, banned: Collection[str] = (), like: Kit | None = None, favourite: str = "") -> Kit:
        """The best by the fights so far. If it is `like` another, it adds nothing negligible to that."""
        worths, kept = self._appraisal.worths(), like.purchases if like else ()

        def worth(name: str, owned: int) -> float:
            if name == favourite:
                return _IRRESISTIBLE
            usual = worths(name, owned)
            return max(usual, _NEGLIGIBLE) if owned < kept.count(name) else usual - _NEGLIGIBLE * bool(like)

        return self._best(worth, banned)

    def explore(self, bouts: int) -> None:
        """A new build meets the best so far, or every other time another new one."""
        for number in range(bouts):
            self._duels.progress("Trying builds", number / bouts)
            one, other = (self._best(self._appraisal.worths(self._random), ()) for _ in range(2))
            self.score(one, self.likeliest() if number % 2 else other)

    def answer_to(self, foe: Kit, banned: Collection[str], is_thorough: bool) -> Kit:
        """The build without some wares that does best against one foe. If thorough, it favours each in turn.

        A favoured ware is also tried under greedy play, since another tactic may never use it.
        """
        kits = []
        for ware in self._shop.catalogue() if is_thorough else ():
            kit = self.likeliest(banned, foe, ware)
            kits.append(max(kit, kit._replace(tactic=GREEDY), key=lambda kit: self.score(kit, foe)))
        best = max([self.likeliest(banned, foe), *kits], key=lambda kit: self.score(kit, foe))
        return max((best._replace(tactic=t) for t in self._tactics), key=lambda kit: self.score(kit, foe))

    def polished(self, kit: Kit) -> Kit:
        """Less what gains nothing against its twin under any tactic; and with what does, if money is left."""
        worths = self._appraisal.worths()
        twins = [kit._replace(tactic=tactic) for tactic in dict.fromkeys((kit.tactic, *self._tactics))]
        for ware in dict.fromkeys(kit.purchases):
            lesser = self._shop.less(kit, ware)
            if lesser and all(self._gain(kit, lesser, twin) <= _IDLE for twin in twins):
                kit = lesser
        for ware in sorted(self._shop.catalogue(), key=lambda ware: -worths(ware, 0)):
            greater = self._shop.more(kit, ware)
            gains = [self._gain(greater, kit, twin) for twin in twins] if greater else [0]
            if greater and gains[0] >= 0 and max(gains) > _CLEAR:
                kit = greater
        return kit

    def _gain(self, one: Kit, other: Kit, foe: Kit) -> float:
        """With all three on the foe's tactic."""
        first, second = (self.score(kit._replace(tactic=foe.tactic), foe) for kit in (one, other))
        return first - second

    def _best(self, values: Values, banned: Collection[str]) -> Kit:
        tactic = max(self._tactics, key=lambda tactic: values(playing(tactic), 0))
        return self._shop.best(values, banned)._replace(tactic=tactic)
