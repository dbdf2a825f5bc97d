"""Shots and cover. The pistol has Range 20 and does 3, and its skill is 50."""

import pytest

import passado
from passado.core.driver import IN_FIGHT
from support.brawl import Brawl
from support.red import refused
from support.veil import SHIELD, ada, attack_target, bo, fighter, odds, roll

PISTOL = {"name": "pistol", "gun": True, "range": 20, "damage": 3, "skill": 50}
ADA = ada(PISTOL, melee=10, damage_modifier=2, reach=3)
FIVE_HITS = [1, 100]
"""At medium range, against a Dodge that fails."""


@pytest.mark.rule("veil.range_bands", "veil.close_quarters")
@pytest.mark.parametrize(
    ("metres", "target"),
    [
        (1, 50),
        (2, 70),
        (5, 70),
        (6, 60),
        (10, 60),
        (11, 50),
        (20, 50),
        (21, 40),
        (40, 40),
        (41, 30),
        (60, 30),
    ],
)
def test_a_shot_takes_its_range_band_and_minus_20_within_a_metre(metres, target):
    assert attack_target(ADA, bo(), f"shoot distance={metres}") == target


@pytest.mark.rule("veil.range_bands", "veil.close_quarters")
def test_a_target_in_reach_is_at_close_quarters_and_nothing_carries_past_three_times_its_range():
    assert attack_target(ADA, bo(), "shoot") == 50 + 20 - 20
    with refused("veil.range_bands"):
        odds(ADA, bo(), "shoot distance=61")


@pytest.mark.rule("veil.shoot")
def test_a_shot_is_only_dodged_and_takes_no_damage_modifier():
    assert roll(ADA, bo(), FIVE_HITS, "shoot distance=20", "dodge").damage == 3 + 5
    assert (odds(ADA, fighter("Bo")).do, odds(ADA, fighter("Bo")).reminders) == ("shoot pistol", ())
    for a, do, defend in (ADA, "shoot", "melee"), (ADA, "strike pistol", None), (ada(), "shoot", None):
        with refused("veil.shoot"):
            odds(a, bo(), do, defend)


@pytest.mark.rule("veil.shoot")
def test_a_weapon_with_only_a_range_still_strikes_and_may_be_fired():
    sling = ada({"name": "sling", "range": 20})
    assert [attack_target(sling, bo(), f"{verb} distance=5") for verb in ("strike", "shoot")] == [50, 70]
    assert "set gun = true" in passado.show(sling).warnings[0]


@pytest.mark.rule("veil.cover")
@pytest.mark.parametrize(("level", "dice"), [("light", 1), ("medium", 2), ("heavy", 3)])
def test_cover_adds_its_dice_after_toughness_whether_or_not_the_dodge_succeeds(level, dice):
    faces = [*FIVE_HITS, 3, *[4] * dice]  # each is 1 Hit
    said = roll(ADA, bo(toughness="d6"), faces, f"shoot distance=20 cover={level}", "dodge")
    standing = roll(ADA, bo(toughness="d6", state={"cover": level}), faces, "shoot distance=20", "dodge")
    assert said.damage == standing.damage == 3 + 5 - 1 - dice


@pytest.mark.rule("veil.cover")
def test_full_cover_bars_a_shot_but_no_blow_nor_a_shot_from_within_reach():
    behind = bo(state={"cover": "full"})
    with refused("veil.cover"):
        odds(ADA, behind, "shoot")
    for a, do in (ada(), "strike"), (ADA, "shoot distance=2"), (ADA, "shoot cover=none"):
        assert odds(a, behind, do).damage == odds(a, bo(), do).damage


@pytest.mark.rule("veil.cover")
def test_cover_is_free_to_take_at_the_table_and_lasts_until_its_owner_moves():
    fight = Brawl(passado.load(ADA).placed(0), passado.load(bo()).placed(20))
    with refused("veil.cover"):
        fight.do("take-cover", "Ada")
    fight.do("take-cover behind=full", "Ada", scene=IN_FIGHT._replace(at_table=True))
    fight.do("shoot", "Bo", [100])
    fight.next(), fight.next()
    assert fight.state("Ada")["cover"] == "heavy"
    fight.do("close", "Bo")
    assert "cover" not in fight.state("Ada")


@pytest.mark.rule("veil.shield_cover")
def test_a_shield_is_cover_for_1_action_point():
    fight = Brawl(bo(shield=SHIELD | {"cover": "medium"}), ADA)
    fight.do("take-cover shield", "Bo")
    assert fight.state("Bo")["spent_this_round"] == 1
    fight.next()
    fight.do("shoot", "Bo", [*FIVE_HITS, 4, 4])
    assert fight.state("Bo")["health"] == 12 - (3 + 5 - 2)
    with refused("veil.shield_cover"):
        fight.do("take-cover shield", "Ada")
