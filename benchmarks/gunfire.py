"""What Autofire, ammunition and cover add to a simulation. Run: python benchmarks/gunfire.py"""

import json
import os
import sys
import tempfile
import time
from typing import Any

from duel import fresh

FIGHTS, RUNS = 10_000, 3
NO_GUNFIRE = {"ammunition": False} | {
    f"weapons.{kind}.autofire": 0 for kind in ("smg", "heavy_smg", "assault_rifle")
}


def fighter(name: str, ref: int, armor: int, *weapons: str, **fields: Any) -> dict[str, Any]:
    skills = dict.fromkeys(("handgun", "shoulder_arms", "autofire", "melee_weapon", "evasion"), ref - 2)
    return {
        "game": "red",
        "name": name,
        "ref": ref,
        "dex": ref - 1,
        "body": ref - 1,
        "skills": skills | {"brawling": 3},
        "armor": {"body": armor, "head": armor},
        "weapons": [{"name": kind.replace("_", " "), "class": kind} for kind in weapons],
        **fields,
    }


RAID = {
    "distance": 24,
    "players": ["raiders"],
    "sides": {
        "raiders": [
            fighter("Rifle", 8, 11, "assault_rifle", "heavy_pistol", "medium", luck=4),
            fighter("Breacher", 7, 11, "shotgun", luck=5),
            fighter("Driver", 7, 11, "heavy_pistol", "medium", luck=6),
            "red:sensei",
        ],
        "guards": [
            {"fighter": fighter("Guard", 6, 4, "smg", "medium"), "count": 4},
            fighter("Chief", 8, 11, "heavy_smg", "medium"),
        ],
    },
    "morale": {"Guard": "wounded"},
}
QUESTIONS = {"without": (RAID, NO_GUNFIRE), "with": (RAID | {"cover": {"guards": 20}}, {})}


def answer(question: str) -> None:
    """Time the public call in this fresh process, once the imports and the compiled loop are loaded."""
    from passado import simulate

    encounter, rules = QUESTIONS[question]
    with tempfile.TemporaryDirectory() as home:
        os.environ["PASSADO_HOME"] = home
        simulate("red:solo", "red:ganger", tactics="strike", fights=1)
        started = time.process_time()
        result = simulate(encounter, rules=rules, fights=FIGHTS, seed=1, workers=1)
        seconds = time.process_time() - started
    print(json.dumps({"value": result.win["raiders"], "seconds": seconds}))


def main() -> None:
    print(f"Four against five, {FIGHTS:,} fights with smart tactics: CPU time (target: at most twice)")
    plain, full = (fresh(__file__, "--answer", question, runs=RUNS) for question in QUESTIONS)
    for question, result in zip(QUESTIONS, (plain, full), strict=True):
        print(
            f"  {question:7} Autofire, ammunition and cover {result['value']:.3f} {result['seconds']:6.1f} s"
        )
    print(f"  {full['seconds'] / plain['seconds']:.2f} times as long")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--answer"]:
        answer(sys.argv[2])
    else:
        main()
