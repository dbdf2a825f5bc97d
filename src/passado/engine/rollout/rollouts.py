"""Fights from any position, played by the compiled loop while Python answers its questions."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from passado.core.position import Position
from passado.core.state import Combatant, Moment
from passado.engine.model.model import PASSING
from passado.engine.policy.custom import Custom
from passado.engine.policy.greedy import Greedy
from passado.engine.policy.script import Script
from passado.engine.progress import Pulse, no_pulse
from passado.engine.rollout import kernel
from passado.engine.rollout import layout as x
from passado.engine.rollout.tables import MOMENTS, Tables
from passado.engine.scenario import SPREAD, TARGETS, Morale
from passado.engine.search.guide import Guide
from passado.engine.search.values import DRAW, Values
from passado.engine.workers import cores

MOST_ROUNDS = 1000
"""A fight that lasts longer is a draw."""
LONGEST_LULL = 100
"""A tactic in Python is slow to ask, so its fights are drawn after this many rounds with nobody hurt."""
MOST_MOVES = 20
"""The most actions in one turn, in case a tactic never tires of free ones."""
WORTH_A_THREAD = 1000
"""A thread is used for each this many fighters, counted over all the fights that are ready to go on."""
NO_WINNER = -1
_NO_VALUES = Values.none()

Policy = Script | Guide | Custom
Foes = tuple[tuple[int, int], ...]
"""Pairs of slots: a fighter, and the foe whom they have been attacking."""


class Agent(NamedTuple):
    """How the fighter in one slot plays."""

    policy: Policy
    targets: str = SPREAD
    morale: Morale = None
    absent: bool = False
    """Whether the slot is left empty, so that fights with fewer copies of a mook can share one model."""


class Opening(NamedTuple):
    """A fighter's first action, in place of their policy's."""

    slot: int
    action: int
    target: int
    defence: int | None = None
    """A legal defence, in place of the target's own choice."""


class Trial(NamedTuple):
    """Fights that start alike, and are played alike."""

    start: Position
    agents: tuple[Agent, ...]
    opening: Opening | None = None
    foes: Foes = ()

    @property
    def passes(self) -> bool:
        return self.opening is not None and self.opening.action == PASSING


class Played(NamedTuple):
    """How some fights ended. The first index of each array is the fight."""

    winners: x.Ints
    rounds: x.Ints
    fighters: x.Ints
    """By slot, in the columns of `layout`."""
    health: x.Ints
    """By slot: the HP left."""
    luck: NDArray[np.float64]
    log: x.Ints
    """A row with no event has -1 in its place."""


class Rollouts:
    """Plays trials. Its tables serve any agents and any start, so like questions can share it.

    `first` is a side that acts first, wherever initiative is yet to be rolled.
    """

    def __init__(self, greedy: Greedy, first: int | None = None) -> None:
        self.model, self.tables, self._greedy, self._first = greedy.model, Tables(greedy.blows), greedy, first
        self.threads = cores()

    def play(
        self,
        trials: Sequence[Trial],
        numbers: range,
        seed: int,
        pulse: Pulse = no_pulse,
        *,
        logged: int = 0,
        halts: bool = False,
        halts_at_exit: bool = False,
        is_coarse: bool = False,
    ) -> list[Played]:
        """Play the fights with these numbers, of each trial. Their dice depend on seed and number alone.

        `logged` is how many events of each fight are kept. `layout.Terms` explains the other options.
        """
        game, tables = self.model.game, self.tables
        policies = {given.policy for trial in trials for given in trial.agents}
        guide = next((policy for policy in policies if isinstance(policy, Guide)), None)
        if guide:
            tables.follow(guide)
        asks = any(isinstance(policy, Custom) for policy in policies)
        terms = x.Terms(
            seed=seed,
            first=-1 if self._first is None else self._first,
            rolls_each_round=game.initiative_each_round,
            rerolls_ties=game.initiative_ties_rerolled,
            has_parting_attacks=bool(game.parting_attack),
            has_copies=tables.has_copies,
            is_coarse=is_coarse,
            halts=halts,
            halts_at_exit=halts_at_exit,
            guide=tables.guides if guide else 0,
            longest_lull=LONGEST_LULL if asks else MOST_ROUNDS,
            most_rounds=MOST_ROUNDS,
            most_moves=MOST_MOVES,
        )
        agents = np.array([[self._row(*given) for given in enumerate(trial.agents)] for trial in trials])
        fights, values = self._begin(trials, numbers, logged), guide.values if guide else _NO_VALUES
        # A tactic in Python may keep notes of its own, so it sees one fight through before the next.
        for playing in np.arange(len(fights.state)).reshape((-1, 1) if asks else (1, -1)):
            while len(playing):
                pulse()
                self._go_on(terms, agents, values, fights, playing)
                playing = playing[fights.state[playing, x.IS_OVER] == 0]
                if asks and len(playing) and fights.state[playing[0], x.QUESTION] == x.WHICH_ACTION:
                    self._ask(trials, fights.state[playing[0]], fights.fighters[playing[0]])
                elif len(playing):
                    tables.answer(fights.state[playing, x.KEY :])
        sides = np.where(fights.fighters[:, :, x.GONE], NO_WINNER, self.model.sides).max(axis=1)
        winners = np.where(fights.state[:, x.SIDES_LEFT] == 1, sides, NO_WINNER)
        health = tables.known().bodies[fights.fighters[:, :, x.BODY], x.HEALTH]
        ends = winners, fights.state[:, x.ROUND].copy(), fights.fighters, health, fights.luck, fights.log
        return [Played(*parts) for parts in zip(*(np.split(end, len(trials)) for end in ends), strict=True)]

    def fighter(self, slot: int, row: Sequence[int]) -> Combatant:
        """A fighter, from their row in a fight's array."""
        view = self.model.placed(row[x.VIEW], row[x.PLACE])
        return self.model.fighter(slot, view, row[x.BODY], row[x.RESERVE], row[x.SUPPLY])

    def facing(self, position: Position, target: int) -> tuple[int, int]:
        """The views of the mover and the target, as scripts are shown them."""
        model, mover = self.model, position.mover
        me, foe = model.aligned(
            *(model.numbered(slot, position.fighters[slot])[0] for slot in (mover, target))
        )
        return self.tables.facing(me, foe, x.NO_ONE, 1 + (mover << 10 | target))[:2]

    def _go_on(
        self, terms: x.Terms, agents: x.Ints, values: Values, fights: x.Fights, playing: x.Ints
    ) -> None:
        def play(part: x.Ints) -> None:
            """It takes the arrays itself, since a pool holds on to a task's arguments after the result."""
            kernel.play(self.tables.known(), terms, agents, values, fights, part)

        threads = min(self.threads, len(playing) * agents.shape[1] // WORTH_A_THREAD)
        mine, *others = np.array_split(playing, threads) if threads > 1 else [playing]
        if others:
            self.tables.known()  # brings them up to date, so that the threads only read
        begun = [_threads().submit(play, part) for part in others]
        play(mine)
        for future in begun:
            future.result()

    def _ask(self, trials: Sequence[Trial], state: x.Ints, fighters: x.Ints) -> None:
        rows = fighters.tolist()
        me, foe = rows[state[x.AT]][x.ORDER], int(state[x.ARGUMENTS])
        policy = trials[state[x.AGENTS]].agents[me].policy
        assert isinstance(policy, Custom)
        gap = abs(rows[me][x.PLACE] - rows[foe][x.PLACE])
        mine, theirs, _ = self.tables.facing(rows[me][x.VIEW], rows[foe][x.VIEW], gap, 1 + (me << 10 | foe))
        both = self.fighter(me, rows[me]), self.fighter(foe, rows[foe])
        action = policy.action(*both, int(state[x.ROUND]), (mine, theirs))
        state[x.TOLD] = x.NO_MORE if action is None else action

    def _row(self, slot: int, agent: Agent) -> list[int]:
        policy, tables = agent.policy, self.tables
        script = policy if isinstance(policy, Script) else self._greedy
        plays_by = (
            x.BY_SCRIPT if script is policy else x.BY_VALUES if isinstance(policy, Guide) else x.BY_ASKING
        )
        how = tables.scripts[script], plays_by, TARGETS.index(agent.targets), tables.morales[agent.morale]
        return [self.model.sides[slot], *how, script.spends, script.watches, script.rescues]

    def _begin(self, trials: Sequence[Trial], numbers: range, logged: int) -> x.Fights:
        states, fighters = (
            np.repeat(parts, len(numbers), axis=0) for parts in zip(*map(self._start, trials), strict=True)
        )
        states[:, x.FIGHT] = np.tile(numbers, len(trials))
        states[:, x.AGENTS] = np.repeat(range(len(trials)), len(numbers))
        stack = np.empty((len(states), 2 * x.MOST_HARMS + 8 + 3 * fighters.shape[1], 5), np.int64)
        log = np.empty((len(states), logged, x.LOG_WIDTH), np.int64)
        log[:, :, 0] = -1
        return x.Fights(states, fighters, stack, np.zeros(len(states)), log)

    def _start(self, trial: Trial) -> tuple[list[int], list[list[int]]]:
        model, start, (order, turns, moment, at) = self.model, trial.start, trial.start.clock
        opening = trial.opening
        if trial.passes and moment is Moment.ACT:
            # The turn is simply over: the mover takes up no target, and owes no pass to a later turn.
            opening, moment = None, Moment.TURN_END
        slots = [model.slots[name] for name in order]
        slots += [slot if order else -1 for slot in range(len(start.fighters)) if slot not in slots]
        foes: Mapping[int, int] = dict([*trial.foes, *([opening[::2]] if opening else [])])
        fighters = []
        for slot, fighter in enumerate(start.fighters):
            view, body, points = model.numbered(slot, fighter)
            facts, row = model.facts[view], [0] * x.FIGHTER_WIDTH
            place, supply = (
                facts.footing.place if facts.footing else 0,
                model.supplies.of(fighter.view.stance),
            )
            row[: x.GONE] = model.placed(view, 0), body, points, place, supply
            row[x.GONE] = x.ABSENT if trial.agents[slot].absent or facts.lost else 0
            row[x.FOE], row[x.TURNS], row[x.ORDER] = (
                foes.get(slot, x.NO_ONE),
                turns.count(model.names[slot]),
                slots[slot],
            )
            fighters.append(row)
        state = [0] * x.STATE_WIDTH
        state[x.TOLD], state[x.NODE], state[x.MOMENT] = x.WAITING, DRAW, MOMENTS.index(moment)
        state[x.OPENER], state[x.OPENING] = opening[:2] if opening else (x.NO_ONE, 0)
        if opening and opening.defence is not None:
            state[x.OPENING_DEFENCE] = x.INSISTED + opening.defence
        state[x.ROUND] = state[x.LAST_HURT] = start.round
        state[x.SIDES_LEFT] = len(
            {side for side, row in zip(model.sides, fighters, strict=True) if not row[x.GONE]}
        )
        if moment is not Moment.NEW_ROUND:
            state[x.PHASE], state[x.AT] = turns[:at].count(start.clock.name), slots.index(start.mover)
        return state, fighters


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_name_prefix="rollouts")
