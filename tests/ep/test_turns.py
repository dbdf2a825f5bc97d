import pytest

import passado
from passado.core.menu import Menu
from support.ep import brawl, fighter, odds, sums, target, weapon

SPARE = weapon("light")


@pytest.mark.rule("ep.initiative")
def test_initiative_is_rolled_each_turn_and_wounds_count():
    fight = brawl(fighter(ref=21, int=10), target(ref=20, int=20, state={"wounds": 2}))
    fight.next()
    assert fight.next([4, 6]) == "Bo"
    assert fight.initiative == {"Ada": 7 + 4, "Bo": 8 - 2 + 6}
    fight.next()
    assert fight.next([4, 5, 2, 1]) == "Ada"


@pytest.mark.rule("ep.speed")
def test_speed_gives_a_phase_for_each_point():
    fight = brawl(fighter(speed=2), target(), target(name="Cy", speed=3))
    assert [fight.acting, *(fight.next() for _ in range(5))] == ["Ada", "Bo", "Cy", "Ada", "Cy", "Cy"]


@pytest.mark.rule("ep.actions")
@pytest.mark.parametrize(
    ("done", "refused"),
    [
        (["prepare"], "full-defence"),
        (["get-up", "prepare"], "draw"),
        (["prepare", "get-up"], "draw"),
        (["get-up", "draw"], "prepare"),
        (["get-up", "draw", "stow"], "stow"),
    ],
)
def test_a_phase_is_a_complex_and_a_quick_action_or_three_quick(done, refused):
    fight = brawl(fighter(weapon(), SPARE, state={"prone": True}), target())
    for do in done:
        fight.do(do, "Bo")
    assert fight.game.spent(fight.views["Ada"])
    with pytest.raises(passado.IllegalAction, match=r"ep\.actions"):
        fight.do(refused, "Bo")
    fight.next(), fight.next([10, 1])
    fight.do(refused, "Bo")


@pytest.mark.rule("ep.draw")
def test_a_weapon_is_drawn_into_free_hands_and_dropping_takes_no_time():
    fight = brawl(fighter(weapon("heavy"), SPARE), target())
    with pytest.raises(passado.IllegalAction, match="hands"):
        fight.do("draw light", "Ada")
    fight.do("drop", "Ada")
    fight.do("draw light", "Ada")
    fight.do("strike bonus=hit", "Bo", [99])
    assert sums(fight.events)["Attack target number"] == 70
    fight.next(), fight.next([10, 1])
    fight.do("stow", "Ada")
    fight.do("pick-up", "Ada")
    assert fight.views["Ada"].stance.in_hand == ("heavy",)
    assert "dropped" not in fight.state("Ada")


def test_only_moxie_and_empty_canisters_last_into_the_next_fight():
    state = {"prone": True, "moxie": 1, "emptied": ["standard"], "dropped": ["standard"], "shock_turns": 3}
    fight = brawl(fighter(weapon(canister="contact"), moxie=2, state=state | {"damage": 4}), target())
    fight.withdraw("Ada")
    assert {key: value for key, value in fight.state("Ada").items() if value} == {
        "damage": 4, "moxie": 1, "emptied": ["standard"],
    }  # fmt: skip


def test_every_offered_action_of_a_fresh_fighter_is_named_once():
    fight = brawl(fighter(weapon(), SPARE | {"held": True}), target(weapon(), armor=5))
    offered = Menu(fight.game, *fight.views.values(), passado.core.Scene(in_fight=True)).offered()
    assert len(offered) == len(set(offered))
    assert str(offered[0]) == "strike standard bonus=hit"


@pytest.mark.rule("ep.weapons")
def test_someone_with_no_weapon_punches_by_default():
    assert odds(fighter(), target(), None).do.startswith("punch")
    with pytest.raises(passado.IllegalAction, match="or punch"):
        odds(fighter(), target(), "strike")
