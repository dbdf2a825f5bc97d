"""Duels, simulations and fights that start at a distance."""

import json

import pytest

import passado
from passado import BadInput, Fight
from support import red, veil

SURE = {"dex": 20, "ref": 7, "hp": 1}
"""Any blow lands on anyone who cannot dodge it, and any hit drops them."""
BLADE = red.armed(**SURE, skills={"melee_weapon": 30})
GUN = red.fighter("Gil", dex=0, hp=1, weapons=[red.weapon("very_heavy_pistol", "pistol")], ref=6, move=6)
PLAIN = {"injuries": "off", "ammunition": False}


def misses(dv, base=6):
    """The chance that base + d10, with its extra die, is no more than the DV."""
    rolls = [(face, 0.1) for face in range(2, 10)]
    rolls += [(total, 0.01) for extra in range(1, 11) for total in (10 + extra, 1 - extra)]
    return sum(chance for roll, chance in rolls if base + roll <= dv)


@pytest.mark.parametrize("method", ["exact", "search"])
@pytest.mark.parametrize(("metres", "shots"), [(14, []), (26, [13])])
def test_the_blade_gets_there_unless_a_shot_hits_first(method, metres, shots):
    """From 14 m a Move Action is enough. From 26 m a run ends in reach, and leaves one shot at DV 13."""
    rooted = GUN.changed({"move": 0})
    duel = passado.duel(
        BLADE, rooted, distance=metres, first="a", only="strike,shoot", method=method, rules=PLAIN, effort=0.3
    )
    # Stopping at 14 m instead leaves one shot at DV 20, and then a Move Action is enough.
    assert duel.win["a"] == pytest.approx(misses(20) if shots else 1, abs=duel.margin + 1e-6)
    assert duel.options[0].do == "close"


def test_a_fixed_tactic_runs_in_and_takes_the_shot_at_close_range():
    rooted, orders = GUN.changed({"move": 0}), {"a": "strike", "b": "shooter"}
    terms = {"distance": 26, "first": "a", "tactics": orders, "rules": PLAIN}
    assert passado.duel(BLADE, rooted, method="exact", **terms).win["a"] == pytest.approx(misses(13))
    played = passado.simulate(BLADE, rooted, fights=3000, seed=1, workers=1, **terms)
    assert played.win["a"] == pytest.approx(misses(13), abs=1.5 * played.margin)


def test_each_retreat_buys_the_faster_gunner_another_shot_and_then_there_are_no_more():
    slow = BLADE.changed({"move": 3})

    def blade_wins(retreats):
        rules = PLAIN | {"retreats": retreats}
        duel = passado.duel(
            slow, GUN, distance=8, first="b", only="strike,shoot", method="exact", rules=rules
        )
        assert duel.win["draw"] == pytest.approx(0)
        return duel.win["a"]

    assert blade_wins(0) == pytest.approx(misses(13))  # the gunner closes to 6 m for the one shot
    assert blade_wins(0) > blade_wins(1) > blade_wins(2) > 0


def test_equals_do_not_wait_for_each_other_for_ever():
    duel = passado.duel(BLADE, BLADE, distance=40, only="strike", method="exact", rules=PLAIN)
    assert duel.win == pytest.approx({"a": 0.5, "b": 0.5, "draw": 0})


def test_those_who_can_neither_move_nor_shoot_draw():
    stuck = BLADE.changed({"move": 0})
    played = passado.simulate(stuck, stuck, distance=30, tactics="greedy", fights=20, seed=1, workers=1)
    assert played.win["draw"] == 1


@pytest.mark.parametrize("tactic", ["greedy", "strike"])
@pytest.mark.parametrize("name", ["red:bouncer", "veil:duelist", "ep:duelist"])
def test_every_tactic_closes_from_far_off(name, tactic):
    played = passado.simulate(name, name, distance=70, tactics=tactic, fights=30, seed=1, workers=1)
    assert played.win["draw"] < 0.1
    assert "close" in json.dumps(played.replay(1).to_json())


def test_a_shooter_keeps_their_place_and_a_swordsman_closes_before_drawing_a_gun(tmp_path):
    both = [red.weapon("heavy_pistol", "pistol"), red.weapon("medium", "sword", held=True)]
    for tactic, place in ("shooter", 0), ("strike", 8):
        fight = Fight.new(
            red.fighter(weapons=both), red.target(hp=200), distance=10, first="a", home=tmp_path
        )
        fight.auto(tactics=tactic, seed=1)
        assert fight.show().fighters["Ann"]["place"] == place


def test_an_encounter_gives_the_distance_and_a_fighter_may_have_their_own_place():
    sniper = {"fighter": "red:gunner", "set": {"state.place": 45}}
    encounter = passado.load_encounter(
        {"distance": "20 m", "sides": {"a": ["red:solo"], "b": ["red:ganger", sniper]}}
    )
    assert [fighter.place for fighter in encounter.fighters] == [0, 20, 45]
    assert [fighter.place for fighter in encounter.at(8).fighters] == [0, 8, 8]


@pytest.mark.parametrize("distance", [-1, 201, 2.5, "far", True])
def test_a_distance_is_whole_metres(distance):
    with pytest.raises(BadInput, match="distance: give whole metres"):
        passado.simulate("red:solo", "red:ganger", distance=distance)


def test_a_hold_cannot_span_the_distance():
    with pytest.raises(BadInput, match="10 m away"):
        passado.duel("red:bouncer", "red:ganger", hold="a", distance=10)


@pytest.mark.parametrize("ask", [passado.duel, passado.simulate, passado.improve, Fight.new])
def test_a_game_with_no_movement_says_so(ask):
    with pytest.raises(BadInput, match="has no rules for movement"):
        ask("tavern:cook", "tavern:sailor", distance=10)


def test_a_fight_shows_places_and_keeps_them_through_undo_and_for_those_who_join(tmp_path):
    fight = Fight.new(veil.ada(), veil.bo(), distance=20, first="a", home=tmp_path)
    assert fight.do("close").verdict == "Ada closes on Bo: 12 m apart."
    assert [seat.conditions[0] for seat in fight.show().order] == ["at 8 m", "at 20 m"]
    fight.undo()
    fight.add(veil.fighter("Cy"), side="b")
    assert {name: state["place"] for name, state in fight.show().fighters.items()} == {
        "Ada": 0,
        "Bo": 20,
        "Cy": 20,
    }


def test_advice_can_be_pasted_into_the_fight(tmp_path):
    fight = Fight.new(BLADE, GUN, distance=14, first="a", rules=PLAIN, home=tmp_path)
    fight.do(fight.advise(only="strike,shoot").options[0].do)
    assert fight.show().fighters["Ann"]["place"] == 12


def test_advice_among_many_weighs_closing(tmp_path):
    sides = {"crew": [BLADE], "gang": [GUN, GUN]}
    fight = Fight.new({"sides": sides}, distance=14, first="crew", rules=PLAIN, home=tmp_path)
    assert fight.advise().options[0].do == "close"


def test_smart_gunners_in_a_group_give_ground_to_slower_blades():
    sides = {"guns": [GUN.changed({"ref": 4})] * 2, "blades": [BLADE.changed({"move": 3})] * 2}
    encounter, terms = (
        {"sides": sides, "distance": 12},
        {"fights": 300, "seed": 1, "workers": 1, "rules": PLAIN, "only": "shoot,strike"},
    )
    smart, greedy = (passado.simulate(encounter, tactics=name, **terms) for name in ("smart", "greedy"))
    assert "gives ground" in smart.fighters["Gil 1"].habit
    assert smart.win["guns"] > greedy.win["guns"]
