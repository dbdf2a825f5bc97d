"""Cyberpunk RED stat blocks, typed in as the books print them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import passado
from passado.files.fighters import read_fighters


def shown(headings, row):
    [fighter] = read_fighters("a.csv", f"Name,{headings}\nPike,{row}".encode())
    return passado.show(fighter).to_json()


def test_what_no_rule_reads_is_passed_over():
    headings = "INT,REF,DEX,TECH,COOL,WILL,LUCK,MOVE,BODY,EMP,Death Save,Stealth,Perception Base,Evasion"
    sheet = shown(headings, "2,7,4,3,5,6,-,5,8,1,8,3,9,6")
    assert (sheet["game"], sheet["evasion_base"], sheet["hp"], sheet["warnings"]) == ("red", 10, 45, [])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Heavy Melee", ["heavy", "3d6", "standard"]),
        ("very heavy melee weapon", ["very_heavy", "4d6", "standard"]),
        ("Poor Quality V. Heavy Pistol", ["very_heavy_pistol", "4d6", "poor"]),
        ("Tyre iron (Light Melee) 2d6", ["light", "2d6", "standard"]),
        ("Wolvers", ["heavy", "3d6", "standard"]),
    ],
)
def test_a_weapons_printed_name_gives_its_class(name, expected):
    [weapon] = shown("DEX,BODY,Weapon", f"6,6,{name}")["weapons"]
    assert [weapon[key] for key in ("name", "class", "damage", "quality")] == [name, *expected]


def test_a_class_may_be_printed_in_full():
    assert shown("DEX,BODY,Weapon,Class", "6,6,Heavy Melee,Light Melee")["weapons"][0]["class"] == "light"


@given(st.integers(0, 8), st.integers(0, 8), st.integers(0, 4), st.integers(9, 18), st.integers(9, 18))
def test_a_base_comes_out_as_it_was_typed_however_it_is_marked(dex, ref, penalty, dodge, shot):
    for headings, more in (
        ("Evasion Base,Base Handgun", ""),
        ("Evasion (base),Attack Base", ""),
        ("Evasion,Handgun,Skills Are Bases", ",yes"),
    ):
        row = f"{dex},{ref},5,{penalty},Heavy Pistol,{dodge},{shot}{more}"
        sheet = shown(f"DEX,REF,BODY,Armor Penalty,Weapon,{headings}", row)
        assert (sheet["evasion_base"], sheet["weapons"][0]["attack_base"]) == (dodge, shot)


def test_a_base_is_kept_as_a_level_so_that_it_follows_the_stat():
    fighter = passado.load({"game": "red", "dex": 6, "body": 5, "bases": {"evasion": 14}})
    assert fighter.to_dict()["skills"] == {"evasion": 8}
    assert passado.show(fighter.changed({"dex": 7})).fields["evasion_base"] == 15


def test_a_base_below_its_stat_is_refused_at_its_cell():
    with pytest.raises(passado.BadInput, match=r"column D \(Evasion Base\): .*below DEX 6; is it a level"):
        shown("DEX,BODY,Evasion Base", "6,6,4")


@pytest.mark.parametrize(("dex", "level", "warned"), [(5, 11, True), (5, 10, False), (0, 14, False)])
def test_a_level_past_the_book_gets_a_warning_that_says_how_to_give_a_base(dex, level, warned):
    warnings = " ".join(shown("DEX,BODY,Evasion", f"{dex},6,{level}")["warnings"])
    assert (f"Evasion {level} looks like a skill base" in warnings and "Evasion Base" in warnings) is warned
