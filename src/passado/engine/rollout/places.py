# mypy: ignore-errors
"""Who is where, in the compiled loop: gaps, and those who are in an area or in the way."""

from passado.engine.jit import helper, inlined
from passado.engine.rollout import layout as x


@inlined
def flags_of(known, fighters, slot):
    return known.views[fighters[slot, x.VIEW], x.FLAGS]


@inlined
def gap_between(known, fighters, me, foe):
    if flags_of(known, fighters, me) & flags_of(known, fighters, foe) & x.PLACED:
        return abs(fighters[me, x.PLACE] - fighters[foe, x.PLACE])
    return x.NO_ONE


@inlined
def toward(fighters, me, foe):
    """As `line.toward`."""
    here, there = fighters[me, x.PLACE], fighters[foe, x.PLACE]
    return 1 if here < there or here == there <= 0 else -1


@helper
def look_around(known, agents, fighters, me, foe):
    """Which way the target lies, and whether `Field.is_engaged`."""
    around = x.LOOKED | x.BACKWARD * (toward(fighters, me, foe) < 0)
    for other in range(len(fighters)):
        if other != foe and agents[other, x.SIDE] != agents[me, x.SIDE] and not fighters[other, x.GONE]:
            metres = known.views[fighters[other, x.VIEW], x.HINDERS]
            around |= x.ENGAGED * (0 <= gap_between(known, fighters, me, other) <= metres)
    return around


@helper
def endangers_friends(known, agents, fighters, row, me, foe):
    area = known.rows[row + x.DANGER]
    for slot in range(len(fighters) if area > 0 else 0):
        if agents[slot, x.SIDE] == agents[me, x.SIDE] and is_caught(known, fighters, area, me, foe, slot):
            return True
    return area == x.BACKFIRES


@helper
def is_caught(known, fighters, area, me, foe, slot):
    """As `Field.within`."""
    rows = known.rows
    if slot in (me, foe) or fighters[slot, x.GONE]:
        return False
    exposure = rows[rows[area + x.EXPOSURES] + slot]
    flags = flags_of(known, fighters, me) & flags_of(known, fighters, foe) & flags_of(known, fighters, slot)
    if not (exposure & x.BY_PLACE and flags & x.PLACED):
        return exposure >= x.OTHERWISE
    beyond = fighters[slot, x.PLACE] - fighters[me if rows[area + x.FROM_ACTOR] else foe, x.PLACE]
    return rows[area + x.FIRST_METRE] <= beyond * toward(fighters, me, foe) <= rows[area + x.LAST_METRE]
