from fractions import Fraction

import pytest

import passado
from passado.core.driver import Melee
from passado.core.enumerator import Enumerator
from passado.core.fighter import distinct_names
from passado.core.registry import make_game
from support.brawl import Brawl, scripted


def brawler(name, hp=5):
    return {"game": "tavern", "name": name, "hp": hp}


def melee(*names):
    game = make_game("tavern")
    return Melee(game, [passado.load(brawler(name)).enlist(game) for name in names])


def test_only_those_tied_for_initiative_roll_again_until_they_differ():
    fight = melee("Ann", "Bo", "Cy")
    assert fight.next_turn(scripted([4, 9, 4, 2, 2, 1, 10])) == "Bo"
    assert fight.clock.order == ("Bo", "Cy", "Ann")
    assert fight.initiative == {"Ann": 4, "Bo": 9, "Cy": 4}


def test_equals_go_first_half_the_time():
    first = Enumerator().chances(lambda dice: melee("Ann", "Bo").next_turn(dice)).fractions()
    assert first == {"Ann": Fraction(1, 2), "Bo": Fraction(1, 2)}


@pytest.mark.rule("table.turns")
def test_the_order_repeats_each_round_and_skips_whoever_is_out():
    brawl = Brawl(brawler("Ann"), brawler("Bo", hp=1), brawler("Cy"))
    brawl.do("strike", "Bo", [6])
    assert [(brawl.next(), brawl.round) for _ in range(3)] == [("Cy", 1), ("Ann", 2), ("Cy", 2)]


@pytest.mark.rule("table.turns")
def test_a_fighter_who_is_out_cannot_act():
    with pytest.raises(passado.IllegalAction, match=r"out of the fight \[table.turns\]"):
        passado.roll(brawler("Ann") | {"state": {"hp": 0}}, brawler("Bo"))


def test_the_clock_stops_when_everyone_is_out():
    out = {"state": {"hp": 0}}
    assert Brawl(brawler("Ann") | out, brawler("Bo") | out).acting is None


@pytest.mark.parametrize(
    ("names", "taken", "distinct"),
    [
        (["Ann", "Mook", "mook"], [], ["Ann", "Mook 1", "mook 2"]),
        (["Mook", "Mook", "Mook 1"], [], ["Mook 2", "Mook 3", "Mook 1"]),
        (["Mook"], ["Mook"], ["Mook 2"]),
    ],
)
def test_namesakes_are_numbered(names, taken, distinct):
    assert distinct_names(names, taken) == distinct
