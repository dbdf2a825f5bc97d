"""One Action by one fighter against another: its open choices, its blows and its exact chances."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from pydantic import Field, PlainSerializer

from passado.core.dice import Dice
from passado.core.driver import Blow, Melee, Play, Until, check_until, has_lost
from passado.core.enumerator import Chances, Enumerator
from passado.core.errors import IllegalAction
from passado.core.game import AnyGame
from passado.core.input.phrases import Phrase
from passado.core.menu import Menu
from passado.core.result import Result
from passado.core.rulebook import TURNS
from passado.core.state import AnyView, Combatant, Landing, Outcome, Scene
from passado.questions.odds.blows import Blows
from passado.questions.odds.damage import Damage, Damages, mix

Combatants = tuple[Combatant, ...]
ALONE = Scene()

_InLowestTerms = Annotated[str, Field(pattern=r"^\d+(/\d+)?$", description='Exact, like "459/1000".')]
Chance = Annotated[Fraction, PlainSerializer(str, _InLowestTerms)]


@dataclass(frozen=True)
class Option(Result):
    """The exact odds of one action against one defence."""

    do: str
    defend: str
    hit: Chance
    """That the first blow lands, even for no damage."""
    stopped: Mapping[str, Chance]
    """Where the first blow fails: "miss", "defence" or "armor"."""
    damage: Mapping[int, Chance]
    """What the target loses over the whole Action, 0 included."""
    mean_damage: Annotated[Fraction, PlainSerializer(float, float)]
    down: Chance
    effects: Mapping[str, Chance]


class Attack:
    """The first combatant acts against the second. Any others are those in a hold with them."""

    def __init__(
        self,
        game: AnyGame,
        combatants: Combatants,
        scene: Scene = ALONE,
        until: Until = "down",
        enumerator: Enumerator | None = None,
    ) -> None:
        check_until(until)
        self.game, self.combatants, self.scene, self.until = game, combatants, scene, until
        self.menu = Menu(game, combatants[0].view, combatants[1].view, scene)
        self._enumerator = Enumerator() if enumerator is None else enumerator
        self._options: dict[Play, Option] = {}
        sheets = {view.name: view.sheet for view, _ in combatants}
        self._damages = Damages(game, self._enumerator, sheets, self.menu.foe.name, until)
        self._blows = Blows(game, self._enumerator, self._damages, combatants)

    def settle(self, do: str | Phrase | None = None, defend: str | Phrase | None = None) -> Play:
        """Fill each open choice with the best for its owner: by mean damage, then by hit chance."""
        actions = self._usual_actions() if do is None else self.menu.actions_meant(do)
        plays = [self._answer(action, defend) for action in actions]
        return plays[0] if len(plays) == 1 else max(plays, key=self._merit)

    def ranked(self, defend: str | Phrase | None = None) -> list[Option]:
        """Every legal action on the menu, best first. Where `defend` is illegal, the best defence answers."""
        plays = []
        for action in self.menu.actions():
            try:
                plays.append(self._answer(action, defend))
            except IllegalAction:
                plays.append(self._answer(action, None))
        return [self.odds(play) for play in sorted(plays, key=self._merit, reverse=True)]

    def blows(self, play: Play) -> int:
        """In a fight each blow is a decision of its own; alone, an action is repeated to fill the Action."""
        most = 1 if self.scene.in_fight else self.game.blows(self.menu.me, play.action)
        wanted = play.action.number("blows", most)
        if wanted > most:
            reason = f"{play.action.without('blows')} allows {most} at a time, not blows={wanted}"
            raise IllegalAction(reason, TURNS.id)
        return wanted

    def again(self, play: Play, views: Sequence[AnyView]) -> Play | None:
        """The same blow once more, unless the target is down or the first blow has ruled it out."""
        menu = self.menu._replace(me=views[0], foe=views[1])
        if play.action.words:
            verb = next(verb for verb in self.game.verbs if verb.name == play.action.verb)
            play = play._replace(action=play.action.without(*(word.name for word in verb.words if word.once)))
        if has_lost(self.game, menu.foe.form, self.until) or menu.refusal(play.action):
            return None
        if menu.defence_refusal(play.action, play.defence):
            return play._replace(defence=menu.defences(play.action)[0])
        return play

    def odds(self, play: Play) -> Option:
        if play not in self._options:
            self._options[play] = self._work_out(play)
        return self._options[play]

    def reminders(self, play: Play) -> tuple[str, ...]:
        scene = self.menu.scene_for(play.action, play.defence)
        return tuple(self.game.reminders(self.menu.me, self.menu.foe, scene, play.action, play.defence))

    def taken(self, combatants: Combatants) -> int:
        view, body = combatants[1]
        return self.game.damage_taken(view.sheet, body)

    @property
    def nothing_to_lose(self) -> bool:
        """Whether the target has no health left."""
        view, body = self.combatants[1]
        return self.game.gauges(view.sheet, body)[0].left <= 0

    def _usual_actions(self) -> list[Phrase]:
        """The game's first verb, or for someone who cannot use it, the first thing that they can do."""
        try:
            return self.menu.actions_meant(self.game.verbs[0].name)
        except IllegalAction:
            if not (legal := self.menu.actions()):
                raise
            return self.menu.actions_meant(Phrase(legal[0].verb, legal[0].item))

    def _answer(self, action: Phrase, defend: str | Phrase | None) -> Play:
        me, foe = self.menu.me.name, self.menu.foe.name
        plays = [Play(me, foe, action, d, self.scene) for d in self.menu.defences_meant(action, defend)]
        return plays[0] if len(plays) == 1 else min(plays, key=self._merit)

    def _merit(self, play: Play) -> tuple[Fraction, Fraction]:
        option = self.odds(play)
        return option.mean_damage, option.hit

    def _work_out(self, play: Play) -> Option:
        before = self.taken(self.combatants)
        toll = self._damage(play)
        damage = Counter({0: 0})
        for taken, weight in sorted(toll.taken.items()):
            damage[max(0, taken - before)] += weight
        stopped = self._stopped(play, before)
        return Option(
            do=str(play.action),
            defend=str(play.defence),
            hit=1 - stopped["miss"] - stopped["defence"],
            stopped=stopped,
            damage=Chances(damage, toll.total).fractions(),
            mean_damage=Fraction(sum(amount * weight for amount, weight in damage.items()), toll.total),
            down=Fraction(toll.lost, toll.total),
            effects=Chances(dict(_likeliest_first(toll.effects)), toll.total).fractions(),
        )

    def _stopped(self, play: Play, before: int) -> dict[str, Fraction]:
        stopped = dict.fromkeys(("miss", "defence", "armor"), Fraction(0))
        for outcome, chance in self._outcomes(play).fractions().items():
            if outcome.landing is not Landing.HIT:
                stopped[outcome.landing.value] += chance
            elif harms := [harm for name, harm in outcome.harms if name == play.target]:
                toll = self._damages.of(_bodies(self.combatants), outcome.harms)
                harmless = Fraction(toll.taken.get(before, 0), toll.total)
                if harmless == 1 and self.nothing_to_lose:
                    harmless = self._dealt(harms[0]).get(0, Fraction(0))
                stopped["armor"] += chance * harmless
        return stopped

    def _dealt(self, harm: Any) -> dict[int, Fraction]:
        view, body = self.combatants[1]
        return self._enumerator.chances(self.game.damage_dealt, view.sheet, body, harm).fractions()

    def _damage(self, play: Play) -> Damage:
        if (blows := self.blows(play)) > 1:
            return self._blows.damage(play, blows, partial(self.again, play))
        bodies, outcomes = _bodies(self.combatants), self._outcomes(play).weights
        return mix([(weight, o.effects, self._damages.of(bodies, o.harms)) for o, weight in outcomes.items()])

    def _outcomes(self, play: Play) -> Chances[Outcome[Any, Any]]:
        me, foe = self.menu.me, self.menu.foe
        scene = self.menu.scene_for(play.action, play.defence)
        return self._enumerator.chances(self.game.exchange, me, foe, scene, play.action, play.defence)


def blow(dice: Dice, game: AnyGame, combatants: Combatants, play: Play) -> tuple[Blow, Combatants]:
    melee = Melee(game, combatants)
    return melee.play(dice, play), melee.combatants()


def _bodies(combatants: Combatants) -> dict[str, Any]:
    return {view.name: body for view, body in combatants}


def _likeliest_first(effects: Mapping[str, int]) -> Iterable[tuple[str, int]]:
    return sorted(effects.items(), key=lambda effect: (-effect[1], effect[0]))
