"""Loose spelling, dice and dotted paths, which every game's files share."""

from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import Field

from passado.core import BadInput, DiceText, Name, Pool, Spec
from passado.core.input.paths import with_value
from passado.core.input.spelling import whole


class Weapon(Spec):
    name: Name = "weapon"
    size: Literal["light", "very_heavy"] = Field(alias="class")
    damage: DiceText | None = None
    mods: tuple[Literal["mono-filament", "vibro"], ...] = ()


class Sheet(Spec):
    melee_weapon: int = Field(0, ge=-5, le=30)
    armor: int = 3
    cap: int | Literal["none"] | None = 6
    penalty: int | tuple[int, ...] = 0
    share: float = 0
    prone: bool = False
    injuries: Literal["on", "off"] = "on"
    skills: dict[Literal["judo", "karate"], int] = Field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ({"Melee Weapon": "+2", "ARMOUR": "7.0"}, {"melee_weapon": 2, "armor": 7}),
        ({"melee-weapon": " −4 ", "share": "−0.5"}, {"melee_weapon": -4, "share": -0.5}),
        ({"prone": "Yes", "injuries": False}, {"prone": True, "injuries": "off"}),
        ({"skills": {"Judo": "3"}}, {"skills": {"judo": 3}}),
        ({"armor": None}, {}),
        (
            {
                "weapons": {
                    "Class": "Very Heavy",
                    "damage": "3D6 + 1",
                    "mods": "Monofilament; VIBRO",
                    "name": 9,
                }
            },
            {
                "weapons": [
                    {
                        "class": "very_heavy",
                        "damage": "3d6+1",
                        "mods": ["mono-filament", "vibro"],
                        "name": "9",
                    }
                ]
            },
        ),
    ],
)
def test_loose_spelling_reads_as_the_proper_one(typed, meant):
    assert Sheet.read(typed).document() == meant


def test_a_null_is_kept_where_it_is_a_value():
    assert Sheet.read({"cap": None}).cap is None


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"armr": 1}, 'armr: unknown field; did you mean "armor"?'),
        ({"armr[": 1}, 'armr[: unknown field; did you mean "armor"?'),
        (
            {"weapons": [{"class": "light", "damage": "\ud800"}]},
            'weapons.1.damage: "\\ud800" is not dice; write them like 3d6 or 2d10+4',
        ),
        ({"penalty": "1.000"}, 'penalty: "1.000" should be a whole number'),
        ({"cap": "nome"}, 'cap: "nome" should be a whole number or a name; did you mean "none"?'),
        ({"armr": None}, 'armr: unknown field; did you mean "armor"?'),
        ({"armor": 1, "Armour": 2}, '"armor" is given twice'),
        ({"armor": "1.000"}, 'armor: "1.000" should be a whole number'),
        ({"armor": 7.5}, "armor: 7.5 should be a whole number"),
        ({"armor": True}, 'armor: "true" should be a whole number'),
        ({"melee_weapon": 31}, "melee_weapon: 31 is past the limit of 30"),
        ({"skills": {"jodo": 1}}, 'skills.jodo: "jodo" is not known; did you mean "judo"?'),
        ({"weapons": [{"class": "light"}, {}]}, "weapons.2.class: this field is required"),
        ({"weapons": [{"clas": "light"}]}, 'weapons.1.clas: unknown field; did you mean "class"?'),
        (
            {"weapons": [{"class": "lite"}]},
            'weapons.1.class: "lite" is not known; choose from light, very_heavy',
        ),
        (
            {"weapons": [{"class": "light", "name": "a\x1b[2J"}]},
            "weapons.1.name: a name cannot hold control characters",
        ),
    ],
)
def test_an_error_names_the_field_and_the_fix(typed, message):
    with pytest.raises(BadInput) as refusal:
        Sheet.read(typed, "a.toml")
    assert str(refusal.value) == f"a.toml: {message}"


@pytest.mark.parametrize("typed", ["7²", "1,000", "1 000", "7-8", "", "1e3"])
def test_what_might_be_another_number_is_not_a_whole_number(typed):
    assert whole(typed) is None


@pytest.mark.parametrize(
    ("typed", "pool"),
    [
        ("3D6", Pool((6, 6, 6))),
        ("d4", Pool((4,))),
        ("2d12 + d4 − 1", Pool((12, 12, 4), -1)),
        ("5", Pool((), 5)),
    ],
)
def test_dice_are_read_as_people_write_them(typed, pool):
    assert Pool.parse(typed) == pool


@pytest.mark.parametrize("typed", ["31d6", "d101", "d1", "2d6-d4", "2d6+", "2 3d6", "d", "2d6²", "d6+1001"])
def test_dice_that_make_no_sense_or_are_past_the_limit_are_refused(typed):
    with pytest.raises(BadInput):
        Pool.parse(typed)


@given(st.text("0123456789dD+-− .x²", max_size=10))
def test_any_text_is_dice_that_print_back_or_one_of_our_errors(typed):
    try:
        pool = Pool.parse(typed)
    except BadInput:
        return
    again = Pool.parse(str(pool))
    assert (sorted(again.dice), again.flat) == (sorted(pool.dice), pool.flat)


FIELDS = {"armor": 1, "weapons": [{"name": "Big Knife"}]}


@pytest.mark.parametrize(
    ("path", "value", "changes"),
    [
        ("Armour", 2, {"armor": 2}),
        ("state.hp", 2, {"state": {"hp": 2}}),
        ("weapons.big-knife.hands", 2, {"weapons": [{"name": "Big Knife", "hands": 2}]}),
        ("weapons.2.name", "axe", {"weapons": [{"name": "Big Knife"}, {"name": "axe"}]}),
        ("weapons.1", None, {"weapons": []}),
    ],
)
def test_a_path_sets_one_field_of_a_copy(path, value, changes):
    assert with_value(FIELDS, path, value) == FIELDS | changes
    assert FIELDS["weapons"] == [{"name": "Big Knife"}]


def test_a_path_does_not_turn_a_number_into_a_table_and_lose_it():
    with pytest.raises(BadInput, match="armor is one value"):
        with_value(FIELDS, "armor.head", 5)
    assert with_value(with_value(FIELDS, "armor", None), "armor.head", 5)["armor"] == {"head": 5}


def test_removing_a_field_restores_its_default_and_a_misspelt_one_is_refused():
    assert Sheet.read(with_value({"armor": 9}, "armor", None)).armor == 3
    with pytest.raises(BadInput, match="unknown field"):
        Sheet.read(with_value({"armor": 9}, "armr", None))


@pytest.mark.parametrize(
    ("path", "message"),
    [("weapons.big knive.hands", "Big Knife"), ("a." * 5000, "limit")],
    ids=["name", "depth"],
)
def test_a_path_that_leads_nowhere_is_refused(path, message):
    with pytest.raises(BadInput, match=message):
        with_value(FIELDS, path, 1)
