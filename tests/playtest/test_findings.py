"""Each kind of question, and a before-and-after."""

import pytest

import passado
from passado.report.playtest import post
from support.studies import BRAWL, SWORDS, answer, finding, study

BLADE = {"size": "standard", "form": "bladed"}


def test_the_overhaul_study_finds_the_figures_of_a_separate_calculation():
    (found,) = passado.playtest("ep:overhaul", question=2, workers=1).findings
    assert (
        "at armour 10, Heavy + Mono-filament dealt 15.2 damage per action, Heavy dealt 10.9" in found.headline
    )
    assert "Mono-filament dealt 13.1 damage per action, Heavy dealt 8.6 (a called shot)" in found.headline


def test_a_pick_is_worth_its_gain_over_the_first_for_its_price():
    # Each point of skill adds a face of the d6, and so half a point to a haymaker.
    picks = {
        "none": {"price": 0},
        "Lessons": {"skill": 1, "price": 100},
        "Hat": {"tags": ["hat"], "price": 5},
    }
    assert answer(BRAWL, {"worth": "kit"}, choices={"kit": picks}, builds=[], grid={}).headline == (
        "Against Cook, none dealt 0.50 damage per action. "
        "Lessons raised that to 1.0 for 100 credits. Hat made no measurable difference."
    )


def test_of_many_builds_the_best_few_and_the_worst_are_given_with_their_prices():
    builds = [{"name": f"Skill {skill}", "skill": skill, "price": 10 + skill} for skill in range(-2, 6)]
    found = answer(BRAWL, {"find": "overpriced"}, builds=builds, grid={})
    assert found.headline.startswith(
        "Against Cook, Skill 5 dealt 3.0 damage per action for 15 credits, Skill 4"
    )
    assert found.headline.endswith("and last of the 8, Skill -2 dealt 0.17 for 8 credits.")


def test_a_comparison_says_who_leads_where():
    assert answer(BRAWL, {"compare": "options", "along": "skill"}).headline == (
        "For Sailor against Cook, at skill 1, Haymaker dealt 1.0 damage per action and Jab dealt 0.67. "
        "Jab did best at skill -1; it was a tie at skill 0; Haymaker did best at skill 1 and 2."
    )


def test_the_best_defence_is_the_one_that_takes_least():
    sides = {"builds": ["veil:brawler"], "opponents": [{"from": "veil:brawler", "melee": 50}]}
    fields = {"game": "veil", **sides, "defences": {"Parry": "melee", "Dodge": "dodge"}}
    grid = {"b.dodge": [20, 80], "b.armor": [0, 1]}
    found = answer(fields, {"compare": "defences", "along": "b.dodge", "across": "b.armor"}, grid=grid)
    assert {(mark.x, mark.note) for mark in found.chart.marks} == {(20, "Parry"), (80, "Dodge")}


def test_an_option_may_be_scored_by_its_chance_of_success():
    builds = [
        {"name": "Flex", "weapons": [{**BLADE, "mods": ["flex"]}]},
        {"name": "Plain", "weapons": [BLADE]},
    ]
    options = {"Search": {"do": "conceal", "defend": "perception", "score": "hit"}}
    opponents, question = [{"perception": 60, "weapons": []}], {"compare": "builds", "options": ["Search"]}
    found = answer(SWORDS, question, choices={}, builds=builds, options=options, opponents=opponents)
    # Only 00, 11, 22, 33, 44 and 55 see through Flex.
    assert "Flex succeeded 94% of the time" in found.headline


def test_a_duel_may_be_scored_by_leaving_the_loser_alive():
    # Durability 30 dies at 45. One hit of 30, with at most 12 more for SOM and margin, only downs it.
    builds = [
        {"name": name, "weapons": [{"damage": dv, "ap": 0, "skill": 90, "gun": False}]}
        for name, dv in (("Kills", "100"), ("Stuns", "30"))
    ]
    options = {"Alive": {"duel": "simulated", "score": "alive", "fights": 200, "tactics": "strike"}}
    fields = {"choices": {}, "builds": builds, "options": options, "grid": {}}
    foe = [{"durability": 30, "som": 0, "weapons": []}]
    found = study(SWORDS, **fields, opponents=foe, questions=[{"compare": "builds", "options": ["Alive"]}])
    cells = {cell["build"]: cell for cell in found.cells() if cell["option"] == "Alive"}
    assert (cells["Kills"]["score"], cells["Stuns"]["score"]) == (0, cells["Stuns"]["win"])
    assert cells["Kills"]["win"] > 0.5


@pytest.mark.parametrize(
    ("actions", "need"), [(1, "at 0 (the rule is -60)"), (2, "at no value from -60 to 0")]
)
def test_tuning_finds_the_nearest_value_at_which_an_option_pays(actions, need):
    # With no penalty, halving the defence is pure gain; but it cannot double a hit chance of 42%.
    options = {"Plain": "strike", "Feint": {"do": "strike bonus=damage feint=bare", "actions": actions}}
    question = {"tune": {"Feint": "feint.bare"}, "values": [-60, -30, 0], "builds": ["Heavy"]}
    assert answer(SWORDS, question, options=options).headline.endswith(f"Feint paid {need}.")


def test_readings_are_ranked_by_how_far_they_move_best_play():
    found = answer(SWORDS, {"readings": ["blueprint", "mos"], "builds": ["Heavy"]})
    assert found.headline.startswith("If you took mos=difference, it would move")
    assert found.details[-1].startswith(
        "These moved no figure here: blueprint=same_as_item and blueprint=raise_total."
    )


def test_a_trial_asks_the_question_again_under_its_rules():
    question = {
        "find": "unused",
        "at": {"skill": [1, 2]},
        "trials": [{"name": "Harder", "rules": {"target": 6}}],
    }
    found = answer(BRAWL, question)
    (trial,) = found.trials
    # Against 6, a haymaker cannot land at skill 1, and at skill 2 its 3 HP in 1/6 tie with a jab.
    assert "Jab never did the most damage" in found.headline
    assert (trial.name, trial.settings) == ("Harder", "target=6")
    assert "Jab did the most damage in 2 cases" in trial.headline


def test_a_before_and_after_leads_with_the_figure_that_moved_and_names_no_other_setting():
    # At Melee 50, a step of 10 is worth a further Hit as well as twice the faces.
    choices = {"Reach": {"equal": {}, "longer": {"reach": 2}}}
    questions = [{"readings": "all"}, {"ask": "What is Reach worth?", "worth": "Reach"}]
    fields = {
        "game": "veil",
        "base": {"melee": 50, "dodge": 5, "health": 6},
        "choices": choices,
        "questions": questions,
    }
    found = passado.playtest(fields, rules={"reach_step": 10}, workers=1, hunt=False)
    assert found.summary[0].sentence.startswith(
        "Under “What is Reach worth?”, the gain in damage per action went"
    )
    assert "reading" not in " ".join(point.sentence for point in found.summary)
    text = post.markdown(found, {})
    assert "Change “what each point of longer Reach adds to the attack” from 5 to 10." in text
    assert "_" not in text


def test_house_rules_that_no_attack_shows_are_seen_in_whole_fights():
    fields = {"game": "veil", "base": {"melee": 40, "dodge": 40, "health": 6}, "hunt": False}
    fields["builds"] = [{"name": "Quick", "action_points": 4}]
    change, fights, *_ = passado.playtest(fields, rules={"repeat_penalty": -40}, workers=1).findings
    assert change.headline.startswith("Under “How do the builds fare in whole fights?”, the win chance went")
    assert fights.chart.marks[0].value < fights.before.chart.marks[0].value - 0.05


def test_house_rules_that_change_nothing_say_so():
    change, *others = passado.playtest(BRAWL, rules={"target": 4}, workers=1).findings
    assert change.headline == "They moved none of this study's figures."
    assert [other.before for other in others] == [None, None]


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
    assert passado.playtest(fields, rules=rules, workers=1, question=1).house_rules == called


def test_once_house_rules_take_another_reading_the_first_is_the_one_to_try():
    fields = {**SWORDS, "questions": [{"readings": ["mos"], "builds": ["Heavy"]}]}
    found = finding(passado.playtest(fields, rules={"mos": "difference"}, workers=1, question=1), "reading")
    assert [[mark.name for mark in a.chart.marks] for a in (found.before, found)] == [
        ["mos=difference"],
        ["mos=roll"],
    ]


def test_a_question_that_cannot_be_answered_says_so():
    (note,) = study(BRAWL, questions=[{"ask": "Prices?", "find": "unused", "options": ["Jab"]}]).notes
    assert note.startswith('"Prices?" has no answer')
