"""Killing a process at random moments while it writes to the library, or migrates a database."""

import multiprocessing
import random
import shutil
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from passado import Fight, Library, load

CAN_FORK = "fork" in multiprocessing.get_all_start_methods()
PROCESSES = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
FORMAT_1 = Path(__file__).parents[1] / "store" / "format-1"


def keep_saving(home, name, reports):
    library, ganger = Library(home), load("red:ganger").changed({"name": name})
    reports.send(None)
    for number in count():
        item = library.add(ganger.changed({"hp": 20 + number % 50}))
        reports.send((item.uid, item.revision, item.fields["hp"]))
        if number % 3 == 2:
            library.undelete(library.remove(item.uid).uid)


def kill_once(home, name, seconds):
    """What the child reported as saved, and whether it died within a transaction."""
    reports, child_end = PROCESSES.Pipe(duplex=False)
    child = PROCESSES.Process(target=keep_saving, args=(home, name, child_end))
    child.start()
    child_end.close()
    saved = []
    with reports, suppress(EOFError, OSError):
        reports.recv()
        time.sleep(seconds)
        child.kill()
        child.join()
        while True:
            saved.append(reports.recv())
    return saved, (home / "fights.sqlite3-journal").exists()


def old_home(folder):
    folder.mkdir(parents=True)
    shutil.copy(FORMAT_1 / "fights.sqlite3", folder)
    return folder


def exports(home):
    return {saved.name: Fight.open(saved.name, home=home).export() for saved in Fight.saved(home)}


def kill_often(folder, kills):
    """Every other child starts on a database in format 1, so its first write migrates that."""
    lasting, moments = old_home(folder / "lasting"), random.Random(15)
    started = time.perf_counter()
    Fight.saved(lasting)
    migration = time.perf_counter() - started
    fights = exports(lasting)
    tally = dict.fromkeys(("saves", "lost", "mid_write", "mid_migration"), 0)
    for kill in range(kills):
        home = old_home(folder / str(kill)) if kill % 2 else lasting
        saved, torn = kill_once(home, f"Mook {kill}", moments.uniform(0, max(0.03, 1.5 * migration)))
        tally["mid_migration" if kill % 2 and not saved else "mid_write"] += torn
        tally["saves"] += len(saved)
        library = Library(home)
        tally["lost"] += sum(library.get(uid, revision=at).fields["hp"] != hp for uid, at, hp in saved)
        tally["lost"] += exports(home) != fights
    return tally
