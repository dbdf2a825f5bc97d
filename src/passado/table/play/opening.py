"""The start of a fight: who is there, any ambush, points spent on initiative, and the first order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from passado.core.clock import Clock
from passado.core.errors import BadInput, IllegalAction
from passado.core.input.spelling import find
from passado.core.notes import Modifier
from passado.core.rulebook import TURNS
from passado.core.state import Standing
from passado.table.dice.rolling import TableRoller
from passado.table.play import roster
from passado.table.play.narration import asides, sentences, whose_turn
from passado.table.play.step import Step
from passado.table.position.state import FightState

Bonuses = Mapping[str, tuple[Modifier, ...]]


def assemble(position: FightState, entrants: Sequence[roster.Entrant], hold: str | None) -> Step:
    roster.seat(position, entrants)
    if hold is not None:
        holder, *_ = _side_or_fighter(position, hold)
        if len(held := position.opponents(holder)) != 1 or len(position.members) != 2:
            raise BadInput("is for two fighters; among more, give the hold in the holder's [state]", "hold")
        position.hold(holder, held[0])
    position.clock = Clock(tuple(position.members))
    return Step("new", "new", whose_turn(position) or "There is no turn order: anyone may act, by name.")


def begin(
    position: FightState,
    dice: TableRoller,
    first: str = "roll",
    ambush: str | None = None,
    alert: bool = False,
    spend: Mapping[str, int] | None = None,
) -> Step:
    if position.unordered:
        raise IllegalAction("this fight has no turn order", TURNS.id)
    if position.round:
        raise IllegalAction("initiative has been rolled already", TURNS.id)
    rolls = bool(find(first, ["roll"]))
    if ambush is not None and not rolls:
        raise BadInput("settles who goes first, so leave first out", "ambush")
    dice.about = "Initiative"
    bonuses = {
        position.named(name): position.spend(position.named(name), n) for name, n in (spend or {}).items()
    }
    surprise = ""
    if ambush is not None:
        surprise = _spring(position, dice, _side_or_fighter(position, ambush), alert, bonuses)
    else:
        leaders = list(position.members) if rolls else _side_or_fighter(position, first)
        _put_first(position, dice, leaders, bonuses, rolls)
    if unrolled := bonuses.keys() - position.initiative.keys():
        raise BadInput(f"{min(unrolled)} does not roll initiative here", "spend")
    position.advance(dice)
    line, turn = sentences(surprise, f"The order is {', '.join(position.clock.order)}."), whose_turn(position)
    step = Step("next", "begin", line, line).with_asides(asides(position))
    return replace(step, verdict=sentences(step.verdict, turn), told=sentences(step.told, turn))


def _side_or_fighter(position: FightState, typed: str) -> list[str]:
    side = find(typed, position.sides)
    return position.sides[side] if side else [position.named(typed)]


def _put_first(
    position: FightState, dice: TableRoller, leaders: Sequence[str], bonuses: Bonuses, rolls: bool = False
) -> None:
    """Initiative is rolled only among the leaders and among the rest, and so not at all in a duel."""
    order: list[str] = []
    dice.heading("Round 1")
    for group in leaders, [name for name in position.members if name not in leaders]:
        order += position.roll_initiative(dice, group, bonuses) if len(group) > (not rolls) else group
    position.start_round(order)


def _spring(
    position: FightState, dice: TableRoller, ambushers: Sequence[str], alert: bool, bonuses: Bonuses
) -> str:
    """If nobody notices, the ambushers have a turn each as a round of their own.

    Otherwise all roll initiative, the ambushed at a penalty, and the surprised lose their first turn.
    """
    able = [name for name in position.opponents(ambushers[0]) if position.standing(name) < Standing.OUT]
    dice.heading("Surprise")
    hidden, watching = ([position.views[name] for name in names] for names in (ambushers, able))
    surprised, penalty = position.game.ambush(dice, hidden, watching, alert)
    for name, stance in surprised.items():
        position.take_stance(name, stance)
    if len(surprised) == len(able):
        _put_first(position, dice, ambushers, bonuses)
        first, later = [name for name in position.clock.order if name in (*ambushers, *able)], []
    else:
        penalised = {name: (*bonuses.get(name, ()), penalty) for name in able}
        _put_first(position, dice, list(position.members), {**bonuses, **penalised}, rolls=True)
        everyone = len(position.members)
        first, later = list(position.clock.turns[:everyone]), list(position.clock.turns[everyone:])
    # Surprise ends with the turn that it costs, so that turn comes after the others'.
    position.clock = position.clock._replace(turns=(*sorted(first, key=surprised.__contains__), *later))
    if not surprised:
        return "Nobody is surprised."
    return f"{', '.join(surprised)} {'are' if len(surprised) > 1 else 'is'} surprised."
