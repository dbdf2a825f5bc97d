"""Who is in the fight and in what order: its start, the next turn, and fighters who join or leave."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from passado.core.clock import Clock, roll_initiative
from passado.core.dice import Dice
from passado.core.errors import BadInput, TooBig
from passado.core.fighter import Fighter, common_game, distinct_names, stem
from passado.core.input.spelling import find
from passado.core.state import Moment
from passado.files.limits import MOST_FIGHTERS
from passado.table.names import read_name
from passado.table.narration import harm_done, sentences, whose_turn
from passado.table.state import FightState
from passado.table.step import Step

_LONGEST_STEM = 96  # leaves room in a name for a namesake's number


def start(
    position: FightState, dice: Dice, sides: Mapping[str, Sequence[Fighter]], hold: str | None, first: str
) -> Step:
    _seat(position, [(side, fighter) for side, fighters in sides.items() for fighter in fighters])
    if hold is not None:
        holder, *_ = _side_or_fighter(position, hold)
        if len(held := position.opponents(holder)) != 1 or len(position.members) != 2:
            raise BadInput("is for two fighters; among more, give the hold in the holder's [state]", "hold")
        position.hold(holder, held[0])
    if not find(first, ["roll"]):
        _put_first(position, dice, _side_or_fighter(position, first))
    position.advance(dice)
    line = f"The order is {', '.join(position.clock.order)}."
    turn = whose_turn(position)
    return Step("new", "new", sentences(line, *harm_done(position), turn), sentences(line, turn))


def next_turn(position: FightState, dice: Dice) -> Step:
    actor, effects, waiting = position.turn, list(position.effects), dict(position.waiting)
    position.advance(dice)
    ended = [f"{e.name} ends for {e.on}." for e in effects if e not in position.effects]
    lapsed = [name for name, wait in waiting.items() if not wait.used and name not in position.waiting]
    lines = [*harm_done(position), *ended, *(f"{name}'s held action lapses." for name in lapsed)]
    return Step("next", "next", sentences(*lines, whose_turn(position)), whose_turn(position), actor)


def next_if_spent(position: FightState, dice: Dice, step: Step) -> Step:
    """An action's step, with the end of the turn too if it has left nothing of it."""
    name = position.turn
    if step.kind != "do" or name is None or name != step.actor:
        return step
    held = name in position.waiting and not position.waiting[name].used
    if position.acting and not held and not position.game.spent(position.views[name]):
        return step
    position.members = {other: position.member(other) for other in position.members}  # told of already
    turn = next_turn(position, dice)
    return replace(step, verdict=sentences(step.verdict, turn.verdict), told=sentences(step.told, turn.told))


def add(position: FightState, dice: Dice, fighters: Sequence[Fighter], side: str) -> Step:
    """A newcomer rolls initiative, goes after anyone tied, and acts this round if that place is to come."""
    common_game([position.fighter(next(iter(position.members))), *fighters])
    side = find(side, position.sides) or side
    names = _seat(position, [(side, fighter) for fighter in fighters])
    for name in names:
        view = position.views[name]
        _, scores = roll_initiative(dice, position.game, [view])
        _take_place(position, name, scores[name])
        now = _places(position)[position.clock.at] if position.turn else None
        places = [(phase, position.clock.order.index(name)) for phase in range(position.game.turns(view))]
        _take_turns(position, name, [place for place in places if now and place > now])
    verdict = (f"{name} joins {side}, on initiative {position.initiative[name]}." for name in names)
    told = (f"{name} joins the fight." for name in names)
    return Step("add", f"add {', '.join(names)}", sentences(*verdict), sentences(*told), target=names[0])


def duplicate(position: FightState, dice: Dice, typed: str) -> Step:
    name = position.named(typed)
    member = position.members[name]
    return add(position, dice, [member.sheet.fighter({}).changed({"name": stem(name) or name})], member.side)


def remove(position: FightState, dice: Dice, typed: str) -> Step:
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
    verdict = sentences(line, *harm_done(position), turn)
    return Step("remove", f"remove {name}", verdict, sentences(line, turn), target=name)


def reorder(position: FightState, name: str, score: int) -> None:
    """Give a new initiative. Nobody gains or loses a turn: those still to come this round move."""
    _take_place(position, name, score)
    clock = position.clock
    later = range(clock.at + 1, len(clock.turns))
    places = _places(position)
    others = (turn for at, turn in enumerate(clock.turns) if at <= clock.at or turn != name)
    position.clock = clock._replace(turns=tuple(others))
    _take_turns(position, name, [places[at] for at in later if clock.turns[at] == name])


def _seat(position: FightState, entrants: Sequence[tuple[str, Fighter]]) -> list[str]:
    if len(position.members) + len(entrants) > MOST_FIGHTERS:
        raise TooBig(f"a fight at the table is limited to {MOST_FIGHTERS} fighters")
    # With Ganger 1 and Ganger 2 here, the next is Ganger 3.
    taken = {*position.members, *filter(None, map(stem, position.members))}
    names = distinct_names((fighter.name[:_LONGEST_STEM].strip() for _, fighter in entrants), taken)
    for name, (side, fighter) in zip(names, entrants, strict=True):
        position.seat(name, read_name(side, "side"), fighter)
    position.settle_holds(names)
    return names


def _side_or_fighter(position: FightState, typed: str) -> list[str]:
    side = find(typed, position.sides)
    return position.sides[side] if side else [position.named(typed)]


def _put_first(position: FightState, dice: Dice, leaders: Sequence[str]) -> None:
    """Initiative is rolled only among the leaders and among the rest, and so not at all in a duel."""
    order: list[str] = []
    dice.heading("Round 1")
    for group in leaders, [name for name in position.members if name not in leaders]:
        if len(group) > 1:
            group, scores = roll_initiative(dice, position.game, [position.views[name] for name in group])
            position.initiative |= scores
        order += group
    position.start_round(order)


def _take_place(position: FightState, name: str, score: int) -> None:
    """Someone who never rolled has no score to compare, and stays on the side of `name` that they were."""
    was = (*position.clock.order, name).index(name)
    order = [other for other in position.clock.order if other != name]
    scores = position.initiative
    ahead = [
        at for at, other in enumerate(order) if (scores[other] >= score if other in scores else at < was)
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


def _strike_out(position: FightState, name: str) -> None:
    clock, had_turn = position.clock, position.turn == name
    # Effects that were to end at this fighter's turn end at the same point: the next one's.
    heir = next(iter(clock.order[clock.order.index(name) + 1 :]), None)
    kept = (effect for effect in position.effects if effect.on != name)
    position.effects = [e._replace(ends_at=heir) if e.ends_at == name else e for e in kept]
    for table in position.members, position.views, position.bodies, position.initiative, position.waiting:
        table.pop(name, None)
    if position.last_target == name:
        position.last_target = None
    order, turns = (tuple(other for other in names if other != name) for names in (clock.order, clock.turns))
    at = clock.at - clock.turns[: clock.at].count(name)
    if not had_turn:
        position.clock = Clock(order, turns, clock.moment, at)
    elif at < len(turns):
        position.clock = Clock(order, turns, Moment.TURN_START, at)
    else:
        position.clock = Clock(order, (), Moment.ROUND_END)
