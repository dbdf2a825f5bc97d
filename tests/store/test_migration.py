"""A database written in format 1 opens whole. The files beside this were made then, and are never renewed."""

import json
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from passado import Fight, Library, StoreError, load
from passado.store.defaults import as_meant
from support.table_kills import FORMAT_1, FORMAT_2, add_roster, exports, kill_often, killed_at, old_home

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

EXPORTS = json.loads((FORMAT_1 / "exports.json").read_text())


@pytest.fixture
def file(passado_home):
    return old_home(passado_home) / "fights.sqlite3"


def sql(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        return db.execute(statement).fetchall()


def dump(file):
    with closing(sqlite3.connect(file)) as db:
        return list(db.iterdump()), db.execute("PRAGMA user_version").fetchone()


def test_every_fight_opens_whole_in_its_order_after_a_backup(file):
    before = dump(file)
    assert [saved.name for saved in Fight.saved()] == list(EXPORTS)
    assert exports(file.parent) == EXPORTS
    assert dump(file.with_name("fights.format-1.sqlite3")) == before
    fight = Fight.open()
    assert fight.do("strike", key="click").number == 1  # The request is remembered, and not played again.
    assert fight.redo().do == "next"
    assert len({saved.uid for saved in Fight.saved()}) == 4


@pytest.mark.parametrize("made", [FORMAT_1, FORMAT_2], ids=["1", "2"])
def test_a_kill_within_a_migration_leaves_the_old_format_and_the_next_try_succeeds(made, tmp_path):
    whole = exports(old_home(tmp_path / "whole", made))
    file, original = old_home(tmp_path / "home", made) / "fights.sqlite3", made / "fights.sqlite3"
    before, half_written = dump(file), 0
    for kills in count():
        if not killed_at(5 * kills, Fight.saved, file.parent):
            break
        # A journal proves that the kill came within the migration, which is the only write here.
        assert file.with_name("fights.sqlite3-journal").exists()
        half_written += file.read_bytes() != original.read_bytes()
        assert dump(file) == before
    assert (kills > 3, half_written > 1) == (True, True)
    assert exports(file.parent) == whole


def test_a_backup_that_does_not_fit_stops_the_upgrade_and_never_passes_for_whole(file, monkeypatch):
    before, connect = dump(file), sqlite3.connect

    def cramped(path, *args, **kwargs):
        db = connect(path, *args, **kwargs)
        if path != file:
            db.execute("PRAGMA max_page_count = 2")
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        with pytest.raises(StoreError, match="the disk is full"):
            Fight.saved()
    backup = file.with_name("fights.format-1.sqlite3")
    assert (dump(file), backup.exists()) == (before, False)
    assert (exports(file.parent), dump(backup)) == (EXPORTS, before)


def test_kills_at_random_moments_lose_nothing_that_was_reported_saved(tmp_path):
    tally = kill_often(tmp_path, 12)
    assert (tally["saves"] >= 6, tally["lost"]) == (True, 0)


def test_a_kill_at_each_statement_of_a_roster_s_write_leaves_none_of_it(file):
    Library().add(load({"game": "tavern", "name": "Ann", "hp": 3}))
    before = dump(file)
    for kills in count():
        if not killed_at(kills, add_roster, file.parent):
            break
        assert file.with_name("fights.sqlite3-journal").exists(), "the kill did not come within the write"
        assert dump(file) == before
    assert (kills > 3, [load(f"my:{name}").spec.hp for name in ("Ann", "Bo")]) == (True, [7, 8])


def test_a_counter_that_was_damaged_before_is_not_blessed_and_spares_the_other_fights(file):
    sql(file, "UPDATE fights SET steps = steps - 1 WHERE name = 'Hostage'")
    with pytest.raises(StoreError, match="checksum"):
        Fight.open("Hostage")
    assert Fight.open("Docks/夜").show().steps == 2


@pytest.mark.parametrize("column", ["steps", "undone", "revision", "recency"])
def test_a_changed_counter_is_noticed(file, column):
    Fight.saved()
    sql(file, f"UPDATE fights SET {column} = {column} - 1 WHERE name = 'Docks/夜'")
    with pytest.raises(StoreError, match="checksum"):
        Fight.open()


def test_format_1_sheets_still_mean_what_they_did():
    """They hold only what was given. To change a default, first have their readers restore it."""
    for sheet in json.loads((FORMAT_1 / "defaults.json").read_text()):
        assert as_meant(sheet["given"], sheet["in_full"]) == sheet["given"]


def test_a_stored_sheet_keeps_its_meaning_when_a_default_changes(monkeypatch):
    from pydantic import create_model

    from passado.core.registry import game_class
    from passado.store import sheets
    from passado.table.position import members

    plain = {"game": "red", "name": "Plain", "dex": 6, "body": 6}
    library = Library()
    library.add(load(plain))
    library.add(library.encounter({"name": "Duo", "sides": {"a": [plain], "b": ["red:solo"]}}))
    Fight.new(plain, "red:solo")

    red = game_class("red")
    monkeypatch.setattr(
        red, "fighter_model", create_model("Later", __base__=red.fighter_model, move=(int, 4))
    )
    sheets.with_old_defaults.cache_clear()
    stored = load("my:Plain"), library.encounter("Duo").fighters[0], Fight.open().fighter("Plain")
    for cached in sheets.with_old_defaults, members._enlist:
        cached.cache_clear()
    assert [fighter.spec.move for fighter in (load(plain), *stored)] == [4, 6, 6, 6]
