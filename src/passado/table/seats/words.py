"""The words that a player may add to their own action, under those that the GM has ruled."""

from passado.core.errors import BadInput
from passado.core.input.phrases import MOD, Word
from passado.questions.vocabulary import SCENE_WORDS
from passado.store.errors import NotYours
from passado.table.play.toggles import Lit, Toggles, Words, is_points
from passado.table.position.state import FightState

DISTANCE = next(word for word in SCENE_WORDS if word is not MOD)


class OwnWords:
    def __init__(self, position: FightState, name: str, ruled: Toggles) -> None:
        self._position, self._name, self.ruled = position, name, ruled
        self.allowed = _allowed(position, name)
        self.says_range = position.game.footing(position.views[name].stance) is None
        """On a line, the range is where the fighters stand."""

    def check(self, words: Words) -> None:
        game = self._position.game
        if others := words.keys() - self.allowed.keys() - ({DISTANCE.name} if self.says_range else set()):
            raise NotYours(f"{min(others)[:40]}= is the GM's to give")
        left = game.reserve(self._position.views[self._name].stance)
        if isinstance(points := words.get(game.reserve_name.lower()), int) and points > left:
            raise BadInput(f"{self._name} has {left} {game.reserve_name} left")

    def toggles(self, words: Words, move: float | None) -> Toggles:
        self.check(words)
        own = {word: value for word, value in words.items() if word != DISTANCE.name}
        ranged: Words = {word: value for word, value in words.items() if word == DISTANCE.name}
        against: dict[str, Lit] = {}
        for other in self._position.members:
            theirs = self.ruled.get("against", {}).get(other, {})
            against[other] = {**theirs, "words": {**ranged, **theirs.get("words", {})}}
        return {
            "words": {**own, **self.ruled.get("words", {})},
            "defence_words": self.ruled.get("defence_words", {}),
            "against": against,
            "move": move,
        }


def _allowed(position: FightState, name: str) -> dict[str, Word]:
    """Not the GM's rulings, nor any rare word that the fighter's own menu has no use for."""
    game, left = position.game, position.game.reserve(position.views[name].stance)
    menus = (position.menu(name, other, position.scene(name, other)) for other in position.members)
    offered = {word for menu in menus for action in menu.offered() for word, _ in action.words}
    words = (word for verb in game.verbs for word in verb.words if word.name not in game.rulings)
    return {
        word.name: word._replace(most=min(word.most, left)) if is_points(game, word) else word
        for word in words
        if not word.rare or word.name in offered
    }
