"""Combat Awareness, implants and exotic weapons."""

import pytest

from passado import BadInput, odds, show
from support.brawl import Brawl
from support.red import MISS, act, armed, blow, fighter, refused, target, totals, weapon


@pytest.mark.rule("red.awareness")
def test_precision_attack_reaches_attacks_but_not_a_grab():
    solo = armed(awareness={"precision_attack": 6})
    assert totals(act(solo, target(), "strike blows=1", MISS), "Attack") == [10]
    assert totals(act(solo, target(), "grab", MISS), "Grab") == [8]


@pytest.mark.rule("red.awareness")
def test_fumble_recovery_saves_an_attack_and_a_poor_weapon_but_not_evasion():
    a, b = (
        fighter(n, awareness={"fumble_recovery": 4}, weapons=[weapon("light", quality="poor")]) for n in "AB"
    )
    result = act(a, b, "strike blows=1", [1, 1, 3, 2])
    assert (totals(result, "Attack"), totals(result, "Evasion"), result.effects) == ([7], [4], ())


@pytest.mark.rule("red.awareness")
def test_spot_weakness_adds_to_the_first_hit_of_each_round():
    fight = Brawl(armed("light", awareness={"spot_weakness": 3}), target(8))
    for hp in 39, 38:
        for _ in range(2):
            fight.do("strike", "Bob", [2], "none")
        assert fight.state("Bob")["hp"] == hp
        fight.next(), fight.next()


@pytest.mark.rule("red.awareness")
def test_damage_deflection_takes_from_the_first_damage_of_each_round():
    fight = Brawl(armed("light"), target(4, awareness={"damage_deflection": 4}))
    for faces, hp, sp in ([2, 4], 40, 4), ([5, 5], 40 - 1 - 3, 2):
        for face in faces:
            fight.do("strike", "Bob", [face], "none")
        assert (fight.state("Bob")["hp"], fight.state("Bob")["sp_body"]) == (hp, sp)
        fight.next(), fight.next()
    assert act(fighter(), target(awareness={"damage_deflection": 4}), "choke", hold="a").damage == 4


@pytest.mark.rule("red.awareness")
def test_a_new_split_is_an_action_within_the_rank():
    fight = Brawl(armed(awareness={"rank": 4, "spot_weakness": 4}), target())
    with refused("red.awareness"):
        fight.do("refocus precision_attack=3 spot_weakness=2", "Ann")
    fight.do("refocus precision_attack=3 spot_weakness=1", "Ann")
    with refused("red.turn"):
        fight.do("strike", "Bob")
    fight.next(), fight.next()
    fight.do("strike", "Bob", MISS)
    assert totals(fight, "Attack") == [9]


@pytest.mark.rule("red.awareness")
@pytest.mark.parametrize(
    "split", [{"precision_attack": 1}, {"precision_attack": 12}, {"rank": 1, "spot_weakness": 2}]
)
def test_points_must_buy_whole_steps(split):
    with pytest.raises(BadInput, match=r"awareness: .*points"):
        fighter(awareness=split)


@pytest.mark.rule("red.gear")
@pytest.mark.parametrize(
    ("body", "gear", "strength", "hp"),
    [(6, ["grafted_muscle"], 8, 45), (7, ["grafted_muscle"] * 2, 10, 50), (12, ["grafted_muscle"], 12, 55),
     (6, ["Sigma Frame"], 12, 55), (6, ["beta_frame"], 14, 60), (6, ["worn_beta_frame"], 14, 40)],
)  # fmt: skip
def test_muscle_and_frames_raise_body(body, gear, strength, hp):
    strong = fighter(body=body, will=6, gear=gear)
    assert (act(strong, target(), "throw", hold="a").damage, show(strong).state["hp"]) == (strength, hp)


@pytest.mark.rule("red.gear", "red.death-save")
@pytest.mark.parametrize(("frame", "acting"), [("sigma_frame", "Ann"), ("worn_sigma_frame", "Bob")])
def test_only_an_implanted_frame_helps_a_death_save(frame, acting):
    assert Brawl(fighter(gear=[frame], state={"hp": 0}), target(), dice=[8]).acting == acting


@pytest.mark.rule("red.gear", "red.armor")
def test_the_best_layer_counts():
    state = show(fighter(gear=["skin_weave"], armor={"body": "Light Armorjack", "head": 4})).state
    assert (state["sp_body"], state["sp_head"]) == (11, 7)


@pytest.mark.rule("red.gear")
@pytest.mark.parametrize("gear", ["pain_editor", "black_lace"])
@pytest.mark.parametrize(("hp", "penalty"), [(1, 0), (0, -4)])
def test_a_pain_editor_cancels_only_the_serious_penalty(gear, hp, penalty):
    numb = armed(gear=[gear], state={"hp": hp})
    assert totals(act(numb, target(), "strike blows=1", MISS), "Attack") == [8 + penalty]


@pytest.mark.rule("red.gear", "red.hands")
def test_a_weapon_in_an_arm_needs_that_hand_empty():
    full = [weapon("light", "knife"), weapon("light", "axe", held=True)]
    assert (
        blow(fighter(weapons=[*full, {"model": "Cybersnake"}]), target(), [1] * 4, "strike cybersnake").damage
        == 4
    )
    assert blow(fighter(weapons=[{"model": "wolvers"}]), target(), [1] * 3).damage == 3
    with refused("red.hands"):
        odds(fighter(weapons=[*full, {"model": "wolvers"}]), target(), "strike wolvers")


@pytest.mark.rule("red.ignores-armor")
@pytest.mark.parametrize(("sp", "damage"), [(10, 12), (11, 6)])
def test_a_mono_three_ignores_armour_under_eleven_and_still_ablates(sp, damage):
    result = blow(fighter(weapons=[{"model": "Mono-Three"}]), target(sp), [3] * 4)
    assert (result.damage, result.after["b"]["sp_body"]) == (damage, sp - 1)


@pytest.mark.rule("red.stun")
@pytest.mark.parametrize(("hp", "after"), [(11, (1, False)), (10, (1, True)), (1, (1, True))])
def test_a_stun_baton_neither_injures_nor_ablates_nor_kills(hp, after):
    bob = blow(fighter(weapons=[{"model": "stun_baton"}]), target(4, state={"hp": hp}), [6, 6]).after["b"]
    assert ((bob["hp"], bob["unconscious"]), bob["sp_body"], bob["injuries"]) == (after, 4, [])


@pytest.mark.rule("red.poison")
@pytest.mark.parametrize(("poison", "dv", "dice"), [("poison", 13, 2), ("biotoxin", 15, 3)])
def test_poison_replaces_the_damage(poison, dv, dice):
    a, b = fighter(weapons=[weapon("light", poison=poison)]), target(11, skills={"resist_torture_drugs": 2})
    assert blow(a, b, [dv - 7]).damage == 0
    result = blow(a, b, [dv - 8] + [6] * dice)
    assert (result.damage, result.after["b"]["sp_body"], result.after["b"]["injuries"]) == (6 * dice, 11, [])


@pytest.mark.rule("red.poison", "red.seriously-wounded")
def test_poison_is_resisted_with_will_less_wounds():
    a, b = fighter(weapons=[weapon("light", poison="poison")]), target(will=9, state={"hp": 10})
    assert totals(blow(a, b, [7]), "Resisting the poison") == [9 - 2 + 7]


@pytest.mark.rule("red.awareness", "red.mortal-hit")
def test_a_blow_that_is_wholly_deflected_does_not_injure_the_mortally_wounded():
    solo = target(awareness={"damage_deflection": 4}, state={"hp": 0})
    after = blow(armed("light"), solo, [2]).after["b"]
    assert (after["injuries"], after.get("death_penalty")) == ([], None)
