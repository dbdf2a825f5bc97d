"""Seeds, workers, margins, endings and bad input."""

import gc
import json
import os
import subprocess
import sys
import textwrap

import pytest

from passado import BadInput, TooBig, load_rules, simulate
from passado.engine.evaluator import GroupEvaluator
from passado.engine.rollout import rollouts
from passado.engine.rollout.tally import mean, share
from passado.questions.simulate import runs
from support.simulating import agrees, brawler, many, red, sides

SCUFFLE = sides(crew=[red("Ash"), "red:sensei"], gang=[many(red("Thug", "medium"), 3)])
ORDERS = {"tactics": {"crew": "greedy", "Thug 1": "grappler"}, "morale": {"gang": "25%"}, "seed": 7}
TOY = sides(a=[many(brawler("Ann", 0, 3), 3)], b=[many(brawler("Bob", 0, 3), 3)])


def script(tmp_path, text, **environment):
    file = tmp_path / "script.py"
    file.write_text(textwrap.dedent(text))
    done = subprocess.run(
        [sys.executable, file], env=os.environ | environment, capture_output=True, timeout=100
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@pytest.fixture(scope="module")
def scuffle():
    return simulate(SCUFFLE, fights=210, workers=1, **ORDERS)


def test_a_seed_gives_the_same_figures_on_any_number_of_threads(scuffle, monkeypatch):
    monkeypatch.setattr(rollouts, "WORTH_A_THREAD", 10)
    assert simulate(SCUFFLE, fights=210, workers=3, **ORDERS) == scuffle


def test_a_seed_gives_the_same_figures_in_a_process_with_other_hashes(scuffle, tmp_path):
    text = f"import passado; print(passado.simulate({SCUFFLE}, fights=210, **{ORDERS}).fighters)"
    assert script(tmp_path, text, PYTHONHASHSEED="random").strip() == str(scuffle.fighters)


def test_a_seed_gives_the_same_figures_however_little_is_remembered(scuffle, monkeypatch):
    monkeypatch.setattr(runs, "LARGEST_BATCH", 250)
    monkeypatch.setattr(runs, "MOST_BYTES", 0)
    forgotten, forget = [], GroupEvaluator.forget
    monkeypatch.setattr(GroupEvaluator, "forget", lambda *given: forgotten.append(forget(*given)))
    assert simulate(SCUFFLE, fights=210, workers=1, **ORDERS) == scuffle
    assert len(forgotten) > 3


def test_the_callers_garbage_collector_stays_as_it_was():
    seen = set()
    simulate(TOY, fights=200, progress=lambda stage, done: seen.add((gc.isenabled(), gc.get_threshold())))
    assert seen == {(True, gc.get_threshold())}


@pytest.mark.parametrize(
    "encounter", [TOY, sides(a=["tavern:sailor"], b=["tavern:cook"])], ids=["group", "duel"]
)
def test_a_run_to_a_margin_stops_at_the_same_fight_with_any_number_of_workers(encounter):
    margin = 0.015 if encounter is TOY else 0.002
    alone, shared = (simulate(encounter, margin=margin, seed=3, workers=workers) for workers in (1, 2))
    assert alone == shared
    assert 0.9 * margin < alone.margin <= margin


def test_another_seed_gives_other_figures():
    assert simulate(TOY, fights=200, seed=1).fighters != simulate(TOY, fights=200, seed=2).fighters


def test_python_house_rules_are_played(tmp_path):
    file = tmp_path / "glass.py"
    file.write_text(
        "from passado import house_rule\n"
        '@house_rule("red", "knocks_out")\n'
        "def always(usual, dice, rules, sheet, hit, damage):\n"
        "    return True\n"
    )
    terms = {"rules": load_rules(file, run_code=True), "fights": 400, "seed": 1, "tactics": "strike"}
    assert simulate(red("Ash", hp=90), red("Bo", hp=90), **terms).fighters["Bo"].hp_left.value > 70


def test_a_script_with_no_main_guard_runs_once_with_a_tactic_of_its_own(tmp_path):
    text = f"""
        import passado
        def wild(turn):
            return "haymaker"
        for tactics in ("strike", wild, lambda turn: "strike"):
            print(passado.simulate({TOY}, tactics=tactics, fights=400, workers=2).fights)
    """
    assert script(tmp_path, text).split() == ["400"] * 3


def test_raising_from_progress_stops_the_run():
    def cancel(stage, done):
        if done > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(TOY, fights=10**9, workers=2, progress=cancel)


def test_a_share_has_wilsons_interval():
    # By hand from the formula: 81 of 263 is 0.2553 to 0.3662, and 0 of 20 is 0 to 0.1611.
    assert share(81, 263).margin == pytest.approx(0.3662 - 81 / 263, abs=5e-5)
    assert share(0, 20).margin == share(20, 20).margin == pytest.approx(0.1611, abs=5e-5)


def test_a_mean_has_the_margin_of_its_standard_error():
    # As many 1s as 3s: the variance is 1.
    found = mean({1: 5000, 3: 5000}, 9)
    assert (found.value, found.margin) == pytest.approx((2, 1.96 / 100), abs=0.002)


def test_margins_cover_the_truth_about_19_times_in_20():
    terms = {"tactics": "strike", "first": "a", "fights": 60}
    wins = [
        simulate(brawler("Ann"), brawler("Bob"), seed=seed, **terms).sides["a"].win for seed in range(200)
    ]
    assert 180 <= sum(abs(win.value - 2 / 3) <= win.margin for win in wins) < 200


@pytest.mark.parametrize(("tactics", "fights"), [("smart", 100), ("strike", runs.WORTH_A_CHAIN)])
def test_fighters_who_cannot_hurt_each_other_draw(tactics, fights):
    result = simulate(brawler("Ann", -3), brawler("Bob", -3), tactics=tactics, fights=fights)
    assert (result.win, result.rounds) == ({"a": 0, "b": 0, "draw": 1}, None)


def test_blows_that_land_but_never_get_through_are_a_stalemate():
    tank = {"armor": {"body": 30, "head": 30}, "body": 4}
    result = simulate(red("Ash", "light", **tank), red("Bo", "light", **tank), tactics="strike", fights=3)
    assert result.win["draw"] == 1


def test_a_slow_fight_is_not_called_a_stalemate():
    # Only a 6 lands, so a lull of 20 rounds comes in one fight in 40.
    result = simulate(brawler("Ann", -2), brawler("Bob", -3), fights=1_000, seed=1)
    assert result.win["a"] == 1
    assert max(result.lengths) > 20


def test_three_like_sides_win_a_third_each():
    result = simulate(sides(**{name: [brawler(name, 0, 2)] for name in "xyz"}), fights=2_000, seed=1)
    assert all(agrees(side.win, 1 / 3) for side in result.sides.values())


def test_a_red_fighter_at_no_hp_is_down_but_in_a_fight_to_the_death_fights_on():
    dying = red("Ash", body=10, dex=10, state={"hp": 0})
    assert simulate(dying, red("Bo"), fights=50).win["b"] == 1
    assert simulate(dying, red("Bo", hp=5, body=2), fights=200, until="dead", seed=1).win["a"] > 0.3


def test_someone_who_starts_down_is_not_counted_as_going_down():
    fallen = brawler("Cy") | {"state": {"hp": 0}}
    result = simulate(sides(a=[brawler("Ann", 3), fallen], b=[brawler("Bob", -3)]), fights=10)
    assert (result.sides["a"].any_down.value, result.fighters["Cy"].down.value) == (0, 1)


def test_each_replay_is_the_fight_that_was_counted():
    crowd = sides(a=[many(brawler("Ann"), 25)], b=[many(brawler("Bob"), 25)])
    # With fifty fighters, these span two chunks.
    result = simulate(crowd, tactics="strike", fights=25, seed=5)
    replays = [result.replay(number) for number in range(1, 26)]
    assert sum(replay.winner == "a" for replay in replays) / 25 == result.win["a"]
    assert (
        sum(replay.after["Bob 2"]["hp"] for replay in replays) / 25 == result.fighters["Bob 2"].hp_left.value
    )


def test_where_initiative_is_rolled_each_round_a_side_goes_first_only_in_the_first():
    # Their INIT is 2 and 16, which no d10 makes up.
    slow, quick = ({"game": "ep", "som": 15, "ref": n, "int": n, "durability": 200} for n in (5, 40))
    crowd = sides(a=[slow | {"name": "Slow"}], b=[many(quick | {"name": "Quick"}, 2)])
    orders = simulate(crowd, first="a", tactics="strike", fights=1, seed=1).replay(1).orders
    assert (orders[0][0], orders[1][-1], orders[2][-1]) == ("Slow", "Slow", "Slow")


def test_the_json_has_the_agreed_keys(scuffle):
    fields = json.loads(json.dumps(scuffle.to_json()))
    assert {"win", "margin", "fights", "seed", "seconds"} <= fields.keys()
    assert list(fields["win"]) == ["crew", "gang", "draw"]
    assert sum(fields["win"].values()) == pytest.approx(1)
    assert fields["margin"] >= fields["fighters"]["Ash"]["down"]["margin"] > 0


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"tactics": "gredy"}, 'tactics: .*did you mean "greedy"'),
        ({"tactics": {"Ahs": "strike"}}, "is no side or fighter here"),
        ({"targets": "weakest"}, "choose from spread, focus, random"),
        ({"morale": 30}, "a share of HP like 25%"),
        ({"first": "c"}, "choose from crew, gang, roll"),
        ({"only": "strik"}, 'only: .*did you mean "strike"'),
        ({"only": ""}, "only: "),
        ({"hold": "a"}, "one against one"),
        ({"until": "bored"}, "choose from down, dead"),
        ({"fights": 0}, "fights: give a whole number"),
        ({"margin": 1}, "0.01 is one point"),
        ({"margin": float("nan")}, "0.01 is one point"),
        ({"workers": 0}, "workers: "),
        ({"seed": -1}, "seed: "),
    ],
)
def test_bad_input_names_its_cause(terms, message):
    with pytest.raises(BadInput, match=message):
        simulate(SCUFFLE, **terms)


def test_too_many_fights_are_refused():
    with pytest.raises(TooBig, match="limit"):
        simulate(TOY, fights=10**10)


def test_a_replay_past_the_last_fight_is_refused(scuffle):
    with pytest.raises(BadInput, match="from 1 to 210"):
        scuffle.replay(211)
