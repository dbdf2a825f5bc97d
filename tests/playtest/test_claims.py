"""A claim covers what it says: it is judged on the whole menu, and a counter-example is looked for first."""

import pytest

import passado
from passado.questions.playtest.study import load_study
from support.studies import BRAWL, SWORDS, answer, finding, study

BLADE = {"size": "standard", "form": "bladed"}
# At skill 1 and 2 a haymaker's 3 HP on 2 or 3 faces beat a jab's 1 HP on 4 or 5. At -1 it cannot land.
JAB_NEVER_PAYS = {**BRAWL, "grid": {"skill": {"set": "a.skill", "values": [1, 2]}}}


def test_a_planted_never_is_refuted_within_the_range_that_characters_have():
    assert "Jab never did the most damage" in answer(JAB_NEVER_PAYS, {"find": "unused"}).headline
    wider = {"skill": {"set": "a.skill", "values": [-1, 1, 2]}}
    found = passado.playtest(
        {**JAB_NEVER_PAYS, "range": wider, "hunt": {"budget": 0, "field": []}}, workers=1
    )
    assert "Jab did the most damage in 1 case, at skill -1." in found.findings[0].headline
    assert not [fix for fix in found.fixes if "Jab" in fix.problem]


def test_a_feint_that_never_pays_at_skill_60_is_found_to_pay_for_an_expert():
    claws = {"name": "Claws", "weapons": [{"implant": "cyberclaws", "count": 4}], "melee.complex": 60}
    options = {"Plain": "strike", "Quick feint": "strike feint=quick"}
    found = answer(SWORDS, {"find": "unused"}, choices={}, builds=[claws], options=options, range=None)
    assert "Quick feint did the most damage in 1 case, at skill 90, defence 90, armour 0." in found.headline
    (check,) = (check for check in found.checks if "feint=quick" in check.command)
    ranked = passado.odds(*check.fighters, rules=SWORDS["rules"]).options
    assert "feint=quick" in next(option.do for option in ranked if "complex" not in option.do)


def test_the_cases_that_no_listed_option_wins_are_accounted_for():
    # At armour 36, a called shot outdoes both bonuses for each of the four builds.
    found = answer(SWORDS, {"find": "unused", "at": {"armour": [0, 36]}})
    assert found.headline.endswith("“Called shot: armor” did the most in 4 other cases.")


def test_the_best_of_some_builds_is_not_passed_off_as_a_winner():
    # The Cook is the Sailor's twin at skill 0, so only skill 2 is the favourite.
    sides = {"builds": [{"name": "Sailor"}, {"name": "Boy", "hp": 1}], "opponents": [{"name": "Cook"}]}
    fields = {**BRAWL, **sides, "options": {"Duel": {"duel": "solved"}}}
    question = {"compare": "builds", "options": ["Duel"], "along": "skill", "quote": [-1, 2]}
    found = answer(fields, {**question, "at": {"skill": [-1, 2]}})
    assert found.headline.endswith("Only Sailor won half the time or more, and only at skill 2.")
    found = answer(fields, {"compare": "builds", "options": ["Duel"], "at": {"skill": -1}})
    assert found.headline.endswith("None of them won even half the time.")


def test_without_a_hunt_an_option_that_never_pays_starts_no_duel():
    found = answer(JAB_NEVER_PAYS, {"find": "unused"})
    assert {check.method for check in found.checks} == {"exact attack"}


def test_an_option_that_only_a_better_prepared_one_outdoes_is_no_problem():
    options = {f"{kind} feint": f"strike feint={kind}" for kind in ("bare", "quick")}
    rules = {"feint": {"bare": -5, "quick": 0, "complex": 5}}
    found = answer(SWORDS, {"find": "unused"}, options=options, rules=rules, grid={"b.fray": [90]})
    assert (
        "Bare feint never did the most damage, but in 4 cases was behind only quick feint." in found.headline
    )


def test_armour_does_not_make_a_weapon_useless_while_a_called_shot_gets_past_it():
    grid = {"armour": {"set": "b.armor.kinetic", "values": [0, 36, 60]}}
    found = answer(SWORDS, {"find": "useless"}, grid=grid)
    thickest = found.headline.partition("At armour 60")[2]
    assert thickest.count("(called shot: armor)") == 4
    assert min(mark.value for mark in found.chart.marks) > 5


def test_builds_are_compared_on_the_whole_menu_unless_the_question_keeps_them_to_an_option():
    question = {"compare": "builds", "builds": ["Heavy", "Standard"], "at": {"armour": 36}}
    assert "Heavy dealt 8.6 damage per action (called shot: armor)" in answer(SWORDS, question).headline
    kept = answer(SWORDS, {**question, "options": ["Hit"]}).headline
    assert kept.startswith("Keeping to Hit against Target at armour 36, Heavy dealt 1.7")


def test_a_comparison_of_options_says_when_something_else_on_the_menu_does_more():
    found = answer(SWORDS, {"compare": "options", "builds": ["Heavy"], "at": {"armour": 36}})
    assert found.headline.endswith("“Called shot: armor” did more damage than these.")


def test_a_dearer_thing_that_is_better_is_no_problem():
    hunt = {"budget": 0, "field": []}
    questions = [{"compare": "builds", "builds": ["Heavy", "Heavy + Shredder"]}, {"find": "overpriced"}]
    found = passado.playtest({**SWORDS, "hunt": hunt, "questions": questions}, workers=1)
    assert "Heavy + Shredder dealt" in found.findings[0].headline
    assert (found.fixes, found.verdict) == ((), "No problem was found.")


def test_a_lead_within_the_margins_is_a_tie():
    builds = [{"name": "Five", "hp": 100}, {"name": "Six", "hp": 99}]
    options = {"Duel": {"duel": "simulated", "fights": 100}}
    question = {"compare": "builds", "options": ["Duel"], "along": "b.skill", "across": "b.hp"}
    grid = {"b.skill": [0], "b.hp": [100]}
    assert "it was a tie" in answer(BRAWL, question, builds=builds, options=options, grid=grid).headline


def test_an_opponent_is_never_unarmed_in_silence():
    listed = load_study({**SWORDS, "opponents": [{"name": "Target"}]})
    assert listed.notes[0].startswith("Unarmed, though the builds are not: Target.")
    assert load_study(SWORDS).notes == ()
    # With reach on, a Standard weapon has +10 only against empty hands.
    armed = study(SWORDS, opponents=[], grid={}, rules={}, defences={"None": "none"})
    assert "with the weapons of Standard" in armed.notes[0]
    assert next(cell["hit"] for cell in armed.cells() if cell["option"] == "Damage") == pytest.approx(0.61)


def test_a_reading_that_moves_no_attack_is_not_said_to_change_nothing():
    builds = [{"name": "Four", "weapons": [{**BLADE, "count": 4}]}]
    found = finding(
        study(SWORDS, choices={}, builds=builds, questions=[{"readings": ["extra_weapon_defence"]}]),
        "reading",
    )
    assert found.headline.endswith("They may still matter in whole fights.")
