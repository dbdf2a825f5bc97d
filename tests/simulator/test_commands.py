"""`passado simulate` and `passado improve`."""

import pytest

from support.cli import run


@pytest.fixture
def alley(tmp_path):
    file = tmp_path / "alley.toml"
    file.write_text(
        '[sides]\ncrew = ["red:solo", { fighter = "red:wrecker", name = "[bold]Jo" }]\n'
        'gang = [{ fighter = "red:ganger", count = 3 }]\n'
    )
    return file


def test_a_group_fight_shows_each_side_and_fighter_with_margins_and_orders(alley):
    out = run("simulate --fights 40 --seed 1 --tactics strike --morale gang=wounded", alley).out
    assert out.startswith("crew wins")
    for words in "Anyone down", "[bold]Jo", "Ganger 3", "Quits", "±", "Seed: 1":
        assert words in out
    assert "Tactics of gang: strike, targets spread, quits when seriously wounded." in out


def test_two_fighters_are_sides_a_and_b():
    fields = run("simulate tavern:sailor tavern:cook --fights 50 --tactics a=strike,b=greedy --json").json
    assert list(fields["win"]) == ["a", "b", "draw"]
    assert [fighter["tactics"] for fighter in fields["fighters"].values()] == ["strike", "greedy"]


def test_set_changes_a_whole_side(alley):
    fields = run("simulate --fights 5 --tactics strike --set gang.state.hp=0 --json", alley).json
    assert (fields["win"]["crew"], fields["rounds"]["value"]) == (1, 0)


def test_a_replay_tells_each_blow_and_can_show_its_dice():
    line = "simulate tavern:sailor tavern:cook --fights 9 --seed 2 --replay 4"
    assert "Fight 4 of seed 2" in run(line).out
    assert "d6 for attack" in run(f"{line} --working").out
    assert run(f"{line} --json").json["replay"]["beats"][0]["round"] == 1


def test_a_stalemate_is_told_as_one():
    out = run("simulate tavern:sailor tavern:cook --set a.skill=-9 --set b.skill=-9 --fights 3").out
    assert "all 3 fights are draws" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate red:solo red:ganger --fights 5 --margin 0.1", "give one of them"),
        ("simulate red:solo red:ganger --tactics a=", "WHO=ORDER"),
        ("simulate red:solo red:ganger --fights 5 --replay 6", "from 1 to 5"),
        ("simulate red:solo", "two fighters"),
        ("improve red:solo red:ganger --budget 5gold", "choose from IP, eb"),
    ],
)
def test_bad_input_is_one_plain_message(line, message):
    ran = run(line)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


def test_a_replayed_duel_names_its_winner():
    assert (
        "won by Solo in"
        in run("simulate red:solo red:ganger --set b.hp=1 --fights 1 --seed 1 --replay 1").out
    )


def test_improve_says_whether_it_is_exact_or_searched():
    line = "improve red:ganger red:ganger --only strike --budget 120ip --set a.hp=8 --set b.hp=8 --workers 1"
    exact, searched = run(f"{line} --rule injuries=off").out, run(f"{line} --set a.luck=2").out
    assert "Exact" in exact
    assert "±" not in exact
    assert "Melee Weapon 6" in exact
    assert "Searched" in searched
    assert "±" in searched


def test_improve_says_when_nothing_can_be_afforded():
    assert "can afford nothing with 1 eb" in run("improve red:solo red:ganger --budget 1eb").out
