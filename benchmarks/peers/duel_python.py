"""The strike-only duel as a dynamic program written by hand for these two fighters. Arguments: HP SP"""

import json
import sys
import time
from collections import Counter
from functools import cache
from itertools import product

HP, SP = map(int, sys.argv[1:])
FIRST_EDGE, SECOND_EDGE = 2, 0


def swing(first: int, extra: int) -> int:
    return {10: first + extra, 1: first - extra}.get(first, first)


def wound(hp: int) -> int:
    return 2 if 2 * hp < HP else 0


@cache
def hit_chance(edge: int) -> float:
    rolls = Counter(swing(*faces) for faces in product(range(1, 11), repeat=2))
    return (
        sum(rolls[mine] * rolls[yours] for mine, yours in product(rolls, rolls) if mine + edge > yours) / 1e4
    )


@cache
def damage_dice() -> Counter[int]:
    return Counter(sum(faces) for faces in product(range(1, 7), repeat=3))


@cache
def struck(hp: int, sp: int, edge: int) -> tuple[float, float, list[tuple[float, int, int]]]:
    """The chance that one blow changes nothing, that it fells, and each other result."""
    hit, stopped = hit_chance(edge + wound(hp)), (sp + 1) // 2
    through = {total - stopped: hit * ways / 216 for total, ways in damage_dice().items() if total > stopped}
    hurts = [(chance, hp - lost, max(sp - 1, 0)) for lost, chance in through.items() if lost < hp]
    return 1 - sum(through.values()), sum(chance for lost, chance in through.items() if lost >= hp), hurts


@cache
def first_wins(hp1: int, sp1: int, hp2: int, sp2: int) -> tuple[float, float, float, float]:
    """Before each of the round's four blows. A round in which nothing changes is a geometric series."""
    idle1, fells, hurts2 = struck(hp2, sp2, FIRST_EDGE - wound(hp1))
    idle2, _, hurts1 = struck(hp1, sp1, SECOND_EDGE - wound(hp2))
    one = two = fells
    three = four = 0.0
    for chance, hp, sp in hurts2:
        later = first_wins(hp1, sp1, hp, sp)
        one += chance * later[1]
        two += chance * later[2]
    for chance, hp, sp in hurts1:
        later = first_wins(hp, sp, hp2, sp2)
        three += chance * later[3]
        four += chance * later[0]
    one = (one + idle1 * (two + idle1 * (three + idle2 * four))) / (1 - (idle1 * idle2) ** 2)
    four += idle2 * one
    three += idle2 * four
    return one, two + idle1 * three, three, four


started = time.process_time()
value = first_wins(HP, SP, HP, SP)[0]
print(json.dumps({"value": value, "seconds": time.process_time() - started}))
