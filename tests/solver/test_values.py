"""Figures from outside the solver: other programs, and pencil and paper."""

from functools import partial

import pytest

import passado
from support.duels import CORSAIR, PIKEMAN, bouncer, brawler, by_hand, fencer, obvious_lead

duel = partial(passado.duel, method="exact")
HOLDS = "strike,punch,grab,escape,release,choke,throw"


@pytest.mark.parametrize(("hp", "sp"), [(10, 4), (20, 7), (30, 11)])
def test_strikes_alone_match_a_dynamic_program_written_by_hand(hp, sp):
    wins = by_hand(hp, sp)
    result = duel(fencer(hp, sp), bouncer(hp, sp), first="a", only="strike", rules={"injuries": "off"})
    assert result.win == pytest.approx({"a": wins, "b": 1 - wins, "draw": 0}, abs=1e-8)
    assert result.left_out == ()


def test_a_grappler_turns_the_duel_round():
    result = duel(fencer(), bouncer(), first="a", only=HOLDS, rules={"injuries": "bonus_only"})
    assert result.win["a"] < 0.5 < by_hand(40, 11)
    assert result.plan["b"].index("`choke`") < result.plan["b"].index("`grab`")


def test_static_veil_weighs_each_defence():
    pair, terms = (
        [fighter | {"health": 7} for fighter in (PIKEMAN, CORSAIR)],
        {"first": "a", "only": "strike"},
    )
    result = duel(*pair, **terms)
    assert result.win["a"] - result.win["b"] == pytest.approx(obvious_lead(*pair, **terms), abs=1e-8)
    assert duel(PIKEMAN, CORSAIR, **terms).options[0].defend == "melee cutlass"


def test_when_each_hits_half_the_time_and_one_hit_wins_the_first_mover_has_two_chances_in_three():
    result = duel(brawler("Ann"), brawler("Bob"), first="a", only="strike")
    assert result.win == pytest.approx({"a": 2 / 3, "b": 1 / 3, "draw": 0}, abs=1e-14)
    # Three rounds in four are the last.
    assert result.rounds == pytest.approx(4 / 3)


def test_each_option_is_worth_what_follows_from_it():
    result = duel(brawler("Ann"), brawler("Bob"), first="b")
    assert result.mover == "b"
    # A miss leaves the second mover's 1/3; a haymaker lands on a 6.
    wins = {"strike": 2 / 3, "haymaker": 1 / 6 + 5 / 6 / 3, "pass": 1 / 3}
    assert [option.do for option in result.options] == list(wins)
    assert [option.win for option in result.options] == pytest.approx(list(wins.values()))


def test_rolled_initiative_is_the_mean_of_both_orders():
    a, b = brawler("Ann", 4, 1), brawler("Bob", 6)
    first, second, rolled = (duel(a, b, first=first) for first in ("a", "b", "roll"))
    assert rolled.win["a"] == pytest.approx((first.win["a"] + second.win["a"]) / 2)
    assert [o.win for o in rolled.options] == pytest.approx([o.win for o in first.options])


def test_a_fixed_tactic_is_played_and_answered():
    # Bob needs three strikes or one haymaker, and never misses either. Ann needs two blows, and never misses.
    ann, bob = brawler("Ann", 3, 5), brawler("Bob", 4, 5)
    assert duel(ann, bob, first="a").win["b"] == 1
    mook = duel(ann, bob, first="a", tactics={"b": "strike"})
    assert mook.win["a"] == 1
    assert mook.plan["b"] == "Keep to `strike`."


def test_a_sure_winner_takes_the_quickest_way():
    result = duel(brawler("Ann", 1, 5), brawler("Bob", 9, -10), first="a")
    assert result.win == {"a": 1, "b": 0, "draw": 0}
    assert [option.do for option in result.options] == ["haymaker", "strike", "pass"]
    assert result.rounds == pytest.approx(3)  # a haymaker in each


def test_two_who_cannot_hit_each_other_draw():
    assert duel(brawler("Ann", 3, -10), brawler("Bob", 3, -10)).win == {"a": 0, "b": 0, "draw": 1}


def test_two_who_cannot_get_through_armour_draw():
    result = duel(fencer(sp=18), bouncer(sp=18), only="punch", rules={"injuries": "off"})
    assert (result.win["draw"], result.plan["a"]) == (1, "No move gains anything.")


def test_one_throw_of_the_only_knife_wins_or_leaves_a_stalemate():
    # DEX 7 and no Athletics beat DV 16 only on a 10.
    result = duel(fencer(1, 0), bouncer(1, 0, weapons=[]), first="a", only="hurl", rules={"injuries": "off"})
    assert result.win == pytest.approx({"a": 0.1, "b": 0, "draw": 0.9})


def test_a_holder_who_would_lose_a_fair_fight_may_hold_on_for_a_draw():
    # Held, the Bouncer cannot swing a two-handed club, and with no `escape` he stays held.
    club = [{"name": "club", "class": "heavy", "hands": 2}]
    a, b = fencer(5, 0, weapons=[]), bouncer(5, 0, weapons=club)
    terms = {"first": "a", "only": "strike,release", "rules": {"injuries": "off"}}
    assert duel(a, b, **terms).win["b"] == 1
    holding = duel(a, b, hold="a", **terms)
    assert holding.win["draw"] == 1
    assert [(option.do, option.lose) for option in holding.options] == [("pass", 0), ("release", 1)]


def test_a_fighter_who_is_already_down_has_lost():
    result = duel(fencer(state={"hp": 0}), bouncer())
    assert (result.win, result.options, result.rounds) == ({"a": 0, "b": 1, "draw": 0}, (), 0)


def test_options_are_worked_out_through_the_death_save_that_comes_first():
    dying, foe = fencer(10, 0, state={"hp": 0}), bouncer(4, 0)
    result = duel(dying, foe, first="a", only="strike", until="dead", rules={"injuries": "off"})
    assert result.options[0].win == pytest.approx(result.win["a"])
    # BODY 6 saves on 1 to 5.
    assert 0 < result.options[0].win < 0.5


def test_like_weapons_are_merged_and_tie():
    twins = [{"name": name, "class": "medium", "held": True} for name in ("left", "right")]
    result = duel(fencer(8, 2, weapons=twins), bouncer(8, 2), first="a", only="strike")
    assert {option.do: option.tied for option in result.options} == {
        "strike left": True,
        "strike right": True,
        "pass": False,
    }
    unlike = [{"name": "club", "class": "medium"}]
    like, other = (duel(fencer(3, 0), bouncer(3, 0, **more)) for more in ({}, {"weapons": unlike}))
    assert like.positions < 0.7 * other.positions
