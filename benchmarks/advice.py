"""Whether advice agrees with itself, and whether a review's dice come to nothing, on seeded encounters.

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
"""Of the advised move, each on other dice."""
REVIEWS = 8


def margin_of(figures: list[float]) -> float:
    return 2 * stdev(figures) / sqrt(len(figures))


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
    gap, margin = mean(following) - best.win, hypot(margin_of(following), best.margin * sqrt(2))
    print(f"{seed:4} {best.do:44} {best.win:6.1%}, then {gap * 100:+5.1f} ±{margin * 100:.1f}", flush=True)
    return gap, margin


def luck(seed: int, dice: int) -> float:
    """Automatic turns spend no player's points, so the players are not playing their best."""
    fight = Fight.new(encounter(seed), seed=dice)
    while not fight.show().winner and fight.show().round < 30:
        fight.auto()
    return fight.review().luck["crew"]


def main(first: int = 100, count: int = 10) -> None:
    seeds = range(first, first + count)
    gaps = [found for found in map(agreement, seeds) if found]
    outside = sum(abs(gap) > margin for gap, margin in gaps)
    print(f"What follows is {mean(gap for gap, _ in gaps) * 100:+.1f} points from the advice on average.")
    print(f"{outside} of {len(gaps)} are outside their margins.", flush=True)
    lucks = [luck(seed, dice) for seed in seeds for dice in range(REVIEWS)]
    print(f"The dice's share of {len(lucks)} reviews: {mean(lucks) * 100:+.1f} ±{margin_of(lucks) * 100:.1f}")


if __name__ == "__main__":
    collect_seldom()
    with tempfile.TemporaryDirectory() as home:
        os.environ["PASSADO_HOME"] = home
        main(*map(int, sys.argv[1:]))
