"""Nothing is ever lost."""

import random
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

import pytest

from passado import BadInput, PassadoError
from passado.store.errors import NoSuchFight, StoreError
from passado.table.fight import Fight
from support.cli import run
from support.table import bout, brawl, picture, state
from support.table_kills import CAN_FORK, PROCESSES, killed_at
from support.table_writers import keep_writing, write_one, write_some

# The children use only SQLite and the engine, so other tests' threads cannot trouble them.
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


@pytest.fixture
def file(passado_home):
    return passado_home / "fights.sqlite3"


def sql(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        return db.execute(statement).fetchall()


def test_a_kill_at_each_statement_of_a_step_s_write_leaves_no_trace_of_it(file):
    fight = bout()
    before = fight.export()
    for kills in count():
        if not killed_at(kills, write_one):
            break
        assert file.with_name(f"{file.name}-journal").exists(), "the kill did not come within the write"
        assert fight.export() == before
    assert (kills > 3, state(fight, "Ann")["hp"]) == (True, 4)
    assert sql(file, "PRAGMA integrity_check") == [("ok",)]


def test_killing_the_process_at_50_random_moments_loses_no_step_that_was_reported_done(file):
    bout()
    moments = random.Random(4)
    for _ in range(50 if CAN_FORK else 10):
        reports, child_end = PROCESSES.Pipe(duplex=False)
        child = PROCESSES.Process(target=keep_writing, args=(child_end,))
        child.start()
        child_end.close()
        done = [reports.recv()]
        time.sleep(moments.uniform(0, 0.01))
        child.kill()
        child.join()
        with reports, suppress(EOFError, OSError):
            while True:
                done.append(reports.recv())
        fight = Fight.open()
        assert fight.show().steps - done[-1][0] in (0, 1)
        assert set(done) <= {(step.number, step.do) for step in fight.log(last=len(done) + 1)}
    assert sql(file, "PRAGMA integrity_check") == [("ok",)]


def test_two_processes_writing_to_one_fight_lose_nothing():
    fight = bout()
    start = PROCESSES.Barrier(2)
    writers = [PROCESSES.Process(target=write_some, args=(name, 40, start)) for name in ("left", "right")]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert [step.number for step in fight.log()] == list(range(81))
    expected = {f"{name} {count}" for name in ("left", "right") for count in range(40)}
    assert {effect.name for effect in fight.position().effects} == expected


def test_one_request_sent_from_many_threads_at_once_applies_once():
    fight = bout()
    with ThreadPoolExecutor(8) as pool:
        steps = list(pool.map(lambda _: fight.next(key="click", expect=0), range(8)))
    assert ({step.number for step in steps}, fight.show().steps) == ({1}, 1)


def test_fights_started_at_once_in_a_new_folder_all_get_a_name():
    with ThreadPoolExecutor(4) as pool:
        names = set(pool.map(lambda _: bout().name, range(4)))
    assert names == {"Ann vs Cy", "Ann vs Cy 2", "Ann vs Cy 3", "Ann vs Cy 4"}


def test_a_full_disk_gives_a_clear_error_and_the_fight_goes_on_once_there_is_room(monkeypatch):
    fight, connect, done = brawl(), sqlite3.connect, []

    def cramped(*args, **kwargs):
        connection = connect(*args, **kwargs)
        connection.execute("PRAGMA max_page_count = 1")  # which is to say, no more than it has
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        with pytest.raises(StoreError, match="the disk is full"):
            done.extend(fight.next() for _ in range(100))
    assert Fight.open().log()[1:] == done
    assert fight.next().number == len(done) + 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: data.replace(b'"hp":6', b'"hp":5'),
    ],
    ids=["overwritten", "cut short", "zeroed", "one digit changed"],
)
def test_a_damaged_file_gives_a_clear_error_and_is_left_as_it_is(file, damage):
    bout().next()
    file.write_bytes(damaged := damage(file.read_bytes()))
    for command in "show", "next", "undo", "log", "export":
        ran = run(f"fight {command}")
        assert (ran.status, ran.out) == (2, "")
        assert f"{file} is damaged" in ran.err
    assert file.read_bytes() == damaged


def test_a_changed_byte_anywhere_never_shows_a_fighter_s_wrong_state(file):
    fight = bout()
    fight.do("haymaker", dice=[6])
    true, data, noticed = [fight.show().fighters], file.read_bytes(), 0
    places = [at for at, byte in enumerate(data) if byte]
    for at in random.Random(1).sample(places, 300):
        file.write_bytes(data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :])
        try:
            assert Fight.open().show().fighters in true
        except PassadoError:
            noticed += 1
    assert noticed > 50


def test_a_damaged_index_never_makes_another_step_current(file):
    bout(name="other").do("strike")
    fight = bout()
    fight.do("haymaker")
    fight.undo()
    fight.do("strike")
    true, data, noticed = fight.show(), file.read_bytes(), 0
    [(page,)] = sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'by_number'")
    [(size,)] = sql(file, "PRAGMA page_size")
    for at in range(page * size - 30, page * size):  # A page is filled from its end.
        for value in range(1, 6):
            file.write_bytes(data[:at] + bytes([value]) + data[at + 1 :])
            try:
                assert fight.show() == true
            except StoreError:
                noticed += 1
    assert noticed


def test_a_store_in_a_newer_format_is_refused_and_left_untouched(file):
    bout()
    sql(file, "PRAGMA user_version = 99")
    before = file.read_bytes()
    for attempt in Fight.open, Fight.saved, bout:
        with pytest.raises(StoreError, match=r"format 99.*Upgrade"):
            attempt()
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


def test_another_program_s_database_is_not_written_to(file):
    file.parent.mkdir()
    sql(file, "CREATE TABLE recipes (name)")
    with pytest.raises(StoreError, match="something other than fights"):
        bout()


def test_a_home_that_is_no_folder_gives_a_clear_error(passado_home):
    passado_home.write_text("a file")
    with pytest.raises(StoreError, match="cannot be used"):
        bout()


def test_looking_for_fights_creates_nothing(passado_home):
    assert Fight.saved() == []
    with pytest.raises(NoSuchFight, match="fight new"):
        Fight.open()
    assert not passado_home.exists()


def test_an_undone_step_that_is_overwritten_stays_on_the_disk(file):
    fight = bout()
    fight.do("haymaker")
    fight.undo()
    fight.do("strike")
    rows = sql(file, "SELECT json_extract(step, '$.do'), replaced FROM log WHERE number = 1 ORDER BY id")
    assert rows == [("haymaker target=Cy", 1), ("strike target=Cy", 0)]


def test_editing_a_fighter_s_file_changes_nothing_in_a_fight(tmp_path):
    sheet = tmp_path / "ann.toml"
    sheet.write_text('game = "tavern"\nname = "Ann"\nskill = 2\n')
    Fight.new(sheet, "tavern:cook", first="a")
    sheet.write_text('game = "tavern"\nname = "Ann"\nskill = -5\n')
    assert Fight.open().do("strike", dice=[2]).hit


def test_a_fight_keeps_every_setting_whether_or_not_it_was_changed():
    assert bout().export()["settings"] == {"target": 4}
    bout(rules={"target": 2})
    assert Fight.open().do("strike", dice=[2]).hit


def test_a_later_correction_of_a_rule_does_not_change_what_happened(monkeypatch):
    from passado.core import Suffering

    fight = bout()
    fight.do("haymaker", dice=[6])
    before = picture(fight)
    monkeypatch.setattr(type(fight.game), "suffer", lambda game, dice, sheet, body, harm: Suffering(0))
    fight.undo()
    fight.redo()
    assert (picture(Fight.open()), state(fight, "Cy")["hp"]) == (before, 3)


@pytest.mark.parametrize("name", ["../../etc/x", "'; DROP TABLE fights; --", "CON", "%", "[red]夜[/red]"])
def test_a_fight_s_name_is_only_data(name, file):
    bout(name=name)
    bout(name="other")
    assert Fight.open(name).name == name
    assert name in run("fight list").out
    assert list(file.parent.parent.rglob("*")) == [file.parent, file]


def test_a_name_is_never_reused_and_the_latest_is_the_last_changed():
    docks = bout(name="Docks")
    bout(name="Bar")
    with pytest.raises(BadInput, match="already a fight"):
        bout(name="docks")
    with pytest.raises(BadInput, match="already a fight"):
        docks.rename("bar")
    docks.next()
    docks.rename("DOCKS")
    assert [(saved.name, saved.steps) for saved in Fight.saved()] == [("DOCKS", 1), ("Bar", 0)]


def test_a_deleted_fight_takes_no_more_steps_and_spares_the_others():
    kept, doomed = bout(name="kept"), bout(name="doomed")
    doomed.delete()
    bout(name="newer")
    with pytest.raises(NoSuchFight, match="deleted"):
        doomed.next()
    assert kept.next().number == 1
