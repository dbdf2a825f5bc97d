"""One sampled fight, told blow by blow.

The compiled loop draws whole results, not single dice. To show their working, the driver plays the fight
again, and each rule is rolled afresh until it gives the result that was logged. Those dice are a fair sample
of the ways to that result.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from passado.core.clock import Clock
from passado.core.driver import Melee, Play
from passado.core.enumerator import Enumerator
from passado.core.roller import Roller
from passado.core.state import Combatant
from passado.engine.arena import Arena
from passado.engine.evaluator import Evaluator
from passado.engine.rollout import layout as x
from passado.engine.rollout.decisions import Logged
from passado.engine.rollout.rollouts import MOST_ROUNDS, NO_WINNER, Trial
from passado.engine.rollout.tables import LANDINGS, MOMENTS
from passado.questions.simulate.replay import Beat, Replay
from passado.questions.verdict import verdict

T = TypeVar("T")

MOST_TRIES = 200_000
EVENTS_IN_A_TURN = 40


def replay(evaluator: Evaluator, seed: int, number: int, replayable: int) -> Replay:
    scenario, rollouts = evaluator.scenario, evaluator.arena.rollouts
    room = EVENTS_IN_A_TURN * MOST_ROUNDS * len(scenario.roles)
    (played,) = rollouts.play(
        [Trial(scenario.start, evaluator.orders())], range(number - 1, number), seed, logged=room
    )
    told = Retelling(evaluator.arena, played.log[0][played.log[0, :, 0] >= 0].tolist(), number << 64 | seed)
    winner = int(played.winners[0])
    return Replay(
        number=number,
        seed=seed,
        counted=number <= replayable,
        winner=None if winner == NO_WINNER else scenario.sides[winner],
        winners=tuple(role.fighter.name for role in scenario.roles if role.side == winner),
        orders=tuple(told.orders),
        beats=tuple(told.beats),
        after={name: told.melee.state(name) for name in told.melee.views},
    )


class Retelling(Roller):
    """Dice that fall as a fight's log says."""

    def __init__(self, arena: Arena, log: list[list[int]], seed: int) -> None:
        super().__init__(seed=seed)
        self._model, self._rows, self._game = arena.model, arena.rollouts.tables.rows, arena.model.game
        self._log = deque(log)
        self._wanted: Callable[[Any], bool] = bool
        self.melee = Melee(self._game, arena.scenario.start.fighters)
        self.melee.round = arena.scenario.start.round
        self.beats: list[Beat] = []
        self.orders: list[tuple[str, ...]] = []
        tell: dict[int, Callable[..., None]] = {
            x.TURN_ORDER: self._round,
            x.UPKEPT: self._upkeep,
            x.DECIDED: self._exchange,
            x.LEFT: self._leave,
        }
        while self._log:
            event, slot, *numbers = self._log.popleft()
            self.events = []
            tell[event](self._model.names[slot], *numbers)

    def step(self, rule: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        """Keep the working of the first roll that fits. A freak result may go without."""
        if rule == self._game.suffer:
            _, _, body, upshot, *_ = self._log.popleft()
            had = self._model.bodies[body], self._model.upshots.listed[upshot]
            self._wanted = lambda suffering: bool(suffering[:2] == had)
        elif rule not in (self._game.exchange, self._game.upkeep):
            return rule(self, *args)
        kept = len(self.events)
        for _ in range(MOST_TRIES):
            if self._wanted(result := rule(self, *args)):
                return result
            del self.events[kept:]
            self.faces.clear()
        return next(filter(self._wanted, Enumerator().chances(rule, *args).weights))

    def _round(self, name: str, round_: int, *_: int) -> None:
        order = [name]
        while self._log and self._log[0][0] == x.TURN_ORDER and self._log[0][2] == round_:
            order.append(self._model.names[self._log.popleft()[1]])
        self.melee.start_round(order)
        self.orders.append(self.melee.clock.turns)

    def _upkeep(self, name: str, moment: int, result: int, *_: int) -> None:
        view, count = self._rows[result : result + 2]
        harms = tuple(self._model.harms.listed[harm] for harm in self._rows[result + 2 : result + 2 + count])
        had = self._stance(name, view), harms
        self._wanted = lambda upkeep: bool(upkeep == had)
        self.melee.clock = Clock((name,), (name,), MOMENTS[moment])
        for victim, harm in self.melee.tick(self):
            self.melee.harm(self, victim, harm)
        if notes := [event.text for event in self.events if event.kind == "note"]:
            self.beats.append(Beat(self.melee.round, name, " ".join(notes), tuple(self.events)))

    def _exchange(self, name: str, target: int, action: int, defence: int, result: int, *rest: int) -> None:
        if not action:
            return
        model, melee = self._model, self.melee
        logged = Logged(model.slots[name], target, action, defence, result, *rest)
        play = Play(name, model.names[target], model.phrases.listed[action], model.phrases.listed[defence])
        my_edit, foes_edit, my_step, foes_step, mine, theirs, landing, count = self._rows[
            result : result + x.HARMS + 1
        ]
        dealt = self._rows[result + x.HARMS + 1 : result + x.HARMS + 1 + 2 * count]
        here, there = (self._place(who) for who in (name, play.target))
        toward = 1 if here < there or here == there <= 0 else -1
        victims = dict(enumerate(model.names)) | {x.THE_ACTOR: name, x.THE_TARGET: play.target}
        harms = tuple(
            (victims[slot], model.harms.listed[harm])
            for slot, harm in zip(dealt[::2], dealt[1::2], strict=True)
        )
        me = self._stance(name, model.edited(logged.view, my_edit), mine, toward * my_step)
        foe = self._stance(
            play.target, model.edited(logged.targets_view, foes_edit), theirs, toward * foes_step
        )
        had = LANDINGS[landing], me, foe, harms
        self._wanted = lambda outcome: bool(outcome[:4] == had)
        before = self._fighter(play.target)
        line = verdict(self._game, play, [melee.play(self, play)], before, self._fighter(play.target))
        said = str(play.action), play.target, str(play.defence)
        self.beats.append(Beat(melee.round, name, line, tuple(self.events), *said))

    def _leave(self, name: str, how: int, *_: int) -> None:
        view = self.melee.views[name]
        fate = "quits the fight" if how == x.QUIT else f"is {self._game.standing(view.form).name.lower()}"
        self.beats.append(Beat(self.melee.round, name, f"{name} {fate}."))
        if self._game.partners(view.stance):
            self.melee.withdraw(name)

    def _stance(self, name: str, view: int, spent: int = 0, step: int = 0) -> Any:
        """A view's, at the fighter's own place and with their own points."""
        stance = self._model.views[self._model.standing(view, self._place(name) + step)].stance
        return self._game.with_reserve(stance, self._game.reserve(self.melee.views[name].stance) - spent)

    def _place(self, name: str) -> int:
        footing = self._game.footing(self.melee.views[name].stance)
        return footing.place if footing else 0

    def _fighter(self, name: str) -> Combatant:
        return Combatant(self.melee.views[name], self.melee.bodies[name])
