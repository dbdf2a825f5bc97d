"""Whether advice agrees with itself, on seeded encounters.

python benchmarks/advice.py [FIRST_SEED] [ENCOUNTERS]
"""

import os
import sys
import tempfile
from math import hypot, sqrt
from statistics import mean, stdev

from characters import encounter

from passado import Fight
from passado.engine.workers import collect_seldom

OUTCOMES = 16
"""Of the advised move, each on other dice. Those that come to the same position are advised on once."""


def to_a_players_turn(fight: Fight, round_number: int) -> bool:
    while not (board := fight.show()).winner:
        position = fight.position()
        if board.round >= round_number and position.acting and position.is_player(position.acting):
            return True
        fight.auto()
    return False


def crews_chance(fight: Fight) -> float:
    """By the next advice, whoever it is for."""
    if winner := fight.show().winner:
        return float(winner == "crew")
    advice = fight.advise()
    best = advice.options[0]
    return best.win if fight.position().is_player(advice.fighter) else best.lose


def agreement(seed: int) -> tuple[float, float] | None:
    """How far the figures that follow the advised move are above its own, and the margin of that."""
    fight = Fight.new(encounter(seed), seed=seed)
    if not to_a_players_turn(fight, 1 + seed % 2):
        return None
    advice, following = fight.advise(), []
    best = advice.options[0]
    for dice in range(OUTCOMES):
        if best.do == "pass":
            fight.next(seed=dice)
        else:
            fight.do(best.do, best.defend, target=best.target, then_next=True, may_move=True, seed=dice)
        following.append(crews_chance(fight))
        fight.undo()
    # The figures that follow all meet the same dice, so their mean has the margin of one of them.
    margin = hypot(2 * stdev(following) / sqrt(OUTCOMES), best.margin * sqrt(2))
    gap = mean(following) - best.win
    print(f"{seed:4} {best.do:44} {best.win:6.1%}, then {gap * 100:+5.1f} ±{margin * 100:.1f}", flush=True)
    return gap, margin


def main(first: int = 100, count: int = 10) -> None:
    found = [pair for pair in map(agreement, range(first, first + count)) if pair]
    gaps, margins = zip(*found, strict=True)
    overall = f"{mean(gaps) * 100:+.1f} ±{hypot(*margins) / len(found) * 100:.1f}"
    print(f"What follows is {overall} points from the advice on average.")
    print(f"{sum(abs(gap) > margin for gap, margin in found)} of {len(found)} are outside their margins.")


if __name__ == "__main__":
    collect_seldom()
    with tempfile.TemporaryDirectory() as home:
        os.environ["PASSADO_HOME"] = home
        main(*map(int, sys.argv[1:]))
