"""A step in a fight of 40 fighters, at its start and 5,000 steps in. Run: python benchmarks/fight.py"""

import json
import sys
import tempfile
import time
from itertools import cycle
from statistics import median

from passado import Fight

FIGHTERS = 40
STEPS = 5000
SAMPLES = 100
MOOK = {
    "game": "red",
    "dex": 6,
    "body": 6,
    "skills": {"melee_weapon": 4, "evasion": 4},
    "armor": {"body": 7},
    "weapons": [{"name": "machete", "class": "medium"}],
}


def new_fight(home: str) -> Fight:
    sides = {side: [MOOK | {"name": side, "count": FIGHTERS // 2}] for side in ("Red", "Blue")}
    return Fight.new({"sides": sides}, rules={"injuries": "off"}, seed=1, home=home)


def foe(fight: Fight) -> str:
    side, number = str(fight.show().turn).split()
    return f"{'Blue' if side == 'Red' else 'Red'} {number}"


def play_on(fight: Fight, steps: int) -> None:
    """Each turn has two blows, and the GM heals their target so that the fight never ends."""
    moves = cycle(("strike", "strike", "heal 40", "pass"))
    for _, move in zip(range(steps), moves, strict=False):
        fight.do(move, target=None if move == "pass" else foe(fight))


def one_step(fight: Fight) -> tuple[float, float]:
    """CPU and wall seconds for a blow that lands, saved. It is undone, so the next finds the same log."""
    target = foe(fight)
    cpu, wall = time.process_time(), time.perf_counter()
    fight.do("strike", target=target, dice=[9, 2, 5, 4])
    taken = time.process_time() - cpu, time.perf_counter() - wall
    fight.undo()
    return taken


def main() -> None:
    with tempfile.TemporaryDirectory() as short_home, tempfile.TemporaryDirectory() as long_home:
        fresh, long = new_fight(short_home), new_fight(long_home)
        play_on(long, STEPS)
        # Both blows meet the same armour, and follow a short entry: step 0, with 40 initiative rolls, is
        # slower to read, and would flatter the late step.
        for fight in fresh, long:
            fight.gm("set sp_body=default", target=foe(fight))
        # In turns, so that the machine's mood is the same for both.
        first, late = zip(*((one_step(fresh), one_step(long)) for _ in range(SAMPLES)), strict=True)
        ratios = []
        for kind, clock in (0, "CPU"), (1, "wall"):
            early_ms, late_ms = (
                1000 * median(sample[kind] for sample in samples) for samples in (first, late)
            )
            ratios.append(late_ms / early_ms)
            print(f"{clock:4}  first step {early_ms:.2f} ms, late step {late_ms:.2f} ms: x{ratios[-1]:.2f}")
        began = time.process_time()
        exported = long.export()
        Fight.restore(exported, home=short_home)
        size = len(json.dumps(exported)) / 2**20
        print(f"Export and import of {STEPS} steps: {time.process_time() - began:.1f} CPU s, {size:.1f} MB")
    sys.exit("The late step costs more than twice the first." if max(ratios) > 2 else 0)


if __name__ == "__main__":
    main()
