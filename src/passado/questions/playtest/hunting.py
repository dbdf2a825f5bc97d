"""One hunt: a wide search by quick bouts, the best answers to its champion, and then duels with best play."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, product

from passado.core.driver import IN_FIGHT
from passado.core.fighter import Fighter, distinct_names
from passado.core.menu import Menu
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.engine.policy.styles import styled_action
from passado.engine.progress import Progress
from passado.questions.matchup import Matchup
from passado.questions.playtest import words
from passado.questions.playtest.fixes.builds import LOPSIDED, MustHave, OneTrick
from passado.questions.playtest.fixes.problem import Problem
from passado.questions.playtest.hunt.appraisal import identity
from passado.questions.playtest.hunt.playoff import Result, play_off
from passado.questions.playtest.hunt.results import Contender, Hunt
from passado.questions.playtest.hunt.search import Search
from passado.questions.playtest.hunt.shop import Kit, Shop
from passado.questions.playtest.hunt.terms import Terms
from passado.questions.playtest.ring import PLAIN, Difference, Match, Ring

BROODS = 16
"""At the usual effort."""
FINALISTS = 4
MOST_SUSPECTS = FINALISTS - 1
_SUSPICIOUS = 0.45
"""A ware is looked into if the first build tried without it scores less than this."""
_UPSET, _MOST_UPSETS = 0.53, 2
_IDLE, _IDLE_WORTH = 0.004, 0.08
"""A purchase is left out if it adds no more than this to a score, nor in general to the log-odds."""
_NOTABLE, _MOST_TOLD = 0.02, 3

Losses = Mapping[str, Difference]


class Hunter:
    def __init__(self, terms: Terms, rules: HouseRules, ring: Ring, progress: Progress) -> None:
        self._terms, self._rules, self._ring, self._progress = terms, rules, ring, progress
        self._shop = Shop(terms.market, make_game(terms.market.start.game, rules))
        self._field = [Kit(fighter) for fighter in terms.field]
        self._search = Search(ring, self._shop, rules, self._field)

    def hunt(self) -> tuple[Hunt, list[Problem]]:
        found, suspects = self._finalists()
        kits, losses = self._trimmed(self._named(found))
        self._progress("Playing off the strongest", 0)
        results = play_off(self._ring, self._rules, [*combinations(kits, 2), *product(kits, self._field)])
        contenders = {
            kit.fighter.name: self._contender(kit, lost, results.get(kit.fighter.name, {}))
            for kit, lost in zip(kits, losses, strict=True)
        }
        champion = kits[0]
        kits.sort(key=lambda kit: -contenders[kit.fighter.name].win)
        best = results.get(kits[0].fighter.name, {})
        hunt = Hunt(
            budget=self._terms.market.budget,
            strongest=tuple(contenders[kit.fighter.name] for kit in kits),
            field=tuple(fighter.name for fighter in self._terms.field),
            beats_all=all(result.is_won for result in best.values()),
            builds=self._search.builds,
        )
        return hunt, list(self._problems(kits, suspects if kits[0] is champion else None, best))

    def problems(self) -> list[Problem]:
        """The same, with only the duels that it takes to find what is wrong."""
        found, suspects = self._finalists()
        champion, *others = kits = self._named(found)
        rivals = [kit for kit in others if not set(suspects) <= set(kit.purchases)]
        self._progress("Playing off the strongest", 0)
        results = play_off(self._ring, self._rules, product([champion], rivals))
        return list(self._problems(kits, suspects, results.get(champion.fighter.name, {})))

    def _finalists(self) -> tuple[list[Kit], list[str]]:
        """The champion first; and the wares that it seems to need. Each has a finalist that does without."""
        search, broods = self._search, max(1, round(self._terms.effort))
        search.explore(
            max(2, round(BROODS * self._terms.effort)), lambda done: self._progress("Trying builds", done)
        )
        champion, *runners_up = search.ranking()
        self._progress("Looking for what beats the best", 0)
        for upsets in range(_MOST_UPSETS + 1):
            wares, worths = list(dict.fromkeys(champion.purchases)), search.worths
            scores = search.scores((search.best(worths, [ware]), champion) for ware in wares)
            needed = [ware for score, ware in sorted(zip(scores, wares, strict=True)) if score < _SUSPICIOUS]
            answers = {ware: search.answer_to(champion, [ware], broods)[0] for ware in needed[:MOST_SUSPECTS]}
            challenger, score = search.answer_to(champion, (), broods)
            if score < _UPSET or upsets == _MOST_UPSETS or identity(challenger) == identity(champion):
                break
            champion, runners_up = challenger, [champion, *runners_up]
        kits: dict[tuple[str, ...], Kit] = {}
        for kit in champion, *answers.values(), challenger, *runners_up:
            kits.setdefault(kit.key, kit)
        return list(kits.values())[:FINALISTS], list(answers)

    def _trimmed(self, kits: Sequence[Kit]) -> tuple[list[Kit], list[Losses]]:
        """Each less what it bought only for having money left; and what each purchase does for it."""
        worths, lean = self._search.worths, dict[tuple[str, ...], tuple[Kit, Losses]]()
        for place, kit in enumerate(kits):
            self._progress("Finding what makes each build work", place / len(kits))
            losses, left = self._search.losses(kit, kits[1] if kits[1:] and not place else kits[0]), kit
            for ware, loss in losses.items():
                if loss.gain <= _IDLE and worths(ware, 0) < _IDLE_WORTH:
                    left = self._shop.less(left, ware) or left
            lean.setdefault(left.key, (left, losses))
        return self._named([kit for kit, _ in lean.values()]), [losses for _, losses in lean.values()]

    def _named(self, kits: Sequence[Kit]) -> list[Kit]:
        """Each goes by its main purchases, and by enough of them to differ from the others."""

        def names(length: int) -> list[str]:
            every = (self._shop.in_order(kit) for kit in kits)
            mains = ([name for name in its if name in list(dict.fromkeys(its))[:length]] for its in every)
            return [words.basket(main, " / ")[:95] for main in mains]

        chosen = next((n for n in map(names, range(3, 6)) if len(set(n)) == len(n)), names(3))
        unique = distinct_names(chosen, (fighter.name for fighter in self._terms.field))
        return [kit.named(name) for kit, name in zip(kits, unique, strict=True)]

    def _contender(self, kit: Kit, losses: Losses, results: Mapping[str, Result]) -> Contender:
        gains = {ware: loss.after.win - loss.before.win for ware, loss in losses.items()}
        main = sorted((ware for ware in gains if gains[ware] > _NOTABLE), key=lambda w: -gains[w])[
            :_MOST_TOLD
        ]
        return Contender(
            fighter=kit.fighter,
            purchases=self._shop.in_order(kit),
            spent={money: kit.spent.get(money, 0) for money in self._terms.market.budget},
            results={foe: result.check for foe, result in results.items()},
            beaten_by=tuple(foe for foe, result in results.items() if result.is_lost),
            relies_on={ware: gains[ware] for ware in main},
            ablations=tuple({c.command: c for ware in main for c in reversed(losses[ware].checks)}.values()),
            plan=next((result.plan for result in results.values()), ""),
        )

    def _problems(
        self, kits: Sequence[Kit], suspects: Collection[str] | None, results: Mapping[str, Result]
    ) -> Iterator[Problem]:
        """`results` are those of the first of the builds, and `suspects` what it was found to need.

        If best play has crowned a build that the quick bouts had not, that is yet to be found.
        """
        best, search, by_name = kits[0], self._search, {kit.fighter.name: kit for kit in kits}
        met = [(by_name[foe], result) for foe, result in results.items() if foe in by_name]
        unlooked = MOST_SUSPECTS * (suspects is None)
        for ware in dict.fromkeys(self._shop.in_order(best)):
            lacking = [(kit, result) for kit, result in met if ware not in kit.purchases]
            if any(result.share < LOPSIDED for _, result in lacking):
                continue
            if ware not in (suspects or ()):
                if (unlooked := unlooked - 1) < 0:
                    continue
                rival = search.answer_to(best, [ware], 1)[0].named(f"The best without {ware}")
                duels = play_off(self._ring, self._rules, [(best, rival)])
                lacking.append((rival, duels[best.fighter.name][rival.fighter.name]))
            if lacking:
                rival, result = min(lacking, key=lambda pair: pair[1].share)
                if result.share >= LOPSIDED:
                    lead = best, result.share, result.check, search.tactics
                    yield MustHave(*lead, ware, rival, self._terms.market, search.worths)
        yield from self._tricks(best)

    def _tricks(self, best: Kit) -> Collection[OneTrick]:
        """The best build may kill with any blow, so the first armed fighter of the field is tried too."""
        self._progress("Looking for a trick that always wins", 0)
        armed = [kit for kit in self._field if self._can_strike(kit.fighter)]
        tried = {"the best build": best} | {kit.fighter.name: kit for kit in armed[:1]}
        mirrors = [Match(kit.fighter, kit.fighter, self._rules, plain=True) for kit in tried.values()]
        tricks = []
        for (who, kit), mirror, decided in zip(
            tried.items(), mirrors, self._ring.decide(mirrors), strict=True
        ):
            if decided.share() >= LOPSIDED:
                check = mirror.check(decided, figure=f"{kit.fighter.name}, against a twin who only strikes")
                tricks.append(
                    OneTrick(kit, decided.share(), check, self._search.tactics, decided.opening, who)
                )
        return {trick.key: trick for trick in sorted(tricks, key=lambda trick: trick.share)}.values()

    def _can_strike(self, fighter: Fighter) -> bool:
        game, (me, foe) = (matchup := Matchup.of(fighter, fighter, self._rules)).game, matchup.combatants()
        return (
            styled_action(Menu(game, me.view, foe.view, IN_FIGHT), PLAIN, lambda _: True).verb
            == game.verbs[0].name
        )
