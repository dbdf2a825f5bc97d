"""Best play in a few sentences: the short list of rules that best matches the solved choices."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from passado.analysis.solver.graph import CHOOSES, SUFFERS, Kind
from passado.analysis.solver.positions import Pair
from passado.analysis.solver.solution import Solution
from passado.core.phrases import PASS, Phrase

_DECISIONS = 4000
"""How many decisions of best play are watched."""
_LONGEST_FIGHT = 2000
_MOST_RULES = 4
_WORTH_SAYING = 0.04
"""The share of a fighter's decisions that a rule must put right."""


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


def plans(solution: Solution) -> tuple[str, str]:
    """A's plan and B's."""
    explorer = solution.model.explorer
    decisions = Counter[Decision](), Counter[Decision]()
    defences = Counter[Phrase](), Counter[Phrase]()
    facts = cache(lambda side, view, body, mine: tuple(_facts(solution, side, view, body, mine)))
    plain = all(len(position.moves) < 3 for position in explorer.positions.values())
    for (node, pair), count in _watch(solution, _DECISIONS // 10 if plain else _DECISIONS).items():
        views, _, side, moves = explorer.positions[node]
        move = moves[solution.choice(node, pair)]
        legal = tuple(move.action for move in moves)
        if legal != (PASS,):
            seen = (fact for s in (side, 1 - side) for fact in facts(s, views[s], pair[s], s == side))
            decisions[side][Decision(tuple(seen), legal, move.action)] += count
        if len(move.defences) > 1:
            defences[1 - side][move.defences[solution.choice(move.node, pair)]] += count
    a, b = (_sentences(decisions[side], defences[side]) for side in (0, 1))
    return a, b


def _watch(solution: Solution, wanted: int) -> Counter[tuple[int, Pair]]:
    """How often best play passes through each position, over some seeded fights."""
    explorer, dice = solution.model.explorer, random.Random(0)
    visits = Counter[tuple[int, Pair]]()
    seen = 0
    for _ in range(wanted):
        at, pair = solution.model.start, solution.start_pair
        for _ in range(_LONGEST_FIGHT):
            kind, _, targets, chances, harm, _ = explorer.nodes[at]
            if kind in CHOOSES:
                if at in explorer.positions:
                    visits[at, pair] += 1
                    seen += 1
                at = targets[solution.choice(at, pair)]
            elif kind in SUFFERS:
                side = SUFFERS.index(kind)
                fate, body = explorer.bodies[side].draw(pair[side], harm, dice.random())
                at, pair = targets[fate], (pair[0], body) if side else (body, pair[1])
            elif kind is Kind.CHANCE:
                at = dice.choices(targets, chances)[0]
            else:
                break
        if not 0 < seen < wanted:
            break
    return visits


def _facts(solution: Solution, side: int, view: int, body: int, mine: bool) -> Iterator[str]:
    explorer = solution.model.explorer
    me, hurt = explorer.views.listed[view], explorer.bodies[side].bodies[body]
    for condition in explorer.game.conditions(me, hurt):
        for part in condition.split(", "):
            yield f"when {part}" if mine else f"when {me.name} is {part}"
    health = explorer.game.gauges(me.sheet, hurt)[0]
    for share in (8, 4, 2):
        if health.left <= (level := health.most // share):
            yield f"{'when' if mine else f'when {me.name} is'} down to {level} {health.label}"


def _habits(decisions: Counter[Decision]) -> tuple[list[Habit], float]:
    """A decision list, grown by the insertion that puts the most decisions right, and the share that it gets."""
    candidates = dict.fromkeys(Habit(d.chosen) for d in decisions)
    candidates |= dict.fromkeys(Habit(d.chosen, fact) for d in decisions for fact in d.facts)
    listed = list(decisions.items())
    covers = {habit: [n for n, (d, _) in enumerate(listed) if habit.applies(d)] for habit in candidates}
    habits: list[Habit] = []
    right = 0
    while len(habits) < _MOST_RULES:
        fires = [next((n for n, h in enumerate(habits) if h.applies(d)), len(habits)) for d, _ in listed]
        was = [
            n < len(habits) and habits[n].action == d.chosen for n, (d, _) in zip(fires, listed, strict=True)
        ]
        best = None
        for habit, covered in covers.items():
            gains = [0] * (len(habits) + 1)
            for n in covered:
                decision, count = listed[n]
                gains[fires[n]] += count * ((habit.action == decision.chosen) - was[n])
            for place in reversed(range(len(gains))):
                # A rule with a condition has to earn its extra words.
                merit = sum(gains[place:]) - bool(habit.fact) * _WORTH_SAYING * decisions.total() / 2
                if best is None or merit > best[0]:
                    best = merit, sum(gains[place:]), place, habit
        if best is None or best[1] < _WORTH_SAYING * decisions.total():
            break
        right += best[1]
        habits.insert(*best[2:])
    return habits, right / decisions.total()


def _sentences(decisions: Counter[Decision], defences: Counter[Phrase]) -> str:
    sentences = []
    if decisions:
        habits, share = _habits(decisions)
        sentences.append("; ".join(_clause(habit, n, len(habits)) for n, habit in enumerate(habits)))
        if share < 0.95:
            sentences.append(f"best play does this about {round(share * 10)} times in 10")
    if defences:
        (usual, count), *others = defences.most_common()
        sometimes = [str(d) for d, n in others if n >= _WORTH_SAYING * defences.total()]
        sentences.append(
            f"defend with {usual}" + (f", sometimes {' or '.join(sometimes)}" if sometimes else "")
        )
    return " ".join(f"{s[0].upper()}{s[1:]}." for s in sentences) or "There is nothing to decide."


def _clause(habit: Habit, place: int, habits: int) -> str:
    if habit.fact:
        return f"{habit.fact}, {habit.action}"
    if habits == 1:
        return f"{habit.action}, again and again"
    return f"otherwise {habit.action}" if place == habits - 1 else f"{habit.action} whenever possible"
