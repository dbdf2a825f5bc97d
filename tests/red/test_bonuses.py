"""A sheet's standing modifiers, and the rolls that each reaches."""

import pytest

import passado
from passado.core import Moment
from passado.core.registry import make_game
from passado.core.roller import Roller
from support.red import act, fighter, weapon

pytestmark = pytest.mark.rule("red.bonuses")

PLAIN = {"dex": 5, "ref": 4, "body": 6, "weapons": [weapon("light", "knife"), weapon("medium_pistol", "gun")]}
PHRASES = ("strike blows=1", "punch blows=1", "strike aim=head", "hurl knife", "shoot blows=1", "grab")


def first_total(**fields):
    """For each phrase, what is added to the first die."""
    me = passado.load({"game": "red", **PLAIN, **fields})
    rolls = (passado.roll(me, fighter("Bob"), phrase, dice="5", seed=1) for phrase in PHRASES)
    sums = (next(event for event in roll.to_json()["events"] if event.get("terms")) for roll in rolls)
    return [sum(term["value"] for term in event["terms"]) - 5 for event in sums]


@pytest.mark.parametrize(
    ("bonuses", "totals"),
    [
        ({}, [5, 5, -3, 5, 4, 5]),
        ({"actions": -2}, [3, 3, -5, 3, 2, 3]),
        ({"melee": 3}, [8, 8, 0, 5, 4, 5]),
        ({"ranged": 1}, [5, 5, -3, 6, 5, 5]),
        ({"aimed": 2}, [5, 5, -1, 5, 4, 5]),
        ({"brawling": -1}, [5, 4, -3, 5, 4, 4]),
    ],
)
def test_each_bonus_reaches_its_own_rolls_and_no_others(bonuses, totals):
    assert first_total(bonuses=bonuses) == totals


@pytest.mark.parametrize(("below_zero", "total"), [(False, 0), (True, -3)])
def test_an_armour_penalty_stops_at_zero_unless_the_sheet_says_otherwise(below_zero, total):
    assert first_total(dex=1, armor={"penalty": 4, "below_zero": below_zero})[0] == total


@pytest.mark.parametrize(("bonuses", "hit"), [({}, False), ({"actions": -1}, True)])
def test_a_penalty_to_all_actions_reaches_evasion(bonuses, hit):
    pair = ({"game": "red", "dex": 5, "body": 2, "bonuses": given} for given in ({}, bonuses))
    assert act(*pair, "punch blows=1", [5, 5, 1][: 2 + hit], "evade").hit is hit


def test_initiative_takes_its_own_bonus_and_that_to_all_actions():
    game = make_game("red")
    me = fighter(ref=7, bonuses={"initiative": 3, "actions": -1}).enlist(game).view
    assert sum(term.value for term in game.initiative_bonus(me)) == 9


@pytest.mark.parametrize(("penalty", "dead"), [(0, False), (1, True)])
def test_a_lasting_penalty_counts_against_a_death_save(penalty, dead):
    game = make_game("red")
    view, body = fighter(body=7, death_save_penalty=penalty, state={"hp": 0}).enlist(game)
    [save] = game.upkeep(Roller(), view, Moment.TURN_START).harms
    assert game.suffer(Roller([6]), view.sheet, body, save).body.dead is dead
