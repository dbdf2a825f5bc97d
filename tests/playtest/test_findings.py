import tomllib

import pytest

import passado
from passado.core.registry import game_class
from support.studies import BRAWL, SWORDS, answer, finding, study


def bundled(name, questions):
    """A bundled study, cut down to some of its questions and none of its trials."""
    game, _, stem = name.partition(":")
    fields = tomllib.loads((game_class(game).home() / "studies" / f"{stem}.toml").read_text(encoding="utf-8"))
    return study(fields, questions=[{**fields["questions"][n], "trials": []} for n in questions])


def test_the_overhaul_study_finds_the_figures_of_a_separate_calculation():
    mono, feints, weapons = (f.answer for f in bundled("ep:overhaul", range(3)).findings[:3])
    assert "Heavy fell from 10.4 to 1.7 damage per action" in mono.headline
    assert "Mono-filament only from 15.2 to 13.1" in mono.headline
    assert feints.faults == ("Bare feint", "Quick feint", "Complex feint")
    assert "Four cyberclaws led with 13.7 damage per action, against 10.9 for Heavy" in weapons.headline


def test_a_heavy_weapon_is_one_sided_against_fists_in_the_red_study():
    assert bundled("red:brawling", [2]).findings[0].answer.faults == ("Heavy",)


def test_an_option_made_strictly_worse_is_reported_until_it_is_mended():
    planted = {"sizes": {size: {"hit_bonus": -10} for size in ("standard", "heavy")}}
    assert finding(study(SWORDS, rules={"reach": "off", **planted}), "every option").answer.faults == ("Hit",)
    assert finding(study(SWORDS), "every option").answer.faults == ()


def test_a_modification_made_free_is_reported_until_it_is_mended():
    free = finding(study(SWORDS, rules={"prices.high": 0}), "modification").answer
    assert (free.verdict, free.faults) == ("Free gain", ("Shredder",))
    assert finding(study(SWORDS), "modification").answer.faults == ()


def test_a_pick_is_worth_its_gain_over_the_first_for_its_price():
    # Each point of skill adds a face of the d6, and so half a point to a haymaker.
    picks = {
        "none": {"price": 0},
        "Lessons": {"skill": 1, "price": 100},
        "Hat": {"tags": ["hat"], "price": 5},
    }
    worth = answer(BRAWL, {"worth": "kit"}, choices={"kit": picks}, builds=[], grid={})
    assert worth.headline == (
        "Lessons gave the most for the money: 0.50 damage per action for 100 credits. "
        "Hat never came into play, and so went untried."
    )
    assert worth.details[0] == "Lessons: +0.50 for 100 credits, or +5.0 per 1,000."


def test_a_build_is_overpriced_only_if_a_cheaper_one_is_never_worse():
    builds = [
        {"name": "Cheap", "skill": 1, "price": 10},
        {"name": "Dear", "skill": 1, "price": 90},
        {"name": "Better", "skill": 2, "price": 50},
        {"name": "Worse", "skill": 0, "price": 10},
    ]
    found = answer(BRAWL, {"find": "overpriced"}, builds=builds, grid={})
    assert found.faults == ("Dear",)
    assert [mark.name for mark in found.chart.marks if mark.stressed] == ["Cheap", "Better"]


def test_a_dearer_build_that_wins_somewhere_is_not_overpriced():
    # Without armour, Shredder's d10 outweighs Heavy's 2 more DV. Against armour, Heavy's AP wins.
    question = {"find": "overpriced", "builds": ["Heavy", "Standard + Shredder"], "options": ["Damage"]}
    rules = {"sizes.heavy.damage_bonus": "1d10", "sizes.heavy.ap": -20}
    assert answer(SWORDS, question, rules=rules).faults == ()
    assert answer(SWORDS, {**question, "at": {"armour": 36}}, rules=rules).faults == ("Standard + Shredder",)


def test_armour_makes_useless_what_it_leaves_next_to_no_damage():
    # Only a critical takes Standard's best, 3d10 + 14 with AP -2, past armour 50.
    grid = {"armour": {"set": "b.armor.kinetic", "values": [0, 50]}}
    found = answer(SWORDS, {"find": "useless"}, grid=grid, rules={"sizes.heavy.ap": -50})
    assert found.faults == ("Standard", "Standard + Shredder")
    assert "useless from armour 50" in found.headline


def test_a_comparison_says_who_leads_where():
    found = answer(BRAWL, {"compare": "options", "along": "skill"})
    assert found.verdict == "A trade-off"
    assert found.headline.startswith(
        "At skill 1, Haymaker led with 1.0 damage per action, against 0.67 for Jab."
    )
    assert found.details[0] == "Jab led at skill -1; Haymaker led at skill 1 and 2; it was a tie at skill 0."


def test_the_best_defence_is_the_one_that_takes_least():
    sides = {"builds": ["veil:brawler"], "opponents": [{"from": "veil:brawler", "melee": 50}]}
    fields = {"game": "veil", **sides, "defences": {"Parry": "melee", "Dodge": "dodge"}}
    grid = {"b.dodge": [20, 80], "b.armor": [0, 1]}
    found = answer(fields, {"compare": "defences", "along": "b.dodge", "across": "b.armor"}, grid=grid)
    assert {(mark.x, mark.note) for mark in found.chart.marks} == {(20, "Parry"), (80, "Dodge")}


@pytest.mark.parametrize(
    ("actions", "need"), [(1, "at 0 (the rule is -60)"), (2, "at no value from -60 to 0")]
)
def test_tuning_finds_the_nearest_value_at_which_an_option_pays(actions, need):
    # With no penalty, halving the defence is pure gain; but it cannot double a hit chance of 42%.
    options = {
        "Plain": "strike bonus=damage",
        "Feint": {"do": "strike bonus=damage feint=bare", "actions": actions},
    }
    question = {"tune": {"Feint": "feint.bare"}, "values": [-60, -30, 0], "builds": ["Heavy"]}
    assert answer(SWORDS, question, options=options).headline == f"Feint paid {need}."


def test_readings_are_ranked_by_how_far_they_move_best_play():
    found = answer(SWORDS, {"readings": ["blueprint", "mos"], "builds": ["Heavy"]})
    assert found.headline.startswith("mos=difference mattered most")
    assert found.details[-1] == (
        "Not tried, as nothing here turns on it: blueprint=same_as_item and blueprint=raise_total."
    )


def test_a_trial_asks_the_question_again_under_its_rules():
    question = {
        "find": "unused",
        "at": {"skill": [1, 2]},
        "trials": [{"name": "Harder", "rules": {"target": 6}}],
    }
    found = study(BRAWL, questions=[question]).findings[0]
    assert found.answer.faults == ("Jab",)
    assert [(t.name, t.settings, t.answer.faults) for t in found.trials] == [("Harder", "target=6", ())]
    assert found.trials[0].answer.headline.startswith("Jab is now sometimes the best choice.")


def test_house_rules_make_a_before_and_after_that_leads_with_the_change():
    fields = {**BRAWL, "grid": {"a.skill": [1, 2]}}
    change, options = passado.playtest(fields, rules={"target": 6}, workers=1).findings
    # The best of each falls from 1 and 1.5 to 1/3 and 1/2.
    assert "The house rules lowered damage per action for Sailor, from 1.2" in change.answer.headline
    assert "to 0.42." in change.answer.headline
    assert change.note == "They change target from 4 to 6."
    assert (options.before.faults, options.answer.faults) == (("Jab",), ())


@pytest.mark.parametrize(
    ("was", "now", "told"),
    [
        # Against 6, a haymaker cannot land at skill 1, and at skill 2 its 3 HP in 1/6 tie with a jab.
        (4, 6, "Now sometimes the best choice: Jab (100% of situations)."),
        (6, 4, "No longer ever the best choice: Jab."),
    ],
)
def test_the_lead_names_an_option_that_house_rules_bring_into_use_or_put_out_of_it(was, now, told):
    fields = {**BRAWL, "grid": {"a.skill": [1, 2]}, "rules": {"target": was}}
    change = passado.playtest(fields, rules={"target": now}, workers=1).findings[0]
    assert change.answer.headline.endswith(told)


@pytest.mark.parametrize(
    ("of_file", "of_rule", "called"),
    [("'No change.'", "", '"No change"'), ("'Mine.'", "'Same.'", '"Same"'), ("", "", "the rule same")],
)
def test_a_report_calls_a_rule_in_python_by_its_docstring(tmp_path, of_file, of_rule, called):
    (tmp_path / "mine.py").write_text(
        f"{of_file}\nimport passado\n@passado.house_rule('veil', 'net_hits')\n"
        f"def same(usual, *rest):\n    {of_rule}\n    return usual(*rest)\n"
    )
    rules = passado.load_rules(tmp_path / "mine.py", run_code=True)
    fields = {"game": "veil", "builds": ["veil:brawler"], "opponents": ["veil:brawler"]}
    assert passado.playtest(fields, rules=rules, workers=1, hunt=False).house_rules == called


def test_house_rules_that_change_nothing_say_so():
    change, *others = passado.playtest(BRAWL, rules={"target": 4}, workers=1).findings
    assert "changed no build's damage" in change.answer.headline
    assert [other.before for other in others] == [None]


def test_once_house_rules_take_another_reading_the_first_is_the_one_to_try():
    fields = {**SWORDS, "questions": [{"readings": ["mos"], "builds": ["Heavy"]}]}
    found = finding(passado.playtest(fields, rules={"mos": "difference"}, workers=1), "reading")
    assert [[mark.name for mark in a.chart.marks] for a in (found.before, found.answer)] == [
        ["mos=difference"],
        ["mos=roll"],
    ]


def test_a_question_that_cannot_be_answered_says_so():
    (note,) = study(BRAWL, questions=[{"ask": "Prices?", "find": "overpriced"}]).notes
    assert note.startswith('"Prices?" has no answer')
