"""What `greedy` and `smart` do with guns, grenades and cover."""

import pytest

from passado import Fight, duel, explain, simulate
from support import ep, red
from support.simulating import many, sides

POST = red.fighter("Post", hp=200, move=0, dex=1, armor={"body": 7})
"""It cannot come any nearer."""


def deeds(a, b, tactics="greedy", fights=1, **more):
    """What the first of `a` does in each fight, in order."""
    encounter = sides(a=a, b=b) | more
    result = simulate(encounter, tactics={"a": tactics, "b": "strike"}, first="a", fights=fights, seed=1)
    replays = map(result.replay, range(1, fights + 1))
    return [[beat.do for beat in one.beats if beat.do and beat.actor == a[0].name] for one in replays]


def test_a_marksman_reloads_where_he_stands():
    (done,) = deeds([red.shooter("sniper_rifle")], [POST], distance=80)
    assert done[:6] == [*["shoot gun"] * 4, "reload gun", "shoot gun"]


@pytest.mark.parametrize(("level", "verb"), [(0, "shoot"), (10, "autofire")])
def test_autofire_is_for_those_who_are_good_at_it(level, verb):
    gunner = red.shooter(move=0).changed({"skills.autofire": level})
    assert deeds([gunner], [POST], distance=20)[0][0] == f"{verb} gun"


def test_an_eclipse_phase_rifle_fires_bursts_or_full_auto():
    (done,) = deeds([ep.fighter(ep.rifle())], [ep.target(armor=10)], distance=100)
    assert "mode=" in done[0]
    assert "reload rifle" in done


def test_cover_that_costs_no_shot_is_taken():
    gunner = red.shooter("sniper_rifle", state={"cover": 20, "cover_at": -4})
    assert deeds([gunner], [POST], distance=80)[0][:2] == ["take-cover", "shoot gun"]


def test_cover_that_is_too_far_off_to_go_round_is_shot_away():
    (done,) = deeds([red.shooter("sniper_rifle")], [POST], distance=80, cover={"b": 30})
    assert done[0] == "shoot gun aim=cover"
    assert "shoot gun" in done


def test_a_grenade_goes_to_those_behind_cover():
    bomber = red.shooter("grenade")
    assert deeds([bomber], [many(POST, 2)], distance=20, cover={"b": 10})[0][0] == "hurl gun"


@pytest.mark.parametrize("tactics", ["greedy", "shooter"])
@pytest.mark.parametrize(("friend", "fires"), [(10, True), (11, False), (29, False), (30, True)])
def test_nobody_fires_a_launcher_if_even_a_miss_could_catch_a_friend(tactics, friend, fires):
    # A blast reaches 5 m, and a miss lands up to 4 m off.
    crew = [red.shooter("grenade_launcher", move=0).placed(0), red.fighter("Cy", move=0).placed(friend)]
    (done,) = deeds(crew, [POST.changed({"hp": 30}).placed(20)], tactics)
    assert ("shoot gun" in done) is fires


@pytest.mark.parametrize("tactics", ["greedy", "shooter"])
@pytest.mark.parametrize("count", [1, 2])
def test_nobody_fires_a_launcher_at_someone_in_reach(tactics, count):
    (done,) = deeds([red.shooter("rocket_launcher")], [many(POST, count)], tactics, distance=2)
    assert done[0].startswith("punch")


@pytest.mark.parametrize(("friend", "is_offered"), [(0, True), (12, False)])
def test_advice_offers_no_grenade_that_could_catch_a_friend(friend, is_offered):
    crew = [red.shooter("grenade").placed(0), red.fighter("Cy", move=0).placed(friend)]
    fight = Fight.new(sides(a=crew, b=[POST.changed({"hp": 10}).placed(20)]), first="Ann")
    assert ("hurl gun" in [option.do for option in fight.advise().options]) is is_offered


def test_an_action_that_is_left_over_after_closing_goes_to_reloading():
    gunner = red.shooter("shotgun", move=5, body=5, gun={"loaded": 0})
    (done,) = deeds([gunner], [POST.changed({"armor.body": 4})], distance=24)
    assert "reload gun" in done[:2]


def behind_a_wall():
    """Guards whose swords are better than their pistols, against riflemen who would cut them down."""
    weapons = [red.weapon("heavy_pistol", "gun"), red.weapon("heavy", "sword", hands=1)]
    guard = red.fighter("Guard", hp=20, weapons=weapons, skills={"handgun": 4, "melee_weapon": 6})
    sniper = red.shooter("assault_rifle", "Sniper", hp=20, move=0, dex=8).changed({"skills.evasion": 10})
    return sides(a=[many(guard, 2)], b=[many(sniper, 2)]) | {"distance": 20, "cover": {"a": 200}}


@pytest.mark.parametrize(("tactics", "stays"), [("smart", True), ("greedy", False)])
def test_an_automatic_turn_knows_of_the_cover_that_the_fight_began_with(tactics, stays):
    steps = Fight.new(behind_a_wall(), first="a", seed=1).auto(tactics={"a": tactics, "b": "shooter"})
    assert all(not step.do.startswith("close") for step in steps) is stays


def test_smart_gunners_keep_to_cover_that_greedy_ones_would_leave():
    smart, greedy = (
        simulate(behind_a_wall(), tactics={"a": tactics, "b": "shooter"}, fights=300, seed=1)
        for tactics in ("smart", "greedy")
    )
    assert smart.win["a"] > 0.8 > 0.3 > greedy.win["a"]


def test_a_duels_best_play_reloads_a_gun_that_runs_dry():
    gunner = red.shooter("very_heavy_pistol", gun={"magazine": 2}, body=2, hp=40)
    brute = red.armed("light", "Bob", hp=60, armor={"body": 4}, skills={"brawling": 10})
    best, fixed = (
        duel(gunner, brute, only="shoot,strike,punch", tactics={"a": tactics, "b": "strike"}, effort=0.3)
        for tactics in ("best", "shooter")
    )
    assert best.win["a"] > fixed.win["a"] - 0.02 > 0.3


def test_the_report_says_who_starts_behind_cover():
    encounter = sides(a=[red.shooter()], b=many(POST, 2)) | {"distance": 20}
    for cover, is_told in ({"b": 20}, True), ({}, False):
        report = explain(simulate(encounter | {"cover": cover}, tactics="shooter", fights=1, seed=1))
        assert ("Behind cover at the start: b." in report) == is_told
