"""A seat offers what its player means, waits for their dice, and shows nothing that is the GM's."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from passado import Fight, Room
from support.table import ep, fight_of, red, state
from support.table_page import Phone, TablePage


@pytest.fixture
def seat(browser, server):
    """Pins a fight, and gives a phone that has claimed a fighter in it."""
    phones = []

    def sit(fight, name="Ada"):
        Room().arrange(fight.uid, pinned=True)
        phones.append(browser.new_context(viewport={"width": 390, "height": 800}))
        return Phone(phones[-1], f"{server.url}/seat?invitation={Room().invitation()}", name)

    yield sit
    for phone in phones:
        phone.close()


def table_of(page, fight):
    page.goto(f"/fights/{fight.uid}")
    return TablePage.opened(page)


def test_with_no_foe_in_reach_no_button_attacks_a_teammate_unless_it_says_so(seat):
    fight = fight_of([red("Ada"), red("Eve")], [red("Bo")], distance=30, dice=[9, 2])
    ada = seat(fight)
    expect(ada.action("close")).to_contain_text("on Bo, 30 m away")
    assert not [text for text in ada.yours.locator("[data-do]:visible").all_inner_texts() if "Eve" in text]
    for phrase in "strike knife", "wrest knife":
        expect(ada.action(phrase)).to_be_hidden()
    ada.yours.get_by_text("Against your own side").click()
    expect(ada.action("strike knife")).to_have_text("Strike knife on Eve")


def test_too_much_luck_is_marked_and_holds_the_action_up(seat):
    fight = fight_of([red("Ada", luck=3, warnings=["no rule here for Jetpack"])], [red("Bo", dex=20)])
    ada = seat(fight)
    expect(ada.page.locator("#doubts")).to_have_text("No rule here for Jetpack")
    ada.yours.get_by_label("Luck").fill("5")
    expect(ada.yours).to_contain_text("Give 0 to 3.")
    ada.action("strike knife").click()
    ada.yours.get_by_label("Luck").fill("2")
    ada.action("strike knife").click()
    ada.roll("d10 for attack", "2")
    expect(ada.page.locator("#log")).to_contain_text("Ada spends 2 LUCK, and has 1 left.")


def test_a_concealed_weapon_and_the_gm_s_secret_doings_show_nothing(page, seat):
    assassin = ep(
        "Assassin", weapons=[{"name": "stiletto", "size": "light"}], palming=99, state={"damage": 5}
    )
    fight = fight_of([ep("Ada", moxie=2)], [assassin], first="foes")
    ada, gm = seat(fight), table_of(page, fight)
    before = ada.page.locator("#order").inner_text(), ada.page.locator("#log").inner_text()
    gm.type("conceal stiletto")
    gm.type("heal 3 target=Assassin")
    gm.type("condition regenerating seen=false target=Assassin")
    assert fight.show().steps == 3
    gm.type("condition marked target=Ada")
    expect(ada.page.locator("#order")).to_contain_text("marked")
    order, log = (ada.page.locator(part).inner_text() for part in ("#order", "#log"))
    assert (order.replace("marked\n", ""), log) == before


def test_a_modifier_that_is_lit_in_one_phase_is_gone_in_the_next(page, seat):
    fight = fight_of([ep("Ada", speed=2)], [ep("Bo", state={"unconscious": True})])
    ada, gm = seat(fight), table_of(page, fight)
    attack = page.get_by_role("spinbutton", name="Attack", exact=True)
    attack.fill("-30")
    expect(ada.yours).to_contain_text("The GM has added: mod -30.")
    ada.button("End turn").click()
    expect(page.locator("#actor")).to_contain_text("Phase 2")
    expect(attack).to_have_value("")
    expect(ada.action("strike")).to_be_visible()
    expect(ada.yours).not_to_contain_text("The GM has added")
    gm.type("strike")
    assert "mod" not in fight.log()[-1].do


def test_a_grenade_that_is_dealt_as_the_manual_says_meets_armour(page, server):
    table = TablePage(page, server, [red("Ada", armor={"body": 11})], [red("Bo", armor={"body": 4})])
    table.seat("Ada").click()
    page.get_by_label("Amount or dice").fill("15")
    page.get_by_text("Others too").click()
    page.get_by_role("checkbox", name="Bo", exact=True).check()
    page.get_by_role("button", name="Damage", exact=True).click()
    expect(table.seat("Ada")).to_contain_text("36/40")
    expect(table.seat("Bo")).to_contain_text("29/40")


def test_a_second_enter_or_a_spare_face_never_settles_a_player_s_die_or_choice(page):
    fight = fight_of([red("Ada")], [red("Bo")], first="foes")
    gm = table_of(page, fight)
    gm.button("Real dice").click()
    gm.action("strike knife").click()
    gm.roll("d10 for attack", "9 4")
    expect(gm.asked_for("d10 for Evasion")).to_be_focused()
    page.keyboard.press("Enter")
    gm.roll("d10 for Evasion", "2")
    gm.roll("d6 for damage, 1 of 2", "1 1")
    expect(gm.seat("Ada")).to_contain_text("38/40")
    assert fight.log()[-1].dice == (9, 2, 1, 1)

    fight = fight_of([ep("Ada", moxie=1)], [ep("Bo")])
    gm = table_of(page, fight)
    gm.action("strike").click()
    gm.roll("d100 for attack", "92")
    expect(page.get_by_role("dialog", name="Ada’s decision")).to_be_visible()
    page.keyboard.press("Enter")
    gm.button("Swap to 29").click()
    expect(gm.asked_for("d100 for defence")).to_be_visible()


def test_real_dice_is_in_force_for_a_seat_s_step_wherever_it_was_turned_on(page, seat):
    tonight, other = (fight_of([red("Ada")], [red("Bo")]) for _ in range(2))
    ada = seat(tonight)
    table_of(page, other).button("Real dice").click()
    expect(page.locator("#real-dice")).to_have_attribute("aria-pressed", "true")
    gm = table_of(page, tonight)
    expect(page.locator("#real-dice")).to_have_attribute("aria-pressed", "true")
    ada.action("strike knife").click()
    ada.roll("d10 for attack", "9")
    gm.roll("d10 for Evasion", "2")
    # An iPhone's pad for decimals has a dot or a comma, where its pad for whole numbers has nothing.
    expect(ada.yours.get_by_label("d6 for damage, 1 of 2")).to_have_attribute("inputmode", "decimal")
    ada.roll("d6 for damage, 1 of 2", "3.5")
    expect(gm.seat("Bo")).to_contain_text("32/40")
    assert state(tonight, "Bo")["hp"] == 32


def test_after_one_seat_is_revoked_the_others_need_no_new_scan_for_the_next_fight(page, seat):
    first, second = (fight_of([red("Ada"), red("Eve")], [red("Bo")]) for _ in range(2))
    ada, eve = seat(first), seat(first, "Eve")
    gm = table_of(page, first)
    gm.button("Players").click()
    gm.button("Revoke Ada’s seat").click()
    expect(ada.page.locator("h1")).to_have_text("No seat")
    Room().arrange(second.uid, pinned=True)
    eve.page.reload()
    eve.button("Eve").click()
    expect(eve.page.locator("#leaving")).to_contain_text("Eve")
    ada.page.reload()
    expect(ada.page.locator("h1")).to_have_text("No seat")


def test_players_see_a_fight_once_it_is_played_and_numbers_once_their_side_is_named(page, context):
    fight = Fight.new(
        {"sides": {"villains": [red("Boss", hp=97)], "crew": [red("Ada")]}}, name="Lair", begin=False
    )
    watching = context.new_page()
    watching.goto("/players")
    gm = table_of(page, fight)
    expect(watching.locator("h1")).to_have_text("Waiting for a fight")
    gm.button("Roll initiative").click()
    expect(watching.locator("#order")).to_contain_text("Boss")
    expect(watching.locator(".gauge")).to_have_count(0)
    expect(watching.locator("main")).not_to_contain_text("Initiative is still")
    gm.button("Players").click()
    page.get_by_role("checkbox", name="crew").check()
    expect(watching.locator("#order")).to_contain_text("40/40")
    expect(watching.locator("main")).not_to_contain_text("97")


def test_a_fight_with_no_order_is_played_from_the_table_and_from_a_seat(page, seat):
    fight = fight_of([red("Ada")], [red("Bo")], first="roll", unordered=True)
    ada, gm = seat(fight), table_of(page, fight)
    gm.button("Bo acts now").click()
    expect(gm.actor).to_have_text("Bo")
    gm.type("strike", dice="2 9")
    ada.action("punch").click()
    expect(ada.yours).to_contain_text("d10 for attack")
    assert fight.log()[-1].actor == "Bo"
