"""The strike-only duel in icepool, by memoised recursion with idle rounds rerolled. Arguments: HP SP"""

import json
import sys
import time
from functools import cache

from icepool import Die, Reroll, d

HP, SP = map(int, sys.argv[1:])
DOWN = (0, 0)
Body = tuple[int, int]


def wound(body: Body) -> int:
    return 2 if 2 * body[0] < HP else 0


@cache
def lands(lead: int) -> Die:
    roll = d(10).map({10: 10 + d(10), 1: 1 - d(10)})
    return (roll + lead > roll).simplify()


@cache
def after_blow(body: Body, edge: int) -> Die:
    hp, sp = body
    through = lands(edge + wound(body)).if_else(3 @ d(6) - (sp + 1) // 2, 0)
    return through.map(lambda lost: body if lost < 1 else (hp - lost, max(sp - 1, 0)) if lost < hp else DOWN)


@cache
def after_turn(body: Body, edge: int) -> Die:
    return after_blow(body, edge).map(lambda hurt: after_blow(hurt, edge), star=False).simplify()


@cache
def first_wins(first: Body, second: Body) -> Die | bool:
    """At the start of a round."""
    if first == DOWN:
        return False
    on_second, on_first = after_turn(second, 2 - wound(first)), after_turn(first, -wound(second))
    idle, both_idle = (
        on_second.probability(second),
        on_second.probability(second) * on_first.probability(first),
    )
    scores = (1 - idle) / (1 - both_idle)
    if_scores = on_second.map(lambda b: Reroll if b == second else answered(first, b), star=False)
    if_idle = on_first.map(lambda a: Reroll if a == first else first_wins(a, second), star=False)
    return Die(
        [if_scores, if_idle], times=[scores.numerator, scores.denominator - scores.numerator]
    ).simplify()


@cache
def answered(first: Body, second: Body) -> Die | bool:
    """At the start of the second fighter's turn."""
    if second == DOWN:
        return True
    return after_turn(first, -wound(second)).map(lambda a: first_wins(a, second), star=False).simplify()


sys.setrecursionlimit(100_000)
started = time.process_time()
value = float(first_wins((HP, SP), (HP, SP)).probability(True))
print(json.dumps({"value": value, "seconds": time.process_time() - started}))
