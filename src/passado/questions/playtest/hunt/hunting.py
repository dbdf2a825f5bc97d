"""One hunt. Scripts screen many builds; then the best meets its challengers in duels with best play."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from passado.core.fighter import distinct_names
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.questions.playtest import words
from passado.questions.playtest.duels import FEW_FIGHTS, Bout, Duels, Fought
from passado.questions.playtest.hunt.search import Search
from passado.questions.playtest.hunt.shop import Kit, Shop
from passado.questions.playtest.hunt.terms import Terms
from passado.questions.playtest.hunt.tricks import trick_of
from passado.questions.playtest.problems import LOPSIDED, Found, Lopsided
from passado.questions.playtest.results import Contender, Hunt, file_of

BOUTS_A_WARE = 2
"""At the usual effort."""
CHALLENGERS, MOST_UPSETS = 3, 2
SUSPICIOUS = 0.4
"""A challenger that scores less than this is searched for thoroughly, since a must-have is a claim."""
NO_PURCHASES = "No purchases"


class Hunted(NamedTuple):
    hunt: Hunt
    strongest: tuple[Contender, ...]
    problems: list[Found]


class _Match(NamedTuple):
    """Of the champion's."""

    rival: Kit
    bout: Bout
    fought: Fought

    @property
    def favourite(self) -> int | None:
        """The side that is ahead by more than the margins."""
        win, loss, *_ = self.fought
        return int(loss.value > win.value) if abs(win.value - loss.value) > win.margin + loss.margin else None


def _bought(kit: Kit) -> str:
    return words.listed(words.basket(kit.purchases), 30)


def _called(kit: Kit) -> str:
    is_built = kit.purchases or kit.fighter.name == NO_PURCHASES
    return f"a build that took {_bought(kit)}" if is_built else kit.fighter.name


def hunted_by(terms: Terms, rules: HouseRules, duels: Duels) -> Hunted:
    return _Hunter(terms, rules, duels).hunt()


class _Hunter:
    def __init__(self, terms: Terms, rules: HouseRules, duels: Duels) -> None:
        self._terms, self._rules, self._duels = terms, rules, duels
        self._shop = Shop(terms.market, make_game(terms.market.start.game, rules))
        self._search = Search(self._shop, rules, duels)

    def hunt(self) -> Hunted:
        search, field = self._search, self._terms.field
        search.explore(max(4, round(BOUTS_A_WARE * len(self._shop.catalogue()) * self._terms.effort)))
        champion = search.polished(search.answer_to(search.likeliest(), (), is_thorough=True))
        deposed = list[Kit]()
        for upsets in range(MOST_UPSETS + 1):
            lacking = self._answers(champion)
            rivals = {kit.key: kit for kit in (*deposed, *lacking.values()) if kit.key != champion.key}
            champion, *named = self._named([champion, *rivals.values()])
            matches = self._matches(champion, named)
            if upsets == MOST_UPSETS or not (matches and matches[0].favourite == 1):
                break
            champion, deposed = search.polished(matches[0].rival), [*deposed, champion]
        every = sorted([*matches, *self._matches(champion, [*map(Kit, field)])], key=lambda m: m.fought.score)
        method = (
            f"{words.counted(search.builds, 'build')} met under fixed tactics, so a stronger one may exist. "
            "The best then fought duels with best play against its challengers"
            f"{f' and against {words.listed(f.name for f in field)}' * bool(field)}."
        )
        hunt = Hunt(self._terms.market.budget, search.builds, self._headline(champion, every), method)
        contenders = self._contender(champion, every, 0), *(self._contender(m.rival, [m], 1) for m in matches)
        self._duels.progress("Looking for a trick that decides fights", 0)
        tried = {"the strongest build": champion.fighter} | {fighter.name: fighter for fighter in field}
        tricks = filter(
            None, (trick_of(who, fighter, self._rules, self._duels) for who, fighter in tried.items())
        )
        worst = {found.problem.title: found for found in sorted(tricks, key=lambda found: found.weight)}
        return Hunted(hunt, contenders, [*self._must_haves(champion, lacking, matches), *worst.values()])

    def _answers(self, champion: Kit) -> dict[str, Kit]:
        """For the few things that the champion seems to need most, the best build that does without each."""
        search, things = self._search, self._things(champion)
        scores = {name: search.score(search.likeliest(things[name], champion), champion) for name in things}
        needed = sorted(scores, key=scores.__getitem__)[:CHALLENGERS]
        answers = {}
        for place, name in enumerate(needed):
            self._duels.progress("Looking for what beats the best", place / len(needed))
            answers[name] = search.answer_to(champion, things[name], scores[name] < SUSPICIOUS)
        return answers

    def _things(self, kit: Kit) -> dict[str, frozenset[str]]:
        """Its purchases, each by itself or in the study's group for it."""
        groups = {
            name: wares for name, wares in self._terms.groups.items() if not wares.isdisjoint(kit.purchases)
        }
        alone = (ware for ware in kit.purchases if not any(ware in wares for wares in groups.values()))
        return groups | {ware: frozenset([ware]) for ware in alone}

    def _named(self, kits: list[Kit]) -> list[Kit]:
        names = (
            " / ".join(words.basket(kit.purchases))[:95] if kit.purchases else NO_PURCHASES for kit in kits
        )
        unique = distinct_names(names, (fighter.name for fighter in self._terms.field))
        return [kit.named(name) for kit, name in zip(kits, unique, strict=True)]

    def _matches(self, champion: Kit, rivals: list[Kit]) -> list[_Match]:
        """The hardest first."""
        matches = []
        for place, rival in enumerate(rivals):
            self._duels.progress("Playing off the strongest", place / len(rivals))
            bout = Bout(champion.fighter, rival.fighter, self._rules)
            matches.append(_Match(rival, bout, self._duels.fight(bout)))
        return sorted(matches, key=lambda match: match.fought.score)

    def _headline(self, champion: Kit, matches: list[_Match]) -> str:
        funds = words.money(self._terms.market.budget)
        opening = f"With up to {funds} to spend, the strongest build that was found took {_bought(champion)}."
        if not matches:
            return opening
        rival, _, fought = matches[0]
        ahead, hardest = sum(match.favourite == 0 for match in matches), words.chance(fought.win.value)
        if not matches[1:]:
            return f"{opening} With best play it won {hardest} against {_called(rival)}."
        record = f"{'all' if ahead == len(matches) else f'{ahead} of the'} {len(matches)} rivals that it met"
        return (
            f"{opening} With best play it was the favourite against {record}. "
            f"Its worst result was {hardest}, against {_called(rival)}."
        )

    def _contender(self, kit: Kit, matches: list[_Match], side: int) -> Contender:
        met = {(match.bout.a if side else match.bout.b).name: match for match in matches}
        shares = {foe: match.fought.loss if side else match.fought.win for foe, match in met.items()}
        wins = {foe: share.value for foe, share in shares.items()}
        spent = {money: kit.spent.get(money, 0) for money in self._terms.market.budget}
        told = {foe: f"{words.chance(win)} against {foe}" for foe, win in wins.items()}
        return Contender(
            name=kit.fighter.name,
            fighter=kit.fighter,
            file=file_of(kit.fighter),
            purchases=kit.purchases,
            spent=spent,
            price=next(iter(spent.values()), 0),
            wins=wins,
            win=fmean(wins.values()) if wins else 0.5,
            story=f"It won {'; '.join(told.values())}." * bool(wins),
            checks=tuple(
                m.bout.check(told[foe], shares[foe], m.fought.settled, f"win.{'ab'[side]}")
                for foe, m in met.items()
            ),
        )

    def _must_haves(
        self, champion: Kit, lacking: Mapping[str, Kit], matches: list[_Match]
    ) -> Iterator[Found]:
        """What the champion needs to beat every build that was found without it, for the same money."""
        for thing, wares in self._things(champion).items():
            without = [match for match in matches if wares.isdisjoint(match.rival.purchases)]
            if thing not in lacking or not without or without[0].fought.win.value < LOPSIDED:
                continue
            rival, bout, _ = without[0]
            rest = self._shop.bought(
                [*rival.purchases, *(w for w in champion.purchases if w not in {*wares, *rival.purchases})]
            )
            problem = Lopsided(
                f"A must-have: {thing}",
                f"The strongest build won {{}} against the best that was found without {thing}. "
                f"That one had the same budget, and took {_bought(rival)}.",
                bout,
                self._search.bout(champion, rival),
                replace(bout, a=rest.fighter).scripted(champion.tactic, rival.tactic, FEW_FIGHTS),
            )
            if (shown := problem.shown(self._rules, self._duels)).is_problem:
                yield Found(problem, shown, self._rules)
