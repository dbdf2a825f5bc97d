"""The duel solver beside Storm, a hand-written dynamic program and icepool; and its growth with HP.

Run: python benchmarks/duel.py [peers] [growth] [vectors] [--icepool SECONDS]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

# The duels that are timed are those whose answers the tests check.
sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support.duels import CORSAIR, PIKEMAN, bouncer, fencer, scenario_of

PEERS = Path(__file__).parent / "peers"
HP, SP = 40, 11
HOLDS = "strike,punch,grab,escape,choke,throw"


def answer(hp: int, only: str) -> None:
    """Time one duel in this fresh process, once the imports and the compiled kernel are loaded."""
    if os.environ.get("PLAIN_QUADS"):
        sys.modules["passado.engine.exact.quads"] = import_module("peers.quads_plain")
    from passado import load, show
    from passado.engine.evaluator import evaluator_for

    a, b = load(fencer(hp, SP)), load(bouncer(hp, SP))
    show(a)
    evaluator_for(scenario_of(PIKEMAN | {"health": 1}, CORSAIR | {"health": 1}), "exact")
    rules = {"injuries": "off" if only == "strike" else "bonus_only"}
    sweeping: list[float] = []

    def progress(stage: str, done: float) -> None:
        if stage == "Solving":
            sweeping.append(time.process_time())

    started = time.process_time()
    solved = evaluator_for(scenario_of(a, b, rules, first="a", only=only), "exact", progress=progress)
    times = {"seconds": time.process_time() - started, "sweep": sweeping[-1] - sweeping[0]}
    print(json.dumps({"value": solved.value().win[0].value, "positions": solved.positions, **times}))


def fresh(*arguments: object, runs: int, timeout: float | None = None) -> dict[str, Any]:
    """A script's answer, with the median of the CPU times that it reports."""
    command = [sys.executable, *map(str, arguments)]
    answers = [json.loads(subprocess.check_output(command, timeout=timeout)) for _ in range(runs)]
    return {**answers[0], "seconds": median(answer["seconds"] for answer in answers)}


def peers(icepool_seconds: float) -> None:
    """Each peer's runs alternate with ours, since a shared machine's speed drifts."""
    print(f"Strikes only, {HP} HP and SP {SP}: CPU time, with tables and without imports")
    rivals = [("Python dynamic program", "python", 9, None), ("Storm", "storm", 3, None)]
    if icepool_seconds:
        rivals.append(("icepool", "icepool", 1, icepool_seconds))
    for name, script, runs, timeout in rivals:
        ours, theirs = [], []
        try:
            for _ in range(runs):
                ours.append(fresh(__file__, "--answer", HP, "strike", runs=1))
                theirs.append(fresh(PEERS / f"duel_{script}.py", HP, SP, runs=1, timeout=timeout))
        except subprocess.TimeoutExpired:
            print(f"  {name:24} gave no answer in {timeout:g} s")
            continue
        mine, its = (median(run["seconds"] for run in side) for side in (ours, theirs))
        versus = f"Passado {mine:.3f} s, {its / mine:.1f}x faster"
        print(f"  {name:24} {theirs[0]['value']:.10f} {its:7.3f} s   {versus}")
        if abs(theirs[0]["value"] - ours[0]["value"]) > 1e-6:
            sys.exit("The answers differ.")


def growth() -> None:
    for title, only in ("Strikes only", "strike"), ("Blows and holds", HOLDS):
        print(f"{title}: CPU time per position")
        for hp in 20, 40, 80, 120:
            ours = fresh(__file__, "--answer", hp, only, runs=3 if only == "strike" else 1)
            whole, sweep = (ours[part] / ours["positions"] * 1e9 for part in ("seconds", "sweep"))
            size = f"{hp:3} HP {ours['positions']:12,} positions {ours['seconds']:8.3f} s"
            print(f"  {size} {sweep:5.0f} ns each in the sweep, {whole:5.0f} ns with the tables")


def vectors() -> None:
    print("The sweep of a RED duel with blows and holds: CPU time")
    with tempfile.TemporaryDirectory() as cache:
        for name, plain in (
            ("Hand-built vectors", {}),
            ("Plain tuples", {"PLAIN_QUADS": "1", "NUMBA_CACHE_DIR": cache}),
        ):
            command = [sys.executable, __file__, "--answer", str(HP), HOLDS]
            runs = [json.loads(subprocess.check_output(command, env=os.environ | plain)) for _ in range(3)]
            print(f"  {name:24} {runs[0]['value']:.10f} {median(run['sweep'] for run in runs):7.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="by default, all")
    parser.add_argument("--icepool", type=float, default=0, metavar="SECONDS", help="give icepool this long")
    parser.add_argument("--answer", nargs=2, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.answer:
        answer(int(asked.answer[0]), asked.answer[1])
        return
    parts = {
        "peers": lambda: peers(asked.icepool),
        "growth": growth,
        "vectors": vectors,
    }
    if unknown := set(asked.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    for part in asked.parts or parts:
        parts[part]()


if __name__ == "__main__":
    main()
