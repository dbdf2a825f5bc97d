"""Killing a process while it writes or migrates a database: at a chosen statement, or at random moments."""

import multiprocessing
import os
import random
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from passado import Fight, Library, load, read_file

CAN_FORK = "fork" in multiprocessing.get_all_start_methods()
PROCESSES = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
FORMAT_1 = Path(__file__).parents[1] / "store" / "format-1"
FORMAT_2 = FORMAT_1.with_name("format-2")
KILLED = 9


def _die_at(statement, work, *arguments):
    connect, statements = sqlite3.connect, count()

    def watched(*given, **options):
        db = connect(*given, **options)
        db.execute("PRAGMA cache_size = 1")  # so that half-made changes reach the file

        def trace(sql):
            if db.total_changes and db.in_transaction and next(statements) == statement:
                os._exit(KILLED)

        db.set_trace_callback(trace)
        return db

    sqlite3.connect = watched
    work(*arguments)


def killed_at(statement, work, *arguments):
    """Whether a child doing the work was killed at that statement, counting from a write's first change.

    The last is its COMMIT. If there are not so many, the work is done.
    """
    child = PROCESSES.Process(target=_die_at, args=(statement, work, *arguments))
    child.start()
    child.join()
    assert child.exitcode in (0, KILLED)
    return child.exitcode == KILLED


def keep_saving(home, name, reports):
    library, ganger = Library(home), load("red:ganger").changed({"name": name})
    reports.send(None)
    for number in count():
        item = library.add(ganger.changed({"hp": 20 + number % 50}))
        reports.send((item.uid, item.revision, item.fields["hp"]))
        if number % 3 == 2:
            library.undelete(library.remove(item.uid).uid)


def add_roster(home):
    Library(home).take(read_file("crew.csv", b"game,name,hp\ntavern,Ann,7\ntavern,Bo,8\n"))


def kill_once(home, name, seconds, saves_first):
    """What the child reported as saved, and whether it died within a transaction.

    The seconds are counted from when it has made so many saves.
    """
    reports, child_end = PROCESSES.Pipe(duplex=False)
    child = PROCESSES.Process(target=keep_saving, args=(home, name, child_end))
    child.start()
    child_end.close()
    saved = []
    with reports, suppress(EOFError, OSError):
        reports.recv()
        saved += [reports.recv() for _ in range(saves_first)]
        time.sleep(seconds)
        child.kill()
        child.join()
        while True:
            saved.append(reports.recv())
    return saved, (home / "fights.sqlite3-journal").exists()


def old_home(folder, made=FORMAT_1):
    folder.mkdir(parents=True)
    shutil.copy(made / "fights.sqlite3", folder)
    return folder


def unmigrated(home):
    with closing(sqlite3.connect(home / "fights.sqlite3")) as db:
        return db.execute("PRAGMA user_version").fetchone() == (1,)


def exports(home):
    return {saved.name: Fight.open(saved.name, home=home).export() for saved in Fight.saved(home)}


def time_migration(home):
    started = time.perf_counter()
    Fight.saved(home)
    return time.perf_counter() - started


def kill_often(folder, kills):
    """Every other child starts on a database in format 1, so its first write migrates that."""
    lasting, moments = old_home(folder / "lasting"), random.Random(15)
    fights = exports(lasting)
    migration = min(time_migration(old_home(folder / f"timed {attempt}")) for attempt in range(3))
    tally = dict.fromkeys(("saves", "lost", "between", "mid_write", "mid_migration"), 0)
    for kill in range(kills):
        home = old_home(folder / str(kill)) if kill % 2 else lasting
        seconds = moments.uniform(0, 2 * migration if kill % 2 else 0.03)
        saved, torn = kill_once(home, f"Mook {kill}", seconds, saves_first=1 - kill % 2)
        tally["mid_write" if torn else "between"] += 1
        tally["mid_migration"] += unmigrated(home) and (torn or any(home.glob("*.format-1.*")))
        tally["saves"] += len(saved)
        library = Library(home)
        tally["lost"] += sum(library.get(uid, revision=at).fields["hp"] != hp for uid, at, hp in saved)
        tally["lost"] += exports(home) != fights
    return tally
