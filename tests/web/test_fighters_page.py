"""The Fighters page, in Chromium."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

import passado
from support.web import accessibility_faults, overflows


def field(page, path):
    return page.locator(f'[data-path="{path}"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_weapon_is_priced_as_it_is_built_and_its_owner_is_kept_and_downloaded(page, watch, tmp_path):
    watch.allow("422")
    page.goto("/fighters?game=ep")
    press(page, "New fighter")
    page.keyboard.type("<i>Vesna</i>")
    field(page, "durability").fill("40")
    expect(page.locator("#vitals")).to_contain_text("Wound threshold8", ignore_case=True)

    # A trivial base is 50 credits and Vibro 1,000. A blueprint has each a category dearer: 250 and 5,000.
    press(page, "Add weapon")
    prices = page.locator(".member .price dd")
    expect(prices).to_have_text(["50", "250"])
    expect(page.locator("#vitals")).to_contain_text("no skill fits it")
    page.get_by_label("vibro").check()
    expect(prices).to_have_text(["1,050", "5,250"])

    field(page, "melee.light").fill("lots")
    expect(field(page, "melee.light")).to_have_accessible_description('"lots" should be a whole number')
    expect(page.get_by_role("button", name="Download TOML")).to_be_disabled()
    assert accessibility_faults(page) == []
    field(page, "melee.light").fill("50")
    expect(page.locator("#toml")).to_contain_text("light = 50")

    page.set_viewport_size({"width": 390, "height": 800})
    page.reload()
    expect(field(page, "name")).to_have_value("<i>Vesna</i>")
    expect(page.get_by_role("button", name="Edit")).to_have_count(1)
    with page.expect_download() as saved:
        press(page, "Download TOML")
    saved.value.save_as(tmp_path / "saved.toml")
    assert passado.load(tmp_path / "saved.toml").to_dict()["weapons"][0]["mods"] == ["vibro"]
    assert not overflows(page)


def test_a_roster_is_dropped_in_and_no_edit_overwrites_another_fighter(page, watch):
    watch.allow("422")
    page.goto("/fighters?game=tavern")
    roster = b"game,name,melee,dodge,armor\nveil,Ash,60,40,3\nveil,Birch,50,30,0\n"
    page.locator("[type=file]").set_input_files(
        {"name": "wood.csv", "mimeType": "text/csv", "buffer": roster}
    )
    expect(field(page, "melee")).to_have_value("60")

    page.locator(".rare > summary").click()
    field(page, "armor.head").fill("5")
    expect(page.locator("#toml")).to_contain_text("[armor] all = 3 head = 5")
    field(page, "name").fill("Birch")
    expect(page.locator("#status")).to_have_text("Not saved: you have another fighter called Birch.")
    press(page, "Edit Birch")
    expect(field(page, "melee")).to_have_value("50")

    press(page, "Try in the lab")
    expect(page.locator("#sentence")).to_contain_text("Birch's")
