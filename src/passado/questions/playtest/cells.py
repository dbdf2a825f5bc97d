"""Working out cells: exact single attacks, and solved or simulated duels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

from passado.core.driver import Play
from passado.core.enumerator import Enumerator, Retracer
from passado.core.errors import BadInput, IllegalAction
from passado.core.fighter import Fighter
from passado.core.game import AnyGame
from passado.core.input.paths import with_values
from passado.core.input.phrases import Phrase
from passado.core.menu import NO_DEFENCE, Menu
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.core.state import Combatant, Landing
from passado.engine.progress import Pulse, no_pulse
from passado.engine.scenario import GREEDY
from passado.questions.duel import duel
from passado.questions.odds.attack import ALONE, Attack
from passado.questions.playtest.builds import located
from passado.questions.playtest.fields import OptionFields
from passado.questions.playtest.losses import Losses
from passado.questions.playtest.ring import EFFORT, SEED, Bout
from passado.questions.simulate import simulate

_A, _B = "The build", "The opponent"


class Cell(NamedTuple):
    score: float
    """What findings compare: usually mean damage for each action spent, or the chance to win a duel."""
    do: str = ""
    defend: str = ""
    hit: float | None = None
    stopped_by_armor: float | None = None
    """That the first blow lands and does no damage."""
    mean_damage: float | None = None
    win: float | None = None
    margin: float | None = None
    refused: str = ""
    """Why the option is illegal here. It then scores nothing."""


@dataclass(frozen=True, eq=False)
class Sketch:
    """A fighter not yet validated. Cells share one wherever they can, and so share what is known of it."""

    name: str
    fields: Mapping[str, Any]
    changes: Mapping[str, Any]

    def fighter(self) -> Fighter:
        try:
            return Fighter.from_dict(with_values(self.fields, self.changes.items()))
        except BadInput as error:
            raise located(error, "").within(f"grid, for {self.name}") from None


@dataclass(frozen=True)
class Batch:
    """Some cells under one set of rules, with all that another process needs to work them out."""

    game: str
    rules: HouseRules
    pairs: Sequence[tuple[Sketch, Sketch]]
    options: Sequence[OptionFields]
    defences: Sequence[str | None]

    def cells(self, pulse: Pulse = no_pulse, game: AnyGame | None = None) -> list[Cell]:
        """For each pair, each option against each defence."""
        bench, cells = _Bench(game or make_game(self.game, self.rules)), list[Cell]()
        for a, b in self.pairs:
            pulse()
            for option in self.options:
                if option.duel:
                    cells.append(_duel(a.fighter(), b.fighter(), option, self.rules, pulse))
                else:
                    cells += bench.attacks(a, b, option, self.defences)
        return cells


def tactics_of(option: OptionFields) -> dict[str, str]:
    """A simulated duel always names them, so that it stays quick and its figures stay the same."""
    usual = GREEDY if option.duel == "simulated" else None
    return {
        side: style
        for side, given in (("a", option.tactics), ("b", option.foe_tactics))
        if (style := given or usual)
    }


def bout_of(a: Fighter, b: Fighter, option: OptionFields, rules: HouseRules) -> Bout:
    tactics = (option.tactics or GREEDY,), (option.foe_tactics or GREEDY,)
    return Bout(a, b, rules, tactics, option.fights)


def _duel(a: Fighter, b: Fighter, option: OptionFields, rules: HouseRules, pulse: Pulse) -> Cell:
    if option.measure == "alive":
        fought = bout_of(a, b, option, rules).fought(pulse)
        return Cell(fought.spared, win=fought.win, margin=option.margin)
    terms: dict[str, Any] = {"only": option.only, "tactics": tactics_of(option), "rules": rules}
    terms |= {"distance": option.distance, "progress": lambda *_: pulse()}
    if option.duel == "simulated":
        sides = {"sides": {"a": [a.changed({"name": _A})], "b": [b.changed({"name": _B})]}}
        played = simulate(sides, fights=option.fights, seed=SEED, workers=1, **terms).sides["a"].win
        return Cell(played.value, win=played.value, margin=played.margin)
    terms |= {"method": "exact"} if option.duel == "solved" else {"method": "search", "effort": EFFORT}
    found = duel(a, b, also=option.also, **terms)
    return Cell(found.win["a"], win=found.win["a"], margin=found.margin or None)


class _Figures(NamedTuple):
    """In the order by which the two sides choose."""

    mean_damage: float
    hit: float
    stopped_by_armor: float


class _Bench:
    """Single attacks, as `odds` gives them. It composes contests with losses, and remembers both."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._enumerator = game, Enumerator()
        self._combatants: dict[tuple[Sketch, str], Combatant] = {}
        self._meant: dict[tuple[Combatant, str], list[Phrase]] = {}
        self._losses = cache(partial(Losses, game, self._enumerator))

    def attacks(
        self, a: Sketch, b: Sketch, option: OptionFields, defences: Sequence[str | None]
    ) -> Iterator[Cell]:
        me, foe = self._enlisted(a, _A), self._enlisted(b, _B)
        menu = Menu(self._game, me.view, foe.view, ALONE)
        try:
            actions = self._actions(menu, me, option.do)
        except IllegalAction as refusal:
            yield from [Cell(0.0, refused=str(refusal))] * len(defences)
            return
        for defend in defences:
            answers = (self._answer(menu, me, foe, action, option.defend or defend) for action in actions)
            (mean, hit, stopped), action, defence = max(answers, key=_merit)
            score = hit if option.measure == "hit" else mean / option.actions
            yield Cell(score, str(action), str(defence), hit, stopped, mean)

    def _enlisted(self, sketch: Sketch, name: str) -> Combatant:
        if (sketch, name) not in self._combatants:
            self._combatants[sketch, name] = sketch.fighter().enlist(self._game, name)
        return self._combatants[sketch, name]

    def _actions(self, menu: Menu, me: Combatant, phrases: Sequence[str]) -> list[Phrase]:
        """Reading a phrase against a menu is slow, so a reading stands for as long as it stays legal."""
        phrase, *fallbacks = phrases
        meant = self._meant.get((me, phrase))
        if meant is None or any(map(menu.refusal, meant)):
            try:
                meant = self._meant[me, phrase] = menu.actions_meant(phrase)
            except IllegalAction:
                if not fallbacks:
                    raise
                return self._actions(menu, me, fallbacks)
        return meant

    def _answer(
        self, menu: Menu, me: Combatant, foe: Combatant, action: Phrase, defend: str | None
    ) -> tuple[_Figures, Phrase, Phrase]:
        try:
            defences = menu.defences_meant(action, defend)
        except IllegalAction:
            defences = [NO_DEFENCE]
        return min(((self._figures(menu, me, foe, action, d), action, d) for d in defences), key=_merit)

    def _figures(
        self, menu: Menu, me: Combatant, foe: Combatant, action: Phrase, defence: Phrase
    ) -> _Figures:
        if action.number("blows", self._game.blows(me.view, action)) > 1:
            return self._in_full(me, foe, action, defence)
        scene = menu.scene_for(action, defence)
        losses, damage, stopped, hit = self._losses(foe), 0.0, 0.0, 0.0
        # No two cells share a whole exchange, so its paths are neither merged nor kept.
        paths = Retracer(self._enumerator).paths(
            self._game.exchange, (me.view, foe.view, scene, action, defence)
        )
        for outcome, weight, total in paths:
            chance, landed = weight / total, outcome.landing is Landing.HIT
            hit += chance * landed
            if outcome.harms and (harms := tuple([harm for name, harm in outcome.harms if name == _B])):
                mean, harmless = losses.of(harms)
                damage += chance * mean
                stopped += chance * harmless * landed
        return _Figures(damage, hit, stopped)

    def _in_full(self, me: Combatant, foe: Combatant, action: Phrase, defence: Phrase) -> _Figures:
        """Of several blows, each depends on what the one before did."""
        attack = Attack(self._game, (me, foe), enumerator=self._enumerator)
        odds = attack.odds(Play(_A, _B, action, defence, ALONE))
        return _Figures(float(odds.mean_damage), float(odds.hit), float(odds.stopped["armor"]))


def _merit(answer: tuple[_Figures, Phrase, Phrase]) -> tuple[float, float]:
    # Rounded, so that a tie goes to the first on the menu as it does in exact fractions.
    return round(answer[0].mean_damage, 10), round(answer[0].hit, 10)
