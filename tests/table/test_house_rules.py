"""A saved fight keeps its settings, and never runs code by itself."""

import pytest

from support.cli import run

RULE = """
import passado

@passado.house_rule("red", "check_die")
def always_five(usual, *arguments):
    return (5, 0)
"""


@pytest.fixture
def rules(tmp_path):
    (file := tmp_path / "steady.py").write_text(RULE)
    assert run("fight new red:solo red:ganger --first a --rules", file).status == 0
    return file


def test_a_python_house_rule_must_be_named_again_before_any_die_is_rolled(rules):
    assert run("fight show").status == 0
    refused = run("fight do punch")
    assert (refused.status, "--rules steady.py" in refused.err) == (2, True)
    step = run("fight do grab --json --rules", rules).json
    assert step["dice"] == []


def test_an_export_holds_the_file_s_name_and_hash_but_neither_its_code_nor_its_folder(rules, tmp_path):
    exported = run("fight export")
    assert [(code["step"], code["file"]) for code in exported.json["code"]] == [("check_die", "steady.py")]
    assert "always_five" not in exported.out
    assert tmp_path.name not in exported.out
    (tmp_path / "fight.json").write_text(exported.out)
    assert run("fight import", tmp_path / "fight.json").status == 0
    assert "--rules steady.py" in run("fight next").err


def test_an_edited_file_is_pointed_out(rules):
    rules.write_text(RULE.replace("5", "6"))
    assert "steady.py has changed since the fight began" in run("fight next --rules", rules).err


def test_a_fight_takes_on_no_new_rules_midway(rules, tmp_path):
    run("fight new red:solo red:ganger")
    (tmp_path / "soft.toml").write_text('injuries = "off"')
    assert "keeps its own rules" in run("fight next --rules", rules).err
    assert "keeps the settings" in run("fight next --rules", tmp_path / "soft.toml").err
