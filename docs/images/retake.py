"""Retake the pictures of the web pages, by following the walk-throughs. Run: python docs/images/retake.py"""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

import passado

HERE = Path(__file__).resolve().parent
LAPTOP, PHONE = (1280, 800), (390, 700)
FIGHT = "Ambush at the docks"
ORDER = {"Vex": 19, "Docker 1": 16, "Moth": 14, "Foreman": 12, "Docker 2": 9, "Docker 3": 7}
STORY = [
    ("strike target=Docker 1", "8 3 6 5 4"),
    ("strike target=Docker 1", "7 4 5 5 3"),
    ("strike target=Moth", "9 2 6 4"),
    ("strike target=Moth", "2 8"),
    ("grab target=Foreman", "9 3"),
    ("escape", "3 7"),
    ("strike target=Vex", "9 2 5 5"),
    ("strike target=Vex", "4 6"),
    ("strike target=Vex", "3 5"),
    ("strike target=Vex", "9 3 6 5"),
    ("strike target=Docker 2", "8 3 6 4 3"),
]

Poses = Iterator[str]
"""Each time that the page is ready for a picture, the picture's name."""


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()


def resize(page: Page, size: tuple[int, int]) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})


def gm(page: Page) -> Poses:
    page.goto("/?game=red")
    page.get_by_label("Drop or choose").set_input_files(["crew.csv", "gang.md"])
    for enlisted in "Vex to Crew", "Moth to Crew", "Docker to Foes", "Foreman to Foes":
        press(page, f"Add {enlisted}")
    page.get_by_role("button", name="One more Docker").click(click_count=2, delay=400)
    page.click("#fair")
    page.wait_for_selector(".verdict")
    resize(page, (1280, 960))
    yield "home"

    fight = passado.Fight.new("docks.toml", name=FIGHT, first="Vex", seed=1)
    passado.Room().arrange(fight.uid, pinned=True)
    for name, score in ORDER.items():
        fight.gm(f"initiative {score}", target=name)
    for phrase, dice in STORY:
        fight.do(phrase, dice=dice, then_next=True)
    resize(page, LAPTOP)
    page.emulate_media(color_scheme="dark")
    page.goto(f"/fights/{FIGHT}")
    page.wait_for_selector(".card")
    page.click("#log summary")
    yield "table"


def player(page: Page) -> Poses:
    resize(page, PHONE)
    page.goto("/players")
    page.wait_for_selector(".seat")
    yield "players"
    page.goto(f"/seat?invitation={passado.Room().invitation()}")
    page.get_by_role("button", name="Vex").wait_for()
    yield "seat-pick"
    press(page, "Vex")
    page.wait_for_selector(".own-actions button")
    yield "seat-turn"
    press(page, "Strike sword")
    press(page, "Docker 2")
    page.get_by_role("button", name="Roll it").wait_for()
    yield "seat-die"

    fight = passado.Fight.open(FIGHT)
    fight.undo()
    passado.Room().arrange(fight.uid, pinned=False)
    while not fight.show().winner:
        fight.auto()
    resize(page, LAPTOP)
    page.goto(f"/fights/{FIGHT}/review")
    page.wait_for_selector(".mistakes")
    wait_for_the_work(page)
    yield "review"

    resize(page, (1280, 960))
    try_in_the_lab(page, "red", "Vex", "Bouncer")
    page.click("#duel-tab")
    yield "duel"


def designer(page: Page) -> Poses:
    passado.Library().add(passado.load("kite.toml"))
    resize(page, LAPTOP)
    try_in_the_lab(page, "ep", "Kite", "Duelist")
    page.click("#duel-tab")
    press(page, "Keep")
    page.click("#odds-tab")
    page.get_by_label("Action", exact=True).fill("strike bonus=damage feint=quick")
    page.click(".house-rules > summary")
    page.get_by_label("Find a setting").fill("feint quick action")
    page.get_by_label("Feint · quick").fill("-10")
    page.keyboard.press("Enter")
    expect(page.locator("#sentence")).to_contain_text("42.0%")
    wait_for_the_work(page)
    yield "lab"


def bot(page: Page) -> Poses:
    from support.manual import blocks

    exec("".join(blocks(HERE.parent / "for-bots.md", "python")), {})
    resize(page, (1280, 560))
    page.goto("/fights/Bridge")
    page.click("#log summary")
    yield "bot"


def try_in_the_lab(page: Page, game: str, name: str, opponent: str) -> None:
    page.goto(f"/fighters?game={game}")
    press(page, f"Edit {name}")
    press(page, "Try in the lab")
    press(page, "Make it mine")
    page.locator("#b").get_by_role("button", name="Change").click()
    page.get_by_role("dialog").get_by_role("button", name=opponent).click()
    expect(page.locator("#sentence")).to_contain_text(opponent)
    wait_for_the_work(page)


def wait_for_the_work(page: Page) -> None:
    page.wait_for_timeout(1000)  # the lab waits for typing to stop before it starts
    page.get_by_role("button", name=re.compile("^(Stop|Cancel)$")).wait_for(state="hidden")


def main() -> None:
    sys.path.append(str(HERE.parents[1] / "tests"))
    from support.manual import save_files
    from support.web import LiveServer, launch

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, chdir(folder):
        os.environ["PASSADO_HOME"] = folder
        for walk_through in HERE.parent.glob("for-*.md"):
            save_files(walk_through, Path(folder))
        server, browser = LiveServer(), launch(playwright)
        server.start()
        for user in gm, player, designer, bot:
            page = browser.new_page(base_url=server.url, reduced_motion="reduce")
            page.set_default_timeout(180_000)
            for name in user(page):
                page.mouse.move(0, 0)
                page.evaluate("document.querySelector('#toasts').replaceChildren()")
                page.screenshot(path=HERE / f"{name}.png")
            page.close()
        server.stop()


if __name__ == "__main__":
    main()
