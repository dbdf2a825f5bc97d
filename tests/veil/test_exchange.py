import pytest

from passado import BadInput, IllegalAction, explain
from support.veil import SWORD, ada, attack_target, bo, defence_target, odds, roll, total

SPEAR = {"name": "spear", "damage": 2, "dice": "1d6", "penetration": 1, "reach": 2}


@pytest.mark.rule("veil.attack", "veil.defense", "veil.damage", "veil.damage_modifier", "veil.parry")
@pytest.mark.parametrize(("defence_dice", "damage"), [([38, 3], 4), ([41], 6)])
def test_a_whole_exchange_worked_by_hand(defence_dice, damage):
    a = ada(SPEAR, melee=60, damage_modifier=1)
    b = bo(SWORD | {"parry": "d4"}, toughness="1d6", armor=3)
    result = roll(a, b, [34, 5, *defence_dice, 2], defend="melee guard=-10")
    assert total(result, "Attack Success Target") == 65
    assert total(result, "Attack Hits") == 5
    assert total(result, "Defense Success Target") == 40
    assert (result.damage, result.after) == (damage, {"a": {"health": 12}, "b": {"health": 12 - damage}})


TABLE = {
    30: [(21.0, 3.24), (20.1, 3.25), (19.4, 3.27), (25.0, 3.34)],
    40: [(27.5, 3.59), (26.1, 3.61), (25.0, 3.63), (35.0, 3.79)],
    50: [(33.0, 3.93), (31.1, 3.94), (29.5, 3.97), (45.0, 4.26)],
    60: [(37.5, 4.24), (35.1, 4.24), (33.0, 4.26), (55.0, 4.74)],
    70: [(41.0, 4.50), (38.1, 4.48), (35.5, 4.49), (65.0, 5.22)],
    80: [(43.5, 4.69), (40.1, 4.65), (37.0, 4.63), (75.0, 5.71)],
}


@pytest.mark.parametrize("skill", TABLE)
def test_the_chance_to_land_and_the_mean_damage_on_landing(skill):
    columns = [("0", "melee"), ("d4", "melee"), ("d6", "melee"), ("0", "none")]
    for (parry, defend), (lands, mean) in zip(columns, TABLE[skill], strict=True):
        b = bo(SWORD | {"parry": parry}, melee=skill, toughness="1d6", armor=1)
        found = odds(ada(SWORD | {"dice": "1d6"}, melee=skill), b, "strike", defend)
        assert float(found.hit * 100) == pytest.approx(lands, abs=0.0501)
        assert float(found.mean_damage / found.hit) == pytest.approx(mean, abs=0.00501)


@pytest.mark.rule("veil.attack")
def test_a_failed_attack_is_a_plain_miss_with_no_defence_rolled():
    assert roll(ada(), bo(toughness="d6"), [51]).verdict == "Ada strikes at Bo with the sword, and misses."
    with pytest.raises(BadInput, match="10 left over"):
        roll(ada(), bo(), [51, 10])


@pytest.mark.rule("veil.attack")
def test_a_weapon_may_modify_the_attack_but_not_the_defence():
    chair = {"name": "chair", "modifier": -10}
    assert attack_target(ada(chair), bo()) == 40
    assert defence_target(ada(), bo(chair), "melee") == 50


@pytest.mark.rule("veil.defense")
def test_the_defender_tests_melee_or_dodge_and_each_side_may_have_a_modifier():
    assert defence_target(ada(), bo(), "melee") == 50
    assert defence_target(ada(), bo(), "dodge") == 40
    assert defence_target(ada(), bo(), "dodge mod=7", "strike mod=3") == 47
    assert attack_target(ada(), bo(), "strike mod=3", "dodge mod=7") == 53


@pytest.mark.rule("veil.defense")
def test_a_defence_left_open_is_the_best_one():
    assert odds(ada(), bo(dodge=49)).defend == "melee sword"
    assert odds(ada(), bo(dodge=60)).defend == "dodge"


@pytest.mark.rule("veil.net_hits")
def test_a_tie_stops_the_attack_with_no_flat_damage():
    tie = roll(ada(damage_modifier=3), bo(), [30, 39])
    assert (tie.hit, tie.damage) == (False, 0)
    assert roll(ada(damage_modifier=3), bo(), [30, 40]).damage == 2 + 1 + 3


@pytest.mark.rule("veil.zero_hits")
def test_no_hits_against_no_hits_lands_for_flat_damage():
    a = ada(damage_modifier=1)
    assert roll(a, bo(), [50, 90]).damage == 3
    assert roll(a, bo(), [50, 50]).damage == 3
    assert not roll(a, bo(), [50, 49]).hit
    assert not roll(a, bo(toughness="d4"), [50, 90, 3]).hit
    assert not roll(a, bo(toughness="d4"), [50, 90], zero_hits="stopped").hit


@pytest.mark.rule("veil.toughness")
def test_toughness_counts_whether_or_not_the_defence_succeeds():
    b = bo(toughness="2d8")
    assert total(roll(ada(), b, [1, 90, 3, 5]), "Net Hits") == 5 - 3
    assert total(roll(ada(), b, [1, 40, 3, 5]), "Net Hits") == 5 - 1 - 3
    assert total(roll(ada(), b, [1, 3, 5], defend="none"), "Net Hits") == 5 - 3


@pytest.mark.rule("veil.toughness")
def test_toughness_is_not_rolled_once_the_attack_is_stopped():
    assert not roll(ada(), bo(toughness="d6"), [30, 30]).hit


@pytest.mark.rule("veil.range")
def test_the_target_must_be_in_range_of_this_attack():
    a = ada(SPEAR | {"range": 3})
    assert attack_target(a, bo(), "strike distance=3") == 55
    assert attack_target(a, bo(), "punch distance=2") == 50
    for phrase in "strike distance=3.1", "punch distance=2.1":
        with pytest.raises(IllegalAction, match=r"veil\.range"):
            roll(a, bo(), do=phrase)


@pytest.mark.rule("veil.defenseless")
@pytest.mark.parametrize(
    ("do", "state"),
    [("strike defenseless=true", {}), ("strike", {"defenseless": True}), ("strike", {"health": 0})],
)
def test_a_defenseless_target_gives_20_and_has_toughness_but_no_active_defense(do, state):
    b = bo(toughness="d6", state=state)
    result = roll(ada(), b, [45, 3], do, None)
    assert (result.defend, total(result, "Attack Success Target"), total(result, "Net Hits")) == (
        "none",
        70,
        2,
    )
    assert not roll(ada(), b, [71], do, None).hit
    with pytest.raises(IllegalAction, match=r"veil\.defenseless"):
        roll(ada(), b, do=do, defend="dodge")


@pytest.mark.rule("veil.defenseless")
def test_declining_or_being_forbidden_to_defend_is_not_being_defenseless():
    assert attack_target(ada(), bo(), defend="none") == 50
    assert attack_target(ada(), bo(), "strike guard=forbidden", None) == 50
    assert attack_target(ada(), bo(state={"defenseless": True}), "strike defenseless=false") == 50


def test_a_blow_that_toughness_alone_stops_is_not_fended_off():
    tough = bo(toughness="d12")
    assert roll(ada(), tough, [12, 12], defend="none").verdict.endswith("sword, but is shrugged off.")
    assert "is shrugged off" in explain(odds(ada(), tough, "strike", "none"))
