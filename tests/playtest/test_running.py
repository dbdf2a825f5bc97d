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
    "choices": {"size": SWORDS["choices"]["size"], "mod": {"Mono": {"weapons.1.mods": ["mono-filament"]}}},
}


def spawned():
    return ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn"))


@pytest.mark.parametrize("make_executor", [ThreadPoolExecutor, spawned])
def test_any_executor_gives_the_same_result_with_a_python_house_rule(make_executor):
    rules = passado.load_rules(MONO_HALVES, run_code=True)
    alone = passado.playtest(MONO, rules=rules, workers=1)
    assert "lowered" in alone.findings[0].answer.headline
    with make_executor() as executor:
        assert list(passado.playtest(MONO, rules=rules, executor=executor).cells()) == list(alone.cells())


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"import time, passado\nprint('began')\nstudy = {BRAWL | {'grid': {'rules.target': [2, 3, 4, 5]}}}\n"
        # Dawdling here leaves cells for the worker.
        "shared = passado.playtest(study, workers=2, progress=lambda *_: time.sleep(0.1))\n"
        "print(list(shared.cells()) == list(passado.playtest(study, workers=1).cells()))"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120, check=True)
    assert ran.stdout.split() == ["began", "True"]


def test_progress_rises_to_the_whole():
    told = []
    passado.playtest(BRAWL, workers=1, progress=lambda stage, done: told.append((stage, done)))
    shares = [done for stage, done in told if stage == "Working out 8 cells"]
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
