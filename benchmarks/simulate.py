"""The simulator beside d20 and NumPy; whole processes; growth with the crowd; memory; and `improve`.

Run: python benchmarks/simulate.py [peers] [processes] [growth] [memory] [improve]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from duel import AGENT, CORSAIR, HP, LOADER, PEERS, PIKEMAN, SP, bouncer, fencer, fresh

FIGHTS = 4_000_000
FENCER, BOUNCER = fencer(HP, SP), bouncer(HP, SP)
CREW = [FENCER, "red:solo", BOUNCER, "red:wrecker"]


def times(fighter: object, count: int) -> dict[str, object]:
    return {"fighter": fighter, "count": count}


ENCOUNTERS = {
    "4 fencers, 6 bouncers": {"crew": [times(FENCER, 4)], "gang": [times(BOUNCER, 6)]},
    "mixed crew, 6 gangers": {"crew": CREW, "gang": [times("red:ganger", 6)]},
    "mixed crew, mixed gang": {"crew": CREW, "gang": [times("red:ganger", 3), times("red:bouncer", 3)]},
    "the same with a judoka": {
        "crew": [*CREW[:3], "red:sensei"],
        "gang": [times("red:ganger", 3), times("red:bouncer", 3)],
    },
}


def answer() -> None:
    """Time the public call in this fresh process, once the imports and the compiled kernel are loaded."""
    from passado import show, simulate

    show(FENCER)
    simulate(PIKEMAN, CORSAIR, fights=50_000)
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


def processes() -> None:
    print("Four against six in RED to a margin of one point, as whole processes (target 5 s)")
    for name, sides in ENCOUNTERS.items():
        runs = (whole_process("simulate", [{"sides": sides}], "--seed", seed) for seed in "123")
        seconds, usage, result = sorted(runs, key=lambda run: run[0])[1]
        print(f"  {name:24} {result['fights']:6,} fights {seconds:6.2f} s{usage}")


def growth() -> None:
    from passado import HouseRules, load_encounter
    from passado.analysis.policy.orders import make_plan
    from passado.analysis.simulator.chunks import Chunk
    from passado.analysis.simulator.stage import Stage

    print("CPU time per blow, from a cold start (target: at most double)")
    for targets in "spread", "focus", "random":
        each = []
        for scale in 1, 10:
            sides = {"crew": [times(FENCER, 4 * scale)], "gang": [times(BOUNCER, 6 * scale)]}
            stage = Stage(make_plan(load_encounter({"sides": sides}), HouseRules(), targets=targets))
            started = time.process_time()
            blows = Chunk(1, 0, 3000 // scale).play(stage).blows
            each.append((time.process_time() - started) / blows * 1e6)
        few, many = each
        print(f"  {targets:8} 10 fighters {few:5.1f} us, 100 fighters {many:5.1f} us: {many / few:.2f}x")


def memory() -> None:
    print("Memory of one process, fighting to the death with a judoka (target 500 MB)")
    for fights in 2_000, 20_000:
        encounter = {"sides": ENCOUNTERS["the same with a judoka"]}
        options = "--until", "dead", "--workers", "1", "--fights", str(fights)
        seconds, usage, _ = whole_process("simulate", [encounter], *options)
        print(f"  {fights:8,} fights {seconds:6.2f} s{usage}")


def improve() -> None:
    print("`improve` against one opponent, as whole processes (target 30 s)")
    pairs = {"RED": [FENCER, BOUNCER], "Static Veil": [PIKEMAN, CORSAIR], "Eclipse Phase": [AGENT, LOADER]}
    for name, fighters in pairs.items():
        seconds, usage, result = whole_process("improve", fighters)
        print(
            f"  {name:14} {len(result['purchases']):3} purchases {result['method']:8} {seconds:6.2f} s{usage}"
        )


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
    parts = {part.__name__: part for part in (peers, processes, growth, memory, improve)}
    if sys.argv[1:] == ["--answer"]:
        answer()
    elif not parts.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    else:
        for part in sys.argv[1:] or parts:
            parts[part]()
