"""Fighter files and rosters that a release wrote mean what they did. Its own odds are kept beside them."""

import json
import tomllib
from pathlib import Path

import pytest

import passado


def each(pattern):
    files = sorted(Path(__file__).parent.glob(f"*/fighters/{pattern}"))
    return pytest.mark.parametrize("file", files, ids=lambda file: f"{file.parts[-3]} {file.stem}")


@each("odds.json")
def test_each_row_of_its_rosters_has_the_odds_against_a_twin_that_it_had(file):
    for row, (do, defend, hit, damage) in json.loads(file.read_text()).items():
        fighter = passado.load(f"{file.parent / row}")
        odds = passado.odds(fighter, fighter, do, defend)
        assert (row, str(odds.hit), str(odds.mean_damage), fighter.warnings) == (row, hit, damage, ())


@each("*.toml")
def test_a_fighter_who_was_saved_in_the_middle_of_a_fight_has_all_of_that_state(file):
    saved = tomllib.loads(file.read_text(encoding="utf-8"))["state"]
    state = passado.show(file).to_json()["state"]
    assert {key: state.get(key) for key in saved} == saved
