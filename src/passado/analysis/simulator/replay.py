"""One sampled fight, told blow by blow.

A fight samples whole results, not single dice. To show its working, each rule is rolled afresh until it gives
the result that the fight had. Those dice are a fair sample of the ways to that result.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from passado.analysis.simulator.cast import Actor
from passado.analysis.simulator.chunks import Chunk, chunk_size
from passado.analysis.simulator.fight import Fight
from passado.analysis.simulator.poses import Change, Harm, Tick
from passado.analysis.simulator.sampler import Lottery, Uniform
from passado.analysis.simulator.stage import Stage
from passado.analysis.simulator.tactics import Harms, Move
from passado.analysis.verdict import verdict
from passado.core.driver import Blow, Play
from passado.core.errors import BadInput
from passado.core.notes import Event
from passado.core.roller import Roller
from passado.core.state import Moment

MOST_TRIES = 200_000


@dataclass(frozen=True)
class Beat:
    """One thing that happened. `do` is None for what time does, and for leaving the fight."""

    round: int
    actor: str
    verdict: str
    events: tuple[Event, ...] = ()
    do: str | None = None
    target: str | None = None
    defend: str | None = None

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"events": [event.to_json() for event in self.events]}


@dataclass(frozen=True)
class Replay:
    number: int
    seed: int
    counted: bool
    """Whether this very fight is in the figures. A long run of duels leaves no record of its later ones."""
    winner: str | None
    winners: tuple[str, ...]
    """Everyone on that side."""
    orders: tuple[tuple[str, ...], ...]
    """Each round's turns."""
    beats: tuple[Beat, ...]
    after: Mapping[str, Mapping[str, Any]]
    """Each fighter's `[state]` table at the end."""

    def to_json(self) -> dict[str, Any]:
        orders, beats = [list(order) for order in self.orders], [beat.to_json() for beat in self.beats]
        return vars(self) | {"winners": list(self.winners), "orders": orders, "beats": beats}


def replay(stage: Stage, seed: int, number: int, fights: int, replayable: int) -> Replay:
    if not isinstance(number, int) or not 1 <= number <= fights:
        raise BadInput(f"there is no fight {number}; these are numbered from 1 to {fights}", "replay")
    plan = stage.plan
    chunk = Chunk(seed, *divmod(number - 1, chunk_size(plan)))
    uniform = chunk.dice()
    for _ in range(chunk.fights):
        Fight(stage, uniform).run()
    fight = _Told(stage, uniform, Roller(seed=number << 64 | seed))
    winner = fight.run()
    fight.finish_beat()
    return Replay(
        number=number,
        seed=seed,
        counted=number <= replayable,
        winner=None if winner is None else plan.sides[winner],
        winners=tuple(actor.name for actor in fight.actors if actor.side == winner),
        orders=tuple(fight.orders),
        beats=tuple(fight.beats),
        after={actor.name: stage.game.state(*actor.combatant) for actor in fight.actors},
    )


class _Told(Fight):
    """The same fight on the same draws, with notes kept."""

    def __init__(self, stage: Stage, uniform: Uniform, roller: Roller) -> None:
        super().__init__(stage, uniform)
        self.beats: list[Beat] = []
        self.orders: list[tuple[str, ...]] = []
        self._game, self._roller = stage.game, roller
        self._effects: tuple[str, ...] = ()
        self._departures: list[Beat] = []
        # A beat's verdict waits for its harms to be suffered.
        self._unfinished: Callable[[], Beat | None] | None = None

    def finish_beat(self) -> None:
        if self._unfinished and (beat := self._unfinished()):
            self.beats.append(beat)
        self.beats += self._departures
        self._unfinished, self._effects, self._departures, self._roller.events = None, (), [], []

    def start_round(self) -> list[Actor]:
        self.finish_beat()
        turns = super().start_round()
        self.orders.append(tuple(actor.name for actor in turns))
        return turns

    def exchange(self, me: Actor, foe: Actor, move: Move) -> Harms:
        self.finish_beat()
        play, before = Play(me.name, foe.name, move.action, move.defence), foe.combatant
        menu = self.stage.memory.menu(me.pose.named(me.name), foe.pose.named(foe.name))
        harms = super().exchange(me, foe, move)
        dealt = tuple((victim or foe.name, harm.value) for victim, harm in harms)
        had = self.landing, me.view.stance, foe.view.stance, dealt
        asked = menu.me, menu.foe, menu.scene_for(move.action, move.defence), move.action, move.defence
        self._roll_until(lambda outcome: outcome[:4] == had, self._game.exchange, *asked)

        def beat() -> Beat:
            blow = Blow(self.landing, tuple(name for name, _ in dealt), self._effects)
            line = verdict(self._game, play, [blow], before, foe.combatant)
            return Beat(
                self.round,
                me.name,
                line,
                tuple(self._roller.events),
                str(move.action),
                foe.name,
                str(move.defence),
            )

        self._unfinished = beat
        return harms

    def tick(self, me: Actor, moment: str, ticks: Lottery[Tick]) -> tuple[Harm, ...]:
        self.finish_beat()
        before = me.view
        harms = super().tick(me, moment, ticks)
        had = me.view.stance, tuple(harm.value for harm in harms)
        self._roll_until(lambda upkeep: upkeep == had, self._game.upkeep, before, Moment(moment))

        def beat() -> Beat | None:
            notes = [event.text for event in self._roller.events if event.kind == "note"]
            return Beat(self.round, me.name, " ".join(notes), tuple(self._roller.events)) if notes else None

        self._unfinished = beat
        return harms

    def suffer(self, me: Actor, harm: Harm) -> Change:
        asked = me.pose.kind.sheet, me.body.value, harm.value
        change = super().suffer(me, harm)
        had = me.body.value, change.upshot
        self._roll_until(lambda s: s[:2] == had, self._game.suffer, *asked)
        return change

    def leave(self, me: Actor) -> None:
        fate = "quits the fight" if me.quit else f"is {self._game.standing(me.view.form).name.lower()}"
        self._departures.append(Beat(self.round, me.name, f"{me.name} {fate}."))
        super().leave(me)

    def _roll_until(self, fits: Callable[[Any], bool], rule: Callable[..., Any], *args: Any) -> None:
        """Keep the working and effects of the first roll that fits. A freak result may go without."""
        kept = len(self._roller.events)
        for _ in range(MOST_TRIES):
            if fits(result := rule(self._roller, *args)):
                self._effects += getattr(result, "effects", ())
                return
            del self._roller.events[kept:]
            self._roller.faces.clear()
