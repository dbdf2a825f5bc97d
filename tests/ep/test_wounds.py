import pytest

import passado
from passado.core import Pool, Standing
from support.brawl import scripted
from support.ep import brawl, fighter, purposes, roll, sums, target, targets, weapon

PASS, FAIL = 0, 99


def hit_for(damage, *tests, **fields):
    club = {"name": "club", "damage": damage, "skill": 60, "damage_bonus": False}
    return roll(fighter(club), target(**{"durability": 36} | fields), "strike", [10, *tests], "none")


@pytest.mark.rule("ep.wounds")
@pytest.mark.parametrize(("damage", "wounds"), [(7, 0), (8, 1), (15, 1), (16, 2), (24, 3)])
def test_each_full_wound_threshold_rounded_up_is_a_wound(damage, wounds):
    assert hit_for(damage, *[PASS] * min(wounds, 2)).after["b"]["wounds"] == wounds


@pytest.mark.rule("ep.wounds")
def test_separate_hits_never_combine_into_a_wound():
    assert hit_for(7, state={"damage": 7}).after["b"]["wounds"] == 0


@pytest.mark.rule("ep.wounds")
@pytest.mark.parametrize(("ignored", "numbers"), [(0, (50, 30)), (1, (60, 40)), (3, (70, 60))])
def test_each_wound_that_is_felt_is_10_off_attack_and_defence(ignored, numbers):
    attacker = fighter(weapon(), state={"wounds": 2}, ignore_wounds=ignored)
    assert targets(attacker, target(state={"wounds": 3}, ignore_wounds=ignored)) == numbers


@pytest.mark.rule("ep.knockdown")
@pytest.mark.parametrize(("face", "prone"), [(40, False), (41, True)])
def test_a_wound_tests_three_times_som_less_all_wounds_to_stay_up(face, prone):
    result = hit_for(8, face, state={"wounds": 1})
    assert result.after["b"]["prone"] is prone
    assert ("knocked down" in result.effects) is prone


@pytest.mark.rule("ep.knockdown")
def test_someone_already_prone_is_not_tested_for_knockdown():
    assert purposes(hit_for(16, PASS, state={"prone": True}).events) == ["attack", "unconsciousness"]


@pytest.mark.rule("ep.unconsciousness")
@pytest.mark.parametrize(("face", "out"), [(40, False), (41, True)])
def test_two_wounds_from_one_hit_test_again_to_stay_conscious(face, out):
    result = hit_for(16, PASS, face)
    assert result.down is result.after["b"]["unconscious"] is out


@pytest.mark.rule("ep.durability")
@pytest.mark.parametrize(("before", "down"), [(30, False), (31, True)])
def test_damage_that_reaches_durability_puts_a_fighter_out(before, down):
    assert hit_for(5, state={"damage": before}).down is down


@pytest.mark.rule("ep.durability")
@pytest.mark.parametrize(
    ("morph", "damage", "effect"),
    [("biomorph", 52, "unconscious"), ("biomorph", 53, "dead"), ("pod", 53, "dead"),
     ("synthmorph", 69, "disabled"), ("synthmorph", 70, "destroyed"), ("biomorph", 200, "dead")],
)  # fmt: skip
def test_death_rating_is_half_as_much_again_or_twice_and_damage_has_no_cap(morph, damage, effect):
    result = hit_for(damage, morph=morph, durability=35)
    assert (result.damage, result.effects) == (damage, ("wounded", effect))


@pytest.mark.rule("ep.bleeding")
@pytest.mark.parametrize(
    ("morph", "state", "bled"),
    [
        ("biomorph", {"damage": 31, "wounds": 1}, 1),
        ("biomorph", {"damage": 30, "wounds": 1}, 0),
        ("biomorph", {"damage": 31}, 0),
        ("biomorph", {"damage": 31, "wounds": 1, "stabilized": True}, 0),
        ("biomorph", {"damage": 45, "wounds": 1}, 0),
        ("synthmorph", {"damage": 31, "wounds": 1}, 0),
    ],
)
def test_a_wounded_living_body_past_its_durability_bleeds_each_turn(morph, state, bled):
    fight = brawl(fighter(), target(morph=morph, durability=30, state=state))
    fight.next([10, 1])
    assert fight.state("Bo")["damage"] == state["damage"] + bled


@pytest.mark.rule("ep.healing")
@pytest.mark.parametrize(
    ("amount", "after"), [(2, (30, 3, True)), (3, (29, 3, False)), (37, (0, 3, False)), (38, (0, 2, False))]
)
def test_healing_removes_damage_and_then_wounds(amount, after):
    fight = brawl(fighter(), target(durability=30, state={"damage": 32, "wounds": 3}))
    fight.take_body("Bo", fight.game.heal(fight.views["Bo"].sheet, fight.bodies["Bo"], amount))
    state = fight.state("Bo")
    assert (state["damage"], state["wounds"], state["unconscious"]) == after
    assert not fight.views["Bo"].form.bleeding


@pytest.mark.rule("ep.armor")
@pytest.mark.parametrize(("armor", "kind", "damage"), [(False, "", 12), (True, "", 7), (True, "energy", 10)])
def test_a_hazard_goes_straight_in_or_through_either_armour(armor, kind, damage):
    fight = brawl(fighter(armor={"energy": 2, "kinetic": 5}), target())
    fight.harm(scripted([10]), "Ada", fight.game.hazard(Pool.parse("1d10+2"), armor, kind))
    assert fight.state("Ada")["damage"] == damage
    assert fight.views["Ada"].form.standing is Standing.UP


def test_a_hazard_has_no_hit_locations():
    with pytest.raises(passado.BadInput, match="kinetic, energy"):
        brawl(fighter(), target()).game.hazard(Pool(flat=1), True, "head")


@pytest.mark.rule("ep.knockdown", "ep.cap")
def test_the_penalty_on_the_knockdown_test_is_capped():
    assert sums(hit_for(8, FAIL, som=30, state={"wounds": 8}).events)["Knockdown target number"] == 30


@pytest.mark.rule("ep.durability")
def test_the_dead_are_no_target_and_do_not_die_again():
    corpse = target(durability=30, state={"damage": 45})
    with pytest.raises(passado.IllegalAction, match="no target"):
        roll(fighter(weapon()), corpse)
    fight = brawl(fighter(), corpse)
    assert fight.harm(scripted(), "Bo", fight.game.hazard(Pool(flat=1), False, "")) == ()


@pytest.mark.rule("ep.swarm")
@pytest.mark.parametrize("kind", ["kinetic", "energy"])
def test_a_swarm_s_listed_armour_stops_none_of_the_gm_s_damage(kind):
    fight = brawl(fighter(), target(morph="swarm", armor=4))
    fight.harm(scripted(), "Bo", fight.game.hazard(Pool(flat=5), True, kind))
    assert fight.state("Bo")["damage"] == 5


@pytest.mark.rule("ep.unconsciousness", "ep.durability")
@pytest.mark.parametrize(("damage", "out"), [(29, False), (30, True)])
def test_only_a_fighter_under_durability_wakes_between_fights(damage, out, tmp_path):
    felled = target(durability=30, state={"damage": damage, "wounds": 2, "unconscious": True})
    [survivor] = passado.Fight.new(fighter(), felled, first="a", home=tmp_path).survivors()["b"]
    state = passado.show(survivor).state
    assert (state["damage"], state["wounds"], state["unconscious"], state["prone"]) == (damage, 2, out, out)
