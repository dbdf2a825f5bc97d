"""How many, and a fight in review, as pages. Their figures are worked out where the commands are tested."""

import re

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

import passado
from passado import Library
from support.simulating import brawler, many
from support.table import bout
from support.web import accessibility_faults, overflows

NAME = "<b>O'Hara</b>"


def is_clean(page):
    faults = accessibility_faults(page)
    page.set_viewport_size({"width": 390, "height": 800})
    return faults == [] and not overflows(page)


def test_the_routes_give_the_json_of_the_commands(client):
    sides = {"crew": [brawler("Ann", 3)], "gang": [brawler("Mook", -2)]}
    found = client.post("/api/v1/balance", json={"sides": sides, "risk": 0.3}).json()
    assert found["rows"] == passado.balance({"sides": sides}, risk=0.3).to_json()["rows"]
    fight = bout(hp=1)
    fight.do("haymaker", dice=[6])
    found = client.post(f"/api/v1/fights/{fight.uid}/review", json={}).json()
    assert found | {"seconds": 0} == fight.review().to_json() | {"seconds": 0}


def test_is_it_fair_speaks_of_a_lone_player_by_name_and_always_asks_for_the_same_dice(page):
    sides = {"crew": [brawler("Ann", 3)], "gang": [many(brawler("Mook", -2), 2)]}
    page.goto(f"/?game=tavern&encounter={Library().add(passado.load_encounter({'sides': sides})).uid}")
    with page.expect_request(re.compile("simulate")) as sent:
        page.get_by_role("button", name="Is it fair?").click()
    assert sent.value.post_data_json["seed"] == 1
    expect(page.locator(".verdict")).to_have_text(
        re.compile(r"^Ann wins \d+% of the time.$"), timeout=120_000
    )


def test_how_many_gives_a_row_for_each_count_which_can_be_set_up_and_then_reviewed(page):
    # Ann fells one a round, and each that gets a turn fells her one time in six: 8% for one, 30% for two.
    sides = {"crew": [brawler("Ann", 3)], "gang": [many(brawler(NAME, -2), 5)]}
    page.goto(f"/?game=tavern&encounter={Library().add(passado.load_encounter({'sides': sides})).uid}")
    expect(page.locator("#sides")).to_contain_text(NAME)
    page.get_by_role("button", name="How many?").click()
    expect(page.locator(".verdict")).to_contain_text(f"crew can face 1 × {NAME}:", timeout=120_000)
    page.get_by_label("Risk of a player").select_option("50%")
    expect(page.locator(".verdict")).to_contain_text(f"crew can face 2 × {NAME}:")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".readout")).to_contain_text(re.compile("^3 × .*anyone down 5\\d%"))
    assert is_clean(page)
    page.get_by_role("button", name="Set up 2 of").click()
    expect(page.locator(".members .figure")).to_have_text(["1", "2"])

    fight = bout(hp=1)
    fight.do("haymaker", dice=[6])
    page.goto(f"/fights/{fight.uid}")
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".mistakes")).to_contain_text("Ann chose haymaker target=Cy. Better was strike")
    expect(page.get_by_role("row", name="The dice")).to_contain_text(re.compile(r"\+5\d\.\d"))
    expect(page.locator(".readout")).to_contain_text("Step 1: Ann 100%")
    assert is_clean(page)
    fight.undo()
    fight.next()
    page.reload()
    expect(page.locator(".mistakes")).to_contain_text("At step 1, Ann passed. Better was strike")


def test_fighters_who_share_a_habit_are_named_together(page):
    page.goto("/")
    habits = {
        "Vex": "gives ground",
        "Moth": "gives ground",
        "Rat 1": "keeps to cover",
        "Rat 2": "keeps to cover",
    }
    fighters = {name: {"habit": habit} for name, habit in (habits | {"Dog": ""}).items()}
    told = page.evaluate(
        "async (found) => (await import('/static/js/lab/hanging.js')).habits(found)", {"fighters": fighters}
    )
    assert told == ["Vex and Moth (gives ground)", "Rat (keeps to cover)"]


def test_how_many_does_not_promise_that_ganging_up_is_worse_since_it_has_not_tried_that(page):
    sides = {"crew": [many(brawler("Ann", 3), 2)], "gang": [brawler("Mook", -2)]}
    page.goto(f"/?game=tavern&encounter={Library().add(passado.load_encounter({'sides': sides})).uid}")
    expect(page.locator("#sides")).to_contain_text("Mook")
    page.get_by_role("button", name="How many?").click()
    expect(page.locator("#fairness")).to_contain_text("“Is it fair?” also tries ganging up", timeout=120_000)


def test_a_chart_of_the_danger_does_not_read_as_a_chance_of_winning(page):
    sides = {"crew": [many(brawler("Ann", 3), 3)], "gang": [many(brawler("Mook", -2), 2)]}
    fight = passado.Fight.new({"sides": sides}, first="crew")
    fight.do("strike", target="Mook 1")
    page.goto(f"/fights/{fight.uid}/review")
    expect(page.locator(".readout")).to_contain_text("Step 1: someone in crew down", timeout=120_000)
