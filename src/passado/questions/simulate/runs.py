"""Playing a scenario's fights, by whichever means is fastest, until there have been enough."""

import gc
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from passado.engine.estimate import Estimate, most_fights
from passado.engine.evaluator import Evaluator, GroupEvaluator
from passado.engine.policy.custom import tactic_name
from passado.engine.policy.script import Script
from passado.engine.policy.styles import PLAIN
from passado.engine.rollout import layout as x
from passado.engine.rollout.chain import Chain, TooManyError
from passado.engine.rollout.chain_tables import ChainTables
from passado.engine.rollout.rollouts import NO_WINNER, Agent, Played, Trial
from passado.engine.rollout.tally import Tally, mean, share
from passado.questions.assumptions import reordering
from passado.questions.simulate.results import FighterResult, SideResult, Simulation, Variant
from passado.questions.simulate.retelling import replay

WORTH_A_CHAIN = 300_000
LARGEST_BATCH, LARGEST_CHAIN_BATCH = 2**16, 2**19
"""The first is in fights times fighters."""
SMALLEST_BATCH = 200
VARIANT_MARGIN = 0.02
MOST_BYTES = 400 * 2**20
"""Past this a group's model is forgotten, which changes no result."""


class Goal(NamedTuple):
    """So many fights, or else as many as it takes to reach a margin."""

    fights: int | None
    margin: float

    @property
    def most(self) -> int:
        return self.fights or most_fights(self.margin)

    def share_done(self, tally: Tally) -> float:
        return tally.fights / self.fights if self.fights else (self.margin / tally.margin()) ** 2


class Run:
    """Which means is used depends on the scenario and the goal alone, so that a seed always holds.

    `seen` is shown each batch of fights that the compiled loop plays.
    """

    def __init__(
        self, evaluator: Evaluator, goal: Goal, seed: int, seen: Callable[[Played], None] | None = None
    ) -> None:
        self._evaluator, self._scenario, self._goal, self._seed = evaluator, evaluator.scenario, goal, seed
        self._seen, self._replayable = seen, goal.most

    def simulation(self) -> Simulation:
        evaluator, scenario = self._evaluator, self._scenario
        tally = self._tally(evaluator.agents, self._goal)
        fights, decided = tally.fights, tally.rounds.total()
        return Simulation(
            sides={name: _side(name, tally, side) for side, name in enumerate(scenario.sides)},
            draw=share(tally.wins[None], fights),
            fighters={
                role.fighter.name: self._fighter(tally, slot) for slot, role in enumerate(scenario.roles)
            },
            rounds=mean(tally.rounds, max(tally.rounds)) if decided else None,
            lengths={rounds: count / decided for rounds, count in sorted(tally.rounds.items())},
            margin=tally.margin(),
            fights=fights,
            until=scenario.until,
            gauge=evaluator.model.health(evaluator.model.numbered(0, scenario.start.fighters[0])[1]).label,
            seed=self._seed,
            seconds=0.0,
            settled=evaluator.is_settled,
            retell=partial(replay, evaluator, self._seed, replayable=self._replayable),
            left_out=reordering(scenario),
            distance=scenario.distance,
        )

    def variants(self, usual: Simulation) -> tuple[Variant, ...]:
        """The players keep their ways. With none named, the first side stands for them."""
        evaluator, players = self._evaluator, self._scenario.players or (0,)
        assert isinstance(evaluator, GroupEvaluator)
        if not (foes := [slot for slot, role in enumerate(self._scenario.roles) if role.side not in players]):
            return ()

        def plainly() -> tuple[Agent, ...]:
            plain = Agent(evaluator.arena.script(PLAIN))
            given = enumerate(evaluator.agents())
            return tuple(plain._replace(morale=own.morale) if slot in foes else own for slot, own in given)

        name, variants = self._scenario.sides[players[0]], []
        fiercest = partial(evaluator.agents, evaluator.fiercest(foes))
        for how, agents in ("plainly", plainly), ("best, ganging up", fiercest):
            side = usual.sides[name]
            if agents() != evaluator.agents():
                side = _side(
                    name, self._tally(agents, Goal(None, max(usual.margin, VARIANT_MARGIN))), players[0]
                )
            variants.append(Variant(how, name, side.win, side.any_down))
        return tuple(variants)

    def _fighter(self, tally: Tally, slot: int) -> FighterResult:
        evaluator, role = self._evaluator, self._scenario.roles[slot]
        view, body = self._scenario.start.fighters[slot]
        most = self._scenario.game.gauges(view.sheet, body)[0].most
        has_habit = isinstance(evaluator, GroupEvaluator) and role.is_smart
        return FighterResult(
            name=role.fighter.name,
            side=self._scenario.sides[role.side],
            down=share(tally.down[slot], tally.fights),
            quit=share(tally.quit[slot], tally.fights) if role.morale else Estimate(0.0),
            hp_left=mean(
                {left: count for (whose, left), count in tally.health.items() if whose == slot}, most
            ),
            max_hp=most,
            tactics=tactic_name(role.tactic),
            targets=evaluator.agents()[slot].targets,
            morale=role.morale,
            habit=evaluator.habits[slot][0].in_words(self._scenario.game) if has_habit else "",  # type: ignore[attr-defined]
            behind_cover=bool(self._scenario.game.cover(view.stance)),
        )

    def _tally(self, agents: Callable[[], tuple[Agent, ...]], goal: Goal) -> Tally:
        tally, stages = Tally(), self._evaluator.stages
        with (
            stages.of("Fighting"),
            closing(self._by_chain(agents(), goal) or self._by_loop(agents, goal)) as tallies,
        ):
            for more in tallies:
                tally.add(more)
                stages.done = max(stages.done, goal.share_done(tally))
                if stages.done >= 1:
                    break
        return tally

    def _by_loop(self, agents: Callable[[], tuple[Agent, ...]], goal: Goal) -> Generator[Tally, None, None]:
        evaluator = self._evaluator
        size = min(
            max(goal.most // (1 if goal.fights else 4), SMALLEST_BATCH), LARGEST_BATCH // len(agents())
        )
        for first in range(0, goal.most, size):
            if isinstance(evaluator, GroupEvaluator) and evaluator.arena.rollouts.tables.size > MOST_BYTES:
                evaluator.forget()
                gc.collect()  # a model's caches refer back to it, so nothing else would free it in time
            yield self._batch(agents(), range(first, min(goal.most, first + size)))

    def _by_chain(self, agents: tuple[Agent, ...], goal: Goal) -> Generator[Tally, None, None] | None:
        """For a long run of duels in which nobody's choices look at a body."""
        arena, pulse = self._evaluator.arena, self._evaluator.stages.pulse
        scripts = [
            o.policy for o in agents if isinstance(o.policy, Script) and not (o.policy.spends or o.morale)
        ]
        if len(agents) == len(scripts) == 2 and goal.most >= WORTH_A_CHAIN:
            with suppress(TooManyError):
                return self._chained(
                    ChainTables(Chain(arena.blows, scripts, self._scenario.start, pulse)), agents
                )
        return None

    def _chained(self, tables: ChainTables, agents: tuple[Agent, ...]) -> Generator[Tally, None, None]:
        """The first batch is still played by the loop, so that it can be replayed."""
        self._replayable, most, evaluator = SMALLEST_BATCH, self._goal.most, self._evaluator
        yield self._batch(agents, range(SMALLEST_BATCH))
        size = min(LARGEST_CHAIN_BATCH, most // 16)
        batches = (range(first, min(most, first + size)) for first in range(SMALLEST_BATCH, most, size))
        yield from tables.play(batches, self._seed, evaluator.arena.rollouts.threads, evaluator.stages.pulse)

    def _batch(self, agents: tuple[Agent, ...], numbers: range) -> Tally:
        evaluator, trial = self._evaluator, Trial(self._scenario.start, agents)
        (played,) = evaluator.arena.rollouts.play([trial], numbers, self._seed, evaluator.stages.pulse)
        if self._seen:
            self._seen(played)
        tally, gone = Tally(len(numbers)), played.fighters[:, :, x.GONE]
        tally.wins.update(
            {None if side == NO_WINNER else side: n for side, n in _counts(played.winners).items()}
        )
        tally.rounds.update(_counts(played.rounds[played.winners != NO_WINNER]))
        for slot, given in enumerate(agents):
            was_down = gone[0, slot] == x.ABSENT and not given.absent
            tally.down[slot] = len(numbers) if was_down else int((gone[:, slot] == x.FALLEN).sum())
            tally.quit[slot] = int((gone[:, slot] == x.QUIT).sum())
            tally.health.update({(slot, left): n for left, n in _counts(played.health[:, slot]).items()})
        for side in range(len(self._scenario.sides)):
            tally.any_down[side] = int(
                (gone[:, np.equal(evaluator.model.sides, side)] == x.FALLEN).any(axis=1).sum()
            )
        return tally


def _side(name: str, tally: Tally, side: int) -> SideResult:
    return SideResult(name, share(tally.wins[side], tally.fights), share(tally.any_down[side], tally.fights))


def _counts(values: x.Ints) -> Counter[int]:
    distinct, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))
