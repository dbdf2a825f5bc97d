"""A blow's odds as the table needs them: true of a target who is down already, and of anyone in the way."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any

from passado.core.driver import Play, has_lost
from passado.core.enumerator import Enumerator
from passado.core.game import AnyGame
from passado.core.input.phrases import ALSO
from passado.core.state import Area, Landing, Outcome
from passado.questions.odds.attack import Attack, Option
from passado.questions.vocabulary import words_of
from passado.table.position.state import FightState

_ATTACKS_REMEMBERED = 2000
_attacks = count()


class TableAttack(Attack):
    """Only the two and their partners in a hold are involved, however large the fight."""

    def __init__(self, position: FightState, name: str, target: str) -> None:
        partners = dict.fromkeys(position.partners(name) + position.partners(target))
        involved = (name, target, *(other for other in partners if other not in (name, target)))
        self._position = position
        self._known = _enumerator(position.game, next(_attacks) // _ATTACKS_REMEMBERED)
        combatants = tuple(map(position.combatant, involved))
        super().__init__(position.game, combatants, position.scene(name, target), enumerator=self._known)

    def odds(self, play: Play) -> Option:
        """Nobody is put down twice, and someone with no health left to lose is still dealt damage."""
        option, target = super().odds(play), self.combatants[1]
        if not has_lost(self.game, target.view.form):
            return option
        option = replace(option, down=Fraction(0))
        uncounted = self.nothing_to_lose and not option.mean_damage
        return self._with_damage_dealt(option, play) if uncounted else option

    def lands(self, play: Play) -> float:
        """The chance of a hit alone, which costs far less than all the odds."""
        return float(sum(chance for outcome, chance in self._ends(play) if outcome.landing is Landing.HIT))

    def bystanders(self, play: Play) -> dict[str, Fraction]:
        """Each one's chance of being hit in the target's place."""
        chances: defaultdict[str, Fraction] = defaultdict(Fraction)
        for outcome, chance in self._ends(play) if len(self.combatants) > 2 else ():
            for name in {name for name, _ in outcome.harms} - {play.actor, play.target}:
                chances[name] += chance
        return dict(chances)

    def has_area(self, play: Play) -> bool:
        may = ALSO in words_of(play.action, self.game.verbs)
        return may and any(outcome.area for outcome, _ in self._ends(play))

    def caught(self, play: Play) -> dict[str, Fraction]:
        """Each one's chance of being in its area, besides the target. They may yet dodge."""
        areas: defaultdict[Area, Fraction] = defaultdict(Fraction)
        chances: defaultdict[str, Fraction] = defaultdict(Fraction)
        for outcome, chance in self._ends(play) if self.has_area(play) else ():
            if outcome.area:
                areas[outcome.area._replace(rule=())] += chance
                if any(name == play.actor for name, _ in outcome.harms):
                    chances[play.actor] += chance
        for area, chance in areas.items():
            for name in self._position.within(area, play):
                chances[name] += chance
        return dict(chances)

    def friends_caught(self, play: Play) -> dict[str, Fraction]:
        foes = self._position.opponents(play.actor)
        return {name: chance for name, chance in self.caught(play).items() if name not in foes}

    def reminders(self, play: Play) -> tuple[str, ...]:
        warnings = (
            f"{name} is in the way, and has a {_percent(chance)} chance of taking {play.action.verb}'s hit "
            f"in {play.target}'s place."
            for name, chance in self.bystanders(play).items()
        )
        friends = ", ".join(
            f"{name} ({_percent(chance)})" for name, chance in self.friends_caught(play).items()
        )
        deed = " ".join(filter(None, play.action[:2]))
        in_area = (
            [f"{deed} at {play.target} may catch {play.actor}'s own side: {friends}."] if friends else []
        )
        return (*super().reminders(play), *warnings, *in_area)

    def _ends(self, play: Play) -> Iterator[tuple[Outcome[Any, Any], Fraction]]:
        me, foe, scene = self.menu.me, self.menu.foe, self.menu.scene_for(play.action, play.defence)
        chances = self._known.chances(self.game.exchange, me, foe, scene, play.action, play.defence)
        return iter(chances.fractions().items())

    def _with_damage_dealt(self, option: Option, play: Play) -> Option:
        dealt: defaultdict[int, Fraction] = defaultdict(Fraction, {0: Fraction(0)})
        for outcome, chance in self._ends(play):
            harm = next((harm for name, harm in outcome.harms if name == play.target), None)
            if harm is None:
                dealt[0] += chance
                continue
            for amount, share in self._dealt(harm).items():
                dealt[amount] += chance * share
        return replace(
            option,
            damage=dict(sorted(dealt.items())),
            mean_damage=sum((amount * chance for amount, chance in dealt.items()), Fraction(0)),
        )


def _percent(chance: Fraction) -> str:
    return "100%" if chance == 1 else f"{min(99, max(1, round(100 * chance)))}%"


@lru_cache(maxsize=2)
def _enumerator(game: AnyGame, era: int) -> Enumerator:
    """Shared between steps, which ask like questions. A new `era` starts a new one, to bound its memory."""
    return Enumerator()
