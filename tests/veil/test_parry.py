import pytest

from passado import IllegalAction
from support.veil import DAGGER, SHIELD, SWORD, ada, bo, odds, roll, total

ARMED = bo(SWORD | {"parry": "d4"}, DAGGER, shield=SHIELD)


def dice_rolled(result):
    return [event.dice for event in result.events if event.kind == "dice"]


@pytest.mark.rule("veil.one_item", "veil.parry_ready")
@pytest.mark.parametrize(("item", "die"), [("sword", "1d4"), ("dagger", "1d6"), ("shield", "1d8")])
def test_one_item_in_either_hand_defends_and_only_its_die_is_rolled(item, die):
    result = roll(ada(), ARMED, [1, 40, 4], defend=f"melee {item}")
    assert (dice_rolled(result), total(result, "Net Hits")) == (["d100", "d100", die], 5 - 1 - 1)


@pytest.mark.rule("veil.one_item")
def test_a_rule_may_let_a_shield_join_the_best_parry_die():
    b = ARMED | {"shield": SHIELD | {"with_parry": True}}
    result = roll(ada(), b, [1, 40, 3, 5], defend="melee shield")
    assert (dice_rolled(result)[2:], total(result, "Net Hits")) == (["1d6", "1d8"], 5 - 1 - 1 - 2)


@pytest.mark.rule("veil.one_item")
def test_melee_with_no_item_named_takes_the_best_one():
    assert odds(ada(), bo(SWORD | {"parry": "d4"}, DAGGER), "strike", "melee").defend == "melee dagger"
    with pytest.raises(IllegalAction, match='did you mean "dagger"'):
        roll(ada(), ARMED, defend="melee dager")


@pytest.mark.rule("veil.parry")
@pytest.mark.parametrize(("defend", "d100", "net"), [("melee dagger", 51, 5), ("dodge", 30, 4)])
def test_no_parry_die_is_rolled_for_a_failed_defence_or_a_dodge(defend, d100, net):
    assert total(roll(ada(), ARMED, [1, d100], defend=defend), "Net Hits") == net


@pytest.mark.rule("veil.parry")
def test_no_parry_die_is_asked_for_when_the_d100_has_already_stopped_the_attack():
    assert not roll(ada(), ARMED, [30, 30], defend="melee dagger").hit


@pytest.mark.rule("veil.parry", "veil.shield")
def test_a_defence_that_succeeds_with_no_hits_still_has_its_dice_and_shield_armor():
    assert roll(ada(), ARMED, [1, 50, 5], defend="melee dagger").damage == 2 + 3
    assert roll(ada(), ARMED, [1, 50, 5], defend="melee shield").damage == 2 + 3 - 2


@pytest.mark.rule("veil.shield")
@pytest.mark.parametrize(
    ("defend", "dice"), [("melee shield", [51]), ("melee sword", [50, 1]), ("dodge", [40]), ("none", [])]
)
def test_shield_armor_needs_a_successful_block(defend, dice):
    assert roll(ada(), ARMED, [1, *dice], defend=defend).damage == 2 + 5


@pytest.mark.rule("veil.parry_ready")
@pytest.mark.parametrize("item", ["dagger", "shield"])
def test_what_is_not_in_hand_cannot_defend(item):
    b = bo(SWORD, DAGGER | {"held": False}, shield=SHIELD | {"held": False})
    assert odds(ada(), b).defend == "melee sword"
    with pytest.raises(IllegalAction, match=r"not in hand.*veil\.parry_ready"):
        roll(ada(), b, defend=f"melee {item}")
