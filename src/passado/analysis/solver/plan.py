"""Best play in a few sentences, from watching it played."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from passado.analysis.solver.graph import CHOOSES, SUFFERS, Kind
from passado.analysis.solver.habits import WORTH_SAYING, Decision, Habit, learn, occasion
from passado.analysis.solver.positions import Explorer, Pair
from passado.analysis.solver.solution import Solution
from passado.core.phrases import PASS, Phrase

_WATCHED, _WATCHED_IF_PLAIN = 5000, 100
"""How many decisions are watched; fewer if the choice is only ever between one thing and nothing."""
_LONGEST_FIGHT = 2000

Visit = tuple[int, Pair]


@dataclass
class _Record:
    """What one fighter was seen to do."""

    openings: Counter[Phrase] = field(default_factory=Counter)
    decisions: Counter[Decision] = field(default_factory=Counter)
    defences: Counter[Phrase] = field(default_factory=Counter)


def plans(solution: Solution) -> list[str]:
    """A's plan and B's. Phrases are in backticks."""
    explorer = solution.model.explorer
    plain = all(len(p.moves) < 3 and len(p.moves[-1].defences) < 2 for p in explorer.positions.values())
    records = _Record(), _Record()
    facts = cache(lambda *whose: tuple(_facts(explorer, *whose)))
    for fight in _fights(solution, _WATCHED_IF_PLAIN if plain else _WATCHED):
        opened, last_action = set(), PASS
        for node, pair in fight:
            facing, _, side, moves = explorer.positions[node]
            foe, move = 1 - side, moves[solution.choice(node, pair)]
            if len(move.defences) > 1:
                records[foe].defences[move.defences[solution.choice(move.node, pair)]] += 1
            # A second blow is no news, nor is passing with the leftovers of a turn.
            mid_turn = side in opened and not explorer.nodes[node].rounds
            old_news, last_action = mid_turn and move.action in (last_action, PASS), move.action
            if old_news or (len(moves) == 1 and move.action is PASS):
                continue
            if side not in opened:
                opened.add(side)
                records[side].openings[move.action] += 1
            seen = facts(side, facing[side], pair[side], True) + facts(foe, facing[foe], pair[foe], False)
            records[side].decisions[Decision(seen, tuple(m.action for m in moves), move.action)] += 1
    return [
        " ".join(f"{s[0].upper()}{s[1:]}." for s in _sentences(record)) or "There is nothing to decide."
        for record in records
    ]


def _fights(solution: Solution, wanted: int) -> Iterator[list[Visit]]:
    """Seeded fights of best play, each as the positions that it passes through."""
    explorer, dice = solution.model.explorer, random.Random(0)
    while wanted > 0:
        at, pair, visits = solution.model.start, solution.start_pair, []
        for _ in range(_LONGEST_FIGHT):
            kind, _, targets, chances, harm, _ = explorer.nodes[at]
            if kind in CHOOSES:
                if at in explorer.positions:
                    visits.append((at, pair))
                at = targets[solution.choice(at, pair)]
            elif kind in SUFFERS:
                side = SUFFERS.index(kind)
                fate, body = explorer.bodies[side].draw(pair[side], harm, dice.random())
                at, pair = targets[fate], (pair[0], body) if side else (body, pair[1])
            elif kind is Kind.CHANCE:
                at = dice.choices(targets, chances)[0]
            else:
                break
        wanted -= len(visits) + 1
        yield visits


def _facts(explorer: Explorer, side: int, view: int, body: int, mine: bool) -> Iterator[str]:
    """What anyone could say of a fighter, in words that can follow "when"."""
    me, hurt = explorer.views.listed[view], explorer.bodies[side].bodies[body]
    subject = "" if mine else f"{me.name} is "
    for condition in explorer.game.conditions(me, hurt):
        if ":" not in condition and not condition[:1].isdigit():
            state, _, detail = condition.partition(", ")
            yield subject + state
            if detail:
                yield f"{subject}{state} ({detail})"
    health = explorer.game.gauges(me.sheet, hurt)[0]
    for share in (2, 4, 8):
        if health.left <= health.most // share:
            yield f"{subject}down to {health.most // share} {health.label}"


def _sentences(record: _Record) -> Iterator[str]:
    if record.decisions:
        opening = record.openings.most_common(1)[0][0]
        habits, share = learn(record.decisions)
        if habits == [Habit(opening)]:
            yield f"keep to `{opening}`"
        else:
            yield f"open with `{opening}`"
            yield from _exceptions(habits, opening, record.decisions)
        if share < 0.95:
            yield f"that is best about {round(share * 10)} times in 10"
    if defences := record.defences:
        least = WORTH_SAYING * defences.total()
        usual, *others = (f"`{defence}`" for defence, count in defences.most_common() if count >= least)
        yield f"defend with {usual}" + (f", sometimes {' or '.join(others)}" if others else "")


def _exceptions(habits: list[Habit], opening: Phrase, decisions: Counter[Decision]) -> Iterator[str]:
    """As people give a plan: each exception overrules those before it, and the usual thing comes last."""
    plain = [habit for habit in habits if not habit.fact]
    usual = Habit(opening) if Habit(opening) in plain else plain[-1] if plain else None
    fallbacks: list[str] = []
    for place, habit in reversed(list(enumerate(habits))):
        if habit == usual:
            continue
        before = habits[:place]
        overruling = [other for other in before if other != usual]
        among = Counter({d: n for d, n in decisions.items() if not any(h.applies(d) for h in overruling)})
        fact = habit.fact or occasion(habit, before, among)
        if usual and habit.action == usual.action:
            yield f"but when {fact}, keep to `{usual.action}`"
        elif usual in before and (habit.fact or not fact):
            fallbacks.insert(0, f"`{habit.action}`" + (f" when {fact}" if fact else ""))
        else:
            yield f"when {fact}, `{habit.action}`" if fact else f"take any chance to `{habit.action}`"
    if usual:
        failing = f"; when that is not possible, {', or else '.join(fallbacks)}" if fallbacks else ""
        yield f"otherwise `{usual.action}`{' again' * (usual.action == opening)}{failing}"
