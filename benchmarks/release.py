"""Whole commands on seeded characters, with nothing kept, beside the last release in one run.

Run in a clone, on Unix:
python benchmarks/release.py [PART]... [--alone] [--encounter FILE]...
The parts are compiling, duels, groups, improve, table, playtest and others.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import characters

RELEASE = "f8e7f43"
FIRST_SEED = 16800
REVIEWED_STEPS = 200


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """Of the largest process, where there are workers."""


class Version:
    """One version of Passado, with a home that can be emptied."""

    def __init__(self, scratch, **environment):
        self._scratch, self.environment = scratch, os.environ | environment
        self.forget()

    def forget(self):
        self.environment["PASSADO_HOME"] = tempfile.mkdtemp(dir=self._scratch)
        return self

    def run(self, *arguments, **environment):
        command, began = [sys.executable, "-m", "passado", *map(str, arguments)], time.perf_counter()
        with tempfile.TemporaryFile() as errors:
            process = subprocess.Popen(
                command, env=self.environment | environment, stdout=subprocess.DEVNULL, stderr=errors
            )
            _, status, used = os.wait4(process.pid, 0)
            if status:
                errors.seek(0)
                sys.exit(f"{command} failed: {errors.read().decode()}")
        return Cost(time.perf_counter() - began, used.ru_maxrss / 1024 ** (1 + (sys.platform == "darwin")))

    def play(self, steps):
        """Automatic turns in the current fight, until it has so many steps or is over."""
        script = (
            "import passado\nfight = passado.Fight.open()\n"
            f"while fight.show().revision < {steps} and not fight.show().winner: fight.auto()"
        )
        subprocess.run([sys.executable, "-c", script], env=self.environment, check=True)


class Bench:
    def __init__(self, scratch, versions, encounters):
        self.scratch, self.versions = scratch, versions
        seeded = {"in reach": characters.encounter(FIRST_SEED + 1), "apart": characters.encounter(FIRST_SEED)}
        self.encounters = encounters or [self.file(fields, name) for name, fields in seeded.items()]

    def file(self, fields, name):
        (file := self.scratch / f"{name}.json").write_text(json.dumps(fields), encoding="utf-8")
        return file

    def pair(self, seed):
        kind, a, b, distance = characters.pair(seed)
        return kind, (self.file(a, "a"), self.file(b, "b"), *(("--distance", distance) if distance else ()))

    def afresh(self, title, *arguments):
        return show(title, [version.forget().run(*arguments) for version in self.versions])

    def next(self, title, *arguments):
        return show(title, [version.run(*arguments) for version in self.versions])


def show(title, costs):
    figures = "   ".join(f"{seconds:6.1f} s {megabytes:5.0f} MB" for seconds, megabytes in costs)
    ratios = (f"{old.seconds / costs[0].seconds:5.1f} times" for old in costs[1:])
    print(f"{title:48}{figures}", *ratios, flush=True)
    return costs


def compiling(bench):
    duel, added = ("duel", *bench.pair(FIRST_SEED + 2)[1]), []
    for version in bench.versions:
        with tempfile.TemporaryDirectory() as kernels:
            first, second = (version.forget().run(*duel, NUMBA_CACHE_DIR=kernels) for _ in range(2))
        added.append(Cost(first.seconds - second.seconds, first.megabytes))
    show("What compiling adds to the first duel", added)


def duels(bench):
    found = []
    for seed in range(FIRST_SEED, FIRST_SEED + 12):
        kind, pair = bench.pair(seed)
        found.append(bench.afresh(f"  duel: {kind}", "duel", *pair))
    for title, summary in ("duel, the median", median), ("duel, the slowest", max):
        show(title, [Cost(*map(summary, zip(*costs, strict=True))) for costs in zip(*found, strict=True)])
    bench.afresh("a duel", "duel", *bench.pair(FIRST_SEED)[1])
    bench.next("the same duel again", "duel", *bench.pair(FIRST_SEED)[1])


def groups(bench):
    for command, encounter in ("simulate", bench.encounters[0]), ("balance", bench.encounters[-1]):
        bench.afresh(f"{command} {Path(encounter).stem}", command, encounter)


def improve(bench):
    bench.afresh("improve", "improve", *bench.pair(FIRST_SEED)[1])


def table(bench):
    encounter = bench.encounters[0]

    def begin(first):
        for version in bench.versions:
            version.forget().run("fight", "new", encounter, "--seed", 1, "--first", first)

    begin("gang")
    bench.next("the first fight auto --until-player", "fight", "auto", "--until-player")
    begin("crew")
    bench.next("the first fight advise", "fight", "advise")
    bench.next("the same advice again", "fight", "advise")
    for version in bench.versions:
        version.run("fight", "auto")
    bench.next("advice a turn later", "fight", "advise")
    for version in bench.versions:
        version.play(REVIEWED_STEPS)
    bench.next(f"fight review, of up to {REVIEWED_STEPS} steps", "fight", "review")


def playtest(bench):
    study = "playtest", "ep:overhaul", "--out"
    show(
        "playtest ep:overhaul",
        [v.forget().run(*study, tempfile.mkdtemp(dir=bench.scratch)) for v in bench.versions],
    )


def others(bench):
    """The commands that should answer at once; and those that grow, at ten times the usual size too."""
    a, b = bench.pair(FIRST_SEED)[1]
    for command in ("roll", a, b), ("odds", a, b), ("show", a), ("rules", "red"), ("template", "red"):
        bench.afresh(command[0], *command)
    for size in 10, 100:
        dice = Random(FIRST_SEED)
        crew, gang = characters.red(dice, "Ann"), characters.mook(dice, "Thug")
        sides = {
            "crew": [{"fighter": crew, "count": size * 2 // 5}],
            "gang": [{"fighter": gang, "count": size * 3 // 5}],
        }
        crowd = bench.file({"players": ["crew"], "sides": sides}, "crowd")
        for command in (
            ("simulate", crowd, "--tactics", "greedy"),
            ("fight", "new", crowd, "--seed", 1),
            *(("fight", step) for step in ("show", "options", "next", "auto", "undo", "log", "advise")),
            ("library", "add", crowd),
            ("library", "list"),
        ):
            bench.next(
                f"{' '.join(word for word in command[:2] if word != crowd)}, {size} fighters", *command
            )
        for version in bench.versions:
            version.forget()


def released(scratch):
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=Path(__file__).parent.parent)
    subprocess.run(["tar", "x"], input=archive, cwd=scratch, check=True)
    return Version(scratch, PYTHONPATH=str(scratch / "src"))


def main(scratch):
    parts = {part.__name__: part for part in (compiling, duels, groups, improve, table, playtest, others)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="by default, all")
    parser.add_argument("--alone", action="store_true", help=f"leave out {RELEASE}")
    parser.add_argument("--encounter", action="append", help="in place of the seeded ones: crew against gang")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    bench = Bench(scratch, [Version(scratch), *([] if asked.alone else [released(scratch)])], asked.encounter)
    for version in bench.versions:  # These compile the kernels.
        version.run("duel", "red:ganger", "red:ganger", "--only", "strike", "--method", "search")
        version.run("duel", "veil:duelist", "veil:lancer")
    print(f"{'':48}{'This version':20}{'' if asked.alone else RELEASE}")
    for part in asked.parts or parts:
        parts[part](bench)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
