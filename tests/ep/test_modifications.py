import pytest

import passado
from support.ep import brawl, fighter, odds, purposes, rifle, roll, target, weapon

HIT = [10, 90]
"""With a Standard weapon this is 2d10+4 at AP -2."""
SWARM = target(morph="swarm", durability=30)


def strike(mods, dice, armor=0, do="strike bonus=hit", rules=None, **fields):
    return roll(fighter(weapon("standard", *mods)), target(armor=armor, **fields), do, dice, rules=rules)


@pytest.mark.rule("ep.non-lethal")
@pytest.mark.parametrize(("armor", "damage"), [(6, 7), (7, 7), (8, 6), (19, 1), (20, 0)])
def test_non_lethal_gains_4_ap_and_halves_what_gets_through_rounding_up(armor, damage):
    assert strike(["non-lethal"], [*HIT, 5, 5], armor).damage == damage


@pytest.mark.rule("ep.non-lethal")
@pytest.mark.parametrize(("armor", "damage"), [(0, 7), (2, 5)])
def test_non_lethal_s_ap_may_be_set_to_hinder_but_gives_nobody_armour(armor, damage):
    assert strike(["non-lethal"], [*HIT, 5, 5], armor, rules={"nonlethal_ap": "worse"}).damage == damage


@pytest.mark.rule("ep.mono-filament")
@pytest.mark.parametrize(
    ("face", "setting", "damage"), [(29, "mos30", 8), (30, "mos30", 23), (59, "mos60", 13), (60, "mos60", 28)]
)
def test_mono_filament_adds_4_and_bypasses_armour_on_an_excellent_success(face, setting, damage):
    assert strike(["mono-filament"], [face, 90, 5, 5], 12, rules={"mono_bypass": setting}).damage == damage


@pytest.mark.rule("ep.vibro")
def test_vibro_adds_3_ap_and_two_dice_only_when_sawing():
    assert strike(["vibro"], [*HIT, 5, 5], 10).damage == 6
    assert strike(["vibro"], [*HIT, 5, 5, 5, 5], 10, "strike bonus=hit saw=true").damage == 19
    assert strike(["vibro"], [*HIT, 5, 5, 5, 5], 10, rules={"vibro": "always"}).damage == 19
    assert strike([], [*HIT, 5, 5], 10, "strike bonus=hit saw=true").damage == 6


@pytest.mark.rule("ep.vibro")
def test_the_odds_remind_the_gm_of_an_idle_vibro():
    saw = fighter(weapon("standard", "vibro"))
    assert "saw=true" in odds(saw, target()).reminders[0]
    assert odds(saw, target(), "strike saw=true").reminders == ()


@pytest.mark.rule("ep.vibro")
def test_a_held_or_helpless_target_can_be_sawn():
    assert strike(["vibro"], [10, 5, 5, 5, 5], state={"unconscious": True}).damage == 24
    assert roll(fighter(weapon("standard", "vibro")), target(), dice=[10, 5, 5, 5, 5], hold="a").damage == 24


@pytest.mark.rule("ep.shredder")
def test_shredder_adds_a_die_only_to_a_hit_that_gets_through():
    assert strike(["shredder"], [*HIT, 5, 5, 7], 15).damage == 8
    assert strike(["shredder"], [*HIT, 5, 5], 16).damage == 0
    assert strike(["shredder"], [*HIT, 5, 5, 7], 18, rules={"shredder": "before_armour"}).damage == 5


@pytest.mark.rule("ep.shredder", "ep.non-lethal", "ep.wounds")
def test_shredder_is_part_of_the_same_hit_and_non_lethal_halves_it_too():
    result = strike(["shredder", "non-lethal"], [*HIT, 5, 5, 5, 0], durability=50)
    assert (result.damage, result.after["b"]["wounds"]) == (10, 1)


@pytest.mark.rule("ep.render")
@pytest.mark.parametrize(("face", "up", "down"), [(1, 9, 10), (2, 9, 9), (9, 5, 6), (10, 5, 5)])
def test_render_tears_half_a_die_from_kinetic_armour_after_the_damage(face, up, down):
    result = strike(["render"], [*HIT, 5, 5, face], 10)
    assert (result.damage, result.after["b"]["kinetic"]) == (6, up)
    assert (
        strike(["render"], [*HIT, 5, 5, face], 10, rules={"render_round": "down"}).after["b"]["kinetic"]
        == down
    )


@pytest.mark.rule("ep.render")
def test_render_works_on_a_stopped_hit_lasts_and_ends_at_zero():
    assert strike(["render"], [*HIT, 1, 1, 10], 30).after["b"]["kinetic"] == 25
    worn = strike(["render"], [*HIT, 1, 1, 10], 30, state={"kinetic": 3})
    assert (worn.damage, worn.after["b"]["kinetic"]) == (5, 0)
    assert purposes(strike(["render"], [*HIT, 1, 1]).events) == ["attack", "defence", "damage"]


@pytest.mark.rule("ep.attack")
def test_the_dice_come_in_their_stated_order():
    result = strike(["render", "shock", "shredder"], [*HIT, 5, 5, 5, 1, 1, 1, 1], 2, durability=40)
    assert purposes(result.events) == [
        "attack", "defence", "damage", "Shredder", "knockdown", "unconsciousness", "Shock", "Render",
    ]  # fmt: skip


@pytest.mark.rule("ep.swarm")
def test_a_swarm_takes_1_from_any_hit_through_no_armour():
    armed = fighter(weapon("heavy", "mono-filament", "shredder", "shock", "render"))
    swarm = SWARM.changed({"armor.kinetic": 10})
    assert roll(armed, swarm, "strike bonus=damage", [55, 90]).damage == 1
    assert roll(fighter(rifle(swarm_damage="1d10")), swarm, "shoot", [*HIT, 4]).damage == 4
    with pytest.raises(passado.IllegalAction, match="swarm"):
        odds(armed, swarm, "subdue")


@pytest.mark.rule("ep.plasma-sheath", "ep.swarm")
def test_plasma_sheath_deals_a_flat_die_to_a_swarm_which_takes_no_wounds():
    armed = fighter(weapon("standard", "plasma-sheath"))
    result = roll(armed, SWARM, "strike bonus=damage", [50, 90, 10])
    assert (result.damage, result.after["b"]["wounds"]) == (10, 0)
    assert odds(armed, target()).damage == odds(fighter(weapon()), target()).damage


@pytest.mark.rule("ep.plasma-sheath")
def test_in_a_fight_plasma_sheath_must_be_turned_on_and_stays_on():
    fight = brawl(fighter(weapon("standard", "plasma-sheath"), speed=3), SWARM)
    fight.do("strike", "Bo", HIT)
    fight.next(), fight.next()
    fight.do("activate", "Ada")
    fight.do("strike", "Bo", [*HIT, 4])
    fight.next()
    fight.do("strike", "Bo", [*HIT, 6])
    assert fight.state("Bo")["damage"] == 11


@pytest.mark.rule("ep.canister")
@pytest.mark.parametrize(
    ("release", "armor", "dosed"), [("contact", 30, True), ("damage", 8, False), ("damage", 7, True)]
)
def test_a_canister_empties_on_contact_or_on_damage(release, armor, dosed):
    result = roll(fighter(weapon(canister=release)), target(armor=armor), dice=[*HIT, 1, 1])
    assert ("dosed" in result.effects) is dosed
    assert result.after["a"].get("emptied") == (["standard"] if dosed else None)


@pytest.mark.rule("ep.canister")
def test_a_canister_holds_one_dose():
    spent = fighter(weapon(canister="contact"), state={"emptied": ["standard"]})
    assert roll(spent, target(), dice=[*HIT, 1, 1]).effects == ()


@pytest.mark.rule("ep.vibro")
def test_sawing_without_vibro_adds_nothing_and_says_so():
    plain, sawn = (odds(fighter(weapon()), target(), do) for do in ("strike", "strike saw=true"))
    assert sawn.damage == plain.damage
    assert (plain.reminders, sawn.reminders) == ((), ("Sawing adds nothing, as standard has no Vibro.",))


@pytest.mark.rule("ep.canister")
@pytest.mark.parametrize(("said", "setting"), [(True, "contact"), (False, None), ("Damage", "damage")])
def test_a_canister_that_is_only_said_to_be_there_releases_on_contact(said, setting):
    assert fighter(weapon(canister=said)).spec.weapons[0].canister == setting
