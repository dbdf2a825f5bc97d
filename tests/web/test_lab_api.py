"""The lab's routes. In the tavern a d6 plus skill must reach 4; a haymaker is at -2, and deals 3 for 1."""

import shlex
import shutil
import subprocess
import tomllib
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import passado
from passado.cli import options
from passado.questions.form import fighter_form
from passado.report.commands import command, fighter_arguments, rule_arguments
from support.cli import run

TAVERN = {"a": "tavern:sailor", "b": "tavern:cook"}
AWKWARD = [
    "O'Brien",
    'the "Ox"',
    "$HOME `pwd` 100%!",
    "[a], {b}",
    "a & b; c | d \\",
    "剣 🗡",
    "2",
    "'",
    "--json",
]


@pytest.fixture
def ask(client):
    def ask(path, status=200, **body):
        response = client.post(f"/api/v1/{path}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    return ask


def fields_of(form):
    return {field["key"]: field for field in form["fields"]}


def rebuilt(a, b):
    """The fighters as the command line reads them from the lab's arguments."""
    one, other, *sets = shlex.split(command(*fighter_arguments(a, b)))[1:]
    return [fighter.to_dict() for fighter in options.fighters([one, other], sets[1::2])]


def test_a_fourth_game_gets_a_form_for_nothing(client):
    form = client.get("/api/v1/games/tavern/form").json()
    fields = fields_of(form)
    assert {key: field["kind"] for key, field in fields.items()} == {
        "name": "text", "tags": "words", "numbers": "text", "skill": "number", "hp": "number",
        "state": "table",
    }  # fmt: skip
    assert fields["hp"]["default"] == 5
    assert fields_of(fields["state"])["swung"]["kind"] == "flag"
    assert not form["holds"]


def test_required_fields_and_those_that_samples_use_are_common_and_the_rest_are_not():
    fields = fields_of(fighter_form("red"))
    assert all(fields[key]["common"] for key in ("dex", "body", "skills", "weapons"))
    assert not any(fields[key]["common"] for key in ("arms", "awareness", "shields"))


@pytest.mark.parametrize("game", ["red", "veil", "ep", "tavern"])
def test_a_blank_fighter_is_valid_with_a_blank_member_in_every_list(game):
    form = fighter_form(game)
    lists = {field["key"]: [field["blank"]] for field in form["fields"] if field["kind"] == "list"}
    assert len(passado.show(form["blank"] | lists).to_json()["weapons"]) == len(lists.get("weapons", ()))


def test_a_sheet_is_written_out_in_its_proper_spelling_under_a_safe_name(ask):
    sheet = ask("sheet", fighter={"game": "tavern", "name": "../Old Tom", "Skill": "+2"}, set={"hp": 9})
    assert tomllib.loads(sheet["toml"]) == {"game": "tavern", "name": "../Old Tom", "skill": 2, "hp": 9}
    assert sheet["file"] == "old-tom.toml"


def test_odds_come_in_a_sentence_with_the_options_ranked(ask):
    found = ask("compare", **TAVERN)
    assert found["sentence"].startswith("Sailor's strike hits Cook 66.7% of the time")
    assert [(one["do"], one["hit"]) for one in found["options"]] == [("haymaker", "1/3"), ("strike", "2/3")]
    assert "before" not in found


def test_house_rules_come_with_the_odds_before_them(ask):
    found = ask("compare", **TAVERN, rules={"target": 6})
    assert (found["before"]["hit"], found["odds"]["hit"]) == ("2/3", "1/3")


@pytest.mark.parametrize("field", ["do", "defend"])
def test_a_phrase_that_cannot_be_played_is_named_and_the_options_still_come(ask, field):
    found = ask("compare", **TAVERN, **{field: "juggle"})
    assert found["refusal"]["field"] == field
    assert "juggle" in found["refusal"]["error"]
    assert "odds" not in found
    assert len(found["options"]) == 2


def test_the_best_defence_is_listed_first(ask):
    sword = {"game": "veil", "melee": 60, "dodge": 10, "weapons": [{"damage": 3}]}
    found = ask("compare", a=sword, b=sword | {"melee": 10, "dodge": 80})
    assert found["defences"][0]["defend"] == found["odds"]["defend"] == "dodge"


def test_untouched_samples_make_a_short_command(ask):
    commands = ask(
        "commands", **TAVERN, do="strike mod=1", first="b", study="tavern:skill", rules={"target": 5}
    )
    assert commands == {
        "odds": 'passado odds tavern:sailor tavern:cook --rule target=5 --do "strike mod=1"',
        "duel": "passado duel tavern:sailor tavern:cook --rule target=5 --first b",
        "improve": "passado improve tavern:sailor tavern:cook --rule target=5 --first b",
        "playtest": "passado playtest tavern:skill --rule target=5",
    }


def test_the_commands_for_a_duel_and_its_upgrades_have_the_same_terms(ask):
    commands = ask("commands", a="red:solo", b="red:ganger", hold="b", save=True, method="search")
    assert commands["duel"] == "passado duel red:solo red:ganger --hold b --save --method search"
    assert commands["improve"] == "passado improve red:solo red:ganger --hold b --save"
    apart = ask("commands", a="red:solo", b="red:ganger", distance=0)
    assert apart["improve"] == "passado improve red:solo red:ganger --distance 0"


@pytest.mark.skipif(not shutil.which("sh"), reason="no POSIX shell")
@pytest.mark.parametrize("name", AWKWARD)
def test_the_command_gives_the_same_odds_through_a_real_shell(ask, name):
    weapons = [{"name": name, "size": "light", "mods": ["vibro", "shredder"]}, {"implant": "claws"}]
    a = {"game": "ep", "name": name, "som": 20, "durability": 30, "melee": {"light": 50}, "weapons": weapons}
    setup = {"a": a, "b": "ep:guard", "do": "strike saw=true", "defend": "fray", "rules": {"vibro": "always"}}
    line = ask("commands", **setup)["odds"]
    shell = ["sh", "-c", f"passado() {{ printf '%s\\0' \"$@\"; }}; {line}"]
    arguments = subprocess.run(shell, capture_output=True, check=True).stdout.decode().split("\0")[:-1]
    assert run("", *arguments, "--json").json == ask("odds", **setup)


def test_a_command_names_the_file_of_a_rule_in_python(tmp_path):
    file = tmp_path / "my rules.py"
    step = passado.rulebook("ep").steps[0].name
    file.write_text(
        f"import passado\n@passado.house_rule('ep', '{step}')\ndef same(usual, *rest): return usual(*rest)\n"
    )
    rules = passado.load_rules(file, run_code=True) | passado.HouseRules({"feint": {"bare": -30}})
    assert command(*rule_arguments(rules)) == 'passado --rules "my rules.py" --rule feint.bare=-30'


def test_a_phrase_with_every_kind_of_quote_stays_one_argument():
    phrase = """strike "O’Hara's $5 `blade`" mod=1"""
    assert shlex.split(command("--do", phrase)) == ["passado", "--do", phrase]


@pytest.mark.parametrize("game", ["red", "veil", "ep"])
def test_a_fighter_pieced_together_from_samples_is_spelt_out_exactly(game):
    samples = [passado.load(name).to_dict() for name in passado.samples(game)]
    for one, other in permutations(samples[-4:], 2):
        mixed = one | {"weapons": other.get("weapons", []), "armor": other.get("armor", {}), "state": {}}
        fighter = passado.load(mixed)
        assert rebuilt(fighter, fighter) == [fighter.to_dict()] * 2


@given(
    st.text(st.characters(exclude_categories=("C", "Z"), include_characters=" "), min_size=1).filter(
        str.strip
    )
)
def test_any_name_survives_the_command(name):
    fighter = passado.load({"game": "tavern", "name": name[:30].strip() or "x"})
    assert rebuilt(fighter, fighter)[0] == fighter.to_dict()


def test_upgrades_keep_to_the_budget(ask):
    found = ask("improve", a="red:ganger", opponents=["red:ganger"], budget="50eb", only="strike")
    assert found["purchases"]
    assert all(one["currency"] == "eb" and one["cost"] <= 50 for one in found["purchases"])


def test_no_route_reads_a_file_that_a_request_names(ask, tmp_path):
    file = tmp_path / "tom.toml"
    file.write_text('game = "tavern"\nname = "Secret"\n')
    pair = {"a": str(file), "b": "tavern:cook"}
    refusals = [
        ask("sheet", 422, fighter=str(file)),
        ask("compare", 422, **pair),
        ask("commands", 422, **pair),
        ask("improve", 422, a="tavern:cook", opponents=[str(file)]),
        ask("playtest", 422, study=str(file)),
    ]
    assert "Secret" not in str(refusals)
    assert refusals[-1]["problem"].startswith("there is no study")


def test_a_study_comes_with_its_report_and_charts_in_the_shape_that_is_promised(ask):
    found = ask("playtest", study="tavern:skill", hunt=False, report=True)
    assert found["findings"][0]["headline"] in found["html"]
    assert found["findings"][0]["svg"].startswith("<svg")
