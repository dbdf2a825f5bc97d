"""Every same-game pair of some fighters, as a default duel: its method, margin, time and memory.

Run: python benchmarks/pairs.py [FIGHTER...]    By default, all the samples. Unix only.
"""

import json
import os
import subprocess
import sys
import time
from itertools import combinations
from statistics import median

import passado


def timed(*arguments):
    """A whole command's answer, with its wall time, CPU time and megabytes."""
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "passado", *arguments, "--json"], stdout=subprocess.PIPE
    ) as run:
        answer, used = json.load(run.stdout), os.wait4(run.pid, 0)[2]
    megabytes = used.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return answer, time.perf_counter() - began, used.ru_utime + used.ru_stime, megabytes


def main(names):
    games, found = {name: passado.load(name).game for name in names}, []
    timed("duel", "red:ganger", "red:ganger", "--only", "strike")
    for a, b in combinations(names, 2):
        if games[a] == games[b]:
            answer, *costs = timed("duel", a, b)
            found.append((100 * answer["margin"], *costs))
            figure = (
                f"{answer['win']['a']:6.1%} {answer['method']:6}{' ?'['settled' in str(answer['left_out'])]}"
            )
            plans = (f"{100 * ((answer['plan_win'][s] or 0) - answer['win'][s]):+5.1f}" for s in "ab")
            print(
                f"  {' v '.join(answer['names'].values()):44}{figure}",
                *plans,
                *(f"{c:6.1f}" for c in costs),
                flush=True,
            )
    for title, figures in zip(
        ("margin", "seconds", "CPU seconds", "MB"), zip(*found, strict=True), strict=True
    ):
        print(f"{len(found)} duels, {title}: median {median(figures):.1f}, most {max(figures):.1f}")


if __name__ == "__main__":
    main(sys.argv[1:] or [name for game in ("red", "veil", "ep") for name in passado.samples(game)])
