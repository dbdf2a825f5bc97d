"""How many foes the players can face.

Ann fells one mook a round, and any hit fells her. The mooks go first and hit one time in six, so n of them
strike n + (n - 1) + ... + 1 times.
"""

import json
from fractions import Fraction

import pytest

from passado import BadInput, balance, explain, simulate
from passado.engine.arena import Arena
from passado.questions.balance.deaths import Toll
from passado.questions.balance.trials import Trials
from support.cli import run
from support.duels import scenario_of
from support.simulating import LUCKLESS, brawler, many, red

ANN, MOOK = brawler("Ann", skill=3), brawler("Mook", skill=-2)
TERMS = {"tactics": "strike", "first": "gang"}


def ambush(mooks=2, **more):
    return {"sides": {"crew": [ANN], "gang": [many(MOOK, mooks)]}, **more}


def risk_of(count):
    return 1 - (5 / 6) ** (count * (count + 1) // 2)


@pytest.mark.parametrize("listed", [1, 5])
def test_the_rows_run_to_one_past_the_pick_however_many_are_listed(listed):
    found = balance(ambush(listed), vary="mook", risk=0.5, **TERMS)
    assert (found.pick, [row.count for row in found.rows]) == (2, [1, 2, 3])
    for row in found.rows:
        assert row.any_down == pytest.approx(risk_of(row.count), abs=LUCKLESS * row.margin)
        assert (row.win, row.players["Ann"].down) == pytest.approx((1 - row.any_down, row.any_down))
        assert row.any_dead is None  # nobody dies in the tavern


def test_even_one_may_be_too_many():
    found = balance(ambush(), risk=0.1, **TERMS)
    assert (found.pick, len(found.rows)) == (0, 1)
    assert explain(found).startswith("Even one Mook is past a risk of 10%")


def test_a_count_at_the_risk_is_played_on_and_called_close():
    found = balance(ambush(), risk=risk_of(2), **TERMS)
    assert [(row.close, row.margin <= 0.01) for row in found.rows[:2]] == [(False, False), (True, True)]
    assert "At 2 it is too close to call" in " ".join(explain(found).split())


def test_harmless_foes_are_counted_as_far_as_asked_and_each_row_is_told():
    told = []
    found = balance(ANN, MOOK | {"skill": -3}, most=14, tactics="strike", early=told.append)
    assert (found.pick, found.provisional, {row.win for row in found.rows}) == (14, False, {1})
    assert [(part.pick, part.provisional) for part in told] == [(count, True) for count in range(1, 14)]
    assert explain(found).startswith("Ann can face at least 14 × Mook")


def test_added_copies_have_the_orders_of_the_last_and_the_other_foes_stay():
    # Every mook but the first quits before striking; the boss never hits, and is felled last or first.
    hurt = MOOK | {"hp": 2, "state": {"hp": 1}}
    sides = {"gang": [many(hurt, 2), brawler("Boss", skill=-3)], "crew": [ANN]}
    encounter = {"sides": sides, "players": ["crew"], "morale": {"Mook 2": 1.0}}
    for row in balance(encounter, most=4, risk=0.9, **TERMS).rows:
        assert row.any_down == pytest.approx(1 - (5 / 6 + 25 / 36) / 2, abs=LUCKLESS * row.margin)


def test_a_row_is_what_simulate_gives_for_that_count_and_dying_is_less_than_going_down():
    def fight(count):
        crew = [red("Ann", hp=6, luck=2), red("Bo", hp=6)]
        return {"sides": {"crew": crew, "gang": [many(red("Mook", "light", hp=4), count)]}}

    terms = {"only": "strike", "margin": 0.05, "seed": 7}
    found = balance(fight(1), risk=0.99, most=3, **terms)
    row, alone = found.rows[1], simulate(fight(2), tactics="smart", **terms)
    assert (row.win, row.any_down) == (alone.win["crew"], alone.sides["crew"].any_down.value)
    assert row.players["Bo"].down == alone.fighters["Bo"].down.value
    # Whoever is beaten gets no first aid, and fails a Death Save in the end.
    assert all(1 - row.win <= row.any_dead + 1e-9 and row.any_dead < row.any_down for row in found.rows)


@pytest.mark.parametrize(("rounds", "dead"), [(0, 0), (1, Fraction(1, 2)), (2, Fraction(4, 5))])
def test_the_fallen_make_a_death_save_each_round(rounds, dead):
    # A d10 must be under BODY 6, and each save adds 1 to the next.
    model = Arena(scenario_of(red("Ann", state={"hp": 0}), red("Bo"))).model
    view, body, _ = model.numbered(0, model.fighters[0])
    assert Toll(model, [0]).dies(view, body, 3 * rounds) == pytest.approx(dead)


def test_a_gunner_who_starts_far_off_is_more_dangerous():
    gunner = red("Gunner", None, hp=1, skills={"handgun": 8}, weapons=[{"class": "heavy_pistol"}])
    terms = {"most": 1, "margin": 0.05, "first": "a", "tactics": {"a": "strike", "b": "greedy"}}
    near, far = (balance(red("Ann", hp=1), gunner, distance=metres, **terms).rows[0] for metres in (None, 25))
    assert far.any_down > near.any_down + 0.2


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"vary": "Ann"}, "is on the players' side"),
        ({"vary": "Moook"}, "is no foe in this encounter.*Mook"),
        ({"risk": 25}, "between 0 and 1"),
        ({"risk": float("nan")}, "between 0 and 1"),
        ({"most": 0}, "1 or more"),
        ({"tactics": {"Nobody": "strike"}}, "tactics.*no side or fighter"),
        ({"distance": 5}, "no rules for movement"),
    ],
)
def test_bad_input_is_refused(terms, message):
    with pytest.raises(BadInput, match=message):
        balance(ambush(), **terms)


def test_the_command(tmp_path):
    file = tmp_path / "ambush.json"
    file.write_text(json.dumps(ambush()))
    line = "balance --vary Mook --tactics strike --first gang --risk"
    found = run(f"{line} 50% --json", file).json
    assert (found["pick"], [row["count"] for row in found["rows"]]) == (2, [1, 2, 3])
    assert run(f"{line} 0.5", file).out.startswith("Ann can face 2 × Mook at a risk of 50%")
    assert run(f"{line} half", file).status == 2


def test_ctrl_c_prints_the_rows_found_so_far(monkeypatch):
    row = Trials.row

    def interrupted(trials, count, progress):
        if count == 3:
            raise KeyboardInterrupt
        return row(trials, count, progress)

    monkeypatch.setattr(Trials, "row", interrupted)
    printed = run("balance tavern:sailor tavern:cook --tactics strike --set a.hp=60").out
    assert printed.startswith("Stopped early. Sailor can face at least 2 × Cook")
