"""The library, from the command line and from Python."""

import json
import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import passado
from passado import BadInput, Fight, Library, NoSuchItem, PassadoError, Paused, Room, StaleItem
from support.cli import run

ROSTER = "game,name,skill,hp\ntavern,Rook,2,9\ntavern,Mook,0,3\n"


@pytest.fixture
def add(tmp_path):
    def add(name, text, *more):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return run("library add", tmp_path / name, *more)

    return add


def rook(**fields):
    return passado.load({"game": "tavern", "name": "Rook", **fields})


def listed(more=""):
    return [item["name"] for item in run(f"library list {more} --json").json["items"]]


def test_what_is_added_is_used_by_name_wherever_a_file_would_be(add):
    add("crew.csv", ROSTER)
    add("hard.toml", 'game = "tavern"\ntarget = 6')
    add(
        "bar.toml",
        'rules = "hard.toml"\n[sides]\nus = ["my:Rook", "crew.csv:Mook"]\n'
        'them = [{fighter = "crew.csv:Mook", name = "Thug", count = 3, set = {skill = 1}}]',
    )
    assert listed() == ["bar", "hard", "Mook", "Rook"]
    # A d6 plus 2 reaches 4 on five faces, and 6 on three.
    assert run("odds my:Rook my:mook --do strike --json").json["hit"] == "5/6"
    assert run("odds my:Rook my:Mook --do strike --rules my:hard --json").json["hit"] == "1/2"
    add("crew.csv", ROSTER.replace("2,9", "2,12").replace("0,3", "0,4"))
    fighters = run("fight new my:bar --json").json["fighters"]
    assert {name: state["hp"] for name, state in fighters.items()} == {
        "Rook": 12,
        "Mook": 4,
        "Thug 1": 4,
        "Thug 2": 4,
        "Thug 3": 4,
    }
    assert [Fight.open().fighter(name).to_dict()["skill"] for name in ("Mook", "Thug 2")] == [0, 1]
    assert Fight.open().rules.settings == {"target": 6}
    assert 'did you mean "Rook"' in run("show my:Rok").err


def test_a_caller_that_allows_no_files_reaches_no_library():
    Library().add(rook())
    with pytest.raises(BadInput, match="cannot be opened here"):
        passado.load("my:Rook", allow_files=False)


def test_a_namesake_is_a_new_version_and_each_can_be_gone_back_to(add):
    add("crew.csv", ROSTER)
    uid = Library().get("Rook").uid
    assert "revision 1 is kept too" in add("crew.csv", ROSTER.replace("2,9", "3,9")).out
    assert "skill 2 -> 3" in run("library versions Rook").out
    assert Library().get("Mook").revision == 1
    item = run("library revert Rook --json").json
    assert (item["uid"], item["revision"], item["fields"]["skill"]) == (uid, 3, 2)
    add("crew.csv", ROSTER.replace("2,9", "5,9"), "--keep-both")
    assert listed("rook") == ["Rook", "Rook 2"]


def test_a_bad_row_is_named_and_neither_it_nor_a_namesake_costs_another_row(add):
    ran = add("crew.csv", ROSTER + "tavern,Mook,1,3\ntavern,Slip,lots,3\n")
    assert (ran.status, "lots" in ran.err, listed()) == (2, True, ["Mook 1", "Mook 2", "Rook"])


def test_a_stale_write_changes_nothing():
    library = Library()
    first = library.add(rook())
    library.save(first.uid, rook(name="Raven"), expect=1)
    for write in (
        lambda: library.save(first.uid, rook(hp=2), expect=1),
        lambda: library.remove(first.uid, expect=1),
    ):
        with pytest.raises(StaleItem):
            write()
    assert [item.name for item in library.versions("Raven")] == ["Raven", "Rook"]


def test_the_bin_gives_back_and_empties_only_when_asked():
    library = Library()
    old = library.add(rook(skill=1))
    fight = Fight.new("my:Rook", "tavern:cook", name="Bar")
    fight.next()
    assert run("library remove Rook").status == run("fight delete Bar").status == 0
    assert (listed(), listed("--bin"), Fight.saved()) == ([], ["Rook"], [])
    library.add(rook(skill=2))
    Fight.new("my:Rook", "tavern:cook", name="Bar")
    assert run("library empty-bin").status == 2
    back = run("library undelete Rook --json").json
    assert (back["uid"], back["name"], back["fields"]["skill"]) == (old.uid, "Rook 2", 1)
    back = run("fight undelete Bar --json").json
    assert (Fight.open("Bar 2").uid, back["name"], back["steps"]) == (fight.uid, "Bar 2", 1)

    library.add(library.encounter({"name": "Pair", "sides": {"a": "my:Rook", "b": "tavern:cook"}}))
    for name in "Rook", "Rook 2":
        library.remove(name)
    fight.delete()
    assert run("library empty-bin --yes --json").json == {"erased": 2}
    assert library.encounter("Pair").fighters[0].to_dict()["skill"] == 2
    with pytest.raises(NoSuchItem):
        library.undelete(old.uid)


def test_a_fight_that_is_erased_leaves_no_row_behind(passado_home):
    fight = Fight.new("tavern:sailor", "tavern:cook", first="a")
    fight.next(key="click")
    with pytest.raises(Paused):
        fight.do("strike", wait={"dice": "everyone"})
    fight.delete()
    assert run("library empty-bin --yes --json").json == {"erased": 1}
    with closing(sqlite3.connect(passado_home / "fights.sqlite3")) as db:
        tables = {line.split('"')[1] for line in db.iterdump() if line.startswith("INSERT")}
    assert tables == {"room", "sqlite_sequence"}


def test_an_imported_fight_is_unseen_though_it_was_shown_before_and_a_hidden_one_stays_hidden():
    shown, hidden = (Fight.new("tavern:sailor", "tavern:cook") for _ in range(2))
    Room().arrange(shown.uid, pinned=True)
    Room().arrange(hidden.uid, hidden=True)
    export = Library().export_text().encode()
    for fight in shown, hidden:
        fight.delete()
    run("library empty-bin --yes")
    assert len(Library().take(passado.read_file("all.json", export)).fights) == 2
    seating = Room().read()
    assert (seating.pinned, seating.shows(shown.uid), seating.hidden) == (None, False, [hidden.uid])


def test_a_new_name_that_another_has_is_refused_as_such():
    library = Library()
    for name in "Rook", "Wren":
        library.add(rook(name=name))
    with pytest.raises(BadInput, match="another fighter called Rook"):
        library.save("Wren", rook(name="rook"))
    assert listed() == ["Rook", "Wren"]


def test_namesakes_in_two_games_are_told_apart():
    Library().add(rook())
    Library().add(passado.load("red:solo"), name="Rook")
    assert "more than one" in run("show my:Rook").err
    assert passado.load("my:red:Rook").game == "red"


def test_a_party_keeps_its_wounds_and_its_new_skills():
    Library().add(rook(hp=9))
    Fight.new("my:Rook", "tavern:cook").gm("set hp=5", target="Rook")
    Library().add(rook(hp=9, skill=3))
    assert run("fight keep").status == 0
    after = Fight.new("my:Rook", "tavern:cook")
    assert (after.show().fighters["Rook"]["hp"], after.fighter("Rook").to_dict()["skill"]) == (5, 3)
    after.gm("set hp=9", target="Rook")
    (healed,) = Library().keep_party(after)
    assert "state" not in healed.fields


def test_one_export_carries_everything_and_importing_it_loses_nothing(tmp_path, monkeypatch, passado_home):
    here = Library(passado_home)
    here.add(rook())
    here.add(rook(skill=1))
    here.add(here.encounter({"name": "Pair", "sides": {"a": "my:Rook", "b": "tavern:cook"}}))
    here.remove(here.add(passado.HouseRules({"target": 5}, game="tavern", name="Hard")).uid)
    Fight.new("my:Pair", name="Gone").delete()
    Fight.new("my:Pair", name="Bar").next()
    file = tmp_path / "all.json"
    run("library export", file)

    monkeypatch.setenv("PASSADO_HOME", str(tmp_path / "laptop"))
    assert run("library import", file).status == 0
    assert Library().export() == here.export()
    assert "here already" in run("library import", file).out

    Library().add(rook(skill=4))
    Fight.open("Bar").next()
    run("library import", file)
    assert passado.load("my:Rook").to_dict()["skill"] == 4
    assert {(saved.name, saved.steps) for saved in Fight.saved()} == {("Bar", 2), ("Bar 2", 1)}


def test_whatever_is_kept_can_be_imported_again(tmp_path):
    Library().add(replace(rook(), warnings=("left out\n\x1b[2J",)))
    with pytest.raises(BadInput, match="control characters"):
        Library().add(
            Library().encounter({"sides": {"a": "my:Rook", "b": "my:Rook"}, "tactics": {"a": "\0"}})
        )
    contents = passado.read_file("all.json", json.dumps(Library().export()).encode())
    assert Library(tmp_path / "laptop").take(contents).items[0].warnings == ("left out  [2J",)


def test_an_export_with_one_bad_part_brings_in_nothing(add, tmp_path):
    other = Library(tmp_path / "other")
    other.add(rook(name="Ann"))
    other.add(rook(skill=1))
    ran = add("all.json", json.dumps(other.export()).replace('"skill": 1', '"skill": 99'))
    assert (ran.status, "library.1" in ran.err, listed()) == (2, True, [])


def test_a_changed_byte_anywhere_never_gives_a_wrong_fighter(passado_home):
    library = Library()
    library.add(rook(skill=1))
    true, file = library.add(rook(skill=2)), passado_home / "fights.sqlite3"
    data, noticed = file.read_bytes(), 0
    for at in random.Random(1).sample([at for at, byte in enumerate(data) if byte], 300):
        file.write_bytes(data[:at] + bytes([data[at] ^ 3]) + data[at + 1 :])
        try:
            assert library.get("Rook") == true
        except PassadoError:
            noticed += 1
    assert noticed > 50
