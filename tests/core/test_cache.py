"""Answers kept on disk."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

import passado
from passado.core.settings import HouseRules
from passado.engine import cache
from passado.questions.terms import make_scenario


def scenario(hp=30, rules=None, **terms):
    a = passado.load("red:ganger").changed({"hp": hp})
    encounter = passado.load_encounter({"sides": {"a": [a.to_dict()], "b": ["red:solo"]}})
    return make_scenario(encounter, HouseRules(rules or {}), **terms)


@pytest.fixture
def ask():
    """Each answer that is worked out is a new number."""
    numbers = count()
    return lambda scenario, terms=None: cache.remembered(int, scenario, terms, lambda: next(numbers))


def test_an_answer_is_kept_for_the_same_question_and_no_other(ask):
    others = (
        scenario(hp=31),
        scenario(rules={"injuries": "off"}),
        scenario(first="b"),
        scenario(only="strike"),
    )
    assert [ask(scenario()), ask(scenario()), ask(scenario(), "more")] == [0, 0, 1]
    assert [*map(ask, others)] == [2, 3, 4, 5]


def test_new_code_starts_afresh(ask, monkeypatch):
    ask(scenario())
    monkeypatch.setattr(cache, "_code", lambda package: "another version")
    assert ask(scenario()) == 1


def test_nothing_is_kept_of_a_tactic_in_python(ask):
    asked = scenario(tactics={"a": lambda turn: None})
    assert [ask(asked), ask(asked)] == [0, 1]


def test_a_damaged_answer_is_worked_out_again(ask, passado_home):
    ask(scenario())
    (file,) = (passado_home / "cache").iterdir()
    file.write_bytes(b"\x80\x04cos\nsystem\n")
    assert [ask(scenario()), ask(scenario())] == [1, 1]


def test_it_stays_within_its_bound_while_several_write_at_once(passado_home, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ANSWERS", 5)
    asked = scenario()
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda n: cache.remembered(int, asked, n % 20, lambda: n % 20), range(80)))
    assert answers == [n % 20 for n in range(80)]
    cache.remembered(int, asked, "last", lambda: 0)
    assert len(list((passado_home / "cache").iterdir())) == 5
