"""Firing modes, rounds and what adds to a shot. The shooter's skill is 60, and the rifle does 2d10+6."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d

import passado
from passado.core.driver import IN_FIGHT
from support.ep import brawl, fighter, odds, rifle, roll, sums, target, targets, weapon
from support.red import refused

HIT, MISS = [20, 99], [99]
ADA = fighter(rifle(modes=["sa", "bf", "fa"]))


def number(do, a=ADA, b=None):
    """The target number of the first attack."""
    return targets(a, b, f"shoot blows=1 {do}")[0]


def numbers(result):
    return [event.total for event in result.events if event.text == "Attack target number"]


@pytest.mark.rule("ep.firing-modes", "ep.ammunition")
@pytest.mark.parametrize(
    ("words", "attacks", "to_hit", "dice", "spent"),
    [
        ("", 2, 60, 2, 2),
        ("mode=burst bonus=hit", 2, 70, 2, 6),
        ("mode=burst bonus=damage", 2, 60, 3, 6),
        ("mode=auto bonus=hit", 1, 90, 2, 10),
        ("mode=auto bonus=damage", 1, 60, 5, 10),
    ],
)
def test_each_mode_has_its_attacks_its_bonus_and_its_rounds(words, attacks, to_hit, dice, spent):
    result = roll(ADA, target(), f"shoot distance=10 {words}", [*HIT, *[1] * dice] * attacks)
    assert (numbers(result), result.damage) == ([to_hit] * attacks, (dice + 6) * attacks)
    assert result.after["a"]["loaded"] == {"rifle": 30 - spent}


@pytest.mark.rule("ep.firing-modes")
def test_a_gun_fires_only_its_modes_and_an_action_keeps_to_one():
    assert odds(fighter(rifle(modes="SS")), target(), "shoot").blows == 1
    assert odds(fighter(rifle(name="machine gun")), target(), "shoot").blows == 2
    assert "bonus=" in odds(ADA, target(), "shoot mode=burst").do
    for gun, do in (
        (rifle(modes="SA/BF"), "mode=auto"),
        (rifle(name="sniper rifle"), "mode=burst"),
        (rifle(), "bonus=hit"),
    ):
        with refused("ep.firing-modes"):
            odds(fighter(gun), target(), f"shoot {do}")
    fight = brawl(ADA, target())
    fight.do("shoot", "Bo", MISS)
    with refused("ep.firing-modes"):
        fight.do("shoot mode=burst", "Bo")


@pytest.mark.rule("ep.ammunition")
def test_a_mode_needs_its_rounds_and_reloading_is_a_complex_action():
    low = fighter(rifle(loaded=5))
    assert len(numbers(roll(low, target(), "shoot mode=burst bonus=hit", MISS))) == 1
    fight = brawl(low, target())
    with refused("ep.ammunition"):
        fight.do("shoot mode=auto", "Bo")
    fight.do("reload", "Ada")
    assert (fight.state("Ada")["loaded"], fight.state("Ada")["complex_spent"]) == ({"rifle": 30}, True)
    assert (
        "loaded" not in roll(low, target(), "shoot mode=auto", MISS, rules={"ammunition": False}).after["a"]
    )


@pytest.mark.rule("ep.range")
@pytest.mark.parametrize(
    ("name", "ends", "magazine"),
    [
        ("Light Pistol", (10, 25, 40, 60), 16), ("pistol", (10, 30, 50, 70), 12),
        ("Heavy Pistol", (10, 35, 60, 80), 10), ("Submachine Gun", (30, 80, 125, 230), 20),
        ("Automatic Rifle", (150, 250, 500, 900), 30), ("Sniper Rifle", (180, 400, 1100, 2300), 12),
        ("Machine Gun", (100, 400, 1000, 2000), 50), ("Plasma Rifle", (20, 50, 100, 300), 10),
        ("Laser Pulser", (30, 100, 150, 250), 100), ("Shard Pistol", (10, 30, 50, 70), 100),
        ("Railgun Medium Pistol", (15, 45, 75, 105), 12), ("Old Betsy", (10, 30, 50, 70), None),
    ],
)  # fmt: skip
def test_each_class_of_gun_has_its_own_ranges_and_magazine(name, ends, magazine):
    ada = fighter(rifle(name=name, gun=True, modes=["ss"]))
    assert [number(f"distance={end}", ada) for end in ends] == [60, 50, 40, 30]
    assert [number(f"distance={end + 1}", ada) for end in ends[:3]] == [50, 40, 30]
    assert passado.show(ada).to_json()["weapons"][0].get("magazine") == magazine
    with refused("ep.range"):
        number(f"distance={ends[3] + 1}", ada)


@pytest.mark.rule("ep.range")
def test_a_class_overrules_the_name_and_a_seeker_needs_5_metres():
    ada = fighter(rifle(**{"class": "micro seeker"}))
    assert (number("distance=5", ada), number("distance=71", ada)) == (60, 50)
    with refused("ep.range"):
        number("distance=4", ada)


@pytest.mark.rule("ep.smartlink", "ep.cap")
def test_a_smartlink_is_10_within_the_cap():
    linked = fighter(rifle(smartlink=True))
    assert number("distance=10", linked) == 70
    assert number("distance=10 mode=auto bonus=hit aim=complex", linked) == 60 + 60


@pytest.mark.rule("ep.point-blank", "ep.in-melee")
def test_in_reach_is_10_for_point_blank_and_minus_30_if_the_target_can_fight():
    assert [number(words) for words in ("", "distance=2", "distance=3")] == [40, 40, 60]
    assert number("distance=2", b=target(state={"incapacitated": 1})) == 70
    assert (number("engaged=false"), number("distance=20 engaged=true")) == (70, 30)


@pytest.mark.rule("ep.aim")
def test_a_quick_aim_is_10_on_the_first_attack_and_takes_the_quick_action():
    assert numbers(roll(ADA, target(), "shoot distance=10 aim=quick", MISS * 2)) == [70, 60]
    fight = brawl(ADA, target())
    fight.do("shoot aim=quick", "Bo", MISS)
    assert fight.state("Ada")["quick_spent"] == 1
    fight = brawl(ADA, target())
    fight.do("shoot", "Bo", MISS)
    with refused("ep.aim"):
        fight.do("shoot aim=quick", "Bo")


@pytest.mark.rule("ep.aim", "ep.second-target")
@pytest.mark.parametrize(("order", "expected"), [(("Bo", "Bo"), [90, 60]), (("Cy", "Bo"), [60, 40])])
def test_a_phase_of_aim_is_30_at_that_target_and_a_second_target_is_minus_20(order, expected):
    fight = brawl(ADA, target(), target(name="Cy"))
    with refused("ep.aim"):
        fight.do("shoot aim=complex", "Bo")
    fight.do("aim", "Bo")
    fight.next(), fight.next(), fight.next([9, 5, 1])
    for name, to_hit in zip(order, expected, strict=True):
        fight.do("shoot distance=10", name, MISS)
        assert sums(fight.events)["Attack target number"] == to_hit


@pytest.mark.rule("ep.cover")
def test_cover_counts_against_shots_at_it_and_from_it():
    levels = "minor", "moderate", "major"
    assert [number("distance=5", b=target(state={"cover": level})) for level in levels] == [50, 40, 30]
    assert [number(f"distance=5 cover={level}") for level in (*levels, "hidden")] == [50, 40, 30, 0]
    behind = target(state={"cover": "major"})
    assert [number(words, b=behind) for words in ("distance=5 cover=none", "distance=2", "")] == [60, 40, 10]
    assert number("distance=5", ADA.changed({"state.cover": "minor"})) == 50
    assert targets(fighter(weapon()), behind) == targets(fighter(weapon()), target())
    assert [number(f"distance={far}", b=target(state={"prone": True})) for far in (9, 10)] == [60, 50]


@pytest.mark.rule("ep.cover")
def test_cover_is_taken_at_the_table_with_a_quick_action_and_left_by_moving():
    fight = brawl(target().placed(0), ADA.placed(30))
    with refused("ep.cover"):
        fight.do("take-cover", "Bo")
    fight.do("take-cover behind=major", "Bo", scene=IN_FIGHT._replace(at_table=True))
    assert (fight.state("Bo")["cover"], fight.state("Bo")["quick_spent"]) == ("major", 1)
    fight.do("close", "Ada")
    assert "cover" not in fight.state("Bo")


def one_attack(to_hit, fray, dice, armor):
    """The damage of one shot in icepool, sharing no code with the game."""

    def rank(face, needed):
        return (face % 11 == 0, face) if face == 0 or face <= min(needed, 98) else None

    def outcome(mine, theirs):
        attack, defence = rank(mine, to_hit), rank(theirs, fray // 2)
        if attack is None or (defence is not None and defence >= attack):
            return None
        return 6 + 5 * (mine >= 30) + 5 * (mine >= 60) - (0 if attack[0] else max(0, armor - 6))

    flats = [outcome(*faces) for faces in product(range(100), repeat=2)]
    hurts = {
        flat: (dice @ d(10) + flat).clip(0, None) if flat is not None else Die([0]) for flat in set(flats)
    }
    return Die(list(hurts.values()), times=[flats.count(flat) for flat in hurts])


@pytest.mark.parametrize(
    ("words", "attacks", "to_hit", "dice"),
    [("burst bonus=hit", 2, 70, 2), ("burst bonus=damage", 2, 60, 3), ("auto bonus=hit", 1, 90, 2),
     ("auto bonus=damage", 1, 60, 5)],
)  # fmt: skip
@pytest.mark.parametrize(("fray", "armor"), [(55, 13), (80, 25)])
def test_bursts_and_full_auto_agree_with_icepool(words, attacks, to_hit, dice, fray, armor):
    model = attacks @ one_attack(to_hit, fray, dice, armor)
    found = odds(ADA, target(fray=fray, armor=armor), f"shoot distance=10 mode={words}")
    assert found.damage == {amount: Fraction(weight, model.denominator()) for amount, weight in model.items()}
