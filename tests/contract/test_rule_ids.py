"""Every listed rule has a test, and nothing cites a rule that is not listed."""

import re
from pathlib import Path

import pytest

import passado
from passado.core.registry import game_class

TESTS = Path(__file__).parent.parent
bundled = pytest.mark.parametrize("game", ["red", "veil", "ep"])


def listed(game):
    return {rule.id for rule in passado.rulebook(game).rules}


def marked(game):
    text = "".join(file.read_text(encoding="utf-8") for file in TESTS.rglob("test_*.py"))
    marks = " ".join(re.findall(r"mark\.rule\(([^)]*)\)", text))
    return set(re.findall(rf'"((?:{game}|table)\.[^"]+)"', marks))


@bundled
def test_every_listed_rule_has_a_test(game):
    assert listed(game) - marked(game) == set()


@bundled
def test_every_test_names_a_listed_rule(game):
    assert marked(game) - listed(game) == set()


@bundled
def test_the_rule_code_cites_only_listed_rules(game):
    code = "".join(file.read_text(encoding="utf-8") for file in game_class(game).home().parent.rglob("*.py"))
    cited = set(re.findall(rf'"({game}\.[\w-]+)"', code))
    assert cited
    assert cited - listed(game) == set()
