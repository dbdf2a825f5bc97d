"""The order of play stands twice, in the plain driver and in the compiled loop. This holds them together."""

import random
from collections import Counter, deque

import pytest

from passado.core import Phrase, Settings, View
from passado.core.driver import Melee, Play, has_lost
from passado.core.position import Position
from passado.core.roller import Roller
from passado.core.state import Combatant
from passado.engine.model.model import Model
from passado.engine.model.states import Cast
from passado.engine.policy.blows import Blows
from passado.engine.policy.greedy import Greedy
from passado.engine.policy.script import Script
from passado.engine.rollout import layout
from passado.engine.rollout.rollouts import Agent, Rollouts, Trial
from support.every_hook import Gauntlet, Sheet, Stance

GAME = Gauntlet(Settings())
SURE, CHANCY = ("crush", "seize", "strike"), ("crush", "seize", "gamble")


class Brawler(Script):
    """The first legal verb; and a block for as long as there are points."""

    spends = watches = True

    def __init__(self, blows, verbs):
        super().__init__(blows)
        self._actions = [self.model.phrases[Phrase(verb)] for verb in verbs]

    def ranked(self, me, foe, points, quarters):
        return self._actions

    def defend(self, attacker, me, action, points):
        return self.model.phrases[Phrase("block" if points else "none")]


class Plainly:
    """The same tactics, on the driver."""

    def __init__(self, start, sides, until, verbs, seed=0):
        self.melee, self._dice = Melee(GAME, start.fighters, start.clock), Roller(seed=seed)
        self.melee.round, self._sides = start.round, dict(zip(start.names, sides, strict=True))
        self._until, self._verbs, self.gone = until, verbs, {}

    def play(self, target, blows=-1):
        """Stops after so many blows, and gives the position."""
        melee = self.melee
        while blows and not self._is_over():
            me = melee.acting
            if me and me not in self.gone and not GAME.spent(melee.views[me]):
                menu = melee.menu(me, target(me))
                action = next(action for action in map(Phrase, self._verbs) if not menu.refusal(action))
                melee.play(self._dice, Play(me, menu.foe.name, action, menu.defences(action)[-1]))
                blows -= 1
            else:
                for name, harm in melee.tick(self._dice):
                    if name not in self.gone:
                        melee.harm(self._dice, name, harm)
        return Position(melee.combatants(), melee.clock, melee.round)

    def _is_over(self):
        for name, view in self.melee.views.items():
            if name not in self.gone and has_lost(GAME, view.form, self._until):
                self.melee.withdraw(name)
                self.gone[name] = True
        return len({side for name, side in self._sides.items() if name not in self.gone}) < 2


def cast(dice, count):
    """Of three kinds, so that there are copies."""
    kinds = [
        (
            Sheet(dice.randint(8, 20), dice.randint(1, 4), dice.randint(1, 3), dice.randint(0, 3), kind == 1),
            Stance(points=dice.randint(0, 3), doses=dice.randint(0, 2)),
        )
        for kind in range(3)
    ]
    picks = enumerate(dice.choices(kinds, k=count))
    return Position(
        tuple(Combatant(View(f"No. {n}", s, GAME.form(s, s.hp), stance), s.hp) for n, (s, stance) in picks)
    )


def compiled(first, start, sides, until, verbs, fights):
    model = Model(GAME, Cast(first.fighters, sides, [()] * len(sides)), until)
    blows = Blows(model, {kind: first.fighters[kind].view for kind in model.kinds}, lambda action: True)
    rollouts, orders = Rollouts(Greedy(blows)), (Agent(Brawler(blows, verbs), "random"),) * len(sides)
    return rollouts, *rollouts.play([Trial(start, orders)], range(fights), 1, logged=2000 * (fights == 1))


@pytest.mark.parametrize("until", ["down", "dead"])
@pytest.mark.parametrize("count", [2, 3, 5, 8])
def test_without_dice_both_take_one_course_from_any_moment(count, until):
    for seed in range(25):
        dice, sides = random.Random(seed), [slot % (2 + (count > 5)) for slot in range(count)]
        first = cast(dice, count)
        opening = Plainly(first, sides, until, SURE)
        start = opening.play(
            lambda me, first=first: first.names[not first.names.index(me)], seed % 4 * (count == 2)
        )
        rollouts, played = compiled(first, start, sides, until, SURE, 1)
        blows = deque(
            event[1:3] for event in played.log[0].tolist() if event[0] == layout.DECIDED and event[3]
        )

        def target(me, blows=blows, names=first.names):
            actor, foe = blows.popleft()
            assert names[actor] == me
            return names[foe]

        plainly = Plainly(start, sides, until, SURE)
        end, found = plainly.play(target), map(rollouts.fighter, range(count), played.fighters[0].tolist())
        assert not blows
        assert played.rounds[0] == end.round
        for mine, theirs in zip(found, end.fighters, strict=True):
            assert mine.body == theirs.body
            assert mine == theirs or mine.view.name in plainly.gone


@pytest.mark.parametrize("seed", range(3))
def test_with_dice_both_end_alike_as_often(seed):
    start, sides, rolled = cast(random.Random(seed), 2), [0, 1], 400
    ends = Counter(
        Plainly(start, sides, "down", CHANCY, fight)
        .play(lambda me: start.names[not start.names.index(me)])
        .fighters[0]
        .body
        for fight in range(rolled)
    )
    rollouts, played = compiled(start, start, sides, "down", CHANCY, 20_000)
    found = Counter(rollouts.model.bodies[body] for body in played.fighters[:, 0, layout.BODY].tolist())
    assert len(ends) > 2
    for body, count in found.items():
        share = count / found.total()
        assert ends[body] / rolled == pytest.approx(
            share, abs=4 * (share * (1 - share) / rolled) ** 0.5 + 0.005
        )
