"""The simulator beside d20 and NumPy; growth with the crowd; and memory.

Run: python benchmarks/simulate.py [peers] [growth] [memory]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from duel import CORSAIR, HP, PEERS, PIKEMAN, SP, bouncer, fencer, fresh

FIGHTS = 4_000_000
FENCER, BOUNCER = fencer(HP, SP), bouncer(HP, SP)
CREW = [FENCER, "red:solo", BOUNCER, "red:wrecker"]


def times(fighter: object, count: int) -> dict[str, object]:
    return {"fighter": fighter, "count": count}


MIXED = {"crew": [*CREW[:3], "red:sensei"], "gang": [times("red:ganger", 3), times("red:bouncer", 3)]}


def answer() -> None:
    """Time the public call in this fresh process, once the imports and the compiled kernel are loaded."""
    from passado import show, simulate

    show(FENCER)
    simulate(PIKEMAN, CORSAIR, tactics="strike", fights=300_000)
    started = time.process_time()
    result = simulate(FENCER, BOUNCER, tactics="strike", first="a", rules={"injuries": "off"}, fights=FIGHTS)
    print(json.dumps({"value": result.win["a"], "seconds": time.process_time() - started}))


def peers() -> None:
    print(f"Strikes only, {HP} HP and SP {SP}: fights per CPU second, with tables and without imports")
    ours = fresh(__file__, "--answer", runs=5)
    speed = FIGHTS / ours["seconds"]
    print(f"  {'Passado':24} {ours['value']:.4f} {speed:12,.0f}")
    for name, fights in ("NumPy", FIGHTS), ("d20", 3_000):
        theirs = fresh(PEERS / f"simulate_{name.lower()}.py", HP, SP, fights, runs=3)
        pace = fights / theirs["seconds"]
        print(f"  {name:24} {theirs['value']:.4f} {pace:12,.0f}   Passado is {speed / pace:,.1f}x faster")
        if abs(theirs["value"] - ours["value"]) > 3 / fights**0.5:
            sys.exit("The answers differ.")


def growth() -> None:
    from passado import simulate

    simulate({"sides": MIXED}, tactics="strike", fights=1)
    print("CPU time per fight, from a cold start (target: about ten times)")
    for targets in "spread", "focus", "random":
        each = []
        for scale in 1, 10:
            sides = {"crew": [times(FENCER, 4 * scale)], "gang": [times(BOUNCER, 6 * scale)]}
            started, fights = time.process_time(), 50_000 // scale
            simulate({"sides": sides}, tactics="greedy", targets=targets, fights=fights, workers=1, seed=1)
            each.append((time.process_time() - started) / fights * 1e6)
        few, many = each
        print(f"  {targets:8} 10 fighters {few:5.0f} us, 100 fighters {many:5.0f} us: {many / few:.1f}x")


def memory() -> None:
    print("Memory of one process, fighting to the death with a judoka (target 500 MB)")
    for fights in 2_000, 20_000:
        encounter = {"sides": MIXED}
        options = "--tactics", "greedy", "--until", "dead", "--workers", "1", "--fights", str(fights)
        seconds, usage, _ = whole_process("simulate", [encounter], *options)
        print(f"  {fights:8,} fights {seconds:6.2f} s{usage}")


def whole_process(verb: str, files: list[Any], *options: str) -> tuple[float, str, dict[str, Any]]:
    """The memory shown is that of the largest process, where there are workers."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{place}.json") for place in range(len(files))]
        for path, fields in zip(paths, files, strict=True):
            path.write_text(json.dumps(fields))
        command = [sys.executable, "-m", "passado", verb, *map(str, paths), *options, "--json"]
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            assert process.stdout
            result, usage = json.load(process.stdout), ""
            if sys.platform != "win32":
                used = os.wait4(process.pid, 0)[2]
                megabytes = used.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
                usage = f"  {used.ru_utime + used.ru_stime:6.2f} s CPU {megabytes:5.0f} MB"
        return time.perf_counter() - started, usage, result


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peers, growth, memory)}
    if sys.argv[1:] == ["--answer"]:
        answer()
    elif not parts.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    else:
        for part in sys.argv[1:] or parts:
            parts[part]()
