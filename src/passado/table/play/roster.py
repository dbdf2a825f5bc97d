"""Who is in the fight: the next turn, and fighters who join or leave."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from passado.core.clock import Clock
from passado.core.errors import BadInput, TooBig
from passado.core.fighter import Fighter, common_game, distinct_names, stem
from passado.core.input.spelling import find
from passado.core.state import Moment
from passado.files.limits import MOST_FIGHTERS
from passado.table.dice.rolling import TableRoller
from passado.table.play.narration import asides, sentences, whose_turn
from passado.table.play.step import Step
from passado.table.position import order
from passado.table.position.names import read_name
from passado.table.position.state import FightState

_LONGEST_STEM = 96  # leaves room in a name for a namesake's number


class Entrant(NamedTuple):
    side: str
    fighter: Fighter
    origin: str


def next_turn(position: FightState, dice: TableRoller) -> Step:
    actor, effects, waiting = position.turn, list(position.effects), dict(position.waiting)
    dice.about = f"After {actor}'s turn" if actor else "Initiative"
    position.advance(dice)
    ended = [f"{e.name} ends for {e.on}." for e in effects if e not in position.effects]
    lapsed = [name for name, wait in waiting.items() if not wait.used and name not in position.waiting]
    lines = [*ended, *(f"{name}'s held action lapses." for name in lapsed), whose_turn(position)]
    step = Step("next", "next", "", "", actor).with_asides(asides(position))
    return replace(step, verdict=sentences(step.verdict, *lines), told=sentences(step.told, lines[-1]))


def next_if_spent(position: FightState, dice: TableRoller, step: Step, may_move: bool) -> Step:
    """An action's step, with the end of the turn too if it has left nothing of it."""
    name, game = position.turn, position.game
    if position.unordered or step.kind != "do" or name is None or name != step.actor:
        return step
    view, held = position.views[name], name in position.waiting and not position.waiting[name].used
    if position.acting and not held and (not game.spent(view) or (may_move and game.can_move(view))):
        return step
    if dice.puts_off(lambda rehearsal: position.copy().advance(rehearsal)):
        return step
    turn = next_turn(position, dice)
    return replace(
        step,
        verdict=sentences(step.verdict, turn.verdict),
        told=sentences(step.told, turn.told),
        asides=step.asides + turn.asides,
    )


def add(
    position: FightState, dice: TableRoller, fighters: Sequence[Fighter], side: str, origins: Sequence[str]
) -> Step:
    """A newcomer rolls initiative, unless nobody has yet."""
    common_game([position.fighter(next(iter(position.members))), *fighters])
    side = find(side, position.sides) or side
    names = seat(position, [Entrant(side, *pair) for pair in zip(fighters, origins, strict=True)])
    verdict = []
    for name in names:
        if position.round and not position.unordered:
            position.roll_initiative(dice, [name])
            order.join(position, name, position.initiative[name])
            verdict.append(f"{name} joins {side}, on initiative {position.initiative[name]}.")
        else:
            position.clock = position.clock._replace(order=(*position.clock.order, name))
            verdict.append(f"{name} joins {side}.")
    told = (f"{name} joins the fight." for name in names)
    return Step("add", f"add {', '.join(names)}", sentences(*verdict), sentences(*told), target=names[0])


def duplicate(position: FightState, dice: TableRoller, typed: str) -> Step:
    name = position.named(typed)
    member = position.members[name]
    copy = member.sheet.fighter({}).changed({"name": stem(name) or name})
    return add(position, dice, [copy], member.side, [member.origin])


def remove(position: FightState, dice: TableRoller, typed: str) -> Step:
    name = position.named(typed)
    if len(position.members) == 1:
        raise BadInput(f"{name} is the last fighter here, and a fight needs one")
    had_turn = position.turn == name
    position.withdraw(name)
    _strike_out(position, name)
    line = f"{name} leaves the fight."
    if had_turn:
        position.advance(dice)
    turn = whose_turn(position) if had_turn else ""
    step = Step("remove", f"remove {name}", line, line, target=name).with_asides(asides(position))
    return replace(step, verdict=sentences(step.verdict, turn), told=sentences(step.told, turn))


def seat(position: FightState, entrants: Sequence[Entrant]) -> list[str]:
    if len(position.members) + len(entrants) > MOST_FIGHTERS:
        raise TooBig(f"a fight at the table is limited to {MOST_FIGHTERS} fighters")
    # With Ganger 1 and Ganger 2 here, the next is Ganger 3.
    taken = {*position.members, *filter(None, map(stem, position.members))}
    names = distinct_names((fighter.name[:_LONGEST_STEM].strip() for _, fighter, _ in entrants), taken)
    for name, (side, fighter, origin) in zip(names, entrants, strict=True):
        position.seat(name, read_name(side, "side"), _placed(position, side, fighter), origin)
    position.settle_holds(names)
    return names


def _placed(position: FightState, side: str, fighter: Fighter) -> Fighter:
    """On a line, a newcomer with no place stands with the last of their side, or else of the fight."""
    others = position.sides.get(side) or list(position.members)
    footing = position.game.footing(position.views[others[-1]].stance) if others else None
    return fighter.placed(footing.place) if footing and fighter.place is None else fighter


def _strike_out(position: FightState, name: str) -> None:
    clock, had_turn = position.clock, position.turn == name
    # Effects that were to end at this fighter's turn end at the same point: the next one's.
    heir = next(iter(clock.order[clock.order.index(name) + 1 :]), None)
    kept = (effect for effect in position.effects if effect.on != name)
    position.effects = [replace(e, ends_at=heir) if e.ends_at == name else e for e in kept]
    for table in position.members, position.views, position.bodies, position.initiative, position.waiting:
        table.pop(name, None)
    if position.last_target == name:
        position.last_target = None
    rest, turns = (tuple(other for other in names if other != name) for names in (clock.order, clock.turns))
    at = clock.at - clock.turns[: clock.at].count(name)
    if not had_turn:
        position.clock = Clock(rest, turns, clock.moment, at)
    elif at < len(turns):
        position.clock = Clock(rest, turns, Moment.TURN_START, at)
    else:
        position.clock = Clock(rest, (), Moment.ROUND_END)
