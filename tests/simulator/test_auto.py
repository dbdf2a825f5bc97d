"""Turns at the table, played by tactics."""

import pytest

from passado import Fight, IllegalAction
from passado.store.errors import StaleFight
from support.simulating import brawler, many, red, sides
from support.table import ep

BRAWL = sides(crew=[brawler("Ann", 0, 50), brawler("Cy", 0, 40)], gang=[many(brawler("Bob", 3, 9), 4)])

auto = Fight.auto


def done(steps):
    return [(step.actor, step.do.split()[0]) for step in steps]


def test_it_plays_both_blows_of_a_turn_and_ends_it_in_steps_that_can_be_undone():
    fight = Fight.new(red("Ash", hp=90), red("Bo", hp=90), first="a", seed=1)
    before = fight.show().fighters
    assert done(auto(fight, tactics="strike")) == [("Ash", "strike"), ("Ash", "strike"), ("Ash", "next")]
    assert fight.show().turn == "Bo"
    for _ in range(3):
        fight.undo()
    assert (fight.show().turn, fight.show().fighters) == ("Ash", before)


def test_until_player_plays_every_mook_and_stops_at_a_players_turn():
    fight = Fight.new(BRAWL, first="gang", seed=1)
    steps = auto(fight, until_player=True)
    assert {step.actor for step in steps} == {f"Bob {number}" for number in (1, 2, 3, 4)}
    assert fight.show().turn in ("Ann", "Cy")


def test_until_player_never_plays_a_players_turn():
    fight = Fight.new(BRAWL, first="crew", seed=1)
    with pytest.raises(IllegalAction, match="a player's turn"):
        auto(fight, until_player=True)
    assert fight.show().steps == 0


@pytest.mark.parametrize(
    ("targets", "struck"), [("spread", ["Ann", "Ann", "Cy", "Cy"]), ("focus", ["Cy"] * 4)]
)
def test_mooks_spread_out_or_gang_up_on_the_weakest(targets, struck):
    steps = auto(Fight.new(BRAWL, first="gang", seed=1), until_player=True, targets=targets)
    assert sorted(step.target for step in steps if step.target) == struck


def test_the_encounters_orders_hold_and_a_mook_who_loses_heart_leaves():
    shaken = brawler("Bob", 3, 9) | {"state": {"hp": 2}}
    orders = {"morale": {"gang": "wounded"}, "tactics": {"Dot": "strike"}}
    fight = Fight.new(
        sides(crew=[brawler("Ann", 0, 50)], gang=[shaken, brawler("Dot", 9)]) | orders, first="gang", seed=1
    )
    steps = auto(fight, until_player=True)
    assert "Bob" not in fight.show().fighters
    assert ("Dot", "strike") in done(steps)


def test_it_stops_when_a_side_has_won_and_then_has_nobody_to_fight():
    fight = Fight.new(sides(crew=[brawler("Ann")], gang=[many(brawler("Bob", 9), 3)]), first="gang", seed=1)
    assert [step.kind for step in auto(fight, until_player=True)] == ["do", "next"]
    with pytest.raises(IllegalAction, match="nobody is left"):
        auto(fight)


def test_best_finishes_with_the_surer_blow_where_the_heavier_would_do_more_on_average():
    fight = Fight.new(brawler("Ann", 1, 3), brawler("Bob", 1, 3) | {"state": {"hp": 1}}, first="a", seed=1)
    assert done(auto(fight, tactics="best"))[0] == ("Ann", "strike")


def test_it_refuses_a_fight_that_has_moved_on():
    fight = Fight.new(BRAWL, first="gang", seed=1)
    seen = fight.revision
    fight.next()
    with pytest.raises(StaleFight):
        auto(fight, expect=seen)


def test_by_default_a_mook_frees_an_ally_from_a_hold():
    held, holder = red("Cy", state={"held_by": "Bo"}), red("Bo", None, state={"holding": "Cy"})
    encounter = sides(gang=[red("Ash", None, skills={"brawling": 10}), held], crew=[red("Di", hp=1), holder])
    step = auto(Fight.new(encounter, first="Ash", seed=1), tactics={"Cy": "strike", "crew": "strike"})[0]
    assert (step.do, step.target) == ("escape target=Bo", "Bo")


@pytest.mark.parametrize("foes", [1, 2])
@pytest.mark.parametrize(("fighter", "points"), [(red, "luck"), (ep, "moxie")])
def test_a_players_points_are_never_spent_and_a_mooks_show_in_the_step(fighter, points, foes):
    health = {"hp": 8} if fighter is red else {"durability": 10}
    ann, bo = (fighter(name, **health, **{points: 2}) for name in ("Ann", "Bo"))
    fight = Fight.new(sides(crew=[ann], gang=[many(bo, foes)]), first="gang", seed=2)
    left = dict.fromkeys(fight.show().fighters, 2)
    while not fight.show().winner:
        for step in auto(fight):
            now = left | {name: after.get(points, 2) for name, after in step.after.items()}
            assert now == left or points in step.verdict.lower()
            left = now
    assert left.pop("Ann") == 2
    assert min(left.values()) < 2


def test_a_seeded_fight_repeats_whether_or_not_its_tactics_were_kept():
    def played():
        fight = Fight.new(BRAWL, first="gang", seed=3)
        return [step.verdict for _ in range(12) for step in auto(fight, targets="random")]

    assert played() == played()


def test_mooks_leave_a_player_who_is_down_for_one_who_is_not_and_fight_on_when_down_themselves():
    crew, gang = [red("Ann", state={"hp": 0}), red("Cy", hp=90)], [red("Bo", state={"hp": 0}), red("Di")]
    fight = Fight.new(sides(crew=crew, gang=gang), first="gang", seed=5)
    steps = auto(fight, until_player=True, tactics="strike", targets="focus")
    assert {(step.actor, step.target) for step in steps if step.target} == {("Bo", "Cy"), ("Di", "Cy")}


@pytest.mark.parametrize("tactic", ["greedy", "smart"])
def test_mooks_with_only_blades_close_in_from_afar(tactic):
    fight = Fight.new(sides(crew=[red("Ann")], gang=[many(red("Bo"), 2)]), first="gang", distance=30, seed=1)
    steps = auto(fight, until_player=True, tactics=tactic)
    assert {actor for actor, verb in done(steps) if verb == "close"} == {"Bo 1", "Bo 2"}
