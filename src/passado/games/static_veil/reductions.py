"""What no figure weighs."""

from collections.abc import Iterator

from passado.core import line
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.spec import VeilFighter


def assumptions(rules: Rules, *fighters: VeilFighter) -> Iterator[str]:
    if rules.complications:
        yield "whatever the GM makes of a Complication"
    if all(spec.state.footing for spec in fighters):
        yield from (
            *line.assumptions(rules.retreats),
            "leaving melee, at the price of an Attack of Opportunity",
        )
    yield from (f"{spec.name} ever ceasing to be Defenseless" for spec in fighters if spec.state.defenseless)
