import pytest

from passado import Fight, IllegalAction, load
from passado.core.clock import roll_initiative
from support.brawl import Brawl, scripted
from support.veil import DAGGER, SHIELD, SWORD, ada, bo, fighter, total

MISS = [100]
SHEATHED = DAGGER | {"held": False}


def swing(brawl, target="Bo"):
    """A miss, and the Success Target that it had."""
    brawl.do("strike", target, MISS)
    return total(brawl, "Attack Success Target")


def order(faces, *fighters):
    brawl = Brawl(*fighters)
    return roll_initiative(scripted(faces), brawl.game, list(brawl.views.values()))[0]


@pytest.mark.rule("veil.initiative")
def test_initiative_is_a_d10_and_a_bonus_and_ties_go_by_the_list():
    assert order([7, 5], ada(), bo(initiative=3)) == ["Bo", "Ada"]
    assert order([8, 5], ada(), bo(initiative=3)) == ["Ada", "Bo"]


@pytest.mark.rule("veil.initiative")
def test_a_player_character_wins_a_tie_and_no_more():
    assert order([5, 5], ada(), bo(player=True)) == ["Bo", "Ada"]
    assert order([6, 5], ada(), bo(player=True)) == ["Ada", "Bo"]
    assert order([5, 5], ada(player=True), bo(player=True)) == ["Ada", "Bo"]


@pytest.mark.rule("veil.action_points", "veil.defense")
def test_three_action_points_buy_one_attack_a_round_and_defending_is_free():
    brawl = Brawl(ada(), bo())
    brawl.do("strike", "Bo", [40, 10])
    assert brawl.game.spent(brawl.views["Ada"])
    with pytest.raises(IllegalAction, match="costs 2 Action Points, and Ada has 1 left"):
        swing(brawl)
    assert (brawl.next(), brawl.state("Bo")) == ("Bo", {"health": 12})
    assert (brawl.next(), brawl.round, swing(brawl)) == ("Ada", 2, 50)


@pytest.mark.rule("veil.passes", "veil.repeat")
def test_a_third_attack_waits_for_the_next_pass_and_each_is_10_harder():
    brawl = Brawl(ada(action_points=6), bo())
    assert [swing(brawl), swing(brawl)] == [50, 40]
    with pytest.raises(IllegalAction, match=r"veil\.passes"):
        swing(brawl)
    assert [brawl.next(), brawl.next(), brawl.round] == ["Bo", "Ada", 1]
    assert swing(brawl) == 30
    assert [brawl.next(), brawl.round, swing(brawl)] == ["Ada", 2, 50]


@pytest.mark.rule("veil.passes")
def test_a_later_pass_is_skipped_unless_what_is_left_can_buy_something():
    brawl = Brawl(ada(action_points=5), bo())
    swing(brawl), swing(brawl)
    assert [brawl.next(), brawl.next(), brawl.round] == ["Bo", "Ada", 2]
    swing(brawl)
    assert [brawl.next(), brawl.next(), brawl.round, swing(brawl)] == ["Bo", "Ada", 2, 40]


@pytest.mark.rule("veil.passes")
@pytest.mark.parametrize(
    ("points", "limit", "passes"), [(0, 4, 1), (4, 4, 1), (5, 4, 2), (9, 4, 3), (6, 3, 3)]
)
def test_a_fighter_has_as_many_passes_as_their_action_points_need(points, limit, passes):
    brawl = Brawl(ada(action_points=points), bo(), rules={"turn_limit": limit})
    assert brawl.clock.turns.count("Ada") == passes


@pytest.mark.rule("veil.hands")
def test_drawing_costs_the_spare_action_point():
    brawl = Brawl(ada(SWORD, SHEATHED), bo())
    with pytest.raises(IllegalAction, match="not in hand"):
        brawl.do("strike dagger", "Bo")
    swing(brawl)
    assert not brawl.game.spent(brawl.views["Ada"])
    brawl.do("draw dagger", "Bo")
    assert brawl.game.spent(brawl.views["Ada"])
    assert brawl.state("Ada")["held"] == ["sword", "dagger"]


@pytest.mark.rule("veil.hands")
def test_drawing_needs_a_free_hand_and_dropping_is_free():
    brawl = Brawl(ada(SWORD | {"hands": 2}, SHEATHED), bo())
    with pytest.raises(IllegalAction, match="too few hands"):
        brawl.do("draw dagger", "Bo")
    brawl.do("drop sword", "Bo")
    brawl.do("draw dagger", "Bo")
    assert swing(brawl) == 50
    assert (brawl.state("Ada")["held"], brawl.state("Ada")["spent_this_round"]) == (["dagger"], 3)


@pytest.mark.rule("veil.hands")
@pytest.mark.parametrize(
    ("phrase", "why"),
    [
        ("draw sword", "already in hand"),
        ("drop dagger", "not in hand"),
        ("drop horns", "always ready"),
        ("draw axe", 'no "axe"'),
        ("draw dagger drop=horns", 'not holding "horns"'),
    ],
)
def test_only_what_is_carried_can_be_drawn_or_dropped(phrase, why):
    with pytest.raises(IllegalAction, match=why):
        Brawl(ada(SWORD, SHEATHED, {"name": "horns", "natural": True}), bo()).do(phrase, "Bo")


@pytest.mark.rule("veil.hands")
@pytest.mark.parametrize(
    ("hands", "shield", "offered", "held"),
    [
        (1, None, ["draw axe"], ["sword", "axe"]),
        (1, SHIELD, ["draw axe drop=sword", "draw axe drop=shield"], ["axe", "shield"]),
        (2, SHIELD, ["draw axe drop=all"], ["axe"]),
    ],
)
def test_the_draws_on_offer_drop_no_more_than_they_must(hands, shield, offered, held):
    brawl = Brawl(ada(SWORD, {"name": "axe", "hands": hands}, shield=shield), bo())
    assert [str(action) for action in brawl.menu("Ada", "Bo").offered() if action.verb == "draw"] == offered
    brawl.do(offered[0], "Bo")
    assert brawl.state("Ada")["held"] == held


def test_a_skirmish_from_the_first_thrust_to_the_last():
    cy = fighter("Cy", SWORD, shield=SHIELD, state={"defenseless": True})
    brawl = Brawl(ada({"name": "spear", "damage": 3, "reach": 2}, action_points=4), bo(SWORD, SHEATHED), cy)
    # Ada surprises Cy at 50 + 5 + 20 for 4 Hits and 7 damage; her second thrust, at 45, is turned by Bo.
    brawl.do("strike", "Cy", [32])
    brawl.do("strike", "Bo", [25, 38], "melee sword")
    # Bo draws his dagger and cuts for 3 Hits; Ada dodges for 1, and takes 4.
    assert brawl.next() == "Bo"
    brawl.do("draw dagger", "Ada")
    brawl.do("strike sword", "Ada", [21, 30], "dodge")
    # Cy, at 5 Health, needs 40.
    assert brawl.next() == "Cy"
    brawl.do("strike", "Ada", [41])
    # Ada, at 8 Health, has 70 against Cy: 2 Hits and 3 Damage take the last 5.
    assert (brawl.next(), brawl.round) == ("Ada", 2)
    assert brawl.do("strike nonlethal=true", "Cy", [50]).effects == ("Unconscious",)
    assert [brawl.next(), brawl.next()] == ["Bo", "Ada"]
    assert [brawl.state(name)["health"] for name in brawl.views] == [8, 12, 0]


def test_a_state_in_the_middle_of_a_turn_is_rebuilt_exactly_and_little_of_it_outlasts_the_fight():
    a = ada(SWORD, SHEATHED, state={"health": 8, "defenseless": True})
    brawl = Brawl(a, bo())
    brawl.do("draw dagger", "Bo")
    swing(brawl)
    lasting = {"health": 8, "held": ["sword", "dagger"]}
    passing = {"defenseless": True, "spent_this_round": 3, "spent_this_turn": 3, "attacks_this_round": 1}
    assert brawl.state("Ada") == lasting | passing
    view, body = load(a).with_state(brawl.state("Ada")).enlist(brawl.game)
    assert (view.stance, body) == (brawl.views["Ada"].stance, brawl.bodies["Ada"])
    assert brawl.game.conditions(view, body) == [
        "light wounds",
        "Defenseless",
        "holding sword and dagger",
        "3 Action Points spent",
    ]
    brawl.withdraw("Ada")
    assert brawl.state("Ada") == lasting


@pytest.mark.rule("veil.hands")
def test_whatever_is_in_hand_may_be_dropped_from_the_menu():
    brawl = Brawl(ada(SWORD, SHEATHED, {"name": "horns", "natural": True}, shield=SHIELD), bo())
    drops = [str(action) for action in brawl.menu("Ada", "Bo").actions() if action.verb == "drop"]
    assert drops == ["drop sword", "drop shield"]
    brawl.do("drop", "Bo")
    assert brawl.state("Ada")["held"] == ["shield"]


@pytest.mark.rule("veil.waiting")
def test_points_left_unspent_wait_for_a_fighter_who_holds_their_action(tmp_path):
    fight = Fight.new(ada(action_points=4), bo(), first="a", home=tmp_path)
    fight.do("strike", dice=MISS)
    fight.do("hold-action")
    fight.next()
    fight.do("strike", dice=MISS)
    assert total(fight.do("strike by=Ada", dice=MISS), "Attack Success Target") == 40
    with pytest.raises(IllegalAction, match="Ada has 0 left"):
        fight.do("strike by=Ada")


@pytest.mark.rule("veil.nonlethal")
@pytest.mark.parametrize(("health", "out"), [(1, False), (0, True)])
def test_only_a_fighter_with_health_left_wakes_between_fights(health, out, tmp_path):
    fight = Fight.new(ada(), bo(state={"health": health, "unconscious": True}), first="a", home=tmp_path)
    [survivor] = fight.survivors()["b"]
    assert (survivor.spec.state.health, survivor.spec.state.unconscious) == (health, out)
