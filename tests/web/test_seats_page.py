"""A GM and two phones, in Chromium, against a server in a process of its own."""

import re
import subprocess
import sys
from contextlib import ExitStack

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from passado import Fight
from support.table import red
from support.table_page import Phone, TablePage
from support.web import Watch, accessibility_faults, overflows


class Served:
    """`passado serve`, with tokens, on this machine alone. Started again, it keeps its port."""

    port = 0

    def start(self):
        options = "--no-browser", "--host", "127.0.0.1", "--port", str(self.port)
        self._process = subprocess.Popen(
            [sys.executable, "-m", "passado", "serve", *options], stdout=subprocess.PIPE, text=True
        )
        self.url, self.port, self.token = re.search(
            r"(http://[\d.]+:(\d+))/\?token=(\S+)", next(self._process.stdout)
        ).groups()

    def kill(self):
        self._process.kill()
        self._process.communicate()


@pytest.fixture
def served():
    served = Served()
    served.start()
    yield served
    served.kill()


@pytest.fixture
def device(browser, served):
    """Makes a browser with cookies of its own, which is watched for errors."""
    watches = []
    with ExitStack() as devices:

        def make(width):
            size = {"width": width, "height": 800}
            context = devices.enter_context(browser.new_context(base_url=served.url, viewport=size))
            context.set_default_timeout(20_000)
            watches.append(Watch(context, served.url))
            return context

        yield make
        for watch in watches:
            watch.allow("net::ERR_")
            watch.allow("403")
        assert [watch.unexpected() for watch in watches] == [[]] * len(watches)


def test_a_gm_and_two_phones_play_a_round_and_lose_nothing_when_the_server_is_killed(served, device):
    crew = [red("Ada", ref=5, luck=4), red("Eve", ref=5)]
    fight = Fight.new(
        {"sides": {"crew": crew, "foes": [red("Bo", ref=5, hp=97)]}}, players=["crew"], begin=False
    )
    page = device(1280).new_page()
    page.goto(f"/fights/{fight.uid}?token={served.token}")
    gm = TablePage.opened(page)
    gm.button("Real dice").click()
    gm.button("Players").click()
    gm.button("Pin it and invite the players").click()
    code = page.get_by_role("img", name="QR code")
    expect(code).to_have_js_property("complete", True)
    assert code.evaluate("picture => picture.naturalWidth") > 100
    link = page.get_by_label("The link to a seat").input_value()
    ada, eve = (Phone(device(390), link, name) for name in ("Ada", "Eve"))
    expect(gm.button("Revoke")).to_have_count(2)
    assert accessibility_faults(page) == []
    page.keyboard.press("Escape")

    gm.button("Roll initiative").click()
    ada.button("1").click()
    ada.roll("d10 for Ada's initiative", "8")
    eve.roll("d10 for Eve's initiative", "2")
    gm.roll("d10 for Bo's initiative", "5")
    expect(page.locator("#order .initiative")).to_have_text(["14", "10", "7"])

    # Ada strikes with LUCK. The server dies between her attack die and her damage.
    ada.yours.get_by_label("Luck").fill("2")
    with ada.page.expect_response(
        "**/seat/menu"
    ):  # The GM's ruling reaches her, and costs her nothing typed.
        page.get_by_role("spinbutton", name="Defence").fill("1")
    expect(ada.action("strike knife")).not_to_contain_text("%")
    assert (accessibility_faults(ada.page), overflows(ada.page)) == ([], False)
    ada.action("strike knife").click()
    ada.yours.locator('[data-target="Bo"]').click()
    ada.roll("d10 for attack", "4")
    gm.roll("d10 for Evasion", "4")
    expect(page.locator("#waiting")).to_contain_text(
        "Waiting for Ada’s d6 for damage, 1 of 2, from their seat"
    )
    expect(eve.page.locator("#now")).to_contain_text("Waiting for Ada")
    expect(ada.yours).to_contain_text("d6 for damage, 1 of 2")
    served.kill()
    ada.roll("d6 for damage, 1 of 2", "5")
    expect(ada.page.get_by_text("Passado is not answering")).to_be_visible()
    served.start()
    expect(ada.yours).to_contain_text("d6 for damage, 2 of 2")
    ada.page.reload()
    ada.button("4").click()
    expect(gm.seat("Bo")).to_contain_text("88/97")
    expect(gm.seat("Ada")).to_contain_text("LUCK 1/4")
    assert fight.show().last.dice == (4, 4, 5, 4)
    assert fight.show().last.defend == "evade mod=1"
    expect(ada.page.locator("#now")).to_contain_text("Ada strikes at Bo with the knife, and hits.")
    ada.button("End turn").click()

    # Bo strikes Ada, who picks her defence. The GM rolls for her, since she has gone for a drink.
    expect(gm.actor).to_have_text("Bo")
    gm.action("strike knife").click()
    gm.target("Ada").click()
    ada.button("Evade +1 luck").click()
    gm.roll("d10 for attack", "6")
    gm.button("Answer for Ada").click()
    gm.roll("d10 for Evasion", "5")
    expect(ada.page.locator("#now")).to_contain_text("Bo strikes at Ada with the knife, and misses.")
    gm.button("End turn").click()

    eve.action("punch").click()
    eve.yours.locator('[data-target="Bo"]').click()
    eve.roll("d10 for attack", "9")
    gm.roll("d10 for Evasion", "2")
    eve.yours.get_by_label("Or the total of all 2d6").fill("5")
    eve.button("Enter").click()
    eve.button("End turn").click()
    expect(page.locator("#actor")).to_contain_text("Round 2")
    expect(gm.seat("Bo")).to_contain_text("83/97")
    assert not re.search(r"\b(97|88|83)\b", ada.page.content() + eve.page.content())

    gm.button("Players").click()
    gm.button("Revoke Ada’s seat").click()
    expect(ada.page.locator("h1")).to_have_text("No seat")
    expect(eve.yours).to_contain_text("You are Eve")
