"""The table page drops no die, rolls none that is a player's, and says nothing that is false."""

import threading
import time
from types import SimpleNamespace

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from passado import Fight, Library, read_file
from support.pages import drop
from support.table import ep, red, state, veil
from support.table_page import TablePage

DYING = {"hp": 0}


def spinbutton(page, name):
    return page.get_by_role("spinbutton", name=name, exact=True)


def test_faces_typed_ahead_outlast_a_decision_a_stray_click_a_reload_and_a_lost_answer(page, server, watch):
    table = TablePage(page, server, [ep("Ada", moxie=2)], [ep("Bo")])
    table.button("Real dice").click()
    table.action("strike").click()
    table.roll("d100 for attack", "92 98 1")
    expect(page.get_by_role("dialog", name="Ada’s decision")).to_contain_text("Moxie")
    page.mouse.click(5, 5)
    page.keyboard.press("Escape")
    expect(page.locator("#waiting")).to_contain_text("Waiting for Ada’s decision")
    page.reload()
    table.button("Swap to 29").click()

    # The server takes this die, but its answer never arrives.
    watch.allow("net::ERR_")
    page.route("**/answer", lambda route: (route.fetch(), route.abort()), times=1)
    table.roll("d10 for damage, 2 of 2", "2")
    expect(page.get_by_role("dialog", name="Bo’s die")).to_contain_text("knockdown")
    table.roll("d100 for knockdown", "10")
    expect(table.seat("Ada")).to_contain_text("Moxie 1/2")
    assert Fight.open().log()[1].dice == (92, 98, 1, 2, 10)


def test_too_much_luck_for_a_defence_never_costs_the_defence(page, server):
    table = TablePage(page, server, [red("Ada", luck=2), red("Eve")], [red("Bo")], first="foes")
    table.action("strike knife").click()
    table.target("Ada").click()
    expect(page.locator("#choices")).to_contain_text("Luck (2 left)")
    page.locator("#choices").get_by_role("button", name="+3").click()
    expect(table.defence("evade luck=2")).to_contain_text("32%")
    table.button("Back").click()
    table.action("strike knife").click()
    expect(table.target("Eve")).to_contain_text("46%")
    table.target("Eve").click()
    expect(table.latest).to_contain_text("at Eve")
    assert Fight.open().show().last.defend == "evade"


def test_the_mooks_stop_for_a_player_s_held_action_evasion_and_death_save(page, server):
    crew = [red("Ada", hp=200), red("Eve", state=DYING)]
    table = TablePage(page, server, crew, [red("Bo")], first="roll", dice="9 2 5", tactics="strike")
    table.button("Real dice").click()
    table.button("Hold action").click()
    table.button("Play the mooks").click()
    table.button("Not yet").click()
    for faces in "10 10", "10 9":
        expect(page.get_by_role("dialog", name="Ada’s die")).to_be_visible()
        expect(table.asked_for("d10 for Evasion")).to_have_value("")
        table.roll("d10 for Evasion", faces)
    expect(page.get_by_role("dialog", name="Eve’s die")).to_be_visible()
    table.roll("d10 for the Death Save", "3")
    expect(table.latest.locator(".line")).to_have_text(
        "Eve survives a Death Save (rolled 3): Death Save penalty 0 → 1."
    )
    expect(table.seat("Eve")).to_contain_text("Death Save penalty 1")


def test_a_modifier_that_is_lit_applies_to_a_typed_phrase_and_to_the_mooks(page, server):
    table = TablePage(page, server, [red("Ada", hp=200)], [red("Bo")], first="foes", tactics="strike")
    spinbutton(page, "Attack").fill("-4")
    table.type("punch")
    table.button("Play the mooks").click()
    expect(table.actor).to_have_text("Ada")
    done = [step.do for step in Fight.open().log() if step.kind == "do"]
    assert done == ["punch mod=-4 target=Ada", "strike knife mod=-4 target=Ada"]


def test_a_guard_ruling_belongs_to_its_target_and_00_is_100(page, server):
    table = TablePage(page, server, [veil("Ada")], [veil("Bo"), veil("Cy")], dice="9 2")
    severe = page.get_by_role("group", name="Guard", exact=True).get_by_role("button", name="severe")
    severe.click()
    page.get_by_label("Chances against").select_option("Cy")
    expect(severe).to_have_attribute("aria-pressed", "false")
    page.get_by_label("Chances against").select_option("Bo")
    expect(severe).to_have_attribute("aria-pressed", "true")
    table.button("Real dice").click()
    table.action("strike sword").click()
    expect(table.target("Bo")).to_contain_text("guard severe")
    table.target("Cy").click()
    table.roll("d100 for attack", "00")
    expect(table.latest).to_contain_text("misses")
    assert (Fight.open().log()[1].do, Fight.open().log()[1].dice) == ("strike sword target=Cy", (100,))


def test_the_size_bonus_belongs_to_its_target_and_extra_says_that_all_join_in(page, server):
    foes = [ep("Bo"), ep("Cy", armor={"kinetic": 12})]
    table = TablePage(page, server, [ep("Ada", melee={"bladed": 20})], foes, dice="9 2")
    table.button("More").click()
    expect(spinbutton(page, "Extra")).to_have_attribute("placeholder", "all")
    expect(table.action("strike")).to_contain_text("hit bonus")
    table.action("strike").click()
    table.target("Cy").click()
    expect(table.latest).to_contain_text("at Cy (size bonus to damage)")


def test_a_fighter_can_move_after_a_grab_and_a_move_is_not_a_range(page, server):
    table = TablePage(page, server, [red("Ada")], [red("Bo", state={"prone": True})])
    table.type("grab", "9 2")
    table.action("move").click()
    table.action("get-up").click()
    expect(table.seat("Bo")).not_to_contain_text("prone")
    expect(table.actor).to_have_text("Ada")  # Bo is held, and so has no move to wait for.
    spinbutton(page, "Move").fill("4")
    expect(page.locator('#phrases option[value="move distance=4"]')).to_have_count(1)
    table.action("move").click()
    expect(table.latest).to_contain_text("Ada moves (4 m)")
    spinbutton(page, "Move").fill("4")
    expect(page.locator('#phrases option[value="move distance=4"]')).to_have_count(1)
    table.action("choke").click()
    expect(table.seat("Bo")).to_contain_text("34/40")


def test_a_fighter_can_move_after_getting_up(page, server):
    table = TablePage(page, server, [red("Ada", state={"prone": True})], [red("Bo")])
    table.action("get-up").click()
    table.action("move").click()
    expect(table.actor).to_have_text("Bo")


def test_a_blow_at_someone_with_no_hp_is_told_truly(page, server):
    table = TablePage(page, server, [red("Ada")], [red("Bo", state=DYING)])
    expect(table.action("strike knife")).to_contain_text("Critical Injury")
    for untrue in "stops it all", "down":
        expect(page.locator("#choices .cards")).not_to_contain_text(untrue)
    expect(page.locator("#choices .notice")).to_have_count(0)
    table.type("strike", "8 3 2 3 3 4")
    expect(table.latest).to_contain_text(
        "10 damage: Critical Injury, Foreign Object, Death Save penalty 0 → 1"
    )


def test_a_shot_at_someone_behind_a_human_shield_warns_and_is_no_miss(page, server):
    ada = red("Ada", ref=8, weapons=[{"name": "pistol", "class": "medium_pistol"}])
    bo = red("Bo", state={"holding": "Eve", "human_shield": True})
    table = TablePage(page, server, [ada, red("Eve")], [bo], dice="9 2")
    expect(table.action("shoot pistol")).to_contain_text("50% hits Eve")
    expect(page.locator("#choices .notice")).to_contain_text("Eve is in the way")
    table.type("shoot", "6 2 3")
    expect(page.locator("#log .newest .line")).to_have_text(
        ["Ada fires the pistol at Bo, and hits Eve instead.", "Eve is hit: HP 40 → 35.−5"]
    )


def test_a_grenade_from_a_dead_fighter_s_card_is_one_roll_and_one_undo_and_a_typo_keeps_the_ticks(
    page, server, watch
):
    watch.allow("422")
    table = TablePage(page, server, [red("Ada")], [red("Bo", state={"hp": 0, "dead": True}), red("Cy")])
    table.button("Real dice").click()
    table.seat("Bo").click()
    page.get_by_text("Others too").click()
    for label in "Ada", "Cy", "Armour counts":
        page.get_by_role("dialog").get_by_label(label).check()
    for amount in "6d", "1d6+1d10":
        page.get_by_label("Amount or dice").fill(amount)
        page.get_by_role("button", name="Damage", exact=True).click()
        if amount == "6d":
            expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("is not dice")
    table.roll("d6 for damage", "3 9")
    for name in "Ada", "Cy":
        expect(table.seat(name)).to_contain_text("28/40")
    page.keyboard.press("u")
    expect(page.locator("#undo")).to_be_disabled()

    table.type_refused("heal 10 target=Bo", "Bo is dead")
    table.seat("Bo").click()
    page.get_by_label("Amount or dice").fill("10")
    table.button("Revive and heal").click()
    expect(table.seat("Bo")).to_contain_text("10/40")
    expect(table.seat("Bo")).not_to_contain_text("Dead")


def test_in_eclipse_phase_a_wound_reorders_moxie_goes_first_and_the_last_blow_ends_it(page, server):
    crew, foes = [ep("Ada", speed=2, moxie=1)], [ep("Bo", som=40, durability=20), ep("Cy")]
    table = TablePage(page, server, crew, foes, first="roll", dice="9 6 5")
    names = page.locator("#order .name")
    table.action("go-first").click()
    table.type("damage 8 target=Bo", "1 1")
    expect(names).to_have_text(["Ada", "Cy", "Bo"])
    fight = Fight.open()
    fight.gm("set unconscious=true", target="Cy")
    fight.next()
    fight.next()
    expect(page.locator("#actor")).to_contain_text("Round 1 · Phase 2")
    fight.next(dice=[1, 10, 9])
    expect(page.locator("#order .initiative").first).to_have_text("107")
    fight.next()
    fight.next()
    expect(page.locator("#actor")).to_contain_text("Round 2 · Phase 2")
    table.button("Real dice").click()
    table.action("strike").click()
    table.target("Bo").click()
    table.roll("d100 for attack", "21 98 6 6 6")
    expect(page.locator("#outcome")).to_contain_text("Only Ada is left standing.")
    assert fight.show().question is None


def test_an_ambush_is_tested_for_before_initiative(page, server):
    table = TablePage(page, server, [ep("Ada")], [ep("Bo", infiltration=60)], first="roll", begin=False)
    table.button("Real dice").click()
    page.get_by_label("An ambush by").select_option("foes")
    table.button("Roll initiative").click()
    table.roll("d100 for Bo's Infiltration", "20")
    table.roll("d100 for Ada's Perception", "70")
    expect(table.seat("Ada")).to_contain_text("surprised")
    expect(page.locator("#choices")).to_contain_text("Ada is surprised, and cannot defend")


def test_luck_goes_on_initiative_and_a_fight_is_pinned_only_once_it_is_played(page, server):
    table = TablePage(
        page, server, [red("Ada", ref=5, luck=3)], [red("Bo", ref=5)], first="roll", begin=False
    )
    table.seat("Bo").click()
    table.button("Duplicate").click()
    expect(table.seat("Bo 2")).to_be_visible()
    assert not page.request.get("/api/v1/fights/Test/seating").json()["pinned"]
    table.button("Real dice").click()
    page.get_by_label("Ada’s LUCK (3 left)").fill("2")
    table.button("Roll initiative").click()
    with page.expect_response(lambda response: response.request.method == "PATCH") as pinning:
        table.roll("d10 for Ada's initiative", "5 6 2")
    expect(page.locator("#order .initiative")).to_have_text(["12", "11", "7"])
    assert (pinning.value.json()["pinned"], state(Fight.open(), "Ada")["luck"]) == (True, 1)


def test_the_players_side_wins_a_tie_in_static_veil(page, server):
    table = TablePage(page, server, [veil("Bo")], [veil("Ada")], first="roll", players=["foes"], dice="5 5")
    expect(table.actor).to_have_text("Ada")


def test_on_a_phone_the_result_and_the_turn_stay_in_view(page, server):
    page.set_viewport_size({"width": 390, "height": 600})
    table = TablePage(page, server, [ep("Ada")], [ep("Bo")])
    table.type("strike", "98")
    page.locator("#log").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 300
    expect(page.locator("#latest")).to_contain_text("Bo’s turn")
    expect(page.locator("#latest")).to_contain_text("misses")
    expect(page.locator("#latest")).to_be_in_viewport(ratio=1)


def test_a_fight_that_is_exported_while_a_step_waits_goes_on_from_the_dice_that_were_typed(page, server):
    table = TablePage(page, server, [red("Ada")], [red("Bo")])
    table.button("Real dice").click()
    table.action("strike knife").click()
    table.roll("d10 for attack", "9 2 5")
    expect(table.asked_for("d6 for damage, 2 of 2")).to_be_visible()
    page.keyboard.press("Escape")
    table.button("Options and keys").click()
    with page.expect_download() as saved:
        table.button("Export").click()
    page.goto("/")
    page.get_by_label("Import a fight").set_input_files(saved.value.path())
    page.locator("#toasts").get_by_role("button", name="Open").click()
    table.roll("d6 for damage, 2 of 2", "4")
    expect(table.seat("Bo")).to_contain_text("31/40")
    assert Fight.open().name == "Test 2"


def test_a_step_is_taken_in_the_middle_of_an_import(page, server, tmp_path, monkeypatch):
    there = Library(tmp_path / "there")
    there.take(read_file("mooks.csv", b"game,name\ntavern,Ann\ntavern,Cy\n"))
    stepped = threading.Event()
    monkeypatch.setattr("passado.store.database._TURN", 0)
    clock = SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: stepped.wait(30))
    monkeypatch.setattr("passado.store.database.time", clock)
    table = TablePage(page, server, [red("Ada")], [red("Bo")])
    drop(page, "body", "all.json", there.export_text())
    while not Library().items():
        page.wait_for_timeout(20)
    table.button("End turn").click()
    expect(table.actor).to_have_text("Bo")
    assert len(Library().items()) == 1
    stepped.set()
    expect(page.locator("#toasts")).to_contain_text("Read 2 fighters")


@pytest.mark.parametrize(("pressed", "opens"), [("Options and keys", "Options"), ("Players", "Players")])
def test_a_button_that_is_pressed_before_the_fight_has_arrived_works_once_it_has(page, pressed, opens):
    fight, held = Fight.new("tavern:sailor", "tavern:cook"), []
    page.route("**/seating", lambda route: held.append(route), times=1)
    with page.expect_request("**/seating"):
        page.goto(f"/fights/{fight.uid}")
    page.get_by_role("button", name=pressed).click()
    held.pop().continue_()
    expect(page.get_by_role("dialog", name=opens)).to_be_visible()
