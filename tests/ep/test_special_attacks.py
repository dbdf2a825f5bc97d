import pytest

import passado
from support.ep import brawl, fighter, odds, roll, sums, target, targets, weapon

SWORD = fighter(weapon())
FIVES = [5, 5]
"""With these a plain hit is DV 14."""


@pytest.mark.rule("ep.charge")
def test_a_charge_is_10_off_and_a_die_more_and_receiving_one_is_20():
    assert targets(SWORD, do="strike bonus=hit charge=true")[0] == 60
    assert roll(SWORD, target(), "strike bonus=hit charge=true", [10, 90, *FIVES, 3]).damage == 17
    assert targets(SWORD, do="strike bonus=hit receive=true")[0] == 90
    with pytest.raises(passado.IllegalAction, match="prone"):
        odds(SWORD.with_state({"prone": True}), target(), "strike charge=true")


@pytest.mark.rule("ep.distance")
@pytest.mark.parametrize(("do", "metres"), [("strike", 2), ("strike charge=true", 20)])
def test_melee_reaches_2_metres_and_a_charge_20(do, metres):
    assert odds(SWORD, target(), f"{do} distance={metres}").hit > 0
    with pytest.raises(passado.IllegalAction, match=f"{metres} m"):
        odds(SWORD, target(), f"{do} distance={metres}.5")


@pytest.mark.rule("ep.called-shot")
@pytest.mark.parametrize(("face", "damage"), [(29, 4), (30, 19)])
def test_a_called_shot_is_10_off_and_needs_an_excellent_success(face, damage):
    do, dice = "strike bonus=hit called=", [face, 90, *FIVES]
    assert targets(SWORD, do=do + "armor")[0] == 60
    assert roll(SWORD, target(armor=12), do + "armor", dice).damage == damage
    assert ("hit the spot" in roll(SWORD, target(), do + "spot", dice).effects) is (face == 30)


@pytest.mark.rule("ep.disarm")
@pytest.mark.parametrize(
    ("dice", "damage", "dropped"),
    [([29, 90], 12, None), ([30, 90, 30], 9, None), ([30, 90, 31], 9, ["heavy"])],
)
def test_a_disarm_does_half_damage_and_tests_the_victim_s_grip(dice, damage, dropped):
    result = roll(SWORD, target(weapon("heavy"), armor=4), "strike bonus=hit called=disarm", dice + FIVES)
    assert (result.damage, result.after["b"].get("dropped")) == (damage, dropped)


@pytest.mark.rule("ep.disarm")
def test_an_implant_cannot_be_disarmed():
    with pytest.raises(passado.IllegalAction, match="nothing"):
        odds(SWORD, target({"implant": "claws"}), "strike called=disarm")


@pytest.mark.rule("ep.knockdown-attack")
@pytest.mark.parametrize(
    ("dice", "metres", "prone", "damage"),
    [([29, 90], 2, False, 0), ([30, 90], 3, True, 0), ([33, 90, *FIVES], 3, True, 19)],
)
def test_a_knockdown_attack_pushes_and_floors_and_hurts_only_on_a_critical(dice, metres, prone, damage):
    result = roll(SWORD, target(), "knockdown bonus=hit", dice)
    assert (result.after["b"]["prone"], result.damage) == (prone, damage)
    assert any(f"back {metres} m" in event.text for event in result.events)


@pytest.mark.rule("ep.touch")
def test_a_touch_is_20_easier_and_delivers_only_a_contact_effect():
    needle = fighter(weapon("light", "shock", "render", canister="contact"))
    result = roll(needle, target(armor=5), "touch bonus=hit", [88, 90])
    assert (result.damage, result.effects) == (0, ("critical", "dosed"))
    assert sums(result.events)["Attack target number"] == 90
    gloves = fighter({"name": "gloves", "damage": "1d10", "skill": 60, "shock": True})
    assert roll(gloves, target(), "touch", [10, 90, 0]).effects == ("shocked",)


@pytest.mark.rule("ep.several-targets", "ep.extra-weapons")
def test_several_targets_are_attacked_once_each_at_20_off_for_each_other_and_no_extra_weapons():
    fight = brawl(fighter(weapon(count=2)), *(target(name=name) for name in ("Bo", "Cy", "Di", "Ed")))
    for name, do in ("Bo", "strike targets=3"), ("Cy", "strike"), ("Di", "punch"):
        assert not fight.game.spent(fight.views["Ada"])
        fight.do(do, name, [99])
        assert sums(fight.events)["Attack target number"] == 60 + 10 - 40
        with pytest.raises(passado.IllegalAction, match="already"):
            fight.do("strike", name)
    with pytest.raises(passado.IllegalAction, match="Complex Action"):
        fight.do("strike", "Ed")


@pytest.mark.rule("ep.full-defence")
def test_full_defence_is_30_until_the_next_phase_and_allows_freerunning():
    fight = brawl(target(freerunning=65), fighter(weapon(), speed=2))
    fight.do("full-defence", "Bo")
    for defend, number in ("fray", 90), (None, 95):
        fight.next()
        fight.do("strike", "Bo", [99], defend)
        assert sums(fight.events)["Defence target number"] == number
    assert fight.next([10, 1]) == "Bo"
    fight.next()
    with pytest.raises(passado.IllegalAction, match="full defence"):
        fight.do("strike", "Bo", defend="freerunning")


@pytest.mark.rule("ep.touch", "ep.render")
def test_a_touch_that_shocks_tears_no_armour():
    gloves = fighter({"name": "gloves", "damage": "1d10", "skill": 60, "shock": True, "mods": ["render"]})
    assert roll(gloves, target(armor=5), "touch", [10, 90, 0]).after["b"]["kinetic"] == 5


@pytest.mark.rule("ep.disarm", "ep.wounds")
def test_a_wound_loosens_the_grip():
    victim = target(weapon(), state={"wounds": 1})
    result = roll(SWORD, victim, "strike bonus=hit called=disarm", [30, 90, 21, *FIVES])
    assert (sums(result.events)["Grip target number"], result.after["b"]["dropped"]) == (20, ["standard"])
