"""The table page's menu: the game's actions with the GM's toggles applied, each with its odds or refusal."""

from itertools import chain
from typing import Annotated, Any

from pydantic import Field

from passado.analysis.attack import Attack
from passado.core.driver import Play
from passado.core.menu import NO_DEFENCE, Menu
from passado.core.phrases import MOD, Phrase
from passado.core.state import Standing
from passado.table import actions
from passado.table.fight import Fight
from passado.table.position import Position
from passado.web.bodies import Body, Typed
from passado.web.toggles import SCENE_WORDS, saying, trials, words_of

Words = Annotated[dict[Typed, Typed | bool | int | float], Field(max_length=50)]
Line = dict[str, Any]


class Situation(Body):
    by: Typed | None = None
    """Someone holding an action. Left out, whoever has the turn."""
    target: Typed | None = None
    """Whom the odds are against, where the action allows. Left out, the likeliest target."""
    words: Words = Field(default_factory=dict)
    """Added to each action whose verb takes them, like `{"mod": -2}`."""
    defence_words: dict[Typed, Words] = Field(default_factory=dict, max_length=50)
    """The same for each defence, by its verb."""
    do: Typed | None = None
    """Weigh only this entry of the menu, but against each of its targets."""


def menu(fight: Fight, situation: Situation) -> dict[str, Any]:
    revision, position = fight.revision, fight.position()
    if position.turn is None:
        return {
            "revision": revision,
            "actor": None,
            "target": None,
            "actions": [],
            "words": [],
            "can_wait": False,
        }
    turn = _Turn(position, situation)
    return {
        "revision": revision,
        "actor": turn.actor,
        "target": turn.likeliest,
        "actions": turn.lines(),
        "words": turn.usable_words(),
        "can_wait": actions.cannot_wait(position, turn.actor) is None,
    }


class _Turn:
    def __init__(self, position: Position, situation: Situation) -> None:
        self._situation, self._game = situation, position.game
        self.actor = actions.actor(position, situation.by)
        able = (name for name in position.opponents(self.actor) if position.standing(name) < Standing.OUT)
        self._foes = sorted(able, key=position.standing)
        chosen = [position.named(situation.target)] if situation.target else []
        engaged = [
            name for name in (position.last_target, *position.partners(self.actor)) if name in self._foes
        ]
        others = [
            name
            for name in (*chosen, *engaged, *self._foes, *position.members)
            if name and name != self.actor
        ]
        # Someone alone can still act, and is then their own foe.
        self._attacks = {
            name: actions.attack_on(position, self.actor, name)
            for name in dict.fromkeys(others or [self.actor])
        }
        self._offered = {name: attack.menu.offered() for name, attack in self._attacks.items()}
        self.likeliest = next(iter(self._attacks))
        verbs = {entry.verb for offered in self._offered.values() for entry in offered}
        self._unoffered = [Phrase(verb.name) for verb in self._game.verbs if verb.name not in verbs]

    def lines(self) -> list[Line]:
        """What is offered against anyone, then every other verb, with any open choice made for the best."""
        entries = dict.fromkeys(chain(*self._offered.values(), self._unoffered))
        worded = {saying(e, self._situation.words, self._game.verbs, SCENE_WORDS): e for e in entries}
        alike: dict[str, list[Line]] = {}
        for action, entry in worded.items():
            if self._situation.do in (None, str(action)):
                line = self._line(entry, action)
                alike.setdefault(line["entry"], []).append(line)
        return [max(lines, key=_merit) for lines in alike.values()]

    def usable_words(self) -> list[str]:
        """Those that some attack could take: no LUCK for a fighter who has none."""
        menu = self._attacks[self.likeliest].menu
        attacks = (action for action in menu.actions() if actions.targeted(self._game, action))
        tried = (trial for action in attacks for trial in trials(action, self._game.verbs))
        usable: list[str] = []
        for word, phrase in tried:
            if word.name not in usable and menu.refusal(phrase) is None:
                usable.append(word.name)
        return usable

    def _line(self, entry: Phrase, action: Phrase) -> Line:
        open_words = [word.name for word in words_of(entry, self._game.verbs) if word.open]
        plain = entry.without(*self._situation.words, *open_words)
        line = {
            "do": str(action),
            "entry": str(plain),
            "verb": entry.verb,
            "item": entry.item,
            "offered": entry not in self._unoffered,
            "words": dict(plain.words),
            "chosen": {name: value for name, value in action.words if name in open_words},
        }
        aimed = actions.targeted(self._game, entry)
        refusals = {
            name: attack.menu.refusal(action)
            for name, attack in self._attacks.items()
            if entry in (*self._offered[name], *self._unoffered) and not (aimed and name == self.actor)
        }
        legal = [name for name, refusal in refusals.items() if refusal is None]
        if not legal:
            reason, rule = next(filter(None, refusals.values()), (f"{self.actor} is alone", ""))
            return line | {"refusal": reason, "rule": rule, "targets": []}
        targets: list[Line] = []
        for name in legal if aimed else legal[:1]:
            weigh = self._situation.do or not targets
            odds = {"defences": self._weigh(self._attacks[name], action)} if weigh else {}
            targets.append({"name": name if aimed else None, "foe": name in self._foes, **odds})
        return line | {"targets": targets}

    def _weigh(self, attack: Attack, action: Phrase) -> list[Line]:
        """Each legal defence with the attacker's odds against it, the best for the defender first."""
        menu, weighed = attack.menu, []
        for defence in self._defences(menu, action):
            odds = attack.odds(Play(menu.me.name, menu.foe.name, action, defence, attack.scene))
            scene = menu.scene_for(action, defence)
            weighed.append(
                {
                    "defend": odds.defend,
                    "hit": float(odds.hit),
                    "mean_damage": float(odds.mean_damage),
                    "down": float(odds.down),
                    "reminders": list(self._game.reminders(menu.me, menu.foe, scene, action, defence)),
                    "can_spend": self._can_spend(menu, action, defence),
                }
            )
        return sorted(weighed, key=_harm)

    def _defences(self, menu: Menu, action: Phrase) -> list[Phrase]:
        given, verbs = self._situation.defence_words, self._game.defence_verbs
        offered = self._game.defences(menu.me, menu.foe, menu.scene_for(action), action)
        worded = (saying(defence, given.get(defence.verb, {}), verbs, (MOD,)) for defence in offered)
        return [d for d in worded if menu.defence_refusal(action, d) is None] or [NO_DEFENCE]

    def _can_spend(self, menu: Menu, action: Phrase, defence: Phrase) -> bool:
        """Whether the defender has points to put into this defence, which makes it a real choice."""
        return any(
            word.usual and word.least >= 0 and menu.defence_refusal(action, phrase) is None
            for word, phrase in trials(defence, self._game.defence_verbs)
        )


def _harm(defence: Line) -> tuple[float, ...]:
    return defence["mean_damage"], defence["hit"]


def _merit(line: Line) -> tuple[float, ...]:
    return _harm(line["targets"][0]["defences"][0]) if line["targets"] else ()
