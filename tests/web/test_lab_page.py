"""The lab in Chromium. In the tavern a d6 plus skill must reach 4; a haymaker is at -2, and deals 3 for 1."""

import re

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

import passado
from support.cli import run
from support.simulating import red
from support.web import accessibility_faults, overflows


class Lab:
    def __init__(self, page, game):
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.goto(f"/lab?game={game}")
        self.page, self.sentence = page, page.locator("#sentence")
        expect(self.sentence).to_contain_text("of the time")

    def field(self, side, path):
        return self.page.locator(f'#{side} [data-path="{path}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def copied(self, button):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.button(button).click()
        while not (text := self.page.evaluate("navigator.clipboard.readText()")):
            self.page.wait_for_timeout(20)
        return text

    def set_rule(self, name, value):
        if not self.page.get_by_label("Find a setting").is_visible():
            self.page.get_by_text("House rules", exact=True).click()
        self.page.get_by_label("Find a setting").fill(name)
        self.page.get_by_label(name, exact=True).fill(value)
        self.page.keyboard.press("Enter")


def test_the_odds_follow_every_change_and_a_link_and_a_command_repeat_them(page, watch):
    watch.allow("422")
    lab = Lab(page, "tavern")
    expect(lab.sentence).to_contain_text("Sailor's strike hits Cook 66.7% of the time")

    lab.field("a", "skill").press("ArrowUp")
    expect(lab.sentence).to_contain_text("83.3%")
    lab.field("a", "skill").fill("11")
    expect(lab.field("a", "skill")).to_have_accessible_description("11 is past the limit of 10")
    expect(lab.button("Copy")).to_be_disabled()
    lab.field("a", "skill").fill("2")
    lab.field("a", "name").fill("<b>O'Hara</b>")
    lab.button("haymaker").click()
    expect(lab.sentence).to_contain_text(
        "<b>O'Hara</b>'s haymaker hits Cook 50.0% of the time, for 1.50 damage"
    )
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("^3 damage: 50.0%"))

    lab.set_rule("Target", "many")
    expect(page.locator("#rules")).to_contain_text('"many" should be a whole number')
    lab.set_rule("Target", "5")
    expect(page.locator("#outcome")).to_contain_text("33.3%was 50.0%")
    sentence = lab.copied("Copy")
    assert "33.3%" in sentence

    link = lab.copied("Link")
    lab.button("Command").click()
    printed = run(lab.copied("Copy the odds command").removeprefix("passado")).out
    assert sentence in " ".join(printed.split())
    page.keyboard.press("Escape")

    lab.button("Swap").click()
    expect(lab.sentence).to_contain_text("Cook's strike hits <b>O'Hara</b> 33.3%")
    page.reload()
    expect(lab.sentence).to_contain_text("Cook's strike")
    page.evaluate("localStorage.clear()")
    page.goto("/fighters")
    page.goto(link)
    expect(lab.sentence).to_have_text(sentence)
    page.goto(link[:-20])
    expect(page.locator("#toasts")).to_contain_text("cut short or damaged")
    expect(lab.sentence).to_contain_text("of the time")


def test_a_stale_solve_is_cancelled_and_the_duel_encounter_and_study_arrive(page):
    lab = Lab(page, "tavern")
    expect(lab.button("Cancel")).to_be_visible()
    with page.expect_request(lambda request: request.method == "DELETE"):
        lab.field("b", "hp").fill("1")
    # At 1 HP and even chances, whoever goes first wins 1/2 + 1/8 + ... = 2/3.
    lab.field("a", "hp").fill("1")
    lab.field("a", "skill").fill("0")
    page.get_by_role("tab", name="Odds").press("ArrowRight")
    page.get_by_role("group", name="First turn").get_by_role("button", name="Sailor").click()
    expect(page.locator("#tally")).to_contain_text("Sailor 66.7%", timeout=120_000)
    expect(page.locator("#duel-result")).to_contain_text("Sailor's plan")

    lab.field("a", "skill").fill("10")
    lab.field("b", "skill").fill("-10")
    expect(page.locator("#tally")).to_contain_text("Sailor 100%")
    lab.tab("Encounter")
    lab.button("Simulate").click()
    expect(page.locator("#encounter-result")).to_contain_text("Sailor's side wins >99%", timeout=60_000)

    lab.set_rule("Target", "5")
    lab.tab("Studies")
    expect(page.locator("#studies-list")).to_contain_text("before and after")
    lab.button("Run Skill").click()
    page.locator("#studies-result").get_by_role("button", name="Cancel").click()
    expect(page.locator("#studies-result")).to_be_empty()
    page.keyboard.press("Enter")  # The focus is back on Run.
    expect(page.locator("#studies-result")).to_contain_text(
        "What did the house rules change?", timeout=120_000
    )
    expect(page.locator("#studies-result")).to_contain_text("The strongest builds")
    assert accessibility_faults(page) == []
    with page.expect_download() as saved:
        lab.button("Download").click()
    assert "What is a point of skill worth?" in saved.value.path().read_text(encoding="utf-8")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open the report").click()
    expect(opened.value.locator("svg.marks").first).to_be_visible()
    assert opened.value.evaluate("origin") == "null"


def test_a_stalemate_is_called_a_draw_and_has_no_mean_length(page):
    lab, tally, result = Lab(page, "tavern"), page.locator("#tally"), page.locator("#duel-result")
    lab.tab("Duel")
    expect(result).to_contain_text("Mean rounds", timeout=120_000)
    expect(tally).not_to_contain_text("Draw")
    for side in "ab":
        lab.field(side, "skill").fill("-10")
    expect(tally).to_contain_text("Draw 100%", timeout=120_000)
    expect(result).to_contain_text("Draw")
    expect(result).not_to_contain_text("Mean rounds")


def test_a_first_figure_is_shown_with_its_margin_and_kept_when_stopped_and_the_plans_follow(page):
    early, asked = [], []
    whole = passado.duel(
        red("Ann", hp=2), red("Bo", hp=2), only="strike", method="search", early=early.append
    )
    first = early[0].to_json() | {"win": {"a": 0.6, "b": 0.4, "draw": 0}, "margin": 0.05}
    steps = [{"when": "", "do": do, "against": None, "used": 1, "spends": ""} for do in ("grab", "choke")]
    last = whole.to_json() | {"steps": {"a": steps, "b": steps}, "plan_win": {"a": 0.12, "b": 0.5}}
    job = {"id": "1", "status": "running", "stage": "Searching", "done": 0.1, "provisional": first}

    def start(route):
        asked.append(route.request.post_data_json)
        route.fulfill(json=job)

    page.route("**/duel?wait=false", start)
    page.route("**/jobs/1", lambda route: route.fulfill(json=job))
    lab, tally = Lab(page, "red"), page.locator("#tally")
    lab.tab("Duel")
    expect(tally).to_contain_text("60%±5.0")
    first["margin"] = 0.45
    expect(tally).to_contain_text("15–100%")
    lab.button("Stop").click()
    expect(tally).to_contain_text(re.compile("15–100%.*Stopped early"))
    expect(page.locator("#duel-result")).to_contain_text("0–85%")

    job |= {"status": "done", "result": last}
    lab.button("Keep").first.click()
    expect(page.locator("#duel-result .step")).to_have_text(["(1) grab", "(2) choke"] * 2)
    expect(page.locator("#duel-result")).to_contain_text(re.compile("As written this wins 12%.*searched"))
    assert (asked[0]["save"], asked[-1]["save"]) == (False, True)

    page.route("**/improve?wait=false", start)
    job |= {"status": "running", "provisional": None}
    expect(page.locator("#hold button").first).to_have_text("No hold")
    page.get_by_role("button", name="holds").first.click()
    lab.tab("Upgrades")
    expect(page.locator("#upgrades-about")).to_contain_text("hold")
    lab.button("Rank the upgrades").click()
    expect(page.locator("#upgrades-result")).to_contain_text("Searching")
    assert [(body["hold"], body["save"]) for body in asked if "opponents" in body] == [("a", True)]


def test_a_guard_ruling_an_upgrade_tried_and_a_clean_page_at_both_widths(page):
    lab = Lab(page, "veil")
    for side in "ab":
        lab.field(side, "state.health").fill("2")
    page.get_by_label("Defence", exact=True).fill("dodge")
    expect(lab.button("dodge")).to_have_attribute("aria-pressed", "true")
    page.get_by_text("Modifiers and rulings").click()
    page.get_by_label("Defence guard").fill("-20")
    page.keyboard.press("Enter")
    hurt = "--set a.state.health=2 --set b.state.health=2"
    odds = run(f"odds veil:lancer veil:duelist {hurt} --defend 'dodge guard=-20' --json").json
    expect(lab.sentence).to_contain_text(f"for {odds['mean_damage']:.2f} damage")

    page.get_by_text("House rules", exact=True).click()
    assert accessibility_faults(page) == []
    page.set_viewport_size({"width": 390, "height": 800})
    assert not overflows(page)

    lab.tab("Upgrades")
    lab.button("Rank the upgrades").click()
    lab.button("Try Melee +5").click(timeout=120_000)
    expect(lab.field("a", "melee")).to_have_value("63")
    lab.button("Undo").click()
    expect(lab.field("a", "melee")).to_have_value("58")


def test_the_encounter_tab_has_the_duel_s_terms_and_the_link_and_commands_have_it_and_the_budget(
    page, tmp_path
):
    for job in "duel", "simulate":
        page.route(f"**/{job}?*", lambda route: None)
    lab = Lab(page, "red")
    page.locator("#hold button").nth(1).click()
    lab.tab("Duel")
    page.get_by_role("group", name="First turn").get_by_role("button").nth(2).click()
    lab.tab("Upgrades")
    page.get_by_label("Budget").fill("500eb")
    lab.tab("Encounter")
    with page.expect_request("**/simulate?*") as asked:
        lab.button("Simulate").click()
    body = asked.value.post_data_json
    assert ([body["hold"], body["first"]], [side[0]["count"] for side in body["sides"].values()]) == (
        list(body["sides"]),
        [1, 1],
    )

    page.locator("#encounter [name=b]").fill("2")
    expect(page.locator("#encounter-notes")).to_contain_text("these start apart")
    page.goto(lab.copied("Link"))
    expect(page.locator("#visit")).to_contain_text("trying out this set-up")
    expect(page.locator("#encounter [name=b]")).to_have_value("2")
    lab.button("Command").click()
    expect(page.locator("pre", has_text="passado improve")).to_contain_text("--budget 500eb")
    expect(page.locator("pre", has_text="passado simulate")).to_contain_text(
        "simulate encounter.toml --first"
    )
    with page.expect_download() as saved:
        lab.button("Download encounter.toml").click()
    saved.value.save_as(tmp_path / "encounter.toml")
    sides = passado.load_encounter(tmp_path / "encounter.toml").sides
    assert {name: len(side) for name, side in sides.items()} == dict(zip(body["sides"], [1, 2], strict=True))


def test_a_link_s_set_up_and_a_study_outlast_another_game_and_a_reload(page):
    page.route("**/duel?*", lambda route: None)
    lab = Lab(page, "tavern")
    lab.field("a", "name").fill("Theirs")
    expect(lab.sentence).to_contain_text("Theirs's")
    link = lab.copied("Link")
    lab.button("Start over").click()
    expect(lab.sentence).to_contain_text("Sailor's")
    page.goto(link)
    lab.tab("Studies")
    lab.button("Run Skill").click()
    expect(page.locator("#studies-result .verdict")).to_have_text("Skill", timeout=120_000)
    lab.button("Static Veil").click()
    expect(lab.sentence).to_contain_text("Duelist")
    lab.button("Tavern Brawl").click()
    for _ in range(2):
        expect(lab.sentence).to_contain_text("Theirs's")
        expect(page.locator("#studies-result .verdict")).to_be_visible()
        page.reload()


def test_no_gauge_or_field_is_cut_short_on_a_laptop(page):
    lab = Lab(page, "red")
    lab.field("a", "armor.body").fill("light_armorjack")
    expect(page.locator("#a .gauge").nth(1)).to_contain_text("11/11")
    shown = page.locator("#setup :is(.gauge > :first-child, .cells input):visible")
    assert shown.count() > 20
    cut = (
        "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.value ?? one.textContent)"
    )
    assert shown.evaluate_all(cut) == []
