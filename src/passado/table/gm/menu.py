"""The menu laid out for a screen: a line for each action, with the GM's toggles applied to its choices."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from passado.core.driver import Play
from passado.core.input.phrases import Phrase, Value
from passado.core.line import is_move
from passado.core.menu import NO_DEFENCE
from passado.core.rulebook import TURNS
from passado.core.state import Standing
from passado.questions.vocabulary import trials, words_of
from passado.table.gm.choices import Choice, judge, offered, suits_oneself
from passado.table.play import actions, toggles
from passado.table.play.attacks import TableAttack
from passado.table.play.toggles import Toggles
from passado.table.position.state import FightState, has_no_health

Weighing = Literal["first", "all", "none"]
"""Which of a line's targets have odds. They cost time."""


class Defence(TypedDict):
    """With the attacker's odds against it."""

    defend: str
    hit: float
    mean_damage: float
    down: float
    effects: dict[str, float]
    bystanders: dict[str, float]
    """Each one's chance of being hit in the target's place."""
    caught: dict[str, float]
    """Each one's chance of being in its area."""
    reminders: list[str]
    can_spend: bool


class Target(TypedDict):
    """An action that needs none has one with no name. One whose odds were not worked out has no `do`."""

    name: str | None
    foe: bool
    do: NotRequired[str]
    defences: NotRequired[list[Defence]]
    other_defences: NotRequired[list[str]]
    endangers: NotRequired[list[str]]
    """Those of the fighter's own side who may be caught in its area."""


class Line(TypedDict):
    do: str
    """The phrase for its first target, with the toggles and with any open choice made."""
    entry: str
    """The phrase without those, by which the line is known."""
    verb: str
    item: str
    offered: bool
    on_ally: bool
    """Whether it could only be an attack on the fighter's own side."""
    words: dict[str, Value]
    chosen: dict[str, Value]
    targets: list[Target]
    refusal: NotRequired[str | None]
    rule: NotRequired[str | None]


class Menu(TypedDict):
    revision: int
    actor: str | None
    target: str | None
    actions: list[Line]
    words: list[str]
    can_wait: bool


class Situation(NamedTuple):
    by: str | None
    target: str | None
    lit: Toggles
    entry: str | None
    odds: Weighing


def menu(position: FightState, revision: int, situation: Situation) -> Menu:
    if position.turn is None:
        return Menu(revision=revision, actor=None, target=None, actions=[], words=[], can_wait=False)
    turn = _Turn(position, situation)
    return Menu(
        revision=revision,
        actor=turn.actor,
        target=turn.likeliest,
        actions=turn.lines(),
        words=turn.usable_words(),
        can_wait=not position.unordered and actions.cannot_wait(position, turn.actor) is None,
    )


class _Turn:
    def __init__(self, position: FightState, situation: Situation) -> None:
        self._situation, self._position, self._game = situation, position, position.game
        self.actor = actions.actor(position, situation.by)
        able = (name for name in position.opponents(self.actor) if position.standing(name) < Standing.OUT)
        self._foes = sorted(able, key=position.standing)
        self._friends = position.sides[position.members[self.actor].side]
        names = _likeliest_first(position, self.actor, self._foes, situation.target)
        self._attacks = {name: TableAttack(position, self.actor, name) for name in names}
        self._offered = {
            name: offered(attack, alone=len(names) == 1) for name, attack in self._attacks.items()
        }
        self._offered[self.actor] += self._game.called_for(
            position.views[self.actor], situation.lit.get("words", {})
        )
        self.likeliest, self._points = names[0], self._game.reserve_name.lower()
        verbs = {entry.verb for entries in self._offered.values() for entry in entries}
        others = (Phrase(verb.name) for verb in self._game.verbs if verb.name not in verbs)
        self._unoffered = [phrase for phrase in others if not is_move(phrase)]

    def lines(self) -> list[Line]:
        """What is offered against anyone, then every other verb, with any open choice made for the best."""
        situation = self._situation
        lit = (
            *situation.lit.get("words", ()),
            *situation.lit.get("against", {}).get(self.likeliest, {}).get("words", ()),
        )
        alike: dict[Phrase, list[Phrase]] = {}
        for entry in dict.fromkeys(chain(*self._offered.values(), self._unoffered)):
            alike.setdefault(entry.without(*lit, *self._open_words(entry)), []).append(entry)
        return [
            self._line(plain, entries)
            for plain, entries in alike.items()
            if situation.entry in (None, str(plain))
        ]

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

    def _open_words(self, entry: Phrase) -> list[str]:
        return [word.name for word in words_of(entry, self._game.verbs) if word.open]

    def _worded(self, entry: Phrase, target: str) -> Phrase:
        aimed = target if actions.targeted(self._game, entry) else None
        return toggles.on_action(self._game, self._attacks[target].menu.me, entry, self._situation.lit, aimed)

    def _line(self, plain: Phrase, entries: list[Phrase]) -> Line:
        """The entries differ only in words that are open or lit."""
        ways: dict[str, dict[Phrase, Choice]] = {}
        for entry in entries:
            for name in self._candidates(entry):
                action = self._worded(entry, name)
                ways.setdefault(name, {})[action] = judge(self._attacks[name], action)
        legal = {
            name: [way for way, choice in judged.items() if not choice.refusal]
            for name, judged in ways.items()
        }
        targets = list(self._targets(plain, {name: found for name, found in legal.items() if found}))
        action = targets[0][0] if targets else self._worded(entries[0], self.likeliest)
        aimed_at = [target["name"] for _, target in targets]
        on_allies = (actions.turns_on_an_ally(self._position, self.actor, plain, name) for name in aimed_at)
        line: Line = {
            "do": str(action),
            "entry": str(plain),
            "verb": plain.verb,
            "item": plain.item,
            "offered": entries[0] not in self._unoffered,
            "on_ally": bool(aimed_at) and all(on_allies),
            "words": dict(plain.words),
            "chosen": {name: value for name, value in action.words if name in self._open_words(action)},
            "targets": [target for _, target in targets],
        }
        if targets:
            return line
        alone = Choice("", "", None, f"{self.actor} is alone", TURNS.id)
        first = next((choice for judged in ways.values() for choice in judged.values()), alone)
        return line | {"refusal": first.refusal, "rule": first.rule}

    def _candidates(self, entry: Phrase) -> list[str]:
        names = [name for name in self._attacks if entry in self._offered[name] or entry in self._unoffered]
        if actions.verb_of(self._game, entry).friendly:
            return sorted(names, key=lambda name: name not in self._friends)
        return [name for name in names if name != self.actor or suits_oneself(self._game, entry)]

    def _targets(self, plain: Phrase, legal: dict[str, list[Phrase]]) -> Iterator[tuple[Phrase, Target]]:
        """Each with the best way to do it to them. An action that needs no target has one with no name."""
        aimed, situation = actions.targeted(self._game, plain), self._situation
        every, has_area = situation.odds == "all" or situation.entry, aimed
        for place, (name, ways) in enumerate(list(legal.items())[: None if aimed else 1]):
            target: Target = {"name": name if aimed else None, "foe": name in self._foes}
            action, attack = ways[0], self._attacks[name]
            if name == self.actor:
                target |= {"do": str(action), "defences": [], "other_defences": []}
            elif situation.odds != "none" and (every or not place):
                weighed = {way: self._weigh(attack, way) for way in ways}
                action = max(ways, key=lambda way: _harm(weighed[way][0]))
                others = toggles.other_defences(attack.menu, action, situation.lit)
                target |= {
                    "do": str(action),
                    "defences": weighed[action],
                    "other_defences": list(map(str, others)),
                }
            if has_area and name != self.actor and (situation.odds != "first" or every or not place):
                play = Play(self.actor, name, action, NO_DEFENCE, attack.scene)
                if has_area := attack.has_area(play):
                    target["endangers"] = list(attack.friends_caught(play))
            yield action, target

    def _weigh(self, attack: TableAttack, action: Phrase) -> list[Defence]:
        """Each legal defence with the attacker's odds against it, the best for the defender first."""
        menu, lit, weighed = attack.menu, self._situation.lit, list[Defence]()
        for defence in toggles.defences(menu, action, lit):
            play = Play(menu.me.name, menu.foe.name, action, defence, attack.scene)
            odds = attack.odds(play)
            reminders = list(attack.reminders(play))
            if (
                odds.stopped.get("armor")
                and not odds.mean_damage
                and not actions.verb_of(self._game, action).friendly
            ):
                reminders.append(f"Where an attack shows no damage, {menu.foe.name}'s armour stops it all.")
            if defence.verb == NO_DEFENCE.verb and (why := toggles.why_undefended(menu, action, lit)):
                reminders.append(why)
            # With no health left to lose, what a blow does shows only in its effects.
            effects = odds.effects if has_no_health(self._game, attack.combatants[1]) else {}
            weighed.append(
                {
                    "defend": odds.defend,
                    "hit": float(odds.hit),
                    "mean_damage": float(odds.mean_damage),
                    "down": float(odds.down),
                    "effects": {effect: float(chance) for effect, chance in effects.items()},
                    "bystanders": {name: float(chance) for name, chance in attack.bystanders(play).items()},
                    "caught": {name: float(chance) for name, chance in attack.caught(play).items()},
                    "reminders": reminders,
                    "can_spend": bool(toggles.with_points(menu, action, defence.without(self._points))),
                }
            )
        return sorted(weighed, key=_harm)


def _likeliest_first(position: FightState, actor: str, foes: list[str], chosen: str | None) -> list[str]:
    """Everyone as a target, the actor last."""
    engaged = (name for name in (position.last_target, *position.partners(actor)) if name in foes)
    names = (chosen and position.named(chosen), *engaged, *foes, *position.members)
    return [*dict.fromkeys(name for name in names if name and name != actor), actor]


def _harm(defence: Defence) -> tuple[float, ...]:
    return defence["mean_damage"], defence["hit"]
