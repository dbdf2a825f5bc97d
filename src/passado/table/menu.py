"""The menu laid out for a screen: a line for each action, with the GM's toggles applied to its choices."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from passado.analysis.odds.attack import Attack
from passado.analysis.vocabulary import SCENE_WORDS, saying, trials, words_of
from passado.core.driver import Play
from passado.core.input.phrases import MOD, Phrase, Value
from passado.core.menu import NO_DEFENCE, Menu
from passado.core.rulebook import TURNS
from passado.core.state import Standing
from passado.table import actions
from passado.table.choices import Choice, judge, offered, suits_oneself
from passado.table.state import FightState

Words = Mapping[str, Value]
Line = dict[str, Any]


class Situation(NamedTuple):
    by: str | None
    target: str | None
    words: Words
    defence_words: Mapping[str, Words]
    do: str | None


def menu(position: FightState, revision: int, situation: Situation) -> dict[str, Any]:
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
    def __init__(self, position: FightState, situation: Situation) -> None:
        self._situation, self._game = situation, position.game
        self.actor = actions.actor(position, situation.by)
        able = (name for name in position.opponents(self.actor) if position.standing(name) < Standing.OUT)
        self._foes = sorted(able, key=position.standing)
        self._friends = position.sides[position.members[self.actor].side]
        names = _likeliest_first(position, self.actor, self._foes, situation.target)
        self._attacks = {name: actions.attack_on(position, self.actor, name) for name in names}
        self._offered = {
            name: offered(attack, alone=len(names) == 1) for name, attack in self._attacks.items()
        }
        self.likeliest = names[0]
        verbs = {entry.verb for entries in self._offered.values() for entry in entries}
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
        choices = {name: judge(self._attacks[name], action) for name in self._candidates(entry)}
        if legal := [name for name, choice in choices.items() if choice.refusal is None]:
            return line | {"targets": list(self._targets(action, legal))}
        first = next(iter(choices.values()), Choice("", "", None, f"{self.actor} is alone", TURNS.id))
        return line | {"refusal": first.refusal, "rule": first.rule, "targets": []}

    def _candidates(self, entry: Phrase) -> list[str]:
        names = [name for name in self._attacks if entry in self._offered[name] or entry in self._unoffered]
        if actions.verb_of(self._game, entry).friendly:
            return sorted(names, key=lambda name: name not in self._friends)
        return [name for name in names if name != self.actor or suits_oneself(self._game, entry)]

    def _targets(self, action: Phrase, legal: list[str]) -> Iterator[Line]:
        """An action that needs no target has one with no name. Odds cost time, so only the first has them."""
        aimed = actions.targeted(self._game, action)
        for name in legal if aimed else legal[:1]:
            target: Line = {"name": name if aimed else None, "foe": name in self._foes}
            if name == self.actor:
                target |= {"defences": [], "other_defences": []}
            elif name == legal[0] or self._situation.do:
                attack = self._attacks[name]
                target["defences"] = self._weigh(attack, action)
                target["other_defences"] = self._other_defences(attack.menu, action)
            yield target

    def _weigh(self, attack: Attack, action: Phrase) -> list[Line]:
        """Each legal defence with the attacker's odds against it, the best for the defender first."""
        menu, weighed = attack.menu, []
        for defence in self._defences(menu, action):
            play = Play(menu.me.name, menu.foe.name, action, defence, attack.scene)
            odds = attack.odds(play)
            reminders = list(attack.reminders(play))
            if odds.stopped.get("armor") and not odds.mean_damage:
                reminders.append(f"Where an attack shows no damage, {menu.foe.name}'s armour stops it all.")
            weighed.append(
                {
                    "defend": odds.defend,
                    "hit": float(odds.hit),
                    "mean_damage": float(odds.mean_damage),
                    "down": float(odds.down),
                    "reminders": reminders,
                    "can_spend": self._can_spend(menu, action, defence),
                }
            )
        return sorted(weighed, key=_harm)

    def _defences(self, menu: Menu, action: Phrase) -> list[Phrase]:
        entries = self._game.defences(menu.me, menu.foe, menu.scene_for(action), action)
        return self._legal_defences(menu, action, entries) or [NO_DEFENCE]

    def _other_defences(self, menu: Menu, action: Phrase) -> list[str]:
        """Legal, but not worth weighing: standing still, for one."""
        weighed = {defence.verb for defence in self._defences(menu, action)}
        others = (Phrase(verb.name) for verb in self._game.defence_verbs if verb.name not in weighed)
        return list(map(str, self._legal_defences(menu, action, others)))

    def _legal_defences(self, menu: Menu, action: Phrase, defences: Iterable[Phrase]) -> list[Phrase]:
        given, verbs = self._situation.defence_words, self._game.defence_verbs
        worded = (saying(defence, given.get(defence.verb, {}), verbs, (MOD,)) for defence in defences)
        return [defence for defence in worded if menu.defence_refusal(action, defence) is None]

    def _can_spend(self, menu: Menu, action: Phrase, defence: Phrase) -> bool:
        """Whether the defender has points to put into this defence, which makes it a real choice."""
        return any(
            word.usual and word.least >= 0 and menu.defence_refusal(action, phrase) is None
            for word, phrase in trials(defence, self._game.defence_verbs)
        )


def _likeliest_first(position: FightState, actor: str, foes: list[str], chosen: str | None) -> list[str]:
    """Everyone as a target, the actor last."""
    engaged = (name for name in (position.last_target, *position.partners(actor)) if name in foes)
    names = (chosen and position.named(chosen), *engaged, *foes, *position.members)
    return [*dict.fromkeys(name for name in names if name and name != actor), actor]


def _harm(defence: Line) -> tuple[float, ...]:
    return defence["mean_damage"], defence["hit"]


def _merit(line: Line) -> tuple[float, ...]:
    best = [defence for target in line["targets"][:1] for defence in target["defences"][:1]]
    return _harm(best[0]) if best else ()
