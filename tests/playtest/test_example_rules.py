"""The example house rules, in every command."""

from pathlib import Path

import pytest
import tomli_w

import passado
from support.cli import run
from support.manual import blocks

ROOT = Path(__file__).parents[2]
MONO_HALVES = ROOT / "examples" / "house-rules" / "mono_halves_armour.py"
KNOCKOUT = MONO_HALVES.with_name("blunt_knockout.py")

# Halved, armour 200 stops all but a critical; bypassed, it is no help.
EP = {"game": "ep", "som": 20, "durability": 10, "fray": 30, "melee": {"heavy": 60}}
KEEN = {**EP, "weapons": [{"size": "heavy", "mods": ["mono-filament"]}]}
WALL = {**EP, "armor": {"kinetic": 200}, "weapons": [{"size": "heavy"}]}
AT_THE_WALL = "keen.toml wall.toml --rule armor_cap=false"
# Any blow to this head is above WILL + BODY, but it has too many HP to fall at once.
RED = {
    "game": "red",
    "dex": 2,
    "body": 1,
    "will": 1,
    "hp": 30,
    "weapons": [{"class": "medium", "tags": ["blunt"]}],
}
CLUB = {**RED, "dex": 10, "skills": {"melee_weapon": 10}, "hp": 2}


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs a command line before and after a house rule."""
    monkeypatch.chdir(tmp_path)
    for name, fields in {"keen": KEEN, "wall": WALL, "club": CLUB, "head": RED}.items():
        (tmp_path / f"{name}.toml").write_text(tomli_w.dumps(fields))
    return lambda line, rules: (run(f"{line} --json").json, run(f"{line} --json --rules", rules).json)


def test_mono_filament_halves_armour_in_roll_and_fight(command):
    # DV 10 rolled + 4 + 2 + 4 + 5 is 25; half of armour 20, with AP -4, stops 6.
    sides, blow = f"{AT_THE_WALL} --set b.armor.kinetic=20", "--defend fray --dice 45,90,5,5"
    before, after = command(f"roll {sides} --do 'strike bonus=hit' {blow}", MONO_HALVES)
    assert (before["damage"], after["damage"]) == (25, 19)
    assert run(f"fight new {sides} --first a --rules", MONO_HALVES).status == 0
    assert run(f"fight do strike bonus=hit {blow} --json --rules", MONO_HALVES).json["damage"] == 19


def test_mono_filament_halves_armour_in_odds_duel_and_simulate(command):
    before, after = command(f"odds {AT_THE_WALL} --do 'strike bonus=hit'", MONO_HALVES)
    assert after["mean_damage"] < before["mean_damage"] / 4
    for line in (
        f"duel {AT_THE_WALL} --only strike",
        f"simulate {AT_THE_WALL} --tactics strike --fights 500 --seed 1",
    ):
        before, after = command(line, MONO_HALVES)
        assert after["win"]["a"] < before["win"]["a"] - 0.2


def test_a_blunt_blow_knocks_out_in_roll_and_fight(command):
    blow = "--dice 5,5,2,2"
    before, after = command(f"roll club.toml head.toml --do 'strike aim=head' {blow}", KNOCKOUT)
    assert (before["after"]["b"]["unconscious"], after["after"]["b"]["unconscious"]) == (False, True)
    assert run("fight new club.toml head.toml --first a --rules", KNOCKOUT).status == 0
    assert "unconscious" in run(f"fight do strike aim=head {blow} --json --rules", KNOCKOUT).json["effects"]


def test_a_blunt_blow_knocks_out_in_odds_duel_and_simulate(command):
    before, after = command("odds club.toml head.toml --do 'strike aim=head'", KNOCKOUT)
    assert after["down"] == after["hit"] != before["down"]
    before, after = command("duel club.toml head.toml --only strike --also aim", KNOCKOUT)
    assert after["rounds"] < before["rounds"] - 0.5
    before, after = command("simulate club.toml head.toml --fights 300 --seed 1", KNOCKOUT)
    assert after["rounds"]["value"] < before["rounds"]["value"] - 0.5


def test_both_python_rules_change_a_playtest(command):
    mono = {
        "game": "ep",
        "rules": {"armor_cap": False},
        "builds": ["keen.toml"],
        "opponents": ["wall.toml"],
        "options": {"Strike": "strike", "Feint": "strike feint=quick"},
        "range": {},
    }
    Path("mono.toml").write_text(tomli_w.dumps(mono))
    _, after = command("playtest mono.toml --question 1 --workers 1", MONO_HALVES)
    damage = {cell["rules"]: cell["score"] for cell in after["cells"] if cell["option"] == "Strike"}
    assert damage["house rules"] < damage["as written"] / 4
    duels = {
        "Aim": {"duel": "solved", "only": ["strike"], "also": ["aim"]},
        "Plain": {"duel": "solved", "only": ["strike"]},
    }
    sides = {
        "game": "red",
        "builds": [{"from": "club.toml", "skills.evasion": 0, "dex": 6}],
        # Its weapon is built in, since a blow that disarms would win as surely as one that knocks out.
        "opponents": [{"from": "head.toml", "weapons.1.built_in": True}],
    }
    blunt = {**sides, "options": duels, "questions": [{"compare": "options", "options": list(duels)}]}
    Path("blunt.toml").write_text(tomli_w.dumps(blunt))
    cells = run("playtest blunt.toml --question 1 --workers 1 --json --rules", KNOCKOUT).json["cells"]
    wins = {cell["rules"]: cell["win"] for cell in cells if cell["option"] == "Aim"}
    assert wins["house rules"] > wins["as written"]


def test_milder_feints_let_a_quick_feint_pay(command):
    line = f"odds {AT_THE_WALL} --set b.fray=90 --defend fray"
    before, after = command(line, MONO_HALVES.with_name("milder_feints.toml"))
    means = [{option["do"]: option["mean_damage"] for option in odds["options"]} for odds in (before, after)]
    assert [mean["strike bonus=hit feint=quick"] > mean["strike bonus=hit"] for mean in means] == [
        False,
        True,
    ]


def test_the_manual_shows_the_examples_as_they_are_and_names_every_step():
    page = ROOT / "docs" / "house-rules.md"
    examples = {example.read_text(encoding="utf-8") for example in MONO_HALVES.parent.glob("*.*")}
    assert {blocks(page, "toml")[0], *blocks(page, "python")} <= examples
    for book in map(passado.rulebook, ("red", "veil", "ep")):
        names = " ".join(step.name for step in book.steps)
        assert f"**{book.title}:** `{names}`" in page.read_text(encoding="utf-8")
