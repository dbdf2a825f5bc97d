"""A fight with no turn order, for a chat bot whose players attack when they like."""

import pytest

from passado import BadInput, Fight, IllegalAction, load
from support.cli import run
from support.table import exactly, fight_of, red, state

HIT = (9, 2, 1, 1)
"""It deals 2 to someone with no armour."""


def free_for_all(*crew):
    return fight_of(crew or [red("Ada"), red("Eve")], [red("Bo")], first="roll", unordered=True)


def test_anyone_acts_at_any_time_and_a_round_ends_when_someone_needs_another_turn():
    fight = free_for_all()
    assert fight.log()[0].dice == ()
    actors = ["Eve", "Bo", "Ada", "Ada", "Ada", "Eve", "Ada"]
    steps = [
        fight.do("strike", by=who, target="Ada" if who == "Bo" else "Bo", **exactly(*HIT)) for who in actors
    ]
    # The knife has ROF 2, so Ada's third blow needs a new turn.
    assert [(step.actor, step.round) for step in steps] == list(
        zip(actors, [1, 1, 1, 1, 2, 2, 3], strict=True)
    )
    assert state(fight, "Bo")["hp"] == 40 - 2 * 6
    assert Fight.restore(fight.export()).do("strike", by="Eve", **exactly(*HIT)).round == 3


def test_what_comes_once_a_round_comes_again_in_the_next():
    fight = free_for_all(red("Ada", awareness={"spot_weakness": 3}))
    assert [fight.do("strike", by="Ada", **exactly(*HIT)).damage for _ in range(3)] == [5, 2, 5]


def test_someone_who_is_dying_and_does_not_act_still_makes_a_death_save_each_round():
    fight = free_for_all(red("Ada"), red("Eve", state={"hp": 0}))
    for _ in range(2):
        fight.do("strike", by="Ada", **exactly(*HIT))
    step = fight.do("strike", by="Ada", **exactly(10, *HIT))
    assert "Eve fails a Death Save" in step.verdict
    with pytest.raises(IllegalAction, match="out of the fight"):
        fight.do("strike", by="Eve")


def test_anyone_s_odds_can_be_asked_without_taking_a_turn():
    fight = free_for_all()
    assert fight.odds("strike", by="Eve").hit == fight_of([red("Eve")], [red("Bo")]).odds("strike").hit
    assert (fight.menu(by="Bo")["actor"], fight.revision) == ("Bo", 0)


def test_the_command_line_starts_one_and_asks_who_acts():
    assert "in no order" in run("fight new tavern:sailor tavern:cook --unordered").out
    with pytest.raises(BadInput, match="say who acts"):
        Fight.open().do("strike")
    Fight.open().add(load("tavern:cook").changed({"name": "Potboy"}), **exactly())
    assert run("fight do strike by=Potboy --json").json["actor"] == "Potboy"
