"""Retake the pictures of the web pages. Run: python docs/images/retake.py"""

import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import passado

HERE = Path(__file__).parent
SIDES = {
    "Crew": [{"fighter": "red:solo", "name": "Vex"}, {"fighter": "red:bouncer", "name": "Moth"}],
    "Dock gang": [{"fighter": "red:ganger", "count": 2}, "red:gunner", "red:wrecker"],
}
ORDER = {"Vex": 19, "Ganger 1": 16, "Moth": 14, "Gunner": 12, "Wrecker": 9, "Ganger 2": 7}
STORY = [
    ("strike target=Ganger 2", "8 3 6 5 4"),
    ("strike target=Ganger 2", "7 4 5 5 3"),
    ("strike target=Moth", "9 2 6 4"),
    ("strike target=Moth", "2 8"),
    ("grab target=Gunner", "9 3"),
    ("escape", "3 7"),
    ("strike target=Vex", "9 2 5 5 4 3"),
    ("strike target=Vex", "4 6"),
    ("strike target=Vex", "3 5"),
    ("strike target=Ganger 2", "9 2 6 5 5"),
    ("set unconscious=true target=Ganger 2", ""),
    ("strike target=Wrecker", "8 3 6 4 3"),
    ("strike target=Moth", "3 9"),
    ("strike target=Moth", "8 2 5 5"),
    ("choke", ""),
    ("pass", ""),
    ("strike target=Vex", "9 2 5 4 4 2"),
]


def stage_a_fight() -> None:
    fight = passado.Fight.new(
        {"sides": SIDES, "players": list(SIDES)[:1]}, name="Ambush at the docks", first="Vex", seed=1
    )
    passado.Room().arrange(fight.uid, pinned=True)
    for name, score in ORDER.items():
        fight.gm(f"initiative {score}", target=name)
    for phrase, dice in STORY:
        fight.do(phrase, dice=dice, then_next=True)


def table(page: Page) -> None:
    page.emulate_media(color_scheme="dark")
    page.goto("/fights/Ambush at the docks")
    page.wait_for_selector(".card")
    page.click("#log summary")


def home(page: Page) -> None:
    page.emulate_media(color_scheme="light")
    page.goto("/?game=red")
    for enlisted in "Solo to Crew", "Sensei to Crew", *["Ganger to Foes"] * 3, "Gunner to Foes":
        page.get_by_role("button", name=f"Add {enlisted}").click()
    page.click("#fair")
    page.wait_for_selector(".verdict", timeout=120_000)


def lab(page: Page) -> None:
    page.emulate_media(color_scheme="light")
    page.goto("/lab?game=red")
    page.wait_for_selector("#tally .plan", timeout=120_000)


def phone(page: Page) -> None:
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/players")
    page.wait_for_selector(".seat")


def seat(page: Page) -> None:
    fight, room = passado.Fight.open(), passado.Room()
    fight.do("pass")
    while not any(one.player and one.name == fight.show().turn for one in fight.show().order):
        fight.next()
    page.goto(f"/seat?invitation={room.invitation()}")
    page.get_by_role("button", name=fight.show().turn).click()
    page.wait_for_selector(".own-actions button")


def main() -> None:
    sys.path.append(str(HERE.parents[1] / "tests"))
    from support.web import LiveServer, launch

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["PASSADO_HOME"] = folder
        server = LiveServer()
        server.start()
        size = {"width": 1280, "height": 800}
        page = launch(playwright).new_page(base_url=server.url, viewport=size, reduced_motion="reduce")
        for pose in home, lab, table, phone, seat:
            if pose is table:
                stage_a_fight()
            pose(page)
            page.mouse.move(0, 0)
            page.screenshot(path=HERE / f"{pose.__name__}.png")
        server.stop()


if __name__ == "__main__":
    main()
