"""The pages lose nothing, in Chromium."""

import json

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

import passado
from passado import Fight, Library
from support import foundry
from support.pages import button, drop, edit, field
from support.web import accessibility_faults, overflows


def rook(**fields):
    return passado.load({"game": "tavern", "name": "Rook", "skill": 1, **fields})


def skills(name):
    return [item.fields["skill"] for item in Library().versions(name)]


def test_a_double_click_puts_one_thing_in_the_bin_which_gives_it_back(page):
    for name in "Ann", "Bo", "Cy":
        Fight.new("tavern:sailor", "tavern:cook", name=f"{name}'s brawl")
        Library().add(rook(name=name))
    page.goto("/?game=tavern")
    for name, gone in ("Delete Cy's brawl", "Cy's brawl"), ("Forget Ann", "Ann"):
        box = button(page, name).bounding_box()
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        expect(button(page, name)).to_have_count(0)  # The next row is now under the pointer.
        expect(page.locator("#toasts")).to_contain_text(f"{gone} is in the bin")
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    button(page, "The bin").click()
    expect(page.locator("dialog li b")).to_have_text(["Cy's brawl", "Ann"])
    assert accessibility_faults(page) == []
    button(page, "Undelete Cy's brawl").click()
    expect(page.locator("#saved li b")).to_have_text(["Cy's brawl", "Bo's brawl", "Ann's brawl"])
    page.keyboard.press("Escape")

    button(page, "Rename Bo's brawl").click()
    page.keyboard.type("Docks\n")
    with page.expect_download() as saved:
        button(page, "Export Docks").click()
    assert Fight.restore(saved.value.path()).name == "Docks 2"
    page.set_viewport_size({"width": 390, "height": 800})
    assert not overflows(page)


def test_an_edit_outlives_a_file_of_the_same_name_and_a_second_tab(page, context, watch):
    watch.allow("409")
    Library().add(rook())
    page.goto("/fighters?game=tavern")
    edit(page, "skill", "2")
    drop(page, "body", "rook.toml", passado.to_toml(rook(skill=3)))
    expect(field(page, "skill")).to_have_value("3")
    button(page, "Earlier versions of Rook").click()
    expect(page.locator("dialog")).to_contain_text("skill 1 → 2")
    button(page, "Restore Revision 2").click()
    expect(field(page, "skill")).to_have_value("2")

    other = context.new_page()
    other.goto("/fighters?game=tavern")
    edit(other, "hp", "9")
    edit(page, "skill", "5")
    expect(field(page, "hp")).to_have_value("9")
    assert (skills("Rook"), Library().get("Rook").fields["hp"], len(Library().items())) == (
        [5, 2, 2, 3, 2, 1],
        9,
        1,
    )


def test_with_the_server_stopped_the_pages_say_so_and_save_on_its_return(page, context, server, watch):
    watch.allow("ERR_")
    for name in "Rook", "Wren":
        Library().add(rook(name=name))
    page.goto("/fighters?game=tavern")
    expect(field(page, "name")).to_have_value("Rook")
    closed, lab = context.new_page(), context.new_page()
    closed.goto("/fighters?game=tavern")
    button(closed, "Edit Wren").click()
    lab.goto("/lab?game=tavern")
    expect(lab.locator("#sentence")).to_contain_text("66.7%")

    server.stop()
    for tab in page, closed:
        field(tab, "skill").fill("7")
        expect(tab.locator("#status")).to_contain_text("Not saved yet")
    closed.close()
    lab.locator('#a [data-path="skill"]').fill("2")
    expect(lab.locator("#sentence")).to_contain_text("not answering")
    expect(lab.locator("#outcome")).to_be_empty()

    server.start()
    expect(page.locator("#status")).to_have_text("Saved in your library.")
    expect(lab.locator("#sentence")).to_contain_text("83.3%")
    lab.goto("/fighters?game=tavern")
    expect(button(lab, "Earlier versions of Wren")).to_be_visible()
    assert skills("Rook") == skills("Wren") == [7, 1]


def test_a_browser_s_own_fighters_move_in_and_are_seen_at_every_address(page, browser, server):
    Library().add(rook())
    cards = [
        {"name": f.name, "game": f.game, "warnings": ["no bayonet"], "fields": f.to_dict()}
        for f in (rook(skill=2), rook(name="Wren"))
    ]
    page.goto("/players")
    page.evaluate("shelf => localStorage.setItem('passado.shelf', shelf)", json.dumps(cards))
    page.goto("/?game=tavern")
    names = ["Rook", "Rook 2", "Wren", "Cook", "Sailor"]
    expect(page.locator(".library li b")).to_have_text(names)
    assert page.evaluate("localStorage.getItem('passado.shelf')") is None
    assert Library().get("Wren").warnings == ("no bayonet",)
    with browser.new_context() as laptop:
        elsewhere = laptop.new_page()
        elsewhere.goto(f"http://localhost:{server.port}/?game=tavern")
        expect(elsewhere.locator(".library li b")).to_have_text(names)


def test_drafted_foes_are_joined_by_survivors_and_follow_a_corrected_roster(page):
    Library().add(rook(hp=9))
    Fight.new("my:Rook", "tavern:cook", name="Bar", rules={"target": 5}).gm("set hp=4", target="Rook")
    page.goto("/?game=tavern")
    button(page, "Add Rook to Crew").click()
    drop(page, "#saved", "mooks.csv", "game,name,hp\ntavern,Mook,3\n")
    button(page, "Add Mook to Foes").click()
    button(page, "One more Mook").click()
    button(page, "Survivors of Bar").click()
    expect(page.get_by_role("group", name="Side 1")).to_contain_text("4/9")
    expect(page.locator(".library")).to_contain_text("4/9")
    drop(page, "body", "mooks.csv", "game,name,hp\ntavern,Mook,13\n")
    expect(page.get_by_role("group", name="Side 2")).to_contain_text("13")

    button(page, "Save as an encounter").click()
    page.keyboard.type("Docks\n")
    button(page, "Clear the sides").click()
    button(page, "Use Docks").click()
    page.get_by_role("button", name="Start the fight").click()
    expect(page.locator("#order .name")).to_have_count(3)
    fight = Fight.open()
    hp = {name: state["hp"] for name, state in fight.show().fighters.items()}
    assert (hp, fight.rules.settings) == ({"Rook": 4, "Mook 1": 13, "Mook 2": 13}, {"target": 5})


def test_a_roster_in_another_code_page_is_read_again_once_that_is_named(page):
    page.goto("/?game=tavern")
    roster = "game,name\ntavern,Michał\n".encode("cp1250")
    page.get_by_label("Drop or choose").set_input_files({"name": "a.csv", "mimeType": "", "buffer": roster})
    page.get_by_label("Encoding").fill("cp1250")
    page.keyboard.press("Tab")
    expect(page.locator(".library li b")).to_have_text(["Michał", "Cook", "Sailor"])


def test_an_exported_fight_is_taken_for_one_on_every_page(page):
    exported = json.dumps(Fight.new("tavern:sailor", "tavern:cook", name="Bar").export())
    ready = {
        "/": ".library li",
        "/fighters": ".library li",
        "/lab": ".sheet input",
        "/fights/Bar": "#order li",
    }
    for address, part in ready.items():
        page.goto(f"{address}?game=tavern")
        page.wait_for_selector(part)
        drop(page, "body", "bar.json", exported)
        expect(page.locator("#toasts")).to_contain_text("Read 1 fight from bar.json")
    assert len(Fight.saved()) == 5


def test_someone_s_lab_link_arrives_whole_and_leaves_my_own_set_up(page, context):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/lab?game=tavern")
    sentence, count = page.locator("#sentence"), page.get_by_label("Cook ×")
    page.get_by_role("tab", name="Encounter").click()
    count.fill("7")
    button(page, "Link").click()
    expect(page.locator("#toasts")).to_contain_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    count.fill("2")
    page.locator('#a [data-path="name"]').fill("Mine")
    expect(sentence).to_contain_text("Mine's")

    page.goto(link)
    expect(sentence).to_contain_text("Sailor's")
    expect(count).to_have_value("7")
    page.locator('#a [data-path="name"]').fill("Theirs")
    expect(sentence).to_contain_text("Theirs's")
    page.reload()
    expect(sentence).to_contain_text("Theirs's")
    button(page, "Back to mine").click()
    expect(sentence).to_contain_text("Mine's")
    page.get_by_role("tab", name="Encounter").click()
    expect(count).to_have_value("2")


CUT_OFF = """() => [...document.querySelectorAll('.cell .eyebrow, .gauge > *, .segmented button')]
    .filter((label) => label.checkVisibility() && !label.closest('.member > header'))
    .filter((label) => label.scrollWidth > label.clientWidth + 1).map((label) => label.textContent)"""


def test_the_lab_shows_import_warnings_whole_labels_and_a_shield_s_true_worth(page):
    page.route("**/duel?*", lambda route: None)  # Left unanswered: a solve is no part of this.
    page.goto("/lab?game=red")
    expect(page.locator("#sentence")).to_contain_text("of the time")
    actor = foundry.actor(foundry.weapon(), foundry.weapon("Launcher", weaponType="rocketLauncher"))
    (warning, *_) = passado.load(actor).warnings
    drop(page, "#b", "actor.json", json.dumps(actor))
    expect(page.locator("#b")).to_contain_text(warning)

    shielded = 'game = "red"\nname = "Wall"\ndex = 2\nbody = 6\nshields = [{hp = 1}]'
    drop(page, "#b", "wall.toml", shielded)
    expect(page.locator("#sentence")).to_contain_text("Wall")
    page.get_by_label("Defence", exact=True).fill("block")
    expect(page.locator("#sentence")).to_contain_text("is stopped at first, but a later blow hurts Wall")
    for game in "red", "ep", "veil":
        page.goto(f"/lab?game={game}")
        expect(page.locator("#outcome")).to_contain_text("Mean damage")
        page.evaluate("document.querySelectorAll('#modifiers, .rare').forEach((part) => (part.open = true))")
        assert page.evaluate(CUT_OFF) == []


def test_every_ranking_follows_a_modifier_or_says_that_it_does_not(page):
    page.route("**/duel?*", lambda route: None)
    page.goto("/lab?game=veil")
    expect(page.locator("#sentence")).to_contain_text("of the time")
    page.get_by_label("Action", exact=True).fill("strike mod=-30")
    page.get_by_label("Defence", exact=True).fill("dodge guard=-20")
    expect(page.locator("#lead")).to_contain_text("This does not follow mod=-30, guard=-20")
    chosen = page.locator(".ranking [data-chosen] .figure:nth-of-type(2)")
    mean = passado.odds("veil:lancer", "veil:duelist", "strike mod=-30", "dodge guard=-20").mean_damage
    expect(chosen).to_have_text([f"{float(mean):.2f}"] * 2)
    assert all("mod=-30" in row for row in page.locator(".ranking").first.locator("button").all_inner_texts())


def test_colours_need_no_recent_browser_and_follow_the_theme(page):
    page.goto("/")
    for sheet in page.evaluate("[...document.styleSheets].map((sheet) => sheet.href)"):
        assert "light-dark(" not in page.request.get(sheet).text()
    light, dark = "rgb(237, 240, 244)", "rgb(13, 17, 23)"
    for scheme, colour in ("light", light), ("dark", dark):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", colour)
    page.locator("#theme").click()
    expect(page.locator("body")).to_have_css("background-color", light)
    expect(page.locator(".masthead")).to_have_css("color", "rgb(233, 237, 243)")


def test_jobs_cancelled_while_waiting_give_up_their_places(page, server):
    from passado.web.jobs import MOST_UNFINISHED
    from support import web_tasks

    jobs = server.app.state.site.jobs
    page.goto("/players")
    started = [jobs.start(web_tasks.report_for_ever, None) for _ in range(MOST_UNFINISHED)]
    ask = (
        "([method, path, body]) => import('/static/js/api.js').then((api) => api.request(method, path, body))"
    )
    for job in started[-3:]:
        assert page.evaluate(ask, ["DELETE", f"/jobs/{job.id}", {}])["status"] == "cancelled"
    again = page.evaluate(ask, ["POST", "/duel?wait=false", {"a": "tavern:cook", "b": "tavern:sailor"}])
    assert again["status"] == "waiting"


@pytest.mark.parametrize("route", ["odds", "compare"])
def test_hanging_up_stops_the_odds(page, monkeypatch, route):
    from threading import Event

    from passado.questions.odds.damage import Damages

    working, stopped, branches = Event(), Event(), Damages._branches

    def endless(self, *given):
        working.set()
        try:
            for _ in range(1000):
                self._branches_left = 10**6
                list(branches(self, *given))
                stopped.wait(0.02)
        except Exception:
            stopped.set()
            raise

    monkeypatch.setattr(Damages, "_branches", endless)
    page.goto("/players")
    ask = """async (path) => {
        const { post } = await import('/static/js/api.js');
        window.asking = new AbortController();
        post(path, { a: 'tavern:cook', b: 'tavern:sailor' }, { signal: asking.signal }).catch(() => {});
    }"""
    page.evaluate(ask, f"/{route}")
    while not working.is_set():
        page.wait_for_timeout(20)
    assert not stopped.wait(0.2)
    page.evaluate("asking.abort()")
    assert stopped.wait(15)
