"""From what a user typed to the legal actions and defences that it could mean."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from passado.core import line
from passado.core.errors import IllegalAction
from passado.core.game import AnyGame
from passado.core.input.phrases import MOD, Phrase, Verb, read_phrase
from passado.core.input.spelling import find
from passado.core.notes import Modifier
from passado.core.rulebook import GM, TURNS
from passado.core.state import AnyView, Refusal, Scene, Standing

NO_DEFENCE = Phrase("none")


class Menu(NamedTuple):
    """One fighter's choices against another."""

    game: AnyGame
    me: AnyView
    foe: AnyView
    scene: Scene

    @property
    def gap(self) -> int | None:
        """The metres between the two, if both have a place."""
        mine = self.game.footing(self.me.stance)
        return mine and line.gap(mine, self.game.footing(self.foe.stance))

    @property
    def apart(self) -> bool:
        return (gap := self.gap) is not None and gap > self.game.reach(self.me)

    @property
    def placed(self) -> Scene:
        """The scene, at the distance where the two stand."""
        gap = self.gap
        return self.scene if gap is None else self.scene._replace(distance=gap)

    def scene_for(self, action: Phrase, defence: Phrase = NO_DEFENCE) -> Scene:
        """The scene with what the phrases add to it: `distance` and each side's `mod`."""
        if not action.words and not defence.words:
            return self.placed
        distance = action.get("distance")
        return self.scene._replace(
            distance=self.placed.distance if distance is None else float(distance),
            attack=self.scene.attack + gm_modifier(action.number("mod")),
            defence=self.scene.defence + gm_modifier(defence.number("mod")),
        )

    def refusal(self, action: Phrase) -> Refusal | None:
        if self.game.standing(self.me.form) >= Standing.OUT:
            return Refusal(f"{self.me.name} is out of the fight", TURNS.id)
        return self.game.refuse(self.me, self.foe, self.scene_for(action), action)

    def defence_refusal(self, action: Phrase, defence: Phrase) -> Refusal | None:
        return self.game.refuse_defence(self.me, self.foe, self.scene_for(action, defence), action, defence)

    def offered(self) -> list[Phrase]:
        """Every action on the menu, legal or not."""
        return list(self.game.actions(self.me, self.foe, self.placed))

    def candidates(self) -> list[Phrase]:
        """What a tactic chooses among, legal or not."""
        return list(self.game.candidates(self.me, self.foe, self.placed))

    def advances(self) -> list[Phrase]:
        """The legal ways for a tactic to close, the plainest first."""
        closing = (action for action in self.candidates() if action.verb == line.CLOSE.verb)
        return [action for action in closing if self.refusal(action) is None]

    def actions(self) -> list[Phrase]:
        return [action for action in self.offered() if self.refusal(action) is None]

    def defences(self, action: Phrase) -> list[Phrase]:
        """The foe's legal defences; never empty."""
        offered = self.game.defences(self.me, self.foe, self.scene_for(action), action)
        return [d for d in offered if self.defence_refusal(action, d) is None] or [NO_DEFENCE]

    def actions_meant(self, typed: str | Phrase) -> list[Phrase]:
        """The legal ways to fill in an action's open choices. An item left out is the first that will do."""
        phrase = read_phrase(typed, self.game.verbs) if isinstance(typed, str) else typed
        legal = _legal(_completions(phrase, self.offered(), self.game.verbs), self.refusal)
        return [action for action in legal if action.item == legal[0].item]

    def defences_meant(self, action: Phrase, typed: str | Phrase | None) -> list[Phrase]:
        if typed is None:
            return self.defences(action)
        verbs = self.game.defence_verbs
        phrase = read_phrase(typed, verbs, (MOD,)) if isinstance(typed, str) else typed
        offered = self.game.defences(self.me, self.foe, self.scene_for(action), action)
        return _legal(_completions(phrase, offered, verbs), lambda d: self.defence_refusal(action, d))


def gm_modifier(value: int) -> tuple[Modifier, ...]:
    return (Modifier(value, "GM's modifier", GM.id),) if value else ()


def _completions(typed: Phrase, offered: Iterable[Phrase], verbs: Sequence[Verb]) -> list[Phrase]:
    """The typed phrase with the item and open words of each menu entry that fits it."""
    entries = [entry for entry in offered if entry.verb == typed.verb]
    if typed.item:
        typed = typed._replace(item=find(typed.item, (entry.item for entry in entries)) or typed.item)
        itemless = [entry._replace(item=typed.item) for entry in entries if not entry.item]
        entries = [entry for entry in entries if entry.item == typed.item] or itemless
    words = (word for verb in verbs if verb.name == typed.verb for word in verb.words)
    open_words = {word.name for word in words if word.open or (word.readies and not typed.item)}
    completed = (
        Phrase(entry.verb, entry.item, tuple(w for w in entry.words if w[0] in open_words)).saying(
            **dict(typed.words)
        )
        for entry in entries
    )
    return list(dict.fromkeys(completed)) or [typed]


def _legal(phrases: list[Phrase], refusal: Callable[[Phrase], Refusal | None]) -> list[Phrase]:
    refusals = {phrase: refusal(phrase) for phrase in phrases}
    if legal := [phrase for phrase in phrases if refusals[phrase] is None]:
        return legal
    raise IllegalAction(*next(filter(None, refusals.values())))
