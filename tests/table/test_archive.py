import copy
import json
import random

import pytest

from passado import BadInput, PassadoError
from passado.store.errors import StoreError
from passado.table.fight import Fight
from support.cli import run
from support.table import brawl, brawler, picture


@pytest.fixture
def fight():
    fight = brawl(name="Café brawl")
    fight.do("strike target=Cy", dice=[5])
    fight.gm("modifier smoke attack=-1 rounds=2 target=Cy")
    fight.next()
    fight.do("hold-action")
    fight.add(brawler("Ed"))
    fight.remove("Bo")
    fight.gm("set skill=2 target=Di")
    fight.undo()
    return fight


def test_an_imported_fight_goes_on_exactly_as_the_original_would(fight, tmp_path):
    twin = Fight.restore(json.loads(json.dumps(fight.export())), home=tmp_path / "elsewhere")
    for one in fight, twin:
        one.redo()
        one.next()
        one.do("strike target=Ann")
        one.undo(5)
    assert twin.export() == fight.export()


def test_import_never_overwrites(fight):
    assert Fight.restore(fight.export()).name == "Café brawl 2"
    with pytest.raises(BadInput, match="already a fight"):
        Fight.restore(fight.export(), name="café brawl")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_survives_any_shell_s_redirection(fight, tmp_path, encoding):
    (file := tmp_path / "fight.json").write_text(run("fight export").out, encoding=encoding, newline="\r\n")
    assert picture(Fight.restore(file)) == picture(fight)


def test_an_export_in_a_newer_format_is_refused(fight):
    with pytest.raises(StoreError, match="format 2"):
        Fight.restore({"format": 2, "who knows": "what"})


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        (("steps",), 99, "steps: is more than"),
        (("game",), "chess", "not a known game"),
        (("settings", "target"), "high", "whole number"),
        (("log", 1, "step", "number"), 5, "log.1.step.number: should be 1"),
        (("log", 1, "step", "verdict"), "\x1b[2J", "control characters"),
        (("log", 1, "position", "fighters", "Cy", "state", "hp"), -1, "log.1: Cy: state.hp"),
        (("log", 1, "position", "fighters", "Cy", "sheet"), "lost", 'no sheet "lost"'),
        (("log", 0, "position", "order"), ["Ann"], "each fighter once"),
        (("log", 0, "position", "at"), 4, "past the last turn"),
        (("log", 2, "position", "effects", 0, "on"), "Zed", "not in the fight"),
    ],
)
def test_a_faulty_export_is_refused_whole_and_says_where(fight, path, value, problem):
    document = fight.export()
    _put(document, path, value)
    with pytest.raises(BadInput, match=problem):
        Fight.restore(document)
    assert len(Fight.saved()) == 1


def test_whatever_is_imported_opens_and_plays_at_every_step(fight):
    original, chance, accepted = fight.export(), random.Random(2), 0
    for path in chance.sample(list(_paths(original)), 150):
        document = copy.deepcopy(original)
        _put(document, path, chance.choice([None, -1, 0, 3, "Ann", "", True, [], {}, 1.5]))
        try:
            twin = Fight.restore(document)
        except PassadoError:
            continue
        accepted += 1
        while twin.show().steps:
            assert twin.undo().number == twin.show().steps + 1
        assert twin.next().number == 1
    assert 0 < accepted < 100


def test_a_fighter_file_is_not_taken_for_a_fight():
    with pytest.raises(BadInput, match="not an exported fight"):
        Fight.restore(brawler("Ann"))


def _paths(value, path=()):
    members = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, member in members:
        yield (*path, key)
        yield from _paths(member, (*path, key))


def _put(document, path, value):
    for key in path[:-1]:
        document = document[key]
    document[path[-1]] = value
