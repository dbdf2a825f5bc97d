import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import passado
from support.studies import BRAWL, SWORDS

MONO_HALVES = Path(__file__).parents[2] / "examples" / "house-rules" / "mono_halves_armour.py"
MONO = {
    **SWORDS,
    "choices": {},
    "builds": [{"weapons": [{"size": "heavy", "form": "bladed", "mods": ["mono-filament"]}]}],
    "grid": {"armour": {"set": "b.armor.kinetic", "values": [36]}},
}


def spawned():
    return ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn"))


@pytest.mark.parametrize("make_executor", [ThreadPoolExecutor, spawned])
def test_any_executor_gives_the_same_result_with_a_python_house_rule(make_executor):
    rules = passado.load_rules(MONO_HALVES, run_code=True)
    alone = passado.playtest(MONO, rules=rules, workers=1, question=1)
    damage = {
        c["rules"]: c["score"] for c in alone.cells() if c["at"] == {"armour": 36} and c["option"] == "Hit"
    }
    assert damage["house rules"] < damage["as written"]
    with make_executor() as executor:
        shared = passado.playtest(MONO, rules=rules, executor=executor, question=1)
    assert list(shared.cells()) == list(alone.cells())


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    grid = {"rules.target": [2, 3, 4, 5], "b.hp": {"from": 1, "to": 100}, "a.skill": [0, 1, 2]}
    script.write_text(
        f"import passado\nprint('began')\nstudy = {BRAWL | {'grid': grid}}\n"
        "shared = passado.playtest(study, workers=2)\n"
        "print(list(shared.cells()) == list(passado.playtest(study, workers=1).cells()))"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120, check=True)
    assert ran.stdout.split() == ["began", "True"]


def test_a_house_rule_that_cannot_be_sent_to_a_worker_is_run_here():
    rules = passado.HouseRules(steps=(passado.house_rule("veil", "net_hits")(lambda usual, *rest: 0),))
    grid = {"a.melee": {"from": 1, "to": 40}, "b.melee": {"from": 1, "to": 20}}
    fields = {"game": "veil", "builds": ["veil:brawler"], "opponents": ["veil:brawler"], "grid": grid}
    found = passado.playtest(fields, rules=rules, workers=2, question=1)
    assert {cell["rules"] for cell in found.cells()} == {"as written", "house rules"}


def test_progress_rises_to_the_whole():
    told = []
    passado.playtest(BRAWL, workers=1, progress=lambda stage, done: told.append((stage, done)))
    shares = [done for stage, done in told if stage == "Answering the questions"]
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


@pytest.mark.parametrize("workers", [1, 2])
def test_raising_from_progress_stops_the_work(workers):
    told = []

    def cancel(stage, done):
        told.append(done)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        passado.playtest(SWORDS, workers=workers, progress=cancel)
    assert told == [0]
