"""A fix is shown to fix, in whole fights, and keeps the rule's sense."""

import tomllib

import pytest
import tomli_w

import passado
from passado.report.playtest import renderer
from support.cli import run
from support.planted import PLANTS

NO_SHOPPING = {"budget": 0, "field": [], "effort": 0.1}


@pytest.mark.parametrize("plant", PLANTS, ids=lambda plant: plant.setting)
def test_a_planted_rule_is_found_and_its_fix_undoes_it(plant):
    found = passado.playtest(plant.study(), workers=1)
    (fix,) = (fix for fix in found.fixes if plant.shows_as in fix.problem)
    (usual,) = (s.value for s in passado.rulebook(plant.game).settings if s.name == plant.setting)
    assert (list(fix.rules), fix.mended) == ([plant.setting], True)
    assert abs(fix.rules[plant.setting] - usual) < abs(plant.value - usual)
    assert fix.before > 2 / 3 > fix.after


def with_trials(plant, *trials):
    proposed = [{"name": name, "rules": rules} for name, rules in trials]
    return passado.playtest(
        {**plant.study(), "questions": [{"find": "unused", "trials": proposed}]}, workers=1
    )


def test_a_planted_fix_that_does_not_fix_is_rejected_for_one_that_does():
    plant = next(plant for plant in PLANTS if plant.setting == "reach_step")
    (fix,) = with_trials(plant, ("Too little", {"reach_step": 35}), ("Enough", {"reach_step": 5})).fixes
    assert (fix.change, fix.rules) == ("Enough", {"reach_step": 5})
    before, after = fix.checks
    for check, step in (before, 40), (after, 5):
        exact = passado.duel(*check.fighters, rules={"reach_step": step}, method="exact").win["a"]
        assert check.value == pytest.approx(exact, abs=0.015)
    assert passado.duel(*before.fighters, rules={"reach_step": 35}, method="exact").win["a"] > 2 / 3


def test_a_fix_that_only_fools_the_scripts_is_rejected_by_the_duel(monkeypatch):
    plant = next(plant for plant in PLANTS if plant.setting == "reach_step")
    monkeypatch.setattr("passado.questions.playtest.problems.Lopsided.enough", lambda *_: 1.0)
    (fix,) = with_trials(plant, ("Too little", {"reach_step": 35})).fixes
    assert fix.change != "Too little"
    assert fix.rules.get("reach_step", 0) < 35


FEINTS = {
    "game": "ep",
    "rules": {"feint.quick": -55},
    "base": {"som": 20, "durability": 40, "fray": 90, "melee.complex": 90},
    "builds": [{"weapons": [{"implant": "cyberclaws", "count": 4}]}],
    "opponents": [{"weapons": []}],
    "hunt": NO_SHOPPING,
    "range": {},
    "options": {
        "Plain": "strike",
        "Quick feint": "strike feint=quick",
        "Complex feint": {"do": ["strike feint=complex", "prepare"], "actions": 2},
    },
}


@pytest.fixture(scope="module")
def feints():
    trials = [{"name": "A bonus", "rules": {"feint": {"quick": 30, "complex": 60}}}]
    found = passado.playtest({**FEINTS, "questions": [{"find": "unused", "trials": trials}]}, workers=1)
    return {fix.problem.rpartition(": ")[2]: fix for fix in found.fixes}


def test_a_penalty_is_eased_but_neither_becomes_a_bonus_nor_passes_the_better_prepared_one(feints):
    fix = feints["Quick feint"]
    assert -55 < fix.rules["feint.quick"] < -20
    assert fix.after > fix.before + 0.02


def test_where_no_fix_keeps_the_rules_sense_the_report_says_so(feints):
    fix = feints["Complex feint"]
    assert (fix.rules, fix.mended, fix.after) == ({}, False, None)
    assert fix.sentence.endswith("No fix was found.")


def test_the_fixes_end_the_post_and_are_a_file_of_house_rules(tmp_path, monkeypatch):
    monkeypatch.setattr(renderer, "is_installed", lambda: False)
    monkeypatch.chdir(tmp_path)
    plant = next(plant for plant in PLANTS if plant.setting == "unarmed_damage")
    (tmp_path / "fists.toml").write_text(tomli_w.dumps(plant.study()))
    assert "A trick that decides fights: punch" in run("playtest fists.toml --out out --workers 1").out
    damage = tomllib.loads((tmp_path / "out/fixes.toml").read_text(encoding="utf-8"))["unarmed_damage"]
    text = (tmp_path / "out/summary.md").read_text(encoding="utf-8")
    assert f"from 12 to {damage}" in text.partition("## What to change")[2]
    assert "unarmed_damage" not in text
    assert run("odds veil:brawler veil:brawler --rules out/fixes.toml").status == 0
