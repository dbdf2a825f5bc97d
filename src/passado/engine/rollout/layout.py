"""The arrays that the compiled loop works on, and what their numbers mean."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]

# The columns of a fight's `state`.
(
    FIGHT, AGENTS, IS_OVER, ROUND, MOMENT, PHASE, AT, MOVES, DEPTH, DICE, DRAWS, SIDES_LEFT, LAST_HURT, TOLD,
    OPENER, OPENING, OPENING_DEFENCE, LOGGED, NODE, IS_ALIKE, CELL, CLOCK,
    # The question that it waits on: its key in the index, its kind, and then its arguments.
    KEY, QUESTION, ARGUMENTS,
) = range(25)  # fmt: skip
STATE_WIDTH = ARGUMENTS + 7
NEW_ROUND, TURN_START, ACT, TURN_END, ROUND_END = range(5)
"""As `core.Moment` lists them."""

# The columns of each fighter in a fight. A view stands at the start of the line, and the place is kept here.
VIEW, BODY, RESERVE, PLACE, SUPPLY, GONE, GONE_IN, FOE, TURNS, SCORES, ORDER = range(FIGHTER_WIDTH := 11)
"""`ORDER` is not the fighter's own: it holds the slot at this place in the order of initiative."""
FALLEN, QUIT, ABSENT = 1, 2, 3
"""Someone who was down before the fight began is absent from it."""

# The columns of each slot's agent.
SIDE, SCRIPT, PLAYS_BY, TARGETS, MORALE, SPENDS, WATCHES, RESCUES = range(8)
BY_SCRIPT, BY_VALUES, BY_ASKING = range(3)
SPREAD, FOCUS, RANDOM = range(3)

# The columns of a view, which its fields follow; and of a body.
FLAGS, VIEW_TURNS, FORM, KIND, HINDERS, FIELDS = range(6)
ACTS, LOST, OUT, IN_HOLD, NAMES, PLACED = 1, 2, 4, 8, 16, 32
BODY_FORM, HEALTH, MOST_HEALTH = range(3)

# What waits on a fight's stack, each with a slot and up to three more numbers.
SUFFER, DRAW, REACT, DEAL, TELL, FOLLOW, LEAVE, CATCH = range(8)
MOST_HARMS = 12
"""In one exchange. The stack has room for them, for telling every partner, and for catching everyone."""

# Questions for Python. The answers to all but the last are kept.
SIMPLIFIED, RANKED, DEFENCE, RESCUE, EXCHANGE, EDITED, ROOT, BRANCH, REACTION, DEALING = range(10)
PARTNERS, FOLLOWING, WITHDRAWAL, UPKEEP, INITIATIVE, LOSES_HEART, RECOUNT, BAND = range(10, 18)
ANCHOR, IN_CONDITION, SITUATION, CLIPPED, LIKE, WHICH_ACTION = range(18, 24)
WAITING = -1
"""In place of an answer, as are the next three."""
NOTHING, PERSONAL, LOOK_AROUND = 0, 1, 2
"""There is no row, as for an illegal action; or the answer depends on the slots, or on who is where."""
FIRST_ROW = 3
NO_ONE = -2
"""For a fighter's `FOE` or a fight's `OPENER`; and for a gap, where all are in reach."""
PLAINLY, NO_MORE = -3, -4
"""The defence that lets through the least damage; and the end of a policy's ideas."""
CAUGHT = -5
"""In place of a defence: the exchange is what an area's rule does to one fighter."""
ADAPTS, LOOKED, BACKWARD, ENGAGED, ACTION_AT = 1, 2, 4, 8, 4
"""An exchange's action has these bits below it. The last two count once the loop has `LOOKED` around."""
INSISTED = 1 << 24
"""Added to an opening's defence, which is taken even if no menu offers it."""

# An exchange is looked up in a decision tree, as in `model.recall`. Each node of that is a row.
IS_FORK, MY_FIELDS, FOES_FIELDS = range(3)
ROW_ACTION, ROW_DEFENCE, MY_COST, FOES_COST, DANGER, ROW_RESULTS = range(1, 7)
BACKFIRES = -1
"""`DANGER` is an area that covers all that the exchange might; or this, if it might catch the actor."""
# Each result: these, and then a slot and a harm for each harm.
MY_EDIT, FOES_EDIT, MY_STEP, FOES_STEP, MY_POINTS, FOES_POINTS, MY_USE, FOES_USE, AREA, LANDING, HARMS = (
    range(11)
)
THE_TARGET, THE_ACTOR = -1, -2
# A result of upkeep: these, and then each harm.
NEW_VIEW, UPKEEP_STEP, UPKEEP_HARMS = range(3)
# An area. `ROLL` is a distribution, if there is one, and `EXPOSURES` a row with one for each slot.
RULE, ROLL, FIRST_METRE, LAST_METRE, FROM_ACTOR, EXPOSURES = range(6)
BY_PLACE, OTHERWISE = 1, 2
"""An exposure's bits: whether a place decides who is caught, and whether they are caught if it does not."""

HALF = 32
"""Some answers hold two numbers, one above this bit and one below. A harm's is a fork if it is odd: a node
and a distribution. Otherwise it is a leaf: a body and an upshot."""
LOW = (1 << HALF) - 1
STEP_ZERO = 1 << 20
"""Added to a step along the line, which may be backward."""

# What a logged fight notes: an event, a slot and four numbers. A decision also notes how the two stood.
TURN_ORDER, UPKEPT, DECIDED, SUFFERED, LEFT, ROLLED, WAS_CAUGHT = range(7)
LOG_WIDTH = 17


class Answers(NamedTuple):
    """All that the model has told the loop so far. The loop only reads it, so threads can share it."""

    keyed: Ints
    """A hash table: the hash of a question, and its answer."""
    rows: Ints
    views: Ints
    bodies: Ints


class Terms(NamedTuple):
    seed: int
    first: int
    """The side that acts first in the first round, or -1."""
    rolls_each_round: bool
    rerolls_ties: bool
    has_parting_attacks: bool
    has_copies: bool
    is_coarse: bool
    """Whether harms are suffered by the search's simpler rules, and not by the full ones."""
    halts: bool
    """Whether a fight stops once its log is full."""
    halts_at_exit: bool
    """Whether a fight stops at its first decision in a situation that the search has not opened."""
    guide: int
    """Which guide's values are followed, or 0."""
    longest_lull: int
    most_rounds: int
    most_moves: int


class Fights(NamedTuple):
    """Fights in progress. The first index of each array is the fight."""

    state: Ints
    fighters: Ints
    stack: Ints
    luck: NDArray[np.float64]
    """What the dice have given the first side, by the search's values. Its mean is nothing."""
    log: Ints
