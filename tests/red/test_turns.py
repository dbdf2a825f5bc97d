import pytest

from passado.core.clock import roll_initiative
from support.brawl import Brawl, scripted
from support.red import HIT, MISS, act, armed, fighter, refused, target, weapon


def initiative(*fighters, dice):
    fight = Brawl(*fighters)
    return roll_initiative(scripted(dice), fight.game, list(fight.views.values()))


@pytest.mark.rule("red.initiative")
def test_initiative_is_ref_and_the_check_die_and_ties_roll_again():
    assert initiative(fighter(ref=3), target(ref=8), dice=[10, 2, 1, 3]) == (
        ["Ann", "Bob"],
        {"Ann": 15, "Bob": 6},
    )
    assert initiative(fighter(), target(), dice=[5, 5, 3, 4])[0] == ["Bob", "Ann"]


@pytest.mark.rule("red.initiative", "red.gear", "red.awareness")
@pytest.mark.parametrize(
    ("fields", "bonus"),
    [
        ({"state": {"hp": 1}}, 0),
        ({"state": {"injuries": ["Concussion"]}}, -2),
        ({"armor": {"penalty": 2}}, -2),
        ({"gear": ["kerenzikov"]}, 2),
        ({"gear": ["kerenzikov"] * 2}, 2),
        ({"gear": ["sandevistan"]}, 0),
        ({"awareness": {"initiative_reaction": 4}}, 4),
        ({"gear": ["sandevistan"], "state": {"sandevistan": True}}, 3),
    ],
)
def test_what_reaches_initiative(fields, bonus):
    assert initiative(fighter(**fields), target(ref=20), dice=[5, 5])[1]["Ann"] == 11 + bonus


@pytest.mark.rule("red.move", "red.turn")
def test_a_move_action_may_be_split_around_the_blows():
    fight = Brawl(armed(move=5), target())
    for metres in 3, 4.5:
        fight.do(f"move distance={metres}", "Ann")
        fight.do("strike", "Bob", MISS)
    with refused("red.move"):
        fight.do("move distance=2.6", "Ann")
    fight.do("move distance=2.5", "Ann")
    fight.next(), fight.next()
    fight.do("move distance=10", "Ann")
    fight.do("strike", "Bob", MISS)


@pytest.mark.rule("red.armor-penalty", "red.move")
def test_armour_can_take_move_to_zero():
    with refused("red.move"):
        Brawl(fighter(move=4, armor={"penalty": 4}), target()).do("move", "Ann")


@pytest.mark.rule("red.run")
def test_running_buys_a_second_move_with_the_action():
    fight = Brawl(fighter(move=5), target())
    with refused("red.run"):
        fight.do("run", "Ann")
    fight.do("move", "Ann")
    fight.do("run", "Ann")
    assert fight.state("Ann")["turn"]["moved"] == 20
    with refused("red.turn"):
        fight.do("punch", "Bob")


@pytest.mark.rule("red.prone")
def test_the_prone_fight_as_usual_but_must_get_up_to_move():
    fight = Brawl(fighter(state={"prone": True}), target())
    with refused("red.prone"):
        fight.do("move", "Ann")
    fight.do("punch", "Bob", [6, 5, 1, 1])
    fight.next()
    fight.do("punch", "Ann", [5, 5])
    fight.next()
    fight.do("get up", "Ann")
    fight.do("move", "Ann")
    with refused("red.turn"):
        fight.do("punch", "Bob")


@pytest.mark.rule("red.draw")
def test_drawing_and_dropping_are_free_and_stowing_is_an_action():
    fight = Brawl(
        fighter(weapons=[weapon("medium"), weapon("light", "knife"), weapon("light", "axe")]), target()
    )
    fight.do("draw knife", "Ann")
    with refused("red.draw"):
        fight.do("strike axe", "Bob")
    fight.do("drop sword", "Ann")
    fight.do("strike axe", "Bob", MISS)
    fight.do("strike knife", "Bob", MISS)
    assert (fight.state("Ann")["in_hand"], fight.state("Ann")["dropped"]) == (["axe", "knife"], ["sword"])
    fight.next(), fight.next()
    fight.do("stow knife", "Ann")
    assert fight.state("Ann")["in_hand"] == ["axe", ""]
    with refused("red.turn"):
        fight.do("punch", "Bob")


@pytest.mark.rule("red.pick-up")
@pytest.mark.parametrize("holder", ["a", "b"])
def test_someone_in_a_hold_can_stoop_for_a_weapon_unless_the_table_rules_otherwise(holder):
    disarmed = armed("light").changed({"state.in_hand": [], "state.dropped": ["sword"]})
    with refused("red.pick-up"):
        act(disarmed, target(), "pick-up sword", hold=holder, rules={"pick_up_in_hold": False})
    allowed = act(disarmed, target(), "pick-up sword", hold=holder)
    assert not allowed.after["a"].get("dropped")


@pytest.mark.rule("red.pick-up")
def test_anyone_may_spend_an_action_to_pick_up_what_was_dropped():
    fight = Brawl(armed("light"), target())
    fight.do("drop", "Ann")
    fight.next()
    fight.do("pick-up sword", "Ann")
    with refused("red.turn"):
        fight.do("strike", "Ann")
    fight.next()
    with refused("red.pick-up"):
        fight.do("pick-up sword", "Bob")
    fight.next()
    fight.do("strike sword", "Ann", [*HIT, 3])
    assert fight.state("Ann")["hp"] == 37


def test_only_wounds_luck_and_belongings_last_beyond_a_fight():
    fight = Brawl(armed(luck=3, state={"hp": 22, "prone": True}), target())
    fight.do("punch luck=1 drop=sword", "Bob", MISS)
    fight.withdraw("Ann")
    assert fight.state("Ann") == {
        "hp": 22, "sp_body": 0, "sp_head": 0, "injuries": [], "prone": False, "unconscious": False, "luck": 2,
        "in_hand": ["", ""],
    }  # fmt: skip


@pytest.mark.rule("red.reach", "red.pick-up")
def test_a_distant_opponent_stops_only_what_must_reach_them():
    floored = armed("light", state={"prone": True, "dropped": ["sword"]})
    assert not act(floored, target(), "get-up distance=10").after["a"]["prone"]
    assert "dropped" not in act(floored, target(), "pick-up sword distance=10").after["a"]
    with refused("red.pick-up"):
        act(target(), floored, "pick-up sword distance=3")
