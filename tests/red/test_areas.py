"""Shells, explosives and Suppressive Fire. A shooter's base is 10, and everyone has 40 HP."""

import pytest

from passado import BadInput, HouseRules, house_rule, odds, show
from support.brawl import Brawl
from support.red import act, at, fighter, hp, refused, shooter, target

SHELLS = shooter("shotgun", gun={"ammo": "shell"})
BOMBER = shooter("grenade", gun={"loaded": 2})
TWELVE = [2] * 6
QUICK = {"ref": 8, "skills": {"evasion": 4}}
"""Dodges with a base of 10."""


def crowd(first, *places, **options):
    """The first stands at 0, and Bob, Cy, Di and Ed at the places given."""
    others = (
        at(place, fighter(name)) for name, place in zip(("Bob", "Cy", "Di", "Ed"), places, strict=False)
    )
    return Brawl(at(0, first), *others, **options)


@pytest.mark.rule("red.shell")
@pytest.mark.parametrize("way", [1, -1])
def test_one_roll_of_a_shell_hits_all_who_are_ahead_within_6_metres(way):
    fight = crowd(SHELLS, 3 * way, 6 * way, 7 * way, -1 * way, sides="abaab")
    assert fight.do("shoot", "Bob", [4, 1, 2, 3]).harmed == ("Bob", "Cy")
    assert hp(fight) == {"Ann": 40, "Bob": 34, "Cy": 34, "Di": 40, "Ed": 40}
    assert crowd(SHELLS, 3, 6).do("shoot", "Bob", [3]).harmed == ()


@pytest.mark.rule("red.shell")
def test_a_shell_must_beat_dv_13_and_each_dodge_and_is_stopped_by_cover():
    others = fighter("Cy", **QUICK), fighter("Di", **QUICK), fighter("Ed", state={"cover": 5})
    fight = Brawl(SHELLS, target(**QUICK), *others, sides="abbbb")
    fight.do("shoot", "Bob", [5, 5, 4, 1, 1, 1, 5], "evade")
    assert hp(fight) == {"Ann": 40, "Bob": 40, "Cy": 37, "Di": 40, "Ed": 40}
    assert not act(SHELLS, target(ref=8, dex=1), "shoot", [3], "evade").hit
    for do in "shoot aim=head", "shoot distance=7":
        with refused("red.shell"):
            odds(SHELLS, target(), do)


@pytest.mark.rule("red.shell", "red.explosives")
def test_two_sixes_injure_each_victim_with_a_roll_of_their_own():
    fight = crowd(SHELLS, 3, 4)
    fight.do("shoot", "Bob", [4, 6, 6, 1, 3, 4, 4, 4])
    assert [fight.state(name)["injuries"] for name in ("Bob", "Cy")] == [["Foreign Object"], ["Broken Leg"]]
    assert hp(fight)["Cy"] == 40 - 13 - 5


@pytest.mark.rule("red.explosives", "red.piercing")
@pytest.mark.parametrize(
    ("kind", "verb", "dice", "dvs"),
    [
        ("grenade", "hurl", 6, (15, 15)),
        ("grenade_launcher", "shoot", 6, (15, 15, 17, 20, 22, 25)),
        ("rocket_launcher", "shoot", 8, (16, 15, 15, 20, 20, 25, 30)),
    ],
)
def test_an_explosive_has_its_own_range_table_and_pierces_armour(kind, verb, dice, dvs):
    for metres, dv in zip((12, 25, 50, 100, 200, 400, 800), dvs, strict=False):
        do = f"{verb} distance={metres} mod={dv - 15}"
        wide, true = (act(shooter(kind), target(7), do, [face, *[2] * dice]) for face in (5, 6))
        assert ("off target" in wide.effects, "off target" in true.effects) == (True, False)
        assert (true.damage, true.after["b"]["sp_body"]) == (2 * dice - 7, 5)
    with refused(f"red.{verb}"):
        odds(shooter(kind), target(), f"{verb} distance={metres + 1}")
    with refused("red.explosives"):
        odds(shooter(kind), target(), f"{verb} aim=head")


@pytest.mark.rule("red.explosives", "red.blast-area")
@pytest.mark.parametrize(
    ("do", "dice", "harmed"),
    [
        ("hurl", [6], ("Bob", "Cy", "Di")),
        ("hurl", [5, 1], ("Bob", "Cy")),
        ("hurl", [5, 3], ("Bob", "Di", "Ed")),
        ("hurl past=1", [6], ("Bob", "Di", "Ed")),
        ("hurl past=2", [5, 4], ("Di", "Ed")),
        ("hurl also=Ed", [6], ("Bob", "Ed")),
        ("hurl also=nobody", [6], ("Bob",)),
    ],
)
@pytest.mark.parametrize("way", [1, -1])
def test_a_blast_catches_friend_and_foe_within_5_metres_and_a_miss_moves_it(do, dice, harmed, way):
    fight = crowd(BOMBER, 20 * way, 15 * way, 25 * way, 26 * way, sides="ababb")
    assert fight.do(do, "Bob", [*dice, *TWELVE]).harmed == harmed
    assert hp(fight) == {name: 28 if name in harmed else 40 for name in fight.views}


@pytest.mark.rule("red.blast-area")
def test_with_no_distances_a_blast_catches_the_targets_side_or_whoever_is_named():
    def harmed(do, face):
        fight = Brawl(BOMBER, target(), fighter("Cy, Jr."), fighter("Di"), sides="abab")
        return fight.do(do, "Bob", [face, *TWELVE]).harmed

    assert (harmed("hurl", 7), harmed("hurl", 6)) == (("Bob", "Di"), ("Bob",))
    assert harmed("hurl also=Cy, Jr.", 6) == ("Bob", "Cy, Jr.")
    with pytest.raises(BadInput, match="also"):
        harmed("hurl also=Zed", 7)


@pytest.mark.rule("red.blast-area")
@pytest.mark.parametrize(("metres", "dice", "left"), [(5, [7], 28), (6, [7], 40), (9, [2, 1], 28)])
def test_a_thrower_can_be_inside_their_own_blast(metres, dice, left):
    assert act(BOMBER, target(), f"hurl distance={metres}", [*dice, *TWELVE]).after["a"]["hp"] == left


@pytest.mark.rule("red.explosives")
def test_a_dodge_must_exceed_the_attack_to_get_clear_of_a_blast():
    fight = Brawl(BOMBER, *(fighter(name, **QUICK) for name in ("Bob", "Cy", "Di")), sides="abbb")
    fight.do("hurl", "Bob", [7, 7, *TWELVE, 8, 7])
    assert hp(fight) == {"Ann": 40, "Bob": 28, "Cy": 40, "Di": 28}
    assert not act(BOMBER, target(**QUICK), "hurl", [7, 8]).hit


@pytest.mark.rule("red.explosives")
def test_cover_that_outlasts_a_blast_stops_it_and_cover_that_breaks_does_not():
    fight = Brawl(BOMBER, target(state={"cover": 13}), fighter("Cy", state={"cover": 12}), sides="abb")
    fight.do("hurl", "Bob", [7, *TWELVE])
    assert hp(fight) == {"Ann": 40, "Bob": 40, "Cy": 28}
    assert (fight.state("Bob")["cover"], "cover" in fight.state("Cy")) == (1, False)


@pytest.mark.rule("red.explosives")
def test_grenades_run_out_even_if_rounds_are_not_counted_and_do_not_come_back():
    fight = Brawl(shooter("grenade"), target(), rules={"ammunition": False})
    fight.do("hurl gun", "Bob", [7, *TWELVE])
    fight.withdraw("Ann")
    with refused("red.explosives"):
        fight.do("hurl gun", "Bob")


@pytest.mark.rule("red.suppress")
def test_suppressive_fire_is_one_roll_that_each_foe_in_the_open_resists():
    steady, hidden = fighter("Cy", skills={"concentration": 4}), fighter("Di", state={"cover": 5})
    others = at(10, target()), at(25, steady), at(12, hidden), at(26, fighter("Ed")), at(5, fighter("Flo"))
    fight = Brawl(at(0, shooter()), *others, at(3, fighter("Gus")), sides="abbbbab")
    blow = fight.do("suppress", "Bob", [4, 7, 4, 7])  # 14 against 13, a tie, and 13
    assert (blow.effects, blow.harmed) == (("suppressed", "Gus: suppressed"), ())
    assert fight.state("Ann")["loaded"] == {"gun": 15}
    with refused("red.suppress"):
        odds(shooter(), target(), "suppress distance=26")
    with refused("red.cover"):
        odds(shooter(), hidden, "suppress distance=10")


@pytest.mark.rule("red.suppress")
@pytest.mark.parametrize(
    ("state", "answer", "place", "cover", "has_action"),
    [
        ({"cover": 20, "cover_at": -12}, None, -2, {"cover": 20}, True),
        ({"cover": 20, "cover_at": 13}, None, 23, {"cover": 20}, False),
        ({"cover": 20, "cover_at": 30}, None, 34, {"cover": 20, "cover_at": 6}, False),
        ({}, "run in the open", 34, {}, False),
        ({}, "dive behind cover", 10, {"cover": 20}, True),
    ],
)
def test_the_suppressed_spend_their_move_on_cover_and_run_if_they_must(
    state, answer, place, cover, has_action
):
    fight = Brawl(at(0, shooter()), at(10, target(state=state)))
    fight.do("suppress", "Bob", [9, 2])
    fight.next(answers=[answer])
    after = fight.state("Bob")
    assert (after["place"], "acted" not in after["turn"]) == (place, has_action)
    assert {key: after[key] for key in ("cover", "cover_at", "suppressed") if key in after} == cover
    with refused("red.move"):
        fight.do("close", "Ann")


def test_a_house_rule_for_damage_is_applied_once_to_a_roll_that_all_share():
    @house_rule("red", "roll_damage")
    def one_more(usual, dice, rules, damage):
        total, critical = usual(dice, rules, damage)
        return total + 1, critical

    rules = HouseRules({"shell_damage": "2d6"}, (one_more,))
    assert act(SHELLS, target(), "shoot", [4, 2, 3], rules=rules).damage == 2 + 3 + 1


def test_a_sheet_shows_the_damage_of_the_shells_that_are_loaded():
    (gun,) = show(SHELLS).fields["weapons"]
    assert (gun["damage"], gun["slug_damage"]) == ("3d6", "5d6")
