"""The default tactic, and what a group's figure hangs on."""

import pytest

from passado import duel, explain, load_encounter, simulate
from passado.core.settings import HouseRules
from passado.engine.arena import Arena
from passado.questions.terms import make_scenario
from support import ep
from support.simulating import agrees, brawler, many, overlap, red, sides

TANK = {"armor": {"body": 30, "head": 30}}


def played(result, actor, fights=1):
    beats = (beat for number in range(1, fights + 1) for beat in result.replay(number).beats)
    return [(beat.do, beat.target) for beat in beats if beat.do and beat.actor == actor]


def test_one_against_one_it_is_the_duels_play():
    pair = red("Ash", hp=15), red("Bo", "light", hp=15, body=2, skills={"brawling": 10})
    best, result = duel(*pair), simulate(*pair, fights=3_000, seed=1)
    assert agrees(result.sides["a"].win, best.win["a"], best.margin)
    assert not agrees(simulate(*pair, tactics="greedy", fights=3_000, seed=1).sides["a"].win, best.win["a"])


def test_wrestlers_take_hold_where_their_blades_would_only_scratch():
    wrestler = red("Ash", "medium", body=4, hp=40, armor={"body": 13, "head": 13}, skills={"brawling": 10})
    knight = red("Bo", hp=60, armor={"body": 13, "head": 13}, skills={"brawling": 0})
    encounter, terms = sides(a=[many(wrestler, 2)], b=[many(knight, 2)]), {"fights": 300, "seed": 1}
    smart, greedy = (
        simulate(encounter, tactics={"a": a, "b": "strike"}, **terms) for a in ("smart", "greedy")
    )
    assert smart.fighters["Ash 1"].habit.startswith(("`grab`", "`wrest`", "keeps to the tactic `grappler`"))
    assert smart.win["a"] > greedy.win["a"] + 0.3


def test_luck_is_spent_and_pays():
    encounter = sides(a=[many(red("Ash", hp=8, luck=8), 2)], b=[many(red("Bo", hp=8), 2)])
    result = simulate(encounter, targets="spread", only="strike", fights=2_000, seed=1)
    assert result.win["a"] > 0.5 + 2 * result.margin
    assert result.replay().after["Ash 1"]["luck"] < 8


def test_it_frees_an_ally_who_is_being_choked():
    held, holder = red("Cy", state={"held_by": "Bo"}), red("Bo", None, **TANK, state={"holding": "Cy"})
    encounter = sides(a=[red("Ash", None, skills={"brawling": 10}), held], b=[holder, red("Di", None, hp=1)])
    tactics = {"Ash": "smart", "Cy": "strike", "b": "grappler"}
    result = simulate(encounter, tactics=tactics, first="a", fights=1, seed=1)
    assert played(result, "Ash")[0] == ("escape", "Bo")


def test_a_script_tells_a_held_foe_by_the_hold_and_not_by_all_else_about_them():
    def seen(**state):
        held, holder = red("Cy", state={"held_by": "Ash", **state}), red("Ash", None, state={"holding": "Cy"})
        arena = Arena(make_scenario(load_encounter(sides(a=[holder], b=[held, red("Di")])), HouseRules()))
        view = arena.blows.as_target(arena.model.numbered(1, arena.model.fighters[1])[0], 0)
        return arena.model.views[view].stance

    assert seen().held_by == "Ash"
    assert seen(prone=True) == seen()


def test_a_script_sees_the_rounds_in_a_gun_that_began_the_fight_stowed():
    gun = {"name": "pistol", "gun": True, "damage": "2d10+2", "skill": 50}
    ash = ep.fighter(ep.weapon(), gun, name="Ash")
    blows = Arena(make_scenario(load_encounter(sides(a=[ash], b=[ep.target()])).at(20), HouseRules())).blows
    model, stance = blows.model, blows.model.views[blows.fresh[0]].stance
    (magazine,) = stance.rounds
    empty = stance._replace(in_hand=("standard", "pistol"), rounds=(magazine._replace(left=0),))
    assert stance.in_hand == ("standard",)
    assert model.views[blows.as_actor(model.taking(blows.fresh[0], empty))].stance.rounds == empty.rounds


def test_it_does_not_shoot_a_friend_who_is_a_human_shield():
    gunner = red(
        "Ash",
        ref=8,
        skills={"handgun": 8, "brawling": 0},
        weapons=[{"name": "pistol", "class": "very_heavy_pistol"}],
    )
    shield = red("Cy", None, state={"held_by": "Bo"})

    def first_move(shielded):
        state = {"holding": "Cy", "human_shield": shielded}
        holder = red("Bo", None, armor={"head": 11}, skills={"brawling": 10}, state=state)
        tactics, encounter = {"Cy": "strike", "b": "strike"}, sides(a=[gunner, shield], b=[holder])
        return played(simulate(encounter, tactics=tactics, first="a", fights=1, seed=1), "Ash")[0][0]

    assert first_move(shielded=False) == "shoot pistol"
    assert first_move(shielded=True) != "shoot pistol"


CROWD = sides(crew=[many(brawler("Ann", 1, 6), 3)], gang=[many(brawler("Bob", 1, 2), 6)]) | {
    "players": ["crew"]
}


def test_beside_its_figure_it_gives_those_for_plain_foes_and_for_foes_who_gang_up():
    result = simulate(CROWD, seed=1, margin=0.02)
    plainly, fiercely = result.hangs_on
    crew = {"targets": {"crew": result.fighters["Ann 1"].targets}, "seed": 2, "fights": 2_000}
    assert overlap(
        plainly.any_down, simulate(CROWD, tactics={"gang": "strike"}, **crew).sides["crew"].any_down
    )
    crew["targets"]["gang"] = "focus"
    assert overlap(fiercely.any_down, simulate(CROWD, **crew).sides["crew"].any_down)
    assert plainly.any_down.value < result.sides["crew"].any_down.value < fiercely.any_down.value
    assert "best, ganging up" in explain(result)
    assert "no better by ganging up" not in explain(result)


def test_against_one_player_it_says_that_ganging_up_changes_nothing_and_leads_with_the_player():
    alone = sides(crew=[brawler("Ann", 1, 2)], gang=[many(brawler("Bob", 1, 6), 3)]) | {"players": ["crew"]}
    result = simulate(alone, seed=1, margin=0.05)
    assert result.win["gang"] > 0.5
    assert explain(result).startswith("Ann wins")
    assert "They can do no better by ganging up." in explain(result)


@pytest.mark.parametrize("asked", [{"tactics": "smart", "margin": 0.1}, {"fights": 50}])
def test_given_tactics_or_a_number_of_fights_it_plays_only_that(asked):
    assert simulate(CROWD, **asked).hangs_on == ()
