"""The decisions of some fights, read back from the compiled loop's log."""

from collections.abc import Callable
from typing import NamedTuple

from passado.core.position import Position
from passado.engine.rollout import layout as x
from passado.engine.rollout.rollouts import Rollouts, Trial
from passado.engine.rollout.tables import duel_clock

SEED = 2
"""What is learnt from fights is measured on other dice."""
LONGEST_LOG = 400
"""Events in one fight."""


class Logged(NamedTuple):
    """A row of the log, after its event. Views stand at the start of the line."""

    slot: int
    target: int
    action: int
    defence: int
    result: int
    node: int
    cell: int
    clock: int
    gap: int
    view: int
    body: int
    points: int
    targets_view: int
    targets_body: int
    targets_points: int


def decisions_of(rollouts: Rollouts, trial: Trial, fights: int) -> list[Logged]:
    (played,) = rollouts.play([trial], range(fights), SEED, logged=LONGEST_LOG, halts=True)
    return list(map(Logged._make, played.log[played.log[:, :, 0] == x.DECIDED][:, 1:].tolist()))


def position_of(rollouts: Rollouts) -> Callable[[Logged], Position]:
    """For a duel. Its rounds are the plainest like the true ones."""

    def position(logged: Logged) -> Position:
        gap = max(0, logged.gap)
        mover = rollouts.fighter(logged.slot, (logged.view, logged.body, logged.points, gap * logged.slot, 0))
        foe = rollouts.fighter(logged.target, (*logged[-3:], gap * logged.target, 0))
        return Position(
            (foe, mover) if logged.slot else (mover, foe),
            duel_clock(tuple(rollouts.model.names), logged.clock),
            1,
        )

    return position
