"""A fighter's form keeps what was typed, valid or not, until it is saved or discarded."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from passado import Library, load
from support.pages import button, edit, field
from support.table import red
from support.web import accessibility_faults

SAVED = "Saved in your library."


@pytest.fixture
def status(page, watch):
    """The Fighters page is open at Ada, and Eve is in the library too."""
    watch.allow("422")
    for name in "Ada", "Eve":
        Library().add(load(red(name)))
    page.goto("/fighters?game=red")
    expect(field(page, "name")).to_have_value("Ada")
    return page.locator("#status")


def kept():
    return {item.name: Library().get(item.uid).fields["dex"] for item in Library().items()}


def test_edits_made_with_the_server_stopped_come_back_after_a_reload_though_one_is_mistyped(
    page, status, server, watch
):
    watch.allow("ERR_")
    server.stop()
    field(page, "dex").fill("9")
    field(page, "state.injuries").fill("broken amr")
    expect(status).to_contain_text("Not saved yet")
    server.start()
    page.reload()
    expect(field(page, "state.injuries")).to_have_value("broken amr")
    expect(field(page, "dex")).to_have_value("9")
    expect(status).to_contain_text("until the marked field is mended")
    edit(page, "state.injuries", "broken arm")
    assert kept() == {"Ada": 9, "Eve": 6}


@pytest.mark.parametrize(("path", "slip", "mended"), [("body", "lots", "7"), ("name", "Eve", "Ada")])
def test_edits_beside_a_refused_one_wait_while_another_fighter_is_open(page, status, path, slip, mended):
    field(page, path).fill(slip)
    field(page, "dex").fill("9")
    expect(status).to_contain_text("Not saved")
    button(page, "Edit Eve").click()
    expect(page.locator("#unsaved")).to_contain_text("Ada has changes that are not saved.")
    assert accessibility_faults(page) == []
    page.goto("/")
    page.goto("/fighters")
    button(page, "Open the changes to Ada").click()
    expect(field(page, path)).to_have_value(slip)
    edit(page, path, mended)
    expect(page.locator("#unsaved")).to_be_empty()
    assert kept() == {"Ada": 9, "Eve": 6}


def test_changes_can_be_discarded_and_that_can_be_undone(page, status):
    field(page, "dex").fill("lots")
    button(page, "Discard the changes").click()
    expect(field(page, "dex")).to_have_value("6")
    button(page, "Undo").click()
    expect(field(page, "dex")).to_have_value("lots")


def test_one_fighter_stays_one_when_they_are_opened_again_with_the_server_stopped(
    page, status, server, watch
):
    watch.allow("ERR_")
    server.stop()
    field(page, "dex").fill("9")
    button(page, "Edit Eve").click()
    button(page, "Edit Ada").click()
    expect(field(page, "dex")).to_have_value("9")
    field(page, "body").fill("8")
    server.start()
    expect(status).to_have_text(SAVED)
    assert (kept(), Library().get("Ada").fields["body"]) == ({"Ada": 9, "Eve": 6}, 8)


def test_an_edit_of_the_sheet_leaves_wounds_that_were_kept_meanwhile(page, status, watch):
    watch.allow("409")
    Library().save("Ada", load(red("Ada", state={"hp": 12})))
    edit(page, "dex", "9")
    assert (kept()["Ada"], Library().get("Ada").fields["state"]) == (9, {"hp": 12})
    button(page, "Heal").click()
    expect(page.locator("#vitals")).to_contain_text("40/40")
    expect(status).to_have_text(SAVED)
    assert "state" not in Library().get("Ada").fields
