"""`passado duel`: its words, its errors, its limits and stopping it."""

import json
import os
import signal
import subprocess
import sys
import threading
from functools import partial

import pytest

import passado
from passado import TooBig
from passado.engine.evaluator import exact
from passado.engine.exact import explored, solution, sweep
from passado.questions.terms import make_scenario
from support.cli import run
from support.duels import CORSAIR, PIKEMAN, bouncer, brawler, fencer

duel = partial(passado.duel, method="exact")
TOY = "duel tavern:sailor tavern:cook"


@pytest.fixture
def files(tmp_path):
    def write(*fighters):
        paths = [tmp_path / f"{place}.json" for place in range(len(fighters))]
        for path, fighter in zip(paths, fighters, strict=True):
            path.write_text(json.dumps(fighter))
        return paths

    return write


def test_json_has_the_fixed_keys_and_the_best_option_first():
    answer = run(f"{TOY} --first b --json").json
    assert set(answer["win"]) == {"a", "b", "draw"}
    assert answer["options"][0]["win"] == pytest.approx(answer["win"]["b"])
    wins = [option["win"] for option in answer["options"]]
    assert wins == sorted(wins, reverse=True)
    assert answer["left_out"] == []
    assert answer["seconds"] > 0


def test_the_text_gives_the_winner_the_options_and_the_plan(files):
    out = run("duel --first a --tactics b=strike", *files(brawler("[red]Ann"), brawler("Bob"))).out
    assert out.startswith("[red]Ann wins 66.7% of the time, in about 1 round.")
    assert 'Bob keeps to "strike"' in out
    assert "haymaker  44.4%" in out
    assert "[red]Ann's plan\n  Keep to `strike`." in out


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [
        (brawler("Ann"), brawler("Bob"), "Too close to call. "),
        (brawler("Ann", skill=-10), brawler("Bob", skill=-10), "A draw: neither can force a win."),
        (brawler("Ann") | {"state": {"hp": 0}}, brawler("Bob"), "Bob has already won."),
    ],
)
def test_the_verdict_calls_a_tie_a_tie(files, a, b, verdict):
    assert run("duel", *files(a, b)).out.startswith(verdict)


def test_the_exact_solver_refuses_what_it_would_have_to_leave_out_and_names_a_duel_that_fits(files):
    paths = files(fencer(4, 0, luck=3), bouncer(4, 0))
    refused = run("duel --method exact", *paths)
    assert refused.status == 2
    assert "LUCK" in refused.err
    narrower = refused.err.partition("it can be solved with ")[2].partition(", or")[0]
    assert run(f"duel --method exact --json {narrower}", *paths).json["method"] == "exact"


def test_where_no_choice_of_actions_fits_the_exact_solver_it_names_fixed_tactics(monkeypatch):
    monkeypatch.setattr(explored, "MOST_OPTIONS", 1)
    narrower = run(f"{TOY} --method exact").err.partition("it can be solved with ")[2].partition(", or")[0]
    assert narrower.endswith("--tactics a=strike --tactics b=strike")
    assert run(f"{TOY} --method exact --json {narrower}").json["method"] == "exact"


def test_also_adds_aimed_attacks():
    a, b = fencer(6, 4), bouncer(6, 4)
    plain, aimed = (duel(a, b, only="strike", also=also) for also in ((), ["aim"]))
    assert {o.do for o in aimed.options} - {o.do for o in plain.options} >= {"strike blade aim=head"}
    assert aimed.weighed == ("strike", "aim")


def test_every_option_can_be_pasted_back():
    for option in duel(PIKEMAN, CORSAIR).options:
        if option.do != "pass":
            assert passado.odds(PIKEMAN, CORSAIR, option.do, option.defend).do == option.do


def test_check_plays_the_tactics_out():
    answer = run(f"{TOY} --check --seed 1 --json").json
    assert answer["check"]["win"]["a"] == pytest.approx(answer["win"]["a"], abs=2 * answer["check"]["margin"])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{TOY} --only strik", 'did you mean "strike"'),
        (f"{TOY} --only ,", "name at least one verb"),
        (f"{TOY} --also aim", 'there is no "aim" in Tavern Brawl'),
        (f"{TOY} --tactics c=strike", "choose from a, b"),
        (f"{TOY} --tactics b=dance", "choose from smart, greedy, strike, best"),
        (f"{TOY} --tactics strike", "should look like b=strike"),
        (f"{TOY} --seed 3", "only --check uses a seed"),
        ("duel red:solo red:ganger --only aim", "add it with --also aim"),
        (f"{TOY} --effort 50", "from 0.1 to 10"),
        ("duel red:solo tavern:cook", "same game"),
    ],
)
def test_bad_input_names_the_fix(line, words):
    ran = run(line)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_past_the_limit_it_names_an_option_that_works(monkeypatch, files):
    monkeypatch.setattr(exact, "LIMITS", exact.LIMITS._replace(positions=1000))
    paths = files(fencer(12, 0), bouncer(12, 0))
    refused = run("duel --method exact", *paths)
    assert refused.status == 2
    assert "1,000" in refused.err
    smaller = refused.err.partition("it can be solved with ")[2].partition(", or")[0]
    assert run(f"duel --method exact --json {smaller}", *paths).json["positions"] <= 1000


@pytest.mark.parametrize(
    ("fighter", "rule"), [("red:ganger", "rolled_injuries_last"), ("ep:brawler", "knockdown")]
)
def test_a_narrower_duel_turns_off_the_rules_that_multiply_its_states(fighter, rule):
    encounter = passado.load_encounter({"sides": {"a": [fighter], "b": [fighter]}})
    for is_on in True, False:
        *_, (how, _) = exact._narrower(make_scenario(encounter, passado.HouseRules({rule: is_on})))
        assert (f"--rule {rule}=false" in how) is is_on


def test_when_nothing_is_small_enough_it_points_to_the_search(monkeypatch):
    monkeypatch.setattr(exact, "LIMITS", exact.LIMITS._replace(bodies=5))
    with pytest.raises(TooBig, match=r"more than 5 ways for Ann to be hurt.*leave out --method exact"):
        duel(brawler("Ann", 50), brawler("Bob", 50))


def test_a_duel_that_would_not_fit_in_memory_is_refused(monkeypatch):
    monkeypatch.setattr(solution, "MOST_BYTES", 100)
    with pytest.raises(TooBig, match="memory"):
        duel(brawler("Ann", 50), brawler("Bob", 50))


def test_tiles_on_several_threads_give_what_one_tile_gives(monkeypatch):
    terms = {"only": "strike,grab,escape,choke,throw"}
    whole = duel(fencer(14, 4), bouncer(12, 5), **terms)
    monkeypatch.setattr(sweep, "_TILE_STEPS", 1000)
    tiled = duel(fencer(14, 4), bouncer(12, 5), **terms)
    assert tiled.win == pytest.approx(whole.win, abs=1e-11)
    assert tiled.rounds == pytest.approx(whole.rounds)


@pytest.mark.parametrize("stage", ["Exploring", "Solving"])
def test_progress_can_stop_the_work_by_raising(stage):
    def stop(now, done):
        assert 0 <= done <= 1
        if now == stage:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        duel(PIKEMAN, CORSAIR, progress=stop)


@pytest.fixture
def children_hear_ctrl_c():
    """A shell's background job ignores SIGINT, and so do its children, unless it has set a handler."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_the_first_run_says_that_it_is_compiling_and_ctrl_c_stops_it_cleanly(tmp_path, children_hear_ctrl_c):
    command = [sys.executable, "-m", "passado", *TOY.split(), "--json"]
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(
        command, env=cold, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        assert "Compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, out) == (130, "")
    assert "Traceback" not in err


def test_ctrl_c_during_the_sweep_leaves_no_thread_running(monkeypatch):
    def interrupt(stage, done):
        if stage == "Solving" and done > 0.3:
            raise KeyboardInterrupt

    monkeypatch.setattr(sweep, "_TILE_STEPS", 1000)
    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        duel(fencer(14, 4), bouncer(12, 5), only="strike", progress=interrupt)
    assert threading.active_count() == before


def test_an_armoury_is_refused_before_it_is_explored():
    def armed(fighter):
        weapons = [
            {"name": f"{size} one", "class": size, "hands": 1} for size in ("heavy", "medium", "light")
        ]
        return fighter(3, 0, weapons=weapons)

    stages = set()
    with pytest.raises(TooBig, match=r"more than 2,500 situations.*with .*--only strike,? "):
        duel(armed(fencer), armed(bouncer), progress=lambda stage, done: stages.add(stage))
    assert stages == {"Exploring", "Looking for a smaller duel"}
