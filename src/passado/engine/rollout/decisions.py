"""The decisions of some fights, read back from the compiled loop's log."""

from typing import NamedTuple

from passado.core.position import Position
from passado.engine.rollout import layout as x
from passado.engine.rollout.rollouts import Played, Rollouts, Trial
from passado.engine.rollout.tables import duel_clock

SEED = 2
"""Fights that are learnt from have their own seed, so that what was learnt is measured on other dice."""
LONGEST_LOG = 400
"""The most events that are logged of one fight."""


class Logged(NamedTuple):
    """A row of the log, after its event. Views stand at the start of the line."""

    slot: int
    target: int
    action: int
    defence: int
    result: int
    node: int
    is_alike: int
    """Whether the two stand just as in `node`, which is otherwise only the nearest open situation."""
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
    return _decisions(played)


def exits_of(rollouts: Rollouts, trial: Trial, numbers: range) -> list[Position]:
    """From each of these fights, the first position that is in no open situation, if it has one."""
    (played,) = rollouts.play([trial], numbers, SEED, logged=LONGEST_LOG, halts=True, halts_at_exit=True)
    return [position_of(rollouts, logged) for logged in _decisions(played) if not logged.is_alike]


def position_of(rollouts: Rollouts, logged: Logged) -> Position:
    """The position of a duel at a decision. Ammunition is not logged, so its counts are only rough."""
    gap = max(0, logged.gap)
    mover = rollouts.fighter(logged.slot, (logged.view, logged.body, logged.points, gap * logged.slot, 0))
    foe = rollouts.fighter(logged.target, (*logged[-3:], gap * logged.target, 0))
    clock = duel_clock(tuple(rollouts.model.names), logged.clock)
    return Position((foe, mover) if logged.slot else (mover, foe), clock, 1)


def _decisions(played: Played) -> list[Logged]:
    return list(map(Logged._make, played.log[played.log[:, :, 0] == x.DECIDED, 1:].tolist()))
