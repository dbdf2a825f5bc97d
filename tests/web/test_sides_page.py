"""The sides on the Fights page are the library's fighters as they now are, by id and count."""

import json

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from passado import Fight, Library, load, read_file
from support.pages import button, choose_files, drop, edit, side
from support.table import red
from support.web import accessibility_faults, overflows

CREW = "game,name,hp\ntavern,Ann,9\ntavern,Bo,9\n"
MOOKS = "game,name,hp\ntavern,Guard 1,1\ntavern,Guard 2,2\ntavern,Thug,3\n"


def add(text):
    Library().take(read_file("roster.csv", text.encode()))


def started(page):
    """Start the fight, and give each fighter's HP and the most that they could have."""
    page.get_by_role("button", name="Start the fight").click()
    page.wait_for_selector("#order li")
    return {seat.name: seat.gauges[0][1:] for seat in Fight.open().show().order}


def last_week(ruling="set hp=4"):
    add(CREW)
    fight = Fight.new({"sides": {"crew": ["my:Ann", "my:Bo"], "foes": ["tavern:cook"]}}, name="Bar")
    fight.gm(ruling, target="Ann")


def test_survivors_follow_healing_and_a_corrected_roster_and_the_unhurt_stay_unhurt(page):
    last_week()
    page.goto("/?game=tavern")
    button(page, "Survivors of Bar").click()
    expect(side(page, 1)).to_contain_text("4/9")
    page.goto("/fighters?game=tavern")
    edit(page, "state.hp", "7")
    page.goto("/?game=tavern")
    button(page, "Survivors of Bar").click()
    expect(page.locator("#toasts")).to_contain_text("The survivors are here")
    drop(page, "body", "crew.csv", CREW.replace("9", "12"))
    expect(side(page, 1)).to_contain_text("7/12")
    button(page, "Add Sailor to Foes").click()
    fighters = started(page)
    assert (fighters["Ann"], fighters["Bo"]) == ((7, 12), (12, 12))


@pytest.mark.parametrize("where", ["the list of fights", "the table"])
def test_wounds_are_kept_by_a_button_that_stays_and_outlast_a_levelled_up_roster(page, where):
    last_week("set hp=0")
    if where == "the table":
        page.goto("/fights/Bar")
        button(page, "Options and keys").click()
        button(page, "Keep their wounds").click()
    else:
        page.goto("/")
        button(page, "Keep the wounds of Bar").click()
    expect(page.locator("#toasts")).to_contain_text("as this fight left them")
    page.goto("/?game=tavern")
    choose_files(page, crew_csv=CREW.replace("9", "12"))
    expect(page.locator(".library li").first).to_contain_text("0/12")


def test_an_encounter_keeps_its_counts_and_links_and_how_many_sets_up_what_it_says(page, watch):
    watch.allow("404")  # The page may cancel the job that stands in for a count.
    add(MOOKS)
    page.goto("/?game=tavern")
    for name in "Sailor to Crew", "Guard 1 to Foes", "Guard 2 to Foes", *["Thug to Foes"] * 3:
        button(page, f"Add {name}").click()
    button(page, "Save as an encounter").click()
    page.keyboard.type("Gate\n")
    button(page, "Clear the sides").click()
    drop(page, "body", "mooks.csv", MOOKS.replace(",1\n", ",4\n").replace(",3\n", ",5\n"))
    expect(page.locator("#toasts")).to_contain_text("Replaced Guard 1, Thug")
    button(page, "Use Gate").click()
    expect(side(page, 2).locator("li .figure")).to_have_text(["1", "1", "3"])

    def rows(route):
        row = {"win": 1, "any_down": 0, "any_dead": None, "margin": 0, "close": False, "players": {}}
        found = {"vary": route.request.post_data_json["vary"], "risk": 0.25, "pick": 2, "side": "Crew"}
        route.fulfill(
            json={"status": "done", "result": found | {"rows": [row | {"count": n} for n in (1, 2, 3)]}}
        )

    page.route("**/balance?*", rows)
    button(page, "How many?").click()
    page.get_by_label("How many of").select_option("Guard")
    button(page, "Set up 2 of Guard").click()
    hp = {name: left for name, (left, _) in started(page).items() if name != "Sailor"}
    assert hp == {"Guard 1": 4, "Guard 2": 2, "Thug 1": 5, "Thug 2": 5, "Thug 3": 5}


def test_a_side_says_that_its_fighter_is_in_the_bin_and_follows_their_corrected_file(page):
    add(CREW)
    page.goto("/?game=tavern")
    for name in "Add Ann to Crew", "Add Cook to Foes", "Forget Ann":
        button(page, name).click()
    expect(side(page, 1)).to_contain_text("In the bin")
    drop(page, "body", "ann.csv", "game,name,hp\ntavern,Ann,15\n")
    expect(side(page, 1)).not_to_contain_text("In the bin")
    assert started(page)["Ann"] == (15, 15)


def test_an_encounter_is_dropped_together_with_the_files_that_it_names(page, watch):
    watch.allow("422")
    gate = """rules = "hard.toml"
        [sides]
        a = ["party/crew.csv"]
        b = [{fighter = "mooks.csv:Thug", count = 2, set = {hp = 8}}]"""
    page.goto("/?game=tavern")
    choose_files(page, gate_toml=gate)
    expect(page.locator("#library [role=alert]")).to_contain_text(
        "party/crew.csv: did not come with the encounter"
    )
    choose_files(
        page, gate_toml=gate, crew_csv=CREW, mooks_csv=MOOKS, hard_toml='game = "tavern"\ntarget = 6'
    )
    expect(side(page, 2)).to_contain_text("own hp")
    assert {name: left for name, (left, _) in started(page).items()} == {
        "Ann": 9,
        "Bo": 9,
        "Thug 1": 8,
        "Thug 2": 8,
    }
    assert (Fight.open().rules.settings, Fight.open().show().players_named) == ({"target": 6}, False)


def test_everything_that_is_exported_and_dropped_on_the_same_home_is_nothing_new(page):
    Fight.new("veil:duelist", "veil:lancer").do("strike")
    add(CREW)
    page.goto("/")
    with page.expect_download() as saved:
        button(page, "Export everything").click()
    assert saved.value.path().read_text() == Library().export_text()
    page.get_by_label("Drop or choose").set_input_files(saved.value.path())
    expect(page.locator("#toasts")).to_contain_text("Read nothing new")


def test_an_encoding_is_not_carried_over_to_the_next_file(page):
    page.goto("/?game=tavern")
    for name, encoding in ("Michał", "cp1250"), ("Zoë Ñ", "cp1252"):
        roster = f"game,name\ntavern,{name}\n".encode(encoding)
        page.get_by_label("Drop or choose").set_input_files(
            {"name": "a.csv", "mimeType": "", "buffer": roster}
        )
        if encoding == "cp1250":
            page.get_by_label("Encoding").fill(encoding)
            page.keyboard.press("Tab")
        expect(page.locator(".library")).to_contain_text(name)
    expect(page.get_by_label("Encoding")).to_have_value("")


def test_a_distance_that_is_out_of_range_starts_no_fight(page, watch):
    watch.allow("422")
    page.goto("/?game=red")
    button(page, "Fill in an example").click()
    page.get_by_label("Metres apart").fill("500")
    page.get_by_role("button", name="Start the fight").click()
    expect(page.locator("#toasts")).to_contain_text("from 0 to 200")
    assert Fight.saved() == []


@pytest.mark.parametrize("device", ["a mouse", "an old iPhone"])
def test_a_double_click_or_tap_counts_once(browser, server, device):
    add(CREW)
    with browser.new_context(base_url=server.url, has_touch=device != "a mouse") as context:
        context.add_init_script("delete window.PointerEvent")
        page = context.new_page()

        def twice(name):
            box = button(page, name).bounding_box()
            if device == "a mouse":
                return page.mouse.dblclick(box["x"] + 9, box["y"] + 9)
            # Such a phone counts no taps, and its clicks do not say where they came from.
            tap = """([x, y]) => [1, 2].forEach(() => {
                const under = document.elementFromPoint(x, y);
                under.dispatchEvent(new Event("touchend", {bubbles: true}));
                const click = {bubbles: true, detail: 1, clientX: x, clientY: y};
                under.dispatchEvent(new MouseEvent("click", click));
            })"""
            return page.evaluate(tap, [box["x"] + 9, box["y"] + 9])

        page.goto("/?game=tavern")
        twice("Fill in an example")
        expect(side(page, 1).locator("li")).to_have_count(1)
        twice("Add Ann to Foes")
        twice("One less Ann")
        expect(side(page, 2).locator("li .figure")).to_have_text(["1", "1"])
        page.goto("/fighters?game=tavern")
        expect(button(page, "Duplicate")).to_be_enabled()
        twice("Duplicate")
        expect(page.locator("#status")).to_have_text("Saved in your library.")
        assert [item.name for item in Library().items()] == ["Ann", "Ann copy", "Bo"]


BROKEN_WORDS = """(selector) => [...document.querySelectorAll(selector)].filter((name) => {
    const range = document.createRange();
    range.selectNodeContents(name);
    return range.getClientRects().length > name.textContent.split(" ").length;
}).map((name) => name.textContent)"""


def test_four_sides_leave_names_whole_and_one_can_be_removed(page):
    for dex in 6, 7:
        Library().add(load(red("Nightingale", dex=dex)))
    page.goto("/?game=red")
    for name in "Add a side", "Add a side", "Add Nightingale to Strangers", "Add Ganger to Others":
        button(page, name).click()
    assert (page.evaluate(BROKEN_WORDS, ".who b"), accessibility_faults(page), overflows(page)) == (
        [],
        [],
        False,
    )
    button(page, "Remove side 1").click()
    expect(side(page, 3)).to_contain_text("Nightingale")
    page.goto(f"/fights/{Fight.new('red:solo', 'red:mercenary', first='b').uid}")
    expect(page.locator("#actor h2")).to_have_text("Mercenary")
    assert page.evaluate(BROKEN_WORDS, "#actor h2") == []


def test_a_warning_shows_wherever_its_fighter_is_used_until_its_field_is_corrected(page):
    doubt = "DEX may be a base"
    Library().add(load(red("Ada", warnings=[{"text": doubt, "field": "dex"}, "no rule here for Jetpack"])))
    for job in "duel", "fights/*/review":
        page.route(f"**/{job}?*", lambda route: None)
    page.goto("/?game=red")
    for name in "Add Ada to Crew", "Add Ganger to Foes":
        button(page, name).click()
    expect(side(page, 1)).to_contain_text(f"{doubt} (and 1 more)")
    started(page)
    expect(page.locator("#doubts")).to_contain_text(f"Ada: {doubt}")
    page.goto(f"/fights/{Fight.open().uid}/review")
    expect(page.locator("#doubts")).to_contain_text(f"Ada: {doubt}")
    page.goto("/fighters?game=red")
    button(page, "Try in the lab").click()
    expect(page.locator("#a")).to_contain_text(doubt)
    page.goto("/fighters?game=red")
    edit(page, "body", "7")
    assert Library().get("Ada").warnings == (doubt, "no rule here for Jetpack")
    edit(page, "dex", "5")
    button(page, "Accept: no rule here for Jetpack").click()
    expect(page.locator("#vitals .notice")).to_have_count(0)
    expect(page.locator("#status")).to_have_text("Saved in your library.")
    assert Library().get("Ada").warnings == ()


@pytest.mark.parametrize("address", ["/", "/fighters", "/lab", "/fights/Bar", "the box"])
def test_a_stat_block_is_pasted_on_any_page_which_shows_what_was_understood(page, address):
    block = "## Bruiser\nREF 6  DEX 7  WILL 5  BODY 8\nWeapons: Heavy Melee Weapon 3d6\nHobby: knitting 4d6\n"
    Fight.new("red:solo", "red:ganger", name="Bar")
    page.route("**/duel?*", lambda route: None)
    page.goto(f"{address.replace('the box', '/')}?game=red")
    page.wait_for_selector(".library li, .sheet input, #order li")
    if address == "the box":
        button(page, "Paste a stat block").click()
        page.get_by_role("textbox", name="Stat blocks").fill(block)
        button(page, "Read them").click()
    else:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.evaluate(f"navigator.clipboard.writeText({json.dumps(block)})")
        page.keyboard.press("ControlOrMeta+V")
    understood = page.get_by_role("dialog", name="What was understood")
    for part in "Bruiser", "dex 7", "class heavy", "knitting":
        expect(understood).to_contain_text(part, ignore_case=True)
    assert Library().get("Bruiser").fields["body"] == 8
