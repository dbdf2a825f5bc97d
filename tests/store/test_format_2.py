"""What release f8e7f43 kept opens whole. The files beside this were made by it, and are never renewed.

Its library held a roster of five, and two encounters. Wren (40 HP) was kept from "Last week" with 12 damage.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from passado import Fight, Library, Room, Seats, StoreError, read_file
from support.table_kills import FORMAT_2

EXPORT = FORMAT_2 / "export.json"
CORRECTED = b"""game,name,dex,body,will,melee weapon,weapon,class
red,Wren,8,8,8,7,sabre,heavy
red,Moth,6,8,8,4,club,medium
red,Cutter,3,8,6,5,cleaver,heavy
red,Warden 1,4,6,5,4,stick,medium
red,Warden 2,2,9,7,7,hatchet,heavy
"""


@pytest.fixture
def database(passado_home):
    passado_home.mkdir()
    shutil.copy(FORMAT_2 / "fights.sqlite3", passado_home)


@pytest.fixture(params=["its database", "its export"])
def library(request):
    if request.param == "its database":
        request.getfixturevalue("database")
    else:
        Library().take(read_file(EXPORT))
    return Library()


def test_every_item_version_and_step_is_there(library):
    then, now = json.loads(EXPORT.read_text()), library.export()

    def items(export):
        return {
            i["uid"]: (i["kind"], i["deleted"], [v["saved"] for v in i["versions"]])
            for i in export["library"]
        }

    def steps(export):
        return {f["uid"]: [entry["step"] for entry in f["fight"]["log"]] for f in export["fights"]}

    assert (items(now), steps(now)) == (items(then), steps(then))
    assert library.fighter("Odd").warnings == ("no rule here for Jetpack",)
    assert library.rules("Mild").settings == {"injuries": "off"}


def test_a_corrected_roster_reaches_its_encounters_and_leaves_the_wounds(library):
    library.take(read_file("crew.csv", CORRECTED))
    fight = Fight.new("my:Gate")
    assert {name: fight.fighter(name).to_dict()["dex"] for name in fight.show().fighters} == {
        "Wren": 8, "Moth": 6, "Warden 1": 4, "Warden 2": 2, "Cutter 1": 3, "Cutter 2": 3, "Cutter 3": 3,
    }  # fmt: skip
    # BODY 8 and WILL 8 give 50 HP. Moth's old file said 40 of 40, which is no wound.
    assert [fight.show().fighters[name]["hp"] for name in ("Wren", "Moth")] == [28, 50]
    assert [member["count"] for member in library.get("Yard").fields["sides"]["gang"]] == [1, 2, 1]
    assert [fighter.to_dict()["dex"] for fighter in library.encounter("Yard").fighters[:3]] == [2, 3, 3]


def test_orders_stay_with_a_fighter_who_is_renamed(library):
    for old, new in ("Cutter", "Slasher"), ("Wren", "Lark"):
        library.save(old, library.fighter(old).changed({"name": new}))
    gate, yard = library.encounter("Gate"), library.encounter("Yard")
    assert (gate.morale, gate.tactics, yard.targets) == (
        {"Slasher 3": "wounded"},
        {"gang": "strike"},
        {"Lark": "focus"},
    )
    assert [fighter.place for fighter in yard.fighters] == [0, 0, 0, 0, 10]


def test_a_side_that_was_only_taken_for_the_players_shows_no_numbers(library):
    def with_numbers(name):
        return [seat["name"] for seat in Fight.new(name).players_view()["order"] if seat["gauges"]]

    assert (with_numbers("my:Gate"), with_numbers("my:Yard")) == ([], ["Wren"])


def test_a_fighter_who_was_damaged_before_the_upgrade_is_still_refused_and_spares_the_rest(
    database, passado_home
):
    with closing(sqlite3.connect(passado_home / "fights.sqlite3")) as db, db:
        moth = "item = (SELECT id FROM items WHERE name = 'Moth')"
        db.execute(f"""UPDATE versions SET version = replace(version, '"dex":', '"dex":1') WHERE {moth}""")
    with pytest.raises(StoreError, match="checksum"):
        Library().get("Moth")
    assert Library().get("Wren").fields["state"]["hp"] == 28


def test_its_export_adds_nothing_to_its_database(database):
    intake = Library().take(read_file(EXPORT))
    assert (intake.items, [Fight.open(uid).name for uid in intake.fights]) == ((), [])


def test_the_pinned_fight_goes_on_with_its_seat_and_its_waiting_step_and_no_other_is_shown(database):
    seating, tonight = Room().read(), Fight.open("Tonight")
    assert [saved.name for saved in Fight.saved() if seating.shows(saved.uid)] == ["Tonight"]
    assert seating.hidden == [Fight.open("Secret").uid]
    tokens = [(FORMAT_2 / "seat-token.txt").read_text().strip()]
    assert seating.invites(tokens)
    assert Seats(tonight, seating).view(tokens).question["text"] == "damage, 1 of 3"
    Seats(tonight, seating).answer(tokens, [1, 2, 3])
    assert (tonight.log()[-1].dice, tonight.log()[-1].damage) == ((9, 2, 1, 2, 3), 6)
