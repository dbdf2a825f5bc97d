"""Telling a fight that can never end from one that is only slow."""

from collections.abc import Sequence

from passado.analysis.policy.orders import BEST
from passado.analysis.simulator.cast import Actor
from passado.analysis.simulator.poses import Body, Harm
from passado.analysis.simulator.tactics import Tactics


def deadlocked(tactics: Tactics, actors: Sequence[Actor]) -> bool:
    """Whether nothing that these fighters' tactics will try can ever hurt anyone."""
    present = [actor for actor in actors if not actor.gone]
    unlike = {(actor.side, actor.tactic, actor.pose, actor.body): actor for actor in present}.values()
    return not any(_may_hurt(tactics, me, foe) for me in unlike for foe in unlike if me.side != foe.side)


def _may_hurt(tactics: Tactics, me: Actor, foe: Actor) -> bool:
    if me.pose.out:
        return False
    if callable(me.tactic) or me.tactic == BEST:
        return True
    memory = me.pose.kind.memory
    reached = [me.facing(foe)]
    for mine, theirs in reached:
        move = tactics.fixed(me.tactic, mine, theirs) if mine.acts else None
        after = [(mine.rested, theirs.rested)]
        if move:
            results = memory.exchange(mine, theirs, move.action, move.defence).results
            bodies = {mine.view.name: me.body, theirs.view.name: foe.body}
            if any(n not in bodies or _tells(harm, bodies[n]) for r in results for n, harm in r.harms):
                return True
            after = [(result.me, result.foe) for result in results]
        reached += [poses for poses in dict.fromkeys(after) if poses not in reached]
    return False


def _tells(harm: Harm, body: Body) -> bool:
    return any(after is not body for after, _, _ in body.fates(harm))
