"""Whole commands on fighters like those people play, beside the first release in one run.

Run in a clone, on Unix: python benchmarks/release.py [--encounter FILE] [--pair A B] [--yardstick A B]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import passado

RELEASE = "abc892c"
CREW = ["red:mercenary", "red:pitfighter", "red:solo"]


def timed(arguments, **environment):
    began = time.perf_counter()
    command = [sys.executable, "-m", "passado", *map(str, arguments), "--json"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)
    return time.perf_counter() - began, json.loads(done.stdout)


def beside(title, ours, theirs, source):
    old, new = timed(theirs, PYTHONPATH=str(source))[0], timed(ours)[0]
    print(f"{title:56}{new:6.1f} s   {RELEASE} {old:5.1f} s, which is {old / new:.2f} times ours", flush=True)


def advice(title, fighters, turns):
    """The first advice in a fight, and then later advice: as commands, and in one process."""
    fight = passado.Fight.new(*fighters, seed=1)
    commands, calls = [timed(["fight", "advise"])[0]], []
    fight.advise()
    for turn in range(turns):
        fight.auto(seed=turn)
        if not fight.show().winner:
            commands.append(timed(["fight", "advise"])[0])
            calls.append(fight.advise().seconds)
    later = (" ".join(f"{seconds:.1f}" for seconds in figures) for figures in (commands[1:], calls))
    print(
        f"{title:56}{commands[0]:6.1f} s   later commands {next(later)}; later calls {next(later)}",
        flush=True,
    )


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encounter")
    parser.add_argument("--pair", nargs=2, default=CREW[:2])
    parser.add_argument(
        "--yardstick", nargs=2, default=["red:solo", "red:bouncer"], help="for the old solver"
    )
    asked = parser.parse_args()
    if not (encounter := asked.encounter):
        sides = {
            "crew": [passado.load(name).to_dict() for name in CREW],
            "gang": [{"fighter": "red:ganger", "count": 8}],
        }
        (encounter := folder / "encounter.json").write_text(json.dumps({"players": ["crew"], "sides": sides}))
    os.environ["PASSADO_HOME"] = str(folder / "home")
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=Path(__file__).parent.parent)
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
    source, group = folder / "src", ["simulate", encounter, "--workers", 1, "--seed", 1, "--fights"]
    for old in {}, {"PYTHONPATH": str(source)}:
        timed(["duel", "red:ganger", "red:ganger", "--only", "strike"], **old)
        timed(["duel", "veil:duelist", "veil:lancer"], **old)

    beside(
        "A real duel, beside the old solver's yardstick",
        ["duel", *asked.pair],
        ["duel", *asked.yardstick],
        source,
    )
    beside(
        "The yardstick, solved exactly",
        ["duel", *asked.yardstick, "--method", "exact"],
        ["duel", *asked.yardstick],
        source,
    )
    beside("Odds", ["odds", *asked.yardstick], ["odds", *asked.yardstick], source)
    beside("50,000 greedy fights", [*group, 50_000, "--tactics", "greedy"], [*group, 50_000], source)
    beside("10,000 smart fights, beside as many greedy ones", [*group, 10_000], [*group, 10_000], source)
    print(f"{'simulate, with what it hangs on':56}{timed(['simulate', encounter])[0]:6.1f} s")
    print(f"{'improve':56}{timed(['improve', *asked.pair])[0]:6.1f} s", flush=True)
    advice("Advice in the duel", asked.pair, 4)
    advice("Advice in the group", [encounter], 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
