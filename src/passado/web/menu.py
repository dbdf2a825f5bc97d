"""The table page's menu: the game's actions with the GM's toggles applied, each with its odds or refusal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from passado.analysis.attack import Attack
from passado.core.driver import Play
from passado.core.menu import NO_DEFENCE
from passado.core.phrases import COMMON_WORDS, MOD, Phrase, Verb, Word, read_phrase
from passado.core.state import Standing
from passado.table import actions
from passado.table.fight import Fight
from passado.table.position import Position
from passado.web.bodies import Body, Typed

SCENE_WORDS = tuple(word for word in COMMON_WORDS if word.name in ("mod", "distance"))

Words = Annotated[dict[Typed, Typed | bool | int | float], Field(max_length=50)]


class Situation(Body):
    by: Typed | None = None
    """Someone holding an action. Left out, whoever has the turn."""
    target: Typed | None = None
    """Whom the odds are against, where the action allows. Left out, the likeliest target."""
    words: Words = Field(default_factory=dict)
    """Added to each action whose verb takes them, like `{"mod": -2}`."""
    defence_words: dict[Typed, Words] = Field({}, max_length=50)
    """The same for each defence, by its verb."""
    do: Typed | None = None
    """Weigh only this entry of the menu, but against each of its targets."""


def menu(fight: Fight, situation: Situation) -> dict[str, Any]:
    revision, position = fight.revision, fight.position()
    if position.turn is None:
        return {"revision": revision, "actor": None, "target": None, "actions": [], "can_wait": False}
    turn = _Turn(position, situation)
    wanted = [entry for entry in turn.entries() if situation.do in (None, str(turn.worded(entry)))]
    return {
        "revision": revision,
        "actor": turn.actor,
        "target": turn.likeliest,
        "actions": list(map(turn.describe, wanted)),
        "can_wait": actions.cannot_wait(position, turn.actor) is None,
    }


class _Turn:
    def __init__(self, position: Position, situation: Situation) -> None:
        self._position, self._situation, self._game = position, situation, position.game
        self.actor = actions.actor(position, situation.by)
        self._foes = [n for n in position.opponents(self.actor) if position.standing(n) < Standing.OUT]
        chosen = position.named(situation.target) if situation.target else None
        first = (chosen, position.last_target, *position.partners(self.actor))
        likely = [name for name in first if name in self._foes or (name == chosen and name != self.actor)]
        names = filter(None, (*likely, *self._foes, *(n for n in position.members if n != self.actor)))
        self._attacks = {
            name: actions.attack_on(position, self.actor, name)
            for name in dict.fromkeys(names) or [self.actor]
        }
        self._offered = {name: attack.menu.offered() for name, attack in self._attacks.items()}
        self.likeliest = next(iter(self._attacks))

    def entries(self) -> list[Phrase]:
        """What is offered against anyone. Those that the toggles make alike are listed once."""
        distinct: dict[Phrase, Phrase] = {}
        for entry in dict.fromkeys(entry for offered in self._offered.values() for entry in offered):
            distinct.setdefault(self.worded(entry), entry)
        return list(distinct.values())

    def worded(self, entry: Phrase) -> Phrase:
        return _saying(entry, self._situation.words, self._game.verbs, SCENE_WORDS)

    def describe(self, entry: Phrase) -> dict[str, Any]:
        action, aimed = self.worded(entry), actions.targeted(self._game, entry)
        own_words = dict(entry.without(*self._situation.words).words)
        about = {"do": str(action), "verb": entry.verb, "item": entry.item, "words": own_words}
        refusals = {
            name: attack.menu.refusal(action)
            for name, attack in self._attacks.items()
            if entry in self._offered[name] and not (aimed and name == self.actor)
        }
        legal = [name for name, refusal in refusals.items() if refusal is None]
        if not legal:
            reason, rule = next(filter(None, refusals.values()), (f"{self.actor} is alone", ""))
            return about | {"refusal": reason, "rule": rule, "targets": []}
        targets = legal if aimed else legal[:1]
        weighed = targets if self._situation.do else targets[:1]
        return about | {"targets": [self._target(name, action, name in weighed) for name in targets]}

    def _target(self, name: str, action: Phrase, weigh: bool) -> dict[str, Any]:
        aimed = actions.targeted(self._game, action)
        about = {"name": name if aimed else None, "foe": name in self._foes}
        return about | {"defences": self._weigh(self._attacks[name], action)} if weigh else about

    def _weigh(self, attack: Attack, action: Phrase) -> list[dict[str, Any]]:
        """Each legal defence with the attacker's odds against it, the best for the defender first."""
        me, foe = attack.menu.me.name, attack.menu.foe.name
        options = [
            attack.odds(Play(me, foe, action, d, attack.scene)) for d in self._defences(attack, action)
        ]
        return [
            {
                "defend": o.defend,
                "hit": float(o.hit),
                "mean_damage": float(o.mean_damage),
                "down": float(o.down),
            }
            for o in sorted(options, key=lambda option: (option.mean_damage, option.hit))
        ]

    def _defences(self, attack: Attack, action: Phrase) -> list[Phrase]:
        def worded(defence: Phrase) -> Phrase:
            words = self._situation.defence_words.get(defence.verb, {})
            return _saying(defence, words, self._game.defence_verbs, (MOD,))

        menu = attack.menu
        offered = map(worded, self._game.defences(menu.me, menu.foe, menu.scene_for(action), action))
        return [d for d in offered if menu.defence_refusal(action, d) is None] or [NO_DEFENCE]


def _saying(
    phrase: Phrase, words: Mapping[str, Any], verbs: Sequence[Verb], common: Sequence[Word]
) -> Phrase:
    """The phrase with those of the words that its verb takes, checked as if they had been typed."""
    own = (word for verb in verbs if verb.name == phrase.verb for word in verb.words)
    taken = {word.name: words[word.name] for word in (*own, *common) if word.name in words}
    return read_phrase(str(phrase.saying(**taken)), verbs, common) if taken else phrase


def vocabulary(verbs: Iterable[Verb]) -> list[dict[str, Any]]:
    """Verbs and their words, from which the page builds its toggles and fields."""
    return [verb._asdict() | {"words": [word._asdict() for word in verb.words]} for verb in verbs]
