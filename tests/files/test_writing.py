"""`show --toml`, `import` and `template`."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passado import BadInput, load, samples
from passado.core.registry import game_ids
from passado.files.columns import columns
from passado.files.fighters import load_all, read_fighters
from passado.files.writing import file_names, to_toml
from support.cli import run

ROSTER = "Game,Name,HP\ntavern,Razor,2\ntavern,Tiny,9\n"


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mooks.csv").write_text(ROSTER)
    return tmp_path


def values_for(shape):
    if shape.member:
        return st.lists(values_for(shape.member), max_size=2)
    kinds = {int: st.integers(-1, 12), bool: st.booleans(), float: st.floats(0, 9), str: st.text(max_size=9)}
    choices = [kinds[kind] for kind in shape.kinds if kind in kinds] + [st.just(name) for name in shape.named]
    return st.one_of(choices or [st.sampled_from(["1d6", "2D10+4", "d8 + d4", "0"])])


@st.composite
def fighters(draw):
    """A sample with any fields changed to any values that its game accepts."""
    fighter = load(draw(st.sampled_from([name for game in game_ids() for name in samples(game)])))
    fighter = fighter.changed(
        {"name": draw(st.text(st.characters(categories="LMNPS"), min_size=1, max_size=20))}
    )
    for column in draw(st.lists(st.sampled_from(columns(fighter.game)[1:]), max_size=10)):
        try:
            fighter = fighter.changed({".".join(map(str, column.path)): draw(values_for(column.shape))})
        except BadInput:
            continue
    return fighter


@given(fighters())
def test_any_fighter_survives_being_written_and_read_again(fighter):
    assert read_fighters("a.toml", to_toml(fighter).encode()) == [fighter]
    assert read_fighters("a.json", json.dumps(fighter.to_dict()).encode()) == [fighter]


@pytest.mark.parametrize("name", [name for game in game_ids() for name in samples(game)])
def test_show_prints_a_file_that_loads_as_the_same_fighter(name):
    assert read_fighters("a.toml", run(f"show {name} --toml").out.encode()) == [load(name)]


def test_a_fighter_with_no_name_takes_its_files():
    assert read_fighters("Old Tom.toml.txt", b'game = "tavern"')[0].name == "Old Tom"


def test_import_writes_a_file_for_each_row(here):
    ran = run("import mooks.csv --out crew --json")
    assert [Path(entry["file"]) for entry in ran.json["fighters"]] == [
        Path("crew/razor.toml"),
        Path("crew/tiny.toml"),
    ]
    assert [load(file) for file in sorted(Path("crew").iterdir())] == load_all("mooks.csv")


def test_import_writes_nothing_if_one_file_exists_unless_forced(here):
    Path("tiny.toml").write_text("mine")
    ran = run("import mooks.csv")
    assert (ran.status, Path("tiny.toml").read_text(), Path("razor.toml").exists()) == (2, "mine", False)
    assert "--force" in ran.err
    assert run("import mooks.csv --force").status == 0
    assert load("tiny.toml").name == "Tiny"


def test_import_writes_nothing_if_one_row_is_bad(here):
    Path("mooks.csv").write_text(ROSTER + "tavern,Broken,x\n")
    assert "row 4" in run("import mooks.csv").err
    assert not list(here.glob("*.toml"))


def test_a_failure_half_way_puts_everything_back(here, monkeypatch):
    Path("razor.toml").write_text("mine")
    move = Path.replace

    def failing(self, target):
        if Path(target).name == "tiny.toml":
            raise OSError(28, "No space left on device")
        return move(self, target)

    monkeypatch.setattr(Path, "replace", failing)
    assert "No space left" in run("import mooks.csv --force").err
    assert sorted(file.name for file in here.iterdir()) == ["mooks.csv", "razor.toml"]
    assert Path("razor.toml").read_text() == "mine"


def test_any_name_becomes_a_safe_file_name_of_its_own(here):
    names = ["../../up", "CON", "Razor", "razor!", "Razor 1", "???", "Борис", "-rf *"]
    Path("mooks.csv").write_text("Game,Name\n" + "".join(f"tavern,{n}\n" for n in names), encoding="utf-8")
    written = [
        entry["file"].removesuffix(".toml") for entry in run("import mooks.csv --json").json["fighters"]
    ]
    assert written == ["up", "con-fighter", "razor-2", "razor-3", "razor-1", "fighter", "борис", "rf"]


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize("options", ["--out t.csv", "--out t.tsv --full", "--out t.xlsx"])
def test_a_template_is_a_roster_of_samples(here, game, options):
    assert run(f"template {game} {options}").status == 0
    bundled = list(map(load, samples(game)))
    assert [fighter in bundled for fighter in load_all(options.split()[1])] == [True] * min(3, len(bundled))
    assert run(f"template {game} {options}").status == 2


@pytest.mark.parametrize(("encoding", "written"), [("utf-8", "zoë.toml"), ("ascii", "zo.toml")])
def test_a_file_name_has_only_letters_that_the_system_can_write(monkeypatch, encoding, written):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: encoding)
    assert file_names([load("red:solo").changed({"name": "Zoë"})]) == [written]
