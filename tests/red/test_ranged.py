"""Shots, hurled objects, and the shields that stop them."""

from fractions import Fraction

import pytest

from passado import odds
from support.brawl import Brawl
from support.red import HIT, MISS, act, armed, fighter, refused, target, totals, weapon

PISTOL, SMG = (13, 15, 20, 25, 30, 30), (15, 13, 15, 20, 25, 25, 30)
GUNS = {
    "medium_pistol": (2, 2, "handgun", PISTOL),
    "heavy_pistol": (3, 2, "handgun", PISTOL),
    "very_heavy_pistol": (4, 1, "handgun", PISTOL),
    "smg": (2, 1, "handgun", SMG),
    "heavy_smg": (3, 1, "handgun", SMG),
    "shotgun": (5, 1, "shoulder_arms", (13, 15, 20, 25, 30, 35)),
    "assault_rifle": (5, 1, "shoulder_arms", (17, 16, 15, 13, 15, 20, 25, 30)),
    "sniper_rifle": (5, 1, "shoulder_arms", (30, 25, 25, 20, 15, 16, 17, 20)),
    "bow": (4, 1, "archery", (15, 13, 15, 17, 20, 22)),
}
BANDS = [(0, 6), (7, 12), (13, 25), (26, 50), (51, 100), (101, 200), (201, 400), (401, 800)]


def gunner(name="Ann", kind="medium_pistol", **fields):
    return fighter(name, weapons=[weapon(kind, "gun")], **fields)


@pytest.mark.rule("red.shoot", "red.tie")
@pytest.mark.parametrize("kind", GUNS)
def test_a_shot_must_beat_the_dv_of_its_range_and_meets_full_armour(kind):
    dice, rof, skill, dvs = GUNS[kind]
    for band, dv in zip(BANDS, dvs, strict=False):
        shooter = gunner(kind=kind, dex=1, ref=5, skills={skill: dv - 10})
        for metres in band:
            assert not act(shooter, target(), f"shoot distance={metres}", [5] * rof).hit
            result = act(shooter, target(5), f"shoot blows=1 distance={metres}", [6] + [4] * dice)
            assert result.damage == 4 * dice - 5
    with refused("red.shoot"):
        odds(shooter, target(), f"shoot distance={metres + 1}")


@pytest.mark.rule("red.dodge-ranged")
@pytest.mark.parametrize("do", ["shoot gun", "hurl sword"])
def test_only_ref_eight_dodges_a_ranged_attack(do):
    attacker = fighter(weapons=[weapon("medium_pistol", "gun"), weapon("light")])
    assert totals(act(attacker, target(ref=8), f"{do} blows=1", MISS, "evade"), "Evasion") == [15]
    for slow in target(ref=7), fighter("Bob", ref=9, armor={"penalty": 2}):
        with refused("red.dodge-ranged"):
            odds(attacker, slow, do, "evade")


@pytest.mark.rule("red.dodge-ranged")
def test_a_target_dodges_a_shot_only_if_that_is_better_than_the_dv():
    assert odds(gunner(), target(ref=8, skills={"evasion": 8}), "shoot blows=1").defend == "evade"
    assert odds(gunner(), target(ref=8, dex=2), "shoot blows=1").defend == "none"


@pytest.mark.rule("red.shoot", "red.wrest")
def test_a_gun_can_be_wrested_and_shares_an_action_with_a_blow():
    fight = Brawl(fighter(), gunner("Bob"))
    fight.do("wrest gun", "Bob", HIT)
    fight.next(), fight.next()
    fight.do("shoot", "Bob", [8, 2, 2])
    fight.do("punch", "Bob", [*HIT, 1, 1])
    assert fight.state("Bob")["hp"] == 34


@pytest.mark.rule("red.hurl")
@pytest.mark.parametrize(("metres", "dv"), [(0, 16), (6, 16), (7, 15), (25, 15)])
def test_a_hurled_weapon_is_one_athletics_check_against_full_armour(metres, dv):
    thrower, do = armed("medium", skills={"athletics": 4, "melee_weapon": 9}), f"hurl distance={metres}"
    missed, hit = act(thrower, target(7), do, [dv - 10]), act(thrower, target(7), do, [dv - 9, 5, 4])
    assert (missed.hit, hit.damage) == (False, 2)
    for result in missed, hit:
        assert result.after["a"]["in_hand"] == ["", ""]
        assert [item["name"] for item in result.after["b"]["dropped"]] == ["sword"]


@pytest.mark.rule("red.hurl")
def test_the_gm_sets_the_damage_of_an_object():
    assert act(fighter(dex=9), target(), "hurl bottle damage=1d6+1", [8, 3]).damage == 4
    for do in "hurl bottle", "hurl sword damage=9d6", "hurl distance=26":
        with refused("red.hurl"):
            odds(armed(), target(), do)


@pytest.mark.rule("red.block")
def test_a_shield_takes_all_of_a_blow_until_it_is_destroyed():
    fight = Brawl(armed(), target(shields=[{}]))
    fight.do("strike", "Bob", [3, 3, 3], "block")
    assert fight.state("Bob")["in_hand"][0]["hp"] == 1
    assert "shield destroyed" in fight.do("strike", "Bob", [6, 6, 6], "block").effects
    assert (fight.state("Bob")["hp"], fight.state("Bob")["in_hand"][0]["hp"]) == (40, 0)
    fight.next(), fight.next()
    with refused("red.block"):
        fight.do("strike", "Bob", defend="block")


@pytest.mark.rule("red.block")
def test_a_blocked_shot_must_still_beat_its_dv():
    blocked = odds(gunner(), target(shields=[10]), "shoot blows=1", "block")
    assert (blocked.stopped["defence"], blocked.mean_damage) == (Fraction(3, 10), 0)


@pytest.mark.rule("red.block")
def test_a_grab_cannot_be_blocked():
    with refused("red.block"):
        odds(fighter(), target(shields=[10]), "grab", "block")


@pytest.mark.rule("red.block")
@pytest.mark.parametrize(("do", "held"), [("drop shield", True), ("draw shield", False)])
def test_taking_up_or_dropping_a_shield_is_an_action(do, held):
    fight = Brawl(fighter(shields=[{"held": held}]), target())
    fight.do(do, "Ann")
    with refused("red.turn"):
        fight.do("punch", "Bob")


def sheltering(**captive):
    """Ann shelters behind Bob, and it is Cy's turn."""
    shooter = fighter("Cy", ref=14, weapons=[weapon("medium_pistol", "gun")])
    fight = Brawl(fighter(), shooter, target(4, body=7, **captive))
    fight.hold("Ann", "Bob")
    fight.do("human-shield", "Ann")
    fight.next()
    return fight


@pytest.mark.rule("red.human-shield")
def test_a_human_shield_takes_a_shot_on_their_own_armour():
    fight = sheltering(hp=40)
    fight.do("shoot", "Ann", [5, 5, 5], "block")
    assert (fight.state("Ann")["hp"], fight.state("Bob")["hp"], fight.state("Bob")["sp_body"]) == (40, 34, 3)


@pytest.mark.rule("red.human-shield")
@pytest.mark.parametrize("do", ["punch", "shoot aim=head"])
def test_a_human_shield_stops_no_blow_and_no_shot_at_the_head(do):
    with refused("red.human-shield"):
        sheltering().do(do, "Ann", defend="block")


@pytest.mark.rule("red.human-shield", "red.hold-ends")
def test_a_human_shield_who_dies_is_a_shield_with_hp_equal_to_body():
    fight = sheltering(state={"hp": 0})
    fight.next([10])
    ann = fight.state("Ann")
    assert (ann.get("holding"), ann["in_hand"]) == (
        None,
        ["", {"name": "Bob's body", "class": "shield", "hp": 7}],
    )


@pytest.mark.rule("red.human-shield")
def test_a_human_shield_needs_a_hold_and_no_other_shield():
    assert act(fighter(), target(), "human-shield", hold="a").after["a"]["human_shield"]
    for holder, hold in (fighter(), None), (fighter(), "b"), (fighter(shields=[10]), "a"):
        with refused("red.human-shield"):
            act(holder, target(), "human-shield", hold=hold)


@pytest.mark.rule("red.hurl", "red.aim")
def test_a_hurled_weapon_can_be_aimed():
    result = act(armed("light"), target(0, head=4), "hurl sword aim=head", [10, 9, 6])
    assert (totals(result, "Attack"), result.damage) == ([6 - 8 + 19], 2 * (6 - 4))


@pytest.mark.rule("red.block", "red.awareness")
def test_spot_weakness_dents_a_shield_too():
    solo = armed("light", awareness={"spot_weakness": 3})
    result = act(solo, target(shields=[10]), "strike blows=1", [2], "block")
    assert result.after["b"]["in_hand"][0]["hp"] == 10 - 2 - 3


@pytest.mark.rule("red.human-shield", "red.awareness")
def test_a_human_shield_has_no_share_in_the_holders_deflection_nor_in_the_aim():
    shooter = fighter("Cy", ref=20, weapons=[weapon("medium_pistol", "gun")])
    fight = Brawl(fighter(awareness={"damage_deflection": 4}), shooter, target())
    fight.hold("Ann", "Bob")
    fight.do("human-shield", "Ann")
    fight.next()
    fight.do("shoot aim=leg", "Ann", [5, 3, 4], "block")
    assert (fight.state("Bob")["hp"], fight.state("Bob")["injuries"]) == (40 - 7, [])


@pytest.mark.rule("red.hurl", "red.injury-effects")
def test_even_a_two_handed_weapon_is_hurled_with_one_hand():
    hurt = {"injuries": ["Crushed Fingers"], "injured_left": ["Crushed Fingers"]}
    result = act(fighter(weapons=[weapon("heavy")], state=hurt), target(), "hurl sword", [5])
    assert totals(result, "Attack") == [6 + 5]


@pytest.mark.rule("red.hurl", "red.quality")
def test_a_poor_weapon_does_not_fail_when_hurled():
    result = act(fighter(weapons=[weapon("light", quality="poor")]), target(), "hurl sword", [1, 1])
    assert result.effects == ()


@pytest.mark.rule("red.hands")
def test_no_body_fires_a_two_handed_gun_in_one_hand():
    strong = fighter(body=12, weapons=[weapon("shotgun", "gun"), weapon("light", held=True)])
    with refused("red.hands"):
        act(strong, target(), "shoot")
