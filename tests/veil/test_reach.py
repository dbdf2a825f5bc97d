import pytest

from passado import IllegalAction
from support.veil import SHIELD, SWORD, ada, attack_target, bo, defence_target, roll

PIKE = {"name": "pike", "reach": 3}
KNIFE = {"name": "knife", "reach": 0}


@pytest.mark.rule("veil.reach")
@pytest.mark.parametrize(
    ("mine", "theirs", "target"), [(2, 1, 55), (4, 1, 65), (15, 0, 125), (1, 1, 50), (1, 3, 50)]
)
def test_each_point_of_longer_reach_is_worth_5_and_shorter_reach_costs_nothing(mine, theirs, target):
    assert attack_target(ada(reach=mine), bo(reach=theirs)) == target


@pytest.mark.rule("veil.reach")
def test_reach_neither_helps_a_defence_nor_covers_distance():
    assert defence_target(ada(), bo(PIKE), "melee") == 50
    with pytest.raises(IllegalAction, match="covers 2 m"):
        roll(ada(PIKE), bo(), do="strike distance=3")


@pytest.mark.rule("veil.weapon_reach")
@pytest.mark.parametrize(
    ("weapon", "replaced", "added"),
    [(PIKE, 60, 70), (KNIFE, 50, 55), (SWORD, 55, 55), (PIKE | {"natural": True}, 60, 60)],
)
def test_a_weapons_reach_replaces_its_wielders_unless_the_setting_adds_them(weapon, replaced, added):
    assert attack_target(ada(weapon, reach=2), bo()) == replaced
    assert attack_target(ada(weapon, reach=2), bo(), weapon_reach="add") == added


@pytest.mark.rule("veil.defender_reach")
@pytest.mark.parametrize(
    ("defend", "by_item"),
    [("melee pike", 55), ("melee knife", 70), ("melee shield", 65), ("dodge", 65), ("none", 65)],
)
def test_the_defenders_longest_reach_counts_unless_the_setting_takes_what_defends(defend, by_item):
    a, b = ada(reach=4), bo(PIKE, KNIFE | {"held": True}, shield=SHIELD)
    assert attack_target(a, b, defend=defend) == 55
    assert attack_target(a, b, defend=defend, defender_reach="defending_item") == by_item


@pytest.mark.rule("veil.defender_reach")
def test_a_stowed_weapon_gives_no_reach_and_a_short_one_takes_none_away():
    assert attack_target(ada(reach=3), bo(KNIFE, PIKE)) == 60
    assert attack_target(ada(reach=3), bo(KNIFE, PIKE | {"natural": True})) == 50
