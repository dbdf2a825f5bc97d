from fractions import Fraction

import pytest

import passado
from passado import BadInput
from passado.core.settings import HouseRules, house_rule
from support.veil import SWORD, ada, attack_target, bo, defence_target, roll


def test_the_numbers_of_a_success_target_are_settings():
    assert attack_target(ada(reach=3), bo(), reach_step=10) == 70
    assert attack_target(ada(), bo(), "strike defenseless=true", None, defenseless_bonus=30) == 80
    assert attack_target(ada(state={"attacks_this_round": 2}), bo(), repeat_penalty=-15) == 20
    assert attack_target(ada(), bo(), wounds={"light": {"health": 12, "penalty": -1}}) == 49
    assert defence_target(ada(), bo(), "melee guard=minor", guard={"minor": -15}) == 35


def test_the_tables_are_settings():
    assert roll(ada(SWORD | {"dice": "d4"}), bo(), [50, 1, 90], bonus_hits=[3] * 12).damage == 5
    assert roll(ada(), bo(), [50, 90], "punch", unarmed_damage=1).damage == 1
    assert roll(ada(), bo(), [66], complications=[66]).effects == ("Complication",)
    assert roll(ada(), bo(armor={"head": 1}), [2, 90], locations={"head": 20}).effects == ("head hit",)


@pytest.mark.parametrize(
    "settings",
    [
        {"bonus_hits": [1, 2]},
        {"lowest_target": 151},
        {"always_succeeds": 96},
        {"attack_cost": 5},
        {"locations": {"head": 51}},
        {"wounds": {"grave": {"health": 7}}},
    ],
)
def test_settings_that_contradict_each_other_are_refused(settings):
    with pytest.raises(BadInput, match=next(iter(settings))):
        roll(ada(), bo(), **settings)


def test_a_replaced_step_sees_the_location_even_under_even_armor():
    @house_rule("veil", "blow_damage")
    def deadly_to_the_head(usual, dice, rules, weapon, net_hits, modifier, location):
        return 12 if location == "head" else usual(dice, rules, weapon, net_hits, modifier, location)

    # Of the rolls up to 50, these reverse to 10 or less: 1, 10, 20, 30, 40 and 50.
    found = passado.odds(ada(), bo(), "strike", "none", rules=HouseRules(steps=(deadly_to_the_head,)))
    assert found.down == Fraction(6, 100)
