import pytest

from passado import BadInput, load, show
from passado.core.registry import make_game
from support.veil import DAGGER, SHIELD, SWORD, ada, fighter


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"toughness": "d20"}, "toughness: .*not Bonus Dice"),
        ({"toughness": 2}, "toughness: .*not Bonus Dice"),
        ({"toughness": "11d6"}, "limit of 10"),
        ({"weapons": [{"parry": "d4+1"}]}, r"weapons\.1\.parry"),
        ({"armor": -1}, "armor: -1 is too low"),
        ({"armor": {"torzo": 1}}, r'armor\.torzo: .*did you mean "torso"'),
        ({"armor": {"head": 101}}, r"armor\.head: .*limit"),
        ({"guard": {"melee": "forbiden"}}, r"guard\.melee: .*forbidden"),
        ({"state": {"health": 13}}, r"state\.health: 13 is more than"),
        ({"state": {"held": ["swrd"]}}, r'state\.held: .*did you mean "sword"'),
    ],
)
def test_a_bad_field_is_refused_on_loading(fields, message):
    with pytest.raises(BadInput, match=message):
        load(ada() | fields)


def test_show_fills_in_the_defaults():
    shown = show(ada(SWORD, SWORD, reach=2, armor={"all": 1, "Left Arm": 3})).to_json()
    assert (shown["health"], shown["action_points"], shown["attacks_per_round"]) == (12, 3, 1)
    assert [(w["name"], w["reach"], w["held"]) for w in shown["weapons"]] == [
        ("sword", 2, True),
        ("sword 2", 2, False),
    ]
    assert list(shown["armor"].values()) == [1, 1, 3, 1, 1, 1]
    assert shown["warnings"] == []


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        (ada(SWORD, DAGGER, shield=SHIELD), "take 3 hands"),
        (ada(melee=151), "melee is 151"),
        (ada(health=9), "already carries a wound penalty"),
        (ada(action_points=1), "an attack costs 2"),
        (ada(armor={"head": 2}), "the torso has no armor"),
    ],
)
def test_show_warns_of_what_looks_odd(sheet, warning):
    [given] = show(sheet).warnings
    assert warning in given


def upgrades(sheet):
    return {upgrade.name: upgrade.changes for upgrade in make_game("veil").upgrades(load(sheet).spec)}


def test_an_upgrade_is_one_step_of_one_stat():
    offered = upgrades(ada(SWORD | {"dice": "d6"}, toughness="d12", reach=2))
    assert offered["Melee +5"] == {"melee": 55}
    assert offered["Toughness 2d8"] == {"toughness": "2d8"}
    assert offered["sword: Reach +1"] == {"weapons.1.reach": 3}
    assert offered["sword: Bonus Dice 1d8"] == {"weapons.1.dice": "1d8"}
    assert offered["sword: Parry Die 1d4"] == {"weapons.1.parry": "1d4"}


def test_no_upgrade_passes_a_limit():
    sheet = fighter(
        "Ada", melee=300, armor={"head": 100}, toughness="2d12+d8", shield=SHIELD | {"dice": "d12"}
    )
    offered = upgrades(sheet)
    assert not [name for name in offered if name.startswith(("Melee", "Armor", "Toughness", "shield:"))]
    assert load(sheet).changed(offered["Shield Armor +1"]).spec.shield.armor == 3


@pytest.mark.parametrize("nothing", [0, "", "None"])
def test_no_dice_may_be_written_as_a_zero_a_blank_or_none(nothing):
    assert show(ada(toughness=nothing)).to_json()["toughness"] == "0"
