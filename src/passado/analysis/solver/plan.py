"""Best play in a few sentences: the short list of habits that best matches the solved choices."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from passado.analysis.solver.graph import CHOOSES, SUFFERS, Kind
from passado.analysis.solver.positions import Explorer, Pair
from passado.analysis.solver.solution import Solution
from passado.core.phrases import PASS, Phrase

_WATCHED, _WATCHED_IF_PLAIN = 4000, 100
"""How many decisions of best play are watched; fewer if there is never more to do than one thing or nothing."""
_LONGEST_FIGHT = 2000
_MOST_HABITS = 4
_WORTH_SAYING = 0.03
"""The share of a fighter's decisions that a habit must put right."""

Visit = tuple[int, Pair]


class Decision(NamedTuple):
    facts: tuple[str, ...]
    legal: tuple[Phrase, ...]
    chosen: Phrase


class Habit(NamedTuple):
    """Do this whenever it is legal and the fact, if there is one, holds."""

    action: Phrase
    fact: str = ""

    def applies(self, decision: Decision) -> bool:
        return self.action in decision.legal and (not self.fact or self.fact in decision.facts)


def plans(solution: Solution) -> list[str]:
    """A's plan and B's."""
    explorer = solution.model.explorer
    plain = all(len(p.moves) < 3 and len(p.moves[-1].defences) < 2 for p in explorer.positions.values())
    openings, defences = ([Counter[Phrase](), Counter[Phrase]()] for _ in range(2))
    decisions = Counter[Decision](), Counter[Decision]()
    facts = cache(lambda *whose: tuple(_facts(explorer, *whose)))
    for fight in _fights(solution, _WATCHED_IF_PLAIN if plain else _WATCHED):
        opened = set()
        for node, pair in fight:
            facing, _, side, moves = explorer.positions[node]
            move = moves[solution.choice(node, pair)]
            if len(move.defences) > 1:
                defences[1 - side][move.defences[solution.choice(move.node, pair)]] += 1
            if len(moves) == 1 and move.action is PASS:
                continue
            if side not in opened:
                opened.add(side)
                openings[side][move.action] += 1
            seen = facts(0, facing[0], pair[0]) + facts(1, facing[1], pair[1])
            decisions[side][Decision(seen, tuple(move.action for move in moves), move.action)] += 1
    return [_in_words(*watched) for watched in zip(openings, decisions, defences, strict=True)]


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


def _facts(explorer: Explorer, side: int, view: int, body: int) -> Iterator[str]:
    """What anyone could say of a fighter, in words that can follow "with"."""
    me, hurt = explorer.views.listed[view], explorer.bodies[side].bodies[body]
    for condition in explorer.game.conditions(me, hurt):
        if ":" not in condition and not condition[:1].isdigit():
            yield from dict.fromkeys(f"{me.name} {part}" for part in (condition.partition(",")[0], condition))
    health = explorer.game.gauges(me.sheet, hurt)[0]
    for share in (2, 4, 8):
        if health.left <= health.most // share:
            yield f"{me.name} down to {health.most // share} {health.label}"


def _habits(decisions: Counter[Decision]) -> tuple[list[Habit], float]:
    """A decision list, grown by the insertion that puts most decisions right, and the share that it gets right."""
    candidates = dict.fromkeys(Habit(d.chosen, fact) for d in decisions for fact in ("", *d.facts))
    covers = {habit: [d for d in decisions if habit.applies(d)] for habit in candidates}
    least = _WORTH_SAYING * decisions.total()
    habits: list[Habit] = []
    right = 0
    while len(habits) < _MOST_HABITS:
        fires = {d: next((n for n, h in enumerate(habits) if h.applies(d)), len(habits)) for d in decisions}
        insertions = []
        for habit, covered in covers.items():
            gains = [0] * (len(habits) + 1)
            for decision in covered:
                place = fires[decision]
                was_right = place < len(habits) and habits[place].action == decision.chosen
                gains[place] += decisions[decision] * ((habit.action == decision.chosen) - was_right)
            for later, gain in enumerate(accumulate(reversed(gains))):
                # A condition has to earn its extra words.
                insertions.append((gain - bool(habit.fact) * least / 2, gain, len(habits) - later, habit))
        _, gain, place, habit = max(insertions, key=lambda insertion: insertion[0])
        if habits and gain < least:
            break
        right += gain
        habits.insert(place, habit)
    return habits, right / decisions.total()


def _in_words(openings: Counter[Phrase], decisions: Counter[Decision], defences: Counter[Phrase]) -> str:
    sentences = []
    if decisions:
        opening = openings.most_common(1)[0][0]
        habits, share = _habits(decisions)
        if habits == [Habit(opening)]:
            sentences.append(f"{opening}, again and again")
        else:
            clauses = [_clause(habit, habit is habits[-1], len(habits) > 1) for habit in habits]
            sentences += [
                f"open with {opening}",
                f"then {'; '.join(clauses)}".replace("then with", "then, with", 1),
            ]
        if share < 0.95:
            sentences.append(f"that is the best choice about {round(share * 10)} times in 10")
    if defences:
        usual, *others = (str(d) for d, n in defences.most_common() if n >= _WORTH_SAYING * defences.total())
        sentences.append(f"defend with {usual}" + (f", sometimes {' or '.join(others)}" if others else ""))
    return " ".join(f"{s[0].upper()}{s[1:]}." for s in sentences) or "There is nothing to decide."


def _clause(habit: Habit, last: bool, others: bool) -> str:
    if habit.fact:
        return f"with {habit.fact}, {habit.action}"
    return f"otherwise {habit.action}" if last and others else f"{habit.action} whenever possible"
