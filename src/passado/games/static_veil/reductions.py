"""What a duel may ignore, and what it leaves out."""

from collections.abc import Iterator

from passado.core import line
from passado.games.static_veil.rules.turns import passes, refilled
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.spec import VeilFighter
from passado.games.static_veil.state import Stance, View


def essence(rules: Rules, me: View) -> Stance:
    """With one pass in a round, what a finished turn spent can never matter again."""
    between_turns = me.stance.spent_this_turn == 0 and not (
        line.moved(me.stance.footing) or me.stance.sprints
    )
    return refilled(me.stance) if between_turns and passes(rules, me.sheet) == 1 else me.stance


def assumptions(rules: Rules, *fighters: VeilFighter) -> Iterator[str]:
    if rules.complications:
        yield "whatever the GM makes of a Complication"
    if all(spec.state.footing for spec in fighters):
        yield from (
            *line.assumptions(rules.retreats),
            "leaving melee, at the price of an Attack of Opportunity",
        )
    yield from (f"{spec.name} ever ceasing to be Defenseless" for spec in fighters if spec.state.defenseless)
