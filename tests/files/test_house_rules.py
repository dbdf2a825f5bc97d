import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import passado
from passado import BadInput, load_rules
from support.cli import run

STRIKER = {"game": "veil", "melee": 60, "dodge": 40}
ALWAYS_MISS = """import passado



@passado.house_rule("veil", "read_roll")
def always_miss(usual, dice, rules, target, roll):
    return usual(dice, rules, target, 100)
"""


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-16")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", "target = 6"),
        ("a.toml", 'game = "Tavern Brawl"\nname = "Hard"\n[rules]\nTarget = +6'),
        ("a.toml", "[tavern]\ntarget = 6"),
        ("a.toml", "rules.tavern.target = 6"),
        ("a.json", '{"game": "tavern", "settings": {"target": "6"}}'),
        ("a.py", "settings = {'target': 6}"),
    ],
)
def test_a_setting_may_be_flat_or_under_a_heading(saved, name, text):
    rules = load_rules(saved(name, text), run_code=True)
    assert passado.odds("tavern:cook", "tavern:cook", "strike", rules=rules).to_json()["hit"] == "1/6"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.toml", "targte = 6", 'a.toml: targte: unknown field; did you mean "target"?'),
        ("a.toml", "[rulez]\ntarget = 6", "rulez: unknown field"),
        ("a.toml", "target = 6\n[rules]\nTarget = 5", "given twice"),
        ("a.toml", "[veil]\ntarget = 6", "these rules are for Static Veil"),
        ("a.toml", 'game = "tavern"\n[veil]\ntarget = 6', "keep a file for each"),
        ("a.py", "x = 1\nif x\n", "a.py: line 2: SyntaxError"),
        ("a.py", "x = 1\n\nimport no_such_module", "a.py: line 3: ModuleNotFoundError"),
        ("a.py", "raise SystemExit(0)", "a.py: line 1: SystemExit"),
        ("a.py", "def rule(usual): ...", "no function marked"),
    ],
)
def test_a_bad_file_is_refused_in_one_line(saved, name, text, message):
    ran = run("odds tavern:cook tavern:cook --rules", saved(name, text))
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert message in ran.err


def test_python_is_not_run_unless_asked_for(saved):
    with pytest.raises(BadInput, match="run only when named"):
        load_rules(saved("a.py", "1 / 0"))


def chance_to_hit(rules):
    return passado.odds(STRIKER, STRIKER, "punch", "none", rules=rules).to_json()["hit"]


def test_a_python_rule_reaches_a_spawned_worker_though_its_file_is_gone(saved):
    file = saved("a.py", ALWAYS_MISS)
    rules = load_rules(file, run_code=True)
    file.unlink()
    assert pickle.loads(pickle.dumps(rules)) == rules
    with ProcessPoolExecutor(1, get_context("spawn")) as workers:
        odds = workers.submit(passado.odds, STRIKER, STRIKER, "punch", "none", rules=rules).result(60)
    assert odds.to_json()["hit"] == "0" != chance_to_hit(None)


def test_an_error_inside_a_rule_names_its_file_and_line(saved):
    text = ALWAYS_MISS.replace("100", "rol")
    with pytest.raises(BadInput, match=r"a\.py: line 7: NameError: name 'rol'"):
        chance_to_hit(load_rules(saved("a.py", text), run_code=True))
