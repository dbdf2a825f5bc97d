"""Several fighters on the core's driver, with scripted dice."""

from passado import load
from passado.core.driver import IN_FIGHT, Melee, Play
from passado.core.registry import make_game
from passado.core.roller import Roller
from passado.core.settings import HouseRules
from support.dice import no_more_dice


def scripted(faces=(), answers=()):
    """A roller that fails the test if a rule wants a die that the script does not give."""
    answers = list(answers)
    return Roller(
        faces, ask=no_more_dice, decide=lambda who, question, options: (answers or list(options)).pop(0)
    )


class Brawl(Melee):
    """The fighters act in the order listed, and the first one's turn has begun."""

    def __init__(self, *fighters, rules=None, dice=(), sides=None):
        """`sides` has a letter for each fighter. Left out, each is against all."""
        loaded = [load(fighter) for fighter in fighters]
        game = make_game(loaded[0].game, HouseRules(rules or {}))
        super().__init__(game, [fighter.enlist(game) for fighter in loaded])
        self.sides = dict(zip(self.views, sides or self.views, strict=True))
        self.start_round(list(self.views))
        self.next(dice)

    def opponents(self, name):
        return [other for other, side in self.sides.items() if side != self.sides[name]]

    def do(self, phrase, target, dice=(), defend=None, scene=IN_FIGHT, answers=()):
        """The current fighter's action, with the first legal filling of any open choice."""
        menu = self.menu(self.acting, target, scene)
        action = menu.actions_meant(phrase)[0]
        play = Play(self.acting, target, action, menu.defences_meant(action, defend)[0], scene)
        return self._run(lambda roller: self.play(roller, play), dice, answers)

    def next(self, dice=(), answers=()):
        return self._run(self.next_turn, dice, answers)

    def _run(self, rule, dice, answers=()):
        roller = scripted(dice, answers)
        result = rule(roller)
        roller.refuse_leftovers("")
        self.events = roller.events
        return result
