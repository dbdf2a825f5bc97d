"""The table page, in Chromium. Each figure is worked out by hand from the rules."""

from fractions import Fraction

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from passado.report.style import percent
from passado.table.fight import Fight
from support.table import red, veil
from support.table_page import TablePage
from support.web import accessibility_faults, overflows


@pytest.fixture
def duel(page, server):
    return TablePage(page, server, [red("Ada")], [red("Bo", armor={"body": 7})])


def test_a_whole_red_fight_with_a_grab_three_chokes_and_an_undo(page, duel):
    duel.button("Real dice").click()
    expect(duel.action("grab")).to_contain_text("46%")
    duel.action("grab").click()
    duel.roll("d10 for Grab", "9 2")
    expect(duel.seat("Ada")).to_contain_text("holding Bo")
    expect(duel.seat("Bo")).to_contain_text("held by Ada")
    duel.action("move").click()

    for count, hp in (1, 34), (2, 28):
        expect(duel.actor).to_have_text("Bo")
        duel.button("End turn").click()
        duel.action("choke").click()
        expect(duel.seat("Ada")).to_contain_text(f"Choke {count} of 3")
        expect(duel.seat("Bo")).to_contain_text(f"{hp}/40")
        duel.action("move").click()

    duel.button("End turn").click()
    duel.action("throw").click()
    expect(duel.seat("Bo")).to_contain_text("prone")
    duel.button("Undo").click()
    expect(duel.seat("Ada")).to_contain_text("Choke 2 of 3")
    expect(page.locator("#log")).not_to_contain_text("throw")

    duel.action("choke").click()
    expect(duel.seat("Bo")).to_contain_text("unconscious")
    expect(page.locator("#outcome")).to_contain_text("Only Ada is left standing.")


def test_typed_dice_are_asked_for_by_name_and_the_result_opens_to_its_working(page, duel):
    duel.button("Real dice").click()
    duel.action("strike knife").click()
    duel.roll("d10 for attack", "8")
    page.get_by_role("dialog").get_by_text("d10 for Evasion").wait_for()
    page.get_by_role("dialog").get_by_role("button", name="3", exact=True).click()
    duel.roll("d6 for damage, 1 of 2", "5")
    duel.roll("d6 for damage, 2 of 2", "4")
    # 9 less half of SP 7, rounded up.
    expect(duel.latest).to_contain_text("5 damage")
    expect(duel.seat("Bo")).to_contain_text("35/40")
    expect(duel.seat("Bo")).to_contain_text("6/7")
    page.keyboard.press("w")
    expect(duel.latest).to_contain_text("Attack 18 = 6 DEX + 4 Melee Weapon + 8 d10")


def test_a_face_that_the_die_lacks_is_asked_for_again_and_undo_logs_nothing(page, watch, duel):
    watch.allow("422")
    duel.button("Real dice").click()
    duel.action("strike knife").click()
    duel.roll("d10 for attack", "11")
    expect(page.get_by_role("dialog")).to_contain_text("1 to 10, not 11")
    assert accessibility_faults(page) == []
    page.keyboard.press("Escape")
    duel.button("Take the step back").click()
    expect(duel.action("strike knife")).to_be_visible()
    assert Fight.open().show().steps == 0


def test_an_attack_is_two_keys_and_each_target_shows_its_own_chance(page, server):
    table = TablePage(page, server, [red("Ada")], [red("Bo"), red("Cy", dex=4)])
    page.keyboard.press("1")
    expect(table.target("Bo")).to_contain_text("46%")
    expect(table.target("Cy")).to_contain_text("61%")
    page.keyboard.press("2")
    expect(table.latest).to_contain_text("at Cy")
    # Typed ahead of the screen: the second blow at the same target, then undo, redo and undo.
    page.keyboard.type("11uru")
    expect(table.button("Redo")).to_be_enabled()
    page.keyboard.press("d")
    expect(table.button("Real dice")).to_have_attribute("aria-pressed", "true")
    board = Fight.open().show()
    assert (board.steps, board.undone, board.revision) == (1, 1, 5)


def test_a_modifier_changes_the_chance_on_the_button_and_lasts_for_the_turn(page, duel):
    page.get_by_role("spinbutton", name="Attack").fill("2")
    expect(duel.action("strike knife")).to_contain_text("61%")
    page.get_by_role("spinbutton", name="Defence").fill("4")
    expect(duel.action("strike knife")).to_contain_text("32%")
    page.keyboard.type("\n1")
    expect(duel.latest).to_contain_text("with the knife (GM's +2)")
    assert (Fight.open().log(1)[0].do, Fight.open().log(1)[0].defend) == (
        "strike knife mod=2 target=Bo",
        "evade mod=4",
    )
    duel.button("End turn").click()
    expect(duel.actor).to_have_text("Bo")
    expect(duel.action("strike knife")).to_contain_text("46%")


def test_an_action_that_is_ruled_out_says_why(page, duel):
    page.get_by_role("spinbutton", name="Range").fill("10")
    expect(page.get_by_role("list", name="Not now, and why").first).to_contain_text("reach")
    expect(duel.action("strike knife")).to_have_count(0)


def test_on_a_line_the_gap_is_shown_and_a_move_has_no_chance(page, server):
    table = TablePage(page, server, [red("Ada")], [red("Bo")], distance=30)
    expect(page.get_by_role("spinbutton", name="Range")).to_have_attribute("placeholder", "30")
    expect(page.get_by_role("spinbutton", name="Metres")).to_have_attribute("placeholder", "all")
    expect(page.locator("#choices")).to_contain_text("30 m away")
    expect(table.action("close")).not_to_contain_text("%")


def test_a_page_rounds_as_the_command_line_does(page, duel):
    chances = [0.8355, 0.1645, 0.0625, "919/2000", "1/2000", 0.00004]
    spell = "async (all) => { const { percent } = await import('/static/js/format.js'); "
    shown = page.evaluate(spell + "return all.map((one) => percent(one)); }", chances)
    assert shown == [percent(Fraction(chance)) for chance in chances]


def test_a_player_with_luck_is_asked_before_the_roll_and_a_mook_is_not(page, server):
    table = TablePage(page, server, [red("Ada", luck=3)], [red("Bo")], first="foes")
    expect(page.get_by_role("group", name="Luck")).to_have_count(0)
    table.action("strike knife").click()
    page.locator("#choices").get_by_role("button", name="+2").click()
    expect(table.defence("evade luck=2")).to_contain_text("32%")
    table.defence("evade luck=2").click()
    expect(table.latest).to_contain_text("Bo strikes at Ada with the knife")
    table.action("strike knife").click()
    expect(table.defence("evade")).to_contain_text("46%")


def test_a_static_veil_exchange_stops_for_parry_or_dodge_under_a_guard_ruling(page, server):
    table = TablePage(page, server, [veil("Ada")], [veil("Bo")], first="foes")
    table.button("Real dice").click()
    page.get_by_role("group", name="Guard", exact=True).get_by_role("button", name="severe").click()
    expect(page.locator("#phrases option").first).to_have_attribute("value", "strike sword guard=severe")
    table.action("strike sword").click()
    expect(table.defence("melee sword")).to_contain_text("Best")
    table.defence("dodge").click()
    # 22 under 60 is 4 Hits. Dodge 40 less 20 for Guard fails on 32. Damage is 2 and 4 Net Hits.
    table.roll("d100 for attack", "22")
    table.roll("d100 for defence", "32")
    expect(table.seat("Ada")).to_contain_text("6/12")


def test_an_eclipse_phase_exchange_stops_to_offer_moxie(page, server):
    blade = {"name": "blade", "size": "standard", "form": "bladed"}
    ada = {
        "game": "ep",
        "name": "Ada",
        "som": 20,
        "durability": 30,
        "melee": {"bladed": 60},
        "weapons": [blade],
    }
    table = TablePage(page, server, [ada | {"moxie": 1}], [ada | {"name": "Bo"}])
    table.button("Real dice").click()
    table.action("strike").click()
    table.roll("d100 for attack", "92")
    page.get_by_role("dialog").get_by_text("Moxie").first.wait_for()
    page.keyboard.press("1")
    table.button("Roll the rest").or_(page.locator("#log").get_by_text("misses")).first.click()
    expect(table.latest).to_contain_text("misses")
    expect(table.seat("Bo")).to_contain_text("30/30")


def test_moxie_and_sawing_are_in_sight_for_a_fighter_who_can_use_them(page, server):
    saw = {"name": "saw", "size": "standard", "mods": ["vibro"]}
    bo = {"game": "ep", "name": "Bo", "som": 20, "durability": 30, "weapons": [{"size": "light"}]}
    table = TablePage(page, server, [bo | {"name": "Ada", "moxie": 3, "weapons": [saw]}], [bo])
    toggles = page.locator("#situation button:visible")
    expect(toggles.get_by_text("Saw")).to_be_visible()
    table.action("go-first").click()
    expect(toggles.get_by_text("Moxie (2 left)")).to_be_visible()
    table.button("End turn").click()
    expect(table.actor).to_have_text("Bo")
    expect(toggles.filter(has_text="Saw").or_(toggles.filter(has_text="Moxie"))).to_have_count(0)


def test_a_point_of_moxie_is_not_spent_again_in_the_same_fighter_s_next_phase(page, server):
    bo = {"game": "ep", "name": "Bo", "som": 20, "durability": 30, "weapons": [{"size": "light"}]}
    table = TablePage(page, server, [bo | {"name": "Ada", "moxie": 3, "speed": 3}], [bo])
    # A new turn resets the toggles, so each must have arrived before the next click.
    moxie = page.locator("#situation").get_by_role("button", name="Moxie")
    expect(moxie).to_have_count(1)
    table.button("End turn").click()
    expect(moxie).to_have_count(0)
    table.button("End turn").click()
    moxie.click()
    table.button("Real dice").click()
    table.action("strike").click()
    table.roll("d100 for attack", "92")
    expect(table.button("Moxie (2 left)")).to_have_attribute("aria-pressed", "false")


def test_a_feint_says_so_when_it_takes_another_bonus_than_the_plain_strike(page, server):
    # At 10 - 60 only a roll of 00 hits, with the +10 or without it, so damage is the better bonus.
    bo = {"game": "ep", "name": "Bo", "som": 20, "durability": 30, "weapons": [{"size": "standard"}]}
    table = TablePage(page, server, [bo | {"name": "Ada", "som": 10, "melee": {"standard": 10}}], [bo])
    expect(table.action("strike")).to_contain_text("hit bonus")
    expect(table.action("strike feint=bare")).to_contain_text("feint bare, damage bonus")


def test_a_grenade_is_rolled_once_for_all_whom_it_catches(page, server):
    table = TablePage(page, server, [red("Ada")], [red("Bo", armor={"body": 7})])
    table.button("Real dice").click()
    table.seat("Bo").click()
    page.get_by_label("Amount or dice").fill("3d6")
    page.get_by_label("Armour counts").check()
    page.get_by_text("Others too").click()
    page.get_by_role("dialog").get_by_label("Ada").check()
    page.get_by_role("button", name="Damage", exact=True).click()
    table.roll("d6 for damage, 1 of 3", "5 4 3")
    expect(table.seat("Bo")).to_contain_text("35/40")
    expect(table.seat("Ada")).to_contain_text("28/40")


def test_breaking_an_ally_s_hold_is_kept_out_of_the_way_and_explained(page, server):
    table = TablePage(page, server, [red("Ada", ref=20), red("Cy")], [red("Bo")])
    table.type("grab", "9 2")
    table.button("End turn").click()
    expect(table.actor).to_have_text("Cy")
    expect(table.action("escape")).to_be_hidden()
    page.get_by_text("Every other action").click()
    expect(page.locator(".others .row").filter(has_text="Escape on Ada")).to_contain_text("Break their hold")


def test_the_page_says_when_armour_stops_all_of_an_attack(page, server):
    # BODY 4 punches for 1d6, which cannot pass SP 7. Unarmoured, 46% of 3.5 is 1.6.
    table = TablePage(page, server, [red("Ada", body=4)], [red("Bo", armor={"body": 7}), red("Cy")])
    expect(page.locator("#choices")).to_contain_text("Bo's armour stops it all")
    page.get_by_label("Chances against").select_option("Cy")
    expect(table.action("punch")).to_contain_text("1.6 damage")
    expect(page.locator("#choices")).not_to_contain_text("stops it all")


def test_a_fourth_game_gets_the_page_for_nothing(page, server):
    table = TablePage(page, server, [{"game": "tavern", "name": "Ada"}], [{"game": "tavern", "name": "Bo"}])
    expect(table.action("strike")).to_contain_text("50%")
    expect(table.action("haymaker")).to_contain_text("17%")
    table.type("haymaker", "6")
    expect(table.seat("Bo")).to_contain_text("2/5")


def test_a_double_click_is_one_step(duel):
    duel.button("End turn").dblclick(delay=120)
    expect(duel.actor).to_have_text("Bo")
    duel.type("damage 1 target=Bo")
    assert [step.kind for step in Fight.open().log()] == ["new", "next", "gm"]


def test_a_click_on_a_screen_that_has_fallen_behind_does_nothing_but_catch_up(page, watch, duel):
    watch.allow("409")
    page.add_init_script("EventSource = class { close() {} }")
    page.reload()
    expect(duel.action("punch")).to_be_visible()
    Fight.open().next()
    duel.action("punch").click()
    expect(page.locator("#toasts")).to_contain_text("changed elsewhere")
    expect(duel.actor).to_have_text("Bo")
    assert Fight.open().show().steps == 1


def test_asked_for_everyone_a_mook_may_choose_not_to_defend(page, server):
    table = TablePage(page, server, [veil("Ada")], [veil("Bo")])
    page.keyboard.press("?")
    table.button("Everyone").click()
    page.keyboard.press("Escape")
    table.action("strike sword").click()
    table.defence("none").click()
    expect(table.latest).to_contain_text("Ada strikes")
    assert Fight.open().show().last.defend == "none"


def test_a_reload_and_a_restart_in_mid_fight_lose_nothing(page, server, watch, duel):
    watch.allow("net::ERR_")
    duel.type("strike", "8 3 5 4")
    page.reload()
    expect(duel.seat("Bo")).to_contain_text("35/40")
    server.stop()
    expect(page.locator("#offline")).to_contain_text("Reconnecting")
    Fight.open().gm("damage 5", target="Bo")
    server.start()
    expect(duel.seat("Bo")).to_contain_text("30/40")
    expect(page.locator("#offline")).to_be_hidden()
    duel.button("Undo").click()
    expect(duel.seat("Bo")).to_contain_text("35/40")


def test_the_gm_has_the_last_word(page, server):
    table = TablePage(page, server, [red("Ada")], [red("Bo", armor={"body": 7})])
    table.seat("Bo").click()
    page.get_by_label("Amount or dice").fill("20")
    page.get_by_label("Armour counts").check()
    page.get_by_text("Others too").click()
    page.get_by_role("dialog").get_by_label("Ada").check()
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Damage", exact=True).click()
    expect(table.seat("Bo")).to_contain_text("27/40")
    expect(table.seat("Ada")).to_contain_text("20/40")

    table.seat("Ada").click()
    page.get_by_label("Condition or modifier").fill('smoke = "thick"')
    page.get_by_role("dialog").get_by_label("Attack").fill("-2")
    page.keyboard.press("Enter")
    expect(table.action("strike knife")).to_contain_text("32%")
    table.seat("Ada").click()
    table.button('End smoke = "thick"').click()
    expect(table.action("strike knife")).to_contain_text("46%")

    table.seat("Bo").click()
    page.get_by_label("Set any value").fill("hp")
    expect(page.get_by_role("dialog").get_by_label("To", exact=True)).to_have_value("27")
    page.get_by_role("dialog").get_by_label("To", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(table.seat("Bo")).to_contain_text("3/40")

    table.seat("Bo").click()
    table.button("Duplicate").click()
    expect(table.seat("Bo 2")).to_contain_text("40/40")
    table.button("Add a fighter").click()
    table.button("Add Ganger").click()
    table.seat("Ganger").click()
    page.get_by_role("button", name="Remove").click()
    expect(table.latest).to_contain_text("Ganger leaves")


def test_a_held_action_is_taken_out_of_turn(page, duel):
    duel.button("Hold action").click()
    expect(duel.seat("Ada")).to_contain_text("holding an action")
    duel.button("Ada acts now").click()
    expect(duel.actor).to_have_text("Ada")
    duel.action("punch").click()
    expect(duel.latest).to_contain_text("Ada throws a punch at Bo")
    duel.button("Back to Bo").click()
    expect(duel.actor).to_have_text("Bo")


def test_one_click_plays_the_mooks_and_one_takes_it_back(page, server):
    table = TablePage(page, server, [red("Ada", hp=200)], [red("Bo"), red("Cy")], first="foes")
    held = []
    page.route("**/auto", lambda route: held.append(route))
    table.button("Play the mooks").click()
    table.button("Thinking…").click()
    (only,) = held
    only.continue_()
    expect(table.actor).to_have_text("Ada")
    assert {step.actor for step in Fight.open().log() if step.kind == "do"} == {"Bo", "Cy"}
    table.button("Undo them").click()
    expect(page.locator("#undo")).to_be_disabled()


def test_advice_arrives_when_asked_for_and_can_be_taken(page, server):
    # Either blow wins if it lands, and the quick one lands more often.
    brawler = {"game": "tavern", "hp": 1}
    table = TablePage(page, server, [brawler | {"name": "Ada"}], [brawler | {"name": "Bo"}])
    page.keyboard.press("a")
    best = page.locator("#advice tbody tr").first
    expect(best).to_contain_text("Strike", timeout=120_000)
    expect(best).to_contain_text("66.7%")  # 1/2 + 1/8 + 1/32 + ...
    best.get_by_role("button").click()
    expect(table.latest).to_contain_text("Ada swings at Bo")
    expect(page.locator("#advice")).to_be_hidden()


def test_on_a_phone_the_advice_comes_into_view(page, server):
    page.set_viewport_size({"width": 390, "height": 600})
    brawler = {"game": "tavern", "hp": 1}
    TablePage(page, server, [brawler | {"name": "Ada"}], [brawler | {"name": "Bo"}])
    page.click("#advise")
    expect(page.locator("#advice table")).to_be_in_viewport(ratio=1, timeout=120_000)


def test_names_stay_text(page, server):
    name = '<img src=x onerror="alert(1)">'
    table = TablePage(page, server, [red(name)], [red("</script><b>Bo")], name="../<i>x</i> 100%?#")
    expect(table.actor).to_have_text(name)
    expect(page.locator("h1")).to_have_text("../<i>x</i> 100%?#")
    table.action("punch").click()
    expect(table.latest).to_contain_text(f"{name} throws a punch at </script><b>Bo")
    expect(page.locator("img, i")).to_have_count(0)


@pytest.mark.parametrize(
    ("width", "crew", "foes"), [(1280, "red:solo", "red:gunner"), (390, "ep:duelist", "ep:guard")]
)
def test_the_page_is_accessible_and_fits(page, server, width, crew, foes):
    page.set_viewport_size({"width": width, "height": 800})
    table = TablePage(page, server, [crew], [{"fighter": foes, "count": 2}])
    table.type("set unconscious=true target=" + Fight.open().show().order[-1].name)
    page.locator("#log summary").last.click()
    page.locator("#situation").get_by_role("button", name="More").click()
    page.get_by_text("Every other action").click()
    assert accessibility_faults(page) == []
    assert not overflows(page)
