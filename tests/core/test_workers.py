"""The one scheduler of other processes, and how long work shows its progress."""

import os
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from passado import TooBig
from passado.cli import terminal
from passado.engine.progress import COMPILING, no_pulse
from passado.engine.workers import share
from support import worker_tasks as tasks


def test_results_come_in_order_from_more_than_one_process():
    found = list(share(tasks.name_the_process, range(4), 2, no_pulse))
    assert [task for task, _ in found] == [0, 1, 2, 3]
    assert len({pid for _, pid in found}) == 2


def test_a_long_task_is_given_out_first_and_its_result_still_comes_last():
    (first, here), (last, there) = share(tasks.name_the_process, range(2), 2, no_pulse, long=1)
    assert (first, last) == (0, 1)
    assert here == os.getpid() != there


@pytest.mark.parametrize(
    ("do", "error"), [(tasks.fail_in_a_worker, KeyError), (tasks.die_in_a_worker, TooBig)]
)
def test_a_workers_failure_is_raised_and_its_task_is_not_done_again(do, error):
    with pytest.raises(error):
        list(share(do, [os.getpid()] * 2, 2, no_pulse))


@pytest.mark.skipif(os.name == "nt", reason="it has neither signal")
@pytest.mark.parametrize(("means", "ending"), [("shared", "SIGTERM"), ("kept", "SIGKILL")])
def test_a_busy_worker_ends_with_its_parent(means, ending, tmp_path):
    """The worker holds a named pipe open, so reading that stops just when the worker does."""
    os.mkfifo(pipe := tmp_path / "pipe")
    script = f"from support import worker_tasks; worker_tasks.{means}({str(pipe)!r})"
    folder = Path(tasks.__file__).parents[1]
    parent = subprocess.Popen([sys.executable, "-c", script], cwd=folder, stderr=subprocess.DEVNULL)
    with parent, pipe.open() as worker:
        assert int(worker.readline()) != parent.pid
        parent.send_signal(getattr(signal, ending))
        assert worker.read() == ""


def test_a_log_gets_a_line_now_and_then_and_is_told_of_compiling_once(monkeypatch, capsys):
    monkeypatch.setattr(terminal, "monotonic", count(0, 5).__next__)
    with terminal.progress() as show:
        for tenths in range(1, 8):
            show(COMPILING, 0)
            show("Fighting", tenths / 10)
    lines = [f"{COMPILING}...", "Fighting: 30%, after 15 s", "Fighting: 60%, after 30 s"]
    assert capsys.readouterr() == ("", "\n".join([*lines, ""]))
