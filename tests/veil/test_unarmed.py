import pytest

from passado import IllegalAction
from support.veil import SHIELD, SWORD, ada, attack_target, bo, fighter, odds, roll

CLAWS = {"name": "claws", "natural": True, "damage": 3, "dice": "d4", "penetration": 2, "reach": 2}


@pytest.mark.rule("veil.melee")
def test_weapons_natural_weapons_and_the_bare_body_all_attack():
    options = odds(ada(SWORD, CLAWS, shield=SHIELD), bo()).options
    assert [option.do for option in options] == ["strike claws", "strike sword", "punch"]


@pytest.mark.rule("veil.melee")
@pytest.mark.parametrize(
    ("do", "why"), [("strike swrd", 'did you mean "sword"'), ("strike shield", "only defends")]
)
def test_a_strike_needs_a_weapon_that_the_fighter_has(do, why):
    with pytest.raises(IllegalAction, match=why):
        roll(ada(shield=SHIELD), bo(), do=do)


@pytest.mark.rule("veil.unarmed")
def test_a_punch_has_no_flat_damage_but_the_fighters_own_reach_and_damage_modifier():
    a = ada(SWORD | {"reach": 5}, reach=2, damage_modifier=1)
    assert attack_target(a, bo(), "punch") == 55
    assert roll(a, bo(), [35, 90], "punch").damage == 0 + 2 + 1


@pytest.mark.rule("veil.unarmed")
def test_a_trait_may_improve_a_punch():
    a = fighter("Ada", unarmed={"damage": 2, "dice": "d4", "penetration": 1})
    assert roll(a, bo(armor=2), [40, 3, 90]).damage == 2 + (1 + 1) - (2 - 1)


@pytest.mark.rule("veil.unarmed")
def test_someone_with_no_weapon_punches_by_default_and_may_defend_with_melee():
    result = roll(fighter("Ada"), fighter("Bo"), [30, 30])
    assert (result.do, result.defend, result.hit) == ("punch", "melee", False)
    with pytest.raises(IllegalAction, match="no weapon"):
        roll(fighter("Ada"), bo(), do="strike")


@pytest.mark.rule("veil.natural")
def test_a_natural_weapon_is_always_ready_and_has_figures_of_its_own():
    a = ada(SWORD, CLAWS, damage_modifier=1, unarmed={"damage": 9})
    assert attack_target(a, bo(), "strike claws") == 55
    assert roll(a, bo(armor=3), [45, 3, 90], "strike claws").damage == 3 + (1 + 1) + 1 - (3 - 2)
