"""A table step over HTTP, with ten seats and advice being worked out. Run: python benchmarks/web.py"""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from statistics import median, quantiles
from typing import Any

import httpx

SEATS = 10
STEPS = 300
TARGET_MS = 50
PAUSE = 0.02
"""Seconds between steps: far quicker than any GM, but long enough for the seats to be sent each one."""
SIDES = {
    "crew": [
        {"fighter": f"red:{name}", "count": 2} for name in ("solo", "sensei", "bouncer", "wrecker", "gunner")
    ],
    "gang": [{"fighter": "red:ganger", "count": 3}, {"fighter": "red:gunner", "count": 3}],
}
FIGHT = "/fights/Bench"


@contextmanager
def serving() -> Iterator[str]:
    command = [sys.executable, "-m", "passado", "serve", "--no-browser", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"PASSADO_HOME": home}
        ) as server,
    ):
        try:
            yield re.findall(r"http://[\d.:]+", next(server.stdout))[0] + "/api/v1"
        finally:
            server.terminate()


def connect(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, timeout=None, trust_env=False)


def sit(url: str, invitation: str, name: str, seen: Counter[str]) -> None:
    """As a phone does: claim a fighter, follow the seat, and ask for the menu whenever it may act."""
    with suppress(httpx.HTTPError), connect(url) as api, connect(url) as asking:
        api.headers["Authorization"] = f"Bearer {invitation}"
        token = api.post("/seat/claim", json={"name": name}).raise_for_status().json()["token"]
        api.headers["Authorization"] = asking.headers["Authorization"] = f"Bearer {token}"
        with api.stream("GET", "/seat/stream") as stream:
            for line in stream.iter_lines():
                seen[name] += line.startswith("data:")
                if '"acts": true' in line:
                    asking.post("/seat/menu", json={})


def keep_advising(url: str, started: threading.Event, faults: list[str]) -> None:
    """One piece of advice after another, each for a new matchup, so that a worker is always busy."""
    with suppress(httpx.HTTPError), connect(url) as api:
        for hp in count(40):
            sides = {"a": ["red:solo"], "b": [{"fighter": "red:bouncer", "set": {"hp": hp}}]}
            fight = api.post("/fights", json={"sides": sides}).json()["uid"]
            job = api.post(f"/fights/{fight}/advise?wait=false", json={}).json()
            while job["status"] in ("waiting", "running"):
                if job["done"] > 0:
                    started.set()
                job = api.get(f"/jobs/{job['id']}").json()
            if job["status"] == "failed":
                faults.append(job["error"])
            started.set()


def timed(api: httpx.Client, path: str, body: dict[str, Any], times: list[float]) -> Any:
    began = time.perf_counter()
    answer = api.post(f"{FIGHT}/{path}", json=body)
    times.append(1000 * (time.perf_counter() - began))
    return answer.raise_for_status().json()


def play(api: httpx.Client, board: dict[str, Any]) -> tuple[list[float], list[float]]:
    """As the page does: the menu, its first attack, and each answer that the step then waits for.

    A fight that is won is undone and fought again.
    """
    steps: list[float] = []
    menus: list[float] = []
    while len(steps) < STEPS:
        entries = timed(api, "menu", {}, menus)["actions"]
        attacks = [e for e in entries if e["targets"] and e["targets"][0]["name"] and e["targets"][0]["foe"]]
        path, body = "next", {"wait": {}}
        if question := board["question"]:
            path, body = (
                "answer",
                {"choice": question["options"][0]} if question["options"] else {"dice": "?"},
            )
        elif board["winner"]:
            path, body = "undo", {"steps": board["steps"]}
        elif attacks:
            target = attacks[0]["targets"][0]
            aim = {"target": target["name"], "defend": target["defences"][0]["defend"]}
            path, body = "do", {"do": attacks[0]["do"], "then_next": True, "wait": {}, **aim}
        time.sleep(PAUSE)
        board = timed(api, path, body | {"revision": board["revision"], "key": str(len(steps))}, steps)[
            "fight"
        ]
    return steps, menus


def report(label: str, times: list[float]) -> float:
    p95 = quantiles(times, n=20)[-1]
    print(
        f"{label:28} median {median(times):5.1f} ms, 95th percentile {p95:5.1f} ms, worst {max(times):.0f} ms"
    )
    return p95


def main() -> None:
    seen: Counter[str] = Counter()
    solving, faults = threading.Event(), list[str]()
    with serving() as url, connect(url) as api:
        fight = {"sides": SIDES, "players": list(SIDES)[:1], "name": "Bench", "seed": 1}
        board = api.post("/fights", json=fight).raise_for_status().json()
        invitation = api.patch(f"{FIGHT}/seating", json={"pinned": True}).json()["link"].rpartition("=")[2]
        for name in (seat["name"] for seat in board["order"] if seat["player"]):
            threading.Thread(target=sit, args=(url, invitation, name, seen), daemon=True).start()
        threading.Thread(target=keep_advising, args=(url, solving, faults), daemon=True).start()
        solving.wait()
        steps, menus = play(api, board)
        if faults or len(+seen) < SEATS:
            sys.exit(f"The load was not kept up: {faults or 'a seat was sent nothing'}")
    p95 = report("A step, saved and answered", steps)
    report("The next menu, with its odds", menus)
    print(f"{STEPS} steps; each of {SEATS} seats was sent at least {min(seen.values())} updates.")
    sys.exit(f"A step takes more than {TARGET_MS} ms at the 95th percentile." if p95 > TARGET_MS else 0)


if __name__ == "__main__":
    main()
