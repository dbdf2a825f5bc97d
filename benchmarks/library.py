"""A large library's lists and import, and kills during writes. Run: python benchmarks/library.py"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx

import passado

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.table_kills import kill_often

FIGHTERS, FIGHTS, KILLS, TARGET_MS = 2000, 500, 200, 200
LISTS = (
    "/library/items?kind=fighter&game=red",
    "/library/items?kind=fighter&game=red&search=mook 19",
    "/library/items?deleted=true",
    "/fights",
    "/fights?search=night 4",
)


def fill(home: Path) -> None:
    samples = [passado.load(name) for name in passado.samples("red")]
    mooks = tuple(samples[n % len(samples)].changed({"name": f"Mook {n}"}) for n in range(FIGHTERS))
    passado.Library(home).take(passado.Contents("mooks", "fighters", mooks))
    for night in range(FIGHTS):
        passado.Fight.new(*mooks[night : night + 2], name=f"Night {night}", home=home).next()


def time_import(home: Path, folder: Path) -> None:
    """Another process imports all of it, while this one takes steps in a fight."""
    export, laptop = folder / "all.json", folder / "laptop"
    export.write_text(passado.Library(home).export_text(), encoding="ascii")
    fight, waits = passado.Fight.new("red:solo", "red:ganger", home=laptop), []
    command = [sys.executable, "-m", "passado", "library", "import", str(export)]
    began, environment = time.perf_counter(), os.environ | {"PASSADO_HOME": str(laptop)}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment) as importing:
        while importing.poll() is None:
            started = time.perf_counter()
            fight.next()
            waits.append(1000 * (time.perf_counter() - started))
            time.sleep(0.05)
    assert len(passado.Library(laptop).items()) == FIGHTERS
    print(f"Import of {export.stat().st_size / 2**20:.0f} MB: {time.perf_counter() - began:.1f} s")
    print(f"{len(waits)} steps meanwhile: median {median(waits):.0f} ms, slowest {max(waits):.0f} ms")


def time_lists(home: Path) -> bool:
    command = [sys.executable, "-m", "passado", "serve", "--no-browser", "--port", "0"]
    environment = os.environ | {"PASSADO_HOME": str(home)}
    slowest = 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            url = re.findall(r"http://[\d.:]+", next(server.stdout))[0] + "/api/v1"
            with httpx.Client(base_url=url, trust_env=False) as api:
                api.get("/games")  # as every page does first
                for path in LISTS:
                    times = []
                    for _ in range(20):
                        started = time.perf_counter()
                        api.get(path).raise_for_status()
                        times.append(1000 * (time.perf_counter() - started))
                    print(f"{path:55} median {median(times):4.0f} ms, slowest {max(times):4.0f} ms")
                    slowest = max(slowest, *times)
        finally:
            server.terminate()
    return slowest < TARGET_MS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        tally = kill_often(Path(folder, "kills"), KILLS)
        print(f"{KILLS} kills: {tally}", flush=True)
        fill(Path(folder, "large"))
        print(f"{FIGHTERS} fighters and {FIGHTS} fights; the target is {TARGET_MS} ms")
        time_import(Path(folder, "large"), Path(folder))
        sys.exit(not time_lists(Path(folder, "large")) or tally["lost"] > 0)
