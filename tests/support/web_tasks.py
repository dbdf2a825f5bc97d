"""Tasks for the server's worker processes, which import them by name."""

import os
import time


def describe_process(argument, work):
    return {"pid": os.getpid(), "nice": os.nice(0) if hasattr(os, "nice") else None}


def report_for_ever(argument, work):
    while True:
        work.progress("counting", 0.25)
        time.sleep(0.01)


def go_silent(argument, work):
    work.progress("counting", 0.25)
    time.sleep(600)


def die(argument, work):
    os._exit(1)


def have_a_bug(argument, work):
    raise KeyError("a detail for the terminal")


def guess_for_ever(argument, work):
    work.publish({"win": 0.5})
    report_for_ever(argument, work)
