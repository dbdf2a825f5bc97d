"""The strike-only duel, vectorised by hand with NumPy. Run: python simulate_numpy.py HP SP FIGHTS"""

import json
import sys
import time
from itertools import product

import numpy as np

BATCH = 100_000
"""Few enough fights to stay in the processor's cache."""
LEADS = 13 - 11, 12 - 12
"""Each side's attack less the other's Evasion."""


def first_mover_wins(full_hp: int, full_sp: int, fights: int) -> int:
    rng = np.random.default_rng(1)
    d10 = range(1, 11)
    checks = [face + {1: -extra, 10: extra}.get(face, 0) for face, extra in product(d10, d10)]
    # Every way for the dice to fall is listed, so that one index stands for a whole roll.
    contests = np.subtract.outer(checks, checks).astype(np.int8).ravel()
    damages = np.array([sum(faces) for faces in product(range(1, 7), repeat=3)], np.int8)
    serious_below = -(-full_hp // 2)

    def roll(ways: np.ndarray, count: int) -> np.ndarray:
        return ways.take(rng.integers(ways.size, size=count, dtype=np.uint16))

    def wounded(hp: np.ndarray) -> np.ndarray:
        return (hp < serious_below).view(np.int8)

    wins = 0
    for begun in range(0, fights, BATCH):
        hp, sp = (np.full((2, min(BATCH, fights - begun)), full, np.int16) for full in (full_hp, full_sp))
        while count := hp.shape[1]:
            for me in (0, 0, 1, 1):
                mine, theirs, armour = hp[me], hp[1 - me], sp[1 - me]
                landed = roll(contests, count) + LEADS[me] > 2 * (wounded(mine) - wounded(theirs))
                through = roll(damages, count) - ((armour + 1) >> 1)
                landed &= (through > 0) & (mine > 0)
                theirs -= through * landed
                armour -= landed & (armour > 0)
            wins += int(np.count_nonzero(hp[1] < 1))
            going_on = np.flatnonzero((hp[0] > 0) & (hp[1] > 0))
            hp, sp = hp.take(going_on, axis=1), sp.take(going_on, axis=1)
    return wins


if __name__ == "__main__":
    hp, sp, fights = map(int, sys.argv[1:])
    started = time.process_time()
    wins = first_mover_wins(hp, sp, fights)
    print(json.dumps({"value": wins / fights, "seconds": time.process_time() - started}))
