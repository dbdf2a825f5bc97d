import pytest

import passado
from passado import HouseRules, house_rule
from support.ep import NO_REACH, fighter, odds, roll, target, targets, weapon

KEEN = fighter(weapon("standard", "mono-filament"))


@house_rule("ep", "effective_armor")
def mono_filament_halves(usual, dice, rules, armor, harm):
    if harm.bypass != "mono-filament":
        return usual(dice, rules, armor, harm)
    return usual(dice, rules, armor // 2, harm._replace(bypass=""))


@pytest.mark.parametrize(("face", "damage"), [(29, 0), (30, 23 - 8), (33, 23)])
def test_a_replaced_step_makes_mono_filament_halve_armour(face, damage):
    rules = HouseRules(NO_REACH, (mono_filament_halves,))
    assert roll(KEEN, target(armor=21), dice=[face, 90, 5, 5], rules=rules).damage == damage


def test_a_replaced_defence_is_weighed_even_where_it_was_the_worse():
    @house_rule("ep", "defence_target")
    def parries_are_easy(usual, dice, rules, act, attack, defence):
        return usual(dice, rules, act, attack, defence) + 50 * (defence.verb == "melee")

    assert (
        passado.odds(KEEN, target(), "strike", rules=HouseRules(steps=(parries_are_easy,))).defend == "melee"
    )


def test_the_overhaul_s_numbers_are_settings():
    rules = {"feint.bare": -30, "feint.divisor": 3, "sizes.standard.hit_bonus": 15}
    assert targets(KEEN, do="strike bonus=hit feint=bare", rules=rules) == (45, 20)
    rules = {"sizes.standard.damage": "1d6", "sizes.standard.ap": -9, "mods.mono-filament.damage": 1}
    assert roll(KEEN, target(armor=10), dice=[10, 90, 6], rules=rules).damage == 8
    assert passado.show(KEEN, rules={"prices.high": 7, "sizes.standard.cost": "low"}).fields["price"] == 257


def test_a_number_that_would_divide_by_zero_is_refused():
    with pytest.raises(passado.BadInput, match=r"feint\.divisor"):
        odds(KEEN, target(), rules={"feint.divisor": 0})
