"""Best play in a few sentences, from watching it played."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from passado.analysis.solver.graph import A_WINS, B_WINS, CHOOSES, SUFFERS, Kind
from passado.analysis.solver.habits import Decision
from passado.analysis.solver.positions import Explorer, Pair
from passado.analysis.solver.solution import Solution
from passado.analysis.solver.wording import Record, in_words
from passado.core.input.phrases import PASS, Phrase

_WATCHED, _WATCHED_IF_PLAIN = 5000, 100
"""How many decisions are watched; fewer if the choice is only ever between one thing and nothing."""
_LONGEST_FIGHT = 2000

Visit = tuple[int, Pair]


def plans(solution: Solution) -> list[str]:
    """A's plan and B's. Phrases are in backticks."""
    explorer = solution.model.explorer
    plain = all(len(p.moves) < 3 and len(p.moves[-1].defences) < 2 for p in explorer.positions.values())
    records = Record(), Record()
    facts = cache(lambda *whose: tuple(_facts(explorer, *whose)))
    for fight, end in _fights(solution, _WATCHED_IF_PLAIN if plain else _WATCHED):
        if end in (A_WINS, B_WINS):
            winner = int(end == B_WINS)
            records[winner].winning_lines[_line(solution, fight, winner)] += 1
        opened, last_action = set[int](), PASS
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
                (records[side].replies if opened else records[side].openings)[move.action] += 1
                opened.add(side)
            seen = facts(side, facing[side], pair[side], True) + facts(foe, facing[foe], pair[foe], False)
            records[side].decisions[Decision(seen, tuple(m.action for m in moves), move.action)] += 1
    return [in_words(record) for record in records]


def _line(solution: Solution, fight: list[Visit], side: int) -> tuple[Phrase, ...]:
    """A side's first actions, for as long as each sets up the next: a grab that holds, then a choke."""
    explorer = solution.model.explorer

    def conditions(node: int, body: int) -> Sequence[str]:
        me = explorer.views.listed[explorer.positions[node].facing[side]]
        return explorer.game.conditions(me, explorer.bodies[side].bodies[body])

    line: list[Phrase] = []
    achieved: Sequence[str] | None = None
    for (node, pair), (after, _) in pairwise([*fight, *fight[-1:]]):
        position = explorer.positions[node]
        action = position.moves[solution.choice(node, pair)].action
        if position.side != side or action is PASS:
            continue
        before = conditions(node, pair[side])
        if action not in line[-1:]:
            if line and (before != achieved or action in line):
                break
            line.append(action)
        achieved = now if (now := conditions(after, pair[side])) != before else None
    return tuple(line)


def _fights(solution: Solution, wanted: int) -> Iterator[tuple[list[Visit], int]]:
    """Seeded fights of best play, each as the positions that it visits and the node where it stops."""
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
        yield visits, at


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
