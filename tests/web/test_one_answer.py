"""However an encounter is asked about, all of it is asked about: its sides, orders and house rules."""

import re

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect
from starlette.testclient import TestClient

import passado
from passado import Fight, HouseRules, Library
from passado.web.app import create_app
from passado.web.house import House
from support.simulating import brawler, many

DOCKS = {
    "name": "Docks",
    "sides": {
        "gang": [many(brawler("Mook", hp=2), 3)],
        "crew": [brawler("Ann", 2, hp=6), brawler("Bo", hp=4)],
    },
    "players": ["crew"],
    "tactics": {"gang": "strike", "crew": "greedy", "Mook 3": "greedy"},
    "targets": {"Mook": "focus"},
    "morale": {"Bo": 0.5},
    "rules": {"target": 3},
}
SAME_DICE = {"fights": 300, "seed": 1}


def figures(found):
    return found | {"seconds": 0}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sent_by(page, name):
    with page.expect_request(re.compile("(simulate|balance|improve).wait=false")) as sent:
        button(page, name).click()
    return sent.value.post_data_json


def simulated(page, name):
    """What a button asks for, asked again on known dice."""
    body = {key: value for key, value in sent_by(page, name).items() if key != "margin"}
    return figures(page.request.post("/api/v1/simulate", data=body | SAME_DICE, timeout=120_000).json())


def test_every_page_asks_about_the_whole_encounter(page, context):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    whole = figures(passado.simulate(DOCKS, **SAME_DICE).to_json())
    page.goto(f"/?game=tavern&encounter={Library().add(passado.load_encounter(DOCKS)).uid}")
    expect(page.locator("#sides")).to_contain_text("quits: below 50%")
    assert simulated(page, "Is it fair?") == whole

    page.goto("/lab?game=tavern")
    page.get_by_role("tab", name="Encounter").click()
    page.get_by_label("Who").select_option("draft")
    assert simulated(page, "Simulate") == whole
    button(page, "Link").click()
    expect(page.locator("#toasts")).to_contain_text("Copied")
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(page.get_by_label("Who")).to_have_value("linked")
    page.get_by_label("Targets").select_option("random")
    assert simulated(page, "Simulate") == figures(
        passado.simulate(DOCKS, targets="random", **SAME_DICE).to_json()
    )

    page.goto("/")
    page.get_by_label("Name of side 1").fill("Thugs")
    button(page, "One more Mook").first.click()
    button(page, "Withdraw Bo's quits: below 50%").click()
    button(page, "Start the fight").click()
    expect(page.locator("#order .name")).to_have_count(6)
    assert Fight.open().orders == {
        "tactics": {"Thugs": "strike", "crew": "greedy", "Mook 4": "greedy"},
        "targets": {f"Mook {number}": "focus" for number in (1, 2, 3, 4)},
        "morale": {},
    }


def test_a_kept_encounter_s_distance_holds_for_whoever_is_added(page):
    page.route("**/*?wait=false", lambda route: route.fulfill(json={"status": "cancelled"}))
    road = {"sides": {"crew": ["red:solo"], "gang": ["red:gunner"]}, "distance": 30}
    page.goto(f"/?game=red&encounter={Library().add(passado.load_encounter(road)).uid}")
    expect(page.get_by_label("Metres apart")).to_have_value("30")
    button(page, "Add Ganger to gang").click()
    asked = [sent_by(page, "Is it fair?"), sent_by(page, "How many?")]
    page.goto("/lab?game=red")
    expect(page.locator("#sentence")).to_contain_text("of the time")
    page.get_by_role("tab", name="Encounter").click()
    page.get_by_label("Who").select_option("draft")
    for body in *asked, sent_by(page, "Simulate"):
        encounter = passado.load_encounter({key: body[key] for key in ("sides", "distance")})
        assert [fighter.place for fighter in encounter.fighters] == [0, 30, 30]

    page.get_by_role("tab", name="Upgrades").click()
    with page.expect_request(lambda sent: "/duel" in sent.url and sent.post_data_json["distance"] == 12):
        page.locator("#upgrades").get_by_label("Metres apart").fill("12")
        page.keyboard.press("Tab")
    assert sent_by(page, "Rank the upgrades")["distance"] == 12


def test_a_kept_encounter_s_rules_go_over_the_server_s_as_they_do_from_a_page():
    Library().add(passado.load_encounter(DOCKS))
    with TestClient(create_app(House([HouseRules({"target": 6})])), "http://127.0.0.1:8642") as client:
        client.post("/api/v1/fights", json={"encounter": "Docks"})
    assert Fight.open().rules.settings == {"target": 3}
