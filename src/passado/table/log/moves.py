"""Every kind of step, as a function of plain data, so that one which has to wait can be saved."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from inspect import signature
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError

from passado.core.errors import BadInput
from passado.core.fighter import Fighter
from passado.table.dice.pending import Request
from passado.table.dice.rolling import TableRoller
from passado.table.gm import rulings
from passado.table.log import phrases
from passado.table.play import actions, opening, roster
from passado.table.play.step import Step
from passado.table.play.toggles import Toggles
from passado.table.position.state import FightState


def of(request: Request) -> Callable[[FightState, TableRoller], Step]:
    move = partial(MOVES[request.move], **request.given)

    def automatic(position: FightState, dice: TableRoller) -> Step:
        """A defence that comes with a tactic's action is a tactic's pick too."""
        step = move(position, dice)
        if step.do == actions.STEPS_IN:
            return step
        return replace(step, automatic=True, unasked=step.unasked or bool(request.given.get("defend")))

    return automatic if request.then else move


def check(request: Request) -> None:
    """Refuse one from a file unless its move takes just such arguments."""
    try:
        move = MOVES[request.move]
        signature(move).bind(None, None, **request.given)
        for name, value in request.given.items():
            TypeAdapter(get_type_hints(move)[name]).validate_python(value, strict=True)
    except (KeyError, TypeError, ValidationError):
        raise BadInput("is no step that a fight can take", "pending.request") from None


def _do(
    position: FightState,
    dice: TableRoller,
    phrase: str,
    defend: str | None = None,
    target: str | None = None,
    by: str | None = None,
    ask_defence: bool = False,
    then_next: bool = False,
    may_move: bool = False,
    toggles: Toggles | None = None,
    unless: Sequence[str] = (),
) -> Step:
    """`unless` names those who are first asked whether to step in with a held action."""
    if interruption := actions.interruption(position, dice, unless):
        return interruption
    read, was_undecided = phrases.read(position.game, phrase, target=target, by=by), not position.winner
    step = phrases.perform(position, dice, read, defend, ask_defence, toggles or {})
    # A step that may stop to ask someone never runs on past the blow that wins the fight.
    if not then_next or (dice.stops and was_undecided and position.winner):
        return step
    return roster.next_if_spent(position, dice, step, may_move)


def _next(position: FightState, dice: TableRoller, unless: Sequence[str] = ()) -> Step:
    return actions.interruption(position, dice, unless) or roster.next_turn(position, dice)


def _gm(position: FightState, dice: TableRoller, phrase: str, targets: Sequence[str]) -> Step:
    return rulings.overrule(position, dice, phrases.read_ruling(phrase, None), targets)


def _add(
    position: FightState,
    dice: TableRoller,
    fighters: Sequence[Mapping[str, Any]],
    side: str | None,
    origins: Sequence[str] = (),
) -> Step:
    foes = (side for side in position.sides if side not in position.players)
    read = [Fighter.from_dict(fields) for fields in fighters]
    return roster.add(
        position, dice, read, next(foes, "foes") if side is None else side, origins or [""] * len(read)
    )


MOVES: dict[str, Callable[..., Step]] = {
    "begin": opening.begin,
    "do": _do,
    "next": _next,
    "gm": _gm,
    "players": rulings.name_players,
    "add": _add,
    "duplicate": roster.duplicate,
    "remove": roster.remove,
}
