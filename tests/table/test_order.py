"""Initiative at the table: points spent on it, ties, ambushes, and an order that changes in mid-round."""

import pytest

import passado
from passado import BadInput, Fight, IllegalAction, Paused, Room
from support.cli import run
from support.table import ep, fight_of, red, state, turns, veil


def order(fight):
    return [(seat.name, seat.initiative) for seat in fight.show().order]


@pytest.mark.rule("red.luck")
def test_luck_is_added_to_initiative_and_is_gone():
    fight = fight_of(
        [red("Ada", ref=5, luck=4)], [red("Bo", ref=5)], first="roll", spend={"ada": 3}, dice=[4, 6]
    )
    assert (order(fight), state(fight, "Ada")["luck"]) == ([("Ada", 12), ("Bo", 11)], 1)


@pytest.mark.parametrize(
    ("fighter", "options", "problem"),
    [
        (red, {"spend": {"Ada": 1}}, "has 0 LUCK"),
        (veil, {"spend": {"Ada": 1}}, "no points to add"),
        (red, {"ambush": "crew"}, "no test for surprise"),
        (red, {"spend": {"Ada": 0}, "first": "crew"}, "does not roll"),
    ],
)
def test_what_the_game_or_the_fighter_lacks_is_refused(fighter, options, problem):
    with pytest.raises((BadInput, IllegalAction), match=problem):
        fight_of([fighter("Ada")], [fighter("Bo")], **{"first": "roll"} | options)


def test_the_command_line_takes_points_for_initiative():
    assert (
        "2 LUCK"
        in run("fight new red:solo red:ganger --set a.luck=5 --spend Solo=2").out
        + run("fight log --working").out
    )


def test_a_seated_player_is_asked_for_luck_and_then_for_their_own_die():
    fight = fight_of([red("Ada", ref=5, luck=2)], [red("Bo", ref=5)], first="roll", begin=False)
    fight.add(red("Cy"))
    fight.remove("Cy")
    assert Fight.restore(fight.export()).show().round == 0
    room = Room()
    room.arrange(fight.uid, pinned=True)
    room.claim(fight.uid, "Ada", [room.invitation()])
    for step, question in (
        (lambda: fight.begin(wait={}), "How much LUCK do you spend on initiative? You have 2."),
        (lambda: fight.answer(choice="2"), "Ada's initiative"),
    ):
        with pytest.raises(Paused) as paused:
            step()
        assert (paused.value.question.who, paused.value.question.text) == ("Ada", question)
    fight.answer([10, 9], by="Ada")
    assert order(fight)[0] == ("Ada", 26)


@pytest.mark.rule("veil.initiative")
def test_a_players_side_wins_a_tie_wherever_it_is_listed():
    sides = {"sides": {"foes": [veil("Bo")], "crew": [veil("Ada")]}, "players": ["crew"]}
    fight = Fight.new(sides, dice=[5, 5])
    fight.add(veil("Eve"), "crew", dice=[5])
    assert [name for name, _ in order(fight)] == ["Ada", "Eve", "Bo"]


def test_a_simulation_gives_the_players_side_its_ties_too():
    # With a one-sided die every initiative is a tie, and whoever goes first has the better of it.
    def crew_wins(players):
        sides = {
            "sides": {"foes": [veil("Bo", health=1)], "crew": [veil("Ada", health=1)]},
            "players": players,
        }
        return passado.simulate(sides, rules={"initiative_die": 2}, fights=4000, seed=1).win["crew"]

    assert crew_wins(["crew"]) > 0.52 > 0.48 > crew_wins(["foes"])


@pytest.mark.rule("ep.moxie")
def test_moxie_spent_in_the_first_of_two_phases_goes_first_in_the_next_turn_only():
    fight = fight_of([ep("Ada", speed=2, moxie=1)], [ep("Bo")])
    fight.do("go-first")
    fight.next()
    fight.next()
    assert fight.show().phase == "Phase 2"
    fight.next(dice=[1, 10])
    assert order(fight) == [("Ada", 107), ("Bo", 16)]
    turns(fight, 2)
    fight.next(dice=[1, 10])
    assert order(fight) == [("Bo", 16), ("Ada", 7)]


@pytest.mark.rule("ep.initiative")
@pytest.mark.parametrize("wounding", ["damage 12", "set wounds=2"])
def test_a_wound_reorders_the_turn_at_once(wounding):
    fight = fight_of(
        [ep("Ada")], [ep("Bo", speed=2, som=40), ep("Cy", speed=2)], first="roll", dice=[9, 6, 5]
    )
    fight.gm(wounding, target="Bo", dice=[1, 1] if "damage" in wounding else [])
    assert order(fight) == [("Ada", 15), ("Cy", 11), ("Bo", 10)]
    assert [name for _, name in turns(fight, 4)] == ["Cy", "Bo", "Cy", "Bo"]


def test_the_fast_readers_say_that_they_keep_a_turn_s_order():
    crowd = {"sides": {"crew": [ep("Ada")], "foes": [ep("Bo"), ep("Cy")]}}
    assert "changing the order" in passado.explain(passado.simulate(crowd, fights=20, seed=1))
    assert passado.simulate(ep("Ada"), ep("Bo"), fights=20, seed=1).left_out == ()


def ambushed(*faces, **options):
    """Infiltration 60 against Perception 50, which is 30 for someone who is not alert."""
    crew = [ep("Ada", perception=50, speed=2), ep("Eve", perception=50)]
    return fight_of(crew, [ep("Bo", infiltration=60)], first="roll", ambush="foes", dice=faces, **options)


@pytest.mark.rule("ep.surprise")
def test_an_ambush_that_nobody_notices_is_a_free_phase_against_no_defence():
    fight = ambushed(20, 31, 19, 5, 4)
    assert (fight.show().turn, fight.choices("Ada")[0].defences) == ("Bo", ("none",))
    fight.next(dice=[9, 5, 2])
    assert (fight.show().round, order(fight)) == (2, [("Ada", 15), ("Eve", 11), ("Bo", 8)])
    assert "surprised" not in state(fight, "Ada")


@pytest.mark.rule("ep.surprise")
def test_whoever_notices_rolls_initiative_at_a_penalty_and_the_rest_lose_the_first_phase():
    fight = ambushed(20, 51, 31, 10, 6, 2, alert=True)
    assert order(fight) == [("Ada", 13), ("Eve", 9), ("Bo", 8)]
    assert [fight.show().turn, *(name for _, name in turns(fight, 1))] == ["Eve", "Bo"]
    assert [fight.choices(name)[0].defences == ("none",) for name in ("Ada", "Eve")] == [True, False]
    assert (turns(fight, 1), fight.show().phase) == ([(1, "Ada")], "Phase 2")
