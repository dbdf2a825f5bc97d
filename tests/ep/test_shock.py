import pytest

import passado
from support.ep import brawl, fighter, purposes, roll, sums, target, weapon

BATON = fighter(weapon("light", "shock"))
CORE_BATON = fighter({"name": "baton", "damage": "1d10+2", "skill": 60, "shock": True})
TAP = [10, 90, 1]
"""A hit for 3 with the Light baton."""
VICTIM = target(durability=30)
ADA_FIRST = [10, 1]


@pytest.mark.rule("ep.shock-mod")
def test_the_modification_shocks_only_a_target_that_it_damages():
    assert "shocked" in roll(BATON, target(armor=2, durability=30), dice=[*TAP, 0]).effects
    assert roll(BATON, target(armor=3, durability=30), dice=TAP).effects == ()


@pytest.mark.rule("ep.shock")
def test_a_synthmorph_takes_the_damage_and_no_shock():
    result = roll(BATON, target(morph="synthmorph"), dice=TAP)
    assert (result.damage, result.effects) == (3, ())


@pytest.mark.rule("ep.shock")
def test_the_test_is_durability_before_this_hit_plus_energy_armour():
    armor = {"energy": 7, "shockproof": True}
    victim = fighter(name="Bo", durability=40, armor=armor, state={"damage": 9, "wounds": 2})
    events = roll(BATON, victim, dice=[11, 90, 10, 0, 0]).events
    assert sums(events)["Shock target number"] == 40 - 9 + 7 + 10 - 20


@pytest.mark.rule("ep.shock")
@pytest.mark.parametrize(("face", "turns"), [(30, 0), (31, 3), (69, 3), (70, 4), (99, 6)])
def test_a_failure_floors_for_a_turn_per_10_of_margin_and_at_least_3(face, turns):
    after = roll(BATON, VICTIM, dice=[*TAP, face]).after["b"]
    assert (after.get("incapacitated", 0), after["prone"], after["damage"]) == (turns, turns > 0, 3)


def defence_each_turn(fight, turns):
    """Bo's defence against a punch from Ada in each of the next Action Turns."""
    numbers = []
    for _ in range(turns):
        if not fight.game.sits_out(fight.views["Bo"]):
            assert fight.next() == "Bo"
        assert fight.next(ADA_FIRST) == "Ada"
        fight.do("punch", "Bo", [99])
        numbers.append(sums(fight.events).get("Defence target number"))
    return numbers


@pytest.mark.rule("ep.shock-penalty")
def test_a_pass_is_30_off_through_the_next_turn_and_then_eases_by_the_turn():
    fight = brawl(BATON, VICTIM)
    fight.do("strike bonus=hit", "Bo", [*TAP, 30])
    assert defence_each_turn(fight, 4) == [30, 40, 50, 60]


@pytest.mark.rule("ep.shock", "ep.shock-penalty")
def test_a_failure_loses_three_turns_and_then_eases_by_the_minute():
    fight = brawl(BATON, VICTIM)
    fight.do("strike bonus=hit", "Bo", [*TAP, 31])
    assert defence_each_turn(fight, 62) == [None] * 2 + [30] * 19 + [40] * 20 + [50] * 20 + [60]


@pytest.mark.rule("ep.shock")
def test_the_incapacitated_lose_every_phase_of_those_turns():
    after = roll(BATON, VICTIM.changed({"speed": 2}), dice=[*TAP, 31]).after["b"]
    assert after["incapacitated"] == 6
    with pytest.raises(passado.IllegalAction, match="Shock"):
        roll(VICTIM.with_state(after), BATON, "punch")


@pytest.mark.rule("ep.shock-penalty")
@pytest.mark.parametrize(
    ("before", "turns"), [({"shock_turns": 2}, 4), ({"shock_turns": 50, "shock_lingers": True}, 50)]
)
def test_a_new_shock_renews_the_penalty_and_does_not_stack(before, turns):
    assert roll(BATON, VICTIM.with_state(before), dice=[*TAP, 0]).after["b"]["shock_turns"] == turns


@pytest.mark.rule("ep.core-shock")
@pytest.mark.parametrize(("face", "armor", "damage"), [(30, 0, 3), (31, 0, 5), (32, 2, 1), (98, 9, 0)])
def test_a_core_shock_weapon_needs_only_a_hit_and_a_pass_halves_its_dv(face, armor, damage):
    result = roll(CORE_BATON, target(armor=armor, durability=30), "strike", [*TAP, face])
    assert (result.damage, "shocked" in result.effects) == (damage, True)


@pytest.mark.rule("ep.shock-mod")
def test_someone_knocked_out_by_the_hit_is_not_tested():
    assert "Shock" not in purposes(roll(BATON, VICTIM.with_state({"damage": 27}), dice=TAP).events)


@pytest.mark.rule("ep.core-shock")
def test_someone_floored_by_a_core_shock_weapon_needs_no_knockdown_test():
    result = roll(CORE_BATON, VICTIM, "strike", [10, 90, 2, 31])
    assert result.effects == ("wounded", "shocked", "incapacitated")
