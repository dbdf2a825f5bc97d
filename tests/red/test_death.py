import pytest

from passado import Fight
from support.brawl import Brawl
from support.red import MISS, act, armed, blow, fighter, refused, target, totals


def dying(name="Ann", penalty=0, **fields):
    return fighter(name, state={"hp": 0, "death_penalty": penalty}, **fields)


@pytest.mark.rule("red.death-save")
def test_a_death_save_is_a_plain_d10():
    assert totals(Brawl(dying(penalty=2), target(), dice=[1]), "Death Save") == [3]


@pytest.mark.rule("red.death-save")
@pytest.mark.parametrize(
    ("body", "penalty", "face", "dead"),
    [
        (6, 0, 5, False),
        (6, 0, 6, True),
        (6, 2, 3, False),
        (6, 2, 4, True),
        (14, 0, 9, False),
        (14, 0, 10, True),
    ],
)
def test_a_save_must_be_under_body_and_not_a_ten(body, penalty, face, dead):
    fight = Brawl(dying(body=body, penalty=penalty), target(), dice=[face])
    assert fight.state("Ann").get("dead", False) is dead
    assert fight.acting == ("Bob" if dead else "Ann")


@pytest.mark.rule("red.death-save", "red.mortally-wounded")
def test_the_mortally_wounded_fight_on_and_each_save_is_harder():
    fight = Brawl(dying(), target(), dice=[4])
    fight.do("punch", "Bob", MISS)
    for total in 5, 6:
        fight.next(), fight.next([4])
        assert totals(fight, "Death Save") == [total]
    assert fight.game.conditions(fight.views["Ann"], fight.bodies["Ann"]) == ["dead"]


@pytest.mark.rule("red.mortally-wounded")
@pytest.mark.parametrize(("move", "metres"), [(8, 4), (6, 2)])
def test_the_mortally_wounded_lose_six_move(move, metres):
    fight = Brawl(dying(move=move), target(), dice=[1])
    fight.do("move", "Ann")
    assert fight.state("Ann")["turn"]["moved"] == metres


@pytest.mark.rule("red.mortal-hit")
@pytest.mark.parametrize("faces", [[2, 1], [6, 6]])
def test_damage_to_the_mortally_wounded_is_one_injury_and_a_worse_save(faces):
    after = blow(armed("medium"), dying("Bob", armor={"body": 4}), [*faces, 4, 5]).after["b"]
    assert (after["injuries"], after["death_penalty"]) == (["Torn Muscle"], 1)


@pytest.mark.rule("red.mortal-hit")
def test_a_stopped_blow_a_choke_and_a_throw_do_not_count():
    foe = dying("Bob", armor={"body": 4})
    for result in (
        blow(armed("medium"), foe, [1, 1]),
        *(act(fighter(), foe, do, hold="a") for do in ("choke", "throw")),
    ):
        assert (result.after["b"]["injuries"], result.after["b"].get("death_penalty")) == ([], None)


@pytest.mark.rule("red.stabilize")
@pytest.mark.parametrize(("hp", "dv"), [(39, 10), (19, 13), (0, 15)])
def test_stabilizing_must_beat_the_dv_of_the_wound(hp, dv):
    medic, patient = fighter(tech=4, skills={"first_aid": 1, "paramedic": 3}), target(state={"hp": hp})
    assert not act(medic, patient, "stabilize", [dv - 7]).hit
    result = act(medic, patient, "stabilize", [dv - 6])
    assert (result.hit, result.after["b"]["hp"]) == (True, hp or 1)


@pytest.mark.rule("red.stabilize")
def test_the_stabilized_make_no_more_saves_and_wake_after_a_minute():
    fight = Brawl(fighter(tech=8), dying("Bob", penalty=3))
    fight.do("stabilize", "Bob", [8])
    assert "death_penalty" not in fight.state("Bob")
    assert [fight.next() for _ in range(20)] == ["Ann"] * 19 + ["Bob"]
    assert fight.state("Bob")["prone"]


@pytest.mark.rule("red.stabilize")
def test_the_dead_cannot_be_stabilized():
    with refused("red.stabilize"):
        act(fighter(), target(state={"hp": 0, "dead": True}), "stabilize")


def test_healing_stops_at_the_maximum_and_ends_the_saves():
    fight = Brawl(fighter(), dying("Bob", penalty=3))
    fight.take_body("Bob", fight.game.heal(fight.views["Bob"].sheet, fight.bodies["Bob"], 99))
    assert (fight.state("Bob")["hp"], fight.state("Bob").get("death_penalty")) == (40, None)
    assert fight.next() == "Bob"


@pytest.mark.rule("red.knockout")
@pytest.mark.parametrize(("do", "hp", "dice"), [("choke", 5, []), ("stabilize target=Bob", 0, [9])])
def test_the_choked_out_and_the_stabilized_are_awake_for_the_next_fight(do, hp, dice):
    fight = Fight.new(fighter(tech=9), target(state={"hp": hp}), first="a", hold="a")
    fight.do(do, dice=dice)
    assert fight.show().fighters["Bob"]["unconscious"]
    (bob,) = fight.survivors()["b"]
    state = bob.to_dict()["state"]
    assert (state["hp"], state["unconscious"]) == (1, False)


@pytest.mark.rule("red.stabilize")
def test_wounds_and_luck_reach_first_aid():
    medic = fighter(tech=5, luck=3, skills={"first_aid": 2, "paramedic": 4}, state={"hp": 10})
    assert totals(act(medic, dying("Bob"), "stabilize luck=3", [2]), "Stabilizing") == [5 + 4 - 2 + 3 + 2]
