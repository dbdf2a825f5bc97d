"""What fighters choose to do, to whom, and when they give up."""

import pytest

from passado import BadInput, IllegalAction, load, simulate
from support.simulating import agrees, brawler, many, red, sides

DUMMY = red("Dummy", None, dex=2, body=2, hp=100, skills={"brawling": 0})


def moves(a, b, fight=1, **terms):
    """What the first fighter does, in order."""
    replay = simulate(a, b, fights=fight, seed=1, **{"first": "a", "tactics": "greedy"} | terms).replay(fight)
    return [beat.do for beat in replay.beats if beat.do and beat.actor == load(a).name]


def aims(encounter, side, **terms):
    """Whom a side attacks in the first round."""
    result = simulate(encounter, fights=1, seed=1, first=side, tactics="strike", **terms)
    mine = [beat for beat in result.replay().beats if result.fighters[beat.actor].side == side]
    return [beat.target for beat in mine if beat.round == 1 and beat.do]


@pytest.mark.parametrize(("skill", "best"), [(1, "haymaker"), (-1, "strike")])
def test_greedy_takes_the_most_mean_damage(skill, best):
    # With skill 1: 2/3 x 1 against 1/3 x 3. With -1, a haymaker cannot land.
    assert moves(brawler("Ann", skill), brawler("Bob", -3, 50))[0] == best


def test_greedy_counts_both_blows_of_a_turn():
    # 3d6 twice beats 4d6 once.
    weapons = [
        {"name": "maul", "class": "very_heavy", "hands": 1},
        {"name": "blade", "class": "heavy", "hands": 1},
    ]
    assert moves(red("Ash", weapons=weapons), DUMMY)[:2] == ["strike blade"] * 2


def test_greedy_aims_at_a_bare_head_above_heavy_armour():
    tank = DUMMY | {"armor": {"body": 30, "head": 0}}
    assert moves(red("Ash", "medium", body=4, dex=10), tank)[0] == "strike blade aim=head"


def test_greedy_wears_armour_down_rather_than_gamble_on_a_bare_head():
    # A punch at the head does a little more on average, but each cut that gets through helps all later ones.
    brick = red("Brick", "medium", body=10, skills={"brawling": 4})
    guard = red("Guard", hp=40, skills={"evasion": 5}, armor={"body": 11, "head": 0})
    assert moves(brick, guard)[:2] == ["strike blade"] * 2


def test_greedy_uses_a_special_move_where_it_does_most():
    # No blow gets through SP 30, but Broken Ribs cost 5 HP whatever the armour.
    karateka = red("Ash", None, will=8, body=4, skills={"karate": 6})
    assert moves(karateka, DUMMY | {"armor": {"body": 30, "head": 30}})[0] == "bone-breaking-strike"


def test_greedy_grapples_when_no_blow_can_hurt():
    played = moves(red("Ash", "light", body=4), DUMMY | {"armor": {"body": 30, "head": 30}})
    assert (played[0].split()[0], played[-1]) == ("grab", "choke")


def test_greedy_picks_up_a_weapon_that_is_worth_the_turn():
    disarmed = red("Ash", body=3, state={"in_hand": [], "dropped": ["blade"]})
    assert moves(disarmed, DUMMY)[:2] == ["pick-up blade", "strike blade"]


def test_greedy_leaves_a_weapon_that_is_no_better_than_fists():
    disarmed = red("Ash", "light", body=8, state={"in_hand": [], "dropped": ["blade"]})
    assert moves(disarmed, DUMMY)[0] == "punch"


def test_greedy_gets_up_when_it_costs_nothing():
    floored = load("ep:duelist").changed({"state.prone": True})
    assert "get-up" in moves(floored, "ep:guard")[:2]


def test_greedy_escapes_from_a_strangler_whom_it_can_outwrestle():
    strangler = red("Bo", None, body=12, hp=100, armor={"body": 18}, skills={"brawling": 0})
    assert moves(red("Ash", hp=60, skills={"brawling": 10}), strangler, hold="b")[0] == "escape"


def test_greedy_does_not_spend_a_turn_in_red_on_getting_up_where_nobody_moves():
    assert moves(red("Ash", state={"prone": True}), DUMMY)[0] == "strike blade"


def test_greedy_gives_no_first_aid_in_a_fight_to_the_death():
    assert "stabilize" not in moves(red("Ash"), DUMMY | {"hp": 10, "body": 10}, until="dead")


def test_a_grappler_grabs_and_chokes():
    assert set(moves(red("Ash"), DUMMY, tactics={"a": "grappler"})) == {"grab", "choke"}


def test_only_narrows_the_verbs_of_every_tactic():
    assert set(moves(red("Ash"), DUMMY, only="punch")) <= {"punch", "punch aim=head"}


def test_the_defender_takes_the_defence_that_lets_through_least():
    clumsy = load("veil:duelist").changed({"melee": 5, "dodge": 90})
    replay = simulate("veil:lancer", clumsy, tactics="greedy", fights=1, seed=1, first="a").replay()
    assert replay.beats[0].defend == "dodge"


def test_a_python_tactic_sees_both_fighters_and_its_phrase_is_played():
    turns = []

    def wild_when_ahead(turn):
        turns.append(turn)
        return "haymaker" if turn.me.hp > turn.foe.hp else "strike"

    played = moves(brawler("Ann", 9, 4), brawler("Bob", -3, 5), tactics={"Ann": wild_when_ahead})
    assert played == ["strike", "strike", "haymaker"]
    first = turns[0]
    assert (first.round, first.options, first.foe.name, first.foe.max_hp) == (
        1,
        ("strike", "haymaker"),
        "Bob",
        5,
    )
    assert first.me.state["hp"] == 4


def test_a_python_tactic_may_pass_or_leave_the_choice_to_greedy():
    waiting = {"a": lambda turn: "pass" if turn.round < 3 else None}
    result = simulate(brawler("Ann", 9), brawler("Bob", -3, 3), tactics=waiting, fights=5)
    assert result.lengths == {3: 1}


@pytest.mark.parametrize(
    ("said", "error", "words"),
    [
        ("strik", BadInput, 'did you mean "strike"'),
        (3, BadInput, "a phrase or None"),
        ("choke", IllegalAction, "choke"),
    ],
)
def test_a_python_tactics_mistake_names_the_fighter(said, error, words):
    with pytest.raises(error, match=f"for Ash.*{words}"):
        simulate(red("Ash"), DUMMY, tactics={"a": lambda turn: said}, fights=1)


def test_an_order_for_a_fighter_comes_before_one_for_the_side_and_the_encounters_own():
    encounter = sides(crew=[red("Ash")], gang=[many(red("Thug"), 2)]) | {
        "tactics": {"crew": "strike", "Thug": "strike"}
    }
    result = simulate(encounter, tactics={"thug 2": "greedy", "gang": "grappler"}, fights=1)
    assert [f.tactics for f in result.fighters.values()] == ["strike", "grappler", "greedy"]


CROWD = sides(a=[many(brawler("Ann", 3, 9), 6)], b=[many(brawler("Bob", 3, 9), 3)])


def test_focus_puts_a_whole_side_on_one_foe():
    assert len(set(aims(CROWD, "a", targets="focus"))) == 1


def test_spread_shares_the_foes_out_evenly():
    assert sorted(aims(CROWD, "a", targets="spread")) == sorted(["Bob 1", "Bob 2", "Bob 3"] * 2)


@pytest.mark.parametrize("targets", ["focus", "spread", "random"])
def test_no_way_of_targeting_picks_on_whoever_is_listed_first(targets):
    # Ann fells one of the three, and then one of the others fells her.
    encounter = sides(a=[brawler("Ann", 3)], b=[many(brawler("Bob", 3), 3)])
    result = simulate(encounter, targets=targets, first="a", fights=1_500, seed=1)
    assert all(agrees(result.fighters[f"Bob {number}"].down, 1 / 3) for number in (1, 2, 3))


def test_random_targets_are_drawn_afresh_each_turn():
    encounter = sides(a=[brawler("Ann", 3, 99)], b=[many(brawler("Bob", -3, 30), 2)])
    beats = simulate(encounter, targets="random", tactics="strike", fights=1, seed=1).replay().beats
    assert {beat.target for beat in beats if beat.actor == "Ann" and beat.round < 20} == {"Bob 1", "Bob 2"}


@pytest.mark.parametrize(("morale", "left"), [("wounded", 4), ("30%", 2), (0.75, 7), (1, 9)])
def test_a_fighter_quits_on_their_turn_once_below_their_share_of_hp(morale, left):
    result = simulate(
        brawler("Ann", 3), brawler("Bob", -3, 10), tactics="strike", morale={"b": morale}, fights=20
    )
    bob = result.fighters["Bob"]
    assert (bob.quit.value, bob.down.value, bob.hp_left.value, result.win["a"]) == (1, 0, left, 1)


def test_a_holder_who_quits_lets_go():
    shaken = red("Ash", state={"hp": 5})
    replay = simulate(shaken, red("Bo"), hold="a", morale="wounded", first="a", fights=1).replay()
    assert [beat.verdict for beat in replay.beats] == ["Ash quits the fight."]
    assert not replay.after["Bo"].get("held_by")
