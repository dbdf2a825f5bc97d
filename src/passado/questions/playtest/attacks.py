"""Single attacks, with the figures that `odds` gives. Only their means are kept, which is far quicker."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

from passado.core.driver import IN_FIGHT, Play
from passado.core.enumerator import Enumerator, Retracer
from passado.core.errors import IllegalAction
from passado.core.fighter import Fighter
from passado.core.game import AnyGame
from passado.core.input.phrases import Phrase
from passado.core.menu import NO_DEFENCE, Menu
from passado.core.state import Combatant, Landing
from passado.engine.model.chains import Chain, Unchained
from passado.questions.odds.attack import ALONE, Attack
from passado.questions.playtest.grid import Case, Defences

_A, _B = "The build", "The opponent"


class Blow(NamedTuple):
    """An action against the best defence that is allowed."""

    mean_damage: float
    hit: float
    stopped_by_armor: float
    action: Phrase
    defence: Phrase

    def merit(self) -> tuple[float, float]:
        # Rounded, so that a tie goes to the first on the menu as it does in exact fractions.
        return round(self.mean_damage, 10), round(self.hit, 10)


def special_words(game: AnyGame, action: Phrase) -> list[str]:
    """Those that a plain attack would not have: `feint`, but not `bonus` or `drop`."""
    words = (word for verb in game.verbs if verb.name == action.verb for word in verb.words)
    return [w.name for w in words if w.kind in ("choice", "flag") and not w.open and action.get(w.name)]


class Attacks:
    """Under one set of rules. Cases share their fighters, and what each opponent loses to each harm."""

    def __init__(self, game: AnyGame) -> None:
        self.game, self.enumerator = game, Enumerator()
        self.losses = cache(partial(_Losses, game, self.enumerator))
        self._enlisted: dict[tuple[int, str], Combatant] = {}

    def of(self, a: Fighter, b: Fighter) -> "Exchanges":
        return Exchanges(self, a.enlist(self.game, _A), b.enlist(self.game, _B))

    def between(self, case: Case) -> "Exchanges":
        keys = (0, case.identity[2]), (1, case.identity[1])
        for side, key in enumerate(keys):
            if key not in self._enlisted:
                self._enlisted[key] = case.fighter(side).enlist(self.game, (_A, _B)[side])
        return Exchanges(self, *(self._enlisted[key] for key in keys))


class Exchanges:
    """What one fighter can do to another."""

    def __init__(self, attacks: Attacks, me: Combatant, foe: Combatant) -> None:
        self._attacks, self._game, self._pair = attacks, attacks.game, (me, foe)
        self._menu, self._blow = Menu(attacks.game, me.view, foe.view, ALONE), cache(self._against_best)
        self.whole_menu = cache(self._whole_menu)

    def meant(self, phrases: Sequence[str]) -> list[Phrase]:
        """The ways to fill in the first of the phrases that is legal."""
        for phrase in phrases[:-1]:
            with suppress(IllegalAction):
                return self._menu.actions_meant(phrase)
        return self._menu.actions_meant(phrases[-1])

    def rivals(self, actions: Sequence[Phrase]) -> list[Phrase]:
        """The rest of the menu. One feint is no rival to another, since each has its own occasion."""
        own = special_words(self._game, actions[0])
        return [a for a in self.whole_menu() if a not in actions and not any(map(a.get, own))]

    def best(self, actions: Iterable[Phrase], defences: Defences) -> Blow | None:
        return max((self._blow(action, defences) for action in actions), key=Blow.merit, default=None)

    def _whole_menu(self) -> list[Phrase]:
        """Less what takes an earlier turn to prepare, which `odds` lists as if that were done."""
        in_fight = self._menu._replace(scene=IN_FIGHT)
        return [action for action in self._menu.actions() if not in_fight.refusal(action)]

    def _against_best(self, action: Phrase, allowed: Defences) -> Blow:
        defences = []
        for typed in allowed:
            try:
                defences += self._menu.defences_meant(action, typed)
            except IllegalAction:
                defences.append(NO_DEFENCE)
        return min((self._exchange(action, defence) for defence in defences), key=Blow.merit)

    def _exchange(self, action: Phrase, defence: Phrase) -> Blow:
        game, enumerator, (me, foe) = self._game, self._attacks.enumerator, self._pair
        if action.number("blows", game.blows(me.view, action)) > 1:
            # Each blow depends on what the one before did.
            odds = Attack(game, self._pair, enumerator=enumerator).odds(Play(_A, _B, action, defence, ALONE))
            return Blow(
                float(odds.mean_damage), float(odds.hit), float(odds.stopped["armor"]), action, defence
            )
        losses, damage, stopped, hit = self._attacks.losses(foe), 0.0, 0.0, 0.0
        asked = me.view, foe.view, self._menu.scene_for(action, defence), action, defence
        for outcome, weight, total in Retracer(enumerator).paths(game.exchange, asked):
            chance, landed = weight / total, outcome.landing is Landing.HIT
            hit += chance * landed
            if outcome.harms and (harms := tuple([harm for name, harm in outcome.harms if name == _B])):
                mean, harmless = losses.of(foe.body, harms)
                damage += chance * mean
                stopped += chance * harmless * landed
        return Blow(damage, hit, stopped, action, defence)


Loss = tuple[float, float]
"""Its mean, and the chance that it is nothing."""


class _Losses:
    """What one fighter loses to some harms in a row."""

    def __init__(self, game: AnyGame, enumerator: Enumerator, target: Combatant) -> None:
        self._game, self._enumerator, self._sheet = game, enumerator, target.view.sheet
        self._before = game.damage_taken(self._sheet, target.body)
        self._by_link: defaultdict[tuple[Any, ...], dict[Any, Loss]] = defaultdict(dict)
        self.of = cache(self._of)

    def _of(self, body: Any, harms: tuple[Any, ...]) -> Loss:
        if harms:
            return self._through((self._game.suffer, self._sheet, body, harms[0]), harms[1:])
        lost = max(0, self._game.damage_taken(self._sheet, body) - self._before)
        return lost, not lost

    def _through(self, step: tuple[Any, ...], later: tuple[Any, ...]) -> Loss:
        """The loss from a rule that ends in a suffering, and from the harms that follow it."""
        mean = harmless = 0.0
        for end, weight, total in Unchained(self._enumerator).paths(step[0], step[1:]):
            loss = self._along(end, later) if isinstance(end, Chain) else self.of(end.body, later)
            mean += loss[0] * weight / total
            harmless += loss[1] * weight / total
        return mean, harmless

    def _along(self, chain: Chain, later: tuple[Any, ...]) -> Loss:
        """Unlike harms often share a second half, such as the wounds from 7 damage."""
        firsts, known = self._enumerator.chances(*chain.first), self._by_link[chain.then, later]
        mean = harmless = 0.0
        for between, weight in firsts.weights.items():
            if (loss := known.get(between)) is None:
                loss = known[between] = self._through((*chain.then, between), later)
            mean += loss[0] * weight
            harmless += loss[1] * weight
        return mean / firsts.total, harmless / firsts.total
