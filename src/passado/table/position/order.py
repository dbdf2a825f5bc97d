"""Changes to the order of turns in the middle of a round."""

from collections import Counter
from collections.abc import Iterable, Mapping

from passado.core.dice import Dice
from passado.core.errors import IllegalAction
from passado.core.rulebook import TURNS
from passado.core.state import AnyView, Standing
from passado.table.position.state import FightState

_MOST_ROUNDS_SAT_OUT = 10


def join(position: FightState, name: str, score: int) -> None:
    """A newcomer acts this round if their place is still to come."""
    _take_place(position, name, score)
    now = _places(position)[position.clock.at] if position.turn else None
    phases = range(position.game.turns(position.views[name]))
    places = [(phase, position.clock.order.index(name)) for phase in phases]
    _take_turns(position, name, [place for place in places if now and place > now])


def reorder(position: FightState, name: str, score: int) -> None:
    """Give a new initiative. Nobody gains or loses a turn: those still to come this round move."""
    _take_place(position, name, score)
    clock = position.clock
    later = range(clock.at + 1, len(clock.turns))
    places = _places(position)
    others = (turn for at, turn in enumerate(clock.turns) if at <= clock.at or turn != name)
    position.clock = clock._replace(turns=tuple(others))
    _take_turns(position, name, [places[at] for at in later if clock.turns[at] == name])


def hand_turn_to(position: FightState, dice: Dice, name: str) -> None:
    """For a fight with no order. Once they have had all their turns of a round, the next round begins.

    Whoever has not acted by then loses their turn, but still makes their Death Save, or bleeds.
    """
    last_round = position.round + _MOST_ROUNDS_SAT_OUT
    while position.round <= last_round and position.standing(name) < Standing.OUT:
        clock = position.clock
        done, coming = clock.turns[: clock.at + 1], list(clock.turns[clock.at + 1 :])
        if name in coming:
            coming.insert(0, coming.pop(coming.index(name)))
        ahead = (name, *(other for other in clock.order if other != name))
        position.clock = clock._replace(order=ahead, turns=(*done, *coming))
        position.advance(dice)
        if position.acting == name:
            return
    raise IllegalAction(f"{name} cannot act", TURNS.id)


def follow_wounds(position: FightState, dice: Dice, before: Mapping[str, AnyView]) -> None:
    """Where wounds lower an initiative that has been rolled, move whoever has been hurt or healed since."""
    game = position.game
    for name, score in list(position.initiative.items()):
        was, now = before[name].form, position.views[name].form
        shift = game.initiative_shift(now) - game.initiative_shift(was)
        if shift and position.turn and max(game.standing(was), game.standing(now)) < Standing.OUT:
            reorder(position, name, score + shift)
            order = ", ".join(position.clock.order)
            dice.note(
                TURNS.id, "{}'s initiative {} -> {}; the order is {}.", name, score, score + shift, order
            )


def _take_place(position: FightState, name: str, score: int) -> None:
    """They go after anyone tied, unless the game gives them the tie.

    Someone who never rolled has no score to compare, and stays on the side of `name` that they were.
    """
    was = (*position.clock.order, name).index(name)
    order = [other for other in position.clock.order if other != name]
    scores, mine = position.initiative, (score, position.claim_to_ties(name))
    ahead = [
        at
        for at, other in enumerate(order)
        if ((scores[other], position.claim_to_ties(other)) >= mine if other in scores else at < was)
    ]
    order.insert(ahead[-1] + 1 if ahead else 0, name)
    position.initiative[name] = score
    position.clock = position.clock._replace(order=tuple(order))


def _places(position: FightState) -> list[tuple[int, int]]:
    """Each of this round's turns as its phase, and its fighter's rank."""
    rank = {name: at for at, name in enumerate(position.clock.order)}
    taken = Counter[str]()
    places = []
    for name in position.clock.turns:
        places.append((taken[name], rank[name]))
        taken[name] += 1
    return places


def _take_turns(position: FightState, name: str, places: Iterable[tuple[int, int]]) -> None:
    for place in places:
        clock, others = position.clock, _places(position)
        at = next((at for at in range(clock.at + 1, len(others)) if others[at] > place), len(others))
        position.clock = clock._replace(turns=(*clock.turns[:at], name, *clock.turns[at:]))
