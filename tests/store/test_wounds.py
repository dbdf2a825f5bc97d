"""A sheet and its wounds are apart, and all that lists a fighter does so by id."""

import json

import pytest

from passado import BadInput, Fight, Library, Paused, TooBig, load, read_file
from passado.store import database
from support.cli import run
from support.table import fight_of, red

ROSTER = "game,name,skill,hp\ntavern,Guard 1,0,4\ntavern,Guard 2,1,5\ntavern,Thug,2,6\n"
GATE = """[sides]
a = ["tavern:cook"]
b = ["crew.csv:Guard 1", "crew.csv:Guard 2", {fighter = "crew.csv:Thug", count = 3}]
"""


def hurt(name, ruling):
    fight = Fight.new(f"my:{name}", "red:ganger")
    fight.gm(ruling, target=name)
    return fight


def test_a_corrected_file_leaves_the_wounds_and_the_dead_stay_dead():
    for name, ruling in ("Ada", "damage 12"), ("Eve", "set dead=true"):
        Library().add(load(red(name)))
        Library().keep_party(hurt(name, ruling))
        Library().add(load(red(name, body=8, will=8)))
    board = Fight.new("my:Ada", "my:Eve").show()
    assert {seat.name: (seat.gauges[0][1:], seat.standing) for seat in board.order} == {
        "Ada": ((28, 50), "up"),
        "Eve": ((50, 50), "dead"),
    }
    run("library heal Eve")
    assert "state" not in Library().get("Eve").fields


def test_a_file_s_own_wounds_count_only_when_they_change():
    def hp_after_adding(**fields):
        return Library().add(load(red("Ada", **fields))).fields.get("state", {}).get("hp")

    assert hp_after_adding(state={"hp": 30}) == 30
    Library().keep_party(hurt("Ada", "damage 10"))
    assert hp_after_adding(dex=7, state={"hp": 30}) == 20
    assert hp_after_adding(dex=8) == 20
    assert hp_after_adding(dex=8, state={"hp": 35}) == 35
    assert hp_after_adding(dex=8, state={"hp": 40}) is None


def test_going_back_changes_the_sheet_or_the_wounds_but_never_both():
    Library().add(load(red("Ada")))
    Library().add(load(red("Ada", dex=9)))
    Library().keep_party(hurt("Ada", "damage 12"))
    assert "today's wounds" in run("library revert Ada --to 1").out
    assert (load("my:Ada").to_dict()["dex"], load("my:Ada").to_dict()["state"]) == (6, {"hp": 28})
    assert "state" not in Library().revert("Ada", 1).fields


def test_a_wound_that_the_new_sheet_has_no_room_for_does_not_refuse_it_or_cost_the_others():
    Library().add(load(red("Ada")))
    Library().keep_party(hurt("Ada", "set hp=38 injuries=concussion"))
    Library().add(load(red("Ada", body=4, will=4)))
    assert list(load("my:Ada").to_dict()["state"]) == ["injuries"]
    assert Library().add(load(red("Ada"))).fields["state"]["hp"] == 38


def test_the_next_fight_has_today_s_sheet_under_today_s_name_and_someone_unhurt_stays_unhurt():
    for name in "Ada", "Eve":
        Library().add(load(red(name)))
    last = fight_of(["my:Ada", "my:Eve"], [red("Bo")])
    last.gm("damage 12", target="Ada")
    Library().save("Ada", load(red("Lark", body=8, will=8)))
    Library().save("Eve", load(red("Eve", body=8, will=8)))
    fighters = fight_of(["my:Eve"], [red("Cy")], party=last).show().fighters
    assert {name: state["hp"] for name, state in fighters.items()} == {"Eve": 50, "Lark": 28, "Cy": 40}


def test_copies_on_the_players_side_hurt_neither_their_original_nor_a_namesake():
    for name in "Guard", "Guard 1":
        Library().add(load(red(name)))
    fight = fight_of([{"fighter": "my:Guard", "count": 2}], [red("Bo")], dice=[9, 2])
    fight.gm("damage 12", target="Guard 1")
    Library().keep_party(fight)
    kept = Library().keep_party(fight)
    assert [(item.name, item.fields.get("state")) for item in kept] == [
        ("Guard 1 2", {"hp": 28}),
        ("Guard 2", None),
    ]
    assert [Library().get(name).revision for name in ("Guard", "Guard 1")] == [1, 1]


def kept_after_a_blow(fighter, name, **more):
    fight = fight_of([fighter], [red("Bo")], **more)
    fight.gm("damage 5", target=name)
    (kept,) = Library().keep_party(fight)
    return kept, fight


@pytest.mark.parametrize(
    ("mine", "damage", "other"),
    [
        (red("Solo"), 12, "red:solo"),
        (red("Solo"), 0, "red:solo"),
        ("red:solo", 12, "red:solo"),
        (red("Ada"), 12, red("Ada", dex=9)),
    ],
)
def test_a_namesake_from_a_sample_or_a_file_is_kept_apart(mine, damage, other):
    name = Library().add(load(mine)).name
    if damage:
        Library().keep_party(hurt(name, f"damage {damage}"))
    before = Library().get(name)
    assert kept_after_a_blow(other, name)[0].name == f"{name} 2"
    assert Library().get(name) == before


def test_a_fighter_s_own_file_is_known_by_any_sheet_that_they_have_had():
    uid = Library().add(load(red("Ada"))).uid
    Library().add(load(red("Ada", dex=9)))
    Library().keep_party(hurt("Ada", "damage 12"))
    kept, _ = kept_after_a_blow(red("Ada"), "Ada")
    assert (kept.uid, kept.fields["dex"], kept.fields["state"]) == (uid, 9, {"hp": 35})


def test_a_levelled_up_file_that_starts_with_the_library_s_wounds_adds_to_them():
    uid = Library().add(load(red("Ada"))).uid
    _, first = kept_after_a_blow(red("Ada", dex=8), "Ada")
    kept, _ = kept_after_a_blow(red("Ada", dex=9), "Ada", party=first)
    assert (kept.uid, kept.fields["dex"], kept.fields["state"]) == (uid, 6, {"hp": 30})


def test_a_sample_who_was_kept_and_fights_on_is_still_one_fighter():
    once, first = kept_after_a_blow("red:solo", "Solo")
    twice, _ = kept_after_a_blow("red:solo", "Solo", party=first)
    assert (twice.uid, twice.fields["state"]["hp"]) == (once.uid, once.fields["state"]["hp"] - 5)


@pytest.mark.parametrize("given", ["its file", "an Encounter", "an upload"])
def test_an_encounter_keeps_its_counts_and_follows_a_corrected_roster(given, tmp_path):
    (tmp_path / "crew.csv").write_text(ROSTER)
    (tmp_path / "gate.toml").write_text(GATE)
    library = Library()
    if given == "an upload":
        with pytest.raises(BadInput, match=r"crew\.csv: did not come with the encounter"):
            library.read("gate.toml", GATE.encode(), beside={})
        uids = [item.uid for item in library.take(read_file("crew.csv", ROSTER.encode())).items]
        library.take(library.read("gate.toml", GATE.encode(), beside={"Crew.csv": uids}))
    elif given == "its file":
        assert run("library add", tmp_path / "gate.toml").out.count("Kept") == 4
    else:
        library.add(read_file(tmp_path / "gate.toml").things[0])
    library.take(
        read_file("crew.csv", ROSTER.replace(",4", ",7").replace(",5", ",8").replace(",6", ",9").encode())
    )
    assert [member["count"] for member in library.get("gate").fields["sides"]["b"]] == [1, 1, 3]
    assert [(f.name, f.to_dict()["hp"]) for f in library.encounter("gate").sides["b"]] == [
        ("Guard 1", 7), ("Guard 2", 8), ("Thug 1", 9), ("Thug 2", 9), ("Thug 3", 9),
    ]  # fmt: skip


def test_an_encounter_s_file_never_replaces_a_namesake_with_other_numbers(tmp_path):
    Library().add(load({"game": "tavern", "name": "Thug", "hp": 20}))
    (tmp_path / "crew.csv").write_text(ROSTER)
    (tmp_path / "gate.toml").write_text(GATE)
    for _ in range(2):
        run("library add", tmp_path / "gate.toml")
    assert [item.name for item in Library().items("fighter", search="Thug")] == ["Thug", "Thug 2"]
    assert (load("my:Thug").to_dict()["hp"], Fight.new("my:gate").show().fighters["Thug 3"]["hp"]) == (20, 6)


def test_a_warning_stays_in_the_library_and_in_a_fight_until_its_field_is_corrected():
    doubt = {"text": "DEX may be a base", "field": "dex"}
    Library().add(load(red("Ada", warnings=[doubt])))
    Library().save("Ada", Library().fighter("Ada").changed({"body": 7}))
    fight = Fight.new("my:Ada", "red:ganger")
    assert "Note: Ada: DEX may be a base" in run("fight show").out
    fight.gm("set dex=5", target="Ada")
    assert "Note" not in run("fight show").out
    assert Library().save("Ada", Library().fighter("Ada").changed({"dex": 5})).warnings == ()


def test_a_fight_goes_on_in_the_middle_of_an_import_whose_work_grows_in_step_with_it(tmp_path, monkeypatch):
    fight, connect = Fight.new("tavern:sailor", "tavern:cook"), database.sqlite3.connect

    def work_to_import(count):
        roster = "game,name\n" + "".join(f"tavern,Mook {count}x{number}\n" for number in range(count))
        there, ticks = Library(tmp_path / f"there {count}"), []
        there.take(read_file("mooks.csv", roster.encode()))
        contents = read_file("all.json", there.export_text().encode())

        def counted(*given, **options):
            db = connect(*given, **options)
            db.set_progress_handler(lambda: ticks.append(1), 100)
            return db

        with monkeypatch.context() as patched:
            patched.setattr(database.sqlite3, "connect", counted)
            Library(tmp_path / f"here {count}").take(contents)
        return len(ticks), contents

    (few, contents), (many, _) = work_to_import(40), work_to_import(160)
    assert many < 5 * few
    seen = []
    monkeypatch.setattr(database, "_TURN", 0)
    monkeypatch.setattr(database, "_PATIENCE", 0)
    monkeypatch.setattr(
        database.time, "sleep", lambda _: seen.append(fight.next() and len(Library().items()))
    )
    Library().take(contents)
    assert (seen, fight.show().steps) == (list(range(1, 40)), 39)


def test_an_export_past_the_limit_for_a_fight_is_imported_and_none_is_written_that_could_not_be(
    monkeypatch, tmp_path
):
    Fight.new("tavern:sailor", "tavern:cook")
    run("library export", tmp_path / "all.json")
    monkeypatch.setattr("passado.library.files.MOST_FIGHT_BYTES", 100)
    assert Library(tmp_path / "laptop").take(read_file(tmp_path / "all.json")).fights
    monkeypatch.setattr("passado.library.MOST_LIBRARY_BYTES", 100)
    with pytest.raises(TooBig, match=r"copy .*fights\.sqlite3"):
        Library().export_text()


@pytest.mark.parametrize("whole", [False, True])
def test_an_export_keeps_the_dice_that_were_typed_for_a_waiting_step(whole, tmp_path):
    fight = fight_of([red("Ada")], [red("Bo")])
    with pytest.raises(Paused):
        fight.do("strike", dice=[9, 2, 5], wait={"dice": "everyone"})
    there = Library(tmp_path / "laptop")
    there.take(read_file("x.json", json.dumps(Library().export() if whole else fight.export()).encode()))
    assert Fight.open(home=there.home).answer([4]).dice == (9, 2, 5, 4)


@pytest.mark.parametrize("given", [["erase", {}, None], ["do", {}, None], ["do", {"phrase": 7}, None], 7])
def test_a_waiting_step_that_could_not_be_played_is_not_imported(given):
    fight = fight_of([red("Ada")], [red("Bo")])
    with pytest.raises(Paused):
        fight.do("strike", wait={"dice": "everyone"})
    export = fight.export()
    export["pending"]["request"] = given
    with pytest.raises(BadInput, match=r"pending\.request"):
        Fight.restore(export)


def test_an_export_whose_numbers_were_respelt_brings_nothing_new():
    Fight.new("veil:duelist", "veil:lancer").do("strike")
    text = Library().export_text()
    assert ".0," in text
    assert Library().take(read_file("all.json", text.replace(".0,", ",").encode())).fights == ()
