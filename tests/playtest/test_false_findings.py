"""Kinds of sentence that a report must not say."""

from pathlib import Path

import pytest

import passado
from support.studies import BRAWL, SWORDS, answer, finding, study

MILDER_FEINTS = Path(__file__).parents[2] / "examples" / "house-rules" / "milder_feints.toml"
BLADE = {"size": "standard", "form": "bladed"}


def test_a_reading_that_only_helps_a_defence_is_tried_in_whole_fights():
    builds = [{"name": "One", "weapons": [BLADE]}, {"name": "Four", "weapons": [{**BLADE, "count": 4}]}]
    found = answer(SWORDS, {"readings": ["extra_weapon_defence"]}, choices={}, builds=builds)
    assert "extra_weapon_defence=false showed only in whole fights" in found.headline
    # The fighter with four weapons loses 30 from each defence.
    before, after = found.checks
    assert [fighter.name for fighter in before.fighters] == ["One", "Four"]
    assert after.value > before.value + 0.05


def test_a_modification_is_wasted_money_only_if_whole_fights_say_so():
    mods = {"plain": {}} | {mod: {"weapons.1.mods": [mod]} for mod in ("shock", "flex", "non-lethal")}
    choices = {"size": {"Standard": {"weapons": [BLADE]}}, "mod": mods}
    found = answer(SWORDS, {"worth": "mod"}, choices=choices, grid={})
    assert found.faults == ("non-lethal",)
    assert "shock added nothing to one attack, but" in found.headline
    assert "flex never came into play, and so went untried" in found.headline


def test_a_build_that_pays_for_its_defence_is_not_overpriced():
    builds = [{"name": "Cheap", "price": 1}, {"name": "Tough", "hp": 9, "price": 5}]
    found = answer(BRAWL, {"find": "overpriced"}, builds=builds, grid={})
    assert found.faults == ()
    assert "No better in single attacks, but better in whole fights: Tough." in found.details


def test_house_rules_that_no_attack_shows_are_tried_in_whole_fights():
    fields = {"game": "veil", "base": {"melee": 40, "dodge": 40, "health": 6}, "hunt": False}
    fields["builds"] = [{"name": "Quick", "action_points": 4}]
    change = passado.playtest(fields, rules={"repeat_penalty": -40}, workers=1).findings[0]
    assert change.answer.headline.startswith("The house rules showed only in whole fights: Quick against")


def test_an_option_that_never_pays_says_what_was_not_tried():
    assert "not whole fights" in answer(BRAWL, {"find": "unused", "at": {"skill": 2}}).headline


def test_a_before_and_after_leads_with_what_the_change_mended():
    feints = {f"{kind} feint": f"strike feint={kind}" for kind in ("bare", "quick")}
    fields = {**SWORDS, "options": {**SWORDS["options"], **feints}, "grid": {"b.fray": [30, 90]}}
    found = passado.playtest(fields, rules=passado.load_rules(MILDER_FEINTS), workers=1)
    assert found.summary[0].sentence == (
        "The house rules mend a problem: quick feint is now sometimes the best choice, though not bare feint."
    )
    assert "every option" in found.findings[1].question


def test_no_build_is_called_useless_where_it_outdoes_one_that_is_not():
    # Armour stops more of the claws' hits, but they land so many criticals that they do more.
    claws = {"name": "Claws", "weapons": [{"implant": "cyberclaws", "count": 4}], "melee.complex": 60}
    builds = [claws, {"name": "Heavy", "weapons": [{**BLADE, "size": "heavy"}]}]
    grid = {"armour": {"set": "b.armor.kinetic", "values": [0, 36, 40, 60]}}
    marks = answer(SWORDS, {"find": "useless"}, choices={}, builds=builds, grid=grid).chart.marks
    useless, useful = ([mark.value for mark in marks if mark.stressed is flag] for flag in (True, False))
    assert max(useless) < min(useful)


def test_a_lead_within_the_margin_of_sampled_duels_is_a_tie():
    builds = [{"name": "Five", "hp": 100}, {"name": "Six", "hp": 99}]
    options = {"Duel": {"duel": "simulated", "fights": 100}}
    question = {"compare": "builds", "options": ["Duel"]}
    found = answer(BRAWL, question, builds=builds, opponents=[{"hp": 100}], options=options, grid={})
    assert "tied" in found.headline


def test_an_opponent_is_never_unarmed_in_silence():
    listed = study(SWORDS, opponents=[{"name": "Target"}], grid={})
    assert listed.notes[0].startswith("Unarmed, though the builds are not: Target.")
    assert study(SWORDS, grid={}).notes == ()
    # With reach on, a Standard weapon has +10 only against empty hands.
    armed = study(SWORDS, opponents=[], grid={}, rules={}, defences={"None": "none"})
    assert "with the weapons of Standard" in armed.notes[0]
    assert next(cell["hit"] for cell in armed.cells() if cell["option"] == "Damage") == pytest.approx(0.61)


def test_an_option_may_be_scored_by_its_chance_of_success():
    builds = [
        {"name": "Flex", "weapons": [{**BLADE, "mods": ["flex"]}]},
        {"name": "Plain", "weapons": [BLADE]},
    ]
    options = {"Search": {"do": "conceal", "defend": "perception", "score": "hit"}}
    opponents = [{"perception": 60, "weapons": []}]
    question = {"compare": "builds", "options": ["Search"], "problem": False}
    found = answer(SWORDS, question, choices={}, builds=builds, options=options, opponents=opponents)
    # Only 00, 11, 22, 33, 44 and 55 see through Flex.
    assert found.headline.startswith("Flex led with 94% chance of success")
    assert found.faults == ()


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
    assert finding(found, "Which is best").answer.headline.startswith("Stuns led")
