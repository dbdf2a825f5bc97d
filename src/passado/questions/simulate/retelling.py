"""One sampled fight, told blow by blow.

The compiled loop draws whole results, not single dice. To show their working, the driver plays the fight
again, and each rule is rolled afresh until it gives the result that was logged. Those dice are a fair sample
of the ways to that result.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar, cast

from passado.core import line
from passado.core.clock import Clock
from passado.core.driver import Melee, Play, has_lost
from passado.core.enumerator import Enumerator
from passado.core.roller import Roller
from passado.core.state import Area, Combatant, Outcome
from passado.engine.arena import Arena
from passado.engine.evaluator import Evaluator
from passado.engine.rollout import layout as x
from passado.engine.rollout.decisions import Logged
from passado.engine.rollout.exchanges import LANDINGS
from passado.engine.rollout.rollouts import MOST_ROUNDS, NO_WINNER
from passado.engine.rollout.tables import MOMENTS
from passado.engine.scenario import Scenario
from passado.questions.simulate.replay import Beat, Replay
from passado.questions.verdict import verdict

T = TypeVar("T")

MOST_TRIES = 200_000
EVENTS_IN_A_TURN = 40


def replay(evaluator: Evaluator, seed: int, number: int, replayable: int) -> Replay:
    scenario, rollouts = evaluator.scenario, evaluator.arena.rollouts
    room = EVENTS_IN_A_TURN * MOST_ROUNDS * len(scenario.roles)
    (played,) = rollouts.play([evaluator.trial()], range(number - 1, number), seed, logged=room)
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


class _Sides(Melee):
    """Whoever has left the fight is in nobody's way."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario.game, scenario.start.fighters)
        self.round, self._sides = scenario.start.round, {r.fighter.name: r.side for r in scenario.roles}
        self.gone = {
            name for name, view in self.views.items() if has_lost(self.game, view.form, scenario.until)
        }

    def opponents(self, name: str) -> list[str]:
        sides = self._sides
        return [other for other in sides if sides[other] != sides[name] and other not in self.gone]

    def within(self, area: Area, play: Play) -> list[str]:
        return [name for name in super().within(area, play) if name not in self.gone]


class Retelling(Roller):
    """Dice that fall as a fight's log says."""

    def __init__(self, arena: Arena, log: list[list[int]], seed: int) -> None:
        super().__init__(seed=seed)
        self._model, self._rows, self._game = arena.model, arena.rollouts.tables.rows, arena.model.game
        self._log = deque(log)
        self._wanted: Callable[[Any], bool] = bool
        self._exchanges = arena.rollouts.tables.exchanges
        self._area: Area | None = None
        self._rolled: tuple[Any, ...] = ()
        self.melee = _Sides(arena.scenario)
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
        if rule == self._game.exchange:
            outcome: Any = self._fitting(rule, args)
            # In a duel the loop leaves a lone harm to make its own roll.
            played = self._model.areas.listed[self._model.area_of(outcome)]
            self._area = played and outcome.area._replace(roll=played.roll)
            return cast(T, outcome._replace(area=self._area))
        if rule == self._game.suffer:
            _, _, body, upshot, *_ = self._log.popleft()
            had = self._model.bodies[body], self._model.upshots.listed[upshot]
            self._wanted = lambda suffering: bool(suffering[:2] == had)
        elif self._area and (rule, *args) == self._area.roll:
            self._wanted = lambda rolled: (rolled,) == self._rolled
        elif self._area and rule == self._area.rule[0]:
            self._want_caught(*self._log.popleft()[1:4])
        elif rule != self._game.upkeep:
            return rule(self, *args)
        return self._fitting(rule, args)

    def _fitting(self, rule: Callable[..., T], args: tuple[Any, ...]) -> T:
        """Keep the working of the first roll that fits. A freak result may go without."""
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
        view, step, count = self._rows[result : (first := result + x.UPKEEP_HARMS + 1)]
        harms = tuple(self._model.harms.listed[harm] for harm in self._rows[first : first + count])
        had, blank = (self._stance(name, view, 0, step), harms), self._model.supplies.blank
        self._wanted = lambda upkeep: (blank(upkeep.stance), upkeep.harms) == had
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
        if self._log and self._log[0][0] == x.ROLLED:
            self._rolled = self._exchanges.rolls.listed[self._log.popleft()[2]]
        self._want_outcome(play, logged)
        before = self._fighter(play.target)
        told = verdict(self._game, play, [melee.play(self, play)], before, self._fighter(play.target))
        said, self._area = (str(play.action), play.target, str(play.defence)), None
        self.beats.append(Beat(melee.round, name, told, tuple(self.events), *said))

    def _want_outcome(self, play: Play, logged: Logged) -> None:
        model, blank, (name, target) = self._model, self._model.supplies.blank, play[:2]
        my_edit, foes_edit, my_step, foes_step, mine, theirs, _, _, area, landing = self._rows[
            logged.result : logged.result + x.HARMS
        ]
        way = line.toward(self._place(name), self._place(target))
        victims = dict(enumerate(model.names)) | {x.THE_ACTOR: name, x.THE_TARGET: target}
        harms = tuple((victims[slot], harm) for slot, harm in self._harms(logged.result))
        me = self._stance(name, model.edited(logged.view, my_edit), mine, way * my_step)
        foe = self._stance(target, model.edited(logged.targets_view, foes_edit), theirs, way * foes_step)
        had, kinds = (
            (LANDINGS[landing], me, foe, harms),
            (model.kinds[logged.slot], model.kinds[logged.target]),
        )

        def fits(outcome: Outcome[Any, Any]) -> bool:
            is_alike = (outcome.landing, blank(outcome.me), blank(outcome.foe), outcome.harms) == had
            return (
                is_alike and self._exchanges.area_row(model.area_of(outcome), *kinds, logged.action) == area
            )

        self._wanted = fits

    def _want_caught(self, slot: int, result: int, view: int) -> None:
        model, blank = self._model, self._model.supplies.blank
        stance = self._stance(model.names[slot], model.edited(view, self._rows[result + x.MY_EDIT]))
        had = stance, tuple(harm for _, harm in self._harms(result))
        self._wanted = lambda caught: (blank(caught.stance), caught.harms) == had

    def _harms(self, result: int) -> list[tuple[int, Any]]:
        """Each after its victim."""
        first = result + x.HARMS + 1
        dealt = self._rows[first : first + 2 * self._rows[result + x.HARMS]]
        return [(slot, self._model.harms.listed[h]) for slot, h in zip(dealt[::2], dealt[1::2], strict=True)]

    def _leave(self, name: str, how: int, *_: int) -> None:
        view = self.melee.views[name]
        self.melee.gone.add(name)
        fate = "quits the fight" if how == x.QUIT else f"is {self._game.standing(view.form).name.lower()}"
        self.beats.append(Beat(self.melee.round, name, f"{name} {fate}."))
        if self._game.partners(view.stance):
            self.melee.withdraw(name)

    def _stance(self, name: str, view: int, spent: int = 0, step: int = 0) -> Any:
        """A view's, at the fighter's own place and with their own points. Its rounds are left out."""
        model = self._model
        stance = model.supplies.blank(model.views[model.placed(view, self._place(name) + step)].stance)
        return self._game.with_reserve(stance, self._game.reserve(self.melee.views[name].stance) - spent)

    def _place(self, name: str) -> int:
        footing = self._game.footing(self.melee.views[name].stance)
        return footing.place if footing else 0

    def _fighter(self, name: str) -> Combatant:
        return Combatant(self.melee.views[name], self.melee.bodies[name])
