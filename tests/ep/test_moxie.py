import pytest

import passado
from support.ep import brawl, fighter, odds, roll, target, targets, weapon

pytestmark = pytest.mark.rule("ep.moxie")

LUCKY = fighter(weapon(), moxie=2)
FIVES = [5, 5]


def test_moxie_is_kept_unless_it_is_asked_for():
    assert odds(LUCKY, target(moxie=3)).damage == odds(fighter(weapon()), target()).damage
    assert "moxie" not in roll(LUCKY, target(), dice=[81]).after["a"]


def test_declared_beforehand_it_cancels_penalties_but_not_bonuses_or_a_halved_skill():
    hurt = {"wounds": 1}
    do = "strike bonus=hit feint=bare moxie=true"
    assert targets(LUCKY.with_state(hurt), target(moxie=1, state=hurt), do, "fray moxie=true") == (70, 30)
    assert targets(LUCKY, do=do, rules={"feint_cap": "outside"})[0] == 70


def test_a_roll_takes_one_point_at_most():
    result = roll(LUCKY, target(), "strike bonus=hit moxie=true", [81], answers={"Ada": "swap to 18"})
    assert (result.hit, result.after["a"]["moxie"]) == (False, 1)


def test_swapping_the_digits_saves_a_miss_before_the_defence_is_rolled():
    result = roll(LUCKY, target(), dice=[81, 17, *FIVES], answers={"Ada": "swap to 18"})
    assert (result.damage, result.after["a"]["moxie"]) == (14, 1)


def test_a_success_made_critical_beats_a_higher_defence_and_ignores_armour():
    result = roll(LUCKY, target(armor=20), dice=[10, 50, *FIVES], answers={"Ada": "make it critical"})
    assert result.damage == 14


def test_the_defender_answers_after_the_attacker():
    answers = {"Ada": "make it critical", "Bo": "make it critical"}
    result = roll(LUCKY, target(moxie=1), dice=[10, 50], answers=answers)
    assert (result.hit, result.after["a"]["moxie"], result.after["b"]["moxie"]) == (False, 1, 0)


def test_a_defender_is_asked_only_when_moxie_would_stop_the_hit():
    asked = []
    for defence in 91, 92:
        passado.roll(
            fighter(weapon()), target(moxie=1), "strike", dice=[20, defence],
            decide=lambda who, question, options: asked.append(options) or options[0],
        )  # fmt: skip
    assert asked == [["keep", "swap to 29"]]


def test_a_critical_failure_may_be_made_a_plain_one():
    assert roll(LUCKY, target(), dice=[88], answers={"Ada": "make it a plain failure"}).effects == ()


def test_a_point_goes_first_in_the_next_turn_only():
    fight = brawl(LUCKY, target())
    fight.do("go-first", "Ada")
    fight.next()
    assert fight.next([1, 10]) == "Ada"
    fight.next()
    assert fight.next([1, 10]) == "Bo"
    assert fight.state("Ada")["moxie"] == 1


@pytest.mark.parametrize(
    ("do", "defend"), [("punch moxie=true", None), ("punch", "fray moxie=true"), ("go-first", None)]
)
def test_without_a_point_there_is_nothing_to_spend(do, defend):
    with pytest.raises(passado.IllegalAction, match="no Moxie"):
        odds(fighter(), target(), do, defend)
