"""The server's routes and pages, with 10 fighters and with 100. Run: python benchmarks/routes.py"""

import sys
import time
from collections import defaultdict
from pathlib import Path
from random import Random

import characters
from playwright.sync_api import sync_playwright
from web import FIGHT, connect, serving

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support.web import launch

SIZES = 10, 100
PAGES = "/", FIGHT, f"/players{FIGHT.removeprefix('/fights')}", "/fighters", "/lab"
LAST_ANSWER = """() => Math.max(...performance.getEntriesByType("resource")
    .filter((entry) => !/stream|jobs/.test(entry.name)).map((entry) => entry.responseEnd))"""
"""The milliseconds until a page has all that it asked for, but for its stream and its long work."""


def requests(size):
    dice = Random(2400)
    ann, thug = characters.red(dice, "Ann"), characters.mook(dice, "Thug")
    sides = {
        "crew": [{"fighter": ann, "count": size * 2 // 5}],
        "gang": [{"fighter": thug, "count": size * 3 // 5}],
    }
    pair = {"a": ann, "b": thug}
    yield (
        "POST",
        "/fights",
        {"sides": sides, "players": ["crew"], "name": "Bench", "seed": 1, "first": "gang"},
    )
    yield "PATCH", f"{FIGHT}/seating", {"pinned": True}
    for step in "menu", "next", "undo", "redo", "auto", "advise", "review", "keep":
        yield "POST", f"{FIGHT}/{step}", {}
    for part in "", "/log", "/export", "/survivors", "/seating", "/seating/code.svg":
        yield "GET", FIGHT + part, None
    for path in (
        "/fights",
        "/players",
        "/players/Bench",
        "/library/items",
        "/library/export",
        "/games/red/form",
    ):
        yield "GET", path, None
    for question in "roll", "odds", "compare", "duel":
        yield "POST", f"/{question}", pair
    yield "POST", "/simulate", {"sides": sides, "tactics": "greedy"}


def main():
    times = defaultdict(list)
    for size in SIZES:
        with serving() as url, connect(url) as api, sync_playwright() as playwright:
            for method, path, body in requests(size):
                began = time.perf_counter()
                answer = api.request(method, path, json=body)
                assert answer.is_success, (path, answer.text)
                times[f"{method} {path}"].append(1000 * (time.perf_counter() - began))
            browser = launch(playwright)
            for path in PAGES:
                page = browser.new_page()
                page.goto(url.removesuffix("/api/v1") + path)
                page.wait_for_timeout(3000)
                times[f"the page {path}"].append(page.evaluate(LAST_ANSWER))
                page.close()
    print(f"{'Milliseconds, the first time':40}", *(f"{size:8}" for size in SIZES))
    for name, found in times.items():
        print(f"{name:40}", *(f"{ms:8.0f}" for ms in found))


if __name__ == "__main__":
    main()
