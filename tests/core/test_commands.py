"""`roll`, `odds`, `show` and `rules` as a user meets them."""

from fractions import Fraction

import pytest

from passado.questions.improve.duels import MOST_WORKERS
from passado.questions.odds.damage import most_branches
from passado.report.style import chance, percent
from support.cli import run

TAVERN = "tavern:sailor tavern:cook"


def test_roll_gives_a_verdict_and_then_the_working():
    lines = run(f"roll {TAVERN} --do haymaker --dice 5").out.splitlines()
    assert lines[0] == "Sailor throws a haymaker at Cook, and hits for 3 damage (HP 6 -> 3)."
    assert "Attack 4 = 5 d6 + 1 skill - 2 haymaker  [tavern.hit, tavern.haymaker]" in map(str.strip, lines)


def test_roll_json_has_the_fixed_keys():
    rolled = run(f"roll {TAVERN} --dice 3 --seed 9 --json").json
    assert (rolled["hit"], rolled["damage"], rolled["seed"]) == (True, 1, 9)
    assert (rolled["after"]["a"]["hp"], rolled["after"]["b"]["hp"]) == (4, 5)
    assert {"kind": "dice", "text": "attack", "dice": "d6", "faces": [3]} in rolled["events"]


def test_a_seed_repeats_a_roll():
    first = run("roll red:solo red:ganger --json").json
    assert run(f"roll red:solo red:ganger --json --seed {first['seed']}").json == first


def test_ask_prompts_on_standard_error_until_the_face_fits():
    ran = run(f"roll {TAVERN} --ask --json", stdin="9\n2\n")
    assert ran.json["dice"] == [2]
    assert ran.err.count("d6 for attack") == 2


@pytest.mark.rule("table.gm")
def test_the_gms_modifier_moves_the_odds_and_is_named():
    assert run(f"odds {TAVERN} --do 'strike mod=-2' --json").json["hit"] == "1/3"
    assert "- 2 GM's modifier" in run(f"roll {TAVERN} --do 'strike mod=-2'").out


def test_odds_json_holds_fractions_in_lowest_terms_and_ranks_options():
    odds = run(f"odds {TAVERN} --set b.state.hp=1 --json").json
    assert (odds["hit"], odds["down"], odds["damage"]) == ("2/3", "2/3", {"0": "1/3", "1": "2/3"})
    assert [option["do"] for option in odds["options"]] == ["strike", "haymaker"]
    assert [option["do"] for option in run(f"odds {TAVERN} --json").json["options"]] == ["haymaker", "strike"]


def test_a_setting_on_the_command_line_overrides_a_file(tmp_path):
    (file := tmp_path / "house.toml").write_text("target = 7")
    assert run(f"odds {TAVERN} --json --rules", file).json["hit"] == "1/6"
    assert run(f"odds {TAVERN} --json --rule target=2 --rules", file).json["hit"] == "1"


@pytest.mark.parametrize(
    ("share", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 10**30), "<0.1%"),
        (Fraction(459, 1000), "45.9%"),
        (Fraction(4845, 10000), "48.5%"),
        (Fraction(9996, 10000), ">99.9%"),
        (1 - Fraction(1, 10**30), ">99.9%"),
        (Fraction(1), "100%"),
    ],
)
def test_only_a_certainty_shows_as_one(share, shown):
    assert percent(share) == shown


@pytest.mark.parametrize(
    ("share", "margin", "shown"),
    [
        (0.998, 0.004, "over 99%"),
        (0.002, 0.004, "under 1%"),
        (0.998, 0.04, "over 99% ±4.0"),
        (0.993, 0.002, "99% ±0.2"),
    ],
)
def test_a_searched_figure_has_its_margin_unless_its_words_cover_that(share, margin, shown):
    assert chance(share, margin) == shown


@pytest.mark.parametrize("command", ["roll", "odds", "show"])
def test_a_name_is_never_read_as_markup(command):
    fighters = "tavern:sailor" if command == "show" else TAVERN
    assert "x[/bold] {0} :ok:" in run(f"{command} {fighters} --set 'a.name=x[/bold] {{0}} :ok:'").out


def test_odds_lead_with_a_sentence_and_point_from_their_ranking_to_the_duel():
    said = run("odds red:solo red:ganger").out
    assert said.startswith("Solo's strike (sword) hits Ganger")
    assert "`passado duel` ranks them by the chance of winning" in said


def test_rules_finds_a_rule_by_the_id_that_explanations_cite():
    for line in "rules tavern.haymaker", "rules tavern haymaker", "rules tavern tavern.haymaker":
        [rule] = run(f"{line} --json").json["rules"]
        assert (rule["id"], rule["source"]) == ("tavern.haymaker", "text")
    assert "last word" in run("rules table.gm").out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll red:solo tavern:cook", ["same game"]),
        ("roll red:soloo red:ganger", ['did you mean "red:solo"']),
        ("roll nowhere.toml red:ganger", ["nowhere.toml"]),
        ("roll red:solo red:ganger --set a.weapons.1.class=heavey", ["red:solo", "class", 'mean "heavy"?']),
        ("roll red:solo red:ganger --set a.dexx=3", ["dexx", 'did you mean "dex"']),
        ("roll red:solo red:ganger --set dex=3", ["a. or b."]),
        ("roll red:solo red:ganger --rule injuries=of", ["injuries", 'did you mean "off"']),
        ("roll red:solo red:ganger --rule injury=off", ['did you mean "injuries"']),
        ("roll red:solo red:ganger --do choke", ["[red."]),
        ("roll red:solo red:ganger --do 'punch blows=3'", ["allows 2"]),
        (f"roll {TAVERN} --dice 1,4", ["4 left over", "misses"]),
        (f"roll {TAVERN} --ask", ["input ended"]),
        (f"odds {TAVERN} --hold a", ["no holds"]),
        ("rules 'r\x1b[2J\nd'", ["r\\x1b[2J\\nd"]),
        ("show red:solo --set a.skills.melee=6", ['did you mean "melee_weapon"']),
        ("show red:solo --set a.armor=kevlar", ["like { body = ..., head = ... }"]),
        ("show red:solo --set a.weapons.1=machete", ["like { name = ..., class = ... }"]),
        ("odds solo red:ganger", ['did you mean the sample "red:solo"']),
        ("rules redd", ['did you mean "red"']),
        ("rules tavern xyzzy", ["no rule or setting"]),
    ],
)
def test_bad_input_gets_one_line_and_status_2(line, words):
    ran = run(line)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert all(word in ran.err for word in words), ran.err


def test_odds_past_the_limit_name_a_question_that_fits():
    question = "odds red:solo red:ganger --do"
    limit = most_branches.set(400)
    try:
        assert 'such as "strike blows=1"' in run(f"{question} strike").err
        assert run(f"{question} 'strike blows=1'").status == 0
    finally:
        most_branches.reset(limit)


@pytest.mark.parametrize("table", ['{"hp": 2}', "{ hp = 2 }"])
def test_set_takes_a_table_in_json_or_toml(table):
    assert run("show tavern:cook --json --set", f"state={table}").json["state"]["hp"] == 2


@pytest.mark.parametrize("group", ["", "fight", "library"])
def test_a_list_of_commands_cuts_no_sentence_short(group):
    listed = run(f"{group} --help").out.partition("Commands:")[2]
    assert listed.strip()
    assert "..." not in listed


@pytest.mark.parametrize(
    ("command", "says"),
    [("simulate", "Threads to use"), ("improve", f"up to {MOST_WORKERS}."), ("playtest", "Processes to use")],
)
def test_the_help_says_what_each_command_s_workers_are(command, says):
    assert says in " ".join(run(f"{command} --help").out.split())
