import pytest

import passado
from support.ep import brawl, fighter, odds, sums, target, targets, weapon

SWORD = fighter(weapon())
FEINT = "strike bonus=damage feint="
MISS = [99]


@pytest.mark.rule("ep.feint", "ep.feint-prepared")
@pytest.mark.parametrize(("feint", "number"), [("bare", 0), ("quick", 20), ("complex", 40)])
def test_a_feint_is_at_60_40_or_20_off_against_half_the_defence(feint, number):
    assert targets(SWORD, do=FEINT + feint) == (number, 30)


@pytest.mark.rule("ep.feint")
def test_a_feint_halves_the_skill_and_not_its_modifiers_unless_set():
    parrier = target(weapon(count=2), melee={"standard": 55}, specialties={"standard": "bladed"})
    assert targets(SWORD, parrier, FEINT + "bare", "melee")[1] == 27 + 20
    assert targets(SWORD, parrier, FEINT + "bare", "melee", {"feint_halves": "total"})[1] == 75 // 2


@pytest.mark.rule("ep.feint", "ep.cap")
def test_a_feint_counts_towards_the_cap_unless_set():
    do = FEINT + "bare mod=-20"
    assert targets(SWORD, do=do)[0] == 0
    assert targets(SWORD, do=do, rules={"feint_cap": "outside"})[0] == -20


@pytest.mark.rule("ep.feint-prepared")
@pytest.mark.parametrize(("feint", "number"), [("bare", 0), ("quick", 30), ("complex", 70)])
def test_preparing_may_be_set_to_give_the_bonus_for_aiming(feint, number):
    assert targets(SWORD, do=FEINT + feint, rules={"feint_aim_bonus": True})[0] == number


@pytest.mark.rule("ep.feint-prepared")
def test_odds_on_their_own_say_that_a_complex_feint_costs_a_phase():
    assert "phase before" in odds(SWORD, target(), FEINT + "complex").reminders[0]


@pytest.mark.rule("ep.feint")
def test_feints_are_offered_against_a_defence_and_unarmed_only_to_a_better_brawler():
    def feinting(a, b):
        return {option.do.split()[0] for option in odds(a, b, None).options if "feint" in option.do}

    assert feinting(SWORD, target()) == {"strike"}
    assert feinting(SWORD.changed({"melee.light": 61}), target()) == {"strike", "punch"}
    assert feinting(SWORD, target(state={"incapacitated": 1})) == set()


@pytest.mark.rule("ep.feint")
def test_no_feint_pays_between_equals():
    ranked = odds(SWORD, target(armor=10), None).options
    feints = [option.mean_damage for option in ranked if "feint" in option.do]
    assert len(feints) == 6
    assert max(feints) < odds(SWORD, target(armor=10)).mean_damage


@pytest.mark.rule("ep.feint-prepared")
def test_a_complex_feint_is_prepared_in_the_phase_before():
    fight = brawl(SWORD, target(), target(name="Cy"))
    with pytest.raises(passado.IllegalAction, match="prepare"):
        fight.do(FEINT + "complex", "Bo")
    fight.do("prepare", "Bo")
    fight.next(), fight.next(), fight.next([10, 5, 1])
    with pytest.raises(passado.IllegalAction, match="against Cy"):
        fight.do(FEINT + "complex", "Cy")
    fight.do(FEINT + "complex", "Bo", MISS)
    assert sums(fight.events)["Attack target number"] == 40
    assert "feint_on" not in fight.state("Ada")


@pytest.mark.rule("ep.feint-prepared")
def test_a_prepared_feint_lapses_if_the_next_phase_does_not_use_it():
    fight = brawl(fighter(weapon(), speed=3), target())
    fight.do("prepare", "Bo")
    fight.next(), fight.next()
    assert fight.state("Ada")["feint_on"] == "Bo"
    fight.next()
    assert "feint_on" not in fight.state("Ada")


@pytest.mark.rule("ep.feint-prepared", "ep.actions")
def test_a_quick_feint_is_the_phase_s_only_quick_action():
    fight = brawl(fighter(weapon(), state={"prone": True}), target())
    fight.do("get-up", "Ada")
    with pytest.raises(passado.IllegalAction, match="no time"):
        fight.do(FEINT + "quick", "Bo")
    with pytest.raises(passado.IllegalAction, match="charge"):
        odds(SWORD, target(), FEINT + "quick charge=true")


@pytest.mark.rule("ep.feint")
def test_halving_the_total_never_helps_a_defence_below_zero():
    assert (
        targets(SWORD, target(fray=20), FEINT + "bare", "fray mod=-40", {"feint_halves": "total"})[1] == -20
    )
