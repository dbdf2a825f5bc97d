"""The home page and the players' view, in Chromium."""

import json

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from passado import Room
from passado.core.settings import HouseRules
from passado.table.fight import Fight
from passado.web.house import House
from support import foundry
from support.web import accessibility_faults, overflows

ROSTER = b"game,name,dex,body\nred,Razor,6,6\nred,Slip,six hundred,6\n"


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def button(page, name):
    return page.get_by_role("button", name=name)


def test_game_night_from_dropped_files_to_a_second_fight(page):
    page.goto("/")
    expect(button(page, "Start the fight")).to_be_disabled()
    actor = json.dumps(foundry.actor(foundry.weapon())).encode()
    page.get_by_label("Drop or choose").set_input_files(
        [file("actor.json", actor), file("mooks.csv", ROSTER)]
    )
    expect(page.locator("#library")).to_contain_text("six hundred")
    button(page, "Add Dockhand to Crew").click()
    page.get_by_label("Name of side 2").fill("Gang")
    button(page, "Add Razor to Gang").click()
    button(page, "One more Razor").click()
    page.reload()
    page.get_by_label("Type in initiative").check()
    button(page, "Start the fight").click()
    page.get_by_label("d10 for Dockhand's initiative").fill("9 5 2")
    page.keyboard.press("Enter")
    expect(page.locator("#order .initiative")).to_have_count(3)
    expect(page.locator("#order .name")).to_have_text(["Dockhand", "Razor 1", "Razor 2"])

    Fight.open().gm("damage 13", target="Dockhand")
    for razor in "Razor 1", "Razor 2":
        Fight.open().gm("set unconscious=true", target=razor)
    page.get_by_role("link", name="Take the survivors").click()
    expect(page.get_by_role("group", name="Side 1")).to_contain_text("22/35")
    button(page, "Add Ganger to Foes").click()
    button(page, "Start the fight").click()
    expect(page.locator("#order")).to_contain_text("22/35")
    assert len(Fight.saved()) == 2


def test_no_file_s_problem_is_lost_when_several_are_dropped_at_once(page, watch):
    watch.allow("422")
    page.goto("/")
    good = b'game = "red"\ndex = 6\nbody = 6'
    files = [file("mooks.csv", ROSTER), file("torn.json", b"{"), file("juno.toml", good)]
    page.get_by_label("Drop or choose").set_input_files(files)
    expect(page.locator("#toasts")).to_contain_text("Read 2 fighters from 2 files.")
    expect(page.locator("#library [role=alert]")).to_contain_text("six hundred")
    expect(page.locator("#library [role=alert]")).to_contain_text("torn.json")


def test_the_rules_that_the_server_was_started_with_are_not_called_none(page, server):
    server.stop()
    server.start(House([HouseRules({"injuries": "off"}, name="gentle.toml")]))
    page.goto("/")
    expect(page.locator(".house-rules > summary")).to_have_text("House rulesgentle.toml")


def test_it_says_whether_a_fight_is_fair(page):
    page.goto("/?game=tavern")
    sure = b'game = "tavern"\nname = "Sure"\nskill = 10'
    hopeless = b'game = "tavern"\nname = "Hopeless"\nskill = -10'
    page.get_by_label("Drop or choose").set_input_files([file("a.toml", sure), file("b.toml", hopeless)])
    button(page, "Add Sure to Crew").click()
    button(page, "Add Hopeless to Foes").click()
    button(page, "Is it fair?").click()
    expect(page.locator(".verdict")).to_contain_text("Sure wins >99% of the time", timeout=120_000)
    expect(page.locator("#fairness")).not_to_contain_text("If the foes fight")
    button(page, "One more Hopeless").click()
    expect(page.locator(".verdict")).to_have_count(0)
    button(page, "Is it fair?").click()
    expect(page.get_by_role("row", name="best, ganging up")).to_contain_text(">99%", timeout=120_000)
    expect(page.locator("#fairness")).to_contain_text("They can do no better by ganging up.")
    assert accessibility_faults(page) == []
    page.set_viewport_size({"width": 390, "height": 800})
    assert not overflows(page)


def test_deleting_a_fight_can_be_undone(page):
    Fight.new("tavern:sailor", "tavern:cook", name="Old")
    page.goto("/")
    button(page, "Delete Old").click()
    expect(page.locator("#saved")).to_contain_text("None yet")
    button(page, "Undo").click()
    page.locator("#resume").get_by_text("Old").click()
    expect(page.locator("h1")).to_have_text("Old")


def test_the_players_view_follows_along_and_is_never_sent_an_enemys_numbers(page, context):
    boss = {"game": "red", "name": "Boss", "dex": 6, "body": 6, "hp": 97}
    fight = Fight.new("red:solo", boss, first="a", name="First", players=["a"])
    Room().arrange(fight.uid, pinned=True)
    page.set_viewport_size({"width": 390, "height": 800})
    streamed, network = [], context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.eventSourceMessageReceived", lambda message: streamed.append(message["data"]))
    page.goto("/players")
    expect(page.locator("h1")).to_have_text("Solo’s turn")

    assert page.request.post("/api/v1/fights/First/do", data={"do": "strike", "dice": "9 2 3 3 2"}).ok
    expect(page.locator("#log")).to_contain_text("Solo strikes at Boss with the sword, and hits.")
    fight.gm("damage 5", target="Solo")
    expect(page.locator("#order")).to_contain_text("40/45")
    fight.undo()
    expect(page.locator("#order")).to_contain_text("45/45")
    assert len(streamed) == 4
    assert not any(figure in message for message in streamed for figure in ("97", "89"))
    expect(page.locator("main").get_by_role("button")).to_have_count(0)
    assert accessibility_faults(page) == []
    assert not overflows(page)

    Room().arrange(Fight.new("tavern:sailor", "tavern:cook", name="Second").uid, pinned=True)
    expect(page.locator("#fight")).to_have_text("Second")


@pytest.mark.parametrize(
    ("address", "name"), [("/", "Is it fair?"), ("/", "Start the fight"), ("/lab", "Swap")]
)
def test_a_button_cannot_be_pressed_before_its_page_can_answer(page, address, name):
    page.route("**/api/v1/games", lambda route: None)
    page.goto(address)
    expect(page.get_by_role("button", name=name)).to_be_disabled()


def test_on_a_phone_a_saved_fights_buttons_keep_to_one_row(page):
    Fight.new("tavern:sailor", "tavern:cook", name="Old")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/")
    first, last = (button(page, name).bounding_box() for name in ("Rename Old", "Delete Old"))
    assert first["y"] == last["y"]


def test_the_gm_is_told_that_no_phone_can_connect_before_coming_to_the_qr_code(page):
    fight = Fight.new("tavern:sailor", "tavern:cook", name="Old")
    Room().arrange(fight.uid, pinned=True)
    page.goto("/fights/Old")
    page.click("#share")
    told = page.get_by_text("on this computer only").bounding_box()
    assert told["y"] < page.locator("#arrangements img").bounding_box()["y"]
