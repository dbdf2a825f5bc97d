"""Cover, checks and blasts on the pages, in Chromium."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from passado import Library
from support import red
from support.pages import button, choose_files, side
from support.table_page import TablePage

AMBUSH = """
distance = 20
[sides]
crew = ["red:gunner"]
gang = [{ fighter = "red:ganger", count = 2 }]
[cover]
gang = 15
"""


def test_an_encounters_cover_is_shown_for_its_side_and_can_be_changed_and_kept(page):
    page.goto("/")
    choose_files(page, ambush_toml=AMBUSH)
    cover = side(page, 2).get_by_label("Cover")
    expect(cover).to_have_value("15 HP")
    cover.select_option("thin wood")
    button(page, "Save as an encounter").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Fence")
    page.keyboard.press("Enter")
    expect(page.locator("#library")).to_contain_text("Fence")
    covers = [one.to_dict()["state"].get("cover") for one in Library().encounter("Fence").fighters]
    assert covers == [None, "thin_wood", "thin_wood"]
    page.locator("#start button.primary").click()
    expect(TablePage.opened(page).seat("Ganger 2")).to_contain_text("Cover 5")


def test_the_gm_says_what_new_cover_is_made_of_and_calls_for_a_check(page, server):
    table = TablePage(page, server, [red.fighter().to_dict()], [red.shooter(name="Bob").to_dict()])
    button(page, "More").click()
    page.get_by_role("combobox", name="HP").select_option("thick stone")
    table.action("take-cover").click()
    expect(table.seat("Ann")).to_contain_text("Cover 40")
    page.get_by_role("combobox", name="DV").select_option("everyday")
    table.action("check athletics").click()
    expect(table.latest).to_contain_text("athletics check (DV everyday)")


def test_a_blast_that_may_catch_a_friend_says_so(page, server):
    crew = [red.shooter("grenade").placed(0).to_dict(), red.fighter("Di").placed(19).to_dict()]
    table = TablePage(page, server, crew, [red.target().placed(20).to_dict()], first="Ann")
    expect(table.action("hurl gun")).to_contain_text("may catch Di")
    expect(page.locator("#choices")).to_contain_text("may catch Ann's own side: Di (100%)")
