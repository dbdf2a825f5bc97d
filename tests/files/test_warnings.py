"""Warnings stay with a fighter until their field is corrected."""

import json
import pickle

import pytest

import passado
from passado.core.doubts import MOST_WARNINGS, Doubt, member_path
from passado.files.fighters import read_fighters
from support.cli import run

FIELDS = {"game": "red", "dex": 6, "body": 5, "weapons": [{"name": "Mk. 2 pipe", "class": "heavy"}]}


@pytest.fixture
def doubted():
    return passado.load(FIELDS).warned(
        [
            Doubt("no armour", "armor"),
            Doubt("no ROF", member_path("weapons", "Mk. 2 pipe") + ".rof"),
            Doubt("no whip", "weapons.whip"),
            "no rule",
        ]
    )


@pytest.mark.parametrize(
    ("change", "gone"),
    [
        ({"armor.body": 7}, "no armour"),
        ({"weapons.1.rof": 1}, "no ROF"),
        ({"weapons.2": {"name": "Whip", "class": "light"}}, "no whip"),
        ({"dex": 7, "name": "Ann", "weapons.1.quality": "poor", "state.hp": 3, "armor.body": 0}, None),
    ],
)
def test_a_warning_goes_when_its_own_field_changes(doubted, change, gone):
    assert list(doubted.changed(change).warnings) == [text for text in doubted.warnings if text != gone]


@pytest.mark.parametrize(
    "carry",
    [
        lambda fighter: passado.load(json.loads(json.dumps(fighter.to_json()))),
        lambda fighter: read_fighters("a.toml", passado.to_toml(fighter).encode())[0],
        lambda fighter: pickle.loads(pickle.dumps(fighter)),
    ],
)
def test_warnings_keep_their_fields_wherever_they_are_saved(doubted, carry):
    carried = carry(doubted)
    assert carried.warnings == ("no armour", "no ROF", "no whip", "no rule")
    assert carried.changed({"armor.head": 4}).warnings == ("no ROF", "no whip", "no rule")


def test_a_field_corrected_in_the_saved_data_drops_its_warning(doubted):
    assert passado.load(doubted.to_json() | {"armor": {"body": 7}}).warnings == doubted.warnings[1:]


def test_bare_text_is_a_warning_with_no_field_and_stays_on_one_line():
    assert passado.load(FIELDS | {"warnings": ["odd\n\x1b"]}).changed({"dex": 1}).warnings == ("odd  ",)


def test_warnings_past_the_limit_are_counted_and_can_still_be_read_back():
    fighter = passado.load(FIELDS).warned(map(str, range(MOST_WARNINGS + 9)))
    assert passado.load(fighter.to_json()).warnings[-1] == "there are 10 more warnings"


@pytest.mark.parametrize("saved", [7, [7], [{"text": "a", "colour": "red"}]])
def test_anything_else_under_warnings_is_refused(saved):
    with pytest.raises(passado.BadInput, match="warnings"):
        passado.load(FIELDS | {"warnings": saved})


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gang.csv").write_text(
        "Name,DEX,BODY,Melee Weapon,Evasion,Weapon\nYara,6,5,12,11,Heavy Melee\n"
    )
    (tmp_path / "fight.toml").write_text(
        '[sides]\na = ["red:solo"]\nb = [{ fighter = "gang.csv", count = 3 }]'
    )
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "roll gang.csv red:solo",
        "odds red:solo gang.csv:Yara",
        "odds my:Yara red:solo",
        "odds yara.toml red:solo",
        "odds gang.csv red:solo --set a.state.hp=9",
        "simulate fight.toml --fights 10 --tactics strike --workers 1",
        "fight new fight.toml",
        "fight new gang.csv red:solo",
        "library add gang.csv",
    ],
)
def test_every_command_says_once_what_is_in_doubt_apart_from_its_answer(here, command):
    run("library add gang.csv")
    run("import gang.csv")
    ran = run(f"{command} --json")
    assert ran.json
    [line] = [line for line in ran.err.splitlines() if line.startswith("Note: ")]
    assert line.startswith("Note: Yara")
    assert "read as bases" in line


@pytest.mark.parametrize(
    "command",
    [
        "odds gang.csv red:solo --set a.skills.evasion=4",
        "simulate fight.toml --fights 10 --tactics strike --workers 1 --set b.skills.evasion=4",
    ],
)
def test_a_command_says_nothing_of_a_field_that_it_corrects(here, command):
    ran = run(command)
    assert (ran.status, "Note" in ran.err) == (0, False)


def test_a_new_fight_names_each_doubt_once_for_all_copies_and_for_everyone_who_has_it(here):
    def doubted(name, count):
        return f'{{name="{name}", dex=6, body=4, skills.evasion=4, count={count}, warnings=["no bite"]}}'

    def notes(command):
        ran = run(command)
        return sorted(line for line in (ran.out + ran.err).splitlines() if line.startswith("Note: "))

    sides = 'game = "red"\n[sides]\na = [{}]\nb = [{}]'
    (here / "pets.toml").write_text(sides.format(doubted("Cat", 1), doubted("Dog", 2)))
    (here / "next.toml").write_text(sides.format('"red:solo"', '"red:ganger"'))
    both = ["Note: Cat: no bite", "Note: Dog: no bite"]
    assert notes("fight new pets.toml --name pets") == notes("fight show") == both
    assert notes("fight new next.toml --from pets") == both[:1]


def test_a_command_also_says_what_looks_odd_on_the_sheet():
    assert (
        "Evasion 14 looks like a skill base" in run("odds red:solo red:ganger --set a.skills.evasion=14").err
    )


def test_saying_that_a_rosters_skills_are_bases_confirms_it_and_does_not_take_the_stat_off_twice(here):
    sheet = run("show gang.csv --json --set skills_are_bases=true").json
    assert (sheet["evasion_base"], sheet["warnings"]) == (11, [])
    assert passado.show(passado.load("gang.csv").changed({"skills_are_bases": True})).to_json() == sheet
