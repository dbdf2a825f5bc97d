"""Cover, on a line and without one. A shooter's base is 10, and MOVE 6 is 12 m."""

import pytest

import passado
from passado import HouseRules, house_rule, odds
from passado.core.driver import IN_FIGHT
from support.brawl import Brawl
from support.red import HIT, act, armed, at, refused, shooter, target

AT_TABLE = IN_FIGHT._replace(at_table=True)
WALL = {"cover": 20}


def is_hidden(fight, name, from_whom):
    menu = fight.menu(from_whom, name)
    refusal = menu.refusal(menu.offered()[0])
    return bool(refusal and refusal.rule == "red.cover")


@pytest.mark.rule("red.cover", "red.cover-place")
@pytest.mark.parametrize("do", ["shoot", "shoot distance=3", "autofire", "hurl brick damage=1d6"])
def test_someone_behind_cover_cannot_be_shot_until_the_shooter_is_within_2_metres(do):
    with refused("red.cover"):
        odds(shooter(), target(state=WALL), do)
    near = f"{do.removesuffix(' distance=3')} distance=2"
    assert odds(shooter(), target(state=WALL), near).damage == odds(shooter(), target(), near).damage


@pytest.mark.rule("red.cover")
def test_cover_stops_no_blow_and_no_shot_in_a_hold():
    assert act(armed(), target(state=WALL), "strike blows=1", [*HIT, 1, 1, 1]).damage == 3
    assert act(shooter("smg"), target(state=WALL), "shoot", [9, 1, 1], hold="a").damage == 2


@pytest.mark.rule("red.cover")
def test_a_shot_at_cover_beats_the_dv_at_no_penalty_and_what_is_left_over_is_lost():
    pistol, behind = shooter("heavy_pistol"), target(ref=8, state=WALL)
    assert act(pistol, behind, "shoot aim=cover", [3, 4, 6, 6, 1]).after["b"]["cover"] == 7
    broken = act(pistol, target(state={"cover": 4}), "shoot aim=cover", [4, 5, 5, 5])
    assert (broken.effects, broken.damage, "cover" in broken.after["b"]) == (("cover destroyed",), 0, False)
    assert act(shooter(), behind, "autofire aim=cover distance=25", [9, 3, 4]).after["b"]["cover"] == 20 - 14
    assert act(armed(), behind, "strike aim=cover", [1] * 6).after["b"]["cover"] == 14
    with refused("red.cover"):
        odds(pistol, target(), "shoot aim=cover")


@pytest.mark.rule("red.cover")
@pytest.mark.parametrize(("made_of", "hp"), [("thick steel", 50), ("Thin Wood", 5), ("thick concrete", 25)])
def test_cover_may_be_given_by_what_it_is_made_of(made_of, hp):
    assert passado.show(target(state={"cover": made_of})).to_json()["state"]["cover"] == hp


@pytest.mark.rule("red.lean-out")
@pytest.mark.parametrize("placed", [True, False])
def test_an_attack_from_cover_takes_2_metres_and_exposes_for_that_turn(placed):
    ann, bob = shooter("heavy_pistol", state=WALL), shooter(name="Bob")
    fight = Brawl(at(0, ann), at(6, bob)) if placed else Brawl(ann, bob)
    assert is_hidden(fight, "Ann", "Bob")
    fight.do("shoot", "Bob", [2])
    fight.do("shoot", "Bob", [2])
    state = fight.state("Ann")
    assert (state if placed else state["turn"])["moved"] == 2
    assert not is_hidden(fight, "Ann", "Bob")
    fight.next()
    assert is_hidden(fight, "Ann", "Bob")


@pytest.mark.rule("red.lean-out", "red.cover-place")
@pytest.mark.parametrize(("metres", "hidden"), [(10, True), (11, False)])
def test_whoever_cannot_move_back_stays_exposed_until_their_next_turn(metres, hidden):
    fight = Brawl(at(0, shooter(state=WALL | {"cover_at": -metres})), at(20, shooter(name="Bob")))
    assert not is_hidden(fight, "Ann", "Bob")
    fight.do("take-cover", "Ann")
    assert fight.state("Ann")["place"] == -metres
    fight.do("shoot", "Bob", [2])
    fight.next()
    assert is_hidden(fight, "Ann", "Bob") == hidden
    fight.next()
    assert is_hidden(fight, "Ann", "Bob")


@pytest.mark.rule("red.lean-out")
def test_stepping_out_is_for_a_held_shot_and_ducking_back_is_paid_for():
    fight = Brawl(shooter(state=WALL), shooter(name="Bob"))
    fight.do("step-out", "Ann")
    assert not is_hidden(fight, "Ann", "Bob")
    fight.do("take-cover", "Ann")
    assert (is_hidden(fight, "Ann", "Bob"), fight.state("Ann")["turn"]) == (True, {"moved": 2})


@pytest.mark.rule("red.cover-place")
def test_cover_beyond_one_move_takes_a_run():
    fight = Brawl(at(0, target(state=WALL | {"cover_at": 13})), at(40, shooter()))
    with refused("red.move"):
        fight.do("take-cover", "Bob")
    fight.do("take-cover pace=run", "Bob")
    assert (is_hidden(fight, "Bob", "Ann"), fight.state("Bob")["turn"]["acted"]) == (True, True)


@pytest.mark.rule("red.cover-place")
def test_whoever_moves_off_leaves_their_cover_and_only_the_table_finds_more():
    fight = Brawl(at(0, target(state=WALL)), at(40, shooter()))
    fight.do("close metres=3", "Ann")
    assert "cover" not in fight.state("Bob")
    with refused("red.cover-place"):
        fight.do("take-cover", "Bob")
    fight.do("take-cover hp=thin stone", "Bob", scene=AT_TABLE)
    assert [fight.state("Bob")[key] for key in ("cover", "place", "moved")] == [20, 3, 5]


def test_a_house_rule_for_damage_reaches_a_shot_at_cover_and_sixes_do_no_more_to_it():
    @house_rule("red", "roll_damage")
    def one_more(usual, dice, rules, damage):
        total, critical = usual(dice, rules, damage)
        return total + 1, critical

    rules = HouseRules({}, (one_more,))
    shot = act(shooter("smg"), target(state=WALL), "shoot aim=cover", [9, 6, 6], rules=rules)
    assert shot.after["b"]["cover"] == 20 - 13
    assert not any("Critical" in event.text for event in shot.events)
